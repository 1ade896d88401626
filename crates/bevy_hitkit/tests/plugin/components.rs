//! What each component does, and adding, changing and removing it while the game runs.

use bevy_ecs::entity_disabling::Disabled;

use crate::game::*;

#[test]
fn a_character_lands_runs_into_a_wall_and_says_so() {
    let mut game = Game::new();
    let (floor, wall) = (game.floor(), game.spawn((Collider::rectangle(10.0, 100.0), at(50.0, 0.0))));
    let hero = game.spawn((block(), Character::default(), at(0.0, 30.0)));
    game.app.add_systems(FixedUpdate, |mut velocity: Single<&mut LinearVelocity>| velocity.x = 100.0);
    game.steps(64);
    let state = game.get::<CharacterState>(hero);
    assert_eq!(
        (state.floor, state.floor_normal, state.wall_normal),
        (Some(floor), Some(Vec2::Y), Some(Vec2::NEG_X))
    );
    assert!(state.on_floor && state.on_wall && state.hits.iter().any(|hit| hit.entity == wall));
    assert_eq!((game.position(hero), game.get::<LinearVelocity>(hero).0), (dvec2(40.0, 5.0), Vec2::ZERO));
}

#[test]
fn a_character_jumps_up_through_a_plank_and_drops_back() {
    let mut game = Game::new();
    game.floor();
    game.spawn((Collider::rectangle(50.0, 2.0), OneWay::default(), at(0.0, 29.0)));
    let hero = game.spawn((block(), Character::default(), LinearVelocity(vec2(0.0, 300.0)), at(0.0, 5.0)));
    game.steps(64);
    assert_eq!(game.position(hero).y, 35.0);
    game.edit::<Character>(hero).drop = true;
    game.steps(32);
    assert_eq!((game.position(hero).y, game.get::<Character>(hero).drop), (5.0, false));
}

#[test]
fn seen_from_above_nothing_falls_and_a_character_slides_and_pushes() {
    let mut game = Game::with(HitkitPlugin::top_down());
    game.floor();
    let hero = game.spawn((block(), Character::default(), LinearVelocity(vec2(64.0, -64.0)), at(0.0, 6.0)));
    let barrel = game.spawn((block(), Body::default(), at(15.0, 8.0)));
    game.steps(20);
    assert_eq!((game.position(hero), game.position(barrel)), (dvec2(20.0, 5.0), dvec2(30.0, 8.0)));
    assert!(!game.get::<CharacterState>(hero).on_floor);
}

#[test]
fn a_wall_becomes_a_body_and_a_wall_again() {
    let mut game = Game::new();
    let block = game.spawn(block());
    game.steps(4);
    game.entity(block).insert(Body::default());
    game.steps(8);
    assert_eq!(game.position(block).y, -490.0 / 64.0);
    game.entity(block).remove::<(Body, LinearVelocity)>();
    game.steps(8);
    assert_eq!(
        (game.position(block).y, game.shown(block).y, game.core().len()),
        (-490.0 / 64.0, -490.0 / 64.0, 1)
    );
}

#[test]
fn gravity_can_be_changed() {
    let mut game = Game::new();
    let body = game.spawn((block(), Body { gravity_scale: 2.0, ..Body::default() }));
    let hero = game.spawn((block(), Character { gravity_scale: 0.5, ..Character::default() }, at(0.0, 99.0)));
    game.app.insert_resource(Gravity(vec2(64.0, 0.0)));
    game.steps(4);
    assert_eq!([body, hero].map(|it| game.get::<LinearVelocity>(it).0), [vec2(8.0, 0.0), vec2(2.0, 0.0)]);
}

