//! Numbers, shapes and options from the fuzzer's bytes.

use arbitrary::Unstructured;
use hitkit::{Mask, MoveOptions, Platformer, Pose, Response, Result, Shape, TileKind, Vec2};

const WILD: [f64; 10] = [f64::NAN, f64::INFINITY, 1e8, -1e8, 99_999_990.0, 2e8, 1e12, 1e-6, -1e-7, 1e-300];

/// When the bytes run out it gives zeros.
pub struct Input<'a>(pub Unstructured<'a>);

impl Input<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.arbitrary().unwrap_or(0)
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Mostly a small even number, so that things touch and tie.
    pub fn number(&mut self) -> f64 {
        match self.byte() {
            255 => self.pick(&WILD),
            254 => f64::from(self.byte() as i8) * 1000.0,
            200.. => f64::from(self.byte() as i8) / 3.0,
            byte => f64::from((byte % 40) as i8 - 20) * 2.0,
        }
    }

    pub fn vector(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    pub fn pose(&mut self) -> Pose {
        use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};
        Pose::new(self.vector(), self.pick(&[0.0, 0.0, 0.0, 0.0, FRAC_PI_2, FRAC_PI_4, 2.0, 1e-7]))
    }

    pub fn shape(&mut self) -> Result<Shape> {
        let [width, height] = [0; 2].map(|_| self.pick(&[8.0, 2.0, 4.0, 16.0, 40.0, 0.3]));
        let ramp = || Shape::polygon([(0.0, height), (width, 0.0), (width, height)]);
        match self.below(12) {
            0..3 => Shape::rect(width, height),
            3 | 4 => Shape::circle(width / 2.0),
            5 => Shape::capsule((0.0, 0.0), (0.0, height), width / 2.0),
            6 => ramp(),
            7 => Shape::polygon([0; 5].map(|_| self.vector())),
            8 => Shape::segment((0.0, 0.0), self.vector()),
            9 => {
                let (block, Vec2 { x, y }) = (Shape::rect(width, height)?, self.vector());
                Shape::compound([block, Shape::circle(2.0)?.translated(x, y)?])
            }
            10 => {
                let rows = [0; 6].map(|_| self.byte());
                let mask = Mask::from_fn(8, 6, |x, y| rows[y as usize] >> x & 1 == 1)?;
                Shape::pixels(&mask).scaled(self.pick(&[1.0, 4.0, -2.0]), self.pick(&[1.0, 4.0]))
            }
            _ => {
                let rows =
                    [0; 3].map(|_| self.byte()).map(|row| [0, 2, 4, 6].map(|at| u32::from(row >> at & 3)));
                Shape::tiles(&rows, (width, height), &[(2, TileKind::shaped(&ramp()?))])
            }
        }
    }

    pub fn move_options(&mut self) -> MoveOptions {
        let options = MoveOptions::new().drop(self.one_in(8)).whole_pixels(self.one_in(8));
        if self.one_in(2) {
            let [snap, step, corner] = [0; 3].map(|_| self.pick(&[0.0, 2.0, 8.0]));
            options.platformer(Platformer::new().snap(snap).step(step).corner(corner))
        } else {
            options.response(self.pick(&[Response::Slide, Response::Stop, Response::Bounce]))
        }
    }
}
