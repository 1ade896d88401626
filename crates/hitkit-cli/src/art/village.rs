//! The builder's island, buildings, trees and people, seen from above.

use anyhow::Result;
use hitkit::{Mask, Shape, Vec2};

use super::Sprite;
use super::folder::{Folder, Part};
use super::pixel::{SHADE, WHITE, clouds, finished, from_centre, sketch, speckle};
use super::space::rock;
use crate::canvas::Texture;
use crate::image::{CLEAR, Color, Image, mix, rgb};

const WIDTH: u32 = 660;
const HEIGHT: u32 = 380;

const VILLAGER: &str = ".UU. UffU .ff. #### f##f .BB.";

/// A kind of building.
pub struct Plan {
    pub name: &'static str,
    pub sprite: Sprite,
    /// Its picture in red and in green.
    pub previews: [Texture; 2],
    pub people: u32,
}

/// A rect, a concave polygon, a circle, a compound and a rounded rect.
pub fn plans() -> Result<Vec<Plan>> {
    let manor = [(0.0, 0.0), (44.0, 0.0), (44.0, 16.0), (16.0, 16.0), (16.0, 36.0), (0.0, 36.0)];
    let hall = [Shape::rect(46.0, 16.0)?.centered(), Shape::rect(16.0, 34.0)?.translated(-1.0, -17.0)?];
    Ok(vec![
        plan("house", Shape::rect(26.0, 18.0)?, 2, |mask, x, y| roof(mask, x, y, rgb(0xd8553f)))?,
        plan("manor", Shape::polygon(manor)?, 4, |mask, x, y| roof(mask, x, y, rgb(0xe0a040)))?,
        plan("tower", Shape::circle(11.0)?, 1, |_, x, y| {
            let from = from_centre(x as u32, y as u32, 22, 22);
            let facet = Vec2::from_angle((from.angle() / 0.785).round() * 0.785);
            let slate = mix(rgb(0xa8c4f0), rgb(0x34488c), 0.5 + 0.35 * (facet.x + facet.y));
            if from.length() < 1.6 { rgb(0xffd23f) } else { slate }
        })?,
        plan("hall", Shape::compound(hall)?, 3, |mask, x, y| roof(mask, x, y, rgb(0x8c6bdc)))?,
        plan("field", Shape::rounded_rect(42.0, 26.0, 3.0)?, 1, |_, x, y| {
            let is_crop = y % 4 >= 2 && (2..40).contains(&x) && y < 24;
            mix(
                rgb(if is_crop { 0xe8cc50 } else { 0x7a5030 }),
                rgb(0x6aa040),
                speckle(x.into(), y.into(), 1) - 0.6,
            )
        })?,
    ])
}

fn plan(
    name: &'static str,
    shape: Shape,
    people: u32,
    paint: impl Fn(&Mask, i32, i32) -> Color,
) -> Result<Plan> {
    let shape = shape.centered();
    let size = shape.bounds(Vec2::ZERO)?.size();
    let mask = Mask::from_shape(&shape, size * 0.5, size.x as u32, size.y as u32)?;
    let image = Image::from_fn(mask.width(), mask.height(), |x, y| {
        let (x, y) = (x as i32, y as i32);
        let is_edge = [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| !mask.get(x + dx, y + dy));
        if mask.get(x, y) { mix(paint(&mask, x, y), SHADE, if is_edge { 0.75 } else { 0.0 }) } else { CLEAR }
    });
    let previews = [0xff3040, 0x50ff80].map(|tint| Texture::new(image.tinted(rgb(tint), 0.55)));
    Ok(Plan { name, sprite: Sprite { texture: Texture::new(image), shape }, previews, people })
}

