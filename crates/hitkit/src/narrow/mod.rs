//! Every query about one or two shapes, with no world. Each is written once, for pairs of convex pieces.

mod contact;
mod corner;
mod distance;
mod lattice;
mod one_way;
mod overlap;
mod push;
mod ray;
mod samples;
mod seam;
mod shape_pair;
mod sweep;
#[cfg(test)]
mod tests;
mod turning;

pub(crate) use one_way::OneWays;
pub(crate) use overlap::Framed;
pub(crate) use push::{Obstacles, Push, pushes_all_round, shortest_push};
pub(crate) use shape_pair::{Placed, ShapePair};
pub(crate) use sweep::Cast;
pub(crate) use turning::{Swept, SweptPair};

use crate::convex::Part;
use crate::error::{Result, check};
use crate::limits::MAX_COORDINATE;
use crate::math::{Motion, Pose, Vec2};
use crate::shape::Shape;

/// How to part two shapes that overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A unit vector from the second shape toward the first.
    pub normal: Vec2,
    /// Moving the first shape by `normal * depth` frees it from the whole of the second.
    pub depth: f64,
    /// A point in the overlap, near its middle.
    pub point: Vec2,
    /// The tile or member of the second shape at `point`.
    pub part: Option<Part>,
}

/// Where a sweep or a ray is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The fraction of the motion that is free, from 0 to 1.
    pub time: f64,
    /// Where they touch; the middle, if they meet face to face.
    pub point: Vec2,
    /// A unit vector out of the surface that was hit. For a sweep that started inside it is the way out, and
    /// for such a ray it points back along the ray.
    pub normal: Vec2,
    /// Whether it overlapped before it moved. `time` is then 0.
    pub started_inside: bool,
    /// The tile or member that was hit.
    pub part: Option<Part>,
}

#[inline]
fn place(shape: &Shape, pose: impl Into<Pose>) -> Result<Placed<'_>> {
    Ok(Placed { shape, at: check::pose("pose", pose)?.transform })
}

/// Checks all six numbers in one comparison, unless they are large.
#[inline(always)]
fn place_both<'a>(
    a: &'a Shape,
    pose_a: Pose,
    b: &'a Shape,
    pose_b: Pose,
) -> Result<(Placed<'a>, Placed<'a>)> {
    let size = |pose: Pose| pose.position().x.abs() + pose.position().y.abs() + pose.angle().abs();
    let is_small = size(pose_a) + size(pose_b) <= MAX_COORDINATE;
    if !is_small {
        check::pose("pose_a", pose_a)?;
        check::pose("pose_b", pose_b)?;
    }
    Ok((Placed { shape: a, at: pose_a.transform }, Placed { shape: b, at: pose_b.transform }))
}

/// Whether it takes more than [`TOLERANCE`](crate::limits::TOLERANCE) to part two shapes. Touching is not
/// overlapping.
///
/// # Errors
///
/// If a pose is not finite or is past the [limits](crate::limits).
#[inline]
pub fn overlaps(a: &Shape, pose_a: impl Into<Pose>, b: &Shape, pose_b: impl Into<Pose>) -> Result<bool> {
    let (a, b) = place_both(a, pose_a.into(), b, pose_b.into())?;
    Ok(a.overlaps(b))
}

/// How to move `a` out of `b`, if they overlap.
///
/// It is the shortest way out for two convex shapes, and for any others that are up to 16 px deep. Deeper
/// than that it is the best of a fan of directions.
///
/// ```
/// use hitkit::{Shape, Vec2, contact};
///
/// let block = Shape::rect(10.0, 10.0)?;
/// let found = contact(&block, (0.0, 0.0), &block, (8.0, 0.0))?.unwrap();
/// assert_eq!((found.normal, found.depth), (Vec2::new(-1.0, 0.0), 2.0));
/// # Ok::<(), hitkit::Error>(())
/// ```
///
/// # Errors
///
/// If a pose is not finite or is past the [limits](crate::limits).
#[inline]
pub fn contact(
    a: &Shape,
    pose_a: impl Into<Pose>,
    b: &Shape,
    pose_b: impl Into<Pose>,
) -> Result<Option<Contact>> {
    let (a, b) = place_both(a, pose_a.into(), b, pose_b.into())?;
    Ok(a.contact(b))
}

/// The gap between two shapes: 0 when they touch or overlap, and infinite if one is a mask or grid with
/// nothing in it.
///
/// # Errors
///
/// If a pose is not finite or is past the [limits](crate::limits).
#[inline]
pub fn distance(a: &Shape, pose_a: impl Into<Pose>, b: &Shape, pose_b: impl Into<Pose>) -> Result<f64> {
    let (a, b) = place_both(a, pose_a.into(), b, pose_b.into())?;
    Ok(a.distance(b))
}

/// Where `a`, moving by `motion`, is stopped by `b`. A surface that it only touches or slides along does not
/// stop it.
///
/// A [`Motion`] may also turn `a` about its origin. The hit is then never late, and at most 0.01 px early.
///
/// ```
/// use hitkit::{Shape, sweep};
///
/// let (bullet, wall) = (Shape::circle(2.0)?, Shape::rect(1.0, 100.0)?);
/// let hit = sweep(&bullet, (0.0, 50.0), (1000.0, 0.0), &wall, (502.0, 0.0))?;
/// assert_eq!(hit.map(|hit| hit.time), Some(0.5));
/// # Ok::<(), hitkit::Error>(())
/// ```
///
/// # Errors
///
/// If a pose or the motion is not finite or is past the [limits](crate::limits).
#[inline]
pub fn sweep(
    a: &Shape,
    pose_a: impl Into<Pose>,
    motion: impl Into<Motion>,
    b: &Shape,
    pose_b: impl Into<Pose>,
) -> Result<Option<Hit>> {
    let (a, b) = place_both(a, pose_a.into(), b, pose_b.into())?;
    let cast = a.sweep_by(check::turning_motion(motion)?, b, OneWays::Obey(None));
    Ok(cast.map(|cast| cast.with_way_out(a, b).hit))
}

/// Where the ray from `start` to `end` first has a stretch inside a shape, or crosses a segment.
///
/// # Errors
///
/// If an end or the pose is not finite or is past the [limits](crate::limits).
pub fn raycast(
    start: impl Into<Vec2>,
    end: impl Into<Vec2>,
    shape: &Shape,
    pose: impl Into<Pose>,
) -> Result<Option<Hit>> {
    let (start, end) = (check::point("start", start)?, check::point("end", end)?);
    Ok(place(shape, pose)?.raycast(start, end, None).map(|cast| cast.hit))
}

/// Whether a point is inside a shape. Left and top edges are in, right and bottom edges out, so of two shapes
/// that share an edge exactly one holds a point on it.
///
/// # Errors
///
/// If the pose or the point is not finite or is past the [limits](crate::limits).
pub fn contains(shape: &Shape, pose: impl Into<Pose>, point: impl Into<Vec2>) -> Result<bool> {
    Ok(place(shape, pose)?.contains(check::point("point", point)?))
}
