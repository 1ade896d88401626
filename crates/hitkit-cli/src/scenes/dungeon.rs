//! A dungeon seen from above: its walls, lava and water are pixel masks, each read from one colour of the map.

use anyhow::Result;
use hitkit::{
    Burst, ColliderDef, ColliderId, Color, Event, EventKind, Filter, Mask, Rect, Shape, Snapshot, Vec2, World,
};

use super::{Scene, only_meet, place_of};
use crate::art::figures::{self, Figure};
use crate::art::{Folder, cave};
use crate::canvas::{Canvas, Eye, Texture, View};
use crate::effects::Effects;
use crate::input::Input;
use crate::ui;

/// In pixels a second.
const WALK_SPEED: f64 = 85.0;
const WADE_SPEED: f64 = 38.0;
const SLIME_SPEED: f64 = 34.0;
/// Shares of full health: for a second in lava, and for a bite.
const BURN: f64 = 0.3;
const BITE: f64 = 0.1;
/// The seconds that a swing takes, and the radians that it covers.
const SWING: f64 = 0.2;
const ARC: f64 = 3.6;

const LAIRS: [(f64, f64); 5] = [(160.0, 85.0), (300.0, 135.0), (265.0, 265.0), (400.0, 305.0), (545.0, 85.0)];
const HOARDS: [(f64, f64); 4] = [(70.0, 95.0), (240.0, 200.0), (345.0, 205.0), (545.0, 270.0)];
const SPLASH: [Color; 2] = [Color::rgb(200, 240, 255), Color::rgb(100, 180, 240)];
const GOO: [Color; 2] = [Color::rgb(98, 210, 111), Color::rgb(190, 250, 170)];

pub struct Dungeon {
    world: World,
    /// The world before the first frame, for the next try.
    fresh: Snapshot,
    hero: ColliderId,
    sword: ColliderId,
    lava: ColliderId,
    water: ColliderId,
    stairs: ColliderId,
    slimes: Vec<ColliderId>,
    gems: Vec<ColliderId>,
    art: Art,
    time: f64,
    health: f64,
    facing: Vec2,
    walked: f64,
    swung_at: f64,
    /// The point of the route that the script makes for.
    waypoint: usize,
    score: Score,
}

struct Art {
    map: Texture,
    lantern: Texture,
    stairs: Texture,
    gem: Texture,
    sword: Texture,
    knight: Figure,
    slime: Figure,
}

#[derive(Default)]
struct Score {
    gems: u64,
    slain: u64,
    escapes: u64,
    deaths: u64,
    burnt: f64,
    waded: f64,
}

impl Dungeon {
    pub fn new(sprites: &Folder) -> Result<Self> {
        let mut world = World::new();
        let bodies = [("hero", "wall"), ("slime", "wall"), ("slime", "slime")];
        only_meet(
            &mut world,
            &[&bodies[..], &[("floor", "hero"), ("bite", "hero"), ("sword", "slime")]].concat(),
        )?;

        let map = cave::map();
        let mut add_color = |color, def: ColliderDef<'_>| {
            let mask = Mask::from_color(map.rgba(), map.width(), map.height(), color, 0)?;
            world.add(&Shape::pixels(&mask), Vec2::ZERO, def.is_static(true))
        };
        add_color(cave::WALL, ColliderDef::solid().layer("wall"))?;
        let lava = add_color(cave::LAVA, ColliderDef::damage().layer("floor"))?;
        let water = add_color(cave::WATER, ColliderDef::trigger().layer("floor"))?;

        let hero = world.add(&Shape::circle(6.0)?, cave::ROUTE[0], ColliderDef::solid().layer("hero"))?;
        let def = ColliderDef::damage().layer("sword").parent(hero).enabled(false);
        let sword = world.add(&Shape::capsule((4.0, 0.0), (21.0, 0.0), 2.0)?, Vec2::ZERO, def)?;
        let mut slimes = Vec::new();
        for spot in LAIRS.into_iter().flat_map(|lair| around(lair, 3, 12.0)) {
            // A velocity makes it a body, which walls and other slimes block.
            let slime = world.add(
                &Shape::circle(6.0)?,
                spot,
                ColliderDef::solid().layer("slime").velocity(Vec2::ZERO),
            )?;
            world.add(&Shape::circle(4.0)?, Vec2::ZERO, ColliderDef::damage().layer("bite").parent(slime))?;
            slimes.push(slime);
        }
        let (on_floor, disc) = (ColliderDef::trigger().layer("floor").is_static(true), Shape::circle(5.0)?);
        let [_, on_the_way @ .., end] = cave::ROUTE;
        let spots =
            HOARDS.into_iter().flat_map(|hoard| around(hoard, 3, 11.0)).chain(on_the_way.map(Vec2::from));
        let gems = spots.map(|spot| world.add(&disc, spot, on_floor)).collect::<Result<_, _>>()?;
        let stairs = world.add(&Shape::rect(12.0, 8.0)?.centered(), end, on_floor)?;

