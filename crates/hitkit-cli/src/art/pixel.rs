//! The tools that the built-in pixel art is made with.

use fastrand::Rng;
use hitkit::Vec2;

use crate::image::{CLEAR, Color, Image, mix, rgb};

pub const INK: Color = rgb(0x0b0816);
pub const WHITE: Color = rgb(0xffffff);
pub const SHADE: Color = rgb(0x1d1240);

/// The sprite drawn in `rows`, a letter for each pixel: the colour's initial, in upper case for its dark shade.
pub fn sketch(rows: &str) -> Image {
    let rows: Vec<&[u8]> = rows.split_whitespace().map(str::as_bytes).collect();
    let flat = Image::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        rgb(match rows[y as usize][x as usize] {
            b'w' => 0xf4f1e8, // white
            b'k' => 0x1a1428, // key, or black
            b'f' => 0xf5b98a, // flesh
            b'r' => 0xe8455f, // red
            b'y' => 0xffd23f, // yellow
            b'Y' => 0xd98b1c,
            b'g' => 0x62d26f, // green
            b'G' => 0x2e8a58,
            b'b' => 0x3f8cf0, // blue
            b'B' => 0x2c4a9c,
            b'c' => 0x5ff2ff, // cyan
            b'v' => 0xa46be8, // violet
            b'V' => 0x6a3fb0,
            b'u' => 0xa8703c, // umber
            b'U' => 0x603c28,
            b's' => 0xb4c0d8, // steel
            b'S' => 0x66749a,
            _ => return CLEAR,
        })
    });
    finished(&flat, 1)
}

/// Lights each patch of flat colour from the top left, outlines the whole, and enlarges it.
pub fn finished(flat: &Image, scale: u32) -> Image {
    let outlined = Image::from_fn(flat.width() + 2, flat.height() + 2, |x, y| {
        let near =
            |dx: i32, dy: i32| flat.pixel(x.wrapping_add_signed(dx - 1), y.wrapping_add_signed(dy - 1));
        let (color, [above, below, left, right]) =
            (near(0, 0), [near(0, -1), near(0, 1), near(-1, 0), near(1, 0)]);
        if color == CLEAR {
            if [above, below, left, right] == [CLEAR; 4] { CLEAR } else { INK }
        } else if above != color {
            mix(color, WHITE, 0.35)
        } else if below != color || right == CLEAR {
            mix(color, SHADE, 0.35)
        } else {
            color
        }
    });
    outlined.trimmed().unwrap_or(outlined).enlarged(scale)
}

/// Where the middle of a pixel is, from the middle of its picture.
pub fn from_centre(x: u32, y: u32, width: u32, height: u32) -> Vec2 {
    Vec2::new(f64::from(x) + 0.5 - f64::from(width) / 2.0, f64::from(y) + 0.5 - f64::from(height) / 2.0)
}

/// A number from 0 to 1 that depends on the cell and the seed alone.
pub fn speckle(x: i64, y: i64, seed: u64) -> f64 {
    Rng::with_seed(Rng::with_seed(((x << 40) ^ (y << 20)) as u64).u64(..) ^ seed).f64()
}

/// Smooth noise from 0 to 1, with features about 1 across and finer detail on top.
pub fn clouds(x: f64, y: f64, seed: u64) -> f64 {
    let octave = |scale: f64| {
        let (x, y) = (x * scale, y * scale);
        let seed = seed ^ ((scale as u64) << 32);
        let corner = |dx: i64, dy: i64| speckle(x.floor() as i64 + dx, y.floor() as i64 + dy, seed);
        let ease = |from: f64, to: f64, t: f64| from + (to - from) * t * t * (3.0 - 2.0 * t);
        let row = |dy| ease(corner(0, dy), corner(1, dy), x - x.floor());
        ease(row(0), row(1), y - y.floor()) / scale
    };
    [1.0, 2.0, 4.0, 8.0].map(octave).iter().sum::<f64>() / 1.875
}
