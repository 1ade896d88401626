//! `Transform` and `Position` in both directions, and interpolation.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::game::*;

#[test]
fn a_body_falls_toward_minus_y_and_keeps_its_z_and_scale() {
    let mut game = Game::new();
    game.floor();
    let transform = Transform::from_xyz(3.0, 50.0, 7.0).with_scale(vec3(2.0, 2.0, 5.0));
    let body = game.spawn((block(), Body::default(), transform));
    game.steps(64);
    assert_eq!(*game.get::<Transform>(body), transform.with_translation(vec3(3.0, 10.0, 7.0)));
    assert_eq!(game.get::<LinearVelocity>(body).0, Vec2::ZERO);
}

#[test]
fn far_from_the_origin_steps_too_small_for_an_f32_add_up() {
    let mut game = Game::new();
    let start = dvec2(50_000_000.25, -30_000_000.125);
    let probe = game.spawn((flying(1.0, 0.0), Position(start)));
    let rock = game.spawn((block(), Position(-start)));
    for _ in 0..128 {
        game.frame(0.5);
        // Touching a `Transform` is not moving it.
        game.edit::<Transform>(probe).translation.z += 1.0;
        game.edit::<Transform>(rock).set_changed();
    }
    assert_eq!((game.position(probe), game.position(rock)), (start + DVec2::X, -start));
    assert_eq!(game.shown(rock), -start.as_vec2());
}

#[test]
fn frames_of_no_step_or_several_show_an_even_motion() {
    let mut game = Game::new();
    let probe = game.spawn(flying(640.0, 0.0));
    let stepped = game.spawn((flying(640.0, 0.0), NoInterpolation));
    game.steps(1);
    let mut time = 1.0;
    for steps in [0.25, 0.25, 0.0, 3.5, 0.125, 1.0, 7.75, 0.5] {
        game.frame(steps);
        time += steps;
        assert_eq!(game.shown(probe).x, 10.0 * (time - 1.0));
        assert_eq!(game.shown(stepped).x, 10.0 * time.floor());
        assert_eq!(game.position(probe).x, f64::from(10.0 * time.floor()));
    }
}

#[test]
fn the_frame_rate_does_not_change_the_game() {
    let play = |steps: f32| {
        let mut game = Game::new();
        game.floor();
        let ball =
            (Collider::circle(4.0), Body::default(), Restitution(0.7), LinearVelocity(vec2(33.3, 0.0)));
        game.spawn((
            ball,
            at(0.1, 40.0),
            AngularVelocity(7.0),
            children![(block(), ColliderRole::Damage, at(9.0, 1.0))],
        ));
        game.spawn((block(), Character::default(), LinearVelocity(vec2(-21.7, 300.0)), at(50.0, 5.0)));
        (0..(72.0 / steps) as u32).for_each(|_| game.frame(steps));
        game.core().state_hash()
    };
    assert_eq!([play(0.375), play(4.5)], [play(1.0); 2]);
}

#[test]
fn fixed_systems_see_no_interpolation() {
    let mut game = Game::new();
    game.spawn(flying(640.0, 0.0));
    game.app.add_systems(FixedUpdate, |probe: Single<(&Transform, &Position)>| {
        assert_eq!(f64::from(probe.0.translation.x), probe.1.x);
    });
    [0.5, 0.75, 2.5, 0.5].into_iter().for_each(|steps| game.frame(steps));
}

#[test]
fn writing_a_transform_far_away_is_a_teleport_that_is_never_shown_half_way() {
    let mut game = Game::new();
    game.listen::<TriggerEnter>();
    game.spawn((Collider::rectangle(4.0, 100.0), at(250.0, 0.0)));
    let probe = game.spawn(flying(64.0, 0.0));
    game.frame(1.5);
    game.edit::<Transform>(probe).translation.x = 500.0;
    game.frame(0.25);
    assert_eq!((game.shown(probe).x, game.position(probe).x), (500.0, 500.0));

    game.app.add_systems(FixedUpdate, |mut probe: Single<&mut Transform, With<LinearVelocity>>| {
        probe.translation.x = -500.0;
    });
    game.frame(0.75);
    assert_eq!((game.shown(probe).x, game.heard::<TriggerEnter>()), (-499.5, vec![]));
}

#[test]
fn a_short_move_of_a_transform_is_swept_and_one_of_a_position_is_not() {
    let mut game = Game::new();
    game.listen::<TriggerEnter>();
    game.spawn((Collider::rectangle(1.0, 100.0), at(6.0, 0.0)));
    let probe = game.spawn((Collider::circle(1.0), ColliderRole::Trigger));
    game.steps(1);
    game.edit::<Transform>(probe).translation.x = 12.0;
    game.steps(1);
    assert_eq!(game.heard::<TriggerEnter>().len(), 1);
    game.edit::<Position>(probe).x = 0.1;
    game.frame(1.5);
    assert_eq!(
        (game.heard::<TriggerEnter>().len(), game.position(probe).x, game.shown(probe).x),
        (0, 0.1, 0.1)
    );
}

#[derive(Component)]
struct Lift;

fn raise(mut lift: Single<&mut Transform, With<Lift>>) {
    lift.translation += vec3(1.0, 2.0, 0.0);
}

