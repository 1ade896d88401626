//! Angular velocities: keeping them, and the speed that they give a surface.

use super::step::slots_of;
use super::{Batch, ColliderId, Store, World};
use crate::error::{Error, Result, check};
use crate::limits::MAX_TURN;
use crate::math::{Motion, Sweep, Vec2};

impl Store {
    #[inline]
    pub fn angular_velocity(&self, slot: u32) -> f64 {
        let spins = self.spinning.get(slot as usize / 64).is_some_and(|word| word >> (slot % 64) & 1 != 0);
        if spins { self.rare(slot).angular_velocity } else { 0.0 }
    }

    #[inline]
    pub fn set_angular_velocity(&mut self, slot: u32, rate: f64) {
        if rate != self.angular_velocity(slot) {
            self.rare_mut(slot).angular_velocity = rate;
            self.spinning.resize(self.spinning.len().max(slot as usize / 64 + 1), 0);
            let word = &mut self.spinning[slot as usize / 64];
            *word = *word & !(1 << (slot % 64)) | u64::from(rate != 0.0) << (slot % 64);
            self.disturb(slot);
        }
    }

    /// Those in play that have an angular velocity, in order.
    pub fn spinners(&self) -> impl Iterator<Item = u32> {
        let slots = self.spinning.iter().enumerate().flat_map(|(index, &word)| slots_of(index, word));
        slots.filter(|&slot| self.in_play(slot))
    }

    /// What its own angular velocity and its ancestors' add to the velocity of a collider's point.
    #[inline]
    pub fn spin_at(&self, slot: u32, point: Vec2) -> Vec2 {
        if self.spinning.is_empty() {
            return Vec2::ZERO;
        }
        let about = |member: u32| (point - self.hot(member).position).perp() * self.angular_velocity(member);
        self.lineage(slot).fold(Vec2::ZERO, |sum, member| sum + about(member))
    }

    /// Where angular velocities take a collider in so many seconds, while its root goes by `shift`.
    pub fn spin_sweep(&self, slot: u32, shift: Vec2, seconds: f64) -> Sweep {
        let (at, turn) = (self.own_pose(slot).transform, self.angular_velocity(slot) * seconds);
        match self.parent(slot) {
            Some(parent) => self.spin_sweep(parent, shift, seconds).then(at, Motion::default().turn(turn)),
            None => Sweep::new(at, Motion { shift, turn }),
        }
    }
}

impl World {
    /// In radians a second, about its origin; for a child, relative to its parent.
    ///
    /// # Errors
    ///
    /// If the collider has been removed, or is of another world.
    pub fn angular_velocity(&self, collider: ColliderId) -> Result<f64> {
        Ok(self.state.store.angular_velocity(self.slot("collider", collider)?))
    }

    /// Sets the [`angular_velocity`](Self::angular_velocity). Each step sweeps the turn:
    ///
    /// - A damage collider or a trigger meets all that is in its arc.
    /// - A static solid, or a solid child, carries, pushes and crushes, and gives bodies the speed of its surface.
    /// - Any other solid turns as far as it can, as in [`move_by`](Self::move_by). Contacts never change the rate.
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the rate is not finite or is past the
    /// [limits](crate::limits).
    pub fn set_angular_velocity(&mut self, collider: ColliderId, angular_velocity: f64) -> Result<()> {
        let slot = self.slot("collider", collider)?;
        self.state.store.set_angular_velocity(slot, check::turn("angular_velocity", angular_velocity)?);
        Ok(())
    }

    /// Gives every member an angular velocity.
    ///
    /// # Errors
    ///
    /// If the batch is of another world, or there is not one rate within the [limits](crate::limits) for each member.
    pub fn set_angular_velocities(&mut self, batch: &Batch, rates: &[f64]) -> Result<()> {
        self.check_turns(batch, "rates", rates)?;
        self.write_each(batch, &mut |world, slot, index| {
            world.state.store.set_angular_velocity(slot, rates[index])
        });
        Ok(())
    }

    pub(super) fn check_turns(&self, batch: &Batch, argument: &'static str, turns: &[f64]) -> Result<()> {
        self.check_batch(batch, argument, turns.len(), 1)?;
        let mut checks = turns
            .iter()
            .enumerate()
            .map(|(index, &turn)| check::turn(argument, turn).map_err(|it| it.at(index)));
        checks.try_for_each(|checked| checked.map(drop))
    }

    /// Refuses a step that would turn anything too far.
    pub(super) fn check_spins(&self, dt: f64) -> Result<()> {
        let store = &self.state.store;
        let turn = |slot: u32| store.angular_velocity(slot).abs() * dt;
        store.spinners().find(|&slot| turn(slot) > MAX_TURN).map_or(Ok(()), |slot| {
            let problem = format_args!(
                "must turn nothing by over {MAX_TURN}, but would turn collider {slot} by {:?}",
                turn(slot)
            );
            Err(Error::limit("dt", problem))
        })
    }
}
