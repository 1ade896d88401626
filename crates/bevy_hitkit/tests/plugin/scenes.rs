//! Reflection, by which scenes and inspectors work, and cloning.

use bevy_ecs::reflect::ReflectCommandExt;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use serde::de::DeserializeSeed;

use crate::game::*;

/// Each of an entity's reflected components as text, as a scene's file has them.
fn save(game: &mut Game, entity: Entity) -> Vec<String> {
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let (registry, entity) = (registry.read(), game.app.world().entity(entity));
    let components = registry.iter_with_data::<ReflectComponent>().filter_map(|(_, it)| it.reflect(entity));
    let mut texts: Vec<_> =
        components.map(|it| ron::to_string(&ReflectSerializer::new(it, &registry)).unwrap()).collect();
    texts.sort();
    texts
}

fn load(game: &mut Game, texts: &[String]) -> Entity {
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let entity = game.spawn(());
    for text in texts {
        let mut ron = ron::Deserializer::from_str(text).unwrap();
        let component = ReflectDeserializer::new(&registry.read()).deserialize(&mut ron).unwrap();
        game.world().commands().entity(entity).insert_reflect(component);
    }
    game.world().flush();
    entity
}

#[test]
fn an_entity_saved_as_text_goes_on_in_another_app_to_the_bit() {
    let [mut first, mut second] = [(); 2].map(|()| Game::new());
    for game in [&mut first, &mut second] {
        game.app.register_type::<Transform>();
        game.floor();
    }
    let hero = first.spawn((
        Collider::compound([Collider::capsule(3.0, 4.0), Collider::circle(2.0).translated(Vec2::X * 4.0)]),
        (Character { step: 2.0, ..Character::default() }, LinearVelocity(vec2(33.3, 100.0)), NoInterpolation),
        (CollisionLayer::new("hero"), ColliderRole::Solid, IsStatic(false), Friction(0.5), Restitution(0.5)),
        at(0.1, 50.0),
    ));
    first.steps(10);
    let texts = save(&mut first, hero);
    assert_eq!(texts.iter().filter(|text| text.starts_with("{\"bevy_hitkit")).count(), 11);
    let copy = load(&mut second, &texts);
    first.steps(40);
    second.steps(40);
    assert_eq!(first.edges(hero), second.edges(copy));
    assert!(second.get::<CharacterState>(copy).on_floor);
}

#[test]
fn a_clone_has_a_collider_of_its_own_where_its_transform_says() {
    let mut game = Game::new();
    let wall = game.spawn((block(), at(20.0, 0.0)));
    game.steps(1);
    let clone = game.entity(wall).clone_and_spawn();
    game.entity(clone).insert(at(70.0, 0.0));
    game.steps(1);
    assert_eq!([game.at_point(20.0, 0.0), game.at_point(70.0, 0.0)], [[wall], [clone]]);
}
