//! Making, reading, editing and overlapping masks.

use fastrand::Rng;
use hitkit::{ErrorKind, Mask, Shape, Vec2, contains};

use crate::oracle::*;

/// Checks all that is read from a mask, stored summaries included, against `set`.
#[track_caller]
fn assert_holds(mask: &Mask, set: &Set) {
    assert_eq!(&set_of(mask), set, "{mask:?}");
    assert_eq!(mask.count(), set.len() as u64);
    assert!(mask.pixels().eq(set.iter().map(|&(y, x)| (x, y))));
    assert_eq!(mask.tight_bounds(), bounds_of(set));
    assert_eq!(mask.centroid(), centroid_of(set));
    let rebuilt = Mask::from_fn(mask.width(), mask.height(), |x, y| set.contains(&(y as i32, x as i32)));
    assert_eq!(mask, &rebuilt.unwrap());
}

fn offset_near(rng: &mut Rng, a: &Mask, b: &Mask) -> (i32, i32) {
    (rng.i32(-(b.width() as i32)..=a.width() as i32), rng.i32(-(b.height() as i32)..=a.height() as i32))
}

#[test]
fn every_constructor_sets_the_pixels_it_says() {
    let rng = &mut Rng::with_seed(1);
    for (width, height) in SIZES {
        let levels = [0, 1, 99, 100, 101, 127, 128, 255];
        let image: Vec<[u8; 4]> =
            (0..width * height).map(|_| [3..5, 2..5, 0..4, 0..8].map(|of| levels[rng.usize(of)])).collect();
        let (rgba, alpha) = (image.as_flattened(), image.iter().map(|pixel| pixel[3]).collect::<Vec<_>>());
        let check = |mask: hitkit::Result<Mask>, rule: &dyn Fn([u8; 4]) -> bool| {
            let mask = mask.unwrap();
            assert_eq!((mask.width(), mask.height()), (width, height));
            let set = every_pixel(&mask).filter(|(x, y)| rule(image[(y * width as i32 + x) as usize]));
            assert_holds(&mask, &set.map(|(x, y)| (y, x)).collect());
        };
        for threshold in [0, 127, 128, 255] {
            check(Mask::from_rgba(rgba, width, height, threshold), &|pixel| pixel[3] > threshold);
            check(Mask::from_alpha(&alpha, width, height, threshold), &|pixel| pixel[3] > threshold);
        }
        check(Mask::from_color_key(rgba, width, height, [100; 3]), &|pixel| pixel[..3] != [100; 3]);
        check(Mask::from_color(rgba, width, height, [100; 3], 0), &|[r, g, b, a]| {
            a > 0 && [r, g, b] == [100; 3]
        });
        check(Mask::from_color(rgba, width, height, [100; 3], 1), &|[_, _, b, a]| a > 0 && b >= 99);
        check(Mask::new(width, height), &|_| false);
        check(Mask::filled(width, height), &|_| true);
        if !alpha.is_empty() {
            check(Mask::from_rows(&alpha.chunks(width as usize).collect::<Vec<_>>()), &|pixel| pixel[3] != 0);
        }
    }
}

#[test]
fn words_are_the_bits_row_by_row_and_make_the_mask_again() {
    for mask in samples(&mut Rng::with_seed(2)) {
        let (words, strips) = (mask.words().collect::<Vec<_>>(), mask.width().div_ceil(64) as i32);
        for (x, y) in every_pixel(&mask) {
            assert_eq!(words[(y * strips + x / 64) as usize] >> (x % 64) & 1 == 1, mask.get(x, y));
        }
        assert_eq!(words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>(), mask.count());
        assert_eq!(Mask::from_words(&words, mask.width(), mask.height()).unwrap(), mask);
    }
    assert_eq!(Mask::from_words(&[!0], 3, 1).unwrap().count(), 3);
}

#[test]
fn pixels_outside_are_clear() {
    for (width, height) in SIZES {
        let mask = Mask::filled(width, height).unwrap();
        let (w, h) = (width as i32, height as i32);
        for (x, y) in [(-1, 0), (0, -1), (w, 0), (0, h), (i32::MIN, 0), (0, i32::MIN), (i32::MAX, i32::MAX)] {
            assert!(!mask.get(x, y), "{mask:?} at {x}, {y}");
        }
    }
}

