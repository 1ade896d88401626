//! Handles to colliders, and the check that one is good.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{self, AtomicU32};

use super::store::Name;
use super::{Flags, World};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_COLLIDERS;

/// An [`id`](ColliderId::id) is so many of these, plus an index.
const INDICES: u64 = MAX_COLLIDERS as u64;
/// The serial numbers that an id tells apart: what a JavaScript number has room for beside the index.
const SERIALS: u64 = (1 << f64::MANTISSA_DIGITS) / INDICES;

/// The first is random, so that a world which another run saved is not taken for one of this run's.
pub(super) fn new_world_id() -> u32 {
    static NEXT: LazyLock<AtomicU32> =
        LazyLock::new(|| AtomicU32::new(RandomState::new().hash_one(0) as u32));
    NEXT.fetch_add(1, atomic::Ordering::Relaxed)
}

/// A collider, to be used through its [`World`].
///
/// A handle never comes to mean another collider. Once its own is removed, [`alive`](World::alive),
/// [`data`](World::data) and [`remove`](World::remove) still take it. Other calls return an error, but
/// for a few while it is [`departed`](World::departed).
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColliderId {
    pub(crate) slot: u32,
    pub(super) world: u32,
    pub(crate) serial: u64,
    /// What `data` was when the handle was made, to answer with once the slot has been reused.
    pub(super) data: u64,
}

impl ColliderId {
    #[inline(always)]
    pub(super) fn new(world: u32, names: &[Name], slot: u32) -> Self {
        let Name { serial, data } = names[slot as usize];
        Self { slot, world, serial, data }
    }

    /// A small number that no other living collider of the world has, for keeping arrays beside it. Lists and
    /// ties are in this order. A removed collider's number is given out again, once no event names it.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }

    /// The handle as a number below 2⁵³, to store beside a saved world for [`World::find`]. Unlike an index it is not
    /// given out again, until 2²⁹ more colliders have been added.
    #[inline]
    pub fn id(self) -> u64 {
        self.serial % SERIALS * INDICES + u64::from(self.slot)
    }

    #[inline]
    fn key(&self) -> (u32, u64, u32) {
        (self.slot, self.serial, self.world)
    }
}

impl PartialEq for ColliderId {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for ColliderId {}

impl Ord for ColliderId {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for ColliderId {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for ColliderId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

impl fmt::Debug for ColliderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Collider({})", self.slot)
    }
}

impl World {
    /// Whether the collider is in this world now.
    #[inline]
    pub fn alive(&self, collider: ColliderId) -> bool {
        collider.world == self.id && self.state.store.holds(collider.slot, collider.serial)
    }

    /// The game's own number for a collider, even a removed one.
    #[inline]
    pub fn data(&self, collider: ColliderId) -> u64 {
        match self.state.store.names.get(collider.index()) {
            Some(name) if collider.world == self.id && name.serial == collider.serial => name.data,
            _ => collider.data,
        }
    }

    /// Every collider, enabled or not, in order.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderId> {
        let slots = (0..).zip(&self.state.store.hot);
        slots.filter(|(_, hot)| hot.is(Flags::ALIVE)).map(|(slot, _)| self.handle(slot))
    }

    /// The collider that last had this [`index`](ColliderId::index), even if it has been removed.
    pub fn collider(&self, index: usize) -> Option<ColliderId> {
        (index < self.state.store.hot.len()).then(|| self.handle(index as u32))
    }

    /// The handle that has this [`id`](ColliderId::id), in this world or in one that it was saved or copied from. If
    /// there is no such collider now, the handle is not [`alive`](Self::alive).
    #[inline]
    pub fn find(&self, id: u64) -> ColliderId {
        let slot = (id % INDICES) as u32;
        self.collider(slot as usize).filter(|latest| latest.id() == id).unwrap_or_else(|| {
            // The latest serial number that ends as the id's does.
            let (short, since) = (id / INDICES, self.serial.wrapping_sub(id / INDICES) % SERIALS);
            let serial = if short < SERIALS { self.serial.checked_sub(since).unwrap_or(short) } else { 0 };
            let gone = ColliderId { slot, world: self.id, serial, data: 0 };
            self.state.pending.departed.get(gone).map_or(gone, |remains| remains.id)
        })
    }

    /// The number of colliders, enabled or not.
    pub fn len(&self) -> usize {
        self.state.store.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub(crate) fn handle(&self, slot: u32) -> ColliderId {
        ColliderId::new(self.id, &self.state.store.names, slot)
    }

    /// The slot of a living collider, or an error that names `argument`.
    #[inline]
    pub(crate) fn slot(&self, argument: &'static str, collider: ColliderId) -> Result<u32> {
        if self.alive(collider) { Ok(collider.slot) } else { Err(self.refusal(argument, collider)) }
    }

    #[cold]
    fn refusal(&self, argument: &'static str, collider: ColliderId) -> Error {
        self.check_own(argument, collider.world).err().unwrap_or_else(|| {
            Error::new(ErrorKind::Stale, argument, format_args!("is {collider:?}, which has been removed"))
        })
    }

    pub(super) fn check_own(&self, argument: &'static str, world: u32) -> Result<()> {
        if world == self.id {
            Ok(())
        } else {
            Err(Error::new(ErrorKind::Foreign, argument, "belongs to another world"))
        }
    }
}
