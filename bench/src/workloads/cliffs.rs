//! `scale`, `cliffs` and `few`: scenes that trouble some broad phases, each beside an easy one. hitkit alone.

use std::collections::VecDeque;

use hitkit::{ColliderDef, ColliderId, Filter, Shape, World};

use crate::Result;
use crate::bench::{Bench, Row};
use crate::check::Pair;
use crate::race::{Scene, Side};
use crate::scenes::swarm::Swarm;

const CIRCLES: usize = 10_000;

/// The side named "hitkit" plays the first swarm, and its yardstick the second.
#[derive(Clone)]
struct Beside([Swarm; 2]);

impl Scene for Beside {
    type Item = Pair;

    fn advance(&mut self) {
        self.0.iter_mut().for_each(Swarm::advance);
    }

    fn verify(&self, ours: &[Pair]) -> Result {
        self.0[0].confirm(ours)
    }

    fn compare(&self, _: &[Pair], theirs: &[Pair]) -> Result {
        self.0[1].confirm(theirs)
    }
}

pub fn run(bench: &mut Bench) {
    let ours = |scene: &Beside| in_bulk("hitkit", scene, 0);
    for (name, count, rounds) in [("1k", 1_000, 31), ("10k", 10_000, 11), ("100k", 100_000, 3)] {
        let row = Row::new(format!("scale/{name}")).within(13.0).rounds(rounds);
        let scene = || Ok(Beside([Swarm::even(count), Swarm::even(count / 10)]));
        bench.run(row, scene, ours, |scene| Ok(vec![in_bulk("a tenth as many", scene, 1)?]));
    }
    let million = || Ok(Beside([Swarm::even(1_000_000), Swarm::even(100_000)]));
    let tenth = |scene: &Beside| Ok(vec![in_bulk("a tenth as many", scene, 1)?]);
    bench.run(Row::new("scale/1M").rounds(3).frames(2), million, ours, tenth);

    let even = |scene: &Beside| Ok(vec![in_bulk("swarm/10k", scene, 1)?]);
    let swarms = [
        ("row", (|| Swarm::line(CIRCLES, [1.0, 0.0])) as fn() -> Swarm),
        ("column", || Swarm::line(CIRCLES, [0.0, 1.0])),
        ("diagonal", || Swarm::line(CIRCLES, [0.8, 0.6])),
        ("ring", || Swarm::ring(CIRCLES)),
        ("far", || Swarm::far(CIRCLES)),
    ];
    for (name, swarm) in swarms {
        let row = Row::new(format!("cliffs/{name}")).within(2.0).rounds(7);
        bench.run(row, || Ok(Beside([swarm(), Swarm::even(CIRCLES)])), ours, even);
    }
    // These do more than the even swarm does: five times the pairs, or a call or two for each circle.
    let sizes = || Ok(Beside([Swarm::all_sizes(CIRCLES), Swarm::even(CIRCLES)]));
    bench.run(Row::new("cliffs/sizes").rounds(7), sizes, ours, even);
    let twins = || Ok(Beside([Swarm::even(CIRCLES), Swarm::even(CIRCLES)]));
    bench.run(Row::new("cliffs/churn").rounds(7), twins, churning, even);
    bench.run(Row::new("cliffs/queries").rounds(7), twins, querying, even);
    bench.run(Row::new("few").goal(1.0).per_call(Few::FRAMES), || Ok(Few::new()), few, double_loop);
}

fn in_bulk(name: &'static str, scene: &Beside, which: usize) -> Result<Side<Beside>> {
    let mut world = World::new();
    let batch = scene.0[which].add_to(&mut world)?;
    Ok(Side::new(name, move |scene: &Beside, pairs| {
        world.set_positions(&batch, scene.0[which].crowd.xy())?;
        Ok(world.pairs_into(pairs)?)
    }))
}

