//! Real levels by other people, from the folder that `HITKIT_CORPUS` names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{env, fs};

use hitkit::{ColliderDef, Platformer, Shape};
use hitkit_levels::{ErrorKind, LayerKind, Level, Options, load_level};

use crate::samples::*;

fn corpus() -> Option<PathBuf> {
    let folder = env::var_os("HITKIT_CORPUS").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: HITKIT_CORPUS is not set");
    }
    folder
}

fn refusal(file: &str) -> Option<(ErrorKind, &'static str)> {
    match file.rsplit('/').next()? {
        "example-city.tmj" => Some((ErrorKind::Missing, "templates")),
        "tilemap-v1.tmx" => Some((
            ErrorKind::Missing,
            if cfg!(windows) { r"test\\tilemap.json" } else { "test/tilemap.json" },
        )),
        _ => None,
    }
}

#[test]
fn every_map_has_the_cells_that_another_decoder_counted() {
    let Some(corpus) = corpus() else { return };
    let table = fs::read_to_string(corpus.join("cells.tsv")).unwrap();
    let mut files: BTreeMap<&str, Vec<(&str, usize, usize)>> = BTreeMap::new();
    for line in table.lines().skip(1) {
        let [file, layer, cells, flipped] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        files.entry(file).or_default().push((layer, cells.parse().unwrap(), flipped.parse().unwrap()));
    }
    assert!(files.len() > 40);
    for (file, wanted) in files {
        let loaded = load_level(corpus.join(file), &Options::new());
        if let Some((kind, word)) = refusal(file) {
            assert_refused(loaded, kind, &[file, word]);
            continue;
        }
        let (level, is_ldtk) = (loaded.unwrap(), file.ends_with(".ldtk"));
        let is_expected =
            |warning: &String| warning.contains("no colliders") || warning.contains("settle it");
        assert!(level.warnings.iter().all(is_expected), "{file}: {:?}", level.warnings);
        let kind = if is_ldtk { LayerKind::IntGrid } else { LayerKind::Tiles };
        let layers = level.layers.iter().filter(|layer| layer.kind == kind);
        let found =
            layers.map(|l| (if is_ldtk { &*l.path } else { &*l.info.name }, l.cells, l.flipped_cells));
        assert_eq!(found.collect::<Vec<_>>(), wanted, "{file}");
        assert_eq!(world_of(&level).len(), level.colliders.len());

        // With every layer solid, every filled cell must reach a grid.
        let everything = Options::new().solid(level.layers.iter().map(|layer| &layer.info.name));
        let level = load_level(corpus.join(file), &everything).unwrap();
        let grids =
            level.colliders.iter().filter(|collider| level.layers[collider.source_layer].kind == kind);
        let cells = grids.flat_map(|collider| &collider.geometry.as_tiles().unwrap().cells);
        assert_eq!(
            cells.filter(|&&cell| cell != 0).count(),
            wanted.iter().map(|row| row.1).sum::<usize>(),
            "{file}"
        );
        assert_eq!(world_of(&level).len(), level.colliders.len());
    }
}

fn maps_under(folder: PathBuf) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_map =
        |path: &PathBuf| path.extension().is_some_and(|it| it == "tmx" || it == "tmj" || it == "ldtk");
    paths
        .flat_map(
            |path| if path.is_dir() { maps_under(path) } else { Vec::from_iter(Some(path).filter(is_map)) },
        )
        .collect()
}

#[test]
fn every_map_loads_but_the_two_that_lack_a_file() {
    let Some(corpus) = corpus() else { return };
    let maps = maps_under(corpus);
    assert!(maps.len() > 55);
    for path in maps {
        let loaded = load_level(&path, &Options::new().pictures(true));
        if let Some((kind, word)) = refusal(path.file_name().unwrap().to_str().unwrap()) {
            assert_refused(loaded, kind, &[word]);
            continue;
        }
        let layers = loaded.unwrap().layers;
        let everything =
            Options::new().solid(layers.iter().map(|layer| &layer.info.name)).scale(0.5).flip_y(true);
        let level = load_level(&path, &everything).unwrap();
        assert_eq!(world_of(&level).len(), level.colliders.len());
    }
}

#[test]
fn slices_of_a_real_sprite_move_from_frame_to_frame() {
    let Some(corpus) = corpus() else { return };
    let boxes =
        hitkit_levels::load_hitboxes(corpus.join("aseprite/asefile/slice_advanced.aseprite")).unwrap();
    assert_eq!(boxes.names().collect::<Vec<_>>(), ["Slice 1", "Slice 2"]);
    let corners: [(f64, f64); 4] =
        [0, 1, 2, 3].map(|frame| boxes.key("Slice 1", frame).unwrap().unwrap().rects[0].position().into());
    assert_eq!(corners, [(12.0, 11.0), (18.0, 5.0), (24.0, 11.0), (15.0, 21.0)]);
    for name in ["asefile/slice", "aseprite/slices", "aseprite/slices-moving"] {
        assert!(
            !hitkit_levels::load_hitboxes(corpus.join(format!("aseprite/{name}.aseprite")))
                .unwrap()
                .boxes
                .is_empty()
        );
    }
}

