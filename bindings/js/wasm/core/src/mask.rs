//! Masks, their components, and baking.

use hitkit::{BakeAs, Baked, BakedPolygon, Component, Mask};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::reply::{Address, List, reply};
use crate::shape::{RawShape, points, runs};

#[wasm_bindgen]
pub struct RawMask(pub(crate) Mask);

#[inline(never)]
fn made(mask: hitkit::Result<Mask>) -> Result<RawMask> {
    Ok(RawMask(mask?))
}

fn channels(color: u32) -> [u8; 3] {
    let [_, rgb @ ..] = color.to_be_bytes();
    rgb
}

#[wasm_bindgen]
impl RawMask {
    pub fn empty(width: u32, height: u32) -> Result<Self> {
        made(Mask::new(width, height))
    }

    pub fn filled(width: u32, height: u32) -> Result<Self> {
        made(Mask::filled(width, height))
    }

    pub fn max_pixels() -> f64 {
        hitkit::limits::MAX_MASK_PIXELS as f64
    }

    pub fn check_size(width: u32, height: u32) -> Result {
        Ok(Mask::check_size(width, height)?)
    }

    pub fn from_rgba(data: &[u8], width: u32, height: u32, threshold: u8) -> Result<Self> {
        made(Mask::from_rgba(data, width, height, threshold))
    }

    pub fn from_alpha(data: &[u8], width: u32, height: u32, threshold: u8) -> Result<Self> {
        made(Mask::from_alpha(data, width, height, threshold))
    }

    pub fn from_color_key(data: &[u8], width: u32, height: u32, key: u32) -> Result<Self> {
        made(Mask::from_color_key(data, width, height, channels(key)))
    }

    pub fn from_color(data: &[u8], width: u32, height: u32, color: u32, tolerance: u8) -> Result<Self> {
        made(Mask::from_color(data, width, height, channels(color), tolerance))
    }

    pub fn from_rows(cells: &[u8], row_lengths: &[u32]) -> Result<Self> {
        made(Mask::from_rows(&runs(cells, row_lengths)))
    }

    pub fn from_shape(shape: &RawShape, x: f64, y: f64, angle: f64, width: u32, height: u32) -> Result<Self> {
        made(Mask::from_shape(&shape.0, (x, y, angle), width, height))
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    pub fn count(&self) -> f64 {
        self.0.count() as f64
    }

    pub fn get(&self, x: i32, y: i32) -> bool {
        self.0.get(x, y)
    }

    pub fn set(&mut self, x: i32, y: i32, value: bool) -> Result {
        Ok(self.0.set(x, y, value)?)
    }

    pub fn fill(&mut self, value: bool) {
        self.0.fill(value);
    }

    pub fn invert(&mut self) {
        self.0.invert();
    }

    /// `other` is a copy, since it may be this very mask.
    pub fn draw(&mut self, other: Self, x: i32, y: i32) -> f64 {
        self.0.draw(&other.0, (x, y)) as f64
    }

    pub fn erase(&mut self, other: Self, x: i32, y: i32) -> f64 {
        self.0.erase(&other.0, (x, y)) as f64
    }

    pub fn tight_bounds(&self) -> Address {
        reply(self.0.tight_bounds())
    }

    pub fn centroid(&self) -> Address {
        reply(self.0.centroid())
    }

    pub fn pixels(&self) -> Address {
        reply(List(self.0.pixels()))
    }

    /// A byte a pixel, 255 where it is set.
    pub fn to_alpha(&self) -> Vec<u8> {
        let width = self.0.width() as usize;
        let mut alpha = vec![0; width * self.0.height() as usize];
        self.0.pixels().for_each(|(x, y)| alpha[y as usize * width + x as usize] = 255);
        alpha
    }

    pub fn boundary(&self) -> Self {
        Self(self.0.boundary())
    }

    pub fn outlines(&self) -> Address {
        reply(self.0.outlines())
    }

    pub fn components(&self) -> RawComponents {
        RawComponents(self.0.components())
    }

    pub fn overlaps(&self, other: &Self, x: i32, y: i32) -> bool {
        self.0.overlaps(&other.0, (x, y))
    }

    pub fn overlap_area(&self, other: &Self, x: i32, y: i32) -> f64 {
        self.0.overlap_area(&other.0, (x, y)) as f64
    }

    pub fn overlap_mask(&self, other: &Self, x: i32, y: i32) -> Self {
        Self(self.0.overlap_mask(&other.0, (x, y)))
    }

    pub fn overlap_pixels(&self, other: &Self, x: i32, y: i32) -> Address {
        reply(self.0.overlap_pixels(&other.0, (x, y)))
    }

    pub fn overlap_centroid(&self, other: &Self, x: i32, y: i32) -> Address {
        reply(self.0.overlap_centroid(&other.0, (x, y)))
    }

    pub fn bake(&self, kind: Option<String>, tolerance: f64) -> Result<RawBaked> {
        let kind = kind.map_or(Ok(BakeAs::default()), |kind| kind.parse())?;
        Ok(RawBaked(self.0.bake(kind, tolerance)?))
    }
}

#[wasm_bindgen]
pub struct RawComponents(Vec<Component>);

#[wasm_bindgen]
impl RawComponents {
    pub fn facts(&self) -> Address {
        reply(List(self.0.iter().map(|it| (it.bounds(), it.count(), it.centroid()))))
    }

    pub fn mask(&self, index: usize) -> RawMask {
        RawMask(self.0[index].mask())
    }
}

#[wasm_bindgen]
pub struct RawBaked(Baked);

#[wasm_bindgen]
impl RawBaked {
    pub fn max_bytes() -> usize {
        hitkit::limits::MAX_BAKED_BYTES
    }

    pub fn check_version(version: f64) -> Result {
        Ok(Baked::check_version(version)?)
    }

    /// `ring_lengths` count numbers, and `ring_counts` give each polygon's outline and holes.
    pub fn from_polygons(
        width: u32,
        height: u32,
        xy: &[f64],
        ring_lengths: &[u32],
        ring_counts: &[u32],
    ) -> Result<Self> {
        let mut rings = runs(xy, ring_lengths).into_iter().map(points);
        let mut polygons = Vec::new();
        for &count in ring_counts {
            let outline = rings.next().unwrap_or_default();
            polygons.push(BakedPolygon::new(outline, rings.by_ref().take(count as usize - 1).collect()));
        }
        Ok(Self(Baked::from_polygons(width, height, polygons)?))
    }

    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    pub fn facts(&self) -> Address {
        let polygons = self.0.polygons().iter().map(|it| (it.outline.clone(), it.holes.clone()));
        reply((self.0.width(), self.0.height(), List(polygons)))
    }

    pub fn shape(&self) -> RawShape {
        RawShape(self.0.shape().clone())
    }
}
