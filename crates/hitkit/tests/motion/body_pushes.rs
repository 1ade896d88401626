//! Bodies that platforms, riders and other bodies push.

use hitkit::{ColliderId, EventKind, Shape, Vec2, World};

use crate::body_scene::*;
use crate::scene::*;

fn crushes(world: &mut World) -> usize {
    kinds(world, DT).into_iter().filter(|&kind| kind == EventKind::Crushed).count()
}

fn heap(world: &mut World, shape: &Shape, count: u32, columns: u32, bottom: f64) -> Vec<ColliderId> {
    let mut random = fastrand::Rng::with_seed(1);
    let add = |at: u32| {
        let at =
            (10.0 + 15.0 * f64::from(at % columns) + random.f64(), bottom - 12.0 * f64::from(at / columns));
        world.add(shape, at, body((0.0, 0.0)).friction(0.3)).unwrap()
    };
    (0..count).map(add).collect()
}

#[test]
fn a_moved_wall_ploughs_a_heap_and_crushes_nothing() {
    for shape in [circle(6.0), rect(12.0, 12.0).centered()] {
        for (count, columns, pace) in [(6, 2, 2.0), (40, 10, 1.0), (40, 10, 6.7), (40, 10, 30.0)] {
            let mut world = with_gravity();
            wall(&mut world, (-100.0, 0.0, 5000.0, 16.0));
            let plough = wall(&mut world, (-20.0, -400.0, 10.0, 400.0));
            let bodies = heap(&mut world, &shape, count, columns, -6.0);
            for frame in 0..90 {
                assert_eq!(world.move_solid(plough, (pace, 0.0)).unwrap().crushed, [], "{pace} at {frame}");
                assert!(deepest_overlap(&world) < 3.0, "{pace} at {frame}: {}", deepest_overlap(&world));
                assert_eq!(crushes(&mut world), 0);
                let face = world.position(plough).unwrap().x + 10.0;
                assert!(bodies.iter().all(|&id| world.position(id).unwrap().x > face + 5.999), "{pace}");
            }
        }
    }
}

#[test]
fn a_moved_wall_takes_a_row_and_its_load_along_and_crushes_it_at_a_wall() {
    let mut world = with_gravity();
    wall(&mut world, (-100.0, 0.0, 500.0, 16.0));
    wall(&mut world, (200.0, -100.0, 1.0, 100.0));
    let pusher = wall(&mut world, (-10.0, -10.0, 10.0, 10.0));
    let row = [0.0, 16.0, 32.0].map(|x| add_box(&mut world, (x, -16.0, 16.0, 16.0), body((0.0, 0.0))));
    let load = add_box(&mut world, (20.0, -24.0, 8.0, 8.0), body((0.0, 0.0)));
    let rider = hero(&mut world, (36.0, -24.0, 8.0, 8.0));
    run(&mut world, 60);
    let moved = world.move_solid(pusher, (100.0, 0.0)).unwrap();
    assert_eq!((moved.pushed, moved.carried, moved.crushed), (row.to_vec(), vec![load, rider], vec![]));
    for (id, x) in [(row[0], 100.0), (row[2], 132.0), (load, 120.0), (rider, 136.0)] {
        assert!((world.position(id).unwrap().x - x).abs() < 1e-6, "{x}");
    }
    assert!(world.move_solid(pusher, (70.0, 0.0)).unwrap().crushed.contains(&row[0]));
    let [a, b, c] = row.map(|id| world.position(id).unwrap().x);
    assert!(b - a > 11.99 && c - b > 11.99 && c <= 184.0, "{a} {b} {c}");
}

#[test]
fn a_block_goes_through_a_ball_pit() {
    for (by_velocity, speed) in [true, false]
        .into_iter()
        .flat_map(|it| [v(40.0, 0.0), v(0.0, -30.0), v(0.0, -200.0)].map(|speed| (it, speed)))
    {
        let mut world = with_gravity();
        for bounds in [(0.0, 0.0, 200.0, 8.0), (-1.0, -2000.0, 1.0, 2000.0), (200.0, -2000.0, 1.0, 2000.0)] {
            wall(&mut world, bounds);
        }
        let block = wall(&mut world, (60.0, -20.0, 30.0, 20.0));
        let balls = heap(&mut world, &circle(6.0), 65, 13, -30.0);
        run(&mut world, 200);
        world.set_velocity(block, by_velocity.then_some(speed)).unwrap();
        for frame in 0..60 {
            let scene = format!("{speed}, {by_velocity}, frame {frame}");
            assert!(
                by_velocity || world.move_solid(block, speed * DT).unwrap().crushed.is_empty(),
                "{scene}"
            );
            assert_eq!(crushes(&mut world), 0, "{scene}");
            assert!(deepest_overlap(&world) < 3.001, "{scene}: {}", deepest_overlap(&world));
            assert!(balls.iter().all(|&id| velocity(&world, id).length() < 900.0), "{scene}");
        }
    }
}

