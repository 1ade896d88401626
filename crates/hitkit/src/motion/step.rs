//! Advancing time.

use crate::error::{Result, check};
use crate::limits::{MAX_COORDINATE, MAX_STEP};
use crate::math::{Aabb, Vec2};
use crate::world::{Change, Event, EventKind, Flags, Journey, Scope, World};

pub(super) const RANGE: Aabb = Aabb { min: Vec2::splat(-MAX_COORDINATE), max: Vec2::splat(MAX_COORDINATE) };

/// For a motion that would leave the range of coordinates, the fraction of it that does not.
#[inline]
pub(super) fn time_out_of_range(position: Vec2, motion: Vec2) -> Option<f64> {
    let end = position + motion;
    if end.x.abs() <= MAX_COORDINATE && end.y.abs() <= MAX_COORDINATE {
        return None;
    }
    Some(RANGE.shifted(-position).clip(motion, 0.0, 1.0).map_or(0.0, |(_, exit)| exit))
}

impl World {
    /// Advances everything that has a velocity by `dt` seconds, and gives what has happened since the last step.
    ///
    /// The events of moves, teleports and removals come first, in the order of their calls, with time 0. The
    /// step's own follow by time, and then by ids. They are all decided before the game reads the first, so an
    /// event may name a collider that the game has just removed. `step(0.0)` only delivers.
    pub fn step(&mut self, dt: f64) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        self.step_into(dt, &mut events).map(|()| events)
    }

    /// The same in place of what `events` held.
    pub fn step_into(&mut self, dt: f64, events: &mut Vec<Event>) -> Result<()> {
        let dt = check::up_to("dt", dt, MAX_STEP)?;
        self.make_journey(true, |world, journey| {
            if dt > 0.0 {
                world.take_off(journey, dt);
            }
            world.find_meetings(journey, Scope::Step(dt))?;
            if dt > 0.0 {
                world.land(dt);
            }
            Ok(())
        })?;
        self.deliver(events);
        Ok(())
    }

    /// Visits the slots that are in play and have a velocity, in order.
    #[inline]
    fn each_moving(&mut self, mut visit: impl FnMut(&mut Self, u32)) {
        for index in 0..self.state.store.moving.len() {
            let mut word = self.state.store.moving[index];
            while word != 0 {
                visit(self, 64 * index as u32 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }

    /// Widens the box of all that flies straight to cover its flight. Bullets come in tens of thousands, so
    /// only those with children, or about to be lost, become travellers.
    fn take_off(&mut self, journey: &mut Journey, dt: f64) {
        let (mut run, mut group) = (0, None);
        self.each_moving(|world, slot| {
            let (hot, velocity) = (world.state.store.hot(slot), world.state.store.velocities[slot as usize]);
            let (position, motion) = (hot.position, velocity * dt);
            if let Some(time) = time_out_of_range(position, motion) {
                let edge = RANGE.nearest(position + motion * time);
                journey.enlist(world, slot);
                journey.pass(slot, time, edge - position);
                world.place(slot, edge);
                journey.note(world.loss(slot, time, velocity));
            } else if hot.is(Flags::ATTACHED) {
                journey.drift(world, slot, position + motion);
            } else {
                run = if group.replace(hot.group) == Some(hot.group) { run + 1 } else { 0 };
                if run % 64 == 63 {
                    world.broad.expect_moves(hot.group.0, 2 * run);
                }
                world.broad.update(hot.group.0, slot, hot.bounds().swept(motion).into());
            }
        });
    }

    fn land(&mut self, dt: f64) {
        self.each_moving(|world, slot| {
            let store = &mut world.state.store;
            let (hot, velocity) = (&mut store.hot[slot as usize], store.velocities[slot as usize]);
            if !hot.is(Flags::TRAVELLING) {
                hot.position += velocity * dt;
            }
        });
    }

    /// For a collider that has been put at the edge of the range.
    pub(super) fn loss(&self, slot: u32, time: f64, velocity: Vec2) -> Change {
        let point = self.state.store.hot(slot).position;
        let normal = (-velocity).try_normalize().unwrap_or(Vec2::UP) + Vec2::ZERO;
        Change { kind: EventKind::Lost, time, point, normal, velocity, ..self.parting(slot, slot) }
    }
}
