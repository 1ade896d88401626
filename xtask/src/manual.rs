//! Building the manual into a site, which also checks its links.

use anyhow::Result;

use crate::process::run;
use crate::python::Environment;

const FOLDER: &str = "target/manual";

/// Writes the site.
pub fn build() -> Result<()> {
    run(&mut tools()?.module(&format!("docs.tools.build_site . {FOLDER}")))?;
    println!("The manual is in {FOLDER}/site.");
    Ok(())
}

/// Builds it, and serves it on this machine alone. A browser runs the search only for a page that is served.
pub fn open() -> Result<()> {
    build()?;
    run(&mut tools()?.module(&format!("zensical serve --open --config-file {FOLDER}/zensical.toml")))
}

/// Builds it, and tests that a broken manual would have failed.
pub fn test() -> Result<()> {
    build()?;
    run(&mut tools()?.module("pytest --quiet docs/tools"))
}

fn tools() -> Result<Environment> {
    Environment::ready("manual", "docs/tools/requirements.txt")
}
