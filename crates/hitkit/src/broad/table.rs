//! Boxes in columns, scanned eight at a time.

use std::ops::{ControlFlow, Range};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::{Box32, Sink};

pub(super) const LANES: usize = 8;

/// Each column has [`LANES`] spare entries at its end, so a vector can be read from any entry.
#[derive(Default)]
pub(super) struct Table {
    columns: [Vec<f32>; 4],
    slots: Vec<u32>,
}

impl Table {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Puts the box of each rank at the entry that `entries` gives it.
    #[inline(always)]
    pub fn fill(&mut self, entries: &[u32], slots: &[u32], boxes: &[Box32]) {
        let len = slots.len();
        self.resize(len);
        let [a, b, c, d] = &mut self.columns;
        let (columns, own_slots) =
            ([&mut a[..len], &mut b[..len], &mut c[..len], &mut d[..len]], &mut self.slots[..len]);
        let [a, b, c, d] = columns;
        for ((&entry, &slot), bounds) in entries.iter().zip(slots).zip(boxes) {
            let entry = entry as usize;
            own_slots[entry] = slot;
            [a[entry], b[entry], c[entry], d[entry]] = bounds.0;
        }
    }

    fn resize(&mut self, len: usize) {
        self.slots.resize(len, 0);
        self.columns.iter_mut().for_each(|column| column.resize(len + LANES, 0.0));
    }

    pub fn push(&mut self, slot: u32, bounds: Box32) -> u32 {
        let entry = self.len();
        self.resize(entry + 1);
        self.slots[entry] = slot;
        self.set(entry, bounds);
        entry as u32
    }

    #[inline]
    pub fn set(&mut self, entry: usize, bounds: Box32) {
        self.columns.iter_mut().zip(bounds.0).for_each(|(column, value)| column[entry] = value);
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        let (len, [a, b, c, d]) = (self.len() + LANES, &self.columns);
        View { columns: [&a[..len], &b[..len], &c[..len], &d[..len]], slots: &self.slots }
    }
}

/// The columns cut to one length, so that one bounds check serves for all four.
#[derive(Clone, Copy)]
pub(super) struct View<'t> {
    pub columns: [&'t [f32]; 4],
    pub slots: &'t [u32],
}

/// A box in every lane.
#[derive(Clone, Copy)]
pub(super) struct Probe<S: Simd>([f32x8<S>; 4]);

impl<S: Simd> Probe<S> {
    #[inline(always)]
    pub fn new(simd: S, Box32([a, b, c, d]): Box32) -> Self {
        Self([f32x8::splat(simd, a), f32x8::splat(simd, b), f32x8::splat(simd, c), f32x8::splat(simd, d)])
    }
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
}

impl View<'_> {
    #[inline(always)]
    pub fn get(self, entry: usize) -> Box32 {
        let [a, b, c, d] = self.columns;
        Box32([a[entry], b[entry], c[entry], d[entry]])
    }

    /// A bit for each of the boxes from `entry` on that touches the probe.
    #[inline(always)]
    pub fn touching<S: Simd>(self, simd: S, Probe(probe): Probe<S>, entry: usize) -> u32 {
        let ([a, b, c, d], at) = (self.columns, entry..entry + LANES);
        let x = f32x8::from_slice(simd, &a[at.clone()]).simd_le(probe[2])
            & f32x8::from_slice(simd, &c[at.clone()]).simd_ge(probe[0]);
        let y = f32x8::from_slice(simd, &b[at.clone()]).simd_le(probe[3])
            & f32x8::from_slice(simd, &d[at]).simd_ge(probe[1]);
        (x & y).to_bitmask() as u32
    }

    /// Visits the slot of each box in `entries` that touches the probe.
    #[inline(always)]
    pub fn scan<S: Simd>(
        self,
        simd: S,
        probe: Probe<S>,
        entries: Range<usize>,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut at = entries.start;
        while at < entries.end {
            let mut hits = self.touching(simd, probe, at) & first_lanes(entries.end - at);
            while hits != 0 {
                visit(self.slots[at + hits.trailing_zeros() as usize])?;
                hits &= hits - 1;
            }
            at += LANES;
        }
        ControlFlow::Continue(())
    }

    /// Pairs `slot`, whose box is the probe, with each box in `entries` that it touches.
    #[inline(always)]
    pub fn pair<S: Simd>(
        self,
        simd: S,
        slot: u32,
        probe: Probe<S>,
        entries: Range<usize>,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        sink.tested += entries.len() as u64;
        self.scan(
            simd,
            probe,
            entries,
            #[inline(always)]
            |other| sink.push(slot, other),
        )
    }
}