#[test]
fn maps_without_tile_layers_load_too() {
    let Some(corpus) = corpus() else { return };
    let open = |name: &str| load_level(corpus.join("tiled/rs-tiled").join(name), &Options::new()).unwrap();
    assert_eq!(open("tiled_text_object.tmx").objects.len(), 1);
    assert_warned(&open("tiled_image_layers.tmx"), &["no colliders", "Image Layer 2"]);
}

#[test]
fn the_same_map_in_another_encoding_gives_the_same_colliders() {
    let Some(corpus) = corpus() else { return };
    let city = ["-base64.tmx", "-gzip.tmx", "-zlib.tmx", "-zstd.tmx", "-external-tsx.tmx", ".json"];
    let infinite = ["-infinite-base64.tmx", "-infinite-base64-compressed.tmx"];
    let sample = [
        "csv.tmx",
        "base64.tmx",
        "base64_gzip.tmx",
        "base64_zlib.tmx",
        "base64_zstandard.tmx",
        "base64_external.tmx",
    ];
    for (stem, endings, solid) in [
        (
            "excalibur/formats/example-city",
            &[&city[..], &infinite].concat()[..],
            &["Ground", "Solid", "Solid Level 2"][..],
        ),
        ("excalibur/formats/test-", &["gzip.json", "zlib.json"], &["Board", "Static"]),
        (
            "excalibur/orthogonal-infinite/orthogonal-infinite",
            &[".tmx", ".tmj"],
            &["Ground", "Solid", "Objects"],
        ),
        ("rs-tiled/tiled_", &sample, &["Tile Layer 1", "Object group"]),
    ] {
        let colliders = |ending: &str| {
            let options = Options::new().solid(solid.iter().copied());
            let Level { colliders, .. } =
                load_level(corpus.join(format!("tiled/{stem}{ending}")), &options).unwrap();
            colliders
                .into_iter()
                .map(|c| (c.geometry, c.pose, c.role, c.layer, c.one_way))
                .collect::<Vec<_>>()
        };
        let wanted = colliders(endings[0]);
        assert!(wanted.len() >= solid.len());
        for ending in &endings[1..] {
            assert!(colliders(ending) == wanted, "{stem}{ending} differs from {stem}{}", endings[0]);
        }
    }
}

/// The platformer's dirt and stone, as columns and rows of the whole world, read without the loader.
fn ground_cells(project: &serde_json::Value) -> BTreeSet<(i64, i64)> {
    let mut ground = BTreeSet::new();
    for level in project["levels"].as_array().unwrap() {
        let layer = &level["layerInstances"][2];
        let [left, top, width] =
            [&level["worldX"], &level["worldY"], &layer["__cWid"]].map(|n| n.as_i64().unwrap());
        let cells = layer["intGridCsv"].as_array().unwrap().iter().zip(0..);
        let solid = cells.filter(|(value, _)| **value == 1 || **value == 3);
        ground.extend(solid.map(|(_, at)| (left / 16 + at % width, top / 16 + at / width)));
    }
    ground
}

#[test]
fn a_character_runs_along_every_floor_of_the_platformer_without_a_snag() {
    let Some(corpus) = corpus() else { return };
    let path = corpus.join("ldtk/Typical_2D_platformer_example.ldtk");
    let ground = ground_cells(&serde_json::from_slice(&fs::read(&path).unwrap()).unwrap());
    let is_floor = |x, y| [0, 1, 2].map(|up| ground.contains(&(x, y - up))) == [true, false, false];
    let mut world = world_of(&load_level(&path, &Options::new()).unwrap());
    let bodies = [Shape::rect(14.0, 24.0).unwrap(), Shape::rounded_rect(14.0, 24.0, 4.0).unwrap()];

    let (mut frames, mut crossed_levels) = (0, false);
    for &(first, row) in ground.iter().filter(|&&(x, y)| is_floor(x, y) && !is_floor(x - 1, y)) {
        let end = (first..).find(|&x| !is_floor(x, row)).unwrap();
        let (left, right, y) = (first as f64 * 16.0, end as f64 * 16.0 - 14.0, row as f64 * 16.0 - 24.0);
        for (body, (start, speed)) in
            bodies.iter().flat_map(|body| [(body, (left, 1.7)), (body, (right, -2.9))])
        {
            let hero = world.add(body, (start, y), ColliderDef::solid()).unwrap();
            let (mut x, mut floors) = (start, BTreeSet::new());
            while (left..=right).contains(&(x + speed)) {
                let moved = world.move_with(hero, (speed, 3.0), Platformer::new()).unwrap();
                x += speed;
                let is_on_course = (moved.position.x - x).abs() < 1e-9 && moved.position.y == y;
                assert!(is_on_course && moved.on_floor, "on the way to ({x}, {y}): {moved:?}");
                floors.extend(moved.floor);
                frames += 1;
            }
            crossed_levels |= floors.len() > 1;
            world.remove(hero).unwrap();
        }
    }
    assert!(frames > 4000, "only {frames} frames were run");
    assert!(crossed_levels, "no floor led from one level into the next");
}
