//! Triangles that meet edge to edge: making them rounder, and merging them into convex pieces.

use std::iter::successors;

use crate::convex::{Convex, hull};
use crate::math::Vec2;

/// How many edges may be tried for a flip: so many for each, and so many more. Flips can take quadratic time, so a
/// huge outline may keep some slivers.
const TRIES: (usize, usize) = (32, 1 << 18);

/// A corner of more triangles than this has a fan of slivers.
const FAN: usize = 24;

/// Positive if the three turn the positive way, and zero if they are in line. Its sign is exact.
pub(super) fn turn(a: &Vec2, b: &Vec2, c: &Vec2) -> f64 {
    let coord = |&Vec2 { x, y }| robust::Coord { x, y };
    robust::orient2d(coord(a), coord(b), coord(c))
}

/// Edges come in pairs: `edge ^ 1` is the same one, run the other way.
#[derive(Default)]
pub(super) struct Mesh {
    edges: Vec<HalfEdge>,
}

#[derive(Clone, Copy)]
struct HalfEdge {
    start: Vec2,
    /// Round its face, the positive way.
    next: usize,
    previous: usize,
    has_face: bool,
}

impl Mesh {
    /// A new edge, with no face on either side.
    pub fn join(&mut self, from: Vec2, to: Vec2) -> usize {
        for start in [from, to] {
            self.edges.push(HalfEdge { start, next: 0, previous: 0, has_face: false });
        }
        self.edges.len() - 2
    }

    /// If one edge turns the positive way into the next, closes their triangle. Gives the new edge's far side.
    pub fn close(&mut self, first: usize, second: usize) -> Option<usize> {
        if turn(self.start(first), self.start(second), self.start(second ^ 1)) <= 0.0 {
            return None;
        }
        let third = self.join(*self.start(second ^ 1), *self.start(first));
        self.face([first, second, third]);
        Some(third ^ 1)
    }

    /// Makes the triangles rounder.
    ///
    /// Where many corners face one long edge, as on the back of a comb, any triangles between them are slivers, and a query
    /// there meets hundreds. So, as in Ruppert's refinement, that edge is halved until they have corners near them.
    pub fn relax(&mut self) {
        let count = self.edges.len();
        let mut tries = TRIES.0 * count / 2 + TRIES.1;
        self.flip_all((0..count).step_by(2).collect(), &mut tries);
        let mut waiting: Vec<usize> = (0..count).collect();
        while let Some(edge) = waiting.pop().filter(|_| tries > 0 && self.edges.len() < 2 * count) {
            let HalfEdge { next, previous, .. } = self.edges[edge];
            if let Some(rest) = self.faces_a_fan(edge).then(|| self.split(edge)).flatten() {
                self.flip_all(vec![next, previous], &mut tries);
                waiting.extend([edge, rest]);
            }
        }
    }

    /// Lawson's flips toward the Delaunay triangulation, which has the fewest slivers.
    fn flip_all(&mut self, mut waiting: Vec<usize>, tries: &mut usize) {
        while let Some(edge) = waiting.pop().filter(|_| *tries > 0) {
            *tries -= 1;
            if self.flip(edge) {
                for HalfEdge { next, previous, .. } in [self.edges[edge], self.edges[edge ^ 1]] {
                    waiting.extend([next, previous]);
                }
            }
        }
    }

    /// Whether it is an edge of the outline, is long for its triangle, and has a fan at either end.
    fn faces_a_fan(&self, edge: usize) -> bool {
        let inside = |edge: &usize| self.edges[*edge].has_face;
        let is_fan = |beside: fn(&HalfEdge) -> usize| {
            successors(Some(edge), |&edge| Some(beside(&self.edges[edge]) ^ 1).filter(inside))
                .nth(FAN)
                .is_some()
        };
        let apex = *self.start(self.edges[edge].previous);
        let is_obtuse = (*self.start(edge) - apex).dot(*self.start(edge ^ 1) - apex) < 0.0;
        inside(&edge)
            && !inside(&(edge ^ 1))
            && is_obtuse
            && (is_fan(|it| it.previous) || is_fan(|it| it.next))
    }

