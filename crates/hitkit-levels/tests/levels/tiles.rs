//! Where tiles land: flips, sizes, offsets and infinite maps.

use std::collections::BTreeSet;

use hitkit_levels::{Level, Options};

use crate::samples::*;

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;

/// Each object, and whether a point of the unflipped tile is in it. None has a symmetry of the tile.
type Drawn = (&'static str, fn(f64, f64) -> bool);
const DRAWN: [Drawn; 5] = [
    (r#"<object x="1" y="2" width="9" height="4"/>"#, |x, y| {
        (1.0..10.0).contains(&x) && (2.0..6.0).contains(&y)
    }),
    (r#"<object x="9" y="1" width="6" height="4" rotation="90"/>"#, |x, y| {
        (5.0..9.0).contains(&x) && (1.0..7.0).contains(&y)
    }),
    (r#"<object x="2" y="0"><polygon points="0,0 12,0 0,6"/></object>"#, |x, y| {
        x > 2.0 && y > 0.0 && x + 2.0 * y < 14.0
    }),
    (r#"<object x="1" y="3" width="12" height="6"><ellipse/></object>"#, |x, y| {
        ((x - 7.0) / 6.0).hypot((y - 6.0) / 3.0) < 1.0
    }),
    (r#"<object x="2" y="1" width="4" height="12"><capsule/></object>"#, |x, y| {
        (x - 4.0).hypot(y - y.clamp(3.0, 11.0)) < 2.0
    }),
];

/// Compares with `inside` at random points from `-reach` to `reach`, but for those on its edge.
#[track_caller]
pub fn assert_covers(level: &Level, reach: f64, inside: impl Fn(f64, f64) -> bool, context: &str) {
    let (world, mut random, mut hits) = (world_of(level), fastrand::Rng::with_seed(5), 0);
    for _ in 0..4000 {
        let [x, y] = [(); 2].map(|()| (random.f64() * 2.0 - 1.0) * reach);
        let near =
            [(-0.2, -0.2), (0.2, -0.2), (-0.2, 0.2), (0.2, 0.2)].map(|(dx, dy)| inside(x + dx, y + dy));
        if near == [inside(x, y); 4] {
            assert_eq!(covers(&world, x, y), near[0], "at ({x}, {y}) of {context}");
            hits += usize::from(near[0]);
        }
    }
    assert!(hits >= 10, "only {hits} points fell inside {context}");
}

#[test]
fn shapes_follow_all_eight_flips() {
    for (object, inside) in DRAWN {
        for flags in (0..8).map(|bits| bits << 29) {
            let level = load(&map(
                1,
                1,
                &(tileset(&shaped_tile(0, object)) + &layer("Walls", "", &csv(&[flags | 1]))),
            ));
            // The editor's steps, undone from the last to the first.
            let unflipped = |x: f64, y: f64| {
                let y = if flags & DOWN == 0 { y } else { 16.0 - y };
                let x = if flags & ACROSS == 0 { x } else { 16.0 - x };
                if flags & TRANSPOSED == 0 { inside(x, y) } else { inside(y, x) }
            };
            assert_covers(&level, 18.0, unflipped, &format!("{object} with {flags:#x}"));
        }
    }
}

#[test]
fn shapes_stretch_flip_and_turn_with_a_tile_object() {
    for (object, inside) in DRAWN {
        let placed = format!(
            r#"<objectgroup><object gid="{}" x="-20" y="-9" width="32" height="48" rotation="90"/></objectgroup>"#,
            ACROSS | 1
        );
        let level = load(&map(1, 1, &(tileset(&shaped_tile(0, object)) + &placed)));
        assert_covers(&level, 32.0, |x, y| inside(16.0 - (y + 9.0) / 2.0, 16.0 - (x + 20.0) / 3.0), object);
    }
}

