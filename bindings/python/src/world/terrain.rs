//! The methods that edit pixel and tile colliders.

use hitkit::{Pose, Vec2};
use pyo3::prelude::*;

use super::World;
use crate::args::{Arg, arg};
use crate::error::Result;
use crate::record::{Xy, xy};
use crate::terrain::{Edit, Island};

#[pymethods]
impl World {
    /// Clears those pixels of a pixel collider whose centre is inside `shape` at `pose`, a pose in the world.
    fn carve(slf: &Bound<Self>, collider: Arg, shape: Arg, pose: Arg) -> Result<Edit> {
        let (collider, shape, pose) = (arg!(collider), arg!(shape), arg!(pose: Pose));
        let edit = Self::lock(slf).detached(|core| core.carve(collider, &shape, pose))?;
        Edit::new(slf.py(), edit)
    }

    /// Sets the pixels that `carve` would clear. The mask does not grow.
    fn paint(slf: &Bound<Self>, collider: Arg, shape: Arg, pose: Arg) -> Result<Edit> {
        let (collider, shape, pose) = (arg!(collider), arg!(shape), arg!(pose: Pose));
        let edit = Self::lock(slf).detached(|core| core.paint(collider, &shape, pose))?;
        Edit::new(slf.py(), edit)
    }

    /// `Mask.cut_loose` for a pixel collider. `region` is in its mask's pixels, as an edit's `dirty` is.
    fn cut_loose(slf: &Bound<Self>, collider: Arg, region: Arg, max_pixels: Arg) -> Result<Vec<Island>> {
        let (collider, region, max_pixels) = (arg!(collider), arg!(region), arg!(max_pixels));
        let islands = Self::lock(slf).detached(|core| core.cut_loose(collider, region, max_pixels))?;
        Island::list(slf.py(), islands)
    }

    /// The normal of a pixel collider's surface near `point`, smoothed over `radius`; `None` if none is that near.
    fn surface_normal(slf: &Bound<Self>, collider: Arg, point: Arg, radius: Arg) -> Result<Option<Xy>> {
        let (collider, point, radius) = (arg!(collider), arg!(point: Vec2), arg!(radius));
        Ok(Self::lock(slf).surface_normal(collider, point, radius)?.map(xy))
    }

    /// Puts the number `kind` in a cell of a tile collider; 0 empties it.
    fn set_tile(slf: &Bound<Self>, collider: Arg, column: Arg, row: Arg, kind: Arg) -> Result<()> {
        let (collider, column, row, kind) = (arg!(collider), arg!(column), arg!(row), arg!(kind));
        Ok(Self::lock(slf).set_tile(collider, column, row, kind)?)
    }
}
