//! `storm`: the scene of `bullets` through `step`, swept and with hit events, against the peers' unswept frame.

use hitkit::World;

use crate::Result;
use crate::bench::{Bench, Row, peers};
use crate::check::{self, Pair, Point};
use crate::race::{Scene, Side};
use crate::scenes::bullets::{BULLET_RADIUS, BULLETS, Bullets, ENEMY_SIDE, gap};

/// In pixels: a few times hitkit's own tolerance for touching.
const SLACK: f64 = 1e-5;

/// The enemies are put in their places first, and then the bullets fly.
#[derive(Clone)]
struct Storm {
    now: Bullets,
    before: Bullets,
    frame: usize,
    /// The bullets that have just bounced off the field's edge.
    turned: Vec<usize>,
}

impl AsRef<Bullets> for Storm {
    fn as_ref(&self) -> &Bullets {
        &self.now
    }
}

impl Storm {
    fn new() -> Self {
        Self { now: Bullets::flying(), before: Bullets::flying(), frame: 0, turned: Vec::new() }
    }

    /// The gaps at the end of the last step and at the start of this one. If both overlap, the hit is an old one.
    fn earlier_gaps(&self, bullet: usize, enemy: usize) -> [f64; 2] {
        let [last, first] =
            [&self.before, &self.now].map(|it| gap(self.before.bullets.at[bullet], it.enemies.at[enemy]));
        [if self.frame == 1 { f64::INFINITY } else { last }, first]
    }

    /// The least gap during the flight. It is convex in time, so a search by thirds finds it.
    fn least_gap(&self, bullet: usize, enemy: usize) -> f64 {
        let (from, to) = (self.before.bullets.at[bullet], self.now.bullets.at[bullet]);
        let at =
            |time: f64| gap([0, 1].map(|i| from[i] + (to[i] - from[i]) * time), self.now.enemies.at[enemy]);
        let (low, _) = (0..40).fold((0.0, 1.0), |(low, high), _| {
            let third = (high - low) / 3.0;
            if at(low + third) < at(high - third) { (low, high - third) } else { (low + third, high) }
        });
        at(low)
    }

    /// Negative if this frame must report a hit.
    fn margin(&self, bullet: usize, enemy: usize) -> f64 {
        let [last, first] = self.earlier_gaps(bullet, enemy);
        let is_old = -last.max(first);
        if is_old > SLACK { is_old } else { self.least_gap(bullet, enemy).max(is_old) }
    }
}

impl Scene for Storm {
    type Item = Pair;

    fn advance(&mut self) {
        self.before.clone_from(&self.now);
        self.now.advance();
        self.frame += 1;
        let [old, new] = [&self.before, &self.now].map(|it| &it.bullets.velocities);
        self.turned = (0..BULLETS).filter(|&i| old[i] != new[i]).collect();
    }

    fn verify(&self, ours: &[Pair]) -> Result {
        const REACH: f64 = 8.0 + BULLET_RADIUS + 1.0;
        let mut by_x: Vec<(Point, usize)> = self.now.bullets.at.iter().copied().zip(0..).collect();
        by_x.sort_unstable_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let mut expected = Vec::new();
        for (enemy, corner) in self.now.enemies.at.iter().enumerate() {
            let [from, to] =
                [-REACH, ENEMY_SIDE + REACH].map(|x| by_x.partition_point(|it| it.0[0] < corner[0] + x));
            let near = by_x[from..to].iter().filter(|it| gap(it.0, *corner) < REACH);
            let hits = near.filter(|it| self.margin(it.1, enemy) < 0.0);
            expected.extend(hits.map(|it| Pair::from((it.1 as u32, (BULLETS + enemy) as u32))));
        }
        check::same_pairs(ours, &expected, |a, b| (self.margin(a, b - BULLETS), SLACK))
    }

    /// What a peer finds overlapping now must be a hit of this frame, or one of before.
    fn compare(&self, ours: &[Pair], theirs: &[Pair]) -> Result {
        let slack = check::f32_slack(4000.0);
        let is_explained = |pair: &&Pair| {
            let (bullet, enemy) = (pair.0 as usize, pair.1 as usize - BULLETS);
            self.earlier_gaps(bullet, enemy).iter().all(|&gap| gap < slack)
                || ours.contains(pair)
                || check::within(gap(self.now.bullets.at[bullet], self.now.enemies.at[enemy]), slack)
        };
        theirs
            .iter()
            .find(|pair| !is_explained(pair))
            .map_or(Ok(()), |pair| Err(format!("no hit for {pair:?}").into()))
    }
}

pub fn run(bench: &mut Bench) {
    let row = Row::new("storm").goal(3.0).rounds(7);
    bench.run(row, || Ok(Storm::new()), ours, peers!(super::bullets::theirs::sides));
}

fn ours(scene: &Storm) -> Result<Side<Storm>> {
    let (mut world, mut events) = (World::new(), Vec::new());
    let (bullets, enemies) = scene.now.add_to(&mut world)?;
    world.set_velocities(&bullets, scene.now.bullets.velocities.as_flattened())?;
    Ok(Side::new("hitkit", move |scene: &Storm, hits| {
        for &i in &scene.turned {
            world.set_velocity(bullets[i], scene.now.bullets.velocities[i])?;
        }
        world.set_positions(&enemies, scene.now.enemies.xy())?;
        world.step_into(1.0, &mut events)?;
        hits.extend(events.iter().map(|event| (event.a, event.b)));
        Ok(())
    }))
}
