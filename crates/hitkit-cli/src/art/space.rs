//! The shooter's ships, rocks, shots and loot.

use anyhow::Result;
use fastrand::Rng;
use hitkit::Vec2;

use super::Sprite;
use super::folder::{Folder, Part};
use super::pixel::{WHITE, clouds, finished, from_centre};
use crate::image::{CLEAR, Image, faded, mix, rgb};

// Left halves, row by row: `#` is hull, `+` trim, `=` metal and `o` glow.
const HERO: &str = "
    .......#
    ......##
    ......#o
    .....#oo
    .....#oo
    .=...##o
    .=..+###
    .+..+###
    .+.++#=#
    ++++##=#
    +++###=#
    ++.==###
    +..==.==
    ...oo...";
const RAIDER: &str = "
    +....==.
    ++...==.
    +#..####
    +##.####
    +#####++
    .#####+o
    .##=##oo
    .##.##oo
    .=...##o
    .=...###
    .o....##
    .......+";
const JELLY: &str = "
    ....####
    ..######
    .###++##
    .##++###
    ########
    ###oo###
    ###oo###
    ###oo###
    ########
    .+++++++
    .+..+..+
    .+..+..+
    +..+...+
    +..+....
    ....+...";
const CRAB: &str = "
    ....=...=...
    .....=..=...
    ...#########
    +.##########
    +.###oo###++
    ++###oo##+++
    .+#######+oo
    .++######+++
    +++.########
    +++..#=#=#=#
    +.++..=.=.=.
    +..+........
    +..+........
    .+..........";
const CARRIER: &str = "
    .......oo....oo...
    .......==....==...
    ..+...####..######
    .++..#############
    .++.#####==####+++
    +++######==###++++
    +++##++##==##+++oo
    +++##++##==##++ooo
    +++==++######++ooo
    +++..########+++oo
    +++...########++++
    +++....###..###+++
    .++....===...#####
    .++....=.=...##=##
    .==....=.=....#=##
    .==....o.o.....###
    .oo.............++
    .................+";
const COIN: &str = "
    ..##
    .###
    ###+
    ###+
    ###+
    .###
    ..##";
const CRATE: &str = "
    .=====
    ==####
    =####o
    =####o
    =##ooo
    =##ooo
    =####o
    =####o
    ==####
    .=====";

/// A sprite for every part in the shooter. No list is empty. Shots point down.
pub struct Fleet {
    pub hero: Sprite,
    pub ships: Vec<Sprite>,
    /// Things that look right at any angle.
    pub rocks: Vec<Sprite>,
    pub shot: Sprite,
    pub enemy_shots: Vec<Sprite>,
    pub loot: Sprite,
    pub pickups: Vec<Sprite>,
}

impl Fleet {
    /// The folder's pictures, and generated ones for the parts that it leaves open.
    pub fn new(folder: &Folder) -> Result<Self> {
        let ships = vec![
            mirrored(RAIDER, [0xe8455f, 0xffb03a, 0xfff3b0], 3),
            mirrored(JELLY, [0x62d26f, 0x2e9e86, 0x14202e], 3),
            mirrored(CRAB, [0xff8a3d, 0xc2343c, 0x2b1230], 3),
            mirrored(CARRIER, [0x8c6bdc, 0xe650a8, 0x9dfff0], 3),
        ];
        let rocks = vec![rock(9.0, 3, 3), rock(13.0, 8, 3), rock(17.0, 21, 3), station()];
        let enemy_shots = [0xff4f9a, 0xffa030, 0xb6f04a].map(|color| glow(12, 12, color)).into();
        let pickups = vec![mirrored(CRATE, [0x1fb86b, 0, 0xffffff], 2)];
        let masked = |images: Vec<Image>| images.into_iter().map(Sprite::masked).collect::<Result<_>>();
        let rounded = |images: Vec<Image>| images.into_iter().map(Sprite::rounded).collect::<Result<_>>();
        Ok(Self {
            hero: Sprite::masked(folder.one(
                Part::Hero,
                64,
                mirrored(HERO, [0xdfe8f5, 0x2f8cff, 0x5ff2ff], 3),
            ))?,
            ships: masked(folder.all(Part::Ship, 128, ships))?,
            rocks: masked(folder.all(Part::Rock, 128, rocks))?,
            // Small, so that thousands of shots leave room to see.
            shot: Sprite::rounded(folder.one(Part::OwnShot, 7, glow(5, 9, 0x3fc8ff)))?,
            enemy_shots: rounded(folder.all(Part::Shot, 16, enemy_shots))?,
            loot: Sprite::masked(folder.one(Part::Loot, 32, coin(2)))?,
            pickups: masked(folder.all(Part::Item, 32, pickups))?,
        })
    }
}

