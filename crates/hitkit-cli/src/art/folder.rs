//! Finding the PNGs under a folder, and giving each a part in the game by its name and size.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::ALPHA_THRESHOLD;
use crate::image::Image;

const MAX_FILES: usize = 4096;

/// Pictures shrink to this longest side as they are read, in pixels.
const LARGEST_SIDE: u32 = 128;

/// With no hint in its name, a picture whose sides are below this is a shot.
const SHOT_SIDE: u32 = 16;

/// With no picture named as the hero, the ship nearest to this size plays it.
const TYPICAL_HERO_SIDE: u32 = 40;

/// What a picture plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// The smallest shot, which is the player's.
    OwnShot,
    Shot,
    Loot,
    Item,
    Hero,
    Rock,
    Ship,
    Backdrop,
}

/// Words that suggest a part. In one name the first row wins, so `player_bullet` is a shot.
const HINTS: [(Part, &[&str]); 7] = [
    (Part::Shot, &["shot", "bullet", "laser", "missile", "projectile"]),
    (Part::Loot, &["loot", "coin", "gem"]),
    (Part::Item, &["item", "pickup", "power", "powerup", "bonus"]),
    (Part::Hero, &["player", "hero"]),
    (Part::Rock, &["rock", "meteor", "asteroid"]),
    (Part::Ship, &["ship", "enemy", "enemies", "alien", "boss"]),
    (Part::Backdrop, &["background", "backdrop"]),
];

/// The user's pictures, each with its part. The default has none.
#[derive(Default)]
pub struct Folder(Vec<(Part, Image)>);

impl Folder {
    /// Reads every PNG under `path`.
    pub fn read(path: &Path) -> Result<Self> {
        let mut found = read(path)?;
        let playing = |part| (0..found.len()).filter(|&i| found[i].0 == part).collect::<Vec<_>>();
        let (heroes, ships, shots) = (playing(Part::Hero), playing(Part::Ship), playing(Part::Shot));
        if let Some(&smallest) = shots.iter().min_by_key(|&&i| found[i].1.longest_side()) {
            found[smallest].0 = Part::OwnShot;
        }
        let typical = ships.iter().min_by_key(|&&i| found[i].1.longest_side().abs_diff(TYPICAL_HERO_SIDE));
        if let Some(&typical) = typical.filter(|_| heroes.is_empty() && ships.len() > 1) {
            found[typical].0 = Part::Hero;
        }
        Ok(Self(found))
    }

    /// The pictures for `part`, with no side longer than `side`.
    pub fn pictures(&self, part: Part, side: u32) -> impl Iterator<Item = Image> {
        self.0.iter().filter(move |(its, _)| *its == part).map(move |(_, image)| image.shrunk_to(side))
    }

    /// The first of them, or else `built_in`.
    pub fn one(&self, part: Part, side: u32, built_in: Image) -> Image {
        self.pictures(part, side).next().unwrap_or(built_in)
    }

    /// All of them, or else `built_in`.
    pub fn all(&self, part: Part, side: u32, built_in: Vec<Image>) -> Vec<Image> {
        let own: Vec<_> = self.pictures(part, side).collect();
        if own.is_empty() { built_in } else { own }
    }
}

/// Every usable picture under `folder` with its part, trimmed and shrunk.
fn read(folder: &Path) -> Result<Vec<(Part, Image)>> {
    let mut found = Vec::new();
    for path in find_pngs(folder)? {
        let hint = hint(path.strip_prefix(folder.parent().unwrap_or(folder)).unwrap_or(&path));
        if hint == Some(Part::Backdrop) {
            eprintln!("warning: skipping {}: it is named as a background", path.display());
            continue;
        }
        let image = Image::read_png(&path)?.trimmed().map(|image| image.shrunk_to(LARGEST_SIDE));
        let is_solid = |image: &Image| image.rgba().chunks(4).any(|pixel| pixel[3] > ALPHA_THRESHOLD);
        let Some(image) = image.filter(is_solid) else {
            eprintln!("warning: skipping {}: it has no solid pixels", path.display());
            continue;
        };
        let by_size = if image.longest_side() < SHOT_SIDE { Part::Shot } else { Part::Ship };
        found.push((hint.unwrap_or(by_size), image));
    }
    ensure!(!found.is_empty(), "none of the PNG files under {} can be a sprite", folder.display());
    Ok(found)
}

/// The PNG files under `folder` in order of name, less hidden ones such as macOS's `._ship.png`.
fn find_pngs(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = |path: &Path| format!("cannot read sprites from {}", path.display());
    let metadata = fs::metadata(folder).with_context(|| unreadable(folder))?;
    ensure!(metadata.is_dir(), "{}: it is not a folder", unreadable(folder));

    let is_png =
        |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_png(entry.path()) => paths.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                // A link that loops has no I/O error. It hides no sprite, nor does a dead link to another file.
                let path = error.path().unwrap_or(folder);
                if let Some(cause) = error.io_error().filter(|_| is_png(path) || path.is_dir()) {
                    bail!("{}: {cause}", unreadable(path));
                }
            }
        }
        ensure!(paths.len() <= MAX_FILES, "{}: it has more than {MAX_FILES} PNG files", unreadable(folder));
    }
    ensure!(!paths.is_empty(), "there are no PNG files under {}", folder.display());
    Ok(paths)
}

/// The part that the file's name suggests, or else the nearest folder's.
fn hint(path: &Path) -> Option<Part> {
    path.iter().rev().find_map(|name| {
        let words = words(&name.to_string_lossy());
        let is_said =
            |hint: &&str| words.iter().any(|word| word == hint || word.strip_suffix('s') == Some(hint));
        HINTS.iter().find(|(_, hints)| hints.iter().any(is_said)).map(|&(part, _)| part)
    })
}

/// The words of a name in lower case: `enemyShip_2` has `enemy` and `ship`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_name_with_a_hint_decides_the_part() {
        for (path, part) in [
            ("art/Ships/3.png", Some(Part::Ship)),
            ("ships/playerShip1.PNG", Some(Part::Hero)),
            ("ships/player_bullet.png", Some(Part::Shot)),
            ("backgrounds/meteor-1.png", Some(Part::Rock)),
            ("backgrounds/blue.png", Some(Part::Backdrop)),
            ("ITEMS/big/1.png", Some(Part::Item)),
            ("screenshots/rocket.png", None),
        ] {
            assert_eq!(hint(Path::new(path)), part, "{path}");
        }
    }
}
