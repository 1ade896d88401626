//! Ten times the input takes about ten times the memory and work.

use std::f64::consts::TAU;

use fastrand::Rng;
use hitkit::{BakeAs, ColliderDef, Mask, Shape, TileKind, Vec2, World};

use crate::peak;

/// Buffers double, so in proportion is anywhere up to twice that. The square would be a hundred times.
#[track_caller]
fn assert_in_proportion(usual: u32, cost: impl Fn(u32) -> u64) {
    let (small, large) = (cost(usual), cost(10 * usual));
    assert!(small > 0 && large <= 20 * small, "{small} became {large}");
}

/// As dense at any count.
fn crowd(count: u32) -> World {
    let (mut world, mut random, side) = (World::new(), Rng::with_seed(1), 20.0 * f64::from(count).sqrt());
    let shot = ColliderDef::damage().velocity((300.0, 40.0));
    for def in [ColliderDef::solid(), ColliderDef::solid().is_static(true), ColliderDef::trigger(), shot] {
        let xy: Vec<_> = (0..count / 2).map(|_| random.f64() * side).collect();
        world.add_many(&[Shape::circle(4.0).unwrap()], &xy, def).unwrap();
    }
    world
}

#[test]
fn a_world_takes_memory_by_its_colliders() {
    assert_in_proportion(5000, |count| {
        peak(|| {
            let mut world = crowd(count);
            assert!(world.step(0.02).unwrap().len() + world.pairs().unwrap().len() > count as usize / 10);
        })
    });
}

#[test]
fn a_step_compares_pairs_by_its_colliders() {
    assert_in_proportion(5000, |count| {
        let mut world = crowd(count);
        world.step(0.02).unwrap();
        world.stats().candidate_pairs + world.stats().exact_tests
    });
}

#[test]
fn a_mask_takes_memory_by_its_pixels() {
    assert_in_proportion(256, |width| {
        peak(|| {
            let mask = Mask::from_fn(width, 256, |x, y| (x % 32).pow(2) + (y % 32).pow(2) < 700).unwrap();
            assert_eq!(
                mask.bake(BakeAs::Polygon, 1.0).unwrap().polygons().len(),
                mask.components().unwrap().len()
            );
        })
    });
}

#[test]
fn a_tile_grid_takes_memory_by_its_cells() {
    let kinds = [(2, TileKind::full().one_way((0.0, -1.0)))];
    assert_in_proportion(200, |height| {
        let rows: Vec<Vec<_>> = (0..height).map(|y| (0..500).map(|x| (x + y) % 3).collect()).collect();
        peak(|| drop(Shape::tiles(&rows, (16.0, 16.0), &kinds).unwrap()))
    });
}

#[test]
fn a_polygon_takes_memory_by_its_vertices() {
    assert_in_proportion(1000, |count| {
        let tooth = |i: u32| {
            Vec2::from_angle(TAU * f64::from(i) / f64::from(count)) * f64::from(9000 + i % 4 / 2 * 50)
        };
        peak(|| drop(Shape::polygon((0..count).map(tooth)).unwrap()))
    });
}
