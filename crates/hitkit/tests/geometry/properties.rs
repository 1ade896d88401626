//! Random scenes against the oracle.

use hitkit::{Pose, Shape, Vec2, contact, overlaps, sweep};

use crate::kit::mask_of;
use crate::oracle::spiral;
use crate::random::{Dice, Kind, Sample, for_seeds};
use crate::verdict::{self, Scene, Verdict, ensure};

/// A third of all scenes are shown to the library far from the origin.
fn far(dice: &mut Dice) -> Vec2 {
    dice.pick(&[(0.0, 0.0), (0.0, 0.0), (1e7, -1e7)]).into()
}

fn scene(dice: &mut Dice, spread: i32) -> Scene {
    Scene::new(dice.any(spread), dice.any(spread), far(dice))
}

/// Of any length, and mostly toward the other shape.
fn motion(dice: &mut Dice, a: &Sample, b: &Sample) -> Vec2 {
    let (step, toward) = (dice.step(40), b.model.0[0].points[0] - a.model.0[0].points[0]);
    if step.dot(toward) < 0.0 { -step } else { step }
}

fn moved(sample: Sample, by: Vec2) -> Sample {
    let (pose, model) =
        (sample.pose.with_position(sample.pose.position() + by), sample.model.placed(by.into()));
    Sample { pose, model, ..sample }
}

fn points_and_rays(dice: &mut Dice, sample: &Sample) -> Verdict {
    let far = far(dice);
    let verdict = (0..4).try_for_each(|_| {
        let (middle, step) = (dice.point(6), dice.step(12));
        verdict::point(sample, middle, far)?;
        verdict::ray(sample, middle - step * dice.pick(&[0.0, 1.0, 2.0]), middle + step, far)
    });
    verdict.map_err(|fault| format!("{fault}\n    {:?} at {:?}, far {far}", sample.shape, sample.pose))
}

#[test]
fn every_pair_of_kinds_answers_every_query() {
    for_seeds(4, |dice| {
        for (first, second) in Kind::ALL.into_iter().flat_map(|first| Kind::ALL.map(|second| (first, second)))
        {
            // Once overlapping, and once far enough back to sweep from.
            for back in [0.0, 1.0] {
                let away = dice.step(4) * 24.0;
                let (a, b) = (moved(dice.sample(first, 0), away * back), dice.sample(second, 0));
                let scene = Scene::new(a, b, far(dice));
                let verdict = scene.overlap_and_distance().and(scene.contact()).and(scene.sweep(-away));
                scene.explain(verdict.map_err(|fault| format!("{first:?} and {second:?}: {fault}")))?;
                points_and_rays(dice, &scene.b)?;
            }
        }
        Ok(())
    });
}

#[test]
fn overlap_and_distance_agree_with_the_oracle() {
    for_seeds(3000, |dice| {
        let scene = scene(dice, 9);
        scene.explain(scene.overlap_and_distance())
    });
}

#[test]
fn push_is_the_shortest_that_frees() {
    for_seeds(2000, |dice| {
        let scene = scene(dice, 4);
        scene.explain(scene.contact())
    });
}

#[test]
fn sweep_neither_passes_through_nor_stops_early() {
    for_seeds(2000, |dice| {
        let scene = scene(dice, 14);
        scene.explain(scene.sweep(motion(dice, &scene.a, &scene.b)))
    });
}

/// Games do little else: stop or push out, then move on from exactly there.
#[test]
fn sweep_from_a_touch_is_right_too() {
    for_seeds(2000, |dice| {
        let (a, b) = (dice.any(8), dice.any(8));
        let first = motion(dice, &a, &b);
        let (shift, normal) = match contact(&a.shape, a.pose, &b.shape, b.pose).unwrap() {
            Some(found) => (found.normal * found.depth, found.normal),
            None => match sweep(&a.shape, a.pose, first, &b.shape, b.pose).unwrap() {
                Some(hit) => (first * hit.time, hit.normal),
                None => return Ok(()),
            },
        };
        let scene = Scene::new(moved(a, shift), b, far(dice));
        let slide = normal.perp() * dice.pick(&[-9.0, 9.0]);
        let sweeps = [slide, -normal, dice.step(9)].into_iter().try_for_each(|motion| scene.sweep(motion));
        scene.explain(scene.overlap_and_distance().and(sweeps))
    });
}

#[test]
fn points_and_rays_follow_the_point_rule() {
    for_seeds(3000, |dice| {
        let sample = dice.any(3);
        points_and_rays(dice, &sample)
    });
}

/// Too many pixels for the oracle, so `overlaps`, which it vouches for, looks for a shorter way out.
#[test]
fn sprites_get_the_shortest_push_up_to_16_px() {
    for_seeds(40, |dice| {
        let [a, b] = [24, 64].map(|side| {
            let blots = [(); 6].map(|()| (dice.point(side / 3), dice.number(2, side / 4)));
            let middle = Vec2::new(side.into(), side.into()) / 2.0;
            let is_set = |x: i32, y: i32| {
                let point = Vec2::new(x.into(), y.into()) - middle;
                blots.iter().any(|&(center, radius)| point.distance(center) < radius + dice.rng.f64())
            };
            Shape::pixels(&mask_of(side as u32, side as u32, is_set)).centered()
        });
        let (position, angle) = (dice.point(12), dice.angle());
        let is_free =
            |shift: Vec2| !overlaps(&a, Pose::new(position + shift, angle), &b, Vec2::ZERO).unwrap();
        let Some(found) = contact(&a, Pose::new(position, angle), &b, Vec2::ZERO).unwrap() else {
            return Ok(());
        };
        ensure!(is_free(found.normal * found.depth), "{found:?} does not free");
        let shorter = spiral((found.depth - 0.01).clamp(0.0, 16.0)).find(|&shift| is_free(shift));
        ensure!(shorter.is_none(), "{found:?} is longer than {shorter:?}");
        Ok(())
    });
}
