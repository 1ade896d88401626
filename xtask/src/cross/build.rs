//! Compiling the wheel and the parity player for one target, from one build of the core.

use std::env::{self, consts};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{FOLDER, Target, linkers};
use crate::process::{cargo, root, run};
use crate::python::Environment;
use crate::report::NotRun;
use crate::toolchain::{self, Variables};
use crate::{files, python};

pub struct Builder {
    target: Target,
    tools: Environment,
    /// The same for every build, since Cargo compiles everything again for another linker.
    variables: Variables,
}

impl Builder {
    /// Gets the compiler and the linker.
    pub fn new(target: Target) -> Result<Self> {
        Self::set_up(target).context(NotRun)
    }

    fn set_up(target: Target) -> Result<Self> {
        ensure!((consts::OS, consts::ARCH) == ("linux", "x86_64"), "this needs Linux x86-64");
        let tools = python::packaging_tools()?;
        let mut variables = toolchain::variables(target.triple())?;
        variables.extend(linkers::variables(target, &tools)?);
        variables.push(("CARGO_TARGET_DIR".into(), build_folder(target).into()));
        // Panics name their source files, and would ship the builder's home folder.
        if let Some(home) = env::var_os("CARGO_HOME") {
            let flag = format!("--remap-path-prefix={}=", home.display());
            variables.push(("CARGO_ENCODED_RUSTFLAGS".into(), flag.into()));
        }
        Ok(Self { target, tools, variables })
    }

    pub fn wheel(&self) -> Result<PathBuf> {
        let triple = self.target.triple();
        let options = match self.target {
            // maturin checks that the module needs no more than this allows.
            Target::Linux | Target::LinuxArm => "--compatibility manylinux2014",
            Target::MacArm | Target::MacIntel => "--zig",
            // Thin LTO leaves Rust's own symbols exported, and Emscripten refuses their names.
            Target::Pyodide => "--config profile.release.lto='fat'",
            Target::Windows => "",
        };
        let folder = files::empty_folder(root().join(FOLDER).join(triple).join("wheel"))?;
        let mut build =
            self.tools.module(&format!("maturin build --release --locked --target {triple} {options}"));
        run(build.arg("--out").arg(&folder).envs(self.variables.clone()))?;
        files::only_entry(&folder)
    }

    /// The Rust program of `bindings/parity`.
    pub fn player(&self) -> Result<PathBuf> {
        // With the features and the link-time optimisation of the wheel, whose core then serves again.
        self.cargo(
            "build --release --config profile.release.lto='thin' \
             --package hitkit-parity --package hitkit-python --bin hitkit-parity",
        )?;
        let name = if self.target == Target::Windows { "hitkit-parity.exe" } else { "hitkit-parity" };
        Ok(build_folder(self.target).join(self.target.triple()).join("release").join(name))
    }

    pub fn cargo(&self, args: &str) -> Result<()> {
        run(cargo(args).args(["--locked", "--target", self.target.triple()]).envs(self.variables.clone()))
    }
}

/// The targets share their macros and build scripts. This machine's own does not, since its linker links those too.
fn build_folder(target: Target) -> PathBuf {
    let shared = root().join(FOLDER);
    if target == Target::Linux { shared.join("host") } else { shared }
}
