//! Would a collider fit?

use super::{ColliderId, Role, World};
use crate::error::{Result, check};
use crate::math::Pose;
use crate::narrow::Placed;
use crate::shape::Shape;

impl World {
    /// Whether a collider would overlap no solid at another pose; for a child, one relative to its parent.
    ///
    /// It goes by the collider's layer and family alone, so a disabled or static preview of a building can ask.
    /// One-way sides never count, since they push nothing out.
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the pose is not finite or is past the
    /// [limits](crate::limits).
    pub fn fits(&self, collider: ColliderId, pose: impl Into<Pose>) -> Result<bool> {
        self.fits_shape(collider, self.shape(collider)?, pose)
    }

    /// [`fits`](Self::fits) with another shape: whether a crouching hero can stand up.
    ///
    /// # Errors
    ///
    /// As for [`fits`](Self::fits).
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
                fits = fits
                    && (store.are_excepted(slot, other)
                        || !placed.overlaps_two_way(store.placed(other), store.one_way(other)));
            });
        }
        Ok(fits)
    }
}
