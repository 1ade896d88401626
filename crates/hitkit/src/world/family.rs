//! Parents, children and owners.

use smallvec::SmallVec;

use super::{ColliderId, Flags, Store, World};
use crate::error::{Error, Result, check};
use crate::limits::MAX_NESTING;
use crate::math::Pose;

impl Store {
    #[inline]
    pub fn parent(&self, slot: u32) -> Option<u32> {
        if self.hot(slot).is(Flags::ATTACHED) { self.rare(slot).parent } else { None }
    }

    /// By index, so that the caller can change the store between one and the next.
    #[inline]
    pub fn child(&self, slot: u32, index: usize) -> Option<u32> {
        if self.hot(slot).is(Flags::ATTACHED) { self.rare(slot).children.get(index).copied() } else { None }
    }

    /// The slot itself, its parent, and so on.
    #[inline]
    pub fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(slot), |&slot| self.parent(slot))
    }

    /// The slot itself and all its descendants.
    pub fn family(&self, slot: u32) -> impl Iterator<Item = u32> {
        let mut waiting = SmallVec::<[u32; 8]>::from(&[slot][..]);
        std::iter::from_fn(move || {
            waiting.pop().inspect(|&member| waiting.extend_from_slice(&self.rare(member).children))
        })
    }

    pub fn root(&self, slot: u32) -> u32 {
        self.lineage(slot).last().unwrap_or(slot)
    }

    /// Whether they are one collider or of one family, or one is owned by the other's family.
    pub fn are_kin(&self, a: u32, b: u32) -> bool {
        let (root_a, root_b) = (self.root(a), self.root(b));
        root_a == root_b || self.spares(a, root_b) || self.spares(b, root_a)
    }

    fn spares(&self, slot: u32, root: u32) -> bool {
        let (is_attached, serial) = (self.hot(root).is(Flags::ATTACHED), self.serial(root));
        self.lineage(slot).map(|member| self.cold(member)).any(|cold| {
            // The owner's family may since have been attached to another.
            let owner = cold.owner_slot.get();
            cold.owner_serial == serial
                || (is_attached && self.holds(owner, cold.owner_serial) && self.root(owner) == root)
        })
    }

    /// The slot and serial number of the owner that it was given. The serial is 0 if it has none.
    pub fn owner(&self, slot: u32) -> (u32, u64) {
        self.rare(slot).owner.unwrap_or((self.cold(slot).owner_slot.get(), self.cold(slot).owner_serial))
    }

    /// For one that has no parent. `local` is its pose relative to the new one.
    pub(super) fn attach(&mut self, slot: u32, parent: u32, local: Pose) {
        self.hot_mut(parent).set(Flags::ATTACHED, true);
        self.hot_mut(slot).set(Flags::ATTACHED | Flags::EXCEPTED, true);
        let rank = self.rare(parent).children.len() as u32;
        self.rare_mut(parent).children.push(slot);
        let rare = self.rare_mut(slot);
        (rare.parent, rare.local, rare.rank) = (Some(parent), local, rank);
    }

    /// Takes it off its parent's list of children.
    pub(super) fn disown(&mut self, slot: u32) {
        if let Some(parent) = self.parent(slot) {
            let rank = self.rare(slot).rank;
            self.rare_mut(parent).children.swap_remove(rank as usize);
            if let Some(moved) = self.child(parent, rank as usize) {
                self.rare_mut(moved).rank = rank;
            }
            self.note_attached(parent);
        }
    }

    /// A step moves a family by another path, so the flag must not outlast it.
    fn note_attached(&mut self, slot: u32) {
        let is_attached = self.rare(slot).parent.is_some() || !self.rare(slot).children.is_empty();
        self.hot_mut(slot).set(Flags::ATTACHED, is_attached);
    }

    /// Refuses a parent for a collider that has so many `generations` below it.
    pub(super) fn check_ancestry(&self, parent: u32, generations: usize) -> Result<()> {
        if self.lineage(parent).count() + generations > MAX_NESTING {
            return Err(Error::limit(
                "parent",
                format_args!("must leave no collider over {MAX_NESTING} ancestors"),
            ));
        }
        Ok(())
    }
}

impl World {
    /// The collider that it is attached to.
    ///
    /// # Errors
    ///
    /// If the collider is of another world, or has been removed and is no longer [`departed`](Self::departed).
    pub fn parent(&self, collider: ColliderId) -> Result<Option<ColliderId>> {
        self.recall(
            collider,
            |store, slot| store.parent(slot).map(|it| self.handle(it)),
            |remains| remains.parent,
        )
    }

    /// Attaches a collider to another, or with `None` sets it free. It stays where it is in the world, so its
    /// [`pose`](Self::pose) changes. A child has no velocity, so it loses any that it had.
    ///
    /// # Errors
    ///
    /// If either collider has been removed or is of another world, the parent is the collider or is attached to it,
    /// or the family would be past the [limits](crate::limits).
    pub fn set_parent(&mut self, collider: ColliderId, parent: Option<ColliderId>) -> Result<()> {
        let (slot, store) = (self.slot("collider", collider)?, &self.state.store);
        let parent = parent.map(|parent| self.slot("parent", parent)).transpose()?;
        if parent == store.parent(slot) {
            return Ok(());
        }
        let (members, mut pose) = (store.family(slot).collect::<Vec<_>>(), store.world_pose(slot));
        if let Some(parent) = parent {
            if members.contains(&parent) {
                return Err(Error::invalid("parent", "must not be the collider itself, or attached to it"));
            }
            let depth = |&member: &u32| store.lineage(member).take_while(|&it| it != slot).count();
            store.check_ancestry(parent, members.iter().map(depth).max().unwrap_or(0))?;
            let frame = store.world_pose(parent);
            pose = Pose::new(frame.to_local(pose.position()), pose.angle() - frame.angle());
        }
        check::pose("parent", pose).map_err(|error| error.giving("a position"))?;
        if parent.is_some() {
            self.set_velocity(collider, None)?;
        }
        self.begin_call();
        let store = &mut self.state.store;
        store.disown(slot);
        match parent {
            Some(parent) => store.attach(slot, parent, pose),
            None => store.rare_mut(slot).parent = None,
        }
        store.note_attached(slot);
        self.set_footholds(slot, &[]);
        self.pose_own(slot, pose);
        self.refresh_play(slot, None);
        // Those that the family owns are spared too, and could be anywhere.
        self.end_vetoed_links(None, None);
        Ok(())
    }

    /// The colliders attached directly to it, in order.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn children(&self, collider: ColliderId) -> Result<Vec<ColliderId>> {
        Ok(self.sorted_handles(self.state.store.rare(self.slot("collider", collider)?).children.clone()))
    }

    /// The [`owner`](crate::ColliderDef::owner) that it was given, until that is removed.
    ///
    /// # Errors
    ///
    /// If the collider is of another world, or has been removed and is no longer [`departed`](Self::departed).
    pub fn owner(&self, collider: ColliderId) -> Result<Option<ColliderId>> {
        let (slot, serial) = self.recall(collider, Store::owner, |remains| remains.owner)?;
        Ok(self.state.store.holds(slot, serial).then(|| self.handle(slot)))
    }
}
