//! A mover turning on the spot, as a car or a tank does.
//!
//! Where a solid stops the turn, the mover looks at where a little more of it would sink it in, goes the way out of
//! that first, and then turns. Both are swept, so it never overlaps or passes anything.

use smallvec::SmallVec;

use super::ground::Ground;
use super::mover::{Mover, ShapeQuery};
use super::slide::{Collision, Trajectory};
use crate::math::{Aabb, Motion, Rotation, Vec2, min};
use crate::narrow::{Hit, OneWays};

/// The most times that one turn is eased off a solid, or tries to be.
const MAX_NUDGES: usize = 256;
/// One nudge turns by at most this many radians.
const MAX_NUDGE: f64 = 1.0 / 4.0;
/// It is eased by at most this many times as far as its tip turns. More would squeeze it out of a gap.
const MAX_EASE: f64 = 4.0;

impl ShapeQuery<'_> {
    /// Takes one that starts inside a solid out of it, so that it can turn, if one move will do that. Gives whether it did.
    #[inline(never)]
    pub fn get_free(&mut self) -> bool {
        let mut mover = Mover::of(*self);
        let was_inside = mover.is_inside;
        mover.escape(Vec2::ZERO, &mut Trajectory::default());
        let is_freed = was_inside && !mover.is_inside;
        if is_freed {
            *self = self.at(mover.position);
        }
        is_freed
    }

    /// Turns it by as much of `turn` as there is room for, and gives that. One that starts inside a solid does not turn.
    #[inline(never)]
    pub fn turn(&mut self, turn: f64, trajectory: &mut Trajectory) -> f64 {
        let (start, shape) = (self.world.angle(self.slot), self.placed().shape);
        let at_angle = |query: Self, turned: f64| query.turned(Rotation::new(start + turned));
        if shape.is_round() || self.solids_around(turn).is_empty() {
            *self = at_angle(*self, turn);
            return turn;
        }
        let settled = Mover::of(*self);
        if settled.is_inside {
            return 0.0;
        }
        *self = self.at(settled.position);
        let (reach, thickness) = (shape.local_bounds().reach(), shape.local_bounds().thickness());
        let widest = min(thickness / (2.0 * reach), MAX_NUDGE);
        let (mut turned, mut nudge, mut stop) = (0.0, widest, None);
        for _ in 0..MAX_NUDGES {
            stop = self.stop_of_turn(turn - turned);
            turned = stop.map_or(turn, |stop| turned + (turn - turned) * stop.hit.time);
            *self = at_angle(*self, turned);
            if stop.is_none() || nudge * reach < self.hairline() / 16.0 {
                break;
            }
            nudge = min(nudge, (turn - turned).abs());
            let next = if nudge == (turn - turned).abs() { turn } else { turned + nudge.copysign(turn) };
            if let Some(position) = self.ease(at_angle(*self, next), next - turned, reach) {
                (*self, turned, nudge) = (at_angle(*self, next).at(position), next, min(2.0 * nudge, widest));
            } else {
                nudge /= 2.0;
            }
        }
        if let Some(stop) = stop {
            trajectory.note(Collision {
                hit: Hit { time: 0.0, ..stop.hit },
                position: self.position,
                ..stop
            });
        }
        turned
    }

    /// Where it must go to turn by `nudge`, and so become `trial`, if it can.
    fn ease(&self, trial: Self, nudge: f64, reach: f64) -> Option<Vec2> {
        let push = Self::way_out_for_all(&[*self, trial], MAX_EASE * reach * nudge.abs())?;
        // The arc of a corner bulges past its chord by this much.
        let clearance = push.try_normalize()? * (reach * nudge * nudge / 8.0);
        let mut mover = Mover::of(*self);
        mover.slide(push + clearance, None, &mut Trajectory::default());
        if self.at(mover.position).stop_of_turn(nudge).is_some() {
            return None;
        }
        let mut turned = Mover::of(trial.at(mover.position));
        turned.advance(-clearance);
        Some(turned.position)
    }

    fn solids_around(&self, turn: f64) -> SmallVec<[u32; 16]> {
        let (covered, own) = (self.placed().swept(Motion::default().turn(turn)).bounds(), self.bounds());
        self.solids_at(Aabb { min: covered.min - own.min, max: covered.max - own.max })
    }

    /// What first stops a turn.
    fn stop_of_turn(&self, turn: f64) -> Option<Collision> {
        let stops = self.solids_around(turn).into_iter().filter_map(|slot| {
            let one_ways = OneWays::Obey(self.world.one_way(slot));
            let hit = self.placed().sweep_by(Motion::default().turn(turn), self.solid(slot), one_ways)?.hit;
            let is_floor = Ground::new(self.world.up(), None).is_level(hit.normal);
            Some(Collision { slot, hit, position: self.position, is_floor })
        });
        stops.min_by(|a, b| a.hit.time.total_cmp(&b.hit.time))
    }
}
