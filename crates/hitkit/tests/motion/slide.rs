//! `move_by` and its options.

use hitkit::{
    ColliderDef, ErrorKind, EventKind, Filter, Mask, MoveOptions, Part, Platformer, Response, Shape,
    TileKind, World,
};

use crate::scene::*;

/// A floor with its top at `offset + 32`, as a tile grid, as separate boxes and as a mask.
fn floors(offset: f64) -> [World; 3] {
    let [mut grid, mut boxes, mut mask] = [(); 3].map(|()| World::new());
    let tiles = Shape::tiles(&[[0; 12], [0; 12], [1; 12]], (16.0, 16.0), &[]).unwrap();
    grid.add(&tiles, (offset - 64.0, offset), level()).unwrap();
    for column in -4..8 {
        wall(&mut boxes, (offset + 16.0 * f64::from(column), offset + 32.0, 16.0, 16.0));
    }
    mask.add(&Shape::pixels(&Mask::filled(192, 16).unwrap()), (offset - 64.0, offset + 32.0), level())
        .unwrap();
    [grid, boxes, mask]
}

#[test]
fn every_shape_slides_over_every_kind_of_seam() {
    let shapes = [
        rect(10.0, 14.0),
        circle(7.0).translated(5.0, 7.0).unwrap(),
        Shape::capsule((5.0, 4.0), (5.0, 10.0), 4.0).unwrap(),
        Shape::polygon([(0.0, 7.0), (5.0, 0.0), (10.0, 7.0), (5.0, 14.0)]).unwrap(),
        Shape::compound([rect(3.0, 14.0), rect(3.0, 14.0).translated(7.0, 0.0).unwrap()]).unwrap(),
        Shape::pixels(&Mask::filled(10, 14).unwrap()),
    ];
    for shape in &shapes {
        for (offset, sign) in [(0.0, 1.0), (0.0, -1.0), (1e7, 1.0)] {
            for mut world in floors(offset) {
                let mover = world.add(shape, (offset + 4.0, offset + 18.0), ColliderDef::solid()).unwrap();
                let moved = world.move_by(mover, (30.0 * sign, 1.0)).unwrap();
                assert_eq!(moved.position, v(offset + 4.0 + 30.0 * sign, offset + 18.0), "{shape:?}");
                assert!(moved.on_floor && !moved.on_wall && !moved.on_ceiling && !moved.started_inside);
                assert!(!moved.hits.is_empty() && moved.hits.iter().all(|hit| hit.normal == UP), "{moved:?}");
            }
        }
    }
}

#[test]
fn a_segment_does_not_fall_down_a_seam() {
    for mut world in floors(0.0) {
        let mover = world
            .add(&Shape::segment((0.0, 0.0), (0.0, 8.0)).unwrap(), (16.0, 0.0), ColliderDef::solid())
            .unwrap();
        let moved = world.move_by(mover, (0.0, 100.0)).unwrap();
        assert!(moved.on_floor && (moved.position.y - 24.0).abs() < 1e-5, "{moved:?}");
        let moved = world.move_by(mover, (32.0, 1.0)).unwrap();
        assert!(
            moved.on_floor && !moved.started_inside && moved.position.distance(v(48.0, 24.0)) < 1e-5,
            "{moved:?}"
        );
    }
}

#[test]
fn an_exact_fit_passes() {
    for shape in [rect(16.0, 16.0), circle(8.0).translated(8.0, 8.0).unwrap()] {
        let mut world = World::new();
        for row in 1..6 {
            wall(&mut world, (0.0, 16.0 * f64::from(row), 16.0, 16.0));
            wall(&mut world, (32.0, 16.0 * f64::from(row), 16.0, 16.0));
        }
        let mover = world.add(&shape, (16.0, 0.0), ColliderDef::solid()).unwrap();
        let moved = world.move_by(mover, (0.0, 64.0)).unwrap();
        assert_eq!((moved.position, moved.hits.len()), (v(16.0, 64.0), 0));
        wall(&mut world, (16.0, 90.0, 16.0, 16.0));
        let moved = world.move_by(mover, (3.0, 64.0)).unwrap();
        assert_eq!((moved.position, moved.on_floor, moved.on_wall), (v(16.0, 74.0), true, true));
        assert_eq!(moved.slide((3.0, 64.0)), v(0.0, 0.0));
    }
}

