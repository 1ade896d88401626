//! The surfaces that a mover touches, and which of them it can go along.
//!
//! At a seam a piece offers two faces, one of them buried in its neighbour. Nothing here knows which. But the
//! tangent of a buried face runs into that neighbour, so a face whose tangent is free is a real one.

use smallvec::SmallVec;

use super::mover::{Mover, NEAR};
use crate::convex::Piece;
use crate::math::{Vec2, max, min};
use crate::world::CastHit;

/// A direction must run into a face by more than this, in radians, for the face to oppose it.
pub(super) const ASKEW: f64 = 1e-12;
/// Tangents this near, in radians, are as good as each other, and the solid's own face is the one to follow.
const ALIKE: f64 = 1e-4;
/// After a hit, a motion that points into a face by less than this, in radians, is laid flat on it. A round mover
/// would otherwise dip into each seam.
const SLIGHT: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub normal: Vec2,
    /// Its place among the mover's touches.
    pub touch: usize,
    /// Whether it is a flat side of the solid, and not a corner that the mover's side is against.
    pub is_flat: bool,
    /// Whether its piece has no other face here, so that it cannot be buried.
    is_alone: bool,
    /// How far the mover can go along it, backward and forward of `normal.perp()`.
    room: (f64, f64),
}

pub(super) type Faces = SmallVec<[Face; 8]>;

impl Face {
    #[inline]
    pub fn opposes(&self, direction: Vec2) -> bool {
        self.normal.dot(direction) < -ASKEW
    }

    /// The tangent that goes the same way as `direction`, unless they are square to each other.
    #[inline]
    pub fn tangent(&self, direction: Vec2) -> Option<Vec2> {
        let along = self.normal.perp().dot(direction);
        (along.abs() > ASKEW).then(|| self.normal.perp() * along.signum() + Vec2::ZERO)
    }

    /// How far the face goes on along one of its tangents.
    pub fn room(&self, tangent: Vec2) -> f64 {
        if self.normal.perp().dot(tangent) > 0.0 { self.room.1 } else { self.room.0 }
    }
}

