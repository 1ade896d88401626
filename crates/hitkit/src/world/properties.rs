//! Reading and writing one collider.

use super::colliders::{check_one_way, check_velocity};
use super::{ColliderId, Flags, Group, Role, Store, World};
use crate::error::{Result, check};
use crate::material::{Material, parameter};
use crate::math::{OptionalVec2, Pose, Rect, Vec2};
use crate::shape::Shape;
use crate::table::material_rows;

/// A getter and a setter for each number of a [`Material`].
macro_rules! material_properties {
    ($($(#[$doc:meta])+ $name:ident, $setter:ident: $type:ident = $default:expr, $check:ident $limit:tt;)*) => {$(
        $(#[$doc])+
        ///
        /// # Errors
        ///
        /// If the collider has been removed, or is of another world.
        pub fn $name(&self, collider: ColliderId) -> Result<$type> {
            self.read(collider, |store, slot| store.rare(slot).material.$name)
        }

        #[doc = concat!("Sets the [`", stringify!($name), "`](Self::", stringify!($name), ").")]
        ///
        /// # Errors
        ///
        /// If the collider has been removed or is of another world, or the value is out of its range.
        pub fn $setter(&mut self, collider: ColliderId, $name: parameter!($type)) -> Result<()> {
            let slot = self.slot("collider", collider)?;
            let material = Material { $name: $name.into(), ..self.state.store.rare(slot).material }.checked()?;
            if material != self.state.store.rare(slot).material {
                self.state.store.rare_mut(slot).material = material;
                self.state.store.note_belt(slot);
                self.state.store.disturb(slot);
            }
            Ok(())
        }
    )*};
}

impl World {
    #[inline]
    fn read<'w, T>(&'w self, collider: ColliderId, read: impl FnOnce(&'w Store, u32) -> T) -> Result<T> {
        Ok(read(&self.state.store, self.slot("collider", collider)?))
    }

    fn group(&self, collider: ColliderId) -> Result<Group> {
        self.recall(collider, |store, slot| store.hot(slot).group, |remains| remains.group)
    }

    /// Where the shape's origin is; for a child, relative to its parent.
    ///
    /// # Errors
    ///
    /// If the collider is of another world, or has been removed and is no longer [`departed`](Self::departed).
    #[inline]
    pub fn position(&self, collider: ColliderId) -> Result<Vec2> {
        self.recall(collider, Store::own_position, |remains| remains.position)
    }

    /// Teleports a collider. Nothing on the way is met; the next step reports what it has entered and left.
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the position is not finite or is past the
    /// [limits](crate::limits).
    #[inline]
    pub fn set_position(&mut self, collider: ColliderId, position: impl Into<Vec2>) -> Result<()> {
        let (slot, position) = (self.slot("collider", collider)?, check::point("position", position)?);
        self.begin_call();
        self.leave_footholds(slot, position);
        self.place_own(slot, position);
        Ok(())
    }

    /// In radians; for a child, relative to its parent.
    ///
    /// # Errors
    ///
    /// If the collider is of another world, or has been removed and is no longer [`departed`](Self::departed).
    pub fn angle(&self, collider: ColliderId) -> Result<f64> {
        Ok(self.pose(collider)?.angle())
    }

    /// Turns a collider about its origin, as a teleport.
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the angle is not finite.
    pub fn set_angle(&mut self, collider: ColliderId, angle: f64) -> Result<()> {
        self.set_pose(collider, Pose::new(self.position(collider)?, check::finite("angle", angle)?))
    }

    /// The position and the angle; for a child, relative to its parent.
    ///
    /// # Errors
    ///
    /// If the collider is of another world, or has been removed and is no longer [`departed`](Self::departed).
    pub fn pose(&self, collider: ColliderId) -> Result<Pose> {
        self.recall(collider, Store::own_pose, |remains| Pose::new(remains.position, remains.angle))
    }

    /// Sets the position and the angle, as a teleport.
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the pose is not finite or is past the
    /// [limits](crate::limits).
    pub fn set_pose(&mut self, collider: ColliderId, pose: impl Into<Pose>) -> Result<()> {
        let (slot, pose) = (self.slot("collider", collider)?, check::pose("pose", pose)?);
        self.begin_call();
        self.leave_footholds(slot, pose.position());
        self.pose_own(slot, pose);
        Ok(())
    }

    /// The pose in the world, even for a child.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn world_pose(&self, collider: ColliderId) -> Result<Pose> {
        self.read(collider, Store::world_pose)
    }

    /// The upright box around the collider, in the world.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn bounds(&self, collider: ColliderId) -> Result<Rect> {
        self.read(collider, |store, slot| Rect::from_aabb(store.hot(slot).bounds()))
    }

    /// The shape, with any edits made to it through the world.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn shape(&self, collider: ColliderId) -> Result<&Shape> {
        self.read(collider, Store::shape)
    }

    /// Swaps the shape, as a teleport.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn set_shape(&mut self, collider: ColliderId, shape: &Shape) -> Result<()> {
        let slot = self.slot("collider", collider)?;
        self.begin_call();
        let store = &mut self.state.store;
        store.cold_mut(slot).shape = Some(shape.clone());
        store.write_pose(slot, store.world_pose(slot));
        store.note_belt(slot);
        self.note_moved(slot);
        Ok(())
    }

    /// In pixels a second, or `None` if steps leave it where it is.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    #[inline]
    pub fn velocity(&self, collider: ColliderId) -> Result<Option<Vec2>> {
        self.read(collider, Store::velocity)
    }

    /// Sets the [`velocity`](Self::velocity), or with `None` clears it.
    ///
    /// ```
    /// # use hitkit::{ColliderDef, Shape, World};
    /// # let mut world = World::new();
    /// let ball = world.add(&Shape::circle(4.0)?, (0.0, 0.0), ColliderDef::solid())?;
    /// world.set_velocity(ball, (60.0, 0.0))?;
    /// world.step(0.5)?;
    /// world.set_velocity(ball, None)?;
    /// world.step(0.5)?;
    /// assert_eq!(world.position(ball)?.x, 30.0);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the collider is not in the world, a child is given a velocity, or the velocity is not finite or is past the
    /// [limits](crate::limits).
    pub fn set_velocity(&mut self, collider: ColliderId, velocity: impl OptionalVec2) -> Result<()> {
        let velocity = velocity.into_option();
        let (slot, store) = (self.slot("collider", collider)?, &mut self.state.store);
        let velocity = velocity.map(|velocity| check_velocity(velocity, store.parent(slot))).transpose()?;
        let was_body = store.is_body(slot);
        store.give_velocity(slot, velocity);
        if store.is_body(slot) != was_body {
            self.end_contacts(Some(slot), |_, _| true);
        }
        if velocity.is_none() {
            self.refit(slot);
        }
        Ok(())
    }

    /// The name of its layer.
    ///
    /// # Errors
    ///
    /// If the collider is of another world, or has been removed and is no longer [`departed`](Self::departed).
    pub fn layer(&self, collider: ColliderId) -> Result<&str> {
        Ok(self.state.layers.name(self.group(collider)?.layer()))
    }

    /// Puts a collider on another layer, making it if it is new.
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the layer is new and the world can have no more.
    pub fn set_layer(&mut self, collider: ColliderId, layer: &str) -> Result<()> {
        let slot = self.slot("collider", collider)?;
        let old = self.state.store.hot(slot).group;
        let new = Group::new(self.state.layers.intern("layer", layer)?, old.role(), old.is_static());
        if new == old {
            return Ok(());
        }
        self.state.store.changed_at[slot as usize] = self.begin_call();
        let hot = self.state.store.hot_mut(slot);
        hot.group = new;
        if hot.is(Flags::IN_PLAY) {
            self.broad.remove(old.0, slot);
            self.broad.insert(new.0, slot, hot.bounds().into());
            self.end_vetoed_links(Some(slot), None);
            self.state.store.disturb(slot);
        }
        Ok(())
    }

    /// The collider's own switch. It is in play only if its ancestors' are on too.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn enabled(&self, collider: ColliderId) -> Result<bool> {
        self.read(collider, |store, slot| store.cold(slot).enabled)
    }

    /// A disabled collider and its children meet nothing, stay where they are, and are skipped by queries.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn set_enabled(&mut self, collider: ColliderId, enabled: bool) -> Result<()> {
        let slot = self.slot("collider", collider)?;
        self.begin_call();
        self.switch(slot, enabled, None);
        Ok(())
    }

    /// Sets the game's own number for a collider.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn set_data(&mut self, collider: ColliderId, data: u64) -> Result<()> {
        let slot = self.slot("collider", collider)?;
        self.state.store.names[slot as usize].data = data;
        Ok(())
    }

    /// The normal of the only side that blocks, in the collider's own coordinates.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn one_way(&self, collider: ColliderId) -> Result<Option<Vec2>> {
        self.read(collider, Store::one_way)
    }

    /// Sets a solid's [`one_way`](Self::one_way) side, or with `None` clears it.
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the normal is no direction, or is given to what is
    /// not a solid.
    pub fn set_one_way(&mut self, collider: ColliderId, one_way: impl OptionalVec2) -> Result<()> {
        let (slot, role) = (self.slot("collider", collider)?, self.role(collider)?);
        let one_way = one_way.into_option().map(|normal| check_one_way(normal, role)).transpose()?;
        self.state.store.changed_at[slot as usize] = self.begin_call();
        self.state.store.rare_mut(slot).one_way = one_way;
        self.state.store.has_had_one_ways |= one_way.is_some();
        self.state.store.hot_mut(slot).set(Flags::ONE_WAY, one_way.is_some());
        self.state.store.disturb(slot);
        Ok(())
    }

    /// What it does to those that it meets.
    ///
    /// # Errors
    ///
    /// If the collider is of another world, or has been removed and is no longer [`departed`](Self::departed).
    pub fn role(&self, collider: ColliderId) -> Result<Role> {
        Ok(self.group(collider)?.role())
    }

    /// Whether it is level geometry.
    ///
    /// # Errors
    ///
    /// If the collider is of another world, or has been removed and is no longer [`departed`](Self::departed).
    pub fn is_static(&self, collider: ColliderId) -> Result<bool> {
        Ok(self.group(collider)?.is_static())
    }

    /// How many more hits a collider with [`max_hits`](crate::ColliderDef::max_hits) can give.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn hits_left(&self, collider: ColliderId) -> Result<Option<u32>> {
        self.read(collider, |store, slot| Some(store.cold(slot).hits_left).filter(|&hits| hits > 0))
    }

    /// For printing, as in `<Collider 3: solid on "walls" at (16.0, 32.0)>`.
    pub fn describe(&self, collider: ColliderId) -> String {
        let index = collider.index();
        match (self.role(collider), self.layer(collider), self.position(collider)) {
            (Ok(role), Ok(layer), Ok(at)) => {
                let state = if self.alive(collider) { "" } else { "removed " };
                format!("<Collider {index}: {state}{role} on {layer:?} at {at}>")
            }
            _ => format!("<Collider {index}: removed>"),
        }
    }

    material_rows!(material_properties);
}
