//! Two masks at a whole-pixel offset.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::bits::join;
use super::{Cells, Mask};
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
            overlap.write(common, true, |x, y| self.both(other, offset, x, y));
        }
        overlap
    }

    /// The pixels set in both, row by row, in this mask's coordinates.
    pub fn overlap_pixels(&self, other: &Self, offset: (i32, i32)) -> Vec<(i32, i32)> {
        let Some((overlap, at)) = self.cropped_overlap(other, offset) else { return Vec::new() };
        overlap.pixels().map(|(x, y)| (x + at.left as i32, y + at.top as i32)).collect()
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
    let shift = (-i64::from(dx) & 63) as u32;
    let (mut lanes, mut total) = (u64x4::splat(simd, 0), 0);
    for strip in common.strips() {
        let b_strip = (i64::from(strip) * 64 - i64::from(dx)) >> 6;
        let mut y = common.top as usize;
        while y < common.bottom as usize {
            let b_y = (y as i64 - i64::from(dy)) as usize;
            let (own, low, high) =
                (a.0.rows(strip.into(), y), b.0.rows(b_strip, b_y), b.0.rows(b_strip + 1, b_y));
            let rows = own.len().min(low.len()).min(high.len()).min(common.bottom as usize - y);
            let (own, low, high) =
                (own[..rows].as_chunks::<4>(), low[..rows].as_chunks::<4>(), high[..rows].as_chunks::<4>());
            for ((own, low), high) in own.0.iter().zip(low.0).zip(high.0) {
                let (low, high) = (u64x4::from_slice(simd, low), u64x4::from_slice(simd, high));
                let both = u64x4::from_slice(simd, own) & ((low >> shift) | (high << 1 << (63 - shift)));
                lanes = if COUNT { lanes + both.count_ones() } else { lanes | both };
            }
            for ((own, &low), &high) in own.1.iter().zip(low.1).zip(high.1) {
                let both = own & join(low, high, shift);
                total = if COUNT { total + u64::from(both.count_ones()) } else { total | both };
            }
            if !COUNT && (total != 0 || lanes.simd_eq(0).any_false()) {
                return 1;
            }
            y += rows;
        }
    }
    total + lanes.reduce_sum()
}
