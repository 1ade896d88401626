//! Rays and sweeps whose right answers are known.

use hitkit::Shape;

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
