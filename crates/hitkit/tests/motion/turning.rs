//! Solids that turn: doors, logs, see-saws and flippers, tanks, and bodies that spin.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;
use hitkit::{ColliderDef, ColliderId, EventKind, Mask, Motion, MoveOptions, Shape, Vec2, World};

use crate::scene::*;
use crate::walker::*;

const SOLID: ColliderDef<'static> = ColliderDef::solid();

fn body() -> ColliderDef<'static> {
    SOLID.velocity((0.0, 0.0))
}

fn falling() -> World {
    let mut world = World::new();
    world.set_gravity((0.0, 900.0)).unwrap();
    world
}

fn doors() -> [Shape; 3] {
    let pixels = Shape::pixels(&Mask::filled(100, 4).unwrap());
    let hinged = |door: Shape| door.translated(0.0, -2.0).unwrap();
    [hinged(rect(100.0, 4.0)), hinged(pixels), Shape::segment((0.0, 0.0), (100.0, 0.0)).unwrap()]
}

fn is_inside(world: &World, collider: ColliderId) -> bool {
    !world.overlapping(collider).unwrap().is_empty()
}

/// Where a collider is, as another sees it.
fn seen(world: &World, collider: ColliderId, from: ColliderId) -> Vec2 {
    world.world_pose(from).unwrap().to_local(world.position(collider).unwrap())
}

#[test]
fn a_door_keeps_what_it_pushes_in_front_of_it() {
    for (door, shape, by_step) in doors().iter().flat_map(|door| {
        [circle(6.0), rect(9.0, 9.0).centered()]
            .into_iter()
            .flat_map(move |it| [(door, it.clone(), false), (door, it, true)])
    }) {
        for (turn, frames) in [(0.02, 40), (0.2, 5), (1.0, 1)] {
            let mut world = World::new();
            let (door, hero) = (
                world.add(door, (0.0, 0.0), level()).unwrap(),
                world.add(&shape, (45.0, 20.0), SOLID).unwrap(),
            );
            for _ in 0..frames {
                if by_step {
                    world.set_angular_velocity(door, turn / DT).unwrap();
                    assert_eq!(world.step(DT).unwrap(), []);
                } else {
                    assert_eq!(world.move_solid(door, (0.0, 0.0, turn)).unwrap().crushed, []);
                }
                assert!(!is_inside(&world, hero) && seen(&world, hero, door).y > 4.0, "{shape:?} {turn}");
            }
            let at = seen(&world, hero, door);
            assert!(at.y < 9.0 && at.x > 45.0 && at.x < 60.0, "{at} {shape:?} {turn}");
        }
    }
}

#[test]
fn a_door_crushes_against_a_wall_and_pushes_nothing_through_it() {
    for def in [SOLID, body()] {
        let mut world = World::new();
        let door = world.add(&doors()[0], (0.0, 0.0), level().angular_velocity(3.0)).unwrap();
        world.add(&rect(1.0, 300.0), (-1.0, 0.0), level()).unwrap();
        world.add(&rect(300.0, 1.0), (0.0, 70.0), level()).unwrap();
        let hero = world.add(&circle(6.0), (30.0, 30.0), def).unwrap();
        let events: Vec<_> = (0..32).flat_map(|_| world.step(DT).unwrap()).collect();
        let crush = events.iter().find(|event| event.kind == EventKind::Crushed).unwrap();
        let at = world.position(hero).unwrap();
        assert!((crush.a, crush.b) == (hero, door) && at.x >= 6.0 - 1e-6 && at.y <= 64.0 + 1e-6, "{at}");
    }
}

#[test]
fn a_log_carries_its_rider_round() {
    let pixels =
        Shape::pixels(&Mask::from_shape(&circle(100.0), (100.0, 100.0), 200, 200).unwrap()).centered();
    for (log, hero) in [circle(100.0), pixels].iter().flat_map(|log| heroes().map(|hero| (log, hero))) {
        let mut world = World::new();
        world.add(log, (0.0, 0.0), level().angular_velocity(1.0)).unwrap();
        let mut walker = Walker::new(&mut world, &hero, (0.0, -100.0));
        assert_eq!(walker.walk(&mut world, 0.0, 30), 0, "{log:?} {hero:?}");
        assert!((walker.at(&world).x - 50.0).abs() < 6.0, "{} {log:?} {hero:?}", walker.at(&world));
        assert!(world.angle(walker.id).unwrap() == 0.0 && !is_inside(&world, walker.id));
    }
}

