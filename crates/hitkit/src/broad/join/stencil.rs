//! The pairs between two sets: the fewer boxes are stamped onto a grid, and each of the others reads one cell.
//!
//! A stamp is grown by the size of the others, so that the cell of a top-left corner lists all that its box can
//! touch. Most cells are empty, and no step branches on what it finds.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;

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
        let most = [0, 1].map(|axis| libm::ceilf(reach[axis] * scale[axis]));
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
        let (heads, stamps) = (&self.heads[..], &self.stamps[..]);
        let (few_slots, mut keys, mut places) = (&few.slots[..few.boxes.len()], [0; BATCH], [0u8; BATCH]);
        // Each is a place in the batch, and the next stamp to test it against.
        let mut tests = [[0; 2]; BATCH];
        let (ruler, table) = (plan.many, plan.keys);
        for (boxes, slots) in many.boxes.chunks(BATCH).zip(many.slots.chunks(BATCH)) {
            let (slots, mut count) = (&slots[..boxes.len()], 0);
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
                        let [rank, next] = stamps[stamp as usize];
                        let lanes = eight.touching(Lanes::splat(simd, few.boxes[rank as usize]));
                        sink.push_lanes(lanes, &slots[first..], few_slots[rank as usize])?;
                        (stamp, sink.tested) = (next, sink.tested + LANES as u64);
                    }
                } else {
                    cells.store_slice(&mut keys[first..first + LANES]);
                    for lane in 0..LANES {
                        places[count % BATCH] = (first + lane) as u8;
                        count += usize::from(heads[keys[first + lane] as usize] != 0);
                    }
                }
            }
            for index in 0..count.min(BATCH) {
                tests[index] = [places[index].into(), heads[keys[usize::from(places[index])] as usize]];
            }
            while count > 0 {
                sink.tested += count as u64;
                let (room, mut found) = (sink.room(), 0);
                for index in 0..std::mem::take(&mut count).min(BATCH) {
                    let [place, stamp] = tests[index];
                    let [rank, next] = stamps[stamp as usize];
                    room[found % BATCH] = [slots[place as usize], few_slots[rank as usize]];
                    found += usize::from(boxes[place as usize].touches_by(simd, few.boxes[rank as usize]));
                    tests[count % BATCH] = [place, next];
                    count += usize::from(next != 0);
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
