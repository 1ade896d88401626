//! Bars, panels and banners, drawn over a scene.

use hitkit::Vec2;

use crate::canvas::{Canvas, HEIGHT, LETTER, WIDTH};
use crate::image::{Color, faded, rgb};

pub const WHITE: Color = rgb(0xffffff);
pub const GREY: Color = rgb(0x9aa2c8);
pub const GOLD: Color = rgb(0xffe27a);
pub const GREEN: Color = rgb(0x6be585);
pub const RED: Color = rgb(0xff5f56);
pub const NIGHT: Color = rgb(0x060612);

const HEADER: f64 = 36.0;
const FOOTER: f64 = 48.0;
const LINE: f64 = LETTER + 6.0;
const PADDING: f64 = 12.0;

/// The score and the like, along the top.
pub fn header(canvas: &mut dyn Canvas, text: &str) {
    canvas.rect(Vec2::ZERO, Vec2::new(WIDTH, HEADER), faded(NIGHT, 0.85));
    canvas.text(text, Vec2::new(LETTER, 11.0), WHITE);
}

/// A named bar at the right of the header.
pub fn meter(canvas: &mut dyn Canvas, name: &str, share: f64) {
    canvas.text(name, Vec2::new(WIDTH - 228.0 - width(name), 11.0), WHITE);
    bar(canvas, Vec2::new(WIDTH - 216.0, 11.0), Vec2::new(200.0, 14.0), share);
}

/// A bar that is filled to `share`, from 0 to 1.
pub fn bar(canvas: &mut dyn Canvas, top_left: Vec2, size: Vec2, share: f64) {
    canvas.rect(top_left, size, rgb(0x2a2744));
    canvas.rect(top_left, Vec2::new(size.x * share, size.y), if share > 0.35 { GREEN } else { RED });
}

/// Two lines of keys along the bottom, and a note at the end of the first.
pub fn footer(canvas: &mut dyn Canvas, keys: [&str; 2], note: &str) {
    canvas.rect(Vec2::new(0.0, HEIGHT - FOOTER), Vec2::new(WIDTH, FOOTER), faded(NIGHT, 0.85));
    canvas.text(keys[0], Vec2::new(LETTER, HEIGHT - 42.0), WHITE);
    canvas.text(note, Vec2::new(WIDTH - LETTER - width(note), HEIGHT - 42.0), GREEN);
    canvas.text(keys[1], Vec2::new(LETTER, HEIGHT - 21.0), GREY);
}

/// A box of text between the header and the footer. `place` runs from (0, 0) at the top left to (1, 1).
pub fn panel(canvas: &mut dyn Canvas, place: (f64, f64), lines: &[(impl AsRef<str>, Color)]) {
    let Some(widest) = lines.iter().map(|(text, _)| width(text.as_ref())).reduce(f64::max) else { return };
    let size = Vec2::new(widest + 2.0 * PADDING, (lines.len() - 1) as f64 * LINE + LETTER + 2.0 * PADDING);
    let room = Vec2::new(WIDTH, HEIGHT - HEADER - FOOTER) - size - Vec2::new(2.0, 2.0) * PADDING;
    let corner =
        Vec2::new(PADDING + (room.x * place.0).round(), HEADER + PADDING + (room.y * place.1).round());
    canvas.rect(corner, size, faded(NIGHT, 0.85));
    for (row, (text, color)) in lines.iter().enumerate() {
        canvas.text(text.as_ref(), corner + Vec2::new(PADDING, PADDING + row as f64 * LINE), *color);
    }
}

/// `text` broken between words into lines of up to `columns` letters.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < columns) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

fn width(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER
}
