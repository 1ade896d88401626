//! Saving a world together with its colliders' `data`.

use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;

use super::{Collider, Owners, World};
use crate::error::Result;

/// Everything in a world at one moment, waiting events and `data` (by reference) included.
#[pyclass(frozen, module = "hitkit")]
pub struct Snapshot {
    core: hitkit::Snapshot,
    number: u64,
    owners: Owners,
    data: Vec<(Py<Collider>, Py<PyAny>)>,
}

impl Snapshot {
    pub(super) fn take(world: &Bound<World>) -> Self {
        let mut locked = World::lock(world);
        let core = locked.detached(|core| core.snapshot());
        let owners = locked.owners().clone_ref(world.py());
        locked.state.snapshots += 1;
        Self { core, number: locked.state.snapshots, data: owners.data(world.py(), false), owners }
    }

    pub(super) fn restore(&self, world: &Bound<World>) -> Result<()> {
        let (py, mut locked) = (world.py(), World::lock(world));
        locked.detached(|core| core.restore(&self.core))?;
        locked.state.restores = (locked.state.restores.0 + 1, self.number);
        let owners = std::mem::replace(&mut *locked.owners(), self.owners.clone_ref(py));
        // Members that had no object yet go back to their batch's `data`.
        let saved = self.data.iter().map(|(collider, data)| (collider.clone_ref(py), data.clone_ref(py)));
        let writes = self.owners.data(py, true).into_iter().chain(saved);
        let replaced: Vec<_> = writes.map(|(collider, data)| collider.get().replace_data(data)).collect();
        drop(locked);
        drop((owners, replaced));
        Ok(())
    }
}

#[pymethods]
impl Snapshot {
    fn __repr__(&self) -> String {
        format!("<{:?}>", self.core)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.owners.visit(visit)?;
        self.data.iter().try_for_each(|(collider, data)| visit.call(collider).and_then(|()| visit.call(data)))
    }
}
