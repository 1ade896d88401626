//! Geometry through the public API: known scenes, and random ones against a slow oracle.

mod contacts;
mod kit;
mod sweeps;
