//! From entities to colliders: making, reshaping, attaching, moving and removing them.

use std::cmp::Reverse;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{BVec3, DVec2, DVec3};
use bevy_transform::components::Transform;
use hitkit::{Arrival, ColliderDef, ColliderId, Lead, Shape, SpriteChange};

use super::changes::Changes;
use super::easing::Easing;
use super::owners::Owners;
use super::placement::{Placement, frame_of};
use super::properties::{Kind, Parts, PartsItem};
use super::{HadCollider, Link, Links, Pass};
use crate::components::Spent;
use crate::convert::{to_channels, to_core, to_pose};
use crate::faults::Faults;
use crate::world::CollisionWorld;

type Node = (Option<&'static ChildOf>, Option<&'static Transform>, Has<Spent>);

#[derive(SystemParam)]
pub struct Entities<'w, 's> {
    parts: Query<'w, 's, Parts>,
    nodes: Query<'w, 's, Node, Allow<Disabled>>,
    owners: Owners<'w, 's>,
}

impl Entities<'_, '_> {
    fn node(&self, entity: Entity) -> (Option<Entity>, Option<Transform>) {
        self.nodes.get(entity).map_or((None, None), |it| (it.0.map(ChildOf::parent), it.1.copied()))
    }

    /// The entity, its parent, and so on.
    fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| self.node(entity).0)
    }

    fn is_spent(&self, entity: Entity) -> bool {
        self.lineage(entity).any(|member| self.nodes.get(member).is_ok_and(|it| it.2))
    }
}

/// A pose that the game has written.
struct Written {
    entity: Entity,
    /// What `pose` is relative to. That may have been written too, and is moved first.
    anchor: Option<ColliderId>,
    /// How many colliders it is attached below.
    depth: usize,
    pose: DVec3,
    channels: BVec3,
    arrival: Arrival,
}

#[derive(SystemParam)]
pub struct Reader<'w, 's> {
    world: ResMut<'w, CollisionWorld>,
    links: ResMut<'w, Links>,
    changes: ResMut<'w, Changes>,
    faults: ResMut<'w, Faults>,
    pass: Res<'w, Pass>,
    written: Local<'s, Vec<Written>>,
    commands: Commands<'w, 's>,
}

pub fn read(entities: Entities, mut reader: Reader) {
    let mut order = std::mem::take(&mut reader.changes.order);
    // The despawned go first, from the children up. To set a child free as its parent goes takes a pass over all contacts.
    order.sort_by_cached_key(|entity| {
        Reverse(
            reader.links.all.get(entity).filter(|_| !entities.nodes.contains(*entity)).map(|link| link.depth),
        )
    });
    for entity in order {
        reader.read(&entities, entity);
    }
    let mut written = std::mem::take(&mut *reader.written);
    written.sort_by_key(|it| it.depth);
    for generation in written.chunk_by(|a, b| a.depth == b.depth) {
        if let Err(error) = reader.push(generation) {
            log::error!("the colliders cannot follow their Transforms: {error}");
        }
    }
}

impl Reader<'_, '_> {
    fn read(&mut self, entities: &Entities, entity: Entity) {
        let Some(has_new_settings) = self.changes.unread.remove(&entity) else { return };
        let parts = entities.parts.get(entity).ok().filter(|_| !entities.is_spent(entity));
        // Its collider will refer to theirs.
        let owner = entities.owners.of(entity);
        entities.node(entity).0.into_iter().chain(owner).for_each(|first| self.read(entities, first));

        let result = match parts {
            Some(parts) => self.update(entities, &parts, owner, has_new_settings),
            None if self.links.all.contains_key(&entity) => {
                if let Ok(mut entity) = self.commands.get_entity(entity) {
                    entity.try_insert(HadCollider);
                }
                self.links.remove(&mut self.world, entity)
            }
            None => return,
        };
        self.faults.check(entity, "collider", result);
    }

