//! Solids that carry their riders and push what is in their way.
//!
//! What moves, and all that rides on it however high the heap, go together as one *convoy*. Each collider that a
//! convoy pushes then leads a convoy of its own. Bodies give way to each other, so those that it pushes go by one
//! [`shove`](super::shove), and a heap of them stays out of the convoy if it may meet a body that is not aboard.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::follow::advance_each;
use super::ground::Ground;
use super::mover::{Face, Mover};
use super::slide::{Collision, Trajectory};
use crate::limits::{NOISE, TOLERANCE};
use crate::math::{Aabb, Vec2, max, sort_slots};
use crate::range::RANGE;
use crate::solids::{Among, Solids, SolidsMut};

/// The most times that one call pushes one collider. In a ring, each would push the next for ever.
const MAX_PUSHES: u32 = 8;

/// One collider being moved by another.
#[derive(Clone, Copy)]
pub(crate) struct Push {
    pub slot: u32,
    /// The member of the moving family that it is against.
    pub by: u32,
    /// A solid whose motion began it all.
    pub cause: u32,
    pub normal: Vec2,
    pub point: Vec2,
    /// The fraction of the motion at which they met.
    pub time: f64,
    pub is_rider: bool,
    pub is_crushed: bool,
    /// The head of the moving family.
    pub(super) pusher: u32,
    /// Where it would go if nothing else were in the way.
    pub(super) goal: Vec2,
    /// Where it was when that was worked out.
    pub(super) from: Vec2,
    pub(super) was_inside: bool,
}

/// The pushes of one call, and the memory for working them out.
#[derive(Default)]
pub(crate) struct Pushes {
    pub list: Vec<Push>,
    /// The bodies that ride in a step, but are left for the solver to move.
    pub loose: Vec<Push>,
    /// By slot: what each rider rides, and how often each has been pushed.
    pub(super) floors: FxHashMap<u32, u32>,
    pub(super) counts: FxHashMap<u32, u32>,
    /// Pushes that are yet to be made, the next one last.
    pub(super) waiting: Vec<Push>,
    /// Who goes where, each after its floor.
    convoy: Vec<(u32, Vec2)>,
    members: FxHashSet<u32>,
    /// The members that a wall holds back. They hold back those behind them.
    stuck: FxHashSet<u32>,
}

impl Pushes {
    pub fn clear(&mut self) {
        self.list.clear();
        self.loose.clear();
        self.floors.clear();
        self.counts.clear();
    }
}

pub(crate) struct Pusher<'p> {
    pub(super) world: &'p mut dyn SolidsMut,
    pub(super) pushes: &'p mut Pushes,
    /// The solids that nothing blocks, in order, and where they go.
    pub(super) leaders: &'p [(u32, Vec2)],
    /// The leader is a character, which pushes only where there is room, and so crushes nothing.
    pub(super) yields: bool,
}

impl<'p> Pusher<'p> {
    /// Moves solids that go as one, such as the blocks of a lift. In a step, a body that is not riding meets them
    /// by itself, and `step` is the awake bodies and the seconds for which they will move.
    pub fn carry(
        world: &'p mut dyn SolidsMut,
        pushes: &'p mut Pushes,
        leaders: &'p [(u32, Vec2)],
        step: Option<(&[u32], f64)>,
    ) {
        let (first, mut pusher) = (pushes.list.len(), Self { world, pushes, leaders, yields: false });
        pusher.form_convoy(leaders, true);
        let loose = pusher.loosen(first, step);
        if step.is_some() { &mut pusher.pushes.loose } else { &mut pusher.pushes.waiting }.extend(loose);
        pusher.move_convoy(leaders.len(), step.is_none());
        pusher.make_waiting_pushes();
    }

    /// For a character that is yet to move: takes each body that it would meet toward a goal.
    pub(super) fn push_aside(
        world: &mut dyn SolidsMut,
        pushes: &mut Pushes,
        slot: u32,
        goals: &[(Collision, Vec2)],
    ) {
        let leaders = &[(slot, world.solids().position(slot))];
        let mut pusher = Pusher { world, pushes, leaders, yields: true };
        for &(Collision { slot: body, hit, .. }, goal) in goals {
            let push = pusher.push(body, slot, (slot, -hit.normal, hit.point), goal);
            pusher.pushes.waiting.push(push);
        }
        pusher.make_waiting_pushes();
    }

