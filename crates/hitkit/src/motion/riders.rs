//! Bodies getting on and off moving platforms. Aboard one, a body's velocity is relative to it.

use super::body::Body;
use super::carry::footing;
use super::mover::Mover;
use super::walls::Platform;
use crate::math::Vec2;
use crate::world::World;

/// A body that a platform with this velocity has carried or pushed.
#[derive(Clone, Copy)]
pub(super) struct Carried {
    pub slot: u32,
    pub velocity: Vec2,
    pub is_rider: bool,
}

/// At the end of a step, converts the velocities of those that have left a platform, or are just reaching one and
/// will be carried from the next.
pub(super) fn change_frames(world: &mut World, bodies: &[Body], platforms: &[Platform]) {
    for body in bodies.iter().filter(|body| !platforms.is_empty() && body.boarded.is_none()) {
        if let Some(velocity) = converted(world, body, platforms) {
            world.state.store.set_velocity(body.slot, Some(body.keepable(velocity)));
        }
    }
}

fn converted(world: &World, body: &Body, platforms: &[Platform]) -> Option<Vec2> {
    let (state, hot) = (&world.state, world.state.store.hot(body.slot));
    // With no weight it rests on nothing: it is a ball whose bounce fell at the very end of a step.
    let has_weight = state.gravity.dot(state.up) * body.material.gravity_scale < 0.0;
    let is_near = |platform: &Platform| platform.swept.intersection(hot.bounds().grown(1.0)).is_some();
    if !has_weight || !(body.is_rider || (body.carried == Vec2::ZERO && platforms.iter().any(is_near))) {
        return None;
    }
    let ((ground, reach), mover) =
        (footing(world, body.slot), Mover::new(world, body.slot, hot.position, &|_| true, false));
    let floor = ground.floor_within(&mover, reach, |landed, face| (landed.collider(&face), face.normal));
    let Some((floor, normal)) = floor else { return body.is_rider.then(|| body.velocity + body.carried) };
    let drift = state.store.carried_velocity(floor);
    if world.is_movable(state.store.root(floor)) || drift == body.carried {
        None
    } else if body.is_rider {
        Some(body.velocity + body.carried - drift)
    } else {
        Some(body.slip(normal, drift) + normal * normal.dot(body.velocity - drift))
    }
}
