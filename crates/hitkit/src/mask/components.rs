//! Connected groups of pixels.

use super::marks::Marks;
use super::{Cells, Mask};
use crate::error::{Error, Result};
use crate::limits::MAX_COMPONENT_RUNS;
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
    ///
    /// # Errors
    ///
    /// If the mask has more than [`MAX_COMPONENT_RUNS`] runs.
    pub fn components(&self) -> Result<Vec<Component>> {
        self.components_in("mask", self.cells(), u64::MAX)
    }

    /// The components that reach into `cells` and have at most `max_pixels`. Larger ones are given up on at that
    /// size, so the cost does not depend on the mask's.
    pub(crate) fn components_in(
        &self,
        argument: &'static str,
        cells: Cells,
        max_pixels: u64,
    ) -> Result<Vec<Component>> {
        let too_many = || {
            let problem = format_args!(
                "must reach at most {MAX_COMPONENT_RUNS} runs of set pixels, got more in {self:?}"
            );
            Error::limit(argument, problem)
        };
        // Those in sight are counted before memory is taken for them.
        if cells.area() > MAX_COMPONENT_RUNS as u64 && self.runs(cells).nth(MAX_COMPONENT_RUNS).is_some() {
            return Err(too_many());
        }
        // A whole run is marked at its first pixel.
        let (mut seen, mut given_up, mut components) = (Marks::default(), Marks::default(), Vec::new());
        let mut room = MAX_COMPONENT_RUNS;
        for seed in self.runs(cells).filter_map(|run| self.whole_run(run, max_pixels)) {
            if !seen.insert(seed.left, seed.top) {
                continue;
            }
            let mut found = Component { runs: vec![seed], cells: seed, count: 0 };
            let is_whole = self.flood(&mut found, &mut seen, &given_up, max_pixels, room);
            room = room.checked_sub(found.runs.len()).ok_or_else(too_many)?;
            if is_whole {
                components.push(found);
            } else {
                found.runs.into_iter().for_each(|run| _ = given_up.insert(run.left, run.top));
            }
        }
        Ok(components)
    }

    /// Grows `found` from its seed. False if it grows too large, or joins something that did.
    fn flood(
        &self,
        found: &mut Component,
        seen: &mut Marks,
        given_up: &Marks,
        max_pixels: u64,
        max_runs: usize,
    ) -> bool {
        let mut next = 0;
        while let Some(&run) = found.runs.get(next) {
            (next, found.count, found.cells) = (next + 1, found.count + run.area(), found.cells.union(run));
            if found.count > max_pixels || found.runs.len() > max_runs {
                return false;
            }
            let (left, right, y) = (i64::from(run.left) - 1, i64::from(run.right) + 1, i64::from(run.top));
            let beside =
                [y - 1, y + 1].into_iter().filter_map(|y| self.cells().within(left, y, right, y + 1));
            for run in beside.flat_map(|row| self.runs(row)) {
                let Some(run) =
                    self.whole_run(run, max_pixels).filter(|&run| !given_up.contains(run.left, run.top))
                else {
                    return false;
                };
                found.runs.extend(seen.insert(run.left, run.top).then_some(run));
            }
        }
        true
    }

    /// Extends part of a run to both of its ends, unless it is longer than `max_pixels`.
    fn whole_run(&self, part: Cells, max_pixels: u64) -> Option<Cells> {
        let longest = max_pixels.min(self.width().into()) as u32;
        let right = self.next(part.right, self.width().min(part.right + longest), part.top, false);
        let mut run = Cells { right, ..part };
        while run.width() <= longest {
            match self.window(i64::from(run.left) - 64, run.top.into()).leading_ones() {
                0 => return Some(run),
                more => run.left -= more,
            }
        }
        None
    }
}
