//! `move_solid`: platforms that carry their riders and push what is in their way.

use super::Platformer;
use super::ground::Ground;
use super::mover::Mover;
use super::range::{RANGE, check_arrival};
use super::slide::Trail;
use super::touch::Face;
use crate::error::{Result, check};
use crate::key_map::KeyMap;
use crate::lean::Few;
use crate::limits::TOLERANCE;
use crate::math::{Aabb, Vec2, max};
use crate::order::Order;
use crate::world::{ColliderId, Footing, Journey, Scope, World};

/// A push is handed on through this many colliders in a row, and this many times in all. Past that they are
/// as immovable as walls.
const MAX_CHAIN: usize = 32;
const MAX_HANDED_ON: usize = 4096;

/// Whom a moving solid moved. Each list is in order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SolidMove {
    /// Those that stood on it, or on one of those.
    pub carried: Vec<ColliderId>,
    /// Those that were in its way, or in the way of one that it moved.
    pub pushed: Vec<ColliderId>,
    /// Those that had no room to give way. They are left touching the wall, and overlap what pushed them.
    pub crushed: Vec<ColliderId>,
}

/// One collider being moved by another.
#[derive(Clone, Copy)]
pub(super) struct Shove {
    pub slot: u32,
    /// The member of the moving family that it is against.
    pub by: u32,
    pub normal: Vec2,
    pub point: Vec2,
    /// The fraction of the motion at which they met.
    pub time: f64,
    pub is_rider: bool,
    pub is_crushed: bool,
    /// Where it would go if nothing else were in the way.
    goal: Vec2,
    was_inside: bool,
}

/// The shoves of one call.
#[derive(Default)]
pub(super) struct Shoves {
    pub list: Vec<Shove>,
    /// By slot: what each rider rides, and what pushed those that were inside it.
    floors: KeyMap,
    buried: KeyMap,
}

impl Shoves {
    pub fn clear(&mut self) {
        self.list.clear();
        self.floors.clear();
        self.buried.clear();
    }
}

pub(super) struct Carrier<'j> {
    journey: &'j mut Journey,
    shoves: &'j mut Shoves,
    /// The solid, what that is pushing, and so on.
    chain: Few<u32, 8>,
    handed_on: usize,
    /// In a step, the velocity of the platform.
    velocity: Option<Vec2>,
}

impl World {
    /// Moves a platform, a lift or a door. Nothing blocks it: it carries the solids that stand on it and pushes
    /// those in its way, unless they are static, and they do the same to others.
    pub fn move_solid(&mut self, collider: ColliderId, motion: impl Into<Vec2>) -> Result<SolidMove> {
        let (slot, motion) = (self.slot("collider", collider)?, check::motion("motion", motion)?);
        let to = check_arrival(self.state.store.hot(slot).position + motion)?;
        self.make_journey(false, |world, journey| {
            let mut shoves = Shoves::default();
            Carrier::new(journey, &mut shoves, None).carry_to(world, slot, to);
            world.find_meetings(journey, Scope::Travellers)?;
            let those = |which: fn(&Shove) -> bool| {
                world.sorted_handles(
                    shoves.list.iter().filter(|shove| which(shove)).map(|shove| shove.slot).collect(),
                )
            };
            let (carried, mut pushed) = (those(|shove| shove.is_rider), those(|shove| !shove.is_rider));
            pushed.retain(|collider| carried.binary_search(collider).is_err());
            Ok(SolidMove { carried, pushed, crushed: those(|shove| shove.is_crushed) })
        })
    }

    /// Whether other solids can carry and push it.
    pub(super) fn is_movable(&self, slot: u32) -> bool {
        !self.state.store.hot(slot).group.is_static() && self.state.store.parent(slot).is_none()
    }
}

impl<'j> Carrier<'j> {
    pub fn new(journey: &'j mut Journey, shoves: &'j mut Shoves, velocity: Option<Vec2>) -> Self {
        Self { journey, shoves, velocity, chain: Default::default(), handed_on: 0 }
    }

