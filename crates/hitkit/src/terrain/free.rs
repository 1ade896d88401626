//! The nearest place where a shape fits.

use crate::error::{Result, check};
use crate::limits::{MAX_COORDINATE, NOISE, TOLERANCE};
use crate::math::{Pose, Vec2};
use crate::narrow::{Obstacles, Placed, shortest_push};
use crate::shape::Shape;

/// The position nearest to `pose_a` at which `a` does not overlap `b`, if there is one within `max_distance`:
/// where to put a spawn point or a teleport that has landed in rock. If `a` is free, that is where it is.
///
/// Unlike [`contact`](crate::contact) it looks for caves at any depth. Only when thousands of faces lie nearer
/// than the answer does it settle for the best of a fan of directions.
///
/// # Errors
///
/// If `max_distance` is negative, or it or a pose is not finite or is past the [limits](crate::limits).
pub fn nearest_free(
    a: &Shape,
    pose_a: impl Into<Pose>,
    b: &Shape,
    pose_b: impl Into<Pose>,
    max_distance: f64,
) -> Result<Option<Vec2>> {
    let a = Placed { shape: a, at: check::pose("pose_a", pose_a)?.transform };
    let b = Placed { shape: b, at: check::pose("pose_b", pose_b)?.transform };
    free_position(
        a.at.position,
        &|shift, margin, visit| a.pairs_at(shift, b, margin, visit),
        Vec2::UP,
        max_distance,
    )
}

/// [`nearest_free`] for a shape at `position` among any obstacles. Of two places that are as near, it takes the one straight `up`.
pub(crate) fn free_position(
    position: Vec2,
    obstacles: Obstacles<'_, '_>,
    up: Vec2,
    max_distance: f64,
) -> Result<Option<Vec2>> {
    let reach = check::up_to("max_distance", max_distance, MAX_COORDINATE)? + TOLERANCE;
    let push = shortest_push(obstacles, reach).or_along(obstacles, up, NOISE);
    Ok((push.depth <= reach).then(|| position + push.shift()))
}
