//! `narrow` and `turning`: contacts and sweeps of two turned shapes, with no world. About half of them hit.

use std::f64::consts::TAU;
use std::rc::Rc;

use hitkit::{Motion, Pose, Shape};

use crate::Result;
use crate::bench::{Bench, Row, peers};
use crate::check::{self, Point};
use crate::race::{Scene, Side};
use crate::scenes::random::Random;

/// Too many for a branch predictor to learn, few enough to stay in the cache.
const CASES: usize = 8192;
const BOX_SIZE: Point = [24.0, 16.0];
const RADIUS: f64 = 12.0;

/// In pixels. It is Box2D's that counts: it stops a cast up to 0.00625 short, and calls that touching.
const SLACK: f64 = 0.01;
/// The most that a sweep turns, in radians. Box2D does not turn evenly, which takes this much more slack.
const TURN: f64 = 0.5;
const TURN_SLACK: f64 = 0.04;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Boxes,
    Octagons,
    Circles,
    OctagonSweep,
    OctagonTurn,
}

#[derive(Clone, Copy)]
struct Case {
    /// Position and angle.
    a: (Point, f64),
    b: (Point, f64),
    /// Of `a`.
    motion: Point,
    turn: f64,
}

#[derive(Clone)]
struct Narrow {
    kind: Kind,
    /// Empty for circles.
    vertices: Vec<Point>,
    cases: Rc<[Case]>,
}

/// What every side must work out, in world space. The normal points from `b` to `a`.
#[derive(Clone, Copy, Debug)]
struct Touch<T> {
    depth_or_time: T,
    normal: [T; 2],
    point: [T; 2],
}

type Answer = Option<Touch<f64>>;

impl Narrow {
    fn new(kind: Kind) -> Self {
        let [x, y] = BOX_SIZE.map(|side| side / 2.0);
        let octagon =
            (0..8).map(|i| check::place([RADIUS, 0.0], [0.0; 2], f64::from(i) * TAU / 8.0)).collect();
        // The distances between centres are chosen so that about half the cases hit.
        let (vertices, nearest, farthest) = match kind {
            Kind::Boxes => (vec![[-x, -y], [x, -y], [x, y], [-x, y]], 12.0, 36.0),
            Kind::Octagons => (octagon, 12.0, 34.0),
            Kind::Circles => (Vec::new(), 12.0, 36.0),
            Kind::OctagonSweep | Kind::OctagonTurn => (octagon, 30.0, 70.0),
        };
        let mut random = Random::new(8);
        let turn = if kind == Kind::Circles { 0.0 } else { TAU };
        let case = |_| {
            let (b, [x, y]) = (random.point_in([500.0; 2]), random.vector(nearest, farthest));
            let aim = (-y).atan2(-x) + random.between(-1.0, 1.0);
            let motion = check::place([80.0, 0.0], [0.0; 2], aim);
            Case {
                a: ([b[0] + x, b[1] + y], random.between(0.0, turn)),
                b: (b, random.between(0.0, turn)),
                motion,
                turn: if kind == Kind::OctagonTurn { random.between(-TURN, TURN) } else { 0.0 },
            }
        };
        Self { kind, vertices, cases: (0..CASES).map(case).collect() }
    }

    /// The corners of both shapes, or their centres for circles, with `a` moved for `time`.
    fn corners(&self, case: &Case, time: f64) -> [Vec<Point>; 2] {
        let moved = [0, 1].map(|i| case.a.0[i] + case.motion[i] * time);
        let vertices = if self.kind == Kind::Circles { &[[0.0; 2]][..] } else { &self.vertices };
        [(moved, case.a.1 + case.turn * time), case.b]
            .map(|(position, angle)| vertices.iter().map(|&v| check::place(v, position, angle)).collect())
    }

    fn gap(&self, case: &Case, time: f64) -> f64 {
        let [a, b] = self.corners(case, time);
        match self.kind {
            Kind::Circles => (a[0][0] - b[0][0]).hypot(a[0][1] - b[0][1]) - 2.0 * RADIUS,
            _ => check::polygon_gap(&a, &b),
        }
    }