#[test]
fn a_floor_lets_go_when_it_stops_being_one() {
    let ways: [fn(&mut EntityWorldMut); 8] = [
        |floor| _ = floor.remove::<Collider>(),
        |floor| _ = floor.insert(ColliderDisabled),
        |floor| _ = floor.insert(Disabled),
        |floor| _ = floor.insert(ColliderRole::Trigger),
        |floor| _ = floor.insert(CollisionLayer::new("ghost")),
        |floor| _ = floor.insert(OneWay(Vec2::NEG_Y)),
        |floor| _ = floor.insert(block()),
        |floor| _ = floor.insert(Spent),
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let mut game = Game::new();
        game.world().resource_mut::<CollisionWorld>().set_meets("ghost", &[]).unwrap();
        let floor = game.floor();
        let body = game.spawn((block(), Body::default(), at(100.0, 5.0)));
        game.steps(40);
        assert_eq!(game.position(body).y, 5.0);
        way(&mut game.entity(floor));
        game.steps(20);
        assert!(game.position(body).y < -20.0, "way {index}");
    }
}

#[test]
fn removing_a_component_restores_its_default() {
    let mut game = Game::new();
    let extras =
        (Friction(0.5), Restitution(0.25), SurfaceVelocity(Vec2::X), AngularVelocity(2.0), OneWay::default());
    let entity = game.spawn((block(), extras, CollisionLayer::new("ice"), ColliderDisabled));
    let read = |game: &mut Game| {
        game.frame(0.0);
        let (world, it) = (game.core(), game.core().collider_of(entity).unwrap());
        let belt = world.surface_velocity(it).map(|belt| belt.x);
        let numbers =
            [world.friction(it), world.restitution(it), belt, world.angular_velocity(it)].map(Result::unwrap);
        (
            numbers,
            world.one_way(it).unwrap().is_some(),
            world.layer(it).unwrap().to_owned(),
            world.enabled(it).unwrap(),
        )
    };
    assert_eq!(read(&mut game), ([0.5, 0.25, 1.0, 2.0], true, "ice".into(), false));
    game.entity(entity).retain::<(Collider, Transform, Position)>();
    assert_eq!(read(&mut game), ([0.0; 4], false, "default".into(), true));
}

#[test]
fn an_entity_that_bevy_enables_again_collides_again() {
    let mut game = Game::new();
    let wall = game.spawn((block(), Disabled));
    game.frame(0.0);
    assert_eq!(game.at_point(0.0, 0.0), []);
    game.entity(wall).remove::<Disabled>();
    game.frame(0.0);
    assert_eq!(game.at_point(0.0, 0.0), [wall]);
}

#[test]
fn a_mirrored_belt_runs_the_other_way() {
    let mut game = Game::new();
    let belt = game.floor();
    game.entity(belt).insert(SurfaceVelocity(vec2(64.0, 0.0)));
    let hero = game.spawn((block(), Character::default(), at(0.0, 5.0)));
    game.steps(10);
    assert_eq!(game.position(hero).x, 10.0);
    game.edit::<Transform>(belt).scale.x = -1.0;
    game.steps(4);
    assert_eq!(game.position(hero).x, 6.0);
}

#[test]
fn shapes_have_the_sizes_of_bevys_primitives() {
    let mut game = Game::new();
    for (collider, edges) in [
        (Collider::circle(3.0), [-3.0, -3.0, 3.0, 3.0]),
        (Collider::ellipse(4.0, 2.0), [-4.0, -2.0, 4.0, 2.0]),
        (Collider::capsule(2.0, 10.0), [-2.0, -7.0, 2.0, 7.0]),
        (Collider::polygon([Vec2::ZERO, Vec2::X, Vec2::Y]), [0.0, 0.0, 1.0, 1.0]),
        (Collider::compound([block(), block().translated(vec2(20.0, 1.0))]), [-5.0, -5.0, 25.0, 6.0]),
    ] {
        let entity = game.spawn(collider);
        game.frame(0.0);
        assert_eq!(game.edges(entity), edges);
    }
}

#[test]
fn a_server_needs_no_assets_and_no_transform_plugin() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), bevy_time::TimePlugin, HitkitPlugin::default()));
    app.insert_resource(bevy_time::TimeUpdateStrategy::FixedTimesteps(1));
    let probe = app.world_mut().spawn(flying(64.0, 0.0)).id();
    // The first frame has no length.
    (0..4).for_each(|_| app.update());
    assert_eq!(app.world().get::<Position>(probe).unwrap().x, 3.0);
}
