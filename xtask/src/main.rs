//! `cargo xtask`: the project's checks and benchmarks.

mod aside;
mod conda;
mod cross;
mod dist;
mod files;
mod js;
mod manual;
mod notices;
mod parity;
mod pictures;
mod platforms;
mod process;
mod python;
mod report;
mod system;
mod table;
mod toolchain;
mod wasm;

use std::env;
use std::ffi::OsString;
use std::iter::once;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};

use crate::aside::Aside;
use crate::process::{cargo, root, run};

const USAGE: &str = "\
Usage:
  cargo xtask test            format, Clippy, tests, documentation, and the Python and npm packages
  cargo xtask test-python     the checks of the Python package alone, which `test` includes
  cargo xtask test-js         the same for the npm package
  cargo xtask test-parity     that the three languages agree, once those two have built their packages
  cargo xtask table           repeats crates/hitkit/src/table.rs in TypeScript and Python
  cargo xtask notices         writes LICENSE-THIRD-PARTY, for the crates that the packages hold
  cargo xtask js              builds the npm package
  cargo xtask pack-js         builds it, and writes its tarball
  cargo xtask manual [--open] builds the manual's site and checks its links; --open shows it in a browser
  cargo xtask pictures        the manual's pictures, in docs/images
  cargo xtask test-platforms [NAMES]
                              that Windows, ARM64, Pyodide and the browsers agree, and macOS compiles
  cargo xtask dist [NAMES]    every package, into target/dist, each installed and tried
  cargo xtask bench [ARGS]    the benchmarks, beside other libraries; --python and --js add those rows";

const BENCH_MANIFEST: &str = "bench/Cargo.toml";
const FUZZ_MANIFEST: &str = "fuzz/Cargo.toml";

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let outcome = match args.as_slice() {
        [task] if task == "test" => test(),
        [task] if task == "test-python" => python::test(),
        [task] if task == "pictures" => pictures::write_all(),
        [task] if task == "test-js" => js::test(),
        [task] if task == "test-parity" => parity::test(),
        [task] if task == "table" => table::write(),
        [task] if task == "notices" => notices::write(),
        [task] if task == "js" => js::build(),
        [task] if task == "pack-js" => js::pack(root()),
        [task] if task == "manual" => manual::build(),
        [task, flag] if task == "manual" && flag == "--open" => manual::open(),
        [task, names @ ..] if task == "test-platforms" => platforms::test(names),
        [task, names @ ..] if task == "dist" => dist::write(names),
        [task, rest @ ..] if task == "bench" => bench(rest),
        [task] if task == "help" || task == "--help" || task == "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        [] => Err(anyhow!("no task given\n\n{USAGE}")),
        _ => Err(anyhow!("there is no task {:?}\n\n{USAGE}", args.join(" ".as_ref()))),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Runs every check: the quickest first, and then those of the three languages side by side.
fn test() -> Result<()> {
    system::require_cargo_command("fmt", "rustfmt", "rustfmt")?;
    system::require_cargo_command("clippy", "clippy", "rust-clippy")?;
    let has_bench = root().join(BENCH_MANIFEST).exists();

    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo(&format!("fmt --check --manifest-path {FUZZ_MANIFEST}")))?;
    if has_bench {
        run(&mut cargo(&format!("fmt --check --manifest-path {BENCH_MANIFEST}")))?;
    }
    table::test()?;
    notices::test()?;
    manual::test()?;
    // Before the work is split, since apt takes one order at a time.
    system::offer_virtual_display();
    system::require_chromium()?;

    let mut asides = vec![Aside::start("test-js")?];
    let rust = lint(has_bench).and_then(|()| {
        // Its wheel waits for Cargo's lock, and so is built while the Rust tests run.
        asides.push(Aside::start("test-python")?);
        // Cargo is running this very program, and on Windows could not replace it.
        run(&mut cargo(
            "test --features hitkit/glam,hitkit/parallel,hitkit/serde --workspace --exclude xtask",
        ))
    });
    let outcomes = once(rust).chain(asides.into_iter().map(Aside::finish));
    let failures: Vec<String> = outcomes.filter_map(Result::err).map(|error| format!("{error:#}")).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    parity::test()?;
    println!("All checks passed.");
    Ok(())
}

/// Clippy on every crate, and then rustdoc.
fn lint(has_bench: bool) -> Result<()> {
    run(&mut cargo(
        "clippy --workspace --all-targets --features hitkit/glam,hitkit/parallel,hitkit/serde -- -D warnings",
    ))?;
    // Clippy links nothing, so this needs no sound library.
    run(&mut cargo("clippy --workspace --features hitkit-cli/audio -- -D warnings"))?;
    // Without the peers and libFuzzer, which take minutes to build, and sharing the work above.
    let flags = "--no-default-features --target-dir target --config profile.dev.opt-level=1 -- -D warnings";
    if has_bench {
        run(&mut cargo(&format!("clippy --manifest-path {BENCH_MANIFEST} --all-targets {flags}")))?;
    }
    run(&mut cargo(&format!("clippy --manifest-path {FUZZ_MANIFEST} {flags}")))?;
    run(cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}

fn bench(args: &[OsString]) -> Result<()> {
    ensure!(root().join(BENCH_MANIFEST).exists(), "this checkout has no {BENCH_MANIFEST}");
    let mut command = cargo(&format!("run --release --manifest-path {BENCH_MANIFEST} --"));
    // The pages that `--write` fills have every row.
    let [has_python, has_js] =
        ["--python", "--js"].map(|flag| args.iter().any(|arg| arg == flag || arg == "--write"));
    if has_python || has_js {
        // One JavaScript row is held against the same call from Python.
        let python = python::for_bench()?;
        command.env("HITKIT_PYTHON", root().join(&python));
        if has_python {
            command.arg("--with").arg(format!("{} bench/python/rows.py", python.display()));
        }
    }
    if has_js {
        command.args(js::bench_arguments()?);
    }
    command.args(args.iter().filter(|&arg| arg != "--python" && arg != "--js"));
    // Libraries written in C would otherwise be timed with their assertions on.
    run(command.env("CFLAGS", "-DNDEBUG -O3"))
}
