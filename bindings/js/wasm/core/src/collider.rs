//! Reading and writing one collider.

use hitkit::{ColliderId, Shape, Vec2, World};

use crate::calls::{calls, pose};
use crate::fault::Result;
use crate::queue::take;
use crate::reply::Put;
use crate::world::{Handle, Stage};

/// Taking a plain function keeps one copy of the handle's checks for many properties.
impl Stage {
    #[inline(never)]
    fn read<T: Put>(&self, handle: Handle, read: fn(&World, ColliderId) -> hitkit::Result<T>) -> Result {
        read(&self.world, self.id(handle)?)?.put();
        Ok(())
    }

    #[inline(never)]
    fn write<T>(&mut self, handle: Handle, value: T, write: Setter<T>) -> Result {
        let collider = self.id(handle)?;
        Ok(write(&mut self.world, collider, value)?)
    }
}

type Setter<T> = fn(&mut World, ColliderId, T) -> hitkit::Result<()>;

macro_rules! properties {
    (read: $($get:ident),*; vectors: $($set_vector:ident),*; numbers: $($set_number:ident),*;) => {
        calls! {
            $(fn $get(stage: &Stage, handle: Handle) { stage.read(handle, World::$get)? })*

            $(fn $set_vector(stage: &mut Stage, handle: Handle, x: f64, y: f64) {
                stage.write(handle, Vec2::new(x, y), World::$set_vector)?
            })*

            $(fn $set_number(stage: &mut Stage, handle: Handle, value: f64) {
                stage.write(handle, value, World::$set_number)?
            })*
        }
    };
}

properties! {
    read: position, angle, world_pose, bounds, velocity, one_way, hits_left, enabled, is_static,
        mass, restitution, friction, damping, gravity_scale, max_speed;
    vectors: set_position, apply_force, apply_impulse, move_to;
    numbers: set_angle, set_mass, set_restitution, set_friction, set_damping, set_gravity_scale, set_max_speed;
}

calls! {
    fn own_pose(stage: &Stage, handle: Handle) { stage.read(handle, World::pose)? }

    fn set_pose(stage: &mut Stage, handle: Handle, x: f64, y: f64, angle: f64) {
        stage.world.set_pose(stage.id(handle)?, pose(x, y, angle))?
    }

    fn set_enabled(stage: &mut Stage, handle: Handle, enabled: bool) {
        stage.world.set_enabled(stage.id(handle)?, enabled)?
    }

    fn set_velocity(stage: &mut Stage, handle: Handle) { stage.write(handle, take(), World::set_velocity)? }
    fn set_one_way(stage: &mut Stage, handle: Handle) { stage.write(handle, take(), World::set_one_way)? }
    fn shape(stage: &Stage, handle: Handle) { stage.world.shape(stage.id(handle)?)?.clone() }
    fn set_shape(stage: &mut Stage, handle: Handle, shape: &Shape) { stage.world.set_shape(stage.id(handle)?, shape)? }
    fn layer(stage: &Stage, handle: Handle) { stage.world.layer(stage.id(handle)?)? }
    fn set_layer(stage: &mut Stage, handle: Handle, layer: String) { stage.world.set_layer(stage.id(handle)?, &layer)? }
    fn role(stage: &Stage, handle: Handle) { stage.world.role(stage.id(handle)?)?.name() }
    fn parent(stage: &Stage, handle: Handle) { stage.world.parent(stage.id(handle)?)?.map(|it| stage.handle(it)) }
    fn children(stage: &Stage, handle: Handle) { stage.put_handles(&stage.world.children(stage.id(handle)?)?) }
}