#[test]
fn a_rider_is_shown_still_on_a_platform_however_that_is_moved() {
    let ways: [fn(&mut Game, Entity); 3] = [
        |game, _| _ = game.app.add_systems(Update, raise),
        |game, _| _ = game.app.add_systems(FixedUpdate, raise),
        |game, lift| _ = game.entity(lift).insert(LinearVelocity(vec2(64.0, 128.0))),
    ];
    for way in ways {
        let mut game = Game::new();
        let lift = game.spawn((Collider::rectangle(40.0, 10.0), Lift));
        let hero = game.spawn((block(), Character::default(), at(0.0, 10.0)));
        game.steps(2);
        way(&mut game, lift);
        for steps in [0.5, 0.75, 0.25, 2.25, 0.5, 1.0] {
            game.frame(steps);
            assert_eq!(game.shown(hero) - game.shown(lift), vec2(0.0, 10.0));
        }
        assert!(game.shown(lift).y > 8.0);
    }
}

#[test]
fn aiming_in_each_update_leaves_the_flight_smooth() {
    let mut game = Game::new();
    let probe = game.spawn(flying(640.0, 0.0));
    game.app.add_systems(Update, |mut probe: Single<&mut Transform>| probe.rotate_z(0.1));
    game.steps(1);
    for frame in 1..=8 {
        game.frame(0.25);
        assert_eq!(game.shown(probe).x, 2.5 * frame as f32);
    }
    let angle = game.core().angle(game.core().collider_of(probe).unwrap()).unwrap();
    assert!((angle - 0.9).abs() < 1e-5);
}

#[test]
fn adding_to_a_transform_in_each_update_adds_to_the_velocity() {
    let mut game = Game::new();
    let probe = game.spawn(flying(640.0, 0.0));
    game.app.add_systems(Update, |mut probe: Single<&mut Transform>| probe.translation.x += 1.0);
    (0..20).for_each(|_| game.frame(0.5));
    assert_eq!(game.position(probe).x, 100.0 + 20.0);
}

#[test]
fn a_spin_is_anticlockwise_and_smooth_through_a_half_turn() {
    let mut game = Game::new();
    let blade = game.spawn((block(), AngularVelocity(32.0)));
    game.steps(1);
    for frame in 1..40 {
        game.frame(0.5);
        let pointing = (game.get::<Transform>(blade).rotation * Vec3::X).truncate();
        assert!(pointing.abs_diff_eq(Vec2::from_angle(0.25 * frame as f32), 1e-5));
    }
}

#[test]
fn scale_mirroring_and_quarter_turns_are_exact() {
    let mut game = Game::new();
    let arm = game.spawn(Collider::rectangle(10.0, 2.0).translated(vec2(5.0, 1.0)));
    for (transform, edges) in [
        (Transform::from_scale(vec3(2.0, 3.0, 1.0)), [0.0, 0.0, 20.0, 6.0]),
        (Transform::from_scale(vec3(-1.0, 1.0, 1.0)), [-10.0, 0.0, 0.0, 2.0]),
        (Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)), [-2.0, 0.0, 0.0, 10.0]),
        (Transform::from_rotation(Quat::from_rotation_y(PI)), [-10.0, 0.0, 0.0, 2.0]),
        (Transform::from_rotation(Quat::from_rotation_z(PI)), [-10.0, -2.0, 0.0, 0.0]),
    ] {
        game.entity(arm).insert(transform);
        game.steps(1);
        assert_eq!((game.edges(arm), *game.get::<Transform>(arm)), (edges, transform));
    }
}

#[test]
fn an_entity_follows_what_is_done_to_its_collider() {
    let mut game = Game::with(HitkitPlugin::top_down());
    let puck = game.spawn((block(), Body { mass: 2.0, ..Body::default() }));
    game.steps(1);
    let collider = game.core().collider_of(puck).unwrap();
    let mut world = game.world().resource_mut::<CollisionWorld>();
    world.set_position(collider, (100.0, 0.0)).unwrap();
    world.apply_impulse(collider, (0.0, 128.0)).unwrap();
    game.steps(2);
    assert_eq!((game.shown(puck), game.get::<LinearVelocity>(puck).0), (vec2(100.0, 1.0), vec2(0.0, 64.0)));
}

#[test]
fn what_is_at_rest_is_not_marked_as_changed() {
    let mut game = Game::new();
    game.floor();
    game.spawn((block(), Body::default(), at(0.1, 20.0)));
    game.spawn((block(), Character::default(), at(30.3, 20.0), children![(block(), at(0.7, 9.0))]));
    game.steps(64);
    let before = game.world().change_tick();
    game.frame(2.5);
    let world = game.world();
    let now = world.change_tick();
    for (transform, position) in world.query::<(Ref<Transform>, Ref<Position>)>().iter(world) {
        assert!(
            ![transform.last_changed(), position.last_changed()]
                .iter()
                .any(|it| it.is_newer_than(before, now))
        );
    }
}

#[test]
fn what_is_done_to_a_collider_outlasts_a_change_of_role_in_the_same_frame() {
    let mut game = Game::with(HitkitPlugin::top_down());
    let ball = game.spawn((block(), Body::default()));
    game.steps(1);
    let collider = game.core().collider_of(ball).unwrap();
    let mut core = game.world().resource_mut::<CollisionWorld>();
    core.set_pose(collider, (50.0, 0.0)).unwrap();
    core.apply_impulse(collider, (64.0, 0.0)).unwrap();
    game.entity(ball).insert(ColliderRole::Damage);
    game.frame(0.0);
    assert_eq!((game.shown(ball), game.get::<LinearVelocity>(ball).0), (vec2(50.0, 0.0), vec2(64.0, 0.0)));
}
