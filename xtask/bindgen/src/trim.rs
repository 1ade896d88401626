//! Takes panic messages and Rust's number formatting out of a linked module, and then all that only they used.
//!
//! Bytes are overwritten in place, with zeros: as code a zero is a trap, and `wasm-opt` drops what follows one.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::{Result, ensure};
use wasm_encoder::Function;

use crate::linked::{Item, Linked};
use crate::panics;

/// A module whose `numbers::write_T` exists has it format every `T`, in any of these ways.
const STAND_IN: &str = "::numbers::write_";
const WAYS: [&str; 3] = ["Display", "Debug", "LowerExp"];

pub fn trim(module: &[u8]) -> Result<Vec<u8>> {
    let (linked, mut trimmed) = (Linked::read(module)?, module.to_vec());
    let doomed = panics::doomed_runs(&linked)?;
    doomed.iter().for_each(|run| trimmed[run.clone()].fill(0));
    let stand_ins = stand_ins(&linked);
    let used = used(&linked, module, &doomed, &stand_ins);

    for (index, body) in linked.functions() {
        let mut function = Function::new([]);
        if let Some(&stand_in) = stand_ins.get(&index) {
            function.instructions().local_get(0).local_get(1).call(stand_in).return_();
        } else if used.contains(&Item::Function(index)) {
            continue;
        }
        let (start, range) = (function.into_raw_body(), body.range());
        if start.len() + 1 < range.len() {
            trimmed[range.start..range.end - 1].fill(0);
            trimmed[range.start..][..start.len()].copy_from_slice(&start);
        } else {
            ensure!(!stand_ins.contains_key(&index), "function {index} is too short to call its stand-in");
        }
    }
    // Constants may share bytes, so the used ones are put back afterwards.
    linked.constants.iter().for_each(|range| trimmed[range.clone()].fill(0));
    for &item in used.iter().filter(|item| matches!(item, Item::Constant(_))) {
        trimmed[linked.range(item)].copy_from_slice(&module[linked.range(item)]);
    }
    Ok(trimmed)
}

/// From each formatter of the standard library's to the function that does its job instead.
fn stand_ins(linked: &Linked<'_>) -> HashMap<u32, u32> {
    let mut stand_ins = HashMap::new();
    for (name, stand_in) in &linked.names {
        let Some((_, kind)) = name.split_once(STAND_IN) else { continue };
        let formatters = WAYS.map(|way| format!("<{kind} as core::fmt::{way}>::fmt"));
        let named = linked.names.iter().filter(|(name, _)| formatters.contains(name));
        stand_ins.extend(named.map(|&(_, index)| (index, *stand_in)));
    }
    stand_ins
}

/// What the exports still lead to.
fn used(
    linked: &Linked<'_>,
    module: &[u8],
    doomed: &[Range<usize>],
    stand_ins: &HashMap<u32, u32>,
) -> HashSet<Item> {
    let is_cut = |place: usize| {
        doomed.get(doomed.partition_point(|run| run.end <= place)).is_some_and(|run| run.contains(&place))
    };
    let mut waiting: Vec<_> =
        linked.exported.iter().chain(stand_ins.values()).copied().map(Item::Function).collect();
    let mut used = HashSet::new();
    while let Some(item) = waiting.pop() {
        let is_replaced = matches!(item, Item::Function(index) if stand_ins.contains_key(&index));
        if !panics::is_location(linked, module, item) && used.insert(item) && !is_replaced {
            let mentions = linked.mentions_in(linked.range(item)).iter();
            waiting.extend(mentions.filter(|mention| !is_cut(mention.0)).map(|mention| mention.1));
        }
    }
    used
}
