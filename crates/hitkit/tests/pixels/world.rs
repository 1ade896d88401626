//! Terrain as a collider in a world.

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use hitkit::{
    BroadPhase, ColliderDef, ColliderId, ErrorKind, EventKind, Filter, Mask, Pose, Rect, Role, Shape,
    TileKind, Vec2, World, contains,
};

use crate::editing::brushes;
use crate::oracle::*;

fn rock(width: u32, height: u32) -> Shape {
    Shape::pixels(&Mask::filled(width, height).unwrap())
}

fn add_ground(world: &mut World, shape: &Shape, pose: impl Into<Pose>) -> ColliderId {
    world.add(shape, pose, ColliderDef::solid().is_static(true)).unwrap()
}

fn mask_of(world: &World, collider: ColliderId) -> &Mask {
    world.shape(collider).unwrap().mask().unwrap()
}

/// The y at which a ray straight down stops.
fn landing(world: &World, x: f64, y: f64) -> Option<f64> {
    world.raycast((x, y), (x, y + 1000.0), Filter::new()).unwrap().map(|hit| hit.point.y)
}

#[test]
fn a_ray_lands_on_the_floor_of_a_crater_wherever_the_ground_is() {
    for shift in [0.0, -1e7] {
        let mut world = World::new();
        let ground = add_ground(&mut world, &rock(64, 64), (shift, shift));
        let crater =
            world.carve(ground, &Shape::circle(10.0).unwrap(), (shift + 32.0, shift + 32.0)).unwrap();
        assert_eq!((crater.changed, crater.dirty), (316, Rect::new(22.0, 22.0, 20.0, 20.0)));
        assert_eq!(landing(&world, shift + 32.5, shift + 32.0), Some(shift + 42.0));
    }
}

#[test]
fn brushes_reach_the_right_pixels_of_turned_scaled_and_mirrored_ground() {
    let rng = &mut Rng::with_seed(50);
    let scales = [(1.0, 1.0), (-1.0, 1.0), (2.0, 2.0), (0.5, -4.0), (-1.5, 2.0)];
    for brush in brushes(rng) {
        for (round, (sx, sy)) in scales.repeat(4).into_iter().enumerate() {
            let (before, paint, mut world) = (blobs(rng, 66, 24), rng.bool(), World::new());
            let shape = Shape::pixels(&before).scaled(sx, sy).unwrap().translated(-8.0, 3.0).unwrap();
            let angle = [0.0, FRAC_PI_2, 0.4, -2.0][round / scales.len()];
            let at = Pose::new((1000.0, -500.0), angle);
            let to_world = |point: Vec2| at.apply((point.x * sx - 8.0, point.y * sy + 3.0));
            let aim = to_world(Vec2::new(rng.f64() * 66.0, rng.f64() * 24.0));
            // At quarter turns, put the brush's edges through the pixels' centres.
            let aim =
                if round < 2 * scales.len() { Vec2::new(aim.x.round() + 0.5, aim.y.round()) } else { aim };
            let (ground, pose) =
                (add_ground(&mut world, &shape, at), Pose::new(aim, if rng.bool() { angle } else { 0.0 }));
            let bounds = world.bounds(ground).unwrap();
            let edit =
                if paint { world.paint(ground, &brush, pose) } else { world.carve(ground, &brush, pose) };

            let covered = every_pixel(&before)
                .filter(|&pixel| contains(&brush, pose, to_world(center(pixel))).unwrap());
            let (stamp, old, edit) =
                (covered.map(|(x, y)| (y, x)).collect::<Set>(), set_of(&before), edit.unwrap());
            assert_eq!(
                &shifted(&set_of(&edit.stamp), edit.offset) ^ &stamp,
                Set::new(),
                "{brush:?}, round {round}"
            );
            assert_eq!(set_of(mask_of(&world, ground)), if paint { &old | &stamp } else { &old - &stamp });
            assert_eq!(world.bounds(ground), Ok(bounds));
        }
    }
}

