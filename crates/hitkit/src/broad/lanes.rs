//! Eight boxes at once.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::Box32;

pub(super) const LANES: usize = 8;

/// The left, top, right and bottom edges of a box in each lane.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd>(pub [f32x8<S>; 4]);

impl<S: Simd> Lanes<S> {
    /// The same box in every lane.
    #[inline(always)]
    pub fn splat(simd: S, Box32([a, b, c, d]): Box32) -> Self {
        Self([f32x8::splat(simd, a), f32x8::splat(simd, b), f32x8::splat(simd, c), f32x8::splat(simd, d)])
    }

    /// The boxes from `first` on. Lanes past the end are empty.
    #[inline(always)]
    pub fn gather(simd: S, boxes: &[Box32], first: usize) -> Self {
        let padded;
        let [a, b, c, d, e, f, g, h] = match boxes[first..boxes.len()].first_chunk() {
            Some(eight) => eight,
            None => {
                padded = pad(&boxes[first..]);
                &padded
            }
        };
        let edges = [a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0];
        let halves = edges.as_flattened().as_chunks().0;
        let [a, b, c, d] = simd.load_four_interleaved_f32x4(&halves[0]);
        let [e, f, g, h] = simd.load_four_interleaved_f32x4(&halves[1]);
        Self([a.combine(e), b.combine(f), c.combine(g), d.combine(h)])
    }

    /// A bit for each lane in which the two boxes touch.
    #[inline(always)]
    pub fn touching(self, other: Self) -> u32 {
        let (a, b) = (self.0, other.0);
        (a[0].simd_le(b[2]) & a[1].simd_le(b[3]) & a[2].simd_ge(b[0]) & a[3].simd_ge(b[1])).to_bitmask()
            as u32
    }
}

#[inline]
fn pad(boxes: &[Box32]) -> [Box32; LANES] {
    std::array::from_fn(|lane| boxes.get(lane).copied().unwrap_or(Box32::EMPTY))
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
}

/// The numbers of the bits that are set, lowest first.
pub(super) struct SetBits(pub u32);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bits = std::num::NonZeroU32::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(bits.trailing_zeros() as usize)
    }
}
