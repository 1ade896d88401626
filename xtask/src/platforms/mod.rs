//! `cargo xtask test-platforms`: optimised builds play the scenes of `bindings/parity` to the same bits everywhere.
//!
//! Each platform has a player, which `reference` holds against Rust on this machine. `browsers` starts those three.

mod browsers;
mod reference;

use std::ffi::OsString;

use anyhow::Result;

use crate::cross::{Builder, Guest, Target};
use crate::report::{self, Job};

const PLATFORMS: [Job; 8] = [
    ("linux", || wheel(Target::Linux).map(|agreed| format!("passed: the wheel gives {agreed}"))),
    ("windows", || rust_and_wheel(Target::Windows, "Wine")),
    ("arm64", || rust_and_wheel(Target::LinuxArm, "QEMU")),
    ("pyodide", || wheel(Target::Pyodide).map(|agreed| format!("passed: the wheel gives {agreed}"))),
    ("chromium", || browsers::test(browsers::chromium)),
    ("firefox", || browsers::test(browsers::firefox)),
    ("webkit", || browsers::test(browsers::webkit)),
    ("macos", macos),
];

pub fn test(names: &[OsString]) -> Result<()> {
    report::run(&report::choose(&PLATFORMS, names)?)
}

fn wheel(target: Target) -> Result<String> {
    let (builder, guest) = (Builder::new(target)?, Guest::new(target)?);
    reference::check("the wheel", guest.python(&builder.wheel()?, &[])?.arg("bindings/parity/play.py"))
}

fn rust_and_wheel(target: Target, emulator: &str) -> Result<String> {
    let (builder, guest) = (Builder::new(target)?, Guest::new(target)?);
    reference::check("Rust", &mut guest.program(&builder.player()?)?)?;
    Ok(format!("passed: under {emulator}, Rust and the wheel give {}", wheel(target)?))
}

fn macos() -> Result<String> {
    let builder = Builder::new(Target::MacArm)?;
    builder.wheel()?;
    builder.cargo("check --release --all-targets -p hitkit -p hitkit-levels -p hitkit-cli -p xtask")?;
    Ok("compiles, not run: the wheel links, and the crates and their tests pass `cargo check`".into())
}
