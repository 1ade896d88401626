//! Runs the examples in the manual as doctests.

#[cfg(feature = "json")]
#[doc = include_str!("../../../docs/baking.md")]
mod baking {}

#[doc = include_str!("../../../docs/debugging.md")]
mod debugging {}

#[doc = include_str!("../../../docs/geometry.md")]
mod geometry {}

#[doc = include_str!("../../../docs/limits.md")]
mod limits {}

#[doc = include_str!("../../../docs/masks.md")]
mod masks {}

#[doc = include_str!("../../../docs/shapes.md")]
mod shapes {}

#[doc = include_str!("../../../docs/world.md")]
mod world {}

#[doc = include_str!("../../../docs/moving.md")]
mod moving {}

#[doc = include_str!("../../../README.md")]
mod readme {}
