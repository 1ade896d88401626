//! A world of colliders: this file holds its state and settings, and the others its calls.

mod aim;
mod arcs;
#[cfg(test)]
mod baseline;
mod batch;
mod bindings;
mod cast;
mod colliders;
mod copy;
mod def;
mod digest;
mod event;
mod family;
mod filter;
mod fit;
mod footholds;
mod handle;
mod impulses;
mod journey;
mod links;
mod load;
mod meet;
mod moves;
mod pairs;
mod properties;
mod query;
mod remains;
mod rules;
mod save;
mod sleep;
mod snapshot;
mod solids;
mod spin;
mod step;
mod store;
mod surfaces;
mod sweep_to;
mod teleport;
mod terrain;
mod touching;
pub(crate) mod trace;
mod turns;

use std::fmt;
use std::sync::{Mutex, PoisonError};

pub use aim::Trace;
pub use batch::Batch;
use batch::vectors;
pub use bindings::{Arrival, Bindings, ColliderChange, Lead, SpriteChange};
pub use cast::CastHit;
pub use def::{ColliderDef, Role};
pub use digest::StateHash;
use event::Pending;
pub use event::{Event, EventKind};
pub use filter::Filter;
pub use handle::ColliderId;
use journey::{Change, Journey};
use links::{Link, Links};
use meet::Scope;
pub use moves::{Hits, Move, SolidMove};
pub(crate) use rules::{Group, Layers, Meeting, Veto};
pub use snapshot::Snapshot;
pub(crate) use store::{Flags, Store};
pub use touching::Touch;

use crate::broad::{Broad, BroadPhase};
use crate::contacts::Contacts;
use crate::contour::Contours;
use crate::dynamics::Workspace;
use crate::error::{Error, Result, check};
use crate::limits::{DEFAULT_MAX_RESULTS, MAX_SUBSTEPS};
use crate::math::Vec2;

/// Colliders, and everything that can be asked about them. It has no size, and nothing to tune.
///
/// ```
/// use hitkit::{ColliderDef, EventKind, Shape, World};
///
/// let mut world = World::new();
/// let wall = world.add(&Shape::rect(2.0, 100.0)?, (50.0, 0.0), ColliderDef::solid().is_static(true))?;
/// let shot = ColliderDef::damage().velocity((60_000.0, 0.0)).max_hits(1);
/// let bullet = world.add(&Shape::circle(2.0)?, (0.0, 20.0), shot)?;
///
/// let hit = world.step(1.0 / 60.0)?[0];
/// assert_eq!((hit.kind, hit.a, hit.b), (EventKind::Hit, bullet, wall));
/// assert!(!world.alive(bullet));
/// # Ok::<(), hitkit::Error>(())
/// ```
pub struct World {
    /// What its handles know it by. A clone, or one that is loaded, has the original's.
    id: u32,
    pub(crate) state: State,
    pub(crate) broad: Broad,
    /// The last serial number given out. A restore leaves it alone, so no handle ever comes back to life.
    serial: u64,
    /// How often it has been restored. It wraps round.
    restores: u32,
    pub(crate) max_results: usize,
    /// Working memory, kept so that a steady frame allocates nothing.
    journey: Option<Box<Journey>>,
    dynamics: Option<Box<Workspace>>,
    contours: Contours,
    ending: Vec<Link>,
    pair_keys: Mutex<Vec<u64>>,
    stats: Mutex<Stats>,
    watchers: trace::Watchers,
    pub(crate) last_turns: turns::LastTurns,
    pub(crate) last_filters: moves::LastFilters,
}

/// All that a snapshot holds, but for the broad phase's boxes.
#[derive(Clone)]
pub(crate) struct State {
    pub store: Store,
    pub layers: Layers,
    pub links: Links,
    pub contacts: Contacts,
    pending: Pending,
    /// Counts the calls that change anything, to put their events in order.
    calls: u64,
    pub gravity: Vec2,
    pub up: Vec2,
    pub top_down: bool,
    pub substeps: u32,
}

/// What the last [`step`](World::step) or [`pairs`](World::pairs) cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The colliders in the world now.
    pub colliders: usize,
    /// The pairs of boxes that the broad phase compared. It is the one figure that depends on the broad phase.
    pub candidate_pairs: u64,
    /// The pairs of shapes that were tested exactly.
    pub exact_tests: u64,
    /// The pairs or events found.
    pub hits: u64,
}