#[test]
fn a_mover_stops_at_the_exact_difference() {
    let mut world = World::new();
    wall(&mut world, (-1e6, 100.0, 2e6, 0.01));
    let mover = hero(&mut world, (0.0, 0.0, 8.0, 8.0));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (start, motion) =
            (v(random.f64(), random.f64() * 90.0), v(random.f64() * 50.0, 93.0 + random.f64() * 1e5));
        world.set_position(mover, start).unwrap();
        assert_eq!(world.move_by(mover, motion).unwrap().position, v(start.x + motion.x, 92.0));
    }
}

#[test]
fn hits_come_in_order_and_name_their_tiles() {
    let mut world = World::new();
    let tiles = Shape::tiles(&[[0, 0, 0, 1], [1, 1, 1, 1]], (16.0, 16.0), &[]).unwrap();
    let grid = world.add(&tiles, (0.0, 0.0), level()).unwrap();
    let mover = hero(&mut world, (0.0, 0.0, 8.0, 8.0));
    let moved = world.move_by(mover, (80.0, 80.0)).unwrap();
    let hits: Vec<_> = moved.hits.iter().map(|hit| (hit.collider, hit.normal, hit.time)).collect();
    assert_eq!(hits[0], (grid, UP, 0.1));
    assert_eq!((hits.len(), hits[1].1), (2, v(-1.0, 0.0)));
    assert!((hits[1].2 - 0.5).abs() < 1e-12);
    assert_eq!(moved.hits[1].part, Some(Part::Tile { column: 3, row: 0 }));
    assert_eq!((moved.position, moved.floor, moved.floor_normal), (v(40.0, 8.0), Some(grid), Some(UP)));
}

#[test]
fn stop_bounce_and_dry_run() {
    let mut world = World::new();
    wall(&mut world, (-100.0, 18.0, 200.0, 4.0));
    add_box(&mut world, (-100.0, 5.0, 200.0, 9.0), ColliderDef::trigger());
    let mover = hero(&mut world, (0.0, -10.0, 8.0, 8.0));
    let before = world.state_hash();
    let dry = |world: &mut World, response| {
        world.move_with(mover, (40.0, 40.0), MoveOptions::new().response(response).dry_run(true)).unwrap()
    };
    assert_eq!(dry(&mut world, Response::Slide).position, v(40.0, 10.0));
    assert_eq!(dry(&mut world, Response::Stop).position, v(20.0, 10.0));
    let bounced = dry(&mut world, Response::Bounce);
    assert_eq!((bounced.position, bounced.on_floor, bounced.hits.len()), (v(40.0, -10.0), true, 1));
    assert_eq!(world.state_hash(), before);
    assert_eq!(kinds(&mut world, 0.0), []);
}

#[test]
fn triggers_and_damage_are_met_on_the_path_really_travelled() {
    let mut world = World::new();
    wall(&mut world, (-100.0, 10.0, 300.0, 4.0));
    let on_path = add_box(&mut world, (50.0, 5.0, 2.0, 2.0), ColliderDef::trigger());
    let spikes = add_box(&mut world, (30.0, 9.0, 2.0, 1.0), ColliderDef::damage());
    // On the straight line to the goal, and on the straight line to where it ends.
    add_box(&mut world, (50.0, 50.0, 8.0, 8.0), ColliderDef::trigger());
    add_box(&mut world, (70.0, -3.0, 2.0, 2.0), ColliderDef::trigger());
    let mover = hero(&mut world, (0.0, -18.0, 8.0, 8.0));
    world.move_by(mover, (100.0, 100.0)).unwrap();
    let events: Vec<_> =
        world.step(0.0).unwrap().iter().map(|event| (event.kind, event.a, event.b, event.time)).collect();
    let wanted = [(EventKind::Hit, spikes), (EventKind::Enter, on_path), (EventKind::Exit, on_path)];
    assert_eq!(events, wanted.map(|(kind, a)| (kind, a, mover, 0.0)));
}

