//! What the fuzz targets share.

pub mod rings;
pub mod text;
