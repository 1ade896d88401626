//! A whole move: sliding, stopping or bouncing along the solids.

use smallvec::SmallVec;

use super::Response;
use super::ground::Ground;
use super::mover::{Face, Mover};
use crate::math::{Vec2, max};
use crate::narrow::Hit;

/// The straight pieces that a move may take. What is left after them is dropped.
pub(crate) const PASSES: usize = 64;
/// Those that make headway along a surface are counted apart, so that a long move follows a curve to its end.
pub(crate) const STRIDES: usize = 4096;
/// A push keeps pace along a slope whose tangent has at least this much of its direction. Steeper is a wall.
const CLIMBABLE: f64 = 0.2;

/// A solid that blocked a move.
#[derive(Clone, Copy)]
pub(crate) struct Collision {
    pub slot: u32,
    pub hit: Hit,
    /// Where the mover was.
    pub position: Vec2,
    pub is_floor: bool,
}

/// What a move met, and the corners of its path.
#[derive(Default)]
pub(crate) struct Trajectory {
    pub hits: SmallVec<[Collision; 4]>,
    pub path: SmallVec<[Vec2; 8]>,
    /// How far the mover may [`slip`](Mover::slip). It does so only once.
    pub corner: f64,
    bounces: bool,
}

impl Trajectory {
    /// A surface that it is still sliding along counts once.
    pub fn note(&mut self, collision @ Collision { slot, hit, .. }: Collision) {
        let mut recent =
            self.hits.iter().rev().take(4).filter(|known| !self.bounces || known.hit.time == hit.time);
        if !recent.any(|known| (known.slot, known.hit.normal) == (slot, hit.normal)) {
            self.hits.push(collision);
        }
    }

    /// The normals of the hits that were no floor.
    pub fn walls(&self) -> impl DoubleEndedIterator<Item = Vec2> {
        self.hits.iter().filter(|met| !met.is_floor).map(|met| met.hit.normal)
    }
}

impl Mover<'_> {
    pub fn respond(&mut self, motion: Vec2, response: Response, trajectory: &mut Trajectory) {
        match response {
            Response::Slide => self.slide(motion, None, trajectory),
            Response::Stop => self.rebound(motion, 0, trajectory),
            Response::Bounce => self.rebound(motion, PASSES, trajectory),
        }
    }

    /// With `pace`, the normal of what pushes it, it keeps ahead of that face by going faster along slopes.
    pub fn slide(&mut self, motion: Vec2, pace: Option<Vec2>, trajectory: &mut Trajectory) {
        let Some(direction) = motion.try_normalize() else { return };
        let (mut time, mut strides) = (0.0, 0);
        for pass in 0.. {
            if pass - strides == PASSES || strides == STRIDES {
                return;
            }
            self.mount_lip(direction);
            let way = if self.is_blocked(direction) {
                if self.slip(direction, None, trajectory) {
                    continue;
                }
                let way = self.way_along(direction);
                match way.filter(|(face, _)| face.opposes(direction)) {
                    Some((face, _)) => self.note(&[face], time, trajectory),
                    None => self.note(&self.opposing(direction), time, trajectory),
                }
                if way.is_none() {
                    return;
                }
                way
            } else {
                (pass > 0).then(|| self.way_flat(direction)).flatten()
            };
            let leg = way.map_or(motion, |(_, tangent)| {
                let pace = pace.filter(|pace| pace.dot(tangent) > CLIMBABLE);
                tangent
                    * max(tangent.dot(motion), pace.map_or(0.0, |pace| pace.dot(motion) / pace.dot(tangent)))
            });
            match self.take(leg * (1.0 - time), trajectory) {
                Some(share) => {
                    strides += usize::from(leg.dot(direction) * (1.0 - time) * share > self.hairline());
                    time += (1.0 - time) * share;
                }
                None => return,
            }
        }
    }

    pub fn rebound(&mut self, mut motion: Vec2, bounces: usize, trajectory: &mut Trajectory) {
        let (mut time, mut bounced) = (0.0, 0);
        trajectory.bounces = bounces > 0;
        for _ in 0..2 * (PASSES + bounces) {
            let Some(direction) = motion.try_normalize() else { return };
            self.mount_lip(direction);
            if self.is_blocked(direction) {
                if self.slip(direction, None, trajectory) {
                    continue;
                }
                let faces = self.stoppers(direction);
                self.note(&faces, time, trajectory);
                if bounced == bounces || time >= 1.0 {
                    return;
                }
                bounced += 1;
                for face in faces {
                    motion -= face.normal * (2.0 * face.normal.dot(motion).min(0.0));
                }
            } else if let Some(share) = self.take(motion * (1.0 - time), trajectory) {
                time += (1.0 - time) * share;
            } else {
                return;
            }
        }
    }

    /// Takes a leg that no touching piece blocks. Gives the fraction at which something stopped it.
    pub fn take(&mut self, leg: Vec2, trajectory: &mut Trajectory) -> Option<f64> {
        let time = self.sweep(leg);
        self.go(leg * time.unwrap_or(1.0));
        trajectory.path.push(self.position);
        time
    }

    fn note(&self, faces: &[Face], time: f64, trajectory: &mut Trajectory) {
        let ground = Ground::new(self.world.up(), None);
        faces
            .iter()
            .for_each(|face| trajectory.note(self.collision(face, time, ground.is_level(face.normal))));
    }

    pub fn collision(&self, face: &Face, time: f64, is_floor: bool) -> Collision {
        Collision { slot: self.collider(face), hit: self.hit(face, time), position: self.position, is_floor }
    }
}