#[test]
fn a_rider_meets_a_crate_on_a_ledge_by_their_masses() {
    for (mass, has_wall) in [(1000.0, false), (1000.0, true), (1.0, true)] {
        let mut world = with_gravity();
        add_box(&mut world, (0.0, 0.0, 100.0, 8.0), level().velocity((40.0, 0.0)));
        wall(&mut world, (130.0, -4.0, 100.0, 2.0));
        if has_wall {
            wall(&mut world, (136.0, -60.0, 8.0, 56.0));
        }
        let rider = add_box(&mut world, (80.0, -16.0, 16.0, 16.0), body((0.0, 0.0)));
        let heavy =
            add_box(&mut world, (120.0, -20.0, 16.0, 16.0), body((0.0, 0.0)).mass(mass).friction(1.0));
        assert_eq!((0..90).map(|_| crushes(&mut world)).sum::<usize>(), 0);
        assert!(world.position(heavy).unwrap().distance(v(120.0, -20.0)) < 0.01);
        assert!(world.position(rider).unwrap().distance(v(104.0, -16.0)) < 0.01);
        assert!(velocity(&world, rider).distance(v(-40.0, 0.0)) < 0.01);
    }
}

#[test]
fn a_crate_dropped_on_a_rider_rides_too() {
    for speed in [v(0.0, -100.0), v(0.0, 100.0), v(100.0, 0.0), v(-60.0, 60.0)] {
        let mut world = with_gravity();
        let lift = add_box(&mut world, (-500.0, 0.0, 900.0, 8.0), level().velocity(speed));
        let below = add_box(&mut world, (-150.0, -16.0, 300.0, 16.0), body((0.0, 0.0)));
        let above = add_box(&mut world, (0.0, -100.0, 16.0, 16.0), body((0.0, 0.0)));
        assert_eq!(run(&mut world, 120), 2);
        assert_near(world.position(below).unwrap() - world.position(lift).unwrap(), v(350.0, -16.0));
        assert!((world.position(above).unwrap().y - world.position(lift).unwrap().y + 32.0).abs() < 1e-6);
        assert_near(velocity(&world, above), Vec2::ZERO);
    }
}

#[test]
fn a_lift_wakes_a_tall_stack_that_stands_beside_another() {
    for speed in [-60.0, 60.0] {
        let mut world = with_gravity();
        let lift = wall(&mut world, (0.0, 0.0, 16.0, 8.0));
        wall(&mut world, (16.5, 0.0, 16.0, 8.0));
        let mut stack = |x| {
            [1.0, 2.0, 3.0, 4.0]
                .map(|row| add_box(&mut world, (x, -16.0 * row, 16.0, 16.0), body((0.0, 0.0))))
        };
        let (riding, standing) = (stack(0.0), stack(16.5));
        run(&mut world, 60);
        world.set_velocity(lift, Some(v(0.0, speed))).unwrap();
        for frame in 1..=90 {
            assert_eq!(crushes(&mut world), 0);
            assert_near(world.position(riding[3]).unwrap(), v(0.0, -64.0 + speed * DT * f64::from(frame)));
        }
        assert_near(world.position(standing[3]).unwrap(), v(16.5, -64.0));
    }
}

#[test]
fn stats_count_the_carrying_of_a_step() {
    let mut world = World::new();
    add_box(&mut world, (0.0, 0.0, 900.0, 8.0), level().velocity((10.0, -30.0)));
    (0..30).for_each(|at| _ = hero(&mut world, (20.0 * f64::from(at), -10.0, 10.0, 10.0)));
    run(&mut world, 2);
    assert!(world.stats().candidate_pairs >= 30 && world.stats().exact_tests >= 30);
}

#[test]
fn a_ball_bounces_off_crates_that_only_touch_a_wall() {
    for (gravity, count, wait) in [(0.0, 1, 0), (900.0, 1, 0), (0.0, 3, 60), (900.0, 3, 60)] {
        let mut world = World::new();
        world.set_gravity((0.0, gravity)).unwrap();
        wall(&mut world, (-900.0, 0.0, 2000.0, 8.0));
        wall(&mut world, (116.0, -50.0, 8.0, 50.0));
        for at in 0..count {
            add_box(&mut world, (100.0 - 16.0 * f64::from(at), -16.0, 16.0, 16.0), body((0.0, 0.0)));
        }
        run(&mut world, wait);
        let ball = world
            .add(&circle(4.0), (0.0, -8.0), body((300.0, 0.0)).restitution(0.9).gravity_scale(0.0))
            .unwrap();
        run(&mut world, 60);
        assert_near(velocity(&world, ball), v(-270.0, 0.0));
    }
}

