//! Bodies that are pushed by position, and the heaps that they push in turn.
//!
//! This is position projection, as in Müller's position based dynamics. The push is cut into slices too short for one
//! body to pass another. In each, a body that has moved hands its overlaps on to its neighbours, and takes back what a
//! wall keeps them from taking. So a row goes along in one pass, and a heap flows to where there is room.
//!
//! Where the game has put many bodies on one spot, each overlaps all the rest, and their overlaps would go round without
//! end. Such *crowded* bodies do not push each other. They are swept together, and left for the steps to part.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::carry::{Push, Pusher, best_support};
use super::mover::Mover;
use super::slide::Trajectory;
use crate::limits::{NOISE, PROBE, TOLERANCE};
use crate::math::{Aabb, Vec2, max, min};
use crate::range::RANGE;
use crate::solids::{Among, Solids};

/// As shares of a body's thickness: the most that it sinks into another or goes in a slice, and an overlap that is
/// too small to hand on.
const MAX_DEPTH: f64 = 1.0 / 4.0;
const SLOP: f64 = 1.0 / 1024.0;
/// The most that a character's push adds to an overlap, where the room runs out.
const MAX_YIELDING_DEPTH: f64 = 1.0 / 64.0;
const MAX_SLICES: f64 = 1024.0;
/// How often one body hands on its overlaps in a slice. Where there is no room they would go round for ever.
const MAX_VISITS: u32 = 32;
/// A body that is too deep in this many others is crowded.
const CROWD: usize = 4;
/// The slope by which a jammed ball is pushed off its line.
const FLAW: f64 = 1.0 / 8.0;

/// A body that the shove has reached.
#[derive(Clone)]
struct Member {
    /// Where it began the shove, and the slice.
    start: Vec2,
    checkpoint: Vec2,
    /// Its own pushes, and the one that last came to it through others, by their indexes.
    pushes: SmallVec<[usize; 2]>,
    source: usize,
    /// The push that reports it, if it has none of its own.
    report: Option<Push>,
    visits: u32,
    is_queued: bool,
    is_crowded: bool,
}

/// One of the pushes that begin a shove. Its body is kept ahead of a plane, which ends at the goal.
struct Front {
    push: Push,
    normal: Vec2,
    /// False for a rider that its floor only takes along, and once it is found to have no room.
    is_firm: bool,
    is_blocked: bool,
}

struct Shove<'s, 'p> {
    pusher: &'s mut Pusher<'p>,
    fronts: Vec<Front>,
    /// The heads of the families that push, in order.
    heads: Vec<u32>,
    members: FxHashMap<u32, Member>,
    /// The slots of the members, as they were reached.
    order: Vec<u32>,
    queue: VecDeque<u32>,
    /// How far the planes are from their goals at the end of this slice.
    to_go: f64,
    /// How far they go in each.
    slice: f64,
}

fn thickness(world: &dyn Solids, slot: u32) -> f64 {
    max(world.placed(slot).shape.local_bounds().thickness(), PROBE)
}

/// What the depth of two bodies in each other is a share of.
fn lesser_thickness(world: &dyn Solids, a: u32, b: u32) -> f64 {
    min(thickness(world, a), thickness(world, b))
}

impl Pusher<'_> {
    /// Lists what these pushes of bodies come to, and gives where each body that they move is to go.
    pub(super) fn shove(&mut self, pushes: Vec<Push>) -> Vec<(u32, Vec2)> {
        let (members, order, queue) = Default::default();
        let mut shove = Shove {
            pusher: self,
            fronts: Vec::new(),
            heads: Vec::new(),
            members,
            order,
            queue,
            to_go: 0.0,
            slice: 0.0,
        };
        let (mut travel, mut least) = (0.0, f64::INFINITY);
        for (index, push) in pushes.into_iter().enumerate() {
            let world = shove.world();
            let wish = push.goal - world.position(push.slot);
            (travel, least) = (max(travel, wish.length()), min(least, thickness(world, push.slot)));
            let way = world.bounds(push.slot).swept(wish);
            world.blockers_in(push.slot, Among::NotStatic, way, &mut |other| {
                if world.is_body(other) && world.bounds(other).intersection(way).is_some() {
                    least = min(least, thickness(world, other));
                }
            });
            let is_on_body = push.is_rider && world.is_body(push.pusher);
            let is_firm = !is_on_body && !shove.pusher.yields && wish.dot(push.normal) > 0.0;
            let normal = wish.try_normalize().filter(|_| !push.is_rider).unwrap_or(push.normal);
            shove.heads.extend((!is_on_body).then_some(push.pusher));
            shove.fronts.push(Front { push, normal, is_firm, is_blocked: false });
            shove.member(push.slot).pushes.push(index);
        }
        shove.heads.sort_unstable();
        let slices = (travel / (MAX_DEPTH * least)).ceil().clamp(1.0, MAX_SLICES);
        shove.slice = travel / slices;
        for left in (0..slices as u32).rev() {
            shove.to_go = travel * f64::from(left) / slices;
            shove.run_slice(slices);
            if shove.pusher.yields && shove.fronts.iter().all(|front| front.is_blocked) {
                break;
            }
        }
        shove.finish()
    }
}