    fn contacts_agree(&self, case: &Case, ours: Answer, theirs: Answer) -> bool {
        let (Some(ours), Some(theirs)) = (ours, theirs) else {
            return ours.is_some() == theirs.is_some() || check::within(self.gap(case, 0.0), SLACK);
        };
        // Two ways out may be equally short, so the normals need not match, but each must be one of them.
        // A peer's own depth is not compared: it is that of its points, which it clips to an edge.
        let [a, b] = self.corners(case, 0.0);
        let radii = if self.kind == Kind::Circles { 2.0 * RADIUS } else { 0.0 };
        [ours.normal, theirs.normal].iter().all(|&normal| {
            check::within(radii - check::gap_along(normal, &a, &b) - ours.depth_or_time, SLACK)
        })
    }

    /// From the earlier hit to the later, or to the end after a miss, the shapes may do no more than graze.
    fn sweeps_agree(&self, case: &Case, ours: Answer, theirs: Answer) -> bool {
        let times = [ours, theirs].map(|answer| answer.map(|touch| touch.depth_or_time));
        let slack = if case.turn == 0.0 { SLACK } else { SLACK + TURN_SLACK };
        if !times.iter().flatten().all(|&time| check::within(self.gap(case, time), slack)) {
            return false;
        }
        let [from, to] = times.map(|time| time.unwrap_or(1.0));
        let steps = ((to - from).abs() * 1000.0) as u32;
        (0..steps).all(|i| self.gap(case, from + (to - from) * f64::from(i) / f64::from(steps)) >= -slack)
    }

    fn is_first_touch(&self, case: &Case, answer: Answer) -> bool {
        let time = answer.map(|touch| touch.depth_or_time);
        let is_free = |step: u32| self.gap(case, time.unwrap_or(1.0) * f64::from(step) / 1000.0) >= -SLACK;
        time.is_none_or(|time| check::within(self.gap(case, time), SLACK)) && (0..=1000).all(is_free)
    }
}

impl Scene for Narrow {
    type Item = Answer;

    fn compare(&self, ours: &[Answer], theirs: &[Answer]) -> Result {
        check::each(ours, theirs, |i, ours, theirs| match self.kind {
            Kind::OctagonSweep => self.sweeps_agree(&self.cases[i], ours, theirs),
            // parry2d misses a few. Where the two differ, hitkit must be right by the slow test.
            Kind::OctagonTurn => {
                self.sweeps_agree(&self.cases[i], ours, theirs) || self.is_first_touch(&self.cases[i], ours)
            }
            _ => self.contacts_agree(&self.cases[i], ours, theirs),
        })
    }

    fn hits(answer: &[Answer]) -> usize {
        answer.iter().flatten().count()
    }
}

pub fn run(bench: &mut Bench) {
    for (name, kind, goal) in [
        ("narrow/box", Kind::Boxes, None),
        ("narrow/octagon", Kind::Octagons, Some(2.0)),
        ("narrow/circle", Kind::Circles, None),
        ("narrow/sweep", Kind::OctagonSweep, Some(2.0)),
        ("turning", Kind::OctagonTurn, Some(1.5)),
    ] {
        let row = Row::new(name).goal(goal).frames(4).per_call(CASES);
        bench.run(row, || Ok(Narrow::new(kind)), ours, peers!(theirs::sides));
    }
}

fn ours(scene: &Narrow) -> Result<Side<Narrow>> {
    let shape = match scene.kind {
        Kind::Boxes => Shape::rect(BOX_SIZE[0], BOX_SIZE[1])?.centered(),
        Kind::Circles => Shape::circle(RADIUS)?,
        _ => Shape::polygon(scene.vertices.iter().copied())?,
    };
    let poses: Vec<_> =
        scene.cases.iter().map(|case| [case.a, case.b].map(|(at, angle)| Pose::new(at, angle))).collect();
    let touch = |depth_or_time, normal: hitkit::Vec2, point: hitkit::Vec2| Touch {
        depth_or_time,
        normal: [normal.x, normal.y],
        point: [point.x, point.y],
    };
    if matches!(scene.kind, Kind::OctagonSweep | Kind::OctagonTurn) {
        return Ok(Side::new("hitkit", move |scene: &Narrow, out: &mut Vec<Answer>| {
            for (&[a, b], case) in poses.iter().zip(&*scene.cases) {
                let hit = hitkit::sweep(&shape, a, Motion::new(case.motion).turn(case.turn), &shape, b)?;
                out.push(hit.map(|hit| touch(hit.time, hit.normal, hit.point)));
            }
            Ok(())
        }));
    }
    Ok(Side::new("hitkit", move |_: &Narrow, out: &mut Vec<Answer>| {
        for &[a, b] in &poses {
            let contact = hitkit::contact(&shape, a, &shape, b)?;
            out.push(contact.map(|contact| touch(contact.depth, contact.normal, contact.point)));
        }
        Ok(())
    }))
}

