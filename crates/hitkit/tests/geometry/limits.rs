//! The largest and smallest things allowed. A query that costs by the whole shape would never finish these.

use std::f64::consts::TAU;

use hitkit::limits::MAX_VERTICES;
use hitkit::{Mask, Pose, Shape, TileKind, Vec2, contact, contains, distance, overlaps, raycast, sweep};

use crate::kit::*;
use crate::random::{Kind, for_seeds};
use crate::verdict::ensure;

const ORIGIN: Xy = (0.0, 0.0);

fn ring(radius: impl Fn(usize) -> f64) -> impl Iterator<Item = Vec2> {
    (0..MAX_VERTICES).map(move |i| Vec2::from_angle(TAU * i as f64 / MAX_VERTICES as f64) * radius(i))
}

#[track_caller]
fn assert_freed(a: &Shape, pose: impl Into<Pose>, b: &Shape) -> f64 {
    let pose = pose.into();
    let found = contact(a, pose, b, ORIGIN).unwrap().unwrap();
    let freed = pose.with_position(pose.position() + found.normal * found.depth);
    assert!(!overlaps(a, freed, b, ORIGIN).unwrap(), "{found:?}");
    found.depth
}

#[test]
fn largest_convex_polygons_meet() {
    let disc = Shape::polygon(ring(|_| 1000.0)).unwrap();
    assert!((assert_freed(&disc, (1990.0, 0.0, 0.3), &disc) - 10.0).abs() < 1e-4);
    assert!((distance(&disc, (2010.0, 0.0, 0.3), &disc, ORIGIN).unwrap() - 10.0).abs() < 1e-4);
    let hit = sweep(&disc, (4000.0, 0.0, 0.3), (-8000.0, 0.0), &disc, ORIGIN).unwrap().unwrap();
    assert!((hit.time - 0.25).abs() < 1e-6);
    let sprite = Shape::pixels(&mask_of(8, 8, |x, y| (x + y) % 3 == 0));
    assert!(assert_freed(&sprite, (997.0, 0.0), &disc) < 3.1);
    let dots = Shape::pixels(&mask_of(400, 400, |x, y| x % 2 + y % 2 == 0));
    assert!(assert_freed(&dots, (600.0, -200.0), &disc) < 410.0);
    assert!((distance(&disc, (-750.0, -1000.0), &dots, ORIGIN).unwrap() - 250.0).abs() < 0.01);
    let hit = sweep(&disc, (-1200.0, -1600.0), (1200.0, 1600.0), &dots, ORIGIN).unwrap().unwrap();
    assert!((hit.time - 0.5).abs() < 1e-6);
}

#[test]
fn largest_concave_polygons_and_polylines_meet() {
    let gear = || ring(|i| if i % 4 < 2 { 1e5 } else { 1e5 - 20.0 });
    let (polygon, ball) = (Shape::polygon(gear()).unwrap(), Shape::circle(50.0).unwrap());
    for gear in [&polygon, &Shape::polyline(gear()).unwrap()] {
        assert!((assert_freed(&ball, (1e5 + 40.0, 0.0), gear) - 10.0).abs() < 0.01);
        assert!((distance(gear, (2e5 + 9.0, 0.0), gear, ORIGIN).unwrap() - 9.0).abs() < 0.01);
        let hit = sweep(gear, (1e8, 0.0), (-2e8, 0.0), gear, ORIGIN).unwrap().unwrap();
        assert!((hit.time * 2e8 - (1e8 - 2e5)).abs() < 25.0);
    }
    assert!(assert_freed(&ball, ORIGIN, &polygon) > 1e5 - 20.0);
    assert!(assert_freed(&polygon, (2e5 - 30.0, 0.0), &polygon) < 31.0);
}

#[test]
fn largest_comb_and_spiral_are_split() {
    let teeth = (0..MAX_VERTICES - 2).map(|i| (i as f64, if i % 2 == 0 { 1.0 } else { 5000.0 }));
    let comb = Shape::polygon(teeth.chain([(7e4, 0.0), ORIGIN])).unwrap();
    assert_eq!([1001.0, 1002.0].map(|x| contains(&comb, ORIGIN, (x, 900.0)).unwrap()), [true, false]);
    let arm = |radius: f64| {
        (0..MAX_VERTICES / 2).map(move |i| Vec2::from_angle(i as f64 * TAU / 64.0) * (radius + i as f64))
    };
    let spiral = Shape::polygon(arm(100.0).chain(arm(132.0).rev())).unwrap();
    assert_eq!([6516.0, 6548.0].map(|x| contains(&spiral, ORIGIN, (x, 1.0)).unwrap()), [true, false]);
}

