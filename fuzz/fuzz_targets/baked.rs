//! Any bytes are refused, or give a baked shape that is what its polygons say and is written back the same.

#![no_main]

use hitkit::Baked;
use hitkit_fuzz::rings::assert_is_union;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    hitkit_fuzz::text::mutate(data, size, max_size, seed)
});

fuzz_target!(|data: &[u8]| {
    let baked = match Baked::from_json(data) {
        Ok(baked) => baked,
        Err(error) => return assert_eq!(error.argument(), "json", "{error}"),
    };
    let again = Baked::from_json(baked.to_json()).unwrap();
    assert_eq!((again.width(), again.height()), (baked.width(), baked.height()));
    assert_eq!(again.polygons(), baked.polygons());
    let polygons: Vec<_> = baked.polygons().iter().map(|polygon| polygon.rings().collect()).collect();
    assert_is_union(baked.shape(), &polygons);
});
