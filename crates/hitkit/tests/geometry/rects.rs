//! `Vec2`, `Pose` and `Rect`.

use std::f64::consts::{FRAC_PI_2, PI};

use hitkit::{Anchor, Pose, Rect, Shape, Vec2, overlaps};

use crate::kit::assert_near;
use crate::random::for_seeds;
use crate::verdict::ensure;

fn v(x: f64, y: f64) -> Vec2 {
    Vec2::new(x, y)
}

#[test]
fn vectors_do_arithmetic() {
    let (a, b) = (v(3.0, 4.0), v(-1.0, 2.0));
    assert_eq!([a + b, a - b, -a], [v(2.0, 6.0), v(4.0, 2.0), v(-3.0, -4.0)]);
    assert_eq!([a * 2.0, 2.0 * a, a / 0.5], [v(6.0, 8.0); 3]);
    assert_eq!([a.dot(b), a.cross(b), a.length(), a.length_squared()], [5.0, 10.0, 5.0, 25.0]);
    assert_eq!((a.lerp(b, 0.25), a.distance(v(0.0, 8.0))), (v(2.0, 3.5), 5.0));
    let mut c = a;
    c += b;
    c -= v(1.0, 1.0);
    c *= 3.0;
    assert_eq!(c, v(3.0, 15.0));
}

#[test]
fn vector_with_no_direction_does_not_normalize() {
    assert_eq!(v(3.0, -4.0).try_normalize(), Some(v(0.6, -0.8)));
    for bad in [Vec2::ZERO, v(f64::NAN, 1.0), v(f64::INFINITY, 0.0), v(1e-200, 0.0)] {
        assert_eq!(bad.try_normalize(), None);
    }
}

#[test]
fn vectors_convert() {
    let wanted = v(1.5, -2.0);
    let from_mint: [Vec2; 2] =
        [mint::Vector2 { x: 1.5f32, y: -2.0 }.into(), mint::Point2 { x: 1.5f64, y: -2.0 }.into()];
    assert_eq!([[(1.5, -2.0).into(), [1.5, -2.0].into()], from_mint], [[wanted; 2]; 2]);
    assert_eq!(<(f64, f64)>::from(wanted), (1.5, -2.0));
    assert_eq!(format!("{wanted} {wanted:.2}"), "(1.5, -2.0) (1.50, -2.00)");
}

#[test]
fn positive_angle_turns_x_toward_y_and_quarter_turns_are_exact() {
    let mut wanted = v(3.0, 7.0);
    for quarters in -40..40 {
        assert_eq!(v(3.0, 7.0).rotated(f64::from(quarters) * FRAC_PI_2), wanted);
        assert_eq!(Pose::new((0.0, 0.0), f64::from(quarters * 90).to_radians()).apply((3.0, 7.0)), wanted);
        wanted = wanted.perp();
    }
    assert_eq!((Vec2::from_angle(FRAC_PI_2), v(0.0, 2.0).angle()), (v(0.0, 1.0), FRAC_PI_2));
    assert_near(Vec2::from_angle(PI / 6.0), (0.75f64.sqrt(), 0.5), 1e-15);
}

#[test]
fn poses_compose_and_invert() {
    let (parent, child) = (Pose::new((10.0, 20.0), FRAC_PI_2), Pose::from((5.0, 0.0, 0.3)));
    assert_eq!(parent.then(child), Pose::new((10.0, 25.0), FRAC_PI_2 + 0.3));
    assert_near(parent.then(child).apply((1.0, 2.0)), parent.apply(child.apply((1.0, 2.0))), 1e-12);
    assert_near(child.to_local(child.apply((1.0, 2.0))), (1.0, 2.0), 1e-12);
    assert_eq!(child.with_position((1.0, 1.0)), Pose::new((1.0, 1.0), 0.3));
    assert_eq!([Pose::from((0.0, 0.0)), Pose::default()], [Pose::IDENTITY; 2]);
}

#[test]
fn anchors_are_read_and_set() {
    use Anchor::*;
    let rect = Rect::new(10.0, 20.0, 30.0, 5.0);
    let rows =
        [[TopLeft, MidTop, TopRight], [MidLeft, Center, MidRight], [BottomLeft, MidBottom, BottomRight]];
    for (row, y) in rows.into_iter().zip([20.0, 22.5, 25.0]) {
        for (anchor, x) in row.into_iter().zip([10.0, 25.0, 40.0]) {
            assert_eq!(rect.anchor(anchor), v(x, y));
            let mut moved = rect;
            moved.set_anchor(anchor, (x + 1.0, y - 0.5));
            assert_eq!(
                [moved, rect.with_anchor(anchor, (x + 1.0, y - 0.5))],
                [rect.translated(1.0, -0.5); 2]
            );
        }
    }
    assert_eq!([rect.left(), rect.top(), rect.right(), rect.bottom()], [10.0, 20.0, 40.0, 25.0]);
    assert_eq!([rect.position(), rect.size(), rect.center()], [v(10.0, 20.0), v(30.0, 5.0), v(25.0, 22.5)]);
}

