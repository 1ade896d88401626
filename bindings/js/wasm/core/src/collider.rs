//! Reading and writing one collider.

use hitkit::Vec2;
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::options::Point;
use crate::reply::{Address, reply};
use crate::shape::RawShape;
use crate::world::{Handle, RawWorld};

macro_rules! properties {
    (
        replies: $($reply:ident),*;
        vectors: $($set_vector:ident),*;
        $($get:ident $($set:ident)?: $type:ty;)*
    ) => {
        #[wasm_bindgen]
        impl RawWorld {
            $(pub fn $reply(&self, handle: Handle) -> Result<Address> {
                Ok(reply(self.world.$reply(self.id(handle)?)?))
            })*

            $(pub fn $set_vector(&mut self, handle: Handle, x: f64, y: f64) -> Result {
                Ok(self.world.$set_vector(self.id(handle)?, (x, y))?)
            })*

            $(
                pub fn $get(&self, handle: Handle) -> Result<$type> {
                    Ok(self.world.$get(self.id(handle)?)?)
                }

                $(pub fn $set(&mut self, handle: Handle, value: $type) -> Result {
                    Ok(self.world.$set(self.id(handle)?, value)?)
                })?
            )*
        }
    };
}

properties! {
    replies: position, pose, world_pose, bounds, velocity, one_way, hits_left;
    vectors: set_position, apply_force, apply_impulse, move_to;
    angle set_angle: f64;
    enabled set_enabled: bool;
    is_static: bool;
    mass set_mass: f64;
    restitution set_restitution: f64;
    friction set_friction: f64;
    damping set_damping: f64;
    gravity_scale set_gravity_scale: f64;
    max_speed set_max_speed: f64;
}

#[wasm_bindgen]
impl RawWorld {
    pub fn set_pose(&mut self, handle: Handle, x: f64, y: f64, angle: f64) -> Result {
        Ok(self.world.set_pose(self.id(handle)?, (x, y, angle))?)
    }

    pub fn shape(&self, handle: Handle) -> Result<RawShape> {
        Ok(RawShape(self.world.shape(self.id(handle)?)?.clone()))
    }

    pub fn set_shape(&mut self, handle: Handle, shape: &RawShape) -> Result {
        Ok(self.world.set_shape(self.id(handle)?, &shape.0)?)
    }

    pub fn set_velocity(&mut self, handle: Handle, velocity: Option<Point>) -> Result {
        Ok(self.world.set_velocity(self.id(handle)?, velocity.map(Vec2::from))?)
    }

    pub fn set_one_way(&mut self, handle: Handle, one_way: Option<Point>) -> Result {
        Ok(self.world.set_one_way(self.id(handle)?, one_way.map(Vec2::from))?)
    }

    pub fn layer(&self, handle: Handle) -> Result<String> {
        Ok(self.world.layer(self.id(handle)?)?.into())
    }

    pub fn set_layer(&mut self, handle: Handle, layer: &str) -> Result {
        Ok(self.world.set_layer(self.id(handle)?, layer)?)
    }

    pub fn role(&self, handle: Handle) -> Result<String> {
        Ok(self.world.role(self.id(handle)?)?.name().into())
    }

    pub fn parent(&self, handle: Handle) -> Result<Address> {
        Ok(reply(self.world.parent(self.id(handle)?)?.map(|parent| self.handle(parent))))
    }

    pub fn children(&self, handle: Handle) -> Result<Address> {
        Ok(reply(self.handles(&self.world.children(self.id(handle)?)?)))
    }
}
