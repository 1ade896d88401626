//! Moves that nothing blocks, swept for their events.

use super::{Batch, ColliderId, Scope, World, vectors};
use crate::error::{Error, Result, check};
use crate::math::{Vec2, sort_by_numbers};

impl World {
    /// Moves a collider straight to a position, through anything. Unlike a teleport it meets the triggers and
    /// damage on the way, and the next step reports them. A child's position is relative to its parent.
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the position is not finite or is past the
    /// [limits](crate::limits). Also if there would be more events than [`max_results`](Self::max_results).
    pub fn move_to(&mut self, collider: ColliderId, position: impl Into<Vec2>) -> Result<()> {
        self.move_and_turn_to(collider, position, 0.0)
    }

    /// [`move_to`](Self::move_to), turning by `turn` radians about its origin on the way. Its children swing with it.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Shape, World};
    ///
    /// let mut world = World::new();
    /// let sword = world.add(&Shape::rect(48.0, 4.0)?, (0.0, 0.0), ColliderDef::damage())?;
    /// let bat = world.add(&Shape::circle(2.0)?, (0.0, 40.0), ColliderDef::solid())?;
    ///
    /// world.move_and_turn_to(sword, (0.0, 0.0), std::f64::consts::PI)?;
    /// assert_eq!(world.step(0.0)?[0].b, bat);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`move_to`](Self::move_to), or if the turn is not finite or is past the [limits](crate::limits).
    pub fn move_and_turn_to(
        &mut self,
        collider: ColliderId,
        position: impl Into<Vec2>,
        turn: f64,
    ) -> Result<()> {
        let (slot, position) = (self.slot("collider", collider)?, check::point("position", position)?);
        self.sweep_to(&mut [(slot, collider.serial, position)].into_iter(), &[check::turn("turn", turn)?])
    }

    /// [`move_to`](Self::move_to) for every member of a batch. They move at once, so members meet each other by
    /// their relative motion.
    ///
    /// # Errors
    ///
    /// As for [`set_positions`](Self::set_positions), or if there would be more events than
    /// [`max_results`](Self::max_results).
    pub fn move_many_to(&mut self, batch: &Batch, xy: &[f64]) -> Result<()> {
        self.sweep_many_to(batch, xy, &[])
    }

    /// [`move_many_to`](Self::move_many_to) with a turn for each member.
    ///
    /// # Errors
    ///
    /// As for [`move_many_to`](Self::move_many_to), or if there is not one turn within the [limits](crate::limits)
    /// for each member.
    pub fn move_and_turn_many_to(&mut self, batch: &Batch, xy: &[f64], turn: &[f64]) -> Result<()> {
        self.check_turns(batch, "turn", turn)?;
        self.sweep_many_to(batch, xy, turn)
    }

    fn sweep_many_to(&mut self, batch: &Batch, xy: &[f64], turns: &[f64]) -> Result<()> {
        self.check_positions(batch, xy)?;
        self.expect_moves(batch);
        self.sweep_to(
            &mut batch.entries().zip(vectors(xy)).map(|((slot, serial), to)| (slot, serial, to)),
            turns,
        )
    }

    /// [`move_many_to`](Self::move_many_to) for any colliders, each with its position. None may be named twice.
    ///
    /// # Errors
    ///
    /// As for [`move_to`](Self::move_to), or if a collider is named twice.
    pub fn move_each_to(&mut self, moves: &[(ColliderId, Vec2)]) -> Result<()> {
        let mut checked = Vec::with_capacity(moves.len());
        for (index, &(collider, to)) in moves.iter().enumerate() {
            let slot = self.slot("moves", collider).map_err(|error| error.at(index))?;
            checked.push((
                slot,
                collider.serial,
                check::point("moves", to).map_err(|error| error.at(index))?,
            ));
        }
        sort_by_numbers(&mut checked, |&(slot, ..)| [slot.into()]);
        if let Some(twice) = checked.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::invalid("moves", format_args!("names {:?} twice", self.handle(twice[0].0))));
        }
        self.sweep_to(&mut checked.into_iter(), &[])
    }

    /// Those past the end of `turns` do not turn.
    pub(super) fn sweep_to(
        &mut self,
        moves: &mut dyn Iterator<Item = (u32, u64, Vec2)>,
        turns: &[f64],
    ) -> Result<()> {
        self.make_journey(false, |world, journey| {
            for (index, (slot, serial, to)) in moves.enumerate() {
                if world.state.store.holds(slot, serial) {
                    journey.drift_own(world, slot, to);
                    if let Some(&turn) = turns.get(index).filter(|&&turn| turn != 0.0) {
                        journey.turn(world, slot, turn);
                    }
                }
            }
            world.find_meetings(journey, Scope::Travellers)
        })
    }
}
