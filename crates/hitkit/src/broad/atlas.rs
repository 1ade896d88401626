//! A map of level geometry, in which all the boxes near a point are in one cache line.
//!
//! A query of a large level mostly waits for memory. So each box is filed in every cell that it covers, cut to the
//! cell and rounded outward to a byte an edge, and a cell's page is found by arithmetic alone. That only suits boxes
//! that are spread fairly evenly and seldom move: for others there is no atlas, and the index serves.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u32x8};

use super::lanes::{LANES, SetBits};
use super::{Box32, Set};
use crate::limits::TOLERANCE;
use crate::math::{Aabb, Vec2, max, min};
use crate::prefetch::prefetch;

/// A cell's side is this power of two in units.
const CELL_BITS: u32 = 8;
const CELL: f64 = (1 << CELL_BITS) as f64;
/// Boxes are filed this many units larger all round. It covers all rounding, twice over.
const SLACK: f64 = 0.5;
const BOXES_TO_A_CELL: f64 = 2.0;
/// The most pages for one cell.
const MAX_PAGES: usize = 8;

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
    origin: Vec2,
    /// Units to a pixel.
    scale: f64,
    columns: i32,
    rows: i32,
    /// The last unit along each axis.
    last: Vec2,
}

impl Atlas {
    /// Says whether the boxes suit an atlas. If not, it must not be used.
    pub fn build(&mut self, set: Set<'_>) -> bool {
        let extent = set.boxes.iter().fold(Box32::EMPTY, |all, &one| all.union(one)).aabb();
        let (size, far) = (extent.size(), extent.max.max(-extent.min));
        let cells = set.boxes.len() as f64 / BOXES_TO_A_CELL;
        self.scale = CELL / max((size.x * size.y / cells).sqrt(), max(size.x, size.y) / cells);
        if (max(far.x, far.y) * f64::from(f32::EPSILON) + 4.0 * TOLERANCE) * self.scale > SLACK / 4.0 {
            return false;
        }
        self.origin = extent.min - Vec2::splat(2.0 / self.scale);
        [self.columns, self.rows] =
            [size.x, size.y].map(|side| ((side * self.scale + 4.0) / CELL) as i32 + 1);
        self.last = Vec2::new(self.columns.into(), self.rows.into()) * CELL - Vec2::splat(1.0);
        let (cells, more) = ((self.columns * self.rows) as usize, set.boxes.len() / 10 + 8);
        self.pages.clear();
        // As many again are left for edits.
        self.pages.reserve_exact(cells + 2 * more);
        self.pages.resize(cells, Page::BLANK);
        self.max_pages = cells + more;
        for rank in 0..set.boxes.len() {
            self.prefetch(set.boxes[(rank + 8).min(set.boxes.len() - 1)]);
            if !self.insert(set.slots[rank], set.boxes[rank]) {
                return false;
            }
        }
        self.max_pages += more;
        true
    }

    #[inline(always)]
    fn measure(&self, bounds: Box32) -> Aabb {
        let Aabb { min, max } = bounds.aabb().shifted(-self.origin);
        Aabb { min: min * self.scale, max: max * self.scale }
    }

    /// Cut to the atlas.
    #[inline(always)]
    fn units(&self, Aabb { min, max }: Aabb) -> Units {
        let (min, max) = (min.max(Vec2::ZERO).min(self.last), max.max(Vec2::ZERO).min(self.last));
        Units([min.x as i32, min.y as i32, max.x as i32, max.y as i32])
    }

    #[inline(always)]
    fn page(&self, column: i32, row: i32) -> usize {
        row.wrapping_mul(self.columns).wrapping_add(column) as usize
    }

    /// A hint that the cells at this box's corners will soon be read.
    pub fn prefetch(&self, bounds: Box32) {
        let [left, top, right, bottom] = self.units(self.measure(bounds)).cells();
        prefetch(&self.pages, self.page(left, top));
        prefetch(&self.pages, self.page(right, top));
        prefetch(&self.pages, self.page(left, bottom));
        prefetch(&self.pages, self.page(right, bottom));
    }

