//! Rays, casts and overlaps, answered in entities.

use std::borrow::Cow;
use std::fmt::Display;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Isometry2d, Vec2};
use hitkit::{CastHit, ColliderId, Explanation, Filter, Pose, Role, Shape};

use crate::collider::Collider;
use crate::components::ColliderRole;
use crate::convert::{to_core, to_f32};
use crate::sync::exact_angle;
use crate::world::CollisionWorld;

/// Narrows a [`SpatialQuery`]. By default casts see solids, and other queries every role.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SpatialFilter {
    layers: Option<Vec<Cow<'static, str>>>,
    roles: Option<Vec<Role>>,
    exclude: Vec<Entity>,
}

impl SpatialFilter {
    /// Only these layers. One that nothing has been put on yet is empty.
    pub fn layers(self, layers: impl IntoIterator<Item = impl Into<Cow<'static, str>>>) -> Self {
        Self { layers: Some(layers.into_iter().map(Into::into).collect()), ..self }
    }

    /// Only these roles.
    pub fn roles(self, roles: impl IntoIterator<Item = ColliderRole>) -> Self {
        Self { roles: Some(roles.into_iter().map(Role::from).collect()), ..self }
    }

    /// Not these entities, nor the colliders attached to them.
    pub fn exclude(self, entities: impl IntoIterator<Item = Entity>) -> Self {
        Self { exclude: entities.into_iter().collect(), ..self }
    }
}

/// What a ray, a cast or a character ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpatialHit {
    /// What was hit.
    pub entity: Entity,
    /// The fraction of the way that is free, from 0 to 1.
    pub time: f32,
    /// Where they touch.
    pub point: Vec2,
    /// A unit vector out of the surface that was hit.
    pub normal: Vec2,
    /// Whether it overlapped before it moved. `time` is then 0.
    pub started_inside: bool,
    /// The tile or member that was hit.
    pub part: Option<hitkit::Part>,
}

impl SpatialHit {
    pub(crate) fn new(world: &CollisionWorld, hit: &CastHit) -> Self {
        let CastHit { collider, time, point, normal, started_inside, part, .. } = *hit;
        let (point, normal) = (to_f32(point), to_f32(normal));
        Self { entity: world.entity(collider), time: time as f32, point, normal, started_inside, part }
    }
}

/// Asks what is where, from any system. It sees the colliders as of the plugin's last run, and not interpolated.
///
/// A query with a bad argument logs an error and finds nothing.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::Vec2};
/// # use bevy_hitkit::prelude::*;
/// fn can_see(query: &SpatialQuery, guard: Entity, eye: Vec2, hero: Entity, at: Vec2) -> bool {
///     let others = SpatialFilter::default().exclude([guard]);
///     query.raycast(eye, at, &others).is_some_and(|hit| hit.entity == hero)
/// }
/// ```
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    world: Res<'w, CollisionWorld>,
}

