//! The swarm's water, fish and shark.

use anyhow::Result;

use super::Sprite;
use super::folder::{Folder, Part};
use super::pixel::{INK, WHITE, clouds, sketch};
use crate::canvas::Texture;
use crate::image::{CLEAR, Color, Image, mix, rgb};

/// A colour for each school.
pub const SCHOOLS: [Color; 4] = [rgb(0xffc83f), rgb(0xff6a7a), rgb(0x58e8d8), rgb(0x6f9cff)];

/// The upper half.
const SHARK: &str = "
    ...............SS...............
    ...............SSS..............
    S...............SSS.............
    SS..............SSSS............
    .SS......S......SSSSS...........
    .SSS.....SS..sssssssssssss......
    ..SSS..ssssssssssssSsSsssskss...
    ...SSssssssssssssssSsSsssssssss.
    ....SSSSSSSSSSBBBBBBSSSSSSSsssss";
const FISH: [&str; 5] = ["#...###..", "##.#####.", ".######o#", "##.#####.", "#...###.."];

/// It points right.
pub fn shark(folder: &Folder) -> Result<Sprite> {
    let rows: Vec<_> = SHARK.split_whitespace().chain(SHARK.split_whitespace().rev()).collect();
    Sprite::masked(folder.one(Part::Hero, 100, sketch(&rows.join(" ")).enlarged(3)))
}

/// It points right.
pub fn fish(color: Color) -> Texture {
    Texture::new(Image::from_fn(9, 5, |x, y| match FISH[y as usize].as_bytes()[x as usize] {
        b'#' => mix(color, if y < 2 { WHITE } else { INK }, if y == 2 { 0.0 } else { 0.2 }),
        b'o' => INK,
        _ => CLEAR,
    }))
}

/// Deep water with a net of light on it, 320 by 180 pixels.
pub fn water() -> Texture {
    Texture::new(Image::from_fn(320, 180, |x, y| {
        let (dither, x, y) = (f64::from((x + y) % 2) * 0.35, f64::from(x), f64::from(y));
        let deep =
            mix(rgb(0x06142e), rgb(0x0c3a5c), (clouds(x / 110.0, y / 110.0, 2) * 9.0 + dither).floor() / 8.0);
        mix(deep, rgb(0x2a8cb0), if (clouds(x / 26.0, y / 20.0, 8) - 0.5).abs() < 0.014 { 0.14 } else { 0.0 })
    }))
}
