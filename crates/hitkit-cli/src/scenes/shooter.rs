//! A shooter: enemies are pixel masks, shots are swept damage colliders, and loot is triggers.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use anyhow::Result;
use fastrand::Rng;
use hitkit::{Burst, ColliderDef, ColliderId, Event, EventKind, Pose, Vec2, World, strength_from_speed};

use super::{Scene, only_meet};
use crate::art::{Fleet, Folder, Sky, Sprite};
use crate::canvas::{Canvas, Eye, HEIGHT, Texture, View, WIDTH};
use crate::effects::Effects;
use crate::input::Input;
use crate::ui;

const ENEMIES: usize = 22;
const FULL_SHIELD: u32 = 20;
/// In pixels a second.
const SHIP_SPEED: f64 = 420.0;
const SHOT_SPEED: f64 = 440.0;
/// Seconds between volleys.
const RELOAD: f64 = 1.0 / 20.0;
/// Loot nearer than this many pixels flies to the ship.
const MAGNET: f64 = 260.0;

/// What a collider is to the game, kept in its `data`.
const SHOT: u64 = 1;
const ENEMY_SHOT: u64 = 2;
const RAM: u64 = 3;
const LOOT: u64 = 4;
const PICKUP: u64 = 5;

struct Enemy {
    texture: Texture,
    health: u32,
    full_health: u32,
    /// Radians a second.
    spin: f64,
    /// What it fires, and the seconds until it does.
    gun: Option<(Sprite, f64)>,
}

pub struct Shooter {
    world: World,
    ship: ColliderId,
    enemies: BTreeMap<ColliderId, Enemy>,
    shots: Vec<ColliderId>,
    enemy_shots: Vec<(ColliderId, Texture)>,
    items: Vec<(ColliderId, Texture)>,
    art: Fleet,
    sky: Sky,
    rng: Rng,
    time: f64,
    reload: f64,
    /// Where the last enemy came in, from 0 at the left to 1.
    lane: f64,
    shield: u32,
    destroyed: u32,
    loot: u32,
    pickups: u32,
    ships_lost: u32,
}

impl Shooter {
    pub fn new(sprites: &Folder) -> Result<Self> {
        let (mut world, art) = (World::new(), Fleet::new(sprites)?);
        only_meet(&mut world, &[("shot", "enemy"), ("enemy shot", "ship"), ("item", "ship")])?;
        let start = (WIDTH / 2.0, HEIGHT - 100.0);
        let ship = world.add(&art.hero.shape, start, ColliderDef::solid().layer("ship"))?;
        // A damage collider that follows the ship turns ramming into an ordinary hit.
        world.add(&art.hero.shape, (0.0, 0.0), ColliderDef::damage().layer("shot").parent(ship).data(RAM))?;

        let mut game = Self {
            world,
            ship,
            enemies: BTreeMap::new(),
            shots: Vec::new(),
            enemy_shots: Vec::new(),
            items: Vec::new(),
            art,
            sky: Sky::new(),
            rng: Rng::with_seed(2),
            time: 0.0,
            reload: 0.0,
            lane: 0.0,
            shield: FULL_SHIELD,
            destroyed: 0,
            loot: 0,
            pickups: 0,
            ships_lost: 0,
        };
        for i in 0..ENEMIES {
            game.add_enemy(300.0 - i as f64 * 18.0)?;
        }
        Ok(game)
    }

    fn add_enemy(&mut self, y: f64) -> Result<()> {
        let (art, rng) = (&self.art, &mut self.rng);
        let (sprite, spin, gun) = if rng.f64() < 0.35 {
            (pick(rng, &art.rocks), rng.f64() * 3.0 - 1.5, None)
        } else {
            (pick(rng, &art.ships), 0.0, Some((pick(rng, &art.enemy_shots).clone(), rng.f64() * 4.0)))
        };
        // Steps of the golden ratio keep each newcomer far from the last few.
        self.lane = (self.lane + 0.618).fract();
        let x = 60.0 + self.lane * (WIDTH - 120.0);
        let velocity = (0.0, 60.0 + rng.f64() * 25.0);
        let id =
            self.world.add(&sprite.shape, (x, y), ColliderDef::solid().layer("enemy").velocity(velocity))?;
        let size = sprite.texture.size();
        let health = 60 + (size.x * size.y / 16.0) as u32;
        self.enemies
            .insert(id, Enemy { texture: sprite.texture.clone(), health, full_health: health, spin, gun });
        Ok(())
    }

