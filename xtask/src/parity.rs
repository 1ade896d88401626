//! Checks that Rust, Python and JavaScript play the scenes of `bindings/parity` to the same bits.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::process::cargo;
use crate::{js, python};

/// Both packages must have been built, as their tests do.
pub fn test() -> Result<()> {
    let rust = play("Rust", &mut cargo("run --quiet --package hitkit-parity"))?;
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
