//! The steps between the compiler's WebAssembly and what the npm package ships, but for `wasm-opt`.

mod copies;
mod likeness;
mod linked;
mod locals;
mod names;
mod pack;
mod panics;
mod trim;

use std::fs;
use std::path::Path;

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
    let module = walrus::ModuleConfig::new().parse(&trim::trim(&fs::read(input)?)?)?;
    let mut bindgen = Bindgen::new();
    bindgen
        .input_module(name, module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true);
    let mut output = bindgen.remove_producers_section(true).generate_output()?;
    let wasm = output.wasm_mut();
    copies::share(wasm)?;
    for note in ["linking", "reloc.CODE", "reloc.DATA"] {
        wasm.customs.remove_raw(note);
    }
    let glue = output.js().to_owned();
    let glue = names::shorten(output.wasm_mut(), &glue)?;
    output.emit(folder)?;
    Ok(fs::write(Path::new(folder).join(format!("{name}.js")), glue)?)
}
