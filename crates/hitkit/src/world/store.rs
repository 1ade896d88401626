//! The colliders' records, in arrays by slot. What a frame reads for every collider is one cache line.

use std::sync::Arc;

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::sleep::Sleep;
use super::{Group, Role};
use crate::convex::Block;
use crate::error::Result;
use crate::limits::{MAX_COLLIDERS, PROBE};
use crate::material::Material;
use crate::math::{Aabb, Pose, Rotation, Transform, Vec2};
use crate::narrow::{OneWays, Placed};
use crate::prefetch::prefetch;
use crate::range::{RANGE, check_arrival};
use crate::shape::Shape;
use crate::solids::Footing;

pub(crate) struct Flags;

impl Flags {
    pub const ALIVE: u8 = 1;
    /// It and all its ancestors are enabled, so it is in the broad phase.
    pub const IN_PLAY: u8 = 1 << 1;
    /// [`Hot::block`] is the shape itself, so tests against other blocks need nothing else.
    pub const BLOCK: u8 = 1 << 2;
    pub const ONE_WAY: u8 = 1 << 3;
    /// It has had a parent, an owner or a collider that it ignores.
    pub const EXCEPTED: u8 = 1 << 4;
    /// It has a parent or a child.
    pub const ATTACHED: u8 = 1 << 5;
    pub const HAS_VELOCITY: u8 = 1 << 6;
    /// It is a traveller of the [`Journey`](super::Journey) under way.
    pub const TRAVELLING: u8 = 1 << 7;
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Hot {
    /// In the world, even for a child.
    pub position: Vec2,
    /// About the position and already turned: the shape if it is a block, and otherwise its bounds.
    pub block: Block,
    /// The low 40 bits of its serial number. They come round after a million million colliders, and must then fall
    /// in the same slot to mislead.
    serial: u32,
    serial_high: u8,
    pub flags: u8,
    pub group: Group,
}

impl Hot {
    pub fn new(serial: u64, group: Group, flags: u8) -> Self {
        Self { serial: serial as u32, serial_high: (serial >> 32) as u8, group, flags, ..Self::default() }
    }

    #[inline]
    pub fn has_serial(&self, serial: u64) -> bool {
        self.serial == serial as u32 && self.serial_high == (serial >> 32) as u8
    }

    /// Whether it is this collider, in play in this group, with no parent or child.
    #[inline(always)]
    pub fn is_lone(&self, serial: u64, group: Group) -> bool {
        self.serial == serial as u32
            && self.group == group
            && self.flags & (Flags::IN_PLAY | Flags::ATTACHED) == Flags::IN_PLAY
            && self.serial_high == (serial >> 32) as u8
    }

    /// Whether it has any of the flags.
    #[inline]
    pub fn is(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn set(&mut self, flag: u8, value: bool) {
        self.flags = if value { self.flags | flag } else { self.flags & !flag };
    }

    #[inline(always)]
    pub fn block_overlaps(&self, other: &Self) -> bool {
        Block::difference(self.block, self.position, other.block, other.position).holds_origin()
    }

    /// Its [`bounds`](Self::bounds) at another position, with all four edges worked out at once.
    #[inline(always)]
    pub fn edges_at<S: Simd>(&self, simd: S, Vec2 { x, y }: Vec2) -> f64x4<S> {
        let Block { core: Aabb { min, max }, radius } = self.block;
        let outward = f64x4::from_slice(simd, &[-1.0, -1.0, 1.0, 1.0]) * radius;
        f64x4::from_slice(simd, &[min.x, min.y, max.x, max.y])
            + outward
            + f64x4::from_slice(simd, &[x, y, x, y])
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.block.bounds().shifted(self.position)
    }
}

/// What a handle holds beside the slot. Side by side, so that making one reads a quarter of a cache line.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Name {
    pub serial: u64,
    pub data: u64,
}

/// A slot in the three bytes that it needs, which saves a word in each [`Cold`].
#[derive(Clone, Copy)]
pub(crate) struct Slot24([u8; 3]);

impl Slot24 {
    pub const fn new(slot: u32) -> Self {
        const { assert!(MAX_COLLIDERS <= 1 << 24) };
        let [bytes @ .., _] = slot.to_le_bytes();
        Self(bytes)
    }

