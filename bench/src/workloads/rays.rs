//! `rays`: the first hit of 10,000 rays of length 500 among the level's static boxes.

use std::rc::Rc;

use hitkit::Filter;

use crate::Result;
use crate::bench::{Bench, Row, peers};
use crate::check::{self, Point};
use crate::race::{Scene, Side};
use crate::scenes::level::{self, Wall};
use crate::scenes::random::Random;

const RAYS: usize = 10_000;
const LENGTH: f64 = 500.0;

#[derive(Clone)]
struct Rays {
    walls: Rc<[Wall]>,
    random: Random,
    /// Start and motion. They are new each frame, so that no branch predictor learns them.
    rays: Vec<[Point; 2]>,
    rays_f32: Vec<[[f32; 2]; 2]>,
}

/// The wall's number and the time.
type Hit = Option<(u32, f64)>;

impl Rays {
    /// A hit must lie on its wall, and neither side may have passed through the wall that the other hit.
    fn agree(&self, ray: usize, ours: Hit, theirs: Hit) -> bool {
        let [start, motion] = self.rays[ray];
        let enters = |wall: u32, margin: f64| {
            let Wall { min, max } = self.walls[wall as usize];
            check::ray_enters_box(start, motion, min.map(|v| v - margin), max.map(|v| v + margin))
        };
        [(ours, theirs), (theirs, ours)].into_iter().all(|(hit, other)| {
            hit.is_none_or(|(wall, time)| {
                let (grown, shrunk) = (enters(wall, level::slack()), enters(wall, -level::slack()));
                check::between(Some(time), grown, shrunk)
                    && check::between(other.map(|(_, time)| time), Some(0.0), shrunk)
            })
        })
    }
}

impl Scene for Rays {
    type Item = Hit;

    fn advance(&mut self) {
        let random = &mut self.random;
        self.rays.fill_with(|| [random.point_in([level::SIDE; 2]), random.vector(LENGTH, LENGTH)]);
        self.rays_f32.clear();
        self.rays_f32.extend(self.rays.iter().map(|ray| ray.map(|point| point.map(|value| value as f32))));
    }

    fn compare(&self, ours: &[Hit], theirs: &[Hit]) -> Result {
        check::each(ours, theirs, |ray, ours, theirs| self.agree(ray, ours, theirs))
    }

    fn hits(answer: &[Hit]) -> usize {
        answer.iter().flatten().count()
    }
}

pub fn run(bench: &mut Bench) {
    let scene = || {
        let rays = vec![Default::default(); RAYS];
        Ok(Rays { walls: level::walls(), random: Random::new(7), rays, rays_f32: Vec::new() })
    };
    bench.run(Row::new("rays").goal(3.0).rounds(9).frames(4), scene, ours, peers!(theirs::sides));
}

fn ours(scene: &Rays) -> Result<Side<Rays>> {
    let world = level::world_of(&scene.walls)?;
    Ok(Side::new("hitkit", move |scene: &Rays, hits: &mut Vec<Hit>| {
        for &[start, motion] in &scene.rays {
            let hit = world.raycast(start, [start[0] + motion[0], start[1] + motion[1]], Filter::new())?;
            hits.push(hit.map(|hit| (hit.collider.index() as u32, hit.time)));
        }
        Ok(())
    }))
}

#[cfg(feature = "peers")]
mod theirs {
    use super::*;
    use crate::peers::{
        Bounds, Box2d, Broccoli, FixedBroccoli, FixedIndex, MovingIndex, Parry, Ray, StaticAabb,
    };

    pub fn sides(scene: &Rays) -> Result<Vec<Side<Rays>>> {
        let mut sides = vec![
            side::<Parry>(Parry::NAME, scene),
            side::<FixedBroccoli>(Broccoli::NAME, scene),
            side::<StaticAabb>(StaticAabb::NAME, scene),
        ];
        sides.extend(Box2d::is_optimised().then(|| side::<Box2d>(Box2d::NAME, scene)));
        Ok(sides)
    }

    fn side<I: FixedIndex>(name: &'static str, scene: &Rays) -> Side<Rays> {
        let walls = Bounds::of_walls(&scene.walls);
        let mut index = I::build(&walls);
        Side::new(name, move |scene: &Rays, hits: &mut Vec<Hit>| {
            for &[start, motion] in &scene.rays_f32 {
                hits.push(
                    index.cast(Ray::new(start, motion), &walls).map(|(wall, time)| (wall, time.into())),
                );
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_or_misplaced_or_later_hit_is_refused() {
        let wall = |x| Wall { min: [x, -10.0], max: [x + 10.0, 10.0] };
        let rays = vec![[[0.0, 0.0], [100.0, 1.0]]];
        let scene =
            Rays { walls: [wall(20.0), wall(50.0)].into(), random: Random::new(0), rays, rays_f32: vec![] };
        let right = Some((0, 0.2));
        assert!(scene.agree(0, right, Some((0, 0.200_01))));
        for wrong in [None, Some((0, 0.19)), Some((0, 0.21)), Some((1, 0.5)), Some((1, 0.2))] {
            assert!(!scene.agree(0, right, wrong) && !scene.agree(0, wrong, right), "{wrong:?}");
        }
    }
}