#[test]
fn a_shove_takes_bodies_past_their_speed_cap_while_it_lasts() {
    for count in [1, 3] {
        let mut world = World::new();
        let truck = add_box(&mut world, (0.0, 0.0, 16.0, 16.0), body((300.0, 0.0)).mass(100.0));
        let add = |at| {
            add_box(
                &mut world,
                (30.0 + 16.0 * f64::from(at), 0.0, 16.0, 16.0),
                body((0.0, 0.0)).max_speed(50.0),
            )
        };
        let last = (0..count).map(add).collect::<Vec<_>>()[count as usize - 1];
        run(&mut world, 60);
        let before = world.position(last).unwrap();
        run(&mut world, 1);
        assert_near((world.position(last).unwrap() - before) / DT, velocity(&world, last));
        assert!(velocity(&world, last).distance(v(30_000.0 / f64::from(100 + count), 0.0)) < 5.0);
        world.remove(truck).unwrap();
        run(&mut world, 1);
        assert_near(velocity(&world, last), v(50.0, 0.0));
    }
}

#[test]
fn a_crushed_crate_is_not_put_out_through_the_next() {
    let mut world = with_gravity();
    wall(&mut world, (-100.0, 0.0, 500.0, 16.0));
    wall(&mut world, (48.0, -100.0, 8.0, 100.0));
    let press = wall(&mut world, (-40.0, -100.0, 40.0, 100.0));
    let row = [0.0, 16.0, 32.0].map(|x| add_box(&mut world, (x, -16.0, 16.0, 16.0), body((0.0, 0.0))));
    let mut is_crushed = false;
    for pace in [[0.5; 44], [-0.5; 44], [0.0; 44]].concat() {
        is_crushed |= world.move_solid(press, (pace, 0.0)).unwrap().crushed.contains(&row[0]);
        run(&mut world, 1);
        let [a, b, c] = row.map(|id| world.position(id).unwrap().x);
        assert!(b - a > 11.8 && c - b > 11.8 && c <= 32.0, "{a} {b} {c}");
    }
    assert!(is_crushed && deepest_overlap(&world) < 0.2);
}

#[test]
fn a_pile_that_was_put_on_one_spot_is_swept_up_whole() {
    let comb = Shape::tiles(&[[1, 0, 1, 0], [1, 1, 1, 1], [1, 1, 0, 1]], (4.0, 4.0), &[]).unwrap();
    for shape in [rect(16.0, 16.0), circle(8.0).translated(8.0, 8.0).unwrap(), comb] {
        for (count, spread) in [(64, 4.0), (300, 10.0), (300, 40.0)] {
            let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(1));
            let plough = wall(&mut world, (-12.0, -100.0, 10.0, 300.0));
            let add =
                |_| world.add(&shape, v(random.f64(), random.f64()) * spread, body((0.0, 0.0))).unwrap();
            let pile: Vec<_> = (0..count).map(add).collect();
            let moved = world.move_solid(plough, (62.0, 0.0)).unwrap();
            assert_eq!((&moved.pushed, moved.crushed), (&pile, vec![]), "{count} of {shape:?}");
            assert!(pile.iter().all(|&id| (59.999..80.0).contains(&world.position(id).unwrap().x)));
        }
    }
}

#[test]
fn such_a_pile_still_pushes_what_is_ahead_of_it() {
    let mut world = World::new();
    let plough = wall(&mut world, (-12.0, -50.0, 10.0, 100.0));
    for at in 0..10 {
        add_box(&mut world, (0.5 * f64::from(at), 0.0, 16.0, 16.0), body((0.0, 0.0)));
    }
    let ahead = add_box(&mut world, (30.0, 0.0, 16.0, 16.0), body((0.0, 0.0)));
    assert_eq!(world.move_solid(plough, (42.0, 0.0)).unwrap().crushed, []);
    assert_near(world.position(ahead).unwrap(), v(56.0, 0.0));
}

#[test]
fn crates_that_were_put_in_each_other_are_not_crushed_in_the_open() {
    let mut random = fastrand::Rng::with_seed(2);
    for (scene, has_ramp) in (0..120).map(|scene| (scene, scene % 2 == 1)) {
        let mut world = with_gravity();
        wall(&mut world, (-100.0, 0.0, 900.0, 16.0));
        if has_ramp {
            polygon(&mut world, &[(80.0, 0.0), (580.0, -200.0), (580.0, 0.0)]);
        }
        let plough = wall(&mut world, (-15.0, -300.0, 10.0, 300.0));
        for _ in 0..2 + scene / 2 % 6 {
            add_box(&mut world, (40.0 * random.f64(), -16.0, 16.0, 16.0), body((0.0, 0.0)));
        }
        for frame in 0..50 {
            assert_eq!(
                world.move_solid(plough, (3.0, 0.0)).unwrap().crushed,
                [],
                "scene {scene}, frame {frame}"
            );
            assert_eq!(crushes(&mut world), 0, "scene {scene}, frame {frame}");
        }
    }
}