pub fn coin(scale: u32) -> Image {
    mirrored(COIN, [0xffd23f, 0xd98b1c, 0], scale)
}

/// The symmetric sprite with this left half, in colours for hull, trim and glow.
fn mirrored(left_half: &str, [hull, trim, glow]: [u32; 3], scale: u32) -> Image {
    let rows: Vec<&[u8]> = left_half.split_whitespace().map(str::as_bytes).collect();
    let width = 2 * rows[0].len() as u32;
    let flat = Image::from_fn(width, rows.len() as u32, |x, y| {
        match rows[y as usize][x.min(width - 1 - x) as usize] {
            b'#' => rgb(hull),
            b'+' => rgb(trim),
            b'o' => rgb(glow),
            b'=' => rgb(0x77809e),
            _ => CLEAR,
        }
    });
    finished(&flat, scale)
}

/// A lumpy, cratered rock of about `radius` pixels before scaling.
pub fn rock(radius: f64, seed: u64, scale: u32) -> Image {
    let mut rng = Rng::with_seed(seed);
    let craters = [0.0, 1.5, 3.0, 4.6].map(|angle: f64| {
        (Vec2::from_angle(angle + seed as f64) * (0.35 + 0.3 * rng.f64()), 0.13 + 0.17 * rng.f64())
    });
    let side = (radius * 3.0) as u32;
    let flat = Image::from_fn(side, side, |x, y| {
        let at = from_centre(x, y, side, side) * (1.0 / radius);
        let roughness = clouds(at.x * 1.3 + 9.0, at.y * 1.3 + 9.0, seed);
        if at.length() > 0.5 + 0.9 * roughness {
            CLEAR
        } else if craters.iter().any(|&(centre, size)| at.distance(centre) < size) {
            rgb(0x54425e)
        } else {
            rgb(if at.distance(Vec2::new(-0.35, -0.35)) > 0.6 + roughness { 0x735d72 } else { 0x9c8283 })
        }
    });
    finished(&flat, scale)
}

/// A hub with four curved arms, whose gaps show that shots meet pixels and not a bounding circle.
fn station() -> Image {
    let flat = Image::from_fn(38, 38, |x, y| {
        let at = from_centre(x, y, 38, 38);
        let (distance, off_axis) = (at.length(), at.x.abs().min(at.y.abs()));
        match distance {
            ..3.0 => rgb(0xffe9a0),
            3.0..6.5 => rgb(0x3fb0b8),
            6.5..14.5 if off_axis < 1.0 => rgb(0x77809e),
            14.5..18.8 if off_axis < 2.0 => rgb(0xffb03a),
            14.5..18.8 if off_axis < 8.0 => rgb(0x3fb0b8),
            _ => CLEAR,
        }
    });
    finished(&flat, 3)
}

/// A shot: white in the middle, `color` at the rim.
fn glow(width: u32, height: u32, color: u32) -> Image {
    Image::from_fn(width, height, |x, y| {
        let at = from_centre(x, y, width, height);
        let distance = Vec2::new(at.x / f64::from(width), at.y / f64::from(height)).length() * 2.0;
        faded(mix(WHITE, rgb(color), distance * 2.6 - 0.7), ((1.1 - distance) * 5.0).clamp(0.0, 1.0))
    })
}
