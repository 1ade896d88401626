//! Real sprites, against the counts that pygame-ce gives for them.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;

use hitkit::Mask;

pub struct Sprite {
    pub name: String,
    pub mask: Mask,
    /// Width, height, solid pixels and components.
    expected: Vec<u64>,
}

/// None, with a notice, if `HITKIT_CORPUS` is not set.
pub fn sprites() -> Vec<Sprite> {
    let Some(root) = std::env::var_os("HITKIT_CORPUS").map(PathBuf::from) else {
        eprintln!("skipped: HITKIT_CORPUS is not set");
        return Vec::new();
    };
    let table = fs::read_to_string(root.join("pixels.tsv")).unwrap();
    let sprite = |line: &str| {
        let (name, numbers) = line.split_once('\t').unwrap();
        let expected = numbers.split('\t').map(|number| number.parse().unwrap()).collect();
        Sprite { name: name.into(), mask: read_mask(File::open(root.join(name)).unwrap()), expected }
    };
    let sprites: Vec<_> = table.lines().skip(1).map(sprite).collect();
    assert!(!sprites.is_empty());
    sprites
}

fn read_mask(file: File) -> Mask {
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgba).unwrap();
    Mask::from_rgba(&rgba, frame.width, frame.height, 127).unwrap()
}

#[test]
fn sprites_have_the_pixels_and_components_that_pygame_finds() {
    for Sprite { name, mask, expected } in sprites() {
        let found = [
            mask.width().into(),
            mask.height().into(),
            mask.count(),
            mask.components().unwrap().len() as u64,
        ];
        assert_eq!(found[..], expected, "{name}");
    }
}