    pub fn get(self) -> u32 {
        u32::from_le_bytes([self.0[0], self.0[1], self.0[2], 0])
    }
}

#[derive(Clone)]
pub(crate) struct Cold {
    /// `None` in a free slot.
    pub shape: Option<Shape>,
    /// In the world, even for a child.
    pub angle: f64,
    pub rotation: Rotation,
    /// The slot and serial number of the root of the family that it spares. No collider has the serial 0.
    pub owner_slot: Slot24,
    pub owner_serial: u64,
    /// Zero for no limit.
    pub hits_left: u32,
    /// Its own switch; see [`Flags::IN_PLAY`].
    pub enabled: bool,
    pub rare: Option<Arc<Rare>>,
}

impl Cold {
    pub const FREE: Self = Self {
        shape: None,
        angle: 0.0,
        rotation: Rotation::IDENTITY,
        owner_slot: Slot24::new(0),
        owner_serial: 0,
        hits_left: 0,
        enabled: false,
        rare: None,
    };
}

/// What most colliders leave at its default. Batches and snapshots share it.
#[derive(Clone, PartialEq)]
pub(crate) struct Rare {
    /// In the collider's own coordinates.
    pub one_way: Option<Vec2>,
    pub parent: Option<u32>,
    /// Relative to the parent.
    pub local: Pose,
    pub children: Vec<u32>,
    /// Its place among its parent's children.
    pub rank: u32,
    pub material: Material,
    /// Relative to the parent. [`Store::set_angular_velocity`] writes it.
    pub angular_velocity: f64,
    /// Applied during the next step.
    pub force: Vec2,
    /// What whole-pixel moves have yet to spend.
    pub remainder: Vec2,
    pub footing: Footing,
    /// The slot and serial number of its owner, if that is not the root of the family that it spares.
    pub owner: Option<(u32, u64)>,
    /// The slots that it ignores, in order.
    pub ignored: Vec<u32>,
}

pub(super) static PLAIN: Rare = Rare {
    one_way: None,
    parent: None,
    local: Pose::IDENTITY,
    children: Vec::new(),
    rank: 0,
    material: Material::DEFAULT,
    angular_velocity: 0.0,
    force: Vec2::ZERO,
    remainder: Vec2::ZERO,
    footing: Footing { rules: None, reach: PROBE },
    owner: None,
    ignored: Vec::new(),
};

#[derive(Clone, Default)]
pub(crate) struct Store {
    pub hot: Vec<Hot>,
    pub cold: Vec<Cold>,
    pub names: Vec<Name>,
    /// The call that last moved or changed each.
    pub changed_at: Vec<u64>,
    /// Only as long as the last slot that has had one.
    pub velocities: Vec<Vec2>,
    /// A bit for each slot that is in play, has a velocity and is not asleep, so that a step never looks at the rest.
    pub moving: Vec<u64>,
    /// A bit for each slot that has an angular velocity. Only as long as the last slot that has had one.
    pub spinning: Vec<u64>,
    /// The solids that have a surface velocity, or a kind of tile that has one, in order.
    pub belts: Vec<u32>,
    pub sleep: Sleep,
    pub free: Vec<u32>,
    /// The slots of departed colliders. They are not given out, since arrays of events name colliders by slot alone.
    pub held: Vec<u32>,
    /// Of the masks that any solid has had.
    pub largest_pixel: f64,
    pub has_had_one_ways: bool,
}

impl Store {
    pub fn len(&self) -> usize {
        self.hot.len() - self.free.len() - self.held.len()
    }

    pub fn reserve(&mut self, count: usize) {
        let more = count.saturating_sub(self.free.len());
        self.hot.reserve(more);
        self.cold.reserve(more);
        self.names.reserve(more);
        self.changed_at.reserve(more);
        // The last freed is the first used. This makes a batch's order that of its ids.
        let reused = self.free.len().saturating_sub(count);
        self.free[reused..].sort_unstable();
        self.free[reused..].reverse();
    }

    /// By how many slots its arrays grow if so many colliders are added.
    pub fn growth(&self, count: usize) -> usize {
        let (needed, capacity) =
            (self.hot.len() + count.saturating_sub(self.free.len()), self.hot.capacity());
        if needed > capacity { (needed - capacity).max(capacity) } else { 0 }
    }

    pub fn insert(&mut self, hot: Hot, cold: Cold, name: Name) -> u32 {
        if let Some(slot) = self.free.pop() {
            let index = slot as usize;
            (self.hot[index], self.cold[index], self.names[index]) = (hot, cold, name);
            self.changed_at[index] = 0;
            return slot;
        }
        self.hot.push(hot);
        self.cold.push(cold);
        self.names.push(name);
        self.changed_at.push(0);
        self.hot.len() as u32 - 1
    }

