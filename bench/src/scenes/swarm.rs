//! Moving circles that all meet each other.

use hitkit::{Batch, ColliderDef, Shape, World};

use super::crowd::Crowd;
use super::random::Random;
use crate::Result;
use crate::check::{self, Pair, Point};
use crate::race::Scene;

const SPACING: f64 = 24.0;
const SPEEDS: [f64; 2] = [0.0, 2.0];

#[derive(Clone)]
pub struct Swarm {
    pub crowd: Crowd,
    /// `f32`, so that every side has exactly the same sizes.
    pub radii: Vec<f32>,
}

impl Swarm {
    /// Circles of radius 2 to 6 in a square of side 24·√count.
    pub fn even(count: usize) -> Self {
        let mut random = Random::new(1);
        let crowd = Crowd::new(&mut random, count, [side_for(count); 2], SPEEDS);
        Self { crowd, radii: small_radii(&mut random, count) }
    }

    /// 10,000 such circles in 20 flocks, each as dense as the even swarm, over a square of 10,000,000.
    /// Ten circles of radius 5,000 each have their rim through a flock, so that they matter.
    pub fn clusters() -> Self {
        const GIANT_RADIUS: f32 = 5000.0;
        let mut random = Random::new(2);
        let pen = [side_for(500); 2];
        // Centred on the origin, where `f32` is at its best.
        let corners: Vec<_> = (0..20).map(|_| random.point_in([1e7; 2]).map(|value| value - 5e6)).collect();
        let mut crowd = Crowd::default();
        for &corner in &corners {
            crowd.scatter(&mut random, 500, corner, pen, SPEEDS);
        }
        let mut radii = small_radii(&mut random, crowd.len());
        for corner in &corners[..10] {
            let [x, y] = random.vector(GIANT_RADIUS.into(), GIANT_RADIUS.into());
            crowd.scatter(&mut random, 1, [corner[0] + x, corner[1] + y], pen, SPEEDS);
            radii.push(GIANT_RADIUS);
        }
        Self { crowd, radii }
    }

    /// The even swarm in a corner of the largest world there can be.
    pub fn far(count: usize) -> Self {
        let (mut random, mut crowd) = (Random::new(1), Crowd::default());
        crowd.scatter(&mut random, count, [9.9e7, -9.9e7], [side_for(count); 2], SPEEDS);
        Self { crowd, radii: small_radii(&mut random, count) }
    }

    /// Such circles on a straight line along a unit vector, 24 px apart on average.
    pub fn line(count: usize, direction: Point) -> Self {
        Self::along(count, |distance| [direction.map(|it| it * distance), direction])
    }

    /// The same, bent into a ring.
    pub fn ring(count: usize) -> Self {
        let radius = SPACING * count as f64 / std::f64::consts::TAU;
        Self::along(count, |distance| {
            [[radius, 0.0], [0.0, 1.0]].map(|it| check::place(it, [0.0; 2], distance / radius))
        })
    }

    /// `curve` gives the point and the tangent at a distance along it.
    fn along(count: usize, curve: impl Fn(f64) -> [Point; 2]) -> Self {
        let (mut random, mut crowd) = (Random::new(15), Crowd::default());
        for _ in 0..count {
            let [point, tangent] = curve(random.between(0.0, SPACING * count as f64));
            crowd.shuttle(&mut random, point, tangent.map(|it| it * 2.0 * SPACING), SPEEDS[1]);
        }
        Self { crowd, radii: small_radii(&mut random, count) }
    }

    /// The even swarm with a tenth of its circles from 0.01 to 4 px across, and then one of every size, by
    /// doublings, up to 1e8. Those lie all round the swarm, each with its rim in it.
    pub fn all_sizes(count: usize) -> Self {
        let (Self { mut crowd, mut radii }, mut random) = (Self::even(count), Random::new(16));
        radii[..count / 10].fill_with(|| random.between(0.005_f64.ln(), 2.0_f64.ln()).exp() as f32);
        let half = side_for(count) / 2.0;
        for radius in (0..23).map(|doublings| 5e7 / f64::from(1 << doublings)) {
            let corner = random.vector(radius + 0.95 * half, radius + 0.95 * half).map(|it| it + half);
            crowd.scatter(&mut random, 1, corner, [SPACING; 2], SPEEDS);
            radii.push(radius as f32);
        }
        Self { crowd, radii }
    }

    /// Holds an answer against a sweep along the longer axis, in `f64`.
    pub fn confirm(&self, pairs: &[Pair]) -> Result {
        let at = &self.crowd.at;
        let spread = |axis: usize| at.iter().map(|point| (point[axis] - at[0][axis]).abs()).sum::<f64>();
        let (along, across) = if spread(0) > spread(1) { (0, 1) } else { (1, 0) };
        let radii = self.radii.iter().map(|&radius| f64::from(radius));
        let mut sorted: Vec<_> = at
            .iter()
            .zip(radii)
            .zip(0..)
            .map(|((p, radius), i)| (p[along] - radius, p[across], radius, i))
            .collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut expected = Vec::new();
        for (place, &(begin, side, radius, a)) in sorted.iter().enumerate() {
            let after = sorted[place + 1..].iter().take_while(|other| other.0 < begin + 2.0 * radius);
            let near = after.filter(|other| (other.1 - side).abs() < other.2 + radius).map(|other| other.3);
            expected.extend(near.filter(|&b| self.gap(a, b) < 0.0).map(|b| Pair::from((a as u32, b as u32))));
        }
        check::same_pairs(pairs, &expected, |a, b| (self.gap(a, b), 1e-5))
    }

    fn gap(&self, a: usize, b: usize) -> f64 {
        let (p, q) = (self.crowd.at[a], self.crowd.at[b]);
        (p[0] - q[0]).hypot(p[1] - q[1]) - f64::from(self.radii[a]) - f64::from(self.radii[b])
    }

    pub fn add_to(&self, world: &mut World) -> Result<Batch> {
        let shapes = self.radii.iter().map(|&radius| Ok(Shape::circle(radius.into())?));
        Ok(world.add_many(&shapes.collect::<Result<Vec<_>>>()?, self.crowd.xy(), ColliderDef::solid())?)
    }
}

impl Scene for Swarm {
    type Item = Pair;

    fn advance(&mut self) {
        self.crowd.advance();
    }

    fn compare(&self, ours: &[Pair], theirs: &[Pair]) -> Result {
        check::same_pairs(ours, theirs, |a, b| {
            let ([x, y], reach) = (self.crowd.at[a], f64::from(self.radii[a] + self.radii[b]));
            (self.gap(a, b), check::f32_slack(x.abs().max(y.abs()) + reach))
        })
    }
}

fn side_for(count: usize) -> f64 {
    SPACING * (count as f64).sqrt()
}

fn small_radii(random: &mut Random, count: usize) -> Vec<f32> {
    (0..count).map(|_| random.between(2.0, 6.0) as f32).collect()
}
