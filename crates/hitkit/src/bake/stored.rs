//! The stored form of a baked mask. Every version that was ever written must stay readable.

use std::fmt::Write as _;

use super::{Baked, BakedPolygon};
use crate::error::Result;
use crate::math::Vec2;

pub(super) const VERSION: u32 = 1;

impl Baked {
    /// Checks the `width`, `height` and `polygons` that were read from a file, and makes their shape.
    ///
    /// # Errors
    ///
    /// If there is no polygon, one is not a valid [`Shape::polygon_with_holes`](crate::Shape::polygon_with_holes), or
    /// they are past the [limits](crate::limits).
    pub fn from_polygons(width: u32, height: u32, polygons: Vec<BakedPolygon>) -> Result<Self> {
        Self::new("json", width, height, polygons)
    }

    /// The polygons as JSON with a `version`, one polygon a line. The same mask gives the same text everywhere.
    pub fn to_json(&self) -> String {
        let Self { width, height, .. } = self;
        let mut json = format!(
            "{{\n  \"version\": {VERSION},\n  \"width\": {width},\n  \"height\": {height},\n  \"polygons\": [\n"
        );
        for (index, polygon) in self.polygons.iter().enumerate() {
            json += if index == 0 { "" } else { ",\n" };
            json += "    {\"outline\": ";
            write_ring(&mut json, &polygon.outline);
            json += ", \"holes\": [";
            for (index, hole) in polygon.holes.iter().enumerate() {
                json += if index == 0 { "" } else { "," };
                write_ring(&mut json, hole);
            }
            json += "]}";
        }
        json + "\n  ]\n}\n"
    }
}

fn write_ring(json: &mut String, ring: &[Vec2]) {
    for (index, Vec2 { x, y }) in ring.iter().enumerate() {
        // Writing to a string cannot fail.
        _ = write!(json, "{}[{x},{y}]", if index == 0 { "[" } else { "," });
    }
    *json += "]";
}