    /// Halves an edge of the outline and its triangle, unless rounding would turn a half over. Gives the new half.
    fn split(&mut self, edge: usize) -> Option<usize> {
        let HalfEdge { start: a, next, previous, .. } = self.edges[edge];
        let (b, c) = (*self.start(next), *self.start(previous));
        let middle = a.lerp(b, 0.5);
        if turn(&a, &middle, &c) <= 0.0 || turn(&middle, &b, &c) <= 0.0 {
            return None;
        }
        self.edges[edge ^ 1].start = middle;
        let (rest, spoke) = (self.join(middle, b), self.join(middle, c));
        self.face([edge, spoke, previous]);
        self.face([rest, next, spoke ^ 1]);
        Some(rest)
    }

    /// Hertel and Mehlhorn's method: drop each diagonal whose two ends stay convex without it.
    pub fn into_pieces(mut self) -> Vec<Convex> {
        for pair in 0..self.edges.len() / 2 {
            let Some([one, other]) = self.diagonal(2 * pair) else { continue };
            if self.is_convex(one.previous, other.next) && self.is_convex(other.previous, one.next) {
                self.edges[2 * pair..][..2].iter_mut().for_each(|edge| edge.has_face = false);
                self.link(one.previous, other.next);
                self.link(other.previous, one.next);
            }
        }
        let mut pieces = Vec::new();
        for mut edge in 0..self.edges.len() {
            let mut ring = Vec::new();
            while std::mem::take(&mut self.edges[edge].has_face) {
                ring.push(*self.start(edge));
                edge = self.edges[edge].next;
            }
            let ring = hull(ring);
            if ring.len() >= 3 {
                pieces.push(Convex::new(&ring, 0.0));
            }
        }
        pieces
    }

    fn start(&self, edge: usize) -> &Vec2 {
        &self.edges[edge].start
    }

    fn link(&mut self, into: usize, out: usize) {
        (self.edges[into].next, self.edges[into].has_face) = (out, true);
        self.edges[out].previous = into;
    }

    fn face(&mut self, [first, second, third]: [usize; 3]) {
        self.link(first, second);
        self.link(second, third);
        self.link(third, first);
    }

    /// Both sides of an edge, if each has a face.
    fn diagonal(&self, edge: usize) -> Option<[HalfEdge; 2]> {
        Some([self.edges[edge], self.edges[edge ^ 1]]).filter(|[one, other]| one.has_face && other.has_face)
    }

    fn is_convex(&self, into: usize, out: usize) -> bool {
        let (a, b, c) = (*self.start(into), *self.start(out), *self.start(out ^ 1));
        (b - a).cross(c - b) > 0.0
    }

    /// Trades a diagonal for the other one of its two triangles, if that is clearly better.
    fn flip(&mut self, edge: usize) -> bool {
        let Some([one, other]) = self.diagonal(edge) else { return false };
        let (a, b, c, d) = (one.start, other.start, *self.start(one.previous), *self.start(other.previous));
        // The angles that face it come to more than a half turn if their cotangents sum to less than zero.
        let cotangent = |p: Vec2, q: Vec2| p.dot(q) / p.cross(q).abs();
        let is_better = cotangent(a - c, b - c) + cotangent(a - d, b - d) < -1e-9;
        if !(is_better && turn(&c, &a, &d) > 0.0 && turn(&d, &b, &c) > 0.0) {
            return false;
        }
        (self.edges[edge].start, self.edges[edge ^ 1].start) = (d, c);
        self.face([edge, one.previous, other.next]);
        self.face([edge ^ 1, other.previous, one.next]);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::triangulate::triangulate;

    /// The sweep cuts its back into one fan of slivers, which unwinds a flip at a time.
    #[test]
    fn a_comb_settles() {
        let tooth = |x: f64| [(x + 4.0, 10.0), (x + 2.0, 10.0), (x + 2.0, 1000.0), (x, 1000.0)];
        let teeth = (0..400).rev().flat_map(|index| tooth(4.0 * f64::from(index)));
        let comb = teeth.chain([(0.0, 0.0), (1600.0, 0.0)]).map(Vec2::from).collect();
        let Ok(mut mesh) = triangulate(&[comb]) else { panic!("the comb is refused") };
        mesh.relax();
        assert!((0..mesh.edges.len()).all(|edge| !mesh.flip(edge)));
        assert!(mesh.into_pieces().iter().all(|piece| piece.bounds().size().x <= 100.0));
    }
}
