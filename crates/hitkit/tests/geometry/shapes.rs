//! Origins, transforms, curves, narrow masks and the names of parts.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use hitkit::limits::CURVE_TOLERANCE;
use hitkit::{
    Mask, Part, Pose, Rect, Shape, TileKind, Vec2, contact, contains, distance, overlaps, raycast, sweep,
};

use crate::kit::*;
use crate::random::for_seeds;
use crate::verdict::ensure;

const ORIGIN: Xy = (0.0, 0.0);

#[test]
fn boxes_hang_from_their_corner_and_round_shapes_from_their_centre() {
    let bounds = |shape: hitkit::Result<Shape>| shape.unwrap().bounds((10.0, 20.0)).unwrap();
    let hanging = Rect::new(10.0, 20.0, 8.0, 4.0);
    assert_eq!(bounds(Shape::rect(8.0, 4.0)), hanging);
    assert_eq!(bounds(Shape::rounded_rect(8.0, 4.0, 9.0)), hanging);
    assert_eq!(bounds(Shape::tiles(&[[0, 1]], (4.0, 4.0), &[])), hanging);
    assert_eq!(bounds(Ok(full_mask(0.0, 0.0, 8, 4).0)), hanging);
    assert_eq!(bounds(Shape::circle(3.0)), Rect::new(7.0, 17.0, 6.0, 6.0));
    assert_eq!(bounds(Shape::ellipse(4.0, 2.0)), Rect::new(6.0, 18.0, 8.0, 4.0));
    assert_eq!(bounds(Ok(Shape::rect(8.0, 4.0).unwrap().centered())), Rect::new(6.0, 18.0, 8.0, 4.0));
    let turned = Shape::rect(8.0, 4.0).unwrap().bounds((0.0, 0.0, FRAC_PI_2)).unwrap();
    assert_eq!(turned, Rect::new(-4.0, 0.0, 4.0, 8.0));
}

#[test]
fn bounds_hold_the_whole_shape() {
    for_seeds(1000, |dice| {
        let sample = dice.any(9);
        let bounds = sample.shape.bounds(sample.pose).unwrap();
        let sides = [
            (-1.0, 0.0, -bounds.left()),
            (0.0, -1.0, -bounds.top()),
            (1.0, 0.0, bounds.right()),
            (0.0, 1.0, bounds.bottom()),
        ];
        for (x, y, side) in sides {
            let reach =
                sample.model.0.iter().map(|blob| blob.reach(Vec2::new(x, y))).fold(f64::MIN, f64::max);
            ensure!(reach < side + 1e-9, "{bounds:?} cuts {:?}", sample.shape);
        }
        Ok(())
    });
}

#[test]
fn ellipses_are_within_the_curve_tolerance() {
    let speck = Shape::circle(1e-3).unwrap();
    for (rx, ry) in [(0.5, 0.2), (3.0, 8.0), (100.0, 7.0), (900.0, 1000.0), (2.0, 5000.0)] {
        let squashed = Shape::circle(10.0).unwrap().scaled(-rx / 10.0, ry / 10.0).unwrap();
        for shape in [Shape::ellipse(rx, ry).unwrap(), squashed] {
            for unit in (0..500).map(|i| Vec2::from_angle(TAU * f64::from(i) / 500.0)) {
                let on_curve = Vec2::new(unit.x * rx, unit.y * ry);
                let gap = distance(&speck, on_curve, &shape, ORIGIN).unwrap();
                assert!(gap <= CURVE_TOLERANCE, "{gap} at {on_curve} of {rx} by {ry}");
                assert!(!contains(&shape, ORIGIN, on_curve * 1.000001).unwrap());
            }
        }
    }
}

#[test]
fn uneven_scale_stretches_capsules_and_rounded_rects() {
    for_seeds(200, |dice| {
        let (sx, sy, radius) = (dice.number(2, 4), dice.number(-9, -5), dice.number(1, 9));
        let shapes =
            [Shape::capsule(dice.point(9), dice.point(9), radius), Shape::rounded_rect(20.0, 9.0, radius)];
        for shape in shapes.map(Result::unwrap) {
            let (from, pose) = (Vec2::from_angle(dice.rng.f64() * TAU) * 99.0, Pose::IDENTITY);
            let on_curve =
                raycast(from, shape.bounds(pose).unwrap().center(), &shape, pose).unwrap().unwrap().point;
            let (point, stretched) =
                (Vec2::new(on_curve.x * sx, on_curve.y * sy), shape.scaled(sx, sy).unwrap());
            let speck = Shape::circle(1e-3).unwrap();
            let gap = distance(&speck, point, &stretched, pose).unwrap();
            let depth = contact(&speck, point, &stretched, pose).unwrap().map_or(0.0, |found| found.depth);
            ensure!(gap <= CURVE_TOLERANCE && depth < 1.1e-3, "{gap}, {depth} for {shape:?} by {sx}, {sy}");
        }
        Ok(())
    });
}