/// A hipped roof over any floor plan: each pixel slopes toward the nearest eaves.
fn roof(mask: &Mask, x: i32, y: i32, color: Color) -> Color {
    let slopes = [((0, -1), 0.25), ((-1, 0), 0.05), ((1, 0), -0.2), ((0, 1), -0.35)];
    let rise = |(dx, dy): (i32, i32)| (1..).find(|d| !mask.get(x + dx * d, y + dy * d)).unwrap_or(0);
    let (rise, light) =
        slopes.map(|(way, light)| (rise(way), light)).into_iter().min_by_key(|s| s.0).unwrap_or_default();
    let light = light - if rise % 3 == 1 { 0.14 } else { 0.0 };
    mix(color, if light > 0.0 { WHITE } else { SHADE }, f64::abs(light))
}

/// The whole landscape, and the water in it as a mask. Both are centred on the origin.
pub fn island() -> Result<Sprite> {
    let altitude = |x: u32, y: u32| {
        let at = from_centre(x, y, WIDTH, HEIGHT) - Vec2::new(30.0, -2.0);
        let rough = clouds(at.x / 70.0, at.y / 70.0, 12) - 0.5;
        let coast = 1.0 - (at.x / 272.0).powi(4) - (at.y / 146.0).powi(4) + 1.3 * rough;
        let river = (at.x - 110.0 + 0.3 * at.y - 22.0 * (at.y / 34.0).sin() + 30.0 * rough).abs();
        (coast * 0.4).min(river / 70.0 - 0.12)
    };
    let picture = Image::from_fn(WIDTH, HEIGHT, |x, y| {
        let (grain, ripple) = (speckle(x.into(), y.into(), 3), speckle((x / 5).into(), y.into(), 4));
        rgb(match altitude(x, y) {
            ..0.0 if ripple > 0.992 => 0x8cd0f0,
            ..-0.2 => 0x2a6cbc,
            ..-0.07 => 0x3588d0,
            ..-0.015 => 0x54b0e0,
            ..0.0 => 0xdaf4fa,
            height if height + 0.02 * grain < 0.075 => 0xecd9a0,
            _ if grain > 0.997 => 0xfff3b0,
            _ if grain > 0.96 => 0x58a848,
            _ if clouds(f64::from(x) / 40.0, f64::from(y) / 30.0, 5) + 0.04 * grain > 0.54 => 0x68b850,
            _ => 0x78c458,
        })
    });
    let water = Mask::from_fn(WIDTH, HEIGHT, |x, y| altitude(x, y) < 0.0)?;
    let shape = Shape::pixels(&water).translated(-f64::from(WIDTH / 2), -f64::from(HEIGHT / 2))?;
    Ok(Sprite { texture: Texture::new(picture), shape })
}

pub fn trees() -> Result<Vec<Sprite>> {
    let tree = |(side, seed): (u32, u64)| {
        let flat = Image::from_fn(side, side, |x, y| {
            let at = from_centre(x, y, side, side) / (f64::from(side) / 2.0);
            let leaves = speckle((x / 2).into(), (y / 2).into(), seed);
            match at.distance(Vec2::new(-0.3, -0.3)) + 0.4 * leaves {
                _ if at.length() > 0.88 + 0.16 * leaves => CLEAR,
                ..0.9 => rgb(0x3fa04c),
                _ => rgb(0x256e48),
            }
        });
        Ok(Sprite { texture: Texture::new(finished(&flat, 1)), shape: Shape::circle(f64::from(side) / 2.0)? })
    };
    [(12, 1), (16, 2), (20, 3)].into_iter().map(tree).collect()
}

pub fn rocks(folder: &Folder) -> Result<Vec<Sprite>> {
    let built_in = vec![rock(7.0, 3, 1), rock(11.0, 8, 1)];
    folder.all(Part::Rock, 28, built_in).into_iter().map(Sprite::masked).collect()
}

pub fn villagers(folder: &Folder) -> Vec<Texture> {
    let built_in = ["r", "b", "y", "w"].map(|shirt| sketch(&VILLAGER.replace('#', shirt)));
    folder.all(Part::Hero, 10, built_in.into()).into_iter().map(Texture::new).collect()
}
