//! Numbering the locals of every function alike, so that alike code has the same bytes.

use wasmparser::{FunctionBody, Operator, Result, ValType};

/// Where the locals of each type start, unless those before them reach farther. The gaps are unused locals.
const STARTS: [(ValType, u32); 4] =
    [(ValType::I32, 0), (ValType::F64, 32), (ValType::I64, 40), (ValType::V128, 48)];

pub struct Locals {
    /// How many of each type to declare.
    pub groups: Vec<(u32, ValType)>,
    /// The new number of each parameter and local.
    pub numbers: Vec<u32>,
    /// The local into which the first parameter must be moved, if it has given up its number.
    pub first: Option<u32>,
}

impl Locals {
    /// The frame pointer gets the number 0 wherever it can. A fifth of all instructions name it.
    pub fn of(parameters: &[ValType], body: &FunctionBody<'_>) -> Result<Self> {
        let mut types = parameters.to_vec();
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            types.extend(std::iter::repeat_n(kind, count as usize));
        }
        let mut uses = vec![0; types.len()];
        for operator in body.get_operators_reader()? {
            use Operator::{LocalGet, LocalSet, LocalTee};
            if let LocalGet { local_index } | LocalSet { local_index } | LocalTee { local_index } = operator?
            {
                uses[local_index as usize] += 1;
            }
        }
        let rank = |kind: ValType| STARTS.iter().position(|start| start.0 == kind).unwrap_or(STARTS.len());
        let mut order: Vec<usize> =
            (parameters.len()..types.len()).filter(|&local| uses[local] > 0).collect();
        order.sort_by_key(|&local| (rank(types[local]), -uses[local]));

        let (mut groups, mut next) = (Vec::new(), parameters.len() as u32);
        let mut numbers: Vec<u32> = (0..types.len() as u32).collect();
        for alike in order.chunk_by(|&a, &b| types[a] == types[b]) {
            let kind = types[alike[0]];
            let start = STARTS.get(rank(kind)).map_or(next, |start| next.max(start.1));
            alike.iter().zip(start..).for_each(|(&local, number)| numbers[local] = number);
            groups.push((start - next + alike.len() as u32, kind));
            next = start + alike.len() as u32;
        }
        let frame = frame_pointer(body).filter(|&frame| frame >= parameters.len());
        let first = frame.filter(|_| parameters.first() == Some(&ValType::I32)).map(|frame| {
            numbers.swap(0, frame);
            numbers[0]
        });
        Ok(Self { groups, numbers, first })
    }
}

/// The local that a function's first instructions fill from the stack pointer, and so before anything reads it.
fn frame_pointer(body: &FunctionBody<'_>) -> Option<usize> {
    let start: Vec<_> = body.get_operators_reader().ok()?.into_iter().take(4).flatten().collect();
    match start[..] {
        [
            Operator::GlobalGet { .. },
            Operator::I32Const { .. },
            Operator::I32Sub | Operator::I32Add,
            Operator::LocalTee { local_index },
        ] => Some(local_index as usize),
        _ => None,
    }
}
