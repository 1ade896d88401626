//! Finding what the solver is to keep apart: the solids that touch, or would within the substep.
//!
//! Each [`Constraint`] is a plane. For solids that are yet to meet it is the plane on which a sweep says that they
//! will, so a body that would pass by a corner is not stopped by it. A pair that would bounce gets none, and is left
//! to its exact impact.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use smallvec::SmallVec;

use super::body::{BURIED, Body, MARGIN, SLOP};
use super::impact::{bounces_off_body, bounces_off_wall};
use super::level::Wall;
use super::pair::{BodyPair, Difference};
use super::{Step, riders};
use crate::broad::{key_slots, pair_key, sort_keys};
use crate::contacts::{Contact, Contacts};
use crate::convex::Separation;
use crate::error::Result;
use crate::limits::{NOISE, TOLERANCE};
use crate::math::{Vec2, max, min, sort_by_numbers, sort_slots};
use crate::solids::{Among, SolidsMut};

/// Turning by this again and again never repeats a direction, and leaves no wide gap.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// A body is pushed out of this many at a time. A thousand on one spot would make half a million constraints.
const MAX_BURIALS: u32 = 16;
/// How many contacts ahead of the one at hand are fetched from the record.
pub(super) const AHEAD: usize = 12;
/// A face whose normal has turned by less than this, as a cosine, is the one that was there in the last substep.
const WARM: f64 = FRAC_1_SQRT_2;

/// What a body is kept out of, by its index.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Other {
    Body(u32),
    Wall(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub body: u32,
    pub other: Other,
    pub slots: [u32; 2],
    /// The pair's place in the record of contacts.
    pub place: Option<u32>,
    /// Toward the body.
    pub normal: Vec2,
    /// Along the normal, and negative for an overlap. The solver leaves here what it will be after the substep.
    pub gap: f64,
    pub slop: f64,
    pub friction: f64,
    /// The speed along the normal's `perp` that friction gives the body: that of the other's surface.
    pub slip: f64,
    /// Along the normal and its `perp`: the warm start, and then the result.
    pub impulse: [f64; 2],
    /// The fraction of the substep at which they would meet.
    pub time: f64,
    pub is_touching: bool,
    /// They touch or are about to, which puts two bodies in one island. Others are only near.
    pub is_link: bool,
    pub was_pressed: bool,
    /// The solver has had to hold them apart.
    pub is_pressed: bool,
}

impl Constraint {
    #[inline(always)]
    fn new(
        body: u32,
        other: Other,
        slots: [u32; 2],
        separation: Separation,
        slop: f64,
        last: Option<(u32, &Contact)>,
    ) -> Self {
        let Separation { distance, normal } = separation;
        let was_pressed = last.is_some_and(|(_, contact)| contact.is_pressed);
        let impulse = last.map_or([0.0; 2], |(_, Contact { faces: [first, second], .. })| {
            let face = if second.normal.dot(normal) > first.normal.dot(normal) { second } else { first };
            if face.normal.dot(normal) > WARM { face.impulse } else { [0.0; 2] }
        });
        Self {
            body,
            other,
            slots,
            place: last.map(|(place, _)| place),
            normal,
            gap: if distance.abs() < NOISE { 0.0 } else { distance },
            slop,
            friction: 0.0,
            slip: 0.0,
            impulse,
            time: 0.0,
            is_touching: distance <= slop || was_pressed,
            is_link: true,
            was_pressed,
            is_pressed: false,
        }
    }
}

/// Who is near whom in one substep.
#[derive(Default)]
pub(super) struct Neighbours {
    /// The keys of the bodies whose boxes touch, and for each a distance that they are at least apart.
    pub pairs: Vec<u64>,
    pub gaps: Vec<f64>,
    /// For each, its place in the record of contacts.
    places: Vec<Option<u32>>,
    /// Those keys that name a sleeper, which must not be listed again when it wakes.
    with_sleepers: FxHashSet<u64>,
    woken: Vec<u32>,
    /// For the bodies that have a solid of the level in their box: `index << 32 | slot`.
    near_level: Vec<u64>,
    /// For each body that was put on the same spot as others, which way it leaves, and how many have followed it.
    exits: Vec<(Vec2, u32)>,
}

