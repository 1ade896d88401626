//! A backdrop of nebula and drifting stars.

use fastrand::Rng;
use hitkit::{Pose, Vec2};

use crate::canvas::{Canvas, HEIGHT, Texture, WIDTH};
use crate::image::{Image, faded, mix, rgb};

/// The side of one of the nebula's pixels on the canvas.
const GRAIN: u32 = 4;

/// Outer space, the size of the canvas.
pub struct Sky {
    nebula: Texture,
    /// Each star's place at time 0, and its nearness from 0 to 1.
    stars: Vec<(Vec2, f64)>,
}

impl Sky {
    pub fn new() -> Self {
        let nebula = Image::from_fn(WIDTH as u32 / GRAIN, HEIGHT as u32 / GRAIN, |x, y| {
            // A few flat shades that meet in a chequered band, as in pixel art.
            let shades = |value: f64| (value * 14.0 + f64::from((x + y) % 2) * 0.35).floor() / 14.0;
            let (x, y) = (f64::from(x) / 70.0, f64::from(y) / 70.0);
            let violet = mix(rgb(0x0a0b1e), rgb(0x3a1c5c), shades(clouds(x, y, 11) * 2.2 - 0.8));
            mix(violet, rgb(0x12466b), shades(clouds(x, y, 5) * 2.0 - 0.95))
        });
        let mut rng = Rng::with_seed(7);
        let star = |_| (Vec2::new(rng.f64() * WIDTH, rng.f64() * HEIGHT), rng.f64() * rng.f64());
        Self { nebula: Texture::new(nebula.enlarged(GRAIN)), stars: (0..260).map(star).collect() }
    }

    /// Covers the canvas with the sky as it is after `time` seconds.
    pub fn draw(&self, canvas: &mut dyn Canvas, time: f64) {
        canvas.texture(&self.nebula, Pose::new((WIDTH / 2.0, HEIGHT / 2.0), 0.0), 1.0);
        for &(start, nearness) in &self.stars {
            let y = (start.y + time * (12.0 + 110.0 * nearness)) % HEIGHT;
            let size = Vec2::new(1.0, 1.0) * (1.0 + 2.0 * nearness).round();
            canvas.rect(Vec2::new(start.x.round(), y), size, faded(rgb(0xdde6ff), 0.35 + 0.6 * nearness));
        }
    }
}

/// Smooth noise from 0 to 1, with features about 1 across and finer detail on top.
pub fn clouds(x: f64, y: f64, seed: u64) -> f64 {
    let octave = |scale: f64| {
        let (x, y) = (x * scale, y * scale);
        let corner = |dx: i64, dy: i64| {
            let cell = ((x.floor() as i64 + dx) << 40) ^ ((y.floor() as i64 + dy) << 20) ^ scale as i64;
            Rng::with_seed(Rng::with_seed(cell as u64).u64(..) ^ seed).f64()
        };
        let ease = |from: f64, to: f64, t: f64| from + (to - from) * t * t * (3.0 - 2.0 * t);
        let row = |dy| ease(corner(0, dy), corner(1, dy), x - x.floor());
        ease(row(0), row(1), y - y.floor()) / scale
    };
    [1.0, 2.0, 4.0, 8.0].map(octave).iter().sum::<f64>() / 1.875
}
