//! Where a bouncing shape would go.

use super::{CastHit, Filter, Role, World};
use crate::character::{Mover, ShapeQuery, Trajectory};
use crate::error::{Result, check};
use crate::limits::MAX_BOUNCES;
use crate::math::{Pose, Vec2};
use crate::narrow::Placed;
use crate::shape::Shape;

/// The way of a bouncing shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Where its origin starts, turns and ends.
    pub points: Vec<Vec2>,
    /// What it hit, in order. Each `time` is a fraction of the whole motion.
    pub hits: Vec<CastHit>,
}

impl World {
    /// Sends a shape along `motion` as a mirror sends light, for an aiming line or a laser. It ends when the motion is
    /// spent, or at the first hit after so many `bounces`, of which there may be [`MAX_BOUNCES`].
    ///
    /// It goes where a bouncing move or a weightless body would, so pixel slopes are slopes to it. One that starts
    /// inside something goes nowhere, and has that hit.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Filter, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add(&Shape::rect(16.0, 400.0)?, (55.0, -300.0), ColliderDef::solid().is_static(true))?;
    ///
    /// let trace = world.trace(&Shape::circle(5.0)?, (0.0, 0.0), (100.0, -100.0), 1, Filter::new())?;
    /// assert_eq!(trace.points, [Vec2::ZERO, Vec2::new(50.0, -50.0), Vec2::new(0.0, -100.0)]);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`shapecast`](Self::shapecast), or if `bounces` is above [`MAX_BOUNCES`].
    pub fn trace(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        motion: impl Into<Vec2>,
        bounces: usize,
        filter: Filter<'_>,
    ) -> Result<Trace> {
        let (pose, motion) = (check::pose("pose", pose)?, check::motion("motion", motion)?);
        check::count("bounces", bounces as u64, MAX_BOUNCES, "bounces")?;
        let sieve = self.sieve(filter, &[Role::Solid])?;
        let (blocks, mut points) = (|slot: u32| sieve.admits(slot), vec![pose.position()]);
        let mut mover = Mover::of(ShapeQuery::of_shape(self, Placed { shape, at: pose.transform }, &blocks));
        if mover.is_inside
            && let Some(hit) = self.shapecast(shape, pose, Vec2::ZERO, filter)?
        {
            return Ok(Trace { points: vec![pose.position(); 2], hits: vec![hit] });
        }
        let mut trajectory = Trajectory::default();
        mover.rebound(motion, bounces, &mut trajectory);
        points.extend(trajectory.hits.iter().map(|met| met.position).chain([mover.position]));
        points.iter_mut().for_each(|point| *point = point.without_negative_zero());
        points.dedup();
        points.resize(points.len().max(2), pose.position());
        Ok(Trace {
            points,
            hits: trajectory.hits.iter().map(|met| self.cast_hit(met.slot, met.hit)).collect(),
        })
    }
}
