//! `swarm` and `clusters`: all overlapping pairs among moving circles.

use hitkit::World;

use crate::Result;
use crate::bench::{Bench, Row, peers};
use crate::race::Side;
use crate::scenes::swarm::Swarm;

pub fn run(bench: &mut Bench) {
    bench.run(Row::new("swarm/100").rounds(101), || Ok(Swarm::even(100)), ours, peers!(theirs::sides));
    for (name, count, goal, rounds) in [
        ("1k", 1_000, 3.0, 51),
        ("10k", 10_000, 3.0, 15),
        ("100k", 100_000, 3.0, 5),
        ("1M", 1_000_000, 2.5, 3),
    ] {
        let row = Row::new(format!("swarm/{name}")).goal(goal).rounds(rounds);
        bench.run(row, || Ok(Swarm::even(count)), ours, peers!(theirs::sides));
    }
    bench.run(Row::new("clusters").goal(1.5), || Ok(Swarm::clusters()), ours, peers!(theirs::sides));
}

fn ours(swarm: &Swarm) -> Result<Side<Swarm>> {
    let mut world = World::new();
    let batch = swarm.add_to(&mut world)?;
    Ok(Side::new("hitkit", move |swarm: &Swarm, pairs| {
        world.set_positions(&batch, swarm.crowd.xy())?;
        world.pairs_into(pairs)?;
        Ok(())
    }))
}

#[cfg(feature = "peers")]
mod theirs {
    use super::*;
    use crate::peers::{Bounds, Box2d, Broccoli, MovingIndex, Parry, StaticAabb};

    pub fn sides(swarm: &Swarm) -> Result<Vec<Side<Swarm>>> {
        let mut sides = vec![side::<Parry>(), side::<Broccoli>()];
        // These two query once for each circle. They are never the fastest on the smaller swarms, and on
        // the largest would add minutes.
        if swarm.crowd.len() <= 100_000 {
            sides.push(side::<StaticAabb>());
            sides.extend(Box2d::is_optimised().then(side::<Box2d>));
        }
        Ok(sides)
    }

    fn side<I: MovingIndex>() -> Side<Swarm> {
        let mut index = I::default();
        Side::new(I::NAME, move |swarm: &Swarm, pairs| {
            let (at, radii) = (&swarm.crowd.at_f32[..], &swarm.radii[..]);
            index.self_pairs(
                at.len(),
                |i| Bounds::around(at[i], radii[i]),
                |a, b| {
                    let (p, q) = (at[a as usize], at[b as usize]);
                    let (x, y, reach) = (p[0] - q[0], p[1] - q[1], radii[a as usize] + radii[b as usize]);
                    if x * x + y * y < reach * reach {
                        pairs.push((a, b));
                    }
                },
            );
            Ok(())
        })
    }
}
