//! Keeps entities and their colliders together.
//!
//! One schedule does it, and is run wherever either side may have changed. `changes` lists the entities that the game
//! has touched, `read` takes their components to the colliders, with `properties` for the plain ones, and `write`
//! takes the colliders back. A `Transform` counts as written only if it differs from what was last put there, so
//! neither rounding nor `easing` is ever read back. [`Bindings`] then decides whether that is a move or a jump.

mod changes;
mod easing;
mod owners;
mod placement;
mod properties;
mod read;
mod write;

use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_math::{DVec2, DVec3, Vec2};
use bevy_time::{Fixed, Time};
use hitkit::{Bindings, ColliderId, Shape};

use self::easing::Easing;
pub use self::placement::exact_angle;
use self::properties::Kind;
use crate::world::CollisionWorld;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyncSchedule;

/// All of [`SyncSchedule`], but for what makes colliders from assets, which comes before.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyncSystems;

/// An entity's collider, and what the two last agreed on. It is no component, so a scene or a clone never copies it.
struct Link {
    collider: ColliderId,
    /// In the [`Bindings`].
    key: usize,
    kind: Kind,
    /// The entity whose collider it is attached to. `pose` and `easing` are relative to that collider.
    anchor: Option<Entity>,
    /// How many colliders are above it in the hierarchy, attached or not.
    depth: usize,
    /// The shape before `scale`.
    shape: Shape,
    scale: DVec2,
    /// What its `Transform` says.
    pose: DVec3,
    position: DVec2,
    velocity: Option<Vec2>,
    easing: Easing,
}

/// On an entity that has had a collider, so that its [`Position`](crate::Position) is left over and not the game's.
#[derive(Component)]
struct HadCollider;

#[derive(Resource, Default)]
struct Links {
    all: EntityHashMap<Link>,
    /// By key.
    entities: Vec<Entity>,
    bindings: Bindings,
    /// Those whose `Transform` may have to be written.
    moving: EntityHashSet,
}

impl Links {
    fn remove(&mut self, world: &mut CollisionWorld, entity: Entity) -> hitkit::Result<()> {
        if let Some(link) = self.all.remove(&entity) {
            self.bindings.unbind(link.key);
            self.moving.remove(&entity);
        }
        world.unregister(entity)
    }

    fn with_scale(&self, anchor: Option<Entity>) -> Option<(Entity, DVec2)> {
        Some((anchor?, self.all.get(&anchor?)?.scale))
    }

    fn for_each_moving(&mut self, change: fn(&mut Easing)) {
        for entity in &self.moving {
            if let Some(link) = self.all.get_mut(entity) {
                change(&mut link.easing);
            }
        }
    }
}

/// Where in the frame the schedule is being run.
#[derive(Resource, Clone, Copy)]
struct Pass {
    /// Whether what has changed since the last run did so in a fixed step.
    in_step: bool,
    /// How far through the last step to show things.
    blend: f64,
}

pub fn add_schedule(app: &mut App) {
    app.init_resource::<Links>().init_resource::<changes::Changes>();
    app.insert_resource(Pass { in_step: false, blend: 1.0 });
    let systems = (changes::systems(), read::read, write::write_poses, write::write_velocities);
    app.add_systems(SyncSchedule, systems.chain().in_set(SyncSystems));
    // Each system needs the one before, so threads would only wait.
    app.edit_schedule(SyncSchedule, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

fn run(world: &mut World, in_step: bool, blend: f64) {
    *world.resource_mut() = Pass { in_step, blend };
    world.run_schedule(SyncSchedule);
}

fn overstep(world: &World) -> f64 {
    world.resource::<Time<Fixed>>().overstep_fraction_f64()
}

/// Takes the interpolation out of every `Transform`, so that fixed systems see where things are.
pub fn before_steps(world: &mut World) {
    run(world, false, 1.0);
}

pub fn begin_step(world: &mut World) {
    world.resource_mut::<Links>().for_each_moving(Easing::begin_step);
}

pub fn in_step(world: &mut World) {
    run(world, true, 1.0);
}

pub fn after_steps(world: &mut World) {
    world.resource_mut::<Links>().for_each_moving(Easing::end_steps);
    run(world, true, overstep(world));
}

pub fn between_steps(world: &mut World) {
    run(world, false, overstep(world));
}
