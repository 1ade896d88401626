//! The pairs of a world, as a sequence or as flat arrays.

use std::sync::OnceLock;

use hitkit::ColliderId;
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::{Locked, Owners, World};
use crate::args::Arg;
use crate::arrays::array;
use crate::record::record;

/// The colliders that overlapped when `World.pairs` was called, as a sequence of `(a, b)` that equals such a list.
///
/// Its length costs nothing: the tuples are made when one is first read.
#[pyclass(frozen, sequence, module = "hitkit")]
pub struct Pairs {
    world: Py<World>,
    ids: Vec<(ColliderId, ColliderId)>,
    /// Two for each pair.
    keys: Vec<u64>,
    /// Those that the pairs name, which the world may forget before they are read.
    owners: Owners,
    list: OnceLock<Py<PyList>>,
}

impl Pairs {
    pub(super) fn new(locked: &Locked, ids: Vec<(ColliderId, ColliderId)>) -> Self {
        let keys: Vec<_> = ids.iter().flat_map(|&(a, b)| [locked.data(a), locked.data(b)]).collect();
        let owners = locked.owners().subset(locked.world.py(), keys.iter().copied());
        Self { world: locked.world.clone().unbind(), ids, keys, owners, list: OnceLock::new() }
    }

    fn list<'a, 'py>(&'a self, py: Python<'py>) -> PyResult<&'a Bound<'py, PyList>> {
        if let Some(list) = self.list.get() {
            return Ok(list.bind(py));
        }
        let side = |key, id| self.owners.find(py, key, id).collider(self.world.bind(py));
        let pairs = self.ids.iter().zip(self.keys.as_chunks().0);
        let pairs = pairs.map(|(&(a, b), &[key_a, key_b])| Ok((side(key_a, a)?, side(key_b, b)?)));
        let list = PyList::new(py, pairs.collect::<PyResult<Vec<_>>>()?)?;
        Ok(self.list.get_or_init(|| list.clone().unbind()).bind(py))
    }
}

#[pymethods]
impl Pairs {
    fn __len__(&self) -> usize {
        self.ids.len()
    }

    fn __getitem__<'py>(&self, index: Arg<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
        self.list(index.py())?.as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __eq__(&self, other: Arg) -> PyResult<bool> {
        self.list(other.py())?.eq(other)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Pairs({})", self.list(py)?.repr()?))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.world)?;
        visit.call(self.list.get())?;
        self.owners.visit(visit)
    }
}

record! {
    /// The pairs of a world as flat arrays, with an item for each pair.
    PairArrays {
        /// The lower `index` of each pair.
        a: Py<PyAny>,
        /// The higher.
        b: Py<PyAny>,
        /// The index of each `a` within its batch, or -1.
        a_member: Py<PyAny>,
        /// The index of each `b` within its batch, or -1.
        b_member: Py<PyAny>,
    }
    methods {
        fn __len__(&self, py: Python) -> PyResult<usize> {
            self.a.bind(py).len()
        }
    }
}

/// Unlocks, and gives the four arrays of a [`PairArrays`].
pub(super) fn sides(
    locked: Locked,
    pairs: impl ExactSizeIterator<Item = (ColliderId, ColliderId)>,
) -> PyResult<[Py<PyAny>; 4]> {
    let (py, owners) = (locked.world.py(), locked.owners());
    let mut columns = [(); 4].map(|()| Vec::with_capacity(pairs.len()));
    let member = |id| owners.member(locked.data(id), id).map_or(-1, |index| index as i32);
    for (a, b) in pairs {
        let row = [a.index() as i32, b.index() as i32, member(a), member(b)];
        columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
    }
    drop(owners);
    drop(locked);
    let [a, b, a_member, b_member] = columns.map(|column| array(py, &column));
    Ok([a?, b?, a_member?, b_member?])
}
