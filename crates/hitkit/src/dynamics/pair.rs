//! The geometry of two bodies: how far apart they are, and when a motion brings them together.

use std::ops::ControlFlow;

use super::body::{Body, SLOP};
use super::level::Wall;
use crate::convex::{Block, Part, Passage, Separation};
use crate::limits::{NOISE, TOLERANCE};
use crate::math::{Aabb, Vec2, min};
use crate::narrow::{Framed, ShapePair};
use crate::solids::Solids;

/// The Minkowski difference of a convex piece of each body, in the world's axes.
pub(super) enum Difference<'d> {
    /// The first's centre less the second's, and the sum of their radii.
    Circles(Vec2, f64),
    Blocks(Block),
    Pieces(&'d Framed<'d>, Whole),
}

/// What two pieces must know of the shapes that they belong to.
#[derive(Clone, Copy)]
pub(super) struct Whole {
    /// The first piece has been moved by this, which takes its whole shape out of the other. Pieces that overlap
    /// would leave each other by inner faces, and in opposite ways.
    way_out: Vec2,
    /// No corner that overlaps by more is grazed. Otherwise a large mask's rows would all be too thin to meet.
    lip: f64,
    is_convex: bool,
}

impl Difference<'_> {
    #[inline(always)]
    pub fn separation(&self) -> Separation {
        match *self {
            Self::Circles(offset, radius) => {
                let length = offset.length();
                let normal = if length > NOISE { offset / length } else { Vec2::UP };
                Separation { distance: length - radius, normal }
            }
            Self::Blocks(block) => block.separation(),
            Self::Pieces(framed, Whole { way_out, .. }) => {
                let Separation { distance, normal } = framed.separation();
                Separation { distance: distance - normal.dot(way_out), normal }
            }
        }
    }

    /// Whether the two bodies have other pieces.
    #[inline(always)]
    pub fn is_one_of_many(&self) -> bool {
        matches!(self, Self::Pieces(_, Whole { is_convex: false, .. }))
    }

    /// Whether the endless line along `direction` goes no more than `depth` in. That is the corner of the next
    /// crate in a row, which is no obstacle to what slides along the top.
    #[inline(always)]
    pub fn is_grazed(&self, direction: Vec2, depth: f64) -> bool {
        match *self {
            Self::Circles(..) => false,
            Self::Blocks(block) => block.span(direction, depth).is_none(),
            Self::Pieces(framed, Whole { lip, .. }) => framed.span(direction, min(depth, lip)).is_none(),
        }
    }

    /// Whether `motion` heads for the plane that has `normal`, but only grazes a corner behind it. The normal of a
    /// corner turns along the way, and that of a face does not.
    #[inline(always)]
    pub fn skims_corner(&self, motion: Vec2, normal: Vec2, depth: f64) -> bool {
        -motion.dot(normal) > TOLERANCE && self.is_grazed(motion, depth) && {
            let later = match *self {
                Self::Circles(..) => return false,
                Self::Blocks(block) => block.shifted(-motion).separation(),
                Self::Pieces(framed, _) => framed.shifted(motion).separation(),
            };
            later.normal.dot(normal) < Wall::ALIKE
        }
    }

    /// For pieces that do not overlap, the fraction of `motion` at which they begin to, and the normal there.
    pub fn time_of_impact(&self, motion: Vec2) -> Option<(f64, Vec2)> {
        let time = |passage: Option<Passage>| passage.filter(|it| it.overlapping.enter <= 1.0)?.time();
        let of_block = |block: Block| {
            time(Passage::through(block, motion)).map(|time| (time, block.entry(motion, time).normal))
        };
        match *self {
            Self::Circles(offset, radius) => of_block(Block { core: Aabb::at(-offset), radius }),
            Self::Blocks(block) => of_block(block),
            Self::Pieces(Framed { pair, rotation }, _) => {
                let motion = rotation.undo(motion);
                let time = time(pair.passage(motion))?;
                Some((time, rotation.apply(pair.entry(motion, time).normal).tidy()))
            }
        }
    }
}

/// Two bodies at one time. Normals point from the second toward the first.
#[derive(Clone, Copy)]
pub(super) struct BodyPair<'p> {
    pub world: &'p dyn Solids,
    pub a: &'p Body,
    pub b: &'p Body,
    pub time: f64,
}

