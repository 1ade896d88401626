//! The component that gives an entity its shape.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use bevy_transform::components::Transform;
use hitkit::Shape;
use serde::{Deserialize, Serialize};

use crate::components::Position;
use crate::convert::to_core;

/// A shape that collides, placed, turned, scaled and mirrored by the entity's `Transform`.
///
/// By itself it is a wall. [`Character`](crate::Character) or [`Body`](crate::Body) makes it move, and
/// [`ColliderRole`](crate::ColliderRole) a trigger or a bullet. A collider below another in the hierarchy is of
/// its *family*: it goes along with it, and the two never meet.
///
/// A shape that cannot be made, such as a circle of negative radius, is logged when an entity gets it. Any other
/// [`Shape`] converts with `from`.
#[derive(Component, Clone, Debug, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize, Deserialize)]
#[require(Transform, Position)]
pub struct Collider(Result<Shape, String>);

impl Collider {
    /// A disc around the origin.
    pub fn circle(radius: f32) -> Self {
        Shape::circle(radius.into()).into()
    }

    /// A box around the origin, as a sprite is.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Shape::rect(width.into(), height.into()).map(|shape| shape.centered()).into()
    }

    /// An ellipse around the origin.
    pub fn ellipse(half_width: f32, half_height: f32) -> Self {
        Shape::ellipse(half_width.into(), half_height.into()).into()
    }

    /// An upright capsule around the origin. `length` leaves out the round ends, as in Bevy's `Capsule2d`.
    pub fn capsule(radius: f32, length: f32) -> Self {
        let end = Vec2::new(0.0, length / 2.0);
        Shape::capsule(to_core(-end), to_core(end), radius.into()).into()
    }

    /// A polygon, convex or concave, in either winding.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Shape::polygon(points.into_iter().map(to_core)).into()
    }

    /// Segments of no width, joined end to end.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Shape::polyline(points.into_iter().map(to_core)).into()
    }

    /// The union of several, each placed by [`translated`](Self::translated).
    pub fn compound(members: impl IntoIterator<Item = Self>) -> Self {
        let shapes: Result<Vec<Shape>, String> = members.into_iter().map(|member| member.0).collect();
        shapes.map_or_else(|problem| Self(Err(problem)), |shapes| Shape::compound(shapes).into())
    }

    /// The same shape, moved away from the entity's origin.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        match &self.0 {
            Ok(shape) => shape.translated(offset.x.into(), offset.y.into()).into(),
            Err(_) => self,
        }
    }

    /// The shape before any scaling.
    ///
    /// # Errors
    ///
    /// Why it could not be made.
    pub fn shape(&self) -> Result<&Shape, &str> {
        self.0.as_ref().map_err(String::as_str)
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self(Ok(shape))
    }
}

impl From<hitkit::Result<Shape>> for Collider {
    fn from(shape: hitkit::Result<Shape>) -> Self {
        Self(shape.map_err(|error| error.to_string()))
    }
}
