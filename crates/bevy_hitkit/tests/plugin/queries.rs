//! The system parameter.

use bevy_hitkit::hitkit::Reason;

use crate::game::*;

#[test]
fn queries_answer_in_entities_before_any_step() {
    let mut game = Game::new();
    let guard = game.spawn((block(), Character::default()));
    let coin = game.spawn((block(), ColliderRole::Trigger, CollisionLayer::new("loot"), at(8.0, 0.0)));
    let [near, far] = [55.0, 85.0].map(|x| game.spawn((block(), at(x, 0.0))));
    let step = game.spawn((block(), at(0.0, -10.0)));
    game.frame(0.0);
    game.query(|query| {
        let (all, end) = (SpatialFilter::default, vec2(100.0, 0.0));
        let others = all().exclude([guard, Entity::PLACEHOLDER]);
        let entities = |hits: Vec<SpatialHit>| hits.iter().map(|hit| hit.entity).collect::<Vec<_>>();

        let hit = query.raycast(Vec2::ZERO, end, &others).unwrap();
        assert_eq!((hit.entity, hit.time, hit.point, hit.normal), (near, 0.5, vec2(50.0, 0.0), Vec2::NEG_X));
        assert_eq!(entities(query.raycast_all(Vec2::ZERO, end, &others)), [near, far]);
        assert_eq!(query.shapecast(&block(), Vec2::ZERO, end, &others).map(|hit| hit.time), Some(0.45));
        assert_eq!(
            entities(query.shapecast_all(&block(), Vec2::ZERO, end, &all().roles([ColliderRole::Trigger]))),
            [coin]
        );

        let upright = Isometry2d::new(vec2(70.0, 0.0), Rot2::degrees(90.0));
        assert_eq!(query.query_shape(&Collider::rectangle(20.0, 30.0), upright, &all()), [near, far]);
        assert_eq!(query.query_shape(&Collider::rectangle(30.0, 20.0), upright, &all()), []);
        assert_eq!(query.nearest(end, 1, &all().layers(["loot", "not yet spawned"])), [coin]);
        assert_eq!((query.overlapping(guard), query.touching(guard)), (vec![coin], vec![(step, Vec2::Y)]));
        assert_eq!(query.explain(near, far).unwrap().reason, Reason::Static);
    });
}

#[test]
fn a_bad_query_is_logged_and_finds_nothing() {
    let mut game = Game::new();
    game.spawn(block());
    game.frame(0.0);
    game.query(|query| {
        assert_eq!(query.raycast(Vec2::ZERO, Vec2::NAN, &SpatialFilter::default()), None);
        assert_eq!(query.query_shape(&Collider::circle(-1.0), Vec2::ZERO, &SpatialFilter::default()), []);
    });
    assert_eq!(
        [errors("raycast finds nothing: end").len(), errors("query_shape finds nothing: radius").len()],
        [1, 1]
    );
}
