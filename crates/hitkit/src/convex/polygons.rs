//! The fast path for two sharp polygons of few sides: every side against every corner.
//!
//! That is more arithmetic than walking their difference, but it has no branches, and the compiler does several
//! lanes at a time. Each lane is worked out alone and lanes are only compared, so their width changes no bit.

use std::hint::select_unpredictable as select;

use fearless_simd::{Level, dispatch};

use super::{Convex, Overlap, Quick, Span, Strike, outline};
use crate::limits::TOLERANCE;
use crate::math::{Transform, Vec2, max, min};

/// The most sides that a polygon may have.
pub(super) const LANES: usize = 8;

/// The contact of two polygons, in the frame of the second. `at` is where the first is.
pub(crate) fn polygon_overlap(a: &Convex, at: &Transform, b: &Convex) -> Quick<Overlap> {
    dispatch!(Level::new(), _simd => Polygons::new(a, at, b).overlap())
}

/// The same for a sweep of the first.
pub(crate) fn polygon_strike(a: &Convex, at: &Transform, b: &Convex, motion: Vec2) -> Quick<Strike> {
    dispatch!(Level::new(), _simd => Polygons::new(a, at, b).strike(motion))
}

type Lanes = [f64; LANES];

#[inline(always)]
fn lanes(lane: impl Fn(usize) -> f64) -> Lanes {
    let mut all = [0.0; LANES];
    for (index, one) in all.iter_mut().enumerate() {
        *one = lane(index);
    }
    all
}

/// Halves the lanes down to one.
#[inline(always)]
fn reduce(all: Lanes, join: impl Fn(f64, f64) -> f64) -> f64 {
    let four = [join(all[0], all[4]), join(all[1], all[5]), join(all[2], all[6]), join(all[3], all[7])];
    join(join(four[0], four[2]), join(four[1], four[3]))
}

/// A bit for each lane.
#[inline(always)]
fn those(is_chosen: impl Fn(usize) -> bool) -> u32 {
    (0..LANES).fold(0, |bits, index| bits | u32::from(is_chosen(index)) << index)
}

#[derive(Clone, Copy)]
struct Vectors {
    x: Lanes,
    y: Lanes,
}

impl Vectors {
    #[inline(always)]
    fn new(vector: impl Fn(usize) -> Vec2) -> Self {
        Self { x: lanes(|index| vector(index).x), y: lanes(|index| vector(index).y) }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Vec2 {
        Vec2::new(self.x[index], self.y[index])
    }

    #[inline(always)]
    fn along(&self, direction: Vec2) -> Lanes {
        lanes(|index| self.get(index).dot(direction))
    }
}

/// The lanes past its last corner repeat that one.
struct Polygon {
    points: Vectors,
    normals: Vectors,
    len: usize,
}

impl Polygon {
    #[inline(always)]
    fn new(convex: &Convex) -> Self {
        let len = convex.corners.len();
        let corner = |index: usize| &convex.corners[index.min(len - 1)];
        Self {
            points: Vectors::new(|index| corner(index).point),
            normals: Vectors::new(|index| corner(index).normal),
            len,
        }
    }

    #[inline(always)]
    fn placed(&self, at: &Transform) -> Self {
        Self {
            points: Vectors::new(|index| at.apply(self.points.get(index))),
            normals: Vectors::new(|index| at.rotation.apply(self.normals.get(index))),
            len: self.len,
        }
    }

    /// How far `point` is behind each side.
    #[inline(always)]
    fn rooms(&self, point: Vec2) -> Lanes {
        let heights = lanes(|index| self.normals.get(index).dot(self.points.get(index)));
        lanes(|index| heights[index] - self.normals.get(index).dot(point))
    }

    /// How far `other` reaches behind each side.
    #[inline(always)]
    fn depths(&self, other: &Self) -> Lanes {
        let mut lowest = [f64::INFINITY; LANES];
        for corner in 0..other.len.min(LANES) {
            let heights = self.normals.along(other.points.get(corner));
            lowest = lanes(|index| min(lowest[index], heights[index]));
        }
        lanes(|index| self.normals.get(index).dot(self.points.get(index)) - lowest[index])
    }

    /// How far it reaches along `direction`, and the range along `tangent` of the corners that reach that far.
    #[inline(always)]
    fn extreme(&self, direction: Vec2, tangent: Vec2) -> (f64, Span) {
        let (heights, places) = (self.points.along(direction), self.points.along(tangent));
        let reach = reduce(heights, max);
        let or =
            |other: f64| lanes(|index| select(heights[index] >= reach - TOLERANCE, places[index], other));
        (reach, Span { enter: reduce(or(f64::INFINITY), min), exit: reduce(or(f64::NEG_INFINITY), max) })
    }
}

/// The stretch of `t` in which each `t * rate` is below its `room`. Lanes with no rate are left out.
#[inline(always)]
fn within(rates: &Lanes, rooms: &Lanes) -> (Lanes, f64) {
    let times = lanes(|index| rooms[index] / rates[index]);
    let exits = lanes(|index| select(rates[index] > 0.0, times[index], f64::INFINITY));
    (lanes(|index| select(rates[index] < 0.0, times[index], f64::NEG_INFINITY)), reduce(exits, min))
}

/// Two polygons in the frame of the second. Their sides are numbered as bits: the second's, then the first's.
struct Polygons {
    a: Polygon,
    b: Polygon,
}

impl Polygons {
    #[inline(always)]
    fn new(a: &Convex, at: &Transform, b: &Convex) -> Self {
        Self { a: Polygon::new(a).placed(at), b: Polygon::new(b) }
    }

