//! Handles, and who meets whom.

use std::collections::HashSet;
use std::f64::consts::{FRAC_PI_2, PI};

use hitkit::ErrorKind::{Foreign, Invalid, Stale, UnknownName};
use hitkit::EventKind::{Enter, Hit};
use hitkit::{ColliderDef, Filter, Pose, Rect, Result, Role, Shape, Vec2, World};

use crate::kit::*;

#[test]
fn a_stale_handle_never_means_the_collider_that_took_its_place() -> Result<()> {
    let mut world = World::new();
    let old = world.circle((0, 0), 5, SOLID.data(7));
    assert_eq!((world.remove(old)?, world.remove(old)?), (true, false));
    let new = world.circle((0, 0), 5, SOLID.data(8));
    assert_eq!((old.index(), HashSet::from([old, new, new]).len()), (new.index(), 2));
    assert_eq!((world.alive(old), world.data(old), world.remove(old)?), (false, 7, false));
    assert_eq!((world.alive(new), world.data(new)), (true, 8));
    Ok(())
}

#[test]
fn stale_and_foreign_handles_are_refused_everywhere() -> Result<()> {
    let (mut world, dot) = (World::new(), Shape::circle(1.0)?);
    let stale = world.circle((0, 0), 5, SOLID);
    world.remove(stale)?;
    world.circle((0, 0), 5, SOLID);
    let foreign = World::new().circle((0, 0), 5, SOLID);
    for (kind, bad) in [(Stale, stale), (Foreign, foreign)] {
        assert!(!world.alive(bad));
        world.refuses(kind, "collider", |world| world.position(bad));
        world.refuses(kind, "collider", |world| world.set_position(bad, (1.0, 1.0)));
        world.refuses(kind, "collider", |world| world.move_to(bad, (1.0, 1.0)));
        world.refuses(kind, "collider", |world| world.set_layer(bad, "new"));
        world.refuses(kind, "collider", |world| world.set_shape(bad, &dot));
        world.refuses(kind, "collider", |world| world.set_enabled(bad, false));
        world.refuses(kind, "collider", |world| world.set_one_way(bad, None));
        world.refuses(kind, "collider", |world| world.set_data(bad, 1));
        world.refuses(kind, "collider", |world| world.overlapping(bad));
        world.refuses(kind, "parent", |world| world.add(&dot, (0.0, 0.0), SOLID.layer("new").parent(bad)));
        world.refuses(kind, "owner", |world| world.add(&dot, (0.0, 0.0), SOLID.owner(bad)));
        world.refuses(kind, "exclude", |world| world.query_point((0.0, 0.0), Filter::new().exclude(&[bad])));
    }
    world.refuses(Foreign, "collider", |world| world.remove(foreign));
    Ok(())
}

#[test]
fn roles_meet_as_the_table_says_unless_both_are_static() -> Result<()> {
    use Role::*;
    let table = [
        (Solid, Solid, true, None),
        (Damage, Solid, true, Some(Hit)),
        (Damage, Damage, false, None),
        (Trigger, Solid, true, Some(Enter)),
        (Trigger, Damage, true, Some(Enter)),
        (Trigger, Trigger, true, Some(Enter)),
    ];
    for (first, second, meets, kind) in table {
        for statics in [[false, false], [true, false], [false, true], [true, true]] {
            let mut world = World::new();
            let b = world.circle((0, 0), 5, ColliderDef::new(second).is_static(statics[0]));
            let a = world.circle((3, 0), 5, ColliderDef::new(first).is_static(statics[1]));
            let (meets, (a, b)) =
                (meets && statics != [true; 2], if first == second { (b, a) } else { (a, b) });
            assert_eq!(world.pairs()?.len(), usize::from(meets));
            assert_eq!(
                world.happenings(0.1),
                Vec::from_iter(kind.filter(|_| meets).map(|kind| (kind, a, b, 0.0)))
            );
        }
    }
    Ok(())
}

#[test]
fn layers_are_symmetric_and_pairs_that_cannot_meet_cost_nothing() -> Result<()> {
    let mut world = World::new();
    for layer in ["a", "b"] {
        world.add_many(&[Shape::circle(5.0)?], &[0.0; 20], TRIGGER.layer(layer))?;
    }
    assert_eq!((world.collides("a", "b")?, world.pairs()?.len()), (true, 190));
    world.set_collides("a", "b", false)?;
    assert_eq!((world.collides("b", "a")?, world.pairs()?.len()), (false, 90));
    world.set_collides("a", "a", false)?;
    world.set_collides("b", "b", false)?;
    assert_eq!((world.pairs()?.len(), world.stats().candidate_pairs), (0, 0));
    assert_eq!((world.step(0.1)?.len(), world.stats().candidate_pairs), (0, 0));
    assert_eq!(world.layers().collect::<Vec<_>>(), ["default", "a", "b"]);
    world.refuses(UnknownName, "b", |world| world.collides("a", "c"));
    Ok(())
}

