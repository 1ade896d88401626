//! Bad input, and what happens at the limits.

use hitkit::ErrorKind::{Invalid, Limit};
use hitkit::limits::{MAX_LAYERS, MAX_NESTING, MAX_WAITING_EVENTS};
use hitkit::{EventKind, Filter, Pose, Result, Shape, Vec2, World};

use crate::kit::*;

#[test]
fn numbers_that_are_not_finite_or_too_large_are_refused() -> Result<()> {
    let (mut world, dot, all) = (World::new(), Shape::circle(1.0)?, Filter::new());
    let one = world.circle((0, 0), 1, SOLID);
    for (kind, value) in [(Invalid, f64::NAN), (Invalid, f64::INFINITY), (Limit, 2e12)] {
        let (bad, def) = (Vec2::new(0.0, value), SOLID.layer("new"));
        world.refuses(kind, "pose", |world| world.add(&dot, bad, def));
        world.refuses(kind, "velocity", |world| world.add(&dot, Vec2::ZERO, def.velocity(bad)));
        world.refuses(kind, "one_way", |world| world.add(&dot, Vec2::ZERO, def.one_way(bad)));
        world.refuses(kind, "mass", |world| world.add(&dot, Vec2::ZERO, def.mass(value)));
        world.refuses(kind, "position", |world| world.set_position(one, bad));
        world.refuses(kind, "position", |world| world.move_to(one, bad));
        world.refuses(kind, "velocity", |world| world.set_velocity(one, Some(bad)));
        world.refuses(kind, "gravity", |world| world.set_gravity(bad));
        world.refuses(kind, "dt", |world| world.step(value));
        world.refuses(kind, "point", |world| world.query_point(bad, all));
        world.refuses(kind, "point", |world| world.nearest(bad, 1, all));
        world.refuses(kind, "pose", |world| world.query_shape(&dot, bad, all));
        world.refuses(kind, "end", |world| world.raycast(Vec2::ZERO, bad, all));
        world.refuses(kind, "motion", |world| world.shapecast(&dot, Vec2::ZERO, bad, all));
    }
    world.refuses(Invalid, "angle must be finite, got NaN", |world| world.set_angle(one, f64::NAN));
    world.refuses(Invalid, "pose", |world| world.set_pose(one, Pose::new(Vec2::ZERO, f64::INFINITY)));
    world.refuses(Invalid, "dt", |world| world.step(-1.0));
    world.refuses(Invalid, "up", |world| world.set_up(Vec2::ZERO));
    world.refuses(Invalid, "max_hits", |world| world.add(&dot, Vec2::ZERO, DAMAGE.max_hits(0)));
    world.refuses(Invalid, "max_hits", |world| world.add(&dot, Vec2::ZERO, SOLID.max_hits(1)));
    world.refuses(Invalid, "one_way", |world| world.add(&dot, Vec2::ZERO, TRIGGER.one_way((0.0, 1.0))));
    Ok(())
}

#[test]
fn layers_and_families_have_limits() -> Result<()> {
    let (mut world, dot) = (World::new(), Shape::circle(1.0)?);
    let mut last = world.circle((0, 0), 1, SOLID);
    for layer in 2..MAX_LAYERS {
        world.set_layer(last, &layer.to_string())?;
    }
    world.refuses(Limit, "b", |world| world.set_collides("fits", "does not", false));
    let top = world.circle((0, 0), 1, TRIGGER.is_static(true).layer("fits"));
    assert_eq!(world.pairs()?, [(last, top)]);
    world.refuses(Limit, "layer", |world| world.set_layer(last, "does not"));
    for _ in 0..MAX_NESTING {
        last = world.circle((0, 0), 1, SOLID.parent(last));
    }
    world.refuses(Limit, "parent", |world| world.add(&dot, Vec2::ZERO, SOLID.parent(last)));
    Ok(())
}

#[test]
fn a_call_past_max_results_changes_nothing_and_can_be_tried_again() -> Result<()> {
    for count in [10, 100] {
        let [mut world, mut twin] = [0; 2].map(|_| World::new());
        let [(runner, batch), _] = [&mut world, &mut twin].map(|world| {
            let xy: Vec<_> = (0..count).flat_map(|index| [f64::from(index), 0.0]).collect();
            let batch = world.add_many(&[Shape::circle(0.9).unwrap()], &xy, TRIGGER).unwrap();
            let runner = world.circle((-10, 0), 1, DAMAGE.velocity((200.0, 0.0)));
            world.circle((0, 1), 1, TRIGGER.parent(runner));
            world.circle((0, 50), 1, DAMAGE.velocity((4e8, 0.0)));
            world.circle((0, 90), 1, SOLID.velocity((5.0, 0.0)));
            (runner, batch)
        });
        world.set_max_results(5);
        world.refuses(Limit, "max_results", |world| world.pairs());
        world.refuses(Limit, "max_results", |world| world.step(1.0));
        world.refuses(Limit, "max_results", |world| world.move_to(runner, (200.0, 0.0)));
        world.refuses(Limit, "max_results", |world| world.move_many_to(&batch, &vec![0.0; 2 * batch.len()]));
        world.set_max_results(batch.len() - 1);
        assert_eq!(world.pairs()?.len(), batch.len() - 1);
        world.set_max_results(usize::MAX);
        assert_eq!(format!("{:?}", world.step(1.0)?), format!("{:?}", twin.step(1.0)?));
    }
    Ok(())
}

#[test]
fn max_results_counts_exits_but_not_the_silent_end_of_a_hit() -> Result<()> {
    for (def, is_refused) in [(DAMAGE, false), (TRIGGER, true)] {
        let mut world = World::new();
        let area = world.rect((0, 0, 50, 50), def);
        world.add_many(&[Shape::circle(1.0)?], &[5.0; 60], SOLID)?;
        assert_eq!(world.step(0.0)?.len(), 30);
        world.set_max_results(20);
        world.set_position(area, (0.0, 900.0))?;
        assert_eq!(world.step(0.0).is_err(), is_refused);
    }
    Ok(())
}

#[test]
fn a_world_that_never_steps_forgets_old_events_but_keeps_enters_and_exits_paired() -> Result<()> {
    let mut world = World::new();
    let [left, _, right] = [-55, -5, 45].map(|x| world.rect((x, -5, 10, 10), TRIGGER));
    world.rect((20, -5, 10, 10), DAMAGE);
    let (runner, sitter) = (world.circle((-90, 0), 1, SOLID), world.circle((-50, 3), 1, SOLID));
    world.step(0.0)?;
    world.move_to(sitter, (-50.0, 30.0))?;
    world.move_to(sitter, (50.0, 3.0))?;
    for lap in 0..MAX_WAITING_EVENTS / 2 {
        world.move_to(runner, (if lap % 2 == 0 { 90.0 } else { -90.0 }, 0.0))?;
    }
    let events = world.happenings(0.0);
    assert!(events.len() < MAX_WAITING_EVENTS + 1000, "{}", events.len());
    assert_eq!(events[..2], [(EventKind::Exit, left, sitter, 0.0), (EventKind::Enter, right, sitter, 0.0)]);
    let count = |kind| events.iter().filter(|event| event.0 == kind).count();
    assert_eq!(count(EventKind::Enter), count(EventKind::Exit));
    Ok(())
}
