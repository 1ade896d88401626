//! Building, checking and measuring the npm package.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, command, output, root, run};
use crate::{files, system, wasm};

const GENERATED: &str = "bindings/js/generated";
const DIST: &str = "bindings/js/dist";
const PACK: &str = "bindings/js/pack.js";

/// For `wasm-opt`. In order of name, the copies of a generic function lie together, where gzip finds them.
/// They stay there if they are not inlined into their one caller.
const ORDER: &str = "--one-caller-inline-max-function-size=0 --reorder-functions-by-name";
/// The core has a download budget, and these take 8 kB more off it, at no cost in speed.
const CORE_PASSES: &str = "--low-memory-unused --zero-filled-memory --traps-never-happen -Os --gufa \
    --flatten --rereloop -Oz -Oz --roundtrip --flatten --rereloop -Oz -Oz --roundtrip -Oz \
    --strip-producers --strip-target-features";

/// Everything that the package ships: two wasm modules with their glue, and the compiled TypeScript.
pub fn build() -> Result<()> {
    // Under `npm install` the tools are in place already, and another install would pull them from under it.
    if env::var_os("npm_lifecycle_event").is_none() || !root().join("node_modules/typescript").exists() {
        install(".")?;
    }
    ship(&wasm::build("hitkit-wasm")?, "core", CORE_PASSES)?;
    ship(&wasm::build("hitkit-levels-wasm")?, "levels", "-Os")?;
    files::empty_folder(root().join(DIST))?;
    run(&mut node("node_modules/typescript/bin/tsc --project bindings/js"))
}

/// Puts a module through wasm-bindgen, and then through `wasm-opt`.
fn ship(module: &Path, name: &str, passes: &str) -> Result<()> {
    let shipped = root().join(GENERATED).join(format!("{name}_bg.wasm"));
    let stamp = module.with_extension("shipped");
    if shipped.exists() && is_newer(&stamp, module) {
        return Ok(());
    }
    let mut bindgen = cargo("run --quiet --profile tool --package xtask-bindgen --");
    run(bindgen.arg(module).args([GENERATED, name]))?;
    run(node(&format!("node_modules/binaryen/bin/wasm-opt {passes} {ORDER}"))
        .arg(&shipped)
        .arg("-o")
        .arg(&shipped))?;
    files::write(&stamp, "")
}

/// Builds the package, and writes the release's tarball, `hitkit-VERSION.tgz`, into a folder.
pub fn pack(folder: &Path) -> Result<()> {
    build()?;
    run(node(PACK).arg(folder))
}

/// Builds the package, lints it, and tests it in Node and in Chromium.
pub fn test() -> Result<()> {
    build()?;
    run(&mut node("node_modules/typescript/bin/tsc --project bindings/js/demo"))?;
    let flags = "--checkJs --strict --noEmit --skipLibCheck --module nodenext --types node";
    run(&mut node(&format!("node_modules/typescript/bin/tsc {flags} {PACK}")))?;
    run(&mut npm("run lint"))?;
    run(npm("test").env("CHROMIUM", system::require_chromium()?))
}

/// Builds the package beside its peers, and gives the benchmark's arguments for the JavaScript rows.
pub fn bench_arguments() -> Result<[OsString; 2]> {
    build()?;
    install("bench/js")?;
    Ok(["--with".into(), "node bench/js/rows.js".into()])
}

pub fn node(args: &str) -> Command {
    command("node", args)
}

pub fn npm(args: &str) -> Command {
    command(if cfg!(windows) { "npm.cmd" } else { "npm" }, args)
}

/// Installs what a folder's lockfile names, unless it is installed.
pub fn install(folder: &str) -> Result<()> {
    require_node()?;
    let folder = root().join(folder);
    if is_newer(&folder.join("node_modules/.package-lock.json"), &folder.join("package-lock.json")) {
        return Ok(());
    }
    // The script `prepare` would come back here.
    run(npm("ci --ignore-scripts --include=dev --no-audit --no-fund").current_dir(folder))
}

/// Vite and ESLint ask for these versions. The package itself runs in any from 20 on.
fn require_node() -> Result<()> {
    let wanted =
        "the npm package's tools need Node.js 20.19 or a later 20, 22.13 or a later 22, or 24 and on";
    let version = output(&mut node("--print process.versions.node")).context(wanted)?;
    let numbers: Vec<u32> = version.split('.').map_while(|number| number.parse().ok()).collect();
    ensure!(
        matches!(numbers[..], [20, (19..), _] | [22, (13..), _] | [(24..), ..]),
        "{wanted}, and this is {version}"
    );
    Ok(())
}

fn is_newer(made: &Path, source: &Path) -> bool {
    let time = |path: &Path| fs::metadata(path).and_then(|facts| facts.modified()).ok();
    time(made).zip(time(source)).is_some_and(|(made, source)| made >= source)
}
