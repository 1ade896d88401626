//! A map of level geometry, in which all the boxes near a point are in one cache line.
//!
//! A query of a large level mostly waits for memory. So each box is filed in every cell that it covers, cut to the
//! cell and rounded outward to a byte an edge, and a cell's page is found by arithmetic alone. That only suits boxes
//! that are spread fairly evenly and seldom move: for others there is no atlas, and the index serves.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x4, i32x8, u8x32, u32x8};

use super::lanes::{LANES, SetBits};
use super::{Box32, Set};
use crate::limits::TOLERANCE;
use crate::math::{Aabb, Vec2, max};
use crate::prefetch::prefetch;

/// A cell's side is this power of two in units.
const CELL_BITS: u32 = 8;
const CELL: f32 = (1 << CELL_BITS) as f32;
/// Units are so large that one rounding to single precision, or the tolerance, is at most this much of one.
const ROUNDING: f64 = 1.0 / 32.0;
/// Boxes are filed this many units larger all round, which is twice what all roundings add up to.
const SLACK: f32 = 0.5;
const BOXES_TO_A_CELL: f64 = 2.5;
/// The most pages for one cell.
const MAX_PAGES: usize = 8;

/// Covers the rounding of a time to single precision.
const LATE: f64 = 1.0 + 1e-6;
/// The most hits that a query hands on at once.
const FOUND: usize = 64;
/// Set in the slot of a box that only may touch a region.
pub(super) const DOUBTFUL: u32 = 1 << 31;

/// The bits of a mark. A vacant last lane holds the number of the cell's next page, or 0.
const VACANT: u32 = 1 << 31;
const ALSO_LEFT: u32 = 1 << 30;
const ALSO_ABOVE: u32 = 1 << 29;
const NUMBER: u32 = ALSO_ABOVE - 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Page {
    /// A byte each for the units between the box and the cell's left, top, right and bottom.
    gaps: [u32; LANES],
    /// The slot, and whether the box is in the cells before this one too.
    marks: [u32; LANES],
}

impl Page {
    const BLANK: Self = Self { gaps: [0; LANES], marks: [VACANT; LANES] };

    #[inline(always)]
    fn next(&self) -> Option<usize> {
        let mark = self.marks[LANES - 1];
        (mark > VACANT).then_some((mark & NUMBER) as usize)
    }
}

/// The first and last unit of a box: left, top, right and bottom.
#[derive(Clone, Copy)]
struct Units([i32; 4]);

impl Units {
    #[inline(always)]
    fn cells(self) -> [i32; 4] {
        let [left, top, right, bottom] = self.0;
        [left >> CELL_BITS, top >> CELL_BITS, right >> CELL_BITS, bottom >> CELL_BITS]
    }

    /// Its gaps in one of its cells, and its mark there but for the slot.
    #[inline(always)]
    fn cut(self, column: i32, row: i32) -> (u32, u32) {
        let ([left, top, right, bottom], x, y) = (self.0, column << CELL_BITS, row << CELL_BITS);
        let gap = |units: i32| units.max(0) as u32;
        (
            gap(left - x) | gap(top - y) << 8 | gap(x + 255 - right) << 16 | gap(y + 255 - bottom) << 24,
            (u32::from(left < x) * ALSO_LEFT) | (u32::from(top < y) * ALSO_ABOVE),
        )
    }
}

#[derive(Default)]
pub(super) struct Atlas {
    /// One for each cell, by rows, and then the further pages of full ones.
    pages: Vec<Page>,
    max_pages: usize,
    /// In x, y, x and y: the corner, and the last unit.
    origin: [f32; 4],
    last: [f32; 4],
    /// Units to a pixel.
    scale: f32,
    columns: i32,
    rows: i32,
}

