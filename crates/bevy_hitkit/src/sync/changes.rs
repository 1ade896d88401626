//! Finding the entities whose colliders may be out of date.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;
use bevy_transform::components::Transform;

use super::owners::Owners;
use crate::character::Character;
use crate::collider::Collider;
use crate::components::*;

#[derive(Resource, Default)]
pub struct Changes {
    /// As they were found, so that the same game makes the same colliders each time.
    pub order: Vec<Entity>,
    /// Those yet to be read, and whether a setting of each has changed.
    pub unread: EntityHashMap<bool>,
}

impl Changes {
    fn mark(&mut self, entity: Entity, is_setting: bool) {
        *self.unread.entry(entity).or_insert_with(|| {
            self.order.push(entity);
            false
        }) |= is_setting;
    }
}

/// Colliders, and what may have some below it.
type Relevant = (Or<(With<Collider>, With<Children>)>, Allow<Disabled>);

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let settings = (
        changed::<Collider, true>,
        changed::<CollisionLayer, true>,
        changed::<OneWay, true>,
        changed::<ColliderDisabled, true>,
        changed::<AngularVelocity, true>,
        changed::<Body, true>,
        changed::<Friction, true>,
        changed::<Restitution, true>,
        changed::<SurfaceVelocity, true>,
    );
    // These are compared with the link whenever an entity is read.
    let compared = (
        changed::<Transform, false>,
        changed::<ChildOf, false>,
        changed::<Position, false>,
        changed::<LinearVelocity, false>,
        changed::<ColliderRole, false>,
        changed::<IsStatic, false>,
        changed::<MaxHits, false>,
        changed::<ColliderOwner, false>,
        changed::<Character, false>,
        changed::<Spent, false>,
        changed::<Disabled, false>,
    );
    (settings.chain(), compared.chain(), mark_owned, mark_descendants).chain()
}

fn changed<C: Component, const IS_SETTING: bool>(
    changed: Query<Entity, (Changed<C>, Relevant)>,
    mut removed: RemovedComponents<C>,
    mut changes: ResMut<Changes>,
) {
    changed.iter().chain(removed.read()).for_each(|entity| changes.mark(entity, IS_SETTING));
}

/// An owner may be about to get a new collider.
fn mark_owned(owners: Owners, mut changes: ResMut<Changes>) {
    for (entity, owner) in owners.pairs() {
        if changes.unread.contains_key(&owner) {
            changes.mark(entity, false);
        }
    }
}

fn mark_descendants(relevant: Query<Option<&Children>, Relevant>, mut changes: ResMut<Changes>) {
    let mut next = 0;
    while let Some(&entity) = changes.order.get(next) {
        for &child in relevant.get(entity).ok().flatten().into_iter().flatten() {
            if relevant.contains(child) {
                changes.mark(child, false);
            }
        }
        next += 1;
    }
}
