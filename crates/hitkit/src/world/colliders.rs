//! Adding, placing and removing colliders, with their families and their boxes in the broad phase.

use std::sync::Arc;

use super::store::{Cold, Hot, Name, PLAIN, Rare, Slot24};
use super::{ColliderDef, ColliderId, Event, Flags, Group, Role, World};
use crate::error::{Error, Result, check};
use crate::limits::MAX_COLLIDERS;
use crate::math::{Pose, Vec2};
use crate::shape::Shape;

/// With its indexes, and its part in a step unless it is a body.
const BYTES_PER_COLLIDER: u64 = 400;

/// A definition that has passed every check, ready to stamp out colliders.
pub(super) struct Mould {
    group: Group,
    cold: Cold,
    parent: Option<u32>,
    velocity: Option<Vec2>,
    angular_velocity: f64,
    data: u64,
}

impl World {
    /// Adds a collider. The pose is relative to its parent, if it has one.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Shape, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.add(&Shape::rect(8.0, 12.0)?, (40.0, 20.0), ColliderDef::solid().layer("hero"))?;
    /// let sword = world.add(&Shape::rect(16.0, 2.0)?, (8.0, 4.0), ColliderDef::damage().parent(hero))?;
    /// assert_eq!(world.world_pose(sword)?.position().x, 48.0);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pose or an option is out of its range, an option does not suit the collider (such as `one_way` on a
    /// trigger), the parent or owner is not in the world, or the world has no room for the collider or its layer.
    pub fn add(&mut self, shape: &Shape, pose: impl Into<Pose>, def: ColliderDef<'_>) -> Result<ColliderId> {
        let pose = check::pose("pose", pose)?;
        let mould = self.mould(def, 1)?;
        self.begin_call();
        let slot = self.stamp_out(&mould, shape, pose);
        Ok(self.handle(slot))
    }

    /// Removes a collider and its children. Gives `false` if it had gone already, as when two bullets kill one
    /// enemy.
    ///
    /// # Errors
    ///
    /// If the collider is of another world.
    pub fn remove(&mut self, collider: ColliderId) -> Result<bool> {
        self.check_own("collider", collider.world)?;
        let alive = self.alive(collider);
        if alive {
            self.begin_call();
            self.destroy(collider.slot, None);
        }
        Ok(alive)
    }

    /// Checks a definition for `count` colliders, and makes its layer. No other check may follow.
    pub(super) fn mould(&mut self, def: ColliderDef<'_>, count: usize) -> Result<Mould> {
        let taken = self.len() + self.state.store.held.len();
        if count > MAX_COLLIDERS - taken {
            let problem =
                format_args!("may hold {MAX_COLLIDERS} colliders; it has {taken}, and got {count} more");
            return Err(Error::limit("world", problem));
        }
        let store = &self.state.store;
        check::room("world", store.growth(count), BYTES_PER_COLLIDER, "more colliders")?;
        let parent = def.parent.map(|parent| self.slot("parent", parent)).transpose()?;
        parent.map(|parent| store.check_ancestry(parent, 0)).transpose()?;
        let owner = def.owner.map(|owner| self.slot("owner", owner)).transpose()?;
        let spared = owner.map(|owner| store.root(owner));
        let owner = owner.filter(|_| owner != spared).map(|owner| (owner, store.serial(owner)));
        let velocity = def.velocity.map(|velocity| check_velocity(velocity, parent)).transpose()?;
        let angular_velocity = check::turn("angular_velocity", def.angular_velocity)?;
        let hits_left = match (def.max_hits, def.role) {
            (None, _) => 0,
            (Some(hits @ 1..), Role::Damage) => hits,
            (Some(_), Role::Damage) => return Err(Error::invalid("max_hits", "must be at least 1, got 0")),
            (_, role) => {
                return Err(Error::invalid(
                    "max_hits",
                    format_args!("is for damage colliders, got a {role}"),
                ));
            }
        };
        let one_way = def.one_way.map(|normal| check_one_way(normal, def.role)).transpose()?;
        let rare = Rare { one_way, owner, material: def.material.checked()?, ..PLAIN.clone() };
        let cold = Cold {
            owner_slot: Slot24::new(spared.unwrap_or(0)),
            owner_serial: spared.map_or(0, |root| store.serial(root)),
            hits_left,
            enabled: def.enabled,
            rare: (rare != PLAIN).then(|| Arc::new(rare)),
            ..Cold::FREE
        };
        let group = Group::new(self.state.layers.intern("layer", def.layer)?, def.role, def.is_static);
        Ok(Mould { group, cold, parent, velocity, angular_velocity, data: def.data })
    }

