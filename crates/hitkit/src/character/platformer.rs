//! The character controller: a move by [`Platformer`] rules.

use super::Platformer;
use super::ground::Ground;
use super::mover::{ASKEW, Face, Mover};
use super::slide::{PASSES, STRIDES, Trajectory};
use crate::limits::{PROBE, TOLERANCE};
use crate::math::{Vec2, max, min};

pub(crate) struct Controller<'a, 'w> {
    mover: &'a mut Mover<'w>,
    trajectory: &'a mut Trajectory,
    ground: Ground,
    rules: Platformer,
    /// The motion, square to up and along it. A part that is given up becomes zero.
    across: Vec2,
    rise: f64,
    /// The fraction of it that has gone.
    time: f64,
    began_on_floor: bool,
    has_landed: bool,
    has_dodged: bool,
}

/// What comes of one pass.
#[derive(Clone, Copy)]
enum Next {
    /// It got somewhere along a face.
    Stride,
    Pass,
    Done,
}

impl Next {
    fn as_stride(self) -> Self {
        if let Self::Pass = self { Self::Stride } else { self }
    }
}

impl<'a, 'w> Controller<'a, 'w> {
    /// A floor within `reach` is one that the mover is on. It is left on the floor that this gives.
    pub fn run(
        mover: &'a mut Mover<'w>,
        motion: Vec2,
        rules: Platformer,
        reach: f64,
        trajectory: &'a mut Trajectory,
    ) -> Option<Face> {
        let ground = Ground::new(mover.world.up(), Some(rules));
        let (start, rise) = (mover.position, motion.dot(ground.up));
        let began_on_floor = rise <= 0.0
            && rules.snap + rules.step > 0.0
            && ground.floor_within(mover, reach, |_, _| ()).is_some();
        let across = ground.across(motion);
        let mut walk = Self {
            mover,
            trajectory,
            ground,
            rules,
            across,
            rise,
            time: 0.0,
            began_on_floor,
            has_landed: false,
            has_dodged: false,
        };
        let (mut passes, mut strides) = (0, 0);
        while passes < PASSES && strides < STRIDES {
            match walk.pass(passes + strides > 0) {
                Next::Stride => strides += 1,
                Next::Pass => passes += 1,
                Next::Done => break,
            }
        }
        if rise > 0.0 && !walk.has_landed {
            return None;
        }
        ground.regain_foothold(walk.mover, walk.trajectory);
        // The fall that a floor held back is still owed where that floor drops away.
        let owed = if walk.has_landed {
            min(-rise, (walk.mover.position - start).dot(ground.up) - rise)
        } else {
            0.0
        };
        let snap = max(owed, if began_on_floor { rules.snap } else { 0.0 });
        let before = walk.mover.position;
        let floor = ground.land(walk.mover, snap + reach)?;
        if walk.mover.position != before {
            walk.trajectory.path.push(walk.mover.position);
        }
        Some(floor)
    }

    fn pass(&mut self, has_hit: bool) -> Next {
        let motion = self.across + self.ground.up * self.rise;
        let Some(direction) = motion.try_normalize() else { return Next::Done };
        self.mover.mount_lip(direction);
        if !self.mover.is_blocked(direction) {
            let flat = has_hit.then(|| self.mover.way_flat(direction)).flatten();
            return self
                .take(flat.map_or(motion, |(_, tangent)| tangent * tangent.dot(motion)), f64::INFINITY);
        }
        if self.mover.slip(direction, Some(&self.ground), self.trajectory) {
            return Next::Pass;
        }
        let (mover, ground) = (&*self.mover, self.ground);
        let forward = self.across.try_normalize();
        let on_floor = forward.and_then(|forward| {
            let walkable = |face: &&Face| face.opposes(direction) && ground.is_floor(mover, face);
            mover.best_tangent(direction, |face| Some(face).filter(walkable)?.tangent(forward))
        });
        if let (Some((face, tangent)), Some(forward)) = (on_floor, forward) {
            return self.walk(&face, tangent, forward);
        }
        let (way, opposing) = (mover.way_along(direction), mover.opposing(direction));
        self.has_landed |= opposing.iter().any(|face| ground.is_floor(mover, face));
        if let Some(next) =
            forward.and_then(|forward| self.step_up(&opposing, forward)).or_else(|| self.dodge(&opposing))
        {
            return next;
        }
        self.note(&opposing);
        match way.filter(|(face, _)| !ground.is_floor(self.mover, face)) {
            Some((face, tangent)) if !ground.is_level(face.normal) => self.slide(&face, tangent, motion),
            _ => Next::Done,
        }
    }

