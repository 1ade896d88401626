//! Moves, platforms, bodies and time, through the public API.

mod bodies;
mod carry;
mod helpers;
mod platformer;
mod scene;
mod slide;
mod soak;
