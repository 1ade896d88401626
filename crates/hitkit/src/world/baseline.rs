//! The widest SIMD that this machine has, held against the narrowest.

use fastrand::Rng;

use super::{ColliderDef, Filter, World};
use crate::error::Result;
use crate::shape::Shape;

fn answers(mut world: World) -> Result<Vec<String>> {
    let mut rng = Rng::with_seed(1);
    let mut numbers =
        |count: usize, reach: f64| Vec::from_iter((0..count).map(|_| (rng.f64() - 0.5) * reach));
    let shapes = (0..1500).map(|index| Shape::circle(if index % 100 == 0 { 90.0 } else { 4.0 }));
    let solids =
        world.add_many(&shapes.collect::<Result<Vec<_>>>()?, &numbers(3000, 900.0), ColliderDef::solid())?;
    let shots = world.add_many(&[Shape::rect(2.0, 3.0)?], &numbers(1400, 900.0), ColliderDef::damage())?;
    world.set_velocities(&shots, &numbers(1400, 60.0))?;
    let mut log = Vec::new();
    for _ in 0..3 {
        world.set_positions(&solids, &numbers(3000, 900.0))?;
        log.push(format!("{:?}", (world.step(0.5)?, world.pairs()?)));
        for (&solid, &[x, y, dx, dy]) in solids.iter().zip(numbers(200, 900.0).as_chunks().0) {
            world.set_position(solid, (dx, dy))?;
            let (ray, near) = (
                world.raycast_all((x, y), (dx, dy), Filter::new())?,
                world.nearest((x, y), 3, Filter::new())?,
            );
            log.push(format!("{ray:?} {near:?}"));
        }
        log.push(format!("{:?}", (world.pairs()?, world.state_hash())));
    }
    Ok(log)
}

#[test]
fn simd_width_changes_no_result() -> Result<()> {
    for broad_phase in ["auto", "brute_force", "grid:20", "sort_and_sweep", "quadtree"] {
        let mut narrow = World::with_broad_phase(broad_phase.parse()?)?;
        narrow.broad.use_baseline_simd();
        let wide = answers(World::with_broad_phase(broad_phase.parse()?)?)?;
        assert!(wide[0].matches("Hit").count() > 100 && answers(narrow)? == wide, "{broad_phase}");
    }
    Ok(())
}
