//! The step, and its events as messages and for observers.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_platform::time::Instant;
use bevy_time::Time;
use hitkit::EventKind;

use crate::components::{ColliderDisabled, Spent};
use crate::convert::to_f32;
use crate::world::CollisionWorld;

macro_rules! events {
    ($($(#[$doc:meta])+ $name:ident = $kind:ident;)*) => {
        $(
            $(#[$doc])+
            ///
            /// It is written once as a message, and triggered for the observers of both entities. Either may have been
            /// despawned by then.
            #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $name {
                /// For an observer, the entity that it observes.
                pub entity: Entity,
                /// The other of the two.
                pub other: Entity,
                /// Whether the two are swapped, for the observers of the second. An observer of all entities sees the
                /// event both ways round, and a message is never swapped.
                pub is_swapped: bool,
                /// The fraction of the step, from 0 to 1; 0 for what a move or a teleport met before it.
                pub time: f32,
                /// Where they met or parted.
                pub point: Vec2,
                /// A unit vector from `other` toward `entity`.
                pub normal: Vec2,
                /// The velocity of `entity` less that of `other`, just before.
                pub velocity: Vec2,
                /// The tile or member of the second that was met, whether swapped or not.
                pub part: Option<hitkit::Part>,
            }
        )*

        pub fn add_messages(app: &mut bevy_app::App) {
            $(app.add_message::<$name>();)*
        }

        fn announce(world: &mut World, [entity, other]: [Entity; 2], event: &hitkit::Event) {
            let (time, part) = (event.time as f32, event.part);
            let [point, normal, velocity] = [event.point, event.normal, event.velocity].map(to_f32);
            match event.kind {
                $(EventKind::$kind => {
                    let first = $name { entity, other, is_swapped: false, time, point, normal, velocity, part };
                    world.write_message(first);
                    world.trigger(first);
                    if other != entity {
                        let (normal, velocity) = (-normal, -velocity);
                        world.trigger($name { entity: other, other: entity, is_swapped: true, normal, velocity, ..first });
                    }
                })*
                _ => {}
            }
        }
    };
}

events! {
    /// The damage collider `entity` met the solid `other`. It comes once, until the two have parted.
    Hit = Hit;
    /// `other` began to overlap the trigger `entity`.
    TriggerEnter = Enter;
    /// `other` no longer overlaps the trigger `entity`. Every [`TriggerEnter`] gets exactly one, even after a despawn.
    TriggerExit = Exit;
    /// The body `entity` began to touch the solid `other`.
    ContactStart = Contact;
    /// `entity` had no room to get out of the way of `other`, a static solid that moves.
    Crushed = Crushed;
    /// `entity` reached the edge of the coordinates, and has been given [`ColliderDisabled`]. `other` is the same.
    Lost = Lost;
}

/// The last step's events with their entities, until the components show that step.
#[derive(Resource, Default)]
pub struct Unreported(Vec<([Entity; 2], hitkit::Event)>);

/// How long the last step took, for the overlay.
#[derive(Resource, Default)]
pub struct StepSeconds(pub f64);

pub fn step(
    mut world: ResMut<CollisionWorld>,
    mut unreported: ResMut<Unreported>,
    mut seconds: ResMut<StepSeconds>,
    time: Res<Time>,
) {
    let start = Instant::now();
    let events = world.step(time.delta_secs_f64());
    seconds.0 = start.elapsed().as_secs_f64();
    match events {
        Ok(events) => {
            let named = events.into_iter().map(|it| ([world.entity(it.a), world.entity(it.b)], it));
            unreported.0.extend(named);
            world.forget_removed();
        }
        Err(error) => log::error!("the collision world cannot step: {error}"),
    }
}

pub fn report(world: &mut World) {
    for (entities, event) in std::mem::take(&mut world.resource_mut::<Unreported>().0) {
        if event.kind == EventKind::Lost
            && let Ok(mut lost) = world.get_entity_mut(entities[0])
        {
            lost.insert(ColliderDisabled);
        }
        announce(world, entities, &event);
        // The next event's observers see what these despawned, so a coin is not taken twice.
        world.flush();
    }
}

/// Spent bullets on their way out. One that is spent between steps has its hit reported only by the next.
#[derive(Resource, Default)]
pub struct SpentBullets {
    /// Those whose hits a step has reported.
    reported: Vec<Entity>,
    /// Those whose hits `Update` has then had the chance to read.
    seen: Vec<Entity>,
}

pub fn note_reported(mut bullets: ResMut<SpentBullets>, spent: Query<Entity, With<Spent>>) {
    bullets.reported.clear();
    bullets.reported.extend(&spent);
}

pub fn note_seen(mut bullets: ResMut<SpentBullets>, spent: Query<(), With<Spent>>) {
    let SpentBullets { reported, seen } = &mut *bullets;
    seen.append(reported);
    seen.retain(|&entity| spent.contains(entity));
}

pub fn despawn_spent(
    mut bullets: ResMut<SpentBullets>,
    spent: Query<(), With<Spent>>,
    mut commands: Commands,
) {
    for entity in bullets.seen.drain(..).filter(|&entity| spent.contains(entity)) {
        commands.entity(entity).try_despawn();
    }
}
