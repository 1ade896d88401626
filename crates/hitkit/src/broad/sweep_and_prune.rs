//! Sort and sweep: boxes in order of their left edges.

use std::ops::Range;

use super::Box32;
use super::box32::max;

#[derive(Default)]
pub(super) struct SweepAndPrune {
    order: Vec<u32>,
    /// For each entry, its left edge, and the farthest right edge up to it.
    edges: Vec<(f32, f32)>,
}

impl SweepAndPrune {
    pub fn build(&mut self, boxes: &[Box32]) -> &[u32] {
        self.order.clear();
        self.order.extend(0..boxes.len() as u32);
        self.order.sort_unstable_by(|&a, &b| boxes[a as usize].0[0].total_cmp(&boxes[b as usize].0[0]));
        let mut farthest = f32::NEG_INFINITY;
        self.edges.clear();
        self.edges.extend(self.order.iter().map(|&rank| {
            let Box32([left, _, right, _]) = boxes[rank as usize];
            farthest = max(farthest, right);
            (left, farthest)
        }));
        &self.order
    }

    pub fn range(&self, Box32([left, _, right, _]): Box32) -> Range<usize> {
        self.edges.partition_point(|edges| edges.1 < left)
            ..self.edges.partition_point(|edges| edges.0 <= right)
    }
}