impl<W: SolidsMut> Step<'_, W> {
    #[inline(never)]
    pub(super) fn find_constraints(&mut self) -> Result<()> {
        self.work.constraints.clear();
        self.work.walls.clear();
        self.find_pairs()?;
        // Whoever is touched wakes, and then looks for its own neighbours.
        let mut done = 0;
        while done < self.work.neighbours.pairs.len() {
            let listed = self.work.neighbours.pairs.len();
            // The record is in no order. Looked up all at once, its waits for memory overlap.
            let (contacts, Neighbours { pairs, places, .. }) =
                (self.world.solids().contacts(), &mut self.work.neighbours);
            places.truncate(done);
            places.extend(pairs[done..].iter().map(|&key| contacts.find_key(key)));
            for index in done..listed {
                let Neighbours { pairs, places, .. } = &self.work.neighbours;
                self.world.solids().contacts().prefetch(places.get(index + AHEAD).copied().flatten());
                self.constrain_pair(pairs[index], places[index]);
            }
            done = listed;
            self.find_pairs_of_woken();
            self.world.solids().check_pair_count(self.work.neighbours.pairs.len())?;
        }
        self.world.count(0, done as u64);
        if self.work.bodies.has_belts {
            self.run_belts_of_bodies();
        }
        self.constrain_by_level();
        Ok(())
    }

    /// Gives a body the box of all that it can reach, unless it is struck or pushed hard.
    #[inline]
    fn widen(&mut self, index: u32) {
        let body = &mut self.work.bodies[index];
        body.searched = body.bounds().swept(body.chord * self.seconds).grown(MARGIN * body.size);
        self.world.set_swept_bounds(body.slot, body.searched);
    }

    #[inline(never)]
    fn find_pairs(&mut self) -> Result<()> {
        self.work.awake.clear();
        for index in 0..self.work.bodies.len() {
            let body = &mut self.work.bodies[index];
            if !body.is_asleep && !body.is_lost {
                body.planes = Some(0..0);
                self.work.awake.push(body.slot);
                self.widen(index);
            }
        }
        let (world, bodies) = (self.world.solids(), &mut self.work.bodies);
        let Neighbours { pairs, gaps, with_sleepers, near_level, exits, .. } = &mut self.work.neighbours;
        pairs.clear();
        gaps.clear();
        with_sleepers.clear();
        near_level.clear();
        exits.clear();
        let compared = world.blocking_pairs(&self.work.awake, &mut |found| {
            for &[a, b] in found {
                match (bodies.find(world, a), bodies.find(world, b)) {
                    (Some(_), Some(_)) => pairs.push(pair_key(a, b)),
                    (Some(index), None) => near_level.push(u64::from(index) << 32 | u64::from(b)),
                    (None, Some(index)) => near_level.push(u64::from(index) << 32 | u64::from(a)),
                    (None, None) => {}
                }
            }
            world.check_pair_count(pairs.len()).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        world.check_pair_count(pairs.len())?;
        sort_keys(pairs, bodies.slot_count());
        near_level.sort_unstable();
        if bodies.len() as usize > self.work.awake.len() {
            let is_asleep = |slot: u32| bodies[bodies.index_of(slot)].is_asleep;
            with_sleepers.extend(
                pairs.iter().filter(|&&key| <[u32; 2]>::from(key_slots(key)).into_iter().any(is_asleep)),
            );
        }
        self.world.count(compared, 0);
        Ok(())
    }

    fn find_pairs_of_woken(&mut self) {
        let first = self.work.neighbours.pairs.len();
        while let Some(index) = self.work.neighbours.woken.pop() {
            self.widen(index);
            let (world, bodies) = (self.world.solids(), &mut self.work.bodies);
            let Neighbours { pairs, with_sleepers, .. } = &mut self.work.neighbours;
            let Body { slot, searched, .. } = bodies[index];
            world.blockers_in(slot, Among::NotStatic, searched, &mut |other| {
                if bodies.find(world, other).is_some() && with_sleepers.insert(pair_key(slot, other)) {
                    pairs.push(pair_key(slot, other));
                }
            });
        }
        let found = &mut self.work.neighbours.pairs[first..];
        found.sort_unstable();
        self.world.count(found.len() as u64, 0);
    }

    #[inline(always)]
    fn constrain_pair(&mut self, key: u64, place: Option<u32>) {
        let (world, work) = (self.world.solids(), &mut *self.work);
        let (slot_a, slot_b) = key_slots(key);
        let indexes = [work.bodies.index_of(slot_a), work.bodies.index_of(slot_b)];
        let pair @ BodyPair { a, b, .. } =
            BodyPair { world, a: &work.bodies[indexes[0]], b: &work.bodies[indexes[1]], time: 0.0 };
        let (candidate, first) = (
            Candidate { pair, indexes, place, contacts: world.contacts(), seconds: self.seconds },
            work.constraints.len(),
        );
        let (gap, is_link) = if let Some(difference) = pair.of_blocks() {
            let separation = difference.separation();
            let is_link = candidate.add(&difference, separation, &mut work.constraints);
            (separation.distance, is_link)
        } else {
            candidate.add_pieces(&mut work.constraints)
        };
        work.neighbours.gaps.push(gap);
        let (is_buried, has_sleeper) = (gap < -BURIED * pair.size(), a.is_asleep || b.is_asleep);
        let is_crowded = is_buried && a.burials.min(b.burials) > 0 && a.burials.max(b.burials) >= MAX_BURIALS;
        if is_crowded || (has_sleeper && !is_link) {
            return work.constraints.truncate(first);
        }
        if is_buried && is_link && a.bounds().center().distance(b.bounds().center()) <= TOLERANCE {
            work.neighbours.exits.resize(work.bodies.list.len(), (Vec2::ZERO, 0));
            let exit = exit_between(&mut work.neighbours.exits, indexes[0], indexes[1]).try_normalize();
            work.constraints[first].normal = exit.unwrap_or(work.constraints[first].normal);
        }
        for index in indexes {
            if has_sleeper && self.work.bodies[index].is_asleep {
                self.wake(index);
                self.work.neighbours.woken.push(index);
            }
            let body = &mut self.work.bodies[index];
            (body.is_linked, body.burials) = (body.is_linked | is_link, body.burials + u32::from(is_buried));
        }
    }

    #[inline(never)]
    fn constrain_by_level(&mut self) {
        let (mut next, mut tests, between_bodies) = (0, 0, self.work.constraints.len());
        for index in 0..self.work.bodies.len() {
            let (world, work) = (self.world.solids(), &mut *self.work);
            let near_level = &work.neighbours.near_level[next..];
            let near_level =
                &near_level[..near_level.iter().take_while(|&key| key >> 32 == u64::from(index)).count()];
            let (body, first) = (&mut work.bodies[index], work.walls.len());
            let level = self.clock.level(world, &work.platforms, 0.0);
            next += near_level.len();
            let is_clear = near_level.is_empty() && body.planes.is_some() && work.platforms.is_empty();
            if is_clear || body.is_asleep || body.is_lost {
                continue;
            }
            work.walls.extend(near_level.iter().map_while(|&key| Wall::plane(world, body, key as u32)));
            let (is_plain, is_calm) =
                (work.walls.len() - first == near_level.len(), level.platforms_near(body).is_empty());
            if is_calm
                && body.planes.is_some()
                && (is_plain || (work.walls.len() == first && level.is_clear(body)))
            {
                body.planes = Some(first as u32..work.walls.len() as u32);
                work.walls[first..].iter().for_each(|plane| plane.snap(&mut body.position));
            } else {
                body.planes = None;
                work.walls.truncate(first);
                let walls = level.walls_near(body);
                let mut order: SmallVec<[u32; 16]> = (0..walls.len() as u32).collect();
                sort_slots(&mut order, &|a, b| walls[a as usize].slot.cmp(&walls[b as usize].slot));
                work.walls.extend(order.iter().map(|&place| walls[place as usize]));
            }
            tests += near_level.len().max(work.walls.len() - first) as u64;
            riders::convey(&level, body, &mut work.walls[first..]);
            for (wall, place) in work.walls[first..].iter().zip(first as u32..) {
                let last =
                    world.contacts().find(body.slot, wall.slot).map(|it| (it, world.contacts().at(it)));
                let (gap, normal) = (max(wall.gap(body.position), 0.0), wall.normal);
                let separation = Separation { distance: gap, normal };
                let mut constraint = Constraint::new(
                    index,
                    Other::Wall(place),
                    [body.slot, wall.slot],
                    separation,
                    SLOP * body.size,
                    last,
                );
                let (restitution, friction) = wall.material.against(&body.material);
                let rebound = restitution * (wall.velocity - body.initial).dot(normal);
                let is_pinned = constraint.was_pressed && body.is_linked;
                constraint.is_touching = gap < NOISE || (constraint.was_pressed && gap <= MARGIN * body.size);
                if (constraint.is_touching || body.is_linked)
                    && (is_pinned || !bounces_off_wall(body, normal, rebound, self.seconds))
                {
                    let closing = (wall.velocity - body.chord).dot(normal) * self.seconds;
                    let time = if closing > gap { gap / closing } else { 0.0 };
                    let slip = normal.perp().dot(wall.surface);
                    work.constraints.push(Constraint { friction, slip, time, ..constraint });
                }
            }
        }
        // Sleepers were listed as the broad phase found them, and the order of constraints decides the solver's bits.
        let by_level = &mut self.work.constraints[between_bodies..];
        if !by_level.is_sorted_by_key(|constraint| constraint.slots[0]) {
            sort_by_numbers(by_level, |constraint| [constraint.slots[0].into()]);
        }
        self.world.count(0, tests);
    }
}

/// Two bodies whose boxes touch, at the start of a substep of `seconds`.
struct Candidate<'c> {
    pair: BodyPair<'c>,
    indexes: [u32; 2],
    place: Option<u32>,
    contacts: &'c Contacts,
    seconds: f64,
}

