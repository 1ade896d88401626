//! A village builder: the mouse picks by a point query, and a preview asks whether a building would fit.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use anyhow::Result;
use fastrand::Rng;
use hitkit::{Burst, ColliderDef, ColliderId, Color, Filter, Pose, Rect, Shape, Vec2, World};

use super::{Scene, only_meet};
use crate::art::Folder;
use crate::art::village::{self, Plan};
use crate::canvas::{Canvas, Eye, Texture, View};
use crate::effects::Effects;
use crate::image::faded;
use crate::input::Input;
use crate::ui;

/// Radians a notch of the wheel.
const NOTCH: f64 = PI / 12.0;
/// How many people the village is to house.
const GOAL: u32 = 80;
/// The middle of the clearing in which the village starts.
const CLEARING: Vec2 = Vec2::new(290.0, 180.0);
const DUST: [Color; 2] = [Color::rgb(240, 225, 180), Color::rgb(190, 160, 120)];

pub struct Builder {
    world: World,
    /// A trigger at the pointer, in the shape of what is held.
    preview: ColliderId,
    /// The index of the plan in hand. A building's, and a sample's in the palette, is its `data`.
    held: Option<usize>,
    plans: Vec<Plan>,
    island: Texture,
    /// A picture for each collider but the water and the preview.
    pictures: BTreeMap<ColliderId, Texture>,
    villagers: Vec<Texture>,
    rng: Rng,
    people: u32,
    placed: u64,
    refused: u64,
    picked_up: u64,
}

impl Builder {
    pub fn new(sprites: &Folder) -> Result<Self> {
        let mut world = World::new();
        for obstacle in ["water", "tree", "rock", "building"] {
            only_meet(&mut world, &[("preview", obstacle), ("villager", obstacle)])?;
        }
        let (island, plans) = (village::island()?, village::plans()?);
        world.add(&island.shape, Eye::fixed(2.0).center, fixed("water"))?;
        let mut pictures = BTreeMap::new();
        for (index, plan) in plans.iter().enumerate() {
            let def = fixed("palette").data(index as u64);
            pictures.insert(
                world.add(&Shape::rect(72.0, 61.0)?.centered(), sample(index), def)?,
                plan.sprite.texture.clone(),
            );
        }
        let mut rng = Rng::with_seed(5);
        for (layer, sprites, tries) in
            [("rock", village::rocks(sprites)?, 14), ("tree", village::trees()?, 130)]
        {
            for sprite in sprites.iter().cycle().take(tries) {
                let spot = anywhere(&mut rng);
                if spot.distance(CLEARING) > 60.0 + 130.0 * rng.f64()
                    && world.query_shape(&sprite.shape, spot, Filter::new())?.is_empty()
                {
                    pictures.insert(world.add(&sprite.shape, spot, fixed(layer))?, sprite.texture.clone());
                }
            }
        }
        let def = ColliderDef::trigger().layer("preview").enabled(false);
        let preview = world.add(&plans[0].sprite.shape, CLEARING, def)?;
        let villagers = village::villagers(sprites);
        let (people, placed, refused, picked_up) = Default::default();
        Ok(Self {
            world,
            preview,
            held: None,
            plans,
            island: island.texture,
            pictures,
            villagers,
            rng,
            people,
            placed,
            refused,
            picked_up,
        })
    }

    fn hold(&mut self, plan: Option<usize>) -> Result<()> {
        self.held = plan;
        self.world.set_shape(self.preview, &self.plans[plan.unwrap_or(0)].sprite.shape)?;
        Ok(self.world.set_enabled(self.preview, plan.is_some())?)
    }

    /// The collider of this layer that is under the pointer.
    fn pointed_at(&self, layer: &str) -> Result<Option<ColliderId>> {
        Ok(self.world.query_point(self.world.position(self.preview)?, Filter::new().layers(&[layer]))?.pop())
    }

    fn fits(&self) -> Result<bool> {
        Ok(self.world.fits(self.preview, self.world.pose(self.preview)?)?)
    }