#[test]
fn an_edit_spares_twins_snapshots_and_the_shape_it_began_as() {
    let (shape, mut world) = (rock(300, 300), World::new());
    let [ground, twin] = [0.0, 400.0].map(|x| add_ground(&mut world, &shape, (x, 0.0)));
    let (saved, hash) = (world.snapshot(), world.state_hash());
    // The brush is the very shape that it carves.
    assert_eq!(world.carve(ground, &shape, (0.0, -290.0)).unwrap().changed, 3000);
    assert_eq!((landing(&world, 5.0, -5.0), landing(&world, 405.0, -5.0)), (Some(10.0), Some(0.0)));
    assert_eq!((mask_of(&world, twin).count(), shape.mask().unwrap().count()), (90_000, 90_000));
    assert_ne!(world.state_hash(), hash);
    world.restore(&saved).unwrap();
    assert_eq!((landing(&world, 5.0, -5.0), world.state_hash()), (Some(0.0), hash));
}

#[test]
fn painting_into_a_trigger_enters_it_and_carving_leaves_it() {
    let (disc, mut world) = (Shape::circle(5.0).unwrap(), World::new());
    let ground = add_ground(&mut world, &Shape::pixels(&Mask::new(64, 64).unwrap()), Vec2::ZERO);
    let grid = add_ground(&mut world, &Shape::tiles(&[[0, 0]], (32.0, 64.0), &[]).unwrap(), Vec2::ZERO);
    world.add(&disc, (20.0, 20.0), ColliderDef::trigger()).unwrap();
    let step = |world: &mut World| world.step(0.1).unwrap().iter().map(|e| (e.kind, e.b)).collect::<Vec<_>>();
    assert_eq!(step(&mut world), []);
    world.set_tile(grid, 0, 0, 7).unwrap();
    world.paint(ground, &disc, (22.0, 20.0)).unwrap();
    assert_eq!(step(&mut world), [(EventKind::Enter, grid), (EventKind::Enter, ground)]);
    world.carve(ground, &disc, (22.0, 20.0)).unwrap();
    assert_eq!(step(&mut world), [(EventKind::Exit, ground)]);
}

#[test]
fn an_edit_that_is_refused_or_misses_leaves_the_collider_its_own_shape() {
    let (pixels, tiles) = (rock(9, 9), Shape::tiles(&[[1]], (8.0, 8.0), &[]).unwrap());
    let (mut world, dot) = (World::new(), Shape::circle(1.0).unwrap());
    let [ground, level] =
        [&pixels, &tiles].map(|it| world.add(it, Vec2::ZERO, ColliderDef::solid()).unwrap());
    assert!(world.cut_loose(ground, Rect::new(0.0, 0.0, f64::NAN, 1.0), 9).is_err());
    assert!(world.set_tile(level, 1, 0, 1).is_err());
    assert_eq!(world.carve(ground, &dot, (50.0, 0.0)).unwrap().changed, 0);
    world.set_tile(level, 0, 0, 1).unwrap();
    assert!(world.shape(ground).unwrap().ptr_eq(&pixels) && world.shape(level).unwrap().ptr_eq(&tiles));
    world.carve(ground, &dot, (4.0, 4.0)).unwrap();
    assert_eq!((mask_of(&world, ground).count(), pixels.mask().unwrap().count()), (77, 81));
}

#[test]
fn an_island_of_mirrored_ground_lies_where_it_was_cut_from() {
    let (pose, mut world) = (Pose::new((50.0, 50.0), 0.3), World::new());
    let ground = add_ground(&mut world, &rock(100, 10).scaled(-2.0, 3.0).unwrap(), pose);
    let cut = world.carve(ground, &Shape::rect(10.0, 30.0).unwrap(), pose.then((-180.0, 0.0))).unwrap();
    let [tip] = &world.cut_loose(ground, cut.dirty, 200).unwrap()[..] else { panic!("one island") };
    assert_eq!((tip.offset, tip.mask.count(), mask_of(&world, ground).count()), ((90, 0), 100, 850));
    assert_eq!(tip.shape.bounds(Vec2::ZERO), Ok(Rect::new(-200.0, 0.0, 20.0, 30.0)));
    let normal = world.surface_normal(ground, pose.apply((-50.0, 0.0)), 5.0).unwrap().unwrap();
    assert!(normal.distance(Vec2::new(0.0, -1.0).rotated(0.3)) < 1e-12);
}

