//! Rasterising, carving and painting, against the rule for points.

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use hitkit::{ErrorKind, Mask, Pose, Rect, Shape, TileKind, Vec2, contains, raycast};

use crate::oracle::*;

/// One of each kind, with edges and vertices that land on pixel centres.
pub fn brushes(rng: &mut Rng) -> Vec<Shape> {
    let slope = Shape::polygon([(0.0, 8.0), (8.0, 0.0), (8.0, 8.0)]).unwrap();
    let notched = [(0.0, 0.0), (10.0, 10.0), (20.0, 0.0), (24.0, 20.0), (0.0, 20.0)];
    let sprite = Shape::pixels(&noise(rng, 70, 9, 0.6));
    let shapes = [
        Shape::circle(5.0),
        Shape::circle(0.3),
        Shape::circle(200.0),
        Shape::rect(70.0, 4.0),
        Shape::rounded_rect(20.0, 12.0, 5.0),
        Shape::ellipse(18.0, 6.0),
        Shape::capsule((0.0, 0.0), (20.0, 15.0), 5.0),
        Shape::capsule((0.0, 0.0), (20.0, 0.0), 3.0),
        Shape::segment((0.0, 0.0), (20.0, 0.0)),
        Shape::polyline([(0.0, 0.0), (9.0, 9.0), (9.0, 0.0)]),
        Shape::polygon_with_holes(notched, [[(4.0, 12.0), (12.0, 12.0), (8.0, 16.0)]]),
        Shape::compound([slope.clone(), sprite.clone(), Shape::circle(4.0).unwrap()]),
        Shape::tiles(&[[1, 0, 2], [1, 2, 1]], (8.0, 8.0), &[(2, TileKind::shaped(&slope))]),
        sprite.scaled(-1.5, 2.0),
        Ok(Shape::pixels(&Mask::new(0, 0).unwrap())),
        Ok(sprite),
    ];
    shapes.into_iter().map(Result::unwrap).collect()
}

/// Half of them on the lattice of half pixels and at quarter turns, where edges meet centres.
fn pose_near(rng: &mut Rng, mask: &Mask) -> Pose {
    let [x, y] = [mask.width(), mask.height()].map(|side| between(rng, -10.0, f64::from(side) + 10.0));
    let lattice = ((x * 2.0).round() / 2.0, (y * 2.0).round() / 2.0);
    match rng.u8(..4) {
        0 => Pose::from(lattice),
        1 => Pose::new(lattice, f64::from(rng.u8(1..4)) * FRAC_PI_2),
        2 => Pose::from((x, y)),
        _ => Pose::new((x, y), between(rng, -3.2, 3.2)),
    }
}

fn covered(mask: &Mask, brush: &Shape, pose: Pose) -> Set {
    every_pixel(mask).filter(|&at| contains(brush, pose, center(at)).unwrap()).map(|(x, y)| (y, x)).collect()
}

#[test]
fn a_mask_from_a_shape_has_the_pixels_whose_centres_it_contains() {
    let rng = &mut Rng::with_seed(10);
    for brush in brushes(rng) {
        for (width, height) in [(0, 4), (1, 30), (63, 30), (64, 30), (65, 30), (140, 20), (8, 300)].repeat(5)
        {
            let frame = Mask::new(width, height).unwrap();
            let pose = pose_near(rng, &frame);
            let mask = Mask::from_shape(&brush, pose, width, height).unwrap();
            assert_eq!(&set_of(&mask) ^ &covered(&frame, &brush, pose), Set::new(), "{brush:?} at {pose:?}");
        }
    }
}

#[test]
fn an_edit_reports_what_changed_and_a_stamp_that_repeats_it() {
    let rng = &mut Rng::with_seed(11);
    for brush in brushes(rng) {
        for paint in [false, true].repeat(6) {
            let before = blobs(rng, 80, 50);
            let (mut mask, mut picture, pose) = (before.clone(), before.clone(), pose_near(rng, &before));
            let edit = if paint { mask.paint(&brush, pose) } else { mask.carve(&brush, pose) }.unwrap();
            let (old, new, stamp) = (set_of(&before), set_of(&mask), covered(&mask, &brush, pose));
            assert_eq!(new, if paint { &old | &stamp } else { &old - &stamp });
            assert_eq!(edit.changed, (&old ^ &new).len() as u64);
            assert_eq!(edit.dirty, bounds_of(&(&old ^ &new)).unwrap_or_default());
            assert_eq!(shifted(&set_of(&edit.stamp), edit.offset), stamp);
            let size = Vec2::new(edit.stamp.width().into(), edit.stamp.height().into());
            assert_eq!(size, bounds_of(&stamp).unwrap_or_default().size());
            let repeat = if paint { Mask::draw } else { Mask::erase };
            assert_eq!(repeat(&mut picture, &edit.stamp, edit.offset), edit.changed);
            assert_eq!(picture, mask);
        }
    }
}

#[test]
fn a_crater_stops_a_ray_at_its_floor_and_spares_shapes_made_earlier() {
    let mut ground = Mask::filled(64, 64).unwrap();
    let earlier = Shape::pixels(&ground);
    assert_eq!(ground.carve(&Shape::circle(10.0).unwrap(), (32.0, 32.0)).unwrap().changed, 316);
    let drop = |shape: &Shape| raycast((32.5, 32.0), (32.5, 100.0), shape, Vec2::ZERO).unwrap().unwrap();
    assert_eq!(drop(&Shape::pixels(&ground)).point.y, 42.0);
    assert!(drop(&earlier).started_inside);
}

#[test]
fn brushes_that_share_an_edge_through_pixel_centres_share_no_pixel_and_miss_none() {
    let mut mask = Mask::new(20, 20).unwrap();
    let halves = [[(0.5, 0.5), (10.5, 0.5), (10.5, 10.5)], [(0.5, 0.5), (10.5, 10.5), (0.5, 10.5)]];
    for half in halves {
        let edit = mask.paint(&Shape::polygon(half).unwrap(), Vec2::ZERO).unwrap();
        assert_eq!(edit.changed, edit.stamp.count());
    }
    assert_eq!((mask.count(), mask.tight_bounds()), (100, Some(Rect::new(0.0, 0.0, 10.0, 10.0))));
}

#[test]
fn a_brush_the_size_of_the_world_is_cut_to_the_mask() {
    let (planet, mut mask) = (Shape::circle(9e7).unwrap(), Mask::filled(100, 40).unwrap());
    assert_eq!(mask.carve(&planet, (50.0, 9e7 + 10.0)).unwrap().dirty, Rect::new(0.0, 10.0, 100.0, 30.0));
    let miss = mask.carve(&planet, (-1e8, -1e8)).unwrap();
    assert!(miss.changed == 0 && miss.dirty.is_empty() && miss.stamp.count() == 0);
}

#[test]
fn a_bad_pose_changes_nothing() {
    let (disc, mut mask) = (Shape::circle(4.0).unwrap(), Mask::filled(8, 8).unwrap());
    assert_refused(mask.carve(&disc, (f64::NAN, 0.0)), ErrorKind::Invalid, "pose must be finite");
    assert_refused(mask.carve(&disc, (0.0, 0.0, f64::INFINITY)), ErrorKind::Invalid, "angle");
    assert_refused(mask.carve(&disc, (2e8, 0.0)), ErrorKind::Limit, "pose");
    assert_eq!(mask.count(), 64);
}
