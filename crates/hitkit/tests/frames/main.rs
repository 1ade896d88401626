//! Whole frames of large worlds: what they allocate, and what they find on any number of threads.

mod allocation;
mod crowds;

use hitkit::{Batch, ColliderDef, Shape, World};

/// Positions spread evenly over a square.
fn scatter(seed: u64, count: usize, side: f64) -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..2 * count).map(|_| random.f64() * side).collect()
}

fn add(world: &mut World, shape: hitkit::Result<Shape>, xy: &[f64], def: ColliderDef<'_>) -> Batch {
    world.add_many(&[shape.unwrap()], xy, def).unwrap()
}
