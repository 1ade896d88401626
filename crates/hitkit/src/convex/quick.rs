//! What the fast paths for polygons answer. They decide the plain cases, and leave the rest to the general one.

use crate::limits::TOLERANCE;
use crate::math::Vec2;

pub(crate) enum Quick<T> {
    Apart,
    Found(T),
    Unsure,
}

impl<T> Quick<T> {
    /// The answer for a depth that is not well past the tolerance. Near it, rounding must decide as it does for
    /// every other query.
    #[inline(always)]
    pub(super) fn unless_deep(depth: f64) -> Option<Self> {
        if depth < TOLERANCE / 2.0 {
            Some(Self::Apart)
        } else {
            (depth < 2.0 * TOLERANCE).then_some(Self::Unsure)
        }
    }
}

/// The point is at half the depth, in the middle of the chord there. It is given only where the overlap reaches
/// a quarter of the depth to either side of it, which makes it near the middle both ways.
pub(crate) struct Overlap {
    /// From the second piece toward the first.
    pub normal: Vec2,
    pub depth: f64,
    pub point: Vec2,
}

/// A sweep that starts outside, and meets one face.
pub(crate) struct Strike {
    pub time: f64,
    /// When they begin to overlap by more than the tolerance.
    pub overlap_time: f64,
    pub normal: Vec2,
    pub point: Vec2,
}
