//! Moving solids, by call and by velocity.

use hitkit::{ColliderDef, EventKind, Platformer, World};

use crate::scene::*;

#[test]
fn a_lift_carries_its_rider_up_and_down() {
    for by_velocity in [false, true] {
        let mut world = World::new();
        let lift = wall(&mut world, (0.0, 100.0, 40.0, 4.0));
        let rider = hero(&mut world, (10.0, 92.0, 8.0, 8.0));
        for (dy, feet) in [(-3.0, 40.0), (3.0, 100.0)] {
            for _ in 0..20 {
                if by_velocity {
                    world.set_velocity(lift, Some(v(0.0, dy * 4.0))).unwrap();
                    assert_eq!(kinds(&mut world, 0.25), []);
                } else {
                    let moved = world.move_solid(lift, (0.0, dy)).unwrap();
                    assert_eq!((moved.carried, moved.pushed, moved.crushed), (vec![rider], vec![], vec![]));
                }
                assert_eq!(world.move_with(rider, (0.0, 0.5), Platformer::new()).unwrap().floor, Some(lift));
            }
            assert_eq!(world.position(rider).unwrap(), v(10.0, feet - 8.0));
        }
    }
}

#[test]
fn a_rising_one_way_catches_a_faller_in_either_order() {
    for platform_first in [false, true] {
        let mut world = World::new();
        let platform = add_box(&mut world, (0.0, 50.0, 40.0, 4.0), level().one_way(UP));
        let faller = hero(&mut world, (10.0, 38.0, 8.0, 10.0));
        let below = hero(&mut world, (25.0, 45.0, 8.0, 8.0));
        for turn in [platform_first, !platform_first] {
            if turn {
                drop(world.move_solid(platform, (0.0, -6.0)).unwrap())
            } else {
                drop(world.move_by(faller, (0.0, 1.0)).unwrap())
            }
        }
        assert_eq!((world.position(faller).unwrap().y, world.position(below).unwrap().y), (34.0, 45.0));
    }
}

#[test]
fn the_crushed_are_left_touching_the_wall() {
    for push in [6.0, 600.0] {
        let mut world = World::new();
        wall(&mut world, (20.0, -20.0, 1.0, 50.0));
        let pusher = wall(&mut world, (0.0, 0.0, 10.0, 8.0));
        let victim = hero(&mut world, (10.0, 0.0, 8.0, 8.0));
        let moved = world.move_solid(pusher, (push, 0.0)).unwrap();
        assert_eq!((moved.pushed, moved.crushed), (vec![victim], vec![victim]));
        assert_eq!(
            (world.position(victim).unwrap(), world.position(pusher).unwrap().x),
            (v(12.0, 0.0), push)
        );
    }
}

#[test]
fn a_step_reports_the_crushed_for_as_long_as_it_goes_on() {
    let mut world = World::new();
    wall(&mut world, (20.0, -50.0, 1.0, 100.0));
    let pusher = add_box(&mut world, (0.0, -40.0, 10.0, 80.0), level().velocity((2.0, 0.0)));
    let victim = hero(&mut world, (10.0, 0.0, 8.0, 8.0));
    assert_eq!(kinds(&mut world, 1.0), []);
    for _ in 0..2 {
        let events: Vec<_> =
            world.step(1.0).unwrap().iter().map(|event| (event.kind, event.a, event.b)).collect();
        assert_eq!(events, [(EventKind::Crushed, victim, pusher)]);
    }
}

#[test]
fn a_one_way_lift_and_a_scraping_wall_crush_nobody() {
    let mut world = World::new();
    wall(&mut world, (-50.0, -20.0, 100.0, 10.0));
    wall(&mut world, (20.0, -10.0, 5.0, 10.0));
    let lift = add_box(&mut world, (0.0, 8.0, 40.0, 4.0), level().one_way(UP));
    let rider = hero(&mut world, (10.0, 0.0, 8.0, 8.0));
    assert_eq!(world.move_solid(lift, (0.0, -5.0)).unwrap().crushed, []);
    assert_eq!(world.move_solid(lift, (6.0, -1.0)).unwrap().crushed, []);
    assert_eq!(world.position(rider).unwrap(), v(12.0, -6.0));
    assert_eq!(world.move_solid(lift, (0.0, -9.0)).unwrap().crushed, []);
    assert_eq!(world.position(rider).unwrap(), v(12.0, -10.0));
}