    pub(super) fn make_waiting_pushes(&mut self) {
        let mut of_bodies = Vec::new();
        while !(self.pushes.waiting.is_empty() && of_bodies.is_empty()) {
            let Some(mut push) = self.pushes.waiting.pop() else {
                let moves = self.shove(std::mem::take(&mut of_bodies));
                moves.iter().for_each(|&(slot, _)| *self.pushes.counts.entry(slot).or_default() += 1);
                self.form_convoy(&moves, false);
                self.move_convoy(moves.len(), false);
                continue;
            };
            if self.world.solids().is_body(push.slot) {
                of_bodies.push(push);
                continue;
            }
            // One that has been pushed since goes on from there. Its old goal would take it back into that pusher.
            let at = self.world.solids().position(push.slot);
            if at != push.from && !push.is_rider {
                push.goal = at + push.normal * push.normal.dot(push.goal - at);
            }
            let to;
            self.pushes.stuck.clear();
            (to, push.is_crushed) = self.give_way(&push, Vec2::ZERO);
            self.pushes.list.push(push);
            if to != self.world.solids().position(push.slot) {
                *self.pushes.counts.entry(push.slot).or_default() += 1;
                self.form_convoy(&[(push.slot, to)], true);
                self.move_convoy(1, true);
            }
        }
    }

    /// Who rides and who is pushed comes from where everything is before any of it moves. `takes_bodies` is off for
    /// heads that a shove has moved, with the bodies on them.
    fn form_convoy(&mut self, heads: &[(u32, Vec2)], takes_bodies: bool) {
        let Pushes { convoy, members, stuck, .. } = &mut *self.pushes;
        convoy.drain(..).for_each(|(slot, _)| _ = members.remove(&slot));
        convoy.extend(heads);
        members.extend(heads.iter().map(|head| head.0));
        stuck.clear();
        let mut next = 0;
        while let Some(&(floor, to)) = self.pushes.convoy.get(next) {
            let motion = to - self.world.solids().position(floor);
            for slot in self.near(floor, motion) {
                if takes_bodies || next >= heads.len() || !self.world.solids().is_body(slot) {
                    self.board(slot, floor, motion);
                }
            }
            next += 1;
        }
    }

    /// Takes out of the convoy each heap of bodies that may meet a body from outside it, and gives their pushes, which
    /// are listed from `first`. Carried by position they would have no mass, and nothing could hold them back. A heap
    /// that touches a riding character stays, since the character does not wait for it.
    fn loosen(&mut self, first: usize, step: Option<(&[u32], f64)>) -> Vec<Push> {
        let (world, Pushes { list, convoy, members, .. }) = (self.world.solids(), &mut *self.pushes);
        let is_body = |push: &&Push| world.is_body(push.slot);
        let Some(rider) = list[first..].iter().find(is_body) else { return Vec::new() };
        let (motion, (awake, dt)) = (rider.goal - world.position(rider.slot), step.unwrap_or_default());
        // All that a body may cover, as seen from the convoy and from the world.
        let reach = |slot: u32| {
            let bounds = world.bounds(slot);
            let fall = world.material(slot).acceleration(world.gravity(), world.force(slot));
            let way = bounds.swept(world.velocity(slot).unwrap_or_default() * dt).swept(fall * (dt * dt));
            way.swept(if members.contains(&slot) { motion } else { -motion }).grown(bounds.thickness() / 16.0)
        };
        let mut compared = 0;
        let mut around = |slot: u32| {
            let (mut found, region) = (SmallVec::<[u32; 16]>::new(), reach(slot));
            world.blockers_in(slot, Among::NotStatic, region, &mut |other| {
                found.extend(world.bounds(other).intersection(region).map(|_| other));
            });
            compared += found.len() as u64;
            found
        };
        let is_leader = |slot: u32| self.leaders.binary_search_by_key(&slot, |leader| leader.0).is_ok();
        let is_rider = |slot: u32| members.contains(&slot) && !is_leader(slot);
        let (mut met, mut links, mut all) = (Vec::new(), FxHashMap::<u32, Vec<u32>>::default(), Aabb::EMPTY);
        for &Push { slot, .. } in &list[first..] {
            all = all.union(reach(slot));
            for other in around(slot) {
                if is_rider(other) {
                    links.entry(slot).or_default().push(other);
                    links.entry(other).or_default().push(slot);
                } else if world.is_body(slot) && world.is_body(other) && !is_leader(other) {
                    met.push(slot);
                }
            }
        }
        for &slot in
            awake.iter().filter(|&&it| !members.contains(&it) && reach(it).intersection(all).is_some())
        {
            met.extend(around(slot).into_iter().filter(|&other| is_rider(other) && world.is_body(other)));
        }
        let (mut seen, mut loose) = (FxHashSet::default(), FxHashSet::default());
        for slot in met {
            let (mut heap, mut next) = (Vec::from_iter(seen.insert(slot).then_some(slot)), 0);
            while let Some(slot) = heap.get(next) {
                heap.extend(links.get(slot).into_iter().flatten().filter(|&&other| seen.insert(other)));
                next += 1;
            }
            if heap.iter().all(|&slot| world.is_body(slot)) {
                loose.extend(heap);
            }
        }
        convoy.retain(|(slot, _)| !(loose.contains(slot) && members.remove(slot)));
        let loose = list.extract_if(first.., |push| loose.contains(&push.slot)).collect();
        self.world.count(compared, 0);
        loose
    }

