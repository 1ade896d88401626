//! One endless grid for boxes of like size.
//!
//! A box is filed once, under the cell of its top-left corner, and queries reach left and up by the size of the
//! largest. The cell (x, y) has the key `x + y * stride`, modulo the size of the table. So neighbours in a row are
//! neighbours in memory, the world needs no bounds, and far cells that share a key only add candidates that the box
//! test drops. The stride is near the golden section of the table, which spreads a block of cells of any shape evenly.

use std::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4};

use super::box32::{ROUND_UP, max, min};
use super::table::{LANES, Probe, View, first_lanes};
use super::{Box32, Sink};

/// A level with no more boxes than this has no cells: scanning them all is as quick.
pub(super) const FLAT: usize = 32;
/// The most cells that a box may be wide.
const MAX_RUN: f32 = 8.0;
const MIN_TABLE: usize = 256;
/// The mean number of earlier boxes in a box's cell above which cells shrink, and below which they may grow back.
const CROWDED: f32 = 2.5;
const ROOMY: f32 = 0.9;

/// For each power-of-two table: a stride, and the most cells a block may have and still be sure of distinct keys.
const STRIDES: [(u32, u32); 25] = {
    let mut strides = [(0, 0); 25];
    let mut bits = MIN_TABLE.ilog2() as usize;
    while bits < strides.len() {
        let size = 1u64 << bits;
        let mut stride = (size * 381_966 / 1_000_000 - 8) | 1;
        let last = stride + 16 + if bits > 10 { 112 } else { 0 };
        while stride <= last {
            // Rows that are `rows` apart come nearest, `gap` keys, at the steps of Euclid's algorithm.
            let (mut gap, mut last_gap, mut rows, mut last_rows, mut cells) = (stride, size, 1, 0, size);
            while gap > 0 {
                cells = if rows * gap < cells { rows * gap } else { cells };
                (gap, last_gap, rows, last_rows) =
                    (last_gap % gap, gap, last_gap / gap * rows + last_rows, rows);
            }
            if cells as u32 > strides[bits].1 {
                strides[bits] = (stride as u32, cells as u32);
            }
            stride += 2;
        }
        bits += 1;
    }
    strides
};

/// What a level needs to know of its boxes before it files them.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    pub count: usize,
    pub extent: Box32,
    /// The greatest width and height.
    pub reach: [f32; 2],
    /// The sum of the squares of each box's longer side.
    pub bulk: f32,
}

impl Survey {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, boxes: impl Iterator<Item = Box32>) -> Self {
        let (mut low, mut high) = (f32x4::splat(simd, f32::INFINITY), f32x4::splat(simd, f32::NEG_INFINITY));
        let (mut reach, mut bulk, mut count) = (f32x4::splat(simd, 0.0), f32x4::splat(simd, 0.0), 0);
        for bounds in boxes {
            let corners = f32x4::from_slice(simd, &bounds.0);
            let size = corners.rotate_elements_left::<2>() - corners;
            let longer = size.max(size.rotate_elements_left::<1>());
            (low, high, reach) = (low.min(corners), high.max(corners), reach.max(size));
            (bulk, count) = (bulk + longer * longer, count + 1);
        }
        let extent = Box32([low[0], low[1], high[2], high[3]]);
        Self { count, extent, reach: [reach[0] * ROUND_UP, reach[1] * ROUND_UP], bulk: bulk[0] }
    }
}

pub(super) struct Level {
    pub entries: Range<usize>,
    pub extent: Box32,
    pub reach: [f32; 2],
    /// Cells to a pixel.
    inverse: [f32; 2],
    /// Whether the cells are exact powers of two and no box is over one high, so that partners are in known cells.
    is_tight: bool,
    stride: u32,
    max_cells: u32,
    /// For each key the first entry, and then the end. Empty if the level is flat.
    starts: Vec<u32>,
    /// For each entry.
    keys: Vec<u32>,
    /// How much smaller than the boxes' mean spacing the last cells had to be, by area. Flocks need this.
    shrink: f32,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            entries: 0..0,
            extent: Box32::EMPTY,
            reach: [0.0; 2],
            inverse: [0.0; 2],
            is_tight: false,
            stride: 0,
            max_cells: 0,
            starts: Vec::new(),
            keys: Vec::new(),
            shrink: 1.0,
        }
    }
}

