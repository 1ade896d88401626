//! The broad phase: which boxes may overlap.
//!
//! It knows nothing of shapes. The world sorts its colliders into *groups* that all meet the same others, and
//! asks only about groups that can meet, so other pairs cost nothing. A group's index is built when a query first
//! needs it, patched by single moves, and dropped by bulk ones. Pairs of boxes that mostly move each frame need no
//! index: see [`join`].

mod box32;
mod cast;
mod cells;
mod grid;
mod index;
mod join;
mod keys;
mod kind;
mod lanes;
mod layout;
mod level;
mod quadtree;
mod rects;
mod sink;
#[cfg(feature = "parallel")]
mod slabs;
mod sweep_and_prune;
mod table;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

pub(crate) use box32::Box32;
use fearless_simd::{Level, dispatch};
use index::Index;
use join::Joiner;
pub use kind::BroadPhase;
pub use rects::rect_pairs;
pub(crate) use sink::Sink;

use crate::limits::TOLERANCE;
use crate::math::{Aabb, Vec2};

/// Queries need no index for so few, and a level is often one tile grid or mask.
const UNINDEXED: usize = 2;

/// Costs in rough units, for each member of a group: of building its index, of a join that does without, and of
/// patching the index for a member that has moved.
const BUILD_COST: u64 = 100;
const JOIN_COST: u64 = 24;
const PATCH_COST: u64 = 400;

pub(crate) struct Broad {
    kind: BroadPhase,
    simd: Level,
    groups: Vec<Group>,
    /// The groups that have members, in order.
    active: Vec<u8>,
    /// For each slot, its place among its group's members.
    ranks: Vec<u32>,
    /// Working memory.
    joiner: Mutex<Joiner>,
    #[cfg(feature = "parallel")]
    slabs: Mutex<Vec<slabs::Slab>>,
}

/// Adds to a list what it makes of some pairs.
pub(crate) type Test<'t> = &'t (dyn Fn(&[[u32; 2]], &mut Vec<u64>) -> ControlFlow<()> + Sync);

/// Some members of a group, by rank.
#[derive(Clone, Copy)]
struct Set<'s> {
    slots: &'s [u32],
    boxes: &'s [Box32],
}

/// The boxes of a group that has no index to keep up to date.
pub(crate) struct Unindexed<'b> {
    /// By slot.
    pub ranks: &'b [u32],
    /// By rank.
    pub boxes: &'b mut [Box32],
}

impl Unindexed<'_> {
    #[inline]
    pub fn update(&mut self, slot: u32, bounds: Box32) {
        self.boxes[self.ranks[slot as usize] as usize] = bounds;
    }
}

#[derive(Default)]
struct Group {
    slots: Vec<u32>,
    boxes: Vec<Box32>,
    /// Queries take `&self`, and the first of them builds this.
    index: OnceLock<Box<Index>>,
    /// The last index, kept for its memory.
    spare: Mutex<Option<Box<Index>>>,
    /// What an index would have cost to keep up lately, less what joins have paid for the lack of one.
    unrest: AtomicU64,
}

/// Which boxes are in which group, as a snapshot keeps it.
#[derive(Clone)]
pub(crate) struct Members {
    groups: Vec<(Vec<u32>, Vec<Box32>)>,
    active: Vec<u8>,
    ranks: Vec<u32>,
}

impl Group {
    fn set(&self) -> Set<'_> {
        Set { slots: &self.slots, boxes: &self.boxes }
    }

    #[inline]
    fn scan(&self, region: Aabb, visit: &mut dyn FnMut(u32)) {
        let members = self.slots.iter().zip(&self.boxes);
        members.filter(|(_, bounds)| bounds.touches(region.into())).for_each(|(&slot, _)| visit(slot));
    }

    #[inline]
    fn note_moves(&mut self, count: usize) {
        let unrest = self.unrest.get_mut();
        *unrest = (*unrest + count as u64 * PATCH_COST).min(self.slots.len() as u64 * BUILD_COST);
    }

    /// Whether to join it with `others` boxes by its index. Level geometry soon gets one, and bullets never do.
    fn merits_index(&self, others: usize) -> bool {
        let cost = self.slots.len() as u64 * JOIN_COST.min(3 + others as u64);
        let pay = |unrest: u64| unrest.checked_sub(cost);
        self.index.get().is_some()
            || self.unrest.fetch_update(Ordering::Relaxed, Ordering::Relaxed, pay).is_err()
    }

    fn drop_index(&mut self) {
        if let Some(index) = self.index.take() {
            *self.spare.get_mut().unwrap_or_else(PoisonError::into_inner) = Some(index);
        }
    }

    #[inline(always)]
    fn patch(&mut self, change: impl FnOnce(&mut Index)) {
        if let Some(index) = self.index.get_mut() {
            change(index);
            if index.is_worn() {
                self.drop_index();
            }
        }
    }
}

