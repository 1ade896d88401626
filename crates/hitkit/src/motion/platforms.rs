//! The platforms of a step, found by where they pass.

use crate::broad::{Broad, BroadPhase};
use crate::lean::Few;
use crate::math::Aabb;
use crate::order::Order;
use crate::world::World;

/// The static solids that have a velocity. With their families, they are already where the step will leave them.
pub(super) struct Platforms {
    slots: Vec<u32>,
    /// For each, by its place in `slots`, all that its family covers on the way. They are one group.
    swept: Broad,
}

impl Default for Platforms {
    fn default() -> Self {
        Self { slots: Vec::new(), swept: Broad::new(BroadPhase::Auto, |_| false) }
    }
}

impl Platforms {
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn clear(&mut self) {
        self.swept.expect_moves(0, usize::MAX);
        while self.slots.pop().is_some() {
            self.swept.remove(0, self.slots.len() as u32);
        }
    }

    /// Adds one that has just moved for `dt` seconds.
    pub fn add(&mut self, world: &World, slot: u32, dt: f64) {
        let store = &world.state.store;
        let bounds =
            store.family(slot).fold(Aabb::EMPTY, |all, member| all.union(store.hot(member).bounds()));
        let swept = bounds.swept(-store.velocities[slot as usize] * dt);
        self.swept.insert(0, self.slots.len() as u32, swept.into());
        self.slots.push(slot);
    }

    /// The slots of those that pass through `region`, in order.
    pub fn near(&self, region: Aabb) -> Few<u32, 16> {
        let mut found = Few::<u32, 16>::new();
        if !self.is_empty() {
            self.swept.query(0, region, &mut |place| found.push(self.slots[place as usize]));
        }
        found.order();
        found
    }
}