    /// Moves the convoy, and queues its pushes. Its first members are so many `heads`.
    fn move_convoy(&mut self, heads: usize, meets_bodies: bool) {
        let first = self.pushes.waiting.len();
        // What a character pushes may have no room to pass a push on, so its riders push nothing.
        let pushers = if self.yields { heads } else { self.pushes.convoy.len() };
        for index in 0..pushers {
            let (pusher, to) = self.pushes.convoy[index];
            let motion = to - self.world.solids().position(pusher);
            for slot in self.near(pusher, motion) {
                self.queue_push(slot, pusher, motion, meets_bodies || index >= heads);
            }
        }
        self.pushes.waiting[first..].reverse();
        let (pushers, followers) = self.pushes.convoy.split_at(pushers);
        for &(slot, to) in pushers {
            self.world.drift(slot, to);
        }
        let up = self.world.solids().up();
        for axis in [up.perp(), up] {
            let world = self.world.solids();
            let shift = |&(slot, to): &(u32, Vec2)| (slot, axis * axis.dot(to - world.position(slot)));
            let mut shifts = followers.iter().map(shift).collect();
            advance_each(self.world, &mut shifts);
        }
    }

    pub(super) fn is_under_leader(&self, slot: u32) -> bool {
        let is_leader = |slot: &u32| self.leaders.binary_search_by_key(slot, |leader| leader.0).is_ok();
        std::iter::successors(Some(slot), |&slot| self.world.solids().parent(slot))
            .any(|slot| is_leader(&slot))
    }

    /// The movable solids near the way of a family and not in the convoy, the foremost first, so that each makes
    /// room for the next.
    fn near(&mut self, slot: u32, motion: Vec2) -> SmallVec<[u32; 16]> {
        let (world, mut found) = (self.world.solids(), SmallVec::<[u32; 16]>::new());
        for member in world.family(slot) {
            let bounds = world.bounds(member).grown(1.0);
            world.blockers_along(member, Among::NotStatic, bounds, motion, &mut |other, _| {
                let is_free = !self.pushes.members.contains(&other) && !self.is_under_leader(other);
                found.extend((is_free && world.is_movable(other)).then_some(other));
            });
        }
        let behind = |slot: u32| -world.bounds(slot).center().dot(motion);
        sort_slots(&mut found, &|a, b| behind(a).total_cmp(&behind(b)));
        found.dedup();
        // Each is then tested, for riding or for being in the way.
        self.world.count(found.len() as u64, found.len() as u64);
        found
    }

    pub(super) fn push(
        &self,
        slot: u32,
        pusher: u32,
        (by, normal, point): (u32, Vec2, Vec2),
        goal: Vec2,
    ) -> Push {
        let (cause, time, is_rider, is_crushed, was_inside) = (self.leaders[0].0, 0.0, false, false, false);
        let from = self.world.solids().position(slot);
        Push { slot, by, cause, normal, point, time, is_rider, is_crushed, pusher, goal, from, was_inside }
    }