#[test]
fn a_child_follows_its_parent_and_goes_with_it() -> Result<()> {
    let mut world = World::new();
    let hero = world.rect((100, 100, 10, 10), SOLID);
    let arm = world.rect((5, 0, 10, 2), DAMAGE.parent(hero));
    let hand = world.circle((10, 0), 1, TRIGGER.parent(arm));
    assert_eq!((world.pairs()?, world.children(hero)?, world.parent(hand)?), (vec![], vec![arm], Some(arm)));
    world.set_angle(hero, FRAC_PI_2)?;
    assert_eq!(
        (world.position(hand)?, world.bounds(hand)?),
        (Vec2::new(10.0, 0.0), Rect::new(99.0, 114.0, 2.0, 2.0))
    );
    world.refuses(Invalid, "velocity", |world| world.set_velocity(arm, Some(Vec2::ZERO)));

    let found = |world: &World| world.query_point((100.0, 115.5), Filter::new()).unwrap();
    world.set_enabled(hero, false)?;
    assert_eq!((found(&world), world.enabled(hand)?), (vec![], true));
    world.set_enabled(arm, false)?;
    world.set_enabled(hero, true)?;
    assert_eq!(found(&world), []);
    world.set_enabled(arm, true)?;
    assert_eq!(found(&world), [hand]);
    world.remove(hero)?;
    assert!(world.is_empty() && !world.alive(hand));
    Ok(())
}

#[test]
fn an_owner_spares_its_whole_family_and_only_while_it_lives() -> Result<()> {
    let mut world = World::new();
    let ship = world.circle((0, 0), 5, SOLID);
    let gun = world.circle((2, 0), 5, SOLID.parent(ship));
    let shot = world.circle((0, 0), 1, DAMAGE.owner(gun));
    assert_eq!(world.happenings(0.0), []);
    world.remove(ship)?;
    let stranger = world.circle((0, 0), 5, SOLID);
    assert_eq!(world.happenings(0.0), [(Hit, shot, stranger, 0.0)]);
    Ok(())
}

#[test]
fn a_one_way_stops_only_what_began_on_its_side_and_turns_with_it() -> Result<()> {
    for (angle, sign) in [(0.0, -1.0), (PI, 1.0)] {
        let (mut world, dot, all) = (World::new(), Shape::circle(1.0)?, Filter::new());
        let gate = world.add(
            &Shape::rect(40.0, 4.0)?.centered(),
            Pose::new((0.0, 0.0), angle),
            SOLID.one_way((0.0, -1.0)),
        )?;
        for (from, towards, stops) in [(13.0, -20.0, true), (-13.0, 20.0, false), (1.0, -20.0, false)] {
            let (start, motion) = (Vec2::new(0.0, sign * from), Vec2::new(0.0, sign * towards));
            assert_eq!(world.raycast(start, start + motion, all)?.is_some(), stops);
            assert_eq!(world.shapecast(&dot, start, motion, all)?.is_some(), stops);
            let shot = world.add(&dot, start, DAMAGE.velocity(motion))?;
            assert_eq!(world.happenings(1.0), Vec::from_iter(stops.then_some((Hit, shot, gate, 0.5))));
            world.remove(shot)?;
        }
    }
    Ok(())
}

#[test]
fn a_disabled_collider_stays_where_it_is() -> Result<()> {
    let mut world = World::new();
    let shot = world.circle((0, 0), 1, DAMAGE.velocity((10.0, 0.0)).enabled(false));
    world.step(1.0)?;
    world.set_enabled(shot, true)?;
    world.step(0.5)?;
    assert_eq!(world.position(shot)?, Vec2::new(5.0, 0.0));
    Ok(())
}

#[test]
fn a_world_can_be_shared_between_threads() {
    let mut world = World::new();
    world.add_many(&[Shape::circle(5.0).unwrap()], &[0.0; 200], SOLID).unwrap();
    std::thread::scope(|scope| {
        for thread in [0; 3].map(|_| scope.spawn(|| world.pairs().unwrap().len())) {
            assert_eq!(thread.join().unwrap(), 4950);
        }
    });
}
