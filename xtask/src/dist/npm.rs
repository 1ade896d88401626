//! The npm package's tarball.

use anyhow::Result;

use super::{keep, scratch};
use crate::process::{printed, run, without_rust};
use crate::{files, js};

/// Prints the README's example, in which each `value; // → wanted` has become a check.
const EXAMPLE: &str =
    "import('./bindings/js/test/kit.js').then((kit) => console.log(kit.examplesIn('README.md')[0]))";

pub fn make() -> Result<String> {
    let folder = scratch("tarball")?;
    js::pack(&folder)?;
    let tarball = files::only_entry(&folder)?;

    let game = scratch("npm")?;
    files::write(&game.join("package.json"), r#"{ "type": "module" }"#)?;
    run(without_rust(js::npm("install --no-audit --no-fund").arg(&tarball).current_dir(&game))?)?;
    files::write(&game.join("game.js"), printed(js::node("--eval").arg(EXAMPLE))?)?;
    run(without_rust(js::node("game.js").current_dir(&game))?)?;
    Ok(format!("{}: ran the example of README.md, with no Rust", keep(&tarball)?))
}
