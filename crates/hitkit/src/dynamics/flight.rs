//! Moving the bodies along their chords, from one impact to the next in order of time.
//!
//! A body moves only along a line that has been swept against the level and the other bodies, so nothing tunnels
//! whatever the solver has left undone. What flies freely is met exactly. Bodies that press on each other are the
//! solver's, and have an impact only if they would sink too deep.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Step;
use super::body::{Body, MARGIN, MAX_DEPTH};
use super::encounter::Encounter;
use super::impact::Collision;
use super::level::Wall;
use super::pair::BodyPair;
use super::record::Touch;
use crate::broad::{key_slots, pair_key};
use crate::convex::Separation;
use crate::limits::{NOISE, TOLERANCE};
use crate::math::{Vec2, max, min};
use crate::range::{RANGE, time_out_of_range};
use crate::solids::{Among, Impact, SolidsMut};

/// A body that has more impacts than this in a substep waits out the rest of it.
const MAX_IMPACTS: u32 = 256;

/// What ends a body's straight line.
#[derive(Clone, Copy)]
enum Target {
    /// The level, or the edge of the coordinates, with the body at this position.
    Level(Vec2),
    Edge(Vec2),
    /// Another body, which had had this many impacts, and the normal from it.
    Body(u32, u32, Vec2),
}

/// The impacts to come.
#[derive(Default)]
pub(super) struct Queue {
    /// The bits of a time, which sort as it does; the key of the pair; and an index of `predictions`.
    heap: BinaryHeap<Reverse<(u64, u64, u32)>>,
    /// A body, the impacts that it had had, and what it will meet unless it has another first.
    predictions: Vec<(u32, u32, Target)>,
    /// Bodies whose way has left the box in which their neighbours were found.
    strays: Vec<u32>,
    nearby: Vec<u32>,
}

impl Queue {
    fn push(&mut self, time: f64, key: u64, index: u32, body: &Body, target: Target) {
        self.heap.push(Reverse(((time + 0.0).to_bits(), key, self.predictions.len() as u32)));
        self.predictions.push((index, body.impacts, target));
    }
}