#[test]
fn empty_masks_and_grids_meet_nothing() {
    let empty = [(0, 0), (0, 5), (5, 0), (70, 70)].map(|(w, h)| Shape::pixels(&Mask::new(w, h).unwrap()));
    let grid = Shape::tiles(&[[0; 3]; 3], (4.0, 4.0), &[]).unwrap();
    for empty in
        empty.into_iter().chain([grid]).flat_map(|shape| [shape.scaled(-2.0, 1.0).unwrap().centered(), shape])
    {
        for other in [circle(0.0, 0.0, 9.0).0, full_mask(0.0, 0.0, 9, 9).0, empty.clone()] {
            for (a, b) in [(&empty, &other), (&other, &empty)] {
                for pose in [(0.0, 0.0, 0.0), (-0.5, 0.25, 1.0)] {
                    assert!(!overlaps(a, pose, b, ORIGIN).unwrap());
                    assert_eq!(contact(a, pose, b, ORIGIN).unwrap(), None);
                    assert_eq!(distance(a, pose, b, ORIGIN).unwrap(), f64::INFINITY);
                    assert_eq!(sweep(a, pose, (9.0, 9.0), b, ORIGIN).unwrap(), None);
                }
            }
        }
        assert_ray((-9.0, -9.0), (9.0, 9.0), &at(&empty, ORIGIN), None);
        assert_holds(&at(&empty, ORIGIN), ORIGIN, false);
    }
}

#[test]
fn masks_work_to_their_last_column_at_any_width() {
    for width in [1, 63, 64, 65, 127, 128, 129] {
        let right = f64::from(width);
        let last = Shape::pixels(&mask_of(width, 20, |x, _| x + 1 == width as i32));
        for thing in [full_mask(0.0, 0.0, width, 20), at(&last, ORIGIN)] {
            assert_holds(&thing, (right - 0.5, 19.5), true);
            assert_holds(&thing, (right + 0.5, 10.0), false);
            assert_ray(
                (right + 10.0, 5.5),
                (right - 10.0, 5.5),
                &thing,
                Some((0.5, (right, 5.5), (1.0, 0.0))),
            );
            for mover in
                [|x| full_mask(x, 8.0, 65, 3), |x| rect(x, 8.0, 2.0, 2.0), |x| circle(x + 2.0, 9.0, 2.0)]
            {
                assert_gap(&mover(right), &thing, 0.0);
                assert_gap(&mover(right + 2.5), &thing, 2.5);
                assert_contact(&mover(right - 0.25), &thing, Some((1.0, 0.0)), 0.25);
                assert_sweep(&mover(right + 50.0), (-200.0, 0.0), &thing, Some((0.25, (1.0, 0.0))));
            }
        }
    }
}

#[test]
fn editing_a_mask_leaves_its_shapes_alone() {
    let mut mask = Mask::filled(4, 4).unwrap();
    let shape = Shape::pixels(&mask);
    mask.fill(false);
    assert!(contains(&shape, ORIGIN, (1.0, 1.0)).unwrap());
}

#[test]
fn hits_name_the_tile_even_when_mirrored() {
    let slope = Shape::polygon([(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)]).unwrap();
    let level =
        Shape::tiles(&[[0, 0, 0, 2], [1, 1, 1, 1]], (16.0, 16.0), &[(2, TileKind::shaped(&slope))]).unwrap();
    let ball = Shape::circle(2.0).unwrap();
    for view in View::all() {
        let Thing(level, pose) = view.thing(&at(&level, ORIGIN));
        for (x, y, column, row) in [(5.0, 16.0, 0, 1), (37.0, 16.0, 2, 1), (56.0, 8.0, 3, 0)] {
            let (above, down) = (view.point((x, -20.0)), view.vector((0.0, 99.0)));
            let parts = [
                raycast(above, above + down, &level, pose).unwrap().unwrap().part,
                sweep(&ball, above, down, &level, pose).unwrap().unwrap().part,
                contact(&ball, view.point((x, y)), &level, pose).unwrap().unwrap().part,
            ];
            assert_eq!(parts, [Some(Part::Tile { column, row }); 3]);
        }
    }
}