#[test]
fn edits_match_the_model_and_leave_clones_alone() {
    let rng = &mut Rng::with_seed(3);
    let all = samples(rng);
    for original in &all {
        let (before, frame) = (set_of(original), every_pixel(original).map(|(x, y)| (y, x)).collect::<Set>());
        let (mut mask, mut set) = (original.clone(), before.clone());
        for _ in 0..5 {
            let (other, value) = (&all[rng.usize(..all.len())], rng.bool());
            let offset = offset_near(rng, &mask, other);
            let (stamp, count) = (&shifted(&set_of(other), offset) & &frame, set.len());
            match rng.u8(..8) {
                0 => {
                    mask.invert();
                    set = &frame - &set;
                }
                1 => {
                    mask.fill(value);
                    set = if value { frame.clone() } else { Set::new() };
                }
                2 | 3 => {
                    let Some(&(y, x)) = frame.iter().nth(rng.usize(..=frame.len())) else { continue };
                    mask.set(x, y, value).unwrap();
                    let _ = if value { set.insert((y, x)) } else { set.remove(&(y, x)) };
                }
                _ => {
                    let changed = if value { mask.draw(other, offset) } else { mask.erase(other, offset) };
                    set = if value { &set | &stamp } else { &set - &stamp };
                    assert_eq!(changed, set.len().abs_diff(count) as u64);
                }
            }
            assert_holds(&mask, &set);
        }
        assert_holds(original, &before);
    }
}

#[test]
fn an_edit_in_one_of_many_alike_chunks_changes_only_that_one() {
    for value in [false, true] {
        let mut mask = Mask::from_fn(192, 768, |_, _| value).unwrap();
        mask.set(70, 300, !value).unwrap();
        assert!(every_pixel(&mask).filter(|&(x, y)| mask.get(x, y) != value).eq([(70, 300)]));
    }
}

#[test]
fn overlaps_match_the_model_at_any_offset() {
    let rng = &mut Rng::with_seed(4);
    let all: Vec<_> = samples(rng).into_iter().map(|mask| (set_of(&mask), mask)).collect();
    let mut hits = 0;
    for _ in 0..1500 {
        let ((set_a, a), (set_b, b)) = (&all[rng.usize(..all.len())], &all[rng.usize(..all.len())]);
        let (x, y) = offset_near(rng, a, b);
        let offset = if rng.u8(..5) == 0 { (x / 64 * 64, y) } else { (x, y) };
        let common = set_a & &shifted(set_b, offset);
        hits += usize::from(!common.is_empty());
        assert_eq!(a.overlaps(b, offset), !common.is_empty(), "{a:?} {b:?} {offset:?}");
        assert_eq!(a.overlap_area(b, offset), common.len() as u64);
        assert_eq!(b.overlap_area(a, (-offset.0, -offset.1)), common.len() as u64);
        assert!(a.overlap_pixels(b, offset).unwrap().into_iter().eq(common.iter().map(|&(y, x)| (x, y))));
        assert_eq!(set_of(&a.overlap_mask(b, offset)), common);
        let centroids = a.overlap_centroid(b, offset).zip(centroid_of(&common));
        assert_eq!(a.overlap_centroid(b, offset).is_some(), !common.is_empty());
        assert!(centroids.is_none_or(|(found, wanted)| found.distance(wanted) < 1e-9));
    }
    assert!(hits > 200, "only {hits} overlaps were tried");
}

#[test]
fn far_offsets_overlap_nothing() {
    let mut mask = Mask::filled(65, 65).unwrap();
    for offset in [(i32::MIN, 0), (0, i32::MIN), (i32::MAX, i32::MAX), (65, 0), (0, -65)] {
        assert!(!mask.overlaps(&mask, offset));
        assert_eq!(mask.overlap_centroid(&mask, offset), None);
        assert_eq!(mask.erase(&mask.clone(), offset), 0);
    }
}

#[test]
fn components_are_joined_by_sides_and_corners() {
    for mask in samples(&mut Rng::with_seed(5)) {
        let (found, wanted) = (mask.components().unwrap(), components_of(&set_of(&mask)));
        assert_eq!(found.len(), wanted.len(), "{mask:?}");
        for (component, set) in found.iter().zip(&wanted) {
            let corner = component.bounds().position();
            assert_eq!(&shifted(&set_of(&component.mask()), (corner.x as i32, corner.y as i32)), set);
            assert_eq!(component.count(), set.len() as u64);
            assert_eq!(Some(component.bounds()), bounds_of(set));
            assert_eq!(Some(component.centroid()), centroid_of(set));
        }
    }
}

