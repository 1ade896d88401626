//! The shortest way out of many convex pieces at once.
//!
//! Adding up the pieces' own pushes is what snags heroes on tile seams. The right push is the nearest point
//! outside the union of the pairs' Minkowski differences. That point is the nearest on some face or arc, or a
//! crossing of two. So keep those candidates in order of distance and try the nearest: either it is free, or it
//! overlaps a pair not seen before, which brings new candidates. Only pairs in the way are ever looked at.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::f64::consts::TAU;
use std::ops::{ControlFlow, Range};

use super::Framed;
use crate::convex::Edge;
use crate::limits::{NOISE, TOLERANCE};
use crate::math::{Aabb, Vec2, clamp, max, sort_by_numbers};

/// A place this shallow is free. It is well inside the tolerance, so rounding the final position cannot undo it.
const FREE: f64 = TOLERANCE / 2.0;
/// Past the depth that must be exact, go on while it is this cheap.
const CHEAP_PAIRS: usize = 16;
/// The search is quadratic in its faces and arcs, so even a shallow one ends here.
const MAX_FEATURES: usize = 8192;
/// Past this many pairs at one place, the first that overlaps is enough to rule it out.
const PLENTY: usize = 48;
/// The directions tried when the exact search is given up.
const FAN: usize = 16;
/// A march goes from piece to piece for this long.
const PATIENT_STEPS: u32 = 24;

/// Visits the pairs that may overlap once the first shape is moved, as by [`Placed::pairs_at`](super::Placed::pairs_at).
pub(crate) type Obstacles<'o, 'a> =
    &'o dyn Fn(Vec2, f64, &mut dyn FnMut(Framed<'a>) -> ControlFlow<()>) -> ControlFlow<()>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub normal: Vec2,
    pub depth: f64,
}

impl Push {
    pub(super) fn to(point: Vec2) -> Self {
        Self { normal: point.try_normalize().unwrap_or(Vec2::UP), depth: point.length() }
    }

    pub fn shift(self) -> Vec2 {
        self.normal * self.depth
    }

    /// The push along `normal` instead, if that is no more than `slack` longer.
    pub fn or_along(self, obstacles: Obstacles<'_, '_>, normal: Vec2, slack: f64) -> Self {
        let other = (self.normal != normal)
            .then(|| march(obstacles, Self { normal, depth: self.depth }, self.depth + slack));
        other.filter(|other| other.depth <= self.depth + slack).unwrap_or(self)
    }
}

/// By depth, and then the more upward first.
impl Ord for Push {
    fn cmp(&self, other: &Self) -> Ordering {
        let by = |key: fn(&Self) -> f64| key(self).total_cmp(&key(other));
        by(|push| push.depth).then(by(|push| push.normal.y)).then(by(|push| push.normal.x))
    }
}

