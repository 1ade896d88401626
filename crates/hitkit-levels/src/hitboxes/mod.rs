//! Hitboxes that are drawn in Aseprite, as slices.

mod binary;
mod export;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hitkit::{Rect, Shape, Vec2};

use crate::error::{Error, ErrorKind, Result, listed};
use crate::files::{decode, is_json};
use crate::geometry::Geometry;
use crate::info::Properties;
use crate::limits::{Allowance, MAX_FILE_BYTES, MAX_FRAMES, MAX_SLICE_KEYS, check_point};

/// The slices of a sprite, by name and frame, in the pixels of its canvas. Frames count from 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hitboxes {
    /// The width and height of the canvas.
    pub size: Vec2,
    /// How long each frame lasts, in seconds.
    pub durations: Vec<f64>,
    /// What an export calls each frame. An `.aseprite` file has no such names.
    pub frame_names: Vec<String>,
    /// One for each name, in the order of the file.
    pub boxes: Vec<Hitbox>,
    /// The sprite's animations.
    pub tags: Vec<Tag>,
}

/// All the slices of one name.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hitbox {
    /// The name.
    pub name: String,
    /// In order of frame. Each lasts until the next, and before the first it is hidden.
    pub keys: Vec<HitboxKey>,
    /// That of its first slice.
    pub data: UserData,
}

/// A hitbox from one frame on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitboxKey {
    /// The first frame.
    pub frame: usize,
    /// One for each slice that shows.
    pub rects: Vec<Rect>,
    /// That of the first of them to have one, in the canvas's pixels.
    pub pivot: Option<Vec2>,
}

/// What the artist attached to a slice or a tag.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UserData {
    /// Empty if there is none.
    pub text: String,
    /// Red, green, blue and alpha.
    pub color: Option<[u8; 4]>,
    /// Those that a script has set.
    pub properties: Properties,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// Its first frame and its last.
    pub frames: RangeInclusive<usize>,
    /// The way that it plays.
    pub direction: Direction,
    /// How often it plays, or 0 for no end.
    pub repeat: u32,
    /// What the artist attached to it.
    pub data: UserData,
}

/// The way that a [`Tag`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// From its first frame to its last.
    Forward,
    /// From its last frame to its first.
    Reverse,
    /// Forward and back.
    PingPong,
    /// Back and forward.
    PingPongReverse,
}

impl Direction {
    /// As in Aseprite's exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Reverse => "reverse",
            Self::PingPong => "pingpong",
            Self::PingPongReverse => "pingpong_reverse",
        }
    }
}

impl Hitboxes {
    /// From the content of an `.aseprite` file, or of its JSON export.
    ///
    /// # Errors
    ///
    /// If the bytes are neither, are damaged, or are past the [limits](crate::limits).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Allowance::new(MAX_FILE_BYTES, "bytes of files").spend(bytes.len() as u64)?;
        let mut sprite = if binary::is_aseprite(bytes) {
            binary::read(bytes)?
        } else {
            let text = decode(bytes);
            let cause = "an .aseprite file or its JSON export was expected, but this is neither";
            match text {
                Ok(text) if is_json(&text) => export::read(&text)?,
                Err(error) if is_json(&String::from_utf8_lossy(bytes)) => return Err(error),
                _ => return Err(Error::invalid(cause)),
            }
        };
        if !(1..=MAX_FRAMES).contains(&sprite.frames()) {
            let cause =
                format_args!("a sprite must have from 1 to {MAX_FRAMES} frames, got {}", sprite.frames());
            return Err(Error::invalid(cause));
        }
        if !(check_point("the canvas's size", sprite.size)?.x > 0.0 && sprite.size.y > 0.0) {
            return Err(Error::invalid(format_args!("the canvas must have an area, got {}", sprite.size)));
        }
        sprite.boxes = by_name(sprite.boxes)?;
        Ok(sprite)
    }

    /// Whether a file's content is meant as a sprite, and not as a level, even if it is damaged.
    pub fn is_sprite(bytes: &[u8]) -> bool {
        binary::is_aseprite(bytes)
            || decode(bytes).is_ok_and(|text| is_json(&text) && export::is_export(&text))
    }

    /// How many frames the sprite has.
    pub fn frames(&self) -> usize {
        self.durations.len()
    }

    /// The names of the hitboxes.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.boxes.iter().map(|hitbox| &*hitbox.name)
    }

    /// The hitbox of this name.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists the names that there are.
    pub fn get(&self, name: &str) -> Result<&Hitbox> {
        self.boxes
            .iter()
            .find(|it| it.name == name)
            .ok_or_else(|| unknown("slice", name, listed(self.names())))
    }

    /// The tag of this name.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists the names that there are.
    pub fn tag(&self, name: &str) -> Result<&Tag> {
        let known = || listed(self.tags.iter().map(|tag| &tag.name));
        self.tags.iter().find(|tag| tag.name == name).ok_or_else(|| unknown("tag", name, known()))
    }

    /// The key that holds in a frame, unless the hitbox is hidden there.
    ///
    /// # Errors
    ///
    /// If the sprite has no such name or frame.
    pub fn key(&self, name: &str, frame: usize) -> Result<Option<&HitboxKey>> {
        let keys = &self.get(name)?.keys;
        if frame >= self.frames() {
            let last = self.frames().saturating_sub(1);
            return Err(Error::invalid(format_args!("frame must be from 0 to {last}, got {frame}")));
        }
        Ok(keys[..keys.partition_point(|key| key.frame <= frame)].last().filter(|key| !key.rects.is_empty()))
    }

    /// The shape of that [`key`](Self::key).
    ///
    /// # Errors
    ///
    /// If the sprite has no such name or frame.
    pub fn shape(&self, name: &str, frame: usize) -> Result<Option<Shape>> {
        self.key(name, frame)?.map_or(Ok(None), HitboxKey::shape)
    }

    /// The pivot of that [`key`](Self::key).
    ///
    /// # Errors
    ///
    /// If the sprite has no such name or frame.
    pub fn pivot(&self, name: &str, frame: usize) -> Result<Option<Vec2>> {
        Ok(self.key(name, frame)?.and_then(|key| key.pivot))
    }
}

