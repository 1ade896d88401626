//! Parsing the stored form of a baked mask.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::DeserializeOwned;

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
    /// keys and a byte order mark are ignored.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self> {
        let json = json.as_ref();
        if json.len() > MAX_BAKED_BYTES {
            let problem = format_args!("must be at most {MAX_BAKED_BYTES} bytes, got {}", json.len());
            return Err(Error::limit("json", problem));
        }
        let json = &*as_utf8(json);
        let Header { version } = parse(json)?;
        Self::check_version(version)?;
        let File { width, height, polygons } = parse(json)?;
        let ring = |points: Vec<[f64; 2]>| points.into_iter().map(Vec2::from).collect();
        let polygon = |Polygon { outline, holes }| BakedPolygon {
            outline: ring(outline),
            holes: holes.into_iter().flatten().map(ring).collect(),
        };
        Self::from_polygons(width, height, polygons.into_iter().map(polygon).collect())
    }
}

/// Without its byte order mark. Windows PowerShell redirects output into UTF-16.
fn as_utf8(text: &[u8]) -> Cow<'_, [u8]> {
    match text {
        [0xff, 0xfe, rest @ ..] => {
            let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            String::from_utf16_lossy(&units).into_bytes().into()
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.into(),
        _ => text.into(),
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json)
        .map_err(|error| Error::invalid("json", format_args!("is not a baked shape: {error}")))
}
