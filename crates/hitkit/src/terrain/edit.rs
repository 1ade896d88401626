//! Carving and painting pixels, and changing tiles.

use super::raster::Canvas;
use super::with_pixels;
use crate::error::{Error, Result, check};
use crate::mask::{Cells, Mask};
use crate::math::{Pose, Rect, Transform};
use crate::narrow::Placed;
use crate::shape::{Form, Grid, Pixels, Shape};

/// What carving or painting did. Everything is counted in the mask's own pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// How many pixels changed.
    pub changed: u64,
    /// The smallest rectangle around the pixels that changed. It is empty if none did.
    pub dirty: Rect,
    /// Every pixel of the mask that the brush covered, changed or not, cropped to its bounds. Erase or paint
    /// the same pixels in the game's picture, and the two stay alike.
    pub stamp: Mask,
    /// Where the top-left corner of `stamp` lies.
    pub offset: (i32, i32),
}

impl Mask {
    /// Clears the pixels whose centre is inside `shape` at `pose`.
    ///
    /// ```
    /// use hitkit::{Mask, Rect, Shape};
    ///
    /// let mut ground = Mask::filled(64, 64)?;
    /// let crater = ground.carve(&Shape::circle(10.0)?, (32.0, 32.0))?;
    /// assert_eq!((crater.changed, crater.dirty), (316, Rect::new(22.0, 22.0, 20.0, 20.0)));
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pose is not finite or is past the [limits](crate::limits).
    pub fn carve(&mut self, shape: &Shape, pose: impl Into<Pose>) -> Result<Edit> {
        self.brush(shape, pose.into(), false)
    }

    /// Sets the pixels whose centre is inside `shape` at `pose`. The mask does not grow.
    ///
    /// # Errors
    ///
    /// If the pose is not finite or is past the [limits](crate::limits).
    pub fn paint(&mut self, shape: &Shape, pose: impl Into<Pose>) -> Result<Edit> {
        self.brush(shape, pose.into(), true)
    }

    fn brush(&mut self, shape: &Shape, pose: Pose, set: bool) -> Result<Edit> {
        let brush = Placed { shape, at: check::pose("pose", pose)?.transform };
        Ok(apply(self, Grid::UNIT, Transform::IDENTITY, brush, set))
    }
}

/// Gives the value `set` to the pixels of `target` whose centre is in `brush`. Its bounds stay as they are.
pub(crate) fn edit(
    target: &mut Shape,
    target_at: Transform,
    brush: &Shape,
    brush_at: Transform,
    set: bool,
) -> Result<Edit> {
    let brush = Placed { shape: brush, at: brush_at };
    with_pixels(target, |Pixels { mask, grid }| apply(mask, *grid, target_at, brush, set))
}

fn apply(mask: &mut Mask, grid: Grid, at: Transform, brush: Placed<'_>, set: bool) -> Edit {
    let stamp = Canvas { cells: mask.cells(), grid, at }.rasterise(brush).and_then(|(picture, cells)| {
        let tight = picture.tight_cells()?;
        Some((picture.cropped(tight), ((cells.left + tight.left) as i32, (cells.top + tight.top) as i32)))
    });
    let (stamp, offset) = stamp.unwrap_or_else(|| (Mask::blank(0, 0), (0, 0)));
    let (changed, dirty) = mask.stamp(&stamp, offset, set);
    Edit { changed, dirty: dirty.map(Cells::rect).unwrap_or_default(), stamp, offset }
}

/// Puts a number in a cell of a tile grid, and returns the one that was there. The bounds stay as they are, since
/// they already allow for every kind.
pub(crate) fn set_tile(target: &mut Shape, column: u32, row: u32, number: u32) -> Result<u32> {
    let Form::Tiles(tiles) = target.form() else {
        return Err(Error::invalid("collider", format_args!("must be a grid of tiles, got {target:?}")));
    };
    let Cells { right, bottom, .. } = tiles.cells();
    let old = tiles.get(column, row).ok_or_else(|| {
        let (argument, at, side) =
            if column < right { ("row", row, bottom) } else { ("column", column, right) };
        Error::invalid(argument, format_args!("must be in 0..{side}, got {at}"))
    })?;
    if let Form::Tiles(tiles) = target.form_mut() {
        tiles.set(column, row, number);
    }
    Ok(old)
}
