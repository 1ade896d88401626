//! `level`: 1,000 moving boxes against the static level and each other.

use std::rc::Rc;

use hitkit::{ColliderDef, Shape};

use crate::Result;
use crate::bench::{Bench, Row, peers};
use crate::check::{self, Pair};
use crate::race::{Scene, Side};
use crate::scenes::crowd::Crowd;
use crate::scenes::level::{self, WALLS, Wall};
use crate::scenes::random::Random;

const MOVER_SIDE: f64 = 32.0;

/// In a pair, the walls are numbered first and the movers after them.
#[derive(Clone)]
struct Level {
    walls: Rc<[Wall]>,
    movers: Crowd,
}

impl Scene for Level {
    type Item = Pair;

    fn advance(&mut self) {
        self.movers.advance();
    }

    fn compare(&self, ours: &[Pair], theirs: &[Pair]) -> Result {
        let bounds = |i: usize| match i.checked_sub(WALLS).map(|mover| self.movers.at[mover]) {
            Some(min) => Wall { min, max: min.map(|value| value + MOVER_SIDE) },
            None => self.walls[i],
        };
        check::same_pairs(ours, theirs, |a, b| {
            let (a, b) = (bounds(a), bounds(b));
            let [x, y] = [0, 1].map(|i| (a.min[i] - b.max[i]).max(b.min[i] - a.max[i]));
            (x.max(y), level::slack())
        })
    }
}

pub fn run(bench: &mut Bench) {
    let scene = || {
        let movers = Crowd::new(&mut Random::new(6), 1000, [level::SIDE; 2], [0.0, 2.0]);
        Ok(Level { walls: level::walls(), movers })
    };
    bench.run(Row::new("level").goal(3.0).rounds(31), scene, ours, peers!(theirs::sides));
}

fn ours(scene: &Level) -> Result<Side<Level>> {
    let mut world = level::world_of(&scene.walls)?;
    let mover = Shape::rect(MOVER_SIDE, MOVER_SIDE)?;
    let movers = world.add_many(&[mover], scene.movers.xy(), ColliderDef::solid())?;
    Ok(Side::new("hitkit", move |scene: &Level, pairs| {
        world.set_positions(&movers, scene.movers.xy())?;
        world.pairs_into(pairs)?;
        Ok(())
    }))
}

#[cfg(feature = "peers")]
mod theirs {
    use super::*;
    use crate::peers::{Bounds, Box2d, Broccoli, FixedBroccoli, FixedIndex, MovingIndex, Parry, StaticAabb};

    pub fn sides(scene: &Level) -> Result<Vec<Side<Level>>> {
        let walls = Bounds::of_walls(&scene.walls);
        let mut sides = vec![
            side::<Parry, Parry>(&walls),
            side::<FixedBroccoli, Broccoli>(&walls),
            side::<StaticAabb, StaticAabb>(&walls),
        ];
        sides.extend(Box2d::is_optimised().then(|| side::<Box2d, Box2d>(&walls)));
        Ok(sides)
    }

    /// The shapes are their own bounds, so an index's answer needs no further test.
    fn side<F: FixedIndex, M: MovingIndex>(walls: &[Bounds]) -> Side<Level> {
        const FIRST_MOVER: u32 = WALLS as u32;
        let (mut walls, mut movers) = (F::build(walls), M::default());
        Side::new(M::NAME, move |scene: &Level, pairs| {
            let at = &scene.movers.at_f32;
            let mover = |i: usize| Bounds::square(at[i], MOVER_SIDE as f32);
            for i in 0..at.len() {
                walls.query(mover(i), |wall| pairs.push((wall, FIRST_MOVER + i as u32)));
            }
            movers.self_pairs(at.len(), mover, |a, b| pairs.push((FIRST_MOVER + a, FIRST_MOVER + b)));
            Ok(())
        })
    }
}
