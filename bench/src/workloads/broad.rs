//! `broad`: the swarm of 10,000 under each broad phase, moved in bulk and moved one circle at a time.

use std::cell::Cell;
use std::rc::Rc;

use hitkit::{BroadPhase, Filter, World};

use crate::Result;
use crate::bench::{Bench, Row};
use crate::check::{self, Pair};
use crate::race::{Scene, Side};
use crate::scenes::swarm::Swarm;

const CIRCLES: usize = 10_000;

/// Single moves in a frame. Not the whole swarm: a broad phase that is rebuilt for each would take minutes.
const MOVES: usize = 200;

/// The default comes first, and is what the others are checked against.
const NAMES: [&str; 5] = ["auto", "brute_force", "grid:24", "sort_and_sweep", "quadtree"];

#[derive(Clone)]
struct Exact {
    swarm: Swarm,
    /// The first circle of this frame's single moves.
    first_mover: usize,
}

impl Scene for Exact {
    type Item = Pair;

    fn advance(&mut self) {
        self.swarm.advance();
        self.first_mover = (self.first_mover + MOVES) % CIRCLES;
    }

    /// No broad phase may change a result or its order, so nothing is forgiven.
    fn compare(&self, ours: &[Pair], theirs: &[Pair]) -> Result {
        check::each(ours, theirs, |_, ours, theirs| ours == theirs)
    }
}

pub fn run(bench: &mut Bench) {
    let scene = || Ok(Exact { swarm: Swarm::even(CIRCLES), first_mover: 0 });
    for (job, side, calls) in [("pairs", pairs as Build, 1), ("moves", moves, MOVES)] {
        for name in NAMES {
            let row = Row::new(format!("broad/{job}/{name}")).rounds(7).frames(4).per_call(calls);
            let ours =
                |scene: &Exact| side("hitkit", World::with_broad_phase(name.parse::<BroadPhase>()?)?, scene);
            let default = |scene: &Exact| {
                (name != NAMES[0]).then(|| side("the default", World::new(), scene)).into_iter().collect()
            };
            bench.run(row, scene, ours, default);
        }
    }
}

type Build = fn(&'static str, World, &Exact) -> Result<Side<Exact>>;

fn pairs(name: &'static str, mut world: World, scene: &Exact) -> Result<Side<Exact>> {
    let batch = scene.swarm.add_to(&mut world)?;
    let candidates = Rc::new(Cell::new(0));
    let last = candidates.clone();
    let side = Side::new(name, move |scene: &Exact, pairs| {
        world.set_positions(&batch, scene.swarm.crowd.xy())?;
        world.pairs_into(pairs)?;
        candidates.set(world.stats().candidate_pairs);
        Ok(())
    });
    Ok(side.with_note(move || format!("{} candidate pairs", last.get())))
}

/// Each move is followed by a query at the new position, which must see it.
fn moves(name: &'static str, mut world: World, scene: &Exact) -> Result<Side<Exact>> {
    let batch = scene.swarm.add_to(&mut world)?;
    Ok(Side::new(name, move |scene: &Exact, found| {
        for i in scene.first_mover..scene.first_mover + MOVES {
            let (id, at) = (batch[i], scene.swarm.crowd.at[i]);
            world.set_position(id, at)?;
            let here = world.query_point(at, Filter::new())?;
            if !here.contains(&id) {
                return Err(format!("circle {i} is not found at {at:?}, where it was just put").into());
            }
            found.extend(here.iter().map(|&other| (id, other)));
        }
        Ok(())
    }))
}
