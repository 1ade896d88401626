//! Questions, and how their answers must agree with each other.

use hitkit::{ColliderId, Filter, Pose, Reason, Result, Role, Shape, distance, overlaps, sweep};
use hitkit_fuzz::{IS_TRACED, call};

use crate::game::{Game, MARGIN, Motion, pose_at};

impl Game<'_> {
    pub fn ask(&mut self, id: ColliderId) -> Result<()> {
        let choice = self.input.below(8);
        if choice == 0 {
            return self.ask_about(id);
        }
        let (shape, pose, all) = (self.shape()?, self.input.pose(), Filter::new());
        match choice {
            1 => {
                let (motion, bounces) = (self.input.vector() * 4.0, self.input.pick(&[2, 0, 30, 1025]));
                let trace = call!(self.trace(&shape, pose, motion, bounces, all));
                assert!(trace.points[0] == pose.position() && trace.points.len() <= bounces + 2, "{trace:?}");
                assert!(trace.hits.is_sorted_by(|a, b| a.time <= b.time), "{trace:?}");
                self.note(trace);
            }
            2 => {
                let (tiles, there) =
                    (call!(self.query_tiles(&shape, pose, all)), call!(self.query_shape(&shape, pose, all)));
                for &(grid, (column, row)) in &tiles {
                    assert!(there.contains(&grid), "{tiles:?} are not of {there:?}");
                    assert!(self.world.shape(grid)?.tile(column, row) > Some(0), "one of {tiles:?} is empty");
                }
                self.note(tiles);
            }
            3 => {
                let reach = self.input.number();
                let free = call!(self.nearest_free(&shape, pose, reach, all));
                self.note(free);
                if let Some(free) = free {
                    assert!(free.distance(pose.position()) <= reach + MARGIN, "{free} is past {reach}");
                    let there = self.world.query_shape(
                        &shape,
                        pose.with_position(free),
                        all.roles(&[Role::Solid]),
                    )?;
                    assert!(!there.iter().any(|&other| self.has_two_sides(other)), "{free} is in {there:?}");
                }
            }
            4 => {
                let fits = (call!(self.fits(id, pose)), call!(self.fits_shape(id, &shape, pose)));
                self.note(fits);
            }
            _ => {
                let motion = self.motion();
                self.cast(id, &shape, pose, motion)?;
            }
        }
        Ok(())
    }

    fn ask_about(&mut self, id: ColliderId) -> Result<()> {
        let other = self.any().unwrap_or(id);
        let (touches, why) = (call!(self.touching(id)), call!(self.explain(id, other)));
        for touch in &touches {
            assert_eq!(self.world.role(touch.collider)?, Role::Solid);
            assert!((touch.normal.length() - 1.0).abs() < 1e-9, "{touch:?}");
        }
        let overlapping = self.world.overlapping(id)?;
        match why.reason {
            Reason::OneWay | Reason::Excluded => {}
            reason => assert_eq!(reason == Reason::Overlap, overlapping.contains(&other), "{why}"),
        }
        if self.world.role(id)? == Role::Solid && self.world.fits(id, self.world.pose(id)?)? {
            let blocks = |&other: &ColliderId| {
                self.world.role(other).unwrap() == Role::Solid && self.has_two_sides(other)
            };
            assert!(!overlapping.iter().any(blocks), "{id:?} fits in {overlapping:?}");
        }
        // The reason may go by the last move or turn, which a saved world does not hold.
        self.note((touches, why.contact));
        Ok(())
    }

    /// A hit is never late and at most 0.01 px early, and the world finds the one that `sweep` does.
    fn cast(&mut self, id: ColliderId, shape: &Shape, start: Pose, motion: Motion) -> Result<()> {
        let filter = Filter::new().roles(Role::ALL);
        let (first, all) = (
            call!(self.shapecast(shape, start, motion, filter)),
            call!(self.shapecast_all(shape, start, motion, filter)),
        );
        assert_eq!(first.as_ref(), all.first());
        self.note(&all);

        let (other, at) = (self.world.shape(id)?, self.world.world_pose(id)?);
        let hit = sweep(shape, start, motion, other, at)?;
        if *IS_TRACED {
            eprintln!("sweep at {id:?}: {hit:?}");
        }
        let until = hit.map_or(1.0, |hit| hit.time);
        if hit.is_some_and(|hit| hit.started_inside) {
            assert!(overlaps(shape, start, other, at)?, "{hit:?} began outside");
        } else if self.has_two_sides(id) {
            for time in (0..=24).map(|step| until * f64::from(step) / 24.0) {
                let depth = self.depth_in(id, shape, pose_at(start, motion, time));
                assert!(depth < MARGIN, "{hit:?} is late: they are {depth} deep at {time}");
            }
            let gap = distance(shape, pose_at(start, motion, until), other, at)?;
            assert!(hit.is_none() || gap <= 0.01, "{hit:?} is {gap} early");
        }
        let mut lineage = std::iter::successors(Some(id), |&id| self.world.parent(id).unwrap());
        if self.has_two_sides(id) && lineage.all(|id| self.world.enabled(id).unwrap()) {
            assert_eq!(
                all.iter().find(|found| found.collider == id).map(|found| found.time),
                hit.map(|hit| hit.time)
            );
        }
        Ok(())
    }
}
