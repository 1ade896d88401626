//! Small files that ask for a great deal are refused before it is spent.

use base64::Engine;
use hitkit_levels::{ErrorKind, Options};

use crate::samples::*;

fn too_much(text: &str, words: &[&str]) {
    assert_refused(try_load(text, &Options::new()), ErrorKind::Limit, words);
}

#[test]
fn deep_nesting_is_refused() {
    let groups =
        |depth| map(1, 1, &("<group>".repeat(depth) + &layer("Walls", "", "1") + &"</group>".repeat(depth)));
    assert_eq!(load(&groups(32)).colliders.len(), 1);
    too_much(&groups(33), &["groups", "32"]);
    too_much(&groups(100_000), &["nest"]);
    let json =
        r#"{"type":"map","layers":["#.to_owned() + &r#"{"layers":["#.repeat(100_000) + &"]}".repeat(100_001);
    too_much(&json, &["nest"]);
}

#[test]
fn huge_layers_are_refused_by_their_declared_size() {
    too_much(&map(8193, 8192, &packed_layer("zlib", "")), &["8193 × 8192"]);
    too_much(&map(u32::MAX, u32::MAX, &packed_layer("zlib", "")), &["4294967295"]);
    too_much(&map(4096, 4096, &packed_layer("zlib", "").repeat(5)), &["decoded tile data"]);
}

#[test]
fn data_is_not_inflated_past_the_size_of_its_layer() {
    // A zstd frame of 200,000 blocks, each 128 KiB of one byte: 26 GB.
    let bomb = [&[0x28, 0xB5, 0x2F, 0xFD, 0, 0x38][..], &[0x02, 0, 0x10, 0].repeat(200_000)].concat();
    let text = map(4, 4, &packed_layer("zstd", &base64::engine::general_purpose::STANDARD.encode(bomb)));
    assert_refused(try_load(&text, &Options::new()), ErrorKind::Invalid, &["16 tiles, got more"]);
}

#[test]
fn entities_are_not_expanded() {
    let text = format!(r#"<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map>{}</map>"#, "&b;");
    assert_refused(try_load(&text, &Options::new()), ErrorKind::Invalid, &["entity"]);
}

#[test]
fn copies_of_a_large_template_count_against_the_limit() {
    let template = format!(r#"<template><object name="{}"/></template>"#, "x".repeat(1 << 22));
    let files =
        [("a", walls(&r#"<object template="b"/>"#.repeat(100_000)).replace("Walls", "A")), ("b", template)];
    assert_refused(
        load_files(&files, &Options::new()),
        ErrorKind::Limit,
        &["objects, shapes and properties"],
    );
}

#[test]
fn the_vertices_of_vast_ellipses_count_against_the_limit() {
    let ellipses = |count| r#"<object width="9e7" height="8e7"><ellipse/></object>"#.repeat(count);
    assert_eq!(load(&walls(&ellipses(2))).colliders.len(), 2);
    too_much(&walls(&ellipses(5000)), &["objects, shapes and properties"]);
    let tile = tileset(&shaped_tile(0, &ellipses(5000)));
    too_much(&map(1, 1, &(tile + &layer("Walls", "", "1"))), &["objects, shapes and properties"]);
}

#[test]
fn things_beyond_the_edge_of_the_world_are_refused() {
    too_much(&walls(r#"<object id="2" x="1e9"/>"#), &["object 2", "1e8"]);
    too_much(&walls(r#"<object id="2"><polygon points="0,0 1e9,0 0,1"/></object>"#), &["object 2", "1e8"]);
    let chunk = r#"<chunk x="2147483647" y="0" width="2" height="1">1,1</chunk>"#;
    too_much(&infinite_map(&layer("Walls", "", chunk)), &["Walls", "1e8"]);
}

#[test]
fn a_vast_tangle_is_skipped_and_the_level_loads() {
    let mut random = fastrand::Rng::with_seed(2);
    let points: String = (0..5000).map(|_| format!("{},{} ", random.u16(..), random.u16(..))).collect();
    let level = load(&walls(&format!(
        r#"<object><polygon points="{points}"/></object><object width="1" height="1"/>"#
    )));
    assert_eq!(level.colliders.len(), 1);
    assert_warned(&level, &["skipped", "cross"]);
}

#[test]
fn endless_warnings_are_counted() {
    let level = load(&walls(&(0..500).map(|id| format!(r#"<object id="{id}"/>"#)).collect::<String>()));
    assert_eq!(level.warnings.len(), 202);
    assert_warned(&level, &["300 more"]);
}
