//! `move_by`: one collider through the solids, and what it tells the game.

use std::fmt;
use std::ops::Deref;

use super::ground::Ground;
use super::mover::Mover;
use super::obstacles::Seeker;
use super::platformer::Walk;
use super::range::check_arrival;
use super::response::clip;
use super::slide::Trail;
use super::{MoveOptions, Response};
use crate::error::{Result, check};
use crate::lean::Few;
use crate::limits::NOISE;
use crate::math::{Aabb, Vec2, max};
use crate::order::Order;
use crate::world::{CastHit, ColliderId, Scope, World};

/// What blocked a move, in order. It reads as a slice.
#[derive(Clone, PartialEq)]
pub struct Hits(Few<CastHit, 4>);

impl Deref for Hits {
    type Target = [CastHit];

    fn deref(&self) -> &[CastHit] {
        &self.0
    }
}

impl<'h> IntoIterator for &'h Hits {
    type Item = &'h CastHit;
    type IntoIter = std::slice::Iter<'h, CastHit>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Debug for Hits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a move went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Where it ended; for a child, relative to its parent.
    pub position: Vec2,
    /// What blocked it, in order.
    pub hits: Hits,
    /// Whether it ended on a floor, and was not leaving it. A bouncing move need only have hit one.
    pub on_floor: bool,
    /// Whether it hit something too steep for a floor or a ceiling.
    pub on_wall: bool,
    /// Whether it hit a ceiling.
    pub on_ceiling: bool,
    /// What it stands on.
    pub floor: Option<ColliderId>,
    /// The normal of that floor.
    pub floor_normal: Option<Vec2>,
    /// Whether it overlapped a solid before it moved, and was pushed toward the way out.
    pub started_inside: bool,
    ground: Ground,
    /// The normals of the hits that were no floor.
    walls: Few<Vec2, 4>,
}

impl Move {
    /// The game's velocity less what was blocked.
    ///
    /// By platformer rules a floor takes only the fall, so that speed along a slope is kept, and a steep slope
    /// never turns a run into a climb.
    pub fn slide(&self, velocity: impl Into<Vec2>) -> Vec2 {
        let (normals, up) = self.blockers();
        Self::slide_along(velocity.into(), &normals.collect::<Few<Vec2, 4>>(), up, self.on_floor)
    }

    /// What [`slide`](Self::slide) goes by: the normals that block and, by platformer rules, which way is up.
    /// It lets the JavaScript package keep a move as plain numbers, and is no part of the API.
    #[doc(hidden)]
    pub fn blockers(&self) -> (impl Iterator<Item = Vec2>, Option<Vec2>) {
        let up = self.ground.has_rules().then_some(self.ground.up);
        let (hits, walls) = if up.is_some() { (&[][..], &self.walls[..]) } else { (&self.hits[..], &[][..]) };
        (hits.iter().map(|hit| hit.normal).chain(walls.iter().copied()), up)
    }

    /// [`slide`](Self::slide), given the [`blockers`](Self::blockers). No part of the API.
    #[doc(hidden)]
    pub fn slide_along(velocity: Vec2, normals: &[Vec2], up: Option<Vec2>, on_floor: bool) -> Vec2 {
        let clip = |normals: &[Vec2]| clip(velocity, normals.iter().copied());
        let Some(up) = up else { return clip(normals) };
        let mut all = Few::<Vec2, 4>::from(normals);
        if on_floor {
            all.push(up);
        }
        let slid = clip(&all);
        if slid.dot(up) <= max(velocity.dot(up), 0.0) {
            return slid;
        }
        // Keep the rise or fall, and as much of the run as the slopes leave room for. A zero normal blocks nothing.
        for normal in &mut all[..normals.len()] {
            *normal = Ground::new(up, None).across(*normal).try_normalize().unwrap_or(Vec2::ZERO);
        }
        clip(&all)
    }
}

