//! Getting the tools and system packages that the checks need.

use std::env;
use std::path::{Path, PathBuf};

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
    if cfg!(target_os = "linux")
        && let Err(error) = require("Xvfb xdotool", &DISPLAY_PACKAGES)
    {
        eprintln!("warning: the test of the real window cannot run: {error:#}");
    }
}

/// The path of a Chromium for the browser tests: what `CHROMIUM` names, or an installed Chromium, Chrome or Edge.
pub fn require_chromium() -> Result<PathBuf> {
    let advice = "the browser tests need Chromium, Chrome or Edge, or CHROMIUM set to the path of one";
    if let Some(path) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(find_chromium) {
        return Ok(path);
    }
    ensure!(cfg!(target_os = "linux"), advice);
    install(&["chromium"]).context(advice)?;
    find_chromium().context(advice)
}

fn find_chromium() -> Option<PathBuf> {
    let folders = |variables: &[&str]| -> Vec<PathBuf> {
        variables
            .iter()
            .filter_map(env::var_os)
            .flat_map(|list| Vec::from_iter(env::split_paths(&list)))
            .collect()
    };
    let (folders, names): (_, &[&str]) = match env::consts::OS {
        "windows" => (
            folders(&["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"]),
            &[r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe"],
        ),
        "macos" => (
            vec!["/Applications".into()],
            &[
                "Google Chrome.app/Contents/MacOS/Google Chrome",
                "Chromium.app/Contents/MacOS/Chromium",
                "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            ],
        ),
        _ => (folders(&["PATH"]), &["chromium", "google-chrome", "chromium-browser", "microsoft-edge"]),
    };
    names
        .iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .find(|path| path.is_file())
}

/// Makes sure of these Debian packages, or on another Linux of the `programs` that they hold.
pub fn require(programs: &str, packages: &[&str]) -> Result<()> {
    let missing = missing(programs, packages);
    if missing.is_empty() { Ok(()) } else { install(&missing) }
}

fn missing<'a>(programs: &str, packages: &[&'a str]) -> Vec<&'a str> {
    let lacks = |package: &&str| {
        if is_debian() { !is_installed(package) } else { output(&mut command("which", programs)).is_none() }
    };
    packages.iter().copied().filter(lacks).collect()
}

/// Whether rustup manages the toolchain.
pub fn has_rustup() -> bool {
    output(&mut command("rustup", "--version")).is_some()
}

/// Installs Debian packages when run as root on Debian, and otherwise fails with their names.
fn install(packages: &[&str]) -> Result<()> {
    ensure!(is_root() && is_debian(), "install these packages (Debian's names): {}", packages.join(" "));
    run(&mut command("apt-get", "update -qq"))?;
    let mut apt = command("apt-get", "install -qq --yes --no-install-recommends -o DPkg::Lock::Timeout=600");
    run(apt.args(packages).env("DEBIAN_FRONTEND", "noninteractive"))
}

pub fn is_root() -> bool {
    output(&mut command("id", "-u")).is_some_and(|id| id == "0")
}

fn is_debian() -> bool {
    Path::new("/etc/debian_version").exists()
}

fn is_installed(package: &str) -> bool {
    let states = output(command("dpkg-query", r"--show --showformat=${db:Status-Status}\n").arg(package));
    states.is_some_and(|states| states.lines().any(|state| state == "installed"))
}
