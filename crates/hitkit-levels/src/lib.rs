//! [Tiled](https://www.mapeditor.org) maps and [LDtk](https://ldtk.io) projects as [`hitkit`] colliders.
//!
//! [`load_level`] reads a file into a [`Level`], which is plain data, and [`Level::add_to`] puts its colliders into
//! a world. Nothing is drawn, and no image is opened.
//!
//! ```
//! use hitkit::{ColliderDef, Shape, World};
//! use hitkit_levels::{Options, load_level};
//!
//! # let path = std::env::temp_dir().join(format!("hitkit-cave-{}.tmx", std::process::id()));
//! # std::fs::write(&path, r#"<map width="1" height="2" tilewidth="16" tileheight="16">
//! #     <tileset firstgid="1" tilecount="1"/><layer name="Rock"><data encoding="csv">0,1</data></layer>
//! #     <objectgroup><object name="start" x="8" y="4"><point/></object></objectgroup></map>"#)?;
//! let level = load_level(&path, &Options::new().solid(["Rock"]))?;
//! # std::fs::remove_file(&path)?;
//! for warning in &level.warnings {
//!     eprintln!("{warning}");
//! }
//! let mut world = World::new();
//! level.add_to(&mut world)?;
//!
//! let start = level.object("start").ok_or("no spawn point")?.pose;
//! let hero = world.add(&Shape::circle(4.0)?, start, ColliderDef::solid())?;
//! assert!(world.move_by(hero, (0.0, 100.0))?.on_floor);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What collides
//!
//! The layers named in [`Options::solid`], and then no others. Without it:
//!
//! - Tiles that have collision shapes.
//! - Layers named like *Collision*, *Solid* or *Walls*.
//! - A layer, tileset, tile or object with a true `solid` property, a `role` or a `one_way` side.
//! - LDtk's IntGrid values, by their names or as [`Options::value`] says.
//!
//! What was skipped, repaired or guessed is in [`Level::warnings`]. A file that cannot be used, or is past the
//! [`limits`], is an [`Error`] that names it and the cause.
//!
//! Tiled maps may be XML or JSON, finite or infinite, but must be orthogonal. For an archive, a browser, or levels
//! from strangers, [`load_level_with`] takes every file from a function.

mod builder;
mod error;
mod files;
mod geometry;
mod grids;
mod info;
mod ldtk;
mod level;
pub mod limits;
mod marks;
mod names;
mod options;
mod repair;
mod tiled;
mod transform;

use std::io;
use std::path::Path;

pub use error::{Error, ErrorKind, Result};
pub use geometry::{Geometry, Tile, TileGrid};
pub use info::{Info, Properties, Property};
pub use level::{Added, Area, LayerKind, Level, LevelCollider, LevelLayer, LevelObject};
pub use options::{Meaning, Options};

use builder::Builder;
use files::{Files, Format};

/// Reads a Tiled map (XML or JSON) or an LDtk project from disk, with the files that it refers to.
///
/// The format is told from the content, not from the extension. Images are never read.
pub fn load_level(path: impl AsRef<Path>, options: &Options) -> Result<Level> {
    let path = path.as_ref();
    let Some(name) = path.to_str() else {
        return Err(
            Error::new(ErrorKind::Io, "the path is not valid Unicode").in_file(&path.to_string_lossy())
        );
    };
    load_level_with(name, options, files::read_from_disk)
}

/// Like [`load_level`], but every file comes from `read`: an archive, embedded assets or a browser's cache.
///
/// `read` gets `path` as it is, and then each reference joined to the folder of the file that makes it. Where
/// files arrive asynchronously, answer [`io::ErrorKind::NotFound`], fetch [`Error::missing`] and call again.
///
/// ```
/// use std::collections::HashMap;
/// use std::io::ErrorKind::NotFound;
/// use hitkit_levels::{Options, load_level_with};
///
/// # let fetch = |path: &str| match path {
/// #     "maps/a.tmx" => r#"<map tilewidth="8" tileheight="8"><tileset firstgid="1" source="../a.tsx"/></map>"#,
/// #     _ => "<tileset/>",
/// # }.as_bytes().to_vec();
/// let mut cache: HashMap<String, Vec<u8>> = HashMap::new();
/// let level = loop {
///     let read = |path: &str| cache.get(path).cloned().ok_or(NotFound.into());
///     match load_level_with("maps/a.tmx", &Options::new(), read) {
///         Err(error) if !error.missing().is_empty() => {
///             cache.extend(error.missing().iter().map(|path| (path.clone(), fetch(path))));
///         }
///         result => break result?,
///     }
/// };
/// # assert!(cache.contains_key("a.tsx"));
/// # Ok::<(), hitkit_levels::Error>(())
/// ```
pub fn load_level_with(
    path: &str,
    options: &Options,
    mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Level> {
    load(path, options, &mut Files::new(&mut read)).map_err(|error| error.in_file(path))
}

fn load(path: &str, options: &Options, files: &mut Files) -> Result<Level> {
    let text = files.read(path)?;
    let mut builder = Builder::default();
    match Format::of(&text)? {
        Format::LdtkProject => ldtk::load(path, &text, options, files, &mut builder)?,
        Format::LdtkLevel => {
            let cause = "this is one level of an LDtk project; load the .ldtk file, and name it as `level`";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        Format::Other => tiled::load(path, text, options, files, &mut builder)?,
    }
    Ok(builder.finish())
}
