//! Finding the code that only words a panic. In a browser a panic has nowhere to print, so its message is weight.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use wasmparser::{FunctionBody, Operator};

use crate::linked::{Item, Linked};

/// The straight runs of instructions that can only end in a trap. Every check that leads to one lies outside it.
pub fn doomed_runs(linked: &Linked<'_>) -> Result<Vec<Range<usize>>> {
    let (throwing, mut runs) = (throwing(linked)?, Vec::new());
    for (_, body) in linked.functions() {
        let mut reader = body.get_operators_reader()?;
        let mut start = reader.original_position();
        while !reader.eof() {
            use Operator::*;
            match reader.read()? {
                Unreachable => runs.push(start..reader.original_position()),
                Block { .. } | Loop { .. } | If { .. } | Else | End => {}
                Br { .. } | BrIf { .. } | BrTable { .. } | Return => {}
                Call { function_index } if throwing.contains(&function_index) => {}
                _ => continue,
            }
            start = reader.original_position();
        }
    }
    Ok(runs)
}

/// Whether a constant is a `Location`: a file's address and length, a line and a column.
pub fn is_location(linked: &Linked<'_>, module: &[u8], item: Item) -> bool {
    let range = linked.range(item);
    matches!(item, Item::Constant(_))
        && range.len() == 16
        && matches!(linked.mentions_in(range), &[(_, file)] if module[linked.range(file)].ends_with(b".rs\0"))
}

/// The imports, and the functions that always end by calling one, which is how they throw to JavaScript.
fn throwing(linked: &Linked<'_>) -> Result<HashSet<u32>> {
    let (mut throwing, mut endings) = ((0..linked.imported).collect::<HashSet<_>>(), Vec::new());
    for (index, body) in linked.functions() {
        endings.extend(last_call(body)?.map(|callee| (index, callee)));
    }
    while let Some(at) = endings.iter().position(|(_, callee)| throwing.contains(callee)) {
        throwing.insert(endings.swap_remove(at).0);
    }
    Ok(throwing)
}

/// The call that a function ends with, if it does not come back from that.
fn last_call(body: &FunctionBody<'_>) -> Result<Option<u32>> {
    let operators = body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(match operators[..] {
        [.., Operator::Call { function_index }, Operator::Unreachable, Operator::End] => Some(function_index),
        _ => None,
    })
}
