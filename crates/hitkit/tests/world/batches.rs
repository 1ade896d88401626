//! The bulk calls.

use hitkit::ErrorKind::{Foreign, Invalid, Length, Limit};
use hitkit::EventKind::{Enter, Exit};
use hitkit::{Result, Shape, World};

use crate::kit::*;

#[test]
fn a_batch_keeps_its_order_and_skips_removed_members() -> Result<()> {
    let (mut world, dot) = (World::new(), [Shape::circle(1.0)?]);
    let first = world.add_many(&dot, &[0.0; 8], SOLID)?;
    assert_eq!((world.remove_many(&first)?, world.remove_many(&first)?), (4, 0));
    let batch = world.add_many(&dot, &[0.0; 6], DAMAGE)?;
    assert!(batch.is_sorted());
    world.remove(batch[1])?;
    let stranger = world.circle((9, 9), 1, SOLID);
    world.set_positions(&batch, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])?;
    world.set_velocities(&batch, &[10.0; 6])?;
    world.set_angles(&batch, &[0.1, 0.2, 0.3])?;
    world.set_enabled_many(&batch, &[true, false, false])?;
    world.step(2.0)?;
    assert_eq!(world.positions(&batch)?, [21.0, 22.0, 0.0, 0.0, 5.0, 6.0]);
    assert_eq!(world.velocities(&batch)?, [10.0, 10.0, 0.0, 0.0, 10.0, 10.0]);
    assert_eq!(
        (world.angle(batch[2])?, world.pose(stranger)?, world.enabled(stranger)?),
        (0.3, (9.0, 9.0).into(), true)
    );
    assert_eq!(
        [batch[1], batch[2], stranger, first[0]].map(|one| batch.index_of(one)),
        [Some(1), Some(2), None, None]
    );
    Ok(())
}

#[test]
fn members_that_swap_places_meet_when_swept_and_not_when_teleported() -> Result<()> {
    let mut world = World::new();
    let batch = world.add_many(&[Shape::circle(1.0)?], &[0.0, 0.0, 50.0, 0.0], TRIGGER)?;
    world.set_positions(&batch, &[50.0, 0.0, 0.0, 0.0])?;
    assert_eq!(world.happenings(0.0), []);
    world.move_many_to(&batch, &[0.0, 0.0, 50.0, 0.0])?;
    assert_eq!(world.happenings(0.0), [Enter, Exit].map(|kind| (kind, batch[0], batch[1], 0.0)));
    world.move_many_to(&batch, &[100.0, 0.0, 150.0, 0.0])?;
    assert_eq!(world.happenings(0.0), []);
    Ok(())
}

#[test]
fn a_bulk_call_is_all_or_nothing() -> Result<()> {
    let (mut world, dot) = (World::new(), Shape::circle(1.0)?);
    let (one, def) = (std::slice::from_ref(&dot), SOLID.layer("new"));
    let (batch, foreign) =
        (world.add_many(one, &[0.0; 4], SOLID)?, World::new().add_many(one, &[0.0; 4], SOLID)?);
    let cases: [(_, _, &[f64]); 4] = [
        (Invalid, "xy[3] must be finite, got (3.0, NaN)", &[1.0, 2.0, 3.0, f64::NAN]),
        (Limit, "xy[2]", &[1.0, 2.0, 2e12, 4.0]),
        (Length, "xy", &[1.0, 2.0, 3.0]),
        (Length, "xy", &[1.0; 5]),
    ];
    for (kind, argument, xy) in cases {
        world.refuses(kind, argument, |world| world.add_many(one, xy, def));
        world.refuses(kind, argument, |world| world.set_positions(&batch, xy));
        world.refuses(kind, argument, |world| world.set_velocities(&batch, xy));
        world.refuses(kind, argument, |world| world.move_many_to(&batch, xy));
    }
    world.refuses(Length, "shapes", |world| world.add_many(&[dot.clone(), dot.clone()], &[0.0; 6], def));
    world.refuses(Length, "shapes", |world| world.add_many(&[], &[0.0; 2], def));
    world.refuses(Invalid, "angles[1]", |world| world.set_angles(&batch, &[1.0, f64::INFINITY]));
    world.refuses(Length, "enabled", |world| world.set_enabled_many(&batch, &[false]));
    world.refuses(Length, "xy", |world| world.positions_into(&batch, &mut [0.0; 2]));
    world.refuses(Foreign, "batch", |world| world.set_positions(&foreign, &[1.0; 4]));
    world.refuses(Foreign, "batch", |world| world.remove_many(&foreign));
    let children = world.add_many(one, &[0.0; 4], SOLID.parent(batch[0]))?;
    world.refuses(Invalid, "velocity", |world| world.set_velocities(&children, &[1.0; 4]));
    assert!(world.add_many(one, &[], SOLID)?.is_empty());
    Ok(())
}
