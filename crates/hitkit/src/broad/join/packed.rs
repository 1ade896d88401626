//! The pairs within one set: a grid made by counting sort, with each box packed into four bytes.
//!
//! No box is larger than a cell. Each meets two runs of the sorted boxes: the rest of its own cell with the next,
//! and three cells of the row below. Among such near neighbours, the low byte of each edge tells which lies before
//! which, so one vector addition tests a whole run. What passes is tested again with the true boxes.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};

use super::ruler::{CELL, Ruler};
use crate::broad::keys::Keys;
use crate::broad::lanes::{LANES, Lanes, SetBits, first_lanes};
use crate::broad::{Set, Sink};
use crate::prefetch::prefetch;

const BATCH: usize = 256;

#[derive(Default)]
pub(super) struct Packed {
    /// By rank, with room for a whole last vector: the key and the bytes.
    unsorted: Vec<[u32; 2]>,
    /// For each key the first entry. The first two cells come again after the last, so that no run wraps.
    starts: Vec<u32>,
    /// By entry.
    ranks: Vec<u32>,
    keys: Vec<u32>,
    bytes: Vec<u32>,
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
        let (mask, bytes, ranks) = (keys.size - 1, &self.bytes[..], &self.ranks[..]);
        let starts = [&self.starts[..=mask], &self.starts[2..][..=mask], &self.starts[3..][..=mask]];
        // The end of the first run, and the second.
        let runs = |key: u32| {
            let below = (key + keys.stride - 1) as usize & mask;
            (starts[1][key as usize & mask], starts[0][below], starts[2][below])
        };
        // Each note is an entry, the start of its second run, and the hits in both.
        let (mut notes, mut crowded, mut found) = ([[0u32; 3]; BATCH], [0u32; BATCH], [[0; 2]; BATCH]);
        for first in (0..count).step_by(BATCH) {
            let (mut noted, mut put_off, mut tested) = (0, 0, 0);
            let batch =
                self.keys[first..count.min(first + BATCH)].iter().zip(bytes[first..].windows(LANES + 1));
            for ((&key, own), entry) in batch.zip(first as u32..) {
                let (own_end, below, below_end) = runs(key);
                let (own_len, below_len) = (own_end - entry - 1, below_end - below);
                if own_len | below_len >= LANES as u32 {
                    crowded[put_off % BATCH] = entry;
                    put_off += 1;
                    continue;
                }
                let probe = u32x8::splat(simd, own[0].rotate_left(16)).bitcast();
                let next = &bytes[below as usize..below as usize + LANES];
                let hits = touching(simd, probe, &own[1..]) & ((1 << own_len) - 1)
                    | (touching(simd, probe, next) & ((1 << below_len) - 1)) << LANES;
                notes[noted % BATCH] = [entry, below, hits];
                noted += usize::from(hits != 0);
                tested += own_len + below_len;
            }
            sink.tested += u64::from(tested);
            for entry in crowded[..put_off].iter().map(|&entry| entry as usize) {
                let (own_end, below, below_end) = runs(self.keys[entry]);
                let probe = u32x8::splat(simd, bytes[entry].rotate_left(16)).bitcast();
                for run in [entry + 1..own_end as usize, below as usize..below_end as usize] {
                    sink.tested += run.len() as u64;
                    for at in run.clone().step_by(LANES) {
                        for lane in
                            SetBits(touching(simd, probe, &bytes[at..at + LANES]) & first_lanes(run.end - at))
                        {
                            confirm(simd, set, [ranks[entry], ranks[at + lane]], sink)?;
                        }
                    }
                }
            }
            // One hit of each note at a time, since nobody can predict how many a note has.
            while noted > 0 {
                let found = &mut found[..std::mem::take(&mut noted)];
                for (index, pair) in found.iter_mut().enumerate() {
                    let [entry, below, hits] = notes[index % BATCH];
                    let lane = hits.trailing_zeros();
                    let other =
                        select_unpredictable(lane < 8, entry + 1, below.wrapping_sub(8)).wrapping_add(lane);
                    *pair = [ranks[entry as usize], ranks[other as usize]];
                    for rank in *pair {
                        prefetch(set.boxes, rank as usize);
                        prefetch(set.slots, rank as usize);
                    }
                    notes[noted % BATCH] = [entry, below, hits & (hits - 1)];
                    noted += usize::from(hits & (hits - 1) != 0);
                }
                for &pair in &*found {
                    confirm(simd, set, pair, sink)?;
                }
            }
        }
        ControlFlow::Continue(count == set.boxes.len())
    }

    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, set: Set<'_>, ruler: Ruler, keys: Keys) {
        self.unsorted.resize(set.boxes.len().next_multiple_of(LANES), [0; 2]);
        for (index, unsorted) in self.unsorted.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let measured = ruler.measure(Lanes::gather(simd, set.boxes, index * LANES));
            let [left, top, right, bottom] = measured.edges;
            let bytes = (-left & 0xff) | (-top & 0xff) << 8 | (right & 0xff) << 16 | bottom << 24;
            let (low, high) = measured.keys(simd, keys).interleave(bytes.cast_unsigned());
            low.store_slice(&mut unsorted.as_flattened_mut()[..LANES]);
            high.store_slice(&mut unsorted.as_flattened_mut()[LANES..]);
        }
    }

    /// Gives the number of boxes that have a cell. It needs no SIMD, so it is compiled only once.
    #[inline(never)]
    fn sort(&mut self, len: usize, size: usize) -> usize {
        self.starts.clear();
        self.starts.resize(size + 4, 0);
        let unsorted = &self.unsorted[..len];
        // Counted two places on, so that placing the boxes leaves each cell's start in its own.
        let counts = &mut self.starts[2..=size + 2];
        unsorted.iter().for_each(|&[key, _]| counts[key as usize] += 1);
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        let (count, again) = (self.starts[size + 1] as usize, self.starts[3] as usize);
        let room = len.max(count + again) + LANES;
        for column in
            [&mut self.ranks, &mut self.keys, &mut self.bytes].into_iter().filter(|it| it.len() < room)
        {
            // Enough for the frames to come, without doubling.
            column.reserve_exact(room + room / 16 + 64 - column.len());
            column.resize(column.capacity(), 0);
        }
        // Scattered stores wait for each other and loads do not, so only the ranks are scattered.
        let (next, ranks) = (&mut self.starts[1..=size + 1], &mut self.ranks[..]);
        for (&[key, _], rank) in unsorted.iter().zip(0..) {
            let entry = next[key as usize];
            (next[key as usize], ranks[entry as usize]) = (entry + 1, rank);
        }
        ranks.copy_within(..again, count);
        for ((&rank, key), bytes) in ranks[..count + again].iter().zip(&mut self.keys).zip(&mut self.bytes) {
            [*key, *bytes] = unsorted[rank as usize];
        }
        self.starts[size + 1] = count as u32 + self.starts[1];
        self.starts[size + 2] = count as u32 + self.starts[2];
        count
    }
}

#[inline(always)]
fn confirm<S: Simd>(simd: S, set: Set<'_>, [a, b]: [u32; 2], sink: &mut Sink<'_>) -> ControlFlow<()> {
    let (a, b, slots) = (a as usize, b as usize, &set.slots[..set.boxes.len()]);
    sink.push_if(set.boxes[a].touches_by(simd, set.boxes[b]), slots[a], slots[b])
}