        let art = Art {
            map: cave::picture(&map),
            lantern: cave::lantern(),
            stairs: cave::stairs(),
            gem: figures::gem(sprites),
            sword: figures::sword(),
            knight: figures::knight(sprites),
            slime: figures::slime(sprites),
        };
        Ok(Self {
            fresh: world.snapshot(),
            world,
            hero,
            sword,
            lava,
            water,
            stairs,
            slimes,
            gems,
            art,
            time: 0.0,
            health: 1.0,
            facing: Vec2::new(1.0, 0.0),
            walked: 0.0,
            swung_at: -1.0,
            waypoint: 1,
            score: Score::default(),
        })
    }

    fn move_hero(&mut self, input: Input, dt: f64, effects: &mut Effects) -> Result<()> {
        // Events tell when an overlap begins. This tells that it lasts.
        let under_foot = self.world.overlapping(self.hero)?;
        let speed = if under_foot.contains(&self.water) { WADE_SPEED } else { WALK_SPEED };
        let motion = input.direction * (speed * dt / input.direction.length().max(1.0));
        let at = self.world.move_by(self.hero, motion)?.position;
        self.facing = input.direction.try_normalize().unwrap_or(self.facing);
        self.walked += motion.length();

        let drops = Burst::new().count(0, 1).radius(0.8, 1.6).speed(15.0, 45.0).normal((0.0, -1.0));
        if under_foot.contains(&self.lava) {
            (self.health, self.score.burnt) = (self.health - BURN * dt, self.score.burnt + BURN * dt);
            effects.particles.burst(at + Vec2::new(0.0, 4.0), drops.count(1, 2))?;
            effects.shake.kick(0.06)?;
        } else if speed == WADE_SPEED && motion != Vec2::ZERO {
            self.score.waded += motion.length();
            effects.particles.burst(at + Vec2::new(0.0, 6.0), drops.palette(&SPLASH))?;
        }

        if at.distance(cave::ROUTE[self.waypoint].into()) < 4.0 {
            self.waypoint = (self.waypoint + 1).min(cave::ROUTE.len() - 1);
        }
        Ok(())
    }

    /// The step sweeps the blade's arc, so it hits the same at any frame rate.
    fn swing_sword(&mut self, input: Input, dt: f64) -> Result<()> {
        if input.action && self.time > self.swung_at + 1.6 * SWING {
            self.swung_at = self.time;
            self.world.set_angle(self.sword, self.facing.angle() - ARC / 2.0)?;
        }
        let seconds = (self.swung_at + SWING - self.time).clamp(0.0, dt);
        self.world.set_enabled(self.sword, seconds > 0.0)?;
        Ok(self.world.set_angular_velocity(self.sword, ARC / SWING * seconds / dt)?)
    }

    /// Those that can see the hero give chase.
    fn steer_slimes(&mut self) -> Result<()> {
        let hero = self.world.position(self.hero)?;
        for &slime in &self.slimes {
            let Some(at) = place_of(&self.world, slime) else { continue };
            let sees = at.distance(hero) < 100.0
                && self.world.raycast(at, hero, Filter::new().layers(&["wall"]))?.is_none();
            let heading = (hero - at).try_normalize().filter(|_| sees).unwrap_or(Vec2::ZERO);
            self.world.set_velocity(slime, heading * SLIME_SPEED)?;
        }
        Ok(())
    }

    fn react(&mut self, event: &Event, effects: &mut Effects) -> Result<()> {
        let sparks = Burst::new().radius(1.0, 2.5).speed(25.0, 90.0);
        match event.kind {
            _ if !self.world.alive(event.a) || !self.world.alive(event.b) => {}
            EventKind::Hit if event.a == self.sword => {
                effects.blow(self.world.position(event.b)?, sparks.count(12, 20).palette(&GOO), 0.35)?;
                self.score.slain += u64::from(self.world.remove(event.b)?);
            }
            EventKind::Hit => {
                self.health -= if event.a == self.lava { 0.0 } else { BITE };
                effects.blow(event.point, sparks, 0.5)?;
            }
            EventKind::Enter if self.gems.contains(&event.a) => {
                effects.tap(self.world.position(event.a)?, sparks.palette(&SPLASH), 0.1)?;
                self.score.gems += u64::from(self.world.remove(event.a)?);
            }
            _ => {}
        }
        Ok(())
    }
}

