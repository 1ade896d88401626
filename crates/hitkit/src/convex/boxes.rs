//! The fast path for the contact of two turned boxes: four axes, in closed form.

use std::hint::select_unpredictable as select;

use super::{Convex, Overlap, Quick};
use crate::math::{Transform, Vec2, max, min};

/// Boxes whose sides are nearer to parallel than this, in radians, are left to the general path.
const PARALLEL: f64 = 1e-6;

/// One of the two, in the world's axes.
struct Turned {
    /// From its position.
    center: Vec2,
    x_axis: Vec2,
    half: Vec2,
    position: Vec2,
}

impl Turned {
    #[inline(always)]
    fn new(rect: &Convex, at: &Transform) -> Self {
        Self {
            center: at.rotation.apply(rect.core.center()),
            x_axis: at.rotation.x_axis(),
            half: rect.core.size() * 0.5,
            position: at.position,
        }
    }

    /// How deep `other` is along each of its axes. `apart` joins their centres, and `slant` is the size of the
    /// cosine and sine between them.
    #[inline(always)]
    fn depths(&self, other: &Self, apart: Vec2, slant: Vec2) -> Vec2 {
        let shadow = Vec2::new(other.half.dot(slant), other.half.x * slant.y + other.half.y * slant.x);
        self.half + shadow - Vec2::new(self.x_axis.dot(apart).abs(), self.x_axis.cross(apart).abs())
    }
}

/// In the world's coordinates. Swapping the boxes flips the normal exactly.
#[inline]
pub(crate) fn box_overlap(a: &Convex, at_a: &Transform, b: &Convex, at_b: &Transform) -> Quick<Overlap> {
    let (a, b) = (Turned::new(a, at_a), Turned::new(b, at_b));
    let apart = (a.position - b.position) + (a.center - b.center);
    let slant = Vec2::new(a.x_axis.dot(b.x_axis).abs(), a.x_axis.cross(b.x_axis).abs());
    let (along_a, along_b) = (a.depths(&b, apart, slant), b.depths(&a, apart, slant));
    let (in_a, in_b) = (min(along_a.x, along_a.y), min(along_b.x, along_b.y));
    let depth = min(in_a, in_b);
    if let Some(answer) = Quick::unless_deep(depth) {
        return answer;
    }
    // From here on all is seen from the box whose face is the way out: `out` of that face, and `along` it.
    let is_of_b = in_b < in_a;
    let (own, other, depths) =
        (select(is_of_b, &b, &a), select(is_of_b, &a, &b), select(is_of_b, along_b, along_a));
    let (sign, is_x) = (select(is_of_b, 1.0, -1.0), depths.x < depths.y);
    let (axis, half_out, half_along) =
        select(is_x, (own.x_axis, own.half.x, own.half.y), (own.x_axis.perp(), own.half.y, own.half.x));
    let height = axis.dot(apart) * sign;
    let out = axis * 1f64.copysign(height);
    let (along, level) = (out.perp(), half_out - depth * 0.5);
    let (aside, above) = (along.dot(apart) * sign, level - height.abs());

    // The chord of both at half the depth, measured from the centre of the other.
    let (cos, sin) = (other.x_axis.dot(out), other.x_axis.dot(along));
    let (per_cos, per_sin) = (1.0 / cos, 1.0 / sin);
    let middles = Vec2::new(-above * cos * per_sin, above * sin * per_cos);
    let reaches = other.half.scale(Vec2::new(per_sin.abs(), per_cos.abs()));
    let (from, to) = (middles - reaches, middles + reaches);
    let (from, to) =
        (max(max(from.x, from.y), -half_along - aside), min(min(to.x, to.y), half_along - aside));
    let (middle, quarter) = ((from + to) * 0.5, depth * 0.25);

    let is_tie =
        (in_a == in_b) | (depths.x == depths.y) | (height == 0.0) | (min(slant.x, slant.y) < PARALLEL);
    let is_central = (from <= to)
        & (level - quarter >= -half_out)
        & ((above * cos + middle * sin).abs() + quarter * cos.abs() <= other.half.x)
        & ((middle * cos - above * sin).abs() + quarter * sin.abs() <= other.half.y);
    if is_tie | !is_central {
        return Quick::Unsure;
    }
    let point = own.position + (own.center + out * level + along * (aside + middle));
    Quick::Found(Overlap { normal: out * sign, depth, point })
}
