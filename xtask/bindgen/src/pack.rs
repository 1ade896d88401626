//! Renumbers a module's functions and locals and pools its constants, so that it compresses better.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{
    CodeSection, ConstExpr, Function, FunctionSection, GlobalSection, GlobalType, Instruction, Module,
};
use wasmparser::{
    CodeSectionReader, FunctionSectionReader, GlobalSectionReader, Operator, Parser, Payload, TypeRef,
    ValType, Validator,
};

use crate::likeness;
use crate::locals::Locals;

/// Indices below this take one byte.
const SHORT: usize = 128;

/// A constant that is used this often is cheaper as a global.
const POOLED: usize = 3;

pub fn pack(module: &[u8]) -> Result<Vec<u8>> {
    // Likeness is judged once the locals have their final numbers.
    let module = rewrite(module, |bodies| (0..bodies.len()).collect())?;
    let module = rewrite(&module, likeness::order)?;
    Validator::new().validate_all(&module)?;
    Ok(module)
}

fn rewrite(module: &[u8], order: impl Fn(&[&[u8]]) -> Vec<usize>) -> Result<Vec<u8>> {
    let (mut packer, mut bodies) = (Packer::default(), Vec::new());
    let (mut calls, mut constants) = (BTreeMap::new(), BTreeMap::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::TypeSection(types) => {
                for signature in types.into_iter_err_on_gc_types() {
                    packer.parameters.push(signature?.params().to_vec());
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    packer.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(types) => packer.types = types.into_iter().collect::<Result<_, _>>()?,
            Payload::GlobalSection(globals) => packer.globals = globals.count(),
            Payload::CodeSectionEntry(body) => {
                for operator in body.get_operators_reader()? {
                    let operator = operator?;
                    if let Operator::Call { function_index } = operator {
                        *calls.entry(function_index).or_insert(0) += 1;
                    } else if let Some(constant) = Wide::of(&operator) {
                        *constants.entry(constant).or_insert(0) += 1;
                    }
                }
                bodies.push(body.as_bytes());
            }
            _ => {}
        }
    }
    constants.retain(|_, uses| *uses >= POOLED);
    packer.pool = commonest(constants, SHORT - packer.globals as usize);
    calls.retain(|&index, _| index >= packer.imported);
    let busiest = commonest(calls, SHORT.saturating_sub(packer.imported as usize));
    packer.order = order(&bodies);
    packer.order.sort_by_key(|&body| !busiest.contains(&(body as u32 + packer.imported)));
    packer.places = vec![0; bodies.len()];
    packer.order.iter().zip(packer.imported..).for_each(|(&old, new)| packer.places[old] = new);
    let mut packed = Module::new();
    packer.parse_core_module(&mut packed, Parser::new(0), module)?;
    Ok(packed.finish())
}

fn commonest<T>(uses: BTreeMap<T, usize>, count: usize) -> Vec<T> {
    let mut uses = Vec::from_iter(uses);
    uses.sort_by_key(|(_, uses)| Reverse(*uses));
    uses.into_iter().take(count).map(|(item, _)| item).collect()
}

/// The bits of a constant that takes many bytes to spell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wide {
    Float(u64),
    Vector(i128),
}

impl Wide {
    fn of(operator: &Operator<'_>) -> Option<Self> {
        match operator {
            Operator::F64Const { value } => Some(Self::Float(value.bits())),
            Operator::V128Const { value } => Some(Self::Vector(value.i128())),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Packer {
    /// How many globals there are, and the constants that are to follow them.
    globals: u32,
    pool: Vec<Wide>,
    /// Those of each signature.
    parameters: Vec<Vec<ValType>>,
    imported: u32,
    /// The signature of each function with a body.
    types: Vec<u32>,
    /// The bodies in their new order, and the new index of each.
    order: Vec<usize>,
    places: Vec<u32>,
}

impl Reencode for Packer {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(index.checked_sub(self.imported).map_or(index, |body| self.places[body as usize]))
    }

    fn parse_global_section(
        &mut self,
        section: &mut GlobalSection,
        globals: GlobalSectionReader,
    ) -> Result<(), Error> {
        wasm_encoder::reencode::utils::parse_global_section(self, section, globals)?;
        for constant in &self.pool {
            let (val_type, value) = match *constant {
                Wide::Float(bits) => {
                    (wasm_encoder::ValType::F64, ConstExpr::f64_const(f64::from_bits(bits).into()))
                }
                Wide::Vector(bits) => (wasm_encoder::ValType::V128, ConstExpr::v128_const(bits)),
            };
            section.global(GlobalType { val_type, mutable: false, shared: false }, &value);
        }
        Ok(())
    }

    fn parse_function_section(
        &mut self,
        section: &mut FunctionSection,
        _: FunctionSectionReader,
    ) -> Result<(), Error> {
        for &body in &self.order {
            section.function(self.types[body]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        section: &mut CodeSection,
        bodies: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = bodies.into_iter().collect::<Result<_, _>>()?;
        for index in self.order.clone() {
            let body = &bodies[index];
            let Locals { groups, numbers, first } =
                Locals::of(&self.parameters[self.types[index] as usize], body)?;
            let groups = groups.into_iter().map(|(count, kind)| Ok((count, self.val_type(kind)?)));
            let mut function = Function::new(groups.collect::<Result<Vec<_>, Error>>()?);
            if let Some(first) = first {
                function.instructions().local_get(0).local_set(first);
            }
            for operator in body.get_operators_reader()? {
                let operator = operator?;
                let pooled = Wide::of(&operator).and_then(|wide| self.pool.iter().position(|&it| it == wide));
                function.instruction(&match self.instruction(operator)? {
                    _ if let Some(place) = pooled => Instruction::GlobalGet(self.globals + place as u32),
                    Instruction::LocalGet(local) => Instruction::LocalGet(numbers[local as usize]),
                    Instruction::LocalSet(local) => Instruction::LocalSet(numbers[local as usize]),
                    Instruction::LocalTee(local) => Instruction::LocalTee(numbers[local as usize]),
                    other => other,
                });
            }
            section.function(&function);
        }
        Ok(())
    }
}
