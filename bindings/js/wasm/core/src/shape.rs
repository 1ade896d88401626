//! Making shapes.

use hitkit::{Shape, TileKind, Vec2};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::mask::RawMask;
use crate::reply::{Address, reply};

#[wasm_bindgen]
pub struct RawShape(pub(crate) Shape);

/// Shapes gathered one at a time, since an array of them would be moved out of JavaScript's hands.
#[wasm_bindgen]
#[derive(Default)]
pub struct ShapeList(pub(crate) Vec<Shape>);

#[wasm_bindgen]
impl ShapeList {
    pub fn empty() -> Self {
        Self::default()
    }

    pub fn push(&mut self, shape: &RawShape) {
        self.0.push(shape.0.clone());
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct KindList(Vec<(u32, TileKind)>);

#[wasm_bindgen]
impl KindList {
    pub fn empty() -> Self {
        Self::default()
    }

    /// `shape` is an index into `shapes`.
    pub fn push(&mut self, number: u32, shapes: &ShapeList, shape: Option<usize>, one_way: Option<Vec<f64>>) {
        let kind = shape.and_then(|index| shapes.0.get(index)).map_or_else(TileKind::full, TileKind::shaped);
        let sides = points(one_way.as_deref().unwrap_or_default());
        self.0.push((number, sides.into_iter().fold(kind, TileKind::one_way)));
    }
}

pub fn points(xy: &[f64]) -> Vec<Vec2> {
    xy.as_chunks().0.iter().map(|&[x, y]| Vec2::new(x, y)).collect()
}

/// Cuts what was flattened back into runs of these lengths.
pub fn runs<'a, T>(mut all: &'a [T], lengths: &[u32]) -> Vec<&'a [T]> {
    lengths.iter().map_while(|&length| all.split_off(..length as usize)).collect()
}

#[inline(never)]
fn made(shape: hitkit::Result<Shape>) -> Result<RawShape> {
    Ok(RawShape(shape?))
}

#[wasm_bindgen]
impl RawShape {
    pub fn circle(radius: f64) -> Result<Self> {
        made(Shape::circle(radius))
    }

    pub fn rect(width: f64, height: f64) -> Result<Self> {
        made(Shape::rect(width, height))
    }

    pub fn rounded_rect(width: f64, height: f64, radius: f64) -> Result<Self> {
        made(Shape::rounded_rect(width, height, radius))
    }

    pub fn ellipse(radius_x: f64, radius_y: f64) -> Result<Self> {
        made(Shape::ellipse(radius_x, radius_y))
    }

    pub fn capsule(px: f64, py: f64, qx: f64, qy: f64, radius: f64) -> Result<Self> {
        made(Shape::capsule((px, py), (qx, qy), radius))
    }

    pub fn segment(px: f64, py: f64, qx: f64, qy: f64) -> Result<Self> {
        made(Shape::segment((px, py), (qx, qy)))
    }

    pub fn polyline(xy: &[f64]) -> Result<Self> {
        made(Shape::polyline(points(xy)))
    }

    /// `hole_lengths` count numbers, not points.
    pub fn polygon(xy: &[f64], holes: &[f64], hole_lengths: &[u32]) -> Result<Self> {
        made(Shape::polygon_with_holes(points(xy), runs(holes, hole_lengths).into_iter().map(points)))
    }

    pub fn compound(shapes: ShapeList) -> Result<Self> {
        made(Shape::compound(shapes.0))
    }

    pub fn tiles(
        cells: &[u32],
        row_lengths: &[u32],
        width: f64,
        height: f64,
        kinds: &KindList,
    ) -> Result<Self> {
        made(Shape::tiles(&runs(cells, row_lengths), (width, height), &kinds.0))
    }

    pub fn max_vertices() -> usize {
        hitkit::limits::MAX_VERTICES
    }

    pub fn max_tiles() -> f64 {
        hitkit::limits::MAX_TILES as f64
    }

    pub fn pixels(mask: &RawMask) -> Self {
        Self(Shape::pixels(&mask.0))
    }

    pub fn translated(&self, dx: f64, dy: f64) -> Result<Self> {
        made(self.0.translated(dx, dy))
    }

    pub fn scaled(&self, sx: f64, sy: f64) -> Result<Self> {
        made(self.0.scaled(sx, sy))
    }

    pub fn centered(&self) -> Self {
        Self(self.0.centered())
    }

    pub fn bounds(&self, x: f64, y: f64, angle: f64) -> Result<Address> {
        Ok(reply(self.0.bounds((x, y, angle))?))
    }

    pub fn mask(&self) -> Option<RawMask> {
        self.0.mask().cloned().map(RawMask)
    }

    pub fn tile(&self, column: u32, row: u32) -> Option<u32> {
        self.0.tile(column, row)
    }

    pub fn outlines(&self) -> Address {
        reply(self.0.outlines())
    }
}
