//! Particles, shake and the hit sound.

use hitkit::{Burst, Color, HitSound, Particles, Shake};
use wasm_bindgen::prelude::*;

use crate::debug::{Canvas, View, camera};
use crate::fault::Result;
use crate::options::{Point, build, fields};
use crate::reply::{Address, List, reply};

// A least and a most cross as the `x` and `y` of a point.
fields!(BurstOptions {
    count "count": Point,
    palette "palette": Vec<u32>,
    normal "normal": Point,
    spread "spread": f64,
    velocity "velocity": Point,
    inherit "inherit": f64,
    speed "speed": Point,
    radius "radius": Point,
    lifetime "lifetime": Point,
    gravity "gravity": Point,
    damping "damping": f64,
    strength "strength": f64,
});

type SetRange<'a> = fn(Burst<'a>, f64, f64) -> Burst<'a>;

#[wasm_bindgen]
pub struct RawParticles(Particles, Canvas);

#[wasm_bindgen]
impl RawParticles {
    pub fn with(seed: f64, capacity: Option<usize>) -> Result<Self> {
        let particles = match capacity {
            Some(capacity) => Particles::with_capacity(seed as u64, capacity)?,
            None => Particles::new(seed as u64),
        };
        Ok(Self(particles, Canvas::default()))
    }

    pub fn burst(&mut self, x: f64, y: f64, options: &BurstOptions) -> Result<usize> {
        let mut burst = Burst::new();
        build!(burst from options: normal, spread, velocity, inherit, gravity, damping, strength);
        let palette: Option<Vec<Color>> =
            options.palette().map(|it| it.into_iter().map(Color::from).collect());
        if let Some(palette) = &palette {
            burst = burst.palette(palette);
        }
        let ranges: [(_, SetRange<'_>); 4] = [
            (options.count(), |burst, least, most| burst.count(least as u32, most as u32)),
            (options.speed(), Burst::speed),
            (options.radius(), Burst::radius),
            (options.lifetime(), Burst::lifetime),
        ];
        for (range, set) in ranges {
            if let Some(range) = range.map(hitkit::Vec2::from) {
                burst = set(burst, range.x, range.y);
            }
        }
        Ok(self.0.burst((x, y), burst)?)
    }

    pub fn update(&mut self, dt: f64) -> Result {
        Ok(self.0.update(dt)?)
    }

    pub fn list(&self) -> Address {
        reply(List(self.0.iter().map(|it| (it.position, it.radius, u32::from(it.color)))))
    }

    pub fn draw(&mut self, view: &View) -> Result<Address> {
        self.1.draw(|list| self.0.draw(&camera(view), list))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[wasm_bindgen]
pub struct RawShake(Shake);

#[wasm_bindgen]
impl RawShake {
    pub fn with(seed: f64) -> Self {
        Self(Shake::new(seed as u64))
    }

    pub fn max_offset(&self) -> f64 {
        self.0.max_offset()
    }

    pub fn set_max_offset(&mut self, max_offset: f64) -> Result {
        Ok(self.0.set_max_offset(max_offset)?)
    }

    pub fn duration(&self) -> f64 {
        self.0.duration()
    }

    pub fn set_duration(&mut self, duration: f64) -> Result {
        Ok(self.0.set_duration(duration)?)
    }

    pub fn kick(&mut self, strength: f64) -> Result {
        Ok(self.0.kick(strength)?)
    }

    pub fn update(&mut self, dt: f64) -> Result {
        Ok(self.0.update(dt)?)
    }

    pub fn amplitude(&self) -> f64 {
        self.0.amplitude()
    }

    pub fn offset(&self) -> Address {
        reply(self.0.offset())
    }
}

#[wasm_bindgen]
pub struct RawSound(HitSound);

#[wasm_bindgen]
impl RawSound {
    pub fn with(strength: f64, seed: f64) -> Result<Self> {
        Ok(Self(HitSound::new(strength, seed as u64)?))
    }

    pub fn sample_rate() -> u32 {
        HitSound::SAMPLE_RATE
    }

    pub fn samples(&self) -> Vec<i16> {
        self.0.samples().to_vec()
    }

    pub fn to_wav(&self) -> Vec<u8> {
        self.0.to_wav()
    }
}

#[wasm_bindgen]
pub fn strength_from_speed(speed: f64) -> Result<f64> {
    Ok(hitkit::strength_from_speed(speed)?)
}

#[wasm_bindgen]
pub fn strength_from_depth(depth: f64) -> Result<f64> {
    Ok(hitkit::strength_from_depth(depth)?)
}