    fn click(&mut self, effects: &mut Effects) -> Result<()> {
        let pose = self.world.pose(self.preview)?;
        if let Some(sample) = self.pointed_at("palette")? {
            self.hold(Some(self.world.data(sample) as usize))?;
        } else if let Some(plan) = self.held {
            if !self.fits()? {
                self.refused += 1;
                return Ok(effects.shake.kick(0.25)?);
            }
            self.build(plan, pose)?;
            effects.tap(
                pose.position(),
                Burst::new().count(24, 24).palette(&DUST).speed(60.0, 110.0),
                0.5,
            )?;
        } else if let Some(building) = self.pointed_at("building")? {
            let plan = self.world.data(building) as usize;
            self.world.set_angle(self.preview, self.world.angle(building)?)?;
            self.world.remove(building)?;
            self.pictures.remove(&building);
            (self.people, self.picked_up) = (self.people - self.plans[plan].people, self.picked_up + 1);
            self.hold(Some(plan))?;
        }
        Ok(())
    }

    fn build(&mut self, index: usize, pose: Pose) -> Result<()> {
        let (plan, body) = (&self.plans[index], Shape::circle(3.0)?);
        let building = self.world.add(&plan.sprite.shape, pose, fixed("building").data(index as u64))?;
        self.pictures.insert(building, plan.sprite.texture.clone());
        (self.people, self.placed) = (self.people + plan.people, self.placed + 1);

        // Whoever stood there steps aside, and one more moves in if there is room.
        let villagers = Filter::new().layers(&["villager"]);
        let mut homeless = self.world.query_shape(&plan.sprite.shape, pose, villagers)?;
        if self.world.query_shape(&Shape::rect(640.0, 360.0)?, Vec2::ZERO, villagers)?.len()
            < self.people as usize
        {
            let def = ColliderDef::solid().layer("villager").restitution(1.0);
            let id = self.world.add(
                &body,
                pose.position(),
                def.velocity(Vec2::from_angle(self.rng.f64() * TAU) * 14.0),
            )?;
            self.pictures.insert(id, self.villagers[self.rng.usize(..self.villagers.len())].clone());
            homeless.push(id);
        }
        for id in homeless {
            let (at, others) = (self.world.position(id)?, Filter::new().exclude(std::slice::from_ref(&id)));
            self.world.set_position(id, self.world.nearest_free(&body, at, 80.0, others)?.unwrap_or(at))?;
        }
        self.hold(None)
    }
}

fn fixed(layer: &str) -> ColliderDef<'_> {
    ColliderDef::solid().layer(layer).is_static(true)
}

/// Where the palette shows a plan.
fn sample(plan: usize) -> Vec2 {
    Vec2::new(36.0, 48.0 + 61.0 * plan as f64)
}

fn anywhere(rng: &mut Rng) -> Vec2 {
    Vec2::new(80.0 + 540.0 * rng.f64(), 30.0 + 300.0 * rng.f64())
}

impl Scene for Builder {
    fn update(&mut self, input: Input, dt: f64, effects: &mut Effects) -> Result<()> {
        let angle = self.world.angle(self.preview)? + f64::from(input.turn) * NOTCH;
        self.world.set_pose(self.preview, Pose::new(input.pointer, angle))?;
        if let Some(plan) = input.choice.filter(|&plan| plan < self.plans.len()) {
            self.hold(Some(plan))?;
        }
        if input.erase {
            self.hold(None)?;
        } else if input.click {
            self.click(effects)?;
        }
        self.world.step(dt)?;
        Ok(())
    }

