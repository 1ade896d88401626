//! Random moves through hard levels, judged by the queries that need no world.
//!
//! `HITKIT_SOAK` sets the number of moves.

use std::collections::HashSet;

use fastrand::Rng;
use hitkit::{
    ColliderDef, ColliderId, EventKind, Filter, MoveOptions, Platformer, Response, Role, Shape, TileKind,
    Vec2, World,
};

use crate::scene::*;

const SIDE: f64 = 192.0;
/// The thickness of the room's walls.
const WALL: f64 = 0.01;

/// A closed room of tiles, slopes, wedges, loose boxes and mask terrain, with triggers all over it.
fn room(random: &mut Rng, origin: Vec2) -> World {
    let mut world = World::new();
    let mut add = |shape: &Shape, at: Vec2, angle: f64, def: ColliderDef<'_>| {
        world.add(shape, hitkit::Pose::new(origin + at, angle), def).unwrap();
    };
    for along in (0..12).map(|index| 16.0 * f64::from(index)) {
        for across in [-WALL, SIDE] {
            add(&rect(16.0, WALL), v(along, across), 0.0, level());
            add(&rect(WALL, 16.0), v(across, along), 0.0, level());
        }
    }
    let slopes = [
        [(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)],
        [(0.0, 0.0), (16.0, 16.0), (0.0, 16.0)],
        [(0.0, 16.0), (16.0, 8.0), (16.0, 16.0)],
    ];
    let slopes = slopes.map(|points| Shape::polygon(points).unwrap());
    let rows: Vec<Vec<u32>> = (0..12)
        .map(|_| (0..12).map(|_| if random.f64() < 0.2 { random.u32(1..8) } else { 0 }).collect())
        .collect();
    if random.bool() {
        let mut kinds: Vec<_> = (2..).zip(slopes.iter().map(TileKind::shaped)).collect();
        kinds.push((5, TileKind::shaped(&rect(16.0, 8.0))));
        add(&Shape::tiles(&rows, (16.0, 16.0), &kinds).unwrap(), Vec2::ZERO, 0.0, level());
    } else {
        for (index, &number) in rows.concat().iter().enumerate().filter(|(_, number)| **number > 0) {
            let shape = slopes.get(number as usize - 1).cloned().unwrap_or_else(|| rect(16.0, 16.0));
            add(&shape, v((index % 12) as f64, (index / 12) as f64) * 16.0, 0.0, level());
        }
    }
    let mut place = || v(random.f64(), random.f64()) * SIDE;
    let (apex, phase) = (place(), place());
    for angle in [phase.x, phase.x + 0.01 + phase.y / 200.0] {
        add(&rect(70.0, 1.0), apex, angle, level());
    }
    add(&circle(9.0), place(), 0.0, level());
    add(&Shape::polyline([place() * 0.3, place() * 0.3, place() * 0.3]).unwrap(), place(), 0.0, level());
    let hills = terrain(192, 48, |x| {
        26.0 + 14.0 * libm::sin(x / 17.0 + phase.x) + 5.0 * libm::sin(x / 4.0 + phase.y)
    });
    add(&hills, v(0.0, 144.0), 0.0, level());
    for _ in 0..6 {
        add(&rect(20.0, 9.0), place(), phase.y, ColliderDef::trigger());
        add(&circle(5.0), place(), 0.0, ColliderDef::trigger());
    }
    world
}

fn mover(random: &mut Rng) -> (Shape, f64) {
    let ell = [(0.0, 0.0), (4.0, 0.0), (4.0, 6.0), (10.0, 6.0), (10.0, 10.0), (0.0, 10.0)];
    match random.u32(0..10) {
        0 => (rect(16.0, 16.0), 0.0),
        1 | 2 => (rect(6.0 + random.f64(), 12.0), 0.0),
        3 => (circle(8.0), 0.0),
        4 => (circle(1.0 + 4.0 * random.f64()), 0.0),
        5 => (Shape::capsule((0.0, 0.0), (0.0, 8.0), 4.0).unwrap(), 0.0),
        6 => (rect(9.0, 7.0), random.f64() * 6.0),
        7 => (Shape::polygon(ell).unwrap(), 0.0),
        8 => (Shape::compound([rect(8.0, 6.0), circle(3.0).translated(4.0, 7.0).unwrap()]).unwrap(), 0.0),
        _ => (terrain(7, 7, |x| (x - 3.5).abs()), 0.0),
    }
}

fn motion(random: &mut Rng) -> Vec2 {
    let direction = match random.u32(0..4) {
        0 => [v(1.0, 0.0), v(0.0, 1.0), v(-1.0, 0.0), UP, v(1.0, 1.0), v(-1.0, 1.0)][random.usize(0..6)],
        _ => Vec2::from_angle(random.f64() * 6.3),
    };
    direction * if random.bool() { libm::pow(10.0, random.f64() * 8.0 - 3.0) } else { random.f64() * 20.0 }
}

