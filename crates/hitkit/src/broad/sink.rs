//! Where pairs go.

use std::ops::ControlFlow;

use super::lanes::{LANES, SetBits, first_lanes};

/// The most pairs that can be added at once.
pub(super) const BATCH: usize = 256;
const CAPACITY: usize = 2 * BATCH;

/// Hands pairs of slots on in small batches. That keeps the exact tests out of the SIMD loops, and lets a caller
/// refuse a flood of pairs before it takes any memory.
pub(crate) struct Sink<'s> {
    buffer: [[u32; 2]; CAPACITY],
    len: usize,
    take: &'s mut dyn FnMut(&[[u32; 2]]) -> ControlFlow<()>,
    /// The pairs of boxes compared so far.
    pub tested: u64,
}

impl<'s> Sink<'s> {
    pub fn new(take: &'s mut dyn FnMut(&[[u32; 2]]) -> ControlFlow<()>) -> Self {
        Self { buffer: [[0; 2]; CAPACITY], len: 0, take, tested: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, a: u32, b: u32) -> ControlFlow<()> {
        self.push_if(true, a, b)
    }

    /// It does not branch on `wanted`, which is often a toss-up.
    #[inline(always)]
    pub(super) fn push_if(&mut self, wanted: bool, a: u32, b: u32) -> ControlFlow<()> {
        self.room()[0] = [a, b];
        self.keep(usize::from(wanted))
    }

    /// Pairs `other` with each of the first eight slots that has a bit in `lanes`.
    #[inline(always)]
    pub(super) fn push_lanes(&mut self, lanes: u32, slots: &[u32], other: u32) -> ControlFlow<()> {
        let (room, slots) = (self.room(), &slots[..LANES]);
        if lanes == first_lanes(LANES) {
            (0..LANES).for_each(|lane| room[lane] = [slots[lane], other]);
        } else {
            SetBits(lanes).zip(room).for_each(|(lane, pair)| *pair = [slots[lane % LANES], other]);
        }
        self.keep(lanes.count_ones() as usize)
    }

    /// Where to write pairs, to [`keep`](Self::keep) afterwards.
    #[inline(always)]
    pub(super) fn room(&mut self) -> &mut [[u32; 2]; BATCH] {
        self.buffer[self.len % BATCH..].first_chunk_mut().expect("half the buffer is always free")
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, count: usize) -> ControlFlow<()> {
        self.len += count;
        if self.len >= BATCH { self.flush() } else { ControlFlow::Continue(()) }
    }

    pub fn flush(&mut self) -> ControlFlow<()> {
        (self.take)(&self.buffer[..std::mem::take(&mut self.len)])
    }
}