impl<W: SolidsMut> Step<'_, W> {
    #[inline(never)]
    pub(super) fn fly(&mut self) {
        self.work.queue.predictions.clear();
        for index in 0..self.work.bodies.len() {
            let body = &self.work.bodies[index];
            if !body.is_asleep && !body.is_lost && self.plan(index, 0.0) {
                self.work.queue.strays.push(index);
            }
        }
        for place in 0..self.work.neighbours.pairs.len() {
            let (a, b) = key_slots(self.work.neighbours.pairs[place]);
            let (a, b) = (self.work.bodies.index_of(a), self.work.bodies.index_of(b));
            if may_meet(
                &self.work.bodies[a],
                &self.work.bodies[b],
                self.work.neighbours.gaps[place],
                self.seconds,
            ) {
                self.predict_pair(a, b, 0.0);
            }
        }
        while let Some(index) = self.work.queue.strays.pop() {
            self.predict(index);
        }
        while let Some(Reverse((time, _, prediction))) = self.work.queue.heap.pop() {
            let (time, (index, impacts, target)) =
                (f64::from_bits(time), self.work.queue.predictions[prediction as usize]);
            match target {
                _ if self.work.bodies[index].impacts != impacts => {}
                Target::Body(other, impacts, _) if self.work.bodies[other].impacts != impacts => {}
                Target::Body(other, _, normal) => self.collide(index, other, normal, time),
                Target::Level(position) => {
                    let leg = self.advance(index, time, position);
                    self.plan(index, leg);
                    self.predict(index);
                }
                Target::Edge(position) => self.lose(index, time, position),
            }
        }
        for body in self.work.bodies.list.iter_mut().filter(|body| !body.is_asleep) {
            body.position = body.position_at(self.seconds);
            for plane in body.planes.clone().unwrap_or_default() {
                self.work.walls[plane as usize].snap(&mut body.position);
            }
            if self.work.platforms.has_turners() {
                self.clock
                    .level(self.world.solids(), &self.work.platforms, self.seconds)
                    .lift_off_turners(body);
            }
            self.world.add_waypoint(
                body.slot,
                self.clock.fraction(self.seconds),
                body.position - body.origin,
            );
        }
    }

    /// Takes a body to an impact, and gives the seconds for which it had gone straight.
    fn advance(&mut self, index: u32, time: f64, position: Vec2) -> f64 {
        if self.work.bodies[index].is_asleep {
            self.wake(index);
            let body = &mut self.work.bodies[index];
            (body.chord, body.velocity, body.is_supported) = (Vec2::ZERO, Vec2::ZERO, true);
        }
        let body = &mut self.work.bodies[index];
        let leg = time - body.time;
        if leg > 0.0 {
            self.world.add_waypoint(body.slot, self.clock.fraction(time), position - body.origin);
        }
        (body.position, body.time, body.impacts) = (position, time, body.impacts + 1);
        if body.impacts > MAX_IMPACTS {
            body.hold(self.seconds - time);
        }
        leg
    }

    fn lose(&mut self, index: u32, time: f64, position: Vec2) {
        self.advance(index, time, RANGE.nearest(position));
        let body = &mut self.work.bodies[index];
        body.hold(self.seconds - time);
        body.is_lost = true;
        self.world.lose(body.slot, self.clock.fraction(time), body.position, body.velocity);
    }

    fn collide(&mut self, a: u32, b: u32, normal: Vec2, time: f64) {
        let legs = [a, b].map(|index| self.advance(index, time, self.work.bodies[index].position_at(time)));
        let (bodies, remaining) = (&self.work.bodies, self.seconds - time);
        let collision = Collision::new(&bodies[a], &bodies[b], normal, remaining, self.seconds);
        let braced = [(a, normal), (b, -normal)].map(|(index, along)| {
            collision.is_braced(self.world.solids(), bodies, bodies[index].slot, along, time)
        });
        let [first, second] = self.work.bodies.both_mut(a, b);
        let pair = BodyPair { world: self.world.solids(), a: first, b: second, time };
        let ((point, part), slots) = (pair.locate(normal), [first.slot, second.slot]);
        let (time, velocity) = (self.clock.fraction(time), Some(collision.velocity));
        let touch = Touch {
            impact: Impact { slots, time, point, normal, part, velocity },
            was_apart: (second.chord - first.chord).dot(normal) * max(legs[0], legs[1]) > pair.slop(),
            bounced: collision.restitution > 0.0,
            foothold: None,
        };
        match braced {
            [false, true] => collision.resolve_against(first, second, normal, remaining),
            [true, false] => collision.resolve_against(second, first, -normal, remaining),
            _ => collision.resolve(first, second),
        }
        self.record_touch(touch);
        for (index, leg) in [a, b].into_iter().zip(legs) {
            self.plan(index, leg);
        }
        self.predict(a);
        self.predict(b);
    }

    /// Answers the walls that a body is against, having gone straight for `leg` seconds, and queues the next that
    /// it will meet. Says whether its way has left the box that was searched.
    #[inline]
    fn plan(&mut self, index: u32, leg: f64) -> bool {
        let body = &self.work.bodies[index];
        let motion = body.chord * (self.seconds - body.time);
        let (way, end) = (body.bounds().swept(motion), body.position + motion);
        let is_clear = body.planes.clone().is_some_and(|mut planes| {
            way.union(body.searched) == body.searched
                && planes.all(|plane| self.work.walls[plane as usize].gap(end) > -NOISE)
        });
        !(is_clear && time_out_of_range(body.position, motion).is_none()) && self.sweep_level(index, leg)
    }

    #[inline(never)]
    fn sweep_level(&mut self, index: u32, leg: f64) -> bool {
        let work = &mut *self.work;
        let body = &mut work.bodies[index];
        let (level, start) =
            (self.clock.level(self.world.solids(), &work.platforms, body.time), body.position);
        let mut encounter = Encounter { level, leg, touches: Default::default(), crushed: None };
        let (wall, edge) = level.among_walls(body, |body, frame| encounter.run(body, frame));
        let Encounter { touches, crushed, .. } = encounter;
        let share = edge.unwrap_or(1.0) * wall.unwrap_or(1.0);
        let motion = body.chord * (level.remaining * edge.unwrap_or(1.0)) * wall.unwrap_or(1.0);
        let (time, key) =
            (min(body.time + level.remaining * share, self.seconds), pair_key(body.slot, body.slot));
        if wall.or(edge).is_some() {
            let target = if wall.is_some() { Target::Level } else { Target::Edge };
            work.queue.push(time, key, index, body, target(body.position + motion));
        }
        let (way, now, slot) = (body.bounds().swept(motion), self.clock.fraction(body.time), body.slot);
        let has_strayed =
            way.union(body.searched) != body.searched || body.position.distance(start) > TOLERANCE;
        body.planes = None;
        if has_strayed {
            body.searched = way.grown(TOLERANCE);
            self.world.set_swept_bounds(slot, body.searched);
        }
        if body.position != start {
            self.world.add_waypoint(slot, now, body.position - body.origin);
        }
        self.world.count(0, 1);
        for touch in touches {
            self.record_touch(Touch { impact: Impact { time: now, ..touch.impact }, ..touch });
        }
        if let Some(Wall { slot: by, point, normal, part, .. }) = crushed {
            self.world.crush(Impact { slots: [slot, by], time: now, point, normal, part, velocity: None });
        }
        has_strayed
    }

    /// Queues a body's impacts with all others.
    fn predict(&mut self, index: u32) {
        let (world, work) = (self.world.solids(), &mut *self.work);
        let body @ &Body { slot, time, .. } = &work.bodies[index];
        let way = body.bounds().swept(body.chord * (self.seconds - time)).grown(TOLERANCE);
        let region = way.intersection(body.searched).unwrap_or(way);
        let mut nearby = std::mem::take(&mut work.queue.nearby);
        world.blockers_in(slot, Among::NotStatic, region, &mut |other| {
            nearby.extend(work.bodies.find(world, other))
        });
        self.world.count(nearby.len() as u64, 0);
        for other in nearby.drain(..) {
            let (a, b) = if slot < self.work.bodies[other].slot { (index, other) } else { (other, index) };
            self.predict_pair(a, b, time);
        }
        self.work.queue.nearby = nearby;
    }

    /// For two bodies in the order of their slots.
    fn predict_pair(&mut self, index_a: u32, index_b: u32, now: f64) {
        let (a, b, remaining) = (&self.work.bodies[index_a], &self.work.bodies[index_b], self.seconds - now);
        let motion = (a.chord - b.chord) * remaining;
        if a.is_lost || b.is_lost || a.burials.min(b.burials) > 0 || motion.length_squared() < NOISE * NOISE {
            return;
        }
        let (pair, mut first) =
            (BodyPair { world: self.world.solids(), a, b, time: now }, None::<(f64, Vec2)>);
        if !(a.is_block && b.is_block) && pair.is_clear_miss(motion) {
            return;
        }
        pair.each_difference(motion, TOLERANCE, |difference| {
            let Separation { distance, normal } = difference.separation();
            if -motion.dot(normal) <= max(distance, 0.0) + NOISE {
                return;
            }
            let impact =
                if distance < -NOISE { Some((0.0, normal)) } else { difference.time_of_impact(motion) };
            let Some((share, normal)) =
                impact.filter(|(share, _)| first.is_none_or(|first| *share < first.0))
            else {
                return;
            };
            let is_near = distance <= MARGIN * pair.size() || (a.is_supported && b.is_supported);
            let is_pressing = (a.is_loaded && b.is_loaded)
                || (is_near
                    && Collision::new(a, b, normal, remaining * (1.0 - share), self.seconds).restitution
                        == 0.0);
            let is_left_to_solver = is_pressing
                && (-motion.dot(normal) * (1.0 - share) <= room_to_sink(pair.size(), distance)
                    || difference.is_grazed(motion, pair.slop()));
            if !is_left_to_solver && !pair.passes(Separation { distance, normal }) {
                first = Some((share, normal));
            }
        });
        if let Some((share, normal)) = first {
            let (time, key) = (min(now + remaining * share, self.seconds), pair_key(a.slot, b.slot));
            let target = Target::Body(index_b, b.impacts, normal.without_negative_zero());
            self.work.queue.push(time, key, index_a, a, target);
        }
        self.world.count(0, 1);
    }
}

/// Half of what is left of [`MAX_DEPTH`], so that it is never used up.
#[inline]
fn room_to_sink(size: f64, gap: f64) -> f64 {
    (MAX_DEPTH * size + min(gap, 0.0)) / 2.0
}

/// A quick test for two bodies that began the substep at least `gap` apart.
#[inline]
fn may_meet(a: &Body, b: &Body, gap: f64, seconds: f64) -> bool {
    let sinking = if a.is_loaded && b.is_loaded { room_to_sink(min(a.size, b.size), gap) } else { 0.0 };
    let room = max(max(gap, 0.0) + sinking, 0.0);
    ((a.chord - b.chord) * seconds).length_squared() > room * room && a.burials.min(b.burials) == 0
}
