//! A Rust compiler for any target: the user's own if it has the target or rustup can add it, or else conda-forge's.

use std::env::{self, consts};
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::conda;
use crate::process::{command, output, run};
use crate::system::has_rustup;

const CONDA_RUST: &str = "1.96.0";

/// Environment variables for a command.
pub type Variables = Vec<(String, OsString)>;

/// What makes Cargo compile for `target`.
pub fn variables(target: &str) -> Result<Variables> {
    let own = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let name = format!("rust-{CONDA_RUST}");
    // A finished download means that rustup has failed here before: don't wait for it again.
    let add = || {
        !conda::has_environment(&name)
            && has_rustup()
            && run(command("rustup", "target add").arg(target)).is_ok()
    };
    if has_target(own.as_ref(), target) || add() && has_target(own.as_ref(), target) {
        return Ok(Vec::new());
    }

    let advice =
        format!("the Rust target {target} is missing, and `rustup target add {target}` would get it");
    let host = match consts::OS {
        "linux" => format!("rust-std-{}-unknown-linux-gnu", consts::ARCH),
        "macos" => format!("rust-std-{}-apple-darwin", consts::ARCH),
        _ => bail!(advice),
    };
    let packages = ["rust", "rust-src", &host, "rust-std-wasm32-unknown-unknown"];
    let packages = packages.map(|package| format!("{package}={CONDA_RUST}")).join(" ");
    let rustc =
        conda::environment(&name, &format!("--no-deps {packages}")).context(advice)?.join("bin/rustc");
    let mut variables = Vec::new();
    if !has_target(&rustc, target) {
        // Cargo then compiles the standard library too, which is an unstable feature.
        variables.push(("RUSTC_BOOTSTRAP".into(), "1".into()));
        variables.push(("CARGO_UNSTABLE_BUILD_STD".into(), "std,panic_unwind".into()));
    }
    variables.push(("RUSTC".into(), rustc.into()));
    Ok(variables)
}

fn has_target(rustc: &Path, target: &str) -> bool {
    output(command(rustc, "--print target-libdir --target").arg(target))
        .is_some_and(|dir| Path::new(&dir).is_dir())
}
