//! The methods of a world.

#![expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use std::time::Instant;

use hitkit::{ColliderId, MoveOptions, Pose, Response, Vec2};
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyIterator};

use super::options::{Narrowing, collider_def};
use super::pairs::sides;
use super::*;
use crate::args::{FromArg, OneOrMany, arg, build, each, opt};
use crate::arrays::Numbers;
use crate::error::Error;
use crate::record::{Xy, xy};
use crate::terrain::{Edit, Island};

impl World {
    fn run_step<'a, 'py>(
        slf: &'a Bound<'py, Self>,
        dt: f64,
    ) -> Result<(Locked<'a, 'py>, Vec<hitkit::Event>)> {
        lock(&slf.get().owners).reported.clear();
        Self::lock(slf).tidy(true);
        let mut locked = Self::lock(slf);
        let (start, events, end) = locked.detached(|core| (Instant::now(), core.step(dt), Instant::now()));
        locked.state.step_seconds = (end - start).as_secs_f64();
        Ok((locked, events?))
    }
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (gravity=None, up=None, broad_phase=None))]
    fn new(gravity: Option<Arg>, up: Option<Arg>, broad_phase: Option<Arg>) -> Result<Self> {
        let mut core = hitkit::World::with_broad_phase(opt!(broad_phase).unwrap_or_default())?;
        opt!(gravity: Vec2).map_or(Ok(()), |gravity| core.set_gravity(gravity))?;
        opt!(up: Vec2).map_or(Ok(()), |up| core.set_up(up))?;
        Ok(Self {
            state: Mutex::new(State { core, last_key: 0, step_seconds: 0.0 }),
            owners: Mutex::default(),
        })
    }

    /// The acceleration of bodies, in pixels a second squared.
    #[getter]
    fn gravity(slf: &Bound<Self>) -> Xy {
        xy(Self::lock(slf).gravity())
    }

    #[setter]
    fn set_gravity(slf: &Bound<Self>, gravity: Arg) -> Result<()> {
        let gravity = arg!(gravity: Vec2);
        Ok(Self::lock(slf).set_gravity(gravity)?)
    }

    /// The unit vector that tells floors from walls and ceilings.
    #[getter]
    fn up(slf: &Bound<Self>) -> Xy {
        xy(Self::lock(slf).up())
    }

    #[setter]
    fn set_up(slf: &Bound<Self>, up: Arg) -> Result<()> {
        let up = arg!(up: Vec2);
        Ok(Self::lock(slf).set_up(up)?)
    }

    /// `"auto"`, `"brute_force"`, `"grid:64"`, `"sort_and_sweep"` or `"quadtree"`. It never changes a result.
    #[getter]
    fn broad_phase(slf: &Bound<Self>) -> String {
        Self::lock(slf).broad_phase().to_string()
    }

    #[setter]
    fn set_broad_phase(slf: &Bound<Self>, broad_phase: Arg) -> Result<()> {
        let broad_phase = arg!(broad_phase);
        Ok(Self::lock(slf).set_broad_phase(broad_phase)?)
    }

    /// How many straight pieces a body's curved flight is cut into in each step.
    #[getter]
    fn substeps(slf: &Bound<Self>) -> u32 {
        Self::lock(slf).substeps()
    }

    #[setter]
    fn set_substeps(slf: &Bound<Self>, substeps: Arg) -> Result<()> {
        let substeps = arg!(substeps);
        Ok(Self::lock(slf).set_substeps(substeps)?)
    }

    /// The most pairs or events that one call may find before it is refused.
    #[getter]
    fn max_results(slf: &Bound<Self>) -> usize {
        Self::lock(slf).max_results()
    }

    #[setter]
    fn set_max_results(slf: &Bound<Self>, max_results: Arg) -> Result<()> {
        let max_results = arg!(max_results);
        Self::lock(slf).set_max_results(max_results);
        Ok(())
    }

    /// Adds a collider. The pose is relative to its `parent`, if it has one.
    ///
    /// `role` is `"solid"`, `"damage"` or `"trigger"`. `static` marks level geometry. `one_way` is the normal of the
    /// only side that blocks. Steps advance what has a `velocity`. A damage collider is removed at its `max_hits`-th
    /// hit, and spares the family of its `owner`. `data` is any object. `more` takes `enabled`, and for bodies `mass`,
    /// `restitution`, `friction`, `damping`, `gravity_scale` and `max_speed`.
    #[pyo3(
        signature = (shape, pose, role=None, layer=None, r#static=None, one_way=None, velocity=None, max_hits=None,
            parent=None, owner=None, data=None, **more),
        text_signature = "($self, shape, pose, role='solid', layer='default', static=False, one_way=None, velocity=None, \
            max_hits=None, parent=None, owner=None, data=None, **more)"
    )]
    fn add(
        slf: &Bound<Self>,
        shape: Arg,
        pose: Arg,
        role: Option<Arg>,
        layer: Option<Arg>,
        r#static: Option<Arg>,
        one_way: Option<Arg>,
        velocity: Option<Arg>,
        max_hits: Option<Arg>,
        parent: Option<Arg>,
        owner: Option<Arg>,
        data: Option<Py<PyAny>>,
        more: Option<&Bound<PyDict>>,
    ) -> Result<Py<Collider>> {
        let (shape, pose, layer) = (arg!(shape), arg!(pose: Pose), opt!(layer));
        let def = collider_def(&layer, [role, r#static, one_way, velocity, max_hits, parent, owner], more)?;
        let collider = Collider::new(slf, None, data.unwrap_or_else(|| slf.py().None()))?;
        let mut locked = Self::lock(slf);
        let key = locked.new_key();
        let id = locked.add(&shape, pose, def.data(key))?;
        locked.adopt(key, id, &collider);
        Ok(collider)
    }

    /// Adds a collider at each position of `xy`, with one shape for all or one for each, and the options of `add`.
    #[pyo3(
        signature = (shape_or_shapes, xy, role=None, layer=None, r#static=None, one_way=None, velocity=None, max_hits=None,
            parent=None, owner=None, data=None, **more),
        text_signature = "($self, shape_or_shapes, xy, role='solid', layer='default', static=False, one_way=None, velocity=None, \
            max_hits=None, parent=None, owner=None, data=None, **more)"
    )]
    fn add_many(
        slf: &Bound<Self>,
        shape_or_shapes: Arg,
        xy: Arg,
        role: Option<Arg>,
        layer: Option<Arg>,
        r#static: Option<Arg>,
        one_way: Option<Arg>,
        velocity: Option<Arg>,
        max_hits: Option<Arg>,
        parent: Option<Arg>,
        owner: Option<Arg>,
        data: Option<Py<PyAny>>,
        more: Option<&Bound<PyDict>>,
    ) -> Result<Batch> {
        let (shapes, xy, layer) =
            (arg!(shape_or_shapes: OneOrMany<_>).0, arg!(xy: Numbers<2>).0, opt!(layer));
        let def = collider_def(&layer, [role, r#static, one_way, velocity, max_hits, parent, owner], more)?;
        Batch::add(slf, &shapes, &xy, def, data.unwrap_or_else(|| slf.py().None()))
    }

    /// Removes a collider and its children. Gives `False` if it had gone already.
    fn remove(slf: &Bound<Self>, collider: Arg) -> Result<bool> {
        let (collider, mut locked) = (arg!(collider), Self::lock(slf));
        let was_alive = locked.remove(collider)?;
        locked.tidy(false);
        Ok(was_alive)
    }

    /// The collider with this `index`. One that `step_arrays` has just named is found even if it was removed.
    fn collider(slf: &Bound<Self>, index: Arg) -> Result<Option<Py<Collider>>> {
        let (index, locked) = (arg!(index), Self::lock(slf));
        let id = locked.collider(index).filter(|&id| locked.owners().has(locked.data(id)));
        let id = id.ok_or_else(|| {
            Error::new("StaleError", "index", format_args!("is no collider's, got {index}"))
        })?;
        Ok(locked.into_colliders([id])?.pop())
    }

    /// Every collider, enabled or not, in order.
    fn colliders(slf: &Bound<Self>) -> Result<Vec<Py<Collider>>> {
        let locked = Self::lock(slf);
        let ids: Vec<_> = locked.colliders().collect();
        locked.into_colliders(ids)
    }

    /// Says whether two layers collide, making them if they are new. All do until this says otherwise.
    fn set_collides(slf: &Bound<Self>, a: Arg, b: Arg, collides: Arg) -> Result<()> {
        let (a, b, collides) = (arg!(a: PyBackedStr), arg!(b: PyBackedStr), arg!(collides));
        Ok(Self::lock(slf).set_collides(&a, &b, collides)?)
    }

    /// Whether two layers collide.
    fn collides(slf: &Bound<Self>, a: Arg, b: Arg) -> Result<bool> {
        let (a, b) = (arg!(a: PyBackedStr), arg!(b: PyBackedStr));
        Ok(Self::lock(slf).collides(&a, &b)?)
    }

    /// The names of the layers, oldest first.
    fn layers(slf: &Bound<Self>) -> Vec<String> {
        Self::lock(slf).layers().map(String::from).collect()
    }

    /// The colliders that hold a point, in order.
    ///
    /// Every query takes `layers`, `roles` and `exclude`, each as one or several. It skips disabled colliders, and
    /// ignores which layers collide.
    #[pyo3(signature = (point, layers=None, roles=None, exclude=None))]
    fn query_point(
        slf: &Bound<Self>,
        point: Arg,
        layers: Option<Arg>,
        roles: Option<Arg>,
        exclude: Option<Arg>,
    ) -> Result<Vec<Py<Collider>>> {
        let point = arg!(point: Vec2);
        let narrowing = Narrowing::new(layers, roles, exclude)?;
        let locked = Self::lock(slf);
        let found = narrowing.apply(|filter| locked.query_point(point, filter))?;
        locked.into_colliders(found)
    }

    /// The colliders that a shape would overlap, in order.
    #[pyo3(signature = (shape, pose, layers=None, roles=None, exclude=None))]
    fn query_shape(
        slf: &Bound<Self>,
        shape: Arg,
        pose: Arg,
        layers: Option<Arg>,
        roles: Option<Arg>,
        exclude: Option<Arg>,
    ) -> Result<Vec<Py<Collider>>> {
        let (shape, pose) = (arg!(shape), arg!(pose: Pose));
        let narrowing = Narrowing::new(layers, roles, exclude)?;
        let locked = Self::lock(slf);
        let found = narrowing.apply(|filter| locked.query_shape(&shape, pose, filter))?;
        locked.into_colliders(found)
    }

    /// The `k` colliders whose surfaces are nearest to a point, nearest first.
    #[pyo3(signature = (point, k=None, layers=None, roles=None, exclude=None), text_signature = "($self, point, k=1, layers=None, roles=None, exclude=None)")]
    fn nearest(
        slf: &Bound<Self>,
        point: Arg,
        k: Option<Arg>,
        layers: Option<Arg>,
        roles: Option<Arg>,
        exclude: Option<Arg>,
    ) -> Result<Vec<Py<Collider>>> {
        let (point, k) = (arg!(point: Vec2), opt!(k).unwrap_or(1));
        let narrowing = Narrowing::new(layers, roles, exclude)?;
        let locked = Self::lock(slf);
        let found = narrowing.apply(|filter| locked.nearest(point, k, filter))?;
        locked.into_colliders(found)
    }

    /// The first hit on the ray from `start` to `end`, or `None`. Casts see solids, unless `roles` says more.
    #[pyo3(signature = (start, end, layers=None, roles=None, exclude=None))]
    fn raycast(
        slf: &Bound<Self>,
        start: Arg,
        end: Arg,
        layers: Option<Arg>,
        roles: Option<Arg>,
        exclude: Option<Arg>,
    ) -> Result<Option<CastHit>> {
        let (start, end) = (arg!(start: Vec2), arg!(end: Vec2));
        let narrowing = Narrowing::new(layers, roles, exclude)?;
        let locked = Self::lock(slf);
        let hit = narrowing.apply(|filter| locked.raycast(start, end, filter))?;
        Ok(CastHit::list(locked, hit.as_slice())?.pop())
    }

    /// The first hit on each collider along a ray, by time.
    #[pyo3(signature = (start, end, layers=None, roles=None, exclude=None))]
    fn raycast_all(
        slf: &Bound<Self>,
        start: Arg,
        end: Arg,
        layers: Option<Arg>,
        roles: Option<Arg>,
        exclude: Option<Arg>,
    ) -> Result<Vec<CastHit>> {
        let (start, end) = (arg!(start: Vec2), arg!(end: Vec2));
        let narrowing = Narrowing::new(layers, roles, exclude)?;
        let locked = Self::lock(slf);
        let hits = narrowing.apply(|filter| locked.raycast_all(start, end, filter))?;
        CastHit::list(locked, &hits)
    }

    /// The first hit that would stop a moving shape, or `None`.
    #[pyo3(signature = (shape, pose, motion, layers=None, roles=None, exclude=None))]
    fn shapecast(
        slf: &Bound<Self>,
        shape: Arg,
        pose: Arg,
        motion: Arg,
        layers: Option<Arg>,
        roles: Option<Arg>,
        exclude: Option<Arg>,
    ) -> Result<Option<CastHit>> {
        let (shape, pose, motion) = (arg!(shape), arg!(pose: Pose), arg!(motion: Vec2));
        let narrowing = Narrowing::new(layers, roles, exclude)?;
        let locked = Self::lock(slf);
        let hit = narrowing.apply(|filter| locked.shapecast(&shape, pose, motion, filter))?;
        Ok(CastHit::list(locked, hit.as_slice())?.pop())
    }

    /// The first hit on each collider in a moving shape's way, by time.
    #[pyo3(signature = (shape, pose, motion, layers=None, roles=None, exclude=None))]
    fn shapecast_all(
        slf: &Bound<Self>,
        shape: Arg,
        pose: Arg,
        motion: Arg,
        layers: Option<Arg>,
        roles: Option<Arg>,
        exclude: Option<Arg>,
    ) -> Result<Vec<CastHit>> {
        let (shape, pose, motion) = (arg!(shape), arg!(pose: Pose), arg!(motion: Vec2));
        let narrowing = Narrowing::new(layers, roles, exclude)?;
        let locked = Self::lock(slf);
        let hits = narrowing.apply(|filter| locked.shapecast_all(&shape, pose, motion, filter))?;
        CastHit::list(locked, &hits)
    }

    /// The position nearest to `pose` at which a shape overlaps no solid, if there is one within `max_distance`.
    #[pyo3(signature = (shape, pose, max_distance, layers=None, roles=None, exclude=None))]
    fn nearest_free(
        slf: &Bound<Self>,
        shape: Arg,
        pose: Arg,
        max_distance: Arg,
        layers: Option<Arg>,
        roles: Option<Arg>,
        exclude: Option<Arg>,
    ) -> Result<Option<Xy>> {
        let (shape, pose, max_distance) = (arg!(shape), arg!(pose: Pose), arg!(max_distance));
        let narrowing = Narrowing::new(layers, roles, exclude)?;
        let locked = Self::lock(slf);
        Ok(narrowing.apply(|filter| locked.nearest_free(&shape, pose, max_distance, filter))?.map(xy))
    }

    /// Every two colliders that meet and overlap now, the lower index first, in order.
    fn pairs(slf: &Bound<Self>) -> Result<Pairs> {
        let mut locked = Self::lock(slf);
        let pairs = locked.detached(|core| core.pairs())?;
        Ok(Pairs::new(&locked, pairs))
    }

    /// `pairs` as flat arrays of indices.
    fn pair_arrays(slf: &Bound<Self>) -> Result<PairArrays> {
        let mut locked = Self::lock(slf);
        let pairs = locked.detached(|core| core.pairs())?;
        let [a, b, a_member, b_member] = sides(locked, pairs.into_iter())?;
        Ok(PairArrays { a, b, a_member, b_member })
    }

    /// The colliders that meet and overlap this one now, in order. It serves for lasting damage.
    fn overlapping(slf: &Bound<Self>, collider: Arg) -> Result<Vec<Py<Collider>>> {
        let (collider, locked) = (arg!(collider), Self::lock(slf));
        let found = locked.overlapping(collider)?;
        locked.into_colliders(found)
    }

    /// Whether a collider would overlap no solid at another pose, and with another `shape` if one is given.
    #[pyo3(signature = (collider, pose, shape=None))]
    fn fits(slf: &Bound<Self>, collider: Arg, pose: Arg, shape: Option<Arg>) -> Result<bool> {
        let (collider, pose) = (arg!(collider), arg!(pose: Pose));
        Ok(match opt!(shape) {
            Some(shape) => Self::lock(slf).fits_shape(collider, &shape, pose)?,
            None => Self::lock(slf).fits(collider, pose)?,
        })
    }

    /// Moves a collider by `motion`, sliding along the solids that it meets. It pushes nobody.
    ///
    /// `platformer` gives the rules of a side-on game. `response` may be `"stop"` or `"bounce"`. `dry_run` changes
    /// nothing, `drop` ignores one-way sides, and `whole_pixels` ends on whole numbers and keeps the remainder.
    #[pyo3(
        name = "move",
        signature = (collider, motion, platformer=None, *, response=None, dry_run=None, drop=None, whole_pixels=None),
        text_signature = "($self, collider, motion, platformer=None, *, response='slide', dry_run=False, \
            drop=False, whole_pixels=False)"
    )]
    fn move_with(
        slf: &Bound<Self>,
        collider: Arg,
        motion: Arg,
        platformer: Option<Arg>,
        response: Option<Arg>,
        dry_run: Option<Arg>,
        drop: Option<Arg>,
        whole_pixels: Option<Arg>,
    ) -> Result<Move> {
        let (collider, motion, mut options) = (arg!(collider), arg!(motion: Vec2), MoveOptions::new());
        build!(options, platformer: hitkit::Platformer, response: Response, dry_run: bool, drop: bool);
        build!(options, whole_pixels: bool);
        let mut locked = Self::lock(slf);
        let moved = locked.move_with(collider, motion, options)?;
        Move::new(locked, moved)
    }

    /// Moves a platform, a lift or a door. Nothing blocks it: it carries its riders and pushes those in its way.
    fn move_solid(slf: &Bound<Self>, collider: Arg, motion: Arg) -> Result<SolidMove> {
        let (collider, motion, mut locked) = (arg!(collider), arg!(motion: Vec2), Self::lock(slf));
        let moved = locked.move_solid(collider, motion)?;
        SolidMove::new(locked, &moved)
    }

    /// Moves a collider straight to a position, through anything. The next step reports what it met on the way.
    fn move_to(slf: &Bound<Self>, collider: Arg, position: Arg) -> Result<()> {
        let (collider, position) = (arg!(collider), arg!(position: Vec2));
        Ok(Self::lock(slf).move_to(collider, position)?)
    }

    /// `move_to` for each `(collider, position)` at once, so that they meet by their relative motion.
    fn move_each_to(slf: &Bound<Self>, moves: Arg) -> Result<()> {
        let mut list = Vec::new();
        each("moves", moves, |item| {
            let (collider, position): (Bound<PyAny>, Bound<PyAny>) =
                item.extract().map_err(|_| wrong("moves", "(collider, position)", item))?;
            list.push((FromArg::from_arg("moves", &collider)?, FromArg::from_arg("moves", &position)?));
            Ok(())
        })?;
        Ok(Self::lock(slf).detached(|core| core.move_each_to(&list))?)
    }

    /// Pushes apart those of these solids that overlap each other, and gives how many pairs did.
    fn separate(slf: &Bound<Self>, colliders: Arg) -> Result<usize> {
        let colliders = arg!(colliders: Vec<ColliderId>);
        Ok(Self::lock(slf).detached(|core| core.separate(&colliders))?)
    }

    /// Advances what has a velocity by `dt` seconds, and gives the events since the last step, in order.
    fn step(slf: &Bound<Self>, dt: Arg) -> Result<Vec<Event>> {
        let (locked, events) = Self::run_step(slf, arg!(dt))?;
        Event::list(locked, &events)
    }

    /// `step`, with the events as flat arrays.
    fn step_arrays(slf: &Bound<Self>, dt: Arg) -> Result<EventArrays> {
        let (locked, events) = Self::run_step(slf, arg!(dt))?;
        let keys = events.iter().flat_map(|event| [locked.data(event.a), locked.data(event.b)]);
        locked.owners().reported.extend(keys);
        EventArrays::new(locked, &events)
    }

    /// Clears those pixels of a pixel collider whose centre is inside `shape` at `pose`, a pose in the world.
    fn carve(slf: &Bound<Self>, collider: Arg, shape: Arg, pose: Arg) -> Result<Edit> {
        let (collider, shape, pose) = (arg!(collider), arg!(shape), arg!(pose: Pose));
        let edit = Self::lock(slf).detached(|core| core.carve(collider, &shape, pose))?;
        Edit::new(slf.py(), edit)
    }

    /// Sets the pixels that `carve` would clear. The mask does not grow.
    fn paint(slf: &Bound<Self>, collider: Arg, shape: Arg, pose: Arg) -> Result<Edit> {
        let (collider, shape, pose) = (arg!(collider), arg!(shape), arg!(pose: Pose));
        let edit = Self::lock(slf).detached(|core| core.paint(collider, &shape, pose))?;
        Edit::new(slf.py(), edit)
    }

    /// `Mask.cut_loose` for a pixel collider. `region` is in its mask's pixels, as an edit's `dirty` is.
    fn cut_loose(slf: &Bound<Self>, collider: Arg, region: Arg, max_pixels: Arg) -> Result<Vec<Island>> {
        let (collider, region, max_pixels) = (arg!(collider), arg!(region), arg!(max_pixels));
        let islands = Self::lock(slf).detached(|core| core.cut_loose(collider, region, max_pixels))?;
        Island::list(slf.py(), islands)
    }

    /// The normal of a pixel collider's surface near `point`, smoothed over `radius`; `None` if none is that near.
    fn surface_normal(slf: &Bound<Self>, collider: Arg, point: Arg, radius: Arg) -> Result<Option<Xy>> {
        let (collider, point, radius) = (arg!(collider), arg!(point: Vec2), arg!(radius));
        Ok(Self::lock(slf).surface_normal(collider, point, radius)?.map(xy))
    }

    /// Puts the number `kind` in a cell of a tile collider; 0 empties it.
    fn set_tile(slf: &Bound<Self>, collider: Arg, column: Arg, row: Arg, kind: Arg) -> Result<()> {
        let (collider, column, row, kind) = (arg!(collider), arg!(column), arg!(row), arg!(kind));
        Ok(Self::lock(slf).set_tile(collider, column, row, kind)?)
    }

    /// Says why two colliders do or do not collide now.
    fn explain(slf: &Bound<Self>, a: Arg, b: Arg) -> Result<Explanation> {
        let (a, b) = (arg!(a), arg!(b));
        let why = Self::lock(slf).explain(a, b)?;
        let contact =
            why.contact.map(|it| Py::new(slf.py(), crate::narrow::Contact::from(it))).transpose()?;
        Ok(Explanation {
            reason: why.reason.name(),
            distance: why.distance,
            contact,
            sentence: why.to_string(),
        })
    }

    /// What the last `step` or `pairs` cost.
    fn stats(slf: &Bound<Self>) -> Stats {
        let hitkit::Stats { colliders, candidate_pairs, exact_tests, hits, .. } = Self::lock(slf).stats();
        Stats { colliders, candidate_pairs, exact_tests, hits }
    }

    /// Saves the world's state, for rollback or undo.
    fn snapshot(slf: &Bound<Self>) -> Snapshot {
        Snapshot::take(slf)
    }

    /// Goes back to a snapshot of this world. Colliders that were alive then are again, and later ones are stale.
    fn restore(slf: &Bound<Self>, snapshot: Arg) -> Result<()> {
        snapshot.cast::<Snapshot>().map_err(|_| wrong("snapshot", "a Snapshot", snapshot))?.get().restore(slf)
    }

    /// A hash of all that decides what happens next, the same on every platform and in every language.
    fn state_hash(slf: &Bound<Self>) -> String {
        Self::lock(slf).detached(|core| core.state_hash()).to_string()
    }

    fn __len__(slf: &Bound<Self>) -> usize {
        Self::lock(slf).len()
    }

    fn __iter__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
        Self::colliders(slf)?.into_pyobject(slf.py())?.try_iter()
    }

    fn __contains__(slf: &Bound<Self>, collider: Arg) -> bool {
        ColliderId::from_arg("collider", collider).is_ok_and(|id| Self::lock(slf).alive(id))
    }

    fn __repr__(slf: &Bound<Self>) -> String {
        format!("<World of {} colliders>", Self::lock(slf).len())
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        lock(&self.owners).visit(visit)
    }

    fn __clear__(&self) {
        let owners = std::mem::take(&mut *lock(&self.owners));
        drop(owners);
    }
}