    fn update(
        &mut self,
        entities: &Entities,
        parts: &PartsItem,
        owner: Option<Entity>,
        has_new_settings: bool,
    ) -> hitkit::Result<()> {
        let entity = parts.entity;
        let above = entities.lineage(entity).skip(1).find_map(|it| Some((it, self.links.all.get(&it)?)));
        let depth = above.map_or(0, |(_, link)| link.depth + 1);
        let anchor = above.filter(|_| !parts.moves_itself());
        let old = self.links.all.get(&entity).map(|link| (link.collider, link.kind));
        let former = parts.former_owner(old.map(|it| it.1));
        // An owner that is owned is not followed to a new collider, or two could remake each other for ever.
        let owner = owner.filter(|&it| former.is_none() || !entities.owners.is_owned(it));
        let owner = owner.and_then(|it| self.world.collider_of(it)).or(former);
        let (kind, parent) = (parts.kind(anchor.map(|it| it.1.kind), owner), anchor.map(|it| it.1.collider));
        let anchor = anchor.map(|it| it.0);
        // The step has just spent it, which the write that follows will see to.
        if old.map(|it| it.0).into_iter().chain(parent).any(|collider| !self.world.alive(collider)) {
            return Ok(());
        }

        let frame = frame_of(entity, self.links.with_scale(anchor), &|it| entities.node(it));
        let placement = frame.then(Placement::of(parts.transform));
        let is_new = old.is_none_or(|it| it.1 != kind) && self.make(parts, kind, parent, placement)?;
        let Links { all, moving, .. } = &mut *self.links;
        let Some(link) = all.get_mut(&entity) else { return Ok(()) };
        let (world, faults) = (&mut **self.world, &mut *self.faults);

        let is_reattached =
            world.parent(link.collider)? != parent || (link.anchor != anchor && old.is_some());
        world.set_parent(link.collider, parent)?;
        (link.anchor, link.depth) = (anchor, depth);

        let old_scale = link.scale;
        let shape = faults.check(entity, "Collider", parts.collider.shape()).unwrap_or(&link.shape).clone();
        if (!shape.ptr_eq(&link.shape) || placement.scale != old_scale)
            && let Some(scaled) = faults.check(entity, "scale", scaled(&shape, placement.scale))
        {
            world.set_shape(link.collider, &scaled)?;
            (link.shape, link.scale) = (shape, placement.scale);
        }
        if has_new_settings || is_new || is_reattached || link.scale != old_scale {
            let handedness = if anchor.is_some() { frame.handedness() } else { 1.0 };
            parts.configure(world, link.collider, (link.scale, handedness), faults);
        }
        let velocity = parts.step_velocity();
        if velocity != link.velocity {
            let set = world.set_velocity(link.collider, velocity.map(to_core));
            // A body whose first velocity is refused is a body all the same.
            if faults.check(entity, "LinearVelocity", set).is_none() && link.velocity.is_none() {
                world.set_velocity(link.collider, Some(hitkit::Vec2::ZERO))?;
            }
            link.velocity = velocity;
        }

        let (pose, channels) = (placement.pose, placement.pose.cmpne(link.pose));
        let is_nested = anchor.is_none() && depth > 0;
        let depth = if is_nested { 0 } else { depth };
        let mut written =
            Written { entity, anchor: parent, depth, pose, channels, arrival: Arrival::Unknown };
        let mut component = "Transform";
        link.pose = pose;
        if let Some(position) = parts.position.filter(|it| it.0 != link.position) {
            let pose = position.extend(pose.z + parent.map_or(Ok(0.0), |it| angle_of(world, it))?);
            let channels = BVec3::new(true, true, channels.z);
            written = Written { anchor: None, pose, channels, arrival: Arrival::Teleport, ..written };
            component = "Position";
        } else if is_reattached {
            written = Written { channels: BVec3::TRUE, arrival: Arrival::Teleport, ..written };
        } else if link.scale.signum() != old_scale.signum() {
            // A sword does not travel to the other side of a hero who turns round.
            written.arrival = Arrival::Jump;
        }
        if written.channels.any() || is_nested {
            moving.insert(entity);
        }
        // One bad pose would have the whole push refused.
        if written.channels.any()
            && faults.check(entity, component, check_pose(&link.shape, written.pose)).is_some()
        {
            self.written.push(written);
        }
        Ok(())
    }

