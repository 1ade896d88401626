//! Saving a world's state in memory, and going back to it.

use std::fmt;

use super::save::Saver;
use super::{State, World};
use crate::broad::{BroadPhase, Members};
use crate::error::Result;

/// Everything in a world at one moment, waiting events included. Shapes are shared with the world, so a mask or
/// tile grid costs nothing until it is edited, and then only the part that changes.
#[derive(Clone)]
pub struct Snapshot {
    world: u32,
    state: State,
    members: Members,
    serial: u64,
    broad_phase: BroadPhase,
    max_results: usize,
}

impl Snapshot {
    /// What [`World::to_bytes`] would have given at that moment. A snapshot is quick to take, so a game can save on
    /// another thread, or send a late joiner a frame that is already confirmed.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { world, ref state, serial, broad_phase, max_results, .. } = *self;
        Saver { identity: Some(world), state, serial, broad_phase, max_results }.to_bytes()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot({} colliders)", self.state.store.len())
    }
}

impl World {
    /// Saves the world's state, for rollback or undo.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            world: self.id,
            state: self.state.clone(),
            members: self.broad.members(),
            serial: self.serial,
            broad_phase: self.broad_phase(),
            max_results: self.max_results,
        }
    }

    /// Goes back to a snapshot of this world or of a copy of it, as often as wanted.
    ///
    /// Handles that were alive then are valid again. Later ones are stale, and stay so when the same calls are
    /// replayed. The choice of broad phase and [`max_results`](Self::max_results) are left as they are.
    ///
    /// # Errors
    ///
    /// If the snapshot is of another world.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.check_own("snapshot", snapshot.world)?;
        self.state = snapshot.state.clone();
        self.serial = self.serial.max(snapshot.serial);
        self.restores = self.restores.wrapping_add(1);
        self.last_turns.clear();
        self.last_filters.clear();
        self.broad.restore(&snapshot.members);
        Ok(())
    }
}
