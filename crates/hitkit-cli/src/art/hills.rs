//! Landscapes from the side: a backdrop whose layers slide past at their own speeds, and hills to dig in.

use std::f64::consts::TAU;

use hitkit::{Mask, Vec2};

use super::pixel::{clouds, speckle};
use crate::canvas::{Canvas, HEIGHT, Texture, WIDTH};
use crate::image::{CLEAR, Color, Image, mix, rgb};

/// The side of one of its pixels on the canvas.
const GRAIN: f64 = 4.0;
const COLUMNS: u32 = (WIDTH / GRAIN) as u32;
const ROWS: u32 = (HEIGHT / GRAIN) as u32;

/// The layers from far to near, each with the share of the camera's motion that it follows.
pub struct Hills([(Texture, f64); 3]);

impl Hills {
    pub fn by_day() -> Self {
        Self::new([0x3d8fe0, 0xc4ecf5, 0xffffff, 0x8fb4dc, 0x5c9fa6].map(rgb))
    }

    pub fn at_dusk() -> Self {
        Self::new([0x2a2466, 0xff9d66, 0xffc9b0, 0x9c5a86, 0x5e3f73].map(rgb))
    }

    fn new([zenith, horizon, cloud, far, near]: [Color; 5]) -> Self {
        let sky = Image::from_fn(COLUMNS, ROWS, |x, y| {
            let height = f64::from(y) / f64::from(ROWS);
            let air = mix(zenith, horizon, (height * 14.0 + f64::from((x + y) % 2) * 0.3).floor() / 10.0);
            let vapour = clouds(f64::from(x) / 46.0, f64::from(y) / 13.0, 4) - (height - 0.25).abs() * 0.5;
            mix(air, cloud, ((vapour - 0.5) * 18.0).ceil().clamp(0.0, 2.0) * 0.38)
        });
        // Whole numbers of waves make each range join up with itself.
        let wave =
            |x: u32, waves: f64, phase: f64| (f64::from(x) / f64::from(COLUMNS) * TAU * waves + phase).sin();
        let peaks = Image::from_fn(COLUMNS, ROWS, |x, y| {
            let ridge =
                62.0 + 30.0 * wave(x, 1.5, 1.0).abs() + 14.0 * wave(x, 3.5, 0.3).abs() + wave(x, 31.0, 0.0);
            let snow_line = 80.0 + 2.5 * wave(x, 23.0, 0.0);
            match f64::from(y) {
                y if y < ridge => CLEAR,
                y if y < snow_line => mix(far, cloud, 0.65),
                y => mix(far, horizon, ((y - 90.0) / 12.0).floor() * 0.1),
            }
        });
        let woods = Image::from_fn(COLUMNS, ROWS, |x, y| {
            let ground = 126.0 + 8.0 * wave(x, 2.0, 2.0) + 4.0 * wave(x, 5.0, 0.0);
            let fir = 13.0 * speckle((x / 5).into(), 0, 9) - 3.5 * f64::from((x % 5).abs_diff(2));
            match f64::from(y) - ground {
                depth if depth < -fir.max(0.0) => CLEAR,
                depth => mix(near, zenith, (depth / 14.0).floor() * 0.08),
            }
        });
        Self([(sky, 0.0), (peaks, 0.08), (woods, 0.25)].map(|(image, share)| (Texture::new(image), share)))
    }

    /// Covers the canvas, for a camera that has gone `scroll` of its pixels to the right.
    pub fn draw(&self, canvas: &mut dyn Canvas, scroll: f64) {
        for (layer, share) in &self.0 {
            let left = -(scroll * share).round().rem_euclid(WIDTH);
            for left in [left, left + WIDTH] {
                canvas.texture(layer, Vec2::new(left + WIDTH / 2.0, HEIGHT / 2.0).into(), GRAIN, 1.0);
            }
        }
    }
}

/// The ground of the craters, 640 by 360 pixels: hills with a cave, and a rock that floats above them.
pub fn headland() -> hitkit::Result<Mask> {
    Mask::from_fn(640, 360, |x, y| {
        let (x, y) = (f64::from(x), f64::from(y));
        let rough = clouds(x / 60.0, y / 60.0, 9) - 0.5;
        let surface = 196.0
            + 22.0 * (x / 52.0).sin()
            + 16.0 * (x / 97.0 + 1.0).sin()
            + 170.0 * (x / 320.0 - 1.0).powi(8);
        let is_in = |cx: f64, cy: f64, rx: f64, ry: f64| {
            Vec2::new((x - cx) / rx, (y - cy) / ry).length() < 1.0 + rough
        };
        (y > surface + 24.0 * rough && !is_in(430.0, 268.0, 62.0, 20.0))
            || is_in(500.0, 112.0, 52.0, if y < 112.0 { 9.0 } else { 26.0 })
    })
}