    /// The serial number and data stay, for those who still hold a handle.
    pub fn release(&mut self, slot: u32, is_held: bool) {
        self.set_angular_velocity(slot, 0.0);
        set_member(&mut self.belts, slot, false);
        while let Some(&other) = self.rare(slot).ignored.last() {
            self.set_ignores(slot, other, false);
        }
        self.hot_mut(slot).flags = 0;
        *self.cold_mut(slot) = Cold::FREE;
        if is_held { &mut self.held } else { &mut self.free }.push(slot);
    }

    #[inline]
    pub fn holds(&self, slot: u32, serial: u64) -> bool {
        self.hot.get(slot as usize).is_some_and(|hot| hot.has_serial(serial) && hot.is(Flags::ALIVE))
    }

    #[inline]
    pub fn serial(&self, slot: u32) -> u64 {
        self.names[slot as usize].serial
    }

    #[inline(always)]
    pub fn hot(&self, slot: u32) -> &Hot {
        &self.hot[slot as usize]
    }

    /// Hands `visit` each pair, and fetches the records of those to come.
    #[inline(always)]
    pub fn each_pair(&self, pairs: &[[u32; 2]], mut visit: impl FnMut(u32, u32)) {
        const AHEAD: usize = 12;
        let hot = &self.hot[..];
        for &[a, b] in &pairs[..AHEAD.min(pairs.len())] {
            prefetch(hot, a as usize);
            prefetch(hot, b as usize);
        }
        for index in 0..pairs.len() {
            if let Some(&[a, b]) = pairs.get(index + AHEAD) {
                prefetch(hot, a as usize);
                prefetch(hot, b as usize);
            }
            visit(pairs[index][0], pairs[index][1]);
        }
    }

