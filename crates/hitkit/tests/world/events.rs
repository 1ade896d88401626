//! Hits, enters and exits: their times, their order, and what they carry.

use hitkit::EventKind::{Enter, Exit, Hit, Lost};
use hitkit::{ColliderId, Filter, Mask, Part, Result, Shape, Vec2, World};

use crate::kit::*;

#[test]
fn a_trigger_that_is_skipped_in_one_step_is_entered_and_left() {
    for far in [0, 90_000_000] {
        let mut world = World::new();
        let runner = world.rect((far, 0, 4, 4), DAMAGE.velocity((100.0, 0.0)));
        let line = world.rect((far + 40, -10, 2, 30), TRIGGER);
        assert_eq!(world.happenings(1.0), [(Enter, line, runner, 0.36), (Exit, line, runner, 0.42)]);
    }
}

#[test]
fn a_bullet_hits_the_nearest_first() {
    let mut world = World::new();
    let bullet = world.circle((0, 0), 2, DAMAGE.velocity((20.0, 0.0)).max_hits(1));
    let [_, near] = [25, 15].map(|x| world.circle((x, 0), 5, SOLID));
    assert_eq!(world.happenings(1.0), [(Hit, bullet, near, 0.4)]);
    assert!(!world.alive(bullet));
}

#[test]
fn a_piercing_bullet_ends_at_its_last_hit_or_its_first_wall() -> Result<()> {
    for (max_hits, wanted) in [(2, 2), (9, 4)] {
        let mut world = World::new();
        let bullet = world.circle((0, 0), 1, DAMAGE.velocity((100.0, 0.0)).max_hits(max_hits));
        let targets = [10, 30, 50, 70, 90].map(|x| world.circle((x, 0), 2, SOLID.is_static(x == 70)));
        let mut hit: Vec<_> = world.step(0.2)?.iter().map(|event| event.b).collect();
        assert_eq!(world.hits_left(bullet)?, Some(max_hits - 1));
        hit.extend(world.step(0.8)?.iter().map(|event| event.b));
        assert_eq!((&hit[..], world.alive(bullet)), (&targets[..wanted], false));
    }
    Ok(())
}

#[test]
fn a_spent_bullet_leaves_its_trigger_at_the_wall_and_meets_nothing_behind() {
    let mut world = World::new();
    let bullet = world.circle((0, 0), 1, DAMAGE.velocity((100.0, 0.0)).max_hits(1));
    let (room, wall) = (
        world.rect((11, -5, 60, 10), TRIGGER.is_static(true)),
        world.rect((51, -5, 2, 10), SOLID.is_static(true)),
    );
    world.rect((80, -5, 2, 10), TRIGGER);
    assert_eq!(
        world.happenings(1.0),
        [(Enter, room, bullet, 0.1), (Hit, bullet, wall, 0.5), (Exit, room, bullet, 0.5)]
    );
}

#[test]
fn every_way_of_parting_gives_one_exit() -> Result<()> {
    type Way = fn(&mut World, ColliderId, ColliderId) -> Result<()>;
    let ways: [Way; 9] = [
        |world, _, guest| world.remove(guest).map(drop),
        |world, room, _| world.remove(room).map(drop),
        |world, _, guest| world.remove(world.parent(guest)?.unwrap()).map(drop),
        |world, _, guest| world.set_enabled(world.parent(guest)?.unwrap(), false),
        |world, _, guest| world.set_layer(guest, "ghost"),
        |world, _, _| world.set_collides("room", "default", false),
        |world, _, guest| world.set_position(guest, (900.0, 0.0)),
        |world, room, _| world.move_to(room, (0.0, 900.0)),
        |world, room, _| world.set_shape(room, &Shape::rect(1.0, 1.0)?),
    ];
    for way in ways {
        let mut world = World::new();
        world.set_collides("room", "ghost", false)?;
        let (room, host) =
            (world.rect((0, 0, 50, 50), TRIGGER.layer("room")), world.circle((-20, 20), 1, SOLID));
        let guest = world.circle((40, 0), 2, SOLID.parent(host));
        assert_eq!([world.happenings(0.1), world.happenings(0.1)], [vec![(Enter, room, guest, 0.0)], vec![]]);
        way(&mut world, room, guest)?;
        assert_eq!([world.happenings(0.1), world.happenings(0.1)], [vec![(Exit, room, guest, 0.0)], vec![]]);
    }
    Ok(())
}

#[test]
fn two_bullets_may_kill_one_enemy() -> Result<()> {
    let mut world = World::new();
    let enemy = world.circle((20, 0), 5, SOLID.data(3));
    for y in [-1, 1] {
        world.circle((0, y), 1, DAMAGE.velocity((30.0, 0.0)).max_hits(1));
    }
    let kills: Vec<_> =
        world.step(1.0)?.iter().map(|hit| (world.remove(hit.b), world.data(hit.b), hit.b)).collect();
    assert_eq!(kills, [(Ok(true), 3, enemy), (Ok(false), 3, enemy)]);
    Ok(())
}

