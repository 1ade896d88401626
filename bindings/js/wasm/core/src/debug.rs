//! The overlay, the camera that it draws through, and `explain`.

use hitkit::{Camera, DrawList, Explanation, Overlay};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::options::{Point, build, fields};
use crate::reply::{Address, List, reply};
use crate::world::{Handle, RawWorld};

fields!(View {
    width "width": f64,
    height "height": f64,
    top_left "topLeft": Point,
    centered_on "centeredOn": Point,
    zoom "zoom": f64,
    angle "angle": f64,
    y_up "yUp": bool,
});

pub fn camera(view: &View) -> Camera {
    let mut camera = Camera::new(view.width().unwrap_or_default(), view.height().unwrap_or_default());
    build!(camera from view: top_left, centered_on, zoom, angle, y_up);
    camera
}

#[wasm_bindgen]
pub fn to_screen(view: &View, x: f64, y: f64) -> Address {
    reply(camera(view).to_screen((x, y)))
}

#[wasm_bindgen]
pub fn to_world(view: &View, x: f64, y: f64) -> Address {
    reply(camera(view).to_world((x, y)))
}

/// Kept by whatever draws, so that a steady frame allocates nothing here.
#[derive(Default)]
pub struct Canvas(DrawList);

impl Canvas {
    pub fn draw(&mut self, draw: impl FnOnce(&mut DrawList) -> hitkit::Result<()>) -> Result<Address> {
        self.0.clear();
        draw(&mut self.0)?;
        Ok(self.reply())
    }

    #[inline(never)]
    fn reply(&self) -> Address {
        reply((List(self.0.commands().iter().copied()), List(self.0.numbers().iter().copied())))
    }
}

#[wasm_bindgen]
pub struct RawOverlay(Overlay, Canvas);

#[wasm_bindgen]
impl RawOverlay {
    pub fn off() -> Self {
        Self(Overlay::new(), Canvas::default())
    }

    pub fn enabled(&self) -> bool {
        self.0.enabled()
    }

    pub fn set_enabled(&mut self, enabled: bool) {
        self.0.set_enabled(enabled);
    }

    pub fn shows(&self, part: &str) -> Result<bool> {
        Ok(self.0.shows(part.parse()?))
    }

    pub fn set_shows(&mut self, part: &str, shows: bool) -> Result {
        self.0.set_shows(part.parse()?, shows);
        Ok(())
    }

    pub fn color(&self, part: &str) -> Result<u32> {
        Ok(self.0.color(part.parse()?).into())
    }

    pub fn set_color(&mut self, part: &str, color: u32) -> Result {
        self.0.set_color(part.parse()?, color);
        Ok(())
    }

    pub fn line_width(&self) -> f64 {
        self.0.line_width()
    }

    pub fn set_line_width(&mut self, line_width: f64) -> Result {
        Ok(self.0.set_line_width(line_width)?)
    }

    pub fn fill_opacity(&self) -> f64 {
        self.0.fill_opacity()
    }

    pub fn set_fill_opacity(&mut self, fill_opacity: f64) -> Result {
        Ok(self.0.set_fill_opacity(fill_opacity)?)
    }

    pub fn set_near(&mut self, world: &RawWorld, handle: Handle, distance: f64) -> Result {
        Ok(self.0.set_near(Some((world.id(handle)?, distance)))?)
    }

    pub fn clear_near(&mut self) -> Result {
        Ok(self.0.set_near(None)?)
    }

    pub fn draw(&mut self, world: &RawWorld, view: &View, dt: f64) -> Result<Address> {
        self.1.draw(|list| self.0.draw(&world.world, &camera(view), dt, list))
    }

    pub fn hud(&mut self, world: &RawWorld, frame_seconds: f64, step_seconds: f64) -> Result<Vec<String>> {
        Ok(self.0.hud(&world.world, frame_seconds, step_seconds)?)
    }
}

#[wasm_bindgen]
pub struct RawExplanation(Explanation);

#[wasm_bindgen]
impl RawExplanation {
    pub fn reason(&self) -> String {
        self.0.reason.name().into()
    }

    pub fn facts(&self) -> Address {
        reply((self.0.distance, self.0.contact))
    }

    pub fn into_sentence(self) -> String {
        self.0.to_string()
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn explain(&self, a: Handle, b: Handle) -> Result<RawExplanation> {
        Ok(RawExplanation(self.world.explain(self.named("a", a)?, self.named("b", b)?)?))
    }
}
