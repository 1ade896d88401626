//! Decides whether two answers differ by more than rounding, with plain `f64` geometry of its own.

use hitkit::ColliderId;

use crate::Result;

pub type Point = [f64; 2];

/// How far, in pixels, `f32` can misjudge a gap between shapes whose coordinates reach `magnitude`.
///
/// Each of two positions is rounded by up to half an epsilon on each axis, and once more when a size is
/// added. That is 0.001 px at 4,000 and 1.2 px at 5,000,000.
pub fn f32_slack(magnitude: f64) -> f64 {
    2.0 * f64::from(f32::EPSILON) * magnitude
}

/// Two things by their order of adding, the lower first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(pub u32, pub u32);

impl From<(u32, u32)> for Pair {
    fn from((a, b): (u32, u32)) -> Self {
        Self(a.min(b), a.max(b))
    }
}

impl From<(ColliderId, ColliderId)> for Pair {
    fn from((a, b): (ColliderId, ColliderId)) -> Self {
        (a.index() as u32, b.index() as u32).into()
    }
}

/// The lists may be in any order. A pair that only one has must be within rounding of touching:
/// `gap_and_slack` gives its gap, negative for an overlap, and how much of that is forgiven.
pub fn same_pairs(
    ours: &[Pair],
    theirs: &[Pair],
    gap_and_slack: impl Fn(usize, usize) -> (f64, f64),
) -> Result {
    const WHO: [&str; 2] = ["hitkit", "the peer"];
    let mut all: Vec<_> =
        ours.iter().map(|&pair| (pair, 0)).chain(theirs.iter().map(|&pair| (pair, 1))).collect();
    all.sort_unstable();
    for reports in all.chunk_by(|a, b| a.0 == b.0) {
        match *reports {
            [(_, 0), (_, 1)] => {}
            [(pair, who)] => {
                let (gap, slack) = gap_and_slack(pair.0 as usize, pair.1 as usize);
                if !within(gap, slack) {
                    let who = WHO[who];
                    return Err(
                        format!("only {who} has {pair:?}, with a gap of {gap} px (±{slack:.1e})").into()
                    );
                }
            }
            _ => {
                let (pair, who) = reports[1];
                return Err(format!("{} has {pair:?} more than once", WHO[who]).into());
            }
        }
    }
    Ok(())
}

/// For answers with one item a query. `judge` gets the query's number, hitkit's item and the peer's.
pub fn each<T: Copy + std::fmt::Debug>(
    ours: &[T],
    theirs: &[T],
    judge: impl Fn(usize, T, T) -> bool,
) -> Result {
    if ours.len() != theirs.len() {
        return Err(format!("{} answers against {}", ours.len(), theirs.len()).into());
    }
    match (0..ours.len()).find(|&i| !judge(i, ours[i], theirs[i])) {
        Some(i) => Err(format!("query {i} gives {:?} against {:?}", ours[i], theirs[i]).into()),
        None => Ok(()),
    }
}

/// False for NaN.
pub fn within(value: f64, slack: f64) -> bool {
    value.abs() <= slack
}

/// Whether a cast's time, `None` for a miss, lies between those against a slightly grown and a slightly
/// shrunk obstacle. Unlike a fixed tolerance on time, this holds for casts that graze.
pub fn between(time: Option<f64>, grown: Option<f64>, shrunk: Option<f64>) -> bool {
    let or_never = |time: Option<f64>| time.unwrap_or(f64::INFINITY);
    (or_never(grown)..=or_never(shrunk)).contains(&or_never(time))
}

/// When a point that moves from `start` by `motion` is first in the box, as a fraction of the motion.
pub fn ray_enters_box(start: Point, motion: Point, min: Point, max: Point) -> Option<f64> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let [a, b] = [min, max].map(|corner| (corner[axis] - start[axis]) / motion[axis]);
        enter = enter.max(a.min(b));
        leave = leave.min(a.max(b));
    }
    (enter <= leave).then_some(enter)
}

/// The same for a disc.
pub fn ray_enters_disc(start: Point, motion: Point, centre: Point, radius: f64) -> Option<f64> {
    let from = [start[0] - centre[0], start[1] - centre[1]];
    let (a, b, c) = (dot(motion, motion), dot(from, motion), dot(from, from) - radius * radius);
    let time = if c <= 0.0 { 0.0 } else { (-b - (b * b - a * c).sqrt()) / a };
    (0.0..=1.0).contains(&time).then_some(time)
}

