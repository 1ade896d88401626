//! Every fast path against the general one.

use std::cell::Cell;
use std::f64::consts::FRAC_PI_2;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::lattice::Lattice;
use super::samples::Samples;
use super::{Cast, Hit, OneWays, Placed, ShapePair, shortest_push};
use crate::convex::{Moved, Outlines, Pair, Ray, Span, hull};
use crate::limits::EXACT_PUSH_DEPTH;
use crate::mask::Mask;
use crate::math::{Pose, Transform, Vec2};
use crate::shape::Shape;

/// Half of the seeds give whole numbers, so that things touch exactly.
fn seeds(count: u64) -> impl Iterator<Item = (u64, Dice)> {
    let count = count * std::env::var("HITKIT_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    (0..count).map(|seed| (seed, Dice { rng: Rng::with_seed(seed), whole: seed % 2 == 0 }))
}

struct Dice {
    rng: Rng,
    whole: bool,
}

impl Dice {
    fn number(&mut self, low: i32, high: i32) -> f64 {
        f64::from(self.rng.i32(low..=high)) + if self.whole { 0.0 } else { self.rng.f64() }
    }

    fn point(&mut self, reach: i32) -> Vec2 {
        Vec2::new(self.number(-reach, reach), self.number(-reach, reach))
    }

    fn motion(&mut self) -> Vec2 {
        let Vec2 { x, y } = self.point(20);
        [(x, y), (x, y), (x, 0.0), (0.0, y), (x, x)][self.rng.usize(..5)].into()
    }

    fn upright(&mut self) -> Transform {
        Pose::new(self.point(6), f64::from(self.rng.u8(..4)) * FRAC_PI_2).transform
    }

    fn block(&mut self) -> Shape {
        let (width, height, radius) = (self.number(1, 9), self.number(1, 9), self.number(1, 4));
        match self.rng.u8(..5) {
            0 => Shape::circle(radius),
            1 => Shape::rect(width, height),
            2 => Shape::rounded_rect(width, height, radius),
            3 => Shape::capsule((0.0, 1.0), (width, 1.0), radius),
            _ => Shape::segment((1.0, 0.0), (1.0, height)),
        }
        .unwrap()
    }

    /// Of the kinds that have a fast path, at an angle that is often a quarter turn.
    fn polygon(&mut self) -> (Shape, Transform) {
        let shape = loop {
            let points = hull((0..self.rng.u8(3..9)).map(|_| self.point(8)).collect());
            let rect = Shape::rect(self.number(1, 12), self.number(1, 12)).unwrap().translated(-3.0, 1.0);
            if let Ok(shape) = if self.rng.bool() { Shape::polygon(points) } else { rect } {
                break shape;
            }
        };
        let turned = Pose::new(self.point(6), self.number(-3, 3)).transform;
        (shape, if self.rng.u8(..3) == 0 { self.upright() } else { turned })
    }

    fn pixels(&mut self, widest: u32) -> Shape {
        let (width, height, sparseness) = (self.rng.u32(1..widest), self.rng.u32(1..12), self.rng.u8(..5));
        let word = |_, _| (0..sparseness).fold(!0, |word, _| word & self.rng.u64(..));
        Shape::pixels(&Mask::from_fn_words(width, height, word))
    }
}

fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < 1e-7
}

fn same<T>(a: Option<T>, b: Option<T>, same: impl Fn(T, T) -> bool) -> bool {
    a.is_some() == b.is_some() && a.zip(b).is_none_or(|(a, b)| same(a, b))
}

