//! A steady frame allocates nothing.

use hitkit::{ColliderDef, Filter, Mask, Platformer, Shape, TileKind, World};

use crate::{add, scatter};

/// Plays frames until the buffers have grown, and then counts the allocations of as many again. Each gives the
/// number of things that happened in it, so that an idle scene cannot pass.
fn assert_steady(mut frame: impl FnMut(usize) -> usize) {
    const FRAMES: usize = 120;
    (0..FRAMES).for_each(|number| _ = frame(number));
    let mut happened = 0;
    let counted = allocation_counter::measure(|| happened = (FRAMES..2 * FRAMES).map(&mut frame).sum());
    assert!(happened >= FRAMES, "only {happened} things happened");
    assert_eq!(counted.count_total, 0, "{} bytes", counted.bytes_total);
}

/// To and fro, so that what a frame needs comes round again.
fn way(frame: usize) -> f64 {
    if frame % 40 < 20 { 1.0 } else { -1.0 }
}

#[test]
fn the_counter_sees_an_allocation() {
    let mut world = World::new();
    add(&mut world, Shape::circle(4.0), &[0.0; 4], ColliderDef::solid());
    world.pairs().unwrap();
    assert_eq!(allocation_counter::measure(|| drop(world.pairs())).count_total, 1);
}

#[test]
fn pairs_and_queries_allocate_nothing() {
    let (mut world, mut xy, speeds) = (World::new(), scatter(1, 2000, 1000.0), scatter(2, 2000, 2.0));
    let swarm = add(&mut world, Shape::circle(4.0), &xy, ColliderDef::solid());
    add(&mut world, Shape::circle(90.0), &scatter(3, 30, 1000.0), ColliderDef::solid());
    add(&mut world, Shape::rect(20.0, 8.0), &scatter(4, 3000, 1000.0), ColliderDef::solid().is_static(true));
    let sprite = Mask::from_fn(20, 20, |x, y| x < y).map(|mask| Shape::pixels(&mask));
    add(&mut world, sprite, &scatter(5, 50, 1000.0), ColliderDef::trigger());
    let (mut pairs, mut found) = (Vec::new(), Vec::new());
    assert_steady(|frame| {
        xy.iter_mut().zip(&speeds).for_each(|(at, speed)| *at += (speed - 1.0) * way(frame));
        world.set_positions(&swarm, &xy).unwrap();
        world.pairs_into(&mut pairs).unwrap();
        world.query_point_into((xy[0], xy[1]), Filter::new(), &mut found).unwrap();
        assert!(world.raycast((0.0, 0.0), (1000.0, 900.0), Filter::new()).unwrap().is_some());
        pairs.len().min(found.len())
    });
}

#[test]
fn a_step_of_bullets_allocates_nothing() {
    let (mut world, mut velocities) = (World::new(), scatter(1, 2000, 300.0));
    let bullets = add(&mut world, Shape::circle(2.0), &scatter(2, 2000, 1000.0), ColliderDef::damage());
    add(&mut world, Shape::rect(30.0, 30.0), &scatter(3, 60, 1000.0), ColliderDef::solid());
    add(&mut world, Shape::circle(40.0), &scatter(4, 10, 1000.0), ColliderDef::trigger().is_static(true));
    let mut events = Vec::new();
    assert_steady(|frame| {
        velocities.iter_mut().for_each(|speed| *speed = speed.abs() * way(frame));
        world.set_velocities(&bullets, &velocities).unwrap();
        world.step_into(1.0 / 60.0, &mut events).unwrap();
        events.len()
    });
}

#[test]
fn a_step_of_bodies_allocates_nothing() {
    let mut world = World::new();
    let walls = ColliderDef::solid().is_static(true);
    add(&mut world, Shape::rect(500.0, 50.0), &[-50.0, -60.0, -50.0, 410.0], walls);
    add(&mut world, Shape::rect(50.0, 500.0), &[-60.0, -50.0, 410.0, -50.0], walls);
    let (xy, velocities) = (scatter(1, 150, 400.0), scatter(2, 150, 200.0));
    let bodies = add(&mut world, Shape::circle(5.0), &xy, ColliderDef::solid().restitution(1.0));
    let mut events = Vec::new();
    assert_steady(|frame| {
        if frame % 40 == 0 {
            world.set_positions(&bodies, &xy).unwrap();
            world.set_velocities(&bodies, &velocities).unwrap();
        }
        world.step_into(1.0 / 60.0, &mut events).unwrap();
        events.len()
    });
}

#[test]
fn moves_allocate_nothing() {
    let slope = TileKind::shaped(&Shape::polygon([(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)]).unwrap());
    let rows = [[1, 0, 0, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0, 0, 1], [1, 0, 0, 0, 2, 1, 1, 1], [1; 8]];
    let mut world = World::new();
    add(
        &mut world,
        Shape::tiles(&rows, (16.0, 16.0), &[(2, slope)]),
        &[0.0; 2],
        ColliderDef::solid().is_static(true),
    );
    add(&mut world, Shape::circle(4.0), &[50.0, 40.0], ColliderDef::trigger());
    let heroes = add(
        &mut world,
        Shape::rect(8.0, 12.0),
        &[20.0, 20.0, 30.0, 20.0],
        ColliderDef::solid().layer("hero"),
    );
    world.set_collides("hero", "hero", false).unwrap();
    let mut events = Vec::new();
    assert_steady(|frame| {
        let motion = (6.0 * way(frame), 3.0);
        let slid = world.move_by(heroes[0], motion).unwrap();
        let walked = world.move_with(heroes[1], motion, Platformer::new().snap(4.0).step(2.0)).unwrap();
        world.step_into(0.0, &mut events).unwrap();
        slid.hits.len() + walked.hits.len()
    });
}