impl HitboxKey {
    /// The union of its rectangles, if it has any.
    ///
    /// # Errors
    ///
    /// If a rectangle is past [`hitkit::limits`].
    pub fn shape(&self) -> Result<Option<Shape>> {
        let rects =
            self.rects.iter().map(|rect| Geometry::Rect { position: rect.position(), size: rect.size() });
        Geometry::union(rects.collect()).map(|it| it.shape().map_err(Error::limit)).transpose()
    }

    /// One key of one slice. A side of 0 hides it, and its pivot is from its own corner.
    fn of_slice(frame: u32, corner: Vec2, size: Vec2, pivot: Option<Vec2>) -> Result<Self> {
        let shows = size.x > 0.0 && size.y > 0.0;
        let rects = Vec::from_iter(shows.then(|| Rect::new(corner.x, corner.y, size.x, size.y)));
        let pivot =
            pivot.filter(|_| shows).map(|pivot| check_point("a pivot", corner + pivot)).transpose()?;
        let key = Self { frame: frame as usize, rects, pivot };
        key.shape().map(|_| key)
    }
}

fn check_keys(count: u64) -> Result<()> {
    if count > MAX_SLICE_KEYS as u64 {
        return Err(Error::limit(format_args!("a sprite may have at most {MAX_SLICE_KEYS} slice keys")));
    }
    Ok(())
}

fn unknown(what: &str, name: &str, known: String) -> Error {
    Error::new(ErrorKind::UnknownName, format_args!("there is no {what} {name:?}; the {what}s are {known}"))
}

/// Joins the slices that share a name.
fn by_name(slices: Vec<Hitbox>) -> Result<Vec<Hitbox>> {
    let (mut groups, mut places) = (Vec::<Vec<Hitbox>>::new(), BTreeMap::new());
    for mut slice in slices {
        slice.keys.sort_by_key(|key| key.frame);
        let place = *places.entry(slice.name.clone()).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(slice);
    }
    let mut work = 0_u64;
    let join = |mut group: Vec<Hitbox>| {
        let mut frames: Vec<_> = group.iter().flat_map(|slice| &slice.keys).map(|key| key.frame).collect();
        frames.sort_unstable();
        frames.dedup();
        work += frames.len() as u64 * group.len() as u64;
        check_keys(work)?;
        let key = |frame| {
            let each = group
                .iter()
                .filter_map(|it| it.keys[..it.keys.partition_point(|key| key.frame <= frame)].last());
            let rects = each.clone().flat_map(|key| key.rects.iter().copied()).collect();
            HitboxKey { frame, rects, pivot: each.clone().find_map(|key| key.pivot) }
        };
        let keys = frames.into_iter().map(key).collect();
        Ok(Hitbox { keys, ..group.swap_remove(0) })
    };
    groups.into_iter().map(join).collect()
}
