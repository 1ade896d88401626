//! `Transform`s in two dimensions and `f64`, and their product down a hierarchy.
//!
//! `GlobalTransform` is of no use here: it is `f32`, and is stale in a fixed step.

use std::f64::consts::{FRAC_PI_2, TAU};

use bevy_ecs::entity::Entity;
use bevy_math::{DVec2, DVec3, Quat};
use bevy_transform::components::Transform;
use hitkit::limits::TOLERANCE;

use crate::convert::{to_core, to_f64, to_pose};

/// More than an angle changes by being stored in an `f32` quaternion.
const ANGLE_ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

/// A scale, then a turn, then a shift.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// x, y and angle.
    pub pose: DVec3,
    pub scale: DVec2,
}

impl Placement {
    pub fn scaled(scale: DVec2) -> Self {
        Self { pose: DVec3::ZERO, scale }
    }

    pub fn of(transform: &Transform) -> Self {
        let rotation = transform.rotation.as_dquat();
        let [x_axis, y_axis] = [DVec3::X, DVec3::Y].map(|axis| (rotation * axis).truncate());
        // Half a turn about y is a common way to face left.
        let facing = if x_axis.perp_dot(y_axis) < 0.0 { -1.0 } else { 1.0 };
        let angle = exact_angle(to_core(-y_axis.perp()).angle());
        Self {
            pose: transform.translation.truncate().as_dvec2().extend(angle),
            scale: transform.scale.truncate().as_dvec2() * DVec2::new(facing, 1.0),
        }
    }

    /// -1 if it mirrors, so that the turns within it go the other way, and else 1.
    pub fn handedness(self) -> f64 {
        (self.scale.x * self.scale.y).signum()
    }

    /// The placement of a child. One that is turned within an uneven scale is stretched along its own axes, and
    /// not skewed.
    pub fn then(self, local: Self) -> Self {
        let position = to_f64(to_pose(self.pose).apply(to_core(self.scale * local.pose.truncate())));
        let mut stretch = self.scale;
        if stretch.x.abs() != stretch.y.abs() && local.pose.z != 0.0 {
            let axis = to_f64(to_pose(DVec3::Z * local.pose.z).apply((1.0, 0.0)));
            stretch =
                DVec2::new((stretch * axis).length(), (stretch * axis.perp()).length()).copysign(stretch);
        }
        let angle = self.pose.z + self.handedness() * local.pose.z;
        Self { pose: position.extend(angle), scale: stretch * local.scale }
    }

    /// A child's `Transform`, changed as little as will put it at `pose`.
    pub fn transform_for(self, pose: DVec3, mut transform: Transform) -> Transform {
        let now = self.then(Self::of(&transform)).pose;
        // A NaN is never near, and so is replaced.
        let is_near = |difference: f64, slack: f64| difference.abs() <= slack;
        let local = to_f64(to_pose(self.pose).to_local(to_core(pose.truncate()))) / self.scale;
        if local.is_finite() && !(is_near(pose.x - now.x, TOLERANCE) && is_near(pose.y - now.y, TOLERANCE)) {
            transform.translation = local.as_vec2().extend(transform.translation.z);
        }
        let angle = shortest_turn(self.handedness() * (pose.z - self.pose.z));
        if angle.is_finite() && !is_near(shortest_turn(pose.z - now.z), ANGLE_ROUNDING) {
            let (old, turn) = (transform.rotation, self.handedness() * (pose.z - now.z));
            transform.rotation = if turn.is_finite() && (old.x, old.y) != (0.0, 0.0) {
                (Quat::from_rotation_z(shortest_turn(turn) as f32) * old).normalize()
            } else {
                Quat::from_rotation_z(angle as f32)
            };
        }
        transform
    }
}

/// Takes an angle that has been through an `f32` for the quarter turn that it nearly is, so that walls are upright.
pub fn exact_angle(angle: f64) -> f64 {
    let quarters = (angle / FRAC_PI_2).round() * FRAC_PI_2;
    if (angle - quarters).abs() <= ANGLE_ROUNDING { quarters } else { angle }
}

pub fn shortest_turn(turn: f64) -> f64 {
    turn - TAU * (turn / TAU).round()
}

/// The placement that an entity's `Transform` is relative to. `node` gives any entity's parent and `Transform`.
///
/// That is in the world, or for an attached collider in the space of `anchor`, the collider that it is attached to.
/// hitkit's poses have no scale, so the anchor's is given with it.
pub fn frame_of(
    entity: Entity,
    anchor: Option<(Entity, DVec2)>,
    node: &impl Fn(Entity) -> (Option<Entity>, Option<Transform>),
) -> Placement {
    match (node(entity).0, anchor) {
        (None, _) => Placement::scaled(DVec2::ONE),
        (Some(parent), Some((anchor, scale))) if parent == anchor => Placement::scaled(scale),
        (Some(parent), _) => {
            frame_of(parent, anchor, node).then(Placement::of(&node(parent).1.unwrap_or_default()))
        }
    }
}
