//! What the fuzz targets share.

pub mod events;
pub mod input;
pub mod rings;
pub mod text;
mod trace;

pub use trace::IS_TRACED;
