//! The fixed-step clock.

use pyo3::prelude::*;

use crate::args::{Arg, arg, opt};
use crate::error::Result;

/// Turns the time that frames take into equal steps, `rate` a second, so that a game plays the same at any frame rate.
///
/// A frame gets at most `max_steps`; by default, a quarter of a second's worth.
#[pyclass(module = "hitkit")]
pub struct Clock(hitkit::Clock);

#[pymethods]
impl Clock {
    #[new]
    #[pyo3(signature = (rate, max_steps=None))]
    fn new(rate: Arg, max_steps: Option<Arg>) -> Result<Self> {
        let clock = hitkit::Clock::new(arg!(rate))?;
        Ok(Self(opt!(max_steps).map_or(Ok(clock), |max_steps| clock.with_max_steps(max_steps))?))
    }

    /// Adds the seconds that a frame took, and gives the number of steps now due.
    fn advance(&mut self, elapsed: Arg) -> Result<u32> {
        Ok(self.0.advance(arg!(elapsed))?)
    }

    /// Steps a second.
    #[getter]
    fn rate(&self) -> f64 {
        self.0.rate()
    }

    /// The length of a step, in seconds.
    #[getter]
    fn dt(&self) -> f64 {
        self.0.dt()
    }

    /// How far the frame is from the last step to the next, from 0 up to 1.
    #[getter]
    fn alpha(&self) -> f64 {
        self.0.alpha()
    }

    fn __repr__(&self) -> String {
        format!("Clock({:?})", self.0.rate())
    }
}