impl Candidate<'_> {
    #[inline(always)]
    fn last(&self) -> Option<(u32, &Contact)> {
        self.place.map(|place| (place, self.contacts.at(place)))
    }

    #[inline(always)]
    fn constraint(&self, separation: Separation, last: Option<(u32, &Contact)>) -> Constraint {
        let (BodyPair { a, b, .. }, [body, other]) = (self.pair, self.indexes);
        let constraint =
            Constraint::new(body, Other::Body(other), [a.slot, b.slot], separation, self.pair.slop(), last);
        Constraint { friction: a.surface(&b.material).1, ..constraint }
    }

    /// Adds the constraint for one piece of each, if they need one. Says whether it [links](Constraint::is_link) them.
    #[inline(always)]
    fn add(
        &self,
        difference: &Difference<'_>,
        mut separation: Separation,
        constraints: &mut Vec<Constraint>,
    ) -> bool {
        let (pair @ BodyPair { a, b, .. }, Separation { distance, normal }) = (self.pair, separation);
        // Either may be stopped by something else while the other goes on.
        let (advance_a, advance_b) =
            (-a.chord.dot(normal) * self.seconds, b.chord.dot(normal) * self.seconds);
        let (closing, slop, mut time) = (advance_a + advance_b, pair.slop(), 0.0);
        let reach = max(closing, max(advance_a, advance_b));
        if distance > max(reach, MARGIN * pair.size()) || a.is_lost || b.is_lost {
            return false;
        }
        // Coins that burst from one point are left to part by themselves.
        if distance < -BURIED * pair.size() {
            let (motion, offset) =
                ((a.chord - b.chord) * self.seconds, a.bounds().center() - b.bounds().center());
            if -closing > slop || (offset.length() <= TOLERANCE && motion.length() > slop) {
                return false;
            }
        }
        let last = self.last();
        // What has been bearing a load goes on doing so, or the load would drop and be lifted by turns.
        let is_bearing = |contact: &Contact| {
            let is_same_face = || contact.normals(a.slot).any(|face| face.dot(normal) >= Wall::ALIKE);
            contact.is_pressed && (!difference.is_one_of_many() || is_same_face())
        };
        if !last.is_some_and(|(_, contact)| is_bearing(contact)) {
            // A ball on a row of crates is borne by one, and so will pass the next by its velocity, not its chord.
            let coasting = (a.initial - b.initial) * self.seconds;
            if difference.is_grazed(-normal, slop) || difference.skims_corner(coasting, normal, slop) {
                return false;
            }
            if distance > 0.0 && closing > distance {
                time = distance / closing;
                if distance > slop {
                    let motion = (a.chord - b.chord) * self.seconds;
                    let impact =
                        difference.time_of_impact(motion).filter(|_| !difference.is_grazed(motion, slop));
                    let Some((at, normal)) = impact else { return false };
                    (separation, time) = (Separation { distance: -motion.dot(normal) * at, normal }, at);
                }
            }
            let rebound = a.surface(&b.material).0 * (b.initial - a.initial).dot(separation.normal);
            if bounces_off_body(a, b, rebound, self.seconds) && distance > -slop {
                return false;
            }
        }
        if pair.passes(separation) {
            return false;
        }
        let constraint = self.constraint(separation, last);
        let is_link = constraint.is_touching || distance <= reach;
        constraints.push(Constraint { time, is_link, ..constraint });
        is_link
    }

    /// The same for shapes that are not both blocks. Gives first a distance that they are at least apart, or the depth
    /// of their overlap as a negative one.
    #[inline(never)]
    fn add_pieces(&self, constraints: &mut Vec<Constraint>) -> (f64, bool) {
        let (pair, first, mut nearest) = (self.pair, constraints.len(), f64::INFINITY);
        let (margin, motion) = (MARGIN * pair.size(), (pair.a.chord - pair.b.chord) * self.seconds);
        pair.each_difference(motion, margin, |difference| {
            let (separation, count) = (difference.separation(), constraints.len());
            nearest = min(nearest, separation.distance);
            self.add(difference, separation, constraints);
            // Of pieces that face the same way, the nearest speaks for all.
            if let Some(&new) = constraints.get(count)
                && let Some(known) =
                    constraints[first..count].iter_mut().find(|it| it.normal.dot(new.normal) >= Wall::ALIKE)
            {
                *known = if new.gap < known.gap { new } else { *known };
                constraints.pop();
            }
        });
        if !pair.is_convex() {
            if nearest < -BURIED * pair.size()
                && constraints.len() > first
                && let Some(separation) = pair.way_out()
            {
                constraints.truncate(first);
                constraints.push(self.constraint(separation, self.last()));
            }
            nearest = min(nearest, 0.0);
        }
        (nearest, constraints[first..].iter().any(|constraint| constraint.is_link))
    }
}

/// Bodies on one spot have no direction between them. Each is given a place on a sunflower's spiral, so that all
/// their directions agree. This is from the second toward the first.
fn exit_between(exits: &mut [(Vec2, u32)], a: u32, b: u32) -> Vec2 {
    if exits[b as usize].0 == Vec2::ZERO {
        exits[a as usize].1 += 1;
        let rank = f64::from(exits[a as usize].1);
        exits[b as usize].0 =
            exits[a as usize].0 + Vec2::from_angle(GOLDEN_ANGLE * (rank - 1.0)) * rank.sqrt();
    }
    exits[a as usize].0 - exits[b as usize].0
}