#[test]
fn hits_name_the_member_or_segment_in_the_order_given() {
    let part = |shape: &Shape, x: f64| raycast((x, -9.0), (x, 9.0), shape, ORIGIN).unwrap().unwrap().part;
    let line = Shape::polyline([(30.0, 0.0), (20.0, 1.0), (20.0, 1.0), (0.0, 0.0)]).unwrap();
    assert_eq!([part(&line, 25.0), part(&line, 5.0)], [0, 2].map(|index| Some(Part::Index(index))));
    let both = Shape::compound([Shape::circle(3.0).unwrap().translated(50.0, 0.0).unwrap(), line]).unwrap();
    assert_eq!([part(&both, 50.0), part(&both, 5.0)], [0, 1].map(|index| Some(Part::Index(index))));
    assert_eq!(part(&Shape::circle(3.0).unwrap(), 0.0), None);
}

/// Five one-way tiles with their top at 0, in each of `rows`.
fn platform(rows: usize) -> Thing {
    let kinds = [(1, TileKind::full().one_way((0.0, -1.0)))];
    at(&Shape::tiles(&vec![[1; 5]; rows], (16.0, 16.0), &kinds).unwrap(), ORIGIN)
}

/// Shapes with their lowest point at `(x, y)`.
fn jumpers(x: f64, y: f64) -> [Thing; 4] {
    let cross = Shape::pixels(&mask_of(9, 9, |x, y| x == 4 || y == 2));
    let diamond = at(&Shape::rect(6.0, 6.0).unwrap(), (x, y, 5.0 * FRAC_PI_4));
    [rect(x - 4.0, y - 8.0, 8.0, 8.0), circle(x, y - 5.0, 5.0), diamond, at(&cross, (x - 4.5, y - 9.0))]
}

#[track_caller]
fn assert_stopped(mover: &Thing, motion: Xy, by: &Thing, wanted: Option<f64>) {
    for view in View::all() {
        let (a, b) = (view.thing(mover), view.thing(by));
        let found = sweep(&a.0, a.1, view.vector(motion), &b.0, b.1).unwrap();
        let right = found.zip(wanted).is_some_and(|(hit, time)| {
            (hit.time - time).abs() < 1e-7 && hit.normal.distance(view.vector((0.0, -1.0))) < 1e-6
        });
        assert!(right || (found, wanted) == (None, None), "{found:?} for {mover:?} in {view:?}");
    }
}

#[test]
fn one_way_tiles_stop_only_what_comes_from_above() {
    for x in [24.0, 32.0, 36.0] {
        jumpers(x, -10.0)
            .iter()
            .for_each(|mover| assert_stopped(mover, (0.0, 40.0), &platform(1), Some(0.25)));
        jumpers(x, 0.0).iter().for_each(|mover| assert_stopped(mover, (30.0, 1.0), &platform(1), Some(0.0)));
        jumpers(x, 0.0).iter().for_each(|mover| assert_stopped(mover, (30.0, 0.0), &platform(1), None));
        jumpers(x, 40.0).iter().for_each(|mover| assert_stopped(mover, (9.0, -80.0), &platform(1), None));
    }
    assert_ray((20.0, -10.0), (20.0, 30.0), &platform(1), Some((0.25, (20.0, 0.0), (0.0, -1.0))));
    assert_ray((20.0, 30.0), (20.0, -10.0), &platform(1), None);
    assert_ray((-9.0, 5.0), (99.0, 6.0), &platform(1), None);
}

#[test]
fn one_way_tiles_do_not_catch_what_is_halfway_through() {
    for motion in [(40.0, 0.0), (40.0, -1.0), (-9.0, 9.0), (0.0, 30.0)] {
        for x in [-9.0, 8.0, 24.0] {
            jumpers(x, 2.0).iter().for_each(|mover| assert_stopped(mover, motion, &platform(1), None));
        }
    }
}

#[test]
fn each_one_way_tile_in_a_stack_is_a_floor() {
    jumpers(32.0, 12.0).iter().for_each(|mover| assert_stopped(mover, (0.0, 8.0), &platform(3), Some(0.5)));
}

#[test]
fn one_way_slopes_carry_a_ball_but_let_it_through_from_below() {
    let slope = Shape::polygon([(0.0, 12.0), (16.0, 0.0), (16.0, 12.0)]).unwrap();
    let kinds = [(1, TileKind::shaped(&slope).one_way((0.0, -1.0)))];
    let ramp = Shape::tiles(&[[0, 0, 1], [0, 1, 0], [1, 0, 0]], (16.0, 12.0), &kinds).unwrap();
    let ball = Shape::circle(5.0).unwrap();
    let hit = |from: Xy, motion: Xy| sweep(&ball, from, motion, &ramp, ORIGIN).unwrap();
    assert_near(hit((13.0, 0.0), (0.0, 40.0)).unwrap().normal, (-0.6, -0.8), 1e-9);
    assert_eq!(hit((24.0, 40.0), (0.0, -60.0)), None);
    assert_eq!(hit((24.0, 15.0), (-16.0, 12.0)), None);
}
