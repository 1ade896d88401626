//! Turning a shape into pixels. A pixel is set if its centre is inside, by the rule for points.

use std::ops::ControlFlow;

use crate::convex::{Pair, Piece, Ray};
use crate::error::{Result, check};
use crate::limits::TOLERANCE;
use crate::mask::{Cells, Mask};
use crate::math::{Aabb, Pose, Rotation, Transform, Vec2};
use crate::narrow::Placed;
use crate::shape::{Grid, Pixels, Shape};

impl Mask {
    /// Sets the pixels whose centre is inside `shape` at `pose`. What lies outside the mask is cut off.
    ///
    /// ```
    /// use hitkit::{Mask, Shape};
    ///
    /// let disc = Mask::from_shape(&Shape::circle(10.0)?, (10.0, 10.0), 20, 20)?;
    /// assert_eq!(disc.count(), 316);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pose is not finite, or it or the size is past the [limits](crate::limits).
    pub fn from_shape(shape: &Shape, pose: impl Into<Pose>, width: u32, height: u32) -> Result<Self> {
        let pose = check::pose("pose", pose)?;
        let mut mask = Self::new(width, height)?;
        mask.paint(shape, pose)?;
        Ok(mask)
    }
}

/// Pixels placed somewhere in the world.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub cells: Cells,
    pub grid: Grid,
    pub at: Transform,
}

impl Canvas {
    /// The pixels that `brush` holds the centres of, and the cells that this mask stands for.
    pub fn rasterise(self, brush: Placed<'_>) -> Option<(Mask, Cells)> {
        let inward = brush.at.relative_to(self.at);
        let bounds = brush.shape.turned_bounds(inward.rotation).shifted(inward.position);
        let cells = self.grid.within(self.cells, bounds.grown(TOLERANCE))?;
        let copied = brush.shape.as_pixels().and_then(|pixels| self.copy(pixels, inward, cells));
        Some((copied.unwrap_or_else(|| self.scan(brush, inward, cells)), cells))
    }

    /// A mask on the same lattice is its own picture. Half a pixel off it, the rule for edges has to decide.
    fn copy(self, brush: &Pixels, inward: Transform, cells: Cells) -> Option<Mask> {
        if inward.rotation != Rotation::IDENTITY || brush.grid.cell != self.grid.cell {
            return None;
        }
        let corner = self.grid.in_cells(brush.grid.origin + inward.position);
        let whole = |offset: f64, first: u32| {
            let nearest = libm::round(offset);
            ((offset - nearest).abs() < 0.499).then(|| (f64::from(first) - nearest) as i32)
        };
        let (dx, dy) = (i64::from(whole(corner.x, cells.left)?), i64::from(whole(corner.y, cells.top)?));
        let word = |x: u32, y: u32| brush.mask.window(i64::from(x) + dx, i64::from(y) + dy);
        Some(Mask::from_fn_words(cells.width(), cells.height(), word))
    }

    /// Fills one span for each row of each convex piece.
    fn scan(self, brush: Placed<'_>, inward: Transform, cells: Cells) -> Mask {
        let strips = cells.width().div_ceil(64);
        let mut words = vec![0; (strips * cells.height()) as usize];
        let region = inward.inverse().apply_box(self.grid.bounds(cells)).grown(TOLERANCE);
        let _ = brush.shape.pieces_in(region, |piece| {
            let bounds = piece.enclosing_block(&inward).bounds().grown(TOLERANCE);
            let rows = self.grid.within(cells, bounds).into_iter().flat_map(Cells::rows);
            for run in rows.filter_map(|row| self.span(piece, brush.at, row)) {
                let run = run.relative_to(cells);
                for strip in run.strips() {
                    words[(run.top * strips + strip) as usize] |= run.columns_in(strip);
                }
            }
            ControlFlow::Continue(())
        });
        Mask::from_fn_words(cells.width(), cells.height(), |x, y| words[(y * strips + x / 64) as usize])
    }

    /// The part of `row` with its centres in `piece`: where the row's middle line crosses a slightly larger
    /// piece, less those pixels at either end that the rule for points turns down.
    fn span(self, piece: Piece<'_>, piece_at: Transform, row: Cells) -> Option<Cells> {
        let offset = self.at.position - piece_at.position;
        let frame = Transform { position: Vec2::ZERO, ..piece_at };
        let center = |x: u32| {
            let center = Vec2::new(f64::from(x) + 0.5, f64::from(row.top) + 0.5);
            let point = self.at.rotation.apply(self.grid.point(center)) + offset;
            Ray::new(point, point, &frame)
        };
        let step = frame.to_local(self.at.rotation.apply(Vec2::new(self.grid.cell.x, 0.0)));
        let first = Piece::from_box(Aabb::at(center(row.left).start));
        let span = Pair { a: first, at: Transform::IDENTITY, b: piece }.span(step, -TOLERANCE)?;
        let column = |along: f64| (f64::ceil(along) as u32).min(row.width()) + row.left;
        let inside = |x: &u32| center(*x).starts_in(&piece);
        let left = (column(span.enter)..column(span.exit)).find(inside)?;
        let last = (left + 1..column(span.exit)).rfind(inside).unwrap_or(left);
        Some(Cells { left, right: last + 1, ..row })
    }
}
