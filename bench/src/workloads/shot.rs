//! `shot`: what a cast through a large mask costs, into the ground and through empty sky. hitkit alone.

use std::f64::consts::TAU;
use std::rc::Rc;

use hitkit::{ColliderDef, Filter, Pose, Shape, World};

use crate::Result;
use crate::bench::{Bench, Row, no_peers};
use crate::check::{self, Point};
use crate::race::{Scene, Side};
use crate::scenes::ground::{self, Ground, SHELL_RADIUS};
use crate::scenes::random::Random;

const SHOTS: usize = 2000;

/// In pixels: a few times hitkit's own tolerance for touching.
const SLACK: f64 = 1e-5;

/// The same shots each frame.
#[derive(Clone)]
struct Shots {
    ground: Shape,
    /// Start and motion.
    paths: Rc<[[Point; 2]]>,
    /// The earliest and latest right time of each, by brute force. `None` is a miss.
    expected: Rc<[[Option<f64>; 2]]>,
}

impl Shots {
    /// From 200 to 400 px away, aimed at the surface, and long enough to go 50 px past it.
    fn into_the_ground() -> Result<Self> {
        let (ground, mut random) = (Ground::new(), Random::new(11));
        let (mut paths, mut expected) = (Vec::new(), Vec::new());
        while paths.len() < SHOTS {
            let x = random.between(400.0, f64::from(ground::WIDTH) - 400.0);
            let (range, slant) = (random.between(200.0, 400.0), random.between(-0.8, 0.8));
            let start = check::place([0.0, -range], [x, ground.surface(x)], slant);
            let motion = check::place([0.0, range + 50.0], [0.0; 2], slant);
            let times = [SLACK, -SLACK].map(|more| ground.first_touch(start, motion, SHELL_RADIUS + more));
            // A shot that a nearer hill stops is drawn again.
            if times.iter().all(|time| time.is_some_and(|time| time * (range + 50.0) > 190.0)) {
                paths.push([start, motion]);
                expected.push(times);
            }
        }
        Ok(Self { ground: ground.shape()?, paths: paths.into(), expected: expected.into() })
    }

    /// Nearly level, over the hills, and inside the box around the solid pixels where the length allows.
    fn through_the_sky(length: f64) -> Result<Self> {
        let (ground, mut random) = (Ground::new(), Random::new(12));
        let skyline: Vec<_> = (0..ground::WIDTH).map(|x| ground.surface(x.into())).collect();
        let path = |_| {
            let x = random.between(8.0, f64::from(ground::WIDTH) - 8.0 - length);
            let motion = check::place([length, 0.0], [0.0; 2], random.between(-0.05, 0.05));
            let below = &skyline[x as usize - 8..(x + length) as usize + 8];
            let peak = below.iter().copied().fold(f64::INFINITY, f64::min);
            [[x, peak - motion[1].max(0.0) - random.between(16.0, 200.0)], motion]
        };
        let paths = (0..SHOTS).map(path).collect();
        Ok(Self { ground: ground.shape()?, paths, expected: vec![[None; 2]; SHOTS].into() })
    }
}

impl Scene for Shots {
    /// The time of impact.
    type Item = Option<f64>;

    fn verify(&self, ours: &[Option<f64>]) -> Result {
        let earliest: Vec<_> = self.expected.iter().map(|times| times[0]).collect();
        check::each(ours, &earliest, |i, time, earliest| check::between(time, earliest, self.expected[i][1]))
    }

    /// The other side shoots at octagons, and must hit them all for its time to be that of a hit.
    fn compare(&self, ours: &[Option<f64>], theirs: &[Option<f64>]) -> Result {
        check::each(ours, theirs, |_, _, theirs| theirs.is_some_and(|time| time > 0.0))
    }

    fn hits(answer: &[Option<f64>]) -> usize {
        answer.iter().flatten().count()
    }
}

pub fn run(bench: &mut Bench) {
    let row = |name: &str| Row::new(format!("shot/{name}")).frames(4).per_call(SHOTS);
    bench.run(row("ground").within(10.0), Shots::into_the_ground, sweeps, octagon_sweeps);
    for length in [30.0, 300.0, 3000.0] {
        bench.run(row(&format!("sky/ray/{length}")), || Shots::through_the_sky(length), rays, no_peers);
    }
    for length in [30.0, 300.0, 3000.0] {
        bench.run(row(&format!("sky/sweep/{length}")), || Shots::through_the_sky(length), sweeps, no_peers);
    }
}

fn sweeps(scene: &Shots) -> Result<Side<Shots>> {
    sweeps_against("hitkit", scene.ground.clone(), vec![Pose::new([0.0; 2], 0.0); SHOTS])
}

/// The same shells, each at an octagon placed where it would have hit the ground.
fn octagon_sweeps(scene: &Shots) -> Result<Vec<Side<Shots>>> {
    let octagon =
        Shape::polygon((0..8).map(|i| check::place([24.0, 0.0], [0.0; 2], f64::from(i) * TAU / 8.0)))?;
    let mut random = Random::new(13);
    let poses = scene.paths.iter().zip(&*scene.expected).map(|([start, motion], times)| {
        let impact = [0, 1].map(|i| start[i] + motion[i] * times[0].unwrap_or(1.0));
        Pose::new(check::place(random.vector(0.0, 20.0), impact, 0.0), random.angle())
    });
    Ok(vec![sweeps_against("an octagon", octagon, poses.collect())?])
}

fn sweeps_against(name: &'static str, target: Shape, poses: Vec<Pose>) -> Result<Side<Shots>> {
    let shell = Shape::circle(SHELL_RADIUS)?;
    Ok(Side::new(name, move |scene: &Shots, times: &mut Vec<Option<f64>>| {
        for (&[[x, y], motion], &pose) in scene.paths.iter().zip(&poses) {
            // The whole hit is kept, so that its point and normal are not optimised away.
            let hit = std::hint::black_box(hitkit::sweep(&shell, (x, y), motion, &target, pose)?);
            times.push(hit.map(|hit| hit.time));
        }
        Ok(())
    }))
}

fn rays(scene: &Shots) -> Result<Side<Shots>> {
    let mut world = World::new();
    world.add(&scene.ground, (0.0, 0.0), ColliderDef::solid().is_static(true))?;
    Ok(Side::new("hitkit", move |scene: &Shots, times: &mut Vec<Option<f64>>| {
        for &[start, motion] in &*scene.paths {
            let hit = world.raycast(start, [start[0] + motion[0], start[1] + motion[1]], Filter::new())?;
            times.push(hit.map(|hit| hit.time));
        }
        Ok(())
    }))
}
