//! The licence notices of the crates that are compiled into the wheels and the npm package.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::process::{cargo, printed, root};

const FILE: &str = "LICENSE-THIRD-PARTY";
const TREE: &str = "tree --locked --package hitkit-python --package hitkit-wasm --package hitkit-levels-wasm \
    --target x86_64-unknown-linux-gnu --target wasm32-unknown-unknown --edges normal,no-proc-macro --prefix none \
    --format {p}|{l}|";

pub fn write() -> Result<()> {
    files::write(&root().join(FILE), text()?)
}

pub fn test() -> Result<()> {
    ensure!(
        files::has_text(&root().join(FILE), &text()?)?,
        "{FILE} is out of date: run `cargo xtask notices`"
    );
    Ok(())
}

/// Each text once, under the crates that have it.
fn text() -> Result<String> {
    let home = PathBuf::from(env::var_os("CARGO_HOME").context("Cargo has not said where its home is")?);
    let tree = printed(&mut cargo(TREE))?;
    let registries = files::list(&home.join("registry/src"))?;
    let mut holders: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for line in tree.lines().filter(|line| !line.is_empty() && !line.starts_with("hitkit")) {
        let mut fields = line.split('|');
        let (package, licence) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
        let (name, version) = package.split_once(" v").with_context(|| format!("cannot read {line:?}"))?;
        let mut folders = registries.iter().map(|registry| registry.join(format!("{name}-{version}")));
        let folder =
            folders.find(|folder| folder.exists()).with_context(|| format!("cannot find {package}"))?;
        for notice in notices_in(folder, licence)? {
            holders.entry(notice).or_default().insert(format!("{name} ({licence})"));
        }
    }
    let section = |(notice, crates): (String, BTreeSet<String>)| {
        format!("\n{}\n{}\n\n{notice}\n", "=".repeat(80), Vec::from_iter(crates).join("\n"))
    };
    let sections: BTreeSet<String> = holders.into_iter().map(section).collect();
    Ok("hitkit's Python and npm packages have these crates compiled in.\n".to_owned()
        + &String::from_iter(sections))
}

/// The package has the Apache licence already, and that has no notice of the crate's own.
fn notices_in(folder: PathBuf, licence: &str) -> Result<Vec<String>> {
    let mut notices = Vec::new();
    for path in files::list(&folder)?.into_iter().filter(|path| path.is_file()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
            && !name.contains("APACHE")
        {
            let text = String::from_utf8_lossy(&files::read(&path)?).into_owned();
            notices.push(text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n"));
        }
    }
    if notices.is_empty() {
        notices.push(format!("Licensed under {licence}. The crate has no notice of its own."));
    }
    Ok(notices)
}
