//! A level of 100,000 static boxes, with sides log-uniform from 4 to 512, in a square of 40,000.

use std::rc::Rc;

use hitkit::{ColliderDef, Shape, World};

use super::random::Random;
use crate::Result;
use crate::check::{self, Point};

pub const SIDE: f64 = 40_000.0;
pub const WALLS: usize = 100_000;
const LONGEST_WALL: f64 = 512.0;

#[derive(Clone, Copy)]
pub struct Wall {
    pub min: Point,
    pub max: Point,
}

pub fn walls() -> Rc<[Wall]> {
    let mut random = Random::new(5);
    let wall = |_| {
        let min = random.point_in([SIDE; 2]);
        Wall { min, max: min.map(|value| value + random.between(2.0, LONGEST_WALL.log2()).exp2()) }
    };
    (0..WALLS).map(wall).collect()
}

pub fn world_of(walls: &[Wall]) -> Result<World> {
    let shapes = walls.iter().map(|Wall { min, max }| Ok(Shape::rect(max[0] - min[0], max[1] - min[1])?));
    let xy: Vec<_> = walls.iter().flat_map(|wall| wall.min).collect();
    let mut world = World::new();
    world.add_many(&shapes.collect::<Result<Vec<_>>>()?, &xy, ColliderDef::solid().is_static(true))?;
    Ok(world)
}

/// What `f32` may get wrong anywhere in the level, in pixels.
pub fn slack() -> f64 {
    check::f32_slack(SIDE + LONGEST_WALL)
}