impl SpatialQuery<'_> {
    /// The first hit on the way from `start` to `end`.
    pub fn raycast(&self, start: Vec2, end: Vec2, filter: &SpatialFilter) -> Option<SpatialHit> {
        let cast = |filter: Filter| self.world.raycast(to_core(start), to_core(end), filter);
        self.ask("raycast", filter, cast).map(|hit| SpatialHit::new(&self.world, &hit))
    }

    /// The first hit on each collider on that way, nearest first.
    pub fn raycast_all(&self, start: Vec2, end: Vec2, filter: &SpatialFilter) -> Vec<SpatialHit> {
        let cast = |filter: Filter| self.world.raycast_all(to_core(start), to_core(end), filter);
        self.hits(&self.ask("raycast_all", filter, cast))
    }

    /// The first hit of a shape that goes by `motion` from a position or an `Isometry2d`.
    pub fn shapecast(
        &self,
        shape: &Collider,
        from: impl Into<Isometry2d>,
        motion: Vec2,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        let (shape, from) = placed("shapecast", shape, from.into())?;
        let cast = |filter: Filter| self.world.shapecast(shape, from, to_core(motion), filter);
        self.ask("shapecast", filter, cast).map(|hit| SpatialHit::new(&self.world, &hit))
    }

    /// Its first hit on each collider, nearest first.
    pub fn shapecast_all(
        &self,
        shape: &Collider,
        from: impl Into<Isometry2d>,
        motion: Vec2,
        filter: &SpatialFilter,
    ) -> Vec<SpatialHit> {
        let Some((shape, from)) = placed("shapecast_all", shape, from.into()) else { return Vec::new() };
        let cast = |filter: Filter| self.world.shapecast_all(shape, from, to_core(motion), filter);
        self.hits(&self.ask("shapecast_all", filter, cast))
    }

    /// The entities that hold a point.
    pub fn query_point(&self, point: Vec2, filter: &SpatialFilter) -> Vec<Entity> {
        self.entities(self.ask("query_point", filter, |it| self.world.query_point(to_core(point), it)))
    }

    /// The entities that a shape overlaps.
    pub fn query_shape(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        filter: &SpatialFilter,
    ) -> Vec<Entity> {
        let Some((shape, at)) = placed("query_shape", shape, at.into()) else { return Vec::new() };
        self.entities(self.ask("query_shape", filter, |it| self.world.query_shape(shape, at, it)))
    }

    /// The `count` entities whose surfaces are nearest a point, nearest first.
    pub fn nearest(&self, point: Vec2, count: usize, filter: &SpatialFilter) -> Vec<Entity> {
        self.entities(self.ask("nearest", filter, |it| self.world.nearest(to_core(point), count, it)))
    }

    /// The entities that this one meets and overlaps now.
    pub fn overlapping(&self, entity: Entity) -> Vec<Entity> {
        let found = self.world.collider_of(entity).map(|collider| self.world.overlapping(collider));
        self.entities(found.and_then(|found| logged("overlapping", found)).unwrap_or_default())
    }

    /// The solids that this one rests against now, each with the normal out of its surface.
    pub fn touching(&self, entity: Entity) -> Vec<(Entity, Vec2)> {
        let found = self.world.collider_of(entity).map(|collider| self.world.touching(collider));
        let touches = found.and_then(|found| logged("touching", found)).unwrap_or_default();
        touches.iter().map(|touch| (self.world.entity(touch.collider), to_f32(touch.normal))).collect()
    }

    /// Why two entities do or do not collide; print it for a sentence. `None` if either has no collider.
    pub fn explain(&self, a: Entity, b: Entity) -> Option<Explanation> {
        logged("explain", self.world.explain(self.world.collider_of(a)?, self.world.collider_of(b)?))
    }

    fn ask<T: Default>(
        &self,
        name: &str,
        filter: &SpatialFilter,
        ask: impl FnOnce(Filter) -> hitkit::Result<T>,
    ) -> T {
        let exclude: Vec<_> = filter.exclude.iter().filter_map(|&it| self.world.collider_of(it)).collect();
        let layers: Option<Vec<&str>> = (filter.layers.as_ref())
            .map(|names| self.world.layers().filter(|layer| names.iter().any(|it| it == layer)).collect());
        let narrowed = layers.as_deref().into_iter().fold(Filter::new().exclude(&exclude), Filter::layers);
        let narrowed = filter.roles.as_deref().into_iter().fold(narrowed, Filter::roles);
        logged(name, ask(narrowed)).unwrap_or_default()
    }

    fn hits(&self, hits: &[CastHit]) -> Vec<SpatialHit> {
        hits.iter().map(|hit| SpatialHit::new(&self.world, hit)).collect()
    }

    fn entities(&self, colliders: Vec<ColliderId>) -> Vec<Entity> {
        colliders.into_iter().map(|collider| self.world.entity(collider)).collect()
    }
}

fn placed<'c>(name: &str, collider: &'c Collider, at: Isometry2d) -> Option<(&'c Shape, Pose)> {
    let pose = Pose::new(to_core(at.translation), exact_angle(at.rotation.as_radians().into()));
    Some((logged(name, collider.shape())?, pose))
}

fn logged<T>(name: &str, result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|error| log::error!("SpatialQuery::{name} finds nothing: {error}")).ok()
}