impl Shove<'_, '_> {
    fn world(&self) -> &dyn Solids {
        self.pusher.world.solids()
    }

    fn member(&mut self, slot: u32) -> &mut Member {
        let start = self.world().position(slot);
        let is_crowded = !self.members.contains_key(&slot) && self.is_crowded(slot);
        self.members.entry(slot).or_insert_with(|| {
            self.order.push(slot);
            let (pushes, source, report, visits, is_queued) = Default::default();
            Member { start, checkpoint: start, pushes, source, report, visits, is_queued, is_crowded }
        })
    }

    fn is_crowded(&self, slot: u32) -> bool {
        let (world, others) = (self.world(), self.bodies_in(slot, self.world().bounds(slot)));
        let is_deep = |&&other: &&u32| {
            let size = lesser_thickness(world, slot, other);
            world.placed(slot).contact(world.placed(other)).is_some_and(|it| it.depth > MAX_DEPTH * size)
        };
        others.iter().filter(is_deep).nth(CROWD - 1).is_some()
    }

    fn start(&self, slot: u32) -> Vec2 {
        self.members.get(&slot).map_or_else(|| self.world().position(slot), |member| member.start)
    }

    /// A push that would sink bodies too deep has no room. The slice is then made again without it.
    fn run_slice(&mut self, slices: f64) {
        loop {
            for index in 0..self.fronts.len() {
                let front @ &Front { push, normal, is_blocked, .. } = &self.fronts[index];
                let behind = self.shortfall(front) - self.to_go;
                if push.is_rider && !is_blocked {
                    self.nudge(push.slot, (push.goal - self.start(push.slot)) / slices, None, index);
                } else if self.pusher.yields && !is_blocked && behind > 0.0 {
                    self.nudge(push.slot, normal * min(behind, self.slice), Some(normal), index);
                }
            }
            self.advance_planes();
            while let Some(slot) = self.queue.pop_front() {
                self.visit(slot);
            }
            self.advance_planes();
            self.queue.clear();
            let jammed = self.jammed();
            for &slot in &self.order {
                let Some(member) = self.members.get_mut(&slot) else { continue };
                (member.visits, member.is_queued) = (0, false);
                if jammed.is_empty() {
                    member.checkpoint = self.pusher.world.solids().position(slot);
                } else {
                    self.pusher.world.drift(slot, member.checkpoint);
                }
            }
            if jammed.is_empty() {
                return self.give_up_where_held();
            }
            for index in jammed {
                (self.fronts[index].is_firm, self.fronts[index].is_blocked) = (false, true);
            }
        }
    }

    /// A push that yields ends once its body has fallen a whole slice behind.
    fn give_up_where_held(&mut self) {
        for index in (0..self.fronts.len()).filter(|_| self.pusher.yields) {
            self.fronts[index].is_blocked |= self.shortfall(&self.fronts[index]) - self.to_go >= self.slice;
        }
    }

    fn advance_planes(&mut self) {
        (0..self.fronts.len()).for_each(|index| self.keep_ahead(index));
    }

    /// How far the body of a push is from the end of its plane's way.
    fn shortfall(&self, front: &Front) -> f64 {
        (front.push.goal - self.world().position(front.push.slot)).dot(front.normal)
    }

    fn keep_ahead(&mut self, index: usize) {
        let front @ &Front { push, normal, is_firm, is_blocked } = &self.fronts[index];
        let behind = self.shortfall(front) - self.to_go;
        if is_firm && behind > 0.0 {
            self.nudge(push.slot, normal * behind, Some(normal), index);
        }
        // The plane stands for the pusher only near the goal, and the body may have been moved aside.
        let world = self.world();
        if self.to_go == 0.0 && is_firm && !is_blocked && !push.was_inside {
            let (own, solid) = (world.placed(push.slot), world.placed(push.by));
            let is_clear = self.shortfall(&self.fronts[index]) > TOLERANCE
                || !own.overlaps_two_way(solid, world.one_way(push.by));
            if let Some(out) = (!is_clear).then(|| own.contact(solid)).flatten() {
                self.nudge(push.slot, out.normal * out.depth, Some(out.normal), index);
            }
        }
    }

