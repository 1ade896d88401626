//! Pieces that are cut loose.

use fastrand::Rng;
use hitkit::{ErrorKind, Mask, Rect, Shape, Vec2};

use crate::oracle::*;

#[test]
fn cutting_a_stalactite_drops_its_tip_and_nothing_else() {
    let mut cave =
        Mask::from_fn(200, 100, |x, y| y < 20 || (x / 10 == 5 && y < 60) || (x, y) == (150, 50)).unwrap();
    let cut = cave.carve(&Shape::rect(30.0, 5.0).unwrap(), (40.0, 30.0)).unwrap();
    let before = cave.count();
    let [tip] = &cave.cut_loose(cut.dirty, 1000).unwrap()[..] else { panic!("one island") };
    assert_eq!((&tip.mask, tip.offset), (&Mask::filled(10, 25).unwrap(), (50, 35)));
    assert_eq!(tip.shape.bounds(Vec2::ZERO).unwrap(), Rect::new(50.0, 35.0, 10.0, 25.0));
    assert_eq!(cave.count(), before - 250);
    assert!(cave.get(150, 50), "a speck far from the cut stays");
}

#[test]
fn islands_are_the_small_components_that_touch_the_region() {
    let rng = &mut Rng::with_seed(20);
    let mut taken = 0;
    for round in 0..200 {
        let mut mask = if round % 2 == 0 { noise(rng, 80, 30, 0.38) } else { blobs(rng, 80, 30) };
        let (x, y, w, h) = (rng.i32(-5..80), rng.i32(-5..30), rng.i32(1..20), rng.i32(1..20));
        let (before, max_pixels) = (set_of(&mask), [0, 1, 12, 300, usize::MAX][rng.usize(..5)]);
        let near = |&(py, px): &(i32, i32)| (x - 1..=x + w).contains(&px) && (y - 1..=y + h).contains(&py);
        let mut wanted = components_of(&before);
        wanted.retain(|set| set.len() <= max_pixels && set.iter().any(near));
        let islands = mask.cut_loose(Rect::new(x.into(), y.into(), w.into(), h.into()), max_pixels as u64);
        let mut found: Vec<_> =
            islands.unwrap().iter().map(|i| shifted(&set_of(&i.mask), i.offset)).collect();
        found.sort();
        assert_eq!(found, wanted);
        assert_eq!(set_of(&mask), &before - &found.iter().flatten().copied().collect());
        taken += found.len();
    }
    assert!(taken > 100);
}

#[test]
fn an_edit_that_changed_nothing_cuts_nothing_loose() {
    let mut speck = Mask::filled(2, 2).unwrap();
    let miss = speck.carve(&Shape::circle(1.0).unwrap(), (9.0, 9.0)).unwrap();
    assert!(speck.cut_loose(miss.dirty, 100).unwrap().is_empty());
    assert_refused(speck.cut_loose(Rect::new(0.0, 0.0, f64::NAN, 1.0), 100), ErrorKind::Invalid, "region");
    assert_eq!(speck.count(), 4);
}
