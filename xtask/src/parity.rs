//! Checks that Rust, Python and JavaScript play the scenes of `bindings/parity` to the same bits.

use std::env::{self, consts};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, command, run};
use crate::{js, python};

/// Both packages must have been built, as their tests do.
pub fn test() -> Result<()> {
    // With the Python package's features, the core that was built for its wheel serves again.
    run(&mut cargo("build --quiet --package hitkit-parity --package hitkit-python --bin hitkit-parity"))?;
    let program = env::current_exe()?.with_file_name(format!("hitkit-parity{}", consts::EXE_SUFFIX));
    let rust = play("Rust", &mut command(program, ""))?;
    ensure!(rust.contains(" events, "), "the scenes gave no hash:\n{rust}");
    let others = [
        ("Python", python::script("bindings/parity/play.py")?),
        ("JavaScript", js::node("bindings/parity/play.js")),
    ];
    for (language, mut player) in others {
        let theirs = play(language, &mut player)?;
        ensure!(theirs.lines().eq(rust.lines()), "{language} gave\n{theirs}\nbut Rust gave\n{rust}");
    }
    eprint!("Rust, Python and JavaScript agree:\n{rust}");
    Ok(())
}

fn play(language: &str, player: &mut Command) -> Result<String> {
    let output =
        player.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {language}"))?;
    ensure!(output.status.success(), "the scenes failed in {language} ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
