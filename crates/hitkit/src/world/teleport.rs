//! Teleporting a whole batch, which many games do every frame.

use fearless_simd::{Level, Simd, dispatch};

use super::store::Hot;
use super::{Batch, Group, Store, World, vectors};
use crate::broad::{Box32, Unindexed};
use crate::error::Result;
use crate::math::Vec2;
use crate::prefetch::prefetch;

/// Members of a batch in slots that follow each other.
struct Run<'r> {
    hot: &'r mut [Hot],
    changed_at: &'r mut [u64],
    ranks: &'r [u32],
    xy: &'r [[f64; 2]],
    first_serial: u64,
    /// The group's boxes from the rank `first_rank` on.
    boxes: &'r mut [Box32],
    first_rank: u32,
}

impl World {
    /// Teleports every member.
    ///
    /// # Errors
    ///
    /// If the batch is of another world, or `xy` does not hold one position within the [limits](crate::limits) for
    /// each member.
    pub fn set_positions(&mut self, batch: &Batch, xy: &[f64]) -> Result<()> {
        self.check_positions(batch, xy)?;
        let call = self.begin_call();
        let Some(group) = self.group_of(batch) else { return Ok(()) };
        if self.state.contacts.capacity() > 0 {
            for ((slot, serial), position) in batch.entries().zip(vectors(xy)) {
                if self.state.store.holds(slot, serial) {
                    self.leave_footholds(slot, position);
                }
            }
        }
        let Store { hot, changed_at, .. } = &mut self.state.store;
        let placed = self.broad.expect_moves(group.0, batch.len()).map(|Unindexed { ranks, boxes }| {
            let place = |(slots, index): (std::ops::Range<usize>, usize)| {
                let run = Run {
                    // A restore may have taken slots away, and one that was never in play has no rank.
                    hot: hot.get_mut(slots.start..).unwrap_or_default(),
                    changed_at: changed_at.get_mut(slots.start..).unwrap_or_default(),
                    ranks: ranks.get(slots.start..).unwrap_or_default(),
                    xy: &xy.as_chunks().0[index..][..slots.len()],
                    first_serial: batch[index].serial,
                    boxes,
                    first_rank: 0,
                };
                run.place(group, call)
            };
            batch.runs().map(place).sum::<usize>()
        });
        if placed.is_some() && self.state.store.sleep.sleepers > 0 {
            for (slot, serial) in batch.entries() {
                if self.state.store.holds(slot, serial) {
                    self.state.store.disturb(slot);
                }
            }
        }
        if placed != Some(batch.len()) {
            for ((slot, serial), position) in batch.entries().zip(vectors(xy)) {
                let store = &self.state.store;
                if store.holds(slot, serial) && !(placed.is_some() && store.hot(slot).is_lone(serial, group))
                {
                    self.place_own(slot, position);
                }
            }
        }
        Ok(())
    }
}

impl Run<'_> {
    /// Places those that are [lone](Hot::is_lone) members of `group`, and gives their number.
    #[inline(never)]
    fn place(self, group: Group, call: u64) -> usize {
        let len = self.xy.len().min(self.ranks.len()).min(self.hot.len());
        let (hot, changed_at) = (&mut self.hot[..len], &mut self.changed_at[..len]);
        let (ranks, xy) = (&self.ranks[..len], &self.xy[..len]);
        #[cfg(feature = "parallel")]
        if crate::parallel::parts(len) > 1
            && ranks.iter().zip(ranks[0]..).fold(true, |in_order, (&rank, next)| in_order & (rank == next))
            && let Some(boxes) = self.boxes.get_mut((ranks[0] - self.first_rank) as usize..)
            && boxes.len() >= len
        {
            use rayon::prelude::*;
            const SHARE: usize = crate::parallel::MIN_COLLIDERS / 4;
            let shares = hot
                .par_chunks_mut(SHARE)
                .zip(changed_at.par_chunks_mut(SHARE))
                .zip(boxes.par_chunks_mut(SHARE));
            let place = |(share, ((hot, changed_at), boxes)): (usize, _)| {
                let (first, ranks, xy) = (share * SHARE, &ranks[share * SHARE..], &xy[share * SHARE..]);
                let first_serial = self.first_serial + first as u64;
                Run { hot, changed_at, ranks, xy, first_serial, boxes, first_rank: ranks[0] }
                    .place(group, call)
            };
            return shares.enumerate().map(place).sum();
        }
        let run = Run { hot, changed_at, ranks, xy, ..self };
        // This waits for memory, and wider vectors only make some processors slow their clock.
        dispatch!(Level::baseline(), simd => run.place_each(simd, group, call))
    }

    #[inline(always)]
    fn place_each<S: Simd>(self, simd: S, group: Group, call: u64) -> usize {
        let Run { hot, boxes, first_serial, first_rank, .. } = self;
        let (len, mut skipped) = (hot.len(), 0);
        let (changed_at, ranks, xy) = (&mut self.changed_at[..len], &self.ranks[..len], &self.xy[..len]);
        for index in 0..len {
            // The processor's own prefetching stops at the end of each page.
            prefetch(hot, index + 24);
            let (hot, position) = (&mut hot[index], Vec2::from(xy[index]));
            if hot.is_lone(first_serial + index as u64, group) {
                boxes[(ranks[index] - first_rank) as usize] = hot.edges_at(simd, position).into();
                (hot.position, changed_at[index]) = (position, call);
            } else {
                skipped += 1;
            }
        }
        len - skipped
    }
}
