//! A collider on its way through the solids: what it touches, and how far it can go in a straight line.
//!
//! There is no skin, and no piece knows its neighbours. Seams are passed by tolerance alone: a piece blocks a
//! direction only if the endless line along it goes more than [`DEEP`] in, and the mover then stops at the true
//! surface. The next tile of a floor is grazed but never entered that far, so it does not block.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::convex::{Pair, Separation};
use crate::limits::{NOISE, PROBE, TOLERANCE};
use crate::math::{Aabb, Rotation, Transform, Vec2, max, min};
use crate::narrow::{Duo, Framed, Placed};
use crate::world::{Meeting, World};

/// A line that goes no deeper than this into a piece only grazes it.
const DEEP: f64 = TOLERANCE / 2.0;
/// Pieces this near are touching. It is less than [`DEEP`], so sliding along one never runs into its twin.
pub(super) const NEAR: f64 = 0.4 * TOLERANCE;
/// The radius lent to a piece of no width, which would otherwise slip down a seam.
const GIRTH: f64 = 2.0 * TOLERANCE;
/// Masks and tiles are cut this far from the mover, so that a line at a slight angle gets deep enough to tell.
const MARGIN: f64 = 16.0;

/// A piece of a solid, paired with a piece of the mover where it is now.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<'w> {
    pub framed: Framed<'w>,
    pub slot: u32,
    /// The normal of the only side that blocks, in the solid's own coordinates.
    pub side: Option<Vec2>,
}

#[derive(Clone, Copy)]
pub(super) struct Touch<'w> {
    pub obstacle: Obstacle<'w>,
    pub separation: Separation,
}

#[derive(Clone)]
pub(super) struct Mover<'w> {
    pub world: &'w World,
    pub slot: u32,
    /// Narrows the solids that the rules let block it.
    heeds: &'w dyn Fn(u32) -> bool,
    /// Whether it passes through one-way sides.
    drops: bool,
    pub position: Vec2,
    /// In order of their colliders.
    pub touches: SmallVec<[Touch<'w>; 4]>,
    /// Whether it overlapped a solid when it last looked.
    pub is_inside: bool,
}

impl<'w> Mover<'w> {
    #[inline(always)]
    pub fn new(
        world: &'w World,
        slot: u32,
        position: Vec2,
        heeds: &'w dyn Fn(u32) -> bool,
        drops: bool,
    ) -> Self {
        let mut mover =
            Self { world, slot, heeds, drops, position, touches: SmallVec::new(), is_inside: false };
        mover.settle();
        mover
    }

    /// The same mover somewhere else.
    pub fn at(&self, position: Vec2) -> Self {
        Self::new(self.world, self.slot, position, self.heeds, self.drops)
    }

