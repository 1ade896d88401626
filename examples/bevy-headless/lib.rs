//! Compiles the examples of the manual's Bevy page, against the real `bevy` crate without its renderer.

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod page {}

#[test]
fn the_first_example_is_a_whole_game_in_under_sixty_lines() {
    let page = include_str!("../../docs/bevy.md").lines();
    let from_fence = page.skip_while(|line| !line.starts_with("```rust")).skip(1);
    let game: Vec<_> = from_fence.take_while(|&line| line != "```").collect();
    assert!(game.contains(&"fn main() {") && game.len() < 60, "it has {} lines", game.len());
    assert!(!game.iter().any(|line| line.starts_with("# ")), "it must hide nothing");
}

/// This does not compile if the two preludes share a name.
#[deny(ambiguous_glob_reexports)]
pub mod both_preludes {
    pub use bevy::prelude::*;
    pub use bevy_hitkit::prelude::*;
}
