//! What the caller may say about a level.

use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result};
use crate::names::plain;

/// How to read a level. The default goes by the names and properties in the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub(crate) solid: Option<Vec<String>>,
    pub(crate) level: Option<String>,
    pub(crate) world: Option<String>,
    pub(crate) values: Vec<(String, Meaning)>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the layers that collide; no others do. A name may also be a group's, or a path such as
    /// `"Caves/Walls"`.
    #[must_use]
    pub fn solid(self, layers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { solid: Some(layers.into_iter().map(Into::into).collect()), ..self }
    }

    /// Loads one level of an LDtk project, by identifier or IID, and not its whole world.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Loads this world of an LDtk project, by identifier or IID, and not the first.
    #[must_use]
    pub fn world(self, name: impl Into<String>) -> Self {
        Self { world: Some(name.into()), ..self }
    }

    /// Says what an LDtk IntGrid value means. `value` is its number, its name or its group's name, and may
    /// start with its layer: `2`, `"ladder"`, `"Collisions/2"`. Of two that match, the later wins.
    #[must_use]
    pub fn value(mut self, value: impl ToString, meaning: Meaning) -> Self {
        self.values.push((value.to_string(), meaning));
        self
    }
}

/// What an LDtk IntGrid value stands for. It parses from `"solid"`, `"one_way"`, `"damage"`, `"trigger"` and
/// `"nothing"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// A wall.
    Solid,
    /// A platform that blocks only from above.
    OneWay,
    /// A cell with the damage role.
    Damage,
    /// A cell that reports who enters it.
    Trigger,
    /// An empty cell.
    Nothing,
}

impl FromStr for Meaning {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*plain(text) {
            "solid" => Ok(Self::Solid),
            "oneway" => Ok(Self::OneWay),
            "damage" => Ok(Self::Damage),
            "trigger" => Ok(Self::Trigger),
            "nothing" => Ok(Self::Nothing),
            _ => Err(Error::new(
                ErrorKind::UnknownName,
                format_args!("a value must mean solid, one_way, damage, trigger or nothing, got {text:?}"),
            )),
        }
    }
}
