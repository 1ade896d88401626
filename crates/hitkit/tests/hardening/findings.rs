//! Faults that fuzzing found, each with others of its kind.

use fastrand::Rng;
use hitkit::limits::MAX_COORDINATE;
use hitkit::{ColliderDef, EventKind, Part, Result, Shape, Vec2, World, contact, sweep};

#[test]
fn a_body_is_lost_once_however_its_flight_to_the_edge_rounds() -> Result<()> {
    let (mut random, dot) = (Rng::with_seed(1), Shape::circle(1.0)?);
    let mut vector = |reach: f64| Vec2::new(random.f64() - 0.5, random.f64() - 0.5) * reach;
    let found = (Vec2::new(-26.0, -6.0), Vec2::new(8e8, 8e8));
    for (start, velocity) in (0..500).map(|_| (vector(100.0), vector(1e12))).chain([found]) {
        let mut world = World::new();
        let body = world.add(&dot, start, ColliderDef::solid().velocity(velocity))?;
        let events = world.step(0.25)?;
        assert!(events.len() == 1 && events[0].kind == EventKind::Lost, "{events:?}");
        for Vec2 { x, y } in [events[0].point, world.position(body)?] {
            assert!((MAX_COORDINATE - 1.0..=MAX_COORDINATE).contains(&x.abs().max(y.abs())), "{x}, {y}");
        }
    }
    Ok(())
}

#[test]
fn a_hit_on_the_thinnest_tiles_names_one_of_them() -> Result<()> {
    let (ball, mut hits) = (Shape::circle(3.0)?, 0);
    for height in [1e-320, 1e-30, 1e-9, 1e-6, 1e-3] {
        let Ok(grid) = Shape::tiles(&[[1], [1]], (16.0, height), &[]) else { continue };
        for (grid, y) in [(grid.clone(), 0.0), (grid.scaled(1.0, 1e-6)?.translated(0.0, 9e7)?, 9e7)] {
            let swept = sweep(&ball, (8.0, y - 9.0), (0.0, 20.0), &grid, Vec2::ZERO)?.map(|hit| hit.part);
            let touched = contact(&ball, (8.0, y + 1.0), &grid, Vec2::ZERO)?.map(|contact| contact.part);
            for part in swept.into_iter().chain(touched) {
                assert!(matches!(part, Some(Part::Tile { column: 0, row: 0 | 1 })), "{part:?} at {height}");
                hits += 1;
            }
        }
    }
    assert!(hits >= 2);
    Ok(())
}