impl Atlas {
    /// Says whether the boxes suit an atlas. If not, it must not be used.
    pub fn build(&mut self, set: Set<'_>) -> bool {
        let extent = set.boxes.iter().fold(Box32::EMPTY, |all, &one| all.union(one)).aabb();
        let (size, far) = (extent.size(), extent.max.max(-extent.min));
        let cells = set.boxes.len() as f64 / BOXES_TO_A_CELL;
        let side = max((size.x * size.y / cells).sqrt(), max(size.x, size.y) / cells);
        let finest = (max(far.x, far.y) * f64::from(f32::EPSILON) + 4.0 * TOLERANCE) / ROUNDING;
        let unit = max(side / f64::from(CELL), finest);
        let [x, y] = [extent.min.x, extent.min.y].map(|edge| (edge - 2.0 * unit) as f32);
        [self.columns, self.rows] =
            [size.x, size.y].map(|side| ((side / unit + 5.0) as i32 >> CELL_BITS) + 1);
        let [right, bottom] = [self.columns, self.rows].map(|cells| cells as f32 * CELL - 1.0);
        (self.origin, self.last, self.scale) =
            ([x, y, x, y], [right, bottom, right, bottom], (1.0 / unit) as f32);
        let (cells, more) = ((self.columns * self.rows) as usize, set.boxes.len() / 10 + 8);
        self.pages.clear();
        let for_edits = more / 4 + 8;
        self.pages.reserve_exact(cells + more + for_edits);
        self.pages.resize(cells, Page::BLANK);
        self.max_pages = cells + more;
        for rank in 0..set.boxes.len() {
            if let Some(units) = self.filed(set.boxes[(rank + 8).min(set.boxes.len() - 1)]) {
                self.prefetch(units);
            }
            if !self.insert(set.slots[rank], set.boxes[rank]) {
                return false;
            }
        }
        self.max_pages += for_edits;
        true
    }

    /// The units in which a box is filed, if they are all in the atlas.
    fn filed(&self, Box32(edges): Box32) -> Option<Units> {
        let (mut units, mut fits) = ([0; 4], true);
        for edge in 0..4 {
            let unit = (edges[edge] - self.origin[edge]) * self.scale + if edge < 2 { -SLACK } else { SLACK };
            (units[edge], fits) = (unit as i32, fits & (unit >= 0.0) & (unit <= self.last[edge]));
        }
        fits.then_some(Units(units))
    }

    /// The nearest units to a region's. One that is outside so meets only the border, where no box is sure.
    #[inline(always)]
    fn units<S: Simd>(&self, simd: S, region: &Box32) -> Units {
        let units = (f32x4::from_slice(simd, &region.0) - f32x4::from_slice(simd, &self.origin)) * self.scale;
        let units: i32x4<S> = units.max(0.0).min(f32x4::from_slice(simd, &self.last)).to_int();
        Units(units.into())
    }

    #[inline(always)]
    fn page(&self, column: i32, row: i32) -> usize {
        (row * self.columns + column) as u32 as usize
    }

    /// A hint that the cells at a box's corners will soon be read.
    #[inline(always)]
    fn prefetch(&self, units: Units) {
        let [left, top, right, bottom] = units.cells();
        prefetch(&self.pages, self.page(left, top));
        prefetch(&self.pages, self.page(right, top));
        prefetch(&self.pages, self.page(left, bottom));
        prefetch(&self.pages, self.page(right, bottom));
    }

