//! `parallel`: the swarm on two threads against one, by the wall clock. hitkit alone.
//!
//! All other rows run with a global pool of one thread, with which hitkit does just what it does without the feature.

use hitkit::World;

use crate::Result;
use crate::bench::{Bench, Row};
use crate::check::{self, Pair};
use crate::race::{Scene, Side};
use crate::scenes::swarm::Swarm;

#[derive(Clone)]
struct Exact(Swarm);

impl Scene for Exact {
    type Item = Pair;

    fn advance(&mut self) {
        self.0.advance();
    }

    fn compare(&self, ours: &[Pair], theirs: &[Pair]) -> Result {
        check::each(ours, theirs, |_, ours, theirs| ours == theirs)
    }
}

pub fn run(bench: &mut Bench) {
    for (name, count, rounds) in [("100k", 100_000, 15), ("1M", 1_000_000, 5)] {
        bench.run(
            Row::new(format!("parallel/{name}")).rounds(rounds).frames(4),
            || Ok(Exact(Swarm::even(count))),
            |scene| on_threads("hitkit", 2, scene),
            |scene| Ok(vec![on_threads("one thread", 1, scene)?]),
        );
    }
}

fn on_threads(name: &'static str, threads: usize, scene: &Exact) -> Result<Side<Exact>> {
    let (pool, mut world) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build()?, World::new());
    let batch = scene.0.add_to(&mut world)?;
    Ok(Side::by_wall_clock(name, move |scene: &Exact, pairs| {
        Ok(pool.install(|| {
            world.set_positions(&batch, scene.0.crowd.xy()).and_then(|()| world.pairs_into(pairs))
        })?)
    }))
}
