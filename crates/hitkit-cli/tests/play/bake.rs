//! `hitkit bake` writes what the library reads back.

use hitkit::{Baked, Mask, Vec2};

use crate::bad_input::assert_refused;
use crate::program::{Sandbox, plain_png};

/// An opaque frame, and beside it a faint block.
fn alpha_at(x: u32, y: u32) -> u8 {
    match (x, y) {
        (4..8, 4..8) => 0,
        (0..12, _) => 255,
        (16..20, 2..6) => 100,
        _ => 0,
    }
}

fn with_sprite() -> Sandbox {
    let (sandbox, mut bytes) = (Sandbox::new(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, 20, 12);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    let pixels: Vec<u8> = (0..20 * 12).flat_map(|i| [0, alpha_at(i % 20, i / 20)]).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    sandbox.write("sprite.png", &bytes);
    sandbox
}

#[test]
fn the_printed_json_is_the_solid_part_of_the_sprite() {
    let sandbox = with_sprite();
    let cases = [
        ("", 127, "1 polygon, 1 hole, 8 vertices"),
        ("--threshold 99 --tolerance 0", 99, "2 polygons, 1 hole, 12 vertices"),
        ("--as convex", 127, " 0 holes"),
    ];
    for (options, threshold, summary) in cases {
        let printed = sandbox.play(&format!("bake sprite.png {options}"));
        let baked = Baked::from_json(&printed.out).unwrap();
        let pixels = Mask::from_shape(baked.shape(), Vec2::ZERO, baked.width(), baked.height());
        assert_eq!(pixels, Mask::from_fn(20, 12, |x, y| alpha_at(x, y) > threshold), "{options}");
        assert!(printed.err.contains(summary), "{}", printed.err);
    }
    assert!(
        sandbox
            .play("bake sprite.png --as hull --threshold 0")
            .err
            .contains("1 polygon, 0 holes, 6 vertices")
    );
}

#[test]
fn files_get_the_same_json_and_a_picture_of_outlines_and_holes() {
    let sandbox = with_sprite();
    assert_eq!(sandbox.play("bake sprite.png -o shape.json --png out.png").out, "");
    assert_eq!(sandbox.read("shape.json"), sandbox.play("bake sprite.png").out.as_bytes());
    // At 53 times the size, lines 2 px wide run for 48 and for 16 of the sprite's pixels.
    let lengths =
        [[0x4d, 0xff, 0x7c, 255], [0xff, 0xa5, 0x3c, 255]].map(|color| sandbox.count("out.png", color));
    assert_eq!(lengths.map(|pixels| pixels.div_ceil(2 * 53)), [48, 16]);
}

#[test]
fn a_sprite_larger_than_the_picture_is_shrunk_to_fit() {
    let sandbox = Sandbox::new();
    for (width, height) in [(4096, 1), (1, 4096)] {
        sandbox.write("long.png", &plain_png(width, height, [255; 4]));
        sandbox.play("bake long.png --png out.png");
        assert!(sandbox.count("out.png", [0x4d, 0xff, 0x7c, 255]) > 600);
    }
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let sandbox = with_sprite();
    let sprite = sandbox.read("sprite.png");
    sandbox.write("cut.png", &sprite[..50]);
    let cases: [(&str, &[&str]); 10] = [
        ("missing.png", &["cannot read missing.png"]),
        ("cut.png", &["cut.png", "cut off"]),
        ("sprite.png --threshold 255", &["sprite.png", "no pixel has an alpha above 255"]),
        ("sprite.png --threshold 256", &["--threshold", "256"]),
        ("sprite.png --tolerance -1", &["tolerance", "-1"]),
        ("sprite.png --tolerance nan", &["tolerance", "NaN"]),
        ("sprite.png --as round", &["round", "convex"]),
        ("sprite.png -o nowhere/shape.json", &["nowhere", "does not exist"]),
        ("sprite.png -o ./sprite.png", &["--output names the same file as the sprite"]),
        ("sprite.png -o ./out.png", &["--png names the same file as --output"]),
    ];
    for (arguments, expected) in cases {
        assert_refused(&sandbox, &format!("bake {arguments} --png out.png"), expected);
    }
    assert_refused(
        &sandbox,
        "bake sprite.png --png sprite.png",
        &["--png names the same file as the sprite"],
    );
    assert_eq!(sandbox.read("sprite.png"), sprite);
}
