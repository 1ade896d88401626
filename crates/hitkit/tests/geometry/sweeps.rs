//! Rays and sweeps whose right answers are known.

use hitkit::{Shape, Vec2, overlaps, raycast, sweep};

use crate::kit::*;

#[test]
fn ray_hits_the_near_edge() {
    for target in [rect(20.0, 20.0, 30.0, 10.0), full_mask(20.0, 20.0, 30, 10)] {
        assert_ray((35.0, 100.0), (35.0, 0.0), &target, Some((0.7, (35.0, 30.0), (0.0, 1.0))));
        assert_ray((35.0, 100.0), (35.0, 31.0), &target, None);
    }
}

#[test]
fn touching_blocks_only_motion_into_the_surface() {
    let floors =
        [rect(-50.0, 10.0, 100.0, 9.0), full_mask(-50.0, 10.0, 100, 9), segment((-50.0, 10.0), (50.0, 10.0))];
    for floor in floors {
        for hero in [rect(0.0, 0.0, 10.0, 10.0), circle(5.0, 5.0, 5.0), full_mask(0.0, 0.0, 10, 10)] {
            assert_sweep(&hero, (20.0, 0.0), &floor, None);
            assert_sweep(&hero, (0.0, -5.0), &floor, None);
            assert_sweep(&hero, (0.0, 5.0), &floor, Some((0.0, (0.0, -1.0))));
        }
    }
}

#[test]
fn fast_shapes_do_not_tunnel() {
    let hit = Some((23.0 / 60.0, (0.0, -1.0)));
    assert_sweep(&circle(0.0, 0.0, 4.0), (0.0, 120.0), &rect(-20.0, 50.0, 40.0, 2.0), hit);
    assert_sweep(&circle(0.0, 0.0, 4.0), (0.0, 120.0), &full_mask(-20.0, 50.0, 40, 2), hit);
    assert_sweep(&circle(0.0, 0.0, 4.0), (0.0, 120.0), &segment((-20.0, 50.0), (20.0, 50.0)), hit);
    assert_sweep(&circle(0.0, 0.0, 2.0), (40.0, 0.0), &circle(20.0, 0.0, 5.0), Some((0.325, (-1.0, 0.0))));
}

#[test]
fn corner_is_not_clipped_though_both_ends_are_clear() {
    for corner in [rect(10.0, 10.0, 10.0, 10.0), full_mask(10.0, 10.0, 10, 10)] {
        assert_sweep(&rect(0.0, 1.0, 10.0, 10.0), (2.0, -2.0), &corner, Some((0.0, (-1.0, 0.0))));
    }
}

#[test]
fn mask_is_stopped_by_a_wall_one_pixel_wide() {
    let wall = at(&Shape::pixels(&mask_of(128, 32, |x, _| x == 50)), (0.0, 0.0));
    assert_sweep(&full_mask(0.0, 10.0, 4, 4), (100.0, 0.0), &wall, Some((0.46, (-1.0, 0.0))));
}

#[test]
fn segment_does_not_slip_through_the_joint_of_a_polyline() {
    let wall = at(&Shape::polyline([(10.0, -9.0), (10.0, 0.0), (10.0, 9.0)]).unwrap(), (0.0, 0.0));
    let arrow = |x: f64| segment((x - 4.0, 0.0), (x, 0.0));
    assert_sweep(&arrow(0.0), (40.0, 0.0), &wall, Some((0.25, (-1.0, 0.0))));
    assert_gap(&arrow(10.0), &wall, 0.0);
    let through = arrow(12.0);
    assert!(overlaps(&through.0, through.1, &wall.0, wall.1).unwrap());
    assert_ray((0.0, 0.0), (40.0, 0.0), &wall, Some((0.25, (10.0, 0.0), (-1.0, 0.0))));
}

#[test]
fn box_passes_a_gap_of_its_own_width() {
    let tiles = Shape::tiles(&[[1, 0, 1]; 4], (16.0, 16.0), &[]).unwrap();
    let pixels = Shape::pixels(&mask_of(48, 64, |x, _| x / 16 != 1));
    let lines = Shape::polyline([(16.0, 0.0), (16.0, 99.0), (32.0, 99.0), (32.0, 0.0)]).unwrap();
    for shaft in [tiles, pixels, lines].map(|shape| at(&shape, (0.0, 0.0))) {
        for mover in [|x, y| rect(x, y, 16.0, 16.0), |x, y| circle(x + 8.0, y + 8.0, 8.0)] {
            assert_sweep(&mover(16.0, -20.0), (0.0, 90.0), &shaft, None);
            assert_contact(&mover(15.0, 24.0), &shaft, Some((1.0, 0.0)), 1.0);
        }
    }
}

#[test]
fn ray_that_leaves_a_curve_does_not_hit_it() {
    for radius in (1..30).map(f64::from) {
        for (dx, dy) in [(-2.0, 2.0), (1.0, 7.0), (9.0, 1.0)] {
            assert_ray((0.0, radius), (dx, radius + dy), &circle(0.0, 0.0, radius), None);
        }
    }
}

#[test]
fn start_inside_gives_time_zero_and_the_way_out() {
    let (ball, floor) = (Shape::circle(2.0).unwrap(), full_mask(0.0, 0.0, 99, 99).0);
    let hit = sweep(&ball, (50.0, 3.0), (9.0, 9.0), &floor, (0.0, 0.0)).unwrap().unwrap();
    assert_eq!((hit.time, hit.started_inside, hit.normal), (0.0, true, (0.0, -1.0).into()));
    let hit = raycast((50.0, 3.0), (59.0, 3.0), &floor, (0.0, 0.0)).unwrap().unwrap();
    assert_eq!((hit.time, hit.started_inside, hit.normal), (0.0, true, (-1.0, 0.0).into()));
}

#[test]
fn segment_does_not_cross_a_parallel_one() {
    for slant in [0.0, 3.0] {
        let line = |y: f64| segment((0.0, y), (4.0, y + slant));
        let normal = Vec2::new(slant, -4.0).try_normalize().unwrap().into();
        assert_sweep(&line(0.0), (0.0, 100.0), &line(25.0), Some((0.25, normal)));
    }
}
