//! The part of `hitkit.pygame.Sprites` that runs for every sprite in every frame: seeing what has changed, and moving
//! rects. Shapes are made in `_tie.py`, and what to do about a change is for `hitkit::Bindings`.

use std::sync::Mutex;

use hitkit::{Arrival, ColliderChange, Lead, Pose, SpriteChange, Vec2};
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};

use super::{Collider, World};
use crate::error::{Result, lock};

/// More than an `FRect` can lose to rounding, as a share of a coordinate.
const ROUNDING: f64 = 1.0 / (1 << 20) as f64;

/// What a sprite was last seen to be.
#[derive(Clone, Copy, PartialEq)]
struct Seen {
    corner: [f64; 2],
    size: [f64; 2],
    is_whole: bool,
    angle: Option<f64>,
}

impl Seen {
    fn of(rect: &Bound<PyAny>, angle: Option<f64>) -> PyResult<Self> {
        let py = rect.py();
        let x = rect.getattr(intern!(py, "x"))?;
        let is_whole = x.is_instance_of::<PyInt>();
        // On whole numbers, asking for a float would make one.
        let number =
            |it: Bound<PyAny>| if is_whole { it.extract::<i64>().map(|it| it as f64) } else { it.extract() };
        let field = |name| number(rect.getattr(name)?);
        let size = [field(intern!(py, "w"))?, field(intern!(py, "h"))?];
        Ok(Self { corner: [number(x)?, field(intern!(py, "y"))?], size, is_whole, angle })
    }

    /// The coordinate of the point that lies so far across it.
    fn at(&self, axis: usize, share: f64) -> f64 {
        self.corner[axis] + share * self.size[axis]
    }

    fn rounding(&self) -> f64 {
        let [x, y, width, height] =
            [self.corner[0], self.corner[1], self.size[0], self.size[1]].map(f64::abs);
        if self.is_whole { 1.0 } else { ROUNDING * (x + y + width + height) }
    }

    /// Whether the point that lies so far across has stayed. The middle of a `Rect` is rounded.
    fn keeps(&self, before: &Self, axis: usize, share: f64) -> bool {
        (self.at(axis, share) - before.at(axis, share)).abs() < self.rounding()
    }
}

/// The base of `Tie`, which has the methods `reread` and `place` for all but the plainest changes.
#[pyclass(subclass, name = "_BaseTie", module = "hitkit._native")]
pub struct BaseTie {
    /// With its key there, while it is bound.
    bindings: Option<(Py<Bindings>, usize)>,
    sprite: Py<PyAny>,
    lead: Lead,
    anchor: [f64; 2],
    /// Whether the game chose the anchor, which then stays put through a change of size.
    holds_anchor: bool,
    /// The attribute that holds its rect, unless only `reread` can tell what has changed.
    rect_name: Option<Py<PyString>>,
    /// Whether that is all there is to move.
    is_plain: bool,
    /// The other attributes that its shape is made from, with what they held.
    watched: Vec<(Py<PyString>, Option<Py<PyAny>>)>,
    seen: Option<Seen>,
    /// Of a rect that is standing still, since comparing two is far quicker than reading one.
    copy: Option<Py<PyAny>>,
    /// Its shapes are to be made again, whatever has changed.
    #[pyo3(set)]
    is_dirty: bool,
}

/// A change to a sprite, which counts as seen once the core has taken it.
struct Reading<'py> {
    tie: Bound<'py, BaseTie>,
    seen: Seen,
    change: Option<SpriteChange>,
    /// For a change of size alone, how far the collider is to shift.
    resize: Option<(usize, Vec2)>,
}

impl BaseTie {
    pub(super) fn catch_up(tie: &Bound<Self>) -> Result<()> {
        // A hitbox's function may itself move the collider.
        let Ok(this) = tie.try_borrow_mut() else { return Ok(()) };
        let bindings = this.bindings.as_ref().map(|(bindings, _)| bindings.clone_ref(tie.py()));
        drop(this);
        bindings.map_or(Ok(()), |bindings| bindings.get().push_one(tie, false))
    }

