//! `sprites`: all overlapping pairs among 2,000 moving masks of real sprites, a tenth of them turned.

use std::path::Path;
use std::rc::Rc;

use hitkit::{ColliderDef, World};

use crate::Result;
use crate::bench::{Bench, Row, peers};
use crate::check::{self, Pair, Point};
use crate::race::{Scene, Side};
use crate::scenes::crowd::Crowd;
use crate::scenes::pictures::{self, Picture};
use crate::scenes::random::Random;

const SPRITES: usize = 2000;

/// About three sprites' widths between neighbours, as in the swarm.
const FIELD: f64 = 4500.0;

#[derive(Clone)]
struct Sprites {
    /// Taken in turn.
    pictures: Rc<[Picture]>,
    crowd: Crowd,
    angles: Vec<f64>,
}

impl Sprites {
    fn new(folder: &Path) -> Result<Self> {
        let pictures = pictures::read_sprites(folder)?;
        let mut random = Random::new(14);
        let crowd = Crowd::new(&mut random, SPRITES, [FIELD; 2], [0.0, 2.0]);
        // The first tenth, not every tenth, so that every picture is among the turned.
        let angles = (0..SPRITES).map(|i| if i < SPRITES / 10 { random.angle() } else { 0.0 }).collect();
        Ok(Self { pictures: pictures.into(), crowd, angles })
    }

    /// The least gap between any pixel of one sprite and any of the other, or infinity when it is wide.
    fn gap(&self, a: usize, b: usize) -> f64 {
        let picture = |i: usize| &self.pictures[i % self.pictures.len()];
        let square =
            |[x, y]: [i32; 2]| [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]].map(|p| p.map(f64::from));
        let into_b = |point: Point| {
            let ([x, y], origin) = (check::place(point, self.crowd.at[a], self.angles[a]), self.crowd.at[b]);
            check::place([x - origin[0], y - origin[1]], [0.0; 2], -self.angles[b])
        };
        let gaps = picture(a).solid_pixels().flat_map(|pixel| {
            let corners = square(pixel).map(into_b);
            let [x, y] = corners[0].map(|value| value.floor() as i32);
            let near = (-2..=2).flat_map(move |dy| (-2..=2).map(move |dx| [x + dx, y + dy]));
            near.filter(|&other| picture(b).is_solid(other))
                .map(move |other| check::polygon_gap(&corners, &square(other)))
        });
        gaps.fold(f64::INFINITY, f64::min)
    }
}

impl Scene for Sprites {
    type Item = Pair;

    fn advance(&mut self) {
        self.crowd.advance();
    }

    fn compare(&self, ours: &[Pair], theirs: &[Pair]) -> Result {
        check::same_pairs(ours, theirs, |a, b| (self.gap(a, b), check::f32_slack(FIELD)))
    }
}

pub fn run(bench: &mut Bench) {
    let row = Row::new("sprites").goal(5.0).rounds(5);
    let Some(folder) = pictures::corpus() else { return bench.skip(row, pictures::NO_CORPUS) };
    bench.run(row, || Sprites::new(&folder), ours, peers!(theirs::sides));
}

fn ours(scene: &Sprites) -> Result<Side<Sprites>> {
    let shapes = scene.pictures.iter().map(Picture::shape).collect::<Result<Vec<_>>>()?;
    let shapes: Vec<_> = shapes.iter().cycle().take(SPRITES).cloned().collect();
    let mut world = World::new();
    let batch = world.add_many(&shapes, scene.crowd.xy(), ColliderDef::solid())?;
    for (i, &angle) in scene.angles.iter().enumerate() {
        world.set_angle(batch[i], angle)?;
    }
    Ok(Side::new("hitkit", move |scene: &Sprites, pairs| {
        world.set_positions(&batch, scene.crowd.xy())?;
        world.pairs_into(pairs)?;
        Ok(())
    }))
}

#[cfg(feature = "peers")]
mod theirs {
    use parry2d::bounding_volume::Aabb;
    use parry2d::math::{IVector, Pose, Rotation, Vector};
    use parry2d::query::{DefaultQueryDispatcher, details};
    use parry2d::shape::Voxels;

    use super::*;
    use crate::peers::{Bounds, MovingIndex, Parry};

    pub fn sides(scene: &Sprites) -> Result<Vec<Side<Sprites>>> {
        let shapes: Vec<_> = scene.pictures.iter().map(voxels).collect();
        let sprites: Vec<_> = (scene.angles.iter().zip((0..shapes.len()).cycle()))
            .map(|(&angle, shape)| {
                let rotation = Rotation::new(angle as f32);
                (shape, rotation, shapes[shape].1.transform_by(&Pose::from_parts(Vector::ZERO, rotation)))
            })
            .collect();
        let mut index = Parry::default();
        Ok(vec![Side::new(Parry::NAME, move |scene: &Sprites, pairs| {
            let at = |i: usize| Vector::from(scene.crowd.at_f32[i]);
            let bounds = |i: usize| {
                let Aabb { mins, maxs } = sprites[i].2;
                Bounds { min: (at(i) + mins).into(), max: (at(i) + maxs).into() }
            };
            index.self_pairs(SPRITES, bounds, |a, b| {
                let ((shape_a, turn_a, _), (shape_b, turn_b, _)) = (sprites[a as usize], sprites[b as usize]);
                let pose = Pose::from_parts(at(a as usize), turn_a)
                    .inv_mul(&Pose::from_parts(at(b as usize), turn_b));
                let (first, second) = (&shapes[shape_a].0, &shapes[shape_b].0);
                if details::intersection_test_voxels_shape(&DefaultQueryDispatcher, &pose, first, second)
                    .intersecting
                {
                    pairs.push((a, b));
                }
            });
            Ok(())
        })])
    }

    /// With its tight bounds: those of `Voxels` are rounded out to whole chunks, and give more candidates.
    fn voxels(picture: &Picture) -> (Voxels, Aabb) {
        let pixels: Vec<_> = picture.solid_pixels().map(IVector::from).collect();
        let corners = pixels.iter().flat_map(|pixel| [pixel.as_vec2(), pixel.as_vec2() + 1.0]);
        (Voxels::new(Vector::ONE, &pixels), Aabb::from_points(corners))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gap_is_between_solid_pixels_at_their_angle() {
        // One solid pixel, then a clear one.
        let picture = Picture { width: 2, height: 1, rgba: vec![0, 0, 0, 255, 0, 0, 0, 0] };
        let mut crowd = Crowd::default();
        crowd.at = vec![[10.0, 10.0], [11.25, 10.0]];
        let mut scene = Sprites { pictures: [picture].into(), crowd, angles: vec![0.0; 2] };
        assert!(check::within(scene.gap(0, 1) - 0.25, 1e-9));
        scene.angles[1] = std::f64::consts::FRAC_PI_2;
        assert!(check::within(scene.gap(0, 1) + 0.75, 1e-9));
    }
}
