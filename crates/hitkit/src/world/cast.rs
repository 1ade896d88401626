//! Rays and moving shapes through the world.

use super::filter::Sieve;
use super::{ColliderId, Filter, Flags, Role, Store, World};
use crate::broad::Broad;
use crate::convex::{Block, Entry, Part, Passage, Piece, Ray};
use crate::error::{Result, check};
use crate::limits::{NOISE, PROBE, TOLERANCE};
use crate::math::{Aabb, Motion, Pose, Vec2, max, min, sort_by_numbers};
use crate::narrow::{Cast, Hit, OneWays, Placed};
use crate::shape::Shape;

/// Where a ray, a cast shape or a mover is stopped, and by what.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What was hit.
    pub collider: ColliderId,
    /// The fraction of the motion that is free, from 0 to 1.
    pub time: f64,
    /// Where they touch; the middle, if they meet face to face.
    pub point: Vec2,
    /// A unit vector out of the surface that was hit. See [`Hit::normal`] for a start inside.
    pub normal: Vec2,
    /// Whether it overlapped before it moved. `time` is then 0.
    pub started_inside: bool,
    /// The tile or member that was hit.
    pub part: Option<Part>,
}

/// A ray or a shape on its way.
trait Caster {
    /// At the start, and at every angle that it turns through.
    fn bounds(&self) -> Aabb;

    fn motion(&self) -> Vec2;

    /// Visits what it may meet in a group, at least once.
    fn search(&self, broad: &Broad, group: u16, until: &mut f64, visit: &mut dyn FnMut(u32, &mut f64)) {
        broad.cast(group, self.bounds(), self.motion(), until, visit);
    }

    /// Whether and when it meets a block, if the block alone can tell.
    fn block_time(&self, block: Block, position: Vec2) -> Option<Option<f64>>;

    /// The hit at such a time, if it is plainly on one face of the block or inside it.
    fn plain_cast(&self, _block: Block, _position: Vec2, _time: f64) -> Option<Cast> {
        None
    }

    /// Any other hit at such a time, if the block alone can tell that too. It spares a trip to the shape's memory.
    fn block_cast(&self, _block: Block, _position: Vec2, _time: f64) -> Option<Cast> {
        None
    }

    fn cast(&self, other: Placed<'_>, one_way: Option<Vec2>) -> Option<Cast>;

    /// Whether it would be inside `other` if it were moved by `shift`.
    fn is_in(&self, shift: Vec2, other: Placed<'_>) -> bool;

    /// Adds what is too dear to find for every candidate.
    fn finish(&self, cast: Cast, _store: &Store, _slot: u32) -> Cast {
        cast
    }
}

struct RayCaster {
    start: Vec2,
    end: Vec2,
}

impl RayCaster {
    /// A solid box about the ray's start, and the ray's motion, unless that is along an axis. No rule for rays on
    /// edges is needed then. The sums are those of [`Ray`], so the times are too.
    #[inline(always)]
    fn slant_to(&self, block: Block, position: Vec2) -> Option<(Aabb, Vec2)> {
        let (start, size) = (self.start - position, block.core.size());
        let motion = (self.end - position) - start;
        let is_plain =
            block.radius == 0.0 && min(min(size.x, size.y), min(motion.x.abs(), motion.y.abs())) > NOISE;
        is_plain.then(|| (block.core.shifted(-start), motion))
    }
}

impl Caster for RayCaster {
    fn bounds(&self) -> Aabb {
        Aabb::at(self.start)
    }

    fn motion(&self) -> Vec2 {
        self.end - self.start
    }

    #[inline]
    fn search(&self, broad: &Broad, group: u16, until: &mut f64, visit: &mut dyn FnMut(u32, &mut f64)) {
        broad.ray(group, self.start, self.motion(), until, visit);
    }

    #[inline]
    fn block_time(&self, block: Block, position: Vec2) -> Option<Option<f64>> {
        let in_full = || Some(Ray::about(self.start, self.end, position).time(&Piece::from_block(block)));
        let Some((core, motion)) = self.slant_to(block, position) else { return in_full() };
        let times = |corner: Vec2| Vec2::new(corner.x / motion.x, corner.y / motion.y);
        let Aabb { min: enter, max: exit } = Aabb::between(times(core.min), times(core.max));
        let (enter, exit) = (max(max(enter.x, enter.y), 0.0), min(min(exit.x, exit.y), 1.0));
        // One that starts on the surface may be leaving it.
        let is_on_surface = max(core.gaps().x, core.gaps().y).abs() <= NOISE;
        if is_on_surface { in_full() } else { Some((enter < exit).then_some(enter)) }
    }

    #[inline(always)]
    fn plain_cast(&self, block: Block, position: Vec2, time: f64) -> Option<Cast> {
        let (core, motion) = self.slant_to(block, position)?;
        if time == 0.0 {
            return (max(core.gaps().x, core.gaps().y) < 0.0)
                .then(|| Cast::inside(self.start, self.end, None));
        }
        // How far the point is past each of the two faces that look at the ray.
        let back = Vec2::new(1f64.copysign(-motion.x), 1f64.copysign(-motion.y));
        let depths = core.min.scale(back).max(core.max.scale(back)) - (motion * time).scale(back);
        let is_x = f64::from(u8::from(depths.x < depths.y));
        let entry =
            Entry { normal: back.scale(Vec2::new(is_x, 1.0 - is_x)).without_negative_zero(), other: None };
        (min(depths.x, depths.y).abs() < TOLERANCE / 2.0 && max(depths.x, depths.y) > PROBE).then(|| {
            Cast::of_ray(self.start, self.end, time, entry, Some(block.core.shifted(position)), None)
        })
    }

    fn block_cast(&self, block: Block, position: Vec2, time: f64) -> Option<Cast> {
        Some(Cast::of_ray_at_block(self.start, self.end, time, block, position))
    }

    fn cast(&self, other: Placed<'_>, one_way: Option<Vec2>) -> Option<Cast> {
        other.raycast(self.start, self.end, one_way)
    }

    fn is_in(&self, shift: Vec2, other: Placed<'_>) -> bool {
        other.contains(self.start + shift)
    }
}

struct ShapeCaster<'a> {
    placed: Placed<'a>,
    /// The same set, if it is a block all the way.
    block: Option<Block>,
    motion: Motion,
}

impl<'a> ShapeCaster<'a> {
    fn new(shape: &'a Shape, pose: impl Into<Pose>, motion: impl Into<Motion>) -> Result<Self> {
        let (at, motion) = (check::pose("pose", pose)?.transform, check::turning_motion(motion)?);
        let block = shape.block(at.rotation).filter(|_| motion.turn == 0.0);
        Ok(Self { placed: Placed { shape, at }, block, motion })
    }
}

impl Caster for ShapeCaster<'_> {
    fn bounds(&self) -> Aabb {
        match self.motion.turn {
            0.0 => self.placed.bounds(),
            turn => self.placed.swept(Motion::default().turn(turn)).bounds(),
        }
    }

