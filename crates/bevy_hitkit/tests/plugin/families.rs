//! Hierarchies.

use std::f32::consts::FRAC_PI_2;

use crate::game::*;

fn sword(parent: Entity) -> impl Bundle {
    (Collider::rectangle(8.0, 2.0), ColliderRole::Damage, at(8.0, 0.0), ChildOf(parent))
}

#[test]
fn a_child_goes_with_its_parent_and_hits_all_but_it() {
    let mut game = Game::with(HitkitPlugin::top_down());
    game.listen::<Hit>();
    let hero = game.spawn((block(), Character::default(), LinearVelocity(vec2(64.0, 0.0))));
    let sword = game.spawn(sword(hero));
    let post = game.spawn((block(), at(30.0, 0.0)));
    (0..60).for_each(|_| game.frame(0.75));
    let hits: Vec<_> = game.heard::<Hit>().iter().map(|hit| (hit.entity, hit.other)).collect();
    assert_eq!(hits, [(sword, post)]);
    assert_eq!((game.position(sword), *game.get::<Transform>(sword)), (dvec2(28.0, 0.0), at(8.0, 0.0)));
}

#[test]
fn colliders_lie_where_bevy_draws_them_under_any_plain_entities() {
    let mut game = Game::new();
    let turned = |x, y, angle, scale: Vec2| {
        at(x, y).with_rotation(Quat::from_rotation_z(angle)).with_scale(scale.extend(1.0))
    };
    let room = game.spawn(turned(100.0, 50.0, 0.3, vec2(-2.0, 2.0)));
    let body = game.spawn((block(), turned(5.0, 7.0, 1.1, vec2(1.5, 1.5)), ChildOf(room)));
    let joint = game.spawn((turned(20.0, 0.0, -0.4, vec2(1.0, -3.0)), ChildOf(body)));
    let tip = Collider::circle(0.01).translated(vec2(6.0, 2.0));
    let tip = game.spawn((tip, turned(3.0, 4.0, FRAC_PI_2, vec2(2.0, 1.0)), ChildOf(joint)));
    for moved in [room, joint, body, tip] {
        game.edit::<Transform>(moved).translation += vec3(3.0, -1.0, 0.0);
        game.frame(0.5);
        let drawn = game.get::<GlobalTransform>(tip).transform_point(vec3(6.0, 2.0, 0.0));
        assert_eq!(game.at_point(drawn.x, drawn.y), [tip]);
    }
}

#[test]
fn a_body_under_a_turned_and_scaled_entity_falls_in_the_world() {
    let mut game = Game::new();
    game.floor();
    let room = game
        .spawn(at(0.0, 100.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2)).with_scale(Vec3::splat(2.0)));
    let body = game.spawn((block(), Body::default(), ChildOf(room)));
    game.steps(64);
    assert_eq!(
        (game.position(body), game.get::<Transform>(body).translation),
        (dvec2(0.0, 10.0), vec3(-45.0, 0.0, 0.0))
    );
}

#[test]
fn turning_round_mirrors_a_sword_without_swinging_it() {
    let mut game = Game::with(HitkitPlugin::top_down());
    game.listen::<TriggerEnter>();
    let hero = game.spawn((Collider::circle(1.0).translated(vec2(0.0, 20.0)), Character::default()));
    let sword = game.spawn(sword(hero));
    game.spawn((Collider::circle(1.0), ColliderRole::Trigger));
    game.steps(1);
    game.edit::<Transform>(hero).scale.x = -1.0;
    game.frame(1.5);
    assert_eq!((game.edges(sword), game.heard::<TriggerEnter>()), ([-12.0, -1.0, -4.0, 1.0], vec![]));
    assert_eq!(*game.get::<Transform>(sword), at(8.0, 0.0));
}

#[test]
fn turning_a_joint_sweeps_the_blade_on_it() {
    let mut game = Game::new();
    game.listen::<Hit>();
    let hero = game.spawn(block());
    let joint = game.spawn((Transform::from_rotation(Quat::from_rotation_z(-0.5)), ChildOf(hero)));
    game.spawn((Collider::polyline([Vec2::ZERO, vec2(50.0, 0.0)]), ColliderRole::Damage, ChildOf(joint)));
    game.spawn((Collider::circle(1.0), at(40.0, 0.0)));
    game.steps(1);
    game.edit::<Transform>(joint).rotate_z(1.0);
    game.steps(1);
    assert_eq!(game.heard::<Hit>().len(), 1);
}

