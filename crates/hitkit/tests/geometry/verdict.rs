//! Judging each query's answer by the oracle.

use hitkit::limits::TOLERANCE;
use hitkit::{Pose, Vec2, contact, contains, distance, overlaps, raycast, sweep};

use crate::oracle::Model;
use crate::random::Sample;

pub type Verdict = Result<(), String>;

/// What a few tolerances and the oracle's own searches may add up to.
const SLACK: f64 = 1e-5;

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
pub(crate) use ensure;

/// Two samples, which the library is shown `far` from where the oracle has them.
pub struct Scene {
    pub a: Sample,
    pub b: Sample,
    far: Vec2,
    /// The shifts of `a` that make it meet `b`.
    shifts: Model,
}

impl Scene {
    pub fn new(a: Sample, b: Sample, far: Vec2) -> Self {
        Self { shifts: b.model.minus(&a.model), a, b, far }
    }

    fn pose(&self, sample: &Sample, shift: Vec2) -> Pose {
        sample.pose.with_position(sample.pose.position() + self.far + shift)
    }

    fn poses(&self) -> (Pose, Pose) {
        (self.pose(&self.a, Vec2::ZERO), self.pose(&self.b, Vec2::ZERO))
    }

    fn overlaps_at(&self, shift: Vec2) -> bool {
        overlaps(&self.a.shape, self.pose(&self.a, shift), &self.b.shape, self.poses().1).unwrap()
    }

    /// A segment that touches may lie in a seam, which the oracle cannot see.
    fn has_thin(&self) -> bool {
        self.a.model.has_thin() || self.b.model.has_thin()
    }

    /// Adds the scene to a fault.
    pub fn explain(&self, verdict: Verdict) -> Verdict {
        let Self { a, b, far, .. } = self;
        verdict.map_err(|fault| {
            format!(
                "{fault}\n    {:?} at {:?}\n    {:?} at {:?}, far {far}",
                a.shape, a.pose, b.shape, b.pose
            )
        })
    }

    pub fn overlap_and_distance(&self) -> Verdict {
        let ((at_a, at_b), gap) = (self.poses(), self.shifts.distance(Vec2::ZERO));
        let found = self.overlaps_at(Vec2::ZERO);
        let unsure = (gap + TOLERANCE).abs() < TOLERANCE / 4.0 || (self.has_thin() && gap.abs() < SLACK);
        ensure!(unsure || found == (gap < -TOLERANCE), "overlaps is {found} at a gap of {gap}");
        ensure!(
            overlaps(&self.b.shape, at_b, &self.a.shape, at_a).unwrap() == found,
            "swapping changes overlaps"
        );
        let apart = distance(&self.a.shape, at_a, &self.b.shape, at_b).unwrap();
        ensure!((apart - gap.max(0.0)).abs() < 1.5 * TOLERANCE, "distance {apart}, wanted {gap}");
        Ok(())
    }

    pub fn contact(&self) -> Verdict {
        let (Self { a, b, .. }, (at_a, at_b)) = (self, self.poses());
        let found = contact(&a.shape, at_a, &b.shape, at_b).unwrap();
        ensure!(found.is_some() == self.overlaps_at(Vec2::ZERO), "{found:?} disagrees with overlaps");
        let Some(found) = found else { return Ok(()) };
        let (push, point) = (found.normal * found.depth, found.point - self.far);
        ensure!((found.normal.length() - 1.0).abs() < 1e-12 && found.depth > 0.0, "{found:?} is no push");
        ensure!(self.shifts.distance(push) > -TOLERANCE, "{found:?} does not free");
        ensure!(!self.overlaps_at(push), "{found:?} leaves an overlap");
        ensure!(self.shifts.distance(push) < SLACK, "{found:?} leaves a gap");
        if let [only] = &self.shifts.0[..] {
            let depth = -only.distance(Vec2::ZERO);
            ensure!((found.depth - depth).abs() < SLACK, "{found:?} is not the shortest, {depth}");
        } else if found.depth > 0.01 {
            let shorter = self.shifts.free_point_within((found.depth - 0.01).min(16.0));
            ensure!(shorter.is_none(), "{found:?} is longer than {shorter:?}");
        }
        ensure!(a.model.distance(point) < SLACK, "{found:?} is outside the first");
        ensure!(
            b.model.only(found.part).distance(point) < SLACK,
            "{found:?} is outside that part of the second"
        );
        let back = contact(&b.shape, at_b, &a.shape, at_a).unwrap().ok_or("swapping loses the contact")?;
        ensure!((back.depth - found.depth).abs() < SLACK, "{found:?} swapped is {back:?}");
        // With the same way out on both sides, the normal is a fixed one.
        let is_symmetric = self.shifts.distance(-push) > -TOLERANCE;
        ensure!(
            is_symmetric || (back.normal + found.normal).length() < 1e-6,
            "{found:?} swapped is {back:?}"
        );
        Ok(())
    }