#[test]
fn a_mover_inside_a_floor_is_pushed_out_and_goes_on() {
    for mut world in floors(0.0) {
        let mover = hero(&mut world, (12.0, 29.0, 8.0, 8.0));
        let moved = world.move_by(mover, (5.0, 0.0)).unwrap();
        assert_eq!((moved.position, moved.started_inside, moved.on_floor), (v(17.0, 24.0), true, true));
        assert!(!world.move_by(mover, (5.0, 0.0)).unwrap().started_inside);
    }
}

#[test]
fn a_buried_mover_gets_out_a_bounded_amount_at_a_time() {
    let mut world = World::new();
    wall(&mut world, (-1000.0, 0.0, 2000.0, 1000.0));
    let mover = hero(&mut world, (0.0, 152.0, 8.0, 8.0));
    for turn in 1..=10 {
        let moved = world.move_by(mover, (0.0, 5.0)).unwrap();
        assert_eq!((moved.position, moved.started_inside), (v(0.0, 152.0 - 16.0 * f64::from(turn)), true));
    }
}

#[test]
fn a_squeezed_mover_is_not_pushed_through_a_thin_wall() {
    let mut world = World::new();
    wall(&mut world, (-100.0, -100.0, 102.0, 200.0));
    wall(&mut world, (8.0, -100.0, 0.5, 200.0));
    let mover = hero(&mut world, (0.0, 0.0, 8.0, 8.0));
    for _ in 0..5 {
        assert_eq!(world.move_by(mover, (1.0, 0.0)).unwrap().position.x, 0.0);
    }
}

#[test]
fn one_ways_block_only_what_began_on_their_side() {
    let kinds = [(1, TileKind::full().one_way(UP))];
    let platforms = [
        (rect(64.0, 16.0), level().one_way(UP)),
        (Shape::tiles(&[[1; 4]], (16.0, 16.0), &kinds).unwrap(), level()),
    ];
    for (platform, def) in platforms {
        for shape in [rect(8.0, 8.0), circle(4.0).translated(4.0, 4.0).unwrap()] {
            let mut world = World::new();
            world.add(&platform, (0.0, 0.0), def).unwrap();
            let mover = world.add(&shape, (4.0, 30.0), ColliderDef::solid()).unwrap();
            assert_eq!(world.move_by(mover, (0.0, -37.0)).unwrap().position, v(4.0, -7.0));
            // Its feet are a pixel short of the top, so it is not lifted, and nothing snags it.
            let moved = world.move_by(mover, (40.0, 0.5)).unwrap();
            assert_eq!((moved.position, moved.on_floor, moved.started_inside), (v(44.0, -6.5), false, false));
            world.move_by(mover, (0.0, -20.0)).unwrap();
            let moved = world.move_by(mover, (-30.0, 100.0)).unwrap();
            assert_eq!((moved.position, moved.on_floor), (v(14.0, -8.0), true));
            let dropped = world
                .move_with(mover, (0.0, 1.0), MoveOptions::from(Platformer::new().snap(4.0)).drop(true))
                .unwrap();
            assert_eq!((dropped.position, dropped.on_floor), (v(14.0, -7.0), false));
            assert_eq!(world.move_by(mover, (0.0, 1.0)).unwrap().position, v(14.0, -6.0));
        }
    }
}

