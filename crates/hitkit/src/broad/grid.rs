//! The default broad phase: a few grids, one for each range of box sizes.

use std::ops::{ControlFlow, Range};

use fearless_simd::Simd;

use super::Box32;
use super::box32::{max, min};
use super::level::{FLAT, Level, Survey};

/// Boxes share a level while treating each as large as the largest adds no more than this factor to their area.
const MAX_WASTE: f32 = 6.0;
/// With a cell size given, boxes more than this many cells across are set apart.
const OVERSIZE: f32 = 2.0;

pub(super) struct Grid {
    fixed_cell: Option<f32>,
    /// Largest boxes first. Those past `used` are kept for their memory.
    levels: Vec<Level>,
    used: usize,
    /// Ranks, sorted by size class.
    by_size: Vec<u32>,
    strides: [f32; 2],
}

fn longer_side(bounds: Box32) -> f32 {
    let [width, height] = bounds.size();
    max(width, height)
}

impl Grid {
    pub fn new(fixed_cell: Option<f32>) -> Self {
        Self {
            fixed_cell,
            levels: vec![Level::default()],
            used: 0,
            by_size: Vec::new(),
            strides: [f32::INFINITY; 2],
        }
    }

    #[inline(always)]
    pub fn build<S: Simd>(&mut self, simd: S, boxes: &[Box32], entries: &mut [u32]) -> Box32 {
        let survey = Survey::of(simd, boxes.iter().copied());
        let largest = max(survey.reach[0], survey.reach[1]);
        let are_alike = match self.fixed_cell {
            Some(cell) => largest <= OVERSIZE * cell,
            None => boxes.len() <= FLAT || boxes.len() as f32 * largest * largest <= MAX_WASTE * survey.bulk,
        };
        if are_alike {
            self.used = 1;
            self.levels[0].build(simd, (boxes, entries), 0..boxes.len(), (0, survey), self.fixed_cell);
        } else {
            self.sort_by_size(boxes);
            for level in &mut self.levels[..self.used] {
                let ranks = self.by_size[level.entries.clone()].iter().map(|&rank| rank as usize);
                let survey = Survey::of(simd, ranks.clone().map(|rank| boxes[rank]));
                level.build(simd, (boxes, entries), ranks, (level.entries.start, survey), self.fixed_cell);
            }
        }
        let fullest = self.levels().iter().max_by_key(|level| level.entries.len());
        self.strides = fullest.map_or([f32::INFINITY; 2], |level| {
            let longest = 4.0 * level.cell_size();
            [max(min(1.5 * level.free_path(), longest), longest / 16.0), longest]
        });
        survey.extent
    }

    /// Fills `by_size`, and gives each level its range of it.
    fn sort_by_size(&mut self, boxes: &[Box32]) {
        // Zero is the largest. Without a given cell size, a class is an octave: the exponent of the float.
        let fixed_cell = self.fixed_cell;
        let class = move |bounds: Box32| match fixed_cell {
            Some(cell) => usize::from(longer_side(bounds) <= OVERSIZE * cell),
            None => usize::from(!(longer_side(bounds).to_bits() >> 23) as u8),
        };
        let mut counts = [0u32; 256];
        boxes.iter().for_each(|&bounds| counts[class(bounds)] += 1);
        // `bulk` is the level's area and `weight` this class's box, both in units of the level's largest.
        let (mut end, mut bulk, mut weight) = (0, 0.0, 0.0);
        self.used = 0;
        for count in &mut counts {
            let (start, added) = (end, *count as usize);
            (end, weight, *count) = (start + added, weight / 4.0, start as u32);
            if added == 0 {
                continue;
            }
            bulk += added as f32 * weight;
            let joins = |level: &&mut Level| {
                let count = end - level.entries.start;
                fixed_cell.is_none() && (count <= FLAT || count as f32 <= MAX_WASTE * bulk)
            };
            if let Some(level) = self.levels[..self.used].last_mut().filter(joins) {
                level.entries.end = end;
            } else {
                self.used += 1;
                self.levels.resize_with(self.used.max(self.levels.len()), Level::default);
                (self.levels[self.used - 1].entries, bulk, weight) = (start..end, added as f32, 1.0);
            }
        }
        self.by_size.resize(boxes.len(), 0);
        for (&bounds, rank) in boxes.iter().zip(0..) {
            let next = &mut counts[class(bounds)];
            self.by_size[*next as usize] = rank;
            *next += 1;
        }
    }

    #[inline(always)]
    pub fn levels(&self) -> &[Level] {
        &self.levels[..self.used]
    }

    #[inline(always)]
    pub fn strides(&self) -> [f32; 2] {
        self.strides
    }

    #[inline(always)]
    #[allow(clippy::redundant_closure, reason = "only a closure can be forced inline, and so keep its SIMD")]
    pub fn ranges(
        &self,
        region: Box32,
        mut visit: impl FnMut(Range<usize>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for level in self.levels() {
            level.ranges(
                region,
                #[inline(always)]
                |range| visit(range),
            )?;
        }
        ControlFlow::Continue(())
    }

    #[inline]
    pub fn absorb(&mut self, entry: usize, bounds: Box32) -> bool {
        let level = self.levels[..self.used].iter_mut().find(|level| level.entries.contains(&entry));
        level.is_some_and(|level| level.absorb(entry, bounds))
    }
}
