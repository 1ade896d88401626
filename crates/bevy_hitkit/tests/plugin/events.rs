//! Messages, observers, despawning and spent bullets.

use crate::game::*;

#[derive(Resource, Default)]
struct Count(u32);

fn bullet() -> impl Bundle {
    (Collider::circle(1.0), MaxHits(1), LinearVelocity(vec2(64_000.0, 0.0)))
}

#[test]
fn a_hit_is_one_message_and_is_observed_from_both_sides() {
    #[derive(Resource, Default)]
    struct Seen(Vec<Hit>);

    let mut game = Game::new();
    game.listen::<Hit>();
    game.app.init_resource::<Seen>();
    let shooter = game.spawn((block(), at(20.0, 0.0)));
    let (wall, shot) =
        (game.spawn((block(), at(506.0, 0.0))), game.spawn((bullet(), ColliderOwner(shooter))));
    for entity in [wall, shot] {
        game.entity(entity).observe(|hit: On<Hit>, mut seen: ResMut<Seen>| seen.0.push(*hit));
    }
    game.frame(3.0);
    let seen = game.world().remove_resource::<Seen>().unwrap().0;
    let sides: Vec<_> = seen.iter().map(|it| (it.entity, it.other, it.is_swapped, it.normal)).collect();
    assert_eq!(sides, [(shot, wall, false, Vec2::NEG_X), (wall, shot, true, Vec2::X)]);
    assert_eq!((seen[0].point, seen[0].time, game.heard::<Hit>()), (vec2(501.0, 0.0), 0.5, vec![seen[0]]));
}

#[test]
fn a_spent_bullet_lies_where_it_hit_until_both_schedules_have_read_the_hit() {
    fn count(mut hits: MessageReader<Hit>, bullets: Query<&Position, With<Spent>>, mut count: ResMut<Count>) {
        count.0 +=
            hits.read().filter(|hit| bullets.get(hit.entity).is_ok_and(|at| at.x == 500.0)).count() as u32;
    }
    for steps in [0.25, 1.0, 4.0] {
        let mut game = Game::new();
        game.app.init_resource::<Count>().add_systems(Update, count).add_systems(FixedUpdate, count);
        game.spawn((block(), at(506.0, 0.0)));
        let shot = game.spawn((bullet(), children![(block(), ColliderRole::Trigger)]));
        (0..12).for_each(|_| game.frame(steps));
        assert_eq!((game.world().resource::<Count>().0, game.exists(shot), game.core().len()), (2, false, 1));
    }
}

#[test]
fn a_spent_bullet_can_be_fired_again_from_the_origin() {
    let mut game = Game::new();
    game.listen::<Hit>();
    game.spawn((block(), at(506.0, 0.0)));
    let shot = game.spawn(bullet());
    game.entity(shot).observe(|hit: On<Hit>, mut commands: Commands| {
        commands.entity(hit.entity).remove::<Spent>().insert(Transform::IDENTITY);
    });
    game.steps(5);
    assert_eq!(game.heard::<Hit>().iter().map(|hit| hit.time).collect::<Vec<_>>(), [0.5; 5]);
}

#[test]
fn an_exit_names_an_entity_that_was_despawned_and_replaced_frames_before_the_step() {
    let mut game = Game::new();
    game.listen::<TriggerExit>();
    game.app.init_resource::<Count>();
    let (zone, guest) = (game.spawn((block(), ColliderRole::Trigger)), game.spawn(block()));
    game.entity(zone).observe(|_: On<TriggerExit>, mut count: ResMut<Count>| count.0 += 1);
    game.steps(1);
    game.entity(guest).despawn();
    for _ in 0..10 {
        game.frame(0.0);
        game.spawn((block(), at(100.0, 0.0)));
    }
    game.steps(3);
    let exits: Vec<_> = game.heard::<TriggerExit>().iter().map(|it| (it.entity, it.other)).collect();
    assert_eq!((exits, game.world().resource::<Count>().0), (vec![(zone, guest)], 1));
}

#[test]
fn a_coin_that_two_reach_at_once_is_taken_once() {
    let mut game = Game::new();
    game.listen::<TriggerExit>();
    game.app.init_resource::<Count>();
    let coin = game.spawn((block(), ColliderRole::Trigger));
    game.entity(coin).observe(|enter: On<TriggerEnter>, mut count: ResMut<Count>, mut commands: Commands| {
        count.0 += 1;
        commands.entity(enter.entity).despawn();
    });
    for x in [-8.0, 8.0] {
        game.spawn((block(), at(x, 0.0)));
    }
    game.steps(3);
    assert_eq!((game.world().resource::<Count>().0, game.heard::<TriggerExit>().len()), (1, 2));
}

