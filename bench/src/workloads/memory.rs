//! `memory`: the bytes that each of a million circles takes, with its batch and index, after some frames.

use hitkit::{ColliderDef, Shape, World};

use crate::bench::{Bench, Row};
use crate::record::{Record, Unit};
use crate::scenes::swarm::Swarm;
use crate::{Result, heap};

const CIRCLES: usize = 1_000_000;
const BUDGET: f64 = 256.0;

pub fn run(bench: &mut Bench) {
    bench.measure(Row::new("memory").within(1.0), || {
        let mut swarm = Swarm::even(CIRCLES);
        let (shape, shape_bytes) = heap::held_by(|| Shape::circle(4.0));
        let (world, bytes) = heap::held_by(|| -> Result<_> {
            let mut world = World::new();
            let batch = world.add_many(&[shape?], swarm.crowd.xy(), ColliderDef::solid())?;
            for _ in 0..3 {
                swarm.crowd.advance();
                world.set_positions(&batch, swarm.crowd.xy())?;
                world.pairs()?;
            }
            Ok((world, batch))
        });
        Ok(Record {
            unit: Unit::Bytes,
            hitkit: bytes as f64 / world?.0.len() as f64,
            peers: [("the budget".into(), BUDGET)].into(),
            note: format!("a collider; a circle of its own adds {shape_bytes} B"),
            ..Record::default()
        })
    });
}
