//! Regenerating the pictures of the scenes and the tutorial in `docs/images`.

use std::fs;

use anyhow::{Context, Result};

use crate::process::{cargo, root, run};
use crate::python;

const FOLDER: &str = "docs/images";

/// Each picture's name, and the arguments of `hitkit play` that give it.
const PICTURES: [(&str, &str); 8] = [
    ("shooter", "shooter --frames 300"),
    ("platformer", "platformer --frames 400"),
    ("overlay", "platformer --frames 190 --overlay"),
    ("dungeon", "dungeon --frames 405"),
    ("craters", "craters --frames 620"),
    ("builder", "builder --frames 900"),
    ("swarm", "swarm --frames 355"),
    ("horde", "horde --frames 420"),
];

pub fn write_all() -> Result<()> {
    fs::create_dir_all(root().join(FOLDER)).with_context(|| format!("cannot make {FOLDER}"))?;
    // A release build, since some pictures show what a frame cost.
    let hitkit = || cargo("run --quiet --release --package hitkit-cli --");
    for (name, args) in PICTURES {
        run(hitkit().args(format!("play {args} --png {FOLDER}/{name}.png").split(' ')))?;
    }
    let mut film = python::script(&format!("docs/tools/film.py {FOLDER}/scenes.webp"))?;
    run(film.arg(hitkit().get_program()).args(hitkit().get_args()))?;

    python::test_file("bindings/python/tests/test_tutorial.py")?;
    fs::copy(root().join("target/screenshots/tutorial.png"), root().join(FOLDER).join("tutorial.png"))
        .context("cannot copy the tutorial's screenshot")?;
    Ok(())
}