#[cfg(feature = "peers")]
mod theirs {
    use boxdd_sys::ffi::*;
    use parry2d::math::{Pose, Rotation, Vector};
    use parry2d::query::{
        Contact, DefaultQueryDispatcher, NonlinearRigidMotion, ShapeCastOptions, details, sat,
    };
    use parry2d::shape::{Ball, ConvexPolygon, Cuboid, SupportMap};

    use super::{Answer, BOX_SIZE, Kind, Narrow, Point, RADIUS, Result, Side, Touch};
    use crate::peers::{Box2d, MovingIndex, Parry};

    /// A peer's answer, which is widened outside the timer.
    #[derive(Clone, Copy)]
    struct Narrowed(Option<Touch<f32>>);

    impl From<Narrowed> for Answer {
        fn from(Narrowed(answer): Narrowed) -> Self {
            answer.map(|touch| Touch {
                depth_or_time: touch.depth_or_time.into(),
                normal: touch.normal.map(f64::from),
                point: touch.point.map(f64::from),
            })
        }
    }

    /// Depth or time, normal and point, in `b`'s frame.
    type Local = Option<(f32, Vector, Vector)>;

    pub fn sides(scene: &Narrow) -> Result<Vec<Side<Narrow>>> {
        let mut sides = vec![parry(scene)?];
        sides.extend(Box2d::is_optimised().then(|| box2d(scene)));
        Ok(sides)
    }

    /// Both peers take `a`'s pose and motion in `b`'s frame and answer in it. The way there and back is
    /// part of the job, as it is inside their own world-space calls.
    fn side(
        name: &'static str,
        scene: &Narrow,
        mut query: impl FnMut(&Pose, Vector, f32) -> Local + 'static,
    ) -> Side<Narrow> {
        let pose = |(at, angle): (Point, f64)| Pose::new(vector(at), angle as f32);
        let cases: Vec<_> =
            scene.cases.iter().map(|c| (pose(c.a), pose(c.b), vector(c.motion), c.turn as f32)).collect();
        Side::new(name, move |_: &Narrow, out| {
            for (a, b, motion, turn) in &cases {
                let local = query(&b.inv_mul(a), b.rotation.inverse() * *motion, *turn);
                out.push(Narrowed(local.map(|(depth_or_time, normal, point)| Touch {
                    depth_or_time,
                    normal: (b.rotation * normal).into(),
                    point: (b * point).into(),
                })));
            }
            Ok(())
        })
    }

    /// Circles need no rotation, so the peers are spared it.
    fn unturned_side(
        name: &'static str,
        scene: &Narrow,
        query: impl Fn(&Pose) -> Local + 'static,
    ) -> Side<Narrow> {
        let cases: Vec<_> = scene.cases.iter().map(|case| (vector(case.a.0), vector(case.b.0))).collect();
        Side::new(name, move |_: &Narrow, out| {
            for &(a, b) in &cases {
                out.push(Narrowed(query(&Pose::from_translation(a - b)).map(
                    |(depth_or_time, normal, point)| Touch {
                        depth_or_time,
                        normal: normal.into(),
                        point: (b + point).into(),
                    },
                )));
            }
            Ok(())
        })
    }

