//! Running other programs from the root of the checkout.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The root of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the checkout")
}

/// `program` with the space-separated `args`. Add paths with `Command::arg`, since they may hold spaces.
pub fn command(program: impl AsRef<Path>, args: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(args.split_whitespace()).current_dir(root());
    command
}

/// The cargo that started this program, so that `cargo +nightly xtask` stays on nightly.
pub fn cargo(args: &str) -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), args)
}

/// Takes Rust off the command's path, unless it lies among the system's own programs.
pub fn without_rust(command: &mut Command) -> Result<&mut Command> {
    let holds = |folder: &Path, name| folder.join(name).with_extension(env::consts::EXE_EXTENSION).exists();
    let path = env::var_os("PATH").unwrap_or_default();
    let others = env::split_paths(&path).filter(|folder| !holds(folder, "rustc") || holds(folder, "sh"));
    Ok(command.env("PATH", env::join_paths(others)?).env_remove("CARGO"))
}

/// Shows the command, runs it with its output visible, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words: Vec<_> =
        [program].into_iter().chain(command.get_args()).map(|w| w.to_string_lossy()).collect();
    let line = words.join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// What the command prints, if it succeeds. Its errors are shown through a pipe too, since Python under Wine 8 does not
/// start if they go to a file.
pub fn printed(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{program} failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// What the command prints, or `None` if it is missing or fails.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