impl Broad {
    pub fn new(kind: BroadPhase) -> Self {
        Self {
            kind,
            simd: Level::new(),
            groups: Vec::new(),
            active: Vec::new(),
            ranks: Vec::new(),
            joiner: Mutex::default(),
            #[cfg(feature = "parallel")]
            slabs: Mutex::default(),
        }
    }

    pub fn kind(&self) -> BroadPhase {
        self.kind
    }

    pub fn set_kind(&mut self, kind: BroadPhase) {
        self.kind = kind;
        for group in &mut self.groups {
            (group.index, group.spare) = Default::default();
        }
    }

    #[cfg(test)]
    pub fn use_baseline_simd(&mut self) {
        self.simd = Level::baseline();
    }

    #[inline]
    pub fn active_groups(&self) -> &[u8] {
        &self.active
    }

    /// The number of members of an active group.
    pub fn len(&self, group: u8) -> usize {
        self.groups[usize::from(group)].slots.len()
    }

    pub fn members(&self) -> Members {
        let groups = self.groups.iter().map(|group| (group.slots.clone(), group.boxes.clone())).collect();
        Members { groups, active: self.active.clone(), ranks: self.ranks.clone() }
    }

    /// A group that has not changed, as the level mostly has not, keeps its index.
    pub fn restore(&mut self, members: &Members) {
        let none = Default::default();
        for (index, group) in self.groups.iter_mut().enumerate() {
            let (slots, boxes) = members.groups.get(index).unwrap_or(&none);
            if group.slots != *slots || group.boxes != *boxes {
                group.slots.clone_from(slots);
                group.boxes.clone_from(boxes);
                group.drop_index();
                group.note_moves(slots.len());
            }
        }
        self.active.clone_from(&members.active);
        self.ranks.clone_from(&members.ranks);
    }

    pub fn insert(&mut self, group: u8, slot: u32, bounds: Box32) {
        if self.groups.len() <= group.into() {
            self.groups.resize_with(usize::from(group) + 1, Group::default);
        }
        if self.ranks.len() <= slot as usize {
            self.ranks.resize(slot as usize + 1, 0);
        }
        let members = &mut self.groups[usize::from(group)];
        if members.slots.is_empty() {
            self.active.insert(self.active.partition_point(|&other| other < group), group);
        }
        self.ranks[slot as usize] = members.slots.len() as u32;
        members.slots.push(slot);
        members.boxes.push(bounds);
        members.patch(|index| index.push(slot, bounds));
    }

    pub fn remove(&mut self, group: u8, slot: u32) {
        let (members, rank) = (&mut self.groups[usize::from(group)], self.ranks[slot as usize]);
        members.slots.swap_remove(rank as usize);
        members.boxes.swap_remove(rank as usize);
        if let Some(&moved) = members.slots.get(rank as usize) {
            self.ranks[moved as usize] = rank;
        }
        members.note_moves(1);
        members.patch(|index| index.swap_remove(rank as usize));
        if members.slots.is_empty() {
            self.active.retain(|&other| other != group);
        }
    }

    #[inline(always)]
    pub fn update(&mut self, group: u8, slot: u32, bounds: Box32) {
        let (members, rank) = (&mut self.groups[usize::from(group)], self.ranks[slot as usize] as usize);
        members.boxes[rank] = bounds;
        members.note_moves(1);
        members.patch(|index| index.update(rank, slot, bounds));
    }

