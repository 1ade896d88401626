//! Any sequence of calls leaves a world that agrees with a plain list of colliders, under every broad phase.

#![no_main]

mod calls;
mod checks;
// Its prediction of events leaves bodies out, and so is not used here.
#[allow(dead_code)]
#[path = "../../../crates/hitkit/tests/world/model.rs"]
mod model;

use arbitrary::Unstructured;
use hitkit::BroadPhase::{self, *};
use hitkit_fuzz::input::Input;
use libfuzzer_sys::fuzz_target;

use crate::calls::Run;

const MAX_CALLS: usize = 120;

fuzz_target!(|data: &[u8]| {
    let Some((&choice, data)) = data.split_first() else { return };
    let broad_phase = [Auto, Auto, Auto, Grid(8.0), SortAndSweep, Quadtree][usize::from(choice) % 6];
    for (wanted, found) in play(BruteForce, data).iter().zip(play(broad_phase, data)) {
        assert!(found == *wanted, "{broad_phase} gave\n{found}\nnot\n{wanted}");
    }
});

/// Every answer, with all its digits.
fn play(broad_phase: BroadPhase, data: &[u8]) -> Vec<String> {
    let mut run = Run::new(broad_phase, Input(Unstructured::new(data)));
    while !run.input.0.is_empty() && run.calls < MAX_CALLS && run.is_in_range() {
        run.call();
    }
    run.finish()
}
