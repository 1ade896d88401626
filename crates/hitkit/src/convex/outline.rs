//! The origin, and lines through it, against a convex outline grown by a radius.
//!
//! Each function makes one pass over the edges, so an outline need not be stored. An outline may be flat, and
//! may have edges of no length.

use crate::limits::{NOISE, PROBE, TOLERANCE};
use crate::math::{Rotation, Vec2, clamp, max, min};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: Vec2,
    pub to: Vec2,
    /// Outward, of unit length, and never derived from `from` and `to`, which may be tiny or far away.
    pub normal: Vec2,
}

impl Edge {
    #[inline]
    pub fn shifted(self, by: Vec2) -> Self {
        Self { from: self.from + by, to: self.to + by, normal: self.normal }
    }

    /// How far along the edge, and how long it is, in pixels, for the origin's foot on its line.
    #[inline]
    pub fn foot(&self) -> (f64, f64) {
        let tangent = self.normal.perp();
        (-self.from.dot(tangent), (self.to - self.from).dot(tangent))
    }
}

/// The way from a set's surface to the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Negative inside.
    pub distance: f64,
    pub normal: Vec2,
}

/// The stretch of a line `t * direction` that lies in a set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub enter: f64,
    pub exit: f64,
}

impl Span {
    pub const ALL: Self = Self { enter: f64::NEG_INFINITY, exit: f64::INFINITY };
    pub const NONE: Self = Self { enter: f64::INFINITY, exit: f64::NEG_INFINITY };

    #[inline]
    pub fn non_empty(self) -> Option<Self> {
        (self.enter < self.exit).then_some(self)
    }

    #[inline]
    pub fn at(t: f64) -> Self {
        Self { enter: t, exit: t }
    }

    #[inline]
    pub fn between(a: f64, b: f64) -> Self {
        Self { enter: min(a, b), exit: max(a, b) }
    }

    /// The common part; backward if there is none.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { enter: max(self.enter, other.enter), exit: min(self.exit, other.exit) }
    }

    /// Both, and all between.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self { enter: min(self.enter, other.enter), exit: max(self.exit, other.exit) }
    }

    #[inline]
    pub fn middle(self) -> f64 {
        (self.enter + self.exit) * 0.5
    }

    /// Keeps the `t` with `t * rate < room`.
    #[inline(always)]
    fn keep_below(&mut self, rate: f64, room: f64) {
        let t = room / rate;
        self.enter = max(self.enter, if rate < 0.0 { t } else { f64::NEG_INFINITY });
        self.exit = min(self.exit, if rate > 0.0 { t } else { f64::INFINITY });
        if rate == 0.0 && room <= 0.0 {
            *self = Self::NONE;
        }
    }
}

/// The face by which a line enters a set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub normal: Vec2,
    /// At a corner, the other face. One of the two may be buried in a neighbouring piece.
    pub other: Option<Vec2>,
}

impl Entry {
    /// Drops a face that is buried, if the other is not. `is_free` tries a point beside the corner.
    pub fn exposed(self, is_free: impl Fn(Vec2) -> bool) -> Self {
        let Some(other) = self.other else { return self };
        let shows = |face: Vec2, beside: Vec2| {
            let along = if face.perp().dot(beside) < 0.0 { face.perp() } else { -face.perp() };
            is_free(along * PROBE + face * NOISE)
        };
        match (shows(self.normal, other), shows(other, self.normal)) {
            (true, false) => Self { other: None, ..self },
            (false, true) => Self { normal: other, other: None },
            _ => self,
        }
    }

    pub fn turned(self, rotation: Rotation) -> Self {
        let turn = |normal: Vec2| rotation.apply(normal).tidy();
        Self { normal: turn(self.normal), other: self.other.map(turn) }
    }
}

/// Between equally good normals, the more upright wins, then up over down and left over right.
#[inline]
pub(super) fn preferred(a: Vec2, b: Vec2) -> bool {
    (a.y.abs(), -a.y, -a.x) > (b.y.abs(), -b.y, -b.x)
}

