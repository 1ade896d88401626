//! Joins against a double loop.

use super::*;

/// Boxes from one to three kinds, each with its own sizes, spread and place.
fn scene(random: &mut fastrand::Rng, first_slot: u32, most: usize) -> Subset {
    let mut scene = Subset::default();
    let shared_place = [0.0, -3000.0, 9.9e7][random.usize(..3)];
    for _ in 0..random.usize(1..4) {
        let place = if random.u8(..8) == 0 { -5e7 } else { shared_place };
        let size = [0, 1].map(|_| [0.0, 0.01, 3.0, 12.5, 15.0, 50.0, 2000.0, 1e8][random.usize(..8)]);
        let size = if random.bool() { [size[0]; 2] } else { size };
        let (spread, is_varied, is_whole) =
            ([0.0, 100.0, 1000.0, 1e6][random.usize(..4)], random.bool(), random.bool());
        for _ in 0..[1, 20, 120, most][random.usize(..4)] {
            let round = |value: f32| if is_whole { value as i32 as f32 } else { value };
            let [x, y] = [0, 1].map(|_| round(place + (random.f32() - 0.5) * spread));
            let [width, height] = size.map(|side| if is_varied { round(side * random.f32()) } else { side });
            scene.slots.push(first_slot + scene.boxes.len() as u32);
            scene.boxes.push(Box32([x, y, x + width, y + height]));
        }
    }
    scene
}

#[test]
fn a_join_gives_each_touching_pair_once() {
    let (mut joiner, mut total) = (Joiner::default(), 0);
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Only thousands are sorted in several bands.
        let most = if seed % 30 == 0 { 2200 } else { 400 };
        let (a, b) = (scene(&mut random, 0, most), scene(&mut random, 10_000, 400));
        let other = (seed % 2 == 0).then(|| b.set());
        let mut expected = Vec::new();
        for (&first, bounds) in a.slots.iter().zip(&a.boxes) {
            let others = other.unwrap_or(a.set());
            let later = others.slots.iter().zip(others.boxes).filter(|(second, _)| first < **second);
            expected.extend(
                later.filter(|(_, other)| bounds.touches(**other)).map(|(&second, _)| [first, second]),
            );
        }
        let mut found = Vec::new();
        let mut take = |pairs: &[[u32; 2]]| {
            found.extend(pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]));
            ControlFlow::Continue(())
        };
        let (mut sink, simd) =
            (Sink::new(&mut take), if seed % 4 < 2 { Level::new() } else { Level::baseline() });
        assert!(joiner.pairs(simd, a.set(), other, &mut sink).is_continue() && sink.flush().is_continue());
        found.sort_unstable();
        assert!(found == expected, "seed {seed}: {} pairs, not {}", found.len(), expected.len());
        total += found.len();
    }
    assert!(total > 1_000_000, "the scenes have only {total} pairs");
}
