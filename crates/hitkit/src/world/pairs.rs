//! Which colliders overlap now.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::store::Name;
use super::{ColliderId, Flags, Group, Stats, Store, World};
use crate::broad::{Sink, key_slots, pair_key, sort_keys};
use crate::error::{Result, check};

#[inline(always)]
fn handles(world: u32, names: &[Name], key: u64) -> (ColliderId, ColliderId) {
    let (a, b) = key_slots(key);
    (ColliderId::new(world, names, a), ColliderId::new(world, names, b))
}

/// Puts first in `keys` those of the pairs that overlap and are not kin, and gives their number.
#[inline(never)]
fn keep_overlapping(store: &Store, pairs: &[[u32; 2]], keys: &mut [u64]) -> usize {
    #[inline(never)]
    fn in_full(store: &Store, a: u32, b: u32) -> bool {
        !store.are_excepted(a, b) && store.overlap(a, b)
    }
    let (hot, mut count) = (&store.hot[..], 0);
    store.each_pair(
        pairs,
        #[inline(always)]
        |a, b| {
            let (first, second) = (&hot[a as usize], &hot[b as usize]);
            let odd = ((first.flags ^ Flags::BLOCK) | (second.flags ^ Flags::BLOCK))
                & (Flags::BLOCK | Flags::EXCEPTED);
            keys[count] = pair_key(a, b);
            count += usize::from(if odd == 0 { first.block_overlaps(second) } else { in_full(store, a, b) });
        },
    );
    count
}

impl World {
    /// Every two colliders that meet and overlap now, the lower id first, in order.
    ///
    /// # Errors
    ///
    /// If there are more than [`max_results`](Self::max_results).
    pub fn pairs(&self) -> Result<Vec<(ColliderId, ColliderId)>> {
        let mut pairs = Vec::new();
        self.pairs_into(&mut pairs).map(|()| pairs)
    }

    /// The same in place of what `pairs` held.
    ///
    /// # Errors
    ///
    /// As for [`pairs`](Self::pairs).
    pub fn pairs_into(&self, pairs: &mut Vec<(ColliderId, ColliderId)>) -> Result<()> {
        // If another thread has the world's buffer, a new one is better than a wait.
        let (mut shared, mut own) = (self.pair_keys.try_lock().ok(), Vec::new());
        let keys = shared.as_deref_mut().unwrap_or(&mut own);
        let stats = self.overlapping_keys(self.group_pairs().map(|(a, b, _)| (a, b)), keys)?;
        if keys.len() > pairs.capacity() {
            // Twice their size, for the copy that a package makes.
            check::room("world", keys.len(), 2 * size_of::<[ColliderId; 2]>() as u64, "pairs")?;
        }
        self.record(stats);
        pairs.clear();
        let (world, names) = (self.id, &self.state.store.names[..]);
        #[cfg(feature = "parallel")]
        if crate::parallel::parts(4 * keys.len()) > 1 {
            use rayon::prelude::*;
            pairs.par_extend(keys.par_iter().map(|&key| handles(world, names, key)));
            return Ok(());
        }
        pairs.extend(keys.iter().map(move |&key| handles(world, names, key)));
        Ok(())
    }

    /// The colliders that meet and overlap this one now, in order. It serves for lasting damage.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn overlapping(&self, collider: ColliderId) -> Result<Vec<ColliderId>> {
        let (slot, store) = (self.slot("collider", collider)?, &self.state.store);
        let mut found = Vec::new();
        for (group, _) in self.groups_met_by(slot) {
            self.broad.query(group.0, store.hot(slot).bounds(), &mut |other| {
                found.extend(
                    (!store.are_excepted(slot, other) && store.overlap(slot, other)).then_some(other),
                );
            });
        }
        Ok(self.sorted_handles(found))
    }

    /// Puts in `keys`, sorted, the pairs from these groups that overlap and are not kin.
    fn overlapping_keys(
        &self,
        groups: impl Iterator<Item = (Group, Group)>,
        keys: &mut Vec<u64>,
    ) -> Result<Stats> {
        let (store, exact_tests) = (&self.state.store, AtomicU64::new(0));
        let test = |candidates: &[[u32; 2]], keys: &mut Vec<u64>| {
            let first = keys.len();
            keys.resize(first + candidates.len(), 0);
            let count = keep_overlapping(store, candidates, &mut keys[first..]);
            keys.truncate(first + count);
            exact_tests.fetch_add(candidates.len() as u64, Ordering::Relaxed);
            if keys.len() > self.max_results { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        keys.clear();
        let mut candidate_pairs = 0;
        for (a, b) in groups {
            let tested =
                self.broad.tested_pairs([a.0, b.0], &test, keys).filter(|_| keys.len() <= self.max_results);
            candidate_pairs += tested.ok_or_else(|| self.too_many("pairs"))?;
        }
        sort_keys(keys, store.hot.len());
        Ok(Stats {
            colliders: 0,
            candidate_pairs,
            exact_tests: exact_tests.into_inner(),
            hits: keys.len() as u64,
        })
    }

    /// Hands `take` the pairs from these groups whose boxes touch. Gives the boxes compared, unless it breaks off.
    pub(super) fn join(
        &self,
        mut groups: impl Iterator<Item = (Group, Group)>,
        take: &mut dyn FnMut(&[[u32; 2]]) -> ControlFlow<()>,
    ) -> Option<u64> {
        let mut sink = Sink::new(take);
        groups.try_for_each(|(a, b)| self.broad.pairs(a.0, b.0, &mut sink)).continue_value()?;
        sink.flush().continue_value().map(|()| sink.tested)
    }
}