    /// Says whether there was room. If not, the atlas must not be used again.
    pub fn insert(&mut self, slot: u32, bounds: Box32) -> bool {
        let bounds = self.measure(bounds).grown(SLACK);
        if min(bounds.min.x, bounds.min.y) < 0.0 || bounds.max.x > self.last.x || bounds.max.y > self.last.y {
            return false;
        }
        let units = self.units(bounds);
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
        let [left, top, right, bottom] = self.units(self.measure(bounds).grown(SLACK)).cells();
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

    /// Visits each box that may touch `region`, once, with whether it surely does. Gives the number compared.
    #[inline(always)]
    pub fn query<S: Simd>(
        &self,
        simd: S,
        region: Box32,
        visit: &mut dyn FnMut(u32, bool) -> ControlFlow<()>,
    ) -> ControlFlow<(), u64> {
        let (region, mut compared) = (self.measure(region), 0);
        if region.intersection(Aabb { min: Vec2::ZERO, max: self.last }).is_none() {
            return ControlFlow::Continue(0);
        }
        let units = self.units(region);
        let [left, top, right, bottom] = units.cells();
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                // Two boxes touch if no two opposite gaps add up to a whole cell. They do so in the first cell
                // that they share, so one that both reach from an earlier cell is skipped.
                let (gaps, earlier) = units.cut(column, row);
                let most: u8x32<S> = u32x8::splat(simd, !gaps.rotate_left(16)).bitcast();
                let mut next = Some(self.page(column, row));
                while let Some(number) = next {
                    let page = &self.pages[number];
                    let gaps: u8x32<S> = u32x8::from_slice(simd, &page.gaps).bitcast();
                    let counts = (u32x8::from_slice(simd, &page.marks) & (VACANT | earlier)).simd_eq(0);
                    let apart: u32x8<S> = gaps.saturating_sub(most).bitcast();
                    // Rounding and slack have added less than three units to an overlap.
                    let doubt: u32x8<S> =
                        u8x32::splat(simd, 3).saturating_sub(most.saturating_sub(gaps)).bitcast();
                    let sure = doubt.simd_eq(0).to_bitmask();
                    for lane in SetBits((counts & apart.simd_eq(0)).to_bitmask() as u32) {
                        visit(page.marks[lane % LANES] & NUMBER, sure >> lane & 1 != 0)?;
                    }
                    compared += u64::from(counts.to_bitmask().count_ones());
                    next = page.next();
                }
            }
        }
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
        let (start, motion) = ((start - self.origin) * self.scale, motion * self.scale);
        let (whole, mut time) = (Aabb { min: Vec2::ZERO, max: self.last }, 0.0);
        let mut point = start;
        if whole.nearest(start) != start {
            let Some((enter, _)) = whole.shifted(-start).clip(motion, 0.0, *until) else { return };
            (time, point) = (enter, whole.nearest(start + motion * enter));
        }
        let (column, row) = (point.x as i32 >> CELL_BITS, point.y as i32 >> CELL_BITS);
        let mut cell = self.page(column, row);
        prefetch(&self.pages, cell);
        let mut x = Axis::new(start.x, motion.x, column, self.columns, [0, 16], 1);
        let mut y = Axis::new(start.y, motion.y, row, self.rows, [8, 24], self.columns as isize);
        let (mut seen, mut count) = ([VACANT; LANES], 0);
        loop {
            let (leaves_x, leaves_y) = (x.leaves(), y.leaves());
            let (is_x, leaves) = (leaves_x < leaves_y, min(leaves_x, leaves_y));
            let following = cell.wrapping_add_signed(if is_x { x.stride } else { y.stride });
            prefetch(&self.pages, following);
            let mut next = Some(cell);
            while let Some(number) = next {
                let page = &self.pages[number];
                let gaps = u32x8::from_slice(simd, &page.gaps);
                let ([enter_x, exit_x], [enter_y, exit_y]) = (x.slab(gaps, time), y.slab(gaps, time));
                let enter = enter_x.max(enter_y).max(0.0);
                let is_filled = u32x8::from_slice(simd, &page.marks).cast_signed().simd_ge(0);
                // Times are not negative, so their bits sort as they do. The lowest make way for the lane.
                let lanes = i32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
                let none = i32x8::splat(simd, f32::INFINITY.to_bits() as i32);
                let order = (enter.bitcast::<i32x8<S>>() & (i32::MAX - 7)) | lanes;
                let mut order = (enter.simd_le(exit_x.min(exit_y)) & is_filled).select(order, none);
                loop {
                    let nearest = order.reduce_min();
                    if f64::from(f32::from_bits(nearest as u32 & !7)) > *until - time {
                        break;
                    }
                    let slot = page.marks[nearest as usize % LANES] & NUMBER;
                    if !u32x8::from_slice(simd, &seen).simd_eq(slot).any_true() {
                        (seen[count % LANES], count) = (slot, count + 1);
                        visit(slot, until);
                    }
                    order = order.simd_eq(nearest).select(none, order);
                }
                next = page.next();
            }
            if leaves > *until || !(if is_x { x.advance() } else { y.advance() }) {
                return;
            }
            (cell, time) = (following, max(time, leaves));
        }
    }
}

