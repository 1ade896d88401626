//! Conveyors. One moves a body by friction, as any surface that runs does, and a character by position.

use super::Step;
use super::constraints::Other;
use super::passengers::floor_of;
use crate::character::{MoveOptions, Trajectory, Wish, foremost_first, plan_move};
use crate::material::Surface;
use crate::math::Vec2;
use crate::solids::SolidsMut;

/// Walks each character that stands on a conveyor along it, for `dt` seconds. Whatever blocks its moves blocks this.
pub(super) fn convey_characters(world: &mut dyn SolidsMut, dt: f64) {
    let (solids, mut near) = (world.solids(), Vec::new());
    solids.belts(&mut |belt| solids.characters_by(belt, &mut |slot| near.push(slot)));
    near.sort_unstable();
    near.dedup();
    let shift_of = |slot: u32| {
        let (floor, hit) = floor_of(solids, slot, &|_| true)?;
        let shift = solids.surface(floor, hit.part, hit.point, hit.normal).velocity * dt;
        (shift != Vec2::ZERO).then_some((slot, shift))
    };
    let mut shifts: Vec<_> = near.into_iter().filter_map(shift_of).collect();
    foremost_first(solids, &mut shifts);
    for (slot, shift) in shifts {
        let (solids, up) = (world.solids(), world.solids().up());
        let footing = solids.footing(slot);
        let rules = footing.platformer().unwrap_or_default();
        // Its next move is to find it on its floor, even where that slopes away.
        let (motion, snap) = (shift - up * shift.dot(up), shift.length() + footing.reach);
        let wish = Wish {
            slot,
            motion: motion.into(),
            options: MoveOptions::from(rules.snap(snap)),
            unspent: Vec2::ZERO,
        };
        let end = plan_move(solids, &wish, &|_| true, &mut Trajectory::default()).position;
        world.count(1, 1);
        if end != world.solids().position(slot) {
            world.drift(slot, end);
        }
    }
}

impl<W: SolidsMut> Step<'_, W> {
    /// For the constraints between bodies, of which some are conveyors.
    #[cold]
    pub(super) fn run_belts_of_bodies(&mut self) {
        let (world, work) = (self.world.solids(), &mut *self.work);
        for constraint in &mut work.constraints {
            let Other::Body(other) = constraint.other else { continue };
            let [own, others] =
                constraint.slots.map(|slot| world.surface(slot, None, Vec2::ZERO, constraint.normal));
            let surface = Surface { velocity: others.velocity - own.velocity, ..own };
            constraint.friction = surface.against(&work.bodies[other].material).1;
            constraint.slip = constraint.normal.perp().dot(surface.velocity);
        }
    }
}
