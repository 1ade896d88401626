//! The solids that a step moves: platforms first, with their riders, and then bodies.
//!
//! In a substep a [`body`] travels along a straight *chord*, to where its parabola ends, so free flight is exact at
//! any rate. What presses is solved, and what flies is swept:
//!
//! 1. [`constraints`] finds what touches or is about to, by [`pair`] for two bodies and [`level`] for all else.
//! 2. [`islands`] groups those, and [`solver`] finds the [`impulses`] that keep each island's bodies apart.
//! 3. [`record`] keeps the contacts and their impulses for the next substep, and reports those that are new.
//! 4. [`flight`] moves every body along its chord, and stops it at each [`impact`] in order of time. An
//!    [`encounter`] is all that the level does to a body at one instant.
//!
//! Then islands that have come to rest go to [`sleep`]. [`platforms`] and [`riders`] are for bodies that meet or ride
//! a platform. What has an angular velocity has had its [`spin`] before any of this. A shove may raise a body's
//! [`speed_limit`]. Characters are moved too, by [`belts`] and as the [`passengers`] of bodies.

mod belts;
mod body;
mod clock;
mod constraints;
mod encounter;
mod flight;
mod impact;
mod impulses;
mod islands;
mod level;
mod pair;
mod passengers;
mod platforms;
mod record;
mod riders;
mod sleep;
mod solver;
mod speed_limit;
mod spin;

pub(crate) use self::body::SLOP;
use self::body::{Bodies, capped};
pub use self::clock::Clock;
use self::constraints::{Constraint, Neighbours};
use self::flight::Queue;
use self::islands::Islands;
use self::level::{Level, Wall};
use self::passengers::Passengers;
use self::platforms::Platforms;
use self::record::Marks;
use self::solver::Solver;
use crate::character::{Push, Pusher, Pushes};
use crate::error::Result;
use crate::math::{Vec2, sort_slots};
use crate::range::{RANGE, time_out_of_range};
use crate::solids::{Impact, Solids, SolidsMut};

/// Working memory, kept from step to step. No result depends on what it holds before one.
#[derive(Default)]
pub(crate) struct Workspace {
    /// The static solids that have a velocity, the solids that have an angular velocity, and the bodies that are awake.
    /// The world lists them for each step.
    pub moving_solids: Vec<u32>,
    pub spinners: Vec<u32>,
    pub awake: Vec<u32>,
    /// How many bodies memory is known to have room for.
    pub room: usize,
    /// Platforms that go as one, and where to.
    leaders: Vec<(u32, Vec2)>,
    pushes: Pushes,
    swings: Pushes,
    platforms: Platforms,
    bodies: Bodies,
    passengers: Passengers,
    neighbours: Neighbours,
    walls: Vec<Wall>,
    constraints: Vec<Constraint>,
    islands: Islands,
    solver: Solver,
    marks: Marks,
    queue: Queue,
    /// By the root of each island, the least of its bodies'.
    idle_times: Vec<f64>,
}

/// Where a substep lies in its step, in seconds.
#[derive(Clone, Copy)]
struct Interval {
    start: f64,
    end: f64,
    step: f64,
}

impl Interval {
    /// Takes seconds into the substep to a fraction of the step.
    #[inline]
    fn fraction(&self, time: f64) -> f64 {
        if time >= self.end - self.start { self.end } else { self.start + time }.min(self.step) / self.step
    }

    #[inline]
    fn level<'l>(&self, world: &'l dyn Solids, platforms: &'l Platforms, time: f64) -> Level<'l> {
        let remaining = self.end - self.start - time;
        Level {
            world,
            platforms,
            remaining,
            remaining_in_step: remaining + (self.step - self.end),
            step: self.step,
        }
    }
}

/// A step under way. Each file that is named above adds its part.
struct Step<'s, W> {
    world: &'s mut W,
    work: &'s mut Workspace,
    clock: Interval,
    /// The length of the substep.
    seconds: f64,
}

