//! The overlay: its settings, and the order in which it draws.

use std::fmt;

use super::hud::Timing;
use super::recent::Recent;
use super::shapes::Painter;
use super::squares::Squares;
use super::style::{OverlayPart, Style};
use super::{cells, contacts, contours};
use crate::draw::{Camera, Color, DrawList, Pen};
use crate::error::{Result, check};
use crate::limits::{MAX_COORDINATE, MAX_LINE_WIDTH, MAX_STEP};
use crate::math::Aabb;
use crate::world::{ColliderId, World};

/// Draws a world as it collides. It is off until [`toggle`](Self::toggle), which games put on F3, and while it
/// is off it costs nothing.
///
/// ```
/// use hitkit::{Camera, ColliderDef, DrawList, Overlay, Shape, World};
///
/// let mut world = World::new();
/// world.add(&Shape::circle(20.0)?, (100.0, 100.0), ColliderDef::solid())?;
///
/// let (mut overlay, mut list) = (Overlay::new(), DrawList::new());
/// overlay.toggle();
/// overlay.draw(&world, &Camera::new(800.0, 600.0), 1.0 / 60.0, &mut list)?;
/// assert!(!list.is_empty());
/// # Ok::<(), hitkit::Error>(())
/// ```
#[derive(Default)]
pub struct Overlay {
    style: Style,
    near: Option<(ColliderId, f64)>,
    /// `None` while it is off.
    memory: Option<Box<Memory>>,
}

#[derive(Default)]
struct Memory {
    squares: Squares,
    recent: Recent,
    timing: Timing,
    mask_pixels: u64,
    /// The colliders to draw.
    slots: Vec<u32>,
    /// Outlines go over every fill, and marks over every outline.
    outlines: DrawList,
    marks: DrawList,
}

impl Overlay {
    /// An overlay that is off, with every part switched on.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it is on.
    pub fn enabled(&self) -> bool {
        self.memory.is_some()
    }

