//! The scenes of `hitkit play`, and what each must provide.

mod shooter;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use hitkit::World;

use crate::art::Art;
use crate::canvas::Canvas;
use crate::input::Input;

/// A small game. The same inputs and time steps always give the same play.
pub trait Scene {
    /// Advances the game by `dt` seconds.
    fn update(&mut self, input: Input, dt: f64) -> Result<()>;

    /// Draws the whole canvas.
    fn draw(&self, canvas: &mut dyn Canvas) -> Result<()>;

    /// What a player might do now. It drives scripted runs, and the window until a key is pressed.
    fn script(&self) -> Input;

    /// The world, for its outlines and statistics.
    fn world(&self) -> &World;

    /// The scene's own keys, in one line.
    fn key_help(&self) -> &'static str;

    /// What has been achieved so far, for the report at the end.
    fn tally(&self) -> Vec<(&'static str, u32)>;
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum SceneName {
    /// Thousands of bullets against pixel masks
    #[default]
    Shooter,
}

/// Which scene to play, and with what files.
#[derive(Args, Default)]
pub struct Choice {
    /// The scene to play
    #[arg(value_enum, default_value_t)]
    scene: SceneName,

    /// Use the PNG files under this folder as sprites
    #[arg(long, value_name = "DIR")]
    sprites: Option<PathBuf>,
}

impl Choice {
    /// The scene's name on the command line.
    pub fn name(&self) -> String {
        self.scene.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Loads what the scene needs and sets up its first frame.
    pub fn start(&self) -> Result<Box<dyn Scene>> {
        Ok(match self.scene {
            SceneName::Shooter => Box::new(shooter::Shooter::new(Art::load(self.sprites.as_deref())?)?),
        })
    }
}