    fn fly_ship(&mut self, input: Input, dt: f64) -> Result<()> {
        let speed = SHIP_SPEED / input.direction.length().max(1.0);
        let to = self.world.position(self.ship)? + input.direction * (speed * dt);
        let to = Vec2::new(to.x.clamp(30.0, WIDTH - 30.0), to.y.clamp(70.0, HEIGHT - 80.0));
        // Unlike `set_position`, this is swept: the ship collects what it passes over.
        self.world.move_to(self.ship, to)?;

        self.reload -= dt;
        while input.action && self.reload <= 0.0 {
            let barrels = 112 + 8 * self.pickups.min(6);
            for barrel in 0..barrels {
                let angle = PI + (f64::from(barrel) / f64::from(barrels - 1) - 0.5) * 2.1;
                // A volley that is overdue starts farther out, which spaces them evenly at any frame rate.
                let muzzle = to + heading(angle) * (30.0 - self.reload * SHOT_SPEED);
                let def = ColliderDef::damage().layer("shot").velocity(heading(angle) * SHOT_SPEED);
                let def = def.max_hits(1).data(SHOT);
                self.shots.push(self.world.add(&self.art.shot.shape, Pose::new(muzzle, angle), def)?);
            }
            self.reload += RELOAD;
        }
        self.reload = self.reload.max(0.0);

        for &(item, _) in &self.items {
            let pull = to - self.world.position(item)?;
            if pull.length() < MAGNET {
                self.world.set_velocity(item, pull * (480.0 / pull.length().max(1.0)))?;
            }
        }
        Ok(())
    }

    fn fly_enemies(&mut self, dt: f64) -> Result<()> {
        for (&id, enemy) in &mut self.enemies {
            if enemy.spin != 0.0 {
                self.world.set_angle(id, self.world.angle(id)? + enemy.spin * dt)?;
            }
            let Some((shot, reload)) = &mut enemy.gun else { continue };
            *reload -= dt;
            let centre = self.world.position(id)?;
            if *reload <= 0.0 && centre.y > 40.0 {
                *reload = 4.0;
                for barrel in 0..14 {
                    let angle = self.time + f64::from(barrel) * TAU / 14.0;
                    let def = ColliderDef::damage().layer("enemy shot").velocity(heading(angle) * 130.0);
                    let def = def.max_hits(1).data(ENEMY_SHOT);
                    let id = self.world.add(&shot.shape, Pose::new(centre, angle), def)?;
                    self.enemy_shots.push((id, shot.texture.clone()));
                }
            }
        }
        while self.enemies.len() < ENEMIES {
            self.add_enemy(-70.0)?;
        }
        Ok(())
    }

    fn react(&mut self, event: &Event, effects: &mut Effects) -> Result<()> {
        // `a` is the damage collider or the trigger. Its data can be read even once it is spent.
        match (event.kind, self.world.data(event.a)) {
            (EventKind::Hit, SHOT) => self.hurt_enemy(event, 1, effects)?,
            (EventKind::Hit, ENEMY_SHOT) => self.hurt_ship(event, 1, effects)?,
            (EventKind::Hit, RAM) => {
                self.hurt_enemy(event, 200, effects)?;
                self.hurt_ship(event, 4, effects)?;
            }
            (EventKind::Enter, LOOT) => self.loot += u32::from(self.world.remove(event.a)?),
            (EventKind::Enter, PICKUP) => {
                self.pickups += u32::from(self.world.remove(event.a)?);
                self.shield = FULL_SHIELD;
            }
            _ => {}
        }
        Ok(())
    }

    fn hurt_enemy(&mut self, hit: &Event, damage: u32, effects: &mut Effects) -> Result<()> {
        // An earlier shot of the same step may have destroyed it.
        let Some(enemy) = self.enemies.get_mut(&hit.b) else { return Ok(()) };
        effects
            .particles
            .burst(hit.point, Burst::new().count(0, 1).normal(hit.normal).lifetime(0.15, 0.3))?;
        enemy.health = enemy.health.saturating_sub(damage);
        if enemy.health > 0 {
            return Ok(());
        }
        let centre = self.world.position(hit.b)?;
        self.world.remove(hit.b)?;
        self.enemies.remove(&hit.b);
        self.destroyed += 1;
        effects.blow(centre, explosion(), 0.35)?;

        let pickup =
            self.destroyed.is_multiple_of(4).then(|| (pick(&mut self.rng, &self.art.pickups), PICKUP));
        for (sprite, kind) in [(&self.art.loot, LOOT); 4].into_iter().chain(pickup) {
            let velocity = Vec2::new(0.0, 120.0) + heading(self.rng.f64() * TAU) * 45.0;
            let def = ColliderDef::trigger().layer("item").velocity(velocity).data(kind);
            self.items.push((self.world.add(&sprite.shape, centre, def)?, sprite.texture.clone()));
        }
        Ok(())
    }

