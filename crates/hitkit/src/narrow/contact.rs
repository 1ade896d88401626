//! The normal, depth and point of an overlap.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::lattice::Lattice;
use super::samples::Samples;
use super::{Contact, Placed, Push, ShapePair, shortest_push};
use crate::convex::{
    Block, Class, Convex, Overlap, Pair, Part, Quick, Separation, between_cores, box_overlap, polygon_overlap,
};
use crate::limits::{EXACT_PUSH_DEPTH, TOLERANCE};
use crate::math::{Transform, Vec2, max};

/// The middle of an overlap of more pairs of pieces than this is that of the ones nearest the first shape's centre.
const MAX_MIDDLE_PAIRS: usize = 8192;

impl<'a> Placed<'a> {
    #[inline(always)]
    pub fn contact(self, other: Self) -> Option<Contact> {
        let convex = self.shape.as_convex().zip(other.shape.as_convex());
        if let Some((a, b)) = convex {
            // Most misses show in the circles around them, and the sooner that is known, the less a wrong guess costs.
            let (apart, reach) = (self.at.position - other.at.position, a.reach + b.reach - TOLERANCE);
            let squared = apart.length_squared();
            if squared >= reach * reach {
                return None;
            }
            if a.class == Class::Circle && b.class == Class::Circle && squared > TOLERANCE * TOLERANCE {
                // What `block_contact` comes to for these, to the bit.
                let (a, b) = (a.radius, b.radius);
                let distance = squared.sqrt();
                let separation = Separation { distance: distance - (a + b), normal: apart / distance };
                return Some(Contact {
                    normal: separation.normal.without_negative_zero(),
                    depth: -separation.distance,
                    point: other.at.position + separation.normal * between_cores(a, b, separation),
                    part: None,
                });
            }
        }
        // Copies, so that circles need not be written to memory.
        let (own, other) = (self, other);
        own.other_contact(&other, convex)
    }

    fn other_contact(&self, other: &Self, convex: Option<(&Convex, &Convex)>) -> Option<Contact> {
        let Some((a, b)) = convex else {
            return self.general_contact(*other);
        };
        let is_upright = self.at.rotation.is_quarter_turn() && other.at.rotation.is_quarter_turn();
        let quick = match (a.class, b.class) {
            (Class::Rect, Class::Rect) if is_upright => Quick::Unsure,
            (Class::Rect, Class::Rect) => box_overlap(a, &self.at, b, &other.at),
            _ if a.class.is_polygon() && b.class.is_polygon() => self.polygon_overlap(a, other, b),
            _ => Quick::Unsure,
        };
        match quick {
            Quick::Apart => None,
            Quick::Found(Overlap { normal, depth, point }) => {
                Some(Contact { normal: normal.tidy(), depth, point, part: None })
            }
            Quick::Unsure => self.any_contact(*other),
        }
    }

    #[inline(never)]
    pub(super) fn any_contact(self, other: Self) -> Option<Contact> {
        match self.blocks(other) {
            Some((a, b)) => self.block_contact(a, other, b),
            None => self.general_contact(other),
        }
    }