    /// The `details` functions skip the dispatch of `query::contact`, and are much faster.
    fn parry(scene: &Narrow) -> Result<Side<Narrow>> {
        let local = |contact: Option<Contact>| contact.map(|it| (-it.dist, it.normal1, it.point1));
        let polygon = || {
            let points = scene.vertices.iter().map(|&point| vector(point)).collect();
            ConvexPolygon::from_convex_polyline(points).ok_or("parry2d refused the polygon")
        };
        Ok(match scene.kind {
            Kind::Boxes => {
                let cuboid = Cuboid::new(vector(BOX_SIZE) / 2.0);
                // `contact_cuboid_cuboid` gives `None` for some deep overlaps, so it fails the check. This is
                // its own separating-axis test, with the deepest corner for a point, and is less work.
                let separation = move |pose: &Pose| {
                    Some(sat::cuboid_cuboid_find_local_separating_normal_oneway(&cuboid, &cuboid, pose))
                        .filter(|&(gap, _)| gap < 0.0)
                };
                side(Parry::NAME, scene, move |pose, _, _| {
                    let (from_b, from_a) = (separation(pose)?, separation(&pose.inverse())?);
                    Some(if from_b.0 >= from_a.0 {
                        (-from_b.0, from_b.1, cuboid.support_point(pose, -from_b.1))
                    } else {
                        let normal = pose.rotation * -from_a.1;
                        (-from_a.0, normal, cuboid.local_support_point(normal))
                    })
                })
            }
            Kind::Circles => {
                let ball = Ball::new(RADIUS as f32);
                unturned_side(Parry::NAME, scene, move |pose| {
                    local(details::contact_ball_ball(pose, &ball, &ball, 0.0))
                })
            }
            Kind::Octagons => {
                let shape = polygon()?;
                side(Parry::NAME, scene, move |pose, _, _| {
                    local(details::contact_support_map_support_map(pose, &shape, &shape, 0.0))
                })
            }
            Kind::OctagonSweep => {
                let (shape, options) = (polygon()?, ShapeCastOptions::with_max_time_of_impact(1.0));
                side(Parry::NAME, scene, move |pose, motion, _| {
                    let hit =
                        details::cast_shapes_support_map_support_map(pose, motion, &shape, &shape, options)?;
                    Some((hit.time_of_impact, hit.normal1, hit.witness1))
                })
            }
            Kind::OctagonTurn => {
                let (shape, still) = (polygon()?, NonlinearRigidMotion::identity());
                side(Parry::NAME, scene, move |pose, motion, turn| {
                    let moving = NonlinearRigidMotion::new(*pose, Vector::ZERO, motion, turn);
                    let mode = details::NonlinearShapeCastMode::StopAtPenetration;
                    let hit = details::cast_shapes_nonlinear_support_map_support_map(
                        &DefaultQueryDispatcher,
                        &still,
                        &shape,
                        &shape,
                        &moving,
                        &shape,
                        &shape,
                        0.0,
                        1.0,
                        mode,
                    )?;
                    Some((hit.time_of_impact, hit.normal1, hit.witness1))
                })
            }
        })
    }

