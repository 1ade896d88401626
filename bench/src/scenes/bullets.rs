//! Round bullets against square enemies, where only a bullet and an enemy can meet.

use hitkit::{Batch, ColliderDef, Shape, World};

use super::crowd::Crowd;
use super::random::Random;
use crate::Result;
use crate::check::{self, Pair, Point};
use crate::race::Scene;

pub const BULLETS: usize = 20_000;
pub const ENEMIES: usize = 500;
pub const BULLET_RADIUS: f64 = 2.0;
pub const ENEMY_SIDE: f64 = 48.0;
const FIELD: Point = [4000.0, 3000.0];
const ENEMY_SPEEDS: [f64; 2] = [0.0, 2.0];

/// In a pair, the bullets are numbered first and the enemies after them.
#[derive(Clone)]
pub struct Bullets {
    pub bullets: Crowd,
    /// By their top-left corners.
    pub enemies: Crowd,
}

impl Bullets {
    pub fn flying() -> Self {
        let mut random = Random::new(3);
        Self {
            bullets: Crowd::new(&mut random, BULLETS, FIELD, [8.0; 2]),
            enemies: Crowd::new(&mut random, ENEMIES, FIELD, ENEMY_SPEEDS),
        }
    }

    /// All the bullets on one point. One enemy stays over it, so that there are pairs to find.
    pub fn stacked() -> Self {
        let mut random = Random::new(4);
        let point = FIELD.map(|side| side / 2.0);
        let mut bullets = Crowd::default();
        bullets.scatter(&mut random, BULLETS, point, [0.0; 2], [0.0; 2]);
        let mut enemies = Crowd::new(&mut random, ENEMIES - 1, FIELD, ENEMY_SPEEDS);
        enemies.scatter(&mut random, 1, point.map(|value| value - 40.0), [32.0; 2], ENEMY_SPEEDS);
        Self { bullets, enemies }
    }

    /// Gives the bullets' batch and the enemies'.
    pub fn add_to(&self, world: &mut World) -> Result<(Batch, Batch)> {
        let (bullet, enemy) = (Shape::circle(BULLET_RADIUS)?, Shape::rect(ENEMY_SIDE, ENEMY_SIDE)?);
        let bullets = world.add_many(&[bullet], self.bullets.xy(), ColliderDef::damage().layer("bullet"))?;
        let enemies = world.add_many(&[enemy], self.enemies.xy(), ColliderDef::solid().layer("enemy"))?;
        world.set_collides("enemy", "enemy", false)?;
        Ok((bullets, enemies))
    }
}

/// Between a bullet and an enemy.
pub fn gap(centre: Point, corner: Point) -> f64 {
    let [x, y] = [0, 1].map(|i| centre[i] - centre[i].clamp(corner[i], corner[i] + ENEMY_SIDE));
    (x * x + y * y).sqrt() - BULLET_RADIUS
}

impl AsRef<Self> for Bullets {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Scene for Bullets {
    type Item = Pair;

    fn advance(&mut self) {
        self.bullets.advance();
        self.enemies.advance();
    }

    fn compare(&self, ours: &[Pair], theirs: &[Pair]) -> Result {
        check::same_pairs(ours, theirs, |a, b| {
            if a >= BULLETS || b < BULLETS {
                return (f64::INFINITY, 0.0);
            }
            (gap(self.bullets.at[a], self.enemies.at[b - BULLETS]), check::f32_slack(FIELD[0]))
        })
    }
}
