//! The listings of the three public surfaces, in `api/`.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::js::{self, node};
use crate::process::{cargo, command, root};
use crate::python::system_python;

const TYPESCRIPT: &str = "api/list/typescript.js";

/// Fails if a listing is not that of the code, or if a TypeScript item has no documentation.
pub fn test() -> Result<()> {
    let (mut has_lost, mut has_gained) = (false, false);
    for (path, listing) in listings()? {
        let (lost, gained) = show_changes(path, &listing);
        (has_lost, has_gained) = (has_lost || lost, has_gained || gained);
    }
    ensure!(!has_lost, "the entries marked - have gone or changed, which breaks programs; see api/README.md");
    ensure!(
        !has_gained,
        "the entries marked + are new: if they are for good, record them with `cargo xtask api`"
    );
    let bare = printed(node(TYPESCRIPT).arg("--undocumented"))?;
    ensure!(bare.is_empty(), "these public items of the npm package have no documentation:\n{bare}");
    Ok(())
}

/// Writes the listings afresh, and shows how they change.
pub fn record() -> Result<()> {
    for (path, listing) in listings()? {
        show_changes(path, &listing);
        fs::write(root().join(path), listing).with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}

fn listings() -> Result<[(&'static str, String); 3]> {
    js::install(".")?;
    let mut rust =
        cargo("run --quiet --profile tool --package api-list -- crates/hitkit crates/hitkit-levels");
    Ok([
        ("api/rust.txt", printed(&mut rust)?),
        ("api/python.txt", printed(&mut command(system_python()?, "api/list/python.py"))?),
        ("api/typescript.txt", printed(&mut node(TYPESCRIPT))?),
    ])
}

fn printed(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?.replace("\r\n", "\n"))
}

/// Whether any entry has gone, and whether any is new.
fn show_changes(path: &str, listing: &str) -> (bool, bool) {
    let recorded = fs::read_to_string(root().join(path)).unwrap_or_default();
    let (old, new): (BTreeSet<_>, BTreeSet<_>) = (recorded.lines().collect(), listing.lines().collect());
    for entry in old.symmetric_difference(&new) {
        eprintln!("{path} {} {entry}", if old.contains(entry) { '-' } else { '+' });
    }
    (!old.is_subset(&new), !new.is_subset(&old))
}