impl Workspace {
    pub fn step(&mut self, world: &mut impl SolidsMut, dt: f64) -> Result<()> {
        self.move_platforms(world, dt);
        self.spin(world, dt);
        belts::convey_characters(world, dt);
        world.wake_disturbed(&self.moving_solids, dt, &mut self.awake);
        self.bodies.clear();
        if self.awake.is_empty() {
            return Ok(());
        }
        world.begin_paths(&self.awake);
        for &slot in &self.awake {
            self.bodies.add(world.solids(), slot, false);
        }
        for push in self.pushes.list.iter().filter(|push| world.solids().is_body(push.slot)) {
            if let Some(index) = self.bodies.find(world.solids(), push.slot) {
                let body = &mut self.bodies[index];
                (body.carried, body.is_rider) = (world.solids().carried_velocity(push.cause), push.is_rider);
            }
        }
        for push in &self.pushes.loose {
            if let Some(index) = self.bodies.find(world.solids(), push.slot) {
                let body = &mut self.bodies[index];
                body.lent = world.solids().carried_velocity(push.cause);
                (body.velocity, body.carried, body.is_rider) = (body.velocity + body.lent, Vec2::ZERO, false);
            }
        }
        self.passengers.board(world, &self.awake, &self.bodies, dt);
        let substeps = world.solids().substeps().max(self.platforms.least_substeps());
        let mut step =
            Step { world, work: self, clock: Interval { start: 0.0, end: 0.0, step: dt }, seconds: 0.0 };
        for substep in 1..=substeps {
            let end = if substep == substeps { dt } else { dt * f64::from(substep) / f64::from(substeps) };
            step.clock = Interval { start: step.clock.end, end, step: dt };
            step.seconds = end - step.clock.start;
            step.run_substep()?;
        }
        step.finish();
        Ok(())
    }

    /// They go their whole way first, with their riders. Other bodies meet them on that way, by relative motion.
    /// Those of one velocity go as one, so that a lift may be made of several blocks.
    fn move_platforms(&mut self, world: &mut dyn SolidsMut, dt: f64) {
        let Self { moving_solids, awake, leaders, pushes, platforms, .. } = self;
        pushes.clear();
        platforms.clear();
        let solids = world.solids();
        let bits = |slot: u32| {
            <[f64; 2]>::from(solids.carried_velocity(slot).without_negative_zero()).map(f64::to_bits)
        };
        moving_solids.retain(|&slot| bits(slot) != [0; 2]);
        sort_slots(moving_solids, &|a, b| bits(a).cmp(&bits(b)));
        let mut rest = &moving_solids[..];
        while let Some(&first) = rest.first() {
            let velocity = world.solids().carried_velocity(first);
            let count =
                rest.iter().take_while(|&&slot| world.solids().carried_velocity(slot) == velocity).count();
            leaders.clear();
            for &slot in rest.split_off(..count).unwrap_or_default() {
                let position = world.solids().position(slot);
                let edge = time_out_of_range(position, velocity * dt);
                let to = RANGE.nearest(position + velocity * (dt * edge.unwrap_or(1.0)));
                leaders.push((slot, to));
                if edge.is_some() {
                    world.lose(slot, 1.0, to, velocity);
                }
            }
            Pusher::carry(world, pushes, leaders, Some((awake, dt)));
            leaders.iter().for_each(|leader| platforms.add(world.solids(), leader.0, dt));
        }
        // A sleeper that rides is not moved here, and may be far above the platform.
        for push in &pushes.loose {
            let bounds = world.solids().bounds(push.slot);
            world.disturb_region(push.by, bounds);
        }
        report_crushes(world, &pushes.list);
    }
}

fn report_crushes(world: &mut dyn SolidsMut, pushes: &[Push]) {
    for &Push { slot, by, time, point, normal, .. } in pushes.iter().filter(|push| push.is_crushed) {
        world.crush(Impact { slots: [slot, by], time, point, normal, part: None, velocity: None });
    }
}

impl<W: SolidsMut> Step<'_, W> {
    fn run_substep(&mut self) -> Result<()> {
        if self.work.bodies.has_speed_limits {
            self.limit_speeds();
        }
        let (world, gravity) = (self.world.solids(), self.world.solids().gravity());
        for body in self.work.bodies.list.iter_mut().filter(|body| !body.is_asleep && !body.is_lost) {
            body.launch(gravity, world.force(body.slot), self.seconds);
        }
        self.find_constraints()?;
        let Workspace { bodies, constraints, walls, islands, solver, .. } = self.work;
        islands.build(bodies, constraints);
        solver.solve(islands, bodies, constraints, walls, self.seconds);
        self.record_constraints();
        self.fly();
        Ok(())
    }

    fn finish(&mut self) {
        if self.work.bodies.has_speed_limits {
            self.limit_speeds();
        }
        let Workspace { bodies, platforms, passengers, .. } = &mut *self.work;
        for body in bodies.list.iter().filter(|body| !body.is_asleep) {
            self.world.place(body.slot, body.position.without_negative_zero());
        }
        passengers.set_down(self.world, bodies);
        if !platforms.is_empty() {
            riders::change_frames(&self.clock.level(self.world.solids(), platforms, self.seconds), bodies);
        }
        for body in bodies.list.iter().filter(|body| !body.is_asleep) {
            self.world
                .set_velocity(body.slot, capped(body.velocity, body.speed_limit).without_negative_zero());
        }
        self.update_sleep(self.clock.step);
    }
}
