//! What the player, or a scene's script, asks for in one frame.

use hitkit::Vec2;

/// The controls that every scene shares.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Input {
    /// Where to go: each axis from -1 to 1, with y pointing down.
    pub direction: Vec2,
    /// Whether Space is held.
    pub action: bool,
    /// Where the mouse is in the scene's world.
    pub pointer: Vec2,
    /// Whether the left button has just been pressed.
    pub click: bool,
    /// Whether the right button is held.
    pub erase: bool,
    /// Notches of the wheel, or presses of E less presses of Q.
    pub turn: i32,
    /// The digit that has just been pressed, counted from 0 for the key 1.
    pub choice: Option<usize>,
}

impl Input {
    /// Whether nothing is pressed. Moving the mouse does not count.
    pub fn is_idle(self) -> bool {
        self == Self { pointer: self.pointer, ..Self::default() }
    }

    /// The presses alone, without what is held.
    pub fn released(self) -> Self {
        Self { direction: Vec2::ZERO, action: false, erase: false, ..self }
    }

    /// This and a `later` input as one, so that no press is lost between two slow frames.
    pub fn then(self, later: Self) -> Self {
        Self {
            direction: if later.direction == Vec2::ZERO { self.direction } else { later.direction },
            action: self.action || later.action,
            pointer: later.pointer,
            click: self.click || later.click,
            erase: self.erase || later.erase,
            turn: self.turn + later.turn,
            choice: later.choice.or(self.choice),
        }
    }
}
