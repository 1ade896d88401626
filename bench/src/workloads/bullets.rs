//! `bullets` and `stack`: all overlapping pairs of a bullet and an enemy.

use hitkit::World;

use crate::Result;
use crate::bench::{Bench, Row, peers};
use crate::race::Side;
use crate::scenes::bullets::Bullets;

pub fn run(bench: &mut Bench) {
    bench.run(Row::new("bullets").goal(6.0).rounds(9), || Ok(Bullets::flying()), ours, peers!(theirs::sides));
    bench.run(Row::new("stack").goal(1.0).rounds(9), || Ok(Bullets::stacked()), ours, peers!(theirs::sides));
}

fn ours(scene: &Bullets) -> Result<Side<Bullets>> {
    let mut world = World::new();
    let (bullets, enemies) = scene.add_to(&mut world)?;
    Ok(Side::new("hitkit", move |scene: &Bullets, pairs| {
        world.set_positions(&bullets, scene.bullets.xy())?;
        world.set_positions(&enemies, scene.enemies.xy())?;
        world.pairs_into(pairs)?;
        Ok(())
    }))
}

#[cfg(feature = "peers")]
pub mod theirs {
    use super::*;
    use crate::check::Pair;
    use crate::peers::{Bounds, Box2d, Broccoli, MovingIndex, Parry, StaticAabb};
    use crate::race::Scene;
    use crate::scenes::bullets::{BULLET_RADIUS, BULLETS, ENEMIES, ENEMY_SIDE};

    const RADIUS: f32 = BULLET_RADIUS as f32;
    const SIDE: f32 = ENEMY_SIDE as f32;

    /// Which set goes in the index, for the other to query. The better choice differs by peer and scene.
    #[derive(Clone, Copy)]
    enum Indexed {
        Enemies,
        Bullets,
    }

    pub fn sides<S: Scene<Item = Pair> + AsRef<Bullets>>(scene: &S) -> Result<Vec<Side<S>>> {
        let scene = scene.as_ref();
        let mut sides = vec![side::<Broccoli, S>(Indexed::Enemies)];
        for set in [Indexed::Enemies, Indexed::Bullets] {
            sides.extend([side::<Parry, S>(set), side::<StaticAabb, S>(set)]);
        }
        // broccoli's tree of stacked bullets would take minutes.
        let is_stacked = scene.bullets.at[0] == scene.bullets.at[1];
        sides.extend((!is_stacked).then(|| side::<Broccoli, S>(Indexed::Bullets)));
        // With the bullets in its tree, Box2D is slower when they fly and misses pairs when they are stacked.
        sides.extend(Box2d::is_optimised().then(|| side::<Box2d, S>(Indexed::Enemies)));
        Ok(sides)
    }

    fn side<I: MovingIndex, S: Scene<Item = Pair> + AsRef<Bullets>>(set: Indexed) -> Side<S> {
        let mut index = I::default();
        Side::new(I::NAME, move |scene: &S, pairs| {
            let scene = scene.as_ref();
            let (bullets, enemies) = (&scene.bullets.at_f32[..BULLETS], &scene.enemies.at_f32[..ENEMIES]);
            let bullet = |i: usize| Bounds::around(bullets[i], RADIUS);
            let enemy = |i: usize| Bounds::square(enemies[i], SIDE);
            let mut test = |b: u32, e: u32| {
                let (centre, corner) = (bullets[b as usize], enemies[e as usize]);
                let [x, y] = [0, 1].map(|i| centre[i] - centre[i].max(corner[i]).min(corner[i] + SIDE));
                if x * x + y * y < RADIUS * RADIUS {
                    pairs.push((b, BULLETS as u32 + e));
                }
            };
            match set {
                Indexed::Enemies => index.probe(ENEMIES, enemy, (0..BULLETS).map(bullet), test),
                Indexed::Bullets => index.probe(BULLETS, bullet, (0..ENEMIES).map(enemy), |e, b| test(b, e)),
            }
            Ok(())
        })
    }
}
