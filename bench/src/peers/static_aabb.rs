//! static_aabb2d_index's packed R-tree, which cannot be edited and so is built anew each frame.

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::{Bounds, FixedIndex, MovingIndex, Ray};

/// A little faster on most rows than its default of 16.
const NODE_SIZE: usize = 8;

pub struct StaticAabb {
    tree: StaticAABB2DIndex<f32>,
    stack: Vec<usize>,
}

impl Default for StaticAabb {
    fn default() -> Self {
        Self::build(&[])
    }
}

impl MovingIndex for StaticAabb {
    const NAME: &str = "static_aabb";

    fn self_pairs(
        &mut self,
        count: usize,
        bounds: impl Fn(usize) -> Bounds,
        mut found: impl FnMut(u32, u32),
    ) {
        self.tree = tree(count, bounds);
        // In the tree's own order, one query finds the nodes of the last still in the cache.
        for (item, &a) in self.tree.item_boxes().iter().zip(self.tree.item_indices()) {
            let mut visit = |b: usize| {
                if a < b {
                    found(a as u32, b as u32);
                }
            };
            let stack = &mut self.stack;
            self.tree
                .visit_query_with_stack(item.min_x, item.min_y, item.max_x, item.max_y, &mut visit, stack);
        }
    }

    fn probe(
        &mut self,
        count: usize,
        bounds: impl Fn(usize) -> Bounds,
        probes: impl Iterator<Item = Bounds>,
        mut found: impl FnMut(u32, u32),
    ) {
        self.tree = tree(count, bounds);
        for (i, probe) in probes.enumerate() {
            self.query(probe, |item| found(i as u32, item));
        }
    }
}

impl FixedIndex for StaticAabb {
    fn build(boxes: &[Bounds]) -> Self {
        Self { tree: tree(boxes.len(), |i| boxes[i]), stack: Vec::new() }
    }

    #[inline]
    fn query(&mut self, Bounds { min, max }: Bounds, mut found: impl FnMut(u32)) {
        let mut visit = |item: usize| found(item as u32);
        self.tree.visit_query_with_stack(min[0], min[1], max[0], max[1], &mut visit, &mut self.stack);
    }

    /// It has no ray query, so this tests everything in the ray's bounds.
    fn cast(&mut self, ray: Ray, boxes: &[Bounds]) -> Option<(u32, f32)> {
        let end = [0, 1].map(|axis| ray.start[axis] + ray.motion[axis]);
        let min = [0, 1].map(|axis| ray.start[axis].min(end[axis]));
        let max = [0, 1].map(|axis| ray.start[axis].max(end[axis]));
        let (mut first, mut limit) = (None, 1.0);
        self.query(Bounds { min, max }, |item| {
            if let Some(time) = ray.enters(&boxes[item as usize], limit) {
                (first, limit) = (Some(item), time);
            }
        });
        first.map(|item| (item, limit))
    }
}

fn tree(count: usize, bounds: impl Fn(usize) -> Bounds) -> StaticAABB2DIndex<f32> {
    let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(count, NODE_SIZE);
    for Bounds { min, max } in (0..count).map(bounds) {
        builder.add(min[0], min[1], max[0], max[1]);
    }
    builder.build().expect("as many boxes were added as were announced")
}
