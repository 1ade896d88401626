//! A backdrop of nebula and drifting stars.

use fastrand::Rng;
use hitkit::Vec2;

use super::pixel::clouds;
use crate::canvas::{Canvas, HEIGHT, MIDDLE, Texture, WIDTH};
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
        Self { nebula: Texture::new(nebula), stars: (0..260).map(star).collect() }
    }

    /// Covers the canvas with the sky as it is after `time` seconds.
    pub fn draw(&self, canvas: &mut dyn Canvas, time: f64) {
        canvas.texture(&self.nebula, MIDDLE.into(), GRAIN.into(), 1.0);
        for &(start, nearness) in &self.stars {
            let y = (start.y + time * (12.0 + 110.0 * nearness)) % HEIGHT;
            let size = Vec2::new(1.0, 1.0) * (1.0 + 2.0 * nearness).round();
            canvas.rect(Vec2::new(start.x.round(), y), size, faded(rgb(0xdde6ff), 0.35 + 0.6 * nearness));
        }
    }
}
