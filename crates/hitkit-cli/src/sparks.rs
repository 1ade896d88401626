//! Sparks that fly from an impact and fade.

use std::f64::consts::TAU;

use fastrand::Rng;
use hitkit::Vec2;

use crate::canvas::Canvas;
use crate::image::{faded, mix, rgb};

struct Spark {
    position: Vec2,
    velocity: Vec2,
    /// In pixels, at birth.
    size: f64,
    /// From 1 at birth to 0.
    life: f64,
}

/// The sparks in flight. They have their own random numbers, so they never change a game's course.
pub struct Sparks {
    sparks: Vec<Spark>,
    rng: Rng,
}

impl Sparks {
    pub fn new() -> Self {
        Self { sparks: Vec::new(), rng: Rng::with_seed(1) }
    }

    /// Throws `count` sparks of up to `size` pixels from `point`, around the velocity `drift`.
    pub fn burst(&mut self, point: Vec2, drift: Vec2, count: usize, size: f64) {
        for _ in 0..count {
            let scatter = Vec2::from_angle(self.rng.f64() * TAU) * (self.rng.f64() * size);
            let (position, velocity) = (point + scatter * 3.0, drift + scatter * 30.0);
            let size = size * (0.5 + self.rng.f64() / 2.0);
            self.sparks.push(Spark { position, velocity, size, life: 1.0 });
        }
    }

    pub fn update(&mut self, dt: f64) {
        self.sparks.retain_mut(|spark| {
            spark.position += spark.velocity * (dt * spark.life);
            // Large sparks burn longer.
            spark.life -= dt * 10.0 / spark.size;
            spark.life > 0.0
        });
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        for spark in &self.sparks {
            let size = Vec2::new(1.0, 1.0) * (spark.size * (0.4 + 0.6 * spark.life));
            let color = mix(rgb(0xff4a1c), rgb(0xffee7a), spark.life * spark.life * 1.2);
            canvas.rect(spark.position - size * 0.5, size, faded(color, (spark.life * 3.0).min(1.0)));
        }
    }
}
