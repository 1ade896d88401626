//! Segments that lie in a seam.
//!
//! A shape is the union of its pieces, so a segment along the join of two is inside it, though it only touches
//! each. Nothing with any width can do that.

use std::ops::ControlFlow;

use super::Duo;
use crate::convex::{Pair, Passage, Span};
use crate::limits::TOLERANCE;
use crate::math::{Aabb, Rotation, Vec2};
use crate::shape::Shape;

/// Takes the way through a seam, and the normal of its mouth.
type Visit<'v> = &'v mut dyn FnMut(Passage, Vec2) -> ControlFlow<()>;

impl Duo<'_> {
    /// If one piece of `pair` is thin and keeps to a face of the other during `motion`, visits its way through
    /// each stretch where that face is joined to another piece.
    #[inline]
    pub(super) fn seams(&self, pair: &Pair<'_>, motion: Vec2, visit: Visit<'_>) -> ControlFlow<()> {
        if let Some(across) = pair.a.thin_axis(self.at.rotation) {
            seams_of(pair, across, motion, self.b, visit)
        } else if let Some(across) = pair.b.thin_axis(Rotation::IDENTITY) {
            let back = self.at.rotation;
            let visit: Visit<'_> = &mut |passage, normal| visit(passage, -back.apply(normal));
            seams_of(&pair.swapped(), back.undo(across), -back.undo(motion), self.a, visit)
        } else {
            ControlFlow::Continue(())
        }
    }
}

#[cold]
fn seams_of(pair: &Pair<'_>, across: Vec2, motion: Vec2, shape: &Shape, visit: Visit<'_>) -> ControlFlow<()> {
    let size = pair.a.bounds().size();
    let is_speck = size.x.max(size.y) <= 4.0 * TOLERANCE;
    let normal = match motion.try_normalize() {
        _ if !is_speck => across,
        Some(unit) => unit.perp(),
        None => pair.separation().normal,
    };
    let (thin, face) = pair.faces(normal);
    let on_line = |height: f64| (height - thin.height).abs() <= 3.0 * TOLERANCE;
    if pair.b.len() == 2 && pair.b.radius == 0.0
        || normal.dot(motion).abs() > TOLERANCE
        || !on_line(face.height)
    {
        return ControlFlow::Continue(());
    }
    let tangent = normal.perp();
    let [from, to] = [face.span.enter, face.span.exit].map(|along| tangent * along + normal * face.height);
    let travelled = pair.a.enclosing_block(&pair.at).bounds().swept(motion).grown(4.0 * TOLERANCE);
    let Some(region) = Aabb::between(from, to).grown(4.0 * TOLERANCE).intersection(travelled) else {
        return ControlFlow::Continue(());
    };
    shape.pieces_in(region, |b| {
        let (_, facing) = Pair { b, ..*pair }.faces(-normal);
        let joined = face.span.and(Span::between(-facing.span.enter, -facing.span.exit));
        if b.thin_axis(Rotation::IDENTITY).is_some()
            || !on_line(-facing.height)
            || joined.exit - joined.enter <= TOLERANCE
        {
            return ControlFlow::Continue(());
        }
        // What is left is one-dimensional. A speck counts even at the very end of a stretch, where another begins.
        let extra = if is_speck { 2.0 * TOLERANCE } else { 0.0 };
        let shifts = Span {
            enter: joined.enter - thin.span.exit - extra,
            exit: joined.exit - thin.span.enter + extra,
        };
        let rate = tangent.dot(motion);
        match Passage::along(shifts, rate) {
            Some(passage) => visit(passage, -tangent * rate.signum()),
            None => ControlFlow::Continue(()),
        }
    })
}
