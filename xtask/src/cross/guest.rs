//! Running programs and wheels of another platform: under Wine, under QEMU, or in Pyodide.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::{FOLDER, Target};
use crate::process::{command, root, run, without_rust};
use crate::report::NotRun;
use crate::{conda, files, js, python, system};

/// The oldest that the wheels are for.
const PYTHON: &str = "3.11";

/// A platform that is ready to run things.
pub struct Guest {
    target: Target,
    /// Its interpreter; for Pyodide, the script that starts one.
    python: PathBuf,
}

impl Guest {
    /// Gets the emulator, and a Python for it.
    pub fn new(target: Target) -> Result<Self> {
        Ok(Self { target, python: set_up(target).context(NotRun)? })
    }

    pub fn program(&self, path: &Path) -> Result<Command> {
        let mut program = match self.target {
            Target::Windows => wine("")?,
            Target::LinuxArm => command("qemu-aarch64", "-L /usr/aarch64-linux-gnu"),
            Target::Pyodide => js::node(""),
            _ => return Ok(command(path, "")),
        };
        program.arg(path);
        Ok(program)
    }

    /// A Python with no Rust in reach, and only this wheel and these `requirements`. Pyodide takes none.
    pub fn python(&self, wheel: &Path, requirements: &[&str]) -> Result<Command> {
        let mut python = self.program(&self.python)?;
        without_rust(&mut python)?;
        let platform = match self.target {
            Target::Pyodide => {
                python.arg(wheel);
                return Ok(python);
            }
            Target::Windows => "win_amd64",
            Target::LinuxArm => "manylinux2014_aarch64",
            _ => "manylinux2014_x86_64",
        };
        let site = files::empty_folder(root().join(FOLDER).join(self.target.triple()).join("site-packages"))?;
        let mut pip = python::packaging_tools()?.module(&format!(
            "pip install --quiet --no-compile --only-binary :all: --platform {platform} --python-version {PYTHON}"
        ));
        run(without_rust(pip.arg("--target").arg(&site).arg(wheel).args(requirements))?)?;
        python.arg("-S").env("PYTHONPATH", site);
        Ok(python)
    }
}

/// Gives the platform's Python.
fn set_up(target: Target) -> Result<PathBuf> {
    let conda_python = |platform| {
        conda::environment(&format!("python-{platform}"), &format!("--platform {platform} python={PYTHON}"))
    };
    Ok(match target {
        Target::Linux => root().join(python::packaging_tools()?.python),
        Target::LinuxArm => {
            system::require("qemu-aarch64", &["qemu-user", "libc6-arm64-cross"])?;
            conda_python("linux-aarch64")?.join("bin/python")
        }
        Target::Windows => {
            let python = conda_python("win-64")?.join("python.exe");
            set_up_wine()?;
            python
        }
        Target::Pyodide => {
            js::install("xtask/tools")?;
            root().join("xtask/tools/pyodide.js")
        }
        Target::MacArm | Target::MacIntel => bail!("only a Mac runs what is built for one"),
    })
}

fn wine(args: &str) -> Result<Command> {
    let mut wine = command("wine", args);
    // Without the overrides, a new prefix offers to download .NET and a browser.
    wine.env("WINEPREFIX", wine_prefix()?)
        .env("WINEDEBUG", "-all")
        .env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    Ok(wine)
}

/// Not under `target`, since it holds a link to the root folder, which tools that walk the checkout would follow.
fn wine_prefix() -> Result<PathBuf> {
    Ok(conda::cache()?.join("wine"))
}

fn set_up_wine() -> Result<()> {
    system::require("wine", &["wine", "wine64"])?;
    // Rust's standard library takes random numbers from this library, which Wine 8 lacks: a program exits with 53.
    let library = wine_prefix()?.join("drive_c/windows/system32/bcryptprimitives.dll");
    if library.exists() {
        return Ok(());
    }
    run(&mut wine("wineboot --init")?)?;
    if !library.exists() {
        let exports = root().join("xtask/tools/bcryptprimitives.def");
        run(command("x86_64-w64-mingw32-gcc", "-shared -o").arg(library).arg(exports))?;
    }
    Ok(())
}
