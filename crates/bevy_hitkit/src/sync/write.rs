//! From colliders to entities: `Transform`, `Position`, `LinearVelocity`, and the end of a spent bullet.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{DVec2, DVec3};
use bevy_transform::components::Transform;

use super::placement::{Placement, frame_of};
use super::{HadCollider, Links, Pass};
use crate::character::Character;
use crate::components::{LinearVelocity, NoInterpolation, Position, Spent};
use crate::convert::{to_channels, to_f32, to_f64};
use crate::faults::Faults;
use crate::world::CollisionWorld;

type Node = (
    Option<&'static ChildOf>,
    Option<&'static mut Transform>,
    Option<&'static mut Position>,
    Has<NoInterpolation>,
);
type Nodes<'w, 's> = Query<'w, 's, Node, Allow<Disabled>>;

pub fn write_poses(
    mut nodes: Nodes,
    mut world: ResMut<CollisionWorld>,
    mut links: ResMut<Links>,
    mut faults: ResMut<Faults>,
    pass: Res<Pass>,
    mut commands: Commands,
) {
    let links = &mut *links;
    let mut gone = Vec::new();
    for change in links.bindings.pull(&world) {
        let entity = links.entities[change.key];
        let Some(link) = links.all.get_mut(&entity) else { continue };
        if change.is_gone {
            if let Some(pose) = change.pose.map(to_channels) {
                show(&mut nodes, entity, None, pose, pose.truncate());
            }
            commands.entity(entity).try_insert(HadCollider);
            // What was attached to it is despawned with it.
            if link.anchor.is_none_or(|anchor| world.collider_of(anchor).is_some()) {
                commands.entity(entity).try_insert(Spent);
            }
            gone.push(entity);
        } else if let Ok(pose) = world.pose(link.collider) {
            link.easing.moved(to_channels(pose), pass.in_step);
            links.moving.insert(entity);
        }
    }
    for entity in gone {
        faults.check(entity, "collider", links.remove(&mut world, entity));
    }

    // Parents first, since a child's `Transform` may be relative to theirs.
    let mut moving: Vec<_> = links.moving.iter().map(|&entity| (links.all[&entity].depth, entity)).collect();
    moving.sort_unstable_by_key(|it| it.0);
    for (_, entity) in moving {
        let anchor = links.with_scale(links.all[&entity].anchor);
        let Some(link) = links.all.get_mut(&entity) else { continue };
        let Ok(pose) = world.world_pose(link.collider) else { continue };
        let blend = if nodes.get(entity).is_ok_and(|it| it.3) { 1.0 } else { pass.blend };
        link.position = to_f64(pose.position());
        link.pose = show(&mut nodes, entity, anchor, link.easing.shown(blend), link.position);
        // One that is free of the collider above it must stay put whenever that moves.
        let is_nested = link.anchor.is_none() && link.depth > 0;
        if link.easing.is_still() && !is_nested {
            links.moving.remove(&entity);
        }
    }
}

/// Puts an entity's `Transform` at `pose`, and gives what it then says.
fn show(
    nodes: &mut Nodes,
    entity: Entity,
    anchor: Option<(Entity, DVec2)>,
    pose: DVec3,
    position: DVec2,
) -> DVec3 {
    let node =
        |entity| nodes.get(entity).map_or((None, None), |it| (it.0.map(ChildOf::parent), it.1.copied()));
    let frame = frame_of(entity, anchor, &node);
    let Ok((_, Some(mut transform), exact, _)) = nodes.get_mut(entity) else { return pose };
    if let Some(mut exact) = exact {
        exact.set_if_neq(Position(position));
    }
    transform.set_if_neq(frame.transform_for(pose, *transform));
    frame.then(Placement::of(&transform)).pose
}

pub fn write_velocities(
    mut velocities: Query<(Entity, &mut LinearVelocity), Without<Character>>,
    world: Res<CollisionWorld>,
    mut links: ResMut<Links>,
) {
    for (entity, mut velocity) in &mut velocities {
        if let Some(link) = links.all.get_mut(&entity)
            && let Ok(Some(now)) = world.velocity(link.collider)
        {
            link.velocity = Some(to_f32(now));
            velocity.set_if_neq(LinearVelocity(to_f32(now)));
        }
    }
}
