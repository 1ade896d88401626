//! parry2d's `Bvh`.

use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use super::{Bounds, FixedIndex, MovingIndex, Ray};
use crate::race::FRAMES_PER_ROUND;

/// Refitting each frame and rebuilding this often is faster than parry's incremental optimiser.
const FRAMES_PER_REBUILD: usize = 16;
const _: () = assert!(FRAMES_PER_ROUND.is_multiple_of(FRAMES_PER_REBUILD));

#[derive(Default)]
pub struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
    frame: usize,
}

impl Parry {
    fn update(&mut self, count: usize, bounds: impl Fn(usize) -> Bounds) {
        if self.frame == 0 {
            self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, (0..count).map(|i| (i, aabb(bounds(i)))));
        }
        self.frame += 1;
        for i in 0..count {
            self.tree.insert_or_update_partially(aabb(bounds(i)), i as u32, 0.0);
        }
        if self.frame.is_multiple_of(FRAMES_PER_REBUILD) {
            self.tree.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        }
        self.tree.refit(&mut self.workspace);
    }
}

impl MovingIndex for Parry {
    const NAME: &str = "parry2d";

    fn self_pairs(
        &mut self,
        count: usize,
        bounds: impl Fn(usize) -> Bounds,
        mut found: impl FnMut(u32, u32),
    ) {
        self.update(count, bounds);
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut found);
    }

    fn probe(
        &mut self,
        count: usize,
        bounds: impl Fn(usize) -> Bounds,
        probes: impl Iterator<Item = Bounds>,
        mut found: impl FnMut(u32, u32),
    ) {
        self.update(count, bounds);
        for (i, probe) in probes.enumerate() {
            self.query(probe, |leaf| found(i as u32, leaf));
        }
    }
}

impl FixedIndex for Parry {
    fn build(boxes: &[Bounds]) -> Self {
        let mut index = Self::default();
        index.update(boxes.len(), |i| boxes[i]);
        index
    }

    #[inline]
    fn query(&mut self, bounds: Bounds, found: impl FnMut(u32)) {
        self.tree.intersect_aabb(&aabb(bounds)).for_each(found);
    }

    fn cast(&mut self, ray: Ray, boxes: &[Bounds]) -> Option<(u32, f32)> {
        // `Bvh::cast_ray` is this same search, but divides at every node.
        self.tree.find_best(
            1.0,
            |node, limit| {
                let bounds = Bounds { min: node.mins().into(), max: node.maxs().into() };
                ray.enters(&bounds, limit).unwrap_or(f32::MAX)
            },
            |leaf, limit| ray.enters(&boxes[leaf as usize], limit),
        )
    }
}

fn aabb(bounds: Bounds) -> Aabb {
    Aabb::new(bounds.min.into(), bounds.max.into())
}
