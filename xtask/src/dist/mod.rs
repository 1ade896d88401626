//! `cargo xtask dist`: every package, each installed and tried as a user would before it goes into `target/dist`.
//!
//! There is a file for each registry. They try a package with an example of the manual, which `example` finds.

mod crates;
mod example;
mod npm;
mod pypi;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cross::Target;
use crate::files;
use crate::process::root;
use crate::report::{self, Job};

const FOLDER: &str = "target/dist";

const PACKAGES: [Job; 9] = [
    ("crates", crates::make),
    ("sdist", pypi::sdist),
    ("linux", || pypi::wheel(Target::Linux)),
    ("arm64", || pypi::wheel(Target::LinuxArm)),
    ("windows", || pypi::wheel(Target::Windows)),
    ("macos", || pypi::wheel(Target::MacArm)),
    ("macos-intel", || pypi::wheel(Target::MacIntel)),
    ("pyodide", || pypi::wheel(Target::Pyodide)),
    ("npm", npm::make),
];

/// With no names it starts from an empty folder, so that a release holds nothing older.
pub fn write(names: &[OsString]) -> Result<()> {
    let jobs = report::choose(&PACKAGES, names)?;
    if names.is_empty() {
        files::empty_folder(root().join(FOLDER))?;
    }
    report::run(&jobs)?;
    println!("They are in {FOLDER}.");
    Ok(())
}

/// Copies a package to the others, and gives its name.
fn keep(package: &Path) -> Result<String> {
    let name = package.file_name().context("a package has no name")?;
    let folder = root().join(FOLDER);
    let copied = fs::create_dir_all(&folder).and_then(|()| fs::copy(package, folder.join(name)));
    copied.with_context(|| format!("cannot copy {} to {FOLDER}", package.display()))?;
    Ok(name.display().to_string())
}

/// An empty folder to make or try a package in. Trials compile there too: packed files all bear one date, so Cargo
/// would take an earlier build for theirs.
fn scratch(name: &str) -> Result<PathBuf> {
    files::empty_folder(root().join("target/trials").join(name))
}
