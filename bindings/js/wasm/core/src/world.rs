//! A world, its settings, and the numbers by which JavaScript knows its colliders.

use hitkit::{ColliderId, Event, Snapshot, World};
use wasm_bindgen::prelude::*;

use crate::fault::{Result, removed};
use crate::options::DefOptions;
use crate::reply::{Address, List, Put, reply};
use crate::shape::RawShape;

/// A collider's index in the low 24 bits, and above them the stamp of the call that added it.
pub type Handle = f64;

const INDEX_BITS: u32 = hitkit::limits::MAX_COLLIDERS.ilog2();

/// A collider's `data` is its stamp, and in these low bits one more than its place in its batch, or zero.
const MEMBER_BITS: u32 = INDEX_BITS + 1;

/// What a JavaScript number has room for beside the index.
const STAMPS: u64 = 1 << (f64::MANTISSA_DIGITS - INDEX_BITS);

#[wasm_bindgen]
#[derive(Default)]
pub struct RawWorld {
    pub(crate) world: World,
    /// A restore leaves it alone, so later handles stay stale.
    stamp: u64,
    pub(crate) events: Vec<Event>,
    pub(crate) pairs: Vec<(ColliderId, ColliderId)>,
    pub(crate) integers: Vec<i32>,
}

#[wasm_bindgen]
pub struct RawSnapshot(Snapshot);

impl RawWorld {
    /// The `data` for a new collider. The member of a batch at `index` adds `index + 1`.
    pub(crate) fn next_data(&mut self) -> u64 {
        self.stamp = (self.stamp + 1) % STAMPS;
        self.stamp << MEMBER_BITS
    }

    #[inline(never)]
    pub(crate) fn handle(&self, collider: ColliderId) -> Handle {
        (self.world.data(collider) >> MEMBER_BITS << INDEX_BITS | collider.index() as u64) as f64
    }

    pub(crate) fn handles(&self, colliders: &[ColliderId]) -> impl Put {
        List(colliders.iter().map(|&collider| self.handle(collider)))
    }

    /// Its place in its batch, or -1.
    pub(crate) fn member(&self, collider: ColliderId) -> i32 {
        (self.world.data(collider) % (1 << MEMBER_BITS)) as i32 - 1
    }

    #[inline(never)]
    fn find(&self, handle: Handle) -> Option<ColliderId> {
        let collider = self.world.collider((handle as u64 % (1 << INDEX_BITS)) as usize)?;
        (self.world.alive(collider) && self.handle(collider) == handle).then_some(collider)
    }

    #[inline(never)]
    pub(crate) fn named(&self, argument: &str, handle: Handle) -> Result<ColliderId> {
        self.find(handle).ok_or_else(|| removed(argument))
    }

    pub(crate) fn all_named(&self, argument: &str, handles: &[Handle]) -> Result<Vec<ColliderId>> {
        handles.iter().map(|&handle| self.named(argument, handle)).collect()
    }

    #[inline(never)]
    pub(crate) fn id(&self, handle: Handle) -> Result<ColliderId> {
        self.named("collider", handle)
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn empty() -> Self {
        Self::default()
    }

    pub fn add(
        &mut self,
        shape: &RawShape,
        x: f64,
        y: f64,
        angle: f64,
        options: &DefOptions,
    ) -> Result<Handle> {
        let mut layer = None;
        let def = self.def(options, &mut layer)?.data(self.next_data());
        let collider = self.world.add(&shape.0, (x, y, angle), def)?;
        Ok(self.handle(collider))
    }

    pub fn remove(&mut self, handle: Handle) -> Result<bool> {
        Ok(self.find(handle).map_or(Ok(false), |collider| self.world.remove(collider))?)
    }

    pub fn alive(&self, handle: Handle) -> bool {
        self.find(handle).is_some()
    }

    pub fn count(&self) -> usize {
        self.world.len()
    }

    pub fn colliders(&self) -> Address {
        reply(List(self.world.colliders().map(|collider| self.handle(collider))))
    }

    /// The colliders that the next step's events already name.
    pub fn awaited(&self) -> Address {
        reply(List(
            self.world.waiting_events().flat_map(|event| [self.handle(event.a), self.handle(event.b)]),
        ))
    }

    pub fn gravity(&self) -> Address {
        reply(self.world.gravity())
    }

    pub fn set_gravity(&mut self, x: f64, y: f64) -> Result {
        Ok(self.world.set_gravity((x, y))?)
    }

    pub fn up(&self) -> Address {
        reply(self.world.up())
    }

    pub fn set_up(&mut self, x: f64, y: f64) -> Result {
        Ok(self.world.set_up((x, y))?)
    }

    pub fn broad_phase(&self) -> String {
        self.world.broad_phase().to_string()
    }

    pub fn set_broad_phase(&mut self, name: &str) -> Result {
        Ok(self.world.set_broad_phase(name.parse()?)?)
    }

    pub fn substeps(&self) -> u32 {
        self.world.substeps()
    }

    pub fn set_substeps(&mut self, substeps: u32) -> Result {
        Ok(self.world.set_substeps(substeps)?)
    }

    pub fn max_results(&self) -> usize {
        self.world.max_results()
    }

    pub fn set_max_results(&mut self, max_results: usize) {
        self.world.set_max_results(max_results);
    }

    pub fn stats(&self) -> Address {
        let stats = self.world.stats();
        reply((stats.colliders, stats.candidate_pairs, stats.exact_tests, stats.hits))
    }

    pub fn set_collides(&mut self, a: &str, b: &str, collides: bool) -> Result {
        Ok(self.world.set_collides(a, b, collides)?)
    }

    pub fn collides(&self, a: &str, b: &str) -> Result<bool> {
        Ok(self.world.collides(a, b)?)
    }

    pub fn layers(&self) -> Vec<String> {
        self.world.layers().map(String::from).collect()
    }

    pub fn snapshot(&self) -> RawSnapshot {
        RawSnapshot(self.world.snapshot())
    }

    pub fn restore(&mut self, snapshot: &RawSnapshot) -> Result {
        Ok(self.world.restore(&snapshot.0)?)
    }

    pub fn state_hash(&self) -> String {
        self.world.state_hash().to_string()
    }
}
