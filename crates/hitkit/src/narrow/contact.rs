//! The normal, depth and point of an overlap.

use std::ops::ControlFlow;

use super::lattice::Lattice;
use super::{Contact, Duo, Placed, shortest_push};
use crate::convex::{Block, Pair, Part};
use crate::limits::{EXACT_PUSH_DEPTH, TOLERANCE};
use crate::math::{Aabb, Transform, Vec2, max};

impl Placed<'_> {
    #[inline]
    pub fn contact(self, other: Self) -> Option<Contact> {
        let circle = |placed: Self| {
            Some(Block { core: Aabb::default(), radius: placed.shape.as_convex()?.as_circle()? })
        };
        match (circle(self), circle(other)) {
            // The same code, most of which falls away for these.
            (Some(a), Some(b)) => self.block_contact(a, other, b),
            _ => self.other_contact(other),
        }
    }

    fn other_contact(self, other: Self) -> Option<Contact> {
        match self.blocks(other) {
            Some((a, b)) => self.block_contact(a, other, b),
            None => self.general_contact(other),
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
        let point = middle.map_or_else(|| self.overlap_middle(other).0, |middle| other.at.position + middle);
        Some(Contact {
            normal: separation.normal + Vec2::ZERO,
            depth: -separation.distance,
            point,
            part: None,
        })
    }

    /// The smaller shape is always the one pushed. So swapping them flips the normal exactly, even at a tie.
    fn general_contact(self, other: Self) -> Option<Contact> {
        let rank = |placed: Self| {
            let size = placed.shape.local_bounds().size();
            (size.x + size.y, placed.at.position.x, placed.at.position.y)
        };
        let (a, b, sign) = if rank(self) > rank(other) { (other, self, -1.0) } else { (self, other, 1.0) };
        let duo = Duo::new(a, b);
        if let Some(pair) = duo.convex() {
            let separation = pair.penetration()?;
            let normal = (b.at.rotation.apply(separation.normal) * sign).tidy();
            let point = b.at.apply(pair.middle(separation));
            return Some(Contact { normal, depth: -separation.distance, point, part: None });
        }
        if !duo.overlaps() {
            return None;
        }
        let push = match Lattice::of(&duo) {
            Some(lattice) => lattice.push(b.at.rotation),
            None => {
                shortest_push(&|shift, margin, visit| a.pairs_at(shift, b, margin, visit), EXACT_PUSH_DEPTH)
            }
        };
        let (point, part) = self.overlap_middle(other);
        Some(Contact { normal: (push.normal * sign).tidy(), depth: push.depth, point, part })
    }

    /// For shapes that overlap, a point in the overlap near its middle, and the part of `other` there.
    ///
    /// That is the mean of the pieces' overlaps, by size; or, if the mean is outside the overlap, as it is for a
    /// ring, the nearest of their own middles.
    pub fn overlap_middle(self, other: Self) -> (Vec2, Option<Part>) {
        let duo = Duo::new(self, other);
        let each = |visit: &mut dyn FnMut(&Pair<'_>, Vec2, f64)| {
            let _ = duo.near(TOLERANCE, 0.0, &mut |pair| {
                let separation = pair.separation();
                if separation.distance <= TOLERANCE {
                    let common = pair.a.enclosing_block(&pair.at).bounds().intersection(pair.b.bounds());
                    let size = common.unwrap_or_default().grown(TOLERANCE).size();
                    let weight =
                        size.x * size.y * if separation.distance < -TOLERANCE { 1.0 } else { TOLERANCE };
                    visit(pair, pair.middle(separation), weight);
                }
                ControlFlow::Continue(())
            });
        };
        let (mut mean, mut total, mut heaviest) = (duo.at.position, 0.0, 0.0);
        each(&mut |_, middle, weight| {
            (total, heaviest) = (total + weight, max(heaviest, weight));
            mean = if total == weight { middle } else { mean.lerp(middle, weight / total) };
        });
        if duo.convex().is_some() {
            return (other.at.apply(mean), None);
        }
        let (a, b) = (Placed { shape: duo.a, at: duo.at }, Placed { shape: duo.b, at: Transform::IDENTITY });
        if let Some(piece) = b.piece_at(mean).filter(|_| a.contains(mean)) {
            return (other.at.apply(mean), duo.b.part(&piece, mean));
        }
        let mut best = (f64::INFINITY, mean, None);
        each(&mut |pair, middle, weight| {
            // Pieces that only touch stand in when no others do more, as for a segment in a seam.
            let far = middle.distance(mean) + if weight > heaviest * TOLERANCE.sqrt() { 0.0 } else { 1e9 };
            if far < best.0 {
                best = (far, middle, duo.b.part(&pair.b, middle));
            }
        });
        (other.at.apply(best.1), best.2)
    }
}
