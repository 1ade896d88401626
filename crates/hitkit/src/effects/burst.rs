//! What a burst of particles is to be.

use std::f64::consts::{FRAC_PI_3, PI};

use crate::draw::Color;
use crate::error::{Error, Result, check};
use crate::limits::{MAX_COORDINATE, MAX_PARTICLES, MAX_SPEED, MAX_STEP};
use crate::math::Vec2;

const SPARKS: &[Color] = &[
    Color::rgb(255, 255, 255),
    Color::rgb(255, 232, 128),
    Color::rgb(255, 168, 48),
    Color::rgb(255, 96, 32),
];

/// The options of [`Particles::burst`](crate::Particles::burst), which checks them. Where there is a least and a
/// most, each particle draws its own value between them.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Burst<'a> {
    pub(super) count: (u32, u32),
    pub(super) palette: &'a [Color],
    pub(super) normal: Option<Vec2>,
    pub(super) spread: f64,
    pub(super) velocity: Vec2,
    pub(super) inherit: f64,
    pub(super) speed: (f64, f64),
    pub(super) radius: (f64, f64),
    pub(super) lifetime: (f64, f64),
    pub(super) gravity: Vec2,
    pub(super) damping: f64,
    pub(super) strength: f64,
}

impl<'a> Burst<'a> {
    /// 6 to 12 sparks, white to orange, in every direction.
    pub const fn new() -> Self {
        Self {
            count: (6, 12),
            palette: SPARKS,
            normal: None,
            spread: FRAC_PI_3,
            velocity: Vec2::ZERO,
            inherit: 0.5,
            speed: (60.0, 220.0),
            radius: (1.5, 3.5),
            lifetime: (0.25, 0.6),
            gravity: Vec2::ZERO,
            damping: 3.0,
            strength: 0.5,
        }
    }

    /// How many particles. The default is 6 to 12.
    pub fn count(self, least: u32, most: u32) -> Self {
        Self { count: (least, most), ..self }
    }

    /// The colours to choose from.
    pub fn palette(self, palette: &'a [Color]) -> Self {
        Self { palette, ..self }
    }

    /// Sends them along this direction, within the [`spread`](Self::spread), instead of all around.
    pub fn normal(self, normal: impl Into<Vec2>) -> Self {
        Self { normal: Some(normal.into()), ..self }
    }

    /// How far they may stray to each side of the normal, in radians. The default is a sixth of a turn.
    pub fn spread(self, spread: f64) -> Self {
        Self { spread, ..self }
    }

    /// The velocity of what they come from, of which they [`inherit`](Self::inherit) a share.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// The share of the velocity that they take on, from 0 to 1. The default is a half.
    pub fn inherit(self, inherit: f64) -> Self {
        Self { inherit, ..self }
    }

    /// In pixels a second. The default is 60 to 220.
    pub fn speed(self, least: f64, most: f64) -> Self {
        Self { speed: (least, most), ..self }
    }

    /// At the start; it shrinks to nothing. The default is 1.5 to 3.5 pixels.
    pub fn radius(self, least: f64, most: f64) -> Self {
        Self { radius: (least, most), ..self }
    }

    /// In seconds. The default is 0.25 to 0.6.
    pub fn lifetime(self, least: f64, most: f64) -> Self {
        Self { lifetime: (least, most), ..self }
    }

    /// In pixels a second squared. The default is none.
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// Drag: a particle keeps `exp(-damping)` of its velocity each second. The default is 3.
    pub fn damping(self, damping: f64) -> Self {
        Self { damping, ..self }
    }

    /// From 0 to 1, as [`strength_from_speed`](crate::strength_from_speed) gives it. Speeds and radii are halved
    /// at 0 and half as much again at 1, and the count leans to its least or its most. The default is a half.
    pub fn strength(self, strength: f64) -> Self {
        Self { strength, ..self }
    }

    pub(super) fn checked(self) -> Result<Self> {
        check_range("count", (self.count.0.into(), self.count.1.into()), MAX_PARTICLES as f64)?;
        check_range("speed", self.speed, MAX_SPEED)?;
        check_range("radius", self.radius, MAX_COORDINATE)?;
        check_range("lifetime", self.lifetime, MAX_STEP)?;
        check::up_to("spread", self.spread, PI)?;
        check::up_to("inherit", self.inherit, 1.0)?;
        check::up_to("strength", self.strength, 1.0)?;
        check::up_to("damping", self.damping, MAX_SPEED)?;
        check::velocity("velocity", self.velocity)?;
        check::velocity("gravity", self.gravity)?;
        if self.palette.is_empty() {
            return Err(Error::invalid("palette", "must hold at least one colour, got none"));
        }
        Ok(Self { normal: self.normal.map(|normal| check::direction("normal", normal)).transpose()?, ..self })
    }
}

impl Default for Burst<'_> {
    fn default() -> Self {
        Self::new()
    }
}

fn check_range(argument: &'static str, (least, most): (f64, f64), limit: f64) -> Result<()> {
    if check::up_to(argument, least, limit)? > check::up_to(argument, most, limit)? {
        return Err(Error::invalid(
            argument,
            format_args!("must give the least first, got {least} and {most}"),
        ));
    }
    Ok(())
}