#[test]
fn blocks_answer_as_any_convex_pair_does() {
    for (seed, mut dice) in seeds(20_000) {
        let (a, b, motion) = (dice.block(), dice.block(), dice.motion());
        let (a, b) = (Placed { shape: &a, at: dice.upright() }, Placed { shape: &b, at: dice.upright() });
        let fast = ShapePair::new(a, b).convex().unwrap();
        let slow = Pair { a: fast.a.general(), b: fast.b.general(), ..fast };
        assert!(fast.block().is_some() && slow.block().is_none());
        assert_eq!(a.overlaps(b), slow.overlaps(), "seed {seed}");
        assert!(close(a.distance(b), slow.separation().distance.max(0.0)), "seed {seed}");
        let frees = |normal: Vec2, depth: f64| !slow.shifted(b.at.rotation.undo(normal * depth)).overlaps();
        let agree = |fast: (Vec2, f64), slow: (Vec2, f64)| close(fast.1, slow.1) && frees(fast.0, fast.1);
        let wanted = slow.penetration().map(|found| (found.normal, -found.distance));
        assert!(same(a.contact(b).map(|found| (found.normal, found.depth)), wanted, agree), "seed {seed}");

        // A hit at the very end of the motion is rounding's to decide.
        let local = b.at.rotation.undo(motion);
        let found = a.sweep(motion, b, OneWays::Solid).map(|cast| cast.hit).filter(|hit| hit.time < 0.999);
        let passage = slow.passage(local).filter(|passage| passage.touching.enter < 0.999);
        assert_eq!(found.is_some(), passage.is_some(), "seed {seed}");
        let Some((hit, passage)) = found.zip(passage) else { continue };
        assert!(close(hit.time, passage.time().unwrap()), "seed {seed}");
        assert_eq!(hit.started_inside, passage.starts_inside(), "seed {seed}");
        if !hit.started_inside {
            let entry = slow.entry(local, hit.time);
            let is_hit = |normal: Vec2| b.at.rotation.apply(normal).distance(hit.normal) < 1e-6;
            assert!(is_hit(entry.normal) || entry.other.is_some_and(is_hit), "seed {seed}");
            let point = b.at.apply(slow.shifted(local * hit.time).touch_point(entry.normal));
            assert!(point.distance(hit.point) < 1e-5, "seed {seed}");
        }
    }
}

#[test]
fn circles_answer_as_blocks_do_to_the_bit() {
    for (seed, mut dice) in seeds(5000) {
        let [a, b] = [(); 2].map(|()| Shape::circle(dice.number(1, 5)).unwrap());
        let (a, b) = (Placed { shape: &a, at: dice.upright() }, Placed { shape: &b, at: dice.upright() });
        assert_eq!(format!("{:?}", a.contact(b)), format!("{:?}", a.any_contact(b)), "seed {seed}");
    }
}

#[test]
fn polygons_touch_as_any_convex_pair_does() {
    let (mut hits, mut quick) = (0, 0);
    for (seed, mut dice) in seeds(20_000) {
        let ((a, at_a), (b, at_b)) = (dice.polygon(), dice.polygon());
        let (a, b) = (Placed { shape: &a, at: at_a }, Placed { shape: &b, at: at_b });
        let (fast, slow) = (a.contact(b), a.any_contact(b));
        assert!(same(fast, slow, |fast, slow| close(fast.depth, slow.depth)), "seed {seed}");
        let Some((fast, slow)) = fast.zip(slow) else { continue };
        assert!(!a.shifted(fast.normal * fast.depth).overlaps(b), "seed {seed}");
        if at_a.position != at_b.position {
            assert_eq!(
                b.contact(a).map(|back| (-back.normal, back.depth)),
                Some((fast.normal, fast.depth)),
                "seed {seed}"
            );
        }
        hits += 1;
        if fast.point != slow.point {
            quick += 1;
            for point in [-0.24, 0.0, 0.24].map(|share| fast.point + fast.normal * (fast.depth * share)) {
                assert!(a.contains(point) && b.contains(point), "seed {seed}");
            }
        }
    }
    assert!(quick > hits / 3, "only {quick} of {hits} took a fast path");
}