impl World {
    /// Moves a collider by `motion`, sliding along the solids that it meets. It pushes nobody.
    ///
    /// Nothing is passed through, at any speed. The triggers and damage on the path really travelled are reported
    /// by the next [`step`](Self::step).
    ///
    /// ```
    /// use hitkit::{ColliderDef, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add(&Shape::rect(400.0, 16.0)?, (0.0, 100.0), ColliderDef::solid().is_static(true))?;
    /// let hero = world.add(&Shape::rect(8.0, 8.0)?, (0.0, 0.0), ColliderDef::solid())?;
    ///
    /// let moved = world.move_by(hero, (30.0, 500.0))?;
    /// assert_eq!((moved.position, moved.on_floor), (Vec2::new(30.0, 92.0), true));
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    pub fn move_by(&mut self, collider: ColliderId, motion: impl Into<Vec2>) -> Result<Move> {
        self.move_with(collider, motion, MoveOptions::new())
    }

    /// [`move_by`](Self::move_by) with a [`Response`], [`Platformer`](crate::Platformer) rules or other
    /// [`MoveOptions`].
    pub fn move_with(
        &mut self,
        collider: ColliderId,
        motion: impl Into<Vec2>,
        options: impl Into<MoveOptions>,
    ) -> Result<Move> {
        self.move_checked(
            self.slot("collider", collider)?,
            check::motion("motion", motion)?,
            options.into().checked()?,
        )
    }

    fn move_checked(&mut self, slot: u32, motion: Vec2, options: MoveOptions) -> Result<Move> {
        let (start, mut trail) = (self.state.store.hot(slot).position, Trail::default());
        let (mut moved, remainder) = self.plan(slot, motion, options, &mut trail);
        let end = moved.position;
        moved.position = check_arrival(self.state.store.to_own(slot, end))?;
        if options.dry_run {
            return Ok(moved);
        }
        self.make_journey(false, |world, journey| {
            journey.enlist(world, slot);
            // Only their order matters: a move's events all have the time 0.
            trail.path.pop();
            let corners = trail.path.len() as f64 + 1.0;
            for (index, &corner) in (1..).zip(trail.path.iter().chain([&end])) {
                journey.pass(slot, f64::from(index) / corners, corner - start);
            }
            world.place_own(slot, moved.position);
            world.find_meetings(journey, Scope::Travellers)
        })?;
        if options.whole_pixels {
            self.state.store.rare_mut(slot).remainder = remainder;
        }
        if self.state.store.rare(slot).footing != options.footing() {
            self.state.store.rare_mut(slot).footing = options.footing();
        }
        Ok(moved)
    }

