//! Getting the tools and system packages that the checks need.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, command, output, run};

/// What the test of the real window needs: an X server, key presses, and OpenGL in software.
const DISPLAY_PACKAGES: [&str; 6] =
    ["xvfb", "xdotool", "libgl1", "libgl1-mesa-dri", "libxi6", "libxkbcommon0"];

/// Makes `cargo <name>` work, through its rustup `component` or else its Debian `package`.
pub fn require_cargo_command(name: &str, component: &str, package: &str) -> Result<()> {
    let works = || output(cargo(name).arg("--version")).is_some();
    if works() {
        return Ok(());
    }
    if has_rustup() {
        run(command("rustup", "component add").arg(component))?;
    } else {
        install(&[package])?;
    }
    ensure!(works(), "`cargo {name}` still does not work after installing {component}");
    Ok(())
}

/// Installs a virtual display where that is possible. Without one the window test skips itself.
pub fn offer_virtual_display() {
    if !cfg!(target_os = "linux") {
        return;
    }
    let missing: Vec<&str> = if is_debian() {
        DISPLAY_PACKAGES.into_iter().filter(|package| !is_installed(package)).collect()
    } else if output(&mut command("which", "Xvfb xdotool")).is_none() {
        DISPLAY_PACKAGES.to_vec()
    } else {
        Vec::new()
    };
    if !missing.is_empty()
        && let Err(error) = install(&missing)
    {
        eprintln!("warning: the test of the real window cannot run: {error:#}");
    }
}

/// Makes sure of a Chromium for the browser tests, unless `CHROMIUM` names one.
pub fn require_chromium() -> Result<()> {
    if std::env::var_os("CHROMIUM").is_some() || output(&mut command("chromium", "--version")).is_some() {
        return Ok(());
    }
    install(&["chromium"]).context("the browser tests need Chromium, or CHROMIUM set to the path of one")
}

/// Whether rustup manages the toolchain.
pub fn has_rustup() -> bool {
    output(&mut command("rustup", "--version")).is_some()
}

/// Installs Debian packages when run as root on Debian, and otherwise fails with their names.
fn install(packages: &[&str]) -> Result<()> {
    let is_root = output(&mut command("id", "-u")).is_some_and(|id| id == "0");
    ensure!(is_root && is_debian(), "install these packages (Debian's names): {}", packages.join(" "));
    run(&mut command("apt-get", "update -qq"))?;
    let mut apt = command("apt-get", "install -qq --yes --no-install-recommends");
    run(apt.args(packages).env("DEBIAN_FRONTEND", "noninteractive"))
}

fn is_debian() -> bool {
    Path::new("/etc/debian_version").exists()
}

fn is_installed(package: &str) -> bool {
    let states = output(command("dpkg-query", r"--show --showformat=${db:Status-Status}\n").arg(package));
    states.is_some_and(|states| states.lines().any(|state| state == "installed"))
}
