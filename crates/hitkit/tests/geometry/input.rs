//! Bad input is refused with its name and value, and untidy input just works.

use std::fmt::Debug;

use hitkit::ErrorKind::{Invalid, Length, Limit};
use hitkit::limits::{MAX_NESTING, MAX_VERTICES};
use hitkit::{
    ErrorKind, Result, Shape, TileKind, Vec2, contact, contains, distance, overlaps, raycast, sweep,
};

use crate::kit::*;
use crate::random::for_seeds;
use crate::verdict::ensure;

const NAN: f64 = f64::NAN;
const INFINITY: f64 = f64::INFINITY;
const ORIGIN: Xy = (0.0, 0.0);
const SQUARE: [Xy; 4] = [(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)];

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, kind: ErrorKind, argument: &str, value: &str) {
    let error = result.unwrap_err();
    let message = error.to_string();
    assert!(error.kind() == kind && message.starts_with(argument) && message.contains(value), "{error:?}");
    assert!(argument.starts_with(error.argument()), "{error:?}");
}

#[test]
fn bad_sizes_are_refused() {
    for (bad, kind) in [(NAN, Invalid), (INFINITY, Invalid), (-2.0, Invalid), (0.0, Invalid), (2e8, Limit)] {
        let value = &format!("{bad:?}");
        assert_refused(Shape::circle(bad), kind, "radius", value);
        assert_refused(Shape::rect(bad, 1.0), kind, "width", value);
        assert_refused(Shape::rounded_rect(1.0, bad, 1.0), kind, "height", value);
        assert_refused(Shape::ellipse(1.0, bad), kind, "radius_y", value);
        assert_refused(Shape::capsule(ORIGIN, (1.0, 1.0), bad), kind, "radius", value);
        assert_refused(Shape::tiles(&[[1]], (1.0, bad), &[]), kind, "size", value);
    }
    assert_refused(Shape::rounded_rect(1.0, 1.0, -1.0), Invalid, "radius", "-1.0");
}

#[test]
fn bad_points_are_refused() {
    let ball = Shape::circle(1.0).unwrap();
    for (bad, kind) in [(NAN, Invalid), (-INFINITY, Invalid), (3e8, Limit)] {
        let (p, value) = ((1.0, bad), &format!("{bad:?}"));
        assert_refused(Shape::segment(p, ORIGIN), kind, "p", value);
        assert_refused(Shape::capsule(ORIGIN, p, 1.0), kind, "q", value);
        assert_refused(Shape::polyline([ORIGIN, p]), kind, "points[1]", value);
        assert_refused(Shape::polygon([ORIGIN, (5.0, 0.0), p]), kind, "points[2]", value);
        assert_refused(
            Shape::polygon_with_holes(SQUARE, [[ORIGIN, (5.0, 0.0), p]]),
            kind,
            "holes[0][2]",
            value,
        );
        assert_refused(ball.translated(1.0, bad), kind, "dx, dy", value);
        assert_refused(ball.bounds(p), kind, "pose", value);
        assert_refused(overlaps(&ball, p, &ball, ORIGIN), kind, "pose_a", value);
        assert_refused(contact(&ball, ORIGIN, &ball, p), kind, "pose_b", value);
        assert_refused(distance(&ball, p, &ball, ORIGIN), kind, "pose_a", value);
        assert_refused(sweep(&ball, ORIGIN, p, &ball, ORIGIN), kind, "motion", value);
        assert_refused(raycast(p, ORIGIN, &ball, ORIGIN), kind, "start", value);
        assert_refused(raycast(ORIGIN, p, &ball, ORIGIN), kind, "end", value);
        assert_refused(contains(&ball, ORIGIN, p), kind, "point", value);
    }
    assert_refused(overlaps(&ball, (0.0, 0.0, NAN), &ball, ORIGIN), Invalid, "pose_a", "angle, got NaN");
    assert_refused(overlaps(&ball, ORIGIN, &ball, (0.0, 0.0, INFINITY)), Invalid, "pose_b", "inf");
}

