//! The arithmetic of a collision, for the world's bodies and for games that keep their own.

use crate::error::{Error, Result, check};
use crate::limits::MAX_COORDINATE;
use crate::math::{Vec2, min};

/// The velocity after a bounce off a surface. `restitution` is the share of the approach that is given back, from
/// 0 to 1. A velocity that is already leaving is unchanged.
///
/// ```
/// let after = hitkit::reflect((10.0, 5.0), (0.0, -1.0), 0.8)?;
/// assert_eq!(after, hitkit::Vec2::new(10.0, -4.0));
/// # Ok::<(), hitkit::Error>(())
/// ```
///
/// # Errors
///
/// If the normal is zero, the restitution is not from 0 to 1, or a vector is not finite or is past the
/// [limits](crate::limits).
pub fn reflect(velocity: impl Into<Vec2>, normal: impl Into<Vec2>, restitution: f64) -> Result<Vec2> {
    let (velocity, normal) = (check::velocity("velocity", velocity)?, check::direction("normal", normal)?);
    Ok(velocity + blow(velocity, normal, check::up_to("restitution", restitution, 1.0)?, 0.0))
}

/// The velocity less the part that goes into a surface.
///
/// # Errors
///
/// If the normal is zero, or a vector is not finite or is past the [limits](crate::limits).
pub fn slide(velocity: impl Into<Vec2>, normal: impl Into<Vec2>) -> Result<Vec2> {
    reflect(velocity, normal, 0.0)
}

/// How far to move each of two things to undo a [`Contact`](crate::Contact): the lighter goes farther, and one of
/// infinite mass stays. `normal` points from the second toward the first.
///
/// # Errors
///
/// If the normal is no direction, the depth is negative or not finite, a mass is not above zero, or both
/// are infinite.
pub fn separate(normal: impl Into<Vec2>, depth: f64, mass_a: f64, mass_b: f64) -> Result<(Vec2, Vec2)> {
    let push = check::direction("normal", normal)? * check::up_to("depth", depth, 4.0 * MAX_COORDINATE)?;
    let share = checked_share(mass_a, mass_b)?;
    Ok(((push * share).without_negative_zero(), (push * (share - 1.0)).without_negative_zero()))
}

/// The velocities of two things after they strike. Momentum is kept, and a mass may be infinite. `normal` points
/// from the second toward the first; if they are already parting, nothing changes.
///
/// # Errors
///
/// As for [`reflect`], or if a mass is not above zero, or both are infinite.
pub fn exchange_impulses(
    velocity_a: impl Into<Vec2>,
    mass_a: f64,
    velocity_b: impl Into<Vec2>,
    mass_b: f64,
    normal: impl Into<Vec2>,
    restitution: f64,
) -> Result<(Vec2, Vec2)> {
    let (a, b) = (check::velocity("velocity_a", velocity_a)?, check::velocity("velocity_b", velocity_b)?);
    let change =
        blow(a - b, check::direction("normal", normal)?, check::up_to("restitution", restitution, 1.0)?, 0.0);
    let share = checked_share(mass_a, mass_b)?;
    Ok((a + change * share, b - change * (1.0 - share)))
}

fn checked_share(mass_a: f64, mass_b: f64) -> Result<f64> {
    match (mass_a == f64::INFINITY, mass_b == f64::INFINITY) {
        (true, true) => Err(Error::invalid("mass_b", "must be finite when mass_a is infinite, got inf")),
        (true, false) => check::mass("mass_b", mass_b).map(|_| 0.0),
        (false, true) => check::mass("mass_a", mass_a).map(|_| 1.0),
        (false, false) => Ok(share(check::mass("mass_a", mass_a)?, check::mass("mass_b", mass_b)?)),
    }
}

/// The part of a change between two things that falls to the first.
#[inline]
pub(crate) fn share(mass: f64, other_mass: f64) -> f64 {
    other_mass / (mass + other_mass)
}

/// The change that a collision makes to a relative velocity.
#[inline]
pub(crate) fn blow(velocity: Vec2, normal: Vec2, restitution: f64, friction: f64) -> Vec2 {
    let push = -(1.0 + restitution) * min(velocity.dot(normal), 0.0);
    normal * push + rub(velocity, normal, friction * push)
}

/// The change that takes up to `grip` off a velocity along a surface.
#[inline]
pub(crate) fn rub(velocity: Vec2, normal: Vec2, grip: f64) -> Vec2 {
    let along = velocity.dot(normal.perp());
    normal.perp() * -min(along.abs(), grip).copysign(along)
}

/// The vector nearest to this one that goes into none of the faces.
pub(crate) fn clip(vector: Vec2, normals: impl Iterator<Item = Vec2> + Clone) -> Vec2 {
    let slack = 1e-12 * vector.length();
    let is_free = |v: &Vec2| normals.clone().all(|normal| normal.dot(*v) >= -slack);
    if is_free(&vector) {
        return vector;
    }
    let along = normals.clone().map(|normal| normal.perp() * normal.perp().dot(vector)).filter(is_free);
    along
        .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        .unwrap_or(Vec2::ZERO)
        .without_negative_zero()
}
