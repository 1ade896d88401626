//! broccoli's `Tree`, which is built anew each frame.

use broccoli::Tree;
use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom::{self, CastResult, Rect, vec2};

use super::{Bounds, FixedIndex, MovingIndex, Ray};

type Entry = (Rect<f32>, u32);

#[derive(Default)]
pub struct Broccoli {
    entries: Vec<Entry>,
}

impl Broccoli {
    fn tree(&mut self, count: usize, bounds: impl Fn(usize) -> Bounds) -> Tree<'_, Entry> {
        self.entries.clear();
        self.entries.extend((0..count).map(|i| (rect(bounds(i)), i as u32)));
        Tree::new(&mut self.entries)
    }
}

impl MovingIndex for Broccoli {
    const NAME: &str = "broccoli";

    fn self_pairs(
        &mut self,
        count: usize,
        bounds: impl Fn(usize) -> Bounds,
        mut found: impl FnMut(u32, u32),
    ) {
        self.tree(count, bounds).find_colliding_pairs(|a, b| found(a.1, b.1));
    }

    fn probe(
        &mut self,
        count: usize,
        bounds: impl Fn(usize) -> Bounds,
        probes: impl Iterator<Item = Bounds>,
        mut found: impl FnMut(u32, u32),
    ) {
        // `find_colliding_pairs_with` would be the call for two sets, but it misses pairs.
        let mut tree = self.tree(count, bounds);
        for (i, probe) in probes.enumerate() {
            tree.find_all_intersect_rect(AabbPin::new(&mut rect(probe)), |_, entry| found(i as u32, entry.1));
        }
    }
}

pub struct FixedBroccoli(Tree<'static, Entry>);

impl FixedIndex for FixedBroccoli {
    fn build(boxes: &[Bounds]) -> Self {
        // A tree borrows its entries, so they are leaked to let it outlive the frame.
        let entries: Vec<_> = boxes.iter().zip(0..).map(|(&bounds, i)| (rect(bounds), i)).collect();
        Self(Tree::new(entries.leak()))
    }

    fn query(&mut self, bounds: Bounds, mut found: impl FnMut(u32)) {
        self.0.find_all_intersect_rect(AabbPin::new(&mut rect(bounds)), |_, entry| found(entry.1));
    }

    fn cast(&mut self, ray: Ray, _: &[Bounds]) -> Option<(u32, f32)> {
        let result = |time: Option<f32>| time.map_or(CastResult::NoHit, CastResult::Hit);
        let to_line = |axis: usize, at: f32| {
            let time = (at - ray.start[axis]) * ray.inverse[axis];
            result((0.0..=1.0).contains(&time).then_some(time))
        };
        let answer = self.0.cast_ray_closure(
            axgeom::ray(vec2(ray.start[0], ray.start[1]), vec2(ray.motion[0], ray.motion[1])),
            |_, _| None,
            |_, entry| {
                let Rect { x, y } = entry.0;
                result(ray.enters(&Bounds { min: [x.start, y.start], max: [x.end, y.end] }, 1.0))
            },
            |_, x| to_line(0, x),
            |_, y| to_line(1, y),
        );
        match answer {
            CastResult::Hit(hit) => Some((hit.elems[0].1, hit.mag)),
            CastResult::NoHit => None,
        }
    }
}

fn rect(Bounds { min, max }: Bounds) -> Rect<f32> {
    broccoli::rect(min[0], max[0], min[1], max[1])
}