fn is_free(world: &World, id: ColliderId, shift: Vec2) -> bool {
    let pose = world.pose(id).unwrap();
    let pose = pose.with_position(pose.position() + shift);
    let mut solids =
        world.colliders().filter(|&other| other != id && world.role(other).unwrap() == Role::Solid);
    !solids.any(|other| {
        hitkit::overlaps(
            world.shape(id).unwrap(),
            pose,
            world.shape(other).unwrap(),
            world.pose(other).unwrap(),
        )
        .unwrap()
    })
}

/// A direction well within a quarter turn of `motion` along which the mover could have gone a visible way.
fn way_out(world: &World, id: ColliderId, motion: Vec2) -> Option<Vec2> {
    let (shape, pose, exclude) = (world.shape(id).unwrap(), world.pose(id).unwrap(), [id]);
    let mut ways = (-7..=7).map(|turn| motion.try_normalize().unwrap().rotated(0.2 * f64::from(turn)));
    ways.find(|&way| {
        world.shapecast(shape, pose, way * 0.05, Filter::new().exclude(&exclude)).unwrap().is_none()
    })
}

#[test]
fn no_mover_ends_inside_crosses_a_wall_or_sticks() {
    const MOVES: u64 = 400;
    let total: u64 = std::env::var("HITKIT_SOAK").map_or(40_000, |moves| moves.parse().unwrap());
    let (mut blocked, mut enters) = (0, 0);
    for seed in 0..total.div_ceil(MOVES) {
        let random = &mut Rng::with_seed(seed);
        let origin = [Vec2::ZERO, v(-1000.3, 77.7), v(1e7, -9e7)][random.usize(0..3)];
        let (mut world, (shape, angle)) = (room(random, origin), mover(random));
        let id = world.add(&shape, hitkit::Pose::new(origin, angle), ColliderDef::solid()).unwrap();
        let mut open = HashSet::new();
        for turn in 0..MOVES {
            while turn % 50 == 0 && {
                world
                    .set_position(id, origin + v(random.f64(), random.f64()) * (SIDE - 40.0) + v(20.0, 20.0))
                    .unwrap();
                !is_free(&world, id, Vec2::ZERO)
            } {}
            let (start, motion, style) = (world.position(id).unwrap(), motion(random), random.u32(0..10));
            let options = match style {
                0 => Response::Stop.into(),
                1 => Response::Bounce.into(),
                2 => MoveOptions::new().whole_pixels(true),
                3 | 4 => Platformer::new().snap(4.0).into(),
                5 => Platformer::new().snap(2.0).step(5.0).corner(3.0).into(),
                _ => MoveOptions::new(),
            };
            let moved = world.move_with(id, motion, options).unwrap();
            let story = || {
                format!(
                    "seed {seed}, turn {turn}: {shape:?} from {start} by {motion}, {options:?}: {moved:?}"
                )
            };
            let at = world.bounds(id).unwrap().center() - origin;
            assert!(!moved.started_inside && is_free(&world, id, Vec2::ZERO), "inside; {}", story());
            assert!((0.0..SIDE).contains(&at.x) && (0.0..SIDE).contains(&at.y), "outside; {}", story());
            assert!(moved.hits.windows(2).all(|hits| hits[0].time <= hits[1].time), "order; {}", story());
            if style == 0 {
                // It went straight, so nothing may lie between its two places.
                let back = start - moved.position;
                assert!(
                    (1..8).all(|part| is_free(&world, id, back * (f64::from(part) / 8.0))),
                    "crossed; {}",
                    story()
                );
            } else if style > 5 && moved.position.distance(start) < 1e-5 {
                assert_eq!(way_out(&world, id, motion), None, "stuck; {}", story());
            }
            assert!(
                style < 6 || !moved.hits.is_empty() || moved.position.distance(start + motion) < 1e-3,
                "short; {}",
                story()
            );
            blocked += u64::from(!moved.hits.is_empty());
            if turn == MOVES - 1 {
                world.remove(id).unwrap();
            } else if random.bool() {
                continue;
            }
            for event in world.step(0.0).unwrap().iter().filter(|event| event.b == id) {
                enters += u64::from(event.kind == EventKind::Enter);
                let is_paired =
                    if event.kind == EventKind::Enter { open.insert(event.a) } else { open.remove(&event.a) };
                assert!(is_paired, "{event:?}; {}", story());
            }
            let overlapped = world.overlapping(id).unwrap_or_default();
            assert_eq!(open, overlapped.into_iter().collect(), "{}", story());
        }
    }
    assert!(blocked > total / 4 && enters > total / 100, "{blocked} blocked, {enters} enters");
}