impl World {
    /// An empty world with no gravity, in which up is `(0, -1)`.
    pub fn new() -> Self {
        Self {
            id: handle::new_world_id(),
            state: State {
                store: Store::default(),
                layers: Layers::default(),
                links: Links::default(),
                contacts: Contacts::default(),
                pending: Pending::default(),
                calls: 0,
                gravity: Vec2::ZERO,
                up: Vec2::UP,
                top_down: false,
                substeps: 1,
            },
            broad: Broad::new(BroadPhase::Auto, |group| Group(group).is_static()),
            serial: 0,
            restores: 0,
            max_results: DEFAULT_MAX_RESULTS,
            journey: None,
            dynamics: None,
            contours: Contours::default(),
            ending: Vec::new(),
            pair_keys: Mutex::default(),
            stats: Mutex::default(),
            last_turns: turns::LastTurns::default(),
            last_filters: moves::LastFilters::default(),
            watchers: Mutex::default(),
        }
    }

    /// An empty world with another broad phase than the default.
    ///
    /// # Errors
    ///
    /// If a grid's cell size is not above zero, is not finite or is past the [limits](crate::limits).
    pub fn with_broad_phase(broad_phase: BroadPhase) -> Result<Self> {
        let mut world = Self::new();
        world.set_broad_phase(broad_phase).map(|()| world)
    }

    /// The broad phase in use.
    pub fn broad_phase(&self) -> BroadPhase {
        self.broad.kind()
    }

    /// Switches the broad phase. That changes the speed and [`Stats`], and never a result.
    ///
    /// # Errors
    ///
    /// If a grid's cell size is not above zero, is not finite or is past the [limits](crate::limits).
    pub fn set_broad_phase(&mut self, broad_phase: BroadPhase) -> Result<()> {
        self.broad.set_kind(broad_phase.checked()?);
        Ok(())
    }

    /// The acceleration of bodies, in pixels a second squared.
    pub fn gravity(&self) -> Vec2 {
        self.state.gravity
    }

    /// Sets the [`gravity`](Self::gravity).
    ///
    /// # Errors
    ///
    /// If it is not finite or is past the [limits](crate::limits).
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        let gravity = check::velocity("gravity", gravity)?;
        if std::mem::replace(&mut self.state.gravity, gravity) != gravity {
            self.wake_all();
        }
        Ok(())
    }

    /// The unit vector that tells floors from walls and ceilings.
    pub fn up(&self) -> Vec2 {
        self.state.up
    }

    /// Sets which way is [`up`](Self::up): `(0, 1)` in an engine whose y points up.
    ///
    /// # Errors
    ///
    /// If it is zero, not finite or past the [limits](crate::limits).
    pub fn set_up(&mut self, up: impl Into<Vec2>) -> Result<()> {
        self.state.up = check::direction("up", up)?;
        Ok(())
    }

    /// Whether the game is seen from above. There are then no floors or ceilings, only walls, and nothing rides.
    pub fn top_down(&self) -> bool {
        self.state.top_down
    }

    /// Sets whether the world is [`top_down`](Self::top_down).
    pub fn set_top_down(&mut self, top_down: bool) {
        self.state.top_down = top_down;
    }

    /// How many straight pieces a body's curved flight is cut into in each step.
    pub fn substeps(&self) -> u32 {
        self.state.substeps
    }

    /// Sets the [`substeps`](Self::substeps), from 1 to [`MAX_SUBSTEPS`]. Nothing tunnels at any setting.
    ///
    /// # Errors
    ///
    /// If it is outside that range.
    pub fn set_substeps(&mut self, substeps: u32) -> Result<()> {
        check::positive("substeps", substeps.into(), MAX_SUBSTEPS.into())?;
        self.state.substeps = substeps;
        Ok(())
    }

    /// The most pairs or events that one call may find before it is refused.
    pub fn max_results(&self) -> usize {
        self.max_results
    }

    /// Sets [`max_results`](Self::max_results).
    pub fn set_max_results(&mut self, max_results: usize) {
        self.max_results = max_results;
    }

    /// What the last [`step`](Self::step) or [`pairs`](Self::pairs) cost.
    pub fn stats(&self) -> Stats {
        Stats { colliders: self.len(), ..*self.stats.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    fn record(&self, stats: Stats) {
        *self.stats.lock().unwrap_or_else(PoisonError::into_inner) = stats;
    }

    #[cold]
    pub(crate) fn too_many(&self, what: &str) -> Error {
        let problem = format_args!(
            "is {}, and this call would find more {what}; put colliders that need not meet on layers that do not \
             collide, or raise it",
            self.max_results
        );
        Error::limit("max_results", problem)
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({} colliders)", self.len())
    }
}
