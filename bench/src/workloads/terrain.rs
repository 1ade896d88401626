//! `terrain`: each frame, 10 craters are carved from a large mask and 500 shells are swept against it.

use hitkit::{ColliderDef, Filter, Shape, World};

use crate::Result;
use crate::bench::{Bench, Row, peers};
use crate::check::{self, Point};
use crate::race::{Scene, Side};
use crate::scenes::ground::{self, Ground, SHELL_RADIUS};
use crate::scenes::random::Random;

const SHELLS: usize = 500;
const CRATERS: usize = 10;
const CRATER_RADIUS: f64 = 24.0;

/// In pixels. parry2d's casts iterate, and stop short of the last bit of an `f32`.
const SLACK: f64 = 0.01;

/// Shells and craters are drawn at random, not from a side's hits, so that all sides see one landscape.
#[derive(Clone)]
struct Terrain {
    ground: Ground,
    random: Random,
    craters: Vec<Point>,
    /// Start and motion.
    shells: Vec<[Point; 2]>,
}

impl Terrain {
    fn spot_on_surface(&mut self) -> Point {
        let x = self.random.between(0.0, ground::WIDTH.into());
        [x, self.ground.surface(x) + self.random.between(0.0, 1.0)]
    }
}

impl Scene for Terrain {
    /// A shell's time of impact.
    type Item = Option<f64>;

    fn advance(&mut self) {
        self.craters.clear();
        for _ in 0..CRATERS {
            let centre = self.spot_on_surface();
            self.ground.carve(centre, CRATER_RADIUS);
            self.craters.push(centre);
        }
        // They start in the open, up to 64 px above the ground, and fall 16 to 48 px at a slant.
        self.shells.clear();
        while self.shells.len() < SHELLS {
            let [x, y] = self.spot_on_surface();
            let start = [x, y - self.random.between(0.0, 64.0)];
            let fall = [0.0, self.random.between(16.0, 48.0)];
            let motion = check::place(fall, [0.0; 2], self.random.between(-1.0, 1.0));
            if self.ground.first_touch(start, [0.01; 2], SHELL_RADIUS + 1.0).is_none() {
                self.shells.push([start, motion]);
            }
        }
    }

    fn compare(&self, ours: &[Option<f64>], theirs: &[Option<f64>]) -> Result {
        check::each(ours, theirs, |i, ours, theirs| {
            let length = self.shells[i][1][0].hypot(self.shells[i][1][1]);
            match (ours, theirs) {
                (None, None) => true,
                (Some(a), Some(b)) if check::within((a - b) * length, SLACK) => true,
                _ => [ours, theirs].iter().all(|&time| self.ground.confirms(self.shells[i], time, SLACK)),
            }
        })
    }

    fn hits(answer: &[Option<f64>]) -> usize {
        answer.iter().flatten().count()
    }
}

pub fn run(bench: &mut Bench) {
    let scene = || {
        Ok(Terrain {
            ground: Ground::new(),
            random: Random::new(10),
            craters: Vec::new(),
            shells: Vec::new(),
        })
    };
    bench.run(Row::new("terrain").goal(5.0).rounds(9).frames(4), scene, ours, peers!(theirs::sides));
}

fn ours(scene: &Terrain) -> Result<Side<Terrain>> {
    let mut world = World::new();
    let ground = world.add(&scene.ground.shape()?, (0.0, 0.0), ColliderDef::solid().is_static(true))?;
    let (shell, crater) = (Shape::circle(SHELL_RADIUS)?, Shape::circle(CRATER_RADIUS)?);
    Ok(Side::new("hitkit", move |scene: &Terrain, times: &mut Vec<Option<f64>>| {
        for &[x, y] in &scene.craters {
            world.carve(ground, &crater, (x, y))?;
        }
        for &[[x, y], motion] in &scene.shells {
            times.push(world.shapecast(&shell, (x, y), motion, Filter::new())?.map(|hit| hit.time));
        }
        Ok(())
    }))
}

#[cfg(feature = "peers")]
mod theirs {
    use parry2d::math::{IVector, Pose, Vector};
    use parry2d::query::{DefaultQueryDispatcher, ShapeCastOptions, details};
    use parry2d::shape::{Ball, Voxels};

    use super::*;
    use crate::peers::{MovingIndex, Parry};

    pub fn sides(scene: &Terrain) -> Result<Vec<Side<Terrain>>> {
        let pixels: Vec<_> = scene.ground.solid_pixels().map(IVector::from).collect();
        let mut voxels = Voxels::new(Vector::ONE, &pixels);
        let (shell, options) =
            (Ball::new(SHELL_RADIUS as f32), ShapeCastOptions::with_max_time_of_impact(1.0));
        Ok(vec![Side::new(Parry::NAME, move |scene: &Terrain, times: &mut Vec<Option<f64>>| {
            // `Voxels` has no call that carves a shape, so a crater is cleared a voxel at a time.
            for pixel in scene.craters.iter().flat_map(|&centre| ground::crater(centre, CRATER_RADIUS)) {
                voxels.set_voxel(pixel.into(), false);
            }
            for path in &scene.shells {
                let [start, motion] = path.map(|[x, y]| Vector::new(x as f32, y as f32));
                let (dispatcher, pose) = (&DefaultQueryDispatcher, Pose::from_translation(start));
                let hit =
                    details::cast_shapes_voxels_shape(dispatcher, &pose, motion, &voxels, &shell, options);
                times.push(hit.map(|hit| hit.time_of_impact.into()));
            }
            Ok(())
        })])
    }
}
