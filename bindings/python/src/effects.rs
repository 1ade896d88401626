//! Particles, shake and the hit sound.

use hitkit::{Burst, Color, Vec2};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::args::{Arg, Both, arg, build, opt};
use crate::arrays::array;
use crate::debug::DrawList;
use crate::error::Result;
use crate::record::{Rgba, Xy, record, rgba, xy};

record! {
    /// A particle as it is now.
    Particle {
        /// In the world.
        position: Xy,
        /// It shrinks to nothing.
        radius: f64,
        /// It fades to nothing.
        color: Rgba,
    }
}

/// Sparks, dust and debris, which collide with nothing. A full pool gives up its oldest.
#[pyclass(module = "hitkit")]
pub struct Particles(hitkit::Particles);

#[pymethods]
impl Particles {
    #[new]
    #[pyo3(signature = (seed=None, capacity=None), text_signature = "(seed=0, capacity=None)")]
    fn new(seed: Option<Arg>, capacity: Option<Arg>) -> Result<Self> {
        let seed = opt!(seed).unwrap_or(0);
        Ok(Self(match opt!(capacity) {
            Some(capacity) => hitkit::Particles::with_capacity(seed, capacity)?,
            None => hitkit::Particles::new(seed),
        }))
    }

    /// Starts particles at a point, and gives how many.
    ///
    /// They fly all around, or within `spread` radians of `normal`, and `inherit` a share of `velocity`. `count`,
    /// `speed`, `radius` and `lifetime` are each a number or `(least, most)`. `strength` is from 0 to 1.
    #[pyo3(signature = (point, *, normal=None, strength=None, velocity=None, count=None, palette=None, spread=None,
        inherit=None, speed=None, radius=None, lifetime=None, gravity=None, damping=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn burst(
        &mut self,
        point: Arg,
        normal: Option<Arg>,
        strength: Option<Arg>,
        velocity: Option<Arg>,
        count: Option<Arg>,
        palette: Option<Arg>,
        spread: Option<Arg>,
        inherit: Option<Arg>,
        speed: Option<Arg>,
        radius: Option<Arg>,
        lifetime: Option<Arg>,
        gravity: Option<Arg>,
        damping: Option<Arg>,
    ) -> Result<usize> {
        let (palette, mut burst) = (opt!(palette: Vec<Color>), Burst::new());
        build!(burst, normal: Vec2, strength: f64, velocity: Vec2, spread: f64, inherit: f64, gravity: Vec2);
        build!(burst, damping: f64);
        burst = palette.as_ref().map_or(burst, |palette| burst.palette(palette));
        burst = opt!(count).map_or(burst, |Both(least, most)| burst.count(least, most));
        burst = opt!(speed).map_or(burst, |Both(least, most)| burst.speed(least, most));
        burst = opt!(radius).map_or(burst, |Both(least, most)| burst.radius(least, most));
        burst = opt!(lifetime).map_or(burst, |Both(least, most)| burst.lifetime(least, most));
        Ok(self.0.burst(arg!(point: Vec2), burst)?)
    }

    /// Lets `dt` seconds pass.
    fn update(&mut self, dt: Arg) -> Result<()> {
        Ok(self.0.update(arg!(dt))?)
    }

    /// Adds a disc to `list` for each particle that the camera sees.
    fn draw(&self, camera: Arg, list: Arg) -> Result<()> {
        Ok(self.0.draw(&arg!(camera), &mut DrawList::from_arg(list)?.0)?)
    }

    /// Ends them all.
    fn clear(&mut self) {
        self.0.clear();
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let convert = |it: hitkit::Particle| Particle {
            position: xy(it.position),
            radius: it.radius,
            color: rgba(it.color),
        };
        self.0.iter().map(convert).collect::<Vec<_>>().into_pyobject(py)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<Particles, {} alive>", self.0.len())
    }
}

/// An offset for the camera that jolts at a hit and eases back to exactly zero.
#[pyclass(module = "hitkit")]
pub struct Shake(hitkit::Shake);

#[pymethods]
impl Shake {
    #[new]
    #[pyo3(signature = (seed=None), text_signature = "(seed=0)")]
    fn new(seed: Option<Arg>) -> Result<Self> {
        Ok(Self(hitkit::Shake::new(opt!(seed).unwrap_or(0))))
    }

    /// The amplitude at full strength, in pixels. Zero switches shake off, for players whom it makes ill.
    #[getter]
    fn max_offset(&self) -> f64 {
        self.0.max_offset()
    }

    #[setter]
    fn set_max_offset(&mut self, max_offset: Arg) -> Result<()> {
        Ok(self.0.set_max_offset(arg!(max_offset))?)
    }

    /// The seconds from a kick to rest.
    #[getter]
    fn duration(&self) -> f64 {
        self.0.duration()
    }

    #[setter]
    fn set_duration(&mut self, duration: Arg) -> Result<()> {
        Ok(self.0.set_duration(arg!(duration))?)
    }

    /// Jolts it with a strength from 0 to 1.
    fn kick(&mut self, strength: Arg) -> Result<()> {
        Ok(self.0.kick(arg!(strength))?)
    }

    /// Lets `dt` seconds pass.
    fn update(&mut self, dt: Arg) -> Result<()> {
        Ok(self.0.update(arg!(dt))?)
    }

    /// The most that the offset can be now, in pixels.
    #[getter]
    fn amplitude(&self) -> f64 {
        self.0.amplitude()
    }

    /// What to add to the camera's position.
    #[getter]
    fn offset(&self) -> Xy {
        xy(self.0.offset())
    }

    fn __repr__(&self) -> String {
        format!("<Shake at {}>", self.0.offset())
    }
}

/// A thump with a crack of noise: a short tick at strength 0, a long, low blow at 1. The seed varies it.
#[pyclass(frozen, module = "hitkit")]
pub struct HitSound(hitkit::HitSound);

#[pymethods]
impl HitSound {
    /// Samples a second.
    #[classattr]
    const SAMPLE_RATE: u32 = hitkit::HitSound::SAMPLE_RATE;

    #[new]
    #[pyo3(signature = (strength, seed=None), text_signature = "(strength, seed=0)")]
    fn new(strength: Arg, seed: Option<Arg>) -> Result<Self> {
        Ok(Self(hitkit::HitSound::new(arg!(strength), opt!(seed).unwrap_or(0))?))
    }

    /// Signed 16-bit samples, in one channel.
    fn samples(&self, py: Python) -> PyResult<Py<PyAny>> {
        array(py, self.0.samples())
    }

    /// The bytes of a WAV file.
    fn to_wav(&self) -> Vec<u8> {
        self.0.to_wav()
    }

    fn __repr__(&self) -> String {
        format!("<HitSound of {} samples>", self.0.samples().len())
    }
}

/// From 0 toward 1 for a speed in pixels a second, and a half at 300. The sign does not matter.
#[pyfunction]
pub fn strength_from_speed(speed: Arg) -> Result<f64> {
    Ok(hitkit::strength_from_speed(arg!(speed))?)
}

/// From 0 toward 1 for the depth of a contact in pixels, and a half at 4.
#[pyfunction]
pub fn strength_from_depth(depth: Arg) -> Result<f64> {
    Ok(hitkit::strength_from_depth(arg!(depth))?)
}