#[test]
fn a_push_goes_up_a_ramp_and_along_a_row() {
    let mut world = World::new();
    polygon(&mut world, &[(18.0, 8.0), (118.0, -42.0), (118.0, 8.0)]);
    let pusher = wall(&mut world, (0.0, -50.0, 10.0, 58.0));
    let victim = hero(&mut world, (10.0, 0.0, 8.0, 8.0));
    assert_eq!(world.move_solid(pusher, (20.0, 0.0)).unwrap().crushed, []);
    assert_near(world.position(victim).unwrap(), v(30.0, -10.0));

    let mut world = World::new();
    let pusher = wall(&mut world, (0.0, 0.0, 10.0, 8.0));
    let row = [12.0, 20.0, 31.0].map(|x| hero(&mut world, (x, 0.0, 8.0, 8.0)));
    let top = hero(&mut world, (20.0, -8.0, 8.0, 8.0));
    let moved = world.move_solid(pusher, (10.0, 0.0)).unwrap();
    assert_eq!((moved.carried, moved.pushed, moved.crushed), (vec![top], row.to_vec(), vec![]));
    assert_eq!(
        [row[0], row[1], row[2], top].map(|id| world.position(id).unwrap().x),
        [20.0, 28.0, 36.0, 28.0]
    );
}

#[test]
fn riders_side_by_side_move_once_and_stay_in_a_trigger_that_moves_with_them() {
    let mut world = World::new();
    let platform = wall(&mut world, (0.0, 8.0, 40.0, 4.0));
    add_box(&mut world, (0.0, -8.0, 40.0, 8.0), ColliderDef::trigger().parent(platform));
    let riders = [4.0, 12.0].map(|x| hero(&mut world, (x, 0.0, 8.0, 8.0)));
    assert_eq!(kinds(&mut world, 0.0), [EventKind::Enter; 2]);
    for dx in [100.0, -300.0] {
        assert_eq!(world.move_solid(platform, (dx, 7.0)).unwrap().carried, riders);
    }
    assert_eq!(riders.map(|id| world.position(id).unwrap()), [v(-196.0, 14.0), v(-188.0, 14.0)]);
    assert_eq!(kinds(&mut world, 0.0), []);
}

#[test]
fn a_paddle_strikes_a_ball_and_a_lift_holds_a_crate() {
    let mut world = World::new();
    let paddle = add_box(&mut world, (0.0, -20.0, 4.0, 40.0), level().velocity((100.0, 0.0)));
    let ball = world
        .add(&circle(2.0), (10.0, 0.0), ColliderDef::solid().velocity((0.0, 0.0)).restitution(1.0))
        .unwrap();
    let event = world.step(0.1).unwrap()[0];
    assert_eq!((event.kind, event.a, event.b, event.normal), (EventKind::Contact, ball, paddle, v(1.0, 0.0)));
    assert_eq!(world.velocity(ball).unwrap(), Some(v(200.0, 0.0)));

    for speed in [-60.0, 60.0] {
        let mut world = World::new();
        world.set_gravity((0.0, 900.0)).unwrap();
        let lift = add_box(&mut world, (0.0, 20.0, 40.0, 4.0), level().velocity((5.0, speed)));
        let load = add_box(&mut world, (10.0, 0.0, 8.0, 8.0), ColliderDef::solid().velocity((0.0, 0.0)));
        let contacts: usize = (0..120).map(|_| kinds(&mut world, 1.0 / 60.0).len()).sum();
        let offset = world.position(load).unwrap() - world.position(lift).unwrap();
        assert!(contacts == 1 && (offset.y + 8.0).abs() < 1e-6 && offset.x > 8.0, "{contacts}, {offset}");
    }
}
