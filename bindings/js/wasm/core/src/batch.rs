//! Bulk calls: many colliders in, flat arrays out.

use hitkit::{Batch, ColliderId};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::options::DefOptions;
use crate::reply::{Address, List, reply, reply_filled};
use crate::shape::ShapeList;
use crate::world::RawWorld;

#[wasm_bindgen]
pub struct RawBatch(Batch);

impl RawWorld {
    /// Fills `integers` with four columns: the index of each side, and then the place of each in its batch.
    fn sides(&mut self, count: usize, pair: impl Fn(&Self, usize) -> (ColliderId, ColliderId)) {
        let mut integers = std::mem::take(&mut self.integers);
        integers.resize(4 * count, 0);
        for row in 0..count {
            let (a, b) = pair(self, row);
            let values = [a.index() as i32, b.index() as i32, self.member(a), self.member(b)];
            values.into_iter().enumerate().for_each(|(column, value)| integers[column * count + row] = value);
        }
        self.integers = integers;
    }

    fn integer_run(&self) -> (usize, usize) {
        (self.integers.as_ptr().expose_provenance(), self.integers.len())
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn add_many(&mut self, shapes: &ShapeList, xy: &[f64], options: &DefOptions) -> Result<RawBatch> {
        let mut layer = None;
        let batch = self.world.add_many(&shapes.0, xy, self.def(options, &mut layer)?)?;
        for (data, &member) in (self.next_data() + 1..).zip(batch.iter()) {
            self.world.set_data(member, data)?;
        }
        Ok(RawBatch(batch))
    }

    pub fn members(&self, batch: &RawBatch) -> Address {
        reply(self.handles(&batch.0))
    }

    pub fn remove_many(&mut self, batch: &RawBatch) -> Result<usize> {
        Ok(self.world.remove_many(&batch.0)?)
    }

    pub fn set_positions(&mut self, batch: &RawBatch, xy: &[f64]) -> Result {
        Ok(self.world.set_positions(&batch.0, xy)?)
    }

    pub fn move_many_to(&mut self, batch: &RawBatch, xy: &[f64]) -> Result {
        Ok(self.world.move_many_to(&batch.0, xy)?)
    }

    pub fn set_angles(&mut self, batch: &RawBatch, angles: &[f64]) -> Result {
        Ok(self.world.set_angles(&batch.0, angles)?)
    }

    pub fn set_velocities(&mut self, batch: &RawBatch, xy: &[f64]) -> Result {
        Ok(self.world.set_velocities(&batch.0, xy)?)
    }

    pub fn set_enabled_many(&mut self, batch: &RawBatch, enabled: &[u8]) -> Result {
        let enabled: Vec<bool> = enabled.iter().map(|&flag| flag != 0).collect();
        Ok(self.world.set_enabled_many(&batch.0, &enabled)?)
    }

    pub fn positions(&self, batch: &RawBatch) -> Result<Address> {
        Ok(reply_filled(2 * batch.0.len(), |xy| self.world.positions_into(&batch.0, xy))?)
    }

    pub fn velocities(&self, batch: &RawBatch) -> Result<Address> {
        Ok(reply_filled(2 * batch.0.len(), |xy| self.world.velocities_into(&batch.0, xy))?)
    }

    /// The pairs that have one side in each batch, as places in the first and the second.
    pub fn batch_pairs(&mut self, first: &RawBatch, second: &RawBatch) -> Result<Address> {
        self.world.pairs_into(&mut self.pairs)?;
        self.integers.clear();
        let places = |a, b| Some([first.0.index_of(a)? as i32, second.0.index_of(b)? as i32]);
        for &(a, b) in &self.pairs {
            if let Some(places) = places(a, b).or_else(|| places(b, a)) {
                self.integers.extend(places);
            }
        }
        Ok(reply(self.integer_run()))
    }

    pub fn pair_arrays(&mut self) -> Result<Address> {
        self.world.pairs_into(&mut self.pairs)?;
        self.sides(self.pairs.len(), |this, row| this.pairs[row]);
        Ok(reply(self.integer_run()))
    }

    pub fn step_arrays(&mut self, dt: f64) -> Result<Address> {
        self.world.step_into(dt, &mut self.events)?;
        self.sides(self.events.len(), |this, row| (this.events[row].a, this.events[row].b));
        self.integers.extend(self.events.iter().map(|event| event.kind as i32));
        let events = || self.events.iter();
        let vectors = |pick: fn(&hitkit::Event) -> hitkit::Vec2| List(events().map(pick));
        let times = List(events().map(|event| event.time));
        Ok(reply((
            self.integer_run(),
            times,
            vectors(|it| it.point),
            vectors(|it| it.normal),
            vectors(|it| it.velocity),
        )))
    }
}
