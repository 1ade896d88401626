//! [Tiled](https://www.mapeditor.org) maps and [LDtk](https://ldtk.io) projects as [`hitkit`] colliders, and
//! [Aseprite](https://www.aseprite.org) slices as hitboxes.
//!
//! [`load_level`] reads a file into a [`Level`], which is plain data, and [`Level::add_to`] puts its colliders into
//! a world. [`load_hitboxes`] reads a sprite's slices. Nothing is drawn.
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
//! 1. What the [`Options`] select.
//! 2. Else, what the author marked: a `solid` property, a `role` or a `one_way` side.
//! 3. Else, what a name or a class suggests, such as *Collision* or *Walls*, and tiles that have collision shapes.
//!    Where there is a collision layer, pictures do not collide. Scenery and spawn points never do by a guess.
//!
//! What was skipped, repaired or guessed is in [`Level::warnings`], and goes to the [`log`] as well. A file that
//! cannot be used, or is past the [`limits`], is an [`Error`] that names it and the cause.
//!
//! For an archive, a browser, or levels from strangers, [`load_level_with`] takes every file from a function.

#![warn(clippy::missing_errors_doc)]

mod builder;
mod error;
mod files;
mod geometry;
mod grids;
mod hitboxes;
mod info;
mod lattice;
mod ldtk;
mod level;
pub mod limits;
mod marks;
mod names;
mod options;
mod repair;
mod rules;
mod scaling;
mod source;
mod tiled;
mod transform;

use std::io;
use std::path::Path;

pub use error::{Error, ErrorKind, Result};
pub use geometry::{Geometry, Projection, Tile, TileGrid};
pub use hitboxes::{Direction, Hitbox, HitboxKey, Hitboxes, Tag, UserData};
pub use info::{Info, Properties, Property};
pub use level::{Added, Area, LayerKind, Level, LevelCollider, LevelLayer, LevelObject, Picture};
pub use options::{Meaning, Options};
pub use source::{Disk, Source, is_content, path_for_content};

use builder::Builder;
use files::{Files, Format};
use scaling::Scaling;

/// Reads a Tiled map (XML or JSON), a Tiled world or an LDtk project from disk, with the files that it refers to.
///
/// The format is told from the content, not from the extension.
///
/// # Errors
///
/// If a file is missing, unreadable, damaged or past the [`limits`], or an option names what the level does not have.
/// The [`Error`] says which file, and where in it.
pub fn load_level(path: impl AsRef<Path>, options: &Options) -> Result<Level> {
    load_level_from(&mut Disk, unicode(path.as_ref())?, None, options)
}

/// Like [`load_level`], for a file's content. What it refers to is read from `folder`.
///
/// # Errors
///
/// As for [`load_level`].
pub fn parse_level(content: impl AsRef<[u8]>, folder: impl AsRef<Path>, options: &Options) -> Result<Level> {
    let path = path_for_content(unicode(folder.as_ref())?);
    load_level_from(&mut Disk, &path, Some(content.as_ref()), options)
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
///
/// # Errors
///
/// As for [`load_level`].
pub fn load_level_with(
    path: &str,
    options: &Options,
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Level> {
    load_level_from(&mut source::Function(read), path, None, options)
}

/// Like [`load_level`], from any [`Source`]. `content` is that of the file at `path`, if the caller has it.
///
/// # Errors
///
/// As for [`load_level`].
pub fn load_level_from(
    source: &mut dyn Source,
    path: &str,
    content: Option<&[u8]>,
    options: &Options,
) -> Result<Level> {
    let level = load(path, content, options, &mut Files::new(source)).map_err(|error| error.in_file(path))?;
    level.warnings.iter().for_each(|warning| log::warn!("{path}: {warning}"));
    Ok(level)
}

/// Reads the slices of an `.aseprite` file, or of its JSON export. [`Hitboxes::from_bytes`] needs no disk.
///
/// # Errors
///
/// If the file is missing or unreadable, or as for [`Hitboxes::from_bytes`].
pub fn load_hitboxes(path: impl AsRef<Path>) -> Result<Hitboxes> {
    let path = unicode(path.as_ref())?;
    Hitboxes::from_bytes(&Files::new(&mut Disk).bytes(path)?).map_err(|error| error.in_file(path))
}

fn unicode(path: &Path) -> Result<&str> {
    let fault =
        || Error::new(ErrorKind::Io, "the path is not valid Unicode").in_file(&path.to_string_lossy());
    path.to_str().ok_or_else(fault)
}

fn load(path: &str, content: Option<&[u8]>, options: &Options, files: &mut Files) -> Result<Level> {
    let scaling = Scaling::of(options)?;
    let text = match content {
        Some(bytes) => files.spend(bytes.len()).and_then(|()| files::decode(bytes))?,
        None => files.read(path)?,
    };
    let mut builder = Builder::new(options);
    match Format::of(&text)? {
        Format::LdtkProject(version) => ldtk::load(path, &text, &version, options, files, &mut builder)?,
        Format::LdtkLevel => {
            let cause = "this is one level of an LDtk project; load the .ldtk file, and name it as `level`";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        Format::TiledWorld => tiled::load_world(path, &text, options, files, &mut builder)?,
        Format::Other => tiled::load_map(path, text, options, files, &mut builder)?,
    }
    let mut level = builder.finish()?;
    if let Some(scaling) = scaling {
        scaling.apply(&mut level).map_err(|error| error.at("at this `scale`"))?;
    }
    Ok(level)
}
