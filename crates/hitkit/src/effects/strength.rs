//! How hard a hit was, on one scale for particles, shake and sound.

use crate::error::{Result, check};

/// From 0 toward 1 for a speed in pixels a second, and a half at 300. The sign does not matter, so
/// `event.velocity.dot(event.normal)` will do. Scale the speed for a slower or faster game.
///
/// # Errors
///
/// If it is not finite.
pub fn strength_from_speed(speed: f64) -> Result<f64> {
    saturate("speed", speed, 300.0)
}

/// From 0 toward 1 for the depth of a contact in pixels, and a half at 4.
///
/// # Errors
///
/// If it is not finite.
pub fn strength_from_depth(depth: f64) -> Result<f64> {
    saturate("depth", depth, 4.0)
}

/// Never flat, so the harder of two hits always feels so.
fn saturate(argument: &'static str, value: f64, half: f64) -> Result<f64> {
    let size = check::finite(argument, value)?.abs();
    Ok(size / (size + half))
}