    /// Warns that about `count` members will move. Past a share of the group, rebuilding beats patching.
    /// If the group is then without an index, gives the quick way to move them.
    pub fn expect_moves(&mut self, group: u8, count: usize) -> Option<Unindexed<'_>> {
        let members = self.groups.get_mut(usize::from(group))?;
        if count * 8 > members.slots.len() {
            members.drop_index();
        }
        members.note_moves(count);
        members.index.get().is_none().then_some(Unindexed { ranks: &self.ranks, boxes: &mut members.boxes })
    }

    #[inline]
    fn index(&self, group: u8) -> &Index {
        let members = &self.groups[usize::from(group)];
        members.index.get_or_init(|| {
            let spare = members.spare.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut index = spare.unwrap_or_else(|| Box::new(Index::new(self.kind)));
            dispatch!(self.simd, simd => index.build(simd, &members.slots, &members.boxes));
            index
        })
    }

    /// Visits each member of an active group whose box touches `region`, once.
    pub fn query(&self, group: u8, region: Aabb, visit: &mut dyn FnMut(u32)) {
        if self.len(group) <= UNINDEXED {
            return self.group(group).scan(region, visit);
        }
        let index = self.index(group);
        dispatch!(self.simd, simd => index.query(simd, region.into(), visit));
    }

    /// Visits each member of an active group that `bounds` may touch on its way along `motion`, once, and
    /// roughly in order. Those past the fraction `until`, which `visit` may lower, are left out.
    pub fn cast(
        &self,
        group: u8,
        bounds: Aabb,
        motion: Vec2,
        until: &mut f64,
        visit: &mut dyn FnMut(u32, &mut f64),
    ) {
        if self.len(group) <= UNINDEXED {
            let region = bounds.swept(motion * *until).grown(4.0 * TOLERANCE);
            return self.group(group).scan(region, &mut |slot| visit(slot, until));
        }
        let index = self.index(group);
        dispatch!(self.simd, simd => cast::cast(simd, index, bounds, motion, until, visit));
    }

    /// Gives `sink` each pair of touching boxes, once, from two active groups or from within one.
    pub fn pairs(&self, first: u8, second: u8, sink: &mut Sink<'_>) -> ControlFlow<()> {
        let (few, many, is_indexed) = self.plan_pairs(first, second);
        let other = (few != many).then(|| self.group(few).set());
        if is_indexed {
            return self.indexed_pairs(self.index(many), other, sink);
        }
        // If another thread has the working memory, new memory is better than a wait.
        let (mut shared, mut own) = (self.joiner.try_lock().ok(), None);
        let joiner = shared.as_deref_mut().unwrap_or_else(|| own.insert(Joiner::default()));
        joiner.pairs(self.simd, self.group(many).set(), other, sink)
    }

    /// Adds to `keys`, in no order, what `test` makes of those pairs. Gives the boxes compared, unless it breaks off.
    pub fn tested_pairs(&self, [first, second]: [u8; 2], test: Test<'_>, keys: &mut Vec<u64>) -> Option<u64> {
        #[cfg(feature = "parallel")]
        if let parts @ 2.. = crate::parallel::parts(self.len(first).max(self.len(second))) {
            return self.pairs_in_parts([first, second], parts, test, keys);
        }
        let mut take = |pairs: &[[u32; 2]]| test(pairs, keys);
        let mut sink = Sink::new(&mut take);
        self.pairs(first, second, &mut sink).continue_value()?;
        sink.flush().continue_value().map(|()| sink.tested)
    }

    #[inline]
    fn group(&self, group: u8) -> &Group {
        &self.groups[usize::from(group)]
    }

    /// The smaller group, the larger, and whether to go by the larger's index.
    fn plan_pairs(&self, first: u8, second: u8) -> (u8, u8, bool) {
        let (few, many) = if self.len(first) <= self.len(second) { (first, second) } else { (second, first) };
        (
            few,
            many,
            self.kind != BroadPhase::Auto || (few != many && self.group(many).merits_index(self.len(few))),
        )
    }

    fn indexed_pairs(&self, index: &Index, other: Option<Set<'_>>, sink: &mut Sink<'_>) -> ControlFlow<()> {
        match other {
            Some(other) => dispatch!(self.simd, simd => index.pairs_with(simd, other, sink)),
            None => dispatch!(self.simd, simd => index.own_pairs(simd, sink)),
        }
    }
}
