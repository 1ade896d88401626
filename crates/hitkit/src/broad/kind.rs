//! The choice of broad phase.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Quoted, Result, check};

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
        let grid = name.strip_prefix("grid:").and_then(|size| decimal(size.trim_ascii())).map(Self::Grid);
        let others = [Self::Auto, Self::BruteForce, Self::SortAndSweep, Self::Quadtree];
        let found =
            grid.or_else(|| others.into_iter().find(|kind| kind.to_string() == name.replace('-', "_")));
        let problem = format_args!(
            "must be auto, brute_force, grid:SIZE, sort_and_sweep or quadtree, got {}",
            Quoted(name)
        );
        found.ok_or_else(|| Error::new(ErrorKind::UnknownName, "broad_phase", problem))?.checked()
    }
}

/// Digits with an optional sign and point, exact up to 15 of them. `str::parse` would add 13 kB to the wasm.
fn decimal(text: &str) -> Option<f64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text), |digits| (-1.0, digits));
    let (mut value, mut scale) = (None, None);
    for byte in digits.bytes() {
        match byte {
            b'.' if scale.is_none() => scale = Some(1.0),
            b'0'..=b'9' => {
                value = Some(value.unwrap_or(0.0) * 10.0 + f64::from(byte - b'0'));
                scale = scale.map(|scale| scale * 10.0);
            }
            _ => return None,
        }
    }
    Some(sign * value? / scale.unwrap_or(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_size_reads_as_the_standard_library_reads_it() {
        for text in ["64", "0.1", ".5", "7.", "-3", "12345.6789012345", "", ".", "1.2.3", "6 4", "x"] {
            assert_eq!(decimal(text), text.parse().ok(), "{text}");
        }
    }
}
