//! The canvas that draws into the open window, with macroquad.

use std::collections::HashMap;
use std::rc::{Rc, Weak};

use hitkit::{Pose, Vec2};
use macroquad::prelude as mq;

use super::{Canvas, HEIGHT, Texture, WIDTH};
use crate::image::{Color, Image, faded};

/// The largest area of the canvas's proportions that fits in the window.
#[derive(Default)]
pub struct WindowCanvas {
    uploaded: HashMap<u64, (Weak<Image>, mq::Texture2D)>,
}

impl WindowCanvas {
    /// Clears the window and fits the canvas to its present size.
    pub fn begin_frame(&mut self) {
        self.uploaded.retain(|_, (image, _)| image.strong_count() > 0);
        let (size, (margin, scale)) = (mq::vec2(WIDTH as f32, HEIGHT as f32), fit());
        let shown = size * scale;
        mq::clear_background(mq::BLACK);
        mq::set_camera(&mq::Camera2D {
            target: size / 2.0,
            zoom: 2.0 / size,
            viewport: Some((margin.x as i32, margin.y as i32, shown.x as i32, shown.y as i32)),
            ..Default::default()
        });
    }

    /// Where the mouse is on the canvas, or the nearest point if it is outside.
    pub fn pointer(&self) -> Vec2 {
        let (margin, scale) = fit();
        let at = (mq::Vec2::from(mq::mouse_position()) - margin) / scale;
        Vec2::new(f64::from(at.x).clamp(0.0, WIDTH), f64::from(at.y).clamp(0.0, HEIGHT))
    }
}

/// The canvas's top-left corner in the window, and the window's pixels to one of its own.
fn fit() -> (mq::Vec2, f32) {
    // A minimised window may have no size.
    let window = mq::Vec2::from(macroquad::miniquad::window::screen_size()).max(mq::Vec2::ONE);
    let size = mq::vec2(WIDTH as f32, HEIGHT as f32);
    let scale = (window / size).min_element();
    ((window - size * scale) / 2.0, scale)
}

/// Enough sides for a polygon to stay within a quarter of a pixel of its circle.
fn sides(radius: f64) -> u8 {
    (4.5 * radius.sqrt()).clamp(5.0, 255.0) as u8
}

impl Canvas for WindowCanvas {
    fn texture(&mut self, texture: &Texture, pose: Pose, scale: f64, opacity: f64) {
        let (_, uploaded) = self.uploaded.entry(texture.key).or_insert_with(|| {
            let image = &texture.image;
            let uploaded =
                mq::Texture2D::from_rgba8(image.width() as u16, image.height() as u16, image.rgba());
            uploaded.set_filter(mq::FilterMode::Nearest);
            (Rc::downgrade(image), uploaded)
        });
        let size = texture.size() * scale;
        let corner = pose.position() - size * 0.5;
        let placed = mq::DrawTextureParams {
            dest_size: Some(mq::vec2(size.x as f32, size.y as f32)),
            rotation: pose.angle() as f32,
            ..Default::default()
        };
        let tint = faded([255; 4], opacity).into();
        mq::draw_texture_ex(uploaded, corner.x as f32, corner.y as f32, tint, placed);
    }

    fn rect(&mut self, top_left: Vec2, size: Vec2, color: Color) {
        mq::draw_rectangle(top_left.x as f32, top_left.y as f32, size.x as f32, size.y as f32, color.into());
    }

    fn line(&mut self, points: &[Vec2], width: f64, color: Color) {
        for (from, to) in points.iter().zip(points.iter().skip(1)) {
            mq::draw_line(from.x as f32, from.y as f32, to.x as f32, to.y as f32, width as f32, color.into());
        }
    }

    fn polygon(&mut self, points: &[[f64; 2]], color: Color) {
        let corner = |i: usize| mq::vec2(points[i][0] as f32, points[i][1] as f32);
        for i in 2..points.len() {
            mq::draw_triangle(corner(0), corner(i - 1), corner(i), color.into());
        }
    }

    fn disc(&mut self, center: Vec2, radius: f64, color: Color) {
        mq::draw_poly(center.x as f32, center.y as f32, sides(radius), radius as f32, 0.0, color.into());
    }

    fn ring(&mut self, center: Vec2, radius: f64, width: f64, color: Color) {
        // macroquad lays the whole width outside the radius.
        let (inner, outer) = ((radius - width / 2.0).max(0.0), radius + width / 2.0);
        let (x, y, width) = (center.x as f32, center.y as f32, (outer - inner) as f32);
        mq::draw_poly_lines(x, y, sides(outer), inner as f32, 0.0, width, color.into());
    }
}
