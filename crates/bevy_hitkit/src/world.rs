//! The resources that hold hitkit's world, and which collider is whose.

use std::collections::HashMap;

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use hitkit::ColliderId;

/// What bodies and characters fall by, in pixels a second squared. The default is 980 down.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Resource, Clone, Default)]
pub struct Gravity(pub Vec2);

impl Default for Gravity {
    fn default() -> Self {
        Self(Vec2::new(0.0, -980.0))
    }
}

/// The [`hitkit::World`] behind the entities, for all that has no component: which layers meet, impulses, carving
/// terrain, or a move of the game's own. Entities follow what is done to their colliders.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_hitkit::prelude::*;
/// fn blow_upward(mut world: ResMut<CollisionWorld>, bodies: Query<Entity, With<Body>>) -> Result {
///     for entity in &bodies {
///         if let Some(collider) = world.collider_of(entity) {
///             world.apply_impulse(collider, (0.0, 20.0))?;
///         }
///     }
///     Ok(())
/// }
/// # bevy_ecs::system::assert_is_system::<(), (), _>(blow_upward);
/// ```
#[derive(Resource, Deref, DerefMut)]
pub struct CollisionWorld {
    #[deref]
    world: hitkit::World,
    colliders: EntityHashMap<ColliderId>,
    entities: HashMap<ColliderId, Entity>,
    /// Removed colliders stay in `entities` until the step that gives their exits.
    removed: Vec<ColliderId>,
}

impl CollisionWorld {
    pub(crate) fn new(top_down: bool) -> Self {
        let mut world = hitkit::World::new();
        world.set_up((0.0, 1.0)).expect("a unit vector is a direction");
        world.set_top_down(top_down);
        Self { world, colliders: EntityHashMap::default(), entities: HashMap::new(), removed: Vec::new() }
    }

    /// An entity's collider. It has none until the plugin has next run, and gets a new one when its role, owner,
    /// [`MaxHits`](crate::MaxHits) or being static changes.
    pub fn collider_of(&self, entity: Entity) -> Option<ColliderId> {
        self.colliders.get(&entity).copied().filter(|&collider| self.world.alive(collider))
    }

    /// A collider's entity. One that the game added to this world itself has none, and events and queries give
    /// `Entity::PLACEHOLDER` for it.
    pub fn entity_of(&self, collider: ColliderId) -> Option<Entity> {
        self.entities.get(&collider).copied()
    }

    pub(crate) fn entity(&self, collider: ColliderId) -> Entity {
        self.entity_of(collider).unwrap_or(Entity::PLACEHOLDER)
    }

    pub(crate) fn register(&mut self, entity: Entity, collider: ColliderId) {
        self.colliders.insert(entity, collider);
        self.entities.insert(collider, entity);
    }

    /// Removes an entity's collider, and leaves those that were attached to it.
    pub(crate) fn unregister(&mut self, entity: Entity) -> hitkit::Result<()> {
        let Some(collider) = self.colliders.remove(&entity) else { return Ok(()) };
        self.removed.push(collider);
        if self.world.alive(collider) {
            for child in self.world.children(collider)? {
                self.world.set_parent(child, None)?;
            }
            self.world.remove(collider)?;
        }
        Ok(())
    }

    pub(crate) fn forget_removed(&mut self) {
        for collider in self.removed.drain(..) {
            self.entities.remove(&collider);
        }
    }
}

pub fn apply_gravity(gravity: Res<Gravity>, mut world: ResMut<CollisionWorld>) {
    if gravity.is_changed()
        && let Err(error) = world.set_gravity(crate::convert::to_core(gravity.0))
    {
        log::error!("the Gravity resource cannot be used: {error}");
    }
}
