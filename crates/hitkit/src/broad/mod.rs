//! The broad phase: which boxes may overlap.
//!
//! It knows nothing of shapes. The world sorts its colliders into *groups* that all meet the same others, and
//! asks only about groups that can meet, so other pairs cost nothing. A group's index is built when a query first
//! needs it, patched by single moves, and dropped by bulk ones.

mod box32;
mod cast;
mod cells;
mod grid;
mod index;
mod kind;
mod layout;
mod level;
mod quadtree;
mod sink;
mod sweep_and_prune;
mod table;

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

pub(crate) use box32::Box32;
use fearless_simd::{Level, dispatch};
use index::Index;
pub use kind::BroadPhase;
pub(crate) use sink::Sink;

use crate::math::{Aabb, Vec2};

pub(crate) struct Broad {
    kind: BroadPhase,
    simd: Level,
    groups: Vec<Group>,
    /// The groups that have members, in order.
    active: Vec<u8>,
    /// For each slot, its place among its group's members.
    ranks: Vec<u32>,
}

#[derive(Default)]
struct Group {
    slots: Vec<u32>,
    boxes: Vec<Box32>,
    /// Queries take `&self`, and the first of them builds this.
    index: OnceLock<Box<Index>>,
    /// The last index, kept for its memory.
    spare: Mutex<Option<Box<Index>>>,
}

/// Which boxes are in which group, as a snapshot keeps it.
#[derive(Clone)]
pub(crate) struct Members {
    groups: Vec<(Vec<u32>, Vec<Box32>)>,
    active: Vec<u8>,
    ranks: Vec<u32>,
}

impl Group {
    fn drop_index(&mut self) {
        if let Some(index) = self.index.take() {
            *self.spare.get_mut().unwrap_or_else(PoisonError::into_inner) = Some(index);
        }
    }

    #[inline]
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
        Self { kind, simd: Level::new(), groups: Vec::new(), active: Vec::new(), ranks: Vec::new() }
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
        members.patch(|index| index.swap_remove(rank as usize));
        if members.slots.is_empty() {
            self.active.retain(|&other| other != group);
        }
    }

    #[inline]
    pub fn update(&mut self, group: u8, slot: u32, bounds: Box32) {
        let (members, rank) = (&mut self.groups[usize::from(group)], self.ranks[slot as usize] as usize);
        members.boxes[rank] = bounds;
        members.patch(|index| index.update(rank, slot, bounds));
    }

    /// Warns that about `count` members will move. Past a share of the group, rebuilding beats patching.
    pub fn expect_moves(&mut self, group: u8, count: usize) {
        if let Some(members) =
            self.groups.get_mut(usize::from(group)).filter(|members| count * 8 > members.slots.len())
        {
            members.drop_index();
        }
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
        let index = self.index(group);
        dispatch!(self.simd, simd => cast::cast(simd, index, bounds, motion, until, visit));
    }

    /// Gives `sink` each pair of touching boxes, once, from two active groups or from within one.
    pub fn pairs(&self, first: u8, second: u8, sink: &mut Sink<'_>) -> ControlFlow<()> {
        if first == second {
            let index = self.index(first);
            return dispatch!(self.simd, simd => index.own_pairs(simd, sink));
        }
        // Indexing a box costs less than a query does, and a large group is often level geometry that keeps its index.
        let size = |group: u8| self.groups[usize::from(group)].slots.len();
        let (few, many) = if size(first) <= size(second) { (first, second) } else { (second, first) };
        let (few, index) = (&self.groups[usize::from(few)], self.index(many));
        dispatch!(self.simd, simd => index.pairs_with(simd, &few.slots, &few.boxes, sink))
    }
}
