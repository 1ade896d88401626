//! What an entity's components say of its collider, apart from its shape and its place.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{DVec2, Vec2};
use bevy_transform::components::Transform;
use hitkit::limits::MAX_SPEED;
use hitkit::{ColliderDef, ColliderId};

use super::HadCollider;
use crate::character::Character;
use crate::collider::Collider;
use crate::components::*;
use crate::convert::to_core;
use crate::faults::Faults;
use crate::world::CollisionWorld;

#[derive(QueryData)]
pub struct Parts {
    pub entity: Entity,
    pub collider: &'static Collider,
    pub transform: &'static Transform,
    pub position: Option<&'static Position>,
    pub(super) had_collider: Has<HadCollider>,
    owner: Option<&'static ColliderOwner>,
    role: Option<&'static ColliderRole>,
    is_static: Option<&'static IsStatic>,
    max_hits: Option<&'static MaxHits>,
    layer: Option<&'static CollisionLayer>,
    one_way: Option<&'static OneWay>,
    is_disabled: Has<ColliderDisabled>,
    is_character: Has<Character>,
    body: Option<&'static Body>,
    velocity: Option<&'static LinearVelocity>,
    angular_velocity: Option<&'static AngularVelocity>,
    friction: Option<&'static Friction>,
    restitution: Option<&'static Restitution>,
    surface_velocity: Option<&'static SurfaceVelocity>,
}

/// What hitkit fixes when it makes a collider. To change any of it takes a new one.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind {
    role: ColliderRole,
    is_static: bool,
    max_hits: Option<u32>,
    /// The entity that the game named, and the collider that stands for it.
    owner: Option<(Entity, ColliderId)>,
}

impl Kind {
    pub fn def(self, world: &CollisionWorld) -> ColliderDef<'static> {
        let def = ColliderDef::new(self.role.into()).is_static(self.is_static);
        let def = self.max_hits.into_iter().fold(def, ColliderDef::max_hits);
        self.owner.map(|it| it.1).filter(|&it| world.alive(it)).into_iter().fold(def, ColliderDef::owner)
    }
}

impl PartsItem<'_, '_> {
    /// Such a collider is attached to nothing, wherever it is in the hierarchy.
    pub fn moves_itself(&self) -> bool {
        self.is_character || self.body.is_some() || self.velocity.is_some()
    }

    /// The collider that stood for the same owner in an `old` kind.
    pub fn former_owner(&self, old: Option<Kind>) -> Option<ColliderId> {
        let (named, collider) = old?.owner?;
        (named == self.owner?.0).then_some(collider)
    }

    pub fn kind(&self, anchor: Option<Kind>, owner: Option<ColliderId>) -> Kind {
        let role = self.role.copied().unwrap_or_default();
        let is_wall = role == ColliderRole::Solid && !self.is_character && self.body.is_none();
        Kind {
            role,
            is_static: self.is_static.map_or(is_wall && anchor.is_none_or(|it| it.is_static), |it| it.0),
            max_hits: self.max_hits.map(|it| it.0),
            owner: self.owner.map(|it| it.0).zip(owner),
        }
    }

    /// The velocity that a step moves it by. A character's is spent by its own move.
    pub fn step_velocity(&self) -> Option<Vec2> {
        self.velocity.map(|it| it.0).or(self.body.map(|_| Vec2::ZERO)).filter(|_| !self.is_character)
    }

    /// Sets all that has a setter. `handedness` is that of the entity's frame.
    pub fn configure(
        &self,
        world: &mut hitkit::World,
        collider: ColliderId,
        (scale, handedness): (DVec2, f64),
        faults: &mut Faults,
    ) {
        let body = self.body.copied().unwrap_or_default();
        let max_speed = if body.max_speed == f32::INFINITY { MAX_SPEED } else { body.max_speed.into() };
        // A normal goes by the inverse of a scale.
        let one_way = self.one_way.map(|it| to_core(it.0.as_dvec2() / scale));
        let belt = self.surface_velocity.map_or(DVec2::ZERO, |it| it.0.as_dvec2() * scale.signum());
        let spin = self.angular_velocity.map_or(0.0, |it| f64::from(it.0) * handedness);
        let results = [
            ("CollisionLayer", world.set_layer(collider, self.layer.map_or("default", |it| &it.0))),
            ("OneWay", world.set_one_way(collider, one_way)),
            ("AngularVelocity", world.set_angular_velocity(collider, spin)),
            ("Body::mass", world.set_mass(collider, body.mass.into())),
            ("Body::damping", world.set_damping(collider, body.damping.into())),
            ("Body::gravity_scale", world.set_gravity_scale(collider, body.gravity_scale.into())),
            ("Body::max_speed", world.set_max_speed(collider, max_speed)),
            ("Friction", world.set_friction(collider, self.friction.map_or(0.0, |it| it.0.into()))),
            ("Restitution", world.set_restitution(collider, self.restitution.map_or(0.0, |it| it.0.into()))),
            ("SurfaceVelocity", world.set_surface_velocity(collider, to_core(belt))),
            ("ColliderDisabled", world.set_enabled(collider, !self.is_disabled)),
        ];
        for (component, result) in results {
            faults.check(self.entity, component, result);
        }
    }
}
