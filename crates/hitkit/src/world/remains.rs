//! What can still be read of a removed collider, for as long as an event names it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ColliderId, Group, Store, World};
use crate::error::Result;
use crate::math::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Remains {
    pub id: ColliderId,
    /// The last step to give an event that names it.
    pub last_step: u32,
    pub group: Group,
    /// Relative to its parent.
    pub position: Vec2,
    pub angle: f64,
    pub parent: Option<ColliderId>,
    /// As [`Store::owner`] gives it.
    pub owner: (u32, u64),
}

#[derive(Clone, Default)]
pub(super) struct Departed {
    /// By serial number.
    pub remains: FxHashMap<u64, Remains>,
    /// By slot: the step that gave, or will give, the last event to name it.
    named_by: Vec<Option<u32>>,
    /// How many steps have given their events. It wraps round.
    pub steps: u32,
}

impl Departed {
    /// For a collider in an event that the next step will give.
    #[inline]
    pub fn name(&mut self, slot: u32) {
        self.name_until(slot, self.steps.wrapping_add(1));
    }

    #[inline]
    pub fn name_until(&mut self, slot: u32, step: u32) {
        if self.named_by.len() <= slot as usize {
            self.named_by.resize(slot as usize + 1, None);
        }
        self.named_by[slot as usize] = Some(step);
    }

    pub fn last_step(&self, slot: u32) -> Option<u32> {
        (*self.named_by.get(slot as usize)?).filter(|step| step.wrapping_sub(self.steps) <= 1)
    }

    #[inline]
    pub fn get(&self, collider: ColliderId) -> Option<&Remains> {
        self.remains.get(&collider.serial).filter(|remains| remains.id == collider)
    }

    /// For when a step gives its events, and those of the last are done with.
    pub fn end_step(&mut self) {
        self.steps = self.steps.wrapping_add(1);
        if !self.remains.is_empty() {
            self.remains.retain(|_, remains| remains.last_step == self.steps);
        }
    }

    /// For when waiting events have been dropped, and only these colliders are still in any.
    pub fn keep_only(&mut self, named: impl Iterator<Item = ColliderId>) {
        let parent = |id: &ColliderId| self.remains.get(&id.serial)?.parent;
        let lineages = named.flat_map(|id| std::iter::successors(Some(id), parent));
        let serials: FxHashSet<u64> = lineages.map(|id| id.serial).collect();
        self.remains.retain(|serial, remains| remains.last_step == self.steps || serials.contains(serial));
    }

    /// Corrects where one ended. A bullet has gone the whole step by the time that it is found to be spent.
    pub fn set_position(&mut self, collider: ColliderId, position: Vec2) {
        self.remains.entry(collider.serial).and_modify(|remains| remains.position = position);
    }
}

impl World {
    /// The removed colliders that can still be read, in no stated order: those that the last step's events or the
    /// [waiting](Self::waiting_events) ones name, and their parents.
    ///
    /// They keep their layer, role, staticness, parent, owner and last pose. That of a spent bullet is where it hit.
    pub fn departed(&self) -> impl ExactSizeIterator<Item = ColliderId> {
        self.state.pending.departed.remains.values().map(|remains| remains.id)
    }

    /// For a collider that is about to be released, after its children. Gives whether any are kept.
    #[inline]
    pub(super) fn keep_remains(&mut self, slot: u32) -> bool {
        let Some(last_step) = self.state.pending.departed.last_step(slot) else { return false };
        let (store, id) = (&self.state.store, self.handle(slot));
        let (pose, parent) = (store.own_pose(slot), store.parent(slot).map(|parent| self.handle(parent)));
        let (group, position, angle) = (store.hot(slot).group, pose.position(), pose.angle());
        let remains = Remains { id, last_step, group, position, angle, parent, owner: store.owner(slot) };
        let departed = &mut self.state.pending.departed;
        departed.remains.insert(id.serial, remains);
        departed.named_by[slot as usize] = None;
        if let Some(parent) =
            parent.filter(|it| departed.last_step(it.slot).is_none_or(|it| it == departed.steps))
        {
            departed.name_until(parent.slot, last_step);
        }
        true
    }

    /// Frees the held slots whose remains are gone.
    pub(super) fn free_forgotten(&mut self) {
        let (Store { held, free, names, .. }, departed) =
            (&mut self.state.store, &self.state.pending.departed);
        held.retain(|&slot| {
            let is_held = departed.remains.contains_key(&names[slot as usize].serial);
            free.extend((!is_held).then_some(slot));
            is_held
        });
    }

    /// Reads something that a departed collider has too.
    #[inline]
    pub(super) fn recall<T>(
        &self,
        collider: ColliderId,
        living: impl FnOnce(&Store, u32) -> T,
        departed: impl FnOnce(&Remains) -> T,
    ) -> Result<T> {
        self.slot("collider", collider)
            .map(|slot| living(&self.state.store, slot))
            .or_else(|error| self.state.pending.departed.get(collider).map(departed).ok_or(error))
    }
}