    /// Gives the move, with its position in the world, and what a whole-pixel move has left over.
    fn plan(&self, slot: u32, mut motion: Vec2, options: MoveOptions, trail: &mut Trail) -> (Move, Vec2) {
        let (start, ground) =
            (self.state.store.hot(slot).position, Ground::new(self.state.up, options.platformer));
        let (mut remainder, reach) = (Vec2::ZERO, options.footing().reach);
        if options.whole_pixels {
            let wanted = self.state.store.rare(slot).remainder + motion;
            motion = round(start + wanted) - start;
            remainder = wanted - motion;
            // A drop must get below the platform at once, or the next move would stand on it again.
            if options.drop && wanted.dot(ground.up) < 0.0 && motion.dot(ground.up) >= 0.0 {
                let standing = Mover::new(self, slot, start, &|_| true, false);
                motion -=
                    ground.floor_within(&standing, reach, |_, _| round(ground.up)).unwrap_or(Vec2::ZERO);
            }
        }
        let mut mover = Mover::blind(Seeker {
            world: self,
            slot,
            position: start,
            heeds: &|_| true,
            drops: options.drop,
        });
        mover.look(likely_shifts(motion, &ground, options));
        let started_inside = mover.is_inside;
        let motion = mover.escape(motion, trail);
        let floor = if let Some(rules) = options.platformer {
            let face = Walk::run(&mut mover, motion, rules, reach, trail);
            face.map(|face| {
                let slope = ground.slope(&mover, &face).filter(|(_, is_walkable)| *is_walkable);
                (mover.collider(&face), slope.map_or(face.normal, |(normal, _)| normal))
            })
        } else {
            mover.respond(motion, options.response, trail);
            let struck = trail.hits.iter().rev().find(|hit| ground.is_level(hit.normal));
            let below = (struck.is_some() || motion.dot(ground.up) <= 0.0).then(|| {
                ground.floor_within(&mover, reach, |landed, face| (landed.collider(&face), face.normal))
            });
            let bounced = struck
                .filter(|_| options.response == Response::Bounce)
                .map(|hit| (hit.collider.slot, hit.normal));
            below.flatten().or(bounced)
        };
        let mut position = exact_where_free(mover.position, start, motion, &trail.hits);
        if options.whole_pixels {
            let whole = whole_position(&mover, position);
            let held = trail.hits.iter().map(|hit| hit.normal).chain(floor.map(|_| ground.up));
            let is_held = |axis: Vec2| held.clone().any(|normal| normal.dot(axis).abs() == 1.0);
            remainder += position - whole;
            remainder.x = if is_held(Vec2::new(1.0, 0.0)) { 0.0 } else { remainder.x.clamp(-1.0, 1.0) };
            remainder.y = if is_held(Vec2::new(0.0, 1.0)) { 0.0 } else { remainder.y.clamp(-1.0, 1.0) };
            position = whole;
        }
        let walls = std::mem::take(&mut trail.walls);
        let moved = Move {
            position: position + Vec2::ZERO,
            hits: Hits(std::mem::take(&mut trail.hits)),
            on_floor: floor.is_some(),
            on_wall: walls.iter().any(|&normal| !ground.is_ceiling(normal)),
            on_ceiling: walls.iter().any(|&normal| ground.is_ceiling(normal)),
            floor: floor.map(|(slot, _)| self.handle(slot)),
            floor_normal: floor.map(|(_, normal)| normal),
            started_inside,
            ground,
            walls,
        };
        (moved, remainder)
    }
}

/// The shifts that nearly every move keeps within: along slopes of up to 45°, and down to a floor.
#[inline]
fn likely_shifts(motion: Vec2, ground: &Ground, options: MoveOptions) -> Aabb {
    let (straight, reach) = (Aabb::default().swept(motion), 2.0 * options.footing().reach);
    match options.platformer {
        Some(rules) => {
            let climb = ground.across(motion).length() + rules.step;
            straight.swept(ground.up * climb).swept(ground.up * -rules.snap).grown(reach)
        }
        None => straight.grown(motion.length() / 2.0 + reach),
    }
}

fn round(v: Vec2) -> Vec2 {
    Vec2::new(f64::floor(v.x + 0.5), f64::floor(v.y + 0.5))
}

/// A move in several legs adds up their rounding. Along an axis that nothing blocked, the sum is known exactly.
fn exact_where_free(position: Vec2, start: Vec2, motion: Vec2, hits: &[CastHit]) -> Vec2 {
    let exact = |of: fn(Vec2) -> f64| {
        let (goal, rounding) =
            (of(start) + of(motion), 64.0 * f64::EPSILON * (of(start).abs() + of(motion).abs()));
        let is_held = hits.iter().any(|hit| of(hit.normal).abs() == 1.0);
        if !is_held && (of(position) - goal).abs() <= rounding.min(1e-8) { goal } else { of(position) }
    };
    Vec2::new(exact(|v| v.x), exact(|v| v.y))
}

/// The nearest of the four whole positions around `position` that the mover can get to. In a gap too tight for
/// any, it stays where it is.
fn whole_position(mover: &Mover<'_>, position: Vec2) -> Vec2 {
    let nearest = round(position);
    let beyond = Vec2::new((position.x - nearest.x).signum(), (position.y - nearest.y).signum());
    let mut corners =
        [Vec2::ZERO, Vec2::new(beyond.x, 0.0), Vec2::new(0.0, beyond.y), beyond].map(|step| nearest + step);
    corners.order_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
    let is_free = |corner: &Vec2| {
        let motion = *corner - mover.position;
        motion.length() * (1.0 - mover.free_share(motion)) <= NOISE
    };
    corners.into_iter().find(is_free).unwrap_or(position)
}
