//! Random masks, and the plain model that they are compared with.

use std::collections::BTreeSet;

use fastrand::Rng;
use hitkit::{ErrorKind, Mask, Rect, Result, Vec2};

/// A set of `(y, x)`, so that it is in order row by row.
pub type Set = BTreeSet<(i32, i32)>;

/// Round the edges of a word, a SIMD vector, a block and a chunk.
pub const SIZES: [(u32, u32); 14] = [
    (0, 0),
    (0, 5),
    (5, 0),
    (1, 1),
    (1, 70),
    (7, 3),
    (33, 9),
    (63, 5),
    (64, 64),
    (65, 7),
    (130, 66),
    (3, 256),
    (66, 257),
    (9, 520),
];

pub fn every_pixel(mask: &Mask) -> impl Iterator<Item = (i32, i32)> + use<> {
    let width = mask.width() as i32;
    (0..mask.height() as i32).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn set_of(mask: &Mask) -> Set {
    every_pixel(mask).filter(|&(x, y)| mask.get(x, y)).map(|(x, y)| (y, x)).collect()
}

pub fn shifted(set: &Set, (dx, dy): (i32, i32)) -> Set {
    set.iter().map(|(y, x)| (y + dy, x + dx)).collect()
}

pub fn center((x, y): (i32, i32)) -> Vec2 {
    Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

pub fn bounds_of(set: &Set) -> Option<Rect> {
    set.iter().map(|&(y, x)| Rect::new(x.into(), y.into(), 1.0, 1.0)).reduce(Rect::union)
}

pub fn centroid_of(set: &Set) -> Option<Vec2> {
    let sum = set.iter().fold(Vec2::ZERO, |sum, &(y, x)| sum + center((x, y)));
    (!set.is_empty()).then(|| sum / set.len() as f64)
}

/// Groups joined by sides or corners, in order of their first pixel.
pub fn components_of(set: &Set) -> Vec<Set> {
    let (mut rest, mut groups) = (set.clone(), Vec::new());
    while let Some(first) = rest.pop_first() {
        let (mut group, mut open) = (Set::new(), vec![first]);
        while let Some((y, x)) = open.pop() {
            group.insert((y, x));
            open.extend((0..9).map(|i| (y + i / 3 - 1, x + i % 3 - 1)).filter(|near| rest.remove(near)));
        }
        groups.push(group);
    }
    groups
}

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

pub fn noise(rng: &mut Rng, width: u32, height: u32, density: f64) -> Mask {
    Mask::from_fn(width, height, |_, _| rng.f64() < density).unwrap()
}

/// Discs that flip what is under them, which makes islands, holes and islands in holes.
pub fn blobs(rng: &mut Rng, width: u32, height: u32) -> Mask {
    let (w, h) = (f64::from(width), f64::from(height));
    let mut disc = || (Vec2::new(rng.f64() * w, rng.f64() * h), between(rng, 0.05, 0.35) * w.max(h));
    let discs: Vec<_> = (0..6).map(|_| disc()).collect();
    let covers = |x, y| discs.iter().filter(|(at, r)| at.distance(center((x, y))) < *r).count();
    Mask::from_fn(width, height, |x, y| covers(x as i32, y as i32) % 2 == 1).unwrap()
}

/// Every size as empty, full, sparse, dense and blobs.
pub fn samples(rng: &mut Rng) -> Vec<Mask> {
    let kinds = |&(width, height): &(u32, u32)| {
        let [a, b, c, d] = [0.0, 1.0, 0.02, 0.45].map(|density| noise(rng, width, height, density));
        [a, b, c, d, blobs(rng, width, height)]
    };
    SIZES.iter().flat_map(kinds).collect()
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}
