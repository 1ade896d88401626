//! The boxes of one group, and when its index and atlas are built, patched and dropped.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, dispatch};

use super::atlas::Atlas;
use super::index::Index;
use super::{Box32, BroadPhase, Set};
use crate::math::Aabb;

/// Costs in rough units, for each member of a group: of building its index, of a join that does without, and of
/// patching the index for a member that has moved.
const BUILD_COST: u64 = 100;
const JOIN_COST: u64 = 24;
const PATCH_COST: u64 = 400;

/// With fewer members, an index is as quick as an atlas.
const MIN_ATLAS: usize = 64;
/// A group that has lost its atlas gets another after this many queries for each member, which pay for it.
const ATLAS_PRICE: u64 = 4;

#[derive(Default)]
pub(super) struct Group {
    pub slots: Vec<u32>,
    pub boxes: Vec<Box32>,
    /// Queries take `&self`, and the first of them builds this.
    index: OnceLock<Box<Index>>,
    atlas: OnceLock<Attempt>,
    /// The last of each, kept for their memory.
    spare: Mutex<(Option<Box<Index>>, Atlas)>,
    /// What an index would have cost to keep up lately, less what joins have paid for the lack of one.
    unrest: AtomicU64,
    /// The queries still to come before another atlas is tried.
    debt: AtomicU64,
}

/// What came of building an atlas.
struct Attempt {
    atlas: Option<Atlas>,
    members: usize,
}

/// Takes `cost` from an account, and says whether it held that much.
fn pay(account: &AtomicU64, cost: u64) -> bool {
    account.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |held| held.checked_sub(cost)).is_ok()
}

impl Group {
    pub fn set(&self) -> Set<'_> {
        Set { slots: &self.slots, boxes: &self.boxes }
    }

    #[inline]
    pub fn scan(&self, region: Aabb, visit: &mut dyn FnMut(u32, Box32)) {
        let region = Box32::from(region);
        for (&slot, &bounds) in self.slots.iter().zip(&self.boxes) {
            if bounds.touches(region) {
                visit(slot, bounds);
            }
        }
    }

    #[inline]
    pub fn index(&self, kind: BroadPhase, simd: Level) -> &Index {
        self.index.get_or_init(|| {
            let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).0.take();
            let mut index = spare.unwrap_or_else(|| Box::new(Index::new(kind)));
            dispatch!(simd, simd => index.build(simd, &self.slots, &self.boxes));
            index
        })
    }

    /// For as many queries.
    #[inline]
    pub fn atlas(&self, queries: usize) -> Option<&Atlas> {
        match self.atlas.get() {
            Some(attempt) => attempt.atlas.as_ref(),
            None if self.slots.len() < MIN_ATLAS => None,
            None => self.try_atlas(queries),
        }
    }

    fn try_atlas(&self, queries: usize) -> Option<&Atlas> {
        if pay(&self.debt, queries as u64) {
            return None;
        }
        let build = || {
            let mut atlas = std::mem::take(&mut self.spare.lock().unwrap_or_else(PoisonError::into_inner).1);
            Attempt { atlas: atlas.build(self.set()).then_some(atlas), members: self.slots.len() }
        };
        self.atlas.get_or_init(build).atlas.as_ref()
    }

    /// Whether to join it with `others` boxes by looking each up. Level geometry soon is, and bullets never are.
    pub fn merits_index(&self, others: usize) -> bool {
        self.is_indexed() || !pay(&self.unrest, self.slots.len() as u64 * JOIN_COST.min(3 + others as u64))
    }

    #[inline]
    fn is_indexed(&self) -> bool {
        self.index.get().is_some() || self.atlas.get().is_some_and(|attempt| attempt.atlas.is_some())
    }

    pub fn push(&mut self, slot: u32, bounds: Box32) {
        self.slots.push(slot);
        self.boxes.push(bounds);
        self.patch_index(|index| index.push(slot, bounds));
        self.patch_atlas(slot, None, Some(bounds));
    }

    pub fn swap_remove(&mut self, rank: usize) {
        let (slot, old) = (self.slots.swap_remove(rank), self.boxes.swap_remove(rank));
        self.note_moves(1);
        self.patch_index(|index| index.swap_remove(rank));
        self.patch_atlas(slot, Some(old), None);
    }

    #[inline]
    pub fn update(&mut self, rank: usize, slot: u32, bounds: Box32) {
        if self.atlas.get_mut().is_some() {
            self.patch_atlas(slot, Some(self.boxes[rank]), Some(bounds));
        }
        self.boxes[rank] = bounds;
        self.note_moves(1);
        self.patch_index(|index| index.update(rank, slot, bounds));
    }

    /// Past a share of the group, rebuilding beats patching. Says whether there is nothing left to patch.
    pub fn expect_moves(&mut self, count: usize) -> bool {
        if count > self.slots.len() / 8 {
            self.drop_index();
            self.drop_atlas();
        }
        self.note_moves(count.min(self.slots.len()));
        !self.is_indexed()
    }

    /// Frees all that another broad phase cannot use.
    pub fn forget(&mut self) {
        (self.index, self.atlas, self.spare) = Default::default();
    }

    #[inline]
    fn note_moves(&mut self, count: usize) {
        let unrest = self.unrest.get_mut();
        *unrest = (*unrest + count as u64 * PATCH_COST).min(self.slots.len() as u64 * BUILD_COST);
    }

    #[inline(always)]
    fn patch_index(&mut self, change: impl FnOnce(&mut Index)) {
        if let Some(index) = self.index.get_mut() {
            change(index);
            if index.is_worn() {
                self.drop_index();
            }
        }
    }

    fn patch_atlas(&mut self, slot: u32, old: Option<Box32>, new: Option<Box32>) {
        let Some(Attempt { atlas, members }) = self.atlas.get_mut() else { return };
        let mut is_sound = (*members / 2..*members * 2).contains(&self.slots.len());
        if let Some(atlas) = atlas {
            old.into_iter().for_each(|old| atlas.remove(slot, old));
            is_sound &= new.is_none_or(|new| atlas.insert(slot, new));
        }
        if !is_sound {
            self.drop_atlas();
        }
    }

    fn drop_index(&mut self) {
        if let Some(index) = self.index.take() {
            self.spare.get_mut().unwrap_or_else(PoisonError::into_inner).0 = Some(index);
        }
    }

    fn drop_atlas(&mut self) {
        if let Some(Attempt { atlas: Some(atlas), .. }) = self.atlas.take() {
            self.spare.get_mut().unwrap_or_else(PoisonError::into_inner).1 = atlas;
        }
        *self.debt.get_mut() = self.slots.len() as u64 * ATLAS_PRICE;
    }
}
