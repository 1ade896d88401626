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

/// Sorts keys of slots below `slots`. A radix sort has no branch to mispredict, and needs as much room again.
fn sort_keys(keys: &mut Vec<u64>, slots: usize) {
    const MAX_DIGIT: u32 = 11;
    let len = keys.len();
    if len < 128 {
        return keys.sort_unstable();
    }
    if keys.is_sorted() {
        return;
    }
    let bits = slots.next_power_of_two().ilog2();
    let digit = bits.div_ceil(bits.div_ceil(len.ilog2().min(MAX_DIGIT)));
    let mask = (1 << digit) - 1;
    keys.resize(2 * len, 0);
    let (mut from, mut to) = keys.split_at_mut(len);
    let mut starts = [0; 1 << MAX_DIGIT];
    // Both slots take as many passes, so the keys end where they began.
    for shift in [0, 32].into_iter().flat_map(|half| (half..half + bits).step_by(digit as usize)) {
        let place = |key: u64| (key >> shift) as usize & mask & ((1 << MAX_DIGIT) - 1);
        starts[..=mask].fill(0);
        from.iter().for_each(|&key| starts[place(key)] += 1);
        starts[..=mask].iter_mut().fold(0, |sum: usize, start| sum + std::mem::replace(start, sum));
        for &key in &*from {
            to[starts[place(key)]] = key;
            starts[place(key)] += 1;
        }
        (from, to) = (to, from);
    }
    keys.truncate(len);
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
        sort_keys(keys, store.hot.len());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_sort_as_numbers_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for slots in [2, 17, 256, 257, 5000, 70_000, 1 << 24] {
            for len in [0, 127, 128, 1000, 5000] {
                let mut keys: Vec<_> =
                    (0..len).map(|_| pair_key(random.u32(..slots), random.u32(..slots))).collect();
                let mut expected = keys.clone();
                expected.sort_unstable();
                sort_keys(&mut keys, slots as usize);
                assert_eq!(keys, expected, "{len} keys of {slots} slots");
            }
        }
    }
}
