//! The point to report for a pair: the middle of its overlap, or of the stretch where it touches.

use super::{Block, Pair, Piece, Separation, Span, outline};
use crate::limits::{NOISE, TOLERANCE};
use crate::math::{Aabb, Rotation, Vec2, clamp, max, min};

impl Block {
    /// The middle of the overlap of two sharp boxes or of two circles, which has a closed form.
    #[inline]
    pub fn middle(a: Self, b: Self, separation: Separation) -> Option<Vec2> {
        if a.radius + b.radius == 0.0 {
            Some(Aabb { min: a.core.min.max(b.core.min), max: a.core.max.min(b.core.max) }.center())
        } else if a.core.min == a.core.max && b.core.min == b.core.max {
            Some(b.core.min + separation.normal * between_cores(a.radius, b.radius, separation))
        } else {
            None
        }
    }

    /// For blocks that touch along `normal`, the middle of the stretch where they do.
    #[inline]
    pub fn touch_point(a: Self, b: Self, normal: Vec2) -> Vec2 {
        let common = Aabb { min: a.core.min.max(b.core.min), max: a.core.max.min(b.core.max) };
        b.core.nearest(common.center()) + normal * b.radius
    }
}

/// On the line through the nearest points of two cores, how far from the second is the middle of the overlap.
#[inline(always)]
pub(crate) fn between_cores(radius_a: f64, radius_b: f64, separation: Separation) -> f64 {
    let apart = separation.distance + radius_a + radius_b;
    (max(apart - radius_a, -radius_b) + min(apart + radius_a, radius_b)) * 0.5
}

impl Pair<'_> {
    /// A point in the overlap, near its middle.
    ///
    /// Clipping one piece by the other would be quadratic, and has no closed form with radii. Instead, take any
    /// common point and move it to the middle of a few chords.
    pub fn middle(&self, separation: Separation) -> Vec2 {
        if let Some((a, b)) = self.a.placed_block(&self.at).zip(self.b.block())
            && let Some(middle) = Block::middle(a, b, separation)
        {
            return middle;
        }
        let (normal, start) = (separation.normal, self.common_point(separation));
        match self.a.thin_axis(self.at.rotation).or(self.b.thin_axis(Rotation::IDENTITY)) {
            Some(across) => self.centered_along(start, across.perp()),
            None => [normal, normal.perp(), normal].into_iter().fold(start, |p, d| self.centered_along(p, d)),
        }
    }

    /// Every point of the difference is some point of the second core less one of the first, and the same
    /// blend of such points gives the same blend of their witnesses. At the origin the two coincide.
    fn common_point(&self, separation: Separation) -> Vec2 {
        let (normal, depth) = (separation.normal, -(separation.distance + self.radius()));
        let (mut front, mut back) = ((f64::INFINITY, Vec2::ZERO), None::<(f64, Vec2)>);
        for side in self.sides() {
            // Several sides may be as near to the origin. The one wanted is where the normal leads.
            let edge = side.edge;
            let (along, length) = edge.shifted(-normal * depth).foot();
            let nearest = edge.from + edge.normal.perp() * clamp(along, 0.0, length);
            let miss = (nearest - normal * depth).length_squared();
            if miss < front.0 {
                front = (miss, side.witness(nearest));
            }
            let (from, to) = (normal.cross(edge.from), normal.cross(edge.to));
            if from * to <= 0.0 && from != to {
                let crossing = edge.from.lerp(edge.to, from / (from - to));
                let behind = -crossing.dot(normal);
                if behind > back.map_or(0.0, |back| back.0) {
                    back = Some((behind, side.witness(crossing)));
                }
            }
        }
        match back {
            Some((behind, witness)) if depth > 0.0 => front.1.lerp(witness, depth / (depth + behind)),
            _ => front.1 + normal * between_cores(self.a.radius, self.b.radius, separation),
        }
    }

    fn centered_along(&self, point: Vec2, direction: Vec2) -> Vec2 {
        let chord = |piece: &Piece<'_>, point: Vec2, direction: Vec2| {
            let radius = if piece.len() == 2 { max(piece.radius, NOISE) } else { piece.radius };
            outline::span(piece.edges_from(point), radius, direction)
        };
        let in_a = chord(&self.a, self.at.to_local(point), self.at.rotation.undo(direction));
        let common = in_a.zip(chord(&self.b, point, direction)).and_then(|(a, b)| a.and(b).non_empty());
        common.map_or(point, |span| point + direction * span.middle())
    }

    /// For pieces that touch along `normal`, the middle of the stretch where they do.
    pub fn touch_point(&self, normal: Vec2) -> Vec2 {
        if let Some((a, b)) = self.a.placed_block(&self.at).zip(self.b.block())
            && (normal.x == 0.0 || normal.y == 0.0)
            && self.radius() == 0.0
        {
            return Block::touch_point(a, b, normal);
        }
        let tangent = normal.perp();
        let (a, b) = self.faces(normal);
        tangent * a.span.and(b.span).middle() + normal * b.height
    }

    /// The side of the first piece that faces against `normal`, and the side of the second that faces along it.
    pub fn faces(&self, normal: Vec2) -> (Face, Face) {
        let (own, shift) = (self.at.rotation.undo(normal), self.at.position);
        let ((depth, span), b) =
            (extreme(&self.a, -own, own.perp()), extreme(&self.b, normal, normal.perp()));
        let span = Span { enter: span.enter + normal.cross(shift), exit: span.exit + normal.cross(shift) };
        let a = Face { height: normal.dot(shift) - depth - self.a.radius, span };
        (a, Face { height: b.0 + self.b.radius, span: b.1 })
    }
}

/// The flat stretch, or the one point, that a piece turns to a direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    /// Along the normal.
    pub height: f64,
    /// Along the normal's perpendicular.
    pub span: Span,
}

/// How far a core reaches along `direction`, and the range along `tangent` of the corners that reach that far.
fn extreme(piece: &Piece<'_>, direction: Vec2, tangent: Vec2) -> (f64, Span) {
    let (reach, mut span) = (piece.shadow(direction).exit, Span::NONE);
    for point in piece.points() {
        if point.dot(direction) >= reach - TOLERANCE {
            span = span.or(Span::at(point.dot(tangent)));
        }
    }
    (reach, span)
}
