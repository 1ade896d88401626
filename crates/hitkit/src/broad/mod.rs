//! The broad phase: which boxes may overlap.
//!
//! It knows nothing of shapes. The world sorts its colliders into *groups* that all meet the same others, and
//! asks only about groups that can meet, so other pairs cost nothing. A group's index is built when a query first
//! needs it, patched by single moves, and dropped by bulk ones. Pairs of boxes that mostly move each frame need no
//! index: see [`join`]. Level geometry mostly has an [`atlas`] in place of one.

mod atlas;
mod box32;
mod cast;
mod cells;
mod grid;
mod group;
mod index;
mod join;
mod keys;
mod kind;
mod lanes;
mod layout;
mod level;
mod pair_key;
mod quadtree;
mod rects;
mod sink;
#[cfg(feature = "parallel")]
mod slabs;
mod sweep_and_prune;
mod table;

use std::ops::ControlFlow;
use std::sync::Mutex;

use atlas::{Atlas, DOUBTFUL};
pub(crate) use box32::Box32;
use fearless_simd::{Level, dispatch};
use group::Group;
use index::Index;
use join::Joiner;
pub use kind::BroadPhase;
pub(crate) use pair_key::{key_slots, pair_key, sort_keys};
pub use rects::rect_pairs;
pub(crate) use sink::Sink;

use crate::limits::TOLERANCE;
use crate::math::{Aabb, Vec2};

/// To look at so few boxes costs a query less than to keep an index of them.
const UNINDEXED: usize = 32;

pub(crate) struct Broad {
    kind: BroadPhase,
    simd: Level,
    /// Whether a group is level geometry.
    is_static: fn(u16) -> bool,
    groups: Vec<Group>,
    /// The groups that have members, in order.
    active: Vec<u16>,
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

/// What a group's boxes are looked up in.
#[derive(Clone, Copy)]
enum Lookup<'g> {
    Atlas(&'g Atlas, &'g Group),
    Index(&'g Index),
}

/// Which boxes are in which group, as a snapshot keeps it.
#[derive(Clone)]
pub(crate) struct Members {
    groups: Vec<(Vec<u32>, Vec<Box32>)>,
    active: Vec<u16>,
    ranks: Vec<u32>,
}

impl Broad {
    pub fn new(kind: BroadPhase, is_static: fn(u16) -> bool) -> Self {
        Self {
            kind,
            is_static,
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
        self.groups.iter_mut().for_each(Group::forget);
    }

    #[cfg(test)]
    pub fn use_baseline_simd(&mut self) {
        self.simd = Level::baseline();
    }

    #[inline]
    pub fn active_groups(&self) -> &[u16] {
        &self.active
    }

    /// The members of an active group, in no order.
    pub fn slots(&self, group: u16) -> &[u32] {
        &self.group(group).slots
    }

    /// The number of members of an active group.
    pub fn len(&self, group: u16) -> usize {
        self.groups[usize::from(group)].slots.len()
    }

    pub fn members(&self) -> Members {
        let groups = self.groups.iter().map(|group| (group.slots.clone(), group.boxes.clone())).collect();
        Members { groups, active: self.active.clone(), ranks: self.ranks.clone() }
    }

    /// A group that has not changed, as the level mostly has not, keeps its index.
    pub fn restore(&mut self, members: &Members) {
        let none = Default::default();
        self.groups.resize_with(self.groups.len().max(members.groups.len()), Group::default);
        for (index, group) in self.groups.iter_mut().enumerate() {
            let (slots, boxes) = members.groups.get(index).unwrap_or(&none);
            if group.slots != *slots || group.boxes != *boxes {
                group.slots.clone_from(slots);
                group.boxes.clone_from(boxes);
                group.expect_moves(usize::MAX);
            }
        }
        self.active.clone_from(&members.active);
        self.ranks.clone_from(&members.ranks);
    }

    pub fn insert(&mut self, group: u16, slot: u32, bounds: Box32) {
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
        members.push(slot, bounds);
    }

    pub fn remove(&mut self, group: u16, slot: u32) {
        let (members, rank) = (&mut self.groups[usize::from(group)], self.ranks[slot as usize]);
        members.swap_remove(rank as usize);
        if let Some(&moved) = members.slots.get(rank as usize) {
            self.ranks[moved as usize] = rank;
        }
        if members.slots.is_empty() {
            self.active.retain(|&other| other != group);
        }
    }

    #[inline]
    pub fn update(&mut self, group: u16, slot: u32, bounds: Box32) {
        self.groups[usize::from(group)].update(self.ranks[slot as usize] as usize, slot, bounds);
    }

    /// The box that a member was last given.
    pub fn bounds(&self, group: u16, slot: u32) -> Aabb {
        self.group(group).boxes[self.ranks[slot as usize] as usize].aabb()
    }

    /// Warns that about `count` members will move. If the group is then without an index, gives the quick way to
    /// move them.
    pub fn expect_moves(&mut self, group: u16, count: usize) -> Option<Unindexed<'_>> {
        let members = self.groups.get_mut(usize::from(group))?;
        members.expect_moves(count).then_some(Unindexed { ranks: &self.ranks, boxes: &mut members.boxes })
    }

    #[inline]
    fn index(&self, group: u16) -> &Index {
        self.group(group).index(self.kind, self.simd)
    }

    /// For as many queries.
    #[inline]
    fn atlas(&self, group: u16, queries: usize) -> Option<&Atlas> {
        let is_wanted = matches!(self.kind, BroadPhase::Auto) && (self.is_static)(group);
        if is_wanted { self.group(group).atlas(queries) } else { None }
    }

    fn lookup(&self, group: u16, queries: usize) -> Lookup<'_> {
        match self.atlas(group, queries) {
            Some(atlas) => Lookup::Atlas(atlas, self.group(group)),
            None => Lookup::Index(self.index(group)),
        }
    }

