//! The one interface that scenes draw through, to a window or to a picture.

mod picture;
mod view;
mod window;

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use font8x8::legacy::BASIC_LEGACY;
use hitkit::{DrawList, Pose, Primitive, Vec2};

pub use self::picture::PictureCanvas;
pub use self::view::{Eye, View};
pub use self::window::WindowCanvas;
use crate::image::{Color, Image};

/// The width of every canvas, in pixels. A window of another size scales it.
pub const WIDTH: f64 = 1280.0;
/// The height of every canvas, in pixels.
pub const HEIGHT: f64 = 720.0;

/// The middle of every canvas.
pub const MIDDLE: Vec2 = Vec2::new(WIDTH / 2.0, HEIGHT / 2.0);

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

    pub fn image(&self) -> &Image {
        &self.image
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.image.width().into(), self.image.height().into())
    }
}

/// Something to draw on, with the origin at the top left.
pub trait Canvas {
    /// Draws `texture`, enlarged by `scale`, with its centre at `pose`. `opacity` runs from 0 to 1.
    fn texture(&mut self, texture: &Texture, pose: Pose, scale: f64, opacity: f64);

    /// Fills an upright rectangle.
    fn rect(&mut self, top_left: Vec2, size: Vec2, color: Color);

    /// Draws a line through `points`.
    fn line(&mut self, points: &[Vec2], width: f64, color: Color);

    /// Fills a convex polygon.
    fn polygon(&mut self, points: &[[f64; 2]], color: Color);

    /// Fills a circle.
    fn disc(&mut self, center: Vec2, radius: f64, color: Color);

    /// Outlines a circle. Half of `width` lies on each side of `radius`.
    fn ring(&mut self, center: Vec2, radius: f64, width: f64, color: Color);

    /// Draws what the library's overlay and particles have listed.
    fn list(&mut self, list: &DrawList) {
        for primitive in list.iter() {
            match primitive {
                Primitive::Rect { rect, color } => self.rect(rect.position(), rect.size(), color.into()),
                Primitive::Polygon { points, color } => self.polygon(points, color.into()),
                Primitive::Disc { center, radius, color } => self.disc(center, radius, color.into()),
                Primitive::Ring { center, radius, width, color } => {
                    self.ring(center, radius, width, color.into());
                }
                Primitive::Line { from, to, width, color } => self.line(&[from, to], width, color.into()),
                _ => {}
            }
        }
    }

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
