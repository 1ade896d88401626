//! The components that say what a collider is and how it moves. Each can be added, changed or removed at any time.

use std::borrow::Cow;

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::{DVec2, Vec2};
use bevy_reflect::prelude::*;
use hitkit::Role;
use hitkit::limits::MAX_SPEED;

/// Where a collider truly is, in the world. Its `Transform` shows this, rounded to `f32` and interpolated.
///
/// Writing it is always a teleport. A new collider starts at its `Transform`, unless that is at the origin or is
/// this position rounded.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Position(pub DVec2);

/// What a collider does to those that it meets.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Default)]
pub enum ColliderRole {
    /// It blocks: a wall, a character or a body.
    #[default]
    Solid,
    /// It gives a [`Hit`](crate::Hit) on a solid: a bullet, a blade or spikes.
    Damage,
    /// It gives [`TriggerEnter`](crate::TriggerEnter) and [`TriggerExit`](crate::TriggerExit): a pickup or a door.
    Trigger,
}

impl From<ColliderRole> for Role {
    fn from(role: ColliderRole) -> Self {
        match role {
            ColliderRole::Solid => Self::Solid,
            ColliderRole::Damage => Self::Damage,
            ColliderRole::Trigger => Self::Trigger,
        }
    }
}

impl From<Role> for ColliderRole {
    fn from(role: Role) -> Self {
        match role {
            Role::Damage => Self::Damage,
            Role::Trigger => Self::Trigger,
            _ => Self::Solid,
        }
    }
}

/// Whether a collider is part of the level: it is never pushed, and never meets other static colliders. A static
/// solid that moves carries and pushes others.
///
/// Without this a solid is static, unless it is a [`Character`](crate::Character) or a [`Body`], or is attached to
/// a collider that is not static. Triggers and damage are not.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone)]
pub struct IsStatic(pub bool);

/// The name of a collider's layer, in place of `"default"`. A layer meets all others, until
/// [`set_meets`](hitkit::World::set_meets) or [`set_collides`](hitkit::World::set_collides) is called on the
/// [`CollisionWorld`](crate::CollisionWorld).
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(Component, Clone)]
pub struct CollisionLayer(pub Cow<'static, str>);

impl CollisionLayer {
    /// From a `&'static str` or a `String`.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}

/// The normal of the only side of a solid that blocks. The default, up, is a platform to jump through.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct OneWay(pub Vec2);

impl Default for OneWay {
    fn default() -> Self {
        Self(Vec2::Y)
    }
}

/// The collider and those attached to it meet nothing, stay where they are, and are skipped by queries.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct ColliderDisabled;

/// Spares this entity's family from the collider, as a shooter from its shot.
///
/// If the entity has no collider, as a gun may not, the nearest above it stands for it, or else the nearest below.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone)]
pub struct ColliderOwner(#[entities] pub Entity);

/// Makes a damage collider that is [`Spent`] at this hit, or at its first static solid.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone)]
#[require(ColliderRole::Damage)]
pub struct MaxHits(pub u32);

/// Put on a bullet that has used its [`MaxHits`]. It lies where it hit, and no longer collides.
///
/// The entity is despawned once both `Update` and `FixedUpdate` have had the chance to read its [`Hit`](crate::Hit).
/// To use it again, remove this before then.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Spent;

/// In pixels a second, in the world. It makes a wall a moving platform, and a trigger or damage fly straight.
/// Each step rewrites that of a [`Body`] or a [`Character`](crate::Character).
///
/// A collider that has one is not of its parent's family.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct LinearVelocity(pub Vec2);

/// In radians a second, anticlockwise. The turn is swept, and contacts never change it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct AngularVelocity(pub f32);

/// Makes a solid fall, bounce, push other bodies and pile up. It has no torque.
///
/// Its shape is the collider on the same entity: a child never blocks it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(LinearVelocity)]
pub struct Body {
    /// Decides how bodies share a blow or a push. The default is 1.
    pub mass: f32,
    /// It keeps `exp(-damping)` of its velocity each second. The default is 0.
    pub damping: f32,
    /// Multiplies [`Gravity`](crate::Gravity). The default is 1.
    pub gravity_scale: f32,
    /// Caps its speed. By default nothing does.
    pub max_speed: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self { mass: 1.0, damping: 0.0, gravity_scale: 1.0, max_speed: MAX_SPEED as f32 }
    }
}

/// A body rests on a slope whose tangent is no more than this. Of two that meet, the greater counts.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Friction(pub f32);

/// The share of its speed that a bounce gives back, from 0 to 1. Of two that meet, the greater counts.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Restitution(pub f32);

/// Makes a solid a conveyor. It is in pixels a second, and turns and mirrors with the solid.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct SurfaceVelocity(pub Vec2);

/// The entity's `Transform` shows the last fixed step, and not a blend of the last two.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct NoInterpolation;