    fn hurt_ship(&mut self, hit: &Event, damage: u32, effects: &mut Effects) -> Result<()> {
        effects.blow(
            hit.point,
            Burst::new().velocity(hit.velocity),
            strength_from_speed(hit.velocity.length())?,
        )?;
        self.shield = self.shield.saturating_sub(damage);
        if self.shield == 0 {
            effects.blow(self.world.position(self.ship)?, explosion(), 1.0)?;
            self.world.set_position(self.ship, (WIDTH / 2.0, HEIGHT - 100.0))?;
            self.shield = FULL_SHIELD;
            self.ships_lost += 1;
        }
        Ok(())
    }

    /// Removes what has left the screen, and forgets what is gone.
    fn tidy(&mut self) -> Result<()> {
        let shots = self.shots.iter().chain(self.enemy_shots.iter().map(|(id, _)| id));
        let others = self.enemies.keys().chain(self.items.iter().map(|(id, _)| id));
        for (&id, margin) in shots.map(|id| (id, 8.0)).chain(others.map(|id| (id, 110.0))) {
            let is_off = |at: Vec2| at.x.min(at.y) < -margin || (at.x - WIDTH).max(at.y - HEIGHT) > margin;
            if self.world.alive(id) && is_off(self.world.position(id)?) {
                self.world.remove(id)?;
            }
        }
        self.shots.retain(|&id| self.world.alive(id));
        self.enemy_shots.retain(|&(id, _)| self.world.alive(id));
        self.items.retain(|&(id, _)| self.world.alive(id));
        self.enemies.retain(|&id, _| self.world.alive(id));
        Ok(())
    }
}

impl Scene for Shooter {
    fn update(&mut self, input: Input, dt: f64, effects: &mut Effects) -> Result<()> {
        self.time += dt;
        self.fly_ship(input, dt)?;
        self.fly_enemies(dt)?;
        for event in self.world.step(dt)? {
            self.react(&event, effects)?;
        }
        self.tidy()
    }

    /// Holds fire, and weaves along the bottom of the screen.
    fn script(&self, _: f64) -> Result<Input> {
        let goal = Vec2::new(WIDTH / 2.0 + heading(self.time * 0.7).x * 260.0, HEIGHT - 100.0);
        let direction = (goal - self.world.position(self.ship)?) * 0.02;
        Ok(Input { direction, action: true, ..Input::default() })
    }

    fn eye(&self) -> Result<Eye> {
        Ok(Eye::fixed(1.0))
    }

    fn draw(&self, view: &mut View<'_>) -> Result<()> {
        self.sky.draw(view.canvas, self.time);
        for &id in &self.shots {
            view.faint_sprite(&self.art.shot.texture, self.world.pose(id)?, 0.75);
        }
        for (id, texture) in self.enemy_shots.iter().chain(&self.items) {
            view.sprite(texture, self.world.pose(*id)?);
        }
        for (&id, enemy) in &self.enemies {
            let pose = self.world.pose(id)?;
            view.sprite(&enemy.texture, pose);
            if enemy.health < enemy.full_health {
                let corner =
                    view.place(pose.position()) - Vec2::new(20.0, enemy.texture.size().y / 2.0 + 10.0);
                let share = f64::from(enemy.health) / f64::from(enemy.full_health);
                ui::bar(view.canvas, corner, Vec2::new(40.0, 4.0), share);
            }
        }
        view.sprite(&self.art.hero.texture, self.world.pose(self.ship)?);
        Ok(())
    }

    fn draw_status(&self, canvas: &mut dyn Canvas) -> Result<()> {
        let score = self.destroyed * 100 + self.loot * 25;
        ui::header(
            canvas,
            &format!("SCORE {score:06}   LOOT {:03}   SHIPS LOST {}", self.loot, self.ships_lost),
        );
        ui::meter(canvas, "SHIELD", f64::from(self.shield) / f64::from(FULL_SHIELD));
        Ok(())
    }

    fn world(&self) -> (&World, ColliderId) {
        (&self.world, self.ship)
    }

    fn tally(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("enemies destroyed", self.destroyed.into()),
            ("loot collected", self.loot.into()),
            ("pickups collected", self.pickups.into()),
            ("ships lost", self.ships_lost.into()),
        ]
    }
}

fn explosion() -> Burst<'static> {
    Burst::new().count(50, 90).speed(30.0, 340.0).radius(3.0, 11.0).lifetime(0.3, 0.8)
}

/// The unit vector that points down at angle 0, as the pictures of shots do.
fn heading(angle: f64) -> Vec2 {
    Vec2::from_angle(angle).perp()
}

fn pick<'a>(rng: &mut Rng, sprites: &'a [Sprite]) -> &'a Sprite {
    &sprites[rng.u32(..sprites.len() as u32) as usize]
}
