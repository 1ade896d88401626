//! Two lists of rectangles against each other, with no world.

use std::ops::ControlFlow;

use super::{Broad, BroadPhase, Sink};
use crate::error::{Error, Result, check};
use crate::limits::{DEFAULT_MAX_RESULTS, MAX_COLLIDERS};
use crate::math::Rect;

/// Against a list this short, an index costs more than it saves.
const FEW: usize = 8;

/// Every `(i, j)` for which `a[i]` [overlaps](Rect::overlaps) `b[j]`, in order. It is [`Rect::all_hits`] for a
/// whole list at once, through the broad phase.
///
/// # Errors
///
/// If a rect is not finite, or there are more pairs than [`DEFAULT_MAX_RESULTS`].
pub fn rect_pairs(a: &[Rect], b: &[Rect]) -> Result<Vec<(usize, usize)>> {
    check_rects("a", a)?;
    check_rects("b", b)?;
    let mut pairs = Vec::new();
    let mut test = |i: usize, j: usize| {
        pairs.extend(a[i].overlaps(b[j]).then_some((i as u64) << 32 | j as u64));
        if pairs.len() > DEFAULT_MAX_RESULTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let flow = if a.len().min(b.len()) <= FEW {
        (0..a.len()).try_for_each(|i| (0..b.len()).try_for_each(|j| test(i, j)))
    } else {
        let mut broad = Broad::new(BroadPhase::Auto, |_| false);
        for (slot, rect) in a.iter().chain(b).enumerate() {
            broad.insert(u16::from(slot >= a.len()), slot as u32, rect.aabb().into());
        }
        let mut take = |candidates: &[[u32; 2]]| {
            candidates.iter().try_for_each(|&[p, q]| test(p.min(q) as usize, p.max(q) as usize - a.len()))
        };
        let mut sink = Sink::new(&mut take);
        if broad.pairs(0, 1, &mut sink).is_break() { ControlFlow::Break(()) } else { sink.flush() }
    };
    if flow.is_break() {
        return Err(Error::limit("a", format_args!("may make at most {DEFAULT_MAX_RESULTS} pairs with b")));
    }
    pairs.sort_unstable();
    Ok(pairs.iter().map(|&key| ((key >> 32) as usize, key as u32 as usize)).collect())
}

fn check_rects(argument: &'static str, rects: &[Rect]) -> Result<()> {
    if rects.len() > MAX_COLLIDERS {
        let problem = format_args!("may hold {MAX_COLLIDERS} rectangles, got {}", rects.len());
        return Err(Error::limit(argument, problem));
    }
    rects.iter().enumerate().try_for_each(|(index, rect)| {
        let size = check::point(argument, rect.position()).and_then(|_| check::motion(argument, rect.size()));
        size.map(drop).map_err(|error| error.at(index))
    })
}
