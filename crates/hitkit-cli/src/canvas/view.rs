//! Drawing on a canvas in a world's coordinates.

use hitkit::{Camera, Pose, Rect, Vec2};

use super::{Canvas, HEIGHT, MIDDLE, Texture, WIDTH};
use crate::image::Color;

/// What a canvas shows of a world.
#[derive(Clone, Copy)]
pub struct Eye {
    /// The point of the world in the middle of the canvas.
    pub center: Vec2,
    /// The canvas's pixels to one of the world's.
    pub zoom: f64,
}

impl Eye {
    /// With the world's origin at the top left.
    pub fn fixed(zoom: f64) -> Self {
        Self { center: MIDDLE / zoom, zoom }
    }

    /// As near to `target` as it can be without looking out of `bounds`.
    pub fn following(target: Vec2, bounds: Rect, zoom: f64) -> Self {
        Self { center: Self { center: target, zoom }.area().clamped_inside(bounds).center(), zoom }
    }

    /// The part of the world that it sees.
    pub fn area(self) -> Rect {
        Rect::from_corners(self.center - MIDDLE / self.zoom, self.center + MIDDLE / self.zoom)
    }

    /// On whole pixels of the canvas, so that pictures laid side by side show no seam.
    pub fn camera(self) -> Camera {
        let snap = |value: f64| (value * self.zoom).round() / self.zoom;
        Camera::new(WIDTH, HEIGHT).centered_on((snap(self.center.x), snap(self.center.y))).zoom(self.zoom)
    }
}

/// A canvas, seen through an [`Eye`].
pub struct View<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub eye: Eye,
    /// Where the world's origin is on the canvas.
    origin: Vec2,
}

impl<'a> View<'a> {
    pub fn new(canvas: &'a mut dyn Canvas, eye: Eye) -> Self {
        let origin = eye.camera().to_screen(Vec2::ZERO);
        Self { canvas, eye, origin: Vec2::new(origin.x.round(), origin.y.round()) }
    }

    /// Where a point of the world is on the canvas.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.eye.zoom
    }

    /// Draws `texture` with its centre at `pose`.
    pub fn sprite(&mut self, texture: &Texture, pose: impl Into<Pose>) {
        self.faint_sprite(texture, pose, 1.0);
    }

    /// The same with an opacity from 0 to 1.
    pub fn faint_sprite(&mut self, texture: &Texture, pose: impl Into<Pose>, opacity: f64) {
        let pose: Pose = pose.into();
        self.canvas.texture(texture, pose.with_position(self.place(pose.position())), self.eye.zoom, opacity);
    }

    /// Fills an upright rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.canvas.rect(self.place(rect.position()), rect.size() * self.eye.zoom, color);
    }

    /// Draws a line through `points`, one of the world's pixels wide.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) {
        let points: Vec<_> = points.into_iter().map(|point| self.place(point)).collect();
        self.canvas.line(&points, self.eye.zoom, color);
    }

    /// Outlines a circle, one of the world's pixels wide.
    pub fn ring(&mut self, center: Vec2, radius: f64, color: Color) {
        self.canvas.ring(self.place(center), radius * self.eye.zoom, self.eye.zoom, color);
    }
}
