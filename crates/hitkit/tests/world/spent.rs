//! Reading a removed collider while an event names it.

use hitkit::{ErrorKind, Role, Vec2, World};

use crate::kit::*;

#[test]
fn a_spent_bullet_is_read_where_it_hit_until_the_next_step() {
    for is_stepped in [true, false] {
        let mut world = World::new();
        world.rect((50, -10, 10, 20), SOLID.is_static(true));
        let (gun, def) = (world.circle((0, 0), 4, SOLID), DAMAGE.layer("shot").max_hits(1));
        let shot = world.circle((0, 0), 2, def.owner(gun).velocity((200.0, 0.0)));
        if !is_stepped {
            world.move_to(shot, (100.0, 0.0)).unwrap();
        }
        assert_eq!(world.step(1.0).unwrap()[0].a, shot);
        world.circle((0, 99), 1, TRIGGER);
        let saved = world.snapshot();
        world.step(0.0).unwrap();
        assert_eq!((world.layer(shot).unwrap_err().kind(), world.departed().len()), (ErrorKind::Stale, 0));
        assert_eq!(world.describe(shot), "<Collider 2: removed>");

        world.restore(&saved).unwrap();
        assert_eq!(
            (world.alive(shot), world.layer(shot), world.role(shot)),
            (false, Ok("shot"), Ok(Role::Damage))
        );
        assert_eq!((world.parent(shot), world.owner(shot)), (Ok(None), Ok(Some(gun))));
        assert!(world.position(shot).unwrap().distance(Vec2::new(48.0, 0.0)) < 1e-9);
        assert!(world.describe(shot).starts_with(r#"<Collider 2: removed damage on "shot" at (4"#));
        world.refuses(ErrorKind::Stale, "collider", |world| world.set_angle(shot, 1.0));
        world.refuses(ErrorKind::Stale, "collider", |world| world.set_one_way(shot, None));
    }
}

#[test]
fn an_index_is_not_given_out_while_an_event_names_it() {
    for is_reloaded in [false, true] {
        let mut world = World::new();
        world.circle((0, 0), 9, TRIGGER);
        let hero = world.circle((3, 0), 1, SOLID);
        world.step(0.0).unwrap();
        world.remove(hero).unwrap();
        // The exit waits, is read, and is done with.
        for is_named in [true, true, false] {
            if is_reloaded {
                world = World::from_bytes(&world.to_bytes()).unwrap();
            }
            let before = world.len();
            assert_eq!(world.circle((0, 99), 1, SOLID).index() != hero.index(), is_named);
            assert_eq!((world.collider(hero.index()) == Some(hero), world.len()), (is_named, before + 1));
            world.step(0.0).unwrap();
        }
    }
}

#[test]
fn what_the_game_removes_is_read_only_if_an_event_names_it() {
    let mut world = World::new();
    let (enemy, bystander) =
        (world.circle((50, 40), 1, SOLID.layer("enemy")), world.circle((0, 99), 1, SOLID));
    let hurtbox = world.circle((0, -40), 5, SOLID.parent(enemy));
    world.circle((0, 0), 1, DAMAGE.velocity((50.0, 0.0)));
    assert_eq!(world.step(1.0).unwrap()[0].b, hurtbox);
    [enemy, bystander].into_iter().for_each(|id| assert!(world.remove(id).unwrap()));
    assert_eq!((world.parent(hurtbox), world.layer(enemy)), (Ok(Some(enemy)), Ok("enemy")));
    assert_eq!(world.position(bystander).unwrap_err().kind(), ErrorKind::Stale);
}

#[test]
fn the_exit_that_a_removal_causes_can_be_read_with_the_next_step() {
    let mut world = World::new();
    let (zone, hero) = (world.circle((0, 0), 9, TRIGGER), world.circle((3, 0), 1, SOLID.layer("hero")));
    world.step(0.0).unwrap();
    world.step(0.0).unwrap();
    world.remove(hero).unwrap();
    let exit = world.step(0.0).unwrap()[0];
    assert_eq!(
        (exit.a, world.layer(exit.b), world.position(exit.b)),
        (zone, Ok("hero"), Ok(Vec2::new(3.0, 0.0)))
    );
    assert_eq!(world.describe(zone), r#"<Collider 0: trigger on "default" at (0.0, 0.0)>"#);
}

#[test]
fn a_world_that_never_steps_does_not_keep_all_its_dead() {
    let mut world = World::new();
    world.rect((50, -10, 10, 20), SOLID.is_static(true));
    let most = 2 * hitkit::limits::MAX_WAITING_EVENTS;
    for _ in 0..2 * most {
        let shot = world.circle((0, 0), 2, DAMAGE.max_hits(1));
        world.move_to(shot, (100.0, 0.0)).unwrap();
        assert!(shot.index() < most);
    }
    assert!((1..most).contains(&world.departed().len()));
}

#[test]
fn hero_forgets_a_platform_that_goes_with_a_spent_bullet() {
    let mut world = World::new();
    let shot = world.circle((5, 15), 1, DAMAGE.max_hits(1));
    let plank = world.rect((-20, 10, 40, 2), SOLID.one_way((0.0, -1.0)).parent(shot));
    let hero = world.rect((0, 0, 10, 10), SOLID);
    let rules = hitkit::MoveOptions::from(hitkit::Platformer::new());
    assert!(world.move_with(hero, (0.0, 30.0), rules).unwrap().on_floor && !world.alive(plank));
    assert_eq!(world.move_with(hero, (0.0, 5.0), rules.drop(true)).unwrap().position.y, 20.0);
}