impl PartialOrd for Push {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Push {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Push {}

/// A push that frees the first shape from all of the obstacles; the shortest, if that is up to `exact_depth`.
pub(crate) fn shortest_push(obstacles: Obstacles<'_, '_>, exact_depth: f64) -> Push {
    let Some((first, own)) = deepest(obstacles, Vec2::ZERO) else { return Push::to(Vec2::ZERO) };
    let mut best = march(obstacles, own, f64::INFINITY);
    if best.depth == own.depth {
        return best;
    }
    let mut union = Union { limit: best.depth, floor: own.depth, ..Union::default() };
    union.add(first);
    while let Some(candidate) = union.nearest_outside() {
        let Some((pair, _)) = deepest(obstacles, candidate.shift()) else { return candidate };
        if union.features.len() > MAX_FEATURES
            || (candidate.depth > exact_depth && union.pairs.len() > CHEAP_PAIRS)
        {
            for turn in 0..FAN {
                let normal = Vec2::UP.rotated(TAU * turn as f64 / FAN as f64);
                best = best.min(march(obstacles, Push { normal, depth: candidate.depth }, best.depth));
            }
            break;
        }
        union.add(pair);
    }
    best
}

/// The pushes in a fan of directions, the shortest first. Of equal ones, that nearer to `up` comes first.
pub(crate) fn pushes_all_round(obstacles: Obstacles<'_, '_>, up: Vec2) -> [Push; FAN] {
    let normal = |turn: usize| up.rotated(TAU * turn as f64 / FAN as f64).tidy();
    let mut pushes = std::array::from_fn(|turn| {
        march(obstacles, Push { normal: normal(turn), depth: 0.0 }, f64::INFINITY)
    });
    sort_by_numbers(&mut pushes, |push: &Push| [push.depth, -push.normal.dot(up)]);
    pushes
}

/// Visits the pairs that overlap at `shift`, or [`PLENTY`] of them, with the push that each would like from there.
fn overlapping<'a>(obstacles: Obstacles<'_, 'a>, shift: Vec2, mut visit: impl FnMut(Framed<'a>, Push)) {
    let mut seen = 0;
    // The farther out, the larger the pieces, so a deep march takes few steps.
    let _ = obstacles(shift, 16.0 + shift.length(), &mut |framed| {
        let separation = framed.shifted(shift).separation();
        if separation.distance < -FREE {
            visit(framed, Push { normal: separation.normal, depth: -separation.distance });
        }
        seen += 1;
        let is_enough = seen > PLENTY && separation.distance < -TOLERANCE;
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
}

fn deepest<'a>(obstacles: Obstacles<'_, 'a>, shift: Vec2) -> Option<(Framed<'a>, Push)> {
    let mut deepest: Option<(Framed<'a>, Push)> = None;
    overlapping(obstacles, shift, |pair, push| {
        if deepest.as_ref().is_none_or(|deepest| push > deepest.1) {
            deepest = Some((pair, push));
        }
    });
    deepest
}

/// Lengthens a push until it is free, or longer than `limit`.
fn march(obstacles: Obstacles<'_, '_>, mut push: Push, limit: f64) -> Push {
    let way_out = |depth: f64| {
        let (shift, mut step) = (push.normal * depth, 0.0);
        overlapping(obstacles, shift, |pair, _| {
            let exit = pair.shifted(shift).span(push.normal, 0.0).map_or(0.0, |span| span.exit);
            // Far out, the smallest step must still be more than rounding.
            step = max(step, max(exit, max(FREE, 4.0 * f64::EPSILON * depth)));
        });
        step
    };
    let (mut depth, mut step, mut leap) = (push.depth, way_out(push.depth), 0.0);
    for steps in 0.. {
        if step == 0.0 || depth > limit {
            break;
        }
        // Through a great many small pieces, leap; but only to places that are not free, so as to end touching.
        if steps >= PATIENT_STEPS {
            leap = max(leap * 2.0, step * 2.0);
            let from_there = way_out(depth + leap);
            if from_there > 0.0 {
                (depth, step) = (depth + leap, from_there);
                continue;
            }
            leap /= 8.0;
        }
        depth += step;
        step = way_out(depth);
    }
    push.depth = depth;
    push
}

/// The differences met so far, and the points outside them that may be the nearest.
#[derive(Default)]
struct Union<'a> {
    /// With the bounds of each difference, and the places of its features.
    pairs: Vec<(Aabb, Framed<'a>, Range<usize>)>,
    features: Vec<(Aabb, Feature)>,
    candidates: BinaryHeap<Reverse<Push>>,
    /// Nothing nearer than this is free, and nothing farther than `limit` is wanted.
    floor: f64,
    limit: f64,
}

impl<'a> Union<'a> {
    fn add(&mut self, framed: Framed<'a>) {
        let (radius, turn) = (framed.pair.radius(), |v: Vec2| framed.rotation.apply(v));
        let (first, mut bounds) = (self.features.len(), Aabb::EMPTY);
        for edge in framed.pair.edges() {
            let edge = Edge { from: turn(edge.from), to: turn(edge.to), normal: turn(edge.normal).tidy() };
            bounds = bounds.union(Aabb::at(edge.from));
            self.add_feature(Feature::Face(edge.shifted(edge.normal * radius)));
            if radius > 0.0 {
                self.add_feature(Feature::Arc(edge.from, radius));
            }
        }
        self.pairs.push((bounds.grown(radius + NOISE), framed, first..self.features.len()));
    }

    fn add_feature(&mut self, feature: Feature) {
        let bounds = feature.bounds().grown(NOISE);
        let farthest = bounds.max.max(-bounds.min).length();
        if bounds.signed_distance() > self.limit || farthest < self.floor - TOLERANCE {
            return;
        }
        let wanted = self.floor - TOLERANCE..self.limit;
        let squares = wanted.start * wanted.start.abs()..wanted.end * wanted.end;
        let mut offer =
            |push: Push| self.candidates.extend(wanted.contains(&push.depth).then_some(Reverse(push)));
        feature.nearest().into_iter().for_each(&mut offer);
        for (around, _, places) in &self.pairs {
            let near = if bounds.intersection(*around).is_some() { places.clone() } else { 0..0 };
            for (other_bounds, other) in &self.features[near] {
                if let Some(common) = bounds.intersection(*other_bounds) {
                    let crossings = feature.crossings(*other).into_iter().flatten();
                    let is_wanted = |point: Vec2| squares.contains(&point.length_squared());
                    crossings
                        .filter(|&point| common.nearest(point) == point && is_wanted(point))
                        .map(Push::to)
                        .for_each(&mut offer);
                }
            }
        }
        self.features.push((bounds, feature));
    }

    fn nearest_outside(&mut self) -> Option<Push> {
        while let Some(Reverse(push)) = self.candidates.pop() {
            let shift = push.shift();
            let covers = |(bounds, pair, _): &(Aabb, Framed<'_>, _)| {
                bounds.nearest(shift) == shift && pair.shifted(shift).separation().distance < -FREE
            };
            if !self.pairs.iter().rev().any(covers) {
                self.floor = push.depth;
                return Some(push);
            }
        }
        None
    }
}

/// A stretch of a difference's surface. An arc stands for its whole circle: a spare candidate does no harm.
#[derive(Clone, Copy)]
enum Feature {
    Face(Edge),
    Arc(Vec2, f64),
}

impl Feature {
    fn bounds(self) -> Aabb {
        match self {
            Self::Face(edge) => Aabb::between(edge.from, edge.to),
            Self::Arc(center, radius) => Aabb::at(center).grown(radius),
        }
    }

    fn nearest(self) -> Option<Push> {
        match self {
            Self::Face(edge) => {
                let ((along, length), depth) = (edge.foot(), edge.normal.dot(edge.from));
                (depth > 0.0 && clamp(along, -NOISE, length + NOISE) == along)
                    .then_some(Push { normal: edge.normal, depth })
            }
            Self::Arc(center, radius) => {
                Some(Push { normal: (-center).try_normalize()?, depth: radius - center.length() })
            }
        }
    }

    /// Where their endless lines or whole circles cross.
    fn crossings(self, other: Self) -> [Option<Vec2>; 2] {
        let line = |edge: Edge| (edge.normal, edge.normal.dot(edge.from));
        match (self, other) {
            (Self::Face(a), Self::Face(b)) => {
                let ((n, d), (m, e)) = (line(a), line(b));
                [(n.cross(m) != 0.0).then(|| (n.perp() * e - m.perp() * d) / n.cross(m)), None]
            }
            (Self::Face(edge), Self::Arc(center, radius)) | (Self::Arc(center, radius), Self::Face(edge)) => {
                let (normal, offset) = line(edge);
                chord(center, radius, normal, offset - normal.dot(center))
            }
            (Self::Arc(a, r), Self::Arc(b, s)) => (b - a).try_normalize().map_or([None; 2], |normal| {
                let apart = a.distance(b);
                chord(a, r, normal, (apart * apart + r * r - s * s) / (2.0 * apart))
            }),
        }
    }
}

/// Where a circle meets the line that is `offset` from its centre along `normal`. A near miss is a touch, since
/// that is how an exact fit looks.
fn chord(center: Vec2, radius: f64, normal: Vec2, offset: f64) -> [Option<Vec2>; 2] {
    let half = max((radius - offset) * (radius + offset), 0.0).sqrt();
    [half, -half]
        .map(|half| (offset.abs() <= radius + NOISE).then(|| center + normal * offset + normal.perp() * half))
}
