//! Overlaps and contacts whose right answers are known.

use std::f64::consts::FRAC_PI_2;

use hitkit::{Mask, Shape, contact};

use crate::kit::*;

const UP: Option<Xy> = Some((0.0, -1.0));

#[test]
fn touching_is_not_overlapping() {
    assert_gap(&rect(0.0, 0.0, 10.0, 10.0), &rect(10.0, 0.0, 10.0, 10.0), 0.0);
    assert_gap(&circle(0.0, 0.0, 5.0), &circle(10.0, 0.0, 5.0), 0.0);
    assert_gap(&full_mask(0.0, 0.0, 10, 10), &full_mask(10.0, 0.5, 10, 10), 0.0);
    assert_gap(&circle(-5.0, 4.0, 5.0), &full_mask(0.0, 0.0, 10, 10), 0.0);
    assert_gap(
        &polygon(&[(0.0, 0.0), (9.0, 0.0), (0.0, 7.0)]),
        &polygon(&[(9.0, 7.0), (9.0, 0.0), (0.0, 7.0)]),
        0.0,
    );
}

#[test]
fn fractions_of_a_pixel_are_not_truncated() {
    for y in [0.0, -200.0] {
        assert_contact(&rect(0.0, y + 92.25, 8.0, 8.0), &rect(0.0, y + 100.0, 8.0, 8.0), UP, 0.25);
        assert_contact(&full_mask(0.0, y + 92.25, 8, 8), &full_mask(0.0, y + 100.0, 8, 8), UP, 0.25);
    }
}

#[test]
fn long_edges_do_not_outweigh_short_ones() {
    assert_contact(&rect(0.0, 0.0, 100.0, 10.0), &rect(95.0, 8.0, 100.0, 10.0), UP, 2.0);
    let triangle = polygon(&[(100.0, 100.0), (150.0, 50.0), (200.0, 100.0)]);
    assert_contact(&triangle, &rect(160.0, 80.0, 60.0, 60.0), UP, 20.0);
}

#[test]
fn normal_points_from_the_second_shape_to_the_first() {
    let block = rect(0.0, 0.0, 10.0, 10.0);
    assert_contact(&block, &rect(8.0, 0.0, 10.0, 10.0), Some((-1.0, 0.0)), 2.0);
    assert_contact(&block, &rect(-8.0, 0.0, 10.0, 10.0), Some((1.0, 0.0)), 2.0);
    assert_contact(&circle(0.0, 0.0, 5.0), &rect(3.0, -10.0, 20.0, 20.0), Some((-1.0, 0.0)), 2.0);
}

#[test]
fn coincident_centres_get_a_unit_normal() {
    assert_contact(&circle(0.0, 0.0, 5.0), &circle(0.0, 0.0, 5.0), None, 10.0);
    assert_contact(&rect(0.0, 0.0, 5.0, 5.0), &rect(0.0, 0.0, 5.0, 5.0), None, 5.0);
    assert_contact(&full_mask(0.0, 0.0, 5, 5), &full_mask(0.0, 0.0, 5, 5), None, 5.0);
}

#[test]
fn centre_on_a_corner_gets_a_unit_normal() {
    assert_contact(&circle(10.0, 10.0, 3.0), &rect(-10.0, -10.0, 20.0, 20.0), None, 3.0);
    assert_contact(&circle(10.0, 10.0, 3.0), &full_mask(-10.0, -10.0, 20, 20), None, 3.0);
    assert_contact(&circle(10.0, 10.0, 3.0), &polygon(&[(10.0, 10.0), (-9.0, 3.0), (1.0, -8.0)]), None, 3.0);
}

#[test]
fn winding_and_spare_vertices_do_not_matter() {
    let square = vec![(0.0, 0.0), (20.0, 0.0), (20.0, 20.0), (0.0, 20.0)];
    let closed = [&square[..], &square[..1]].concat();
    let untidy =
        vec![(5.0, 0.0), (20.0, 0.0), (20.0, 0.0), (20.0, 9.0), (20.0, 20.0), (0.0, 20.0), (0.0, 0.0)];
    for mut points in [square, closed, untidy] {
        for _winding in 0..2 {
            assert_contact(&circle(23.0, 10.0, 5.0), &polygon(&points), Some((1.0, 0.0)), 2.0);
            points.reverse();
        }
    }
}

#[test]
fn notch_of_a_concave_polygon_is_empty() {
    let xs = [0.0, 10.0, 10.0, 20.0, 20.0, 30.0, 30.0, 0.0];
    let ys = [0.0, 0.0, 20.0, 20.0, 0.0, 0.0, 30.0, 30.0];
    let cup = polygon(&xs.into_iter().zip(ys).collect::<Vec<_>>());
    assert_gap(&rect(12.0, 2.0, 6.0, 6.0), &cup, 2.0);
    assert_contact(&rect(7.0, 17.0, 7.0, 7.0), &cup, Some((0.6, -0.8)), 5.0);
}

#[test]
fn masks_have_a_depth() {
    let mask = Mask::filled(8, 8).unwrap();
    assert_eq!(mask.overlap_area(&mask, (5, 2)), 18);
    let (a, b) = (full_mask(5.0, 2.0, 8, 8), full_mask(0.0, 0.0, 8, 8));
    assert_contact(&a, &b, Some((1.0, 0.0)), 3.0);
    assert_near(contact(&a.0, a.1, &b.0, b.1).unwrap().unwrap().point, (6.5, 5.0), 1e-9);
}

#[test]
fn masks_turn() {
    let bar = at(&full_mask(0.0, 0.0, 40, 4).0.centered(), (100.0, 100.0, FRAC_PI_2));
    assert_holds(&bar, (100.0, 115.0), true);
    assert_holds(&bar, (115.0, 100.0), false);
}

#[test]
fn push_out_of_tiles_ignores_their_seams() {
    let floor = Shape::tiles(&[[0; 4], [0; 4], [1; 4]], (16.0, 16.0), &[]).unwrap();
    assert_contact(&rect(12.0, 29.0, 8.0, 8.0), &at(&floor, (0.0, 0.0)), UP, 5.0);
    let boxes =
        (0..4).map(|i| Shape::rect(16.0, 16.0).unwrap().translated(f64::from(i) * 16.0, 0.0).unwrap());
    assert_contact(&rect(12.0, 29.0, 8.0, 8.0), &at(&Shape::compound(boxes).unwrap(), (0.0, 32.0)), UP, 5.0);
}

#[test]
fn segment_that_grazes_a_joint_at_a_slant_only_touches() {
    let wall = at(&Shape::polyline([(-9.0, -1.0), (0.0, 0.0), (9.0, 1.0)]).unwrap(), (0.0, 0.0));
    assert_gap(&segment((-5.0, 0.0), (4e-6, 0.0)), &wall, 0.0);
}
