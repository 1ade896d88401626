//! Two masks answer as they do when one is wrapped in a compound, which has no fast path.

#![no_main]

use arbitrary::Unstructured;
use fastrand::Rng;
use hitkit::{
    ColliderDef, EventKind, Mask, Pose, Result, Shape, Vec2, World, contact, distance, overlaps, sweep,
};
use hitkit_fuzz::input::Input;
use libfuzzer_sys::fuzz_target;

/// In pixels: a few times the tolerance, since each path may use it once or twice.
const MARGIN: f64 = 1e-5;
/// A turn that leaves an exact fit tight by about the tolerance, so that either path may take it for a way out.
const HAIR: f64 = 1e-7;

fuzz_target!(|data: &[u8]| {
    let input = &mut Input(Unstructured::new(data));
    if input.one_in(2) { check_contact(input) } else { check_sweep(input) }.unwrap();
});

/// Noise, stripes, checks, a disc or a ring, with a few pixels flipped.
fn mask(input: &mut Input, sides: &[u32]) -> Result<Mask> {
    let (width, height, kind) = (input.pick(sides), input.pick(sides), input.below(6));
    let (byte, [across, down, period]) = (input.byte(), [0; 3].map(|_| input.below(4) as u32));
    let middle = Vec2::new(width.into(), height.into()) / 2.0;
    let mut mask = Mask::from_fn(width, height, |x, y| {
        let radius = middle.distance(Vec2::new(x.into(), y.into())) / middle.x.min(middle.y);
        match kind {
            0 => Rng::with_seed((x << 16 | y << 8 | u32::from(byte)).into()).u8(..) < byte,
            1 => (x * across + y * down + u32::from(byte)).is_multiple_of(period + 2),
            2 => (x / (across + 1) + y / (down + 1)).is_multiple_of(2),
            3 => (f64::from(byte) / 256.0..1.0).contains(&radius),
            _ => radius < f64::from(byte) / 128.0,
        }
    })?;
    for _ in 0..input.below(4) {
        let [x, y] = [width, height].map(|side| input.below(side as usize) as i32);
        mask.set(x, y, !mask.get(x, y))?;
    }
    Ok(mask)
}

fn scale(input: &mut Input) -> [f64; 2] {
    let x: f64 = input.pick(&[1.0, 1.0, 1.0, -1.0, 2.0, 0.5, 0.3, 3.7, 0.02]);
    [x, input.pick(&[x.abs(), x.abs(), -x, 1.0])]
}

/// In whole pixels, just off them, or anywhere.
fn vector(input: &mut Input) -> Vec2 {
    let mut number = || f64::from(input.byte() as i8) * input.pick(&[1.0, 0.5, 0.125, 1.0 / 7.0, 0.0]);
    Vec2::new(number(), number())
        + Vec2::from([0; 2].map(|_| input.pick(&[0.0, 0.0, 0.0, 1e-7, -1e-7, 1e-4])))
}

fn check_contact(input: &mut Input) -> Result<()> {
    let mut placed = || -> Result<_> {
        let (mask, [x, y]) = (mask(input, &[12, 3, 8, 20, 32, 66])?, scale(input));
        let pose = Pose::new(vector(input) / 4.0, input.pick(&[0.0, 0.3, 2.0, HAIR, std::f64::consts::PI]));
        Ok((Shape::pixels(&mask).scaled(x, y)?.centered(), pose, mask.count()))
    };
    let ((a, at_a, count_a), (b, at_b, count_b)) = (placed()?, placed()?);
    let wrapped = Shape::compound([a.clone()])?;
    let (fast, slow) = (contact(&a, at_a, &b, at_b)?, contact(&wrapped, at_a, &b, at_b)?);
    assert_eq!(fast.is_some(), slow.is_some(), "{fast:?} and {slow:?}");
    let Some((fast, slow)) = fast.zip(slow) else { return Ok(()) };

    let freed = at_a.with_position(at_a.position() + fast.normal * fast.depth);
    assert!(!overlaps(&wrapped, freed, &b, at_b)?, "{fast:?} does not free it");
    assert!(distance(&wrapped, freed, &b, at_b)? < MARGIN, "{fast:?} leaves a gap");
    let dot = Shape::circle(1e-9)?;
    for (shape, pose) in [(&a, at_a), (&b, at_b)] {
        assert!(distance(&dot, fast.point, shape, pose)? < MARGIN, "{fast:?} is outside the overlap");
    }
    if (HAIR / 2.0..HAIR * 2.0).contains(&(at_a.angle() - at_b.angle()).sin().abs()) {
        return Ok(());
    }
    // The search of a compound gives up on the shortest way after some 2,000 pairs of pieces.
    assert!(slow.depth > 16.0 || fast.depth < slow.depth + MARGIN, "{fast:?} is deeper than {slow:?}");
    if fast.depth <= 16.0 && count_a * count_b < 2000 {
        assert!(slow.depth < fast.depth + MARGIN, "{slow:?} is deeper than {fast:?}");
    }
    Ok(())
}

fn check_sweep(input: &mut Input) -> Result<()> {
    let [x, y] = scale(input);
    let mut shape = || Shape::pixels(&mask(input, &[12, 3, 8, 30, 64, 70, 96])?).scaled(x, y);
    let (a, b) = (shape()?, shape()?);
    let (start, motion, wrapped) = (vector(input), vector(input), Shape::compound([a.clone()])?);
    let is_close = |one: f64, other: f64| (one - other).abs() * motion.length() < MARGIN;

    let (fast, slow) =
        (sweep(&a, start, motion, &b, Vec2::ZERO)?, sweep(&wrapped, start, motion, &b, Vec2::ZERO)?);
    let agree = match (fast, slow) {
        (Some(fast), Some(slow)) => {
            is_close(fast.time, slow.time) && fast.started_inside == slow.started_inside
        }
        _ => fast.is_none() && slow.is_none(),
    };
    assert!(agree, "from {start} by {motion}: {fast:?} and {slow:?}");

    // Each piece of one may pass each piece of the other, so only small masks go all the way through.
    if [&a, &b].map(|shape| shape.mask().unwrap().count()).iter().product::<u64>() < 200_000 {
        let (fast, slow) = (crossings(&a, start, motion, &b)?, crossings(&wrapped, start, motion, &b)?);
        let agree = fast.iter().zip(&slow).all(|(fast, slow)| fast.0 == slow.0 && is_close(fast.1, slow.1));
        assert!(agree && fast.len() == slow.len(), "from {start} by {motion}: {fast:?} and {slow:?}");
    }
    Ok(())
}

/// The enters and exits of a trigger that flies through `b`.
fn crossings(a: &Shape, start: Vec2, motion: Vec2, b: &Shape) -> Result<Vec<(EventKind, f64)>> {
    let mut world = World::new();
    world.add(a, start, ColliderDef::trigger().velocity(motion))?;
    world.add(b, Vec2::ZERO, ColliderDef::solid())?;
    Ok(world.step(1.0)?.iter().map(|event| (event.kind, event.time)).collect())
}