/// Each frame a fifth of the circles are removed and added again, and the rest are moved, all one call at a time.
fn churning(scene: &Beside) -> Result<Side<Beside>> {
    const REPLACED: usize = CIRCLES / 5;
    let mut world = World::new();
    let shapes: Vec<_> =
        scene.0[0].radii.iter().map(|&radius| Shape::circle(radius.into())).collect::<hitkit::Result<_>>()?;
    let mut oldest_first: VecDeque<(usize, ColliderId)> =
        scene.0[0].add_to(&mut world)?.iter().copied().enumerate().collect();
    let side = Side::new("hitkit", move |scene: &Beside, pairs| {
        let at = &scene.0[0].crowd.at;
        for &(i, id) in oldest_first.range(REPLACED..) {
            world.set_position(id, at[i])?;
        }
        for &(_, id) in oldest_first.range(..REPLACED) {
            world.remove(id)?;
        }
        // The last freed number is the first reused, so each circle gets its own back.
        for (i, id) in oldest_first.range_mut(..REPLACED).rev() {
            *id = world.add(&shapes[*i], at[*i], ColliderDef::solid())?;
        }
        oldest_first.rotate_left(REPLACED);
        Ok(world.pairs_into(pairs)?)
    });
    Ok(side.with_note(|| format!("{REPLACED} removed and added a frame, and single moves")))
}

/// Every circle is moved by a call of its own, and at once looked for where it now is.
fn querying(scene: &Beside) -> Result<Side<Beside>> {
    let (mut world, mut here) = (World::new(), Vec::new());
    let batch = scene.0[0].add_to(&mut world)?;
    let side = Side::new("hitkit", move |scene: &Beside, pairs| {
        for (&id, &at) in batch.iter().zip(&scene.0[0].crowd.at) {
            world.set_position(id, at)?;
            world.query_point_into(at, Filter::new(), &mut here)?;
            if !here.contains(&id) {
                return Err(format!("{id:?} is not found at {at:?}, where it was just put").into());
            }
        }
        Ok(world.pairs_into(pairs)?)
    });
    Ok(side.with_note(|| format!("a query after each of {CIRCLES} single moves")))
}

/// Many frames of 50 circles under one timer, since one takes about as long as reading the clock.
#[derive(Clone)]
struct Few {
    frames: Vec<Swarm>,
}

impl Few {
    const FRAMES: usize = 100;

    fn new() -> Self {
        Self { frames: vec![Swarm::even(50); Self::FRAMES] }
    }
}

impl Scene for Few {
    type Item = Pair;

    fn advance(&mut self) {
        let mut swarm = self.frames[Self::FRAMES - 1].clone();
        for frame in &mut self.frames {
            swarm.advance();
            frame.clone_from(&swarm);
        }
    }

    /// Both sides list each frame's pairs in order, and work in `f64`.
    fn compare(&self, ours: &[Pair], theirs: &[Pair]) -> Result {
        crate::check::each(ours, theirs, |_, ours, theirs| ours == theirs)
    }
}

fn few(scene: &Few) -> Result<Side<Few>> {
    let (mut world, mut pairs) = (World::new(), Vec::new());
    let batch = scene.frames[0].add_to(&mut world)?;
    Ok(Side::new("hitkit", move |scene: &Few, all| {
        for swarm in &scene.frames {
            world.set_positions(&batch, swarm.crowd.xy())?;
            world.pairs_into(&mut pairs)?;
            all.extend(pairs.iter().map(|&pair| Pair::from(pair)));
        }
        Ok(())
    }))
}

fn double_loop(scene: &Few) -> Result<Vec<Side<Few>>> {
    let radii: Vec<f64> = scene.frames[0].radii.iter().map(|&radius| radius.into()).collect();
    Ok(vec![Side::new("a double loop", move |scene: &Few, all| {
        for swarm in &scene.frames {
            let at = &swarm.crowd.at[..radii.len()];
            for a in 0..at.len() {
                for b in a + 1..at.len() {
                    let (x, y, reach) = (at[a][0] - at[b][0], at[a][1] - at[b][1], radii[a] + radii[b]);
                    if x * x + y * y < reach * reach {
                        all.push((a as u32, b as u32));
                    }
                }
            }
        }
        Ok(())
    })])
}
