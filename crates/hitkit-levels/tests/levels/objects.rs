//! Tiled's objects: their shapes, templates and properties.

use hitkit::{Filter, Role, Vec2};
use hitkit_levels::{Geometry, Options, Properties, Property};
use serde_json::json;

use crate::samples::*;
use crate::tiles::assert_covers;

#[test]
fn objects_turn_about_their_position() {
    type Inside = fn(f64, f64) -> bool;
    let forms: [(&str, Inside); 4] = [
        ("", |x, y| (0.0..24.0).contains(&x) && (0.0..10.0).contains(&y)),
        ("<ellipse/>", |x, y| (x / 12.0 - 1.0).hypot(y / 5.0 - 1.0) < 1.0),
        ("<capsule/>", |x, y| (x - x.clamp(5.0, 19.0)).hypot(y - 5.0) < 5.0),
        (r#"<polygon points="0,0 0,20 6,20 6,6 20,6 20,0"/>"#, |x, y| {
            x.min(y) > 0.0 && x.min(y) < 6.0 && x.max(y) < 20.0
        }),
    ];
    for (form, inside) in forms {
        let text =
            walls(&format!(r#"<object x="3" y="-2" width="24" height="10" rotation="30">{form}</object>"#));
        let level = load(&text.replace("<objectgroup", r#"<objectgroup offsetx="-7" offsety="1""#));
        let (sin, cos) = 30f64.to_radians().sin_cos();
        let turned_back =
            |x: f64, y: f64| inside((x + 4.0) * cos + (y + 1.0) * sin, (y + 1.0) * cos - (x + 4.0) * sin);
        assert_covers(&level, 32.0, turned_back, form);
    }
}

#[test]
fn polylines_and_flat_boxes_stop_rays() {
    for object in
        [r#"<object y="5"><polyline points="0,0 9,0 9,9"/></object>"#, r#"<object y="5" width="9"/>"#]
    {
        let hit = world_of(&load(&walls(object))).raycast((4.0, 0.0), (4.0, 10.0), Filter::new()).unwrap();
        assert_eq!(hit.map(|hit| hit.time), Some(0.5), "{object}");
    }
}

#[test]
fn a_tile_object_hangs_from_the_alignment_of_its_tileset() {
    for (alignment, corner) in [
        ("unspecified", (10.0, 12.0)),
        ("topleft", (10.0, 20.0)),
        ("center", (-6.0, 16.0)),
        ("bottomright", (-22.0, 12.0)),
    ] {
        let set = tileset("").replace("<tileset", &format!(r#"<tileset objectalignment="{alignment}""#));
        let object = r#"<objectgroup name="Walls"><object gid="1" x="10" y="20" width="32" height="8"/></objectgroup>"#;
        let world = world_of(&load(&map(1, 1, &(set + object))));
        let bounds = world.bounds(world.colliders().next().unwrap()).unwrap();
        assert_eq!((bounds.position(), bounds.size()), (corner.into(), Vec2::new(32.0, 8.0)), "{alignment}");
    }
}

#[test]
fn an_instance_overrides_its_template_which_overrides_its_tile() {
    let set = tileset(&format!(r#"<tile id="0" type="Coin">{}</tile>"#, properties("a=tile b=tile c=tile")));
    let template = json!({"type": "template", "tileset": {"firstgid": 5, "source": "set.tsx"}, "object": {
        "gid": 5, "name": "coin", "width": 8, "height": 8, "properties": [
            {"name": "b", "value": "template"}, {"name": "c", "value": "template"}, {"name": "role", "value": "trigger"}]}});
    let objects = format!(
        r#"<objectgroup><object id="1" template="parts/coin.tj" x="40" y="8" width="4">{}</object>
        <object id="2" template="parts/pond.tx" name="deep"/></objectgroup>"#,
        properties("c=instance")
    );
    let pond =
        r#"<template><object name="pond" type="Water" width="6" height="4"><ellipse/></object></template>"#;
    let files = [
        ("a.tmx", map(1, 1, &objects)),
        ("parts/coin.tj", template.to_string()),
        ("parts/set.tsx", set),
        ("parts/pond.tx", pond.into()),
    ];
    let level = load_files(&files, &Options::new()).unwrap();

    let [coin] = &level.colliders[..] else { panic!("{:?}", level.colliders) };
    assert_eq!(
        (&*coin.info.name, &*coin.info.class_name, coin.role, coin.object),
        ("coin", "Coin", Role::Trigger, Some(0))
    );
    assert_eq!(
        ["a", "b", "c"].map(|name| coin.info.properties[name].as_str().unwrap()),
        ["tile", "template", "instance"]
    );
    assert_eq!(coin.geometry, Geometry::Rect { position: (0.0, -8.0).into(), size: (4.0, 8.0).into() });
    let pond = level.object("deep").unwrap();
    assert_eq!((&*pond.id, &*pond.info.class_name), ("2", "Water"));
    assert_eq!(
        pond.geometry,
        Some(Geometry::Ellipse { center: (3.0, 2.0).into(), radii: (3.0, 2.0).into() })
    );
}

#[test]
fn a_spawn_point_keeps_its_typed_properties_in_xml_and_json() {
    let xml = r##"<objectgroup name="Things"><object id="3" name="start" class="Spawn" x="1.1" y="2"><point/><properties>
        <property name="lives" type="int" value="3"/><property name="speed" type="float" value="2"/>
        <property name="tint" type="color" value="#80102030"/><property name="door" type="object" value="9"/>
        <property name="nobody" type="object" value="0"/><property name="music" type="file" value="../a.ogg"/>
        <property name="stats" type="class"><properties><property name="hp" type="int" value="5"/></properties></property>
        <property name="route" type="list"><item type="bool" value="true"/><item value="x"/></property>
        </properties></object></objectgroup>"##;
    let typed = |name: &str, kind: &str, value: serde_json::Value| json!({"name": name, "type": kind, "value": value});
    let json = json!({"type": "map", "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": [{
        "id": 3, "name": "start", "type": "Spawn", "x": 1.1, "y": 2, "point": true, "properties": [
            typed("lives", "int", json!(3)), typed("speed", "float", json!(2)), typed("tint", "color", json!("#80102030")),
            typed("door", "object", json!(9)), typed("nobody", "object", json!(0)), typed("music", "file", json!("../a.ogg")),
            typed("stats", "class", json!({"hp": 5})),
            typed("route", "list", json!([{"type": "bool", "value": true}, {"type": "string", "value": "x"}]))]}]}]});
    let wanted = [
        ("lives", Property::Int(3)),
        ("speed", Property::Float(2.0)),
        ("tint", Property::Color([0x10, 0x20, 0x30, 0x80])),
        ("door", Property::Object("9".into())),
        ("nobody", Property::Null),
        ("music", Property::File("../a.ogg".into())),
        ("stats", Property::Members([("hp".into(), Property::Int(5))].into())),
        ("route", Property::List(vec![Property::Bool(true), Property::Text("x".into())])),
    ];
    for text in [map(1, 1, xml), json.to_string()] {
        let level = load(&text);
        let start = level.object("start").unwrap();
        assert_eq!(
            (&*start.info.class_name, start.pose.position(), &start.geometry),
            ("Spawn", Vec2::new(1.1, 2.0), &None)
        );
        assert_eq!(
            start.info.properties,
            Properties::from(wanted.clone().map(|(name, value)| (name.into(), value)))
        );
    }
}

fn polygon(points: &str) -> String {
    walls(&format!(r#"<object id="4"><polygon points="{points}"/></object>"#))
}

#[test]
fn sloppy_polygons_are_repaired_or_skipped_with_a_warning() {
    for (points, colliders, word) in [
        ("0,0 9,0 9,0 9,9 0,0", 1, "repeated"),
        ("0,0 9,9 9,0 0,9", 1, "repaired"),
        ("0,0 4,4 9,9", 0, "skipped"),
        ("1,1 1,1 1,1", 0, "skipped"),
        ("0,0 1e-320,1e-320 1e-320,0 0,1e-320", 0, "skipped"),
        ("", 0, "skipped"),
    ] {
        let level = load(&polygon(points));
        assert_eq!((level.objects.len(), world_of(&level).len()), (1, colliders), "{points}");
        assert_warned(&level, &["object 4", word]);
    }
}

#[test]
fn a_repaired_polygon_covers_what_its_outline_winds_around() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..60 {
        let points: Vec<_> =
            (0..random.usize(5..12)).map(|_| Vec2::new(random.i8(..).into(), random.i8(..).into())).collect();
        let text: Vec<_> = points.iter().map(|point| format!("{},{}", point.x, point.y)).collect();
        let winds = |x: f64, y: f64| {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let crossing = edges
                .filter(|(p, q)| (p.y > y) != (q.y > y) && x < p.x + (y - p.y) / (q.y - p.y) * (q.x - p.x));
            crossing.map(|(p, q)| if q.y > p.y { 1 } else { -1 }).sum::<i32>() != 0
        };
        assert_covers(&load(&polygon(&text.join(" "))), 128.0, winds, &text.join(" "));
    }
}
