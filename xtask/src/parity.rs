//! Checks that Rust, Python and JavaScript play the scenes of `bindings/parity` to the same bits.

use std::env::{self, consts};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, command, printed, root, run};
use crate::{files, js, python};

const LANGUAGES: [&str; 3] = ["Rust", "Python", "JavaScript"];

/// Both packages must have been built, as their tests do.
pub fn test() -> Result<()> {
    // With the Python package's features, the core that was built for its wheel serves again.
    run(&mut cargo("build --quiet --package hitkit-parity --package hitkit-python --bin hitkit-parity"))?;
    let program = env::current_exe()?.with_file_name(format!("hitkit-parity{}", consts::EXE_SUFFIX));
    let folder = files::empty_folder(root().join("target/parity"))?;
    // It saves under the first name, and goes on from the saves under the second.
    let play_as = |language: &str, names: &[&str]| {
        let mut player = match language {
            "Rust" => command(&program, ""),
            "Python" => python::script("bindings/parity/play.py")?,
            _ => js::node("bindings/parity/play.js"),
        };
        play(language, player.args(names.iter().map(|name| folder.join(name))))
    };
    let rust = play_as("Rust", &["Rust"])?;
    ensure!(rust.contains(" events, "), "the scenes gave no hash:\n{rust}");
    let agree = |who: &str, theirs: String| {
        ensure!(theirs.lines().eq(rust.lines()), "{who} gave\n{theirs}\nbut Rust gave\n{rust}");
        Ok(())
    };
    for language in &LANGUAGES[1..] {
        agree(language, play_as(language, &[language])?)?;
        same_saves(language, &folder.join(language), &folder.join("Rust"))?;
    }
    for language in LANGUAGES {
        for saver in LANGUAGES.into_iter().filter(|&saver| saver != language) {
            agree(&format!("{language}, from the saves of {saver},"), play_as(language, &["again", saver])?)?;
        }
    }
    eprint!("Rust, Python and JavaScript agree, and play on from each other's saves:\n{rust}");
    Ok(())
}

/// Checks that two players wrote the same bytes, and counts the saves. A player numbers them from 1, after its name.
pub fn same_saves(who: &str, theirs: &Path, reference: &Path) -> Result<usize> {
    let numbered = |name: &Path, number: usize| PathBuf::from(format!("{}{number}", name.display()));
    let count = (1..).take_while(|&number| numbered(reference, number).exists()).count();
    ensure!(count > 0, "the scenes saved nothing");
    ensure!(!numbered(theirs, count + 1).exists(), "{who} wrote more than {count} saves");
    for number in 1..=count {
        let [theirs, reference] = [theirs, reference].map(|name| files::read(&numbered(name, number)));
        ensure!(theirs? == reference?, "save {number} of {who} differs from that of Rust");
    }
    Ok(count)
}

/// What a player prints.
pub fn play(language: &str, player: &mut Command) -> Result<String> {
    printed(player).with_context(|| format!("the scenes failed in {language}"))
}
