//! Questions put to a world.

#![expect(clippy::too_many_arguments, reason = "a pose crosses as three numbers")]

use hitkit::CastHit;
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::options::FilterOptions;
use crate::reply::{Address, List, Put, reply};
use crate::shape::RawShape;
use crate::world::{Handle, RawWorld};

impl RawWorld {
    pub(crate) fn hits(&self, hits: &[CastHit]) -> impl Put {
        let form = |hit: &CastHit| (hit.time, hit.point, hit.normal, hit.started_inside, hit.part);
        List(hits.iter().map(move |hit| (self.handle(hit.collider), form(hit))))
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn query_point(&self, x: f64, y: f64, filter: Option<FilterOptions>) -> Result<Address> {
        self.filtered(filter, &|filter| Ok(reply(self.handles(&self.world.query_point((x, y), filter)?))))
    }

    pub fn query_shape(
        &self,
        shape: &RawShape,
        x: f64,
        y: f64,
        angle: f64,
        filter: Option<FilterOptions>,
    ) -> Result<Address> {
        self.filtered(filter, &|filter| {
            Ok(reply(self.handles(&self.world.query_shape(&shape.0, (x, y, angle), filter)?)))
        })
    }

    pub fn nearest(&self, x: f64, y: f64, k: usize, filter: Option<FilterOptions>) -> Result<Address> {
        self.filtered(filter, &|filter| Ok(reply(self.handles(&self.world.nearest((x, y), k, filter)?))))
    }

    pub fn raycast(
        &self,
        x0: f64,
        y0: f64,
        x1: f64,
        y1: f64,
        all: bool,
        filter: Option<FilterOptions>,
    ) -> Result<Address> {
        let (start, end) = ((x0, y0), (x1, y1));
        self.filtered(filter, &|filter| {
            Ok(if all {
                reply(self.hits(&self.world.raycast_all(start, end, filter)?))
            } else {
                reply(self.hits(self.world.raycast(start, end, filter)?.as_slice()))
            })
        })
    }

    pub fn shapecast(
        &self,
        shape: &RawShape,
        x: f64,
        y: f64,
        angle: f64,
        dx: f64,
        dy: f64,
        all: bool,
        filter: Option<FilterOptions>,
    ) -> Result<Address> {
        let (pose, motion) = ((x, y, angle), (dx, dy));
        self.filtered(filter, &|filter| {
            Ok(if all {
                reply(self.hits(&self.world.shapecast_all(&shape.0, pose, motion, filter)?))
            } else {
                reply(self.hits(self.world.shapecast(&shape.0, pose, motion, filter)?.as_slice()))
            })
        })
    }

    pub fn nearest_free(
        &self,
        shape: &RawShape,
        x: f64,
        y: f64,
        angle: f64,
        max_distance: f64,
        filter: Option<FilterOptions>,
    ) -> Result<Address> {
        self.filtered(filter, &|filter| {
            Ok(reply(self.world.nearest_free(&shape.0, (x, y, angle), max_distance, filter)?))
        })
    }

    pub fn overlapping(&self, handle: Handle) -> Result<Address> {
        Ok(reply(self.handles(&self.world.overlapping(self.id(handle)?)?)))
    }

    pub fn pairs(&mut self) -> Result<Address> {
        self.world.pairs_into(&mut self.pairs)?;
        Ok(reply(List(self.pairs.iter().map(|&(a, b)| (self.handle(a), self.handle(b))))))
    }

    pub fn fits(&self, handle: Handle, x: f64, y: f64, angle: f64) -> Result<bool> {
        Ok(self.world.fits(self.id(handle)?, (x, y, angle))?)
    }

    pub fn fits_shape(&self, handle: Handle, shape: &RawShape, x: f64, y: f64, angle: f64) -> Result<bool> {
        Ok(self.world.fits_shape(self.id(handle)?, &shape.0, (x, y, angle))?)
    }
}