    /// The smaller shape is always the one pushed. So swapping them flips the normal exactly, even at a tie.
    #[inline(always)]
    fn outranks(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|placed| placed.shape.local_bounds().size());
        let (own, others, (at, other_at)) =
            (own.x + own.y, others.x + others.y, (self.at.position, other.at.position));
        let is_later = (at.x > other_at.x) | ((at.x == other_at.x) & (at.y > other_at.y));
        (own > others) | ((own == others) & is_later)
    }

    /// In the world's coordinates.
    #[inline(never)]
    fn polygon_overlap(&self, own: &Convex, other: &Self, others: &Convex) -> Quick<Overlap> {
        let (own, others, is_swapped) = ((own, &self.at), (others, &other.at), self.outranks(other));
        let ((a, at_a), (b, at_b), sign) =
            select_unpredictable(is_swapped, (others, own, -1.0), (own, others, 1.0));
        match polygon_overlap(a, &at_a.relative_to(*at_b), b) {
            Quick::Found(Overlap { normal, depth, point }) => Quick::Found(Overlap {
                normal: at_b.rotation.apply(normal) * sign,
                depth,
                point: at_b.apply(point),
            }),
            answer => answer,
        }
    }

    #[inline(always)]
    fn block_contact(self, a: Block, other: Self, b: Block) -> Option<Contact> {
        let difference = Block::difference(a, self.at.position, b, other.at.position);
        if !difference.holds_origin() {
            return None;
        }
        let (separation, offset) = (difference.separation(), self.at.position - other.at.position);
        let middle = Block::middle(a.shifted(offset), b, separation);
        let point =
            middle.map_or_else(|| self.overlap_middle(other, None).0, |middle| other.at.position + middle);
        Some(Contact {
            normal: separation.normal.without_negative_zero(),
            depth: -separation.distance,
            point,
            part: None,
        })
    }

    fn general_contact(self, other: Self) -> Option<Contact> {
        let (a, b, sign) = if self.outranks(&other) { (other, self, -1.0) } else { (self, other, 1.0) };
        let shapes = ShapePair::new(a, b);
        if let Some(pair) = shapes.convex() {
            let separation = pair.penetration()?;
            let normal = (b.at.rotation.apply(separation.normal) * sign).tidy();
            let point = b.at.apply(pair.middle(separation));
            return Some(Contact { normal, depth: -separation.distance, point, part: None });
        }
        if !shapes.overlaps() {
            return None;
        }
        let samples = Samples::of(&shapes);
        let samples = samples.as_ref();
        let push = Lattice::of(&shapes).map_or_else(|| a.way_out(b, samples), |it| it.push(b.at.rotation));
        // Two masks have no parts, so which is first does not matter.
        let (first, second) = if samples.is_some() { (a, b) } else { (self, other) };
        let (point, part) = first.overlap_middle(second, samples);
        Some(Contact { normal: (push.normal * sign).tidy(), depth: push.depth, point, part })
    }

    pub(super) fn way_out(self, other: Self, samples: Option<&Samples<'a>>) -> Push {
        shortest_push(
            &|shift, margin, visit| {
                samples.and_then(|it| it.blocked_around(shift, other.at.rotation, visit)).unwrap_or_else(
                    || {
                        let margin = samples.and_then(Samples::fringe).unwrap_or(margin);
                        self.pairs_at(shift, other, margin, &mut |pair| {
                            samples.inspect(|it| it.count_pair());
                            visit(pair)
                        })
                    },
                )
            },
            EXACT_PUSH_DEPTH,
        )
    }

    /// For shapes that overlap, a point in the overlap near its middle, and the part of `other` there.
    ///
    /// That is the mean of the pieces' overlaps, by size; or, if the mean is outside the overlap, as it is for a
    /// ring, the nearest of their own middles. Where two masks meet in many pieces, their samples stand for those.
    fn overlap_middle(self, other: Self, samples: Option<&Samples<'_>>) -> (Vec2, Option<Part>) {
        let shapes = ShapePair::new(self, other);
        let (a, b) =
            (Placed { shape: shapes.a, at: shapes.at }, Placed { shape: shapes.b, at: Transform::IDENTITY });
        if let Some([mean, nearest]) = samples.and_then(|samples| samples.middle(&shapes)) {
            return (other.at.apply(if a.contains(mean) && b.contains(mean) { mean } else { nearest }), None);
        }
        let each = |visit: &mut dyn FnMut(&Pair<'_>, Vec2, f64)| {
            let mut seen = 0;
            let _ = shapes.near(TOLERANCE, 0.0, &mut |pair| {
                let separation = pair.separation();
                if separation.distance <= TOLERANCE {
                    let common = pair.a.enclosing_block(&pair.at).bounds().intersection(pair.b.bounds());
                    let size = common.unwrap_or_default().grown(TOLERANCE).size();
                    let weight =
                        size.x * size.y * if separation.distance < -TOLERANCE { 1.0 } else { TOLERANCE };
                    visit(pair, pair.middle(separation), weight);
                }
                seen += usize::from(separation.distance < -TOLERANCE);
                if seen < MAX_MIDDLE_PAIRS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        };
        let (mut mean, mut total, mut heaviest) = (shapes.at.position, 0.0, 0.0);
        each(&mut |_, middle, weight| {
            (total, heaviest) = (total + weight, max(heaviest, weight));
            mean = if total == weight { middle } else { mean.lerp(middle, weight / total) };
        });
        if shapes.convex().is_some() {
            return (other.at.apply(mean), None);
        }
        if let Some(piece) = b.piece_at(mean).filter(|_| a.contains(mean)) {
            return (other.at.apply(mean), shapes.b.part(&piece, mean));
        }
        let mut best = (f64::INFINITY, mean, None);
        each(&mut |pair, middle, weight| {
            // Pieces that only touch stand in when no others do more, as for a segment in a seam.
            let far = middle.distance(mean) + if weight > heaviest * TOLERANCE.sqrt() { 0.0 } else { 1e9 };
            if far < best.0 {
                best = (far, middle, shapes.b.part(&pair.b, middle));
            }
        });
        (other.at.apply(best.1), best.2)
    }
}