#[test]
fn longest_motions_cross_the_largest_masks_and_grids() {
    let mut specks = Mask::new(32768, 8192).unwrap();
    (0..8192).for_each(|i| specks.set(i * 4, i, true).unwrap());
    let row: Vec<u32> = (0..2048).map(|column| [1, 2, 0][column % 3]).collect();
    let kinds = [(2, TileKind::shaped(&Shape::circle(2.0).unwrap()))];
    let grid = Shape::tiles(&vec![&row; 1024], (16.0, 16.0), &kinds).unwrap();
    for (level, top) in [(Shape::pixels(&specks), 0.0), (grid, -2.0)] {
        for mover in [Shape::rect(40.0, 9.0).unwrap(), full_mask(0.0, 0.0, 40, 9).0] {
            let hit = sweep(&mover, (0.0, -1e8), (0.0, 2e8), &level, ORIGIN).unwrap().unwrap();
            assert!((hit.time * 2e8 - 1e8 + 9.0 - top).abs() < 1e-6, "{hit:?}");
            assert_eq!(sweep(&mover, (-1e8, top - 9.0), (2e8, 0.0), &level, ORIGIN).unwrap(), None);
            assert!(
                sweep(&level, (-7e7, 7e7, 0.2), (1.4e8, -1.4e8 - 4000.0), &mover, ORIGIN).unwrap().is_some()
            );
            assert!(distance(&mover, (9e7, 9e7, 1.0), &level, ORIGIN).unwrap() > 1e8);
        }
        let hit = raycast((-1e8, 0.5), (1e8, 0.5), &level, ORIGIN).unwrap().unwrap();
        assert_near(hit.point, (0.0, 0.5), 1e-6);
    }
}

#[test]
fn shapes_deep_in_terrain_are_pushed_out() {
    let mut noise = fastrand::Rng::with_seed(1);
    let gravel = Shape::pixels(&mask_of(512, 512, |_, _| noise.bool()));
    let sprite = Shape::pixels(&mask_of(32, 32, |x, y| (x - 16).pow(2) + (y - 16).pow(2) < 250));
    for level in [&full_mask(0.0, 0.0, 4096, 2048).0, &gravel] {
        for mover in [&Shape::circle(8.0).unwrap(), &sprite] {
            assert!(assert_freed(mover, (256.3, 200.7, 0.4), level) < 260.0);
        }
    }
    assert!(assert_freed(&gravel, (3.5, 2.5), &gravel) < 513.0);
    assert!(assert_freed(&gravel, (3.5, 2.5, 0.1), &gravel) < 600.0);
}

#[test]
fn extreme_sizes_give_finite_answers() {
    for_seeds(1500, |dice| {
        let shape = |dice: &mut crate::random::Dice| {
            let (kind, scales) = (dice.pick(&Kind::ALL), [1e-15, 1e-9, 1e-7, 1e-5, 1.0, -1.0, 1e3, 5e5]);
            let (sample, sx) = (dice.sample(kind, 0), dice.pick(&scales));
            let other = dice.pick(&scales);
            let sy = dice.pick(&[sx, sx, other]);
            let far = dice.pick(&[0.0, 0.0, 1e7]);
            let moved = sample.shape.scaled(sx, sy).and_then(|shape| shape.translated(far, 0.0));
            let angle = dice.angle();
            moved.ok().map(|shape| (shape, Pose::new(dice.point(1) - Vec2::from_angle(angle) * far, angle)))
        };
        let (Some((a, at_a)), Some((b, at_b))) = (shape(dice), shape(dice)) else { return Ok(()) };
        let motion = dice.step(9) * dice.pick(&[0.0, 1e-300, 1e-25, 1e-9, 1.0, 1e7]);
        let said = format!("{a:?} at {at_a:?}, {b:?} at {at_b:?}, by {motion}");
        let is_unit = |normal: Vec2| (normal.length() - 1.0).abs() < 1e-9;
        let found = contact(&a, at_a, &b, at_b).unwrap();
        let is_sound = found.is_none_or(|c| is_unit(c.normal) && c.depth.is_finite() && c.point.is_finite());
        ensure!(is_sound, "{found:?} for {said}");
        ensure!(distance(&a, at_a, &b, at_b).unwrap().is_finite(), "no distance for {said}");
        for hit in [sweep(&a, at_a, motion, &b, at_b).unwrap(), raycast(ORIGIN, motion, &b, at_b).unwrap()] {
            let is_sound =
                hit.is_none_or(|h| is_unit(h.normal) && (0.0..=1.0).contains(&h.time) && h.point.is_finite());
            ensure!(is_sound, "{hit:?} for {said}");
        }
        Ok(())
    });
}