#[test]
fn boundary_pixels_have_a_clear_neighbour() {
    for mask in samples(&mut Rng::with_seed(6)) {
        let exposed = |&(y, x): &(i32, i32)| {
            [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().any(|(dx, dy)| !mask.get(x + dx, y + dy))
        };
        assert_holds(&mask.boundary(), &set_of(&mask).into_iter().filter(exposed).collect());
    }
}

#[test]
fn outlines_wind_once_round_set_pixels_and_never_round_clear_ones() {
    for mask in samples(&mut Rng::with_seed(7)) {
        let (rings, width) = (mask.outlines().unwrap(), mask.width() as usize);
        let mut steps = vec![0; (width + 1) * mask.height() as usize];
        let mut outer = 0;
        for ring in &rings {
            let edges = || ring.iter().copied().zip(ring.iter().copied().cycle().skip(1));
            outer += usize::from(edges().map(|(p, q)| p.cross(q)).sum::<f64>() > 0.0);
            for (p, q) in edges() {
                assert!((p.x == q.x) != (p.y == q.y));
                for y in p.y.min(q.y) as usize..p.y.max(q.y) as usize {
                    steps[y * (width + 1) + p.x as usize] += if q.y < p.y { 1 } else { -1 };
                }
            }
        }
        for (x, y) in every_pixel(&mask) {
            let winding: i32 = steps[y as usize * (width + 1)..][..=x as usize].iter().sum();
            assert_eq!(winding, i32::from(mask.get(x, y)), "{mask:?} at {x}, {y}");
        }
        assert_eq!(outer, mask.components().unwrap().len());
    }
}

#[test]
fn a_shape_sees_the_pixels_of_an_edited_mask() {
    let rng = &mut Rng::with_seed(8);
    for mut mask in samples(rng) {
        mask.draw(&Mask::filled(64, 64).unwrap(), (0, 0));
        mask.erase(&blobs(rng, 70, 70), (rng.i32(-20..60), rng.i32(-20..60)));
        let shape = Shape::pixels(&mask);
        for (x, y) in every_pixel(&mask).step_by(7) {
            assert_eq!(contains(&shape, Vec2::ZERO, center((x, y))).unwrap(), mask.get(x, y));
        }
    }
}

#[test]
fn oversized_masks_are_refused_before_anything_is_read_or_made() {
    let dot = Shape::circle(1.0).unwrap();
    for (width, height) in [(32_769, 1), (1, 32_769), (32_768, 8193), (u32::MAX, u32::MAX), (u32::MAX, 0)] {
        let attempts = [
            Mask::new(width, height),
            Mask::filled(width, height),
            Mask::from_fn(width, height, |_, _| unreachable!()),
            Mask::from_rgba(&[], width, height, 127),
            Mask::from_alpha(&[], width, height, 127),
            Mask::from_color(&[], width, height, [0; 3], 0),
            Mask::from_color_key(&[], width, height, [0; 3]),
            Mask::from_words(&[], width, height),
            Mask::from_shape(&dot, Vec2::ZERO, width, height),
        ];
        attempts.into_iter().for_each(|attempt| assert_refused(attempt, ErrorKind::Limit, "at most"));
    }
    assert_refused(Mask::from_rows(&[[1u8; 32_769]]), ErrorKind::Limit, "32769");
    assert_eq!(Mask::filled(32_768, 8192).unwrap().count(), 1 << 28);
}

#[test]
fn wrong_lengths_and_places_are_named() {
    assert_refused(Mask::from_rgba(&[0; 15], 2, 2, 127), ErrorKind::Length, "data must hold 16 bytes");
    assert_refused(Mask::from_alpha(&[0; 5], 2, 2, 127), ErrorKind::Length, "got 5");
    assert_refused(Mask::from_words(&[0], 65, 1), ErrorKind::Length, "words must hold 2");
    assert_refused(Mask::from_rows(&[vec![1, 1], vec![1]]), ErrorKind::Length, "rows[1]");
    assert_refused(Mask::new(4, 4).unwrap().set(4, 0, true), ErrorKind::Invalid, "x must be in 0..4, got 4");
}
