//! One frame of play in a window, by the keys.

use anyhow::Result;
use hitkit::Vec2;
use macroquad::prelude::{KeyCode, get_fps, get_frame_time, is_key_down, is_key_pressed};

use super::game::Game;
use crate::canvas::{Canvas, LETTER, WIDTH, WindowCanvas};
use crate::image::{faded, rgb};
use crate::input::Input;

/// After a stall longer than this many seconds, the game slows down rather than jumps ahead.
const LONGEST_FRAME: f64 = 0.1;

/// A game and the person playing it.
pub struct Player {
    pub game: Game,
    /// The script plays until this is set by the first key.
    has_taken_over: bool,
}

impl Player {
    pub fn new(game: Game) -> Self {
        Self { game, has_taken_over: false }
    }

    /// Reads the keys, then plays and draws one frame.
    pub fn frame(&mut self, canvas: &mut WindowCanvas) -> Result<()> {
        self.game.outlines ^= is_key_pressed(KeyCode::F3);
        let input = read_keys();
        self.has_taken_over |= input != Input::default();
        let dt = f64::from(get_frame_time()).clamp(0.0, LONGEST_FRAME);
        self.game.update(self.has_taken_over.then_some(input), dt)?;

        let timing =
            format!("{:5.2} ms update {:4} fps", self.game.recent_milliseconds(), get_fps().min(9999));
        self.game.draw(canvas, &timing)?;
        if !self.has_taken_over {
            let invitation = "DEMO - press an arrow key to play";
            let size = Vec2::new(invitation.len() as f64 * LETTER, LETTER);
            let (corner, padding) = (Vec2::new((WIDTH - size.x) / 2.0, 60.0), Vec2::new(12.0, 8.0));
            canvas.rect(corner - padding, size + padding * 2.0, faded(rgb(0x060612), 0.8));
            canvas.text(invitation, corner, rgb(0xffe27a));
        }
        Ok(())
    }
}

fn read_keys() -> Input {
    // A tap that is over within one frame still counts.
    let held = |keys: &[KeyCode]| keys.iter().any(|&key| is_key_down(key) || is_key_pressed(key));
    let axis = |back, forth| f64::from(held(forth)) - f64::from(held(back));
    Input {
        direction: Vec2::new(
            axis(&[KeyCode::Left, KeyCode::A], &[KeyCode::Right, KeyCode::D]),
            axis(&[KeyCode::Up, KeyCode::W], &[KeyCode::Down, KeyCode::S]),
        ),
        action: held(&[KeyCode::Space]),
    }
}
