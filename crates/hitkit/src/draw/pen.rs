//! Putting primitives into a list: cut to the screen, and on whole pixels where that makes renderers agree.

use super::{Color, DrawList, Lens};
use crate::math::{Aabb, Vec2, max};

/// Screen pixels from the start of one dash to the next, and the share of that which is drawn.
const DASH_PERIOD: f64 = 10.0;
const DASH_SHARE: f64 = 0.6;

#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: f64,
    pub dashed: bool,
}

impl Stroke {
    pub fn solid(color: Color, width: f64) -> Self {
        Self { color, width, dashed: false }
    }
}

/// Everything is in screen pixels.
pub(crate) struct Pen<'l> {
    list: &'l mut DrawList,
    screen: Aabb,
}

pub(super) fn corners(Aabb { min, max }: Aabb) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

impl<'l> Pen<'l> {
    pub fn new(list: &'l mut DrawList, lens: &Lens) -> Self {
        Self { list, screen: lens.screen() }
    }

    /// Rounding each edge keeps the translucent rects of one mask from showing seams.
    #[inline]
    pub fn rect(&mut self, rect: Aabb, color: Color) {
        let Some(Aabb { min, max }) = rect.intersection(self.screen) else { return };
        let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|edge| f64::floor(edge + 0.5));
        if left < right && top < bottom {
            self.list.push(DrawList::RECTS, color, [left, top, right - left, bottom - top]);
        }
    }

    /// Fills a box that is given in the coordinates of `lens`.
    #[inline]
    pub fn seen_box(&mut self, lens: &Lens, bounds: Aabb, color: Color) {
        if lens.is_upright() {
            self.rect(Aabb::between(lens.point(bounds.min), lens.point(bounds.max)), color);
        } else {
            self.polygon(&corners(bounds).map(|corner| lens.point(corner)), color);
        }
    }

    /// The points are those of a convex polygon.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) {
        let cut;
        let mut points = points;
        if Aabb::around(points.iter().copied()).union(self.screen) != self.screen {
            cut = cut_to(self.screen, points);
            points = &cut;
        }
        if points.len() >= 3 {
            self.list.push(DrawList::POLYGON, color, points.iter().flat_map(|point| [point.x, point.y]));
        }
    }

    /// Whether a circle is small enough to hand to a renderer whole.
    pub fn takes_circle(&self, radius: f64) -> bool {
        radius <= max(self.screen.size().x, self.screen.size().y)
    }

    fn shows(&self, center: Vec2, radius: f64) -> bool {
        (self.screen.nearest(center) - center).length_squared() <= radius * radius
    }

    pub fn disc(&mut self, center: Vec2, radius: f64, color: Color) {
        if self.shows(center, radius) {
            self.list.push(DrawList::DISCS, color, [center.x, center.y, radius]);
        }
    }

    /// It is never dashed.
    pub fn ring(&mut self, center: Vec2, radius: f64, Stroke { color, width, .. }: Stroke) {
        if width > 0.0 && self.shows(center, radius) {
            self.list.push(DrawList::RINGS, color, [center.x, center.y, radius, width]);
        }
    }

    /// `phase` is how far along its pattern a dashed line starts.
    pub fn line(&mut self, from: Vec2, to: Vec2, stroke: Stroke, phase: f64) {
        let (along, length) = (to - from, from.distance(to));
        let Some((enter, exit)) = self.screen.shifted(-from).clip(along, 0.0, 1.0) else { return };
        if length == 0.0 || stroke.width == 0.0 {
            return;
        }
        let (unit, from, to) = (along / length, from + along * enter, from + along * exit);
        if !stroke.dashed {
            // Square ends fill the corners between one line and the next.
            let cap = unit * (stroke.width * 0.5);
            return self.bar(from - cap, to + cap, stroke);
        }
        let periods = (phase + enter * length) / DASH_PERIOD;
        let (mut at, length) = ((periods.floor() - periods) * DASH_PERIOD, from.distance(to));
        while at < length {
            let (start, end) = (at.max(0.0), length.min(at + DASH_PERIOD * DASH_SHARE));
            if start < end {
                self.bar(from + unit * start, from + unit * end, stroke);
            }
            at += DASH_PERIOD;
        }
    }

    #[inline]
    fn bar(&mut self, from: Vec2, to: Vec2, Stroke { color, width, .. }: Stroke) {
        if from.x != to.x && from.y != to.y {
            return self.list.push(DrawList::LINES, color, [from.x, from.y, to.x, to.y, width]);
        }
        let half = max(width, 1.0) * 0.5;
        let across = if from.x == to.x { Vec2::new(half, 0.0) } else { Vec2::new(0.0, half) };
        self.rect(Aabb::between(from, to).plus(Aabb { min: -across, max: across }), color);
    }

    /// Lines from each point to the next, with one run of dashes.
    pub fn strip(&mut self, points: impl IntoIterator<Item = Vec2>, stroke: Stroke) {
        let mut phase = 0.0;
        points.into_iter().reduce(|from, to| {
            self.line(from, to, stroke, phase);
            phase += from.distance(to);
            to
        });
    }

    /// `direction` is a unit vector.
    pub fn arrow(&mut self, from: Vec2, direction: Vec2, length: f64, stroke: Stroke) {
        let (tip, barb) = (from + direction * length, direction * (length * 0.3));
        self.line(from, tip - barb, stroke, 0.0);
        self.polygon(&[tip, tip - barb + barb.perp() * 0.7, tip - barb - barb.perp() * 0.7], stroke.color);
    }
}

/// Cuts a convex polygon by each side of a box in turn.
fn cut_to(bounds: Aabb, points: &[Vec2]) -> Vec<Vec2> {
    let sides = corners(bounds);
    (0..4).fold(points.to_vec(), |points, side| {
        let depth = |point: Vec2| (sides[(side + 1) % 4] - sides[side]).cross(point - sides[side]);
        let mut kept = Vec::new();
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let (before, after) = (depth(from), depth(to));
            kept.extend((before >= 0.0).then_some(from));
            kept.extend(((before < 0.0) != (after < 0.0)).then(|| from.lerp(to, before / (before - after))));
        }
        kept
    })
}
