//! [Tiled](https://www.mapeditor.org) maps and [LDtk](https://ldtk.io) projects as `hitkit` colliders.
//!
//! ```no_run
//! use hitkit_levels::{Options, load_level};
//!
//! let level = load_level("maps/cave.tmx", &Options::new().solid(["Walls"]))?;
//! for warning in &level.warnings {
//!     eprintln!("{warning}");
//! }
//! let mut world = hitkit::World::new();
//! level.add_to(&mut world)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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

/// Runs the examples in the manual as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/levels.md")]
mod manual {}