    /// A hint that this slot will soon be tested, and a handle to it made.
    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.hot, slot as usize);
        prefetch(&self.names, slot as usize);
    }

    #[inline]
    pub fn hot_mut(&mut self, slot: u32) -> &mut Hot {
        &mut self.hot[slot as usize]
    }

    #[inline]
    pub fn cold(&self, slot: u32) -> &Cold {
        &self.cold[slot as usize]
    }

    #[inline]
    pub fn cold_mut(&mut self, slot: u32) -> &mut Cold {
        &mut self.cold[slot as usize]
    }

    #[inline]
    pub fn rare(&self, slot: u32) -> &Rare {
        self.cold(slot).rare.as_deref().unwrap_or(&PLAIN)
    }

    pub fn rare_mut(&mut self, slot: u32) -> &mut Rare {
        Arc::make_mut(self.cold_mut(slot).rare.get_or_insert_with(|| Arc::new(PLAIN.clone())))
    }

    #[inline]
    pub fn in_play(&self, slot: u32) -> bool {
        self.hot(slot).is(Flags::IN_PLAY)
    }

    #[inline]
    pub fn shape(&self, slot: u32) -> &Shape {
        self.cold(slot).shape.as_ref().expect("a slot in use has a shape")
    }

    pub fn shape_mut(&mut self, slot: u32) -> &mut Shape {
        self.cold_mut(slot).shape.as_mut().expect("a slot in use has a shape")
    }

    #[inline]
    pub fn placed(&self, slot: u32) -> Placed<'_> {
        self.placed_at(slot, self.hot(slot).position)
    }

    #[inline]
    pub fn placed_at(&self, slot: u32, position: Vec2) -> Placed<'_> {
        Placed { shape: self.shape(slot), at: Transform { position, rotation: self.cold(slot).rotation } }
    }

    pub fn world_pose(&self, slot: u32) -> Pose {
        Pose::from_parts(self.hot(slot).position, self.cold(slot).rotation, self.cold(slot).angle)
    }

    /// Relative to the parent, if there is one.
    pub fn own_pose(&self, slot: u32) -> Pose {
        if self.parent(slot).is_some() { self.rare(slot).local } else { self.world_pose(slot) }
    }

    #[inline]
    pub fn own_position(&self, slot: u32) -> Vec2 {
        if self.parent(slot).is_some() { self.rare(slot).local.position() } else { self.hot(slot).position }
    }

    /// Takes a position from the world to the coordinates of the slot's parent, if it has one, and keeps it in range.
    #[inline]
    pub fn to_own(&self, slot: u32, position: Vec2) -> Vec2 {
        RANGE.nearest(self.to_local(slot, position))
    }

    /// The same for the end of a motion, which is refused if it is out of range.
    #[inline]
    pub fn arrival(&self, slot: u32, position: Vec2) -> Result<Vec2> {
        check_arrival(self.to_local(slot, position))
    }

    #[inline]
    fn to_local(&self, slot: u32, position: Vec2) -> Vec2 {
        self.parent(slot).map_or(position, |parent| self.world_pose(parent).to_local(position))
    }

    /// Writes a pose in the world, and the block that follows from it.
    pub fn write_pose(&mut self, slot: u32, pose: Pose) {
        let (cold, rotation) = (self.cold_mut(slot), pose.transform.rotation);
        (cold.angle, cold.rotation) = (pose.angle(), rotation);
        let exact = self.shape(slot).block(rotation);
        let block = exact.unwrap_or_else(|| Block::sharp(self.shape(slot).turned_bounds(rotation)));
        if exact.is_none() && self.hot(slot).group.role() == Role::Solid {
            self.largest_pixel = self.largest_pixel.max(self.shape(slot).pixel_size());
        }
        let hot = self.hot_mut(slot);
        (hot.position, hot.block) = (pose.position(), block);
        hot.set(Flags::BLOCK, exact.is_some());
    }

    #[inline]
    pub fn one_ways(&self, slot: u32) -> OneWays {
        OneWays::Obey(self.one_way(slot))
    }

    #[inline]
    pub fn one_way(&self, slot: u32) -> Option<Vec2> {
        if self.hot(slot).is(Flags::ONE_WAY) { self.rare(slot).one_way } else { None }
    }

    #[inline]
    pub fn velocity(&self, slot: u32) -> Option<Vec2> {
        self.hot(slot).is(Flags::HAS_VELOCITY).then(|| self.velocities[slot as usize])
    }

    /// A child has its root's.
    #[inline]
    pub fn carried_velocity(&self, slot: u32) -> Vec2 {
        self.velocity(self.root(slot)).unwrap_or(Vec2::ZERO)
    }

    #[inline]
    pub fn set_velocity(&mut self, slot: u32, velocity: Option<Vec2>) {
        if let Some(velocity) = velocity {
            if self.velocities.len() <= slot as usize {
                self.velocities.resize(slot as usize + 1, Vec2::ZERO);
                self.moving.resize(slot as usize / 64 + 1, 0);
            }
            self.velocities[slot as usize] = velocity;
        }
        self.hot_mut(slot).set(Flags::HAS_VELOCITY, velocity.is_some());
        self.note_moving(slot);
    }

    /// A velocity from the game, which wakes a sleeper unless it is the one that it has.
    #[inline]
    pub fn give_velocity(&mut self, slot: u32, velocity: Option<Vec2>) {
        let changes = self.sleep.sleepers > 0 && self.velocity(slot) != velocity;
        self.set_velocity(slot, velocity);
        if changes {
            self.disturb(slot);
        }
    }

    /// Brings `moving` up to date with the flags.
    #[inline]
    pub fn note_moving(&mut self, slot: u32) {
        let moves = self.in_play(slot) && self.hot(slot).is(Flags::HAS_VELOCITY);
        if !moves {
            self.sleep.set_idle_time(slot, 0.0);
        }
        let moves = moves && !self.sleep.is_asleep(slot);
        if let Some(word) = self.moving.get_mut(slot as usize / 64) {
            *word = *word & !(1 << (slot % 64)) | u64::from(moves) << (slot % 64);
        }
    }

    #[inline]
    pub fn is_body(&self, slot: u32) -> bool {
        let hot = self.hot(slot);
        hot.is(Flags::HAS_VELOCITY) && hot.group.role() == Role::Solid && !hot.group.is_static()
    }

    #[inline(always)]
    pub fn overlap(&self, a: u32, b: u32) -> bool {
        let (first, second) = (self.hot(a), self.hot(b));
        if first.flags & second.flags & Flags::BLOCK != 0 {
            first.block_overlaps(second)
        } else {
            self.shapes_overlap(a, b)
        }
    }

    /// Always the same way round, so that rounding cannot make the answer depend on who asks.
    #[inline(never)]
    fn shapes_overlap(&self, a: u32, b: u32) -> bool {
        self.placed(a.min(b)).overlaps(self.placed(a.max(b)))
    }
}

/// Puts a slot into a list that is in order, or takes it out.
#[inline]
pub(super) fn set_member(slots: &mut Vec<u32>, slot: u32, is_member: bool) {
    match slots.binary_search(&slot) {
        Ok(place) if !is_member => _ = slots.remove(place),
        Err(place) if is_member => slots.insert(place, slot),
        _ => {}
    }
}
