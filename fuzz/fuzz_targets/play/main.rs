//! Any game keeps the manual's promises, and goes the same way if its world is often saved and loaded.
//!
//! There is no model here, so it makes the calls that one could not follow: turns, pushes, belts and bound sprites.

#![no_main]

mod edits;
mod game;
mod moves;
mod queries;

use arbitrary::Unstructured;
use hitkit_fuzz::input::Input;
use libfuzzer_sys::fuzz_target;

use crate::game::Game;

const MAX_CALLS: usize = 80;

fuzz_target!(|data: &[u8]| {
    for (wanted, found) in play(data, false).iter().zip(play(data, true)) {
        assert!(found == *wanted, "an interrupted game gave\n{found}\nnot\n{wanted}");
    }
});

/// Every answer, with all its digits.
fn play(data: &[u8], is_interrupted: bool) -> Vec<String> {
    let mut game = Game::new(Input(Unstructured::new(data)), is_interrupted);
    for _ in 0..MAX_CALLS {
        if game.input.0.is_empty() || !game.is_in_range() {
            break;
        }
        game.call();
    }
    game.finish()
}
