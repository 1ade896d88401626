//! The choice of broad phase.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result, check};

/// How a world finds the colliders that are near each other. All give identical results; the default is the one
/// to use, and the others are for comparing and teaching.
///
/// It parses from, and displays as, its name: `auto`, `brute_force`, `grid:64` (the cell size), `sort_and_sweep`
/// or `quadtree`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum BroadPhase {
    /// Grids that size themselves to the colliders. It has no bounds and nothing to tune.
    #[default]
    Auto,
    /// Every box against every other.
    BruteForce,
    /// One uniform grid with cells of this size, in pixels.
    Grid(f64),
    /// Boxes sorted along x.
    SortAndSweep,
    /// Each box in the smallest quadrant that holds all of it.
    Quadtree,
}

impl BroadPhase {
    /// One of those that have no setting, by the name that it displays as.
    ///
    /// # Errors
    ///
    /// If there is no such broad phase.
    pub fn named(name: &str) -> Result<Self> {
        let kinds = [Self::Auto, Self::BruteForce, Self::SortAndSweep, Self::Quadtree];
        let problem =
            format_args!("must be auto, brute_force, grid:SIZE, sort_and_sweep or quadtree, got {name:?}");
        let found = kinds.into_iter().find(|kind| kind.to_string() == name.replace('-', "_"));
        found.ok_or_else(|| Error::new(ErrorKind::UnknownName, "broad_phase", problem))
    }

    pub(crate) fn checked(self) -> Result<Self> {
        if let Self::Grid(cell_size) = self {
            check::size("cell_size", cell_size)?;
        }
        Ok(self)
    }
}

impl fmt::Display for BroadPhase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.pad("auto"),
            Self::BruteForce => f.pad("brute_force"),
            Self::Grid(cell_size) => f.pad(&format!("grid:{cell_size}")),
            Self::SortAndSweep => f.pad("sort_and_sweep"),
            Self::Quadtree => f.pad("quadtree"),
        }
    }
}

impl FromStr for BroadPhase {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let grid = name.strip_prefix("grid:").and_then(|size| size.trim_ascii().parse().ok()).map(Self::Grid);
        grid.map_or_else(|| Self::named(name), Self::checked)
    }
}
