//! A 4096×2048 landscape of hills and caves, as plain pixels that casts can be checked against.

use hitkit::{Mask, Shape};

use super::random::Random;
use crate::Result;
use crate::check::{self, Point};

pub const WIDTH: i32 = 4096;
pub const HEIGHT: i32 = 2048;
pub const SHELL_RADIUS: f64 = 3.0;

#[derive(Clone)]
pub struct Ground {
    solid: Vec<bool>,
}

impl Ground {
    /// Everything above y = 800 is sky.
    pub fn new() -> Self {
        let hills: Vec<_> = (0..WIDTH)
            .map(|x| {
                let wave = |height: f64, length: f64| height * (f64::from(x) / length + height).sin();
                (1200.0 + wave(240.0, 410.0) + wave(110.0, 130.0) + wave(30.0, 41.0) + wave(4.0, 9.0)) as i32
            })
            .collect();
        let mut ground =
            Self { solid: (0..HEIGHT).flat_map(|y| hills.iter().map(move |&top| y >= top)).collect() };

        let mut random = Random::new(9);
        for _ in 0..40 {
            let mut at = [random.between(0.0, WIDTH.into()), random.between(1100.0, HEIGHT.into())];
            let mut heading = random.angle();
            for _ in 0..25 {
                ground.carve(at, random.between(15.0, 35.0));
                heading += random.between(-0.5, 0.5);
                at = check::place([16.0, 0.0], at, heading);
            }
        }
        ground
    }

    pub fn shape(&self) -> Result<Shape> {
        let rgba: Vec<_> = self.solid.iter().flat_map(|&solid| [255 * u8::from(solid); 4]).collect();
        Ok(Shape::pixels(&Mask::from_rgba(&rgba, WIDTH as u32, HEIGHT as u32, 127)?))
    }

    pub fn solid_pixels(&self) -> impl Iterator<Item = [i32; 2]> {
        pixels_in([0.0; 2], [WIDTH.into(), HEIGHT.into()]).filter(|&pixel| self.solid[index(pixel)])
    }

    /// The top of the highest solid pixel at `x`.
    pub fn surface(&self, x: f64) -> f64 {
        (0..HEIGHT).find(|&y| self.solid[index([x as i32, y])]).unwrap_or(HEIGHT).into()
    }

    pub fn carve(&mut self, centre: Point, radius: f64) {
        for pixel in crater(centre, radius) {
            self.solid[index(pixel)] = false;
        }
    }

    /// Whether a shell's time of impact, `None` for a miss, is right to within `slack` px of its radius.
    pub fn confirms(&self, [start, motion]: [Point; 2], time: Option<f64>, slack: f64) -> bool {
        let [grown, shrunk] =
            [slack, -slack].map(|more| self.first_touch(start, motion, SHELL_RADIUS + more));
        check::between(time, grown, shrunk)
    }

    /// When a moving disc first touches a solid pixel, by trying every one near its way.
    pub fn first_touch(&self, start: Point, motion: Point, radius: f64) -> Option<f64> {
        let min = [0, 1].map(|i| start[i] + motion[i].min(0.0) - radius);
        let max = [0, 1].map(|i| start[i] + motion[i].max(0.0) + radius);
        let times = pixels_in(min, max).filter(|&pixel| self.solid[index(pixel)]).flat_map(|pixel| {
            // A pixel grown by the radius is two crossed boxes, and a disc on each corner.
            let [x, y] = pixel.map(f64::from);
            let boxes = [[radius, 0.0], [0.0, radius]].map(|[dx, dy]| {
                check::ray_enters_box(start, motion, [x - dx, y - dy], [x + 1.0 + dx, y + 1.0 + dy])
            });
            let corners = [[x, y], [x + 1.0, y], [x, y + 1.0], [x + 1.0, y + 1.0]];
            boxes
                .into_iter()
                .chain(corners.map(|corner| check::ray_enters_disc(start, motion, corner, radius)))
        });
        times.flatten().reduce(f64::min)
    }
}

/// The pixels that carving a disc removes: those whose centres it holds.
pub fn crater(centre: Point, radius: f64) -> impl Iterator<Item = [i32; 2]> {
    pixels_in(centre.map(|value| value - radius), centre.map(|value| value + radius)).filter(move |pixel| {
        let [x, y] = [0, 1].map(|i| f64::from(pixel[i]) + 0.5 - centre[i]);
        x * x + y * y < radius * radius
    })
}

/// The landscape's pixels that a box touches.
fn pixels_in(min: Point, max: Point) -> impl Iterator<Item = [i32; 2]> {
    let span = move |axis: usize, size: i32| (min[axis] as i32).max(0)..(max[axis] as i32 + 1).min(size);
    span(1, HEIGHT).flat_map(move |y| span(0, WIDTH).map(move |x| [x, y]))
}

fn index([x, y]: [i32; 2]) -> usize {
    (y * WIDTH + x) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_true_time_of_impact_is_confirmed() {
        let mut ground = Ground { solid: vec![false; (WIDTH * HEIGHT) as usize] };
        ground.solid[index([100, 53])] = true;
        let shell = [[100.5, 0.0], [0.0, 100.0]];
        assert!(ground.confirms(shell, Some(0.5), 0.01));
        assert!([None, Some(0.499), Some(0.501)].iter().all(|&time| !ground.confirms(shell, time, 0.01)));
        ground.carve([100.0, 53.0], 2.0);
        assert!(ground.confirms(shell, None, 0.01) && !ground.confirms(shell, Some(0.5), 0.01));
    }
}
