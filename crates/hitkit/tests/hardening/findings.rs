//! Faults that fuzzing found, each with others of its kind.

use std::f64::consts::FRAC_PI_4;

use fastrand::Rng;
use hitkit::limits::MAX_COORDINATE;
use hitkit::{
    Arrival, Bindings, ColliderDef, ErrorKind, EventKind, Filter, Lead, Part, Result, Shape, SpriteChange,
    Vec2, World, contact, contains, raycast, sweep,
};

#[test]
fn a_body_is_lost_once_however_its_flight_to_the_edge_rounds() -> Result<()> {
    let (mut random, dot) = (Rng::with_seed(1), Shape::circle(1.0)?);
    let mut vector = |reach: f64| Vec2::new(random.f64() - 0.5, random.f64() - 0.5) * reach;
    let found = (Vec2::new(-26.0, -6.0), Vec2::new(8e8, 8e8));
    for (start, velocity) in (0..500).map(|_| (vector(100.0), vector(1e12))).chain([found]) {
        let mut world = World::new();
        let body = world.add(&dot, start, ColliderDef::solid().velocity(velocity))?;
        let events = world.step(0.25)?;
        assert!(events.len() == 1 && events[0].kind == EventKind::Lost, "{events:?}");
        for Vec2 { x, y } in [events[0].point, world.position(body)?] {
            assert!((MAX_COORDINATE - 1.0..=MAX_COORDINATE).contains(&x.abs().max(y.abs())), "{x}, {y}");
        }
    }
    Ok(())
}

#[test]
fn a_hit_on_the_thinnest_tiles_names_one_of_them() -> Result<()> {
    let (ball, mut hits) = (Shape::circle(3.0)?, 0);
    for height in [1e-320, 1e-30, 1e-9, 1e-6, 1e-3] {
        let Ok(grid) = Shape::tiles(&[[1], [1]], (16.0, height), &[]) else { continue };
        for (grid, y) in [(grid.clone(), 0.0), (grid.scaled(1.0, 1e-6)?.translated(0.0, 9e7)?, 9e7)] {
            let swept = sweep(&ball, (8.0, y - 9.0), (0.0, 20.0), &grid, Vec2::ZERO)?.map(|hit| hit.part);
            let touched = contact(&ball, (8.0, y + 1.0), &grid, Vec2::ZERO)?.map(|contact| contact.part);
            for part in swept.into_iter().chain(touched) {
                assert!(matches!(part, Some(Part::Tile { column: 0, row: 0 | 1 })), "{part:?} at {height}");
                hits += 1;
            }
        }
    }
    assert!(hits >= 2);
    Ok(())
}

#[test]
fn the_first_hit_is_the_first_of_all_hits_however_twins_are_turned() -> Result<()> {
    let (mut random, mut hits) = (Rng::with_seed(2), 0);
    let centred = [
        Shape::circle(8.0)?,
        Shape::rect(16.0, 16.0)?.translated(-8.0, -8.0)?,
        Shape::rounded_rect(16.0, 16.0, 3.0)?.translated(-8.0, -8.0)?,
        Shape::capsule((-5.0, 0.0), (5.0, 0.0), 3.0)?,
    ];
    for (shape, offset) in centred.iter().flat_map(|shape| [(shape, 0.0), (shape, 0.3)]) {
        let (twin, mut world) = (shape.translated(offset, offset)?, World::new());
        for eighths in 0..8 {
            world.add(&twin, (60.0, 60.0, f64::from(eighths) * FRAC_PI_4), ColliderDef::solid())?;
        }
        let mut point = |step: f64| Vec2::new(random.i8(-6..=6).into(), random.i8(-6..=6).into()) * step;
        let rays = [4.0, 3.7].repeat(200).into_iter().map(|step| [point(step), point(step)]);
        let found = [Vec2::new(-30.0, -30.0), Vec2::new(60.0, 60.0)];
        for ends in rays.chain([found]) {
            let [start, end] = ends.map(|end| end + Vec2::new(60.0, 60.0));
            let all = world.raycast_all(start, end, Filter::new())?;
            assert_eq!(world.raycast(start, end, Filter::new())?.as_ref(), all.first(), "{start} to {end}");
            for hit in &all {
                let pose = world.world_pose(hit.collider)?;
                assert_eq!(raycast(start, end, &twin, pose)?.map(|alone| alone.time), Some(hit.time));
                assert!(!hit.started_inside || contains(&twin, pose, start)?, "{start} in {pose:?}");
            }
            let swept = world.shapecast_all(shape, start, end - start, Filter::new())?;
            assert_eq!(world.shapecast(shape, start, end - start, Filter::new())?.as_ref(), swept.first());
            hits += all.len();
        }
    }
    assert!(hits > 5000);
    Ok(())
}

