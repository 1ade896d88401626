//! A pool of particles.

use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::fmt;

use super::Burst;
use super::random::Random;
use crate::draw::{Camera, Color, DrawList, Pen};
use crate::error::{Result, check};
use crate::limits::{MAX_PARTICLES, MAX_STEP};
use crate::math::{Vec2, min};

const DEFAULT_CAPACITY: usize = 4096;

/// A particle as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// In the world.
    pub position: Vec2,
    /// It shrinks to nothing.
    pub radius: f64,
    /// It fades to nothing.
    pub color: Color,
}

/// How a particle started. Only its age changes.
#[derive(Clone, Copy)]
struct Spark {
    start: Particle,
    velocity: Vec2,
    gravity: Vec2,
    damping: f64,
    lifetime: f64,
    age: f64,
}

impl Spark {
    /// The exact solution of `v' = gravity - damping * v`.
    fn now(&self) -> Particle {
        let (Self { start, age, damping, .. }, share) = (*self, self.age / self.lifetime);
        let (coast, fall) = if damping * age < 1e-8 {
            (age, age * age * 0.5)
        } else {
            let coast = -libm::expm1(-damping * age) / damping;
            (coast, (age - coast) / damping)
        };
        Particle {
            position: start.position + self.velocity * coast + self.gravity * fall,
            radius: start.radius * (1.0 - share),
            color: start.color.faded(1.0 - share * share),
        }
    }
}

/// Sparks, dust and debris. They collide with nothing. A full pool gives up its oldest, and allocates no more.
///
/// ```
/// use hitkit::{Burst, Particles};
///
/// let mut sparks = Particles::new(7);
/// sparks.burst((100.0, 80.0), Burst::new().normal((0.0, -1.0)))?;
/// sparks.update(0.1)?;
/// assert!(sparks.iter().all(|spark| spark.position.y < 80.0));
/// # Ok::<(), hitkit::Error>(())
/// ```
#[derive(Clone)]
pub struct Particles {
    sparks: VecDeque<Spark>,
    capacity: usize,
    random: Random,
}

impl Particles {
    /// A pool for 4,096. The same seed and bursts give the same particles in every language.
    pub fn new(seed: u64) -> Self {
        Self { sparks: VecDeque::new(), capacity: DEFAULT_CAPACITY, random: Random(seed) }
    }

    /// A pool of another size.
    ///
    /// # Errors
    ///
    /// If the capacity is 0 or past the [limits](crate::limits).
    pub fn with_capacity(seed: u64, capacity: usize) -> Result<Self> {
        check::positive("capacity", capacity as f64, MAX_PARTICLES as f64)?;
        Ok(Self { capacity, ..Self::new(seed) })
    }

    /// Starts particles at a point, and gives how many.
    ///
    /// # Errors
    ///
    /// If the point, or a setting of the burst, is not finite or is out of its range.
    pub fn burst(&mut self, point: impl Into<Vec2>, burst: Burst<'_>) -> Result<usize> {
        let (position, burst, random) = (check::point("point", point)?, burst.checked()?, &mut self.random);
        let (choices, lean) = (burst.count.1 - burst.count.0 + 1, 2.0 * burst.strength - 1.0);
        let share = random.unit() * (1.0 - lean.abs()) + lean.max(0.0);
        let count = burst.count.0 + ((share * f64::from(choices)) as u32).min(choices - 1);
        let (scale, turn) = (0.5 + burst.strength, random.unit());
        for index in 0..count {
            // One to each equal sector, so that a few never all go one way.
            let place = (f64::from(index) + random.unit()) / f64::from(count);
            let direction = match burst.normal {
                Some(normal) => normal.rotated(burst.spread * (2.0 * place - 1.0)),
                None => Vec2::from_angle(TAU * (place + turn)),
            };
            let color = burst.palette[random.below(burst.palette.len())];
            let spark = Spark {
                start: Particle { position, radius: random.between(burst.radius) * scale, color },
                velocity: direction * (random.between(burst.speed) * scale) + burst.velocity * burst.inherit,
                gravity: burst.gravity,
                damping: burst.damping,
                lifetime: random.between(burst.lifetime).max(f64::MIN_POSITIVE),
                age: 0.0,
            };
            if self.sparks.len() == self.capacity {
                self.sparks.pop_front();
            }
            self.sparks.push_back(spark);
        }
        Ok(count as usize)
    }

    /// Lets `dt` seconds pass.
    ///
    /// # Errors
    ///
    /// If `dt` is negative, not finite or past the [limits](crate::limits).
    pub fn update(&mut self, dt: f64) -> Result<()> {
        let dt = check::up_to("dt", dt, MAX_STEP)?;
        self.sparks.retain_mut(|spark| {
            spark.age += dt;
            spark.age < spark.lifetime
        });
        Ok(())
    }

    /// The particles, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        self.sparks.iter().map(Spark::now)
    }

    /// Adds a disc to `list` for each particle that the camera sees.
    ///
    /// # Errors
    ///
    /// If the camera fails [`Camera::checked`].
    pub fn draw(&self, camera: &Camera, list: &mut DrawList) -> Result<()> {
        let lens = camera.lens()?;
        let (mut pen, largest) = (Pen::new(list, &lens), lens.screen().size().length());
        for Particle { position, radius, color } in self.iter() {
            pen.disc(lens.point(position), min(radius * lens.zoom(), largest), color);
        }
        Ok(())
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.sparks.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.sparks.is_empty()
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.sparks.clear();
    }
}

impl fmt::Debug for Particles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Particles({} of {})", self.len(), self.capacity)
    }
}
