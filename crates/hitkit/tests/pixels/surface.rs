//! Smoothed normals, and the nearest free spot.

use fastrand::Rng;
use hitkit::{ErrorKind, Mask, Pose, Shape, Vec2, distance, nearest_free, overlaps, raycast, surface_normal};

use crate::oracle::*;

const MIDDLE: Vec2 = Vec2::new(80.2, 80.3);

/// What is between 0 and `thickness` behind the line through [`MIDDLE`].
fn slab(normal: Vec2, thickness: f64) -> Mask {
    let depth = |x: u32, y: u32| (MIDDLE - center((x as i32, y as i32))).dot(normal);
    Mask::from_fn(160, 160, |x, y| (0.0..thickness).contains(&depth(x, y))).unwrap()
}

fn degrees_between(a: Vec2, b: Vec2) -> f64 {
    Vec2::new(a.dot(b), a.cross(b)).angle().abs().to_degrees()
}

/// The largest error over the places where rays land on a slab.
fn worst_error(mask: &Mask, normal: Vec2, radius: f64) -> f64 {
    let shape = Shape::pixels(mask);
    let error = |step: i32| {
        let aim = MIDDLE + normal.perp() * (f64::from(step) * 0.37);
        let hit = raycast(aim + normal * 2.0, aim - normal * 2.0, &shape, Vec2::ZERO).unwrap().unwrap();
        degrees_between(surface_normal(&shape, Vec2::ZERO, hit.point, radius).unwrap().unwrap(), normal)
    };
    (-150..150).map(error).fold(0.0, f64::max)
}

fn tilted(degrees: i32) -> Vec2 {
    Vec2::new(0.0, -1.0).rotated(f64::from(degrees).to_radians())
}

#[test]
fn a_30_degree_ramp_reads_within_3_degrees_whichever_way_it_faces() {
    for normal in [30, -30, 60, -60, 120, -120, 150, -150].map(tilted) {
        for radius in [4.0, 4.5, 5.0, 6.0] {
            let error = worst_error(&slab(normal, 999.0), normal, radius);
            assert!(error < 3.0, "{error}° off {normal} at radius {radius}");
        }
    }
}

/// The worst case is a slope so shallow that one stair is all there is to see: a rise of 1 against weights
/// that add up to 4/3 of their reach.
#[test]
fn no_slope_reads_farther_off_than_a_lone_stair_does() {
    for radius in [4.0, 6.0, 12.0] {
        let error = |normal| worst_error(&slab(normal, 999.0), normal, radius);
        let worst = (0..=45).map(tilted).map(error).fold(0.0, f64::max);
        assert!(
            worst < Vec2::new((radius + 0.5) * 4.0 / 3.0, 1.0).angle().to_degrees(),
            "{worst}° at {radius}"
        );
    }
}

#[test]
fn a_thin_bridge_and_a_low_tunnel_read_like_open_ground() {
    let normal = tilted(30);
    let mut tunnel = slab(normal, 999.0);
    tunnel.draw(&slab(normal, 20.0), (0, -28));
    for mask in [slab(normal, 1.5), tunnel] {
        assert!(worst_error(&mask, normal, 6.0) < 3.0);
    }
}

#[test]
fn flat_faces_are_exact() {
    let block = Shape::pixels(&Mask::filled(128, 40).unwrap());
    let faces = [
        ((63.7, 0.0), (0.0, -1.0)),
        ((9.0, 42.5), (0.0, 1.0)),
        ((128.0, 20.1), (1.0, 0.0)),
        ((1.0, 20.0), (-1.0, 0.0)),
    ];
    for (point, normal) in faces {
        for radius in [2.5, 5.0] {
            assert_eq!(surface_normal(&block, Vec2::ZERO, point, radius).unwrap(), Some(normal.into()));
        }
    }
}

#[test]
fn the_normal_turns_mirrors_and_stretches_with_the_shape() {
    let shape = Shape::pixels(&slab(tilted(30), 999.0));
    let plain = surface_normal(&shape, Vec2::ZERO, MIDDLE, 5.0).unwrap().unwrap();
    for (sx, sy) in [(-1.0, 1.0), (4.0, 4.0), (-2.0, -0.5)] {
        let (moved, pose) =
            (shape.scaled(sx, sy).unwrap().translated(7.0, 3.0).unwrap(), Pose::new((1e7, -1e7), 0.7));
        let point = pose.apply((MIDDLE.x * sx + 7.0, MIDDLE.y * sy + 3.0));
        let found = surface_normal(&moved, pose, point, 5.0).unwrap().unwrap();
        assert!(degrees_between(found, Vec2::new(plain.x / sx, plain.y / sy).rotated(0.7)) < 1e-4);
    }
}

