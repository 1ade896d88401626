//! Fixed steps from frames of any length.

use crate::error::{Error, Result, check};
use crate::limits::MAX_STEP;

/// Turns the time that frames take into a number of equal steps, so that a game plays the same at any frame rate.
///
/// ```
/// let mut clock = hitkit::Clock::new(20.0)?;
/// assert_eq!(clock.advance(0.125)?, 2);
/// assert_eq!((clock.dt(), clock.alpha()), (0.05, 0.5));
/// # Ok::<(), hitkit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    rate: f64,
    max_steps: u32,
    /// The part of a step that has passed and not been taken.
    owed: f64,
}

impl Clock {
    /// A clock with this many steps a second, which may be fewer than the frames. It catches up on a quarter of a
    /// second at most, or on one step if that is longer.
    ///
    /// # Errors
    ///
    /// If the rate is not from 1e-6 to 1e6.
    pub fn new(rate: f64) -> Result<Self> {
        if check::positive("rate", rate, MAX_STEP)? < 1.0 / MAX_STEP {
            return Err(Error::limit(
                "rate",
                format_args!("must be at least {:e}, got {rate:e}", 1.0 / MAX_STEP),
            ));
        }
        Ok(Self { rate, max_steps: f64::ceil(rate / 4.0) as u32, owed: 0.0 })
    }

    /// Sets the most steps that one frame may get. Time past that is dropped, so that a slow frame cannot make the
    /// next one slower.
    ///
    /// # Errors
    ///
    /// If it is 0.
    pub fn with_max_steps(self, max_steps: u32) -> Result<Self> {
        if max_steps == 0 {
            return Err(Error::invalid("max_steps", "must be at least 1, got 0"));
        }
        Ok(Self { max_steps, ..self })
    }

    /// Adds the seconds that a frame took, and gives the number of steps now due.
    ///
    /// # Errors
    ///
    /// If `elapsed` is not from 0 to 1e12.
    pub fn advance(&mut self, elapsed: f64) -> Result<u32> {
        let owed = self.owed + check::up_to("elapsed", elapsed, 1e12)? * self.rate;
        // Frames of exactly one step must not give none and then two, by rounding.
        let due = f64::floor(owed + 1e-9);
        self.owed = owed - due;
        Ok((due as u32).min(self.max_steps))
    }

    /// Steps a second.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f64 {
        1.0 / self.rate
    }

    /// How far the frame is from the last step to the next, from 0 up to 1. Draw things this far between their
    /// last two positions.
    pub fn alpha(&self) -> f64 {
        self.owed.max(0.0)
    }
}