    /// Gives an entity a new collider, where its old one was if it had one. Gives whether it could.
    fn make(
        &mut self,
        parts: &PartsItem,
        kind: Kind,
        parent: Option<ColliderId>,
        placement: Placement,
    ) -> hitkit::Result<bool> {
        let (entity, def) = (parts.entity, kind.def(&self.world));
        let position = parts.position.map_or(DVec2::ZERO, |it| it.0);
        let mut link = if let Some(old) = self.links.all.get(&entity) {
            let (shape, pose) = (self.world.shape(old.collider)?.clone(), self.world.pose(old.collider)?);
            let def = self.world.parent(old.collider)?.into_iter().fold(def, ColliderDef::parent);
            let added = self.world.add(&shape, pose, def);
            let Some(collider) = self.faults.check(entity, "settings", added) else { return Ok(false) };
            // The world may have moved the old one, or changed its velocity, since its entity was last written.
            let velocity = self.world.velocity(old.collider)?;
            self.world.set_velocity(collider, velocity)?;
            let mut easing = old.easing;
            easing.moved(to_channels(pose), self.pass.in_step);
            Link { collider, kind, shape: old.shape.clone(), easing, ..*old }
        } else {
            let Placement { pose, scale } = placement;
            let faults = &mut *self.faults;
            let Some(shape) = faults.check(entity, "Collider", parts.collider.shape()) else {
                return Ok(false);
            };
            let Some(scaled) = faults.check(entity, "scale", scaled(shape, scale)) else { return Ok(false) };
            let is_unplaced = pose.truncate() == DVec2::ZERO && !parts.had_collider;
            let is_rounded = position.abs_diff_eq(pose.truncate(), rounding(pose));
            let (component, start) =
                if parent.is_none() && position != DVec2::ZERO && (is_unplaced || is_rounded) {
                    ("Position", position.extend(pose.z))
                } else {
                    ("Transform", pose)
                };
            if faults.check(entity, component, check_pose(shape, start)).is_none() {
                return Ok(false);
            }
            let def = parent.into_iter().fold(def, ColliderDef::parent);
            let Some(collider) =
                faults.check(entity, "settings", self.world.add(&scaled, to_pose(start), def))
            else {
                return Ok(false);
            };
            let (shape, easing) = (shape.clone(), Easing::at(start));
            Link {
                collider,
                key: 0,
                kind,
                anchor: None,
                depth: 0,
                shape,
                scale,
                pose,
                position,
                velocity: None,
                easing,
            }
        };
        let links = &mut *self.links;
        links.remove(&mut self.world, entity)?;
        self.world.register(entity, link.collider);
        link.key = links.bindings.bind(link.collider, Lead::Latest, self.world.world_pose(link.collider)?);
        links.entities.resize(links.entities.len().max(link.key + 1), Entity::PLACEHOLDER);
        links.entities[link.key] = entity;
        links.all.insert(entity, link);
        links.moving.insert(entity);
        Ok(true)
    }

    /// Takes colliders to their written poses, all at once, so that they meet by their relative motion.
    fn push(&mut self, generation: &[Written]) -> hitkit::Result<()> {
        let (world, Links { all, bindings, .. }) = (&mut **self.world, &mut *self.links);
        let mut changes = Vec::with_capacity(generation.len());
        for &Written { entity, anchor, mut pose, mut channels, arrival, .. } in generation {
            if let Some(anchor) = anchor {
                let Ok(frame) = world.world_pose(anchor) else { continue };
                pose = to_channels(frame.then(to_pose(pose)));
                // The anchor's axes are not the world's.
                let has_shifted = channels.x || channels.y;
                channels = BVec3::new(has_shifted, has_shifted, channels.z);
            }
            let [x, y, angle] = [0, 1, 2].map(|channel| channels.test(channel).then_some(pose[channel]));
            let rounding = if anchor.is_some() { 0.0 } else { rounding(pose) };
            changes.push(SpriteChange { key: all[&entity].key, x, y, angle, rounding, arrival });
        }
        bindings.push(world, &changes)?;
        for written in generation {
            let Some(link) = all.get_mut(&written.entity) else { continue };
            // A bullet may have been spent on the way.
            let Ok(pose) = world.pose(link.collider).map(to_channels) else { continue };
            match written.arrival {
                Arrival::Unknown => link.easing.written(pose, written.channels, self.pass.in_step),
                _ => link.easing = Easing::at(pose),
            }
        }
        Ok(())
    }
}

/// How far a position may be off for having been an `f32`.
fn rounding(pose: DVec3) -> f64 {
    pose.truncate().abs().max_element() * f64::from(f32::EPSILON)
}

/// Gives the error that hitkit would for a collider at this pose.
fn check_pose(shape: &Shape, pose: DVec3) -> hitkit::Result<()> {
    shape.bounds(to_pose(pose)).map(drop)
}

fn angle_of(world: &hitkit::World, collider: ColliderId) -> hitkit::Result<f64> {
    Ok(world.world_pose(collider)?.angle())
}

fn scaled(shape: &Shape, scale: DVec2) -> hitkit::Result<Shape> {
    if scale == DVec2::ONE { Ok(shape.clone()) } else { shape.scaled(scale.x, scale.y) }
}
