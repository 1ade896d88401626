//! The steps between the compiler's WebAssembly and what the npm package ships, but for `wasm-opt`.

mod likeness;
mod numbers;
mod pack;
mod panics;

use std::fs;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["glue", input, folder, name] => glue(input, folder, name),
        ["pack", input, output] => Ok(fs::write(output, pack::pack(&fs::read(input)?)?)?),
        _ => bail!("usage: xtask-bindgen glue INPUT FOLDER NAME | pack INPUT OUTPUT"),
    }
}

/// Writes a module with its JavaScript and types, for browsers and Node alike.
fn glue(input: &str, folder: &str, name: &str) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.remove_producers_section(true).generate_output()?;
    numbers::redirect(output.wasm_mut())?;
    panics::strip(output.wasm_mut());
    output.emit(folder)
}