#[test]
fn a_see_saw_keeps_its_rider_where_it_stands() {
    let planks = [rect(200.0, 4.0).centered(), Shape::segment((-100.0, -2.0), (100.0, -2.0)).unwrap()];
    for (plank, def) in planks.iter().flat_map(|plank| [(plank, level()), (plank, level().one_way(UP))]) {
        for hero in heroes() {
            let mut world = World::new();
            let plank = world.add(plank, (0.0, 0.0), def).unwrap();
            let mut walker = Walker::new(&mut world, &hero, (70.0, -2.0));
            for frame in 0..160 {
                let turn = if (frame + 10) % 40 < 20 { 0.05 } else { -0.05 };
                assert_eq!(
                    world.move_solid(plank, (0.5, 0.0, turn)).unwrap().carried,
                    [walker.id],
                    "{frame}"
                );
                assert!(!is_inside(&world, walker.id) && walker.tick(&mut world, 0.0).on_floor);
            }
            assert!(walker.at(&world).distance(v(150.0, -2.0)) < 1.0, "{}", walker.at(&world));
        }
    }
}

#[test]
fn a_one_way_see_saw_lets_through_from_below() {
    let mut world = World::new();
    let plank = world.add(&rect(200.0, 4.0).centered(), (0.0, 0.0), level().one_way(UP)).unwrap();
    let hero = world.add(&circle(6.0), (70.0, 20.0), SOLID).unwrap();
    assert_eq!(world.move_solid(plank, (0.0, 0.0, 0.6)).unwrap().pushed, []);
    assert_eq!(world.move_solid(plank, (0.0, 0.0, -0.6)).unwrap().carried, [hero]);
    assert!((world.position(hero).unwrap().y + 8.0).abs() < 1e-6);
}

#[test]
fn a_ferris_wheel_carries_characters_and_crates_all_the_way_round() {
    for def in [SOLID, body(), body().friction(0.5)] {
        let mut world = falling();
        let wheel = world.add(&circle(5.0), (0.0, 0.0), level().angular_velocity(TAU / 6.0)).unwrap();
        let seat = level().parent(wheel).angular_velocity(-TAU / 6.0);
        let seat = world.add(&rect(60.0, 4.0).translated(-30.0, 0.0).unwrap(), (100.0, 0.0), seat).unwrap();
        let rider = world.add(&rect(10.0, 10.0), (95.0, -10.0), def).unwrap();
        (0..20).for_each(|_| _ = world.step(DT).unwrap());
        let start = seen(&world, rider, seat);
        for frame in 0..360 {
            assert_eq!(world.step(DT).unwrap(), []);
            let at = seen(&world, rider, seat);
            assert!((at.x - start.x).abs() < 2.0 && (at.y + 10.0).abs() < 0.01, "{frame} {at} {def:?}");
        }
    }
}

#[test]
fn a_flipper_launches_a_ball_at_any_rate() {
    for (rate, rested) in [(9.6, 0), (9.6, 1), (30.0, 1), (120.0, 0)] {
        for along in [20.0, 45.0, 75.0] {
            let mut world = falling();
            let flipper = world
                .add(&Shape::capsule((0.0, 0.0), (80.0, 0.0), 4.0).unwrap(), (0.0, 0.0, 0.4), level())
                .unwrap();
            let ball =
                world.add(&circle(6.0), v(along, -10.0).rotated(0.4), body().restitution(0.5)).unwrap();
            (0..rested).for_each(|_| _ = world.step(DT).unwrap());
            world.set_angular_velocity(flipper, -rate).unwrap();
            world.step(0.4 / rate).unwrap();
            world.set_angular_velocity(flipper, 0.0).unwrap();
            let velocity = world.velocity(ball).unwrap().unwrap();
            assert!((0.8..1.7).contains(&(-velocity.y / (rate * along))), "{rate} {along} {velocity}");
            assert!(!is_inside(&world, ball) && seen(&world, ball, flipper).y < 0.0);
        }
    }
}

#[test]
fn a_flipper_wakes_and_strikes_what_sleeps_in_its_arc() {
    let mut world = World::new();
    let (paddle, ball) = (
        world.add(&doors()[0], (0.0, 0.0), level()).unwrap(),
        world.add(&circle(3.0), (0.0, 50.0), body()).unwrap(),
    );
    (0..60).for_each(|_| _ = world.step(DT).unwrap());
    world.set_angular_velocity(paddle, PI / DT).unwrap();
    let contact = world.step(DT).unwrap()[0];
    assert!(
        (contact.kind, contact.a) == (EventKind::Contact, ball) && (contact.time - 0.47).abs() < 0.02,
        "{contact:?}"
    );
    assert!(world.velocity(ball).unwrap().unwrap().length() > 0.9 * 50.0 * PI / DT);
}

