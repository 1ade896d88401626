//! The canvas that draws into memory, with tiny-skia, and needs no display.

use std::collections::HashMap;

use hitkit::{Pose, Vec2};
use tiny_skia::{ColorU8, FillRule, Paint, Path, PathBuilder, Pattern, Pixmap, Rect, Stroke, Transform};

use super::{Canvas, HEIGHT, Texture, WIDTH};
use crate::image::{Color, Image};

/// A black picture to draw on.
pub struct PictureCanvas {
    pixels: Pixmap,
    premultiplied: HashMap<u64, Option<Pixmap>>,
}

impl PictureCanvas {
    pub fn new() -> Self {
        let mut pixels = Pixmap::new(WIDTH as u32, HEIGHT as u32).expect("the canvas has an area");
        pixels.fill(tiny_skia::Color::BLACK);
        Self { pixels, premultiplied: HashMap::new() }
    }

    /// What has been drawn.
    pub fn into_image(self) -> Image {
        // The picture is opaque throughout, so premultiplied colours are plain ones.
        let (colors, width) = (self.pixels.data().as_chunks().0, self.pixels.width());
        Image::from_fn(width, self.pixels.height(), |x, y| colors[(y * width + x) as usize])
    }

    fn fill(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = path {
            self.pixels.fill_path(&path, &solid(color), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, width: f64, color: Color) {
        if let Some(path) = path {
            let stroke = Stroke { width: width as f32, ..Stroke::default() };
            self.pixels.stroke_path(&path, &solid(color), &stroke, Transform::identity(), None);
        }
    }
}

impl Canvas for PictureCanvas {
    fn texture(&mut self, texture: &Texture, pose: Pose, scale: f64, opacity: f64) {
        let source = self.premultiplied.entry(texture.key).or_insert_with(|| premultiply(&texture.image));
        let size = texture.size();
        let (Some(source), Some(area)) = (source, Rect::from_xywh(0.0, 0.0, size.x as f32, size.y as f32))
        else {
            return;
        };
        let corner = pose.apply(size * (-0.5 * scale));
        let placed = Transform::from_rotate(pose.angle().to_degrees() as f32);
        let placed =
            placed.pre_scale(scale as f32, scale as f32).post_translate(corner.x as f32, corner.y as f32);
        let (spread, filter) = (tiny_skia::SpreadMode::Pad, tiny_skia::FilterQuality::Nearest);
        let shader = Pattern::new(source.as_ref(), spread, filter, opacity as f32, Transform::identity());
        self.pixels.fill_rect(area, &Paint { shader, anti_alias: false, ..Paint::default() }, placed, None);
    }

    fn rect(&mut self, top_left: Vec2, size: Vec2, color: Color) {
        if let Some(area) =
            Rect::from_xywh(top_left.x as f32, top_left.y as f32, size.x as f32, size.y as f32)
        {
            self.pixels.fill_rect(area, &solid(color), Transform::identity(), None);
        }
    }

    fn line(&mut self, points: &[Vec2], width: f64, color: Color) {
        self.stroke(path_through(points.iter().copied()), width, color);
    }

    fn polygon(&mut self, points: &[[f64; 2]], color: Color) {
        self.fill(path_through(points.iter().map(|&point| point.into())), color);
    }

    fn disc(&mut self, center: Vec2, radius: f64, color: Color) {
        self.fill(circle(center, radius), color);
    }

    fn ring(&mut self, center: Vec2, radius: f64, width: f64, color: Color) {
        self.stroke(circle(center, radius), width, color);
    }
}

fn path_through(mut points: impl Iterator<Item = Vec2>) -> Option<Path> {
    let (mut path, first) = (PathBuilder::new(), points.next()?);
    path.move_to(first.x as f32, first.y as f32);
    points.for_each(|point| path.line_to(point.x as f32, point.y as f32));
    path.finish()
}

fn circle(center: Vec2, radius: f64) -> Option<Path> {
    PathBuilder::from_circle(center.x as f32, center.y as f32, radius as f32)
}

fn solid([r, g, b, a]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

fn premultiply(image: &Image) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(image.width(), image.height())?;
    for (pixel, &[r, g, b, a]) in pixmap.pixels_mut().iter_mut().zip(image.rgba().as_chunks().0) {
        *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
    }
    Some(pixmap)
}
