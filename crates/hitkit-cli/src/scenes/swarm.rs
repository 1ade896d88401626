//! A shark among up to 100,000 fish: one batch of circles, `pairs` every frame, and a broad phase to choose.

use std::f64::consts::{PI, TAU};
use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;
use hitkit::{Batch, BroadPhase, Burst, ColliderDef, ColliderId, Pose, Rect, Shape, Vec2, World};

use super::Scene;
use crate::art::{Folder, sea};
use crate::canvas::{Canvas, Eye, HEIGHT, MIDDLE, Texture, View, WIDTH};
use crate::effects::Effects;
use crate::input::Input;
use crate::ui;

/// Counts of colliders. Brute force would take seconds a frame for the most.
pub const MOST: u32 = 100_000;
pub const MOST_BY_BRUTE_FORCE: u32 = 5_000;
const COUNTS: [u32; 5] = [1_000, MOST_BY_BRUTE_FORCE, 20_000, 50_000, MOST];

/// The share of the screen that the fish cover, however many they are.
const COVER: f64 = 0.1;
/// In pixels a second.
const SHARK_SPEED: f64 = 240.0;
const CURRENT: f64 = 46.0;

const COMPARED: [&str; 5] = [
    "auto candidates",
    "grid candidates",
    "sort and sweep candidates",
    "quadtree candidates",
    "brute force candidates",
];

pub struct Swarm {
    world: World,
    shark: ColliderId,
    fish: Batch,
    radius: f64,
    /// The positions of the fish, flat as the bulk calls take them.
    xy: Vec<f64>,
    pairs: Vec<(ColliderId, ColliderId)>,
    /// Which of [`Self::phases`] is in use, and what each last cost in candidate pairs and seconds.
    phase: usize,
    costs: [Option<(u64, f64)>; 5],
    art: (Texture, Texture, [Texture; 4]),
    rng: Rng,
    time: f64,
    eaten: u64,
}

impl Swarm {
    pub fn new(sprites: &Folder, colliders: u32) -> Result<Self> {
        let (mut world, sprite) = (World::new(), sea::shark(sprites)?);
        let shark = world.add(&sprite.shape, MIDDLE, ColliderDef::solid())?;
        let fish = world.add_many(&[sprite.shape], &[], ColliderDef::solid())?;
        let art = (sea::water(), sprite.texture, sea::SCHOOLS.map(sea::fish));
        let (radius, xy, pairs, phase, costs, time, eaten) = Default::default();
        let mut swarm = Self {
            world,
            shark,
            fish,
            radius,
            xy,
            pairs,
            phase,
            costs,
            art,
            rng: Rng::with_seed(6),
            time,
            eaten,
        };
        swarm.stock(colliders)?;
        Ok(swarm)
    }

    /// Replaces the fish, so that with the shark there are this many colliders.
    fn stock(&mut self, colliders: u32) -> Result<()> {
        let count = f64::from(colliders - 1);
        self.radius = (COVER * WIDTH * HEIGHT / (PI * count)).sqrt().min(9.0);
        // In order from top to bottom, so that each school starts as a band.
        let spots =
            (1..colliders).map(|index| [self.rng.f64() * WIDTH, f64::from(index - 1) / count * HEIGHT]);
        self.xy = spots.flatten().collect();
        self.world.remove_many(&self.fish)?;
        self.fish = self.world.add_many(&[Shape::circle(self.radius)?], &self.xy, ColliderDef::solid())?;
        self.costs = [None; 5];
        self.choose(if self.phase < self.phases().len() { self.phase } else { 0 })
    }

    /// The broad phases that can keep up.
    fn phases(&self) -> Vec<BroadPhase> {
        let grid = BroadPhase::Grid((4.0 * self.radius).ceil());
        let brute_force =
            (self.world.len() <= MOST_BY_BRUTE_FORCE as usize).then_some(BroadPhase::BruteForce);
        [BroadPhase::Auto, grid, BroadPhase::SortAndSweep, BroadPhase::Quadtree]
            .into_iter()
            .chain(brute_force)
            .collect()
    }

    fn choose(&mut self, phase: usize) -> Result<()> {
        let Some(&chosen) = self.phases().get(phase) else { return Ok(()) };
        self.phase = phase;
        Ok(self.world.set_broad_phase(chosen)?)
    }

    fn steer_shark(&mut self, direction: Vec2, dt: f64) -> Result<()> {
        let pose = self.world.pose(self.shark)?;
        let to = pose.position() + direction * (SHARK_SPEED * dt / direction.length().max(1.0));
        let turn = direction.try_normalize().map_or(0.0, |heading| heading.rotated(-pose.angle()).angle());
        let angle = pose.angle() + turn * (10.0 * dt).min(1.0);
        Ok(self.world.set_pose(self.shark, (to.x.clamp(0.0, WIDTH), to.y.clamp(0.0, HEIGHT), angle))?)
    }

