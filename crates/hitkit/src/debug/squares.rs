//! The fills and boundaries of masks, worked out for one square of pixels at a time and cached.
//!
//! A square is looked up by the pixels in and around it. So sprites that share a picture share its boundary, an edit
//! costs only the squares that it changed, and nothing can be out of date.

use std::collections::HashMap;
use std::ops::Range;

use crate::mask::{Cells, Mask};

/// With a pixel more on each side, a row is one word.
const SIDE: u32 = 62;
/// Squares that have not been drawn for this many frames are forgotten.
const KEEP_FRAMES: u64 = 64;

/// Left, top, right and bottom, counted from the square's corner. An edge has no width or no height.
pub(super) type Span = [u8; 4];

#[derive(Default)]
pub(super) struct Square {
    /// They do not overlap.
    pub fills: Vec<Span>,
    /// Between a set pixel of this square and a clear pixel.
    pub edges: Vec<Span>,
    drawn_in: u64,
}

#[derive(Default)]
pub(super) struct Squares {
    known: HashMap<[u64; 64], Square>,
    frame: u64,
}

impl Squares {
    /// Visits the squares that reach into `cells` and have a pixel set, each with its corner.
    pub fn each(&mut self, mask: &Mask, cells: Cells, mut visit: impl FnMut((u32, u32), &Square)) {
        let starts = |from: u32, to: u32| (from / SIDE * SIDE..to).step_by(SIDE as usize);
        for top in starts(cells.top, cells.bottom) {
            for left in starts(cells.left, cells.right) {
                let rows: [u64; 64] = std::array::from_fn(|row| {
                    mask.window(i64::from(left) - 1, i64::from(top) - 1 + row as i64)
                });
                if rows.iter().any(|&row| row != 0) {
                    let square = self.known.entry(rows).or_insert_with_key(Square::new);
                    square.drawn_in = self.frame;
                    visit((left, top), square);
                }
            }
        }
    }

    pub fn end_frame(&mut self) {
        self.frame += 1;
        if self.frame.is_multiple_of(KEEP_FRAMES) {
            self.known.retain(|_, square| square.drawn_in + KEEP_FRAMES >= self.frame);
        }
    }
}

impl Square {
    fn new(rows: &[u64; 64]) -> Self {
        let inner = |word: u64| word >> 1 & ((1 << SIDE) - 1);
        let mut square = Self::default();
        stack(|y| inner(rows[y + 1]), runs, &mut square.fills);
        for y in 0..SIDE as u8 {
            let [above, row, below] = [0, 1, 2].map(|down| rows[usize::from(y + down)]);
            square.edges.extend(runs(inner(row & !above)).map(|run| [run.start, y, run.end, y]));
            square.edges.extend(runs(inner(row & !below)).map(|run| [run.start, y + 1, run.end, y + 1]));
        }
        let columns = |word: u64| runs(word).flatten().map(|x| x..x);
        stack(|y| inner(rows[y + 1] & !(rows[y + 1] << 1)), columns, &mut square.edges);
        stack(|y| inner(rows[y + 1] & !(rows[y + 1] >> 1)) << 1, columns, &mut square.edges);
        square
    }
}

/// The stretches of set bits in a word whose top bit is clear.
fn runs(mut word: u64) -> impl Iterator<Item = Range<u8>> {
    std::iter::from_fn(move || {
        let start = (word != 0).then(|| word.trailing_zeros())?;
        let end = start + (word >> start).trailing_ones();
        word &= !0 << end;
        Some(start as u8..end as u8)
    })
}

/// Cuts each row into stretches, and joins those that lie exactly one below another.
fn stack<I: Iterator<Item = Range<u8>>>(
    row: impl Fn(usize) -> u64,
    cut: impl Fn(u64) -> I,
    spans: &mut Vec<Span>,
) {
    // The last span that started in each column.
    let mut last = [usize::MAX; 64];
    for y in 0..SIDE as u8 {
        for Range { start, end } in cut(row(y.into())) {
            match spans.get_mut(last[usize::from(start)]) {
                Some([_, _, right, bottom]) if (*right, *bottom) == (end, y) => *bottom += 1,
                _ => {
                    last[usize::from(start)] = spans.len();
                    spans.push([start, y, end, y + 1]);
                }
            }
        }
    }
}
