//! The pairs between two sets: the fewer boxes are stamped onto a grid, and each of the others reads one cell.
//!
//! A stamp is grown by the size of the others, so that the cell of a top-left corner lists all that its box can
//! touch. Most cells are empty, and no step branches on what it finds.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u32x8};

use super::ruler::{CELL, CELL_BITS, Ruler, common_size};
use crate::broad::keys::Keys;
use crate::broad::lanes::{LANES, Lanes, SetBits, first_lanes};
use crate::broad::sink::BATCH;
use crate::broad::{Box32, Set, Sink};

/// The most cells that a stamp may be wide or high.
const MAX_SPAN: usize = 8;

pub(super) struct Plan {
    pub few: Ruler,
    pub many: Ruler,
    keys: Keys,
}

impl Plan {
    pub fn new(few: &[Box32], many: &[Box32]) -> Self {
        // Finer cells cost more to stamp and spare more tests.
        let cells_across = ((many.len() as f32 / few.len() as f32).sqrt() / 2.0).clamp(1.5, 4.0);
        let (own, reach) = (common_size(few), common_size(many));
        let scale = [0, 1].map(|axis| Ruler::scale(own[axis] + reach[axis], CELL * cells_across));
        let most = [0, 1].map(|axis| f32::ceil(reach[axis] * scale[axis]));
        let room = CELL * (MAX_SPAN - 1) as f32 - 2.0;
        let stamps = (few.len() as f32 * (cells_across + 1.0) * (cells_across + 1.0)) as usize;
        Self {
            few: Ruler { scale, most: most.map(|most| room - most) },
            many: Ruler { scale, most },
            keys: Keys::at_least(stamps.max(8 * MAX_SPAN * MAX_SPAN)),
        }
    }
}

#[derive(Default)]
pub(super) struct Stencil {
    /// For each key, the first stamp of its list. Stamp 0 ends a list.
    heads: Vec<u32>,
    /// The rank of a box, and the next stamp.
    stamps: Vec<[u32; 2]>,
    /// By rank.
    stamped: Vec<Stamped>,
}

/// A box in the form that is quickest to test against.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Stamped {
    /// The most that the left and top of a box that touches it can be, and its negated right and bottom.
    limits: [f32; 4],
    slot: u32,
}

impl Stamped {
    #[inline(always)]
    fn touches<S: Simd>(&self, simd: S, other: &Box32) -> bool {
        let signs = f32x4::from_slice(simd, &[1.0, 1.0, -1.0, -1.0]);
        (f32x4::from_slice(simd, &other.0) * signs)
            .simd_gt(f32x4::from_slice(simd, &self.limits))
            .to_bitmask()
            == 0
    }
}

