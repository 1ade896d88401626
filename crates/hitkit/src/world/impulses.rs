//! Forces and impulses on bodies.

use super::{ColliderId, World};
use crate::error::{Error, Result, check};
use crate::math::Vec2;

impl World {
    /// Pushes on a body throughout the next step that takes time. Forces add up, and that step clears them.
    ///
    /// # Errors
    ///
    /// If the collider is no body of this world, or the sum of its forces is not finite or is past the
    /// [limits](crate::limits).
    pub fn apply_force(&mut self, collider: ColliderId, force: impl Into<Vec2>) -> Result<()> {
        let (slot, force) = (self.body_slot(collider)?, check::velocity("force", force)?);
        let sum = check::velocity("force", self.state.store.rare(slot).force + force)?;
        self.state.store.rare_mut(slot).force = sum;
        if force != Vec2::ZERO {
            self.state.store.disturb(slot);
        }
        Ok(())
    }

    /// Changes a body's velocity at once, by the impulse over its mass.
    ///
    /// # Errors
    ///
    /// If the collider is no body of this world, or the impulse or the new velocity is not finite or is past the
    /// [limits](crate::limits).
    pub fn apply_impulse(&mut self, collider: ColliderId, impulse: impl Into<Vec2>) -> Result<()> {
        let (slot, impulse, store) =
            (self.body_slot(collider)?, check::velocity("impulse", impulse)?, &mut self.state.store);
        let velocity = store.velocities[slot as usize] + impulse / store.rare(slot).material.mass;
        let velocity = check::velocity("impulse", velocity).map_err(|error| error.giving("a velocity"))?;
        store.give_velocity(slot, Some(velocity));
        Ok(())
    }

    fn body_slot(&self, collider: ColliderId) -> Result<u32> {
        let slot = self.slot("collider", collider)?;
        let problem = format_args!(
            "must be a body, a solid that is not static and has a velocity; {collider:?} is not"
        );
        if self.state.store.is_body(slot) { Ok(slot) } else { Err(Error::invalid("collider", problem)) }
    }
}
