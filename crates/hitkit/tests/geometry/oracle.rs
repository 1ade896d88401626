//! Slow, obvious geometry. A shape is a plain list of convex blobs, one for each pixel, tile or sector, and
//! every question is a point against every difference of two blobs.

use hitkit::{Part, Pose, Vec2};

/// Everything within `radius` of the hull of `points`.
#[derive(Clone, Debug)]
pub struct Blob {
    pub points: Vec<Vec2>,
    pub radius: f64,
    pub part: Option<Part>,
}

impl Blob {
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>, radius: f64) -> Self {
        Self { points: hull(points.into_iter().map(Into::into).collect()), radius, part: None }
    }

    pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], 0.0)
    }

    pub fn map(&self, change: impl Fn(Vec2) -> Vec2) -> Self {
        Self { part: self.part, ..Self::new(self.points.iter().map(|&point| change(point)), self.radius) }
    }

    pub fn is_thin(&self) -> bool {
        self.radius == 0.0 && self.points.len() < 3
    }

    /// Negative inside.
    pub fn distance(&self, point: Vec2) -> f64 {
        let (mut nearest, mut inside) = (f64::INFINITY, self.points.len() > 2);
        for (index, &from) in self.points.iter().enumerate() {
            let (edge, offset) = (self.points[(index + 1) % self.points.len()] - from, point - from);
            let along = if edge == Vec2::ZERO { 0.0 } else { offset.dot(edge) / edge.length_squared() };
            nearest = nearest.min((offset - edge * along.clamp(0.0, 1.0)).length_squared());
            inside &= edge.cross(offset) > 0.0 || edge.length_squared() < 1e-20;
        }
        (if inside { -nearest.sqrt() } else { nearest.sqrt() }) - self.radius
    }

    /// How far it reaches along a unit vector.
    pub fn reach(&self, direction: Vec2) -> f64 {
        self.points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max) + self.radius
    }

    /// When the way from `start` to `end` is deepest in, and its distance then. The distance is convex.
    pub fn deepest(&self, start: Vec2, end: Vec2) -> (f64, f64) {
        let distance = |t: f64| self.distance(start.lerp(end, t));
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..64 {
            let (a, b) = (low + (high - low) * 0.4, low + (high - low) * 0.6);
            if distance(a) <= distance(b) { high = b } else { low = a }
        }
        (low, distance(low))
    }

    /// The stretch of the way from `start` to `end` that is inside.
    pub fn stretch(&self, start: Vec2, end: Vec2) -> Option<(f64, f64)> {
        let (middle, distance) = self.deepest(start, end);
        let edge = |mut outside: f64| {
            let mut inside = middle;
            for _ in 0..48 {
                let t = inside.midpoint(outside);
                if self.distance(start.lerp(end, t)) < 0.0 { inside = t } else { outside = t }
            }
            inside
        };
        (distance < 0.0).then(|| (edge(0.0), edge(1.0)))
    }
}

/// Andrew's monotone chain.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    // Points that differ by rounding alone must not decide the order.
    let key = |point: &Vec2| ((point.x * 1e10).round() as i64, (point.y * 1e10).round() as i64);
    points.sort_by_key(key);
    points.dedup_by_key(|point| key(point));
    let chain = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).cross(point - b) <= 1e-12) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    let ring = [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat();
    if ring.is_empty() { points } else { ring }
}

/// A union of blobs.
#[derive(Clone, Debug, Default)]
pub struct Model(pub Vec<Blob>);

impl Model {
    pub fn placed(&self, pose: Pose) -> Self {
        let (x_axis, position) = (Vec2::from_angle(pose.angle()), pose.position());
        Self(self.0.iter().map(|blob| blob.map(|p| position + x_axis * p.x + x_axis.perp() * p.y)).collect())
    }

    /// The shifts that make `mover` meet this model.
    pub fn minus(&self, mover: &Self) -> Self {
        let difference = |b: &Blob, a: &Blob| {
            let points = b.points.iter().flat_map(|&q| a.points.iter().map(move |&p| q - p));
            Blob::new(points, a.radius + b.radius)
        };
        Self(self.0.iter().flat_map(|b| mover.0.iter().map(move |a| difference(b, a))).collect())
    }

    pub fn only(&self, part: Option<Part>) -> Self {
        Self(self.0.iter().filter(|blob| blob.part == part).cloned().collect())
    }

    pub fn has_thin(&self) -> bool {
        self.0.iter().any(Blob::is_thin)
    }

    /// The least of the blobs' distances.
    pub fn distance(&self, point: Vec2) -> f64 {
        self.0.iter().map(|blob| blob.distance(point)).fold(f64::INFINITY, f64::min)
    }

    /// The blobs that the way from `start` to `end` may come within a pixel of.
    pub fn beside(&self, start: Vec2, end: Vec2) -> impl Iterator<Item = &Blob> {
        let along = (end - start).try_normalize().unwrap_or(Vec2::new(1.0, 0.0));
        let axes = [along, -along, along.perp(), -along.perp()];
        let near = move |blob: &Blob, axis: Vec2| blob.reach(axis) + 1.0 > start.dot(axis).min(end.dot(axis));
        self.0.iter().filter(move |blob| axes.iter().all(|&axis| near(blob, axis)))
    }

    /// The least distance on the way from `start` to `end`, if that is under a pixel.
    pub fn closest(&self, start: Vec2, end: Vec2) -> f64 {
        self.beside(start, end).map(|blob| blob.deepest(start, end).1).fold(1.0, f64::min)
    }

    /// A point nearer to the origin than `radius` that is outside every blob, among those of a [`spiral`].
    pub fn free_point_within(&self, radius: f64) -> Option<Vec2> {
        let near: Vec<&Blob> = self.0.iter().filter(|blob| blob.distance(Vec2::ZERO) <= radius).collect();
        let mut last = 0;
        spiral(radius).find(|&point| {
            let mut from_last = (0..near.len()).map(|index| (index + last) % near.len());
            from_last.find(|&index| near[index].distance(point) < 1e-9).map(|index| last = index).is_none()
        })
    }
}

/// 700 points spread evenly over a disc, and 100 round its rim.
pub fn spiral(radius: f64) -> impl Iterator<Item = Vec2> {
    (0..800).map(f64::from).map(move |i| Vec2::from_angle(i * 2.4) * radius * (i / 700.0).min(1.0).sqrt())
}
