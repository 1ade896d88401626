//! The overlay, `explain` and the effects.

mod effects;
mod explain;
mod overlay;
mod screen;
