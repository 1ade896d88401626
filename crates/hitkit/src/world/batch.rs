//! Many colliders in one call.

use std::fmt;
use std::ops::{Deref, Range};

use fearless_simd::{Level, dispatch};

use super::colliders::check_velocity;
use super::{ColliderDef, ColliderId, Group, World};
use crate::error::{Error, ErrorKind, Result, check};
use crate::limits::{MAX_COLLIDERS, MAX_COORDINATE, MAX_COUNT, MAX_SPEED};
use crate::math::{Pose, Vec2};
use crate::shape::Shape;

/// The colliders made by one [`World::add_many`], in a fixed order. It reads as a slice of their handles.
///
/// Bulk calls take and give flat arrays, `[x0, y0, x1, y1, …]`. Setters skip members that have been removed, and
/// getters give zeros for them.
#[derive(Clone)]
pub struct Batch {
    pub(crate) world: u32,
    /// Members have serial numbers in a row from this one.
    first_serial: u64,
    /// The members' slots. A new world gives them out in one run.
    runs: Vec<Range<u32>>,
    members: Vec<ColliderId>,
}

impl Batch {
    /// Checks that these were added together, in this order.
    pub(crate) fn of(world: u32, members: Vec<ColliderId>) -> Result<Self> {
        let first_serial = members.first().map_or(0, |first| first.serial);
        let mut runs = Vec::<Range<u32>>::new();
        for (index, member) in members.iter().enumerate() {
            let is_next =
                first_serial.checked_add(index as u64) == Some(member.serial) && member.serial < MAX_COUNT;
            if !(is_next && member.world == world && member.index() < MAX_COLLIDERS) {
                return Err(Error::invalid("ids", "must have been added just after the one before").at(index));
            }
            match runs.last_mut() {
                Some(run) if run.end == member.slot => run.end += 1,
                _ => runs.push(member.slot..member.slot + 1),
            }
        }
        Ok(Self { world, first_serial, runs, members })
    }

    /// Where a collider is in the batch, if it is a member.
    #[inline(always)]
    pub fn index_of(&self, collider: ColliderId) -> Option<usize> {
        let index = collider.serial.wrapping_sub(self.first_serial);
        (collider.world == self.world && index < self.len() as u64).then_some(index as usize)
    }

    /// The slot and serial number of each member, living or not.
    #[inline]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (u32, u64)> {
        self.runs.iter().cloned().flatten().zip(self.first_serial..)
    }

    /// Each run of slots, with the index of its first member.
    #[inline]
    pub(super) fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.runs.iter().scan(0, |index, run| {
            Some((run.start as usize..run.end as usize, std::mem::replace(index, *index + run.len())))
        })
    }
}

impl Deref for Batch {
    type Target = [ColliderId];

    fn deref(&self) -> &[ColliderId] {
        &self.members
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Batch({} colliders)", self.len())
    }
}

#[inline]
pub(crate) fn vectors(xy: &[f64]) -> impl Iterator<Item = Vec2> {
    xy.as_chunks().0.iter().map(|&[x, y]| Vec2::new(x, y))
}

fn check_vectors(xy: &[f64], limit: f64) -> Result<()> {
    // Sizes sort as their bits do, with NaN last. With no early exit this is three vector instructions.
    let borrows = |borrows: u64, value: &f64| borrows | limit.to_bits().wrapping_sub(value.abs().to_bits());
    if dispatch!(Level::new(), _ => xy.iter().fold(0, borrows)) >> 63 == 0 {
        return Ok(());
    }
    vectors(xy).enumerate().try_for_each(|(index, v)| {
        let at_fault = 2 * index + usize::from(v.x.abs() <= limit);
        check::within("xy", v, limit).map(drop).map_err(|error| error.at(at_fault))
    })
}