    /// Visits each member of an active group whose box touches `region`, once.
    pub fn query(&self, group: u16, region: Aabb, visit: &mut dyn FnMut(u32)) {
        if self.len(group) <= UNINDEXED {
            return self.group(group).scan(region, &mut |slot, _| visit(slot));
        }
        let region = Box32::from(region);
        match self.lookup(group, 1) {
            Lookup::Index(index) => dispatch!(self.simd, simd => index.query(simd, region, visit)),
            Lookup::Atlas(atlas, members) => {
                let _ = self.query_atlas(atlas, &[region], &mut |found| {
                    for &[_, slot] in found {
                        if self.touches(members, slot, &region) {
                            visit(slot & !DOUBTFUL);
                        }
                    }
                    ControlFlow::Continue(())
                });
            }
        }
    }

    #[inline(never)]
    fn query_atlas(
        &self,
        atlas: &Atlas,
        regions: &[Box32],
        take: &mut dyn FnMut(&[[u32; 2]]) -> ControlFlow<()>,
    ) -> ControlFlow<(), u64> {
        dispatch!(self.simd, simd => atlas.query(simd, regions, take))
    }

    /// For a slot as an atlas gives it.
    #[inline(always)]
    fn touches(&self, members: &Group, slot: u32, region: &Box32) -> bool {
        slot < DOUBTFUL || members.boxes[self.ranks[(slot - DOUBTFUL) as usize] as usize].touches(*region)
    }

    /// The same as [`cast`](Self::cast) for a point, but a member may come more than once.
    #[inline]
    pub fn ray(
        &self,
        group: u16,
        start: Vec2,
        motion: Vec2,
        until: &mut f64,
        visit: &mut dyn FnMut(u32, &mut f64),
    ) {
        match self.atlas(group, 1) {
            // A ray mostly waits for memory, and wider vectors only make some processors slow their clock.
            Some(atlas) => dispatch!(Level::baseline(), simd => atlas.ray(simd, start, motion, until, visit)),
            None => self.cast(group, Aabb::at(start), motion, until, visit),
        }
    }

    /// Visits each member of an active group that `bounds` may touch on its way along `motion`, once, and
    /// roughly in order. Those past the fraction `until`, which `visit` may lower, are left out.
    pub fn cast(
        &self,
        group: u16,
        bounds: Aabb,
        motion: Vec2,
        until: &mut f64,
        visit: &mut dyn FnMut(u32, &mut f64),
    ) {
        if self.len(group) <= UNINDEXED {
            let bounds = bounds.grown(4.0 * TOLERANCE);
            return self.group(group).scan(bounds.swept(motion * *until), &mut |slot, other| {
                if other.aabb().minus(bounds).clip(motion, 0.0, *until).is_some() {
                    visit(slot, until);
                }
            });
        }
        let index = self.index(group);
        dispatch!(self.simd, simd => cast::cast(simd, index, bounds, motion, until, visit));
    }

    /// Gives `sink` each pair of touching boxes, once, from two active groups or from within one.
    pub fn pairs(&self, first: u16, second: u16, sink: &mut Sink<'_>) -> ControlFlow<()> {
        let (few, many, lookup) = self.plan_pairs(first, second);
        let other = (few != many).then(|| self.group(few).set());
        if let Some(lookup) = lookup {
            return self.looked_up_pairs(lookup, other, sink);
        }
        // If another thread has the working memory, new memory is better than a wait.
        let (mut shared, mut own) = (self.joiner.try_lock().ok(), None);
        let joiner = shared.as_deref_mut().unwrap_or_else(|| own.insert(Joiner::default()));
        joiner.pairs(self.simd, self.group(many).set(), other, sink)
    }

    /// Adds to `keys`, in no order, what `test` makes of those pairs. Gives the boxes compared, unless it breaks off.
    pub fn tested_pairs(
        &self,
        [first, second]: [u16; 2],
        test: Test<'_>,
        keys: &mut Vec<u64>,
    ) -> Option<u64> {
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
    fn group(&self, group: u16) -> &Group {
        &self.groups[usize::from(group)]
    }

    /// The smaller group, the larger, and what to look up the larger's boxes in, unless a join is better.
    fn plan_pairs(&self, first: u16, second: u16) -> (u16, u16, Option<Lookup<'_>>) {
        let (few, many) = if self.len(first) <= self.len(second) { (first, second) } else { (second, first) };
        let looks_up =
            self.kind != BroadPhase::Auto || (few != many && self.group(many).merits_index(self.len(few)));
        (few, many, looks_up.then(|| self.lookup(many, self.len(few))))
    }

    fn looked_up_pairs(
        &self,
        lookup: Lookup<'_>,
        other: Option<Set<'_>>,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        let (atlas, members, other) = match (lookup, other) {
            (Lookup::Index(index), Some(other)) => {
                return dispatch!(self.simd, simd => index.pairs_with(simd, other, sink));
            }
            (Lookup::Index(index), None) => return dispatch!(self.simd, simd => index.own_pairs(simd, sink)),
            (Lookup::Atlas(..), None) => unreachable!("pairs within a group come from a join"),
            (Lookup::Atlas(atlas, members), Some(other)) => (atlas, members, other),
        };
        sink.tested += self.query_atlas(atlas, other.boxes, &mut |found| {
            let (room, mut count) = (sink.room(), 0);
            for &[rank, slot] in found {
                room[count] = [other.slots[rank as usize], slot & !DOUBTFUL];
                count += usize::from(self.touches(members, slot, &other.boxes[rank as usize]));
            }
            sink.keep(count)
        })?;
        ControlFlow::Continue(())
    }
}