#[test]
fn polygons_are_swept_as_any_convex_pair_is() {
    for (seed, mut dice) in seeds(20_000) {
        let ((a, at_a), (b, at_b), motion) = (dice.polygon(), dice.polygon(), dice.motion());
        let (a, b) = (Placed { shape: &a, at: at_a.shifted(-motion) }, Placed { shape: &b, at: at_b });
        // A hit at the very end of the motion is rounding's to decide.
        let [fast, slow] = [a.sweep(motion, b, OneWays::Solid), a.general_sweep(motion, b, OneWays::Solid)]
            .map(|cast| cast.filter(|cast| cast.hit.time < 0.999));
        let agree = |fast: Cast, slow: Cast| {
            let is_alike = close(fast.hit.time, slow.hit.time)
                && fast.hit.normal.distance(slow.hit.normal) < 1e-9
                && fast.hit.point.distance(slow.hit.point) < 1e-5
                && fast.other_normal.is_some() == slow.other_normal.is_some();
            let is_tie =
                fast.hit.started_inside || (fast.other_normal.is_some() && slow.other_normal.is_some());
            fast.hit.started_inside == slow.hit.started_inside && (is_alike || is_tie)
        };
        assert!(same(fast, slow, agree), "seed {seed}: {fast:?} and {slow:?}");
    }
}

#[test]
fn kept_differences_answer_as_their_pairs_do() {
    for (seed, mut dice) in seeds(20_000) {
        let mut either = || if dice.rng.bool() { dice.polygon() } else { (dice.block(), dice.upright()) };
        let ((a, at_a), (b, at_b)) = (either(), either());
        let pair =
            ShapePair::new(Placed { shape: &a, at: at_a }, Placed { shape: &b, at: at_b }).convex().unwrap();
        let (mut outlines, shift, motion) =
            (Outlines::new(), dice.point(6), dice.motion() + Vec2::new(0.01, 0.02));
        let kept = &outlines.keep(&pair);
        let (fast, slow) = (Moved { unmoved: &pair, kept, outlines: &outlines, shift }, pair.shifted(shift));
        let distance = slow.separation().distance;
        assert!(close(fast.separation().distance, distance), "seed {seed}");
        // Outside, the nearest side's line may be nearer than its corner.
        let fits = |room: f64| close(-room, distance) || (0.0..distance).contains(&-room);
        assert!(
            fast.nearest().is_none_or(|nearest| fits(nearest.room) && nearest.inset >= nearest.room),
            "seed {seed}"
        );
        let agree =
            |fast: Span, slow: Span| (fast.enter - slow.enter).abs() + (fast.exit - slow.exit).abs() < 1e-5;
        assert!(same(fast.span(motion, 1e-6), slow.span(motion, 1e-6), agree), "seed {seed}");
    }
}

#[test]
fn blocks_meet_rays_as_any_convex_piece_does() {
    for (seed, mut dice) in seeds(20_000) {
        let (shape, start) = (dice.block(), dice.point(9));
        let ray = Ray::new(start, start + dice.motion(), &dice.upright());
        let fast = shape.as_convex().unwrap().piece();
        assert_eq!(ray.starts_in(&fast), ray.starts_in(&fast.general()), "seed {seed}");
        let [fast, slow] = [fast, fast.general()].map(|piece| ray.time(&piece).filter(|&time| time < 0.999));
        assert!(same(fast, slow, close), "seed {seed}: {fast:?} and {slow:?}");
    }
}