    #[inline(always)]
    fn sides(&self, of_b: impl Fn(usize) -> bool, of_a: impl Fn(usize) -> bool) -> u32 {
        let real = |polygon: &Polygon| (1 << polygon.len) - 1;
        (those(of_b) & real(&self.b)) | (those(of_a) & real(&self.a)) << LANES
    }

    /// The normal of the first of these sides, pointing toward the first polygon.
    #[inline(always)]
    fn normal(&self, sides: u32) -> Vec2 {
        let side = sides.trailing_zeros() as usize;
        let (polygon, sign) = select(side < LANES, (&self.b, 1.0), (&self.a, -1.0));
        polygon.normals.get(side % LANES) * sign
    }

    #[inline(always)]
    fn overlap(&self) -> Quick<Overlap> {
        let (a, b) = (&self.a, &self.b);
        let in_b = b.depths(a);
        if let Some(Quick::<()>::Apart) = Quick::unless_deep(reduce(in_b, min)) {
            return Quick::Apart;
        }
        let in_a = a.depths(b);
        let depth = min(reduce(in_b, min), reduce(in_a, min));
        if let Some(answer) = Quick::unless_deep(depth) {
            return answer;
        }
        let mut sides = self.sides(|index| in_b[index] == depth, |index| in_a[index] == depth);
        let mut normal = self.normal(sides);
        while sides & (sides - 1) != 0 {
            sides &= sides - 1;
            if outline::preferred(self.normal(sides), normal) {
                normal = self.normal(sides);
            }
        }

        let (start, tangent) = (normal * (reduce(b.points.along(normal), max) - depth * 0.5), normal.perp());
        let (rooms_a, rooms_b) = (a.rooms(start), b.rooms(start));
        let (rates_a, rates_b) = (a.normals.along(tangent), b.normals.along(tangent));
        let ((enters_a, exit_a), (enters_b, exit_b)) =
            (within(&rates_a, &rooms_a), within(&rates_b, &rooms_b));
        let middle = (max(reduce(enters_a, max), reduce(enters_b, max)) + min(exit_a, exit_b)) * 0.5;
        let spare = |polygon: &Polygon, rooms: &Lanes, rates: &Lanes| {
            let facing = polygon.normals.along(normal);
            reduce(
                lanes(|index| rooms[index] - rates[index] * middle - facing[index].abs() * depth * 0.25),
                min,
            )
        };
        if min(spare(a, &rooms_a, &rates_a), spare(b, &rooms_b, &rates_b)) >= 0.0 {
            Quick::Found(Overlap { normal, depth, point: start + tangent * middle })
        } else {
            Quick::Unsure
        }
    }

    #[inline(always)]
    fn strike(&self, motion: Vec2) -> Quick<Strike> {
        let (a, b) = (&self.a, &self.b);
        let (aside_a, aside_b) = (a.points.along(motion.perp()), b.points.along(motion.perp()));
        if (reduce(aside_a, min) > reduce(aside_b, max)) | (reduce(aside_b, min) > reduce(aside_a, max)) {
            return Quick::Apart;
        }
        let (in_a, in_b) = (a.depths(b), b.depths(a));
        let (rates_a, rates_b) = (a.normals.along(-motion), b.normals.along(motion));
        let deeper = |rooms: &Lanes| lanes(|index| rooms[index] - TOLERANCE);
        let (deep_a, deep_b) = (within(&rates_a, &deeper(&in_a)), within(&rates_b, &deeper(&in_b)));
        let (overlap_time, exit) =
            (max(reduce(deep_a.0, max), reduce(deep_b.0, max)), min(deep_a.1, deep_b.1));
        let enter = max(reduce(within(&rates_a, &in_a).0, max), reduce(within(&rates_b, &in_b).0, max));
        let shut = |rates: &Lanes, rooms: &Lanes| {
            reduce(lanes(|index| select(rates[index] == 0.0, rooms[index], f64::INFINITY)), min) <= TOLERANCE
        };
        if (overlap_time >= exit)
            | (exit <= 0.0)
            | (enter > 1.0)
            | shut(&rates_a, &in_a)
            | shut(&rates_b, &in_b)
        {
            return Quick::Apart;
        }
        let time = max(enter, 0.0);
        let is_met = |deep: f64, rate: f64, room: f64| {
            (deep == overlap_time) | ((rate < 0.0) & (room - rate * time <= 2.0 * TOLERANCE))
        };
        let sides = self.sides(
            |index| is_met(deep_b.0[index], rates_b[index], in_b[index]),
            |index| is_met(deep_a.0[index], rates_a[index], in_a[index]),
        );
        // A start inside, a corner on a corner, or a face on a face.
        if overlap_time < 0.0 || !sides.is_power_of_two() {
            return Quick::Unsure;
        }
        let (normal, shift) = (self.normal(sides), motion * time);
        let tangent = normal.perp();
        let ((_, front), (height, face)) = (a.extreme(-normal, tangent), b.extreme(normal, tangent));
        let front = Span { enter: front.enter + tangent.dot(shift), exit: front.exit + tangent.dot(shift) };
        Quick::Found(Strike {
            time,
            overlap_time,
            normal,
            point: tangent * front.and(face).middle() + normal * height,
        })
    }
}
