//! What makes a scene's hits felt: particles, shake and sound.

use anyhow::Result;
use hitkit::{Burst, Particles, Shake, Vec2};

/// They have their own random numbers, so they never change a game's course.
pub struct Effects {
    pub particles: Particles,
    pub shake: Shake,
    /// The strength of the hardest hit that has not been heard yet.
    pub unheard: Option<f64>,
}

impl Effects {
    pub fn new() -> Self {
        Self { particles: Particles::new(1), shake: Shake::new(1), unheard: None }
    }

    /// Particles and a sound, for a strength from 0 to 1.
    pub fn tap(&mut self, point: Vec2, burst: Burst<'_>, strength: f64) -> Result<()> {
        self.particles.burst(point, burst.strength(strength))?;
        self.unheard = Some(self.unheard.unwrap_or(0.0).max(strength));
        Ok(())
    }

    /// The same, and the screen shakes.
    pub fn blow(&mut self, point: Vec2, burst: Burst<'_>, strength: f64) -> Result<()> {
        self.shake.kick(strength)?;
        self.tap(point, burst, strength)
    }

    pub fn update(&mut self, dt: f64) -> Result<()> {
        self.particles.update(dt)?;
        Ok(self.shake.update(dt)?)
    }
}