    /// It recurses along a chain, so the movers, which are large, are kept in frames of their own.
    pub fn carry_to(&mut self, world: &mut World, slot: u32, to: Vec2) {
        let motion = to - world.state.store.hot(slot).position;
        self.chain.push(slot);
        // Who rides and who is pushed comes from where everything is before anything moves.
        let first = self.shoves.list.len();
        if self.hands_on() {
            for other in self.near(world, slot, motion) {
                self.consider(world, other, slot, motion);
            }
        }
        self.journey.drift(world, slot, to);
        for index in first..self.shoves.list.len() {
            let shove = self.shoves.list[index];
            let (to, is_crushed) = self.give_way(world, &shove);
            self.shoves.list[index].is_crushed = is_crushed;
            if to != world.state.store.hot(shove.slot).position {
                self.handed_on += usize::from(self.chain.len() > 1);
                self.carry_to(world, shove.slot, RANGE.nearest(to));
            }
        }
        self.chain.pop();
    }

    /// Lists what the motion of `pusher` does to the collider in `slot`.
    fn consider(&mut self, world: &World, slot: u32, pusher: u32, motion: Vec2) {
        // Where each overlaps the rest, or stands on two, the motion would come to it by every way round. So it is
        // handed on only once to one that is inside, and a rider keeps to the first floor that moves.
        let (Shoves { list, floors, buried }, key) = (&mut *self.shoves, u64::from(slot));
        let is_first = self.chain.len() == 1;
        if !is_first && buried.contains_key(&key) {
            return;
        }
        let may_ride = floors.get(&key).is_none_or(|&floor| floor == pusher);
        let Some(shove) = plan(world, slot, pusher, motion, self.velocity, may_ride) else { return };
        if shove.is_rider || shove.was_inside {
            if shove.is_rider { floors } else { buried }.insert(key, pusher);
        } else if self.velocity.is_some() && is_first && world.state.store.is_body(slot) {
            // In a step, free bodies meet a platform by themselves.
            return;
        }
        list.push(shove);
    }

    fn hands_on(&self) -> bool {
        self.chain.len() <= MAX_CHAIN && self.handed_on <= MAX_HANDED_ON
    }

    /// The movable solids near the way of a family, the foremost first, so that each makes room for the next.
    fn near(&self, world: &World, slot: u32, motion: Vec2) -> Few<u32, 16> {
        let (store, mut found) = (&world.state.store, Few::<u32, 16>::new());
        for member in store.family(slot) {
            for group in world.movable_groups(member) {
                world.broad.cast(
                    group,
                    store.hot(member).bounds().grown(1.0),
                    motion,
                    &mut 1.0,
                    &mut |other, _| {
                        found.extend(
                            (world.is_movable(other) && !self.chain.contains(&other)).then_some(other),
                        );
                    },
                );
            }
        }
        let behind = |slot: u32| -store.hot(slot).bounds().center().dot(motion);
        found.order_by(|&a, &b| behind(a).total_cmp(&behind(b)).then(a.cmp(&b)));
        found.dedup();
        found
    }

    /// Where a shoved collider gets to, and whether it is crushed there. What pushed it has moved already.
    #[inline(never)]
    fn give_way(&self, world: &World, shove: &Shove) -> (Vec2, bool) {
        let (store, start) = (&world.state.store, world.state.store.hot(shove.slot).position);
        let wish = shove.goal - start;
        if !shove.is_rider && wish.dot(shove.normal) <= 0.0 {
            // Another has pushed it that far.
            return (start, false);
        }
        let is_pusher = |slot: u32| store.lineage(slot).any(|member| self.chain.contains(&member));
        let is_last = self.chain.len() >= MAX_CHAIN || self.handed_on >= MAX_HANDED_ON;
        // The last of a chain is stopped by the movable too, but is not thrown out of a heap that it was in all along.
        let holds = |slot: u32| is_last && !world.is_in_solid(store.placed(shove.slot), slot);
        let is_wall = |slot: u32| !is_pusher(slot) && (!world.is_movable(store.root(slot)) || holds(slot));
        let attempt = |wish: Vec2| {
            let (mut mover, mut trail) =
                (Mover::new(world, shove.slot, start, &is_wall, false), Trail::default());
            let motion = mover.escape(wish, &mut trail);
            mover.slide(motion, Some(shove.normal), &mut trail);
            let end = if trail.hits.is_empty() && mover.position.distance(shove.goal) < 1e-9 {
                shove.goal
            } else {
                mover.position
            };
            let shortfall = end - shove.goal;
            // It may have been scraped off the edge, and one-way sides let it through.
            let is_crushed = shortfall.dot(shove.normal) < -TOLERANCE
                && (shove.was_inside
                    || Mover::new(world, shove.slot, shove.goal, &is_pusher, true).advance(shortfall) < 1.0);
            (end, is_crushed)
        };
        let first = attempt(wish);
        // A rider held by a wall can still rise along a slanted platform.
        first
            .1
            .then(|| attempt(shove.normal * wish.dot(shove.normal)))
            .filter(|second| !second.1)
            .unwrap_or(first)
    }
}