    /// Says whether there was room. If not, the atlas must not be used again.
    pub fn insert(&mut self, slot: u32, bounds: Box32) -> bool {
        let Some(units) = self.filed(bounds) else { return false };
        let [left, top, right, bottom] = units.cells();
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                let Some((page, lane)) = self.vacancy(self.page(column, row)) else { return false };
                let (gaps, mark) = units.cut(column, row);
                (self.pages[page].gaps[lane], self.pages[page].marks[lane]) = (gaps, mark | slot);
            }
        }
        true
    }

    fn vacancy(&mut self, mut number: usize) -> Option<(usize, usize)> {
        for _ in 1..MAX_PAGES {
            let (added, page) = (self.pages.len(), &mut self.pages[number]);
            let vacant =
                (0..LANES).fold(0, |lanes, lane| lanes | u32::from(page.marks[lane] == VACANT) << lane);
            if let Some(lane) = SetBits(vacant).next() {
                return Some((number, lane));
            } else if let Some(next) = page.next() {
                number = next;
            } else if added < self.max_pages {
                let mut next = Page::BLANK;
                next.gaps[0] = page.gaps[LANES - 1];
                next.marks[0] = std::mem::replace(&mut page.marks[LANES - 1], VACANT | added as u32);
                self.pages.push(next);
                return Some((added, 1));
            }
        }
        None
    }

    /// `bounds` is the box with which it was inserted.
    pub fn remove(&mut self, slot: u32, bounds: Box32) {
        let Some([left, top, right, bottom]) = self.filed(bounds).map(Units::cells) else { return };
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                let mut next = Some(self.page(column, row));
                while let Some(page) = next.map(|number| &mut self.pages[number]) {
                    for mark in &mut page.marks {
                        *mark = if *mark & (VACANT | NUMBER) == slot { VACANT } else { *mark };
                    }
                    next = page.next();
                }
            }
        }
    }

    /// Hands `take` each box that may touch one of the regions, once for each: the region's place, and the slot
    /// with [`DOUBTFUL`] set unless they surely touch. Gives the number of boxes compared.
    #[inline(always)]
    pub fn query<S: Simd>(
        &self,
        simd: S,
        regions: &[Box32],
        take: &mut dyn FnMut(&[[u32; 2]]) -> ControlFlow<()>,
    ) -> ControlFlow<(), u64> {
        let (mut found, mut count, mut compared) = ([[0; 2]; FOUND], 0, 0);
        for place in 0..regions.len() {
            if let Some(later) = regions.get(place + 6) {
                self.prefetch(self.units(simd, later));
            }
            let units = self.units(simd, &regions[place]);
            let [left, top, right, bottom] = units.cells();
            let (mut column, mut row, mut number) = (left, top, self.page(left, top));
            loop {
                // Two boxes touch if no two opposite gaps add up to a whole cell. They do so in the first cell
                // that they share, so one that both reach from an earlier cell is skipped.
                let ((gaps, earlier), page) = (units.cut(column, row), &self.pages[number]);
                let most: u8x32<S> = u32x8::splat(simd, !gaps.rotate_left(16)).bitcast();
                let gaps: u8x32<S> = u32x8::from_slice(simd, &page.gaps).bitcast();
                let marks = u32x8::from_slice(simd, &page.marks);
                let counts = (marks & (VACANT | earlier)).simd_eq(0);
                let apart: u32x8<S> = gaps.saturating_sub(most).bitcast();
                // Rounding and slack have added less than two units to an overlap.
                let doubt: u32x8<S> =
                    u8x32::splat(simd, 2).saturating_sub(most.saturating_sub(gaps)).bitcast();
                let slots: [u32; LANES] =
                    doubt.simd_eq(0).select(marks & NUMBER, (marks & NUMBER) | DOUBTFUL).into();
                compared += u64::from(counts.to_bitmask().count_ones());
                // Most pages have two hits or fewer, and those are noted without a branch.
                let mut lanes = (counts & apart.simd_eq(0)).to_bitmask() as u32;
                loop {
                    for _ in 0..2 {
                        found[count % FOUND] = [place as u32, slots[lanes.trailing_zeros() as usize % LANES]];
                        (count, lanes) = (count + usize::from(lanes != 0), lanes & lanes.wrapping_sub(1));
                    }
                    if lanes == 0 {
                        break;
                    }
                }
                if count + LANES >= FOUND {
                    take(&found[..std::mem::take(&mut count)])?;
                }
                if let Some(next) = page.next() {
                    number = next;
                } else if (column < right) | (row < bottom) {
                    (column, row) = select_unpredictable(column < right, (column + 1, row), (left, row + 1));
                    number = self.page(column, row);
                } else {
                    break;
                }
            }
        }
        take(&found[..count])?;
        ControlFlow::Continue(compared)
    }

    /// Visits each box that a ray may touch, cell by cell and the nearest in each first. A box may come again in a
    /// later cell, though seldom. Those past the fraction `until`, which `visit` may lower, are left out.
    #[inline(always)]
    pub fn ray<S: Simd>(
        &self,
        simd: S,
        start: Vec2,
        motion: Vec2,
        until: &mut f64,
        visit: &mut dyn FnMut(u32, &mut f64),
    ) {
        let (origin, scale) =
            (Vec2::new(self.origin[0].into(), self.origin[1].into()), f64::from(self.scale));
        let (mut start, motion, mut before) = ((start - origin) * scale, motion * scale, 0.0);
        let whole = Aabb { min: Vec2::ZERO, max: Vec2::new(self.last[0].into(), self.last[1].into()) };
        if whole.nearest(start) != start {
            let Some((enter, _)) = whole.shifted(-start).clip(motion, 0.0, *until) else { return };
            (before, start) = (enter, whole.nearest(start + motion * enter));
        }
        // From here on, times count from `before`. They are not negative, so their bits sort as they do.
        let limit_of = |until: f64| ((max(until - before, 0.0) * LATE) as f32).to_bits() as i32 | 7;
        let start = f32x4::from_slice(simd, &[start.x as f32, start.y as f32, 0.0, 0.0]);
        let cells = start.to_int::<i32x4<S>>() >> CELL_BITS;
        let mut cell = self.page(cells[0], cells[1]);
        prefetch(&self.pages, cell);
        let start = start - (cells << CELL_BITS).to_float::<f32x4<S>>();
        let mut x = Axis::new(start[0], motion.x as f32, (cells[0], self.columns), 0, 1);
        let mut y = Axis::new(start[1], motion.y as f32, (cells[1], self.rows), 8, self.columns);
        let (mut seen, mut count, mut limit) = (u32x8::splat(simd, VACANT), 0, limit_of(*until));
        let (lanes, none) =
            (i32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]), i32x8::splat(simd, i32::MAX));
        loop {
            let (leaves_x, leaves_y) = (x.leaves(), y.leaves());
            let (is_x, leaves) = (leaves_x < leaves_y, leaves_x.to_bits().min(leaves_y.to_bits()) as i32);
            let following = cell.wrapping_add_signed(select_unpredictable(is_x, x.stride, y.stride) as isize);
            prefetch(&self.pages, following);
            let mut next = Some(cell);
            while let Some(number) = next {
                let page = &self.pages[number];
                let gaps = u32x8::from_slice(simd, &page.gaps);
                let ([enter_x, exit_x], [enter_y, exit_y]) = (x.slab(gaps), y.slab(gaps));
                let enter = enter_x.max(enter_y).max(0.0);
                let is_filled = u32x8::from_slice(simd, &page.marks).cast_signed().simd_ge(0);
                // The lowest bits of each time make way for its lane.
                let order = (enter.bitcast::<i32x8<S>>() & (i32::MAX - 7)) | lanes;
                let mut order = (enter.simd_le(exit_x.min(exit_y)) & is_filled).select(order, none);
                while let nearest = order.reduce_min()
                    && nearest <= limit
                {
                    let slot = page.marks[nearest as usize % LANES] & NUMBER;
                    order = order.simd_eq(nearest).select(none, order);
                    if !seen.simd_eq(slot).any_true() {
                        (seen, count) =
                            (lanes.simd_eq(count & 7).select(u32x8::splat(simd, slot), seen), count + 1);
                        visit(slot, until);
                        limit = limit_of(*until);
                    }
                }
                next = page.next();
            }
            x.advance(is_x);
            y.advance(!is_x);
            if (leaves > limit) | (x.cells_left | y.cells_left < 0) {
                return;
            }
            cell = following;
        }
    }
}

