//! The limits, in the order of `limits.ts`.

use hitkit::limits::*;

use crate::calls::calls;

const ALL: [f64; 15] = [
    TOLERANCE,
    MAX_COORDINATE,
    MAX_SPEED,
    MAX_COLLIDERS as f64,
    MAX_LAYERS as f64,
    MAX_VERTICES as f64,
    MAX_PARTS as f64,
    MAX_MASK_SIDE as f64,
    MAX_MASK_PIXELS as f64,
    MAX_LISTED_POINTS as f64,
    MAX_COMPONENT_RUNS as f64,
    MAX_TILES_SIDE as f64,
    MAX_TILES as f64,
    MAX_BAKED_BYTES as f64,
    DEFAULT_MAX_RESULTS as f64,
];

calls! {
    fn limits() { &ALL[..] }
}
