//! Making a hit felt: particles, screen shake and a sound, scaled by its strength.
//!
//! Each is seeded, and is a function of its age in seconds, so the frame rate changes nothing.

mod burst;
mod particles;
mod random;
mod shake;
mod sound;
mod strength;

pub use burst::Burst;
pub use particles::{Particle, Particles};
pub use shake::Shake;
pub use sound::HitSound;
pub use strength::{strength_from_depth, strength_from_speed};