/// A ray's way along one axis, in units, mirrored so that it goes forward.
struct Axis {
    /// From its start to the side by which it enters the cell.
    offset: f32,
    /// Finite, so that it never meets a zero and makes NaN.
    pace: f32,
    /// Where a page's gaps to that side are.
    shift: u32,
    /// To the next cell's page.
    stride: i32,
    cells_left: i32,
}

impl Axis {
    /// `start` is within the cell. Nothing branches on the direction, which is a toss-up.
    #[inline(always)]
    fn new(start: f32, motion: f32, (cell, cells): (i32, i32), shift: u32, stride: i32) -> Self {
        let (back, pace) = ((motion.to_bits() >> 31) as i32, 1.0 / motion.abs());
        Self {
            offset: start.copysign(-motion) - back as f32 * CELL,
            pace: if pace < 1e30 { pace } else { 1e30 },
            shift: shift + 16 * back as u32,
            stride: stride * (1 - 2 * back),
            cells_left: select_unpredictable(back == 1, cell, cells - 1 - cell),
        }
    }

    #[inline(always)]
    fn leaves(&self) -> f32 {
        (self.offset + CELL) * self.pace
    }

    #[inline(always)]
    fn advance(&mut self, does: bool) {
        self.offset += f32::from(u8::from(does)) * CELL;
        self.cells_left -= i32::from(does);
    }

    /// When it comes between the sides of each box, and when it leaves them.
    #[inline(always)]
    fn slab<S: Simd>(&self, gaps: u32x8<S>) -> [f32x8<S>; 2] {
        // Rounding must not lose a ray that runs along the side of a cell, where the slack is cut off.
        const MARGIN: f32 = SLACK / 2.0;
        let near: f32x8<S> = ((gaps >> self.shift) & 0xff).cast_signed().to_float();
        let far: f32x8<S> = ((!gaps >> (self.shift ^ 16)) & 0xff).cast_signed().to_float();
        [(near + (self.offset - MARGIN)) * self.pace, (far + (self.offset + (1.0 + MARGIN))) * self.pace]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_boxes_that_are_spread_out_get_an_atlas() {
        let slots = Vec::from_iter(0..1000);
        let suits = |corner: fn(f32, f32) -> [f32; 2]| {
            let corners =
                slots.iter().map(|slot| corner((slot % 40) as f32 * 30.0, (slot / 40) as f32 * 30.0));
            let boxes = Vec::from_iter(corners.map(|[x, y]| Box32([x, y, x + 20.0, y + 20.0])));
            Atlas::default().build(Set { slots: &slots, boxes: &boxes })
        };
        assert!(suits(|x, y| [x, y]));
        assert!(suits(|x, y| [x + 40.0 * y, 0.0]), "in a line");
        assert!(!suits(|_, _| [5.0; 2]), "on a point");
        assert!(!suits(|x, y| [x, if y > 300.0 { y + 1e6 } else { y }]), "in two towns");
    }
}