#[test]
fn a_one_way_pushes_nothing_out() {
    let mut world = World::new();
    add_box(&mut world, (0.0, -10.0, 30.0, 30.0), level().one_way((1.0, 0.0)));
    let mover = hero(&mut world, (14.0, 0.0, 8.0, 8.0));
    assert_eq!(world.move_by(mover, (-2.0, 0.0)).unwrap().position.x, 12.0);
    world.move_by(mover, (40.0, 0.0)).unwrap();
    assert_eq!(world.move_by(mover, (-40.0, 0.0)).unwrap().position.x, 30.0);
}

#[test]
fn only_solids_that_it_meets_block_a_mover() {
    let mut world = World::new();
    let mover = hero(&mut world, (0.0, 0.0, 8.0, 8.0));
    let shield = add_box(&mut world, (8.0, 0.0, 2.0, 8.0), ColliderDef::solid().parent(mover));
    add_box(&mut world, (20.0, 0.0, 8.0, 8.0), level().layer("ghost"));
    add_box(&mut world, (40.0, 0.0, 8.0, 8.0), level().enabled(false));
    let other = hero(&mut world, (60.0, 0.0, 8.0, 8.0));
    world.set_collides("ghost", "default", false).unwrap();
    let moved = world.move_by(mover, (100.0, 0.0)).unwrap();
    assert_eq!((moved.position.x, moved.hits[0].collider), (52.0, other));
    assert_eq!(
        (world.position(other).unwrap().x, world.world_pose(shield).unwrap().position().x),
        (60.0, 60.0)
    );
    assert_eq!(world.query_point((53.0, 1.0), Filter::new()).unwrap(), [mover]);
}

#[test]
fn whole_pixels_keep_the_remainder() {
    let mut world = World::new();
    polygon(&mut world, &[(100.0, 8.0), (200.0, -30.0), (200.0, 8.0)]);
    wall(&mut world, (-100.0, 8.0, 300.0, 8.0));
    let mover = hero(&mut world, (0.0, 0.0, 8.0, 8.0));
    let options = MoveOptions::from(Platformer::new().snap(2.0)).whole_pixels(true);
    let mut walk = |count: u32, step: f64| {
        for _ in 0..count {
            let moved = world.move_with(mover, (step, 0.3), options).unwrap();
            assert!(moved.position.x.fract() == 0.0 && moved.position.y.fract() == 0.0, "{moved:?}");
            assert!(moved.on_floor && !moved.started_inside, "{moved:?}");
        }
        world.position(mover).unwrap().x
    };
    assert_eq!(walk(10, 0.5), 5.0);
    assert_eq!(walk(20, -0.5), -5.0);
    assert!((walk(620, 0.25) - 150.0).abs() <= 1.0);
    assert!(walk(600, -0.25).abs() <= 1.0);
}

#[test]
fn up_can_point_the_other_way() {
    let mut world = World::new();
    world.set_up((0.0, 1.0)).unwrap();
    wall(&mut world, (-50.0, -10.0, 100.0, 10.0));
    wall(&mut world, (-50.0, 30.0, 100.0, 10.0));
    let mover = hero(&mut world, (0.0, 10.0, 8.0, 8.0));
    assert!(world.move_with(mover, (1.0, -50.0), Platformer::new()).unwrap().on_floor);
    let moved = world.move_with(mover, (1.0, 50.0), Platformer::new()).unwrap();
    assert!(moved.on_ceiling && !moved.on_floor);
}

