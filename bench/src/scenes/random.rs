//! Seeded random numbers in the forms that scenes need.

use crate::check::Point;

#[derive(Clone)]
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    pub fn angle(&mut self) -> f64 {
        self.between(0.0, std::f64::consts::TAU)
    }

    /// A point in a box at the origin.
    pub fn point_in(&mut self, size: Point) -> Point {
        size.map(|side| self.between(0.0, side))
    }

    /// A vector in any direction, with a length between the two.
    pub fn vector(&mut self, shortest: f64, longest: f64) -> Point {
        let (length, angle) = (self.between(shortest, longest), self.angle());
        [length * angle.cos(), length * angle.sin()]
    }
}
