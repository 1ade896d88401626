//! Douglas and Peucker's method, kept from making rings cross.
//!
//! A stretch of a ring is replaced by a shortcut if all its corners are within the tolerance of that, and is
//! otherwise split at the farthest. It is also split if its convex hull holds a corner from anywhere else. The
//! hulls that remain do not overlap, so no shortcut can cross an edge, jump over a hole or flatten a thin part,
//! and a narrow place costs vertices only there.

use std::cell::LazyCell;

use super::corners::{Corner, Corners};
use crate::convex::hull;
use crate::math::{Aabb, Vec2, clamp, max, min};

impl Corners<'_> {
    pub fn simplified(&self, ring: usize, tolerance: f64) -> Vec<Vec2> {
        let closed: Vec<Vec2> = self.rings[ring].iter().chain(self.rings[ring].first()).copied().collect();
        let (mut kept, mut stretches) = (Vec::new(), vec![(0, closed.len() - 1, 0)]);
        while let Some((first, last, depth)) = stretches.pop() {
            let stretch = &closed[first..=last];
            // Two rounds of splitting leave a speck four corners, whatever the tolerance.
            let split = farthest(stretch).filter(|&(_, off)| {
                depth < 2 || off > tolerance || self.is_crowded(ring, first, stretch, off)
            });
            match split {
                Some((at, _)) => {
                    stretches.extend([(first + at, last, depth + 1), (first, first + at, depth + 1)])
                }
                None => kept.push(closed[first]),
            }
        }
        // A lobe that hangs by one corner may have shrunk to that corner.
        kept.dedup();
        kept
    }

    /// Whether other corners are in the way of a shortcut. `stretch` starts at corner `first` of `ring`, and keeps
    /// within `off` of the shortcut.
    fn is_crowded(&self, ring: usize, first: usize, stretch: &[Vec2], off: f64) -> bool {
        let (from, to) = (stretch[0], stretch[stretch.len() - 1]);
        let count = self.rings[ring].len();
        let around = LazyCell::new(|| hull(stretch.to_vec()));
        let intrudes = |&Corner { point, ring: its_ring, index }: &Corner| {
            let is_own = its_ring == ring && (index + count - first) % count < stretch.len();
            let behind =
                |i: usize| (around[(i + 1) % around.len()] - around[i]).cross(point - around[i]) >= 0.0;
            !is_own && (0..around.len()).all(behind)
        };
        // Of each row, look only at the part near the shortcut's line.
        let (bounds, along) = (Aabb::around(stretch.iter().copied()), to - from);
        let (slope, spread) = match along.y {
            0.0 => (0.0, f64::INFINITY),
            rise => (along.x / rise, (off + 0.5) * along.length() / rise.abs()),
        };
        self.rows(bounds.min.y, bounds.max.y).iter().any(|&y| {
            let x = from.x + (y - from.y) * slope;
            self.in_row(y, max(x - spread, bounds.min.x), min(x + spread, bounds.max.x)).iter().any(intrudes)
        })
    }
}

/// The inner point that is farthest from the segment between the ends, and how far. Of equals it is the nearest
/// the middle, so that even stairs are halved and not peeled.
fn farthest(stretch: &[Vec2]) -> Option<(usize, f64)> {
    let last = stretch.len() - 1;
    let (from, along) = (stretch[0], stretch[last] - stretch[0]);
    let length_squared = along.length_squared();
    let off_squared = |point: Vec2| {
        let reach = (point - from).dot(along);
        if clamp(reach, 0.0, length_squared) == reach && length_squared > 0.0 {
            let aside = (point - from).cross(along);
            aside * aside / length_squared
        } else {
            (point - if reach > 0.0 { stretch[last] } else { from }).length_squared()
        }
    };
    let ranked = (1..last).map(|at| (off_squared(stretch[at]), at.min(last - at), at));
    ranked
        .reduce(|best, next| if next > best { next } else { best })
        .map(|(squared, _, at)| (at, squared.sqrt()))
}
