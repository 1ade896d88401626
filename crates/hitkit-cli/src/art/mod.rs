//! Sprites with their collision shapes: drawn by code, or read from the user's folder.

mod folder;
mod generated;
mod sky;

use std::path::Path;

use anyhow::Result;
use hitkit::{Mask, Shape};

pub use self::sky::Sky;
use crate::canvas::Texture;
use crate::image::{ALPHA_THRESHOLD, Image};

/// A picture and its collider, both centred on the origin.
#[derive(Clone)]
pub struct Sprite {
    pub texture: Texture,
    pub shape: Shape,
}

impl Sprite {
    /// A sprite that collides by its pixels.
    fn masked(image: Image) -> Result<Self> {
        let mask = Mask::from_rgba(image.rgba(), image.width(), image.height(), ALPHA_THRESHOLD)?;
        let (width, height) = (f64::from(image.width()), f64::from(image.height()));
        let shape = Shape::pixels(&mask).translated(-width / 2.0, -height / 2.0)?;
        Ok(Self { texture: Texture::new(image), shape })
    }

    /// A sprite that collides as the circle or capsule that fills its picture.
    fn rounded(image: Image) -> Result<Self> {
        let (half_width, half_height) = (f64::from(image.width()) / 2.0, f64::from(image.height()) / 2.0);
        let radius = half_width.min(half_height);
        let (x, y) = (half_width - radius, half_height - radius);
        let shape = if x == y { Shape::circle(radius)? } else { Shape::capsule((-x, -y), (x, y), radius)? };
        Ok(Self { texture: Texture::new(image), shape })
    }
}

/// A picture for every part in a game. No list is empty.
struct Pictures {
    hero: Image,
    ships: Vec<Image>,
    rocks: Vec<Image>,
    shot: Image,
    enemy_shots: Vec<Image>,
    loot: Image,
    pickups: Vec<Image>,
}

/// A sprite for every part in a game. No list is empty. Shots point down.
pub struct Art {
    pub hero: Sprite,
    pub ships: Vec<Sprite>,
    /// Things that look right at any angle.
    pub rocks: Vec<Sprite>,
    pub shot: Sprite,
    pub enemy_shots: Vec<Sprite>,
    pub loot: Sprite,
    pub pickups: Vec<Sprite>,
}

impl Art {
    /// The PNGs under `folder`, if one is given, and generated art for the parts that they leave open.
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let mut pictures = generated::pictures();
        if let Some(folder) = folder {
            folder::recast(&mut pictures, folder)?;
        }
        let masked = |images: Vec<Image>| images.into_iter().map(Sprite::masked).collect::<Result<_>>();
        Ok(Self {
            hero: Sprite::masked(pictures.hero)?,
            ships: masked(pictures.ships)?,
            rocks: masked(pictures.rocks)?,
            shot: Sprite::rounded(pictures.shot)?,
            enemy_shots: pictures.enemy_shots.into_iter().map(Sprite::rounded).collect::<Result<_>>()?,
            loot: Sprite::masked(pictures.loot)?,
            pickups: masked(pictures.pickups)?,
        })
    }
}
