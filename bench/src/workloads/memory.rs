//! `memory`: the bytes that each of a million circles takes, with its batch and index, after some frames.

use hitkit::{ColliderDef, Filter, Shape, World};

use crate::bench::{Bench, Row};
use crate::record::{Record, Unit};
use crate::scenes::swarm::Swarm;
use crate::{Result, heap};

const CIRCLES: usize = 1_000_000;
const BUDGET: f64 = 256.0;

pub fn run(bench: &mut Bench) {
    bench.measure(Row::new("memory/moving").within(1.0), || measure(false));
    bench.measure(Row::new("memory/static").within(1.0), || measure(true));
}

fn measure(is_static: bool) -> Result<Record> {
    let mut swarm = Swarm::even(CIRCLES);
    let (shape, shape_bytes) = heap::held_by(|| Shape::circle(4.0));
    let (world, bytes) = heap::held_by(|| -> Result<_> {
        let (mut world, shape) = (World::new(), [shape?]);
        let batch = world.add_many(&shape, swarm.crowd.xy(), ColliderDef::solid().is_static(is_static))?;
        for _ in 0..3 {
            if !is_static {
                swarm.crowd.advance();
                world.set_positions(&batch, swarm.crowd.xy())?;
            }
            world.pairs()?;
            // Between them, these build everything in which the world looks things up.
            world.raycast((0.0, 0.0), (500.0, 400.0), Filter::new())?;
            world.shapecast(&shape[0], (0.0, 0.0), (500.0, 400.0), Filter::new())?;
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
}
