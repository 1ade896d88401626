//! The one interface that scenes draw through, to a window or to a picture.

mod picture;
mod window;

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use font8x8::legacy::BASIC_LEGACY;
use hitkit::{Pose, Vec2};

pub use self::picture::PictureCanvas;
pub use self::window::WindowCanvas;
use crate::image::{Color, Image};

/// The width of every canvas, in pixels. A window of another size scales it.
pub const WIDTH: f64 = 1280.0;
/// The height of every canvas, in pixels.
pub const HEIGHT: f64 = 720.0;

/// The side of a letter's square, in pixels: twice the font's, so that it survives a window of half the size.
pub const LETTER: f64 = 16.0;

/// An image that a canvas may keep its own copy of. Cheap to clone.
#[derive(Clone)]
pub struct Texture {
    key: u64,
    image: Rc<Image>,
}

impl Texture {
    pub fn new(image: Image) -> Self {
        static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
        Self { key: NEXT_KEY.fetch_add(1, Ordering::Relaxed), image: Rc::new(image) }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.image.width().into(), self.image.height().into())
    }
}

/// Something to draw on, with the origin at the top left.
pub trait Canvas {
    /// Draws `texture` with its centre at `pose`. `opacity` runs from 0 to 1.
    fn texture(&mut self, texture: &Texture, pose: Pose, opacity: f64);

    /// Fills an upright rectangle.
    fn rect(&mut self, top_left: Vec2, size: Vec2, color: Color);

    /// Draws a line through `points`.
    fn line(&mut self, points: &[Vec2], width: f64, color: Color);

    /// Draws one line of ASCII text.
    fn text(&mut self, text: &str, top_left: Vec2, color: Color) {
        let scale = LETTER / 8.0;
        for (column, letter) in text.chars().enumerate() {
            let rows = BASIC_LEGACY.get(letter as usize).unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
            for (y, mut bits) in rows.map(u32::from).into_iter().enumerate() {
                // One rectangle for each run of set bits; the lowest bit is the leftmost.
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    let length = (bits >> start).trailing_ones();
                    let offset = Vec2::new(column as f64 * 8.0 + f64::from(start), y as f64);
                    self.rect(top_left + offset * scale, Vec2::new(length.into(), 1.0) * scale, color);
                    bits &= !0 << (start + length);
                }
            }
        }
    }
}