impl Stencil {
    /// Pairs the boxes that the plan's rulers measure, and says for each set whether that was all of it.
    #[inline(always)]
    pub fn pairs<S: Simd>(
        &mut self,
        simd: S,
        few: Set<'_>,
        many: Set<'_>,
        plan: &Plan,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<(), [bool; 2]> {
        let (took_few, mut taken) = (self.stamp(simd, few.boxes, plan), 0);
        self.stamped.clear();
        self.stamped.extend(few.boxes.iter().zip(few.slots).map(
            |(&Box32([left, top, right, bottom]), &slot)| Stamped {
                limits: [right, bottom, -left, -top],
                slot,
            },
        ));
        let (heads, stamps, stamped) = (&self.heads[..], &self.stamps[..], &self.stamped[..]);
        let (ruler, table) = (plan.many, plan.keys);
        // By place in the batch, the key and then the next stamp to test against; and the places that have one.
        let (mut next, mut places) = ([0; BATCH], [0u8; BATCH]);
        for (boxes, slots) in many.boxes.chunks(BATCH).zip(many.slots.chunks(BATCH)) {
            let (slots, mut is_scattered) = (&slots[..boxes.len()], false);
            next.fill(table.size as u32);
            for eighth in 0..boxes.len().div_ceil(LANES) {
                let first = eighth % (BATCH / LANES) * LANES;
                let eight = Lanes::gather(simd, boxes, first);
                let measured = ruler.measure(eight);
                let cells = measured.keys(simd, table);
                taken += measured.lanes().count_ones() as usize;
                // Bullets that were fired together share a cell, and so can share their tests.
                if cells.simd_eq(cells[0]).all_true() {
                    let mut stamp = heads[cells[0] as usize];
                    while stamp != 0 {
                        let [rank, later] = stamps[stamp as usize];
                        let lanes = eight.touching(Lanes::splat(simd, few.boxes[rank as usize]));
                        sink.push_lanes(lanes, &slots[first..], few.slots[rank as usize])?;
                        (stamp, sink.tested) = (later, sink.tested + LANES as u64);
                    }
                } else {
                    cells.store_slice(&mut next[first..first + LANES]);
                    is_scattered = true;
                }
            }
            let mut count = if is_scattered { look_up(simd, heads, &mut next, &mut places) } else { 0 };
            while count > 0 {
                sink.tested += count as u64;
                let (room, mut found) = (sink.room(), 0);
                for index in 0..std::mem::take(&mut count).min(BATCH) {
                    let place = usize::from(places[index]);
                    let [rank, later] = stamps[next[place] as usize];
                    let other = &stamped[rank as usize];
                    room[found % BATCH] = [slots[place], other.slot];
                    found += usize::from(other.touches(simd, &boxes[place]));
                    (next[place], places[count % BATCH]) = (later, place as u8);
                    count += usize::from(later != 0);
                }
                sink.keep(found)?;
            }
        }
        ControlFlow::Continue([took_few, taken == many.boxes.len()])
    }

    /// Says whether every box was taken.
    #[inline(always)]
    fn stamp<S: Simd>(&mut self, simd: S, boxes: &[Box32], plan: &Plan) -> bool {
        self.heads.clear();
        self.heads.resize(plan.keys.size + 1, 0);
        let (keys, mut used, mut took_all) = (plan.keys, 1, true);
        let [reach_x, reach_y] = plan.many.most.map(|most| most as i32 + 1);
        for first in (0..boxes.len()).step_by(LANES) {
            let measured = plan.few.measure(Lanes::gather(simd, boxes, first));
            took_all &= measured.lanes() == first_lanes(boxes.len() - first);
            let [left, top, right, bottom] = measured.edges;
            let (left, top) = ((left - reach_x) >> CELL_BITS, (top - reach_y) >> CELL_BITS);
            let (right, bottom) = ((right >> CELL_BITS) + 1, (bottom >> CELL_BITS) + 1);
            let needed = used + LANES * MAX_SPAN * MAX_SPAN;
            if self.stamps.len() < needed {
                self.stamps.resize(2 * needed, [0; 2]);
            }
            let (heads, stamps) = (&mut self.heads[..], &mut self.stamps[..]);
            for lane in SetBits(measured.lanes()).map(|lane| lane % LANES) {
                for y in top[lane]..bottom[lane] {
                    for x in left[lane]..right[lane] {
                        let next = std::mem::replace(&mut heads[keys.of(x, y)], used as u32);
                        stamps[used] = [(first + lane) as u32, next];
                        used += 1;
                    }
                }
            }
        }
        took_all
    }
}

/// Turns each key into its first stamp, lists the places that have one, and gives their number.
#[inline(always)]
fn look_up<S: Simd>(simd: S, heads: &[u32], keys: &mut [u32; BATCH], places: &mut [u8; BATCH]) -> usize {
    for eight in keys.as_chunks_mut::<LANES>().0 {
        for key in eight {
            *key = heads[*key as usize];
        }
    }
    let mut count = 0;
    for first in (0..BATCH).step_by(LANES) {
        let lanes = !u32x8::from_slice(simd, &keys[first..first + LANES]).simd_eq(0).to_bitmask() as u8;
        let listed = LISTS[usize::from(lanes)] + first as u64 * 0x0101_0101_0101_0101;
        places[count.min(BATCH - LANES)..][..LANES].copy_from_slice(&listed.to_le_bytes());
        count += lanes.count_ones() as usize;
    }
    count
}

/// For each byte, the numbers of its bits that are set, a byte each.
static LISTS: [u64; 256] = {
    let (mut lists, mut bits) = ([0; 256], 1usize);
    while bits < lists.len() {
        lists[bits] = lists[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    lists
};
