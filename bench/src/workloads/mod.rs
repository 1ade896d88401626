//! The workloads, in the table's order.
//!
//! A new one is a file with a `run` function, and a line here. It gives `Bench::run` a `Scene`, hitkit's
//! `Side` and the peers' sides; the last sit in a module behind the `peers` feature.

mod bodies;
mod broad;
mod bullets;
mod cliffs;
mod hard;
mod level;
mod load;
mod masks;
mod memory;
mod narrow;
mod parallel;
mod rays;
mod save;
mod shot;
mod snapshot;
mod sprites;
mod storm;
mod swarm;
mod terrain;
mod turned;
mod walkers;

use crate::bench::Bench;

pub fn run(bench: &mut Bench) {
    swarm::run(bench);
    bullets::run(bench);
    storm::run(bench);
    level::run(bench);
    rays::run(bench);
    narrow::run(bench);
    walkers::run(bench);
    bodies::run(bench);
    masks::run(bench);
    sprites::run(bench);
    turned::run(bench);
    hard::run(bench);
    terrain::run(bench);
    shot::run(bench);
    load::run(bench);
    snapshot::run(bench);
    save::run(bench);
    parallel::run(bench);
    cliffs::run(bench);
    memory::run(bench);
    broad::run(bench);
}
