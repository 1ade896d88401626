//! Scripted runs of the shooter.

use std::path::Path;

use crate::program::{Printed, Sandbox};

fn assert_lively(run: &Printed) {
    assert!(run.number("colliders") >= 2000.0, "{}", run.out);
    assert!(run.number("hits per frame") >= 5.0, "{}", run.out);
    assert!(run.number("enemies destroyed") >= 10.0, "{}", run.out);
    assert!(run.number("loot collected") >= 5.0, "{}", run.out);
    assert!(run.number("pickups collected") >= 1.0, "{}", run.out);
    assert!(run.number("ms per frame, without drawing") > 0.0, "{}", run.out);
}

#[test]
fn the_script_destroys_enemies_and_collects_loot_among_thousands_of_colliders() {
    let run = Sandbox::new().play("play shooter --frames 900");
    assert_eq!(run.number("frames"), 900.0);
    assert_lively(&run);
}

#[test]
fn the_script_plays_as_well_on_real_sprites() {
    let Some(corpus) = std::env::var_os("HITKIT_CORPUS") else {
        return eprintln!("skipped: HITKIT_CORPUS is not set");
    };
    let sprites = Path::new(&corpus).join("sprites");
    let sandbox = Sandbox::new();
    let run =
        Printed::by_success(sandbox.command("play --frames 900 --sprites").arg(sprites).output().unwrap());
    assert_lively(&run);
    assert_eq!(run.err, "");
}

#[test]
fn the_same_run_writes_the_same_file() {
    let sandbox = Sandbox::new();
    sandbox.write("b.png", b"an older file");
    sandbox.play("play shooter --frames 120 --png a.png");
    sandbox.play("play shooter --frames 120 --png b.png");
    assert!(sandbox.read("a.png") == sandbox.read("b.png"));
}

#[cfg(unix)]
#[test]
fn a_linked_output_file_is_written_through() {
    let sandbox = Sandbox::new();
    sandbox.write("real.png", b"an older file");
    std::os::unix::fs::symlink("real.png", sandbox.path("link.png")).unwrap();
    sandbox.play("play --frames 1 --png link.png");
    assert!(sandbox.path("link.png").is_symlink());
    assert!(sandbox.read("real.png").starts_with(b"\x89PNG"));
}
