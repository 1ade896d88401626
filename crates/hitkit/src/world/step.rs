//! Advancing time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x2};

use super::solids::Transaction;
use super::{Event, Flags, Group, Journey, Role, Scope, Store, World};
use crate::broad::Unindexed;
use crate::dynamics::Workspace;
use crate::error::{Result, check};
use crate::limits::MAX_STEP;
use crate::math::Vec2;
use crate::prefetch::prefetch;
use crate::range::{RANGE, time_out_of_range};
use crate::solids::SolidsMut;

/// The working memory of a step, in lists that may have just doubled.
const BYTES_PER_BODY: u64 = 1200;

impl World {
    /// Advances everything that has a velocity or an angular velocity by `dt` seconds, and gives what has happened since the last step.
    ///
    /// The events of moves, teleports and removals come first, in the order of their calls, with time 0. The
    /// step's own follow by time, and then by ids. They are all decided before the game reads the first, so an
    /// event may name a collider that the game has just removed. `step(0.0)` only delivers.
    ///
    /// ```
    /// use hitkit::{ColliderDef, EventKind, Shape, World};
    ///
    /// let (mut world, ball) = (World::new(), Shape::circle(4.0)?);
    /// let goal = world.add(&ball, (50.0, 0.0), ColliderDef::trigger())?;
    /// world.add(&ball, (0.0, 0.0), ColliderDef::solid().velocity((100.0, 0.0)))?;
    ///
    /// let events: Vec<_> = world.step(1.0)?.iter().map(|event| (event.kind, event.a)).collect();
    /// assert_eq!(events, [(EventKind::Enter, goal), (EventKind::Exit, goal)]);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `dt` is negative or not finite, or it or a turn that it makes is past the [limits](crate::limits). Also if
    /// there would be more events than [`max_results`](Self::max_results).
    pub fn step(&mut self, dt: f64) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        self.step_into(dt, &mut events).map(|()| events)
    }

    /// The same in place of what `events` held.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn step_into(&mut self, dt: f64, events: &mut Vec<Event>) -> Result<()> {
        let dt = check::up_to("dt", dt, MAX_STEP)?;
        self.check_spins(dt)?;
        self.make_journey(true, |world, journey| {
            if dt == 0.0 {
                return world.find_meetings(journey, Scope::Step(0.0));
            }
            let mut workspace = world.dynamics.take().unwrap_or_default();
            let result = world.advance(journey, &mut workspace, dt);
            world.dynamics = Some(workspace);
            result
        })?;
        self.deliver(events);
        Ok(())
    }

    fn advance(&mut self, journey: &mut Journey, workspace: &mut Workspace, dt: f64) -> Result<()> {
        journey.seconds = dt;
        self.take_off(journey, workspace, dt);
        if workspace.awake.len() > workspace.room {
            check::room("world", workspace.awake.len(), BYTES_PER_BODY, "bodies that are awake")?;
            workspace.room = workspace.awake.len().next_power_of_two();
        }
        self.spin(journey, workspace, dt);
        workspace.step(&mut Transaction { world: self, journey }, dt)?;
        if journey.change_count() > self.max_results {
            return Err(self.too_many("events"));
        }
        self.find_meetings(journey, Scope::Step(dt))?;
        for &slot in &workspace.awake {
            if self.state.store.rare(slot).force != Vec2::ZERO {
                self.state.store.rare_mut(slot).force = Vec2::ZERO;
            }
        }
        self.state.store.sleep.keep_disturbed(0);
        self.land(dt);
        Ok(())
    }

    /// Lists the solids that move, and widens the box of all else to cover its straight flight. Bullets come in
    /// tens of thousands, so only those with children, or about to be lost, become travellers.
    fn take_off(&mut self, journey: &mut Journey, workspace: &mut Workspace, dt: f64) {
        workspace.moving_solids.clear();
        workspace.awake.clear();
        let mut run = (Group::default(), 0);
        for index in 0..self.state.store.moving.len() {
            for slot in slots_of(index, self.widen_quickly(index, &mut run, dt)) {
                let (hot, velocity) =
                    (self.state.store.hot(slot), self.state.store.velocities[slot as usize]);
                let (position, motion) = (hot.position, velocity * dt);
                if hot.group.role() == Role::Solid {
                    if hot.group.is_static() { &mut workspace.moving_solids } else { &mut workspace.awake }
                        .push(slot);
                } else if let Some(time) = time_out_of_range(position, motion) {
                    let edge = RANGE.nearest(position + motion * time);
                    journey.enlist(self, slot);
                    journey.pass(slot, time, edge - position);
                    self.place(slot, edge);
                    Transaction { world: self, journey }.lose(slot, time, edge, velocity);
                } else if hot.is(Flags::ATTACHED) {
                    journey.drift(self, slot, position + motion);
                } else {
                    self.broad.update(hot.group.0, slot, hot.bounds().swept(motion).into());
                }
            }
        }
    }

    /// Lists the solids that spin, and turns all else that does.
    fn spin(&mut self, journey: &mut Journey, workspace: &mut Workspace, dt: f64) {
        workspace.spinners.clear();
        workspace.spinners.extend(self.state.store.spinners());
        workspace.spinners.retain(|&slot| {
            let store = &self.state.store;
            let (hot, turn) = (*store.hot(slot), store.angular_velocity(slot) * dt);
            if hot.group.role() == Role::Solid {
                return true;
            }
            if let Some(velocity) = store.velocity(slot).filter(|_| !hot.is(Flags::TRAVELLING)) {
                journey.drift(self, slot, hot.position + velocity * dt);
            }
            // Nothing blocks it, but what is attached to it may be solid.
            let is_platform =
                self.state.store.family(slot).any(|it| self.state.store.hot(it).group.role() == Role::Solid);
            if !is_platform {
                journey.turn(self, slot, turn);
            }
            is_platform
        });
    }

    /// Does that for the plain bullets in one word of [`Store::moving`], and gives the bits of the rest. `run` is
    /// the last group, and how many of it have moved.
    fn widen_quickly(&mut self, index: usize, run: &mut (Group, usize), dt: f64) -> u64 {
        let Store { hot, velocities, moving, .. } = &self.state.store;
        let (hot, velocities, word) = (&hot[..], &velocities[..], moving[index]);
        let first = slots_of(index, word).next().map(|slot| hot[slot as usize].group);
        let Some(group) = first.filter(|group| group.role() != Role::Solid) else { return word };
        *run = (group, word.count_ones() as usize + if run.0 == group { run.1 } else { 0 });
        let Some(Unindexed { ranks, boxes }) = self.broad.expect_moves(group.0, run.1) else { return word };
        let slots = 64 * index..64 * index + 64 - word.leading_zeros() as usize;
        let (hot, velocities, ranks) = (&hot[slots.clone()], &velocities[slots.clone()], &ranks[slots]);
        dispatch!(Level::baseline(), simd => {
            let (len, mut word, mut rest, group, dt) = (hot.len(), word, 0, group, dt);
            let (hot, velocities, ranks, boxes) = (hot, &velocities[..len], &ranks[..len], &mut *boxes);
            while word != 0 {
                let bit = word.trailing_zeros() as usize;
                prefetch(hot, bit + 24);
                let (hot, motion @ Vec2 { x, y }) = (&hot[bit], velocities[bit] * dt);
                if hot.group == group && !hot.is(Flags::ATTACHED) && time_out_of_range(hot.position, motion).is_none() {
                    let (back, forth) = (f64x2::from_slice(simd, &[x, y]).min(0.0), f64x2::from_slice(simd, &[x, y]).max(0.0));
                    boxes[ranks[bit] as usize] = (hot.edges_at(simd, hot.position) + back.combine(forth)).into();
                } else {
                    rest |= 1 << bit;
                }
                word &= word - 1;
            }
            rest
        })
    }

    fn land(&mut self, dt: f64) {
        let Store { hot, velocities, moving, .. } = &mut self.state.store;
        let (hot, velocities) = (&mut hot[..], &velocities[..]);
        // Backward, since the last to take off are the likeliest to be in the cache still.
        for (index, &word) in moving.iter().enumerate().rev() {
            for slot in slots_of(index, word).map(|slot| slot as usize) {
                prefetch(hot, slot.wrapping_sub(64));
                if !hot[slot].is(Flags::TRAVELLING) {
                    hot[slot].position += velocities[slot] * dt;
                }
            }
        }
    }
}

/// The slots, in order, that have a bit in one word of [`Store::moving`].
#[inline]
pub(super) fn slots_of(index: usize, mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = std::num::NonZeroU64::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(64 * index as u32 + bit)
    })
}