#[test]
fn a_wheel_gives_a_body_the_speed_of_its_rim() {
    for friction in [0.0, 1.0] {
        let mut world = falling();
        let wheel = world.add(&circle(1000.0), (0.0, 1000.0), level()).unwrap();
        let ball = world.add(&circle(6.0), (0.0, -6.0), body().friction(friction)).unwrap();
        (0..60).for_each(|_| _ = world.step(DT).unwrap());
        for (rate, speed) in [(0.1, 100.0), (-0.05, -50.0), (0.0, 0.0)] {
            world.set_angular_velocity(wheel, rate).unwrap();
            (0..3).for_each(|_| _ = world.step(DT).unwrap());
            assert!(
                world.velocity(ball).unwrap().unwrap().distance(v(speed, 0.0)) < 2.0,
                "{friction} {rate}"
            );
        }
    }
}

#[test]
fn bodies_tumble_in_a_drum_and_never_get_into_its_walls() {
    let square = |side: f64| [(-side, -side), (side, -side), (side, side), (-side, side)];
    let drum = Shape::polygon_with_holes(square(81.0), [square(80.0)]).unwrap();
    for seed in 0..12 {
        let (mut world, mut rng) = (falling(), Rng::with_seed(seed));
        let drum = world
            .add(&drum, (0.0, 0.0), level().angular_velocity([0.5, -2.0, 6.0][seed as usize % 3]))
            .unwrap();
        let shapes =
            [circle(6.0), rect(12.0, 8.0).centered(), Shape::capsule((-4.0, 0.0), (4.0, 0.0), 4.0).unwrap()];
        let bodies = Vec::from_iter((0..16).map(|index| {
            let def = body()
                .friction(rng.f64() * f64::from(rng.u8(..2)))
                .restitution(rng.f64() * f64::from(rng.u8(..2)) / 2.0);
            let at = v(f64::from(index % 4), f64::from(index / 4)) * 25.0 - v(40.0, 40.0);
            world.add(&shapes[rng.usize(..3)], at, def).unwrap()
        }));
        for frame in 0..240 {
            assert!(
                world.step(DT).unwrap().iter().all(|event| event.kind == EventKind::Contact),
                "{seed} {frame}"
            );
            assert!(
                !is_inside(&world, drum),
                "{seed} {frame} {}",
                world.explain(world.overlapping(drum).unwrap()[0], drum).unwrap()
            );
            assert!(
                bodies.iter().map(|&it| seen(&world, it, drum)).all(|at| at.x.abs().max(at.y.abs()) < 80.0)
            );
        }
    }
}

#[test]
fn a_crate_with_friction_rides_a_see_saw_and_one_without_slides_off() {
    for (def, friction) in [level(), level().one_way(UP)].into_iter().flat_map(|def| [(def, 0.0), (def, 1.0)])
    {
        let mut world = falling();
        let plank = world.add(&rect(200.0, 4.0).centered(), (0.0, 0.0), def).unwrap();
        let load = world.add(&rect(12.0, 12.0).centered(), (60.0, -30.0), body().friction(friction)).unwrap();
        let mut contacts = 0;
        for frame in 0..240 {
            world.set_angular_velocity(plank, 0.6 * libm::cos(f64::from(frame) / 30.0)).unwrap();
            contacts += world.step(DT).unwrap().len();
        }
        let at = seen(&world, load, plank);
        assert!(
            if friction > 0.0 { at.distance(v(60.0, -9.0)) < 6.0 && contacts == 1 } else { at.x > 100.0 },
            "{at} {contacts}"
        );
    }
}

#[test]
fn a_tank_turns_as_far_as_a_corridor_lets_it() {
    let mut world = World::new();
    for y in [-28.0, 12.0] {
        world.add(&rect(400.0, 16.0), (-200.0, y), level()).unwrap();
    }
    let tank = world.add(&rect(40.0, 20.0).centered(), (0.0, 1.5), SOLID).unwrap();
    let before = world.state_hash();
    let tried = world.move_with(tank, (1.0, 0.0, 0.5), MoveOptions::new().dry_run(true)).unwrap();
    assert_eq!(world.state_hash(), before);
    assert_eq!(world.move_by(tank, (1.0, 0.0, 0.5)).unwrap(), tried);
    for _ in 0..29 {
        let moved = world.move_by(tank, (1.0, 0.0, 0.1)).unwrap();
        let width = 40.0 * libm::sin(moved.angle) + 20.0 * libm::cos(moved.angle);
        assert!(width > 23.99 && !is_inside(&world, tank) && moved.angle == world.angle(tank).unwrap());
    }
    assert!((world.position(tank).unwrap().x - 30.0).abs() < 1e-6);
}