#[test]
fn mask_words_answer_as_their_pieces_do() {
    for (seed, mut dice) in seeds(600) {
        let (sx, sy) = [(1.0, 1.0), (1.0, 1.0), (-1.0, 1.0), (0.5, -3.0)][dice.rng.usize(..4)];
        let [a, b] = [80, 140].map(|widest| dice.pixels(widest).scaled(sx, sy).unwrap());
        let at = Pose::new(dice.point(9), dice.rng.u8(..3).into()).transform;
        let beside = at.shifted(at.rotation.apply(dice.point(6) + Vec2::new(dice.number(0, 60) * sx, 0.0)));
        let (a, b) = (Placed { shape: &a, at: beside }, Placed { shape: &b, at });
        let shapes = ShapePair::new(a, b);
        let lattice = Lattice::of(&shapes).unwrap();
        assert_eq!(lattice.overlaps(), shapes.overlaps_solid(OneWays::Solid), "seed {seed}");
        if lattice.overlaps() {
            let fast = lattice.push(at.rotation);
            let slow =
                shortest_push(&|shift, margin, visit| a.pairs_at(shift, b, margin, visit), EXACT_PUSH_DEPTH);
            let is_deep = fast.depth > EXACT_PUSH_DEPTH;
            assert!(is_deep || (fast.depth - slow.depth).abs() < 1e-5, "seed {seed}: {fast:?} and {slow:?}");
            assert!(
                !ShapePair::new(a.shifted(fast.shift()), b).overlaps_solid(OneWays::Solid),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn samples_change_no_push_that_must_be_exact() {
    let mut compared = 0;
    for (seed, mut dice) in seeds(600) {
        let [a, b] = [20, 40].map(|widest| {
            let scales = [(1.0, 1.0), (1.0, 1.0), (-1.0, 1.0), (2.0, 2.0), (0.5, -3.0)];
            let (sx, sy) = scales[dice.rng.usize(..5)];
            dice.pixels(widest).scaled(sx, sy).unwrap().centered()
        });
        let far = Vec2::splat(if seed % 5 == 0 { 1e6 } else { 0.0 });
        let [a, b] = [&a, &b].map(|shape| Placed { shape, at: dice.polygon().1.shifted(far) });
        let shapes = ShapePair::new(a, b);
        if !shapes.overlaps() {
            continue;
        }
        let samples = Samples::of(&shapes).unwrap();
        (0..1000).for_each(|_| samples.count_pair());
        let (fast, slow) = (a.way_out(b, Some(&samples)), a.way_out(b, None));
        let is_deep = fast.depth.min(slow.depth) > EXACT_PUSH_DEPTH;
        assert!(is_deep || (fast.depth - slow.depth).abs() < 1e-5, "seed {seed}: {fast:?} and {slow:?}");
        assert!(!a.shifted(fast.shift()).overlaps(b), "seed {seed}");
        if let Some([_, nearest]) = samples.middle(&shapes) {
            let dot = Shape::circle(1e-4).unwrap();
            let dot = Placed { shape: &dot, at: Transform::IDENTITY.shifted(b.at.apply(nearest)) };
            assert!(dot.overlaps(a) && dot.overlaps(b), "seed {seed}");
        }
        compared += usize::from(!is_deep);
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn stripes_that_slide_along_each_other_meet_in_few_pieces() {
    for way in [Vec2::new(128.0, 0.0), Vec2::new(0.0, 128.0)] {
        let stripes = Mask::from_fn(128, 128, |x, y| if way.x > 0.0 { y } else { x } % 2 == 0).unwrap();
        let (shape, mut pairs) = (&Shape::pixels(&stripes), 0);
        let at = Transform::IDENTITY.shifted(way.perp() / 128.0 - way);
        ShapePair { a: shape, at, b: shape }.along(way * 2.0, &mut |_, _| {
            pairs += 1;
            ControlFlow::Continue(())
        });
        assert!((64..=512).contains(&pairs), "{pairs}");
    }
}

#[test]
fn intricate_masks_are_swept_as_their_pieces_are() {
    let mut hits = [0; 2];
    for (seed, mut dice) in seeds(60) {
        let [dx, dy] = [[1, 1], [1, 0], [0, 1]][dice.rng.usize(..3)];
        let [a, b] = [0, 2].map(|phase| {
            let is_set =
                |x: u32, y: u32| (x * dy + (128 - y) * dx) % 4 == phase && !(x + y).is_multiple_of(3);
            let mut mask = Mask::from_fn(96, 96, is_set).unwrap();
            mask.set(dice.rng.i32(0..96), dice.rng.i32(0..96), dice.rng.bool()).unwrap();
            Shape::pixels(&mask)
        });
        // A compound has no fast path.
        let slow = Shape::compound([a.clone()]).unwrap();
        let way = Vec2::new(dx.into(), dy.into());
        let drift = if dice.rng.bool() { dice.point(2) } else { Vec2::ZERO };
        let (start, motion) = (way * -dice.number(0, 110), way * dice.number(1, 60) + drift);
        let [fast, slow] = [&a, &slow].map(|shape| Placed { shape, at: Transform::IDENTITY.shifted(start) });
        let b = Placed { shape: &b, at: Transform::IDENTITY };
        assert!(Lattice::of(&ShapePair::new(fast, b)).unwrap().is_quick_along(motion));
        let [fast, slow] = [fast, slow].map(|a| a.sweep(motion, b, OneWays::Solid).map(|cast| cast.hit.time));
        assert!(same(fast, slow, close), "seed {seed}: {fast:?} and {slow:?}");
        hits[usize::from(fast.is_some())] += 1;
    }
    assert!(hits[0] > 10 && hits[1] > 10, "{hits:?}");
}

#[test]
fn sprites_are_swept_as_their_pieces_are() {
    let (mut fast_ways, mut slow_ways) = (Vec::new(), Vec::new());
    for (seed, mut dice) in seeds(3000) {
        let scale = [1.0, -1.0, 2.0][dice.rng.usize(..3)];
        let [a, b] = [12, 20].map(|widest| dice.pixels(widest).scaled(scale, scale).unwrap());
        let (slow, motion) = (Shape::compound([a.clone()]).unwrap(), dice.motion() / 4.0);
        let at = Transform::IDENTITY.shifted(dice.point(8));
        let [fast, slow] = [&a, &slow].map(|shape| Placed { shape, at });
        let b = Placed { shape: &b, at: Transform::IDENTITY };
        let hits = [fast, slow].map(|a| a.sweep(motion, b, OneWays::Solid).map(|cast| cast.hit));
        let agree = |a: Hit, b: Hit| close(a.time, b.time) && a.started_inside == b.started_inside;
        assert!(same(hits[0], hits[1], agree), "seed {seed}: {hits:?}");

        fast.crossings(motion, b, OneWays::Solid, &mut fast_ways);
        slow.crossings(motion, b, OneWays::Solid, &mut slow_ways);
        let [fast, slow] = [&fast_ways, &slow_ways].map(|ways| {
            let ways = ways.iter().filter(|way| way.overlapping.enter < 1.0);
            ways.flat_map(|way| [way.touching.enter.max(0.0), way.touching.exit.min(1.0)]).collect::<Vec<_>>()
        });
        let agree = fast.len() == slow.len() && fast.iter().zip(&slow).all(|(&a, &b)| close(a, b));
        assert!(agree, "seed {seed}: {fast:?} and {slow:?}");
    }
}

#[test]
fn a_push_looks_at_few_of_the_many_pairs_that_overlap() {
    let checks = |side: u32| {
        let rows: Vec<Vec<u32>> = (0..side).map(|y| (0..side).map(|x| (x + y) % 2).collect()).collect();
        Shape::tiles(&rows, (1.0, 1.0), &[]).unwrap()
    };
    let looks = [12, 120].map(|side| {
        let ([a, b], looks) = ([side, 200].map(checks), Cell::new(0));
        let a = Placed { shape: &a, at: Transform::IDENTITY.shifted(Vec2::new(20.0, 20.25)) };
        let b = Placed { shape: &b, at: Transform::IDENTITY };
        let push = shortest_push(
            &|shift, margin, visit| {
                a.pairs_at(shift, b, margin, &mut |framed| {
                    looks.set(looks.get() + u32::from(framed.shifted(shift).pair.overlaps()));
                    visit(framed)
                })
            },
            EXACT_PUSH_DEPTH,
        );
        assert_eq!(push.shift(), Vec2::new(0.0, 0.75));
        looks.get()
    });
    assert!(looks[1] <= 2 * looks[0], "{looks:?}");
}

#[test]
fn crossings_are_the_times_of_overlap() {
    let mut crossings = Vec::new();
    for (seed, mut dice) in seeds(1000) {
        let a = if dice.rng.bool() { dice.block() } else { dice.pixels(6) };
        let (b, motion) = (dice.pixels(20), dice.motion());
        let (a, b) = (Placed { shape: &a, at: dice.upright() }, Placed { shape: &b, at: dice.upright() });
        a.crossings(motion, b, OneWays::Solid, &mut crossings);
        assert!(crossings.is_sorted_by(|one, next| one.touching.exit < next.touching.enter), "seed {seed}");
        for time in [(); 20].map(|()| dice.rng.f64()) {
            let listed =
                crossings.iter().any(|way| (way.overlapping.enter..way.overlapping.exit).contains(&time));
            assert_eq!(listed, a.shifted(motion * time).overlaps(b), "seed {seed} at {time}");
        }
    }
}