/// The least power of two that is not below a positive `value`.
fn power_of_two(value: f32) -> f32 {
    f32::from_bits((value.to_bits() + 0x7f_ffff) & !0x7f_ffff)
}

impl Level {
    /// Sorts the boxes of the given ranks by counting, into the entries from `first` on.
    #[inline(always)]
    pub fn build<S: Simd>(
        &mut self,
        simd: S,
        (boxes, entries): (&[Box32], &mut [u32]),
        ranks: impl Iterator<Item = usize> + Clone,
        (first, survey): (usize, Survey),
        fixed_cell: Option<f32>,
    ) {
        (self.entries, self.extent, self.reach) = (first..first + survey.count, survey.extent, survey.reach);
        self.starts.clear();
        if survey.count <= FLAT && fixed_cell.is_none() {
            self.is_tight = false;
            return ranks.zip(first as u32..).for_each(|(rank, entry)| entries[rank] = entry);
        }
        let size = survey.count.next_power_of_two().max(MIN_TABLE);
        (self.stride, self.max_cells) = STRIDES[size.ilog2() as usize];
        self.is_tight = fixed_cell.is_none();
        self.inverse = self.choose_cells(self.shrink, fixed_cell);
        for attempt in 0.. {
            self.starts.clear();
            self.starts.resize(size + 1, 0);
            let scale = f32x4::from_slice(simd, &[self.inverse[0], self.inverse[1], 0.0, 0.0]);
            let (counts, stride, mut crowd) = (&mut self.starts[..size], self.stride, 0u64);
            for rank in ranks.clone() {
                let cell: i32x4<S> = (f32x4::from_slice(simd, &boxes[rank].0) * scale).to_int();
                let key =
                    (cell[1] as u32).wrapping_mul(stride).wrapping_add(cell[0] as u32) as usize & (size - 1);
                entries[rank] = key as u32;
                crowd += u64::from(counts[key]);
                counts[key] += 1;
            }
            let crowd = crowd as f32 / survey.count as f32;
            let smaller = self.choose_cells(self.shrink / (2.0 * max(crowd, 1.0)), fixed_cell);
            if crowd <= CROWDED || smaller == self.inverse || attempt == 6 {
                self.shrink = if crowd < ROOMY { min(2.0 * self.shrink, 1.0) } else { self.shrink };
                break;
            }
            (self.shrink, self.inverse) = (self.shrink / (2.0 * crowd), smaller);
        }
        let mut end = first as u32;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.keys.resize(survey.count, 0);
        let (starts, keys) = (&mut self.starts[..], &mut self.keys[..]);
        for rank in ranks {
            let key = entries[rank];
            starts[key as usize] -= 1;
            entries[rank] = starts[key as usize];
            keys[entries[rank] as usize - first] = key;
        }
    }

    /// Aims at one box to a cell. Rows must be as high as the boxes, but columns can be narrower at no cost.
    fn choose_cells(&self, shrink: f32, fixed_cell: Option<f32>) -> [f32; 2] {
        // Cell numbers must fit an `i32`.
        let finest = self.extent.0.iter().fold(1e-10, |far, edge| max(far, edge.abs())) / (1 << 29) as f32;
        if let Some(cell) = fixed_cell {
            return [1.0 / max(cell, finest); 2];
        }
        let [width, height] = self.extent.size();
        let area = width * height / self.entries.len() as f32 * shrink;
        let row = power_of_two(max(max(self.reach[1], finest), area.sqrt() * 0.7));
        let column = power_of_two(max(max(self.reach[0] / MAX_RUN, finest), area / row * 0.5));
        [1.0 / column, 1.0 / row]
    }

