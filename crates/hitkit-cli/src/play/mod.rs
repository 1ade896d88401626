//! `hitkit play`: runs a scene in a window, or by its script.

mod game;
mod player;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use clap::{Args, value_parser};

use self::game::Game;
use self::player::Player;
use crate::canvas::PictureCanvas;
use crate::output::{OutputFile, print};
use crate::scenes;
use crate::window::{self, Outcome};

const DEFAULT_FRAMES: u32 = 300;
const MAX_FRAMES: i64 = 1_000_000;

/// The seconds in one frame of a scripted run.
const SCRIPT_DT: f64 = 1.0 / 60.0;

/// The command line of `hitkit play`.
#[derive(Args, Default)]
pub struct Options {
    #[command(flatten)]
    scene: scenes::Choice,

    /// Play this many frames by script, with no window
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: Option<u32>,

    /// Play by script, with no window, and write the last frame here (frame 300, without --frames)
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// Start with collider outlines on, as F3 does
    #[arg(long)]
    outlines: bool,
}

/// Plays the scene, and prints what it cost and how it went.
pub fn run(options: &Options) -> Result<()> {
    let name = options.scene.name();
    let mut game = Game::new(options.scene.start()?, options.outlines);
    if options.frames.is_some() || options.png.is_some() {
        return run_script(&mut game, options.frames.unwrap_or(DEFAULT_FRAMES), options.png.as_deref());
    }
    let player = Rc::new(RefCell::new(Player::new(game)));
    let playing = player.clone();
    let outcome = window::run(&format!("hitkit {name}"), move |canvas| playing.borrow_mut().frame(canvas))?;
    let game = &mut player.borrow_mut().game;
    match outcome {
        Outcome::Closed => print(&game.report()),
        Outcome::Unavailable(reason) => {
            eprintln!("Cannot open a window: {reason}. Playing {DEFAULT_FRAMES} frames by script instead.");
            run_script(game, DEFAULT_FRAMES, Some(Path::new(&format!("hitkit-{name}.png"))))
        }
    }
}

fn run_script(game: &mut Game, frames: u32, png: Option<&Path>) -> Result<()> {
    let file = png.map(OutputFile::check).transpose()?;
    for _ in 0..frames {
        game.update(None, SCRIPT_DT)?;
    }
    let mut report = game.report();
    if let Some(file) = file {
        let mut canvas = PictureCanvas::new();
        // No timing is drawn, so that the same run always gives the same file.
        game.draw(&mut canvas, &format!("frame {frames}"))?;
        file.write(&canvas.into_image().to_png()?)?;
        report += &format!("Wrote {}\n", std::path::absolute(file.path())?.display());
    }
    print(&report)
}
