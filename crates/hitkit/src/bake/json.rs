//! Parsing the stored form of a baked mask.

use std::fmt::Display;

use encoding::DecoderTrap;
use encoding::all::UTF_8;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::stored::VERSION;
use super::{Baked, BakedPolygon};
use crate::error::{Error, Result};
use crate::limits::MAX_BAKED_BYTES;
use crate::math::Vec2;

/// Read first and alone, since a later version may lay out the rest differently.
#[derive(Deserialize)]
#[serde(expecting = "an object with a version")]
struct Header {
    version: f64,
}

#[derive(Deserialize)]
struct File {
    width: u32,
    height: u32,
    polygons: Vec<Polygon>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with an outline")]
struct Polygon {
    outline: Vec<[f64; 2]>,
    holes: Option<Vec<Vec<[f64; 2]>>>,
}

impl Baked {
    /// Reads what [`to_json`](Self::to_json) or `hitkit bake` wrote, in this release or any earlier one. Unknown
    /// keys are ignored. The text is UTF-8, or after a byte order mark UTF-16.
    ///
    /// # Errors
    ///
    /// If the text is no baked shape, is from a later release, or is past the [limits](crate::limits).
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self> {
        let json = json.as_ref();
        if json.len() > MAX_BAKED_BYTES {
            let problem = format_args!("must be at most {MAX_BAKED_BYTES} bytes, got {}", json.len());
            return Err(Error::limit("json", problem));
        }
        // A byte order mark overrides UTF-8. Windows PowerShell redirects output into UTF-16.
        let json = &encoding::decode(json, DecoderTrap::Replace, UTF_8).0.map_err(not_baked)?;
        let Header { version } = parse(json)?;
        check_version(version)?;
        let File { width, height, polygons } = parse(json)?;
        let ring = |points: Vec<[f64; 2]>| points.into_iter().map(Vec2::from).collect();
        let polygon = |Polygon { outline, holes }| BakedPolygon {
            outline: ring(outline),
            holes: holes.into_iter().flatten().map(ring).collect(),
        };
        Self::from_polygons(width, height, polygons.into_iter().map(polygon).collect())
    }
}

fn check_version(version: f64) -> Result<()> {
    if version == f64::from(VERSION) {
        return Ok(());
    }
    let advice = if version > f64::from(VERSION) { ": it needs a newer hitkit" } else { "" };
    Err(Error::invalid("json", format_args!("must have version {VERSION}, got {version}{advice}")))
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(not_baked)
}

fn not_baked(cause: impl Display) -> Error {
    Error::invalid("json", format_args!("is not a baked shape: {cause}"))
}
