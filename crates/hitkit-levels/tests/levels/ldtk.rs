//! LDtk projects.

use hitkit::{Rect, Vec2};
use hitkit_levels::{ErrorKind, Geometry, Level, Meaning, Options, Property, Result};
use serde_json::{Value, json};

use crate::samples::*;

fn instance(name: &str, kind: &str, key: &str, contents: Value) -> Value {
    json!({"__identifier": name, "__type": kind, "__cWid": 5, "__cHei": 1, "__gridSize": 16, "__tilesetDefUid": 7,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, key: contents})
}

fn level(name: &str, x: i32, y: i32) -> Value {
    let player = json!({"__identifier": "Player", "iid": "p", "px": [40, 16], "__pivot": [0.5, 1], "width": 8, "height": 12,
        "fieldInstances": [{"__identifier": "route", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}]},
            {"__identifier": "speed", "__type": "Float", "__value": 2}, {"__identifier": "key", "__type": "EntityRef", "__value": null}]});
    json!({"identifier": name, "iid": format!("id-{name}"), "worldX": x, "worldY": y, "pxWid": 80, "pxHei": 16, "layerInstances": [
        instance("Collisions", "IntGrid", "intGridCsv", json!([1, 2, 3, 4, 0])),
        instance("Biome", "IntGrid", "intGridCsv", json!([0, 0, 0, 0, 1])),
        instance("Things", "Entities", "entityInstances", json!([player])),
        instance("Art", "Tiles", "gridTiles", json!([{"px": [64, 0], "t": 3, "f": 1}, {"px": [64, 0], "t": 0}]))]})
}

/// Two levels of five cells: dirt, ladder, ledge, one without a name, and one of another IntGrid.
pub fn project() -> Value {
    let values = json!([{"value": 1, "identifier": "dirt", "groupUid": 1}, {"value": 2, "identifier": "Ladder"},
        {"value": 3, "identifier": "one_way_ledge"}, {"value": 4, "identifier": null}]);
    json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": [level("A", 0, 0), level("B", -300, 50)], "defs": {"layers": [
        {"identifier": "Collisions", "__type": "IntGrid", "intGridValues": values, "intGridValuesGroups": [{"uid": 1, "identifier": "ground"}]},
        {"identifier": "Biome", "__type": "IntGrid", "intGridValues": [{"value": 1, "identifier": "forest"}]},
        {"identifier": "Things", "__type": "Entities"}, {"identifier": "Art", "__type": "Tiles"}]}})
}

fn open(project: &Value, options: Options) -> Result<Level> {
    try_load(&project.to_string(), &options)
}

fn corners(level: &Level) -> Vec<(f64, f64)> {
    level.areas.iter().map(|area| area.bounds.position().into()).collect()
}