#[test]
fn bad_scales_are_refused() {
    let ball = Shape::circle(10.0).unwrap();
    for bad in [0.0, NAN, INFINITY] {
        assert_refused(ball.scaled(bad, 1.0), Invalid, "sx", &format!("{bad:?}"));
        assert_refused(ball.scaled(1.0, bad), Invalid, "sy", &format!("{bad:?}"));
    }
    assert_refused(ball.scaled(1e8, 1.0), Limit, "sx, sy", "1000000000.0");
    assert_refused(ball.scaled(1e30, 1.0), Limit, "sx", "1e30");
    assert_refused(ball.scaled(1.0, -1e-30), Limit, "sy", "-1e-30");
    assert_refused(ball.translated(1.5e8, 0.0), Limit, "dx, dy", "150000010.0");
}

#[test]
fn shapes_with_nothing_in_them_are_refused() {
    let none: [Xy; 0] = [];
    assert_refused(Shape::polygon(none), Invalid, "points", "got 0");
    assert_refused(Shape::polygon([ORIGIN, (1.0, 1.0), (3.0, 3.0)]), Invalid, "points", "area");
    assert_refused(Shape::polygon_with_holes(SQUARE, [none]), Invalid, "holes[0]", "got 0");
    assert_refused(Shape::polygon_with_holes(SQUARE, [SQUARE]), Invalid, "holes", "cover all");
    assert_refused(Shape::polyline(none), Invalid, "points", "got 0");
    assert_refused(Shape::polyline([ORIGIN; 3]), Invalid, "points", "got 3");
    assert_refused(Shape::segment((1.0, 2.0), (1.0, 2.0)), Invalid, "q", "(1.0, 2.0)");
    assert_refused(Shape::compound([]), Invalid, "shapes", "none");
    assert_refused(Shape::tiles(&[[0; 0]; 2], (1.0, 1.0), &[]), Invalid, "rows", "0 × 2");
}

#[test]
fn bad_tile_grids_are_refused() {
    let tiles = |kinds: &[(u32, TileKind)]| Shape::tiles(&[[1]], (1.0, 1.0), kinds);
    assert_refused(Shape::tiles(&[vec![1, 1], vec![1]], (1.0, 1.0), &[]), Length, "rows[1]", "got 1");
    assert_refused(tiles(&[(0, TileKind::full())]), Invalid, "kinds", "0");
    assert_refused(tiles(&[(7, TileKind::full()), (7, TileKind::full())]), Invalid, "kinds", "7 twice");
    assert_refused(tiles(&[(1, TileKind::full().one_way(ORIGIN))]), Invalid, "one_way", "(0.0, 0.0)");
    assert_refused(Shape::tiles(&[[1, 1]], (1e8, 1.0), &[]), Limit, "size", "200000000.0");
    let row = vec![0; 1 << 14];
    assert_refused(Shape::tiles(&vec![&row; 1 << 14], (1.0, 1.0), &[]), Limit, "rows", "16384 × 16384");
}

#[test]
fn endless_input_is_refused() {
    let endless = || (0..).map(|i: u32| Vec2::from_angle(i.into()));
    let most = &MAX_VERTICES.to_string();
    assert_refused(Shape::polygon(endless()), Limit, "points", most);
    assert_refused(Shape::polyline(endless()), Limit, "points", most);
    assert_refused(Shape::polygon_with_holes(SQUARE, std::iter::repeat(SQUARE)), Limit, "holes", most);
    let mut shape = Shape::circle(1.0).unwrap();
    assert_refused(Shape::compound(std::iter::repeat(shape.clone())), Limit, "shapes", "parts");
    for _ in 0..MAX_NESTING {
        shape = Shape::compound([shape]).unwrap();
    }
    assert_refused(Shape::compound([shape]), Limit, "shapes", "got 17");
}

