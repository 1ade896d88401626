//! What triggers and damage colliders meet along the paths of a [`Journey`].

use std::ops::ControlFlow;

use super::journey::Waypoint;
use super::{Change, EventKind, Flags, Journey, Meeting, Role, World};
use crate::broad::{key_slots, pair_key};
use crate::convex::{Block, Passage};
use crate::error::{Result, check};
use crate::limits::{NOISE, PROBE, TOLERANCE};
use crate::math::{Vec2, max, min};
use crate::narrow::{Cast, Hit, OneWays};
use crate::prefetch::prefetch;

/// With more travellers than this, one pass over whole groups costs less than a cast for each.
const FEW_TRAVELLERS: usize = 64;

/// With its change and its link, and the spare room of their lists.
const BYTES_PER_EVENT: u64 = 600;

/// Whose meetings to find.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// Those of the travellers, while all else stands still.
    Travellers,
    /// Everyone's. What has a velocity and is no traveller flies straight for this many seconds from where it
    /// is, and its box in the broad phase covers that already.
    Step(f64),
}

/// One collider's way through the call.
pub(super) struct Track<'j> {
    start: Vec2,
    waypoints: &'j [Waypoint],
    /// The waypoint passed last.
    last: (f64, Vec2),
}

impl<'j> Track<'j> {
    pub fn new(start: Vec2, waypoints: &'j [Waypoint]) -> Self {
        Self { start, waypoints, last: (0.0, Vec2::ZERO) }
    }

    /// Goes on to a time, and gives the shift there.
    pub fn advance(&mut self, time: f64) -> Vec2 {
        while let [waypoint, rest @ ..] = self.waypoints {
            if waypoint.time > time {
                return self
                    .last
                    .1
                    .lerp(waypoint.shift, (time - self.last.0) / (waypoint.time - self.last.0));
            }
            (self.last, self.waypoints) = ((waypoint.time, waypoint.shift), rest);
        }
        self.last.1
    }

    fn next_time(&self) -> f64 {
        self.waypoints.first().map_or(1.0, |waypoint| waypoint.time)
    }
}

/// A stretch of time in which both of a pair go straight, or the hubs of those that turn do.
pub(super) struct Leg {
    pub slots: [u32; 2],
    pub from: f64,
    pub to: f64,
    pub starts: [Vec2; 2],
    pub motions: [Vec2; 2],
}

/// Where two meet or part, in the world, and the relative motion there for a whole leg.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub hit: Hit,
    pub motion: Vec2,
}

impl Leg {
    /// For a cast that took the second to stand still.
    #[inline]
    fn touch(&self, Cast { hit, .. }: Cast, time: f64) -> Touch {
        Touch {
            hit: Hit { point: hit.point + self.motions[1] * time, ..hit },
            motion: self.motions[0] - self.motions[1],
        }
    }
}

/// Finds the changes of pairs, and keeps them apart from the paths that it reads.
pub(super) struct Finder<'w> {
    pub world: &'w World,
    pub journey: &'w Journey,
    scope: Scope,
    changes: Vec<Change>,
    passages: Vec<Passage>,
    tests: u64,
    /// The changes that only end a hit, and so are no events.
    silent: usize,
    /// How many changes memory is known to have room for, or else the refusal.
    room: Result<usize>,
}

impl World {
    /// Adds to a journey every hit, enter and exit on its paths. The travellers are where they end.
    pub(crate) fn find_meetings(&mut self, journey: &mut Journey, scope: Scope) -> Result<()> {
        let reports = |slot: u32| self.groups_met_by(slot).any(|(_, meeting)| meeting != Meeting::Block);
        if scope == Scope::Travellers && !journey.travellers.iter().any(|traveller| reports(traveller.slot)) {
            return Ok(());
        }
        if self.group_pairs().all(|(.., meeting)| meeting == Meeting::Block) {
            return Ok(());
        }
        journey.close_paths();
        // One family never meets itself, so alone it needs no boxes for its paths.
        let slots = || journey.travellers.iter().map(|traveller| traveller.slot);
        let widens =
            scope != Scope::Travellers || journey.has_several_leads() || slots().len() > FEW_TRAVELLERS;
        for slot in slots().filter(|&slot| widens && self.state.store.in_play(slot)) {
            let store = &self.state.store;
            self.broad.update(store.hot(slot).group.0, slot, journey.swept(store, slot).into());
        }
        let found = self.run_finder(journey, scope);
        for traveller in journey.travellers.iter().filter(|_| widens) {
            self.refit(traveller.slot);
        }
        found
    }

