//! Editing masks and tile grids, alone or in a world.

use hitkit::{Edit, Island, Rect};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::mask::RawMask;
use crate::reply::{Address, reply};
use crate::shape::RawShape;
use crate::world::{Handle, RawWorld};

#[wasm_bindgen]
pub struct RawEdit(Edit);

#[wasm_bindgen]
impl RawEdit {
    pub fn facts(&self) -> Address {
        reply((self.0.changed, self.0.dirty, self.0.offset))
    }

    pub fn into_stamp(self) -> RawMask {
        RawMask(self.0.stamp)
    }
}

#[wasm_bindgen]
pub struct RawIsland(Island);

#[wasm_bindgen]
impl RawIsland {
    pub fn offset(&self) -> Address {
        reply(self.0.offset)
    }

    pub fn shape(&self) -> RawShape {
        RawShape(self.0.shape.clone())
    }

    pub fn into_mask(self) -> RawMask {
        RawMask(self.0.mask)
    }
}

fn islands(islands: Vec<Island>) -> Vec<RawIsland> {
    islands.into_iter().map(RawIsland).collect()
}

#[wasm_bindgen]
impl RawMask {
    pub fn edit(&mut self, paints: bool, shape: &RawShape, x: f64, y: f64, angle: f64) -> Result<RawEdit> {
        let pose = (x, y, angle);
        Ok(RawEdit(if paints { self.0.paint(&shape.0, pose) } else { self.0.carve(&shape.0, pose) }?))
    }

    pub fn cut_loose(
        &mut self,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        max_pixels: u32,
    ) -> Result<Vec<RawIsland>> {
        Ok(islands(self.0.cut_loose(Rect::new(x, y, width, height), max_pixels.into())?))
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn edit(
        &mut self,
        handle: Handle,
        paints: bool,
        shape: &RawShape,
        x: f64,
        y: f64,
        angle: f64,
    ) -> Result<RawEdit> {
        let (collider, pose) = (self.id(handle)?, (x, y, angle));
        let world = &mut self.world;
        Ok(RawEdit(if paints {
            world.paint(collider, &shape.0, pose)
        } else {
            world.carve(collider, &shape.0, pose)
        }?))
    }

    pub fn cut_loose(
        &mut self,
        handle: Handle,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        max_pixels: u32,
    ) -> Result<Vec<RawIsland>> {
        let region = Rect::new(x, y, width, height);
        Ok(islands(self.world.cut_loose(self.id(handle)?, region, max_pixels.into())?))
    }

    pub fn set_tile(&mut self, handle: Handle, column: u32, row: u32, kind: u32) -> Result {
        Ok(self.world.set_tile(self.id(handle)?, column, row, kind)?)
    }

    pub fn surface_normal(&self, handle: Handle, x: f64, y: f64, radius: f64) -> Result<Address> {
        Ok(reply(self.world.surface_normal(self.id(handle)?, (x, y), radius)?))
    }
}
