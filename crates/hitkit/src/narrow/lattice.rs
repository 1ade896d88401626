//! The fast path for two masks whose pixels are the same size and line up but for a shift.
//!
//! At a whole offset they are compared a word at a time. Off it by a fraction, each pixel lies over two of the
//! other's along that axis, so the place is free just when the whole offsets around it are.

use std::ops::RangeInclusive;

use super::ShapePair;
use super::push::Push;
use crate::convex::Span;
use crate::limits::{EXACT_PUSH_DEPTH, TOLERANCE};
use crate::mask::Mask;
use crate::math::{Rotation, Vec2, max, min};

/// Smaller pixels take the general path: too many offsets would lie within the depth that must be exact.
const SMALLEST_CELL: f64 = 0.25;
/// Offsets are cheap to try, so the push is the shortest one out to this many pixels of the mask.
const EXACT_CELLS: f64 = 48.0;
/// Comparing this many words takes about as long as one sweep of two sprites by their pieces.
const FEW_WORDS: f64 = 2048.0;
/// A mask with this many corners is intricate.
const MANY_CORNERS: usize = 2048;

pub(super) struct Lattice<'a> {
    a: &'a Mask,
    b: &'a Mask,
    /// The first mask's corner, in pixels of the second.
    offset: Vec2,
    cell: Vec2,
}

impl<'a> Lattice<'a> {
    #[inline]
    pub fn of(shapes: &ShapePair<'a>) -> Option<Self> {
        let (a, b) = (shapes.a.as_pixels()?, shapes.b.as_pixels()?);
        let (cell, offset) = (b.grid.cell, b.grid.in_cells(a.grid.origin + shapes.at.position));
        let fits = a.grid.cell == cell && min(cell.x.abs(), cell.y.abs()) >= SMALLEST_CELL;
        (fits && shapes.at.rotation == Rotation::IDENTITY).then_some(Self {
            a: &a.mask,
            b: &b.mask,
            offset,
            cell,
        })
    }

    #[inline]
    pub fn overlaps(&self) -> bool {
        self.overlaps_at(self.offset)
    }

    fn overlaps_at(&self, offset: Vec2) -> bool {
        let (columns, mut rows) = (covered(offset.x, self.cell.x), covered(offset.y, self.cell.y));
        rows.any(|y| columns.clone().any(|x| self.b.overlaps(self.a, (x, y))))
    }

    /// Whether `motion` is quicker to follow a word at a time than a piece at a time: it is short, or even the smaller mask
    /// is intricate. Each piece of a mask of stripes, say, may pass very many others.
    pub fn is_quick_along(&self, motion: Vec2) -> bool {
        let smaller = if self.a.cells().area() < self.b.cells().area() { self.a } else { self.b };
        let pace = self.in_cells(motion);
        let words =
            (pace.x.abs() + pace.y.abs()) * f64::from(smaller.height() * smaller.width().div_ceil(64));
        words <= FEW_WORDS
            || (4 * smaller.count() >= MANY_CORNERS as u64 && smaller.corner_count() >= MANY_CORNERS)
    }

    fn in_cells(&self, motion: Vec2) -> Vec2 {
        Vec2::new(motion.x / self.cell.x, motion.y / self.cell.y)
    }

    /// Of the stretches of `motion` between whole offsets that begin in `times`, the first in which the masks overlap, or the
    /// first in which they do not.
    pub fn first_stretch(&self, motion: Vec2, times: Span, overlaps: bool) -> Option<Span> {
        let pace = self.in_cells(motion);
        let start = self.offset + pace * times.enter;
        let stop = |from: f64, pace: f64, n: i32| {
            times.enter + ((nth_stop(from, if pace < 0.0 { -n } else { n }) - from) / pace).abs()
        };
        let (mut enter, mut column, mut row) = (times.enter, 1, 1);
        while enter <= times.exit {
            let (across, down) = (stop(start.x, pace.x, column), stop(start.y, pace.y, row));
            let stretch = Span { enter, exit: min(across, down) };
            if self.overlaps_at(self.offset + pace * stretch.middle()) == overlaps {
                return Some(stretch);
            }
            (enter, column, row) =
                (stretch.exit, column + i32::from(across <= down), row + i32::from(down <= across));
        }
        None
    }

    /// Whether they overlap from the start of `motion` to its end.
    pub fn overlaps_all_along(&self, motion: Vec2) -> bool {
        self.overlaps()
            && self.overlaps_at(self.offset + self.in_cells(motion))
            && self.first_stretch(motion, Span { enter: 0.0, exit: 1.0 }, false).is_none()
    }

    /// The way out for masks that overlap, turned by `rotation` to the world's axes.
    ///
    /// The nearest free place has, along each axis, either a whole offset or the present one.
    pub fn push(&self, rotation: Rotation) -> Push {
        let size = Vec2::new(self.cell.x.abs(), self.cell.y.abs());
        let place = |x: i32, y: i32| Vec2::new(nth_stop(self.offset.x, x), nth_stop(self.offset.y, y));
        let mut best = Push { normal: Vec2::UP, depth: f64::INFINITY };
        // `None` for a place too far to matter. A free one ends the search in its direction too.
        let mut is_blocked = |offset: Vec2, limit: f64| {
            let shift = (offset - self.offset).scale(self.cell);
            if shift.length() > min(best.depth, limit) {
                return None;
            }
            let blocked = self.overlaps_at(offset);
            if !blocked {
                best = best.min(Push::to(rotation.apply(shift)));
            }
            Some(blocked)
        };
        let mut spokes = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)].map(Some);
        for step in 1.. {
            for spoke in &mut spokes {
                *spoke =
                    spoke.filter(|(x, y)| is_blocked(place(x * step, y * step), f64::INFINITY) == Some(true));
            }
            if spokes == [None; 8] {
                break;
            }
        }
        let limit = max(EXACT_PUSH_DEPTH, EXACT_CELLS * min(size.x, size.y));
        for (across, down) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            for row in 1.. {
                let mut columns = (1..).map(|column| is_blocked(place(column * across, row * down), limit));
                match columns.next().flatten() {
                    Some(true) => _ = columns.find(|&blocked| blocked != Some(true)),
                    Some(false) | None => break,
                }
            }
        }
        best
    }
}

/// The whole offsets that a pixel at `offset` lies over by more than the tolerance.
#[inline]
fn covered(offset: f64, cell: f64) -> RangeInclusive<i32> {
    let slack = TOLERANCE / cell.abs();
    f64::floor(offset + slack) as i32..=f64::ceil(offset - slack) as i32
}

/// The n-th whole number above `from`, or below it for a negative `n`.
fn nth_stop(from: f64, n: i32) -> f64 {
    match n {
        0 => from,
        1.. => f64::floor(from) + f64::from(n),
        _ => f64::ceil(from) + f64::from(n),
    }
}