#[test]
fn there_is_a_unit_normal_exactly_where_a_surface_is_within_the_radius() {
    let rng = &mut Rng::with_seed(30);
    let dot = Shape::circle(1e-9).unwrap();
    for mask in samples(rng) {
        let mut air = Mask::filled(mask.width() + 2, mask.height() + 2).unwrap();
        air.erase(&mask, (1, 1));
        let (solid, air) = (Shape::pixels(&mask), Shape::pixels(&air).translated(-1.0, -1.0).unwrap());
        for _ in 0..60 {
            let [x, y] = [mask.width(), mask.height()].map(|side| between(rng, -6.0, f64::from(side) + 6.0));
            let radius = [0.2, 1.0, 5.0, 100.0][rng.usize(..4)];
            let inside = mask.get(x.floor() as i32, y.floor() as i32);
            let gap = distance(&dot, (x, y), if inside { &air } else { &solid }, Vec2::ZERO).unwrap();
            let normal = surface_normal(&solid, Vec2::ZERO, (x, y), radius).unwrap();
            assert_eq!(normal.is_some(), gap <= radius, "{mask:?} at {x}, {y}, radius {radius}");
            assert!(normal.is_none_or(|normal| (normal.length() - 1.0).abs() < 1e-12));
        }
    }
}

#[test]
fn a_normal_needs_pixels_and_a_radius() {
    let (disc, speck) = (Shape::circle(1.0).unwrap(), Shape::pixels(&Mask::filled(1, 1).unwrap()));
    let at = Vec2::ZERO;
    assert_refused(surface_normal(&disc, at, at, 4.0), ErrorKind::Invalid, "shape must be made of pixels");
    assert_refused(surface_normal(&speck, at, at, 0.0), ErrorKind::Invalid, "radius");
    assert_refused(surface_normal(&speck, at, (f64::NAN, 0.0), 4.0), ErrorKind::Invalid, "point");
    assert_eq!(surface_normal(&speck.scaled(1e-15, 1e-15).unwrap(), at, (1e8, 0.0), 4.0), Ok(None));
    assert_eq!(surface_normal(&speck, at, (0.5, 0.5), 4.0).unwrap().map(Vec2::length), Some(1.0));
}

#[test]
fn a_buried_crate_finds_the_cave_that_fits_it_and_not_the_nearer_crack() {
    let (mut rock, parcel) = (Mask::filled(400, 400).unwrap(), Shape::rect(8.0, 8.0).unwrap());
    rock.carve(&Shape::rect(7.0, 100.0).unwrap(), (180.0, 150.0)).unwrap();
    rock.carve(&parcel, (230.0, 240.0)).unwrap();
    let rock = Shape::pixels(&rock);
    let free = |from: (f64, f64), reach| nearest_free(&parcel, from, &rock, Vec2::ZERO, reach);
    assert!(free((200.0, 200.0), 50.0).unwrap().unwrap().distance(Vec2::new(230.0, 240.0)) < 1e-9);
    assert_eq!(free((200.0, 200.0), 49.9), Ok(None));
    assert_eq!(free((230.0, 240.0), 0.0), Ok(Some(Vec2::new(230.0, 240.0))));
    assert_refused(free((0.0, 0.0), -1.0), ErrorKind::Invalid, "max_distance");
}

#[test]
fn the_nearest_free_spot_is_free_and_no_spot_on_a_grid_is_nearer() {
    let rng = &mut Rng::with_seed(31);
    let movers =
        [Shape::circle(4.0), Shape::rect(6.0, 9.0), Ok(Shape::pixels(&blobs(rng, 7, 7)))].map(Result::unwrap);
    for mover in movers.iter().cycle().take(24) {
        let mut rock = Mask::filled(120, 120).unwrap();
        for _ in 0..14 {
            let cave = Shape::circle(between(rng, 2.0, 8.0)).unwrap();
            rock.carve(&cave, (rng.f64() * 120.0, rng.f64() * 120.0)).unwrap();
        }
        let (rock, from) =
            (Shape::pixels(&rock), Vec2::new(between(rng, 45.0, 75.0), between(rng, 45.0, 75.0)));
        let is_free = |at: Vec2| !overlaps(mover, at, &rock, Vec2::ZERO).unwrap();
        let found = nearest_free(mover, from, &rock, Vec2::ZERO, 35.0).unwrap();
        let reach = found.map_or(35.0, |spot| spot.distance(from));
        assert!(found.is_none_or(is_free) && reach <= 35.0 + 1e-6);
        let grid = (0..120 * 120).map(|i| Vec2::new((i % 120).into(), (i / 120).into()));
        assert_eq!(grid.filter(|at| at.distance(from) < reach - 1e-6).find(|&at| is_free(at)), None);
    }
}
