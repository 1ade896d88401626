//! What a collider rests against, and the tiles under a shape.

use super::{ColliderId, Filter, Role, World};
use crate::character::touches;
use crate::convex::{Convex, Part};
use crate::dynamics::SLOP;
use crate::error::{Result, check};
use crate::math::{Aabb, Pose, Vec2, max, sort_by_numbers};
use crate::narrow::{Hit, Placed};
use crate::shape::{Form, Shape};

/// A solid that a collider rests against.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The solid.
    pub collider: ColliderId,
    /// A unit vector out of its surface.
    pub normal: Vec2,
    /// Where they touch; the middle, if they lie face to face.
    pub point: Vec2,
    /// Its tile or member there, nearest the collider's middle.
    pub part: Option<Part>,
}

impl World {
    /// The solids that a collider rests against now, whether or not it presses on them, in order. One that it touches
    /// on several faces, such as the floor and a wall of a tile grid, is listed for each.
    ///
    /// They are what would block a move at once. A one-way side counts if the collider is on it.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn touching(&self, collider: ColliderId) -> Result<Vec<Touch>> {
        let (slot, store) = (self.slot("collider", collider)?, &self.state.store);
        // The solver leaves bodies up to a slop apart.
        let slop = if store.is_body(slot) { SLOP * store.hot(slot).bounds().thickness() } else { 0.0 };
        let touch = |(other, Hit { normal, point, part, .. })| Touch {
            collider: self.handle(other),
            normal,
            point,
            part,
        };
        Ok(touches(self, slot, max(store.rare(slot).footing.reach, slop)).into_iter().map(touch).collect())
    }

    /// Every tile that a shape would overlap, as its collider and `(column, row)`: by collider, and then row by row.
    ///
    /// It looks at colliders made by [`Shape::tiles`], of every role. A tile counts by the shape of its kind.
    ///
    /// # Errors
    ///
    /// As for [`query_shape`](Self::query_shape).
    pub fn query_tiles(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        filter: Filter<'_>,
    ) -> Result<Vec<(ColliderId, (u32, u32))>> {
        let placed = Placed { shape, at: check::pose("pose", pose)?.transform };
        let (store, mut slots, mut found) = (&self.state.store, Vec::new(), Vec::new());
        self.each_in(self.sieve(filter, Role::ALL)?, placed.bounds(), &mut |slot| slots.push(slot));
        slots.sort_unstable();
        for slot in slots {
            let Form::Tiles(tiles) = store.shape(slot).form() else { continue };
            let (at, first) = (placed.at.relative_to(store.placed(slot).at), found.len());
            let (placed, grid) = (Placed { shape, at }, tiles.grid);
            let Some(cells) = grid.within(tiles.cells(), placed.bounds().minus(tiles.overhang)) else {
                continue;
            };
            let full = Shape::from_convex(Convex::from_box(Aabb::between(Vec2::ZERO, grid.cell), 0.0));
            for run in tiles.full.runs(cells).chain(tiles.special.runs(cells)) {
                for (column, row) in (run.left..run.right).map(|column| (column, run.top)) {
                    let tile = tiles.kind_at(column, row).and_then(|it| it.0.shape.as_ref()).unwrap_or(&full);
                    let corner = Pose::from(grid.point(Vec2::new(column.into(), row.into())));
                    if placed.overlaps(Placed { shape: tile, at: corner.transform }) {
                        found.push((self.handle(slot), (column, row)));
                    }
                }
                if found.len() > self.max_results {
                    return Err(self.too_many("tiles"));
                }
            }
            sort_by_numbers(&mut found[first..], |&(_, (column, row))| [row.into(), column.into()]);
        }
        Ok(found)
    }
}
