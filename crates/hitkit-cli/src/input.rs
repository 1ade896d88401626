//! What the player, or a scene's script, asks for in one frame.

use hitkit::Vec2;

/// The controls that every scene shares.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Input {
    /// Where to go: each axis from -1 to 1, with y pointing down.
    pub direction: Vec2,
    /// Whether the action key is held.
    pub action: bool,
}
