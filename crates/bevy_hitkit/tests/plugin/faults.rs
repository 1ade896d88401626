//! Bad values: one error that names the entity and the cause, and a game that goes on.

use crate::game::*;

type Spoil = fn(&mut EntityWorldMut);

const NAN: f32 = f32::NAN;
const FAULTS: &[(&str, Spoil)] = &[
    ("radius", |it| _ = it.insert(Collider::circle(-1.0))),
    ("width", |it| _ = it.insert(Collider::compound([Collider::rectangle(NAN, 1.0).translated(Vec2::X)]))),
    ("scale", |it| _ = it.insert(Transform::from_scale(Vec3::ZERO))),
    ("scale", |it| _ = it.insert(Transform::from_scale(Vec3::NAN))),
    ("Transform", |it| _ = it.insert(at(NAN, 0.0))),
    ("Transform", |it| _ = it.insert(at(0.0, 1e30))),
    ("Transform", |it| _ = it.insert(Transform::from_rotation(Quat::NAN))),
    ("Position", |it| _ = it.insert(Position(DVec2::NAN))),
    ("LinearVelocity", |it| _ = it.insert(LinearVelocity(Vec2::NAN))),
    ("LinearVelocity", |it| _ = it.insert((Character::default(), LinearVelocity(Vec2::INFINITY)))),
    ("max_slope", |it| _ = it.insert(Character { max_slope: 45.0, ..Character::default() })),
    ("AngularVelocity", |it| _ = it.insert(AngularVelocity(NAN))),
    ("mass", |it| _ = it.insert(Body { mass: 0.0, ..Body::default() })),
    ("Friction", |it| _ = it.insert(Friction(-1.0))),
    ("OneWay", |it| _ = it.insert(OneWay(Vec2::ZERO))),
    ("max_hits", |it| _ = it.insert(MaxHits(0))),
];

#[test]
fn a_bad_value_is_logged_once_and_stops_nothing_else() {
    for (index, (cause, spoil)) in FAULTS.iter().enumerate() {
        for steps_before in [0, 2] {
            let (mut game, name) = (Game::new(), format!("spoilt {index} after {steps_before}"));
            let entity = game.spawn((block(), Name::new(name.clone())));
            let other = game.spawn((block(), at(0.0, 500.0)));
            game.steps(steps_before);
            for _ in 0..4 {
                spoil(&mut game.entity(entity));
                game.edit::<Transform>(other).translation.x += 1.0;
                game.frame(0.75);
            }
            let logged = errors(&format!("entity {entity} ({name})"));
            assert!(matches!(&logged[..], [error] if error.contains(cause)), "{name}: {logged:?}");
            assert_eq!(game.position(other).x, 4.0);
        }
    }
}

#[test]
fn a_collider_keeps_its_place_and_shape_until_its_transform_is_right_again() {
    let mut game = Game::new();
    let wall = game.spawn((block(), at(20.0, 0.0)));
    game.steps(1);
    game.entity(wall).insert(at(NAN, 0.0).with_scale(Vec3::ZERO).with_rotation(Quat::NAN));
    game.steps(1);
    assert_eq!(
        (game.edges(wall), game.get::<Transform>(wall).translation.x),
        ([15.0, -5.0, 25.0, 5.0], 20.0)
    );
    game.entity(wall).insert(Transform::from_scale(Vec3::splat(2.0)));
    game.steps(1);
    assert_eq!(game.edges(wall), [-10.0, -10.0, 10.0, 10.0]);
}

#[test]
fn what_grows_from_nothing_collides_once_it_has_a_size() {
    let mut game = Game::new();
    let parent = game.spawn(at(20.0, 0.0).with_scale(Vec3::ZERO));
    let wall = game.spawn((block(), at(1.0, 0.0), ChildOf(parent)));
    game.steps(1);
    game.edit::<Transform>(parent).scale = Vec3::ONE;
    game.steps(1);
    assert_eq!(game.edges(wall), [16.0, -5.0, 26.0, 5.0]);
}

#[test]
fn a_body_whose_shape_is_on_its_child_is_told_what_to_do() {
    let mut game = Game::new();
    game.spawn((Body::default(), Transform::default(), Name::new("hollow"), children![block()]));
    game.steps(2);
    assert!(matches!(&errors("(hollow)")[..], [error] if error.contains("Collider::compound")));
}

#[test]
fn a_body_or_a_character_that_is_given_a_bad_velocity_still_falls() {
    let mut game = Game::new();
    game.floor();
    let body = game.spawn((block(), Body::default(), LinearVelocity(Vec2::NAN), at(0.0, 20.0)));
    let hero = game.spawn((block(), Character::default(), LinearVelocity(Vec2::NAN), at(50.0, 20.0)));
    game.steps(20);
    assert_eq!([body, hero].map(|it| game.position(it).y), [5.0; 2]);
}

#[test]
fn a_velocity_on_a_plain_entity_above_a_collider_is_told_what_to_do() {
    let mut game = Game::new();
    let arm = (Transform::default(), children![block()]);
    game.spawn((Name::new("windmill"), AngularVelocity(1.0), Transform::default(), children![arm]));
    game.steps(2);
    let logged = errors("windmill");
    assert!(logged.len() == 1 && logged[0].ends_with("write its Transform"), "{logged:?}");
}
