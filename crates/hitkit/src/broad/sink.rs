//! Where pairs go.

use std::ops::ControlFlow;

const CAPACITY: usize = 256;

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
        self.buffer[self.len % CAPACITY] = [a, b];
        self.len += usize::from(wanted);
        if self.len == CAPACITY { self.flush() } else { ControlFlow::Continue(()) }
    }

    pub fn flush(&mut self) -> ControlFlow<()> {
        (self.take)(&self.buffer[..std::mem::take(&mut self.len)])
    }
}