    /// Whether the watched attributes hold what they did. They are noted either way.
    fn has_same_look(&mut self, py: Python) -> PyResult<bool> {
        let mut is_same = true;
        for (name, held) in &mut self.watched {
            let value = self.sprite.bind(py).getattr_opt(&*name)?.map(Bound::unbind);
            is_same &= value.as_ref().map(Py::as_ptr) == held.as_ref().map(Py::as_ptr);
            *held = value;
        }
        Ok(is_same)
    }

    /// The sprite as it is now, unless its shape may have changed.
    fn glance(&mut self, py: Python) -> PyResult<Option<Seen>> {
        self.is_dirty |= !self.has_same_look(py)?;
        let (Some(name), Some(seen), false) = (&self.rect_name, self.seen, self.is_dirty) else {
            return Ok(None);
        };
        let Ok(rect) = self.sprite.bind(py).getattr(name) else { return Ok(None) };
        if let Some(copy) = &self.copy
            && rect.get_type_ptr() == copy.bind(py).get_type_ptr()
            && rect.eq(copy)?
        {
            return Ok(Some(seen));
        }
        let now = Seen::of(&rect, None).ok().filter(|now| now.size == seen.size);
        self.copy = (now == Some(seen))
            .then(|| rect.call_method0(intern!(py, "copy")))
            .transpose()?
            .map(Bound::unbind);
        Ok(now)
    }

    fn read<'py>(tie: &Bound<'py, Self>, mut arrival: Arrival) -> PyResult<Option<Reading<'py>>> {
        let (py, mut this) = (tie.py(), tie.try_borrow_mut()?);
        let Some((_, key)) = this.bindings else { return Ok(None) };
        let seen = match this.glance(py)? {
            Some(seen) => seen,
            None => {
                (this.is_dirty, this.copy) = (true, None);
                let (rect, angle, has_flipped): (Bound<PyAny>, _, bool) =
                    tie.call_method0(intern!(py, "reread"))?.extract()?;
                // Its hitboxes were never on this side at the place that it comes from.
                if has_flipped && arrival == Arrival::Unknown && this.lead == Lead::Latest {
                    arrival = Arrival::Jump;
                }
                this.is_dirty = false;
                Seen::of(&rect, angle)?
            }
        };
        let (before, reads_all) =
            (this.seen.unwrap_or(seen), this.lead == Lead::Sprite || arrival == Arrival::Teleport);
        if this.seen == Some(seen) && !reads_all {
            return Ok(None);
        }
        let resize = this.shift_by_resize(&before, &seen).filter(|_| !reads_all);
        let written = |axis: usize| {
            let [old, new] = [before, seen].map(|it| it.at(axis, this.anchor[axis]));
            (reads_all || (resize.is_none() && old != new)).then_some(new)
        };
        let angle = seen.angle.filter(|_| reads_all || seen.angle != before.angle);
        let change =
            SpriteChange { key, x: written(0), y: written(1), angle, rounding: seen.rounding(), arrival };
        let change = change.x.or(change.y).or(angle).map(|_| change);
        Ok(Some(Reading { tie: tie.clone(), seen, change, resize: resize.map(|shift| (key, shift)) }))
    }

    /// If the rect has changed its size about an edge or its middle, and has not moved.
    fn shift_by_resize(&self, before: &Seen, now: &Seen) -> Option<Vec2> {
        let stays = |axis| [0.0, 0.5, 1.0].into_iter().any(|share| now.keeps(before, axis, share));
        let [x, y] = [0, 1].map(|axis| now.at(axis, self.anchor[axis]) - before.at(axis, self.anchor[axis]));
        let shift = match self.lead {
            _ if self.holds_anchor => Vec2::ZERO,
            Lead::World => Vec2::new(0.0, if now.keeps(before, 1, 1.0) { y } else { 0.0 }),
            _ => Vec2::new(x, y),
        };
        (now.size != before.size && stays(0) && stays(1)).then_some(shift)
    }

    fn write(tie: &Bound<Self>, pose: Pose) -> PyResult<()> {
        let (py, mut this) = (tie.py(), tie.try_borrow_mut()?);
        let Some(seen) = this.seen else { return Ok(()) };
        let corner = |axis: usize, at: f64| at - this.anchor[axis] * seen.size[axis];
        let corner = [corner(0, pose.position().x), corner(1, pose.position().y)];
        // A `Rect` would truncate toward zero, and so stall for a pixel there.
        let corner = corner.map(|at| if seen.is_whole { (at + 0.5).floor() } else { f64::from(at as f32) });
        this.seen = Some(if this.is_plain {
            this.sprite
                .bind(py)
                .getattr(intern!(py, "rect"))?
                .setattr(intern!(py, "topleft"), (corner[0], corner[1]))?;
            Seen { corner, ..seen }
        } else {
            let placed = tie.call_method1(intern!(py, "place"), (corner[0], corner[1], pose.angle()))?;
            let (rect, angle): (Bound<PyAny>, _) = placed.extract()?;
            Seen { size: seen.size, ..Seen::of(&rect, angle)? }
        });
        this.copy = None;
        Ok(())
    }
}