    /// Along a floor, at the horizontal speed asked for. A slope is followed only to its end, or a fast mover
    /// would be launched off the crest.
    fn walk(&mut self, face: &Face, tangent: Vec2, forward: Vec2) -> Next {
        self.note(&[*face]);
        self.has_landed = true;
        let speed = self.across.dot(forward) / tangent.dot(forward);
        let is_slope = tangent.dot(self.ground.up).abs() > ASKEW;
        if is_slope {
            self.follow(face, tangent, speed)
        } else {
            self.take(tangent * speed, f64::INFINITY).as_stride()
        }
    }

    /// Along a face, as far as that goes.
    fn follow(&mut self, face: &Face, tangent: Vec2, speed: f64) -> Next {
        let (own, solid) = self.mover.pieces(face);
        let radius = own.radius + solid.radius;
        self.take(tangent * speed, max(face.room(tangent), max(radius / 8.0, PROBE))).as_stride()
    }

    /// Along a wall or a ceiling. Walking into a steep slope must not climb it.
    fn slide(&mut self, face: &Face, tangent: Vec2, motion: Vec2) -> Next {
        let (climb, mut speed) = (tangent.dot(self.ground.up), tangent.dot(motion));
        if climb > 0.0 && face.normal.dot(self.ground.up) > 0.0 {
            if self.rise <= 0.0 {
                self.across = Vec2::ZERO;
                return Next::Pass;
            }
            speed = min(speed, self.rise / climb);
        }
        // Past the end of a wall, the run goes on.
        let is_holding_run = self.across != Vec2::ZERO && face.opposes(self.across);
        if is_holding_run {
            self.follow(face, tangent, speed)
        } else {
            self.take(tangent * speed, f64::INFINITY)
        }
    }

    /// Goes at `velocity` for the time left, but no farther than `room`.
    fn take(&mut self, velocity: Vec2, room: f64) -> Next {
        let leg = velocity * (1.0 - self.time);
        let share = if room < leg.length() { room / leg.length() } else { 1.0 };
        match self.mover.take(leg * share, self.trajectory) {
            None if share == 1.0 => return Next::Done,
            time => self.time += (1.0 - self.time) * share * time.unwrap_or(1.0),
        }
        Next::Pass
    }

    /// Up, a little forward and down again, if that ends on a floor.
    #[inline(never)]
    fn step_up(&mut self, opposing: &[Face], forward: Vec2) -> Option<Next> {
        let (mover, ground) = (&*self.mover, self.ground);
        let (height, is_on_floor) = (self.rules.step, self.began_on_floor || self.has_landed);
        if height == 0.0
            || !is_on_floor
            || self.rise > 0.0
            || !opposing.iter().any(|face| face.opposes(forward))
        {
            return None;
        }
        // A move that ends at the foot of a step has not met a wall, so it looks ahead without going.
        let remaining = self.across.dot(forward) * (1.0 - self.time);
        let ahead = remaining.clamp(PROBE / 4.0, max(mover.size() / 32.0, PROBE));
        let mut trial = mover.clone();
        let risen = height * trial.advance(ground.up * height);
        let gone = ahead * trial.advance(forward * ahead);
        let floor = (gone > 10.0 * TOLERANCE).then(|| ground.land(&mut trial, risen + PROBE))??;
        let landed = trial;
        // A round mover comes down on the corner of a ledge that is higher than it has risen.
        let overhang = landed.pieces(&floor).0.radius * (1.0 - floor.normal.dot(ground.up));
        let ledge =
            (landed.position - mover.position).dot(ground.up) + if floor.is_flat { 0.0 } else { overhang };
        if ledge > height + TOLERANCE {
            return None;
        }
        if gone > remaining {
            return Some(Next::Done);
        }
        self.trajectory.path.extend([landed.position - forward * gone, landed.position]);
        self.time += (1.0 - self.time) * (gone / remaining);
        (*self.mover, self.has_landed) = (landed, true);
        Some(Next::Stride)
    }

    /// Sideways past the corner of a ceiling, once a move, and never against the way that it is going.
    #[inline(never)]
    fn dodge(&mut self, opposing: &[Face]) -> Option<Next> {
        let (mover, up) = (&*self.mover, self.ground.up);
        let ceiling = opposing
            .iter()
            .find(|face| face.opposes(up) && (!face.is_flat || face.normal.dot(up) < -0.999))?;
        if self.rise <= 0.0 || self.rules.corner == 0.0 || self.has_dodged {
            return None;
        }
        let depth = mover.pieces(ceiling).0.radius + PROBE;
        let dodged = mover.past_corner(up, depth, self.rules.corner, &|side| side.dot(self.across) >= 0.0)?;
        self.trajectory.path.push(dodged.position);
        (*self.mover, self.has_dodged) = (dodged, true);
        Some(Next::Pass)
    }

    fn note(&mut self, faces: &[Face]) {
        for face in faces {
            self.trajectory.note(self.mover.collision(
                face,
                self.time,
                self.ground.is_floor(self.mover, face),
            ));
        }
    }
}