#[test]
fn a_landing_a_crush_and_a_loss_are_reported() {
    let mut game = Game::new();
    game.listen::<ContactStart>();
    game.listen::<Crushed>();
    game.listen::<Lost>();
    let floor = game.floor();
    let body = game.spawn((block(), Body::default(), at(100.0, 6.0)));
    let hero = game.spawn((block(), Character::default(), at(0.0, 5.0)));
    let press = game.spawn((block(), LinearVelocity(vec2(0.0, -64.0)), at(0.0, 20.0)));
    let stray = game.spawn(flying(1e10, 0.0));
    game.steps(8);
    assert!(matches!(game.heard::<ContactStart>()[..], [it] if (it.entity, it.other) == (body, floor)));
    assert!(matches!(game.heard::<Crushed>()[..], [it, ..] if (it.entity, it.other) == (hero, press)));
    assert!(matches!(game.heard::<Lost>()[..], [it] if it.entity == stray));
    assert!(game.entity(stray).contains::<ColliderDisabled>());
}

#[test]
fn a_bullet_that_update_moves_by_its_transform_outlasts_its_hit() {
    #[derive(Resource, Default)]
    struct Readers(u32);
    fn read(mut hits: MessageReader<Hit>, bullets: Query<&Spent>, mut readers: ResMut<Readers>) {
        readers.0 += hits.read().filter(|hit| bullets.contains(hit.entity)).count() as u32;
    }
    fn fly(mut bullet: Single<&mut Transform, (With<MaxHits>, Without<Spent>)>) {
        bullet.translation.x += 4.0;
    }
    for steps in [0.3, 1.0, 2.5] {
        let mut game = Game::new();
        game.app.init_resource::<Readers>().add_systems(Update, (fly, read)).add_systems(FixedUpdate, read);
        game.spawn((block(), at(30.0, 0.0)));
        let bullet = game.spawn((Collider::circle(1.0), MaxHits(1)));
        game.entity(bullet).observe(|_: On<Hit>, mut readers: ResMut<Readers>| readers.0 += 1);
        (0..30).for_each(|_| game.frame(steps));
        assert_eq!((game.world().resource::<Readers>().0, game.exists(bullet)), (3, false));
    }
}

#[test]
fn an_owner_is_spared_wherever_in_its_hierarchy_its_collider_is() {
    let mut game = Game::with(HitkitPlugin::top_down());
    game.listen::<Hit>();
    let shots = [0.0, 100.0].map(|y| game.spawn((Collider::circle(1.0), ColliderRole::Damage, at(0.0, y))));
    let hero = game.spawn((block(), Character::default()));
    let gun = game.spawn((Transform::default(), ChildOf(hero)));
    let turret = game.spawn((at(0.0, 100.0), children![block()]));
    game.entity(shots[0]).insert(ColliderOwner(gun));
    game.entity(shots[1]).insert(ColliderOwner(turret));
    game.steps(2);
    assert_eq!(game.heard::<Hit>(), []);
}

#[test]
fn an_owner_is_spared_when_its_collider_comes_late_or_anew_and_its_end_changes_nothing() {
    let mut game = Game::with(HitkitPlugin::top_down());
    game.listen::<Hit>();
    let mage = game.spawn(Transform::default());
    let aura = game.spawn((Collider::circle(30.0), ColliderRole::Damage, ColliderOwner(mage)));
    let changes: [fn(&mut EntityWorldMut); 2] =
        [|it| _ = it.insert(block()), |it| _ = it.insert(Character::default())];
    for change in changes {
        game.steps(2);
        change(&mut game.entity(mage));
    }
    game.steps(2);
    assert_eq!(game.heard::<Hit>(), []);

    let victim = game.spawn((block(), at(20.0, 0.0)));
    game.steps(2);
    game.entity(mage).despawn();
    game.edit::<Transform>(aura).translation.x = 1.0;
    game.steps(2);
    assert_eq!(game.heard::<Hit>().iter().map(|hit| hit.other).collect::<Vec<_>>(), [victim]);
}

#[test]
fn two_that_own_each_other_keep_their_colliders() {
    let mut game = Game::new();
    let pair = [(); 2].map(|()| game.spawn(flying(64.0, 0.0)));
    game.entity(pair[0]).insert(ColliderOwner(pair[1]));
    game.entity(pair[1]).insert(ColliderOwner(pair[0]));
    let colliders = [(); 2].map(|()| {
        game.steps(2);
        pair.map(|it| game.core().collider_of(it).unwrap())
    });
    assert_eq!(colliders[0], colliders[1]);
}
