//! A scene being played: its measurements, and what is drawn over it.

use std::time::Instant;

use anyhow::Result;
use hitkit::Vec2;

use crate::canvas::{Canvas, HEIGHT, WIDTH};
use crate::image::{faded, rgb};
use crate::input::Input;
use crate::overlay;
use crate::scenes::Scene;

/// One quantity, measured every frame.
#[derive(Default)]
struct Series {
    total: f64,
    peak: f64,
    /// An average over the last few frames, steady enough to read on screen.
    recent: f64,
}

impl Series {
    fn record(&mut self, value: f64) {
        self.recent = if self.total == 0.0 { value } else { self.recent * 0.9 + value * 0.1 };
        self.total += value;
        self.peak = self.peak.max(value);
    }
}

/// A scene, and what it has cost so far.
pub struct Game {
    scene: Box<dyn Scene>,
    /// Whether colliders are outlined.
    pub outlines: bool,
    frames: u64,
    colliders: Series,
    hits: Series,
    milliseconds: Series,
}

impl Game {
    pub fn new(scene: Box<dyn Scene>, outlines: bool) -> Self {
        let (colliders, hits, milliseconds) = Default::default();
        Self { scene, outlines, frames: 0, colliders, hits, milliseconds }
    }

    /// Plays one frame of `dt` seconds, by the scene's script if there is no `input`.
    pub fn update(&mut self, input: Option<Input>, dt: f64) -> Result<()> {
        let input = input.unwrap_or_else(|| self.scene.script());
        let start = Instant::now();
        self.scene.update(input, dt)?;
        self.milliseconds.record(start.elapsed().as_secs_f64() * 1000.0);
        let stats = self.scene.world().stats();
        self.colliders.record(stats.colliders as f64);
        self.hits.record(stats.hits as f64);
        self.frames += 1;
        Ok(())
    }

    /// What a frame has lately cost, without drawing.
    pub fn recent_milliseconds(&self) -> f64 {
        self.milliseconds.recent
    }

    /// Draws the scene, the outlines if they are on, and a footer of keys and counts that ends with `note`.
    pub fn draw(&self, canvas: &mut dyn Canvas, note: &str) -> Result<()> {
        self.scene.draw(canvas)?;
        if self.outlines {
            // Dimmed, the art does not compete with the outlines.
            canvas.rect(Vec2::ZERO, Vec2::new(WIDTH, HEIGHT), faded(rgb(0), 0.4));
            overlay::draw(self.scene.world(), canvas)?;
        }
        let keys = format!("{}   F3 outlines   ESC quit", self.scene.key_help());
        let stats = self.scene.world().stats();
        let counts = format!("{:<4} colliders   {:3} hits   {note}", stats.colliders, stats.hits);
        canvas.rect(Vec2::new(0.0, HEIGHT - 48.0), Vec2::new(WIDTH, 48.0), faded(rgb(0x060612), 0.85));
        canvas.text(&counts, Vec2::new(16.0, HEIGHT - 42.0), rgb(0x7fd6a0));
        canvas.text(&keys, Vec2::new(16.0, HEIGHT - 21.0), rgb(0x8f97bd));
        Ok(())
    }

    /// The measurements and the scene's tally, one to a line.
    pub fn report(&self) -> String {
        let per_frame = |name: &str, series: &Series, decimals: usize| {
            let (mean, peak) = (series.total / self.frames.max(1) as f64, series.peak);
            format!("{name}: {mean:.decimals$} mean, {peak:.decimals$} peak\n")
        };
        let mut report = format!("frames: {}\n", self.frames);
        report += &per_frame("colliders", &self.colliders, 0);
        report += &per_frame("hits per frame", &self.hits, 0);
        report += &per_frame("ms per frame, without drawing", &self.milliseconds, 3);
        report.extend(self.scene.tally().iter().map(|(name, count)| format!("{name}: {count}\n")));
        report
    }
}
