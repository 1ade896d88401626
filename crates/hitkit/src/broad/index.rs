//! One group's boxes, in a layout's order, with the changes made since it was built.

use std::ops::{ControlFlow, Range};

use fearless_simd::Simd;

use super::layout::Layout;
use super::table::{Probe, Table};
use super::{Box32, BroadPhase, Sink};

pub(super) struct Index {
    pub table: Table,
    pub layout: Layout,
    /// Holds every box, and maybe more.
    pub extent: Box32,
    /// For each rank in the group, its entry in the table.
    entries: Vec<u32>,
    /// The entries that the layout knows. Those after are *loose*: new, or moved out of place, and seen by
    /// every query.
    sorted: usize,
    max_loose: usize,
}

impl Index {
    pub fn new(kind: BroadPhase) -> Self {
        let layout = Layout::new(kind);
        Self {
            table: Table::default(),
            layout,
            extent: Box32::EMPTY,
            entries: Vec::new(),
            sorted: 0,
            max_loose: 0,
        }
    }

    #[inline(always)]
    pub fn build<S: Simd>(&mut self, simd: S, slots: &[u32], boxes: &[Box32]) {
        self.entries.resize(slots.len(), 0);
        self.extent = self.layout.build(simd, boxes, &mut self.entries);
        self.table.fill(&self.entries, slots, boxes);
        self.sorted = slots.len();
        // Queries pay for each loose box, and moves for each rebuild. The square root balances the two.
        self.max_loose = 16 + 2 * slots.len().isqrt();
    }

    #[inline(always)]
    pub fn loose(&self) -> Range<usize> {
        self.sorted..self.table.len()
    }

    /// Whether so much has changed that it is better built again.
    #[inline]
    pub fn is_worn(&self) -> bool {
        self.loose().len() > self.max_loose || 2 * self.entries.len() < self.sorted
    }

    pub fn push(&mut self, slot: u32, bounds: Box32) {
        self.extent = self.extent.union(bounds);
        self.entries.push(self.table.push(slot, bounds));
    }

    pub fn swap_remove(&mut self, rank: usize) {
        self.table.set(self.entries.swap_remove(rank) as usize, Box32::EMPTY);
    }

    pub fn update(&mut self, rank: usize, slot: u32, bounds: Box32) {
        self.extent = self.extent.union(bounds);
        let entry = self.entries[rank] as usize;
        if entry >= self.sorted || self.layout.absorb(entry, bounds) {
            self.table.set(entry, bounds);
        } else {
            self.table.set(entry, Box32::EMPTY);
            self.entries[rank] = self.table.push(slot, bounds);
        }
    }

    #[inline(always)]
    pub fn query<S: Simd>(&self, simd: S, region: Box32, visit: &mut dyn FnMut(u32)) {
        let (view, probe) = (self.table.view(), Probe::new(simd, region));
        let mut visit = |slot| {
            visit(slot);
            ControlFlow::Continue(())
        };
        let _ = self.layout.ranges(
            region,
            #[inline(always)]
            |range| view.scan(simd, probe, range, &mut visit),
        );
        let _ = view.scan(simd, probe, self.loose(), visit);
    }

    /// Pairs a box with those that it touches among the sorted entries from `first` on.
    #[inline(always)]
    fn pair<S: Simd>(
        &self,
        simd: S,
        slot: u32,
        bounds: Box32,
        first: usize,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        let (view, probe) = (self.table.view(), Probe::new(simd, bounds));
        self.layout.ranges(
            bounds,
            #[inline(always)]
            |range| view.pair(simd, slot, probe, range.start.max(first)..range.end, sink),
        )
    }

    #[inline(always)]
    pub fn pairs_with<S: Simd>(
        &self,
        simd: S,
        slots: &[u32],
        boxes: &[Box32],
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        for (&slot, &bounds) in slots.iter().zip(boxes) {
            self.pair(simd, slot, bounds, 0, sink)?;
            self.table.view().pair(simd, slot, Probe::new(simd, bounds), self.loose(), sink)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub fn own_pairs<S: Simd>(&self, simd: S, sink: &mut Sink<'_>) -> ControlFlow<()> {
        let view = self.table.view();
        let mut first = 0;
        if let Layout::Grid(grid) = &self.layout {
            grid.own_pairs(simd, view, sink)?;
            first = self.sorted;
        }
        for entry in (first..self.table.len()).filter(|&entry| !view.get(entry).is_empty()) {
            let (slot, bounds) = (view.slots[entry], view.get(entry));
            let is_loose = entry >= self.sorted;
            self.pair(simd, slot, bounds, if is_loose { 0 } else { entry + 1 }, sink)?;
            if is_loose {
                view.pair(simd, slot, Probe::new(simd, bounds), entry + 1..self.table.len(), sink)?;
            }
        }
        ControlFlow::Continue(())
    }
}