    #[inline(always)]
    fn key(&self, x: i32, y: i32) -> usize {
        (y as u32).wrapping_mul(self.stride).wrapping_add(x as u32) as usize & (self.starts.len() - 2)
    }

    /// Truncating makes cell 0 twice as large as the rest, which does no harm.
    #[inline(always)]
    fn cell(&self, x: f32, y: f32) -> (i32, i32) {
        ((x * self.inverse[0]) as i32, (y * self.inverse[1]) as i32)
    }

    /// The entries of `count` keys from `key`: two ranges, since they may run past the end of the table.
    #[inline(always)]
    fn run(&self, key: usize, count: usize) -> [Range<usize>; 2] {
        let size = self.starts.len() - 1;
        let at = |key: usize| self.starts[key] as usize;
        if key + count <= size {
            [at(key)..at(key + count), 0..0]
        } else {
            [at(key)..at(size), at(0)..at(key + count - size)]
        }
    }

    #[inline(always)]
    pub fn ranges(
        &self,
        region: Box32,
        mut visit: impl FnMut(Range<usize>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !region.touches(self.extent) {
            return ControlFlow::Continue(());
        }
        let (Box32(region), Box32(extent)) = (region, self.extent);
        let (left, top) =
            self.cell(max(region[0] - self.reach[0], extent[0]), max(region[1] - self.reach[1], extent[1]));
        let (right, bottom) = self.cell(min(region[2], extent[2]), min(region[3], extent[3]));
        let (columns, rows) = (u64::from(right.abs_diff(left)) + 1, u64::from(bottom.abs_diff(top)) + 1);
        let is_all = self.starts.is_empty() || columns.saturating_mul(rows) > self.max_cells.into();
        // One call of `visit`, so that it is inlined once.
        let mut next = if is_all {
            [self.entries.clone(), 0..0]
        } else {
            self.run(self.key(left, top), columns as usize)
        };
        let mut row = if is_all { bottom } else { top };
        loop {
            let [range, wrapped] = next;
            visit(range)?;
            next = if !wrapped.is_empty() {
                [wrapped, 0..0]
            } else if row < bottom {
                row += 1;
                self.run(self.key(left, row), columns as usize)
            } else {
                return ControlFlow::Continue(());
            };
        }
    }

    /// Roughly how many vectors a query of this size reads.
    pub fn cost(&self, size: [f32; 2]) -> f32 {
        let all = self.entries.len() as f32 / LANES as f32;
        let [columns, rows] = [0, 1].map(|axis| (size[axis] + self.reach[axis]) * self.inverse[axis] + 1.0);
        2.0 + if self.starts.is_empty() { all } else { min(all, rows * (2.0 + columns / LANES as f32)) }
    }

    /// The width and height of a cell, unless the level is flat.
    pub fn cell_sides(&self) -> Option<[f32; 2]> {
        (!self.starts.is_empty()).then(|| self.inverse.map(f32::recip))
    }

    pub fn cell_size(&self) -> f32 {
        if self.starts.is_empty() { f32::INFINITY } else { 1.0 / min(self.inverse[0], self.inverse[1]) }
    }

    /// Takes a new box for an entry if it has the same key, and is not too large for the cells.
    #[inline]
    pub fn absorb(&mut self, entry: usize, bounds: Box32) -> bool {
        let size = bounds.size();
        if !self.starts.is_empty() {
            let (x, y) = self.cell(bounds.0[0], bounds.0[1]);
            let too_large = |axis: usize, cells: f32| {
                size[axis] > self.reach[axis] && size[axis] * self.inverse[axis] > cells
            };
            let too_far = x.unsigned_abs().max(y.unsigned_abs()) > 1 << 30;
            if too_far
                || too_large(0, MAX_RUN)
                || too_large(1, 1.0)
                || self.key(x, y) != self.keys[entry - self.entries.start] as usize
            {
                return false;
            }
        }
        self.extent = self.extent.union(bounds);
        self.reach = [max(self.reach[0], size[0]), max(self.reach[1], size[1])];
        true
    }

    /// Pairs each box of `entries` with those of this level that it touches and that come after it in the table;
    /// or with all, if it is from another level.
    #[inline(always)]
    pub fn pairs_with<S: Simd>(
        &self,
        simd: S,
        view: View<'_>,
        entries: Range<usize>,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        let is_own = entries == self.entries;
        for entry in entries {
            let (bounds, first) = (view.get(entry), if is_own { entry + 1 } else { 0 });
            let probe = Probe::new(simd, bounds);
            self.ranges(
                bounds,
                #[inline(always)]
                |range| view.pair(simd, view.slots[entry], probe, range.start.max(first)..range.end, sink),
            )?;
        }
        ControlFlow::Continue(())
    }

    /// The hot loop. Each box meets two runs: the rest of its neighbourhood in its own row, and its neighbourhood
    /// in the next. A run nearly always fits one vector, and hits are noted without a branch.
    #[inline(always)]
    pub fn own_pairs<S: Simd>(&self, simd: S, view: View<'_>, sink: &mut Sink<'_>) -> ControlFlow<()> {
        const BATCH: usize = 128;
        if !self.is_tight {
            return self.pairs_with(simd, view, self.entries.clone(), sink);
        }
        let (starts, size) = (&self.starts[..], self.starts.len() - 1);
        let beside = libm::ceilf(self.reach[0] * self.inverse[0]) as usize;
        let mut notes = [(0u32, 0u32, 0u32); 2 * BATCH];
        for (keys, first) in self.keys.chunks(BATCH).zip(self.entries.clone().step_by(BATCH)) {
            let (mut count, mut tested) = (0, 0);
            for (&key, entry) in keys.iter().zip(first..) {
                let (key, probe) = (key as usize, Probe::new(simd, view.get(entry)));
                let below = (key + self.stride as usize - beside) & (size - 1);
                if key.max(below) + 2 * beside < size {
                    let own = entry + 1..starts[key + beside + 1] as usize;
                    let next = starts[below] as usize..starts[below + 2 * beside + 1] as usize;
                    let (own_len, next_len) = (own.end - own.start, next.end - next.start);
                    if own_len.max(next_len) <= LANES {
                        for (start, len) in [(own.start, own_len), (next.start, next_len)] {
                            let hits = view.touching(simd, probe, start) & first_lanes(len);
                            notes[count % notes.len()] = (entry as u32, start as u32, hits);
                            count += usize::from(hits != 0);
                        }
                        tested += own_len + next_len;
                        continue;
                    }
                }
                let ([own, own_wrapped], [next, next_wrapped]) =
                    (self.run(key, beside + 1), self.run(below, 2 * beside + 1));
                for range in [entry + 1..own.end, own_wrapped, next, next_wrapped] {
                    view.pair(simd, view.slots[entry], probe, range, sink)?;
                }
            }
            sink.tested += tested as u64;
            for &(entry, start, mut hits) in &notes[..count] {
                while hits != 0 {
                    sink.push(
                        view.slots[entry as usize],
                        view.slots[(start + hits.trailing_zeros()) as usize],
                    )?;
                    hits &= hits - 1;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_a_block_never_share_keys() {
        for bits in MIN_TABLE.ilog2()..25 {
            let (size, (stride, max_cells)) = (1u64 << bits, STRIDES[bits as usize]);
            assert!(u64::from(max_cells) * 8 > size, "a table of {size} allows only {max_cells} cells");
            for apart in 1..u64::from(max_cells) {
                let offset = apart * u64::from(stride) % size;
                assert!(offset.min(size - offset) >= u64::from(max_cells) / (apart + 1), "{size}, {apart}");
            }
            // The hot loop's two runs must not meet each other, nor those of the row below.
            for rows in [1, 2] {
                let offset = rows * u64::from(stride) % size;
                assert!(offset.min(size - offset) > 2 * MAX_RUN as u64 + 1);
            }
        }
    }
}
