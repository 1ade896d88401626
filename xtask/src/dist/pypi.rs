//! The wheels, and the sdist from which pip builds on any other platform.

use std::process::Command;

use anyhow::{Context, Result};

use super::{example, keep, scratch};
use crate::cross::{Builder, Guest, Target};
use crate::process::{command, printed, root, run};
use crate::{files, python};

const PYGAME: &str = "pygame-ce==2.5.8";

pub fn wheel(target: Target) -> Result<String> {
    let wheel = Builder::new(target)?.wheel()?;
    if matches!(target, Target::MacArm | Target::MacIntel) {
        return Ok(format!("{}: not run, which takes a Mac", keep(&wheel)?));
    }
    // A wheel that cannot be tried here is still of use.
    let guest = Guest::new(target).or_else(|error| keep(&wheel).and(Err(error)))?;
    // Pyodide's pygame-ce is not on PyPI.
    let (page, requirements) =
        if target == Target::Pyodide { ("docs/python.md", &[][..]) } else { ("README.md", &[PYGAME][..]) };
    run_example(page, &mut guest.python(&wheel, requirements)?)?;
    Ok(format!("{}: ran the example of {page}, with no Rust", keep(&wheel)?))
}

pub fn sdist() -> Result<String> {
    let (tools, folder) = (python::packaging_tools()?, scratch("sdist")?);
    run(tools.module("maturin sdist --out").arg(&folder))?;
    let sdist = files::only_entry(&folder)?;
    let site = folder.join("site-packages");
    let mut pip = tools.module("pip install --quiet --no-cache-dir --no-compile --target");
    // Unoptimised, since this is to show that no file is missing.
    pip.env("MATURIN_PEP517_ARGS", "--profile tool").env("CARGO_TARGET_DIR", folder.join("target"));
    run(pip.arg(&site).arg(&sdist).arg(PYGAME))?;
    run_example("README.md", command(root().join(tools.python), "-S").env("PYTHONPATH", site))?;
    Ok(format!("{}: pip built it, and it ran the example of README.md", keep(&sdist)?))
}

fn run_example(page: &str, python: &mut Command) -> Result<()> {
    let script = scratch("example")?.join("example.py");
    files::write(&script, example::first(page, "python")?)?;
    python.arg(script).env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
    printed(python).map(drop).with_context(|| format!("the example of {page} failed"))
}
