//! Advancing time.

use super::bodies::{self, Solver};
use super::body::capped;
use super::carry::{Carrier, Shove};
use super::range::{RANGE, time_out_of_range};
use crate::error::{Result, check};
use crate::limits::{MAX_SPEED, MAX_STEP};
use crate::math::Vec2;
use crate::world::{Change, Event, EventKind, Flags, Journey, Role, Scope, World};

/// Working memory, kept from step to step.
#[derive(Default)]
struct Scratch {
    platforms: Vec<u32>,
    shoves: Vec<Shove>,
    bodies: bodies::Scratch,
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
            if dt == 0.0 {
                return world.find_meetings(journey, Scope::Step(0.0));
            }
            let mut scratch =
                journey.spare.take().and_then(|spare| spare.downcast().ok()).unwrap_or_default();
            let result = world.advance(journey, &mut scratch, dt);
            journey.spare = Some(scratch as Box<Scratch>);
            result
        })?;
        self.deliver(events);
        Ok(())
    }

    fn advance(&mut self, journey: &mut Journey, scratch: &mut Scratch, dt: f64) -> Result<()> {
        self.take_off(journey, scratch, dt);
        scratch.shoves.clear();
        for &slot in &scratch.platforms {
            let (position, velocity) =
                (self.state.store.hot(slot).position, self.state.store.velocities[slot as usize]);
            let edge = time_out_of_range(position, velocity * dt);
            let to = RANGE.nearest(position + velocity * (dt * edge.unwrap_or(1.0)));
            Carrier::new(journey, &mut scratch.shoves).carry_to(self, slot, to);
            edge.into_iter().for_each(|_| journey.note(self.loss(slot, 1.0, velocity)));
        }
        let mut solver = Solver::new(self, journey, &mut scratch.bodies, dt);
        scratch.shoves.iter().for_each(|shove| answer_shove(&mut solver, shove));
        solver.run()?;
        if journey.change_count() > self.max_results {
            return Err(self.too_many("events"));
        }
        self.find_meetings(journey, Scope::Step(dt))?;
        for &slot in &scratch.bodies.slots {
            if self.state.store.rare(slot).force != Vec2::ZERO {
                self.state.store.rare_mut(slot).force = Vec2::ZERO;
            }
        }
        self.land(dt);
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

    /// Lists the solids that move, and widens the box of all else to cover its straight flight. Bullets come in
    /// tens of thousands, so only those with children, or about to be lost, become travellers.
    fn take_off(&mut self, journey: &mut Journey, scratch: &mut Scratch, dt: f64) {
        scratch.platforms.clear();
        scratch.bodies.slots.clear();
        let (mut run, mut group) = (0, None);
        self.each_moving(|world, slot| {
            let (hot, velocity) = (world.state.store.hot(slot), world.state.store.velocities[slot as usize]);
            let (position, motion) = (hot.position, velocity * dt);
            if hot.group.role() == Role::Solid {
                if hot.group.is_static() { &mut scratch.platforms } else { &mut scratch.bodies.slots }
                    .push(slot);
            } else if let Some(time) = time_out_of_range(position, motion) {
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
}

/// Reports what a moving solid did to another, and bounces a body that it ran into.
fn answer_shove(solver: &mut Solver<'_>, shove: &Shove) {
    let Shove { slot, by, time, point, normal, .. } = *shove;
    let change = Change { time, point, normal, ..solver.world.parting(slot, by) };
    if solver.world.state.store.is_body(slot) && !solver.world.is_movable(by) && !shove.is_rider {
        solver.touch(change, false);
        let velocity = capped(solver.world.struck_by_solid(shove), MAX_SPEED);
        solver.journey.enlist(solver.world, slot);
        solver.world.state.store.set_velocity(slot, Some(velocity));
    }
    if shove.is_crushed {
        solver.journey.note(Change { kind: EventKind::Crushed, ..change });
    }
}