#[test]
fn a_tank_is_eased_off_a_wall_and_turns_all_the_way() {
    let walls = [
        rect(400.0, 16.0),
        Shape::pixels(&Mask::filled(400, 16).unwrap()),
        Shape::segment((0.0, 0.0), (400.0, 0.0)).unwrap(),
    ];
    for (wall, def) in walls.iter().flat_map(|wall| [(wall, level()), (wall, level().one_way(UP))]) {
        for (turn, frames) in [(FRAC_PI_2 / 16.0, 16), (FRAC_PI_2, 1)] {
            let mut world = World::new();
            world.add(wall, (-200.0, 10.0), def).unwrap();
            let tank = world.add(&rect(40.0, 20.0).centered(), (0.0, 0.0), SOLID).unwrap();
            (0..frames).for_each(|_| _ = world.move_by(tank, Motion::default().turn(turn)).unwrap());
            let pose = world.pose(tank).unwrap();
            assert!(
                (pose.angle() - FRAC_PI_2).abs() < 1e-12 && !is_inside(&world, tank),
                "{pose:?} {wall:?}"
            );
            assert!(pose.position().distance(v(0.0, 10.0 - 500f64.sqrt())) < 0.2, "{pose:?} {wall:?}");
        }
    }
}

#[test]
fn a_tank_that_starts_in_a_wall_gets_out_and_turns() {
    let mut world = World::new();
    world.add(&rect(200.0, 50.0), (-100.0, 0.0), level()).unwrap();
    let tank = world.add(&rect(20.0, 10.0).centered(), (0.0, -4.9), SOLID).unwrap();
    let moved = world.move_by(tank, (3.0, 0.0, 0.3)).unwrap();
    assert!(moved.started_inside && moved.angle == 0.3 && !is_inside(&world, tank), "{moved:?}");
    assert!((moved.position.x - 3.0).abs() < 1e-6 && moved.position.y > -8.0, "{moved:?}");
}

#[test]
fn a_tank_that_is_driven_at_random_never_ends_in_or_beyond_a_wall() {
    let square = [(-70.0, -70.0), (70.0, -70.0), (70.0, 70.0), (-70.0, 70.0), (-70.0, -70.0)];
    let rock = Shape::pixels(&Mask::from_shape(&circle(12.0), (12.0, 12.0), 24, 24).unwrap());
    let tanks = [
        rect(40.0, 20.0).centered(),
        rect(50.0, 2.0),
        Shape::sector(20.0, 0.5, 5.5).unwrap(),
        odd_heroes()[3].clone(),
    ];
    for seed in 0..24 {
        let (mut world, mut rng) = (World::new(), Rng::with_seed(seed));
        world.add(&Shape::polyline(square).unwrap(), (0.0, 0.0), level()).unwrap();
        world.add(&rock, (20.0, 30.0, rng.f64()), level()).unwrap();
        world.add(&circle(0.3), (-35.0, 30.0), level()).unwrap();
        let (tank, mut turned) = (world.add(&tanks[seed as usize % 4], (0.0, -20.0), SOLID).unwrap(), 0.0);
        for frame in 0..150 {
            let (before, turn) = (world.angle(tank).unwrap(), (rng.f64() - 0.4) * [0.3, 3.0][rng.usize(..2)]);
            let moved = world
                .move_by(tank, Motion::new(Vec2::from_angle(TAU * rng.f64()) * 30.0).turn(turn))
                .unwrap();
            assert!(!is_inside(&world, tank) && !moved.started_inside, "{seed} {frame}");
            assert!(moved.position.x.abs().max(moved.position.y.abs()) <= 70.0 + 1e-6, "{seed} {frame}");
            turned += (moved.angle - before) / turn;
        }
        assert!(turned > 100.0, "{seed} {turned}");
    }
}

#[test]
fn a_turret_strikes_along_the_turn_of_its_tank() {
    let mut world = World::new();
    let tank = world.add(&circle(8.0), (0.0, 0.0), SOLID).unwrap();
    world.add(&circle(2.0), (50.0, 0.0), ColliderDef::damage().parent(tank)).unwrap();
    let bat = world.add(&circle(2.0), (0.0, 50.0), SOLID).unwrap();
    world.move_by(tank, (-300.0, 0.0, PI)).unwrap();
    assert_eq!(Vec::from_iter(world.step(0.0).unwrap().iter().map(|hit| hit.b)), [bat]);
}

