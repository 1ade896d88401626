//! Vectors, poses and boxes.

mod aabb;
mod pose;
mod rect;
mod vec2;

pub(crate) use aabb::Aabb;
pub use pose::Pose;
pub(crate) use pose::{Rotation, Transform};
pub use rect::{Anchor, Rect};
pub use vec2::Vec2;

/// The smaller of two numbers in one instruction; `f64::min` spends three on NaN, which never gets this far.
#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The larger of two numbers. See [`min`].
#[inline(always)]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Unlike `f64::clamp` it cannot panic: when rounding has crossed the bounds, `high` wins.
#[inline(always)]
pub(crate) fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}
