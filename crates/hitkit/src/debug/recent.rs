//! Sweep paths, and the lines to recent hits.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::style::{OverlayPart, Style};
use crate::draw::{Lens, Pen, Stroke};
use crate::math::{Aabb, Vec2};
use crate::world::World;
use crate::world::trace::{Blow, Leg, MAX_BLOWS, Trace, lock, push_bounded};

const FADE_SECONDS: f64 = 0.5;
/// The ring around a hit widens from one to the other as it fades.
const RING_RADII: (f64, f64) = (4.0, 12.0);

#[derive(Default)]
pub(super) struct Recent {
    trace: Option<Arc<Mutex<Trace>>>,
    legs: VecDeque<Leg>,
    /// Each with its age.
    blows: VecDeque<(Blow, f64)>,
}

impl Recent {
    /// Takes what the world has recorded, and asks it to go on within `region`.
    pub fn update(&mut self, world: &World, region: Aabb, dt: f64) {
        if world.watch(&mut self.trace) {
            self.legs.clear();
            self.blows.clear();
        }
        let Some(mut trace) = self.trace.as_deref().map(lock) else { return };
        trace.region = region;
        if dt > 0.0 || !trace.legs.is_empty() {
            self.legs.clear();
            std::mem::swap(&mut self.legs, &mut trace.legs);
        }
        self.blows.retain_mut(|(_, age)| {
            *age += dt;
            *age < FADE_SECONDS
        });
        trace.blows.drain(..).for_each(|blow| push_bounded(&mut self.blows, (blow, 0.0), MAX_BLOWS));
    }

    pub fn draw(&self, region: Aabb, style: &Style, lens: &Lens, pen: &mut Pen<'_>) {
        let is_seen = |from: Vec2, to: Vec2| region.shifted(-from).clip(to - from, 0.0, 1.0).is_some();
        if let Some(stroke) = style.stroke(OverlayPart::Paths, 1.0) {
            for leg in self.legs.iter().filter(|leg| is_seen(leg.from, leg.to)) {
                pen.line(lens.point(leg.from), lens.point(leg.to), stroke, 0.0);
            }
        }
        let Some(color) = style.color(OverlayPart::Hits) else { return };
        for (blow, age) in self.blows.iter().filter(|(blow, _)| is_seen(blow.from, blow.point)) {
            let (share, point) = (age / FADE_SECONDS, lens.point(blow.point));
            let stroke = Stroke::solid(color.faded(1.0 - share), 2.0);
            pen.line(lens.point(blow.from), point, stroke, 0.0);
            pen.ring(point, RING_RADII.0 + (RING_RADII.1 - RING_RADII.0) * share, stroke);
        }
    }
}
