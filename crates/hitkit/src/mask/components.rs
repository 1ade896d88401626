//! Connected groups of pixels.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::{Cells, Mask};
use crate::math::{Rect, Vec2};

/// Set pixels that are joined by their sides or corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Component {
    runs: Vec<Cells>,
    pub(crate) cells: Cells,
    count: u64,
}

impl Component {
    /// Its tight bounds in the mask that it came from.
    pub fn bounds(&self) -> Rect {
        self.cells.rect()
    }

    /// The number of its pixels.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean of its pixels' centres, in the mask that it came from.
    pub fn centroid(&self) -> Vec2 {
        Cells::centroid(self.runs.iter().copied()).unwrap_or_default()
    }

    /// Its pixels alone, cropped to its [`bounds`](Self::bounds).
    pub fn mask(&self) -> Mask {
        let mut mask = Mask::blank(self.cells.width(), self.cells.height());
        self.runs.iter().for_each(|run| mask.fill_cells(run.relative_to(self.cells), true));
        mask
    }
}

impl Mask {
    /// The groups of set pixels that are joined by their sides or corners, in order of their first pixel.
    pub fn components(&self) -> Vec<Component> {
        self.components_in(self.cells(), u64::MAX)
    }

    /// The components that reach into `cells` and have at most `max_pixels`. Larger ones are given up on at that
    /// size, so the cost does not depend on the mask's.
    pub(crate) fn components_in(&self, cells: Cells, max_pixels: u64) -> Vec<Component> {
        let mut owners = BTreeMap::new();
        let flood = |(label, seed)| self.flood(self.whole_run(seed), label, &mut owners, max_pixels);
        self.runs(cells).enumerate().filter_map(flood).collect()
    }

    /// `None` if it grows too large, or meets a run of an earlier flood: which then either has found this
    /// component already, or was itself too large.
    fn flood(
        &self,
        seed: Cells,
        label: usize,
        owners: &mut BTreeMap<(u32, u32), usize>,
        max_pixels: u64,
    ) -> Option<Component> {
        if *owners.entry((seed.top, seed.left)).or_insert(label) != label {
            return None;
        }
        let mut found = Component { runs: vec![seed], cells: seed, count: 0 };
        let mut next = 0;
        while let Some(&run) = found.runs.get(next) {
            (next, found.count, found.cells) = (next + 1, found.count + run.area(), found.cells.union(run));
            if found.count > max_pixels {
                return None;
            }
            let (left, right, y) = (i64::from(run.left) - 1, i64::from(run.right) + 1, i64::from(run.top));
            let beside =
                [y - 1, y + 1].into_iter().filter_map(|y| self.cells().within(left, y, right, y + 1));
            for run in beside.flat_map(|row| self.runs(row)).map(|run| self.whole_run(run)) {
                match owners.entry((run.top, run.left)) {
                    Entry::Vacant(entry) => {
                        entry.insert(label);
                        found.runs.push(run);
                    }
                    Entry::Occupied(entry) if *entry.get() != label => return None,
                    Entry::Occupied(_) => {}
                }
            }
        }
        Some(found)
    }

    /// Extends part of a run to both of its ends.
    fn whole_run(&self, part: Cells) -> Cells {
        let mut left = part.left;
        loop {
            let more = self.window(i64::from(left) - 64, part.top.into()).leading_ones();
            left -= more;
            if more < 64 {
                return Cells { left, right: self.next(part.right, self.width(), part.top, false), ..part };
            }
        }
    }
}