impl Mover<'_> {
    pub fn faces(&self) -> Faces {
        let mut faces = Faces::new();
        for (index, touch) in self.touches.iter().enumerate() {
            let ((obstacle, moved), first) = (self.touched(touch), faces.len());
            let framed = &obstacle.framed;
            let mut offer = |normal: Vec2, is_flat: bool, room: (f64, f64)| {
                let is_same = |face: &&mut Face| {
                    face.normal.cross(normal).abs() <= ASKEW && face.normal.dot(normal) > 0.0
                };
                if let Some(face) = faces[first..].iter_mut().find(is_same) {
                    face.is_flat |= is_flat;
                    face.room = (max(face.room.0, room.0), max(face.room.1, room.1));
                } else if obstacle.faces_out(normal) {
                    faces.push(Face {
                        normal: normal + Vec2::ZERO,
                        touch: index,
                        is_flat,
                        is_alone: false,
                        room,
                    });
                }
            };
            // A face counts if its endless line is near: that is how a circle in an exact gap finds the walls.
            let reach = NEAR - min(touch.separation.distance, 0.0) - framed.pair.radius();
            moved.faces(reach, &mut |edge, is_flat| {
                let (along, length) = edge.foot();
                offer(framed.rotation.apply(edge.normal).tidy(), is_flat, (along, length - along));
            });
            if framed.pair.radius() > 0.0 {
                offer(touch.separation.normal, false, (0.0, 0.0));
            }
            if let [face] = &mut faces[first..] {
                face.is_alone = true;
            }
        }
        faces
    }

    /// Of the faces with a tangent that `choose` gives and nothing blocks, the one nearest to `direction`.
    pub fn best_tangent(
        &self,
        faces: &[Face],
        direction: Vec2,
        choose: impl Fn(&Face) -> Option<Vec2>,
    ) -> Option<(Face, Vec2)> {
        let (up, mut best) = (self.world.state.up, None::<(Face, Vec2)>);
        for face in faces {
            let Some(tangent) = choose(face) else { continue };
            let is_better = best.is_none_or(|(other, known)| {
                let nearer = tangent.dot(direction) - known.dot(direction);
                if face.opposes(direction) != other.opposes(direction) {
                    face.opposes(direction)
                } else if tangent.cross(known).abs() < ALIKE && face.is_flat != other.is_flat {
                    face.is_flat
                } else if nearer.abs() > f64::EPSILON {
                    nearer > 0.0
                } else {
                    (face.normal.dot(up).abs(), face.room(tangent))
                        > (other.normal.dot(up).abs(), other.room(known))
                }
            });
            if is_better && !self.is_blocked(tangent) {
                best = Some((*face, tangent));
            }
        }
        best
    }

    /// The face to slide along when `direction` is blocked, and the way along it.
    pub fn way_along(&self, faces: &[Face], direction: Vec2) -> Option<(Face, Vec2)> {
        self.best_tangent(faces, direction, |face| face.tangent(direction))
    }

    /// The same for a direction that is not blocked, but points slightly into a face.
    pub fn way_flat(&self, direction: Vec2) -> Option<(Face, Vec2)> {
        let is_slight = |normal: Vec2| (-SLIGHT..-ASKEW).contains(&normal.dot(direction));
        self.best_tangent(&self.faces(), direction, |face| {
            face.tangent(direction).filter(|_| is_slight(face.normal))
        })
    }

    /// The real faces that oppose a blocked direction. There is always one.
    pub fn opposing(&self, faces: &[Face], direction: Vec2) -> Faces {
        let opposed = || faces.iter().copied().filter(|face| face.opposes(direction));
        let is_open =
            |face: &Face| [1.0, -1.0].iter().any(|&sign| !self.is_blocked(face.normal.perp() * sign));
        let blocks = |face: &Face| self.is_blocked_by(&self.touches[face.touch], direction);
        let mut real = Faces::new();
        for face in opposed().filter(|face| (face.is_alone || is_open(face)) && blocks(face)) {
            real.push(face);
        }
        if real.is_empty() {
            real.extend(opposed().min_by(|a, b| a.normal.dot(direction).total_cmp(&b.normal.dot(direction))));
        }
        // Where a round mover is near a seam, the corner's normal is a hair off the face's.
        for index in (0..real.len()).rev() {
            let face = real[index];
            if !face.is_flat
                && real.iter().any(|flat| flat.is_flat && (flat.normal - face.normal).length() <= SLIGHT)
            {
                real.remove(index);
            }
        }
        real
    }

    /// The faces that stop a blocked direction: the one that it would slide along, or else all that oppose it.
    pub fn stoppers(&self, direction: Vec2) -> Faces {
        let faces = self.faces();
        match self.way_along(&faces, direction).filter(|(face, _)| face.opposes(direction)) {
            Some((face, _)) => [face].into_iter().collect(),
            None => self.opposing(&faces, direction),
        }
    }

    #[inline]
    pub fn collider(&self, face: &Face) -> u32 {
        self.touched(&self.touches[face.touch]).0.slot
    }

    /// The mover's piece and the solid's that meet at a face.
    #[inline]
    pub fn pieces(&self, face: &Face) -> (&Piece<'_>, &Piece<'_>) {
        let pair = &self.touched(&self.touches[face.touch]).0.framed.pair;
        (&pair.a, &pair.b)
    }

    /// The middle of where it touches a face, in the solid's own coordinates.
    fn local_point(&self, face: &Face) -> Vec2 {
        let (obstacle, moved) = self.touched(&self.touches[face.touch]);
        moved.pair().touch_point(obstacle.framed.rotation.undo(face.normal))
    }

    pub fn point(&self, face: &Face) -> Vec2 {
        self.solid(self.collider(face)).at.apply(self.local_point(face))
    }

    pub fn hit(&self, face: &Face, time: f64) -> CastHit {
        let (slot, point) = (self.collider(face), self.local_point(face));
        CastHit {
            collider: self.world.handle(slot),
            time,
            point: self.solid(slot).at.apply(point),
            normal: face.normal,
            started_inside: false,
            part: self.solid(slot).shape.part(self.pieces(face).1, point),
        }
    }
}
