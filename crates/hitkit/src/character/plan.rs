//! Working out a whole move, without changing the world.

use super::footholds::{Floor, Footholds, keep_dropping, look_down, stand};
use super::ground::Ground;
use super::mover::{Mover, ShapeQuery};
use super::platformer::Controller;
use super::slide::{Collision, Trajectory};
use super::{MoveOptions, Response};
use crate::limits::NOISE;
use crate::math::{Aabb, Motion, Vec2};
use crate::solids::Solids;

/// Where a move would end.
pub(crate) struct Plan {
    /// In the world, even for a child.
    pub position: Vec2,
    /// How far it turned, and where that left it before it moved.
    pub turn: f64,
    pub start: Vec2,
    pub ground: Ground,
    pub floor: Option<Floor>,
    pub started_inside: bool,
    /// What a whole-pixel move has left over.
    pub remainder: Vec2,
    /// The one-way sides that it stands on, or is dropping through.
    pub footholds: Footholds,
}

/// A move that is asked of a collider.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub slot: u32,
    pub motion: Motion,
    pub options: MoveOptions,
    /// The remainder of its last whole-pixel move.
    pub unspent: Vec2,
}

/// `filter` narrows the solids that block it.
#[inline]
pub(crate) fn plan_move(
    world: &dyn Solids,
    &Wish { slot, motion: Motion { shift: mut motion, turn }, options, unspent }: &Wish,
    filter: &dyn Fn(u32) -> bool,
    trajectory: &mut Trajectory,
) -> Plan {
    let mut query = ShapeQuery::new(world, slot, world.position(slot), filter, options.drop);
    trajectory.corner = options.corner;
    let was_freed = turn != 0.0 && query.get_free();
    let turn = if turn == 0.0 { turn } else { query.turn(turn, trajectory) };
    let (start, ground) = (query.position, Ground::new(world.up(), options.platformer));
    let (mut remainder, reach) = (Vec2::ZERO, options.footing().reach);
    let is_rising = motion.dot(ground.up) > 0.0;
    if options.whole_pixels {
        let wanted = unspent + motion;
        motion = round(start + wanted) - start;
        remainder = wanted - motion;
    }
    let mut mover = Mover::blind(query);
    mover.look(likely_shifts(motion, &ground, options));
    let started_inside = was_freed || mover.is_inside;
    let motion = mover.escape(motion, trajectory);
    let mut footholds = Footholds::new();
    let floor = if let Some(rules) = options.platformer {
        // A push out of the ground may have left it a little above it.
        let reach = if started_inside { reach.max(rules.snap) } else { reach };
        Controller::run(&mut mover, motion, rules, reach, trajectory)
            .map(|face| stand(&mover, &face, &mut footholds))
    } else {
        mover.respond(motion, options.response, trajectory);
        let struck = trajectory.hits.iter().rev().find(|met| ground.is_level(met.hit.normal)).copied();
        let below = (struck.is_some() || motion.dot(ground.up) <= 0.0).then(|| {
            ground.regain_foothold(&mut mover, trajectory);
            ground.floor_within(&mover, reach, |landed, face| stand(landed, &face, &mut footholds))
        });
        let bounced = struck.filter(|_| options.response == Response::Bounce).map(|met| Floor {
            slot: met.slot,
            normal: met.hit.normal,
            part: met.hit.part,
        });
        below.flatten().or(bounced)
    };
    if floor.is_none() && !is_rising {
        keep_dropping(&mover, start, &ground, options, &mut footholds);
        look_down(&mover, &ground, &mut footholds);
    }
    let mut position = exact_where_free(mover.position, start, motion, &trajectory.hits);
    if options.whole_pixels {
        let whole = whole_position(&mover, position);
        let held = trajectory.hits.iter().map(|met| met.hit.normal).chain(floor.map(|_| ground.up));
        let is_held = |axis: Vec2| held.clone().any(|normal| normal.dot(axis).abs() == 1.0);
        remainder += position - whole;
        remainder.x = if is_held(Vec2::new(1.0, 0.0)) { 0.0 } else { remainder.x.clamp(-1.0, 1.0) };
        remainder.y = if is_held(Vec2::new(0.0, 1.0)) { 0.0 } else { remainder.y.clamp(-1.0, 1.0) };
        position = whole;
    }
    Plan {
        position: position.without_negative_zero(),
        turn,
        start,
        ground,
        floor,
        started_inside,
        remainder,
        footholds,
    }
}

/// The shifts that nearly every move keeps within: along slopes of up to 45°, and down to a floor.
#[inline]
fn likely_shifts(motion: Vec2, ground: &Ground, options: MoveOptions) -> Aabb {
    let (straight, reach) = (Aabb::default().swept(motion), 2.0 * options.footing().reach);
    match options.platformer {
        Some(rules) => {
            let climb = ground.across(motion).length() + rules.step;
            straight.swept(ground.up * climb).swept(ground.up * -rules.snap).grown(reach)
        }
        None => straight.grown(motion.length() / 2.0 + reach),
    }
}

fn round(v: Vec2) -> Vec2 {
    Vec2::new(f64::floor(v.x + 0.5), f64::floor(v.y + 0.5))
}

/// A move in several legs adds up their rounding. Along an axis that nothing blocked, the sum is known exactly.
fn exact_where_free(position: Vec2, start: Vec2, motion: Vec2, hits: &[Collision]) -> Vec2 {
    let exact = |of: fn(Vec2) -> f64| {
        let (goal, rounding) =
            (of(start) + of(motion), 64.0 * f64::EPSILON * (of(start).abs() + of(motion).abs()));
        let is_held = hits.iter().any(|met| of(met.hit.normal).abs() == 1.0);
        if !is_held && (of(position) - goal).abs() <= rounding.min(1e-8) { goal } else { of(position) }
    };
    Vec2::new(exact(|v| v.x), exact(|v| v.y))
}

/// The nearest of the four whole positions around `position` that the mover can get to. In a gap too tight for
/// any, it stays where it is.
fn whole_position(mover: &Mover<'_>, position: Vec2) -> Vec2 {
    let nearest = round(position);
    let beyond = Vec2::new((position.x - nearest.x).signum(), (position.y - nearest.y).signum());
    let mut corners =
        [Vec2::ZERO, Vec2::new(beyond.x, 0.0), Vec2::new(0.0, beyond.y), beyond].map(|step| nearest + step);
    if corners[2].distance(position) < corners[1].distance(position) {
        corners.swap(1, 2);
    }
    let is_free = |corner: &Vec2| {
        let motion = *corner - mover.position;
        motion.length() * (1.0 - mover.free_share(motion)) <= NOISE
    };
    corners.into_iter().find(is_free).unwrap_or(position)
}