/// What the motion of the family under `pusher` does to the collider in `slot`, if anything.
#[inline(never)]
fn plan(
    world: &World,
    slot: u32,
    pusher: u32,
    motion: Vec2,
    velocity: Option<Vec2>,
    may_ride: bool,
) -> Option<Shove> {
    let (store, start) = (&world.state.store, world.state.store.hot(slot).position);
    let is_pusher = |other: u32| store.lineage(other).any(|member| member == pusher);
    let mut mover = Mover::new(world, slot, start, &is_pusher, false);
    let shove = |by: u32, normal: Vec2, point: Vec2, goal: Vec2| Shove {
        slot,
        by,
        normal,
        point,
        time: 0.0,
        is_rider: false,
        is_crushed: false,
        goal,
        was_inside: false,
    };
    if mover.is_inside {
        let by = mover
            .solids_at(Aabb::default())
            .into_iter()
            .find(|&other| world.is_in_solid(mover.placed(), other))?;
        let contact = mover.placed().contact(mover.solid(by))?;
        let push = contact.normal * max(motion.dot(contact.normal), 0.0);
        return (push != Vec2::ZERO)
            .then(|| Shove { was_inside: true, ..shove(by, contact.normal, contact.point, start + push) });
    }
    // It rides only the one floor that its own move would name.
    let (ground, reach) = footing(world, slot);
    let goes_along = |floor: u32| {
        is_pusher(floor) || (!world.is_movable(floor) && velocity == Some(store.carried_velocity(floor)))
    };
    let ride = |landed: &Mover<'_>, face: Face| Shove {
        is_rider: true,
        ..shove(landed.collider(&face), face.normal, landed.point(&face), start + motion)
    };
    let is_floor = |other: u32| is_pusher(other) || !world.is_movable(other);
    if may_ride
        && let Some(ride) = ground.floor_within(&mover, reach, ride)
        && ground
            .floor_within(&mover.heeding(&is_floor), reach, |all, face| all.collider(&face))
            .is_none_or(goes_along)
    {
        return Some(ride);
    }
    // Seen from the pusher, it is the other that moves, and slides.
    let mut trail = Trail::default();
    mover.slide(-motion, None, &mut trail);
    let (first, last) = (trail.hits.first()?, trail.hits.last()?);
    let mut goal = mover.position + motion;
    for (moved, unmoved) in [(&mut goal.x, start.x), (&mut goal.y, start.y)] {
        *moved = if (*moved - unmoved).abs() < 1e-9 { unmoved } else { *moved };
    }
    let found = Shove {
        time: first.time,
        ..shove(last.collider.slot, last.normal, first.point + motion * first.time, goal)
    };
    (goal != start).then_some(found)
}

/// What is a floor to a collider, and from how far, by the rules of its own last move.
pub(super) fn footing(world: &World, slot: u32) -> (Ground, f64) {
    let Footing { rules, reach } = world.state.store.rare(slot).footing;
    let rules = rules.map(|(max_slope, step)| Platformer::new().max_slope(max_slope).step(step));
    (Ground::new(world.state.up, rules), reach)
}