#[test]
fn turning_a_circle_moves_no_point_across_its_rim() -> Result<()> {
    let circle = Shape::circle(5.0)?;
    for point in [(5.0, 0.0), (-5.0, 0.0), (0.0, 5.0), (0.0, -5.0), (3.0, 4.0), (-4.0, 3.0)] {
        let unturned = contains(&circle, Vec2::ZERO, point)?;
        for angle in (1..60).map(|tenths| f64::from(tenths) / 10.0) {
            assert_eq!(contains(&circle, (0.0, 0.0, angle), point)?, unturned, "{point:?} at {angle}");
        }
    }
    Ok(())
}

/// Days into a step, the moment before a platform arrives rounds to the moment at which it does.
#[test]
fn a_step_ends_though_a_platform_is_for_ever_about_to_arrive() -> Result<()> {
    let (mut random, ball, platform) = (Rng::with_seed(3), Shape::circle(8.0)?, Shape::rect(2.0, 2.0)?);
    for _ in 0..200 {
        let (mut world, speed) = (World::new(), 10.0 + 80.0 * random.f64());
        world.add(&platform, (-6.0, -6.0), ColliderDef::solid().is_static(true).velocity((8e8, 8e8)))?;
        let flying = ColliderDef::solid().velocity((speed, speed)).restitution(1.0).friction(0.5);
        let body = world.add(&ball, (-18.0, -18.0), flying)?;
        world.step(1e6)?;
        let Vec2 { x, y } = world.position(body)?;
        assert!(x.min(y) > 0.99e6 * speed, "it waited too soon, at ({x}, {y}) for {speed}");
    }
    Ok(())
}

/// A world that held such a position could be saved, and not loaded.
#[test]
fn no_move_or_turn_takes_a_position_out_of_range() -> Result<()> {
    let (mut world, block) = (World::new(), Shape::rect(8.0, 8.0)?);
    let parent = world.add(&block, (50.0, 0.0), ColliderDef::solid())?;
    let child = world.add(&block, (-MAX_COORDINATE, 0.0), ColliderDef::solid().parent(parent))?;
    assert_eq!(world.move_solid(child, (-9.0, 0.0)).unwrap_err().kind(), ErrorKind::Limit);

    let mut bindings = Bindings::default();
    let key = bindings.bind(child, Lead::Latest, world.world_pose(child)?);
    for (x, arrival) in [(45.0, Arrival::Unknown), (0.0, Arrival::Jump)] {
        let change =
            SpriteChange { key, x: Some(x - MAX_COORDINATE), y: None, angle: None, rounding: 0.0, arrival };
        bindings.push(&mut world, &[change])?;
        assert_eq!(world.position(child)?.x, -MAX_COORDINATE);
    }

    // The wall eases it toward the edge as it turns.
    world.add(
        &Shape::rect(8.0, 99.0)?,
        (MAX_COORDINATE - 12.0, -50.0),
        ColliderDef::solid().is_static(true),
    )?;
    let tank =
        world.add(&block.centered(), (MAX_COORDINATE, 0.0), ColliderDef::solid().angular_velocity(0.5))?;
    world.step(1.0)?;
    assert_eq!(world.position(tank)?.x, MAX_COORDINATE);
    World::from_bytes(&world.to_bytes()).map(drop)
}
