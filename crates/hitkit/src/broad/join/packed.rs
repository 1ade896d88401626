//! The pairs within one set: a grid made by counting sort, with each box packed into four bytes.
//!
//! No box is larger than a cell. Each meets two runs of the sorted boxes: the rest of its own cell with the next,
//! and three cells of the row below. Among such near neighbours, the low byte of each edge tells which lies before
//! which, so one vector addition tests a whole run. What passes is tested again with the true boxes.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};

use super::ruler::{CELL, Ruler};
use crate::broad::keys::Keys;
use crate::broad::lanes::{LANES, Lanes, SetBits, first_lanes};
use crate::broad::{Set, Sink};

const BATCH: usize = 256;

#[derive(Default)]
pub(super) struct Packed {
    /// By rank, with room for a whole last vector.
    keys: Vec<u32>,
    bytes: Vec<u32>,
    /// For each key the first entry. The first two cells come again after the last, so that no run wraps.
    starts: Vec<u32>,
    /// By entry: the bytes, and the key with the rank.
    sorted_bytes: Vec<u32>,
    sorted: Vec<[u32; 2]>,
}

/// A bit for each of the first eight packed boxes that may touch the probe.
///
/// The bytes of a box are its negated left and top, then its right and bottom. Added to those of another with its
/// halves swapped, they give the four overlaps.
#[inline(always)]
fn touching<S: Simd>(simd: S, probe: u8x32<S>, bytes: &[u32]) -> u32 {
    let overlaps: u32x8<S> = (u32x8::from_slice(simd, bytes).bitcast::<u8x32<S>>() + probe).bitcast();
    (overlaps & 0x8080_8080).simd_eq(0).to_bitmask() as u32
}

impl Packed {
    pub fn ruler(size: [f32; 2]) -> Ruler {
        Ruler { scale: size.map(|side| Ruler::scale(side, CELL - 1.0)), most: [CELL - 1.0; 2] }
    }

    /// Pairs the boxes that the ruler measures, and says whether that was all of them.
    #[inline(always)]
    pub fn pairs<S: Simd>(
        &mut self,
        simd: S,
        set: Set<'_>,
        ruler: Ruler,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<(), bool> {
        let keys = Keys::at_least(set.boxes.len());
        self.pack(simd, set, ruler, keys);
        let count = self.sort(set.boxes.len(), keys.size);
        let (starts, bytes, sorted) = (&self.starts[..], &self.sorted_bytes[..], &self.sorted[..]);
        let runs = |key: u32| {
            let (key, below) = (key as usize, (key + keys.stride - 1) as usize & (keys.size - 1));
            (starts[key + 2] as usize, starts[below] as usize, starts[below + 3] as usize)
        };
        // Each is an entry, the start of its second run, and the hits in both.
        let mut notes = [[0u32; 3]; BATCH];
        for first in (0..count).step_by(BATCH) {
            let (mut noted, mut tested, end) = (0, 0, count.min(first + BATCH));
            for (entry, &[key, _]) in (first..end).zip(&sorted[first..end]) {
                let (own, (own_end, below, below_end)) = (&bytes[entry..entry + LANES + 1], runs(key));
                let probe = u32x8::splat(simd, own[0].rotate_left(16)).bitcast();
                let (own_len, below_len) = (own_end - (entry + 1), below_end - below);
                tested += own_len + below_len;
                if own_len | below_len < LANES {
                    let hits = touching(simd, probe, &own[1..]) & ((1 << own_len) - 1)
                        | (touching(simd, probe, &bytes[below..below + LANES]) & ((1 << below_len) - 1))
                            << LANES;
                    notes[noted % BATCH] = [entry as u32, below as u32, hits];
                    noted += usize::from(hits != 0);
                    continue;
                }
                for (start, end) in [(entry + 1, own_end), (below, below_end)] {
                    for at in (start..end).step_by(LANES) {
                        for lane in
                            SetBits(touching(simd, probe, &bytes[at..at + LANES]) & first_lanes(end - at))
                        {
                            confirm(simd, set, sorted[entry][1], sorted[at + lane][1], sink)?;
                        }
                    }
                }
            }
            sink.tested += tested as u64;
            // One hit of each note at a time, since nobody can predict how many a note has.
            while noted > 0 {
                for index in 0..std::mem::take(&mut noted) {
                    let [entry, below, hits] = notes[index % BATCH];
                    let lane = hits.trailing_zeros();
                    let other = std::hint::select_unpredictable(lane < 8, entry + 1, below.wrapping_sub(8))
                        .wrapping_add(lane);
                    confirm(simd, set, sorted[entry as usize][1], sorted[other as usize][1], sink)?;
                    notes[noted % BATCH] = [entry, below, hits & (hits - 1)];
                    noted += usize::from(hits & (hits - 1) != 0);
                }
            }
        }
        ControlFlow::Continue(count == set.boxes.len())
    }

    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, set: Set<'_>, ruler: Ruler, keys: Keys) {
        let len = set.boxes.len().next_multiple_of(LANES);
        self.keys.resize(len, 0);
        self.bytes.resize(len, 0);
        let outputs =
            self.keys.as_chunks_mut::<LANES>().0.iter_mut().zip(self.bytes.as_chunks_mut::<LANES>().0);
        for (index, (own_keys, bytes)) in outputs.enumerate() {
            let measured = ruler.measure(Lanes::gather(simd, set.boxes, index * LANES));
            let [left, top, right, bottom] = measured.edges;
            let packed = (-left & 0xff) | (-top & 0xff) << 8 | (right & 0xff) << 16 | bottom << 24;
            measured.keys(simd, keys).store_slice(own_keys);
            packed.cast_unsigned().store_slice(bytes);
        }
    }