impl World {
    /// Adds a collider at each position of `xy`. `shapes` holds one shape for all, or one for each.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Shape, World};
    ///
    /// let mut world = World::new();
    /// let flock = world.add_many(&[Shape::circle(4.0)?], &[0.0, 0.0, 50.0, 0.0], ColliderDef::solid())?;
    /// world.set_positions(&flock, &[22.0, 0.0, 28.0, 0.0])?;
    /// assert_eq!(world.pairs()?, [(flock[0], flock[1])]);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add), or if `xy` has an odd length, or `shapes` has neither one shape nor one for each.
    pub fn add_many(&mut self, shapes: &[Shape], xy: &[f64], def: ColliderDef<'_>) -> Result<Batch> {
        let count = xy.len() / 2;
        if xy.len() != 2 * count {
            let problem = format_args!("must hold an x and a y for each collider, got {} numbers", xy.len());
            return Err(Error::new(ErrorKind::Length, "xy", problem));
        }
        if shapes.len() != 1 {
            check::length("shapes", shapes.len(), count as u64, "shapes, or just one")?;
        }
        check_vectors(xy, MAX_COORDINATE)?;
        let mould = self.mould(def, count)?;
        self.begin_call();
        self.state.store.reserve(count);
        let mut members = Vec::with_capacity(count);
        for (position, shape) in vectors(xy).zip(shapes.iter().cycle()) {
            let slot = self.stamp_out(&mould, shape, position.into());
            members.push(self.handle(slot));
        }
        Batch::of(self.id, members)
    }

    /// The batch whose members have these [ids](ColliderId::id), in this world or in one that it was saved or copied
    /// from. Give those of removed members too.
    ///
    /// # Errors
    ///
    /// If the ids are not those of colliders that were added one after another.
    pub fn find_batch(&self, ids: &[u64]) -> Result<Batch> {
        let mut members: Vec<ColliderId> = ids.iter().map(|&id| self.find(id)).collect();
        // An id holds only the end of a serial number. A living member has the rest.
        if let Some(place) = members.iter().position(|&member| self.alive(member)) {
            let first_serial = members[place].serial.saturating_sub(place as u64);
            for (member, serial) in members.iter_mut().zip(first_serial..) {
                let whole = ColliderId { serial, ..*member };
                *member = if whole.id() == member.id() { whole } else { *member };
            }
        }
        Batch::of(self.id, members)
    }

    /// Removes every member of a batch, and gives how many were still there.
    ///
    /// # Errors
    ///
    /// If the batch is of another world.
    pub fn remove_many(&mut self, batch: &Batch) -> Result<usize> {
        self.check_own("batch", batch.world)?;
        let mut removed = 0;
        self.write_each(batch, &mut |world, slot, _| {
            world.destroy(slot, None);
            removed += 1;
        });
        Ok(removed)
    }

    /// Turns every member, as a teleport.
    ///
    /// # Errors
    ///
    /// If the batch is of another world, or there is not one finite angle for each member.
    pub fn set_angles(&mut self, batch: &Batch, angles: &[f64]) -> Result<()> {
        self.check_batch(batch, "angles", angles.len(), 1)?;
        for (index, &angle) in angles.iter().enumerate() {
            check::finite("angles", angle).map_err(|error| error.at(index))?;
        }
        self.expect_moves(batch);
        self.write_each(batch, &mut |world, slot, index| {
            world.pose_own(slot, Pose::new(world.state.store.own_position(slot), angles[index]));
        });
        Ok(())
    }

    /// Gives every member a velocity.
    ///
    /// # Errors
    ///
    /// If the batch is of another world, its members are children, or `xy` does not hold one velocity within the
    /// [limits](crate::limits) for each.
    pub fn set_velocities(&mut self, batch: &Batch, xy: &[f64]) -> Result<()> {
        self.check_batch(batch, "xy", xy.len(), 2)?;
        check_vectors(xy, MAX_SPEED)?;
        // Members have one parent or none, so the first that is alive speaks for all.
        if let Some((member, velocity)) =
            batch.iter().zip(vectors(xy)).find(|(member, _)| self.alive(**member))
        {
            check_velocity(velocity, self.state.store.parent(member.slot))?;
        }
        self.write_each(batch, &mut |world, slot, index| {
            world.state.store.give_velocity(slot, Some(Vec2::new(xy[2 * index], xy[2 * index + 1])))
        });
        Ok(())
    }

    /// Sets the [`data`](Self::data) of each member by its place, even of one that has [`departed`](Self::departed).
    ///
    /// # Errors
    ///
    /// If the batch is of another world.
    pub fn set_data_many(&mut self, batch: &Batch, data: impl Fn(usize) -> u64) -> Result<()> {
        self.check_own("batch", batch.world)?;
        if batch.iter().any(|&member| self.state.pending.departed.get(member).is_some()) {
            self.map_data(|collider, former| batch.index_of(collider).map_or(former, &data));
        } else {
            (0..batch.len()).for_each(|place| _ = self.set_data(batch[place], data(place)));
        }
        Ok(())
    }