#[test]
fn a_body_spins_on_and_never_into_a_floor_or_through_another() {
    for def in [level(), level().one_way(UP)] {
        let mut world = falling();
        world.add(&rect(2000.0, 1.0), (-1000.0, 0.0), def).unwrap();
        let spinner =
            world.add(&rect(30.0, 6.0).centered(), (0.0, -40.0), body().angular_velocity(5.0)).unwrap();
        for _ in 0..120 {
            world.step(DT).unwrap();
            assert!(!is_inside(&world, spinner) && world.position(spinner).unwrap().y < 0.0);
        }
        assert!(
            (world.angle(spinner).unwrap() - 10.0).abs() < 1e-9
                && world.angular_velocity(spinner).unwrap() == 5.0
        );
    }
    let mut world = World::new();
    let bar = world.add(&doors()[0], (0.0, 0.0), body().mass(100.0).angular_velocity(60.0)).unwrap();
    let ball = world.add(&circle(3.0), (40.0, 20.0), body()).unwrap();
    for _ in 0..10 {
        world.step(DT).unwrap();
        assert!(seen(&world, ball, bar).y > 3.0);
    }
    assert!(world.angle(bar).unwrap() > 0.4 && world.position(ball).unwrap() != v(40.0, 20.0));
}

#[test]
fn a_revolving_door_leaves_none_of_a_crowd_inside_it() {
    let shapes = [circle(6.0), rect(12.0, 12.0).centered(), rect(10.0, 24.0).centered()];
    for seed in 0..60 {
        let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
        let door = world.add(&rect(120.0, 4.0).centered(), (0.0, 0.0), level()).unwrap();
        let mut crowd = Vec::new();
        for shape in shapes.iter().cycle().take(12) {
            let hero = world.add(shape, (rng.f64() * 100.0 - 50.0, rng.f64() * 100.0 - 50.0), SOLID).unwrap();
            if is_inside(&world, hero) { _ = world.remove(hero).unwrap() } else { crowd.push(hero) }
        }
        for frame in 0..40 {
            assert_eq!(world.move_solid(door, (0.0, 0.0, 0.1)).unwrap().crushed, [], "{seed} {frame}");
            for &hero in &crowd {
                let [a, b] = [hero, door].map(|it| (world.shape(it).unwrap(), world.world_pose(it).unwrap()));
                let depth = hitkit::contact(a.0, a.1, b.0, b.1).unwrap().map_or(0.0, |contact| contact.depth);
                assert!(depth < 0.05, "{seed} {frame} {depth}");
            }
        }
    }
}

#[test]
fn a_gondola_that_stays_level_pushes_only_what_it_meets() {
    for steps in [1, 10, 100] {
        let mut world = World::new();
        let wheel = world.add(&circle(2.0), (0.0, 0.0), level().angular_velocity(1.0)).unwrap();
        let gondola =
            world.add(&doors()[0], (100.0, 0.0), SOLID.parent(wheel).angular_velocity(-1.0)).unwrap();
        let [rider, below, clear] = [(150.0, -4.0), (150.0, 30.0), (170.0, 60.0)]
            .map(|at| world.add(&circle(2.0), at, SOLID).unwrap());
        for _ in 0..steps {
            assert_eq!(world.step(0.5 / f64::from(steps)).unwrap(), []);
        }
        let hinge = world.world_pose(gondola).unwrap().position();
        for (it, end) in [
            (rider, hinge + Vec2::new(50.0, -4.0)),
            (below, Vec2::new(150.0, hinge.y + 4.0)),
            (clear, Vec2::new(170.0, 60.0)),
        ] {
            let at = world.position(it).unwrap();
            assert!(at.distance(end) < 0.01, "{steps}: {at} {end}");
        }
    }
}

#[test]
fn a_dead_ball_keeps_its_speed_along_a_flipper_at_any_step_rate() {
    let speed = |steps: u32| {
        let mut world = World::new();
        let flipper = world.add(&rect(200.0, 8.0), (0.0, 0.0, 0.4), level().angular_velocity(-5.0)).unwrap();
        let ball = world.add(&circle(6.0), (30.0, -2.0), SOLID.velocity((0.0, 2000.0))).unwrap();
        for _ in 0..steps {
            world.step(1.0 / 30.0 / f64::from(steps)).unwrap();
        }
        world.world_pose(flipper).unwrap().to_local(world.velocity(ball).unwrap().unwrap()).x
    };
    let exact = speed(200);
    for steps in [1, 2, 4] {
        assert!((speed(steps) / exact - 1.0).abs() < 0.03, "{steps}: {} {exact}", speed(steps));
    }
}
