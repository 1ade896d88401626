//! Bad input names its cause, fails, and changes no file.

use std::fs;

use crate::program::{Sandbox, plain_level, plain_png};

const WHITE: [u8; 4] = [255; 4];
const WITH_SPRITES: &str = "play --sprites art --frames 2 --png out.png";

pub fn assert_refused(sandbox: &Sandbox, args: &str, expected: &[&str]) {
    if !sandbox.path("out.png").exists() {
        sandbox.write("out.png", b"precious");
    }
    let entries = || fs::read_dir(sandbox.path(".")).unwrap().count();
    let before = entries();
    let output = sandbox.command(args).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "`{args}` gave {}: {message}", output.status);
    for part in expected {
        assert!(message.contains(part), "`{args}` did not say {part:?}: {message}");
    }
    assert_eq!(sandbox.read("out.png"), b"precious");
    assert_eq!(entries(), before, "`{args}` left a file behind");
}

#[test]
fn a_broken_png_is_named_with_its_fault() {
    let good = plain_png(40, 40, WHITE);
    let mut damaged = good.clone();
    damaged[good.len() - 20] ^= 0xff;
    for (bytes, cause) in [
        (&[][..], "empty"),
        (b"GIF89a, renamed", "not a PNG"),
        (&good[..20], "cut off"),
        (&good[..good.len() / 2], "cut off"),
        (&damaged, "corrupt"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("art/fine.png", &good);
        sandbox.write("art/ships/bad.png", bytes);
        assert_refused(&sandbox, WITH_SPRITES, &["bad.png", cause]);
    }
}

#[test]
fn an_oversized_png_is_refused_by_its_header() {
    for (width, height) in [(4097, 1), (2_000_000_000, 2_000_000_000)] {
        let mut header = Vec::new();
        drop(png::Encoder::new(&mut header, width, height).write_header().unwrap());
        let sandbox = Sandbox::new();
        sandbox.write("art/huge.png", &header);
        assert_refused(&sandbox, WITH_SPRITES, &["huge.png", &format!("{width} x {height}"), "4096"]);
    }
}

#[test]
fn a_folder_without_sprites_is_refused() {
    let sandbox = Sandbox::new();
    assert_refused(&sandbox, WITH_SPRITES, &["cannot read sprites from art"]);
    sandbox.write("art/ship.jpg", b"some other format");
    assert_refused(&sandbox, WITH_SPRITES, &["no PNG files under art"]);
    assert_refused(&sandbox, "play --sprites art/ship.jpg", &["ship.jpg", "not a folder"]);
    sandbox.write("art/blank.png", &plain_png(8, 8, [0; 4]));
    assert_refused(&sandbox, WITH_SPRITES, &["blank.png", "none of the PNG files under art"]);
}

#[test]
fn too_many_files_are_refused_before_any_is_read() {
    let sandbox = Sandbox::new();
    for i in 0..=4096 {
        sandbox.write(&format!("art/{i}.png"), b"");
    }
    assert_refused(&sandbox, WITH_SPRITES, &["art", "more than 4096 PNG files"]);
}

#[test]
fn an_unwritable_picture_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("folder/file", b"");
    assert_refused(&sandbox, "play --png missing/a.png", &["cannot write missing/a.png", "does not exist"]);
    assert_refused(&sandbox, "play --png folder", &["cannot write folder", "is a folder"]);
    assert_refused(&sandbox, "play --png new/", &["cannot write new/", "names a folder"]);
    assert_refused(&sandbox, "play --png folder/file/a.png", &["cannot write folder/file/a.png"]);

    let mut permissions = fs::metadata(sandbox.path("out.png")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("out.png"), permissions).unwrap();
    assert_refused(&sandbox, "play --png out.png", &["cannot write out.png", "read-only"]);
}

#[test]
fn a_level_that_cannot_be_played_is_named_with_its_fault() {
    let (sandbox, play) = (Sandbox::new(), "play platformer --level a.tmx --png out.png");
    assert_refused(&sandbox, play, &["a.tmx"]);
    let level = plain_level(16, "Ground");
    sandbox.write("a.tmx", &level[..level.len() / 2]);
    assert_refused(&sandbox, play, &["a.tmx"]);
    sandbox.write("a.tmx", &plain_level(16, "Grass"));
    assert_refused(&sandbox, play, &["cannot play a.tmx", "no floor", "Grass", "--solid"]);
    assert_refused(&sandbox, &format!("{play} --solid Stone"), &["Stone", "Grass"]);
}

#[test]
fn an_option_for_another_scene_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tmx", &plain_level(16, "Ground"));
    for (options, problem) in [
        ("dungeon --level a.tmx", "--level is for the platformer, not the dungeon"),
        ("shooter --colliders 9", "--colliders is for the swarm, not the shooter"),
        ("--level a.tmx --colliders 9", "--colliders is for the swarm, not the platformer"),
    ] {
        assert_refused(&sandbox, &format!("play {options} --png out.png"), &[problem]);
    }
}

#[test]
fn a_bad_argument_is_named() {
    let sandbox = Sandbox::new();
    for frames in ["0", "-3", "many", "1.5", "1000001"] {
        assert_refused(&sandbox, &format!("play --png out.png --frames {frames}"), &["--frames", frames]);
    }
    assert_refused(&sandbox, "play shoter --png out.png", &["shoter", "shooter"]);
    for (option, value) in
        [("--fps", "4"), ("--fps", "1001"), ("--colliders", "1"), ("--colliders", "100001")]
    {
        assert_refused(&sandbox, &format!("play --png out.png {option} {value}"), &[option, value]);
    }
    assert_refused(&sandbox, "play --png out.png --solid Walls", &["--level"]);
    assert_refused(&sandbox, "play --png out.png --overlai", &["'--overlai'", "--overlay"]);
    assert_refused(&sandbox, "play --png", &["--png", "value is required"]);
    assert_refused(&sandbox, "dance", &["dance"]);
}
