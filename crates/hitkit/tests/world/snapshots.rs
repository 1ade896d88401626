//! Snapshots and the state hash.

use std::collections::HashSet;

use hitkit::{ColliderId, ErrorKind, EventKind, Filter, Mask, Result, Shape, StateHash, Vec2, World};

use crate::kit::*;

/// Shots and balls come, fall, bounce and go.
fn play(world: &mut World, steps: std::ops::Range<i32>) -> (Vec<String>, StateHash) {
    let mut log = Vec::new();
    for step in steps {
        let velocity = Vec2::from_angle(step.into()) * 300.0;
        world.circle((0, 0), 2, DAMAGE.velocity(velocity).max_hits(2));
        world.circle((step * 7 % 60 - 30, -20), 3, SOLID.velocity(-velocity).restitution(0.5));
        log.extend(world.step(1.0 / 60.0).unwrap().iter().map(|event| format!("{event:?}")));
    }
    (log, world.state_hash())
}

#[test]
fn a_replay_from_a_snapshot_gives_the_same_events_and_hash() -> Result<()> {
    let mut world = World::new();
    world.set_gravity((0.0, 900.0))?;
    world.rect((-200, 40, 400, 10), SOLID.is_static(true));
    world.rect((-50, 10, 100, 10), TRIGGER);
    let (_, at_30) = play(&mut world, 0..30);
    let saved = world.snapshot();
    let first = play(&mut world, 30..60);
    assert!(first.0.len() > 50 && first.1 != at_30);
    for broad_phase in ["auto", "quadtree"] {
        world.set_broad_phase(broad_phase.parse()?)?;
        world.restore(&saved)?;
        assert_eq!(world.state_hash(), at_30);
        assert_eq!(play(&mut world, 30..60), first);
    }
    World::new().refuses(ErrorKind::Foreign, "snapshot", |other| other.restore(&saved));
    Ok(())
}

#[test]
fn a_restore_brings_back_handles_data_and_waiting_events() -> Result<()> {
    let mut world = World::new();
    let (room, old) = (world.rect((0, 0, 9, 9), TRIGGER), world.circle((-9, 5), 1, SOLID.data(1)));
    world.move_to(old, (5.0, 5.0))?;
    let saved = world.snapshot();
    world.set_data(old, 2)?;
    world.remove(old)?;
    let later = [0; 2].map(|_| world.circle((50, 50), 1, SOLID.layer("later").data(3)));
    world.step(0.0)?;
    world.restore(&saved)?;
    assert_eq!((world.data(old), world.layers().count()), (1, 1));
    assert_eq!(world.query_point((50.0, 50.0), Filter::new())?, []);
    assert_eq!(world.happenings(0.0), [(EventKind::Enter, room, old, 0.0)]);
    world.remove(old)?;
    let again = [0; 2].map(|_| world.circle((50, 50), 1, SOLID));
    assert_eq!(again.map(ColliderId::index), later.map(ColliderId::index));
    assert_eq!(later.map(|one| (world.alive(one), world.data(one))), [(false, 3); 2]);
    Ok(())
}

#[test]
fn the_hash_follows_every_change_but_data() -> Result<()> {
    type Change = fn(&mut World, ColliderId) -> Result<()>;
    let changes: [Change; 13] = [
        |_, _| Ok(()),
        |world, one| world.set_position(one, (1e-9, 0.0)),
        |world, one| world.set_angle(one, 1e-9),
        |world, one| world.set_velocity(one, Some(Vec2::ZERO)),
        |world, one| world.set_enabled(one, false),
        |world, one| world.set_layer(one, "other"),
        |world, one| world.set_one_way(one, Some(Vec2::new(1.0, 0.0))),
        |world, one| world.set_friction(one, 0.5),
        |world, one| world.carve(one, &Shape::circle(1.0)?, (1.0, 1.0)).map(drop),
        |world, one| world.remove(one).map(drop),
        |world, _| world.set_collides("default", "default", false),
        |world, _| world.set_gravity((0.0, 1.0)),
        |world, _| world.step(0.0).map(drop),
    ];
    let hash = |change: Change, data| {
        let mut world = World::new();
        world.rect((0, 0, 9, 9), TRIGGER);
        let one =
            world.add(&Shape::pixels(&Mask::filled(8, 8).unwrap()), (0.0, 0.0), SOLID.data(data)).unwrap();
        change(&mut world, one).unwrap();
        world.state_hash()
    };
    assert_eq!(changes.map(|change| hash(change, 0)), changes.map(|change| hash(change, 1)));
    assert_eq!(HashSet::from(changes.map(|change| hash(change, 0))).len(), changes.len());
    Ok(())
}
