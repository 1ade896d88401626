//! `hard`: one call on shapes of very many pieces, all near at once, against the length of a frame. hitkit alone.

use cpu_time::ThreadTime;
use hitkit::{Mask, Pose, Shape, Vec2};

use crate::Result;
use crate::bench::{Bench, Row};
use crate::record::Record;
use crate::scenes::random::Random;

const FRAME: f64 = 1.0 / 60.0;

/// Calls, each of which fails if its answer is wrong. The slowest counts.
type Calls = Vec<Box<dyn Fn() -> Result<f64>>>;

pub fn run(bench: &mut Bench) {
    for (name, calls) in [("noise", noise as fn() -> _), ("stripes", stripes), ("comb", comb)] {
        bench.measure(Row::new(format!("hard/{name}")).within(1.0), || {
            let mut hitkit: f64 = 0.0;
            for call in calls()? {
                hitkit = hitkit.max(crate::race::median([call()?, call()?, call()?].into()));
            }
            Ok(Record { hitkit, peers: [("a frame".into(), FRAME)].into(), ..Record::default() })
        });
    }
}

/// Gives the seconds that a contact takes, once its push is seen to part the two.
fn contact(a: &Shape, at: Pose, b: &Shape) -> Result<f64> {
    let start = ThreadTime::now();
    let contact = hitkit::contact(a, at, b, Vec2::ZERO)?.ok_or("they do not overlap")?;
    let seconds = start.elapsed().as_secs_f64();
    let pushed = at.with_position(at.position() + contact.normal * contact.depth);
    if hitkit::overlaps(a, pushed, b, Vec2::ZERO)? {
        Err("the push does not part them".into())
    } else {
        Ok(seconds)
    }
}

/// Two masks of noise, 1,024 px a side, deep in each other.
fn noise() -> Result<Calls> {
    let mut random = Random::new(22);
    let mut noise = || Mask::from_fn(1024, 1024, |_, _| random.between(0.0, 1.0) < 0.5);
    let shapes = [noise()?, noise()?].map(|mask| Shape::pixels(&mask).centered());
    let at_angle = |angle| {
        let [a, b] = shapes.clone();
        Box::new(move || contact(&a, Pose::new((30.5, 20.25), angle), &b)) as _
    };
    Ok([0.0, 0.3, 0.8].map(at_angle).into())
}

/// Stripes in a mask 512 px a side slide the length of those of another, level, upright and on a slant.
fn stripes() -> Result<Calls> {
    const SIDE: u32 = 512;
    let along = |[dx, dy]: [u32; 2], period: u32| {
        let stripes = |phase| Mask::from_fn(SIDE, SIDE, |x, y| (x * dy + (SIDE - y) * dx) % period == phase);
        let [a, b] = [stripes(0)?, stripes(period / 2)?].map(|mask| Shape::pixels(&mask));
        let way = Vec2::new(dx.into(), dy.into()) * f64::from(SIDE);
        Ok(Box::new(move || {
            let start = ThreadTime::now();
            let hit = hitkit::sweep(&a, -way, way * 2.0, &b, Vec2::ZERO)?;
            hit.map_or(Ok(start.elapsed().as_secs_f64()), |hit| Err(format!("they meet: {hit:?}").into()))
        }) as _)
    };
    [along([1, 0], 2), along([0, 1], 2), along([1, 1], 4)].into_iter().collect()
}

/// A box is sunk into the back of a comb of 1,600 teeth, in several places.
fn comb() -> Result<Calls> {
    let tooth = |x: f64| [(x + 4.0, 20.0), (x + 2.0, 20.0), (x + 2.0, 60.0), (x, 60.0)];
    let teeth = (0..1600).rev().flat_map(|index| tooth(4.0 * f64::from(index)));
    let (comb, block) = (Shape::polygon(teeth.chain([(0.0, 0.0), (6400.0, 0.0)]))?, Shape::rect(8.0, 8.0)?);
    let at = |place: (f64, f64)| {
        let (block, comb) = (block.clone(), comb.clone());
        Box::new(move || contact(&block, place.into(), &comb)) as _
    };
    Ok([(100.0, 6.0), (1500.0, 11.0), (3200.0, 6.0), (5000.0, 2.0), (6000.0, 14.0)].map(at).into())
}
