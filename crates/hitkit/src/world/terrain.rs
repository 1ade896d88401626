//! Editing a collider's pixels or tiles in place, and the questions that go with such ground.

use std::ops::ControlFlow;

use super::{ColliderId, Filter, Role, World};
use crate::error::{Result, check};
use crate::math::{Pose, Rect, Transform, Vec2};
use crate::narrow::Placed;
use crate::shape::Shape;
use crate::terrain::{self, Edit, Island};

impl World {
    /// Clears those pixels of a collider made by [`Shape::pixels`] whose centre is inside `shape` at `pose`, a
    /// pose in the world.
    ///
    /// Only this collider changes: other colliders, snapshots and masks that shared its pixels keep theirs.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Filter, Mask, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ground = world.add(&Shape::pixels(&Mask::filled(64, 64)?), (0.0, 100.0), ColliderDef::solid())?;
    /// world.carve(ground, &Shape::circle(10.0)?, (32.0, 100.0))?;
    /// assert!(world.query_point((32.0, 105.0), Filter::new())?.is_empty());
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the collider is not in the world or not made of pixels, or the pose is not finite or is past the
    /// [limits](crate::limits).
    pub fn carve(&mut self, collider: ColliderId, shape: &Shape, pose: impl Into<Pose>) -> Result<Edit> {
        self.brush(collider, shape, pose.into(), false)
    }

    /// Sets the pixels that [`carve`](Self::carve) would clear. The mask does not grow.
    ///
    /// # Errors
    ///
    /// As for [`carve`](Self::carve).
    pub fn paint(&mut self, collider: ColliderId, shape: &Shape, pose: impl Into<Pose>) -> Result<Edit> {
        self.brush(collider, shape, pose.into(), true)
    }

    fn brush(&mut self, collider: ColliderId, shape: &Shape, pose: Pose, set: bool) -> Result<Edit> {
        let pose = check::pose("pose", pose)?.transform;
        let brush = |target: &mut Shape, at| terrain::edit(target, at, shape, pose, set);
        self.reshape(collider, brush, |edit| edit.changed > 0)
    }

    /// [`Mask::cut_loose`](crate::Mask::cut_loose) for a collider made by [`Shape::pixels`]. `region` is counted
    /// in its mask's pixels, as an edit's [`dirty`](Edit::dirty) rectangle is.
    ///
    /// # Errors
    ///
    /// If the collider is not in the world or not made of pixels, or as for the mask's call.
    pub fn cut_loose(&mut self, collider: ColliderId, region: Rect, max_pixels: u64) -> Result<Vec<Island>> {
        self.reshape(
            collider,
            |target, _| terrain::cut_loose(target, region, max_pixels),
            |loose| !loose.is_empty(),
        )
    }

    /// Puts the number `kind` in a cell of a collider made by [`Shape::tiles`]; 0 empties it. Only this collider
    /// changes.
    ///
    /// # Errors
    ///
    /// If the collider is not in the world or is no grid of tiles, or the cell is outside it.
    pub fn set_tile(&mut self, collider: ColliderId, column: u32, row: u32, kind: u32) -> Result<()> {
        self.reshape(collider, |target, _| terrain::set_tile(target, column, row, kind), |&old| old != kind)
            .map(drop)
    }

    /// Lends out a collider's shape for an edit that keeps its bounds. For events, a change is a teleport.
    fn reshape<T>(
        &mut self,
        collider: ColliderId,
        edit: impl FnOnce(&mut Shape, Transform) -> Result<T>,
        changed: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let (slot, store) = (self.slot("collider", collider)?, &mut self.state.store);
        let at = store.placed(slot).at;
        let shape = store.shape_mut(slot);
        // An edit copies a shared shape before it knows whether it will change anything.
        let shared = shape.is_shared().then(|| shape.clone());
        let outcome = edit(shape, at);
        if outcome.as_ref().is_ok_and(changed) {
            self.begin_call();
            self.note_moved(slot);
        } else if let Some(shared) = shared {
            *shape = shared;
        }
        outcome
    }

    /// [`surface_normal`](crate::surface_normal) for a collider made by [`Shape::pixels`].
    ///
    /// # Errors
    ///
    /// If the collider is not in the world, or as for that function.
    pub fn surface_normal(
        &self,
        collider: ColliderId,
        point: impl Into<Vec2>,
        radius: f64,
    ) -> Result<Option<Vec2>> {
        let Placed { shape, at } = self.state.store.placed(self.slot("collider", collider)?);
        terrain::checked_normal("collider", shape, at, point.into(), radius)
    }

    /// [`nearest_free`](crate::nearest_free) among all the solids at once, unless the filter names other roles.
    /// One-way colliders and tiles are not in the way.
    ///
    /// # Errors
    ///
    /// As for that function, or if the filter names an unknown layer or a collider that is not in the world.
    pub fn nearest_free(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        max_distance: f64,
        filter: Filter<'_>,
    ) -> Result<Option<Vec2>> {
        let placed = Placed { shape, at: check::pose("pose", pose)?.transform };
        let (sieve, store) = (self.sieve(filter, &[Role::Solid])?, &self.state.store);
        terrain::free_position(
            placed.at.position,
            &|shift, margin, visit| {
                let mut slots = Vec::new();
                self.each_in(sieve, placed.bounds().shifted(shift), &mut |slot| slots.push(slot));
                // The broad phase's order must not decide a tie.
                slots.sort_unstable();
                for slot in slots.into_iter().filter(|&slot| store.one_way(slot).is_none()) {
                    placed.pairs_at(shift, store.placed(slot), margin, &mut |framed| {
                        if framed.pair.b.tag.one_way.is_none() {
                            visit(framed)
                        } else {
                            ControlFlow::Continue(())
                        }
                    })?;
                }
                ControlFlow::Continue(())
            },
            self.state.up,
            max_distance,
        )
    }
}
