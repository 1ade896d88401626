//! The camera, the draw list and the overlay.

use hitkit::{ColliderId, Color, OverlayPart, Vec2};
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;

use crate::args::{Arg, Finite, FromArg, arg, build, opt, wrong};
use crate::arrays::array;
use crate::error::Result;
use crate::record::{Rgba, Xy, rgba, xy};
use crate::world::World;

/// Which part of the world a screen of this size shows: a point at its `top_left`, or one that it is `centered_on`.
#[pyclass(frozen, eq, module = "hitkit")]
#[derive(PartialEq)]
pub struct Camera(hitkit::Camera);

#[pymethods]
impl Camera {
    #[new]
    #[pyo3(signature = (width, height, *, top_left=None, centered_on=None, zoom=None, angle=None, y_up=None))]
    fn new(
        width: Arg,
        height: Arg,
        top_left: Option<Arg>,
        centered_on: Option<Arg>,
        zoom: Option<Arg>,
        angle: Option<Arg>,
        y_up: Option<Arg>,
    ) -> Result<Self> {
        let mut camera = hitkit::Camera::new(arg!(width), arg!(height));
        build!(camera, top_left: Vec2, centered_on: Vec2, zoom: f64, angle: f64, y_up: bool);
        Ok(Self(camera.checked()?))
    }

    /// Where a point of the world is shown.
    fn to_screen(&self, point: Arg) -> Result<Xy> {
        Ok(xy(self.0.to_screen(arg!(point: Finite).0)))
    }

    /// The point of the world under a point of the screen, such as the mouse.
    fn to_world(&self, point: Arg) -> Result<Xy> {
        Ok(xy(self.0.to_world(arg!(point: Finite).0)))
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }
}

impl FromArg for hitkit::Camera {
    fn from_arg(name: &'static str, value: Arg) -> Result<Self> {
        Ok(value.cast::<Camera>().map_err(|_| wrong(name, "a Camera", value))?.get().0)
    }
}

/// What the overlay and the particles draw into, in screen pixels. Keep one, and `clear` it each frame.
#[pyclass(module = "hitkit")]
pub struct DrawList(pub hitkit::DrawList);

impl DrawList {
    pub fn from_arg<'py>(list: Arg<'_, 'py>) -> Result<PyRefMut<'py, Self>> {
        let list = list.cast::<Self>().map_err(|_| wrong("list", "a DrawList", list))?;
        Ok(list.try_borrow_mut().map_err(PyErr::from)?)
    }
}

#[pymethods]
impl DrawList {
    /// Filled upright rects: `x, y, width, height`.
    #[classattr]
    const RECTS: u32 = hitkit::DrawList::RECTS;
    /// One filled convex polygon: `x, y` for each point.
    #[classattr]
    const POLYGON: u32 = hitkit::DrawList::POLYGON;
    /// Filled circles: `x, y, radius`.
    #[classattr]
    const DISCS: u32 = hitkit::DrawList::DISCS;
    /// Outlines of circles: `x, y, radius, width`.
    #[classattr]
    const RINGS: u32 = hitkit::DrawList::RINGS;
    /// Lines with flat ends: `x0, y0, x1, y1, width`.
    #[classattr]
    const LINES: u32 = hitkit::DrawList::LINES;

    #[new]
    fn new() -> Self {
        Self(hitkit::DrawList::new())
    }

    /// Empties it, and keeps its memory.
    fn clear(&mut self) {
        self.0.clear();
    }

    /// Three numbers for each run of like primitives: its kind, its colour as `0xRRGGBBAA`, and how many of the
    /// `numbers` it takes.
    fn commands(&self, py: Python) -> PyResult<Py<PyAny>> {
        array(py, self.0.commands())
    }

    /// The coordinates of every command, one command after another.
    fn numbers(&self, py: Python) -> PyResult<Py<PyAny>> {
        array(py, self.0.numbers())
    }

    fn __bool__(&self) -> bool {
        !self.0.is_empty()
    }

    fn __repr__(&self) -> String {
        format!("<DrawList of {} commands>", self.0.commands().len() / 3)
    }
}

/// Draws a world as it collides, into a `DrawList`. It is off until `toggle`, and while it is off it costs nothing.
#[pyclass(module = "hitkit")]
pub struct Overlay {
    core: hitkit::Overlay,
    near: Option<Py<PyAny>>,
}

