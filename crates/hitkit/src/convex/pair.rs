//! Two convex pieces: whether they overlap, how far apart they are, and when one passes through the other.

use super::difference::Sides;
use super::{Block, Edge, Entry, Piece, Separation, Span, outline};
use crate::limits::TOLERANCE;
use crate::math::{Aabb, Rotation, Transform, Vec2, max};

/// A motion whose square is below this is no motion: its direction would be rounding noise.
pub(crate) const STILL: f64 = 1e-60;

/// Two pieces in the frame of the second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair<'a> {
    pub a: Piece<'a>,
    /// Where the first is.
    pub at: Transform,
    pub b: Piece<'a>,
}

/// One piece's way through another along an endless line, in multiples of its motion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    /// From surface to surface: the times to report.
    pub touching: Span,
    /// While they overlap by more than the tolerance: the times to decide by.
    pub overlapping: Span,
}

impl Passage {
    pub const ALWAYS: Self = Self { touching: Span::ALL, overlapping: Span::ALL };

    /// `span` gives the stretch of the line that is more than a given depth inside the difference.
    #[inline]
    fn new(span: impl Fn(f64) -> Option<Span>) -> Option<Self> {
        let overlapping = span(TOLERANCE).filter(|span| span.exit > 0.0)?;
        Some(Self { touching: span(0.0).unwrap_or(overlapping), overlapping })
    }

    /// The way of the origin through a difference that is a block. `None` if it has no overlap ahead.
    #[inline]
    pub fn through(difference: Block, motion: Vec2) -> Option<Self> {
        if motion.length_squared() < STILL {
            return difference.holds_origin().then_some(Self::ALWAYS);
        }
        Self::new(|depth| difference.span(motion, depth))
    }

    /// The same in one dimension, for a difference that is the range `shifts`.
    pub fn along(shifts: Span, rate: f64) -> Option<Self> {
        let core = Aabb { min: Vec2::new(shifts.enter, -1.0), max: Vec2::new(shifts.exit, 1.0) };
        Self::through(Block::sharp(core), Vec2::new(rate, 0.0))
    }

    #[inline]
    pub fn starts_inside(&self) -> bool {
        self.overlapping.enter < 0.0
    }

    /// When it is stopped, if that is within the motion.
    #[inline]
    pub fn time(&self) -> Option<f64> {
        (self.touching.enter <= 1.0).then_some(max(self.touching.enter, 0.0))
    }
}

impl<'a> Pair<'a> {
    #[inline]
    pub fn of_blocks(a: Block, b: Block) -> Self {
        Self { a: Piece::from_block(a), at: Transform::IDENTITY, b: Piece::from_block(b) }
    }

    /// The same pair in the frame of the first piece.
    pub fn swapped(&self) -> Self {
        Self { a: self.b, at: self.at.inverse(), b: self.a }
    }

    /// The same pair with the first piece moved.
    #[inline]
    pub fn shifted(&self, by: Vec2) -> Self {
        Self { at: self.at.shifted(by), ..*self }
    }

    #[inline]
    pub fn radius(&self) -> f64 {
        self.a.radius + self.b.radius
    }

    #[inline]
    pub fn sides(&self) -> Sides<'_> {
        Sides::new(self)
    }

    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = Edge> + Clone {
        self.sides().map(|side| side.edge)
    }

    /// The difference, if it is a block.
    #[inline]
    pub fn block(&self) -> Option<Block> {
        Some(self.b.block()?.minus(self.a.placed_block(&self.at)?))
    }

    #[inline]
    pub fn overlaps(&self) -> bool {
        match self.block() {
            Some(difference) => difference.holds_origin(),
            None if self.radius() == 0.0 => self.edges().all(|edge| edge.normal.dot(edge.from) > TOLERANCE),
            None => self.penetration().is_some(),
        }
    }

    /// The normal points from the second piece toward the first.
    #[inline]
    pub fn separation(&self) -> Separation {
        match self.block() {
            Some(difference) => difference.separation(),
            None => outline::separation(self.edges(), self.radius()),
        }
    }

    /// The separation, if they overlap.
    #[inline]
    pub fn penetration(&self) -> Option<Separation> {
        if self.is_parted_along(self.at.apply(self.a.bounds().center()) - self.b.bounds().center()) {
            return None;
        }
        Some(self.separation()).filter(|separation| separation.distance < -TOLERANCE)
    }

    /// Whether there is a gap between the pieces along `axis`. Most misses show one where it is first looked for.
    #[inline]
    fn is_parted_along(&self, axis: Vec2) -> bool {
        let (a, b) = (self.a.shadow(self.at.rotation.undo(axis)), self.b.shadow(axis));
        let shift = self.at.position.dot(axis);
        let gap = max(a.enter + shift - b.exit, b.enter - a.exit - shift);
        gap > 0.0 && gap * gap > self.radius() * self.radius() * axis.length_squared()
    }

    /// The stretch of `t * motion` in which they are more than `depth` into each other.
    #[inline]
    pub fn span(&self, motion: Vec2, depth: f64) -> Option<Span> {
        match self.block() {
            Some(difference) => difference.span(motion, depth),
            None => outline::span(self.edges(), self.radius() - depth, motion),
        }
    }

    /// The first piece's way through the second. `None` if they have no overlap ahead, however far it goes.
    #[inline]
    pub fn passage(&self, motion: Vec2) -> Option<Passage> {
        let passage = match self.block() {
            Some(difference) => Passage::through(difference, motion),
            None if motion.length_squared() < STILL => self.overlaps().then_some(Passage::ALWAYS),
            None if self.is_parted_along(motion.perp()) => None,
            None => Passage::new(|depth| outline::span(self.edges(), self.radius() - depth, motion)),
        };
        if passage.is_none() && self.a.len() == 2 && self.b.len() == 2 {
            self.broadside(motion)
        } else {
            passage
        }
    }

    /// Parallel segments never overlap, yet one must not cross the other. It stops a hair short, because
    /// once on the line it would have no side.
    #[cold]
    fn broadside(&self, motion: Vec2) -> Option<Passage> {
        let across = self.b.thin_axis(Rotation::IDENTITY).filter(|_| self.radius() <= TOLERANCE)?;
        let (unit, rate) = (motion.try_normalize()?, across.dot(motion));
        let (mut left, mut right, mut span) = (false, false, Span::NONE);
        for Edge { from, .. } in self.edges() {
            left |= unit.cross(from) < -TOLERANCE;
            right |= unit.cross(from) > TOLERANCE;
            span = span.or(Span::at(across.dot(from) / rate));
        }
        let hair = TOLERANCE / rate.abs();
        let flat = span.exit - span.enter <= 4.0 * hair;
        let overlapping = Span { enter: span.enter, exit: span.exit + hair };
        let touching = Span { enter: span.enter - 2.0 * hair, ..overlapping };
        (left && right && flat && span.enter > 0.0).then_some(Passage { touching, overlapping })
    }

    /// The normal where the first piece, moving by `motion`, meets the second at `time`.
    pub fn entry(&self, motion: Vec2, time: f64) -> Entry {
        if self.radius() > TOLERANCE {
            Entry { normal: self.shifted(motion * time).separation().normal, other: None }
        } else {
            outline::entry(self.edges(), motion, time)
        }
    }
}
