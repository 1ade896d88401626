//! 2,000 slimes chase a knight through the doors of a keep. All are bodies, so one `step` does all the jostling.

use anyhow::Result;
use fastrand::Rng;
use hitkit::{Batch, Burst, ColliderDef, ColliderId, Mask, Shape, Vec2, World};

use super::Scene;
use crate::art::figures::{self, Figure};
use crate::art::{Folder, cave, keep};
use crate::canvas::{Canvas, Eye, MIDDLE, Texture, View};
use crate::effects::Effects;
use crate::input::Input;
use crate::ui;

const SLIMES: usize = 2000;
const SLIME_RADIUS: f64 = 2.5;
const ZOOM: f64 = 2.0;
/// In pixels a second.
const KNIGHT_SPEED: f64 = 90.0;
const SLIME_SPEED: f64 = 45.0;
/// The share of its velocity that a slime turns toward the knight in a second, as a rate.
const STEERING: f64 = 6.0;
/// A shout throws back the slimes within this many pixels, at up to this speed, once in so many seconds.
const SHOUT_REACH: f64 = 56.0;
const SHOUT_SPEED: f64 = 420.0;
const BREATH: f64 = 0.8;

pub struct Horde {
    world: World,
    knight: ColliderId,
    slimes: Batch,
    /// Of the slimes, flat as the bulk calls take them.
    xy: Vec<f64>,
    velocities: Vec<f64>,
    art: (Texture, Figure, [Texture; 3]),
    time: f64,
    shouted_at: f64,
    facing: f64,
    rooms_entered: u64,
    doors_passed: u64,
}

impl Horde {
    pub fn new(sprites: &Folder) -> Result<Self> {
        let (mut world, map, mut rng) = (World::new(), keep::map(), Rng::with_seed(7));
        let walls = Mask::from_fn(map.width(), map.height(), |x, y| map.pixel(x, y)[..3] == cave::WALL)?;
        world.add(&Shape::pixels(&walls), Vec2::ZERO, ColliderDef::solid().is_static(true))?;
        let body = ColliderDef::solid().velocity(Vec2::ZERO);
        let knight = world.add(&Shape::circle(6.0)?, keep::room(0).center(), body.mass(300.0))?;
        // They start anywhere in the other rooms, even on each other.
        let spot = |index: usize| {
            let room = keep::room(1 + index % (keep::ROOMS - 1));
            let free = room.size() - Vec2::new(2.0, 2.0) * SLIME_RADIUS;
            <[f64; 2]>::from(
                room.center() + Vec2::new(free.x * (rng.f64() - 0.5), free.y * (rng.f64() - 0.5)),
            )
        };
        let xy: Vec<f64> = (0..SLIMES).flat_map(spot).collect();
        let slimes = world.add_many(&[Shape::circle(SLIME_RADIUS)?], &xy, body)?;
        Ok(Self {
            world,
            knight,
            slimes,
            velocities: vec![0.0; xy.len()],
            xy,
            art: (cave::picture(&map), figures::knight(sprites), keep::slimes()),
            time: 0.0,
            shouted_at: -BREATH,
            facing: 1.0,
            rooms_entered: 0,
            doors_passed: 0,
        })
    }

    /// Turns every slime toward the knight, and throws back those that a shout reaches.
    fn steer_slimes(&mut self, knight: Vec2, shouts: bool, dt: f64) -> Result<()> {
        self.world.velocities_into(&self.slimes, &mut self.velocities)?;
        let eagerness = 1.0 - (-STEERING * dt).exp();
        for (velocity, &at) in self.velocities.as_chunks_mut().0.iter_mut().zip(self.xy.as_chunks().0) {
            let (at, old) = (Vec2::from(at), Vec2::from(*velocity));
            let mut new = old.lerp(heading(at, knight) * SLIME_SPEED, eagerness);
            if shouts && at.distance(knight) < SHOUT_REACH {
                new += (at - knight).try_normalize().unwrap_or(Vec2::ZERO) * SHOUT_SPEED;
            }
            *velocity = new.into();
        }
        Ok(self.world.set_velocities(&self.slimes, &self.velocities)?)
    }
}

