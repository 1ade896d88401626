//! Sorting by a key, in little code and the same way everywhere.
//!
//! Each use of the standard library's sort adds kilobytes to the wasm, and how it orders ties may change with the
//! compiler or the target.

use std::cmp::Ordering;

use crate::lean::erase;

/// Lists up to this long are sorted by insertion, which keeps ties in order.
const SHORT: usize = 20;

/// Sorts in place, in O(n log n), without allocating.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Puts the item of rank `nth` in its place, with none greater before it and none less after it.
    fn select_by(&mut self, nth: usize, compare: impl Fn(&T, &T) -> Ordering);

    /// For plain integers, which have no ties to tell apart.
    fn order(&mut self)
    where
        T: Ord;

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let (len, list) = (self.len(), &mut (self, compare));
        erase!(list: &mut dyn List);
        sort(list, len);
    }

    #[inline]
    fn order(&mut self)
    where
        T: Ord,
    {
        if cfg!(target_family = "wasm") {
            let len = self.len();
            sort(&mut (self, T::cmp), len);
        } else {
            self.sort_unstable();
        }
    }

    fn select_by(&mut self, mut nth: usize, compare: impl Fn(&T, &T) -> Ordering) {
        // Input that defeats the pivots runs out of rounds, and is sorted instead.
        let mut items = self;
        for _ in 0..2 * items.len().max(1).ilog2() {
            if items.len() < 2 {
                return;
            }
            items.swap(0, nth);
            let mut pivot = 0;
            for at in 1..items.len() {
                if compare(&items[at], &items[0]).is_lt() {
                    pivot += 1;
                    items.swap(pivot, at);
                }
            }
            items.swap(0, pivot);
            (items, nth) = match nth.cmp(&pivot) {
                Ordering::Less => (&mut items[..pivot], nth),
                Ordering::Equal => return,
                Ordering::Greater => (&mut items[pivot + 1..], nth - pivot - 1),
            };
        }
        items.order_by(compare);
    }
}

/// All that a sort needs of its items, so that the wasm can have one sort for every type.
trait List {
    fn is_less(&self, a: usize, b: usize) -> bool;
    fn swap(&mut self, a: usize, b: usize);
}

impl<T, F: Fn(&T, &T) -> Ordering> List for (&mut [T], F) {
    #[inline(always)]
    fn is_less(&self, a: usize, b: usize) -> bool {
        self.1(&self.0[a], &self.0[b]).is_lt()
    }

    #[inline(always)]
    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

fn sort(list: &mut (impl List + ?Sized), len: usize) {
    for mut at in 1..len {
        while at > 0 && list.is_less(at, at - 1) {
            if len > SHORT {
                return heap_sort(list, len);
            }
            list.swap(at, at - 1);
            at -= 1;
        }
    }
}

fn heap_sort(list: &mut (impl List + ?Sized), len: usize) {
    // The first `len / 2` rounds build the heap, and the others each move its top to the end.
    for round in (0..len + len / 2).rev() {
        let (mut node, end) = if round >= len { (round - len, len) } else { (0, round) };
        if round < len {
            list.swap(0, round);
        }
        while 2 * node + 1 < end {
            let mut child = 2 * node + 1;
            child += usize::from(child + 1 < end && list.is_less(child, child + 1));
            if !list.is_less(node, child) {
                break;
            }
            list.swap(node, child);
            node = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selects_the_item_of_a_rank() {
        let mut random = fastrand::Rng::with_seed(2);
        for len in 1..300 {
            let kinds = random.u8(1..);
            let mut items: Vec<u8> = (0..len).map(|_| random.u8(..kinds)).collect();
            let (nth, mut expected) = (random.usize(..len), items.clone());
            expected.sort_unstable();
            items.select_by(nth, Ord::cmp);
            items[..nth].sort_unstable();
            items[nth + 1..].sort_unstable();
            assert_eq!(items, expected);
        }
    }

    #[test]
    fn agrees_with_the_standard_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let mut items: Vec<(u8, usize)> = (0..len).map(|index| (random.u8(..40), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert!(items.is_sorted_by_key(|item| item.0));
            if len > SHORT {
                items.sort_unstable();
            }
            assert_eq!(items, expected);
        }
    }
}
