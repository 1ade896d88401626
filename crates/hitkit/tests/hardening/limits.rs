//! What is just within a limit is taken, and what is past it is refused before any memory is.

use std::fmt::Debug;
use std::iter::repeat_n;

use hitkit::limits::*;
use hitkit::{ColliderDef, ErrorKind, Mask, Rect, Result, Shape, Vec2, World, contains};

use crate::peak;

#[track_caller]
fn assert_refused<T: Debug>(limit: impl ToString, bytes: u64, call: impl FnOnce() -> Result<T>) {
    let mut result = None;
    let used = peak(|| result = Some(call()));
    let error = result.unwrap().unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(&limit.to_string()), "{error:?}");
    assert!(used <= bytes, "{used} bytes went to {error:?}");
}

const LITTLE: u64 = 4096;

#[test]
fn coordinates_end_at_their_limit() -> Result<()> {
    let (mut world, dot, def) = (World::new(), Shape::circle(1.0)?, ColliderDef::solid());
    world.add(&dot, (MAX_COORDINATE, -MAX_COORDINATE), def)?;
    Shape::rect(MAX_COORDINATE, MAX_COORDINATE)?;
    let past = MAX_COORDINATE + 1.0;
    assert_refused(past, LITTLE, || world.add(&dot, (0.0, -past), def));
    assert_refused(past, LITTLE, || Shape::rect(1.0, past));
    assert_refused(past, LITTLE, || Shape::segment((0.0, 0.0), (past, 0.0)));
    assert_refused(past, LITTLE, || dot.translated(MAX_COORDINATE, 0.0));
    Ok(())
}

#[test]
fn a_batch_that_would_overfill_a_world_is_refused() -> Result<()> {
    let (mut world, dot, def) = (World::new(), Shape::circle(1.0)?, ColliderDef::solid());
    world.add(&dot, Vec2::ZERO, def)?;
    let xy = vec![0.0; 2 * MAX_COLLIDERS];
    assert_refused(MAX_COLLIDERS, LITTLE, || world.add_many(&[dot], &xy, def));
    assert_eq!(world.len(), 1);
    Ok(())
}

#[test]
fn endless_points_are_read_only_as_far_as_the_limit() {
    let (points, room) = (|| (0..).map(|index| Vec2::new(f64::from(index), 0.0)), 64 * MAX_VERTICES as u64);
    let triangle = [(0.0, 0.0), (9.0, 0.0), (0.0, 9.0)];
    assert!(Shape::polyline(points().take(MAX_VERTICES)).is_ok());
    assert_refused(MAX_VERTICES, room, || Shape::polyline(points()));
    assert_refused(MAX_VERTICES, room, || Shape::polygon(points()));
    assert_refused(MAX_VERTICES, room, || Shape::polygon_with_holes(triangle, std::iter::repeat(triangle)));
}

#[test]
fn masks_end_at_their_side_and_their_area() -> Result<()> {
    assert_eq!(Mask::filled(MAX_MASK_SIDE, 8192)?.count(), MAX_MASK_PIXELS);
    for (width, height) in [(MAX_MASK_SIDE + 1, 1), (MAX_MASK_SIDE, 8193), (u32::MAX, u32::MAX)] {
        assert_refused(width, LITTLE, || Mask::filled(width, height));
        assert_refused(width, LITTLE, || Mask::from_fn(width, height, |_, _| unreachable!()));
        assert_refused(width, LITTLE, || Mask::from_shape(&Shape::circle(1.0)?, Vec2::ZERO, width, height));
    }
    Ok(())
}

#[test]
fn lists_of_a_mask_end_at_their_limits() -> Result<()> {
    let from_word = |word: fn(usize) -> u64, height: usize| {
        Mask::from_words(&Vec::from_iter((0..128 * height).map(|at| word(at / 128))), 8192, height as u32)
    };
    // Every pixel is a run and a component, and has four corners.
    let mut dots = from_word(|y| if y % 2 == 0 { u64::MAX / 3 } else { 0 }, 2050)?;
    let (before, all) = (dots.clone(), Rect::new(0.0, 0.0, 8192.0, 2050.0));
    assert_refused(MAX_LISTED_POINTS, LITTLE, || dots.outlines());
    assert_refused(MAX_LISTED_POINTS, LITTLE, || Shape::pixels(&dots).outlines());
    assert_refused(MAX_COMPONENT_RUNS, LITTLE, || dots.components());
    assert_refused(MAX_COMPONENT_RUNS, LITTLE, || dots.cut_loose(all, 9));
    assert!(dots == before);
    assert_eq!(dots.cut_loose(Rect::new(0.0, 0.0, 3.0, 1.0), 9)?.len(), 2);

    // The region sees little of this comb, and all of it is joined.
    let mut comb = from_word(|y| if y == 0 { u64::MAX } else { u64::MAX / 3 }, 1026)?;
    assert_refused(MAX_COMPONENT_RUNS, 1 << 28, || comb.cut_loose(Rect::new(0.0, 0.0, 1.0, 1.0), u64::MAX));

    let full = Mask::filled(4097, 4096)?;
    assert_refused(MAX_LISTED_POINTS, LITTLE, || full.overlap_pixels(&full, (0, 0)));
    assert_eq!(full.overlap_pixels(&full, (4096, 4095))?, [(4096, 4095)]);
    Ok(())
}

#[test]
fn shared_members_count_each_time_in_an_outline() -> Result<()> {
    let dots = Shape::pixels(&Mask::from_fn(128, 128, |x, y| (x | y) % 2 == 0)?);
    assert_eq!(dots.outlines()?.len(), 4096);
    let many = Shape::compound(repeat_n(dots, 1025))?;
    assert_refused(MAX_LISTED_POINTS, LITTLE, || many.outlines());
    Ok(())
}

#[test]
fn tile_grids_end_at_their_side_and_their_area() -> Result<()> {
    let row = vec![1; MAX_TILES_SIDE as usize + 1];
    let longest = Shape::tiles(&[&row[1..]], (1.0, 1.0), &[])?;
    assert!(contains(&longest, Vec2::ZERO, (f64::from(MAX_TILES_SIDE) - 0.5, 0.5))?);
    assert_refused(MAX_TILES_SIDE, LITTLE, || Shape::tiles(&[&row], (1.0, 1.0), &[]));
    assert_refused(MAX_TILES, LITTLE, || Shape::tiles(&[&row[1..]; 65], (1.0, 1.0), &[]));
    Ok(())
}

#[test]
fn shared_members_count_each_time_in_a_compound() -> Result<()> {
    let thousand = Shape::compound(repeat_n(Shape::circle(1.0)?, 1024))?;
    assert!(Shape::compound(repeat_n(thousand.clone(), 1024)).is_ok());
    assert_refused(MAX_PARTS, 1 << 16, || Shape::compound(repeat_n(thousand, 1025)));
    Ok(())
}

#[test]
fn a_pile_is_refused_before_all_its_pairs_are_listed() -> Result<()> {
    let mut world = World::new();
    world.add_many(&[Shape::circle(1.0)?], &vec![0.0; 2 * 20_000], ColliderDef::trigger())?;
    world.set_max_results(10_000);
    // Its 200 million pairs would take gigabytes.
    assert_refused(10_000, 1 << 24, || world.pairs());
    assert_refused(10_000, 1 << 24, || world.step(0.0));
    Ok(())
}