    /// Enables or disables each member, as a pool of bullets does.
    ///
    /// # Errors
    ///
    /// If the batch is of another world, or there is not one value for each member.
    pub fn set_enabled_many(&mut self, batch: &Batch, enabled: &[bool]) -> Result<()> {
        self.check_batch(batch, "enabled", enabled.len(), 1)?;
        self.write_each(batch, &mut |world, slot, index| world.switch(slot, enabled[index], None));
        Ok(())
    }

    /// Every member's position.
    ///
    /// # Errors
    ///
    /// If the batch is of another world.
    pub fn positions(&self, batch: &Batch) -> Result<Vec<f64>> {
        let mut xy = vec![0.0; 2 * batch.len()];
        self.positions_into(batch, &mut xy).map(|()| xy)
    }

    /// The same into a buffer of just that length.
    ///
    /// # Errors
    ///
    /// If the batch is of another world, or `xy` does not have two numbers for each member.
    pub fn positions_into(&self, batch: &Batch, xy: &mut [f64]) -> Result<()> {
        self.read_each(batch, xy, &|slot| self.state.store.own_position(slot))
    }

    /// Every member's angle.
    ///
    /// # Errors
    ///
    /// If the batch is of another world.
    pub fn angles(&self, batch: &Batch) -> Result<Vec<f64>> {
        self.check_own("batch", batch.world)?;
        Ok(batch
            .iter()
            .map(|&member| self.angle(member).ok().filter(|_| self.alive(member)).unwrap_or(0.0))
            .collect())
    }

    /// Every member's velocity; zero for one that has none.
    ///
    /// # Errors
    ///
    /// If the batch is of another world.
    pub fn velocities(&self, batch: &Batch) -> Result<Vec<f64>> {
        let mut xy = vec![0.0; 2 * batch.len()];
        self.velocities_into(batch, &mut xy).map(|()| xy)
    }

    /// The same into a buffer of just that length.
    ///
    /// # Errors
    ///
    /// If the batch is of another world, or `xy` does not have two numbers for each member.
    pub fn velocities_into(&self, batch: &Batch, xy: &mut [f64]) -> Result<()> {
        self.read_each(batch, xy, &|slot| self.state.store.velocity(slot).unwrap_or(Vec2::ZERO))
    }

    pub(super) fn check_batch(
        &self,
        batch: &Batch,
        argument: &'static str,
        found: usize,
        each: u64,
    ) -> Result<()> {
        self.check_own("batch", batch.world)?;
        check::length(argument, found, each * batch.len() as u64, "values")
    }

    pub(crate) fn check_positions(&self, batch: &Batch, xy: &[f64]) -> Result<()> {
        self.check_batch(batch, "xy", xy.len(), 2)?;
        check_vectors(xy, MAX_COORDINATE)
    }

    /// That of the first living member. Most often it is that of all.
    pub(super) fn group_of(&self, batch: &Batch) -> Option<Group> {
        batch.iter().find(|member| self.alive(**member)).map(|member| self.state.store.hot(member.slot).group)
    }

    pub(crate) fn expect_moves(&mut self, batch: &Batch) {
        if let Some(group) = self.group_of(batch) {
            self.broad.expect_moves(group.0, batch.len());
        }
    }

    /// Visits the slot and the index of each member that is alive.
    #[inline]
    pub(super) fn write_each(&mut self, batch: &Batch, write: &mut dyn FnMut(&mut Self, u32, usize)) {
        self.begin_call();
        for (slots, first) in batch.runs() {
            for (slot, index) in slots.zip(first..) {
                if self.state.store.holds(slot as u32, batch.first_serial + index as u64) {
                    write(self, slot as u32, index);
                }
            }
        }
    }

    #[inline]
    fn read_each(&self, batch: &Batch, xy: &mut [f64], read: &dyn Fn(u32) -> Vec2) -> Result<()> {
        self.check_batch(batch, "xy", xy.len(), 2)?;
        for ((slot, serial), out) in batch.entries().zip(xy.as_chunks_mut().0) {
            let value = if self.state.store.holds(slot, serial) { read(slot) } else { Vec2::ZERO };
            *out = [value.x, value.y];
        }
        Ok(())
    }
}
