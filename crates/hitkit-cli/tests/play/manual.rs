//! The manual's commands work as written.

use std::fs;
use std::path::Path;

use crate::program::{Sandbox, plain_png};

#[test]
fn the_commands_in_the_manual_succeed() {
    let (docs, sandbox) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs"), Sandbox::new());
    for map in ["maps/cave.tmx", "maps/game.ldtk", "maps/hero.json"] {
        sandbox.write(map, &fs::read(docs.join("examples").join(map)).unwrap());
    }
    for picture in ["ship.png", "my-game/art/ship.png"] {
        sandbox.write(picture, &plain_png(32, 32, [200, 0, 0, 255]));
    }
    let pages =
        ["cli.md", "hitboxes.md", "levels.md"].map(|page| fs::read_to_string(docs.join(page)).unwrap());
    let lines = pages.iter().flat_map(|page| page.lines()).filter_map(|line| line.strip_prefix("hitkit "));
    let commands: Vec<_> = lines.filter_map(|line| line.split('#').next()).map(str::trim).collect();
    assert!(commands.len() >= 10, "{commands:?}");
    // With no arguments it is the shooter, which has a test of its own.
    for command in commands.into_iter().filter(|command| !command.is_empty()) {
        // Where there is always a display, these would open a window and wait.
        let ending = match command.split(' ').next() {
            Some("play") if !command.contains("--frames") => "--frames 2",
            Some("view") if !command.contains("--png") => "--png view.png",
            _ => "",
        };
        sandbox.play(&format!("{command} {ending}"));
    }
}