/// `count` points on a circle.
fn around(center: (f64, f64), count: u32, radius: f64) -> impl Iterator<Item = Vec2> {
    let angle = move |index| std::f64::consts::TAU * f64::from(index) / f64::from(count);
    (0..count).map(move |index| Vec2::from(center) + Vec2::from_angle(angle(index)) * radius)
}

impl Scene for Dungeon {
    fn update(&mut self, input: Input, dt: f64, effects: &mut Effects) -> Result<()> {
        self.time += dt;
        self.move_hero(input, dt, effects)?;
        self.swing_sword(input, dt)?;
        self.steer_slimes()?;
        let events = self.world.step(dt)?;
        events.iter().try_for_each(|event| self.react(event, effects))?;

        let (has_escaped, has_died) = (events.iter().any(|event| event.a == self.stairs), self.health <= 0.0);
        if has_escaped || has_died {
            self.score.escapes += u64::from(has_escaped);
            self.score.deaths += u64::from(!has_escaped);
            self.world.restore(&self.fresh)?;
            (self.health, self.waypoint) = (1.0, 1);
        }
        Ok(())
    }

    /// Follows the route, and swings at any slime in reach.
    fn script(&self, dt: f64) -> Result<Input> {
        let at = self.world.position(self.hero)?;
        let near = self.world.query_shape(
            &Shape::circle(22.0 + WALK_SPEED * dt)?,
            at,
            Filter::new().layers(&["slime"]),
        )?;
        let direction = (Vec2::from(cave::ROUTE[self.waypoint]) - at) / (WALK_SPEED * dt);
        Ok(Input { direction, action: !near.is_empty(), ..Input::default() })
    }

    fn eye(&self) -> Result<Eye> {
        Ok(Eye::following(
            self.world.position(self.hero)?,
            Rect::from_corners(Vec2::ZERO, self.art.map.size()).inflated(-8.0, -8.0),
            3.0,
        ))
    }

    fn draw(&self, view: &mut View<'_>) -> Result<()> {
        let (art, hero) = (&self.art, self.world.position(self.hero)?);
        let living =
            |ids: &[ColliderId]| ids.iter().filter_map(|&id| place_of(&self.world, id)).collect::<Vec<_>>();
        view.sprite(&art.map, art.map.size() * 0.5);
        view.sprite(&art.stairs, self.world.position(self.stairs)?);
        for at in living(&self.gems) {
            view.sprite(&art.gem, at + Vec2::new(0.0, (self.time * 4.0 + at.x).sin()));
        }
        for at in living(&self.slimes) {
            view.sprite(art.slime.pose(hero.x - at.x, self.time * 4.0), at);
        }
        if self.world.enabled(self.sword)? {
            view.sprite(&art.sword, self.world.world_pose(self.sword)?.then((14.0, 0.0)));
        }
        view.sprite(art.knight.pose(self.facing.x, self.walked / 9.0), hero - Vec2::new(0.0, 2.0));
        view.sprite(&art.lantern, hero);
        Ok(())
    }

    fn draw_status(&self, canvas: &mut dyn Canvas) -> Result<()> {
        let Score { gems, slain, escapes, .. } = self.score;
        ui::header(
            canvas,
            &format!("FIND THE STAIRS   FLOOR {}   GEMS {gems:02}   SLAIN {slain:02}", escapes + 1),
        );
        ui::meter(canvas, "HEALTH", self.health);
        Ok(())
    }

    fn world(&self) -> (&World, ColliderId) {
        (&self.world, self.hero)
    }

    fn tally(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("gems collected", self.score.gems),
            ("slimes slain", self.score.slain),
            ("pixels waded", self.score.waded as u64),
            ("percent of health burnt", (self.score.burnt * 100.0) as u64),
            ("stairs reached", self.score.escapes),
            ("deaths", self.score.deaths),
        ]
    }
}