    /// The same mover, heeding other solids.
    pub fn heeding<'n>(&self, heeds: &'n dyn Fn(u32) -> bool) -> Mover<'n>
    where
        'w: 'n,
    {
        Mover::new(self.world, self.slot, self.position, heeds, self.drops)
    }

    #[inline]
    pub fn placed(&self) -> Placed<'w> {
        self.world.state.store.placed_at(self.slot, self.position)
    }

    #[inline]
    pub fn solid(&self, slot: u32) -> Placed<'w> {
        self.world.state.store.placed(slot)
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.world.state.store.hot(self.slot).block.bounds().shifted(self.position)
    }

    #[inline]
    pub fn heeds(&self, slot: u32) -> bool {
        !self.world.state.store.are_kin(self.slot, slot) && (self.heeds)(slot)
    }

    #[inline]
    fn groups(&self) -> impl Iterator<Item = u8> {
        self.world
            .groups_met_by(self.slot)
            .filter(|(_, meeting)| *meeting == Meeting::Block)
            .map(|(group, _)| group.0)
    }

    /// The solids whose boxes are near the mover when it is moved by `shift`, in order.
    #[inline]
    pub fn solids_at(&self, shift: Vec2) -> SmallVec<[u32; 16]> {
        let (region, mut slots) = (self.bounds().shifted(shift).grown(4.0 * GIRTH), SmallVec::new());
        for group in self.groups() {
            self.world.broad.query(group, region, &mut |slot| slots.extend(self.heeds(slot).then_some(slot)));
        }
        slots.sort_unstable();
        slots
    }

    #[inline]
    fn obstacle(&self, slot: u32, duo: &Duo<'w>, mut pair: Pair<'w>) -> Option<Obstacle<'w>> {
        let store = &self.world.state.store;
        let side = store.one_ways(slot).side(&pair.b);
        let has_seams = duo.a.as_convex().is_none();
        if pair.a.thin_axis(Rotation::IDENTITY).is_some()
            || (has_seams && pair.b.thin_axis(Rotation::IDENTITY).is_some())
        {
            pair.a.radius = max(pair.a.radius, GIRTH);
        }
        let framed = Framed { pair, rotation: store.cold(slot).rotation };
        (!(self.drops && side.is_some())).then_some(Obstacle { framed, slot, side })
    }

    /// Visits the pieces that would touch or overlap the mover if it were moved by `shift`, and maybe a few more.
    /// They are given moved.
    #[inline]
    pub fn obstacles_at(&self, shift: Vec2, margin: f64, mut visit: impl FnMut(Obstacle<'w>)) {
        for slot in self.solids_at(shift) {
            let duo = Duo::new(self.placed().shifted(shift), self.solid(slot));
            let _ = duo.near(2.0 * GIRTH, margin, &mut |pair| {
                self.obstacle(slot, &duo, *pair).map(&mut visit);
                ControlFlow::Continue(())
            });
        }
    }

    /// Finds what it touches, and takes back what rounding has sunk it in. Left alone, that would add up.
    fn settle(&mut self) {
        for pushes in 0.. {
            // The touches are large, so they are written in place while a bare copy of the mover looks round.
            let (bare, mut is_inside) = (Self { touches: SmallVec::new(), ..*self }, false);
            self.touches.clear();
            bare.obstacles_at(Vec2::ZERO, MARGIN, |obstacle| {
                let separation = obstacle.framed.separation();
                let slack =
                    if obstacle.framed.pair.a.radius == GIRTH { GIRTH + TOLERANCE } else { TOLERANCE };
                let depth = -separation.distance;
                is_inside |= depth > slack && obstacle.side.is_none();
                if (-NEAR..=if obstacle.side.is_some() { slack } else { PROBE }).contains(&depth) {
                    self.touches.push(Touch { obstacle, separation });
                }
            });
            self.is_inside = is_inside || (pushes > 0 && self.is_inside);
            let pushing =
                self.touches.iter().filter(|touch| touch.obstacle.faces_out(touch.separation.normal));
            let deepest =
                pushing.map(|touch| touch.separation).min_by(|a, b| a.distance.total_cmp(&b.distance));
            let rounding = 1e-9 + 2.0 * f64::EPSILON * max(self.position.x.abs(), self.position.y.abs());
            match deepest {
                Some(Separation { distance, normal }) if distance < -rounding && pushes < 4 => {
                    self.position -= normal * distance;
                }
                _ => break,
            }
        }
        self.align();
    }

    /// Against an upright or level face, the coordinate is the face's less the mover's extent: 92, not 91.99999.
    fn align(&mut self) {
        let mut exact = self.position;
        for Touch { obstacle, separation: Separation { normal, .. } } in &self.touches {
            if normal.x != 0.0 && normal.y != 0.0 {
                continue;
            }
            let Pair { a, b, .. } = &obstacle.framed.pair;
            let own = a.enclosing_block(&Transform { position: Vec2::ZERO, ..self.placed().at }).bounds();
            let face = b.enclosing_block(&self.solid(obstacle.slot).at).bounds();
            let wanted = if normal.x + normal.y < 0.0 { face.min - own.max } else { face.max - own.min };
            let (coordinate, wanted) =
                if normal.y == 0.0 { (&mut exact.x, wanted.x) } else { (&mut exact.y, wanted.y) };
            if (wanted - *coordinate).abs() <= NOISE {
                *coordinate = wanted;
            }
        }
        let shift = exact - self.position;
        if shift != Vec2::ZERO {
            self.position = exact;
            for touch in &mut self.touches {
                touch.obstacle.framed = touch.obstacle.framed.shifted(shift);
                touch.separation.distance += touch.separation.normal.dot(shift);
            }
        }
    }

    /// Goes by a motion that is known to be free.
    pub fn go(&mut self, motion: Vec2) {
        if motion != Vec2::ZERO {
            self.position += motion;
            self.settle();
        }
    }

    /// Whether this touching piece stops a move along the unit vector.
    #[inline]
    pub fn is_blocked_by(&self, touch: &Touch<'w>, direction: Vec2) -> bool {
        // Squeezed, it cannot get out of every piece; it may still go along them.
        let depth = max(DEEP, NOISE - touch.separation.distance);
        touch.separation.normal.dot(direction) < 0.9
            && touch.obstacle.framed.span(direction, depth).is_some_and(|span| span.exit > 0.0)
            && self.is_stopped_by(&touch.obstacle, direction, 0.0)
    }

    #[inline]
    pub fn is_blocked(&self, direction: Vec2) -> bool {
        self.touches.iter().any(|touch| self.is_blocked_by(touch, direction))
    }

    /// Whether a piece that is met at `time` of `motion` is met on a side that blocks.
    #[inline]
    fn is_stopped_by(&self, obstacle: &Obstacle<'w>, motion: Vec2, time: f64) -> bool {
        obstacle.side.is_none_or(|side| {
            let (pair, motion) = (&obstacle.framed.pair, obstacle.framed.rotation.undo(motion));
            let duo = Duo { at: pair.at, ..Duo::new(self.placed(), self.solid(obstacle.slot)) };
            duo.one_way_entry(pair, side, motion, time, pair.entry(motion, time)).is_some()
        })
    }

    /// For a motion that no touching piece blocks, the fraction of it that is free, if anything is in the way.
    pub fn sweep(&self, motion: Vec2) -> Option<f64> {
        motion.try_normalize()?;
        let (mut until, mut first) = (1.0, None);
        for group in self.groups() {
            self.world.broad.cast(
                group,
                self.bounds().grown(GIRTH),
                motion,
                &mut until,
                &mut |slot, until| {
                    // Each solid is searched from the start, so that the order in which they come changes no bit.
                    if let Some(time) = self.heeds(slot).then(|| self.sweep_solid(slot, motion)).flatten() {
                        *until = min(*until, time);
                        first = Some(*until);
                    }
                },
            );
        }
        first
    }

    fn sweep_solid(&self, slot: u32, motion: Vec2) -> Option<f64> {
        let (solid, mut first) = (self.solid(slot), None);
        let (duo, local) = (Duo::new(self.placed(), solid), solid.at.rotation.undo(motion));
        duo.along(local, &mut |pair, until| {
            let time = self.obstacle(slot, &duo, *pair).and_then(|obstacle| {
                let pair = &obstacle.framed.pair;
                let deep = pair.span(local, DEEP).filter(|span| span.enter >= 0.0)?;
                // A piece that it touches already can only be sinking in at a slight angle.
                let time = pair
                    .span(local, 0.0)
                    .map(|span| span.enter)
                    .filter(|&time| time > 0.0)
                    .unwrap_or(deep.enter);
                (time <= *until && self.is_stopped_by(&obstacle, motion, time)).then_some(time)
            });
            if let Some(time) = time {
                (*until, first) = (time, Some(time));
            }
            ControlFlow::Continue(())
        });
        first
    }

    /// Where a straight motion would be stopped, if it would be.
    pub fn stopped_on(&self, motion: Vec2) -> Option<Self> {
        if self.is_blocked(motion.try_normalize()?) {
            return Some(self.clone());
        }
        self.sweep(motion).map(|time| self.at(self.position + motion * time))
    }

    /// Goes straight until it is stopped, and gives the fraction that it went.
    pub fn advance(&mut self, motion: Vec2) -> f64 {
        let time = match motion.try_normalize() {
            Some(direction) if self.is_blocked(direction) => 0.0,
            _ => self.sweep(motion).unwrap_or(1.0),
        };
        self.go(motion * time);
        time
    }
}

impl Obstacle<'_> {
    /// Whether a face with this normal, in the world's axes, can block.
    #[inline]
    pub fn faces_out(&self, normal: Vec2) -> bool {
        self.side.is_none_or(|side| self.framed.rotation.apply(side).dot(normal) > NOISE)
    }
}