    /// Turns it on or off. Off, it frees its memory and worlds stop recording for it.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.memory = enabled.then(|| self.memory.take().unwrap_or_default());
    }

    /// Turns it on if it was off, and off if it was on.
    pub fn toggle(&mut self) {
        self.set_enabled(!self.enabled());
    }

    /// Whether a part is switched on.
    pub fn shows(&self, part: OverlayPart) -> bool {
        !self.style.hidden[part as usize]
    }

    /// Switches a part on or off.
    pub fn set_shows(&mut self, part: OverlayPart, shows: bool) {
        self.style.hidden[part as usize] = !shows;
    }

    /// The colour of a part.
    pub fn color(&self, part: OverlayPart) -> Color {
        self.style.colors[part as usize]
    }

    /// Changes the colour of a part.
    pub fn set_color(&mut self, part: OverlayPart, color: impl Into<Color>) {
        self.style.colors[part as usize] = color.into();
    }

    /// The width of outlines, in screen pixels. The default is 2.
    pub fn line_width(&self) -> f64 {
        self.style.line_width
    }

    /// Sets the [`line_width`](Self::line_width). Zero switches outlines off.
    ///
    /// # Errors
    ///
    /// If it is negative, not finite or too wide to draw.
    pub fn set_line_width(&mut self, line_width: f64) -> Result<()> {
        self.style.line_width = check::up_to("line_width", line_width, MAX_LINE_WIDTH)?;
        Ok(())
    }

    /// How opaque fills are, from 0 to 1. The default is 0.25, and damage gets twice as much.
    pub fn fill_opacity(&self) -> f64 {
        self.style.fill_opacity
    }

    /// Sets the [`fill_opacity`](Self::fill_opacity). Zero switches fills off.
    ///
    /// # Errors
    ///
    /// If it is not from 0 to 1.
    pub fn set_fill_opacity(&mut self, fill_opacity: f64) -> Result<()> {
        self.style.fill_opacity = check::up_to("fill_opacity", fill_opacity, 1.0)?;
        Ok(())
    }

    /// The collider and the distance given to [`set_near`](Self::set_near).
    pub fn near(&self) -> Option<(ColliderId, f64)> {
        self.near
    }

    /// Shows only the colliders whose bounds are within a distance of one collider's, or with `None` all. Once
    /// that collider has been removed, all are shown.
    ///
    /// # Errors
    ///
    /// If the distance is negative, not finite or past the [limits](crate::limits).
    pub fn set_near(&mut self, near: Option<(ColliderId, f64)>) -> Result<()> {
        if let Some((_, distance)) = near {
            check::up_to("distance", distance, MAX_COORDINATE)?;
        }
        self.near = near;
        Ok(())
    }

    /// Adds to `list` what the camera sees of a world. Call it once a frame.
    ///
    /// `dt` is the seconds since the last call, which fade the hits. Give 0 while the game is paused, and hits
    /// and paths stay. Those are recorded from the first call on.
    ///
    /// # Errors
    ///
    /// While it is on, if the camera fails [`Camera::checked`], or `dt` is negative, not finite or past the
    /// [limits](crate::limits).
    pub fn draw(&mut self, world: &World, camera: &Camera, dt: f64, list: &mut DrawList) -> Result<()> {
        let (Some(memory), style) = (&mut self.memory, &self.style) else { return Ok(()) };
        let Memory { squares, recent, mask_pixels, slots, outlines, marks, .. } = &mut **memory;
        let (lens, dt, store) = (camera.lens()?, check::up_to("dt", dt, MAX_STEP)?, &world.state.store);
        let near = self.near.filter(|(collider, _)| world.alive(*collider));
        let region = match near {
            Some((collider, distance)) => store.hot(collider.slot).bounds().grown(distance),
            None => lens.view(),
        };
        // What is outside the last view comes into it when the camera moves.
        let view = lens.view();
        recent.update(world, view.grown((view.size().x + view.size().y) * 0.25), dt);
        *mask_pixels = 0;
        let Some(region) = region.intersection(view) else { return Ok(()) };

        find(world, region, slots);
        cells::draw(world, region, style, &lens, &mut Pen::new(list, &lens));
        let [fills, lines, crosses] = [&mut *list, outlines, marks].map(|layer| Pen::new(layer, &lens));
        let mut painter = Painter::new(style, squares, fills, lines, crosses);
        for &slot in &*slots {
            painter.collider(store, slot, &lens);
        }
        squares.end_frame();
        list.append(outlines);
        list.append(marks);
        let mut pen = Pen::new(list, &lens);
        recent.draw(region, style, &lens, &mut pen);
        contours::draw(world, slots, style, &lens, &mut pen);
        *mask_pixels = contacts::draw(world, slots, region, style, &lens, &mut pen);
        Ok(())
    }

    /// The HUD's lines of text, for the game to draw; none while it is off. Call it once a frame, after
    /// [`draw`](Self::draw), with how long the last frame and the last step took.
    ///
    /// # Errors
    ///
    /// While it is on, if a time is negative, not finite or past the [limits](crate::limits).
    pub fn hud(&mut self, world: &World, frame_seconds: f64, step_seconds: f64) -> Result<Vec<String>> {
        let shown = self.shows(OverlayPart::Hud);
        let Some(memory) = self.memory.as_mut().filter(|_| shown) else { return Ok(Vec::new()) };
        let frame_seconds = check::up_to("frame_seconds", frame_seconds, MAX_STEP)?;
        memory.timing.add(frame_seconds, check::up_to("step_seconds", step_seconds, MAX_STEP)?);
        Ok(memory.timing.lines(world.stats(), memory.mask_pixels))
    }
}

/// The colliders whose bounds touch `region`. Those that look alike come together, so that they share commands.
fn find(world: &World, region: Aabb, slots: &mut Vec<u32>) {
    slots.clear();
    for group in world.groups() {
        let first = slots.len();
        world.broad.query(group.0, region, &mut |slot| {
            slots.extend(world.state.store.hot(slot).bounds().intersection(region).map(|_| slot));
        });
        slots[first..].sort_unstable();
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Overlay({})", if self.enabled() { "on" } else { "off" })
    }
}
