//! Boxes in single precision.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f64x2, f64x4};

use crate::math::{Aabb, Vec2};

/// Least x and y, then greatest x and y; closed.
///
/// The corners are rounded to nearest, not outward: rounding never reverses an order, so boxes that touched
/// still do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
pub(crate) struct Box32(pub [f32; 4]);

impl Box32 {
    /// Touches nothing, and is the identity of [`union`](Self::union).
    pub const EMPTY: Self = Self([f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY]);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] > self.0[2]
    }

    #[inline(always)]
    pub fn touches(self, other: Self) -> bool {
        let (a, b) = (self.0, other.0);
        (a[0] <= b[2]) & (a[1] <= b[3]) & (b[0] <= a[2]) & (b[1] <= a[3])
    }

    /// The same as [`touches`](Self::touches), in half the instructions.
    #[inline(always)]
    pub(super) fn touches_by<S: Simd>(self, simd: S, other: Self) -> bool {
        let (a, b) = (f32x4::from_slice(simd, &self.0), f32x4::from_slice(simd, &other.0));
        // Corners move as wholes. WebAssembly's `min` and `max` would take eight instructions each.
        let (a, b): (f64x2<S>, f64x2<S>) = (a.bitcast(), b.bitcast());
        let (least, greatest): (f32x4<S>, f32x4<S>) = (a.zip_low(b).bitcast(), b.zip_high(a).bitcast());
        least.simd_le(greatest).to_bitmask() == 0b1111
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])])
    }

    /// Width and height, never less than the truth.
    #[inline(always)]
    pub fn size(self) -> [f32; 2] {
        [(self.0[2] - self.0[0]) * ROUND_UP, (self.0[3] - self.0[1]) * ROUND_UP]
    }

    #[inline(always)]
    pub fn aabb(self) -> Aabb {
        let [left, top, right, bottom] = self.0.map(f64::from);
        Aabb { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }
}

pub(super) const ROUND_UP: f32 = 1.0 + 4.0 * f32::EPSILON;

impl From<Aabb> for Box32 {
    #[inline(always)]
    fn from(Aabb { min, max }: Aabb) -> Self {
        Self([min.x as f32, min.y as f32, max.x as f32, max.y as f32])
    }
}

impl<S: Simd> From<f64x4<S>> for Box32 {
    #[inline(always)]
    fn from(edges: f64x4<S>) -> Self {
        Self([edges[0] as f32, edges[1] as f32, edges[2] as f32, edges[3] as f32])
    }
}

/// The least power of two that is not below a positive `value`.
pub(super) fn power_of_two(value: f32) -> f32 {
    f32::from_bits((value.to_bits() + 0x7f_ffff) & !0x7f_ffff)
}

#[inline(always)]
pub(super) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
