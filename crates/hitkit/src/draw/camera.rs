//! From the world to the screen.

use crate::error::{Error, Result, check};
use crate::limits::{MAX_SCREEN_SIDE, MAX_ZOOM};
use crate::math::{Aabb, Pose, Rotation, Transform, Vec2};

/// Which part of the world a screen shows. The call that draws with it checks it.
///
/// ```
/// use hitkit::{Camera, Vec2};
///
/// let camera = Camera::new(800.0, 600.0).centered_on((1000.0, 50.0)).zoom(2.0);
/// assert_eq!(camera.to_screen((1010.0, 50.0)), Vec2::new(420.0, 300.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    size: Vec2,
    /// The point of the world that is shown at `anchor`, a point of the screen.
    position: Vec2,
    anchor: Vec2,
    zoom: f64,
    angle: f64,
    y_up: bool,
}

impl Camera {
    /// A screen of this size, on which the world's pixels are the screen's.
    pub fn new(width: f64, height: f64) -> Self {
        let size = Vec2::new(width, height);
        Self { size, position: Vec2::ZERO, anchor: Vec2::ZERO, zoom: 1.0, angle: 0.0, y_up: false }
    }

    /// Shows this point of the world at the screen's top-left corner.
    pub fn top_left(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), anchor: Vec2::ZERO, ..self }
    }

    /// Shows this point of the world in the middle of the screen.
    pub fn centered_on(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), anchor: self.size * 0.5, ..self }
    }

    /// Screen pixels to one of the world's. Lines keep their width.
    pub fn zoom(self, zoom: f64) -> Self {
        Self { zoom, ..self }
    }

    /// Turns the camera about the point that it looks at, so the world seems to turn the other way.
    pub fn angle(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    /// For a world whose y points up. The screen's always points down.
    pub fn y_up(self, y_up: bool) -> Self {
        Self { y_up, ..self }
    }

    /// Gives the error that drawing with it would, if any.
    ///
    /// # Errors
    ///
    /// If the size is negative, the zoom is not above zero, or any number is not finite or is past the
    /// [limits](crate::limits).
    pub fn checked(self) -> Result<Self> {
        self.lens().map(|_| self)
    }

    /// Where a point of the world is shown.
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.unchecked().point(point.into())
    }

    /// The point of the world under a point of the screen, such as the mouse.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        self.unchecked().undo(point.into())
    }

    fn unchecked(&self) -> Lens {
        let eye = Transform { position: self.position, rotation: Rotation::new(self.angle) };
        let scale = Vec2::new(self.zoom, if self.y_up { -self.zoom } else { self.zoom });
        Lens { at: eye.inverse(), scale, anchor: self.anchor, size: self.size }
    }

    pub(crate) fn lens(&self) -> Result<Lens> {
        check::up_to("width", self.size.x, MAX_SCREEN_SIDE)?;
        check::up_to("height", self.size.y, MAX_SCREEN_SIDE)?;
        check::pose("camera", Pose::new(self.position, self.angle))?;
        if check::positive("zoom", self.zoom, MAX_ZOOM)? < 1.0 / MAX_ZOOM {
            let problem = format_args!("must be at least {:e}, got {:e}", 1.0 / MAX_ZOOM, self.zoom);
            return Err(Error::limit("zoom", problem));
        }
        Ok(self.unchecked())
    }
}

/// Takes the world's coordinates, or a shape's, to the screen.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    at: Transform,
    scale: Vec2,
    anchor: Vec2,
    size: Vec2,
}

impl Lens {
    /// How far, in screen pixels, drawing goes on past the screen's edge, so that wide lines are not cut short.
    const MARGIN: f64 = 16.0;

    #[inline]
    pub fn point(&self, point: Vec2) -> Vec2 {
        self.at.apply(point).scale(self.scale) + self.anchor
    }

    /// For a unit vector.
    pub fn direction(&self, direction: Vec2) -> Vec2 {
        self.at.rotation.apply(direction).scale(self.scale) / self.zoom()
    }

    fn undo(&self, point: Vec2) -> Vec2 {
        let from_anchor = point - self.anchor;
        self.at.to_local(Vec2::new(from_anchor.x / self.scale.x, from_anchor.y / self.scale.y))
    }

    #[inline]
    pub fn zoom(&self) -> f64 {
        self.scale.x
    }

    /// Whether upright boxes stay so.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.at.rotation.is_quarter_turn()
    }

    /// The lens for a shape that is placed in these coordinates.
    #[inline]
    pub fn within(&self, placed: Transform) -> Self {
        Self { at: placed.relative_to(self.at.inverse()), ..*self }
    }

    #[inline]
    pub fn shifted(&self, by: Vec2) -> Self {
        Self { at: self.at.shifted(self.at.rotation.apply(by)), ..*self }
    }

    /// The screen with its margin.
    #[inline]
    pub fn screen(&self) -> Aabb {
        Aabb { min: Vec2::ZERO, max: self.size }.grown(Self::MARGIN)
    }

    /// A box around all that the screen shows.
    pub fn view(&self) -> Aabb {
        Aabb::around(super::pen::corners(self.screen()).map(|corner| self.undo(corner)))
    }
}