#[test]
fn unmapped_values_go_by_their_names_with_one_warning_each() {
    let level = open(&project(), Options::new()).unwrap();
    assert_eq!(top_row(&level, 5), "#?##.");
    assert_eq!(level.colliders[0].tile_under((40.0, 8.0)).unwrap().one_way, Some(Vec2::new(0.0, -1.0)));
    let dirt = &level.colliders[0].tile_under((8.0, 8.0)).unwrap().info;
    assert_eq!((&*dirt.name, &*dirt.class_name), ("dirt", "ground"));
    assert_warned(&level, &[r#"2 "Ladder""#, "trigger"]);
    assert_warned(&level, &["one_way_ledge", "one-way"]);
    assert_warned(&level, &["Biome", "forest", "empty"]);
    assert_eq!(level.warnings.len(), 3);
}

#[test]
fn a_no_in_a_name_denies_only_the_next_word() {
    for (names, wanted) in [
        (&["no_entry", "NoClimbWall", "not_water", "wall_no_shadow", "Wall no. 2", "notch"][..], "#"),
        (&["no_collision", "NonSolid", "nonsolid", "rock_not_blocking", "noclip", "Solid: no", "none"], "."),
        (&["water_no_swimming"], "?"),
    ] {
        for name in names {
            let mut project = project();
            project["defs"]["layers"][0]["intGridValues"][0]["identifier"] = json!(name);
            assert_eq!(top_row(&open(&project, Options::new()).unwrap(), 1), wanted, "{name}");
        }
    }
}

#[test]
fn values_are_mapped_by_number_name_group_or_layer() {
    for (key, meaning, wanted) in [
        ("1", "nothing", ".?##."),
        ("ladder", "solid", "####."),
        ("ground", "damage", "x?##."),
        ("Biome/1", "trigger", "#?##?"),
        ("forest", "one-way", "#?###"),
    ] {
        let level = open(&project(), Options::new().value(key, meaning.parse().unwrap())).unwrap();
        assert_eq!(top_row(&level, 5), wanted, "{key}");
    }
    let all =
        Options::new().value(2, Meaning::Trigger).value(3, Meaning::OneWay).value("forest", Meaning::Nothing);
    assert_eq!(open(&project(), all).unwrap().warnings, [""; 0]);
    assert_refused(
        open(&project(), Options::new().value("lader", Meaning::Solid)),
        ErrorKind::UnknownName,
        &["lader", "Collisions/Ladder"],
    );
    assert_eq!("soft".parse::<Meaning>().unwrap_err().kind(), ErrorKind::UnknownName);
}

#[test]
fn every_int_grid_collides_when_none_is_named_for_it() {
    assert_eq!(top_row(&load(&project().to_string().replace("Collisions", "Terrain")), 5), "#?###");
}

#[test]
fn solid_may_name_any_kind_of_layer() {
    for (solid, wanted) in [("Biome", "....#"), ("Art", "....#"), ("Things", "..#..")] {
        assert_eq!(top_row(&open(&project(), Options::new().solid([solid])).unwrap(), 5), wanted, "{solid}");
    }
    assert_refused(
        open(&project(), Options::new().solid(["Walls"])),
        ErrorKind::UnknownName,
        &["Walls", r#""Collisions", "Biome""#],
    );
}

#[test]
fn a_tile_tagged_solid_collides_under_another_tile() {
    let mut project = project();
    project["defs"]["tilesets"] = json!([{"uid": 7, "enumTags": [{"enumValueId": "Solid", "tileIds": [3]}]}]);
    assert_eq!(top_row(&open(&project, Options::new()).unwrap(), 5), "#?###");
}

#[test]
fn entities_hang_from_their_pivots_and_keep_their_fields() {
    let mut project = project();
    project["levels"][1]["layerInstances"][2]["__pxTotalOffsetX"] = json!(5);
    project["levels"][1]["layerInstances"][2]["entityInstances"][0]["__tags"] = json!(["solid"]);
    let level = open(&project, Options::new().level("B")).unwrap();
    let player = level.object("Player").unwrap();
    assert_eq!(player.pose.position(), Vec2::new(-255.0, 66.0));
    assert_eq!(
        player.geometry,
        Some(Geometry::Rect { position: (-4.0, -12.0).into(), size: (8.0, 12.0).into() })
    );
    let fields = &player.info.properties;
    assert_eq!(fields["route"], Property::List(vec![Property::Point((-271.0, 58.0).into())]));
    assert_eq!((&fields["speed"], &fields["key"]), (&Property::Float(2.0), &Property::Null));
    let world = world_of(&level);
    assert_eq!(world.bounds(world.colliders().last().unwrap()).unwrap(), Rect::new(-259.0, 54.0, 8.0, 12.0));
}

#[test]
fn levels_lie_at_their_offsets_or_end_to_end() {
    for (layout, second, alone) in [
        ("GridVania", (-300.0, 50.0), (-300.0, 50.0)),
        ("LinearHorizontal", (80.0, 0.0), (0.0, 0.0)),
        ("LinearVertical", (0.0, 16.0), (0.0, 0.0)),
    ] {
        let mut project = project();
        project["worldLayout"] = json!(layout);
        let level = open(&project, Options::new()).unwrap();
        assert_eq!(corners(&level), [(0.0, 0.0), second]);
        assert!(covers(&world_of(&level), second.0 + 1.0, second.1 + 1.0));
        assert_eq!(corners(&open(&project, Options::new().level("id-B")).unwrap()), [alone]);
    }
}

#[test]
fn the_first_world_loads_unless_another_is_named() {
    let mut project = project();
    let first = json!({"identifier": "Over", "worldLayout": "Free", "levels": project["levels"].take()});
    project["worlds"] =
        json!([first, {"identifier": "Under", "worldLayout": "Free", "levels": [level("C", 7, 9)]}]);
    project["levels"] = json!([]);
    let level = open(&project, Options::new()).unwrap();
    assert_eq!(level.areas.len(), 2);
    assert_warned(&level, &["other worlds", "Under"]);
    for options in [Options::new().world("Under"), Options::new().level("C")] {
        assert_eq!(corners(&open(&project, options).unwrap()), [(7.0, 9.0)]);
    }
    assert_refused(open(&project, Options::new().level("D")), ErrorKind::UnknownName, &[r#""A", "B", "C""#]);
    assert_refused(
        open(&project, Options::new().world("X")),
        ErrorKind::UnknownName,
        &[r#""Over", "Under""#],
    );
}

#[test]
fn levels_in_their_own_files_load_as_if_they_were_inside() {
    let mut split = project();
    let mut files = Vec::new();
    for (level, path) in
        split["levels"].as_array_mut().unwrap().iter_mut().zip(["a/p/A.ldtkl", "a/p/B.ldtkl"])
    {
        files.push((path, level.to_string()));
        (level["layerInstances"], level["externalRelPath"]) =
            (Value::Null, json!(path[2..].replace('/', "\\")));
    }
    files.insert(0, ("a/p.ldtk", split.to_string()));
    assert_eq!(load_files(&files, &Options::new()), open(&project(), Options::new()));
    assert_eq!(
        load_files(&files[..1], &Options::new()).unwrap_err().missing(),
        ["a/p/A.ldtkl", "a/p/B.ldtkl"]
    );
    assert_eq!(load_files(&files[..2], &Options::new().level("A")).unwrap().areas.len(), 1);
    files[2].1 = files[2].1.replace("[1,2,3,4,0]", "[1]");
    assert_refused(
        load_files(&files, &Options::new()),
        ErrorKind::Invalid,
        &["a/p/B.ldtkl: ", "B/Collisions", "5 values, got 1"],
    );
}
