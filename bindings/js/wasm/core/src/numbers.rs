//! Numbers in messages, spelled by JavaScript. The build makes all formatting of an `f64` call [`write_number`]
//! (`xtask/bindgen/src/numbers.rs`), which leaves 8 kB of Rust's own unused.

use std::fmt;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    fn spelled(number: f64) -> String;
}

fn write_number(number: &f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&spelled(*number))
}

/// Nothing calls this. It keeps [`write_number`] in the module, with its signature.
#[wasm_bindgen]
pub fn number_writer() -> usize {
    (write_number as *const ()).addr()
}