#[test]
fn a_child_can_be_given_to_another_parent_or_to_none() {
    let mut game = Game::new();
    let [first, second] = [0.0, 100.0].map(|y| game.spawn((flying(64.0, 0.0), at(0.0, y))));
    let sword = game.spawn(sword(first));
    game.steps(1);
    game.entity(sword).insert(ChildOf(second));
    game.steps(1);
    assert_eq!(game.position(sword), dvec2(10.0, 100.0));
    game.entity(sword).remove_parent_in_place();
    game.steps(3);
    assert_eq!((game.position(sword), game.shown(sword)), (dvec2(9.0, 100.0), vec2(9.0, 100.0)));
    game.entity(first).insert(ChildOf(sword));
    game.entity(first).remove::<LinearVelocity>().insert(at(0.0, 5.0));
    game.steps(1);
    assert_eq!(game.position(first), dvec2(9.0, 105.0));
}

#[test]
fn children_outlast_their_parents_collider_and_join_its_next() {
    let mut game = Game::new();
    game.listen::<Hit>();
    let hero = game.spawn((block(), at(50.0, 0.0)));
    let sword = game.spawn(sword(hero));
    let changes: [fn(&mut EntityWorldMut); 3] =
        [|it| _ = it.remove::<Collider>(), |it| _ = it.insert(block()), |it| _ = it.insert(IsStatic(false))];
    for change in changes {
        game.steps(1);
        change(&mut game.entity(hero));
        game.steps(1);
        assert_eq!((game.edges(sword), game.heard::<Hit>()), ([54.0, -1.0, 62.0, 1.0], vec![]));
    }
    game.entity(hero).despawn();
    game.frame(0.0);
    assert!(game.core().is_empty());
}

#[test]
fn a_child_with_a_velocity_of_its_own_is_left_behind() {
    let mut game = Game::new();
    let ship = game.spawn(flying(640.0, 0.0));
    let buoy = game.spawn((flying(0.0, 0.0), at(0.0, 50.0), ChildOf(ship)));
    for _ in 0..8 {
        game.frame(0.75);
        assert_eq!((game.position(buoy), game.shown(buoy)), (dvec2(0.0, 50.0), vec2(0.0, 50.0)));
    }
}

#[test]
fn a_spinning_child_turns_as_it_is_drawn_under_a_mirrored_parent() {
    let mut game = Game::new();
    let hero = game.spawn((block(), Transform::from_scale(vec3(-1.0, 1.0, 1.0))));
    let tip = Collider::circle(0.1).translated(vec2(20.0, 0.0));
    let tip = game.spawn((tip, AngularVelocity(4.0), NoInterpolation, ChildOf(hero)));
    game.steps(16);
    assert!(game.get::<Transform>(tip).rotation.abs_diff_eq(Quat::from_rotation_z(1.0), 1e-6));
    assert_eq!(game.at_point(-20.0 * 1f32.cos(), 20.0 * 1f32.sin()), [tip]);
}

#[test]
fn a_sword_that_is_drawn_back_as_it_is_enabled_cuts_nothing_on_the_way() {
    let mut game = Game::with(HitkitPlugin::top_down());
    game.listen::<Hit>();
    let hero = game.spawn((block(), Character::default()));
    let turned = |angle| Transform::from_rotation(Quat::from_rotation_z(angle));
    let blade = Collider::polyline([Vec2::ZERO, vec2(50.0, 0.0)]);
    let sword = game.spawn((blade, ColliderRole::Damage, ColliderDisabled, turned(0.6), ChildOf(hero)));
    game.spawn((Collider::circle(1.0), at(40.0, 0.0)));
    game.steps(2);
    game.entity(sword).remove::<ColliderDisabled>().insert(turned(-0.6));
    game.steps(2);
    assert_eq!(game.heard::<Hit>(), []);
    game.entity(sword).insert(turned(0.6));
    game.steps(2);
    assert_eq!(game.heard::<Hit>().len(), 1);
}