#[pymethods]
impl BaseTie {
    #[new]
    #[pyo3(signature = (sprite, *_more))]
    fn new(sprite: Py<PyAny>, _more: &Bound<pyo3::types::PyTuple>) -> Self {
        Self {
            bindings: None,
            sprite,
            lead: Lead::Latest,
            anchor: [0.5; 2],
            holds_anchor: false,
            rect_name: None,
            is_plain: false,
            watched: Vec::new(),
            seen: None,
            copy: None,
            is_dirty: true,
        }
    }

    /// Says which attributes its rect and its shapes are made from. With no `rect_name`, anything may be.
    fn watch(&mut self, rect_name: Option<Py<PyString>>, others: Vec<Py<PyString>>, is_plain: bool) {
        (self.rect_name, self.is_plain, self.is_dirty) = (rect_name, is_plain, true);
        self.watched = others.into_iter().map(|name| (name, None)).collect();
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.sprite)?;
        visit.call(self.bindings.as_ref().map(|(bindings, _)| bindings))?;
        visit.call(&self.copy)?;
        self.watched.iter().try_for_each(|(_, held)| visit.call(held))
    }

    fn __clear__(&mut self, py: Python) {
        (self.sprite, self.bindings, self.watched) = (py.None(), None, Vec::new());
    }
}

/// The ties of one `Sprites`.
#[pyclass(frozen, name = "_Bindings", module = "hitkit._native")]
pub struct Bindings {
    world: Py<World>,
    core: Mutex<hitkit::Bindings>,
    /// By key.
    ties: Py<PyDict>,
}

impl Bindings {
    fn commit(&self, py: Python, readings: Vec<Reading>) -> Result<()> {
        if readings.is_empty() {
            return Ok(());
        }
        let changes: Vec<SpriteChange> = readings.iter().filter_map(|reading| reading.change).collect();
        let mut world = World::lock(self.world.bind(py));
        lock(&self.core).push(&mut world, &changes)?;
        let mut resizes = readings.iter().filter_map(|reading| reading.resize);
        let resized = resizes.try_for_each(|(key, shift)| lock(&self.core).resize(&mut world, key, shift));
        drop(world);
        for Reading { tie, seen, .. } in readings {
            tie.try_borrow_mut().map_err(PyErr::from)?.seen = Some(seen);
        }
        Ok(resized?)
    }

    /// Gives the ties whose colliders have gone.
    fn write<'py>(
        &self,
        py: Python<'py>,
        changes: Vec<ColliderChange>,
    ) -> PyResult<Vec<Bound<'py, BaseTie>>> {
        let (ties, mut gone, mut outcome) = (self.ties.bind(py), Vec::new(), Ok(()));
        for ColliderChange { key, pose, is_gone } in changes {
            let Some(tie) = ties.get_item(key)? else { continue };
            let tie = tie.cast_into::<BaseTie>()?;
            // The core has let go of these changes, so one sprite's error must not cost the others theirs.
            outcome = outcome.and(pose.map_or(Ok(()), |pose| BaseTie::write(&tie, pose)));
            if is_gone {
                ties.del_item(key)?;
                tie.try_borrow_mut()?.bindings = None;
                gone.push(tie);
            }
        }
        outcome.map(|()| gone)
    }
}

