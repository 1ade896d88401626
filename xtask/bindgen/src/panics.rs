//! Turns panics into bare traps. In a browser a panic has nowhere to print, so its message is only weight.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, Unreachable, Visitor, VisitorMut, dfs_in_order, dfs_pre_order_mut};
use walrus::{FunctionId, LocalFunction, Module};

/// Every check stays, and traps as it did. What goes is the code that would have worded the failure.
pub fn strip(module: &mut Module) {
    let doomed = doomed(module);
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut Trap(&doomed), function, entry);
    }
    walrus::passes::gc::run(module);
    module.data.iter().map(|data| data.id()).collect::<Vec<_>>().into_iter().for_each(|id| {
        let data = module.data.get_mut(id);
        if let walrus::DataKind::Active {
            offset: walrus::ConstExpr::Value(walrus::ir::Value::I32(start)),
            ..
        } = data.kind
        {
            blank_locations(&mut data.value, start as usize);
        }
    });
}

/// The functions that never return, less those that end by throwing to JavaScript.
fn doomed(module: &Module) -> HashSet<FunctionId> {
    let mut endless: Vec<_> =
        module.funcs.iter_local().filter_map(|(id, function)| Some((id, endless_calls(function)?))).collect();
    let mut throwing: HashSet<_> = module
        .imports
        .iter()
        .filter_map(|import| match import.kind {
            walrus::ImportKind::Function(id) => Some(id),
            _ => None,
        })
        .collect();
    while let Some(at) = endless.iter().position(|(_, calls)| calls.iter().any(|id| throwing.contains(id))) {
        throwing.insert(endless.swap_remove(at).0);
    }
    endless.into_iter().map(|(id, _)| id).collect()
}

/// What a function calls, if there is no way out of it.
fn endless_calls(function: &LocalFunction) -> Option<Vec<FunctionId>> {
    struct Survey {
        entry: walrus::ir::InstrSeqId,
        returns: bool,
        calls: Vec<FunctionId>,
    }
    impl Visitor<'_> for Survey {
        fn visit_instr(&mut self, instr: &Instr, _: &walrus::InstrLocId) {
            match instr {
                Instr::Call(call) => self.calls.push(call.func),
                Instr::Return(_) | Instr::ReturnCall(_) | Instr::ReturnCallIndirect(_) => self.returns = true,
                Instr::Br(br) => self.returns |= br.block == self.entry,
                Instr::BrIf(br) => self.returns |= br.block == self.entry,
                Instr::BrTable(br) => {
                    self.returns |= br.default == self.entry || br.blocks.contains(&self.entry)
                }
                _ => {}
            }
        }
    }
    let entry = function.entry_block();
    let returns = !matches!(function.block(entry).last(), Some((Instr::Unreachable(_), _)));
    let mut survey = Survey { entry, returns, calls: Vec::new() };
    dfs_in_order(&mut survey, function, entry);
    (!survey.returns).then_some(survey.calls)
}

struct Trap<'a>(&'a HashSet<FunctionId>);

impl VisitorMut for Trap<'_> {
    /// Cuts a block at its first doomed call, along with the straight run that prepares the arguments.
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let is_doomed = |instr: &Instr| matches!(instr, Instr::Call(call) if self.0.contains(&call.func));
        let Some(call) = block.iter().position(|(instr, _)| is_doomed(instr)) else { return };
        let is_straight = |instr: &Instr| {
            use Instr::*;
            matches!(
                instr,
                Const(_) | LocalGet(_) | LocalSet(_) | LocalTee(_) | Binop(_) | Unop(_) | Load(_) | Store(_)
            )
        };
        let kept =
            block[..call].iter().rposition(|(instr, _)| !is_straight(instr)).map_or(0, |last| last + 1);
        block.truncate(kept);
        block.push((Unreachable {}.into(), Default::default()));
    }
}

/// Zeroes each `Location` (a file's address and length, a line and a column) and the file name that it points to.
fn blank_locations(data: &mut [u8], start: usize) {
    let word = |at: usize| u32::from_le_bytes([data[at], data[at + 1], data[at + 2], data[at + 3]]) as usize;
    let mut blanks = Vec::new();
    for at in (start.next_multiple_of(4) - start..data.len().saturating_sub(15)).step_by(4) {
        let Some(file) = word(at).checked_sub(start).map(|from| from..from + word(at + 4) + 1) else {
            continue;
        };
        if data.get(file.clone()).is_some_and(|name| name.ends_with(b".rs\0") && name.is_ascii()) {
            blanks.extend([at..at + 16, file]);
        }
    }
    blanks.into_iter().for_each(|range| data[range].fill(0));
}