    pub(super) fn stamp_out(&mut self, mould: &Mould, shape: &Shape, mut pose: Pose) -> u32 {
        self.serial += 1;
        let mut hot = Hot::new(self.serial, mould.group, Flags::ALIVE);
        hot.set(Flags::EXCEPTED, mould.cold.owner_serial != 0);
        hot.set(Flags::ONE_WAY, mould.cold.rare.as_ref().is_some_and(|rare| rare.one_way.is_some()));
        let store = &mut self.state.store;
        store.has_had_one_ways |= hot.is(Flags::ONE_WAY);
        let name = Name { serial: self.serial, data: mould.data };
        let slot = store.insert(hot, Cold { shape: Some(shape.clone()), ..mould.cold.clone() }, name);
        if let Some(parent) = mould.parent {
            store.attach(slot, parent, pose);
            pose = store.world_pose(parent).then(pose);
        }
        store.write_pose(slot, pose);
        store.set_velocity(slot, mould.velocity);
        store.set_angular_velocity(slot, mould.angular_velocity);
        store.note_belt(slot);
        self.refresh_play(slot, None);
        slot
    }

    /// `cause` is the event that brings this about, if one does. Exits happen at its time and place.
    pub(super) fn destroy(&mut self, slot: u32, cause: Option<(u64, &Event)>) {
        self.switch(slot, false, cause);
        self.state.store.disown(slot);
        self.release_family(slot);
    }

    fn release_family(&mut self, slot: u32) {
        self.each_child(slot, Self::release_family);
        let is_departed = self.keep_remains(slot);
        self.state.store.release(slot, is_departed);
    }

    pub(super) fn each_child(&mut self, slot: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut index = 0;
        while let Some(child) = self.state.store.child(slot, index) {
            visit(self, child);
            index += 1;
        }
    }

    pub(super) fn switch(&mut self, slot: u32, enabled: bool, cause: Option<(u64, &Event)>) {
        self.state.store.cold_mut(slot).enabled = enabled;
        self.refresh_play(slot, cause);
    }

    /// Puts a collider and its children into play or takes them out, as their switches say.
    pub(super) fn refresh_play(&mut self, slot: u32, cause: Option<(u64, &Event)>) {
        let store = &mut self.state.store;
        let plays = store.cold(slot).enabled && store.parent(slot).is_none_or(|parent| store.in_play(parent));
        if plays == store.in_play(slot) {
            return;
        }
        store.hot_mut(slot).set(Flags::IN_PLAY, plays);
        store.note_moving(slot);
        store.changed_at[slot as usize] = self.state.calls;
        let hot = store.hot(slot);
        if plays {
            self.broad.insert(hot.group.0, slot, hot.bounds().into());
            store.disturb(slot);
        } else {
            self.broad.remove(hot.group.0, slot);
            self.end_vetoed_links(Some(slot), cause);
        }
        self.each_child(slot, |world, child| world.refresh_play(child, cause));
    }

    /// Gives a collider a pose relative to its parent, or in the world if it has none. Its children follow.
    pub(super) fn pose_own(&mut self, slot: u32, mut pose: Pose) {
        let store = &mut self.state.store;
        if let Some(parent) = store.parent(slot) {
            if store.rare(slot).local != pose {
                store.rare_mut(slot).local = pose;
            }
            pose = store.world_pose(parent).then(pose);
        }
        store.write_pose(slot, pose);
        self.note_moved(slot);
        self.each_child(slot, |world, child| world.pose_own(child, world.state.store.rare(child).local));
    }

    /// The same for a position alone.
    #[inline(always)]
    pub(crate) fn place_own(&mut self, slot: u32, position: Vec2) {
        let hot = self.state.store.hot_mut(slot);
        if hot.is(Flags::ATTACHED) {
            self.place_attached(slot, position);
        } else {
            // A character that stands still lets what is under it sleep.
            if std::mem::replace(&mut hot.position, position) != position {
                self.state.store.disturb(slot);
            }
            self.note_placed(slot);
        }
    }

    #[inline(never)]
    fn place_attached(&mut self, slot: u32, position: Vec2) {
        self.pose_own(slot, self.state.store.own_pose(slot).with_position(position));
    }

    /// Puts a collider at a position in the world, even a child.
    #[inline]
    pub(crate) fn place(&mut self, slot: u32, position: Vec2) {
        self.place_own(slot, self.state.store.to_own(slot, position));
    }

    #[inline]
    pub(super) fn note_moved(&mut self, slot: u32) {
        self.state.store.disturb(slot);
        self.note_placed(slot);
    }

    #[inline]
    fn note_placed(&mut self, slot: u32) {
        self.state.store.changed_at[slot as usize] = self.state.calls;
        self.refit(slot);
    }

    /// Makes a collider's box in the broad phase tight. A step leaves those of what flies as it swept them,
    /// since the next would only widen them again.
    #[inline]
    pub(crate) fn refit(&mut self, slot: u32) {
        let hot = self.state.store.hot(slot);
        if hot.is(Flags::IN_PLAY) {
            self.broad.update(hot.group.0, slot, hot.bounds().into());
        }
    }
}

pub(super) fn check_velocity(velocity: Vec2, parent: Option<u32>) -> Result<Vec2> {
    if parent.is_some() {
        return Err(Error::invalid(
            "velocity",
            format_args!("is not for a child, which follows its parent; got {velocity}"),
        ));
    }
    check::velocity("velocity", velocity)
}

pub(super) fn check_one_way(normal: Vec2, role: Role) -> Result<Vec2> {
    if role != Role::Solid {
        return Err(Error::invalid("one_way", format_args!("is for solids, got a {role} collider")));
    }
    check::direction("one_way", normal)
}
