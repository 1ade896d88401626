//! Building for WebAssembly, with whichever toolchain can be had.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::process::{cargo, root, run};
use crate::toolchain;

const TARGET: &str = "wasm32-unknown-unknown";

/// Options of LLVM's that keep the core within its download budget. The hot loops are `#[inline(always)]`, and the first
/// two inline the small functions too. The next two copy larger values by `memory.copy`, which saves 5 kB and costs bodies
/// a tenth of their speed. The rest leave out passes whose work the browser's compiler does again.
const LLVM_OPTIONS: &str = "-inline-threshold=20 -inline-call-penalty=5 -max-store-memcpy=2 -max-store-memmove=2 \
    -disable-lsr -disable-machine-licm -enable-pre=false -enable-load-pre=false -jump-threading-threshold=12";

/// Builds a package with SIMD on, as the npm package ships it, and gives the module's path. Each is built by itself, so
/// that it gets no features of another's dependencies.
pub fn build(package: &str) -> Result<PathBuf> {
    let mut build = cargo(&format!("build --profile wasm --package {package}"));
    build.envs(toolchain::variables(TARGET)?);
    // Its own folder keeps a second compiler from invalidating the native build.
    let folder = root().join("target/wasm");
    build.args(["--target", TARGET, "--target-dir"]).arg(&folder);
    let mut flags = format!("-Ctarget-feature=+simd128\x1f-Cllvm-args={LLVM_OPTIONS}");
    // Panics name their source files, and would ship the builder's home folder.
    if let Some(home) = env::var_os("CARGO_HOME") {
        flags += &format!("\x1f--remap-path-prefix={}=", home.display());
    }
    run(build.env("CARGO_ENCODED_RUSTFLAGS", flags))?;
    Ok(folder.join(TARGET).join("wasm").join(package.replace('-', "_")).with_extension("wasm"))
}