#[pymethods]
impl Overlay {
    #[new]
    fn new() -> Self {
        Self { core: hitkit::Overlay::new(), near: None }
    }

    /// Whether it is on.
    #[getter]
    fn enabled(&self) -> bool {
        self.core.enabled()
    }

    #[setter]
    fn set_enabled(&mut self, enabled: Arg) -> Result<()> {
        self.core.set_enabled(arg!(enabled));
        Ok(())
    }

    /// Turns it on if it was off, and off if it was on.
    fn toggle(&mut self) {
        self.core.toggle();
    }

    /// Whether a part, such as `"cells"` or `"contacts"`, is switched on.
    fn shows(&self, part: Arg) -> Result<bool> {
        Ok(self.core.shows(arg!(part)))
    }

    /// Switches a part on or off.
    fn set_shows(&mut self, part: Arg, shows: Arg) -> Result<()> {
        self.core.set_shows(arg!(part), arg!(shows));
        Ok(())
    }

    /// The colour of a part.
    fn color(&self, part: Arg) -> Result<Rgba> {
        Ok(rgba(self.core.color(arg!(part))))
    }

    /// Changes the colour of a part.
    fn set_color(&mut self, part: Arg, color: Arg) -> Result<()> {
        self.core.set_color(arg!(part: OverlayPart), arg!(color: Color));
        Ok(())
    }

    /// The width of outlines, in screen pixels. Zero switches them off.
    #[getter]
    fn line_width(&self) -> f64 {
        self.core.line_width()
    }

    #[setter]
    fn set_line_width(&mut self, line_width: Arg) -> Result<()> {
        Ok(self.core.set_line_width(arg!(line_width))?)
    }

    /// How opaque fills are, from 0 to 1.
    #[getter]
    fn fill_opacity(&self) -> f64 {
        self.core.fill_opacity()
    }

    #[setter]
    fn set_fill_opacity(&mut self, fill_opacity: Arg) -> Result<()> {
        Ok(self.core.set_fill_opacity(arg!(fill_opacity))?)
    }

    /// `(collider, distance)` to show only what is that near to it, or `None` to show all.
    #[getter]
    fn near(&self, py: Python) -> Option<(Py<PyAny>, f64)> {
        Some((self.near.as_ref()?.clone_ref(py), self.core.near()?.1))
    }

    #[setter]
    fn set_near(&mut self, near: Arg) -> Result<()> {
        let pair: Option<(Bound<PyAny>, f64)> =
            near.extract().map_err(|_| wrong("near", "(collider, distance) or None", near))?;
        let ids =
            pair.as_ref().map(|(it, distance)| ColliderId::from_arg("near", it).map(|id| (id, *distance)));
        self.core.set_near(ids.transpose()?)?;
        self.near = pair.map(|(collider, _)| collider.unbind());
        Ok(())
    }

    /// Adds to `list` what the camera sees of a world. `dt` is the seconds since the last call, which fade the hits.
    fn draw(&mut self, world: Arg, camera: Arg, dt: Arg, list: Arg) -> Result<()> {
        let (world, camera, dt) = (World::from_arg(world)?, arg!(camera), arg!(dt));
        let mut list = DrawList::from_arg(list)?;
        Ok(self.core.draw(&World::lock(world), &camera, dt, &mut list.0)?)
    }

    /// The HUD's lines of text; none while it is off. Call it once a frame, after `draw`. Without `step_seconds`,
    /// it shows how long the world's last step took.
    #[pyo3(signature = (world, frame_seconds, step_seconds=None))]
    fn hud(&mut self, world: Arg, frame_seconds: Arg, step_seconds: Option<Arg>) -> Result<Vec<String>> {
        let (frame_seconds, step_seconds) = (arg!(frame_seconds), opt!(step_seconds));
        let world = World::lock(World::from_arg(world)?);
        Ok(self.core.hud(&world, frame_seconds, step_seconds.unwrap_or(world.step_seconds()))?)
    }

    fn __repr__(&self) -> &'static str {
        if self.core.enabled() { "<Overlay, on>" } else { "<Overlay, off>" }
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.near)
    }
}
