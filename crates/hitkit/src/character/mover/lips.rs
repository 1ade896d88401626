//! Lips: ledges that are the doing of rounding, to a number or to a pixel, or where one-way pieces nearly join.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::ControlFlow;

use super::Mover;
use super::manifold::{DEEP, Face, NEAR};
use super::one_way::LEDGE;
use super::search::Obstacle;
use crate::convex::{Pair, Separation};
use crate::limits::{NOISE, PROBE, TOLERANCE};
use crate::math::{Aabb, Vec2, max, min};

/// Where a contour meets another surface, it may be this many pixels off what was drawn.
pub(super) const PIXEL_LIP: f64 = 1.25;
/// Two directions go roughly the same way if their cosine is more than this.
pub(super) const ROUGHLY: f64 = 0.5;

impl Mover<'_> {
    /// If a lip opposes `direction`, shifts the mover to the top of it, and says so.
    #[inline]
    pub fn mount_lip(&mut self, direction: Vec2) -> bool {
        let highest = max(self.hairline(), PIXEL_LIP * self.world.largest_pixel());
        let is_low = |room: f64| NEAR < room && room <= highest;
        (self.faces.iter().any(|face| is_low(face.room.0) || is_low(face.room.1))
            && self.try_lips(direction, &is_low))
            || (self.manifolds.iter().any(|it| self.touched(it).0.side.is_some()) && self.try_ends(direction))
    }

    #[cold]
    fn try_lips(&mut self, direction: Vec2, is_low: &dyn Fn(f64) -> bool) -> bool {
        // A mover of many pieces can be against thousands of lips, but of only a few heights.
        let mut tried = Vec::new();
        for face in self.faces.iter().filter(|face| face.opposes(direction)) {
            let is_slope = face.pixel > 0.0 && face.is_flat && self.pieces(face).1.len() == 2;
            for way in [face.normal.perp(), -face.normal.perp()] {
                let lip = (face.normal, way * face.room(way), face.pixel);
                if is_slope || !is_low(face.room(way)) || tried.contains(&lip) {
                    continue;
                }
                if let Some(mounted) = self.over_lip(face, way, direction) {
                    *self = mounted;
                    return true;
                }
                tried.push(lip);
            }
        }
        false
    }

    /// The mover at the near end of a face, if it can go on from there.
    fn over_lip(&self, face: &Face, way: Vec2, direction: Vec2) -> Option<Self> {
        let height = face.room(way);
        // More than a hairline is a lip only over a surface that the mover is going along. The very edge of a floor
        // holds what stands on it, unless that is sliding down a wall.
        let is_floor = face.normal.dot(self.world.up()) > ROUGHLY;
        let squareness = if is_floor { FRAC_1_SQRT_2 + PROBE } else { ROUGHLY };
        let is_under = |index: usize| {
            let (under, moved) = self.nearby.get(index, self.position);
            let room = max(self.hairline(), PIXEL_LIP * max(under.pixel, face.pixel)) - height;
            room >= 0.0 && {
                let (Separation { distance, normal }, way) =
                    (moved.separation(), under.framed.rotation.undo(way));
                let is_over = || {
                    under.faces_out(under.framed.rotation.apply(normal)) && moved.span(-way, DEEP).is_some()
                };
                (-NEAR..=room).contains(&distance) && normal.dot(way) > squareness && is_over()
            }
        };
        let is_hairline = height <= self.hairline() && !is_floor;
        if !(is_hairline || (0..self.nearby.len()).any(is_under)) {
            return None;
        }
        if self.free_share(way * height) < 1.0 {
            return None;
        }
        let mut mounted = self.clone();
        mounted.go(way * height);
        let onward = |mover: &Self, direction: Vec2| {
            let way = if mover.is_blocked(direction) { mover.way_along(direction)?.1 } else { direction };
            Some(way).filter(|way| -way.dot(face.normal) > squareness)
        };
        let ahead = onward(&mounted, -face.normal)?;
        if mounted.is_blocked(direction) && onward(&mounted, direction).is_none() {
            // From the very corner it would slide back down.
            mounted.advance(ahead * (4.0 * TOLERANCE));
        }
        Some(mounted)
    }

    fn try_ends(&mut self, direction: Vec2) -> bool {
        let lift = self.manifolds.iter().find_map(|manifold| {
            let (obstacle, moved) = self.touched(manifold);
            obstacle.side?;
            self.end_lip(obstacle, &moved.pair(), obstacle.framed.rotation.undo(direction))
        });
        lift.is_some_and(|lift| self.advance(lift) > 0.0)
    }

    /// If a mover enters the end of a one-way piece at a lip, the way up to its top.
    /// `motion` is in the piece's axes.
    pub(super) fn end_lip(&self, obstacle: &Obstacle<'_>, pair: &Pair<'_>, motion: Vec2) -> Option<Vec2> {
        let side = obstacle.side.filter(|_| pair.radius() <= PROBE)?;
        let up = self.way_up(obstacle, side);
        let under = self.faces.iter().find(|under| under.normal.dot(up) > ROUGHLY && self.is_held_by(under));
        let pixels = (0..self.nearby.len()).map(|index| self.nearby.get(index, self.position).0.pixel);
        let highest = match under {
            Some(under) if under.is_one_way => LEDGE * self.size(),
            // What is on its way up through one piece is not lifted by the next.
            None if self.is_in_one_way => return None,
            _ => PIXEL_LIP * pixels.fold(obstacle.pixel, max),
        };
        let highest = if highest > 0.0 { highest - self.above_feet(&pair.a, up) } else { 0.0 };
        if highest <= 0.0 {
            return None;
        }
        let own_up = obstacle.framed.rotation.undo(up);
        let inside = pair.shifted((motion - own_up * own_up.dot(motion)).try_normalize()? * PROBE);
        let normal = inside.separation().normal;
        let is_top =
            normal.dot(side) > NOISE && pair.b.edges().any(|edge| edge.normal.dot(normal) > 1.0 - NOISE);
        // Either way out may be back through the end that it came in by.
        let exit = |way: Vec2| Some(inside.span(way, 0.0).filter(|span| span.enter < 0.0)?.exit);
        let height = max(exit(own_up)?, exit(side)? / own_up.dot(side));
        (!is_top && (4.0 * PROBE..=highest).contains(&height)).then(|| up * height)
    }

    /// For a round mover against a corner: whether that is the lip of a surface whose normal `is_wanted`.
    pub fn is_on_lip(&self, face: &Face, is_wanted: &dyn Fn(Vec2) -> bool) -> bool {
        let radius = self.pieces(face).0.radius;
        let reach = min(max(self.hairline(), PIXEL_LIP * self.world.largest_pixel()), radius);
        let found = self.obstacles_at(Aabb::default().grown(reach), 0.0, &mut |obstacle| {
            let surface = obstacle.framed.separation();
            // How far the corner stands out of that surface.
            let height = surface.distance + radius * (1.0 - surface.normal.dot(face.normal));
            let is_low = height <= max(self.hairline(), PIXEL_LIP * max(obstacle.pixel, face.pixel));
            let is_lip = is_low && surface.distance >= -NEAR && is_wanted(surface.normal);
            if is_lip && obstacle.faces_out(surface.normal) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        found.is_break()
    }
}