    fn motion(&self) -> Vec2 {
        self.motion.shift
    }

    #[inline]
    fn block_time(&self, block: Block, position: Vec2) -> Option<Option<f64>> {
        let difference = Block::difference(self.block?, self.placed.at.position, block, position);
        Some(Passage::through(difference, self.motion.shift).and_then(|passage| passage.time()))
    }

    fn cast(&self, other: Placed<'_>, one_way: Option<Vec2>) -> Option<Cast> {
        self.placed.sweep_by(self.motion, other, OneWays::Obey(one_way))
    }

    fn is_in(&self, shift: Vec2, other: Placed<'_>) -> bool {
        self.placed.shifted(shift).overlaps(other)
    }

    fn finish(&self, cast: Cast, store: &Store, slot: u32) -> Cast {
        cast.with_way_out(self.placed, store.placed(slot))
    }
}

impl World {
    /// The first collider on the ray from `start` to `end`. See [`raycast`](crate::raycast) for the rules.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.add(&Shape::rect(10.0, 100.0)?, (50.0, 0.0), ColliderDef::solid())?;
    /// let hit = world.raycast((0.0, 20.0), (100.0, 20.0), Filter::new())?;
    /// assert_eq!(hit.map(|hit| (hit.collider, hit.time)), Some((wall, 0.5)));
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an end is not finite or is past the [limits](crate::limits), or the filter names an unknown layer or a
    /// collider that is not in the world.
    pub fn raycast(
        &self,
        start: impl Into<Vec2>,
        end: impl Into<Vec2>,
        filter: Filter<'_>,
    ) -> Result<Option<CastHit>> {
        self.cast_first(
            &RayCaster { start: check::point("start", start)?, end: check::point("end", end)? },
            filter,
        )
    }

    /// The first hit on each collider along a ray, by time.
    ///
    /// # Errors
    ///
    /// As for [`raycast`](Self::raycast).
    pub fn raycast_all(
        &self,
        start: impl Into<Vec2>,
        end: impl Into<Vec2>,
        filter: Filter<'_>,
    ) -> Result<Vec<CastHit>> {
        self.cast_all(
            &RayCaster { start: check::point("start", start)?, end: check::point("end", end)? },
            filter,
        )
    }

