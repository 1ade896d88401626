//! Which collider a [`ColliderOwner`] stands for.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::collider::Collider;
use crate::components::ColliderOwner;

#[derive(SystemParam)]
pub struct Owners<'w, 's> {
    owned: Query<'w, 's, (Entity, &'static ColliderOwner)>,
    colliders: Query<'w, 's, (), With<Collider>>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
}

impl Owners<'_, '_> {
    /// The entity whose collider owns this one's: the one named, or else the nearest above it, or else below it.
    pub fn of(&self, entity: Entity) -> Option<Entity> {
        let named = self.owned.get(entity).ok()?.1.0;
        let mut above = std::iter::once(named).chain(self.parents.iter_ancestors(named));
        // Its other shots may be among its children.
        let can_own = |&it: &Entity| self.colliders.contains(it) && (it == named || !self.is_owned(it));
        let below = || self.children.iter_descendants(named).find(can_own);
        let is_outside =
            |&it: &Entity| it != entity && self.parents.iter_ancestors(it).all(|it| it != entity);
        above.find(can_own).or_else(below).filter(is_outside)
    }

    pub fn is_owned(&self, entity: Entity) -> bool {
        self.owned.contains(entity)
    }

    /// Each entity that has an owner, and that owner.
    pub fn pairs(&self) -> impl Iterator<Item = (Entity, Entity)> {
        self.owned.iter().filter_map(|(entity, _)| Some((entity, self.of(entity)?)))
    }
}