#[inline]
pub(super) fn separation(edges: impl Iterator<Item = Edge>, radius: f64) -> Separation {
    let mut face = Separation { distance: f64::NEG_INFINITY, normal: Vec2::UP };
    let (mut nearest_squared, mut corner) = (f64::INFINITY, None);
    for edge in edges {
        let distance = -edge.normal.dot(edge.from);
        if distance > face.distance || (distance == face.distance && preferred(edge.normal, face.normal)) {
            face = Separation { distance, normal: edge.normal };
        }
        if distance >= -NOISE {
            let (along, length) = edge.foot();
            let end = if along < 0.0 { Some(edge.from) } else { (along > length).then_some(edge.to) };
            let squared = end.map_or(distance * distance, Vec2::length_squared);
            if squared < nearest_squared {
                (nearest_squared, corner) = (squared, end);
            }
        }
    }
    if let Some(corner) = corner {
        let distance = nearest_squared.sqrt();
        // Where a face explains the distance as well as the corner does, its normal is the exact one.
        if distance > NOISE && distance - face.distance > 4.0 * f64::EPSILON * distance {
            face = Separation { distance, normal: -corner / distance };
        }
    }
    Separation { distance: face.distance - radius, normal: face.normal }
}

/// A negative radius shrinks the outline. `direction` is not zero if `radius` is positive.
#[inline]
pub(super) fn span(edges: impl Iterator<Item = Edge>, radius: f64, direction: Vec2) -> Option<Span> {
    if radius <= 0.0 {
        let mut span = Span::ALL;
        for Edge { from, normal, .. } in edges {
            span.keep_below(normal.dot(direction), normal.dot(from) + radius);
        }
        return span.non_empty();
    }
    let length = direction.length();
    let unit = direction / length;
    let (mut span, mut left, mut right) = (Span::NONE, false, false);
    for edge in edges {
        let (along, aside) = (unit.dot(edge.from), unit.cross(edge.from));
        left |= aside - radius < 0.0;
        right |= aside + radius > 0.0;
        if aside.abs() < radius {
            let half = ((radius - aside) * (radius + aside)).sqrt();
            span = span.or(Span { enter: along - half, exit: along + half });
        }
        let (face, rate) = (edge.shifted(edge.normal * radius), edge.normal.dot(unit));
        if rate != 0.0 && unit.cross(face.from) * unit.cross(face.to) <= 0.0 {
            // A face that is nearly parallel to the line divides noise by noise; its ends still bound the answer.
            let (a, b) = (unit.dot(face.from), unit.dot(face.to));
            let t = clamp((edge.normal.dot(edge.from) + radius) / rate, min(a, b), max(a, b));
            span = span.or(Span::at(t));
        }
    }
    Span { enter: span.enter / length, exit: span.exit / length }.non_empty().filter(|_| left && right)
}

/// The face of a sharp outline that a line enters at `time`.
///
/// It is the last one crossed on the way to being [`TOLERANCE`] deep. So a mover that has sunk a hair into a
/// floor meets the top of the next tile, and not its side.
#[inline]
pub(super) fn entry(edges: impl Iterator<Item = Edge>, direction: Vec2, time: f64) -> Entry {
    let mut entry = Entry { normal: (-direction).try_normalize().unwrap_or(Vec2::UP), other: None };
    let (mut latest, mut was_near) = (f64::NEG_INFINITY, false);
    for Edge { from, normal, .. } in edges {
        let (rate, room) = (normal.dot(direction), normal.dot(from));
        if rate >= 0.0 {
            continue;
        }
        let (deep, near) = ((room - TOLERANCE) / rate, room - rate * time <= 2.0 * TOLERANCE);
        let distinct = normal.cross(entry.normal).abs() > NOISE;
        if deep > latest || (deep == latest && preferred(normal, entry.normal)) {
            if distinct {
                entry.other = was_near.then_some(entry.normal);
            }
            (latest, was_near, entry.normal) = (deep, near, normal);
        } else if near && distinct {
            entry.other = Some(normal);
        }
    }
    entry
}