    /// The first collider that would stop a moving shape. See [`sweep`](crate::sweep) for the rules.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.add(&Shape::rect(10.0, 100.0)?, (50.0, 0.0), ColliderDef::solid())?;
    /// let hit = world.shapecast(&Shape::circle(10.0)?, (0.0, 20.0), (80.0, 0.0), Filter::new())?;
    /// assert_eq!(hit.map(|hit| (hit.collider, hit.time)), Some((wall, 0.5)));
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pose or the motion is not finite or is past the [limits](crate::limits), or the filter names an unknown
    /// layer or a collider that is not in the world.
    pub fn shapecast(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        motion: impl Into<Motion>,
        filter: Filter<'_>,
    ) -> Result<Option<CastHit>> {
        self.cast_first(&ShapeCaster::new(shape, pose, motion)?, filter)
    }

    /// The first hit on each collider in a moving shape's way, by time.
    ///
    /// # Errors
    ///
    /// As for [`shapecast`](Self::shapecast).
    pub fn shapecast_all(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        motion: impl Into<Motion>,
        filter: Filter<'_>,
    ) -> Result<Vec<CastHit>> {
        self.cast_all(&ShapeCaster::new(shape, pose, motion)?, filter)
    }

    fn cast_first(&self, caster: &impl Caster, filter: Filter<'_>) -> Result<Option<CastHit>> {
        let (sieve, store) = (self.sieve(filter, &[Role::Solid])?, &self.state.store);
        let cast_at = |slot: u32| caster.cast(store.placed(slot), store.one_way(slot));
        let (mut until, mut first, mut cast) = (1.0, (f64::INFINITY, u32::MAX), None);
        for group in sieve.groups() {
            caster.search(&self.broad, group.0, &mut until, &mut |slot, until| {
                if first < (0.0, slot) || !sieve.passes(slot) {
                    return;
                }
                store.prefetch(slot);
                let hot = store.hot(slot);
                let is_plain = hot.flags & (Flags::BLOCK | Flags::ONE_WAY) == Flags::BLOCK;
                if let Some(time) = is_plain.then(|| caster.block_time(hot.block, hot.position)).flatten() {
                    if let Some(time) = time.filter(|&time| (time, slot) < first) {
                        (*until, first, cast) = (time, (time, slot), None);
                    }
                } else if let Some(found) = cast_at(slot).filter(|found| (found.hit.time, slot) < first) {
                    (*until, first, cast) = (found.hit.time, (found.hit.time, slot), Some(found));
                }
            });
        }
        let Some((time, slot)) = Some(first).filter(|first| first.0.is_finite()) else { return Ok(None) };
        let hot = store.hot(slot);
        if cast.is_none()
            && let Some(Cast { hit, .. }) = caster.plain_cast(hot.block, hot.position, time)
        {
            return Ok(Some(self.cast_hit(slot, hit)));
        }
        let cast =
            cast.or_else(|| caster.block_cast(hot.block, hot.position, time)).or_else(|| cast_at(slot));
        Ok(cast.map(|cast| self.report(caster, sieve, slot, cast)))
    }

    fn cast_all(&self, caster: &dyn Caster, filter: Filter<'_>) -> Result<Vec<CastHit>> {
        let (sieve, store) = (self.sieve(filter, &[Role::Solid])?, &self.state.store);
        let mut hits = Vec::new();
        for group in sieve.groups() {
            self.broad.cast(group.0, caster.bounds(), caster.motion(), &mut 1.0, &mut |slot, _| {
                let cast = sieve.passes(slot).then(|| caster.cast(store.placed(slot), store.one_way(slot)));
                hits.extend(cast.flatten().map(|cast| self.report(caster, sieve, slot, cast)));
            });
        }
        sort_by_numbers(&mut hits, |hit| [hit.time, hit.collider.slot.into()]);
        Ok(hits)
    }

    /// At a corner, a face that a neighbouring collider buries is not the one to report.
    fn report(&self, caster: &(impl Caster + ?Sized), sieve: Sieve<'_>, slot: u32, cast: Cast) -> CastHit {
        let store = &self.state.store;
        let Cast { hit, other_normal, .. } = caster.finish(cast, store, slot);
        let entry = Entry { normal: hit.normal, other: other_normal }.exposed(|beside| {
            let (shift, mut is_free) = (caster.motion() * hit.time + beside, true);
            self.each_in(sieve, caster.bounds().shifted(shift), &mut |other| {
                is_free = is_free && !caster.is_in(shift, store.placed(other));
            });
            is_free
        });
        self.cast_hit(slot, Hit { normal: entry.normal, ..hit })
    }

    #[inline(always)]
    pub(super) fn cast_hit(
        &self,
        slot: u32,
        Hit { time, point, normal, started_inside, part }: Hit,
    ) -> CastHit {
        CastHit { collider: self.handle(slot), time: time + 0.0, point, normal, started_inside, part }
    }
}
