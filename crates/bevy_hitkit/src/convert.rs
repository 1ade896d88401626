//! Between Bevy's vectors and hitkit's.

use bevy_math::{DVec2, DVec3, Vec2};
use hitkit::Pose;

pub fn to_core(vector: impl Into<DVec2>) -> hitkit::Vec2 {
    let DVec2 { x, y } = vector.into();
    hitkit::Vec2::new(x, y)
}

pub fn to_f64(vector: hitkit::Vec2) -> DVec2 {
    DVec2::new(vector.x, vector.y)
}

pub fn to_f32(vector: hitkit::Vec2) -> Vec2 {
    to_f64(vector).as_vec2()
}

/// A pose as x, y and angle, so that each can be compared and chosen by itself.
pub fn to_channels(pose: Pose) -> DVec3 {
    to_f64(pose.position()).extend(pose.angle())
}

pub fn to_pose(channels: DVec3) -> Pose {
    Pose::new(to_core(channels.truncate()), channels.z)
}
