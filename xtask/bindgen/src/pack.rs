//! Renumbers a module's functions and locals so that it compresses better. It runs the same instructions.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Instruction, Module};
use wasmparser::{
    CodeSectionReader, FunctionBody, FunctionSectionReader, Operator, Parser, Payload, TypeRef, ValType,
    Validator,
};

use crate::likeness;

pub fn pack(module: &[u8]) -> Result<Vec<u8>> {
    // Likeness is judged once the locals have their final numbers.
    let module = rewrite(module, |bodies| (0..bodies.len()).collect())?;
    let module = rewrite(&module, likeness::order)?;
    Validator::new().validate_all(&module)?;
    Ok(module)
}

fn rewrite(module: &[u8], order: impl Fn(&[&[u8]]) -> Vec<usize>) -> Result<Vec<u8>> {
    let (mut packer, mut bodies) = (Packer::default(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::TypeSection(types) => {
                for signature in types.into_iter_err_on_gc_types() {
                    packer.starts_with_i32.push(signature?.params().first() == Some(&ValType::I32));
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    packer.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(types) => packer.types = types.into_iter().collect::<Result<_, _>>()?,
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    packer.order = order(&bodies);
    packer.places = vec![0; bodies.len()];
    packer.order.iter().zip(packer.imported..).for_each(|(&old, new)| packer.places[old] = new);
    let mut packed = Module::new();
    packer.parse_core_module(&mut packed, Parser::new(0), module)?;
    Ok(packed.finish())
}

#[derive(Default)]
struct Packer {
    /// For each signature, about its parameters.
    starts_with_i32: Vec<bool>,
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

    /// Gives the frame pointer the number 0 wherever it can, by trading places with the first parameter. A fifth of
    /// all instructions name it.
    fn parse_code_section(
        &mut self,
        section: &mut CodeSection,
        bodies: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = bodies.into_iter().collect::<Result<_, _>>()?;
        for index in self.order.clone() {
            let body = &bodies[index];
            let frame =
                frame_pointer(body).filter(|_| self.starts_with_i32[self.types[index] as usize]).unwrap_or(0);
            let traded = |local| {
                if local == 0 {
                    frame
                } else if local == frame {
                    0
                } else {
                    local
                }
            };
            let mut function = self.new_function_with_parsed_locals(body)?;
            if frame != 0 {
                function.instructions().local_get(0).local_set(frame);
            }
            for operator in body.get_operators_reader()? {
                function.instruction(&match self.instruction(operator?)? {
                    Instruction::LocalGet(local) => Instruction::LocalGet(traded(local)),
                    Instruction::LocalSet(local) => Instruction::LocalSet(traded(local)),
                    Instruction::LocalTee(local) => Instruction::LocalTee(traded(local)),
                    other => other,
                });
            }
            section.function(&function);
        }
        Ok(())
    }
}

/// The local that a function's first instructions fill from the stack pointer, and so before anything reads it.
fn frame_pointer(body: &FunctionBody) -> Option<u32> {
    let start: Vec<_> = body.get_operators_reader().ok()?.into_iter().take(4).flatten().collect();
    match start[..] {
        [
            Operator::GlobalGet { .. },
            Operator::I32Const { .. },
            Operator::I32Sub,
            Operator::LocalTee { local_index },
        ] => Some(local_index),
        _ => None,
    }
}
