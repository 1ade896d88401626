//! Points that fly straight and bounce inside their pens, with positions ready in both precisions.

use super::random::Random;
use crate::check::Point;

#[derive(Clone)]
struct Pen {
    members: std::ops::Range<usize>,
    corner: Point,
    size: Point,
}

#[derive(Clone, Default)]
pub struct Crowd {
    pub at: Vec<Point>,
    /// `at`, rounded outside the timer, as a game built on an `f32` library would already have it.
    pub at_f32: Vec<[f32; 2]>,
    /// Pixels a frame.
    pub velocities: Vec<Point>,
    pens: Vec<Pen>,
}

impl Crowd {
    /// A crowd spread evenly over a box at the origin. `speeds` is the least and the most, in px a frame.
    pub fn new(random: &mut Random, count: usize, size: Point, speeds: [f64; 2]) -> Self {
        let mut crowd = Self::default();
        crowd.scatter(random, count, [0.0; 2], size, speeds);
        crowd
    }

    /// Adds a member that flies to and fro along a line, from `middle - reach` to `middle + reach`.
    pub fn shuttle(&mut self, random: &mut Random, middle: Point, reach: Point, speed: f64) {
        let (length, speed) = (reach[0].hypot(reach[1]), random.between(0.0, speed));
        let corner = [0, 1].map(|i| middle[i] - reach[i].abs());
        self.pens.push(Pen {
            members: self.len()..self.len() + 1,
            corner,
            size: reach.map(|it| 2.0 * it.abs()),
        });
        self.at.push(middle);
        self.at_f32.push(middle.map(|value| value as f32));
        self.velocities.push(reach.map(|it| it * speed / length));
    }

    /// Adds members in a pen of their own.
    pub fn scatter(
        &mut self,
        random: &mut Random,
        count: usize,
        corner: Point,
        size: Point,
        speeds: [f64; 2],
    ) {
        self.pens.push(Pen { members: self.len()..self.len() + count, corner, size });
        for _ in 0..count {
            let [x, y] = random.point_in(size);
            let at = [corner[0] + x, corner[1] + y];
            self.at.push(at);
            self.at_f32.push(at.map(|value| value as f32));
            self.velocities.push(random.vector(speeds[0], speeds[1]));
        }
    }

    pub fn len(&self) -> usize {
        self.at.len()
    }

    /// Flat x, y numbers.
    pub fn xy(&self) -> &[f64] {
        self.at.as_flattened()
    }

    pub fn advance(&mut self) {
        for pen in &self.pens {
            for i in pen.members.clone() {
                let (at, velocity) = (&mut self.at[i], &mut self.velocities[i]);
                for axis in 0..2 {
                    if !(0.0..=pen.size[axis]).contains(&(at[axis] + velocity[axis] - pen.corner[axis])) {
                        velocity[axis] = -velocity[axis];
                    }
                    at[axis] += velocity[axis];
                }
                self.at_f32[i] = at.map(|value| value as f32);
            }
        }
    }
}
