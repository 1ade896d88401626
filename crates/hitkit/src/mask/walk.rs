//! Cutting the part of a mask that a query cares about into solid rectangles, nearest first.

use std::ops::ControlFlow;

use super::{Cells, Mask};

/// Fewer cells than this are halved in less time than it takes to look for stripes.
const LEAST_STRIPED: u64 = 128;

pub(crate) trait Walk {
    /// The part of `cells` that still matters.
    fn clip(&mut self, cells: Cells) -> Option<Cells>;
    /// Whether the cells before column (or row) `at` should come before those from it on.
    fn low_first(&self, columns: bool, at: u32) -> bool;
    /// Takes a rectangle of set pixels. No two overlap.
    fn visit(&mut self, cells: Cells) -> ControlFlow<()>;
}

impl Mask {
    /// Shrinks to the pixels that are set, and halves what is not solid. Empty and solid stretches cost one
    /// step each, so the work follows the length of surface that the query comes near.
    pub(crate) fn walk(&self, cells: Cells, walk: &mut impl Walk) -> ControlFlow<()> {
        let Some((cells, solid)) = walk.clip(cells).and_then(|cells| self.survey(cells)) else {
            return ControlFlow::Continue(());
        };
        if solid {
            return walk.visit(cells);
        }
        let stripes = (cells.area() >= LEAST_STRIPED).then(|| self.stripes_are_upright(cells)).flatten();
        let columns = stripes.unwrap_or_else(|| cells.is_wide());
        let [first, second] = cells.cut(columns, |columns, at| walk.low_first(columns, at));
        self.walk(first, walk)?;
        self.walk(second, walk)
    }

    /// If cells in one block hold only stripes from side to side, whether those are upright. Cut between its stripes, a
    /// mask has a piece for each, and not one for each pixel.
    fn stripes_are_upright(&self, cells: Cells) -> Option<bool> {
        if cells.blocks().area() > 1 {
            return None;
        }
        let rows = &self.0.rows((cells.left >> 6).into(), cells.top as usize)[..cells.height() as usize];
        let columns = cells.columns_in(cells.left >> 6);
        if rows.iter().all(|row| (row ^ rows[0]) & columns == 0) {
            return Some(true);
        }
        rows.iter().all(|row| row & columns == 0 || !row & columns == 0).then_some(false)
    }

    /// Smaller bounds for the set pixels of `cells`, and whether those bounds are known to be solid.
    #[inline]
    fn survey(&self, mut cells: Cells) -> Option<(Cells, bool)> {
        if cells.blocks().area() > 1 {
            let (occupied, solid) = self.survey_blocks(cells.blocks())?;
            let edge = |block: u32| i64::from(block) * 64;
            cells = cells.within(
                edge(occupied.left),
                edge(occupied.top),
                edge(occupied.right),
                edge(occupied.bottom),
            )?;
            if solid || occupied.area() > 1 {
                return Some((cells, solid));
            }
        }
        let rows = &self.0.rows((cells.left >> 6).into(), cells.top as usize)[..cells.height() as usize];
        survey_strip(rows, rows, cells, cells.left >> 6)
    }

    fn survey_blocks(&self, blocks: Cells) -> Option<(Cells, bool)> {
        let rows = blocks.top as usize..blocks.bottom as usize;
        let strips = blocks.strips().filter_map(|strip| {
            let (any, all) = self.0.coarse(strip);
            survey_strip(&any[rows.clone()], &all[rows.clone()], blocks, strip)
        });
        strips.reduce(|a, b| (a.0.union(b.0), a.1 && b.1 && a.0.union(b.0).area() == a.0.area() + b.0.area()))
    }
}

/// The tight bounds of the bits of `any` within `cells`, and whether `all` fills them.
#[inline]
fn survey_strip(any: &[u64], all: &[u64], cells: Cells, strip: u32) -> Option<(Cells, bool)> {
    let columns = cells.columns_in(strip);
    let top = any.iter().position(|row| row & columns != 0)?;
    let bottom = any.iter().rposition(|row| row & columns != 0)? + 1;
    let (some, every) =
        any[top..bottom].iter().zip(&all[top..bottom]).fold((0, !0), |(s, e), (a, b)| (s | a, e & b));
    let (skip_low, skip_high) = ((some & columns).trailing_zeros(), (some & columns).leading_zeros());
    let tight = Cells {
        left: strip * 64 + skip_low,
        top: cells.top + top as u32,
        right: strip * 64 + 64 - skip_high,
        bottom: cells.top + bottom as u32,
    };
    Some((tight, !every & (!0 << skip_low) & (!0 >> skip_high) == 0))
}