    /// Gives the number of boxes that have a cell. It needs no SIMD, so it is compiled only once.
    #[inline(never)]
    fn sort(&mut self, len: usize, size: usize) -> usize {
        self.starts.clear();
        self.starts.resize(size + 4, 0);
        self.sorted.resize(len, [0; 2]);
        self.sorted_bytes.resize(len, 0);
        let (keys, starts) = (&self.keys[..len], &mut self.starts[..=size]);
        keys.iter().for_each(|&key| starts[key as usize] += 1);
        let mut sum = 0;
        for four in starts.chunks_exact_mut(4) {
            for start in four {
                sum += *start;
                *start = sum;
            }
        }
        starts[size] += sum;
        let (sorted, sorted_bytes) = (&mut self.sorted[..len], &mut self.sorted_bytes[..len]);
        for (rank, (&key, &bytes)) in keys.iter().zip(&self.bytes).enumerate().rev() {
            starts[key as usize] -= 1;
            let entry = starts[key as usize] as usize;
            (sorted[entry], sorted_bytes[entry]) = ([key, rank as u32], bytes);
        }

        let (count, again) = (starts[size] as usize, starts[2] as usize);
        self.starts[size + 1] = sum + self.starts[1];
        self.starts[size + 2] = sum + self.starts[2];
        self.sorted.truncate(count);
        self.sorted_bytes.truncate(count);
        // Room for this frame's and the next's, without doubling the whole.
        if self.sorted.capacity() < count + again + LANES {
            self.sorted.reserve_exact(2 * again + 64 + count / 16);
        }
        self.sorted_bytes.reserve_exact(self.sorted.capacity() - count);
        self.sorted.extend_from_within(..again);
        self.sorted_bytes.extend_from_within(..again);
        self.sorted_bytes.extend([0; LANES]);
        count
    }
}

#[inline(always)]
fn confirm<S: Simd>(simd: S, set: Set<'_>, a: u32, b: u32, sink: &mut Sink<'_>) -> ControlFlow<()> {
    let (a, b, slots) = (a as usize, b as usize, &set.slots[..set.boxes.len()]);
    sink.push_if(set.boxes[a].touches_by(simd, set.boxes[b]), slots[a], slots[b])
}