#[test]
fn a_tile_of_another_size_stands_on_the_bottom_left_of_its_cell() {
    for (attributes, child, gid, [left, top, right, bottom]) in [
        ("", "", 1, [0.0, -16.0, 8.0, 16.0]),
        ("", "", TRANSPOSED | 1, [0.0, 8.0, 32.0, 16.0]),
        ("", r#"<tileoffset x="-3" y="5"/>"#, ACROSS | 1, [-3.0, -11.0, 5.0, 21.0]),
        (r#"tilerendersize="grid""#, "", 1, [0.0, 0.0, 16.0, 16.0]),
        (r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, "", 1, [6.0, 0.0, 10.0, 16.0]),
    ] {
        let tile = r#"<tile id="0"><image width="8" height="32"/><objectgroup><object width="8" height="32"/></objectgroup></tile>"#;
        let set = format!(
            r#"<tileset firstgid="1" tilewidth="64" tileheight="64" {attributes}>{child}{tile}</tileset>"#
        );
        let level = load(&map(1, 1, &(set + &layer("A", "", &csv(&[gid])))));
        assert_covers(
            &level,
            36.0,
            |x, y| (left..right).contains(&x) && (top..bottom).contains(&y),
            attributes,
        );
    }
}

#[test]
fn a_flip_left_on_an_empty_cell_is_still_empty() {
    let level = load(&map(2, 1, &(tileset("") + &layer("Walls", "", &csv(&[ACROSS, 1 << 28 | 1])))));
    assert_eq!((top_row(&level, 2), level.layers[0].cells, level.warnings.len()), (".#".into(), 1, 0));
}

/// An infinite map with these cells filled.
fn chunked(cells: &BTreeSet<(i32, i32)>) -> Level {
    let corners: BTreeSet<_> = cells.iter().map(|(x, y)| (x & !15, y & !15)).collect();
    let chunk = |&(x, y): &(i32, i32)| {
        let data: Vec<u32> = (0..256).map(|at| cells.contains(&(x + at % 16, y + at / 16)).into()).collect();
        format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, csv(&data))
    };
    load(&infinite_map(&layer("Walls", "", &corners.iter().map(chunk).collect::<String>())))
}

fn cells_held(level: &Level) -> usize {
    level.colliders.iter().map(|collider| collider.geometry.as_tiles().unwrap().cells.len()).sum()
}

#[test]
fn an_infinite_map_is_one_grid_while_that_is_cheap() {
    let level = chunked(&[(-20, -3), (100, 40)].into());
    let [collider] = &level.colliders[..] else { panic!("{} colliders", level.colliders.len()) };
    assert_eq!(collider.geometry.as_tiles().unwrap().first_cell, (-20, -3));
    assert_eq!(collider.pose.position(), (-320.0, -48.0).into());
}

#[test]
fn islands_far_apart_cost_only_their_chunks_and_stay_whole() {
    let level = chunked(&[(-5_000_000, 0), (15, 15), (16, 16), (5_000_000, 5_000_000)].into());
    assert_eq!((level.colliders.len(), cells_held(&level)), (3, 6 * 256));
}

#[test]
fn a_sparse_map_holds_exactly_its_cells() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut cells: BTreeSet<_> = (-2000..2000).map(|step| (step, -step)).collect();
    cells.extend((0..100).map(|_| (random.i32(-9000..9000), random.i32(-9000..9000))));
    let level = chunked(&cells);
    let chunks = cells.iter().map(|(x, y)| (x >> 4, y >> 4)).collect::<BTreeSet<_>>().len();
    assert!(cells_held(&level) <= 8 * 256 * chunks, "{} cells for {chunks} chunks", cells_held(&level));
    let world = world_of(&level);
    for (x, y) in cells.iter().flat_map(|&(x, y)| [(x, y), (x + 1, y), (x, y + 1)]) {
        let middle = |cell: i32| f64::from(cell) * 16.0 + 8.0;
        assert_eq!(covers(&world, middle(x), middle(y)), cells.contains(&(x, y)), "({x}, {y})");
    }
}

#[test]
fn collision_shapes_may_come_from_templates() {
    let shapes =
        r#"<object template="bar.tx" x="2" y="9" rotation="270"/><object id="2" template="loop.tx"/>"#;
    let files = [
        (
            "a.tmx",
            map(1, 1, &(r#"<tileset firstgid="1" source="sets/a.tsx"/>"#.to_owned() + &layer("A", "", "1"))),
        ),
        ("sets/a.tsx", tileset(&shaped_tile(0, shapes))),
        (
            "sets/loop.tx",
            r#"<template><tileset firstgid="1" source="a.tsx"/><object gid="1"/></template>"#.into(),
        ),
        ("sets/bar.tx", r#"<template><object type="wall" width="4" height="12"/></template>"#.into()),
    ];
    let level = load_files(&files, &Options::new()).unwrap();
    assert_covers(&level, 18.0, |x, y| (2.0..14.0).contains(&x) && (5.0..9.0).contains(&y), shapes);
    assert_eq!(level.colliders[0].tile_under((1.0, 1.0)).unwrap().info.class_name, "wall");
    assert_warned(&level, &["shape 2", "a tile cannot"]);
    let error = load_files(&files[..3], &Options::new()).unwrap_err();
    assert_eq!((error.path(), error.missing()), (Some("sets/a.tsx"), &["sets/bar.tx".into()][..]));
}
