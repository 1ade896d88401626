//! Moves that nothing blocks, swept for their events.

use crate::error::{Result, check};
use crate::math::Vec2;
use crate::world::{Batch, ColliderId, Scope, World, vectors};

impl World {
    /// Moves a collider straight to a position, through anything. Unlike a teleport it meets the triggers and
    /// damage on the way, and the next step reports them. A child's position is relative to its parent.
    pub fn move_to(&mut self, collider: ColliderId, position: impl Into<Vec2>) -> Result<()> {
        let (slot, position) = (self.slot("collider", collider)?, check::point("position", position)?);
        self.sweep_to([(slot, collider.serial, position)].into_iter())
    }

    /// [`move_to`](Self::move_to) for every member of a batch. They move at once, so members meet each other by
    /// their relative motion.
    pub fn move_many_to(&mut self, batch: &Batch, xy: &[f64]) -> Result<()> {
        self.check_positions(batch, xy)?;
        self.expect_moves(batch);
        self.sweep_to(batch.entries().zip(vectors(xy)).map(|((slot, serial), to)| (slot, serial, to)))
    }

    fn sweep_to(&mut self, moves: impl Iterator<Item = (u32, u64, Vec2)>) -> Result<()> {
        self.make_journey(false, |world, journey| {
            for (slot, serial, to) in moves {
                if world.state.store.holds(slot, serial) {
                    journey.drift_own(world, slot, to);
                }
            }
            world.find_meetings(journey, Scope::Travellers)
        })
    }
}
