//! `hitkit play`: runs a scene in a window, or by its script.

mod controls;
mod game;
mod player;
mod speaker;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use clap::{Args, value_parser};

use self::game::Game;
use self::player::Player;
use crate::canvas::PictureCanvas;
use crate::output::{OutputFile, print};
use crate::scenes::{AssetOptions, SceneName};
use crate::window::{self, Outcome};

const DEFAULT_FRAMES: u32 = 300;
const MAX_FRAMES: i64 = 1_000_000;
const DEFAULT_FPS: u32 = 60;

/// The frames a second of a game that has been slowed to show that nothing falls through.
const SLOW_FPS: u32 = 5;

/// For this many seconds the overlay shows a hit, so it must watch that long before a picture is taken.
const OVERLAY_MEMORY: f64 = 0.5;

/// The command line of `hitkit play`.
#[derive(Args, Default)]
pub struct Options {
    /// The scene to play. Without one, a window opens on the menu and a script plays the shooter
    #[arg(value_enum)]
    scene: Option<SceneName>,

    #[command(flatten)]
    assets: AssetOptions,

    /// Play this many frames by script, with no window
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: Option<u32>,

    /// Play by script, with no window, and write the last frame here (frame 300, without --frames)
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// Play at this many frames a second [default: the display's, or 60 by script]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(i64::from(SLOW_FPS)..=1000))]
    fps: Option<u32>,

    /// Start with the debug overlay on, as F3 does
    #[arg(long)]
    overlay: bool,
}

impl Options {
    /// What `hitkit` with no command plays.
    pub fn shooter() -> Self {
        Self { scene: Some(SceneName::Shooter), ..Self::default() }
    }
}

/// Plays the scene, and prints what it cost and how it went.
pub fn run(options: &Options) -> Result<()> {
    let scene = options.assets.scene(options.scene).unwrap_or_else(|error| error.exit());
    let assets = options.assets.load()?;
    let mut game = Game::new(scene.unwrap_or_default(), &assets)?;
    game.overlay.set_enabled(options.overlay);
    if options.frames.is_some() || options.png.is_some() {
        return run_script(&mut game, options, options.png.as_deref());
    }
    let player = Rc::new(RefCell::new(Player::new(game, assets, options.fps, scene.is_none())));
    let playing = player.clone();
    let outcome = window::run("hitkit", move |canvas| playing.borrow_mut().frame(canvas))?;
    let game = &mut player.borrow_mut().game;
    match outcome {
        Outcome::Closed => print(&game.report()),
        Outcome::Unavailable(reason) => {
            eprintln!("Cannot open a window: {reason}. Playing {DEFAULT_FRAMES} frames by script instead.");
            run_script(game, options, Some(Path::new(&format!("hitkit-{}.png", game.name.words().0))))
        }
    }
}

fn run_script(game: &mut Game, options: &Options, png: Option<&Path>) -> Result<()> {
    let file = png.map(OutputFile::check).transpose()?;
    let dt = 1.0 / f64::from(options.fps.unwrap_or(DEFAULT_FPS));
    for frames_left in (0..options.frames.unwrap_or(DEFAULT_FRAMES)).rev() {
        game.update(None, dt)?;
        if f64::from(frames_left) * dt <= OVERLAY_MEMORY {
            game.observe(dt)?;
        }
    }
    let mut report = game.report();
    if let Some(file) = file {
        let mut canvas = PictureCanvas::new();
        game.draw(&mut canvas)?;
        file.write(&canvas.into_image().to_png()?)?;
        report += &format!("Wrote {}\n", std::path::absolute(file.path())?.display());
    }
    print(&report)
}