#[test]
fn self_crossing_polygon_is_refused_with_the_place() {
    let bow_tie = [(0.0, 0.0), (10.0, 10.0), (10.0, 0.0), (0.0, 10.0)];
    assert_refused(Shape::polygon(bow_tie), Invalid, "points", "(5.0, 5.0)");
    let at_a_vertex = [(0.0, 0.0), (4.0, 4.0), (10.0, 7.0), (10.0, 0.0), (4.0, 4.0), (0.0, 9.0)];
    assert_refused(Shape::polygon(at_a_vertex), Invalid, "points", "(4.0, 4.0)");
    let through_a_vertex = [(0.0, 0.0), (10.0, 10.0), (10.0, 0.0), (4.0, 4.0), (0.0, 9.0)];
    assert_refused(Shape::polygon(through_a_vertex), Invalid, "points", "(4.0, 4.0)");
    let star = (0..5).map(|i| Vec2::from_angle(f64::from(i) * 0.8 * std::f64::consts::PI));
    assert_refused(Shape::polygon(star), Invalid, "points", "cross");
    assert_refused(Shape::polygon([SQUARE, SQUARE].concat()), Invalid, "points", "cross");
}

#[test]
fn hole_out_of_place_is_refused_with_the_place() {
    let hole = |x: f64, size: f64| [(x, 4.0), (x + size, 4.0), (x, 4.0 + size)];
    assert_refused(
        Shape::polygon_with_holes(SQUARE, [hole(1.0, 1.0), hole(9.0, 2.0)]),
        Invalid,
        "holes[1]",
        "(10.0, ",
    );
    assert_refused(Shape::polygon_with_holes(SQUARE, [hole(20.0, 2.0)]), Invalid, "holes", "(2");
    assert_refused(
        Shape::polygon_with_holes(SQUARE, [hole(1.0, 5.0), hole(2.0, 1.0)]),
        Invalid,
        "holes",
        "inside",
    );
}

#[test]
fn polygons_that_only_touch_themselves_are_fine() {
    let keyhole =
        [&SQUARE[..], &[ORIGIN, (3.0, 3.0), (3.0, 7.0), (7.0, 7.0), (7.0, 3.0), (3.0, 3.0)]].concat();
    let notch = Shape::polygon_with_holes(SQUARE, [[(0.0, 5.0), (8.0, 2.0), (8.0, 8.0)]]).unwrap();
    for thing in [polygon(&keyhole), at(&notch, ORIGIN)] {
        assert_holds(&thing, (5.0, 5.0), false);
        assert_holds(&thing, (1.0, 1.0), true);
    }
}

/// Most rings of random points cross themselves, and on whole numbers they do it in every awkward way.
#[test]
fn any_ring_is_refused_or_filled_as_it_winds() {
    for_seeds(3000, |dice| {
        let ring: Vec<Vec2> = (0..dice.rng.usize(3..8)).map(|_| dice.point(3)).collect();
        let winding = |point: Vec2| -> i32 {
            let edges = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&p, &q)| (p - point, q - point));
            let crossing =
                edges.filter(|(p, q)| (p.y < 0.0) != (q.y < 0.0) && p.cross(*q) * (q.y - p.y) > 0.0);
            crossing.map(|(p, q)| if q.y > p.y { 1 } else { -1 }).sum()
        };
        let Ok(shape) = Shape::polygon(&ring) else { return Ok(()) };
        let mut turn = 0;
        for _ in 0..100 {
            let point = Vec2::new(dice.rng.f64(), dice.rng.f64()) * 6.0 - Vec2::new(3.0, 3.0);
            let (winding, inside) = (winding(point), contains(&shape, ORIGIN, point).unwrap());
            ensure!(winding.abs() == i32::from(inside) && winding * turn >= 0, "{point} in {ring:?}");
            turn += winding;
        }
        Ok(())
    });
}
