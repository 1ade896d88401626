//! What a meeting does to a body: it bounces, or it comes to rest against what it met.

use smallvec::SmallVec;

use super::body::{Body, STILL};
use super::carry::Shove;
use super::mover::Mover;
use super::response::{blow, share};
use crate::math::{Vec2, max};
use crate::world::{Change, Material, World};

/// The most bounces off walls at one instant. Between two walls that it fits exactly, they would never end.
const BOUNCES: usize = 4;
/// After this many meetings without getting anywhere, or this many in a substep, bodies stop trading momentum,
/// which converges but never ends. The one that is gaining gives way instead.
const PATIENT_STREAK: u32 = 12;
const PATIENT_MEETINGS: u32 = 128;

pub(super) type Contacts = SmallVec<[Change; 2]>;

/// The restitution and friction between two.
fn surface(a: Material, b: Material) -> (f64, f64) {
    (max(a.restitution, b.restitution), max(a.friction, b.friction))
}

/// The velocity after a bounce off a solid that moves at `carried`, if it is fast enough to leave the surface.
///
/// A moving solid carries and pushes by itself, so a body that stays on it needs none of its speed.
fn bounced(
    velocity: Vec2,
    carried: Vec2,
    normal: Vec2,
    (restitution, friction): (f64, f64),
    settling: f64,
) -> Option<Vec2> {
    let relative = velocity - normal * carried.dot(normal);
    (-relative.dot(normal) * restitution > settling)
        .then(|| velocity + blow(relative, normal, restitution, friction))
}

/// Changes a body's velocity and acceleration until its flight to `end` goes into no wall that it touches.
pub(super) fn answer_walls(
    body: &mut Body,
    mover: &Mover<'_>,
    end: f64,
    substep: f64,
    contacts: &mut Contacts,
) {
    let (world, store) = (mover.world, &mover.world.state.store);
    for round in 0.. {
        let chord = body.chord(end);
        let Some(direction) =
            chord.try_normalize().filter(|&direction| chord.length() > STILL && mover.is_blocked(direction))
        else {
            return;
        };
        if round == 2 * BOUNCES {
            return body.halt();
        }
        for face in mover.stoppers(direction) {
            let (wall, hit) = (mover.collider(&face), mover.hit(&face, 0.0));
            let (carried, normal) = (store.carried_velocity(wall), face.normal);
            let (restitution, friction) = surface(body.material, store.rare(wall).material);
            // A mask is bounced off by its smoothed normal, but rested on by its true one.
            let smoothed =
                mover.smoothed(&face).filter(|smoothed| smoothed.dot(body.velocity) < 0.0 && round == 0);
            let facing = smoothed.unwrap_or(normal);
            if contacts.iter().all(|known| known.slots[1] != wall) {
                let (point, part, velocity) = (hit.point, hit.part, body.velocity - carried);
                contacts.push(Change {
                    point,
                    normal: facing,
                    part,
                    velocity,
                    ..world.parting(body.slot, wall)
                });
            }
            // A rebound that its own weight would undo within the substep is no rebound.
            let settling = max(-body.pull.dot(facing), 0.0) * substep / 2.0 + STILL;
            let may_bounce = round < BOUNCES && body.velocity.dot(facing) < 0.0;
            match bounced(body.velocity, carried, facing, (restitution, friction), settling)
                .filter(|_| may_bounce)
            {
                Some(velocity) => {
                    body.velocity = velocity;
                    body.release();
                }
                None => {
                    body.velocity += blow(body.velocity, normal, 0.0, friction);
                    if body.chord(end).dot(normal) < STILL {
                        body.rest_on(normal, Vec2::ZERO, friction, end);
                    }
                }
            }
        }
    }
}

impl World {
    /// The velocity of a body after a moving solid has run into it.
    pub(super) fn struck_by_solid(&self, shove: &Shove) -> Vec2 {
        let store = &self.state.store;
        let (velocity, carried) = (store.velocities[shove.slot as usize], store.carried_velocity(shove.by));
        let surface = surface(store.rare(shove.slot).material, store.rare(shove.by).material);
        bounced(velocity, carried, shove.normal, surface, STILL).unwrap_or(velocity)
    }
}

/// For two bodies that have been advanced to where they touch.
pub(super) fn strike(mut a: Body, mut b: Body, normal: Vec2, end: f64, substep: f64) -> (Body, Body) {
    let (restitution, friction) = surface(a.material, b.material);
    let is_patient = |body: &Body| body.streak <= PATIENT_STREAK && body.meetings <= PATIENT_MEETINGS;
    let trades = is_patient(&a) && is_patient(&b);
    // One that is pressed against what it rests on cannot give way.
    let is_braced =
        |body: &Body, push: Vec2| body.is_held || body.rest.is_some_and(|rest| rest.normal.dot(push) < -0.1);
    let (mut a_braced, mut b_braced) = (is_braced(&a, normal), is_braced(&b, -normal));
    let own = match (a.is_held, b.is_held) {
        (false, false) => share(a.material.mass, b.material.mass),
        (_, b_held) => f64::from(u8::from(b_held)),
    };
    let moving = |body: &Body| if body.is_held { Vec2::ZERO } else { body.velocity };
    let closing = -(moving(&a) - moving(&b)).dot(normal);
    let settling = if a_braced || b_braced { max(a.pull.length(), b.pull.length()) * substep } else { 0.0 };
    if closing > settling + STILL && (trades || restitution > 0.0) {
        let change = blow(moving(&a) - moving(&b), normal, restitution, friction);
        (a.velocity, b.velocity) = (a.velocity + change * own, b.velocity - change * (1.0 - own));
        a.release();
        b.release();
        (a_braced, b_braced) = (a.is_held, b.is_held);
    }
    let (chord_a, chord_b) = (a.chord(end), b.chord(end));
    if (chord_a - chord_b).dot(normal) < 0.0 {
        // With both braced or neither, it is the one that is gaining that gives way.
        let a_is_gaining = -chord_a.dot(normal) >= chord_b.dot(normal);
        if trades && !a_braced && !b_braced {
            let stop = normal * -(a.velocity - b.velocity).dot(normal);
            let press = normal * -(a.acceleration - b.acceleration).dot(normal);
            for (body, part) in [(&mut a, own), (&mut b, own - 1.0)] {
                body.velocity += stop * part;
                body.drive += press * part;
                body.acceleration += press * part;
            }
        } else if !a.is_held && (b.is_held || if a_braced == b_braced { a_is_gaining } else { b_braced }) {
            a.rest_on(normal, chord_b, friction, end);
        } else {
            b.rest_on(-normal, chord_a, friction, end);
        }
    }
    (a, b)
}
