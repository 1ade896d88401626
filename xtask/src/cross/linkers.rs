//! The linker of each target: MinGW for Windows, Emscripten for Pyodide, and Zig for the rest.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;

use super::{FOLDER, Target};
use crate::process::{command, root, run};
use crate::python::Environment;
use crate::toolchain::Variables;
use crate::{conda, files, js, system};

/// That of manylinux2014.
const GLIBC: &str = "2.17";

/// A Pyodide platform, and the Emscripten that it is defined by. Pyodide 0.28 and 0.29 are this one.
const PYODIDE_PLATFORM: &str = "2025_0";
const EMSCRIPTEN: &str = "4.0.9";

/// Gets the linker, and gives what makes Cargo and maturin use it.
pub fn variables(target: Target, tools: &Environment) -> Result<Variables> {
    let python = root().join(&tools.python);
    // maturin looks for Zig in the first Python on the path.
    let mut variables = vec![("PATH".into(), path_with(python.with_file_name(""))?)];
    match target {
        Target::Linux | Target::LinuxArm => {
            let name = format!("CARGO_TARGET_{}_LINKER", target.triple().to_uppercase().replace('-', "_"));
            variables.push((name, zig_script(target)?.into()));
        }
        Target::Windows => system::require("x86_64-w64-mingw32-gcc", &["gcc-mingw-w64-x86-64-win32"])?,
        Target::MacArm | Target::MacIntel => {}
        Target::Pyodide => return emscripten(),
    }
    Ok(variables)
}

/// What `maturin --zig` would link with, as a script that a plain `cargo build` can use too.
fn zig_script(target: Target) -> Result<PathBuf> {
    let zig_target = format!("{}.{GLIBC}", target.triple().replace("-unknown", ""));
    let folder = root().join(FOLDER);
    fs::create_dir_all(&folder)?;
    let script = folder.join(format!("zig-cc-{zig_target}"));
    files::write(&script, format!("#!/bin/sh\nexec maturin zig cc -- -target {zig_target} \"$@\"\n"))?;
    run(command("chmod", "+x").arg(&script))?;
    Ok(script)
}

fn emscripten() -> Result<Variables> {
    let prefix = conda::environment("emscripten", &format!("emscripten={EMSCRIPTEN}"))?;
    js::install("xtask/tools")?;
    Ok(vec![
        ("PATH".into(), path_with(prefix.join("bin"))?),
        // The Binaryen that conda-forge gives it is too old to optimise what it links.
        ("EM_BINARYEN_ROOT".into(), root().join("xtask/tools/node_modules/binaryen").into()),
        ("MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION".into(), PYODIDE_PLATFORM.into()),
    ])
}

fn path_with(first: PathBuf) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([first].into_iter().chain(env::split_paths(&path)))?)
}
