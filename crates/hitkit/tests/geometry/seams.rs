//! A shape is a set: however it is cut into pieces, every answer is that of the whole.

use hitkit::{Hit, Mask, Pose, Shape, TileKind, Vec2, contact, contains, distance, overlaps, raycast, sweep};

use crate::random::{Dice, Kind, for_seeds};
use crate::verdict::{Verdict, ensure};

const WIDTH: f64 = 12.0;
const HEIGHT: f64 = 8.0;

/// The same box, cut in several ways.
fn cut_box(dice: &mut Dice) -> Shape {
    let cell = Shape::rect(4.0, 4.0).unwrap();
    let halves = [[(0.0, 0.0), (4.0, 0.0), (0.0, 4.0)], [(4.0, 4.0), (4.0, 0.0), (0.0, 4.0)]];
    let split = Shape::compound(halves.map(|half| Shape::polygon(half).unwrap())).unwrap();
    let pixels = Shape::pixels(&Mask::filled(4, 4).unwrap());
    let corners = [(0.0, 0.0), (WIDTH, 0.0), (WIDTH, HEIGHT), (0.0, HEIGHT)].map(Vec2::from);
    match dice.rng.u8(..3) {
        0 => {
            let rows = [[(); 3]; 2].map(|row| row.map(|()| dice.rng.u32(1..5)));
            let kinds =
                [(2, TileKind::full()), (3, TileKind::shaped(&split)), (4, TileKind::shaped(&pixels))];
            Shape::tiles(&rows, (4.0, 4.0), &kinds)
        }
        1 => Shape::compound((0..6).map(|i| {
            dice.pick(&[&cell, &split, &pixels])
                .translated(f64::from(i % 3 * 4), f64::from(i / 3 * 4))
                .unwrap()
        })),
        _ => {
            let hub = Vec2::new(dice.number(1, 11), dice.number(1, 7));
            Shape::compound((0..4).map(|i| Shape::polygon([hub, corners[i], corners[(i + 1) % 4]]).unwrap()))
        }
    }
    .unwrap()
}

/// The whole box and a cut one share a pose; things are placed on whole numbers of the box's own axes.
struct Boxes {
    whole: Shape,
    cut: Shape,
    pose: Pose,
}

impl Boxes {
    fn new(dice: &mut Dice) -> Self {
        let pose = Pose::new(dice.point(50), dice.angle());
        let boxes = Self { whole: Shape::rect(WIDTH, HEIGHT).unwrap(), cut: cut_box(dice), pose };
        dice.snapped = true;
        boxes
    }

    fn spot(&self, dice: &mut Dice) -> Vec2 {
        Vec2::new(dice.number(-4, 10), dice.number(-4, 8)) * 2.0
    }

    fn mover(&self, dice: &mut Dice) -> (Shape, Pose) {
        let kind =
            dice.pick(&[Kind::Circle, Kind::Rect, Kind::Capsule, Kind::Segment, Kind::Segment, Kind::Convex]);
        let sample = dice.sample(kind, 0);
        let local = sample.pose.with_position(sample.pose.position() + self.spot(dice));
        (sample.shape, self.pose.then(local))
    }

    /// At a corner of the box, either face will do.
    fn same_hit(&self, whole: Option<Hit>, cut: Option<Hit>, said: &str) -> Verdict {
        let same = match (whole, cut) {
            (Some(whole), Some(cut)) => {
                let local = self.pose.to_local(whole.point);
                let on_corner =
                    local.x.min(WIDTH - local.x).abs() + local.y.min(HEIGHT - local.y).abs() < 1e-5;
                (whole.time - cut.time).abs() < 1e-5
                    && whole.started_inside == cut.started_inside
                    && (whole.started_inside || on_corner || whole.normal.distance(cut.normal) < 1e-5)
            }
            _ => whole.is_none() && cut.is_none(),
        };
        ensure!(same, "{said}, {:?} at {:?}\n    whole {whole:?}\n    cut {cut:?}", self.cut, self.pose);
        Ok(())
    }
}

#[test]
fn seams_change_no_overlap_push_or_distance() {
    for_seeds(6000, |dice| {
        let boxes = Boxes::new(dice);
        let (mover, at) = boxes.mover(dice);
        let [whole, cut] = [&boxes.whole, &boxes.cut].map(|shape| {
            let depth = contact(&mover, at, shape, boxes.pose).unwrap().map_or(0.0, |found| found.depth);
            (
                overlaps(&mover, at, shape, boxes.pose).unwrap(),
                depth - distance(&mover, at, shape, boxes.pose).unwrap(),
            )
        });
        let said = format!("{mover:?} at {at:?}, {:?} at {:?}", boxes.cut, boxes.pose);
        ensure!(whole.0 == cut.0 && (whole.1 - cut.1).abs() < 1e-5, "{cut:?}, wanted {whole:?}: {said}");
        Ok(())
    });
}

#[test]
fn seams_catch_no_sweep_and_let_none_in() {
    for_seeds(12000, |dice| {
        let boxes = Boxes::new(dice);
        let ((mover, at), motion) = (boxes.mover(dice), dice.step(24).rotated(boxes.pose.angle()));
        let said = format!("{mover:?} at {at:?} by {motion}");
        let shapes = [&boxes.whole, &boxes.cut];
        // A hit at the very end of the motion is rounding's to decide.
        let early = |hit: Option<Hit>| hit.filter(|hit| hit.time < 0.999);
        let [whole, cut] = shapes.map(|shape| early(sweep(&mover, at, motion, shape, boxes.pose).unwrap()));
        boxes.same_hit(whole, cut, &said)?;
        let [whole, cut] = shapes.map(|shape| early(sweep(shape, boxes.pose, -motion, &mover, at).unwrap()));
        let back = |hit: Option<Hit>| {
            hit.map(|mut hit| {
                hit.point += motion * hit.time;
                hit
            })
        };
        boxes.same_hit(back(whole), back(cut), &format!("swapped, {said}"))
    });
}

#[test]
fn no_ray_or_point_slips_into_a_seam() {
    for_seeds(12000, |dice| {
        let exact = dice.snapped;
        let boxes = Boxes::new(dice);
        let (start, step) = (boxes.spot(dice), dice.step(24));
        // Off whole numbers, rounding decides what lies exactly on the outline.
        let on_outline = |p: Vec2| [0.0, WIDTH].contains(&p.x) || [0.0, HEIGHT].contains(&p.y);
        let corners = [(0.0, 0.0), (WIDTH, 0.0), (WIDTH, HEIGHT), (0.0, HEIGHT)];
        let grazes = corners.iter().any(|corner| step.cross(Vec2::from(corner) - start) == 0.0);
        if !exact && (on_outline(start) || on_outline(start + step) || grazes) {
            return Ok(());
        }
        let (start, end, shapes) =
            (boxes.pose.apply(start), boxes.pose.apply(start + step), [&boxes.whole, &boxes.cut]);
        let [whole, cut] = shapes.map(|shape| contains(shape, boxes.pose, start).unwrap());
        ensure!(whole == cut, "{start} is lost in {:?} at {:?}", boxes.cut, boxes.pose);
        let [whole, cut] = shapes.map(|shape| raycast(start, end, shape, boxes.pose).unwrap());
        boxes.same_hit(whole, cut, &format!("from {start} to {end}"))
    });
}