#[test]
fn standing_up_under_a_ceiling_does_not_fit() {
    let mut world = World::new();
    wall(&mut world, (0.0, 32.0, 100.0, 8.0));
    wall(&mut world, (0.0, 15.0, 40.0, 8.0));
    add_box(&mut world, (40.0, 15.0, 60.0, 8.0), level().one_way(UP));
    let mover = hero(&mut world, (10.0, 26.0, 8.0, 6.0));
    assert!(world.fits(mover, (10.0, 26.0)).unwrap() && !world.fits(mover, (10.0, 27.0)).unwrap());
    assert!(!world.fits_shape(mover, &rect(8.0, 11.0), (10.0, 21.0)).unwrap());
    assert!(world.fits_shape(mover, &rect(8.0, 9.0), (10.0, 23.0)).unwrap());
    assert!(world.fits_shape(mover, &rect(8.0, 11.0), (50.0, 21.0)).unwrap());
    let preview = add_box(&mut world, (0.0, 0.0, 20.0, 4.0), level().enabled(false));
    assert!(world.fits(preview, (20.0, 28.0)).unwrap() && !world.fits(preview, (20.0, 28.0, 0.1)).unwrap());
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut world = World::new();
    let mover = hero(&mut world, (9e7, 0.0, 8.0, 8.0));
    for x in 1..5 {
        add_box(&mut world, (9e7 + 20.0 * f64::from(x), 0.0, 2.0, 2.0), ColliderDef::trigger());
    }
    world.set_max_results(3);
    let before = world.state_hash();
    let mut refusal = |motion, options: MoveOptions| world.move_with(mover, motion, options).unwrap_err();
    assert_eq!(refusal((f64::NAN, 0.0), MoveOptions::new()).argument(), "motion");
    assert_eq!(refusal((0.0, 1.5e8), MoveOptions::new()).kind(), ErrorKind::Limit);
    assert_eq!(refusal((1.0, 0.0), Platformer::new().max_slope(45.0).into()).argument(), "max_slope");
    assert_eq!(refusal((1.0, 0.0), Platformer::new().snap(-1.0).into()).argument(), "snap");
    assert_eq!(
        refusal((1.0, 0.0), MoveOptions::from(Response::Stop).platformer(Platformer::new())).argument(),
        "response"
    );
    assert_eq!(refusal((200.0, 0.0), MoveOptions::new()).argument(), "max_results");
    assert_eq!(world.state_hash(), before);
    assert_eq!(world.query_point((9e7 + 1.0, 1.0), Filter::new()).unwrap(), [mover]);
}

#[test]
fn one_long_slide_follows_a_curve_as_far_as_many_short_ones() {
    let ring = (0..400).map(|at| v(200.0, 0.0).rotated(std::f64::consts::TAU * f64::from(at) / 400.0));
    let outside = [(-300.0, -300.0), (300.0, -300.0), (300.0, 300.0), (-300.0, 300.0)].map(|(x, y)| v(x, y));
    let bowl = Shape::polygon_with_holes(outside, [ring.collect::<Vec<_>>()]).unwrap();
    let [long, short] = [1, 400].map(|moves| {
        let mut world = World::new();
        world.add(&bowl, (0.0, 0.0), level()).unwrap();
        let ball = world.add(&circle(4.0), (0.0, 190.0), ColliderDef::solid()).unwrap();
        (0..moves).for_each(|_| _ = world.move_by(ball, (400.0 / f64::from(moves), 0.0)).unwrap());
        world.position(ball).unwrap()
    });
    assert!(long.y < 60.0 && long.distance(short) < 1e-3, "{long} {short}");
}

#[test]
fn a_mask_of_stripes_slides_between_those_of_another() {
    for along in [v(1.0, 0.0), v(0.0, 1.0)] {
        let across = |x: u32, y: u32| if along.x == 1.0 { y } else { x };
        let stripes =
            |phase| Shape::pixels(&Mask::from_fn(256, 256, |x, y| across(x, y) % 2 == phase).unwrap());
        let mut world = World::new();
        world.add(&stripes(1), (0.0, 0.0), level()).unwrap();
        let comb = world.add(&stripes(0), (0.0, 0.0), ColliderDef::solid()).unwrap();
        assert_eq!(world.move_by(comb, (40.0, 40.0)).unwrap().position, along * 40.0);
    }
}