    fn run_finder(&self, journey: &mut Journey, scope: Scope) -> Result<()> {
        use std::mem::take;
        let (changes, passages, mut candidates) =
            (take(&mut journey.changes), take(&mut journey.passages), take(&mut journey.keys));
        let room = Ok(changes.capacity() / 2);
        let mut finder = Finder { world: self, journey, scope, changes, passages, tests: 0, silent: 0, room };
        let compared = if scope == Scope::Travellers && journey.travellers.len() <= FEW_TRAVELLERS {
            finder.by_casts(&mut candidates)
        } else {
            finder.by_groups()
        };
        let Finder { changes, passages, tests, room, .. } = finder;
        (journey.changes, journey.passages, journey.keys) = (changes, passages, candidates);
        journey.stats.exact_tests += tests;
        room?;
        journey.stats.candidate_pairs += compared.ok_or_else(|| self.too_many("events"))?;
        Ok(())
    }
}

/// Whether two blocks are well inside each other at both ends of a motion, and so all the way.
#[inline(always)]
fn lasts(difference: Block, motion: Vec2) -> bool {
    let inner = Block { radius: difference.radius - PROBE, ..difference };
    inner.holds_origin() & inner.shifted(-motion).holds_origin()
}

impl Finder<'_> {
    pub fn has_room(&mut self) -> ControlFlow<()> {
        let count = self.changes.len();
        if self.room.as_ref().is_ok_and(|&room| count > room) {
            self.room = check::room("world", 2 * count, BYTES_PER_EVENT, "events").map(|()| 2 * count);
        }
        if self.room.is_err() || count - self.silent > self.world.max_results {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Gives the number of candidates, unless there were too many changes.
    fn by_casts(&mut self, candidates: &mut Vec<u64>) -> Option<u64> {
        let (world, journey) = (self.world, self.journey);
        candidates.clear();
        for slot in journey.travellers.iter().map(|traveller| traveller.slot) {
            let (lead, bounds) = journey.extent(&world.state.store, slot);
            for (group, _) in world.groups_met_by(slot).filter(|(_, meeting)| *meeting != Meeting::Block) {
                let mut from = Vec2::ZERO;
                for waypoint in journey.path(lead) {
                    world.broad.cast(
                        group.0,
                        bounds.shifted(from),
                        waypoint.shift - from,
                        &mut 1.0,
                        &mut |other, _| {
                            candidates.push(pair_key(slot, other));
                        },
                    );
                    from = waypoint.shift;
                }
            }
            let links = world.state.links.of(slot);
            candidates.extend(links.map(|link| pair_key(link.slots[0], link.slots[1])));
        }
        candidates.sort_unstable();
        candidates.dedup();
        for (a, b) in candidates.iter().map(|&key| key_slots(key)) {
            self.pair(a, b, world.state.links.contains(a, b));
            self.has_room().continue_value()?;
        }
        Some(candidates.len() as u64)
    }

    /// The same by whole groups. Linked pairs may have been teleported apart, so they are taken from the links.
    fn by_groups(&mut self) -> Option<u64> {
        let (world, is_step) = (self.world, self.scope != Scope::Travellers);
        let (store, links) = (&world.state.store, &world.state.links);
        let counts =
            |a: u32, b: u32| is_step || (store.hot(a).flags | store.hot(b).flags) & Flags::TRAVELLING != 0;
        for link in links.all().filter(|link| counts(link.slots[0], link.slots[1])) {
            self.pair(link.slots[0], link.slots[1], true);
        }
        self.has_room().continue_value()?;
        let groups = world.group_pairs().filter(|(.., meeting)| *meeting != Meeting::Block);
        world.join(groups.map(|(a, b, _)| (a, b)), &mut |candidates| {
            store.each_pair(candidates, |a, b| {
                if counts(a, b) && !links.contains(a, b) {
                    self.pair(a, b, false);
                }
            });
            self.has_room()
        })
    }

    /// Most links are of two plain blocks, and last.
    #[inline(always)]
    fn pair(&mut self, a: u32, b: u32, linked: bool) {
        let store = &self.world.state.store;
        let (first, second) = (store.hot(a), store.hot(b));
        let is_plain = first.flags & second.flags & Flags::BLOCK != 0
            && (first.flags | second.flags) & (Flags::EXCEPTED | Flags::TRAVELLING | Flags::ONE_WAY) == 0;
        if is_plain && linked {
            let difference = Block::difference(first.block, first.position, second.block, second.position);
            if lasts(difference, self.flight(a) - self.flight(b)) {
                self.tests += 1;
                return;
            }
        }
        self.follow_pair(a, b, linked);
    }

    /// The motion of what is no traveller.
    #[inline(always)]
    fn flight(&self, slot: u32) -> Vec2 {
        match (self.scope, self.world.state.store.velocity(slot)) {
            (Scope::Step(dt), Some(velocity)) => velocity * dt,
            _ => Vec2::ZERO,
        }
    }

    fn follow_pair(&mut self, a: u32, b: u32, mut linked: bool) {
        let store = &self.world.state.store;
        if store.are_excepted(a, b) {
            return;
        }
        self.tests += 1;
        let rank = |slot: u32| (std::cmp::Reverse(store.hot(slot).group.role() as u8), slot);
        let slots = if rank(a) < rank(b) { [a, b] } else { [b, a] };
        let (first, second) = (store.hot(slots[0]), store.hot(slots[1]));
        let travels = [first.is(Flags::TRAVELLING), second.is(Flags::TRAVELLING)];
        let flights = [self.flight(slots[0]), self.flight(slots[1])];
        if travels == [false; 2] {
            let starts = [first.position, second.position];
            self.leg(&Leg { slots, from: 0.0, to: 1.0, starts, motions: flights }, &mut linked);
        } else {
            self.legs(slots, travels, flights, linked);
        }
    }

    #[inline(never)]
    fn legs(&mut self, slots: [u32; 2], travels: [bool; 2], flights: [Vec2; 2], mut linked: bool) {
        let (store, journey) = (&self.world.state.store, self.journey);
        let ends = flights.map(|flight| [Waypoint::end(flight)]);
        let hubs = slots.map(|slot| journey.hub(store, slot));
        let mut tracks = [0, 1].map(|side| {
            let slot = hubs[side].unwrap_or(slots[side]);
            let (start, waypoints) = match travels[side] {
                true => (journey.start(slot), journey.path(slot)),
                false => (store.hot(slot).position, &ends[side][..]),
            };
            Track::new(start, waypoints)
        });
        let (mut from, mut before) = (0.0, tracks.each_mut().map(|track| track.advance(0.0)));
        while from < 1.0 {
            let to = min(tracks[0].next_time(), tracks[1].next_time());
            let after = tracks.each_mut().map(|track| track.advance(to));
            let starts = [0, 1].map(|side| tracks[side].start + before[side]);
            let leg = Leg { slots, from, to, starts, motions: [0, 1].map(|side| after[side] - before[side]) };
            if hubs == [None; 2] {
                self.leg(&leg, &mut linked);
            } else {
                self.turning_leg(&leg, &mut linked);
            }
            (from, before) = (to, after);
        }
    }

    /// Notes how a pair comes together and parts during a leg. Overlap decides; the times are those of touching.
    #[inline]
    fn leg(&mut self, leg: &Leg, linked: &mut bool) {
        let (store, [a, b]) = (&self.world.state.store, leg.slots);
        let (hot_a, hot_b, motion) = (store.hot(a), store.hot(b), leg.motions[0] - leg.motions[1]);
        if hot_a.flags & hot_b.flags & Flags::BLOCK == 0 || hot_b.is(Flags::ONE_WAY) {
            return self.general_leg(leg, linked);
        }
        let difference = Block::difference(hot_a.block, leg.starts[0], hot_b.block, leg.starts[1]);
        if *linked && lasts(difference, motion) {
            return;
        }
        let passage = Passage::through(difference, motion).filter(|passage| passage.overlapping.enter < 1.0);
        if passage.is_some() || *linked {
            self.follow(leg, passage.as_slice(), linked, |_| {
                Cast::of_blocks(hot_a.block, leg.starts[0], motion, hot_b.block, leg.starts[1], passage?)
            });
        }
    }

    fn general_leg(&mut self, leg: &Leg, linked: &mut bool) {
        let (store, [a, b]) = (&self.world.state.store, leg.slots);
        let (first, second) = (store.placed_at(a, leg.starts[0]), store.placed_at(b, leg.starts[1]));
        let (motion, is_hit) = (leg.motions[0] - leg.motions[1], store.hot(a).group.role() == Role::Damage);
        let one_ways = if is_hit { store.one_ways(b) } else { OneWays::Solid };
        if is_hit && !*linked && self.world.is_last_hit(a, b) {
            if let Some(cast) = first.sweep(motion, second, one_ways).filter(|cast| cast.overlap_time < 1.0) {
                self.begin(leg, cast.hit.time, cast.hit.started_inside, Some(leg.touch(cast, cast.hit.time)));
                *linked = true;
            }
            return;
        }
        let mut passages = std::mem::take(&mut self.passages);
        first.crossings(motion, second, one_ways, &mut passages);
        self.follow(leg, &passages, linked, |from| {
            first.shifted(motion * from).sweep(motion, second, one_ways)
        });
        self.passages = passages;
    }

    /// `cast_from` sweeps the pair from a time at which it is apart, or from the start.
    #[inline]
    fn follow(
        &mut self,
        leg: &Leg,
        passages: &[Passage],
        linked: &mut bool,
        cast_from: impl Fn(f64) -> Option<Cast>,
    ) {
        // Rounding must not part a pair between one leg and the next, nor bring back one that has just parted.
        let goes_on = passages
            .first()
            .is_some_and(|passage| passage.touching.enter <= 0.0 && passage.overlapping.enter < 1.0);
        if *linked && !goes_on {
            self.end(leg, None, || None);
            *linked = false;
        }
        let (length, mut apart) = ((leg.motions[0] - leg.motions[1]).length(), None);
        for passage in passages.iter().take_while(|passage| passage.overlapping.enter < 1.0) {
            let is_leaving = passage.starts_inside() && passage.overlapping.exit * length < NOISE;
            if !(*linked || is_leaving && length > TOLERANCE) {
                let time = max(passage.touching.enter, 0.0);
                let cast = cast_from(apart.map_or(0.0, |exit| (exit + time) / 2.0));
                self.begin(leg, time, passage.starts_inside(), cast.map(|cast| leg.touch(cast, time)));
                *linked = true;
            }
            let exit = min(passage.touching.exit, 1.0);
            if *linked && passage.overlapping.exit <= 1.0 {
                self.end_straight(leg, exit);
                *linked = false;
            }
            apart = Some(exit);
        }
    }

    pub fn begin(&mut self, leg: &Leg, time: f64, was_so: bool, touch: Option<Touch>) {
        let is_hit = self.world.state.store.hot(leg.slots[0]).group.role() == Role::Damage;
        // Its count of hits will be wanted when the change takes effect.
        prefetch(&self.world.state.store.cold, leg.slots[0] as usize);
        self.world.state.store.prefetch(leg.slots[0]);
        self.note(if is_hit { EventKind::Hit } else { EventKind::Enter }, leg, time, was_so, touch);
    }

    fn end_straight(&mut self, leg: &Leg, time: f64) {
        let (store, [a, b], motion) = (&self.world.state.store, leg.slots, leg.motions[0] - leg.motions[1]);
        self.end(leg, Some(time), || {
            // Where they part is where they would meet on the way back.
            let (first, second) =
                (store.placed_at(a, leg.starts[0] + motion * time), store.placed_at(b, leg.starts[1]));
            Some(leg.touch(first.sweep(-motion.try_normalize()?, second, OneWays::Solid)?, time))
        });
    }

    /// With no time, they were apart when the leg began.
    pub fn end(&mut self, leg: &Leg, time: Option<f64>, touch: impl FnOnce() -> Option<Touch>) {
        let is_event = self.world.state.store.hot(leg.slots[0]).group.role() == Role::Trigger;
        self.silent += usize::from(!is_event);
        self.note(EventKind::Exit, leg, time.unwrap_or(0.0), time.is_none(), is_event.then(touch).flatten());
    }

    /// `was_so` says that the change needed no motion. At the start of a step it is then an earlier call's doing.
    fn note(&mut self, kind: EventKind, leg: &Leg, time: f64, was_so: bool, touch: Option<Touch>) {
        let (world, [a, b]) = (self.world, leg.slots);
        let mut change = match touch {
            Some(Touch { hit, .. }) => {
                Change { part: hit.part, ..world.parting_at(a, b, hit.point, hit.normal) }
            }
            // The end of a hit is no event, and needs no place.
            None if kind == EventKind::Exit && world.state.store.hot(a).group.role() != Role::Trigger => {
                world.parting_at(a, b, Vec2::ZERO, Vec2::UP)
            }
            None => world.parting(a, b),
        };
        (change.kind, change.time) = (kind, min(leg.from + (leg.to - leg.from) * time, leg.to));
        if let Scope::Step(dt) = self.scope {
            let seconds = (leg.to - leg.from) * dt;
            if seconds > 1e-12
                && leg.slots.iter().any(|&slot| world.state.store.hot(slot).is(Flags::TRAVELLING))
            {
                change.velocity =
                    touch.map_or(leg.motions[0] - leg.motions[1], |touch| touch.motion) / seconds;
            }
            change.call = (was_so && leg.from == 0.0).then(|| self.journey.cause(world, a, b));
        }
        self.changes.push(change);
    }
}
