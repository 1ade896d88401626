//! The normal of a mask's surface with its stairs smoothed away.
//!
//! It follows the boundary both ways from the nearest pixel edge, and adds up the edges with a weight that fades
//! with distance. Keeping to one boundary keeps out the underside of a thin bridge and the roof of a tunnel. A
//! flat floor has edges of one direction only, so its normal is exact.

use super::not_pixels;
use crate::error::{Result, check};
use crate::limits::MAX_MASK_SIDE;
use crate::mask::{Border, Mask};
use crate::math::{Pose, Transform, Vec2};
use crate::shape::{Pixels, Shape};

/// The normal of the surface nearest to `point`, smoothed over `radius`, for a shape made by [`Shape::pixels`].
/// `None` if there is no surface within `radius`.
///
/// A sweep sees a mask's true stairs, whose normals point along the axes. This is the slope that the player
/// sees, to bounce a grenade off or to tilt a tank on. `radius` is counted in the mask's own pixels; 4 to 6 reads
/// a 30° ramp to within 3°.
///
/// # Errors
///
/// If the shape is not made of pixels, the radius is not above zero, or a number is not finite or is past the
/// [limits](crate::limits).
pub fn surface_normal(
    shape: &Shape,
    pose: impl Into<Pose>,
    point: impl Into<Vec2>,
    radius: f64,
) -> Result<Option<Vec2>> {
    checked_normal("shape", shape, check::pose("pose", pose)?.transform, point.into(), radius)
}

/// [`surface_normal`] for a shape that the caller knows as `argument`.
pub(crate) fn checked_normal(
    argument: &'static str,
    shape: &Shape,
    at: Transform,
    point: Vec2,
    radius: f64,
) -> Result<Option<Vec2>> {
    shape.as_pixels().ok_or_else(|| not_pixels(argument, shape))?;
    let radius = check::positive("radius", radius, MAX_MASK_SIDE.into())?;
    Ok(smooth_normal(shape, at, check::point("point", point)?, radius))
}

/// [`surface_normal`] without the checks. A shape that is not pixels has none.
fn smooth_normal(shape: &Shape, at: Transform, point: Vec2, radius: f64) -> Option<Vec2> {
    let Pixels { mask, grid } = shape.as_pixels()?;
    let point = grid.in_cells(at.to_local(point));
    let start = mask.nearest_border(point, radius)?;
    let along = smooth_tangent(mask, start, start.nearest(point), radius);
    // A normal stretches by the inverse of what its surface does.
    let normal = Vec2::new(along.y / grid.cell.x, -along.x / grid.cell.y).try_normalize()?;
    Some(at.rotation.apply(normal).tidy().without_negative_zero())
}

fn smooth_tangent(mask: &Mask, start: Border, center: Vec2, radius: f64) -> Vec2 {
    // An edge that reaches into the circle has its middle up to half a pixel outside.
    let reach_squared = (radius + 0.5) * (radius + 0.5);
    let weight = |edge: Border| reach_squared - (edge.middle() - center).length_squared();
    let mut sum = start.direction() * weight(start);
    let (mut ahead, mut behind) = (mask.border_after(start), mask.border_before(start));
    while ahead != start && weight(ahead) > 0.0 {
        sum += ahead.direction() * weight(ahead);
        ahead = mask.border_after(ahead);
    }
    // Either the boundary has closed on itself, or the edge that ended the first walk will end this one.
    while ahead != start && weight(behind) > 0.0 {
        sum += behind.direction() * weight(behind);
        behind = mask.border_before(behind);
    }
    if sum.length_squared() > 1e-9 { sum } else { start.direction() }
}
