//! Short ways to set a scene, and checks that repeat it mirrored, turned, swapped and far away.

use std::f64::consts::FRAC_PI_2;

use hitkit::{Mask, Pose, Shape, Vec2, contact, contains, distance, overlaps, raycast, sweep};

pub type Xy = (f64, f64);

/// A shape with its place.
#[derive(Clone, Debug)]
pub struct Thing(pub Shape, pub Pose);

pub fn at(shape: &Shape, pose: impl Into<Pose>) -> Thing {
    Thing(shape.clone(), pose.into())
}

pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Thing {
    at(&Shape::rect(width, height).unwrap(), (x, y))
}

pub fn circle(x: f64, y: f64, radius: f64) -> Thing {
    at(&Shape::circle(radius).unwrap(), (x, y))
}

pub fn segment(p: Xy, q: Xy) -> Thing {
    at(&Shape::segment(p, q).unwrap(), Pose::IDENTITY)
}

pub fn polygon(points: &[Xy]) -> Thing {
    at(&Shape::polygon(points).unwrap(), Pose::IDENTITY)
}

pub fn full_mask(x: f64, y: f64, width: u32, height: u32) -> Thing {
    at(&Shape::pixels(&Mask::filled(width, height).unwrap()), (x, y))
}

pub fn mask_of(width: u32, height: u32, mut is_set: impl FnMut(i32, i32) -> bool) -> Mask {
    let mut mask = Mask::new(width, height).unwrap();
    for (x, y) in (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y))) {
        mask.set(x, y, is_set(x, y)).unwrap();
    }
    mask
}

/// Another way to look at a scene, which must change no answer.
#[derive(Clone, Copy, Debug)]
pub struct View {
    mirror: Vec2,
    angle: f64,
    shift: Vec2,
}

impl View {
    pub fn all() -> impl Iterator<Item = Self> {
        let mirrors = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(Vec2::from);
        let shifts = [(0.0, 0.0), (0.0, -200.0), (1e7, -1e7), (-9e7, 9e7)].map(Vec2::from);
        mirrors.into_iter().flat_map(move |mirror| {
            [0.0, FRAC_PI_2]
                .into_iter()
                .flat_map(move |angle| shifts.map(|shift| Self { mirror, angle, shift }))
        })
    }

    pub fn vector(self, v: impl Into<Vec2>) -> Vec2 {
        let v = v.into();
        Vec2::new(v.x * self.mirror.x, v.y * self.mirror.y).rotated(self.angle)
    }

    pub fn point(self, point: impl Into<Vec2>) -> Vec2 {
        self.vector(point) + self.shift
    }

    pub fn thing(self, Thing(shape, pose): &Thing) -> Thing {
        let angle = pose.angle() * self.mirror.x * self.mirror.y + self.angle;
        Thing(
            shape.scaled(self.mirror.x, self.mirror.y).unwrap(),
            Pose::new(self.point(pose.position()), angle),
        )
    }
}

/// Both orders of a pair in every view, with the sign that the order gives a normal or a motion.
pub fn variants(a: &Thing, b: &Thing) -> impl Iterator<Item = (View, f64, Thing, Thing)> {
    View::all().flat_map(|view| {
        [(view, 1.0, view.thing(a), view.thing(b)), (view, -1.0, view.thing(b), view.thing(a))]
    })
}

#[track_caller]
pub fn assert_near(found: impl Into<Vec2>, wanted: impl Into<Vec2>, slack: f64) {
    let (found, wanted) = (found.into(), wanted.into());
    assert!(found.distance(wanted) <= slack, "got {found}, wanted {wanted}");
}

#[track_caller]
pub fn assert_gap(a: &Thing, b: &Thing, gap: f64) {
    for (view, _, a, b) in variants(a, b) {
        assert!(!overlaps(&a.0, a.1, &b.0, b.1).unwrap(), "{view:?}");
        assert_eq!(contact(&a.0, a.1, &b.0, b.1).unwrap(), None, "{view:?}");
        let found = distance(&a.0, a.1, &b.0, b.1).unwrap();
        assert!((found - gap).abs() < 1e-7, "gap {found} in {view:?}");
    }
}

/// With no `normal`, any unit vector that frees will do.
#[track_caller]
pub fn assert_contact(a: &Thing, b: &Thing, normal: Option<Xy>, depth: f64) {
    for (view, sign, a, b) in variants(a, b) {
        assert!(overlaps(&a.0, a.1, &b.0, b.1).unwrap(), "{view:?}");
        assert_eq!(distance(&a.0, a.1, &b.0, b.1).unwrap(), 0.0, "{view:?}");
        let found = contact(&a.0, a.1, &b.0, b.1).unwrap().unwrap();
        let wanted = normal.map_or(found.normal, |normal| view.vector(normal) * sign);
        let right = found.normal.distance(wanted) < 1e-9 && (found.depth - depth).abs() < 1e-7;
        assert!(right && (found.normal.length() - 1.0).abs() < 1e-12, "{found:?} in {view:?}, sign {sign}");
        let freed = a.1.with_position(a.1.position() + found.normal * found.depth);
        assert!(!overlaps(&a.0, freed, &b.0, b.1).unwrap(), "{found:?} does not free in {view:?}");
    }
}

/// `wanted` is the time and normal of a hit that did not start inside.
#[track_caller]
pub fn assert_sweep(a: &Thing, motion: Xy, b: &Thing, wanted: Option<(f64, Xy)>) {
    for (view, sign, a, b) in variants(a, b) {
        let found = sweep(&a.0, a.1, view.vector(motion) * sign, &b.0, b.1).unwrap();
        let right = match (found, wanted) {
            (Some(hit), Some((time, normal))) => {
                (hit.time - time).abs() < 1e-7
                    && hit.normal.distance(view.vector(normal) * sign) < 1e-7
                    && !hit.started_inside
            }
            (found, wanted) => found.is_none() && wanted.is_none(),
        };
        assert!(right, "{found:?} in {view:?}, sign {sign}");
    }
}

/// `wanted` is the time, point and normal.
#[track_caller]
pub fn assert_ray(start: Xy, end: Xy, thing: &Thing, wanted: Option<(f64, Xy, Xy)>) {
    for view in View::all() {
        let Thing(shape, pose) = view.thing(thing);
        let found = raycast(view.point(start), view.point(end), &shape, pose).unwrap();
        let right = match (found, wanted) {
            (Some(hit), Some((time, point, normal))) => {
                (hit.time - time).abs() < 1e-7
                    && hit.point.distance(view.point(point)) < 1e-7
                    && hit.normal.distance(view.vector(normal)) < 1e-7
                    && !hit.started_inside
            }
            (found, wanted) => found.is_none() && wanted.is_none(),
        };
        assert!(right, "{found:?} in {view:?}");
    }
}

#[track_caller]
pub fn assert_holds(thing: &Thing, point: Xy, wanted: bool) {
    for view in View::all() {
        let Thing(shape, pose) = view.thing(thing);
        assert_eq!(contains(&shape, pose, view.point(point)).unwrap(), wanted, "{point:?} in {view:?}");
    }
}
