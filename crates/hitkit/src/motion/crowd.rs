//! Pushing apart solids that overlap, without pushing any through a wall.

use super::mover::Mover;
use super::range::RANGE;
use super::response::share;
use super::slide::Trail;
use crate::error::Result;
use crate::limits::TOLERANCE;
use crate::math::Vec2;
use crate::order::Order;
use crate::world::{ColliderId, Journey, Scope, World, key_slots, pair_key};

/// Each push may make new overlaps. What this many rounds leave, the next call takes up.
const ROUNDS: usize = 4;
/// Turning by this again and again never repeats a direction, and leaves no wide gap.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

impl World {
    /// Pushes apart those of these solids that overlap each other, the lighter the farther, and gives how many
    /// pairs did. Steps do this for bodies; this is for crowds that the game moves itself.
    ///
    /// All other solids are walls, which nobody is pushed into or through. A tight crowd takes a few calls to
    /// spread. Colliders that are static, children or not solid are left alone.
    pub fn separate(&mut self, colliders: &[ColliderId]) -> Result<usize> {
        let slots = colliders
            .iter()
            .enumerate()
            .map(|(index, &id)| self.slot("colliders", id).map_err(|error| error.at(index)));
        let mut slots = slots.collect::<Result<Vec<u32>>>()?;
        slots.retain(|&slot| self.is_movable(slot));
        slots.order();
        slots.dedup();
        self.make_journey(false, |world, journey| {
            let is_member = |_: &Self, slot: u32| slots.binary_search(&slot).is_ok();
            let mut pairs = Vec::new();
            world.overlapping_members(&slots, &is_member, &mut pairs)?;
            let count = pairs.len();
            world.spread(journey, &slots, &is_member, &mut pairs)?;
            world.find_meetings(journey, Scope::Travellers).map(|()| count)
        })
    }

    /// `pairs` holds those that overlap, from [`overlapping_members`](Self::overlapping_members).
    pub(super) fn spread(
        &mut self,
        journey: &mut Journey,
        members: &[u32],
        is_member: &dyn Fn(&Self, u32) -> bool,
        pairs: &mut Vec<u64>,
    ) -> Result<()> {
        for round in 0..ROUNDS {
            if round > 0 && !pairs.is_empty() {
                self.overlapping_members(members, is_member, pairs)?;
            }
            for &key in pairs.iter() {
                self.part(journey, key_slots(key), is_member);
            }
        }
        Ok(())
    }

    pub(super) fn overlapping_members(
        &self,
        members: &[u32],
        is_member: &dyn Fn(&Self, u32) -> bool,
        pairs: &mut Vec<u64>,
    ) -> Result<()> {
        let store = &self.state.store;
        pairs.clear();
        for &slot in members.iter().filter(|&&slot| store.one_way(slot).is_none()) {
            for group in self.movable_groups(slot) {
                self.broad.query(group, store.hot(slot).bounds(), &mut |other| {
                    let counts = other > slot && is_member(self, other) && store.one_way(other).is_none();
                    pairs.extend(
                        (counts && !store.are_kin(slot, other) && store.overlap(slot, other))
                            .then(|| pair_key(slot, other)),
                    );
                });
            }
            if pairs.len() > self.max_results {
                return Err(self.too_many("pairs"));
            }
        }
        pairs.order();
        Ok(())
    }

    fn part(&mut self, journey: &mut Journey, (a, b): (u32, u32), is_member: &dyn Fn(&Self, u32) -> bool) {
        let store = &self.state.store;
        let Some(contact) = store.placed(a).contact(store.placed(b)) else { return };
        // Coincident centres all get one normal, which would string a crowd out in a line.
        let is_coincident =
            store.hot(a).bounds().center().distance(store.hot(b).bounds().center()) <= TOLERANCE;
        let normal = if is_coincident {
            contact.normal.rotated(GOLDEN_ANGLE * f64::from(b - a - 1))
        } else {
            contact.normal
        };
        let own = share(store.rare(a).material.mass, store.rare(b).material.mass);
        let mut nudge = |slot: u32, direction: Vec2, distance: f64| {
            if distance <= TOLERANCE / 4.0 {
                return 0.0;
            }
            let is_wall = |other: u32| !is_member(self, self.state.store.root(other));
            let (start, mut trail) = (self.state.store.hot(slot).position, Trail::default());
            let mut mover = Mover::new(self, slot, start, &is_wall, false);
            let motion = mover.escape(direction * distance, &mut trail);
            mover.slide(motion, None, &mut trail);
            let end = RANGE.nearest(mover.position);
            drop(mover);
            journey.drift(self, slot, end);
            (end - start).dot(direction)
        };
        // What a wall keeps one from going, the other goes.
        let mut left = contact.depth - nudge(a, normal, contact.depth * own);
        left -= nudge(b, -normal, left);
        nudge(a, normal, left);
    }
}
