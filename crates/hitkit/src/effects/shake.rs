//! Screen shake.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::random::Random;
use crate::error::{Result, check};
use crate::limits::{MAX_COORDINATE, MAX_STEP};
use crate::math::{Vec2, min};

/// How often a second the offset swings to the far side.
const SWINGS: f64 = 28.0;

/// An offset for the camera that jolts at a hit and eases back to exactly zero.
///
/// ```
/// use hitkit::{Shake, Vec2};
///
/// let mut shake = Shake::new(7);
/// shake.kick(0.5)?;
/// assert_eq!(shake.amplitude(), 6.0);
/// shake.update(0.4)?;
/// assert_eq!(shake.offset(), Vec2::ZERO);
/// # Ok::<(), hitkit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shake {
    seed: u64,
    max_offset: f64,
    duration: f64,
    /// The strength just after the last kick, and the seconds since.
    peak: f64,
    age: f64,
    clock: f64,
}

impl Shake {
    /// At rest. At full strength it reaches 12 px, and it is still again 0.4 s after the last kick.
    pub fn new(seed: u64) -> Self {
        Self { seed, max_offset: 12.0, duration: 0.4, peak: 0.0, age: 0.0, clock: 0.0 }
    }

    /// The amplitude at full strength, in pixels.
    pub fn max_offset(&self) -> f64 {
        self.max_offset
    }

    /// Sets the [`max_offset`](Self::max_offset). Zero switches shake off, for players whom it makes ill.
    ///
    /// # Errors
    ///
    /// If it is negative, not finite or past the [limits](crate::limits).
    pub fn set_max_offset(&mut self, max_offset: f64) -> Result<()> {
        self.max_offset = check::up_to("max_offset", max_offset, MAX_COORDINATE)?;
        Ok(())
    }

    /// The seconds from a kick to rest.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// Sets the [`duration`](Self::duration).
    ///
    /// # Errors
    ///
    /// If it is not above zero, is not finite or is past the [limits](crate::limits).
    pub fn set_duration(&mut self, duration: f64) -> Result<()> {
        let duration = check::positive("duration", duration, MAX_STEP)?;
        (self.age, self.duration) = (self.progress() * duration, duration);
        Ok(())
    }

    /// Jolts it with a strength from 0 to 1. Kicks add up as energies do, so a hail of small ones stays small,
    /// and never pass full strength.
    ///
    /// # Errors
    ///
    /// If the strength is not from 0 to 1.
    pub fn kick(&mut self, strength: f64) -> Result<()> {
        if check::up_to("strength", strength, 1.0)? > 0.0 {
            (self.peak, self.age) = (min(Vec2::new(self.strength(), strength).length(), 1.0), 0.0);
        }
        Ok(())
    }

    /// Lets `dt` seconds pass.
    ///
    /// # Errors
    ///
    /// If `dt` is negative, not finite or past the [limits](crate::limits).
    pub fn update(&mut self, dt: f64) -> Result<()> {
        let dt = check::up_to("dt", dt, MAX_STEP)?;
        (self.age, self.clock) = (self.age + dt, self.clock + dt);
        Ok(())
    }

    /// The most that the offset can be now, in pixels.
    pub fn amplitude(&self) -> f64 {
        self.max_offset * self.strength()
    }

    /// What to add to the camera's position.
    pub fn offset(&self) -> Vec2 {
        let time = self.clock * SWINGS;
        let (swing, share) = (time as u64, time - f64::floor(time));
        let eased = share * share * (3.0 - 2.0 * share);
        (self.extreme(swing).lerp(self.extreme(swing.wrapping_add(1)), eased) * self.amplitude())
            .without_negative_zero()
    }

    /// Where a swing ends: on the unit circle, and across from where the last did.
    fn extreme(&self, swing: u64) -> Vec2 {
        let axis = TAU * Random(self.seed).unit() + 0.4 * swing as f64;
        let stray = Random(self.seed ^ swing.wrapping_add(1) << 20).between((-0.5, 0.5)) * FRAC_PI_2;
        Vec2::from_angle(axis + stray + PI * (swing % 2) as f64)
    }

    fn progress(&self) -> f64 {
        min(self.age / self.duration, 1.0)
    }

    fn strength(&self) -> f64 {
        let left = 1.0 - self.progress();
        self.peak * left * left
    }
}