    pub fn sweep(&self, motion: Vec2) -> Verdict {
        let (Self { a, b, .. }, (at_a, at_b)) = (self, self.poses());
        let found = sweep(&a.shape, at_a, motion, &b.shape, at_b).unwrap();
        let said = format!("{found:?} by {motion}");
        let inside = self.overlaps_at(Vec2::ZERO);
        ensure!(found.is_some_and(|hit| hit.started_inside) == inside, "{said} disagrees with overlaps");
        let back = sweep(&b.shape, at_b, -motion, &a.shape, at_a).unwrap();
        let way = |hit: Option<hitkit::Hit>| hit.map_or(1.0, |hit| hit.time) * motion.length();
        ensure!((way(found) - way(back)).abs() < 1e-3, "{said} swapped is {back:?}");
        let stop = motion * found.map_or(1.0, |hit| hit.time);
        ensure!(inside || self.shifts.closest(Vec2::ZERO, stop) > -2.0 * TOLERANCE, "{said} passes through");
        ensure!(inside || !self.overlaps_at(stop), "{said} ends in an overlap");
        let Some(hit) = found else { return Ok(()) };
        ensure!(
            (hit.normal.length() - 1.0).abs() < 1e-12 && (0.0..=1.0).contains(&hit.time),
            "{said} is no hit"
        );
        let point = hit.point - self.far;
        ensure!(a.model.distance(point - stop) < SLACK, "{said} is off the first");
        ensure!(b.model.only(hit.part).distance(point) < SLACK, "{said} is off that part of the second");
        if inside {
            ensure!(hit.time == 0.0, "{said} starts inside");
            return Ok(());
        }
        ensure!(hit.normal.dot(motion) < 0.0, "{said} faces away");
        let touched = || self.shifts.0.iter().filter(|blob| blob.distance(stop) < SLACK);
        let blocked = touched().any(|blob| blob.deepest(stop, stop + motion).1 < -TOLERANCE / 2.0);
        ensure!(blocked || (self.has_thin() && touched().count() > 0), "{said} stops early");
        let is_surface = touched().any(|blob| blob.reach(hit.normal) - stop.dot(hit.normal) < SLACK);
        ensure!(is_surface, "{said} has the normal of no surface");
        Ok(())
    }
}

/// The point rule's (ε, ε²).
const NUDGE: Vec2 = Vec2::new(1e-6, 1e-11);

/// Off whole numbers, a point this near an edge is on a side that only rounding decides.
fn is_exact(sample: &Sample) -> bool {
    let is_whole = |v: f64| (v * 64.0).fract() == 0.0;
    sample.model.0.iter().all(|blob| {
        let slanted = matches!(blob.points[..], [p, q] if p.x != q.x && p.y != q.y);
        blob.points.iter().all(|p| is_whole(p.x) && is_whole(p.y)) && !(slanted && blob.radius > 0.0)
    })
}

pub fn point(sample: &Sample, point: Vec2, far: Vec2) -> Verdict {
    let pose = sample.pose.with_position(sample.pose.position() + far);
    let (found, gap) =
        (contains(&sample.shape, pose, point + far).unwrap(), sample.model.distance(point + NUDGE));
    let unsure = gap.abs() < SLACK && !is_exact(sample);
    ensure!(unsure || found == (gap < 0.0), "contains {point} is {found} at a gap of {gap}");
    Ok(())
}

pub fn ray(sample: &Sample, start: Vec2, end: Vec2, far: Vec2) -> Verdict {
    let (model, pose) = (&sample.model, sample.pose.with_position(sample.pose.position() + far));
    let found = raycast(start + far, end + far, &sample.shape, pose).unwrap();
    let (said, length) = (format!("{found:?} from {start} to {end}"), start.distance(end));
    let (from, to) = (start + NUDGE, end + NUDGE);
    // A stretch that shrinks to nothing with the nudge does not count; a short one may or may not be such.
    let (mut earliest, mut latest) = (f64::INFINITY, f64::INFINITY);
    for blob in model.beside(start, end) {
        let (nearest, gap) = blob.deepest(from, to);
        let stretch = blob.stretch(from, to);
        let is_sure = if let (true, [p, q]) = (blob.is_thin(), &blob.points[..]) {
            let sides = |a: Vec2, b: Vec2, c: Vec2, d: Vec2| (b - a).cross(c - a) * (b - a).cross(d - a);
            let margin = if is_exact(sample) { 0.0 } else { -1e-2 };
            sides(*p, *q, from, to) < margin && sides(from, to, *p, *q) < margin
        } else {
            stretch.is_some_and(|(enter, exit)| (exit - enter) * length > 0.02)
                && (is_exact(sample) || gap < -SLACK)
        };
        let enter = stretch.map_or(nearest, |stretch| stretch.0);
        if is_sure {
            (earliest, latest) = (earliest.min(enter), latest.min(enter));
        } else if !is_exact(sample) && gap < SLACK {
            earliest = 0.0;
        } else if stretch.is_some() && blob.deepest(start, end).1 < -1e-8 {
            earliest = earliest.min(enter);
        }
    }
    let Some(hit) = found else {
        ensure!(latest > 1.0, "{said} misses a hit at {latest}");
        return Ok(());
    };
    let slack = 0.01 / length;
    ensure!((earliest - slack..latest + slack).contains(&hit.time), "{said}, wanted {earliest}..{latest}");
    let point = hit.point - far;
    ensure!(point.distance(start.lerp(end, hit.time)) < SLACK, "{said} is off the ray");
    ensure!(model.only(hit.part).distance(point) < SLACK, "{said} is off that part");
    ensure!((hit.normal.length() - 1.0).abs() < 1e-12, "{said} has no unit normal");
    if hit.started_inside {
        ensure!(
            hit.time == 0.0 && contains(&sample.shape, pose, start + far).unwrap(),
            "{said} began outside"
        );
    } else {
        let mut touched = model.0.iter().filter(|blob| blob.distance(point) < SLACK);
        ensure!(
            touched.any(|blob| blob.reach(hit.normal) - point.dot(hit.normal) < SLACK),
            "{said} has the normal of no surface"
        );
        ensure!(hit.normal.dot(end - start) <= 1e-9, "{said} faces away");
    }
    Ok(())
}
