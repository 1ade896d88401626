//! The world, and the lock that lets any thread use it.
//!
//! No Python code may run while a world is locked, or a finaliser that touched the world would wait for ever. So
//! arguments are converted before, and objects are made and dropped after.

mod batch;
mod collider;
mod methods;
mod motion;
mod options;
mod owners;
mod pairs;
mod queries;
mod results;
mod saving;
mod snapshot;
mod terrain;
mod ties;

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use batch::Batch;
pub use collider::Collider;
use hitkit::ColliderId;
pub use options::Platformer;
use owners::{Found, Owner, Owners};
pub use pairs::{PairArrays, Pairs};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
pub use results::{
    CastHit, EVENT_KINDS, Event, EventArrays, Explanation, Move, SolidMove, Stats, Touch, Trace,
};
pub use snapshot::Snapshot;
pub use ties::{BaseTie, Bindings};

use crate::args::{Arg, wrong};
use crate::error::{Result, lock};

/// Colliders, and everything that can be asked about them. It has no size, and nothing to tune.
///
/// `gravity` accelerates bodies. `up` tells floors from ceilings, and is `(0, -1)` unless given. A `top_down` world
/// has no floors. One that is given its `layers` has those and `"default"`, and any other name is an error.
///
/// Any thread may use a world: calls take turns, and the long ones let other threads run.
#[pyclass(frozen, weakref, module = "hitkit")]
pub struct World {
    state: Mutex<State>,
    /// Apart from the state, so that the garbage collector can read it during a step.
    owners: Mutex<Owners>,
}

struct State {
    core: hitkit::World,
    last_key: u64,
    step_seconds: f64,
    /// How many snapshots have been taken, and how many restored with the number of the last. Bound sprites go by these.
    snapshots: u64,
    restores: (u64, u64),
}

pub struct Locked<'a, 'py> {
    world: &'a Bound<'py, World>,
    state: MutexGuard<'a, State>,
}

impl World {
    fn around(core: hitkit::World, last_key: u64) -> Self {
        let state = State { core, last_key, step_seconds: 0.0, snapshots: 0, restores: (0, 0) };
        Self { state: Mutex::new(state), owners: Mutex::default() }
    }

    #[inline]
    pub fn lock<'a, 'py>(world: &'a Bound<'py, Self>) -> Locked<'a, 'py> {
        let state = world.get().state.lock_py_attached(world.py()).unwrap_or_else(PoisonError::into_inner);
        Locked { world, state }
    }

    pub fn from_arg<'a, 'py>(world: Arg<'a, 'py>) -> Result<&'a Bound<'py, Self>> {
        world.cast().map_err(|_| wrong("world", "a World", world))
    }

    /// Adds a collider for each of `data` through `add`, which gives them in the same order.
    pub fn add_each(
        world: &Bound<Self>,
        data: impl Iterator<Item = Py<PyAny>>,
        add: impl FnOnce(&mut hitkit::World) -> hitkit::Result<Vec<ColliderId>> + Send,
    ) -> Result<Vec<Py<Collider>>> {
        let colliders = data.map(|data| Collider::new(world, None, data)).collect::<PyResult<Vec<_>>>()?;
        let mut locked = Self::lock(world);
        for (id, collider) in locked.detached(add)?.into_iter().zip(&colliders) {
            let key = locked.new_key();
            locked.set_data(id, key)?;
            locked.adopt(key, id, collider);
        }
        Ok(colliders)
    }
}

impl Locked<'_, '_> {
    /// Runs a long call while other threads go on.
    pub fn detached<T: Send>(&mut self, call: impl FnOnce(&mut hitkit::World) -> T + Send) -> T {
        let core = &mut self.state.core;
        self.world.py().detach(|| call(core))
    }

    /// How long the last step took.
    pub fn step_seconds(&self) -> f64 {
        self.state.step_seconds
    }

    fn owners(&self) -> MutexGuard<'_, Owners> {
        lock(&self.world.get().owners)
    }

    fn new_key(&mut self) -> u64 {
        self.state.last_key += 1;
        self.state.last_key
    }

    fn adopt(&self, key: u64, id: ColliderId, collider: &Py<Collider>) {
        collider.get().set_id(id);
        self.owners().insert(key, Owner::One(collider.clone_ref(self.world.py())), 1);
    }

    fn owners_of(&self, ids: impl IntoIterator<Item = ColliderId>) -> Vec<Found> {
        let owners = self.owners();
        ids.into_iter().map(|id| owners.find(self.world.py(), self.data(id), id)).collect()
    }

    /// Unlocks, and gives the objects for these colliders.
    fn into_colliders(self, ids: impl IntoIterator<Item = ColliderId>) -> Result<Vec<Py<Collider>>> {
        let (world, found) = (self.world, self.owners_of(ids));
        drop(self);
        Ok(found.into_iter().map(|found| found.collider(world)).collect::<PyResult<_>>()?)
    }

    /// Unlocks, and lets go of the `data` of removed colliders.
    fn tidy(self, spared_too: bool) {
        let unneeded = self.owners().sweep(&self, spared_too);
        drop(self);
        drop(unneeded);
    }
}

impl Deref for Locked<'_, '_> {
    type Target = hitkit::World;

    fn deref(&self) -> &hitkit::World {
        &self.state.core
    }
}

impl DerefMut for Locked<'_, '_> {
    fn deref_mut(&mut self) -> &mut hitkit::World {
        &mut self.state.core
    }
}
