//! Holding a player against the Rust one on this machine: the same hashes, also from each other's saves.

use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Result, ensure};

use crate::cross::{Builder, Target};
use crate::process::{command, root};
use crate::{files, parity};

struct Reference {
    program: PathBuf,
    /// What it prints when it plays through without loading a save.
    printed: String,
}

/// Says what was compared.
pub fn check(who: &str, player: &mut Command) -> Result<String> {
    let Reference { program, printed } = reference()?;
    let agree = |who: &str, theirs: String| {
        ensure!(
            theirs.lines().eq(printed.lines()),
            "{who} gave\n{theirs}\nbut Rust on this machine gave\n{printed}"
        );
        Ok(())
    };
    agree(who, play(who, player, "guest", Some("reference"))?)?;
    let again = play("Rust", &mut command(program, ""), "again", Some("guest"))?;
    agree(&format!("Rust, from the saves of {who},"), again)?;
    let saves = parity::same_saves(who, &place("guest/save"), &place("reference/save"))?;
    Ok(format!("the same {} hashes, and the same {saves} saves", printed.matches(" events, ").count()))
}

fn reference() -> Result<&'static Reference> {
    static REFERENCE: OnceLock<Reference> = OnceLock::new();
    if let Some(reference) = REFERENCE.get() {
        return Ok(reference);
    }
    let program = Builder::new(Target::Linux)?.player()?;
    let printed = play("Rust", &mut command(&program, ""), "reference", None)?;
    ensure!(printed.contains(" events, "), "the scenes gave no hash:\n{printed}");
    // For the workflow, which holds the wheels against them on real machines.
    files::write(&place("hashes.txt"), &printed)?;
    Ok(REFERENCE.get_or_init(|| Reference { program, printed }))
}

/// The player saves into the folder `sent`, and at each save goes on from the one in `received`.
fn play(who: &str, player: &mut Command, sent: &str, received: Option<&str>) -> Result<String> {
    player.arg(files::empty_folder(place(sent))?.join("save"));
    parity::play(who, player.args(received.map(|name| place(name).join("save"))))
}

/// The path of a file or a folder of this task.
pub fn place(name: &str) -> PathBuf {
    root().join("target/platforms").join(name)
}