    /// Adds a collider to the convoy, if it rides on `floor`. Astride two, it keeps to the first that moves.
    fn board(&mut self, slot: u32, floor: u32, motion: Vec2) {
        let may_ride = self.pushes.floors.get(&slot).is_none_or(|&known| known == floor);
        let Some(footing) = may_ride.then(|| self.footing_on(slot, floor)).flatten() else { return };
        let goal = self.world.solids().position(slot) + motion;
        let push = Push { is_rider: true, ..self.push(slot, floor, footing, goal) };
        let (to, is_crushed) = self.give_way(&push, motion);
        let Pushes { list, floors, convoy, members, stuck, .. } = &mut *self.pushes;
        list.push(Push { is_crushed, ..push });
        floors.insert(slot, floor);
        convoy.push((slot, to));
        members.insert(slot);
        stuck.extend((to != goal).then_some(slot));
    }

    /// If a collider stands on the family of `floor`: on which member, the normal, and where.
    #[inline(never)]
    pub(super) fn footing_on(&self, slot: u32, floor: u32) -> Option<(u32, Vec2, Vec2)> {
        let world = self.world.solids();
        let ((ground, reach), is_floor) = (footing(world, slot), |other: u32| world.is_under(other, floor));
        // A body in a heap has sunk in a little, and may lie in a groove. It goes with what bears it most squarely.
        let best = best_support(world, slot);
        if let Some((by, normal)) = best.filter(|&(by, normal)| world.is_body(by) || !ground.is_level(normal))
        {
            let point = || world.bounds(slot).nearest(world.bounds(by).center());
            return is_floor(by).then(|| (by, normal, point()));
        }
        // Anything else rides only the one floor that its own move would name.
        let mover = Mover::new(world, slot, world.position(slot), &is_floor, false);
        let read =
            |landed: &Mover<'_>, face: Face| (landed.collider(&face), face.normal, landed.point(&face));
        let footing = ground.floor_within(&mover, reach, read).filter(|_| !mover.is_inside)?;
        let goes_along = |other: u32| is_floor(other) || self.is_under_leader(other);
        let is_rival = |other: u32| is_floor(other) || !world.is_movable(other);
        let named = ground.floor_within(&mover.filtered(&is_rival), reach, |all, face| all.collider(&face));
        named.is_none_or(goes_along).then_some(footing)
    }

    /// Queues what the motion of the family under `pusher` does to the collider in `slot`, if anything.
    #[inline(never)]
    fn queue_push(&mut self, slot: u32, pusher: u32, motion: Vec2, meets_bodies: bool) {
        let (world, count) = (self.world.solids(), self.pushes.counts.get(&slot).copied());
        // A shove has settled what its bodies do to other bodies, but not what their children do. In a character's
        // shove, other characters were walls.
        let is_settled = !meets_bodies && (self.yields || world.is_body(slot)) && world.is_body(pusher);
        if is_settled && world.family(pusher).len() == 1 {
            return;
        }
        let is_pusher = |other: u32| world.is_under(other, pusher) && !(is_settled && other == pusher);
        let (start, meets_bodies) = (world.position(slot), meets_bodies || is_settled);
        let mut mover = Mover::new(world, slot, start, &is_pusher, false);
        let push = if mover.is_inside {
            // Where each overlaps the rest, the motion would come to it by every way round. It is handed on once.
            let is_first = count.is_none() || self.is_under_leader(pusher);
            is_first.then(|| self.push_from_inside(&mover, pusher, motion)).flatten()
        } else if count.is_none_or(|count| count < MAX_PUSHES) && (meets_bodies || !world.is_body(slot)) {
            self.push_from_outside(&mut mover, pusher, motion)
        } else {
            None
        };
        drop(mover);
        if let Some(push) = push {
            self.pushes.counts.entry(slot).or_default();
            self.pushes.waiting.push(push);
        }
    }

    fn push_from_inside(&self, mover: &Mover<'_>, pusher: u32, motion: Vec2) -> Option<Push> {
        let world = self.world.solids();
        let is_around =
            |&other: &u32| mover.placed().overlaps_two_way(world.placed(other), world.one_way(other));
        let by = mover.solids_at(Aabb::default()).into_iter().find(is_around)?;
        let contact = mover.placed().contact(mover.solid(by))?;
        let shift = contact.normal * max(motion.dot(contact.normal), 0.0);
        let push = self.push(mover.slot, pusher, (by, contact.normal, contact.point), mover.position + shift);
        (shift != Vec2::ZERO).then_some(Push { was_inside: true, ..push })
    }