    /// Slides a body along the walls, and gives how far it went. What pushes is a wall too, once the body is ahead of it.
    fn nudge(&mut self, slot: u32, motion: Vec2, pace: Option<Vec2>, source: usize) -> Vec2 {
        let own = self.member(slot).pushes.clone();
        let (world, own) = (self.world(), own.iter().map(|&index| &self.fronts[index]));
        let is_wall = |other: u32| {
            let is_coming = |front: &Front| {
                !self.pusher.yields
                    && world.is_under(other, front.push.pusher)
                    && (front.push.was_inside || self.shortfall(front) > NOISE)
            };
            let root = world.root(other);
            (!world.is_movable(root)
                || (self.pusher.yields && !world.is_body(root))
                || self.heads.binary_search(&root).is_ok()
                || self.pusher.is_under_leader(other))
                && !own.clone().any(is_coming)
        };
        let (from, mut trajectory) = (world.position(slot), Trajectory::default());
        let mut mover = Mover::new(world, slot, from, &is_wall, false);
        let motion = mover.escape(motion, &mut trajectory);
        mover.slide(motion, pace, &mut trajectory);
        let goal = own.clone().map(|front| front.push.goal).find(|goal| goal.distance(mover.position) < 1e-9);
        let to = RANGE.nearest(goal.filter(|_| trajectory.hits.is_empty()).unwrap_or(mover.position));
        drop(mover);
        self.pusher.world.count(0, 1);
        if to != from {
            self.pusher.world.drift(slot, to);
            let member = self.member(slot);
            member.source = source;
            if member.visits < MAX_VISITS && !std::mem::replace(&mut member.is_queued, true) {
                self.queue.push_back(slot);
            }
        }
        to - from
    }

    /// The bodies that one may push or has borne in this slice, in order.
    fn neighbours(&mut self, slot: u32) -> SmallVec<[u32; 16]> {
        let Member { checkpoint, is_crowded, .. } = self.members[&slot];
        let back = checkpoint - self.world().position(slot);
        let mut found = self.bodies_in(slot, self.world().bounds(slot).swept(back).grown(PROBE));
        self.pusher.world.count(found.len() as u64, found.len() as u64);
        found.retain(|other| !(is_crowded && self.member(*other).is_crowded));
        found
    }

