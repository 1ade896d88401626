//! Lines to draw a shape with.

use super::{Form, Grid, Shape};
use crate::convex::Convex;
use crate::error::{Error, Result};
use crate::limits::MAX_LISTED_POINTS;
use crate::mask::{Cells, Mask};
use crate::math::Vec2;

/// Some of a shape's outline.
enum Lines<'a> {
    Open(&'a Convex),
    Closed(&'a [Vec2]),
    /// The rings of a mask, which are not traced until they have been counted.
    Around(&'a Mask, Grid),
}

impl Shape {
    /// The shape's outline as line strips in its own coordinates. A closed strip repeats its first point.
    ///
    /// Curves are within [`CURVE_TOLERANCE`](crate::limits::CURVE_TOLERANCE), and a mask follows the true edges
    /// of its pixels. Members of a compound, and tiles that have a kind, each get their own. It is worked out
    /// on every call, so keep the result.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_LISTED_POINTS`] in all, not counting the repeated ones.
    pub fn outlines(&self) -> Result<Vec<Vec<Vec2>>> {
        let mut points = 0;
        self.each_lines(Vec2::ZERO, &mut |lines, _| {
            points += match lines {
                Lines::Open(segment) => segment.corners.len(),
                Lines::Closed(ring) => ring.len(),
                Lines::Around(mask, _) => mask.corner_count(),
            };
            if points <= MAX_LISTED_POINTS {
                return Ok(());
            }
            let problem = format_args!(
                "must have at most {MAX_LISTED_POINTS} points in its outlines, got {points} or more"
            );
            Err(Error::limit("shape", problem))
        })?;

        let mut strips = Vec::new();
        self.each_lines(Vec2::ZERO, &mut |lines, offset| {
            let closed =
                |ring: &[Vec2]| ring.iter().chain(ring.first()).map(|&point| point + offset).collect();
            match lines {
                Lines::Open(segment) => strips.push(segment.points().map(|point| point + offset).collect()),
                Lines::Closed(ring) => strips.push(closed(ring)),
                Lines::Around(mask, grid) => {
                    for mut ring in mask.rings() {
                        ring.iter_mut().for_each(|point| *point = grid.point(*point));
                        strips.push(closed(&ring));
                    }
                }
            }
            Ok(())
        })?;
        Ok(strips)
    }

    fn each_lines(&self, offset: Vec2, visit: &mut dyn FnMut(Lines<'_>, Vec2) -> Result<()>) -> Result<()> {
        let mut here = |lines: Lines<'_>| visit(lines, offset);
        match self.form() {
            Form::Convex(convex) if convex.corners.len() == 2 && convex.radius == 0.0 => {
                here(Lines::Open(convex))
            }
            Form::Convex(convex) => here(Lines::Closed(&convex.flattened(1.0))),
            Form::Polygon(polygon) => polygon.rings.0.iter().try_for_each(|ring| here(Lines::Closed(ring))),
            Form::Polyline(segments) => {
                segments.items().iter().try_for_each(|segment| here(Lines::Open(segment)))
            }
            Form::Compound(compound) => {
                compound.1.items().iter().try_for_each(|part| part.each_lines(offset, visit))
            }
            Form::Pixels(pixels) => here(Lines::Around(&pixels.mask, pixels.grid)),
            Form::Tiles(tiles) => {
                here(Lines::Around(&tiles.full, tiles.grid))?;
                for (column, row) in tiles.special.pixels().map(|(x, y)| (x as u32, y as u32)) {
                    match tiles
                        .kind_at(column, row)
                        .and_then(|(kind, corner)| Some((kind.shape.as_ref()?, corner)))
                    {
                        Some((shape, corner)) => shape.each_lines(offset + corner, visit)?,
                        None => {
                            let cell = Convex::from_box(tiles.grid.bounds(Cells::one(column, row)), 0.0);
                            visit(Lines::Closed(&cell.flattened(1.0)), offset)?;
                        }
                    }
                }
                Ok(())
            }
        }
    }
}