/// The widest gap along any edge normal of two convex polygons: minus the depth when they overlap.
pub fn polygon_gap(a: &[Point], b: &[Point]) -> f64 {
    let gaps = [a, b].into_iter().flat_map(|polygon| {
        polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(p, q)| {
            let length = (q[0] - p[0]).hypot(q[1] - p[1]);
            let normal = [(q[1] - p[1]) / length, (p[0] - q[0]) / length];
            gap_along(normal, a, b).max(gap_along(normal, b, a))
        })
    });
    gaps.fold(f64::NEG_INFINITY, f64::max)
}

/// How far all of `a` lies beyond all of `b` in a unit direction.
pub fn gap_along(direction: Point, a: &[Point], b: &[Point]) -> f64 {
    let a_begins = a.iter().map(|&p| dot(p, direction)).fold(f64::INFINITY, f64::min);
    let b_ends = b.iter().map(|&p| dot(p, direction)).fold(f64::NEG_INFINITY, f64::max);
    a_begins - b_ends
}

/// Turns a local point by `angle`, then moves it to `position`.
pub fn place([x, y]: Point, position: Point, angle: f64) -> Point {
    let (sin, cos) = angle.sin_cos();
    [position[0] + cos * x - sin * y, position[1] + sin * x + cos * y]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOTH: [Pair; 2] = [Pair(0, 1), Pair(2, 3)];

    #[test]
    fn pairs_may_come_in_any_order() {
        assert!(same_pairs(&BOTH, &[(3, 2).into(), (1, 0).into()], |_, _| (-5.0, 0.1)).is_ok());
    }

    #[test]
    fn a_lone_pair_is_forgiven_only_near_touching() {
        for (gap, forgiven) in [(0.05, true), (-0.05, true), (0.2, false), (-0.2, false), (f64::NAN, false)] {
            assert_eq!(same_pairs(&BOTH, &BOTH[..1], |_, _| (gap, 0.1)).is_ok(), forgiven);
            assert_eq!(same_pairs(&BOTH[..1], &BOTH, |_, _| (gap, 0.1)).is_ok(), forgiven);
        }
    }

    #[test]
    fn a_repeated_pair_is_refused() {
        assert!(same_pairs(&[Pair(0, 1); 2], &[], |_, _| (0.0, 0.1)).is_err());
        assert!(same_pairs(&[Pair(0, 1)], &[Pair(0, 1); 2], |_, _| (0.0, 0.1)).is_err());
    }

    #[test]
    fn a_graze_may_hit_or_miss_but_a_plain_hit_may_not_be_missed() {
        assert!(between(None, Some(0.4), None) && between(Some(0.5), Some(0.4), None));
        assert!(!between(None, Some(0.4), Some(0.6)) && !between(Some(0.3), Some(0.4), Some(0.6)));
        assert!(!between(Some(0.5), None, None));
    }

    #[test]
    fn rays_enter_boxes_and_discs_at_the_near_side() {
        assert_eq!(ray_enters_box([0.0, 1.0], [8.0, 0.0], [2.0, 0.0], [4.0, 2.0]), Some(0.25));
        assert_eq!(ray_enters_box([0.0, 3.0], [8.0, 0.0], [2.0, 0.0], [4.0, 2.0]), None);
        assert_eq!(ray_enters_disc([0.0, 0.0], [8.0, 0.0], [3.0, 0.0], 1.0), Some(0.25));
        assert_eq!(ray_enters_disc([0.0, 2.0], [8.0, 0.0], [3.0, 0.0], 1.0), None);
    }

    #[test]
    fn the_gap_of_overlapping_polygons_is_minus_their_depth() {
        let square = |x: f64| [[x, 0.0], [x + 4.0, 0.0], [x + 4.0, 4.0], [x, 4.0]];
        assert_eq!(polygon_gap(&square(0.0), &square(3.0)), -1.0);
        assert_eq!(polygon_gap(&square(6.0), &square(0.0)), 2.0);
    }
}