impl BodyPair<'_> {
    #[inline]
    pub fn size(&self) -> f64 {
        min(self.a.size, self.b.size)
    }

    #[inline]
    pub fn slop(&self) -> f64 {
        SLOP * self.size()
    }

    /// The only difference, if both are blocks.
    #[inline(always)]
    pub fn of_blocks(&self) -> Option<Difference<'static>> {
        let (a, b) = (self.a, self.b);
        if !(a.is_block && b.is_block) {
            return None;
        }
        let block = Block::difference(a.block, a.position_at(self.time), b.block, b.position_at(self.time));
        let is_round = (block.core.min.x == block.core.max.x) & (block.core.min.y == block.core.max.y);
        Some(if is_round {
            Difference::Circles(-block.core.min, block.radius)
        } else {
            Difference::Blocks(block)
        })
    }

    /// Whether `motion` keeps their bounds apart. Pieces are searched by the box around a motion, which on a long slant
    /// holds far more than it meets.
    pub fn is_clear_miss(&self, motion: Vec2) -> bool {
        let [a, b] = [self.a, self.b].map(|body| body.block.bounds().shifted(body.position_at(self.time)));
        b.minus(a).grown(self.slop() + TOLERANCE).clip(motion, 0.0, 1.0).is_none()
    }

    /// Visits the pieces that may come within `gap` of each other during `motion`.
    #[inline(always)]
    pub fn each_difference(&self, motion: Vec2, gap: f64, mut visit: impl FnMut(&Difference<'_>)) {
        match self.of_blocks() {
            Some(difference) => visit(&difference),
            None => {
                let whole = self.whole();
                self.each_framed(whole.way_out, motion, gap, &mut |it| visit(&Difference::Pieces(it, whole)));
            }
        }
    }

    fn whole(&self) -> Whole {
        if self.is_convex() {
            return Whole { way_out: Vec2::ZERO, lip: f64::INFINITY, is_convex: true };
        }
        let pixels = [self.a, self.b].map(|body| self.world.placed(body.slot).shape.pixel_size());
        Whole {
            way_out: self.way_out().map_or(Vec2::ZERO, |out| out.normal * -out.distance),
            lip: pixels.into_iter().filter(|&pixel| pixel > 0.0).fold(f64::INFINITY, min) / 4.0,
            is_convex: false,
        }
    }

    /// With the first body moved by `shift`.
    fn each_framed(&self, shift: Vec2, motion: Vec2, gap: f64, visit: &mut dyn FnMut(&Framed<'_>)) {
        let a = self.world.placed_at(self.a.slot, self.a.position_at(self.time) + shift);
        let b = self.world.placed_at(self.b.slot, self.b.position_at(self.time));
        let shifts = Aabb::default().swept(b.at.rotation.undo(motion));
        let _ = ShapePair::new(a, b).near_any(shifts, gap, self.size(), &mut |pair| {
            visit(&Framed { pair: *pair, rotation: b.at.rotation });
            ControlFlow::Continue(())
        });
    }

    /// Whether each is one convex piece.
    #[inline]
    pub fn is_convex(&self) -> bool {
        [self.a, self.b]
            .iter()
            .all(|it| it.is_block || self.world.placed(it.slot).shape.as_convex().is_some())
    }

    /// The way out of the whole of each other, for bodies that overlap.
    pub fn way_out(&self) -> Option<Separation> {
        let [a, b] =
            [self.a, self.b].map(|body| self.world.placed_at(body.slot, body.position_at(self.time)));
        a.contact(b).map(|contact| Separation { distance: -contact.depth, normal: contact.normal })
    }

    /// Whether a one-way side lets them pass. It holds only what comes from outside, or has been resting on it.
    #[inline]
    pub fn passes(&self, Separation { distance, normal }: Separation) -> bool {
        let (a, b) = (self.a, self.b);
        (a.one_way.is_some() || b.one_way.is_some())
            && (a.one_way.is_some_and(|side| side.dot(normal) > -NOISE)
                || b.one_way.is_some_and(|side| side.dot(normal) < NOISE)
                || (distance < -TOLERANCE && !self.world.contacts().contains(a.slot, b.slot)))
    }

    /// Where they touch along `normal`, and the part of the second that is there.
    pub fn locate(&self, normal: Vec2) -> (Vec2, Option<Part>) {
        let (a, b) = (self.a, self.b);
        let (at_a, at_b) = (a.position_at(self.time), b.position_at(self.time));
        if a.is_block && b.is_block {
            return (at_b + Block::touch_point(a.block.shifted(at_a - at_b), b.block, normal), None);
        }
        let (target, mut nearest) = (self.world.placed_at(b.slot, at_b), (f64::INFINITY, at_b, None));
        self.each_framed(Vec2::ZERO, Vec2::ZERO, self.size(), &mut |Framed { pair, rotation }| {
            let distance = pair.separation().distance;
            if distance < nearest.0 {
                let point = pair.touch_point(rotation.undo(normal));
                nearest = (distance, target.at.apply(point), target.shape.part(&pair.b, point));
            }
        });
        (nearest.1, nearest.2)
    }
}