    fn box2d(scene: &Narrow) -> Side<Narrow> {
        let to_b2 = |v: Vector| b2Vec2 { x: v.x, y: v.y };
        let from_b2 = |v: b2Vec2| Vector::new(v.x, v.y);
        let transform = move |pose: &Pose| b2Transform {
            p: to_b2(pose.translation),
            q: b2Rot { c: pose.rotation.cos(), s: pose.rotation.sin() },
        };
        // A manifold also holds points that are about to touch.
        let local = move |manifold: b2LocalManifold| {
            let [first, second] = manifold.points;
            let deepest =
                if manifold.pointCount == 2 && second.separation < first.separation { second } else { first };
            (manifold.pointCount > 0 && deepest.separation < 0.0)
                .then(|| (-deepest.separation, from_b2(manifold.normal), from_b2(deepest.point)))
        };
        let points: Vec<_> = scene.vertices.iter().map(|&point| to_b2(vector(point))).collect();
        let count = points.len() as i32;
        // SAFETY, for each call: the pointers are to live values, and `points` has `count` of at most 8.
        match scene.kind {
            Kind::Circles => {
                let circle = b2Circle { center: to_b2(Vector::ZERO), radius: RADIUS as f32 };
                unturned_side(Box2d::NAME, scene, move |pose| {
                    local(unsafe { b2CollideCircles(&circle, &circle, transform(pose)) })
                })
            }
            Kind::Boxes | Kind::Octagons => {
                let shape = unsafe { b2MakePolygon(&b2ComputeHull(points.as_ptr(), count), 0.0) };
                side(Box2d::NAME, scene, move |pose, _, _| {
                    local(unsafe { b2CollidePolygons(&shape, &shape, transform(pose)) })
                })
            }
            Kind::OctagonSweep => {
                let proxy = unsafe { b2MakeProxy(points.as_ptr(), count, 0.0) };
                let mut input = b2ShapeCastPairInput {
                    proxyA: proxy,
                    proxyB: proxy,
                    transform: transform(&Pose::IDENTITY),
                    translationB: to_b2(Vector::ZERO),
                    maxFraction: 1.0,
                    canEncroach: false,
                };
                side(Box2d::NAME, scene, move |pose, motion, _| {
                    (input.transform, input.translationB) = (transform(pose), to_b2(motion));
                    let cast = unsafe { b2ShapeCast(&input) };
                    cast.hit.then(|| (cast.fraction, from_b2(cast.normal), from_b2(cast.point)))
                })
            }
            Kind::OctagonTurn => {
                let proxy = unsafe { b2MakeProxy(points.as_ptr(), count, 0.0) };
                let sweep = move |from: &Pose, to: &Pose| {
                    let (from, to) = (transform(from), transform(to));
                    b2Sweep { localCenter: to_b2(Vector::ZERO), c1: from.p, c2: to.p, q1: from.q, q2: to.q }
                };
                let still = sweep(&Pose::IDENTITY, &Pose::IDENTITY);
                let mut input = b2TOIInput {
                    proxyA: proxy,
                    proxyB: proxy,
                    sweepA: still,
                    sweepB: still,
                    maxFraction: 1.0,
                };
                side(Box2d::NAME, scene, move |pose, motion, turn| {
                    let end =
                        Pose::from_parts(pose.translation + motion, pose.rotation * Rotation::new(turn));
                    input.sweepB = sweep(pose, &end);
                    let impact = unsafe { b2TimeOfImpact(&input) };
                    (impact.state != b2TOIState_b2_toiStateSeparated)
                        .then(|| (impact.fraction, from_b2(impact.normal), from_b2(impact.point)))
                })
            }
        }
    }

    fn vector([x, y]: Point) -> Vector {
        Vector::new(x as f32, y as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn touch(depth_or_time: f64, normal: Point) -> Answer {
        Some(Touch { depth_or_time, normal, point: [0.0; 2] })
    }

    #[test]
    fn a_wrong_depth_or_normal_or_a_miss_is_refused() {
        let scene = Narrow::new(Kind::Boxes);
        let case = Case { a: ([20.0, 0.0], 0.0), b: ([0.0; 2], 0.0), motion: [0.0; 2], turn: 0.0 };
        let right = touch(4.0, [1.0, 0.0]);
        assert!(scene.contacts_agree(&case, right, right));
        for wrong in [None, touch(4.1, [1.0, 0.0]), touch(4.0, [-1.0, 0.0]), touch(16.0, [0.0, 1.0])] {
            assert!(!scene.contacts_agree(&case, wrong, right), "{wrong:?}");
        }
    }

    #[test]
    fn a_sweep_that_stops_early_or_passes_through_is_refused() {
        let scene = Narrow::new(Kind::OctagonSweep);
        let case = Case { a: ([44.0, 0.0], 0.0), b: ([0.0; 2], 0.0), motion: [-80.0, 0.0], turn: 0.0 };
        let right = touch(0.25, [1.0, 0.0]);
        assert!(scene.sweeps_agree(&case, right, right));
        for wrong in [None, touch(0.24, [1.0, 0.0]), touch(0.85, [1.0, 0.0])] {
            assert!(!scene.sweeps_agree(&case, wrong, right), "{wrong:?}");
        }
    }
}
