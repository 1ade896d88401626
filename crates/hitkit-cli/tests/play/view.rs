//! `hitkit view`.

use crate::program::{Sandbox, plain_png};

const MAP: &str = r#"<map width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1"/>
<layer name="Sky"><data encoding="csv">1,1,1,1,1,1,1,1</data></layer>
<layer name="Walls"><data encoding="csv">0,0,0,0,1,2147483649,0,0</data></layer>
<objectgroup name="Things&#27;[2J"><object name="start" x="40" y="8"/></objectgroup>
</map>"#;

/// The colour of a map where nothing collides.
const EMPTY: [u8; 4] = [0x1a, 0x1d, 0x26, 255];

fn with_map() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.tmx", MAP.as_bytes());
    sandbox
}

#[test]
fn layers_are_listed_with_their_counts() {
    let run = with_map().play("view a.tmx --png a.png");
    let rows: Vec<_> =
        run.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        rows[1..4],
        [
            "Sky tiles 8 0 0 0 0 nothing marks or names it",
            "Walls tiles 2 1 2 0 1 it is named like walls",
            "Things?[2J objects 0 0 0 1 0 nothing marks or names it"
        ]
    );
    assert_eq!((run.number("colliders"), &*run.err), (1.0, ""));
}

#[test]
fn the_picture_fills_the_cells_that_collide() {
    let sandbox = with_map();
    let empty = |options: &str| {
        let run = sandbox.play(&format!("view a.tmx --png a.png {options}"));
        (sandbox.count("a.png", EMPTY) as f64, run.err)
    };
    let (all, warning) = empty("--solid Things\u{1b}[2J");
    assert!(all > 500_000.0 && warning.contains("warning: the level has no colliders"), "{all} {warning}");
    assert!((empty("").0 / all - 0.75).abs() < 0.01);
    assert_eq!(empty("--solid Sky --solid Walls").0, 0.0);
    assert_eq!(empty("--trigger Sky --layer Sky=air --scale 2 --flip-y").0, 0.0);
    assert_eq!(empty("--ignore Walls").0, all);
}

#[test]
fn colliders_are_drawn_over_the_maps_own_pictures() {
    let (sandbox, green) = (Sandbox::new(), [0, 200, 0, 255]);
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>"#;
    sandbox.write("a.tmx", MAP.replace(r#"<tileset firstgid="1"/>"#, tileset).as_bytes());
    assert!(sandbox.play("view a.tmx --png a.png --pictures").err.contains("t.png"));
    let empty = sandbox.count("a.png", EMPTY) as f64;
    sandbox.write("t.png", &plain_png(16, 16, green));
    for options in ["", "--flip-y --scale 3"] {
        sandbox.play(&format!("view a.tmx --png a.png --pictures {options}"));
        assert!((sandbox.count("a.png", green) as f64 / empty - 1.0).abs() < 0.01);
    }
    assert!(!sandbox.command("view a.tmx --png t.png --pictures").output().unwrap().status.success());
}

#[test]
fn a_sprites_slices_are_listed_and_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("hero.json", include_bytes!("../../../../docs/examples/maps/hero.json"));
    let run = sandbox.play("view hero.json --png a.png");
    assert!(run.out.contains(r#"slice "sword" from frame 3: hidden"#), "{}", run.out);
    assert!(sandbox.count("a.png", [0xff, 0x5c, 0x5c, 255]) > 500);
}

/// Windows and macOS always have a display, so there this would wait for its window to be closed.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_picture_is_written() {
    let sandbox = with_map();
    let run = sandbox.play("view a.tmx");
    assert!(run.err.contains("Cannot open a window"), "{}", run.err);
    assert!(sandbox.count("hitkit-view.png", EMPTY) > 0);
}

#[test]
fn a_mistake_is_named_and_nothing_is_overwritten() {
    let sandbox = with_map();
    sandbox.write("old.png", b"old");
    for (args, status, word) in [
        ("view b.tmx --png old.png", 1, "b.tmx"),
        ("view a.tmx --solid Wall --png old.png", 1, r#""Sky", "Walls""#),
        ("view a.tmx --value ladder --png old.png", 2, "ladder=trigger"),
        ("view a.tmx --png a.tmx", 1, "it is the level"),
    ] {
        let output = sandbox.command(args).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && message.contains(word), "{args}: {message}");
    }
    assert_eq!((sandbox.read("old.png"), sandbox.read("a.tmx")), (b"old".into(), MAP.into()));
}
