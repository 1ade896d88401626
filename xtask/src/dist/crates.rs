//! The crates, as crates.io takes them.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{example, keep, scratch};
use crate::files;
use crate::process::{cargo, command, root, run};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// These are compiled as they were packed. Bevy would take longer than all the rest.
const COMPILED: [&str; 3] = ["hitkit", "hitkit-levels", "hitkit-cli"];

pub fn make() -> Result<String> {
    let folder = scratch("crates")?;
    let crates = files::list(&root().join("crates"))?;
    let names: Vec<_> = crates.iter().filter_map(|path| path.file_name()?.to_str()).collect();
    // In one call, so that each finds the others before they are published.
    let mut package = cargo("package --quiet --locked --allow-dirty --no-verify --target-dir");
    run(package.arg(&folder).args(names.iter().flat_map(|name| ["--package", name])))?;

    let packed = |name: &str| folder.join(format!("package/{name}-{VERSION}.crate"));
    for name in &names {
        run(command("tar", "-xzf").arg(packed(name)).current_dir(&folder))?;
        // Where git makes no links, as on Windows, a crate's licences are only the paths of the real ones.
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let found = files::read(&folder.join(format!("{name}-{VERSION}/{licence}")))?;
            ensure!(found == files::read(&root().join(licence))?, "{name} has no true copy of {licence}");
        }
    }
    run_example(&folder)?;
    let kept = names.iter().map(|name| keep(&packed(name))).collect::<Result<Vec<_>>>()?;
    Ok(format!("{}: ran the example of README.md", kept.join(", ")))
}

/// In a workspace of a new game and the crates that were unpacked into `folder`.
fn run_example(folder: &Path) -> Result<()> {
    let members = COMPILED.map(|name| format!("{name}-{VERSION}"));
    let manifest = format!(
        r#"package = {{ name = "game", edition = "2024" }}
        bin = [{{ name = "game", path = "game.rs" }}]
        dependencies = {{ hitkit = "{VERSION}", hitkit-levels = "{VERSION}" }}
        workspace.members = {members:?}
        patch.crates-io.hitkit.path = "hitkit-{VERSION}"
        patch.crates-io.hitkit-levels.path = "hitkit-levels-{VERSION}"
        profile.dev.debug = false"#
    );
    files::write(&folder.join("Cargo.toml"), manifest)?;
    files::write(&folder.join("Cargo.lock"), files::read(&root().join("Cargo.lock"))?)?;
    files::write(&folder.join("game.rs"), example::first("README.md", "rust")?)?;
    for task in ["build --quiet --workspace", "run --quiet"] {
        run(cargo(task).current_dir(folder).env("CARGO_TARGET_DIR", folder.join("target")))?;
    }
    Ok(())
}
