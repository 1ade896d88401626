//! One map, however it is saved, gives one level.

use hitkit_levels::{Options, load_level};
use serde_json::json;

use crate::samples::*;

const CELLS: [u32; 6] = [1, 0, 0x8000_0002, 0, 0xE000_0001, 3];

fn json_map(layer: serde_json::Value) -> String {
    let tileset = json!({"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16, "tilecount": 99});
    let size = json!({"type": "map", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [tileset], "layers": [layer]});
    size.to_string()
}

#[test]
fn every_encoding_gives_the_same_level() {
    let xml = |layer: String| map(3, 2, &(tileset("") + &layer));
    let wanted = load(&xml(layer("Walls", "", &csv(&CELLS))));
    assert_eq!(wanted.colliders[0].geometry.as_tiles().unwrap().cells, CELLS);
    assert_eq!((wanted.layers[0].cells, wanted.layers[0].flipped_cells), (4, 2));

    let tags: String =
        CELLS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) }).concat();
    let mut texts = vec![
        xml(format!(r#"<layer name="Walls"><data>{tags}</data></layer>"#)),
        xml(layer("Walls", "", &format!("\r\n {},\r\n {},\r\n", csv(&CELLS[..3]), csv(&CELLS[3..])))),
        json_map(json!({"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "data": CELLS})),
        json_map(json!({"type": "tilelayer", "name": "Walls", "width": 3.0, "data": CELLS.map(f64::from)})),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = base64(&CELLS, compression);
        texts.push(xml(packed_layer(compression, &format!("\n   {}\n   {}\n", &data[..8], &data[8..]))));
        let layer =
            json!({"type": "tilelayer", "name": "Walls", "encoding": "base64", "compression": compression});
        let [mut whole, mut chunked] = [layer.clone(), layer];
        whole["data"] = json!(data);
        let row = |y: usize| json!({"x": 0, "y": y, "width": 3, "height": 1, "data": base64(&CELLS[3 * y..][..3], compression)});
        chunked["chunks"] = json!([row(1), row(0)]);
        texts.extend([json_map(whole), json_map(chunked)]);
    }
    for text in texts {
        assert_eq!(load(&text), wanted, "{text}");
    }
}

#[test]
fn byte_order_marks_and_line_endings_change_nothing() {
    let note = r#"<properties><property name="note">é &amp; &#x1F600;
two</property></properties>"#;
    let json = json_map(json!({"type": "tilelayer", "name": "Wände solid", "data": CELLS}));
    let xml = map(3, 2, &layer("Wände solid", note, &csv(&CELLS)));
    assert_eq!(load(&xml).layers[0].info.properties["note"].as_str(), Some("é & 😀\ntwo"));
    for text in [xml, json] {
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.into_bytes(), little, big] {
            assert_eq!(load_files(&[("level", bytes)], &Options::new()).unwrap(), load(&text));
        }
    }
}

#[test]
fn files_on_disk_may_have_any_names_and_backslashes() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("mes niveaux é");
    let set = tileset(&shaped_tile(0, r#"<object width="16" height="16"/>"#));
    let level = map(
        2,
        1,
        &(r#"<tileset firstgid="1" source="..\jeux de tuiles\石.TSX"/>"#.to_owned() + &layer("A", "", "0,1")),
    );
    for (name, text) in [("jeux de tuiles/石.TSX", set), ("maps/Niveau 1.TMX", level)] {
        std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
    }
    assert_eq!(top_row(&load_level(folder.join("maps/Niveau 1.TMX"), &Options::new()).unwrap(), 2), ".#");
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_tile_properties_and_shapes() {
    let level = load(
        &json!({"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "tileproperties": {"0": {"collides": "true"}},
                "tiles": {"2": {"objectgroup": {"objects": [{"x": 4, "y": 4, "width": 8, "height": 8}]}}}}],
            "layers": [{"type": "tilelayer", "name": "A", "data": [1, 2, 3]}]})
        .to_string(),
    );
    assert_eq!(top_row(&level, 3), "#.#");
}