    /// Seen from the pusher, it is the other that moves, and slides.
    fn push_from_outside(&self, mover: &mut Mover<'_>, pusher: u32, motion: Vec2) -> Option<Push> {
        let (start, mut trajectory) = (self.world.solids().position(mover.slot), Trajectory::default());
        mover.slide(-motion, None, &mut trajectory);
        let (first, last) = (trajectory.hits.first()?.hit, trajectory.hits.last()?);
        let mut goal = mover.position + motion;
        for (moved, unmoved) in [(&mut goal.x, start.x), (&mut goal.y, start.y)] {
            *moved = if (*moved - unmoved).abs() < 1e-9 { unmoved } else { *moved };
        }
        let face = (last.slot, last.hit.normal, first.point + motion * first.time);
        (goal != start).then_some(Push { time: first.time, ..self.push(mover.slot, pusher, face, goal) })
    }

    /// Where a pushed collider gets to, and whether it is crushed there. What pushes it has yet to go `pending`.
    #[inline(never)]
    fn give_way(&self, push: &Push, pending: Vec2) -> (Vec2, bool) {
        let world = self.world.solids();
        let start = world.position(push.slot);
        let wish = push.goal - start;
        if !push.is_rider && wish.dot(push.normal) <= 0.0 {
            // Another has pushed it that far.
            return (start, false);
        }
        let is_pusher = |slot: u32| world.is_under(slot, push.pusher);
        let is_wall = |slot: u32| {
            let holds =
                !world.is_movable(world.root(slot)) || (push.is_rider && self.pushes.stuck.contains(&slot));
            holds && !is_pusher(slot) && !self.is_under_leader(slot)
        };
        let attempt = |wish: Vec2| {
            let (mut mover, mut trajectory) =
                (Mover::new(world, push.slot, start, &is_wall, false), Trajectory::default());
            let motion = mover.escape(wish, &mut trajectory);
            mover.slide(motion, Some(push.normal), &mut trajectory);
            let is_free = trajectory.hits.is_empty() && mover.position.distance(push.goal) < 1e-9;
            let end = if is_free { push.goal } else { mover.position };
            (RANGE.nearest(end), self.is_crushed(push, end, pending))
        };
        let first = attempt(wish);
        // A rider held by a wall can still rise along a slanted platform.
        let second = first.1.then(|| attempt(push.normal * wish.dot(push.normal)));
        second.filter(|second| !second.1).unwrap_or(first)
    }

    /// For one that has got only to `end`. It may have been scraped off the edge, and one-way sides let it through.
    pub(super) fn is_crushed(&self, push: &Push, end: Vec2, pending: Vec2) -> bool {
        let (world, shortfall) = (self.world.solids(), end - push.goal);
        let is_pusher = |slot: u32| world.is_under(slot, push.pusher);
        shortfall.dot(push.normal) < -TOLERANCE && {
            let mut left = Mover::new(world, push.slot, push.goal - pending, &is_pusher, true);
            push.was_inside || left.is_inside || left.advance(shortfall) < 1.0
        }
    }
}

/// The one of its [`supports`] that bears a body most squarely.
pub(crate) fn best_support(world: &dyn Solids, slot: u32) -> Option<(u32, Vec2)> {
    let rise = |support: &(u32, Vec2)| support.1.dot(world.up());
    supports(world, slot).max_by(|a, b| rise(a).total_cmp(&rise(b)).then(b.0.cmp(&a.0)))
}

/// What a body rests on by the record of contacts, each with its normal.
pub(crate) fn supports(world: &dyn Solids, slot: u32) -> impl Iterator<Item = (u32, Vec2)> {
    let pressed = world.contacts().of(slot).filter(move |contact| contact.is_pressed && world.is_body(slot));
    let faces =
        pressed.flat_map(move |contact| contact.normals(slot).map(move |it| (contact.other(slot), it)));
    faces.filter(|(_, normal)| normal.dot(world.up()) > NOISE)
}

/// What is a floor to a collider, and from how far, by the rules of its own last move.
pub(crate) fn footing(world: &dyn Solids, slot: u32) -> (Ground, f64) {
    let footing = world.footing(slot);
    (Ground::new(world.up(), footing.platformer()), footing.reach)
}
