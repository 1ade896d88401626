//! The canvas that draws into the open window, with macroquad.

use std::collections::HashMap;

use hitkit::{Pose, Vec2};
use macroquad::prelude as mq;

use super::{Canvas, HEIGHT, Texture, WIDTH};
use crate::image::{Color, faded};

/// The largest area of the canvas's proportions that fits in the window.
#[derive(Default)]
pub struct WindowCanvas {
    uploaded: HashMap<u64, mq::Texture2D>,
}

impl WindowCanvas {
    /// Clears the window and fits the canvas to its present size.
    pub fn begin_frame(&mut self) {
        let (window_width, window_height) = macroquad::miniquad::window::screen_size();
        let (width, height) = (WIDTH as f32, HEIGHT as f32);
        let scale = (window_width / width).min(window_height / height);
        let margin = mq::vec2(window_width - width * scale, window_height - height * scale) / 2.0;
        mq::clear_background(mq::BLACK);
        mq::set_camera(&mq::Camera2D {
            target: mq::vec2(width, height) / 2.0,
            zoom: mq::vec2(2.0 / width, 2.0 / height),
            viewport: Some((
                margin.x as i32,
                margin.y as i32,
                (width * scale) as i32,
                (height * scale) as i32,
            )),
            ..Default::default()
        });
    }
}

impl Canvas for WindowCanvas {
    fn texture(&mut self, texture: &Texture, pose: Pose, opacity: f64) {
        let uploaded = self.uploaded.entry(texture.key).or_insert_with(|| {
            let image = &texture.image;
            let uploaded =
                mq::Texture2D::from_rgba8(image.width() as u16, image.height() as u16, image.rgba());
            uploaded.set_filter(mq::FilterMode::Nearest);
            uploaded
        });
        let corner = pose.position() - texture.size() * 0.5;
        let turned = mq::DrawTextureParams { rotation: pose.angle() as f32, ..Default::default() };
        mq::draw_texture_ex(
            uploaded,
            corner.x as f32,
            corner.y as f32,
            faded([255; 4], opacity).into(),
            turned,
        );
    }

    fn rect(&mut self, top_left: Vec2, size: Vec2, color: Color) {
        mq::draw_rectangle(top_left.x as f32, top_left.y as f32, size.x as f32, size.y as f32, color.into());
    }

    fn line(&mut self, points: &[Vec2], width: f64, color: Color) {
        for (from, to) in points.iter().zip(points.iter().skip(1)) {
            mq::draw_line(from.x as f32, from.y as f32, to.x as f32, to.y as f32, width as f32, color.into());
        }
    }
}
