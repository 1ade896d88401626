//! The numbers of `hitkit.limits`.

use hitkit::limits::*;
use hitkit_levels::limits::MAX_DECODED_BYTES;
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub fn by_name(py: Python) -> PyResult<Bound<PyDict>> {
    let limits = PyDict::new(py);
    macro_rules! list {
        ($($name:ident),*) => {$(limits.set_item(stringify!($name), $name)?;)*};
    }
    list!(TOLERANCE, MAX_COORDINATE, MAX_SPEED, MAX_COLLIDERS, MAX_LAYERS, MAX_VERTICES, MAX_PARTS);
    list!(MAX_MASK_SIDE, MAX_MASK_PIXELS, MAX_TILES_SIDE, MAX_TILES, DEFAULT_MAX_RESULTS, MAX_DECODED_BYTES);
    list!(MAX_LISTED_POINTS, MAX_COMPONENT_RUNS);
    Ok(limits)
}