    /// Takes a plan, or now and then a building that stands, and looks for a spot. Sometimes it does not look.
    fn script(&self, dt: f64) -> Result<Input> {
        let (pose, mut rng) =
            (self.world.pose(self.preview)?, Rng::with_seed(self.placed * 1000 + self.refused));
        let (at, buildings) = (pose.position(), Filter::new().layers(&["building"]));
        let target = if self.people >= GOAL {
            return Ok(Input { pointer: at, ..Input::default() });
        } else if self.held.is_some() {
            let is_careless = rng.f64() < 0.3;
            let mut spots = (0..40).map(|_| anywhere(&mut rng).lerp(CLEARING, rng.f64() * 0.7));
            let fits = |spot: &Vec2| self.world.fits(self.preview, pose.with_position(*spot)) == Ok(true);
            let first = spots.next();
            if is_careless { first } else { spots.find(fits).or(first) }
        } else {
            let nearest =
                self.world.nearest(at, 1, buildings)?.pop().filter(|_| self.placed / 6 > self.picked_up);
            // The middle of a concave building may be outside it.
            let middle = nearest.map(|building| self.world.position(building)).transpose()?;
            middle.filter(|&middle| {
                self.world.query_point(middle, buildings).is_ok_and(|found| !found.is_empty())
            })
        };
        let Some(target) = target else {
            let (choice, turn) = (Some(rng.usize(..7) % self.plans.len()), rng.i32(-3..=3));
            return Ok(Input { pointer: at, choice, turn, ..Input::default() });
        };
        let share = (300.0 * dt / at.distance(target)).min(1.0);
        Ok(Input { pointer: at.lerp(target, share), click: share == 1.0, ..Input::default() })
    }

    fn eye(&self) -> Result<Eye> {
        Ok(Eye::fixed(2.0))
    }

    fn draw(&self, view: &mut View<'_>) -> Result<()> {
        let pose = self.world.pose(self.preview)?;
        view.sprite(&self.island, Eye::fixed(2.0).center);
        view.rect(Rect::new(-10.0, 0.0, 82.0, 360.0), faded(ui::NIGHT, 0.6));
        for (&id, picture) in &self.pictures {
            view.sprite(picture, self.world.pose(id)?);
        }
        for (index, plan) in self.plans.iter().enumerate() {
            let color = if self.held == Some(index) { ui::GOLD } else { ui::WHITE };
            view.canvas.text(
                &format!("{} {}", index + 1, plan.name),
                view.place(sample(index) + Vec2::new(-28.0, 22.0)),
                color,
            );
        }
        let marked = match self.held {
            Some(plan) => {
                view.faint_sprite(&self.plans[plan].previews[usize::from(self.fits()?)], pose, 0.8);
                self.world.overlapping(self.preview)?
            }
            None => self.pointed_at("building")?.or(self.pointed_at("palette")?).into_iter().collect(),
        };
        for id in marked.into_iter().filter(|&id| self.world.layer(id) != Ok("water")) {
            let (its_pose, color) =
                (self.world.pose(id)?, if self.held.is_some() { ui::RED } else { ui::WHITE });
            for outline in self.world.shape(id)?.outlines()? {
                view.line(outline.into_iter().map(|point| its_pose.apply(point)), color);
            }
        }
        view.ring(pose.position(), 2.0, ui::WHITE);
        Ok(())
    }

    fn draw_status(&self, canvas: &mut dyn Canvas) -> Result<()> {
        let verdict = match (self.held, self.world.overlapping(self.preview)?.first()) {
            (None, _) if self.people >= GOAL => "Everyone has a home!".to_owned(),
            (None, _) => "Pick a building".to_owned(),
            (Some(_), None) => "It fits".to_owned(),
            (Some(_), Some(&other)) => format!("Blocked: {}", self.world.layer(other)?),
        };
        ui::header(canvas, &format!("PEOPLE {:02} OF {GOAL}   {verdict}", self.people));
        ui::meter(canvas, "HOUSED", (f64::from(self.people) / f64::from(GOAL)).min(1.0));
        Ok(())
    }

    fn world(&self) -> (&World, ColliderId) {
        (&self.world, self.preview)
    }

    fn tally(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("buildings placed", self.placed),
            ("places refused", self.refused),
            ("buildings picked up", self.picked_up),
            ("people housed", self.people.into()),
        ]
    }
}