/// A ray's way along one axis, in units, mirrored so that it goes forward.
struct Axis {
    /// From the side by which it enters the cell.
    start: f64,
    speed: f64,
    /// Finite, so that it never meets a zero and makes NaN.
    pace: f64,
    /// Where a page's gaps to that side and the opposite are.
    shifts: [u32; 2],
    /// To the next cell's page.
    stride: isize,
    cells_left: i32,
}

impl Axis {
    #[inline(always)]
    fn new(start: f64, motion: f64, cell: i32, cells: i32, [low, high]: [u32; 2], stride: isize) -> Self {
        let (start, speed, is_back) = (start - f64::from(cell) * CELL, motion.abs(), motion < 0.0);
        // By arithmetic, since a branch on the direction is a toss-up.
        let (back, flip) = (i32::from(is_back), u32::from(is_back) * (low ^ high));
        Self {
            start: start * f64::from(1 - 2 * back) + f64::from(back) * CELL,
            speed,
            pace: min(1.0 / speed, 1e30),
            shifts: [low ^ flip, high ^ flip],
            stride: stride * (1 - 2 * back) as isize,
            cells_left: std::hint::select_unpredictable(is_back, cell, cells - 1 - cell),
        }
    }

    #[inline(always)]
    fn leaves(&self) -> f64 {
        (CELL - self.start) * self.pace
    }

    /// Says whether the next cell is in the atlas.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        (self.start, self.cells_left) = (self.start - CELL, self.cells_left - 1);
        self.cells_left >= 0
    }

    /// How long after `time` it comes between the sides of each box, and leaves them.
    #[inline(always)]
    fn slab<S: Simd>(&self, gaps: u32x8<S>, time: f64) -> [f32x8<S>; 2] {
        // Rounding must not lose a ray that runs along the side of a cell, where the slack is cut off.
        const MARGIN: f64 = 1.0 / 16.0;
        let (at, pace) = (self.start + self.speed * time, self.pace as f32);
        let near: f32x8<S> = ((gaps >> self.shifts[0]) & 0xff).cast_signed().to_float();
        let far: f32x8<S> = ((gaps >> self.shifts[1]) & 0xff).cast_signed().to_float();
        [(near - (at + MARGIN) as f32) * pace, (far - (CELL + MARGIN - at) as f32) * -pace]
    }
}