#[pymethods]
impl Bindings {
    #[new]
    fn new(py: Python, world: Py<World>) -> Self {
        Self { world, core: Mutex::default(), ties: PyDict::new(py).unbind() }
    }

    /// For a collider that has just been put where the sprite is.
    fn bind(
        slf: &Bound<Self>,
        tie: &Bound<BaseTie>,
        collider: &Collider,
        lead: &str,
        anchor: Option<[f64; 2]>,
    ) -> Result<()> {
        let (this, lead) = (slf.get(), lead.parse()?);
        let pose = World::lock(this.world.bind(slf.py())).world_pose(collider.id())?;
        let key = lock(&this.core).bind(collider.id(), lead, pose);
        this.ties.bind(slf.py()).set_item(key, tie)?;
        *lock(&collider.tie) = Some(tie.clone().unbind());
        let mut base = tie.borrow_mut();
        (base.bindings, base.lead) = (Some((slf.clone().unbind(), key)), lead);
        (base.anchor, base.holds_anchor) = (anchor.unwrap_or([0.5; 2]), anchor.is_some());
        drop(base);
        this.push_one(tie, false)
    }

    fn unbind(&self, tie: &Bound<BaseTie>) -> PyResult<()> {
        // A sprite that is killed by its own hitbox's function is found to be gone by the next `pull`.
        let Some((_, key)) = tie.try_borrow_mut().ok().and_then(|mut tie| tie.bindings.take()) else {
            return Ok(());
        };
        lock(&self.core).unbind(key);
        self.ties.bind(tie.py()).del_item(key)
    }

    /// From every sprite to its collider.
    fn push(&self, py: Python) -> Result<()> {
        let mut readings = Vec::new();
        for tie in self.ties.bind(py).values() {
            readings.extend(BaseTie::read(tie.cast().map_err(PyErr::from)?, Arrival::Unknown)?);
        }
        self.commit(py, readings)
    }

    fn push_one(&self, tie: &Bound<BaseTie>, teleports: bool) -> Result<()> {
        let reading = BaseTie::read(tie, if teleports { Arrival::Teleport } else { Arrival::Unknown })?;
        self.commit(tie.py(), reading.into_iter().collect())
    }

    /// From the colliders to their sprites: of these ties, or of all. Gives those whose colliders have gone.
    #[pyo3(signature = (ties=None))]
    fn pull<'py>(
        &self,
        py: Python<'py>,
        ties: Option<Vec<PyRef<BaseTie>>>,
    ) -> PyResult<Vec<Bound<'py, BaseTie>>> {
        let keys =
            ties.map(|ties| Vec::from_iter(ties.iter().filter_map(|tie| Some(tie.bindings.as_ref()?.1))));
        let world = World::lock(self.world.bind(py));
        let changes = match keys {
            Some(keys) => keys.into_iter().filter_map(|key| lock(&self.core).pull_one(&world, key)).collect(),
            None => lock(&self.core).pull(&world),
        };
        drop(world);
        self.write(py, changes)
    }

    /// How many snapshots the world has taken.
    fn snapshots(&self, py: Python) -> u64 {
        World::lock(self.world.bind(py)).state.snapshots
    }

    /// How often the world has been restored, and to which of those snapshots last.
    fn restores(&self, py: Python) -> (u64, u64) {
        World::lock(self.world.bind(py)).state.restores
    }

    /// The tie that a collider was last bound by.
    #[staticmethod]
    fn tie_of(py: Python, collider: &Collider) -> Option<Py<BaseTie>> {
        lock(&collider.tie).as_ref().map(|tie| tie.clone_ref(py))
    }

    /// Has the overlay show this as the time of the last step.
    fn note_step(&self, py: Python, seconds: f64) {
        World::lock(self.world.bind(py)).state.step_seconds = seconds;
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.world)?;
        visit.call(&self.ties)
    }
}