    /// The shark eats the fish that it overlaps, and fish that overlap each other make room.
    fn resolve(&mut self, effects: &mut Effects) -> Result<()> {
        let (xy, eaten_before) = (self.xy.as_chunks_mut::<2>().0, self.eaten);
        for &(a, b) in &self.pairs {
            match (self.fish.index_of(a), self.fish.index_of(b)) {
                (Some(a), Some(b)) => {
                    let (at_a, at_b) = (Vec2::from(xy[a]), Vec2::from(xy[b]));
                    let push = (at_a - at_b).try_normalize().unwrap_or(Vec2::ZERO) * (0.1 * self.radius);
                    (xy[a], xy[b]) = ((at_a + push).into(), (at_b - push).into());
                }
                (Some(fish), None) | (None, Some(fish)) => {
                    if self.eaten == eaten_before {
                        effects.particles.burst(xy[fish], Burst::new().count(1, 2).speed(20.0, 90.0))?;
                    }
                    xy[fish] = [self.rng.f64() * WIDTH, fish as f64 / xy.len() as f64 * HEIGHT];
                    self.eaten += 1;
                }
                (None, None) => {}
            }
        }
        Ok(())
    }
}

/// The water's velocity. Each part depends on the other axis alone, so it stirs the fish without crowding them.
fn current([x, y]: [f64; 2], time: f64) -> Vec2 {
    Vec2::new(0.5 + (y / HEIGHT * TAU + time * 0.3).sin(), (x / WIDTH * 2.0 * TAU - time * 0.4).sin())
        * CURRENT
}

impl Scene for Swarm {
    fn update(&mut self, input: Input, dt: f64, effects: &mut Effects) -> Result<()> {
        self.time += dt;
        let count = self.world.len() as u32;
        let more = COUNTS.into_iter().find(|&more| more > count && input.turn > 0);
        let fewer = COUNTS.into_iter().rfind(|&fewer| fewer < count && input.turn < 0);
        more.or(fewer).map_or(Ok(()), |colliders| self.stock(colliders))?;
        input.choice.map_or(Ok(()), |phase| self.choose(phase))?;

        self.steer_shark(input.direction, dt)?;
        for at in self.xy.as_chunks_mut().0 {
            let to = Vec2::from(*at) + current(*at, self.time) * dt;
            *at = [to.x.rem_euclid(WIDTH), to.y.rem_euclid(HEIGHT)];
        }
        let start = Instant::now();
        self.world.set_positions(&self.fish, &self.xy)?;
        self.world.pairs_into(&mut self.pairs)?;
        let seconds = start.elapsed().as_secs_f64();
        let steady = self.costs[self.phase].map_or(seconds, |(_, before)| before * 0.9 + seconds * 0.1);
        self.costs[self.phase] = Some((self.world.stats().candidate_pairs, steady));
        self.resolve(effects)
    }

    /// Swims a figure of eight, and tries each broad phase for a second.
    fn script(&self, _: f64) -> Result<Input> {
        let goal = MIDDLE + Vec2::new(400.0 * (self.time * 0.45).sin(), 170.0 * (self.time * 0.9).sin());
        let choice = Some(self.time as usize % self.phases().len()).filter(|&phase| phase != self.phase);
        Ok(Input { direction: (goal - self.world.position(self.shark)?) * 0.02, choice, ..Input::default() })
    }

    fn eye(&self) -> Result<Eye> {
        Ok(Eye::fixed(1.0))
    }

    fn draw(&self, view: &mut View<'_>) -> Result<()> {
        let ((water, shark, fish), xy) = (&self.art, self.xy.as_chunks::<2>().0);
        view.canvas.texture(water, MIDDLE.into(), 4.0, 1.0);
        for (school, members) in xy.chunks(xy.len().div_ceil(fish.len())).enumerate() {
            for &at in members {
                if self.radius > 2.0 {
                    let pose = Pose::new(view.place(at.into()), current(at, self.time).angle());
                    view.canvas.texture(&fish[school], pose, self.radius / 2.4, 1.0);
                } else {
                    let side = (2.0 * self.radius).round().max(1.0);
                    let dot =
                        Rect::new((at[0] - self.radius).round(), (at[1] - self.radius).round(), side, side);
                    view.rect(dot, sea::SCHOOLS[school]);
                }
            }
        }
        view.sprite(shark, self.world.pose(self.shark)?);
        Ok(())
    }

    fn draw_status(&self, canvas: &mut dyn Canvas) -> Result<()> {
        ui::header(
            canvas,
            &format!(
                "FISH {}   EATEN {}   OVERLAPPING PAIRS {}",
                self.fish.len(),
                self.eaten,
                self.pairs.len()
            ),
        );
        let mut lines = vec![(format!("  {:14} {:>10} {:>6}", "broad phase", "candidates", "ms"), ui::WHITE)];
        for (index, (phase, cost)) in self.phases().into_iter().zip(self.costs).enumerate() {
            let cost =
                cost.map_or(String::new(), |(pairs, seconds)| format!("{pairs:10} {:6.2}", seconds * 1000.0));
            lines.push((
                format!("{} {phase:14} {cost}", index + 1),
                if index == self.phase { ui::GOLD } else { ui::GREY },
            ));
        }
        if self.phases().len() < self.costs.len() {
            lines.push((format!("  brute_force: up to {MOST_BY_BRUTE_FORCE}"), ui::GREY));
        }
        ui::panel(canvas, (0.0, 0.0), &lines);
        Ok(())
    }

    fn world(&self) -> (&World, ColliderId) {
        (&self.world, self.shark)
    }

    fn tally(&self) -> Vec<(&'static str, u64)> {
        let costs = COMPARED.into_iter().zip(self.costs).filter_map(|(name, cost)| Some((name, cost?.0)));
        [("fish eaten", self.eaten)].into_iter().chain(costs).collect()
    }
}
