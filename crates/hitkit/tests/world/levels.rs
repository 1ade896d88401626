//! Large static levels, which the default broad phase maps in its own way, held against brute force to the bit.

use fastrand::Rng;
use hitkit::{BroadPhase, Filter, Result, Shape, Vec2, World};

use crate::kit::SOLID;

/// Every answer to the same edits and queries, and how many rays hit. Places are multiples of `grain`, so that with
/// a coarse one boxes touch and rays run along edges and through corners.
fn play(broad_phase: BroadPhase, seed: u64, corner: Vec2, grain: f64) -> Result<(Vec<String>, usize)> {
    let (mut rng, mut world) = (Rng::with_seed(seed), World::with_broad_phase(broad_phase)?);
    let mut pick = |most: f64| (rng.f64() * most / grain).floor() * grain;
    let mut shapes = vec![Shape::rect(1900.0, 8.0)?, Shape::circle(20.0)?];
    for _ in 0..20 {
        shapes.push(Shape::rect(8.0 + pick(80.0), 8.0 + pick(80.0))?);
    }
    let mut place = || corner + Vec2::new(pick(2000.0), pick(1000.0));
    let (wall, mut walls) = (SOLID.is_static(true), Vec::new());
    for index in 0..400 {
        walls.push(world.add(&shapes[if index < 2 { 0 } else { 1 + index % 21 }], place(), wall)?);
    }
    let movers: Vec<_> =
        shapes.iter().map(|shape| world.add(shape, place(), SOLID)).collect::<Result<_>>()?;
    let (mut log, mut hits) = (Vec::new(), 0);
    for turn in 0..1500 {
        let (from, to, index) = (place(), place(), turn * 7 % walls.len());
        match turn % 10 {
            // One leaves the level, which has to be mapped anew.
            _ if turn == 700 => world.set_position(walls[index], from - Vec2::new(0.0, 1200.0))?,
            0 => world.set_position(
                walls[2 + index % 300],
                corner + (from - corner) * 0.5 + Vec2::new(64.0, 64.0),
            )?,
            5 => world.set_enabled(walls[index], turn % 3 == 0)?,
            _ => world.set_position(movers[turn % movers.len()], from)?,
        }
        let (start, end) = match turn % 7 {
            0 => (from, Vec2::new(from.x, to.y)),
            1 => (from, Vec2::new(to.x, from.y)),
            2 => (from, from + Vec2::new(to.x - from.x, to.x - from.x)),
            3 => (from, from),
            4 => (Vec2::new(-corner.x - 5000.0, from.y), to),
            _ => (from, to),
        };
        let first = world.raycast(start, end, Filter::new())?;
        assert_eq!(
            format!("{first:?}"),
            format!("{:?}", world.raycast_all(start, end, Filter::new())?.first())
        );
        hits += usize::from(first.is_some());
        log.push(format!("{first:?} {:?}", world.query_point(from, Filter::new())?));
        if turn % 10 == 0 {
            log.push(format!("{:?} {}", world.pairs()?, world.stats().exact_tests));
        }
    }
    Ok((log, hits))
}

#[test]
fn a_level_answers_as_brute_force_does() -> Result<()> {
    for (seed, (corner, grain)) in
        (0..).zip([(0.0, 8.0), (-700.0, 1e-3), (3e4, 0.1), (9e5, 4.0), (9.9e7, 8.0)])
    {
        let corner = Vec2::new(corner, -corner);
        let (truth, hits) = play(BroadPhase::BruteForce, seed, corner, grain)?;
        assert!((1000..1500).contains(&hits), "{hits} rays hit");
        for (found, wanted) in play(BroadPhase::Auto, seed, corner, grain)?.0.iter().zip(&truth) {
            assert_eq!(found, wanted, "at {corner}");
        }
    }
    Ok(())
}
