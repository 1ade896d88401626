//! Random edits to random hierarchies, held against where Bevy draws things.

use std::collections::HashMap;

use fastrand::Rng;

use crate::game::*;

fn edit(game: &mut Game, rng: &mut Rng, entity: Entity, other: Entity) {
    let is_below =
        std::iter::successors(Some(other), |&it| game.app.world().get::<ChildOf>(it).map(ChildOf::parent))
            .any(|it| it == entity);
    let mut near = || vec2(rng.f32() - 0.5, rng.f32() - 0.5) * 40.0;
    let (vector, angle) = (near(), near().x / 5.0);
    let mut it = game.entity(entity);
    let transform = *it.get::<Transform>().unwrap();
    match rng.u32(0..18) {
        0..3 => it.insert(Collider::circle(3.0).translated(vec2(4.0, 2.0))),
        3 => it.remove::<Collider>(),
        4 | 5 if !is_below => it.insert(ChildOf(other)),
        6 => it.remove::<ChildOf>(),
        7 => it.insert(transform.with_translation(vector.extend(1.0))),
        8 => it.insert(transform.with_rotation(Quat::from_rotation_z(angle))),
        9 => it.insert(transform.with_scale(vector.signum().extend(1.0) * (1.0 + rng.f32() / 4.0))),
        10 => {
            it.insert(rng.choice([ColliderRole::Solid, ColliderRole::Trigger, ColliderRole::Damage]).unwrap())
        }
        11 => it.insert(LinearVelocity(vector * 10.0)),
        12 => it.insert(Body::default()),
        13 => it.insert(Character::default()),
        14 => it.remove::<(Body, Character, LinearVelocity, AngularVelocity)>(),
        15 => it.insert(AngularVelocity(angle)),
        16 => it.insert(Position(vector.into())),
        _ => it.insert(ColliderOwner(other)),
    };
}

#[test]
fn whatever_is_edited_each_collider_is_where_it_is_drawn_and_each_enter_has_its_exit() {
    for seed in 0..12 {
        let (mut game, mut rng, mut entities) = (Game::new(), Rng::with_seed(seed), Vec::new());
        game.listen::<TriggerEnter>();
        game.listen::<TriggerExit>();
        for frame in 0..150 {
            entities.retain(|&it| game.exists(it));
            while entities.len() < 8 {
                entities.push(game.spawn((Transform::IDENTITY, NoInterpolation, Name::new("soaked"))));
            }
            for _ in 0..4 {
                let [entity, other] = [(); 2].map(|()| entities[rng.usize(..8)]);
                edit(&mut game, &mut rng, entity, other);
            }
            if frame % 10 == 9 {
                game.entity(entities[rng.usize(..8)]).despawn();
            }
            game.frame(rng.f32() * 2.5);

            let world = game.world();
            let mut colliders = world.query_filtered::<(Entity, &GlobalTransform), With<Collider>>();
            let drawn: Vec<_> =
                colliders.iter(world).map(|it| (it.0, it.1.transform_point(vec3(4.0, 2.0, 0.0)))).collect();
            assert_eq!(game.core().len(), drawn.len());
            for (entity, center) in drawn {
                let [left, bottom, right, top] = game.edges(entity);
                let found = dvec2(left + right, bottom + top).as_vec2() / 2.0;
                assert!(
                    found.distance(center.truncate()) < 0.01,
                    "seed {seed}, frame {frame}: {found}, {center}"
                );
            }
        }
        entities.into_iter().for_each(|entity| _ = game.world().try_despawn(entity));
        game.steps(2);
        let mut open: HashMap<_, i32> = HashMap::new();
        let enters = game.heard::<TriggerEnter>().into_iter().map(|it| (it.entity, it.other, 1));
        for (a, b, count) in
            enters.chain(game.heard::<TriggerExit>().iter().map(|it| (it.entity, it.other, -1)))
        {
            assert!(![a, b].contains(&Entity::PLACEHOLDER));
            *open.entry((a.min(b), a.max(b))).or_default() += count;
        }
        assert!(!open.is_empty() && open.values().all(|&count| count == 0), "seed {seed}: {open:?}");
    }
    let unexpected: Vec<_> =
        errors("soaked").into_iter().filter(|it| !it.contains("needs a Collider of its own")).collect();
    assert_eq!(unexpected, [""; 0]);
}
