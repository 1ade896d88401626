//! A synthesised hit sound.

use std::f64::consts::TAU;
use std::fmt;

use super::random::Random;
use crate::error::{Result, check};

/// A thump with a crack of noise, in one channel. The library plays nothing: hand it to the game's mixer.
///
/// Making one takes thousands of sines, so make a few strengths at the start and choose among them.
#[derive(Clone, PartialEq, Eq)]
pub struct HitSound {
    samples: Vec<i16>,
}

impl HitSound {
    /// Samples a second.
    pub const SAMPLE_RATE: u32 = 44_100;

    /// From a short, high tick at strength 0 to a long, low, loud blow at 1. The seed varies its pitch and noise.
    ///
    /// # Errors
    ///
    /// If the strength is not from 0 to 1.
    pub fn new(strength: f64, seed: u64) -> Result<Self> {
        let (strength, mut random) = (check::up_to("strength", strength, 1.0)?, Random(seed));
        let (rate, seconds) = (f64::from(Self::SAMPLE_RATE), 0.07 + 0.18 * strength);
        let pitch = (420.0 - 280.0 * strength) * random.between((0.94, 1.06));
        let (volume, mut phase, mut noise) = (0.3 + 0.65 * strength, 0.0, 0.0);
        let count = (seconds * rate) as u32;
        let sample = |index: u32| {
            let left = 1.0 - f64::from(index + 1) / f64::from(count);
            phase += TAU * pitch * (0.4 + 0.6 * left * left) / rate;
            noise += (random.between((-1.0, 1.0)) - noise) * (0.1 + 0.5 * left * left);
            // A millisecond of attack and a tail that ends at zero keep the speaker from clicking.
            let envelope = (f64::from(index) / (0.001 * rate)).min(1.0) * left * left;
            let wave = 0.6 * libm::sin(phase) + 0.4 * noise * left;
            (wave * envelope * volume * f64::from(i16::MAX)) as i16
        };
        Ok(Self { samples: (0..count).map(sample).collect() })
    }

    /// Signed 16-bit samples.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// The same as the bytes of a WAV file, which macroquad, pygame and browsers all load.
    pub fn to_wav(&self) -> Vec<u8> {
        let size = 2 * self.samples.len() as u32;
        let tag = u32::from_le_bytes;
        // Pairs of 16-bit fields share a word: PCM in one channel; two bytes a frame and 16 bits a sample.
        let format = [tag(*b"fmt "), 16, 1 | 1 << 16, Self::SAMPLE_RATE, 2 * Self::SAMPLE_RATE, 2 | 16 << 16];
        let header =
            [tag(*b"RIFF"), 36 + size, tag(*b"WAVE")].into_iter().chain(format).chain([tag(*b"data"), size]);
        header
            .flat_map(u32::to_le_bytes)
            .chain(self.samples.iter().flat_map(|sample| sample.to_le_bytes()))
            .collect()
    }
}

impl fmt::Debug for HitSound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HitSound({} samples)", self.samples.len())
    }
}
