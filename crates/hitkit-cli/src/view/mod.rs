//! `hitkit view`: shows the colliders of a level, and lists its layers.

mod controls;
mod report;
mod viewer;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use clap::Args;
use hitkit_levels::{Meaning, load_level};

use self::controls::Controls;
use self::viewer::Viewer;
use crate::canvas::PictureCanvas;
use crate::output::{OutputFile, print};
use crate::window::{self, Outcome};

/// The command line of `hitkit view`.
#[derive(Args)]
pub struct Options {
    /// A Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
    #[arg(value_name = "LEVEL")]
    path: PathBuf,

    /// A layer that collides; then no others do. May be repeated
    #[arg(long, value_name = "LAYER")]
    solid: Vec<String>,

    /// Show only this level of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,

    /// Show this world of an LDtk project, and not the first
    #[arg(long, value_name = "NAME")]
    world: Option<String>,

    /// What an IntGrid value means: solid, one_way, damage, trigger or nothing. May be repeated
    #[arg(long, value_name = "VALUE=MEANING", value_parser = parse_value)]
    value: Vec<(String, Meaning)>,

    /// Write a picture of the whole level here, with no window
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

impl Options {
    fn for_loading(&self) -> hitkit_levels::Options {
        let mut options = hitkit_levels::Options::new();
        if !self.solid.is_empty() {
            options = options.solid(&self.solid);
        }
        if let Some(level) = &self.level {
            options = options.level(level);
        }
        if let Some(world) = &self.world {
            options = options.world(world);
        }
        self.value.iter().fold(options, |options, (value, meaning)| options.value(value, *meaning))
    }
}

fn parse_value(text: &str) -> Result<(String, Meaning)> {
    let (value, meaning) = text.rsplit_once('=').context("write it as in ladder=trigger")?;
    Ok((value.into(), meaning.parse()?))
}

/// Loads the level, prints what it holds, and shows it.
pub fn run(options: &Options) -> Result<()> {
    let file = options.png.as_deref().map(OutputFile::check).transpose()?;
    let level = load_level(&options.path, &options.for_loading())?;
    if let Some(png) = options.png.as_ref().and_then(|png| png.canonicalize().ok()) {
        ensure!(png != options.path.canonicalize()?, "cannot write {}: it is the level", png.display());
    }
    print(&report::layers(&level))?;
    for warning in &level.warnings {
        eprintln!("warning: {warning}");
    }
    let name = options.path.file_name().unwrap_or_default().to_string_lossy();
    let mut viewer = Viewer::new(&name, level).with_context(|| options.path.display().to_string())?;
    if let Some(file) = file {
        return write_picture(&mut viewer, &file);
    }

    let (viewer, mut controls) = (Rc::new(RefCell::new(viewer)), Controls::default());
    let shown = viewer.clone();
    match window::run(&format!("hitkit view {name}"), move |canvas| {
        controls.frame(&mut shown.borrow_mut(), canvas)
    })? {
        Outcome::Closed => Ok(()),
        Outcome::Unavailable(reason) => {
            eprintln!("Cannot open a window: {reason}. Writing a picture instead.");
            write_picture(&mut viewer.borrow_mut(), &OutputFile::check(Path::new("hitkit-view.png"))?)
        }
    }
}

fn write_picture(viewer: &mut Viewer, file: &OutputFile) -> Result<()> {
    let mut canvas = PictureCanvas::new();
    viewer.draw(&mut canvas, "")?;
    file.write(&canvas.into_image().to_png()?)?;
    print(&format!("Wrote {}\n", std::path::absolute(file.path())?.display()))
}