#[test]
fn negative_size_is_normalised() {
    let wanted = Rect::new(6.0, 7.0, 4.0, 3.0);
    assert_eq!(Rect::new(10.0, 10.0, -4.0, -3.0), wanted);
    assert_eq!(Rect::from((10.0, 7.0, -4.0, 3.0)), wanted);
    assert_eq!(Rect::from_corners((10.0, 7.0), (6.0, 10.0)), wanted);
}

#[test]
fn rect_with_no_area_or_a_nan_overlaps_nothing() {
    let (room, nan) = (Rect::new(0.0, 0.0, 10.0, 10.0), f64::NAN);
    let bad = [(5.0, 5.0, 0.0, 2.0), (5.0, 5.0, 2.0, 0.0), (nan, 5.0, 2.0, 2.0), (5.0, 5.0, 2.0, nan)];
    for empty in bad.map(Rect::from) {
        assert!(empty.is_empty() && !empty.overlaps(room) && !room.overlaps(empty) && !empty.overlaps(empty));
        assert!(!empty.contains((5.0, 5.0)) && !empty.contains_rect(empty));
        assert_eq!((room.intersection(empty), empty.clip_segment((0.0, 0.0), (9.0, 9.0))), (None, None));
    }
}

#[test]
fn rect_holds_its_left_and_top_edges_only() {
    let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    let points = [(0.0, 0.0), (0.0, 9.9), (10.0, 0.0), (0.0, 10.0), (-0.1, 5.0), (f64::NAN, 5.0)];
    assert_eq!(points.map(|point| rect.contains(point)), [true, true, false, false, false, false]);
    assert!(rect.contains_rect(rect) && rect.contains_rect(Rect::new(8.0, 8.0, 2.0, 2.0)));
    assert!(!rect.contains_rect(Rect::new(8.0, 8.0, 2.1, 2.0)));
}

#[test]
fn rects_intersect_and_unite() {
    let (a, b) = (Rect::new(0.0, 0.0, 10.0, 10.0), Rect::new(6.0, -2.0, 10.0, 5.0));
    assert_eq!(a.intersection(b), Some(Rect::new(6.0, 0.0, 4.0, 3.0)));
    assert_eq!(a.intersection(a.translated(10.0, 0.0)), None);
    assert_eq!(a.union(b), Rect::new(0.0, -2.0, 16.0, 12.0));
}

#[test]
fn inflating_keeps_the_centre() {
    let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    assert_eq!(rect.inflated(4.0, -3.0), Rect::new(-2.0, 1.5, 14.0, 7.0));
    assert_eq!(rect.inflated(-30.0, 0.0), Rect::new(5.0, 0.0, 0.0, 10.0));
}

#[test]
fn clamping_moves_the_least_way_and_centres_what_is_too_large() {
    let room = Rect::new(0.0, 0.0, 100.0, 50.0);
    let clamped = |rect: (f64, f64, f64, f64)| Rect::from(rect).clamped_inside(room).position();
    assert_eq!(clamped((5.0, 6.0, 10.0, 10.0)), v(5.0, 6.0));
    assert_eq!(clamped((95.0, -6.0, 10.0, 10.0)), v(90.0, 0.0));
    assert_eq!(clamped((70.0, 70.0, 120.0, 10.0)), v(-10.0, 40.0));
}

#[test]
fn segment_is_clipped_in_its_own_direction() {
    let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    assert_eq!(rect.clip_segment((15.0, 5.0), (-5.0, 5.0)), Some((v(10.0, 5.0), v(0.0, 5.0))));
    assert_eq!(rect.clip_segment((2.0, 3.0), (4.0, 5.0)), Some((v(2.0, 3.0), v(4.0, 5.0))));
    assert_eq!(rect.clip_segment((-5.0, 0.0), (5.0, 0.0)), Some((v(0.0, 0.0), v(5.0, 0.0))));
    assert_eq!(rect.clip_segment((2.0, 2.0), (2.0, 2.0)), Some((v(2.0, 2.0), v(2.0, 2.0))));
    let misses = [((-5.0, 10.0), (5.0, 10.0)), ((-5.0, 5.0), (5.0, -5.0)), ((f64::NAN, 0.0), (5.0, 5.0))];
    assert_eq!(misses.map(|(start, end)| rect.clip_segment(start, end)), [None; 3]);
}

#[test]
fn hits_in_a_list_come_in_order() {
    let row = [30.0, 5.0, 10.0, -5.0].map(|x| Rect::new(x, 0.0, 10.0, 10.0));
    let hero = Rect::new(0.0, 0.0, 10.0, 10.0);
    assert_eq!((hero.first_hit(&row), hero.all_hits(&row).collect()), (Some(1), vec![1, 3]));
    assert_eq!(hero.first_hit(&row[..1]), None);
}

#[test]
fn rects_overlap_as_their_shapes_do() {
    for_seeds(2000, |dice| {
        let [a, b] = [(); 2].map(|()| Rect::from_corners(dice.point(6), dice.point(6)).inflated(2.0, 2.0));
        let shape = |rect: Rect| Shape::rect(rect.width(), rect.height()).unwrap();
        let wanted = overlaps(&shape(a), a.position(), &shape(b), b.position()).unwrap();
        ensure!(a.overlaps(b) == wanted && a.intersection(b).is_some() == wanted, "{a:?} and {b:?}");
        Ok(())
    });
}
