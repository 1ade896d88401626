//! Which colliders overlap now.

use std::ops::ControlFlow;

use super::{ColliderId, Group, Stats, World};
use crate::broad::Sink;
use crate::error::Result;

/// Two slots as one number, which sorts by the lower and then the higher.
#[inline]
pub(crate) fn pair_key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

#[inline]
pub(crate) fn key_slots(key: u64) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

impl World {
    /// Every two colliders that meet and overlap now, the lower id first, in order.
    pub fn pairs(&self) -> Result<Vec<(ColliderId, ColliderId)>> {
        let mut pairs = Vec::new();
        self.pairs_into(&mut pairs).map(|()| pairs)
    }

    /// The same in place of what `pairs` held.
    pub fn pairs_into(&self, pairs: &mut Vec<(ColliderId, ColliderId)>) -> Result<()> {
        // If another thread has the world's buffer, a new one is better than a wait.
        let (mut shared, mut own) = (self.pair_keys.try_lock().ok(), Vec::new());
        let keys = shared.as_deref_mut().unwrap_or(&mut own);
        let stats = self.overlapping_keys(self.group_pairs().map(|(a, b, _)| (a, b)), keys)?;
        self.record(stats);
        pairs.clear();
        pairs.extend(keys.iter().map(|&key| key_slots(key)).map(|(a, b)| (self.handle(a), self.handle(b))));
        Ok(())
    }

    /// The colliders that meet and overlap this one now, in order. It serves for lasting damage.
    pub fn overlapping(&self, collider: ColliderId) -> Result<Vec<ColliderId>> {
        let (slot, store) = (self.slot("collider", collider)?, &self.state.store);
        let mut found = Vec::new();
        for (group, _) in self.groups_met_by(slot) {
            self.broad.query(group.0, store.hot(slot).bounds(), &mut |other| {
                found.extend((!store.are_kin(slot, other) && store.overlap(slot, other)).then_some(other));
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
        let (store, mut exact_tests) = (&self.state.store, 0);
        keys.clear();
        let candidate_pairs = self.join(groups, &mut |candidates| {
            let mut count = keys.len();
            keys.resize(count + candidates.len(), 0);
            for &[a, b] in candidates {
                keys[count] = pair_key(a, b);
                count += usize::from(!store.are_kin(a, b) && store.overlap(a, b));
            }
            keys.truncate(count);
            exact_tests += candidates.len() as u64;
            if count > self.max_results { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let candidate_pairs = candidate_pairs.ok_or_else(|| self.too_many("pairs"))?;
        keys.sort_unstable();
        Ok(Stats { colliders: 0, candidate_pairs, exact_tests, hits: keys.len() as u64 })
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