#[test]
fn a_hit_comes_once_until_the_two_part() -> Result<()> {
    let mut world = World::new();
    let (lava, hero) = (world.rect((0, 0, 50, 50), DAMAGE), world.circle((20, 20), 2, SOLID));
    assert_eq!([world.happenings(0.1), world.happenings(0.1)], [vec![(Hit, lava, hero, 0.0)], vec![]]);
    assert_eq!(world.overlapping(hero)?, [lava]);
    world.move_to(hero, (90.0, 20.0))?;
    world.move_to(hero, (20.0, 20.0))?;
    assert_eq!(world.happenings(0.1), [(Hit, lava, hero, 0.0)]);
    Ok(())
}

#[test]
fn earlier_calls_come_first_in_their_order_and_then_the_step_by_time() -> Result<()> {
    let mut world = World::new();
    let room = world.rect((0, 0, 100, 100), TRIGGER);
    let [late, early] =
        [-9, -3].map(|x| world.circle((x, 10), 1, DAMAGE.velocity((10.0, 0.0)).enabled(false)));
    let [second, first, fickle] = [20, 40, 60].map(|y| world.circle((-50, y), 1, SOLID));
    let gone = world.circle((50, 80), 1, SOLID);
    world.step(0.0)?;
    [late, early].into_iter().try_for_each(|shot| world.set_enabled(shot, true))?;
    world.set_position(first, (50.0, 40.0))?;
    world.set_position(fickle, (50.0, 60.0))?;
    world.remove(gone)?;
    world.move_to(second, (50.0, 20.0))?;
    world.set_position(fickle, (-50.0, 60.0))?;
    world.set_collides("other", "layers", false)?;
    let wanted = [
        (Enter, first, 0.0),
        (Exit, gone, 0.0),
        (Enter, second, 0.0),
        (Enter, early, 0.2),
        (Enter, late, 0.8),
    ];
    assert_eq!(world.happenings(1.0), wanted.map(|(kind, b, time)| (kind, room, b, time)));
    Ok(())
}

#[test]
fn an_event_gives_the_place_and_the_relative_velocity_of_two_movers() -> Result<()> {
    let mut world = World::new();
    let carrier = world.circle((100, 50), 1, TRIGGER.velocity((-40.0, 0.0)));
    let target =
        world.add(&Shape::tiles(&[[1], [1]], (8.0, 8.0), &[])?, (0.0, -60.0), SOLID.parent(carrier))?;
    let shot = world.circle((48, 1), 2, DAMAGE.velocity((60.0, 0.0)).max_hits(1));
    let [hit] = world.step(1.0)?[..] else { panic!("there should be one hit") };
    assert_eq!(
        (hit.a, hit.b, hit.time, hit.part),
        (shot, target, 0.5, Some(Part::Tile { column: 0, row: 1 }))
    );
    assert_eq!(
        [hit.point, hit.normal, hit.velocity],
        [(80.0, 1.0), (-1.0, 0.0), (100.0, 0.0)].map(Vec2::from)
    );
    Ok(())
}

#[test]
fn a_bullet_passes_a_masks_clear_pixels_and_stops_at_a_single_set_one() -> Result<()> {
    let (mut world, mut mask) = (World::new(), Mask::new(64, 64)?);
    mask.set(41, 30, true)?;
    let speck = world.add(&Shape::pixels(&mask), (10.0, 0.0), SOLID)?;
    let [_, shot] = [20, 30].map(|y| world.rect((0, y, 1, 1), DAMAGE.velocity((1e6, 0.0)).max_hits(1)));
    assert_eq!(world.happenings(1.0), [(Hit, shot, speck, 5e-5)]);
    Ok(())
}

#[test]
fn what_flies_out_of_range_is_lost_once_and_the_step_goes_on() -> Result<()> {
    let mut world = World::new();
    let rocket = world.circle((0, 0), 1, DAMAGE.velocity((4e8, 0.0)));
    let other = world.circle((0, 50), 1, DAMAGE.velocity((1.0, 0.0)));
    let edge = world.rect((50_000_001, -5, 90_000_000, 10), TRIGGER);
    let wanted = [(Enter, edge, rocket, 0.125), (Lost, rocket, rocket, 0.25), (Exit, edge, rocket, 0.25)];
    assert_eq!([world.happenings(1.0), world.happenings(1.0)], [wanted.to_vec(), vec![]]);
    assert_eq!(
        (world.enabled(rocket)?, world.position(rocket)?.x, world.position(other)?.x),
        (false, 1e8, 2.0)
    );
    assert_eq!(world.query_point((1e8, 0.0), Filter::new())?, [edge]);
    Ok(())
}

#[test]
fn touching_is_not_entering_and_a_slow_crossing_is_one_visit() {
    let mut world = World::new();
    let room = world.rect((10, 0, 10, 10), TRIGGER);
    world.rect((0, 10, 4, 4), DAMAGE.velocity((1.0, 0.0)));
    let walker = world.rect((0, 0, 4, 4), DAMAGE.velocity((1.0, 0.0)));
    let events: Vec<_> =
        (0..300).flat_map(|_| world.happenings(0.1)).map(|(kind, a, b, _)| (kind, a, b)).collect();
    assert_eq!(events, [(Enter, room, walker), (Exit, room, walker)]);
}
