//! Lines to draw a shape with.

use super::{Form, Grid, Shape};
use crate::convex::Convex;
use crate::mask::{Cells, Mask};
use crate::math::Vec2;

impl Shape {
    /// The shape's outline as line strips in its own coordinates. A closed strip repeats its first point.
    ///
    /// Curves are within [`CURVE_TOLERANCE`](crate::limits::CURVE_TOLERANCE), and a mask follows the true edges
    /// of its pixels. Members of a compound, and tiles that have a kind, each get their own. It is worked out
    /// on every call, so keep the result.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        let mut strips = Vec::new();
        self.add_outlines(Vec2::ZERO, &mut strips);
        strips
    }

    fn add_outlines(&self, offset: Vec2, strips: &mut Vec<Vec<Vec2>>) {
        let closed = |ring: &[Vec2]| ring.iter().chain(ring.first()).map(|&point| point + offset).collect();
        let traced = |mask: &Mask, grid: Grid| {
            let place =
                move |ring: Vec<Vec2>| closed(&ring.into_iter().map(|p| grid.point(p)).collect::<Vec<_>>());
            mask.outlines().into_iter().map(place)
        };
        let open = |segment: &Convex| segment.points().map(|point| point + offset).collect();
        match self.form() {
            Form::Convex(convex) if convex.corners.len() == 2 && convex.radius == 0.0 => {
                strips.push(open(convex))
            }
            Form::Convex(convex) => strips.push(closed(&convex.flattened(1.0))),
            Form::Polygon(polygon) => strips.extend(polygon.0.0.iter().map(|ring| closed(ring))),
            Form::Polyline(segments) => strips.extend(segments.items().iter().map(open)),
            Form::Compound(compound) => {
                compound.1.items().iter().for_each(|part| part.add_outlines(offset, strips))
            }
            Form::Pixels(pixels) => strips.extend(traced(&pixels.mask, pixels.grid)),
            Form::Tiles(tiles) => {
                strips.extend(traced(&tiles.full, tiles.grid));
                for (column, row) in tiles.special.pixels().map(|(x, y)| (x as u32, y as u32)) {
                    match tiles
                        .kind_at(column, row)
                        .and_then(|(kind, corner)| Some((kind.shape.as_ref()?, corner)))
                    {
                        Some((shape, corner)) => shape.add_outlines(offset + corner, strips),
                        None => {
                            let cell = Convex::from_box(tiles.grid.bounds(Cells::one(column, row)), 0.0);
                            strips.push(closed(&cell.flattened(1.0)));
                        }
                    }
                }
            }
        }
    }
}
