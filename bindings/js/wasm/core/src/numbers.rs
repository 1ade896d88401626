//! Numbers in messages, spelled by JavaScript. The build makes all formatting of a `T` call `write_T`
//! (`xtask/bindgen/src/trim.rs`), which leaves 10 kB of Rust's own unused. A precision is not heeded.

use std::fmt::{self, Formatter};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    fn spelled(number: f64) -> String;
}

#[inline(never)]
fn write_f64(number: &f64, f: &mut Formatter<'_>) -> fmt::Result {
    let (digits, fill) = (spelled(*number), if f.sign_aware_zero_pad() { "0" } else { " " });
    (digits.len()..f.width().unwrap_or(0)).try_for_each(|_| f.write_str(fill))?;
    f.write_str(&digits)
}

fn write_u32(number: &u32, f: &mut Formatter<'_>) -> fmt::Result {
    write_f64(&f64::from(*number), f)
}

fn write_i32(number: &i32, f: &mut Formatter<'_>) -> fmt::Result {
    write_f64(&f64::from(*number), f)
}

fn write_u64(number: &u64, f: &mut Formatter<'_>) -> fmt::Result {
    write_f64(&(*number as f64), f)
}

fn write_i64(number: &i64, f: &mut Formatter<'_>) -> fmt::Result {
    write_f64(&(*number as f64), f)
}

/// Nothing calls this. It keeps the functions above in the module, with their signatures.
#[wasm_bindgen]
pub fn number_writers() -> usize {
    let writers = [write_f64 as *const (), write_u32 as _, write_i32 as _, write_u64 as _, write_i64 as _];
    writers.iter().fold(0, |all, writer| all ^ writer.addr())
}