#[test]
fn a_tile_can_be_emptied_filled_and_given_a_kind_without_touching_a_twin() {
    let half = Shape::rect(16.0, 8.0).unwrap().translated(0.0, 8.0).unwrap();
    let (level, mut world) = (
        Shape::tiles(&[[1, 1], [1, 1]], (16.0, 16.0), &[(2, TileKind::shaped(&half))]).unwrap(),
        World::new(),
    );
    let [grid, _] = [0.0, 100.0].map(|x| add_ground(&mut world, &level, (x, 0.0)));
    for (kind, top) in [(0, 16.0), (2, 8.0), (9, 0.0), (2, 8.0), (0, 16.0)] {
        world.set_tile(grid, 1, 0, kind).unwrap();
        assert_eq!(world.shape(grid).unwrap().tile(1, 0), Some(kind));
        assert_eq!([8.0, 24.0, 124.0].map(|x| landing(&world, x, -5.0)), [0.0, top, 0.0].map(Some));
    }
}

#[test]
fn the_nearest_free_spot_clears_every_solid_at_once_and_ignores_one_ways() {
    for broad_phase in [BroadPhase::Auto, BroadPhase::BruteForce, BroadPhase::Quadtree] {
        let (parcel, mut world) =
            (Shape::rect(8.0, 8.0).unwrap(), World::with_broad_phase(broad_phase).unwrap());
        add_ground(&mut world, &rock(200, 100), (-100.0, 0.0));
        let wall = add_ground(&mut world, &Shape::rect(50.0, 50.0).unwrap(), (5.0, -50.0));
        let (sheet, up) = (Shape::rect(40.0, 40.0).unwrap(), (0.0, -1.0));
        world.add(&sheet, (-20.0, -20.0), ColliderDef::solid().one_way(up)).unwrap();
        add_ground(
            &mut world,
            &Shape::tiles(&[[1]], (40.0, 40.0), &[(1, TileKind::full().one_way(up))]).unwrap(),
            (-20.0, -20.0),
        );
        world.add(&sheet, (-10.0, -15.0), ColliderDef::trigger()).unwrap();
        let lands_at = |reach, filter, wanted: (f64, f64)| {
            let found = world.nearest_free(&parcel, (0.0, -4.0), reach, filter).unwrap().unwrap();
            assert!(found.distance(wanted.into()) < 1e-9, "{found}");
        };
        lands_at(5.0, Filter::new(), (-3.0, -8.0));
        lands_at(5.0, Filter::new().exclude(std::slice::from_ref(&wall)), (0.0, -8.0));
        lands_at(50.0, Filter::new().roles(Role::ALL), (-18.0, -8.0));
        assert_eq!(world.nearest_free(&parcel, (0.0, -4.0), 4.9, Filter::new()), Ok(None));
    }
}

#[test]
fn the_wrong_collider_or_cell_is_named_and_nothing_changes() {
    let (disc, at, mut world) = (Shape::circle(5.0).unwrap(), Vec2::ZERO, World::new());
    let shapes = [&disc, &rock(8, 8), &Shape::tiles(&[[1, 1]], (8.0, 8.0), &[]).unwrap(), &rock(8, 8)];
    let [ball, ground, grid, gone] = shapes.map(|shape| add_ground(&mut world, shape, at));
    world.remove(gone).unwrap();
    let (hash, invalid) = (world.state_hash(), ErrorKind::Invalid);
    assert_refused(world.carve(ball, &disc, at), invalid, "collider must be made of pixels, got Circle");
    assert_refused(world.paint(grid, &disc, at), invalid, "got Tiles(2×1)");
    assert_refused(world.cut_loose(ball, Rect::new(0.0, 0.0, 1.0, 1.0), 9), invalid, "made of pixels");
    assert_refused(world.surface_normal(ball, at, 4.0), invalid, "collider must be made of pixels");
    assert_refused(world.carve(ground, &disc, (f64::NAN, 0.0)), invalid, "pose");
    assert_refused(world.carve(gone, &disc, at), ErrorKind::Stale, "collider");
    assert_refused(world.set_tile(ground, 0, 0, 1), invalid, "collider must be a grid of tiles, got Pixels");
    assert_refused(world.set_tile(grid, 2, 0, 1), invalid, "column must be in 0..2, got 2");
    assert_refused(world.set_tile(grid, 0, 1, 1), invalid, "row must be in 0..1, got 1");
    assert_refused(world.nearest_free(&disc, at, f64::NAN, Filter::new()), invalid, "max_distance");
    assert_eq!(world.state_hash(), hash);
}