    fn bodies_in(&self, slot: u32, region: Aabb) -> SmallVec<[u32; 16]> {
        let (world, mut found) = (self.world(), SmallVec::<[u32; 16]>::new());
        world.blockers_in(slot, Among::NotStatic, region, &mut |other| {
            let is_free = world.is_body(other) && self.heads.binary_search(&other).is_err();
            let is_near = world.bounds(other).intersection(region).is_some();
            found.extend((is_free && is_near && !self.pusher.is_under_leader(other)).then_some(other));
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    /// For two bodies that overlap more than they did before the shove: the normal toward the second, the depth as
    /// a share of the smaller's thickness, and the length by which it has grown.
    fn overlap(&self, slot: u32, other: u32) -> Option<(Vec2, f64, f64)> {
        let world = self.world();
        let size = lesser_thickness(world, slot, other);
        let gone = |slot: u32| world.position(slot) - self.start(slot);
        // No overlap grows by more than the one has moved past the other.
        if gone(slot).distance(gone(other)) <= SLOP * size {
            return None;
        }
        let contact = world.placed(other).contact(world.placed(slot))?;
        let before =
            world.placed_at(other, self.start(other)).contact(world.placed_at(slot, self.start(slot)));
        let before = before.map_or(0.0, |it| it.depth);
        let passes = |slot: u32, normal: Vec2| {
            let side = world.one_way(slot).map(|side| world.placed(slot).at.rotation.apply(side));
            side.is_some_and(|side| side.dot(normal) < NOISE || before > MAX_DEPTH * size)
        };
        let is_solid = !passes(slot, contact.normal) && !passes(other, -contact.normal);
        let added = contact.depth - before;
        (is_solid && added > SLOP * size).then_some((contact.normal, contact.depth / size, added))
    }

    fn visit(&mut self, slot: u32) {
        self.member(slot).pushes.clone().into_iter().for_each(|index| self.keep_ahead(index));
        let member = self.member(slot);
        (member.visits, member.is_queued) = (member.visits + 1, false);
        let Member { visits, source, checkpoint, .. } = *member;
        for other in self.neighbours(slot) {
            if visits == 1 {
                self.take_along(other, slot, self.world().position(slot) - checkpoint, source);
            }
            let Some((normal, _, added)) = self.overlap(slot, other) else { continue };
            self.report(other, slot, normal, false);
            // A straight row of balls between two walls would buckle at the least flaw, so it is given one.
            let is_round = |slot: u32| self.world().placed(slot).shape.is_round();
            let buckles = visits > MAX_VISITS / 2 && is_round(slot) && is_round(other);
            let aside = normal.perp() * normal.perp().dot(self.world().up()).signum();
            let way = if buckles { normal + aside * FLAW } else { normal };
            // A character keeps its speed on a slope, and so must the row ahead of it.
            let pace = self.pusher.yields.then_some(normal);
            let left = added - self.nudge(other, way * added, pace, source).dot(normal);
            if left > NOISE {
                self.nudge(slot, normal * -left, None, source);
            }
        }
    }

    /// A body that lies flat on another goes at least as far as that has, if it can.
    fn take_along(&mut self, slot: u32, floor: u32, motion: Vec2, source: usize) {
        let world = self.world();
        let is_flat = |&(by, normal): &(u32, Vec2)| by == floor && normal.dot(world.up()) > 1.0 - NOISE;
        let Some((_, normal)) = best_support(world, slot).filter(is_flat) else { return };
        let gone = self.members.get(&slot).map_or(Vec2::ZERO, |it| world.position(slot) - it.checkpoint);
        let Some(direction) = motion.try_normalize() else { return };
        let lag = (motion - gone).dot(direction);
        if lag > NOISE {
            self.report(slot, floor, normal, true);
            self.nudge(slot, direction * lag, None, source);
        }
    }

    fn report(&mut self, slot: u32, by: u32, normal: Vec2, is_rider: bool) {
        let point = self.world().bounds(slot).nearest(self.world().bounds(by).center());
        let push = Push { is_rider, ..self.pusher.push(slot, by, (by, normal, point), Vec2::ZERO) };
        self.member(slot).report.get_or_insert(push);
    }

    /// The pushes that have sunk a body too deep in another.
    fn jammed(&mut self) -> Vec<usize> {
        let mut jammed = Vec::new();
        for index in 0..self.order.len() {
            let slot = self.order[index];
            let Member { checkpoint, source, .. } = self.members[&slot];
            if self.world().position(slot) != checkpoint && !self.fronts[source].is_blocked {
                let others = self.neighbours(slot);
                let is_deep = |&other: &u32| {
                    let size = lesser_thickness(self.world(), slot, other);
                    self.overlap(slot, other).is_some_and(|(_, depth, added)| {
                        depth > MAX_DEPTH || (self.pusher.yields && added > MAX_YIELDING_DEPTH * size)
                    })
                };
                jammed.extend(others.iter().any(is_deep).then_some(source));
            }
        }
        jammed
    }

    /// Puts the bodies back, since who rides on them comes from where they were.
    fn finish(self) -> Vec<(u32, Vec2)> {
        let Self { pusher, fronts, members, order, .. } = self;
        for Front { push, .. } in fronts {
            let world = pusher.world.solids();
            if pusher.yields && world.position(push.slot) == members[&push.slot].start {
                continue;
            }
            let is_firm = !(pusher.yields || (push.is_rider && world.is_body(push.pusher)));
            // One that the heap has moved aside, or round a corner, has found room. One that is passed has not.
            let end = world.position(push.slot);
            let is_aside = (end - push.goal).dot(push.normal) < 0.0
                && !world.placed(push.slot).overlaps_two_way(world.placed(push.by), world.one_way(push.by))
                && push.goal.distance(end) < MAX_DEPTH * thickness(world, push.slot);
            let is_crushed = is_firm && !is_aside && pusher.is_crushed(&push, end, Vec2::ZERO);
            pusher.pushes.list.push(Push { is_crushed, ..push });
        }
        let mut moves = Vec::new();
        for slot in order {
            let (member, to) = (&members[&slot], pusher.world.solids().position(slot));
            if to != member.start {
                pusher.pushes.list.extend(member.report.filter(|_| member.pushes.is_empty()));
                pusher.world.drift(slot, member.start);
                moves.push((slot, to));
            }
        }
        moves
    }
}
