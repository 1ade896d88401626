//! A scene being played: its measurements, and what is drawn over it.

use std::time::Instant;

use anyhow::Result;
use hitkit::{DrawList, Filter, Overlay, OverlayPart, Vec2};

use crate::canvas::{Canvas, Eye, HEIGHT, View, WIDTH};
use crate::effects::Effects;
use crate::image::faded;
use crate::input::Input;
use crate::scenes::{Assets, Scene, SceneName};
use crate::ui;

const KEY_HELP: &str = "TAB menu  P pause  N step  L 5 fps  R restart  F3 overlay  F4 near  ESC quit";

/// How far from the player the overlay reaches when it is narrowed, in pixels of the canvas.
const NEAR: f64 = 120.0;

/// One quantity, measured every frame.
#[derive(Default)]
struct Series {
    total: f64,
    peak: f64,
    last: f64,
}

impl Series {
    fn record(&mut self, value: f64) {
        *self = Self { total: self.total + value, peak: self.peak.max(value), last: value };
    }
}

/// A scene, and what it has cost so far.
pub struct Game {
    pub name: SceneName,
    scene: Box<dyn Scene>,
    pub effects: Effects,
    pub overlay: Overlay,
    /// The particles and the overlay, and the HUD's lines, as they were last observed.
    list: DrawList,
    hud: Vec<String>,
    frames: u64,
    colliders: Series,
    hits: Series,
    milliseconds: Series,
}

impl Game {
    pub fn new(name: SceneName, assets: &Assets) -> Result<Self> {
        let (overlay, list, hud, colliders, hits, milliseconds) = Default::default();
        let (scene, effects) = (name.start(assets)?, Effects::new());
        Ok(Self { name, scene, effects, overlay, list, hud, frames: 0, colliders, hits, milliseconds })
    }

    /// Plays one frame of `dt` seconds, by the scene's script if there is no `input`.
    pub fn update(&mut self, input: Option<Input>, dt: f64) -> Result<()> {
        let input = input.map_or_else(|| self.scene.script(dt), Ok)?;
        self.effects.update(dt)?;
        let start = Instant::now();
        self.scene.update(input, dt, &mut self.effects)?;
        self.milliseconds.record(start.elapsed().as_secs_f64() * 1000.0);
        let stats = self.scene.world().0.stats();
        self.colliders.record(stats.colliders as f64);
        self.hits.record(stats.hits as f64);
        self.frames += 1;
        Ok(())
    }

    /// Lists the particles and the overlay for [`draw`](Self::draw), `seconds` after the last frame. With 0, hits
    /// do not fade.
    pub fn observe(&mut self, seconds: f64) -> Result<()> {
        let (camera, (world, _)) = (self.shaken_eye()?.camera(), self.scene.world());
        self.list.clear();
        self.effects.particles.draw(&camera, &mut self.list)?;
        self.overlay.draw(world, &camera, seconds, &mut self.list)?;
        // A paused frame is no measurement.
        if seconds > 0.0 || self.hud.is_empty() || !self.overlay.enabled() {
            self.hud = self.overlay.hud(world, seconds, self.milliseconds.last / 1000.0)?;
        }
        Ok(())
    }

    /// Narrows the overlay to what is near the player, or widens it again.
    pub fn toggle_near(&mut self) -> Result<()> {
        let near = (self.scene.world().1, NEAR / self.scene.eye()?.zoom);
        self.overlay.set_near((self.overlay.near().is_none() || !self.overlay.enabled()).then_some(near))?;
        self.overlay.set_enabled(true);
        Ok(())
    }

    /// The point of the scene's world under a point of the canvas.
    pub fn to_world(&self, point: Vec2) -> Result<Vec2> {
        Ok(self.scene.eye()?.camera().to_world(point))
    }

    /// With the overlay on, why the player does or does not collide with what is at a point of the world.
    pub fn explain(&self, point: Vec2) -> Result<Option<String>> {
        let (world, player) = self.scene.world();
        if !self.overlay.enabled() {
            return Ok(None);
        }
        let other = world.query_point(point, Filter::new())?.into_iter().rfind(|&other| other != player);
        Ok(other.map(|other| world.explain(player, other)).transpose()?.map(|why| why.to_string()))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> Result<()> {
        self.scene.draw(&mut View::new(canvas, self.shaken_eye()?))?;
        if self.overlay.enabled() {
            // Dimmed, the art does not compete with the overlay.
            canvas.rect(Vec2::ZERO, Vec2::new(WIDTH, HEIGHT), faded(ui::NIGHT, 0.5));
        }
        canvas.list(&self.list);
        self.scene.draw_status(canvas)?;
        let color = self.overlay.color(OverlayPart::Hud).into();
        ui::panel(canvas, (1.0, 0.0), &self.hud.iter().map(|line| (line, color)).collect::<Vec<_>>());
        ui::footer(
            canvas,
            [self.name.key_help(), KEY_HELP],
            &format!("{} colliders", self.scene.world().0.len()),
        );
        Ok(())
    }

    /// The measurements and the scene's tally, one to a line.
    pub fn report(&self) -> String {
        let per_frame = |name: &str, series: &Series, decimals: usize| {
            let (mean, peak) = (series.total / self.frames.max(1) as f64, series.peak);
            format!("{name}: {mean:.decimals$} mean, {peak:.decimals$} peak\n")
        };
        let mut report = format!("scene: {}\nframes: {}\n", self.name.words().0, self.frames);
        report += &per_frame("colliders", &self.colliders, 0);
        report += &per_frame("hits per frame", &self.hits, 1);
        report += &per_frame("ms per frame, without drawing", &self.milliseconds, 3);
        report.extend(self.scene.tally().iter().map(|(name, count)| format!("{name}: {count}\n")));
        report
    }

    fn shaken_eye(&self) -> Result<Eye> {
        let eye = self.scene.eye()?;
        Ok(Eye { center: eye.center + self.effects.shake.offset() / eye.zoom, ..eye })
    }
}