/// The way to go from one point to another: straight within a room, and otherwise by the nearer way round.
fn heading(from: Vec2, to: Vec2) -> Vec2 {
    let (here, there) = (keep::room_at(from), keep::room_at(to));
    let next = match (there + keep::ROOMS - here) % keep::ROOMS {
        0 => return (to - from).try_normalize().unwrap_or(Vec2::ZERO),
        ahead if ahead <= keep::ROOMS / 2 => here + 1,
        _ => here + keep::ROOMS - 1,
    };
    // It aims a little beyond the door, and so does not stop in it.
    let (door, beyond) = (keep::door(here, next % keep::ROOMS), keep::room(next % keep::ROOMS).center());
    (door.lerp(beyond, 0.1) - from).try_normalize().unwrap_or(Vec2::ZERO)
}

impl Scene for Horde {
    fn update(&mut self, input: Input, dt: f64, effects: &mut Effects) -> Result<()> {
        self.time += dt;
        let (knight, shouts) =
            (self.world.position(self.knight)?, input.action && self.time >= self.shouted_at + BREATH);
        if shouts {
            self.shouted_at = self.time;
            effects.tap(knight, Burst::new().speed(60.0, 160.0), 0.6)?;
        }
        self.facing = if input.direction.x == 0.0 { self.facing } else { input.direction.x };
        let velocity = input.direction * (KNIGHT_SPEED / input.direction.length().max(1.0));
        self.world.set_velocity(self.knight, velocity)?;
        self.steer_slimes(knight, shouts, dt)?;

        self.world.step(dt)?;

        let before = std::mem::replace(&mut self.xy, self.world.positions(&self.slimes)?);
        let room = |&at: &[f64; 2]| keep::room_at(at.into());
        let moves = before.as_chunks().0.iter().map(room).zip(self.xy.as_chunks().0.iter().map(room));
        self.doors_passed += moves.filter(|(from, to)| from != to).count() as u64;
        self.rooms_entered +=
            u64::from(keep::room_at(self.world.position(self.knight)?) != keep::room_at(knight));
        Ok(())
    }

    /// Runs round the keep, and shouts when it is slowed down.
    fn script(&self, _: f64) -> Result<Input> {
        let at = self.world.position(self.knight)?;
        let direction = heading(at, keep::room((keep::room_at(at) + 1) % keep::ROOMS).center());
        let speed = self.world.velocity(self.knight)?.map_or(0.0, Vec2::length);
        Ok(Input { direction, action: self.time > 0.0 && speed < 0.9 * KNIGHT_SPEED, ..Input::default() })
    }

    fn eye(&self) -> Result<Eye> {
        Ok(Eye::fixed(ZOOM))
    }

    fn draw(&self, view: &mut View<'_>) -> Result<()> {
        let ((map, knight, slimes), at) = (&self.art, self.world.position(self.knight)?);
        view.sprite(map, MIDDLE / ZOOM);
        for (&at, slime) in self.xy.as_chunks::<2>().0.iter().zip(slimes.iter().cycle()) {
            view.sprite(slime, Vec2::from(at));
        }
        let spread = (self.time - self.shouted_at) * SHOUT_SPEED;
        if spread < SHOUT_REACH {
            view.ring(at, spread + 8.0, ui::GOLD);
        }
        view.sprite(knight.pose(self.facing, self.time * 8.0), at);
        Ok(())
    }

    fn draw_status(&self, canvas: &mut dyn Canvas) -> Result<()> {
        ui::header(canvas, &format!("SLIMES {}   DOORS PASSED {}", self.slimes.len(), self.doors_passed));
        ui::meter(canvas, "BREATH", ((self.time - self.shouted_at) / BREATH).min(1.0));
        Ok(())
    }

    fn world(&self) -> (&World, ColliderId) {
        (&self.world, self.knight)
    }

    fn tally(&self) -> Vec<(&'static str, u64)> {
        vec![("rooms entered", self.rooms_entered), ("doors passed by slimes", self.doors_passed)]
    }
}
