//! Vectors, poses and boxes.

mod aabb;
mod convert;
mod motion;
mod pose;
mod rect;
mod sweep;
mod vec2;

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::{f64x2_extract_lane, f64x2_pmax, f64x2_pmin, f64x2_splat};
use std::cmp::Ordering;

pub(crate) use aabb::Aabb;
pub use convert::OptionalVec2;
pub use motion::Motion;
pub use pose::Pose;
pub(crate) use pose::{Rotation, Transform};
pub use rect::{Anchor, Rect};
pub(crate) use sweep::{Moment, Sweep};
pub use vec2::Vec2;

/// The smaller of two numbers in one instruction; `f64::min` spends three on NaN, which never gets this far.
#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    // Engines make a choice between scalars into a branch. The vector form gives the same bits with none.
    #[cfg(target_feature = "simd128")]
    return f64x2_extract_lane::<0>(f64x2_pmin(f64x2_splat(b), f64x2_splat(a)));
    #[cfg(not(target_feature = "simd128"))]
    if a < b { a } else { b }
}

/// The larger of two numbers. See [`min`].
#[inline(always)]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    #[cfg(target_feature = "simd128")]
    return f64x2_extract_lane::<0>(f64x2_pmax(f64x2_splat(b), f64x2_splat(a)));
    #[cfg(not(target_feature = "simd128"))]
    if a > b { a } else { b }
}

/// Unlike `f64::clamp` it cannot panic: when rounding has crossed the bounds, `high` wins.
#[inline(always)]
pub(crate) fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}

/// A stable sort by one number, with ties settled by up to two more. It allocates, so it is not for a steady frame.
pub(crate) fn sort_by_numbers<T, const N: usize>(items: &mut [T], numbers: impl Fn(&T) -> [f64; N]) {
    const { assert!(N <= 3) };
    // With the negative ones flipped, the bits of floats sort as they do.
    let rank = |number: f64| if number < 0.0 { !number.to_bits() } else { number.to_bits() | 1 << 63 };
    items.sort_by_cached_key(|item| {
        let numbers = numbers(item);
        [0, 1, 2].map(|index| numbers.get(index).copied().map_or(0, rank))
    });
}

/// Sorts slots or places by an order of what they stand for, and ties by the numbers themselves.
pub(crate) fn sort_slots(slots: &mut [u32], order: &dyn Fn(u32, u32) -> Ordering) {
    slots.sort_unstable_by(|&a, &b| order(a, b).then(a.cmp(&b)));
}
