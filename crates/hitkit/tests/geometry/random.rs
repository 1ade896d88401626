//! Random shapes of every kind, each with its model for the oracle.

use std::f64::consts::{FRAC_PI_2, TAU};

use hitkit::{Part, Pose, Shape, TileKind, Vec2};

use crate::kit::mask_of;
use crate::oracle::{Blob, Model};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Circle,
    Rect,
    RoundedRect,
    Capsule,
    Segment,
    Convex,
    ManySided,
    Ellipse,
    Concave,
    Holed,
    Polyline,
    Compound,
    Tiles,
    Pixels,
}

impl Kind {
    pub const ALL: [Self; 14] = {
        use Kind::*;
        [
            Circle,
            Rect,
            RoundedRect,
            Capsule,
            Segment,
            Convex,
            ManySided,
            Ellipse,
            Concave,
            Holed,
            Polyline,
            Compound,
            Tiles,
            Pixels,
        ]
    };
}

/// A placed shape, and its model in the world's coordinates.
#[derive(Debug)]
pub struct Sample {
    pub shape: Shape,
    pub pose: Pose,
    pub model: Model,
}

/// Runs a property on `count` seeds, or more if `HITKIT_SEEDS` says so.
pub fn for_seeds(count: u64, property: impl Fn(&mut Dice) -> Result<(), String>) {
    let count = count * std::env::var("HITKIT_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    let run = |seed| property(&mut Dice::new(seed)).err().map(|fault| format!("seed {seed}: {fault}"));
    let faults: Vec<String> = (0..count).filter_map(run).collect();
    assert!(
        faults.is_empty(),
        "{} of {count} failed\n{}",
        faults.len(),
        faults[..faults.len().min(8)].join("\n")
    );
}

pub struct Dice {
    pub rng: fastrand::Rng,
    /// Whole numbers and quarter turns only, so that edges, corners and motions coincide all the time.
    pub snapped: bool,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), snapped: seed % 2 == 1 }
    }

    pub fn number(&mut self, low: i32, high: i32) -> f64 {
        if self.snapped {
            self.rng.i32(low..=high).into()
        } else {
            f64::from(low) + self.rng.f64() * f64::from(high - low)
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub fn point(&mut self, reach: i32) -> Vec2 {
        Vec2::new(self.number(-reach, reach), self.number(-reach, reach))
    }

    /// Never zero, and often along an axis or a diagonal.
    pub fn step(&mut self, reach: i32) -> Vec2 {
        let (free, length) = (self.point(reach), self.number(1, reach) * self.pick(&[-1.0, 1.0]));
        let step = self.pick(&[(length, 0.0), (0.0, length), (length, length), (length, -length)]).into();
        if free == Vec2::ZERO || self.rng.u8(..4) < if self.snapped { 3 } else { 1 } { step } else { free }
    }

    pub fn angle(&mut self) -> f64 {
        if self.snapped || self.rng.u8(..3) == 0 {
            self.pick(&[0.0, 0.0, 1.0, 2.0, -1.0]) * FRAC_PI_2
        } else {
            self.rng.f64() * TAU
        }
    }

    /// Compound kinds come more often, since more can go wrong with them.
    pub fn any(&mut self, spread: i32) -> Sample {
        let kinds = if self.rng.bool() { &Kind::ALL[..] } else { &Kind::ALL[8..] };
        let kind = self.pick(kinds);
        self.sample(kind, spread)
    }

    /// With some part of it within `spread` of the origin.
    pub fn sample(&mut self, kind: Kind, spread: i32) -> Sample {
        let (shape, model) = self.transformed(kind);
        let (angle, anchor) = (self.angle(), &model.0[self.rng.usize(..model.0.len())].points);
        let center = anchor[0].lerp(anchor[anchor.len() / 2], 0.5);
        let pose = Pose::new(
            self.point(spread) - Vec2::new(center.x.round(), center.y.round()).rotated(angle),
            angle,
        );
        Sample { model: model.placed(pose), shape, pose }
    }

    fn transformed(&mut self, kind: Kind) -> (Shape, Model) {
        let (shape, model) = self.shape(kind);
        if self.rng.bool() {
            return (shape, model);
        }
        let mut factor =
            || if self.snapped { self.pick(&[0.5, 1.0, 2.0]) } else { 0.4 + self.rng.f64() * 1.4 };
        let sx = factor();
        let sy = if model.0.iter().any(|blob| blob.radius > 0.0) { sx } else { factor() };
        let (sx, sy, shift) = (sx * self.pick(&[-1.0, 1.0]), sy * self.pick(&[-1.0, 1.0]), self.point(6));
        let moved = |blob: &Blob| Blob {
            radius: blob.radius * sx.abs(),
            ..blob.map(|p| Vec2::new(p.x * sx, p.y * sy) + shift)
        };
        (
            shape.scaled(sx, sy).unwrap().translated(shift.x, shift.y).unwrap(),
            Model(model.0.iter().map(moved).collect()),
        )
    }

    fn shape(&mut self, kind: Kind) -> (Shape, Model) {
        let (width, height, radius) = (self.number(2, 16), self.number(2, 16), self.number(1, 7));
        let p = self.point(5);
        let q = p + self.step(14);
        let (shape, blobs) = match kind {
            Kind::Circle => (Shape::circle(radius), vec![Blob::new([Vec2::ZERO], radius)]),
            Kind::Rect => (Shape::rect(width, height), vec![Blob::rect(0.0, 0.0, width, height)]),
            Kind::RoundedRect => {
                let r = radius.min(width.min(height) / 2.0);
                let core = Blob::rect(r, r, width - 2.0 * r, height - 2.0 * r);
                (Shape::rounded_rect(width, height, radius), vec![Blob { radius: r, ..core }])
            }
            Kind::Capsule => (Shape::capsule(p, q, radius), vec![Blob::new([p, q], radius)]),
            Kind::Segment => (Shape::segment(p, q), vec![Blob::new([p, q], 0.0)]),
            Kind::Convex => {
                let more: Vec<Vec2> = (0..self.rng.usize(..5)).map(|_| self.point(9)).collect();
                let blob = Blob::new(
                    [p, p + Vec2::new(width, 0.0), p + Vec2::new(radius, height)].iter().chain(&more),
                    0.0,
                );
                (Shape::polygon(&blob.points), vec![blob])
            }
            Kind::ManySided => {
                let count = self.pick(&[33, 40, 47, 64, 132]);
                let corner = |i| Vec2::from_angle(TAU * f64::from(i) / f64::from(count)) * (radius + 3.0);
                (Shape::polygon((0..count).map(corner)), vec![Blob::new((0..count).map(corner), 0.0)])
            }
            Kind::Ellipse => {
                // How near this polygon is to the curve has a test of its own.
                let shape = Shape::ellipse(radius, radius + height / 2.0).unwrap();
                (Ok(shape.clone()), vec![Blob::new(&shape.outlines().unwrap()[0], 0.0)])
            }
            Kind::Concave | Kind::Holed => return self.star(kind == Kind::Holed),
            Kind::Polyline => {
                let mut points = vec![p];
                (0..self.rng.usize(2..6)).for_each(|i| points.push(points[i] + self.step(10)));
                let segment =
                    |(ends, i): (&[Vec2], u32)| Blob { part: Some(Part::Index(i)), ..Blob::new(ends, 0.0) };
                (Shape::polyline(&points), points.windows(2).zip(0..).map(segment).collect())
            }
            Kind::Compound => return self.compound(),
            Kind::Tiles => return self.tiles(),
            Kind::Pixels => {
                let (columns, rows, fill) = (self.rng.u32(1..10), self.rng.u32(1..10), self.pick(&[2, 5, 8]));
                // Some straddle the joins between words and between blocks.
                let skip = self.pick(&[0, 0, 60]);
                let mask = mask_of(columns + skip as u32, rows + skip as u32, |x, y| {
                    (x, y) == (skip, skip) || (x.min(y) >= skip && self.rng.u8(..10) < fill)
                });
                let pixel = |(x, y): (i32, i32)| Blob::rect((x - skip).into(), (y - skip).into(), 1.0, 1.0);
                let (shape, back) = (Shape::pixels(&mask), f64::from(-skip));
                (shape.translated(back, back), mask.pixels().map(pixel).collect())
            }
        };
        (shape.unwrap(), Model(blobs))
    }

    /// Sectors around the origin, each convex, between a hole and an outline.
    fn star(&mut self, holed: bool) -> (Shape, Model) {
        let (mut inner, mut outer) = (Vec::new(), Vec::new());
        for spoke in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let spoke = Vec2::new(spoke.0.into(), spoke.1.into());
            let near = if holed { self.number(1, 6) } else { 0.0 };
            inner.push(spoke * near);
            outer.push(spoke * (near + self.number(1, 8)));
        }
        let sector = |i: usize| Blob::new([inner[i], outer[i], outer[(i + 1) % 8], inner[(i + 1) % 8]], 0.0);
        let model = Model((0..8).map(sector).collect());
        if self.rng.bool() {
            outer.reverse();
        }
        (Shape::polygon_with_holes(outer, holed.then_some(inner)).unwrap(), model)
    }

    fn compound(&mut self) -> (Shape, Model) {
        let (mut members, mut blobs) = (Vec::new(), Vec::new());
        for index in 0..self.rng.u32(1..4) {
            let (kind, shift) = (self.pick(&Kind::ALL), self.point(7));
            let (shape, model) = self.shape(kind);
            members.push(shape.translated(shift.x, shift.y).unwrap());
            blobs.extend(
                model.0.iter().map(|blob| Blob { part: Some(Part::Index(index)), ..blob.map(|p| p + shift) }),
            );
        }
        (Shape::compound(members).unwrap(), Model(blobs))
    }

    /// Full tiles, slopes, half tiles and a shape that sticks out of its cell.
    fn tiles(&mut self) -> (Shape, Model) {
        let (w, h) = (self.number(2, 7), self.number(2, 7));
        let blobs = [
            Blob::rect(0.0, 0.0, w, h),
            Blob::new([(0.0, h), (w, 0.0), (w, h)], 0.0),
            Blob::rect(0.0, h / 2.0, w, h / 2.0),
            Blob::new([(0.0, h), (1.0, -2.0), (w + 1.0, h)], 0.0),
        ];
        let kinds =
            [2, 3, 4].map(|n| (n, TileKind::shaped(&Shape::polygon(&blobs[n as usize - 1].points).unwrap())));
        let mut rows = vec![vec![0; self.rng.usize(1..6)]; self.rng.usize(1..6)];
        let mut model = Model::default();
        for (numbers, row) in rows.iter_mut().zip(0..) {
            for (number, column) in numbers.iter_mut().zip(0..) {
                *number = self.pick(&[0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 4]).max(u32::from(model.0.is_empty()));
                let corner = Vec2::new(f64::from(column) * w, f64::from(row) * h);
                let tile = number.checked_sub(1).map(|index| blobs[index as usize].map(|p| p + corner));
                model.0.extend(tile.map(|tile| Blob { part: Some(Part::Tile { column, row }), ..tile }));
            }
        }
        (Shape::tiles(&rows, (w, h), &kinds).unwrap(), model)
    }
}
