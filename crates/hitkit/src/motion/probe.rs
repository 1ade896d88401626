//! Would a collider fit?

use std::ops::ControlFlow;

use crate::error::{Result, check};
use crate::limits::TOLERANCE;
use crate::math::Pose;
use crate::narrow::{Duo, Placed};
use crate::shape::Shape;
use crate::world::{ColliderId, Role, World};

impl World {
    /// Whether a collider would overlap no solid at another pose; for a child, one relative to its parent.
    ///
    /// It goes by the collider's layer and family alone, so a disabled or static preview of a building can ask.
    /// One-way sides never count, since they push nothing out.
    pub fn fits(&self, collider: ColliderId, pose: impl Into<Pose>) -> Result<bool> {
        self.fits_shape(collider, self.shape(collider)?, pose)
    }

    /// [`fits`](Self::fits) with another shape: whether a crouching hero can stand up.
    pub fn fits_shape(&self, collider: ColliderId, shape: &Shape, pose: impl Into<Pose>) -> Result<bool> {
        let (slot, pose, store) =
            (self.slot("collider", collider)?, check::pose("pose", pose)?, &self.state.store);
        let at = store.parent(slot).map_or(pose, |parent| store.world_pose(parent).then(pose)).transform;
        let (placed, layer, mut fits) = (Placed { shape, at }, store.hot(slot).group.layer(), true);
        for group in self
            .groups()
            .filter(|group| group.role() == Role::Solid && self.state.layers.collide(layer, group.layer()))
        {
            self.broad.query(group.0, placed.bounds(), &mut |other| {
                fits = fits && (store.are_kin(slot, other) || !self.is_in_solid(placed, other));
            });
        }
        Ok(fits)
    }

    /// Whether a shape overlaps a part of a solid that blocks from every side.
    pub(super) fn is_in_solid(&self, placed: Placed<'_>, solid: u32) -> bool {
        let store = &self.state.store;
        if store.one_way(solid).is_some() || !placed.overlaps(store.placed(solid)) {
            return false;
        }
        let mut is_one_way = false;
        let is_hard = Duo::new(placed, store.placed(solid)).near(TOLERANCE, 0.0, &mut |pair| {
            match pair.overlaps().then_some(pair.b.tag.one_way) {
                Some(None) => return ControlFlow::Break(()),
                Some(Some(_)) => is_one_way = true,
                None => {}
            }
            ControlFlow::Continue(())
        });
        // A segment in a seam overlaps the whole, and no piece.
        is_hard.is_break() || !is_one_way
    }
}
