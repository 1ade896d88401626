//! Short copies by shared functions. Spelled out at each place they are long, and `memory.copy` is slow to start.

use std::collections::BTreeMap;

use anyhow::Result;
use walrus::ir::{
    Call, Const, Instr, InstrSeq, LoadKind, MemArg, StoreKind, Value, VisitorMut, dfs_pre_order_mut,
};
use walrus::{FunctionBuilder, FunctionId, MemoryId, Module, ValType};

const VECTOR: i32 = 16;
const LONGEST: i32 = 128;

/// Makes each `memory.copy` of a short, fixed length call a function for that length.
pub fn share(module: &mut Module) -> Result<()> {
    let memory = module.get_memory_id()?;
    let lengths = (VECTOR..=LONGEST).step_by(4);
    let mut copiers = Copiers(lengths.map(|length| (length, copier(module, memory, length))).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut copiers, function, entry);
    }
    Ok(())
}

/// It loads everything before it stores anything, so the two places may overlap.
fn copier(module: &mut Module, memory: MemoryId, length: i32) -> FunctionId {
    let [to, from] = [(); 2].map(|()| module.locals.add(ValType::I32));
    let mut function = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    let offsets = (0..length).step_by(VECTOR as usize).map(|offset| offset.min(length - VECTOR));
    let places: Vec<_> = offsets.map(|offset| MemArg { align: 1, offset: offset as u64 }).collect();
    let mut body = function.func_body();
    for &place in &places {
        body.local_get(to).local_get(from).load(memory, LoadKind::V128, place);
    }
    for &place in places.iter().rev() {
        body.store(memory, StoreKind::V128, place);
    }
    function.finish(vec![to, from], &mut module.funcs)
}

struct Copiers(BTreeMap<i32, FunctionId>);

impl VisitorMut for Copiers {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        for at in (1..block.len()).rev() {
            if let [(Instr::Const(Const { value: Value::I32(length) }), _), (Instr::MemoryCopy(_), _), ..] =
                block[at - 1..]
                && let Some(&func) = self.0.get(&length)
            {
                block[at - 1].0 = Call { func }.into();
                block.remove(at);
            }
        }
    }
}
