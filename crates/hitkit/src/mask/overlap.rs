//! Two masks at a whole-pixel offset.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::{Cells, Mask};
use crate::error::{Result, check};
use crate::limits::MAX_LISTED_POINTS;
use crate::math::Vec2;

impl Mask {
    /// Whether any pixel is set in both.
    pub fn overlaps(&self, other: &Self, offset: (i32, i32)) -> bool {
        let Some(common) = self.common_cells(other, offset) else { return false };
        dispatch!(Level::new(), simd => intersect::<_, false>(simd, self, other, offset, common)) != 0
    }

    /// How many pixels are set in both.
    pub fn overlap_area(&self, other: &Self, offset: (i32, i32)) -> u64 {
        let Some(common) = self.common_cells(other, offset) else { return 0 };
        dispatch!(Level::new(), simd => intersect::<_, true>(simd, self, other, offset, common))
    }

    /// The pixels set in both, as a mask the size of this one.
    #[must_use]
    pub fn overlap_mask(&self, other: &Self, offset: (i32, i32)) -> Self {
        let mut overlap = Self::blank(self.width(), self.height());
        if let Some(common) = self.common_cells(other, offset) {
            overlap.write(common, true, &|x, y| self.both(other, offset, x, y));
        }
        overlap
    }

    /// The pixels set in both, row by row, in this mask's coordinates.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_LISTED_POINTS`].
    pub fn overlap_pixels(&self, other: &Self, offset: (i32, i32)) -> Result<Vec<(i32, i32)>> {
        check::count("mask", self.overlap_area(other, offset), MAX_LISTED_POINTS, "pixels to list")?;
        let Some((overlap, at)) = self.cropped_overlap(other, offset) else { return Ok(Vec::new()) };
        Ok(overlap.pixels().map(|(x, y)| (x + at.left as i32, y + at.top as i32)).collect())
    }

    /// The mean of the centres of the pixels set in both, in this mask's coordinates.
    pub fn overlap_centroid(&self, other: &Self, offset: (i32, i32)) -> Option<Vec2> {
        let (overlap, at) = self.cropped_overlap(other, offset)?;
        Some(overlap.centroid()? + at.rect().position())
    }

    fn cropped_overlap(&self, other: &Self, offset: (i32, i32)) -> Option<(Self, Cells)> {
        let common = self.common_cells(other, offset)?;
        let word =
            |x: u32, y: u32| self.both(other, offset, (common.left + x).into(), (common.top + y).into());
        Some((Self::from_fn_words(common.width(), common.height(), word), common))
    }

    fn both(&self, other: &Self, (dx, dy): (i32, i32), x: i64, y: i64) -> u64 {
        self.window(x, y) & other.window(x - i64::from(dx), y - i64::from(dy))
    }

    #[inline]
    pub(super) fn common_cells(&self, other: &Self, (dx, dy): (i32, i32)) -> Option<Cells> {
        let (x, y) = (i64::from(dx), i64::from(dy));
        self.cells().within(x, y, x + i64::from(other.width()), y + i64::from(other.height()))
    }
}

/// With `COUNT`, the number of common pixels. Without, something non-zero as soon as there is one.
#[inline(always)]
fn intersect<S: Simd, const COUNT: bool>(
    simd: S,
    a: &Mask,
    b: &Mask,
    (dx, dy): (i32, i32),
    common: Cells,
) -> u64 {
    // A word cannot be shifted by 64, so with no shift the same strip serves as both `low` and `high`.
    let (down, up) = ((-i64::from(dx) & 63) as u32, (dx & 63) as u32);
    // Counting bits is dear. So each place in the lanes keeps a count of two bits, and only its carries are counted.
    let [mut ones, mut twos, mut fours] = [u64x4::splat(simd, 0); 3];
    let mut total = 0;
    for strip in common.strips() {
        let b_strip = (i64::from(strip) * 64 - i64::from(dx)) >> 6;
        let mut y = common.top as usize;
        while y < common.bottom as usize {
            let b_y = (y as i64 - i64::from(dy)) as usize;
            let (own, low) = (a.0.rows(strip.into(), y), b.0.rows(b_strip, b_y));
            let high = b.0.rows(b_strip + i64::from(down > 0), b_y);
            let rows = own.len().min(low.len()).min(common.bottom as usize - y);
            let (all, mut row) = (Rows { own, low, high, down, up }.part(0, rows), 0);
            while row + 16 <= rows {
                let part = all.part(row, 16);
                let (p, q, r, s) =
                    (part.four(simd, 0), part.four(simd, 4), part.four(simd, 8), part.four(simd, 12));
                if COUNT {
                    let (first, second) = (add_bits(&mut ones, p, q), add_bits(&mut ones, r, s));
                    fours += add_bits(&mut twos, first, second).count_ones();
                } else {
                    ones |= (p | q) | (r | s);
                }
                row += 16;
            }
            while row < rows {
                total =
                    if COUNT { total + u64::from(all.one(row).count_ones()) } else { total | all.one(row) };
                row += 1;
            }
            if !COUNT && (total != 0 || ones.simd_eq(0).any_false()) {
                return 1;
            }
            y += rows;
        }
    }
    if COUNT { total + (ones.count_ones() + (twos.count_ones() << 1) + (fours << 2)).reduce_sum() } else { 0 }
}

/// Adds `p` and `q` to `sum`, each bit on its own, and gives the carries.
#[inline(always)]
fn add_bits<S: Simd>(sum: &mut u64x4<S>, p: u64x4<S>, q: u64x4<S>) -> u64x4<S> {
    let carries = (p & q) | ((p ^ q) & *sum);
    *sum ^= p ^ q;
    carries
}

/// Rows of one mask's strip, and of the two strips of the other mask that lie over it.
#[derive(Clone, Copy)]
struct Rows<'a> {
    own: &'a [u64],
    low: &'a [u64],
    high: &'a [u64],
    down: u32,
    up: u32,
}

impl Rows<'_> {
    #[inline(always)]
    fn part(self, start: usize, length: usize) -> Self {
        let end = start + length;
        Self { own: &self.own[start..end], low: &self.low[start..end], high: &self.high[start..end], ..self }
    }

    /// The pixels of a row that are set in both.
    #[inline(always)]
    fn one(self, row: usize) -> u64 {
        self.own[row] & (self.low[row] >> self.down | self.high[row] << self.up)
    }

    /// The same for four rows.
    #[inline(always)]
    fn four<S: Simd>(self, simd: S, row: usize) -> u64x4<S> {
        let Self { own, low, high, down, up } = self.part(row, 4);
        let other = (u64x4::from_slice(simd, low) >> down) | (u64x4::from_slice(simd, high) << up);
        u64x4::from_slice(simd, own) & other
    }
}
