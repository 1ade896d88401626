//! Checking and measuring the Python package, in environments of its own under `target/python`.

use std::env::{self, consts};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::files;
use crate::process::{command, output, root, run};

const FOLDER: &str = "target/python";

/// Lints, builds the wheel, and tests it as installed beside pygame-ce, pygame, and an old pygame-ce.
pub fn test() -> Result<()> {
    let dev = Environment::ready("dev", "bindings/python/requirements-dev.txt")?;
    run(&mut dev.module("ruff format --check --no-cache"))?;
    run(&mut dev.module("ruff check --no-cache"))?;
    run(&mut dev.module("mypy bindings/python/hitkit docs/tools/build_site.py docs/tools/film.py"))?;
    let wheel = dev.build_wheel("dev")?;
    dev.install(&wheel)?;
    let mut stubtest = dev.module("mypy.stubtest hitkit._native --mypy-config-file pyproject.toml");
    run(stubtest.args(["--allowlist", "bindings/python/stubtest-allowlist.txt"]))?;
    run(&mut dev.module("pytest --quiet -rs"))?;

    for name in ["pygame", "old-pygame"] {
        let other = Environment::ready(name, &format!("bindings/python/requirements-{name}.txt"))?;
        other.install(&wheel)?;
        run(other.module("pytest --quiet -k").arg("test_pygame or test_examples or test_tutorial"))?;
    }
    Ok(())
}

/// Runs a script where [`test()`] has installed the package.
pub fn script(path: &str) -> Result<Command> {
    let dev = Environment::ready("dev", "bindings/python/requirements-dev.txt")?;
    Ok(command(root().join(dev.python), path))
}

/// Installs the package as it is now, and runs one file of its tests.
pub fn test_file(path: &str) -> Result<()> {
    let dev = Environment::ready("dev", "bindings/python/requirements-dev.txt")?;
    dev.install(&dev.build_wheel("dev")?)?;
    run(dev.module("pytest --quiet").arg(path))
}

/// Installs an optimised build beside its peers. Gives that Python's path from the root, since the benchmark parts a
/// command at spaces.
pub fn for_bench() -> Result<PathBuf> {
    let bench = Environment::ready("bench", "bench/python/requirements.txt")?;
    bench.install(&bench.build_wheel("release")?)?;
    Ok(bench.python)
}

/// Where maturin and Zig build the packages that are released.
pub fn packaging_tools() -> Result<Environment> {
    Environment::ready("packaging", "xtask/tools/requirements.txt")
}

/// A virtual environment.
pub struct Environment {
    /// From the root of the checkout.
    pub python: PathBuf,
}

impl Environment {
    /// Makes it, unless it works and has these very requirements.
    pub fn ready(name: &str, requirements: &str) -> Result<Self> {
        let folder = Path::new(FOLDER).join(name);
        let programs = folder.join(if cfg!(windows) { "Scripts" } else { "bin" });
        let environment = Self { python: programs.join(format!("python{}", consts::EXE_SUFFIX)) };
        let wanted = files::read(&root().join(requirements))?;
        let stamp = root().join(&folder).join("requirements.txt");
        if files::read(&stamp).is_ok_and(|installed| installed == wanted)
            && output(&mut environment.module("pip --version")).is_some()
        {
            return Ok(environment);
        }
        run(command(system_python()?, "-m venv --clear").arg(folder))
            .context("Python cannot make an environment; on Debian, install python3-venv")?;
        run(environment.module("pip install --quiet --requirement").arg(requirements))?;
        files::write(&stamp, wanted)?;
        Ok(environment)
    }

    /// `python -m`, with these space-separated words.
    pub fn module(&self, args: &str) -> Command {
        let mut module = command(root().join(&self.python), &format!("-m {args}"));
        module.env_remove("PYTHONPATH").env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        module
    }

    fn build_wheel(&self, profile: &str) -> Result<PathBuf> {
        let folder = files::empty_folder(root().join(FOLDER).join(format!("wheel-{profile}")))?;
        let mut build = self.module(&format!("maturin build --profile {profile} --interpreter"));
        run(build.arg(root().join(&self.python)).arg("--out").arg(&folder))?;
        files::only_entry(&folder)
    }

    fn install(&self, wheel: &Path) -> Result<()> {
        run(self.module("pip install --quiet --force-reinstall --no-deps").arg(wheel))
    }
}

pub fn system_python() -> Result<OsString> {
    let is_recent = |python: &OsString| {
        output(command(python, "-c").arg("import sys; sys.exit(sys.version_info < (3, 11))")).is_some()
    };
    let mut names = env::var_os("PYTHON").into_iter().chain(["python3", "python", "py"].map(OsString::from));
    names.find(is_recent).context("the Python package needs Python 3.11 or later: install it, or set PYTHON")
}
