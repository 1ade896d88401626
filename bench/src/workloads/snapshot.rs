//! `snapshot`: saving and restoring 1,000 bodies over a large terrain, against a step of them. hitkit alone.

use hitkit::{Batch, ColliderDef, Shape, Snapshot, World};

use crate::Result;
use crate::bench::{Bench, Row};
use crate::race::{Scene, Side};
use crate::scenes::ground::{self, Ground};
use crate::scenes::random::Random;

const BODIES: usize = 1000;
const DT: f64 = 1.0 / 60.0;

/// Two moments, a few steps and a crater apart. Each frame saves one and goes to the other.
#[derive(Clone)]
struct Rollback {
    ground: Ground,
    /// Where the last body is at each.
    expected: [f64; 2],
    frame: usize,
}

impl Rollback {
    fn new() -> Result<Self> {
        let ground = Ground::new();
        let (mut world, bodies, earlier) = bouncing(&ground)?;
        let later = last_height(&world, &bodies)?;
        world.restore(&earlier)?;
        Ok(Self { expected: [later, last_height(&world, &bodies)?], ground, frame: 0 })
    }
}

impl Scene for Rollback {
    type Item = f64;

    fn advance(&mut self) {
        self.frame += 1;
    }

    fn verify(&self, ours: &[f64]) -> Result {
        let is_right = ours == [self.expected[self.frame % 2]] && self.expected[0] != self.expected[1];
        if is_right {
            Ok(())
        } else {
            Err(format!("{ours:?} is not the other of {:?}", self.expected).into())
        }
    }

    fn compare(&self, _: &[f64], theirs: &[f64]) -> Result {
        if self.expected.contains(&theirs[0]) { Err("the step moved nothing".into()) } else { Ok(()) }
    }
}

fn last_height(world: &World, bodies: &Batch) -> Result<f64> {
    Ok(world.position(bodies[BODIES - 1])?.y)
}

/// Gives the world at the later moment, and a snapshot of the earlier.
fn bouncing(ground: &Ground) -> Result<(World, Batch, Snapshot)> {
    let (mut world, mut random) = (World::new(), Random::new(18));
    world.set_gravity((0.0, 600.0))?;
    let terrain = world.add(&ground.shape()?, (0.0, 0.0), ColliderDef::solid().is_static(true))?;
    let spot = |i: usize| {
        let x = 48.0 + i as f64 * f64::from(ground::WIDTH - 96) / BODIES as f64;
        [x, ground.surface(x) - random.between(20.0, 400.0)]
    };
    let xy: Vec<_> = (0..BODIES).flat_map(spot).collect();
    let def = ColliderDef::solid().velocity((0.0, 0.0)).restitution(0.9);
    let bodies = world.add_many(&[Shape::circle(4.0)?], &xy, def)?;
    (0..60).try_for_each(|_| world.step(DT).map(drop))?;
    let earlier = world.snapshot();
    world.carve(terrain, &Shape::circle(24.0)?, (2000.0, ground.surface(2000.0)))?;
    (0..4).try_for_each(|_| world.step(DT).map(drop))?;
    Ok((world, bodies, earlier))
}

pub fn run(bench: &mut Bench) {
    let ours = |scene: &Rollback| {
        let (mut world, bodies, mut other) = bouncing(&scene.ground)?;
        Ok(Side::new("hitkit", move |_: &Rollback, heights: &mut Vec<f64>| {
            let saved = world.snapshot();
            world.restore(&std::mem::replace(&mut other, saved))?;
            heights.push(last_height(&world, &bodies)?);
            Ok(())
        }))
    };
    let step = |scene: &Rollback| {
        let ((mut world, bodies, _), mut events) = (bouncing(&scene.ground)?, Vec::new());
        Ok(vec![Side::new("a step", move |_: &Rollback, heights: &mut Vec<f64>| {
            world.step_into(DT, &mut events)?;
            heights.push(last_height(&world, &bodies)?);
            Ok(())
        })])
    };
    bench.run(Row::new("snapshot").within(1.0).rounds(7), Rollback::new, ours, step);
}
