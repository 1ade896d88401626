//! Taking out the pieces that an edit has cut loose.

use super::with_pixels;
use crate::error::{Result, check};
use crate::mask::{Component, Mask};
use crate::math::Rect;
use crate::shape::{Grid, Pixels, Shape};

/// A group of pixels that was taken out of a mask because nothing joined it to the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Island {
    /// Its pixels, cropped to their bounds.
    pub mask: Mask,
    /// Where the top-left corner of `mask` lay in the mask that it came from.
    pub offset: (i32, i32),
    /// The same pixels as a shape. At the pose of the terrain, it lies exactly where they were.
    pub shape: Shape,
}

impl Mask {
    /// Takes out and returns each [component](Self::components) of at most `max_pixels` that is in `region` or
    /// touches it. Pass an edit's [`dirty`](crate::Edit::dirty) rectangle, and these are what it cut loose.
    ///
    /// Anything larger counts as ground, and is followed no farther than `max_pixels`, so the cost does not
    /// grow with the mask.
    ///
    /// # Errors
    ///
    /// If the region is not finite, or the call would look at more than
    /// [`MAX_COMPONENT_RUNS`](crate::limits::MAX_COMPONENT_RUNS) runs.
    pub fn cut_loose(&mut self, region: Rect, max_pixels: u64) -> Result<Vec<Island>> {
        take(self, Grid::UNIT, region, max_pixels)
    }
}

/// [`Mask::cut_loose`] for the mask of a shape. `region` is counted in its pixels.
pub(crate) fn cut_loose(target: &mut Shape, region: Rect, max_pixels: u64) -> Result<Vec<Island>> {
    with_pixels(target, |Pixels { mask, grid }| take(mask, *grid, region, max_pixels))?
}

fn take(mask: &mut Mask, grid: Grid, region: Rect, max_pixels: u64) -> Result<Vec<Island>> {
    check::point("region", region.position())?;
    check::motion("region", region.size())?;
    let (low, high) = (|edge| f64::floor(edge) as i64 - 1, |edge| f64::ceil(edge) as i64 + 1);
    let near = mask.cells().within(
        low(region.left()),
        low(region.top()),
        high(region.right()),
        high(region.bottom()),
    );
    let Some(near) = near.filter(|_| !region.is_empty()) else { return Ok(Vec::new()) };
    let loose = mask.components_in("region", near, max_pixels)?;
    let lift = |component: &Component| {
        let (pixels, corner) = (component.mask(), component.bounds().position());
        let offset = (corner.x as i32, corner.y as i32);
        mask.erase(&pixels, offset);
        let shape = Shape::pixels(&pixels).transformed(grid.cell, grid.point(corner));
        Island { mask: pixels, offset, shape }
    };
    Ok(loose.iter().map(lift).collect())
}
