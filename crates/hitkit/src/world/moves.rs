//! The calls that move characters and platforms, and what they tell the game.

use std::fmt;
use std::ops::Deref;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::filter::Choice;
use super::solids::Transaction;
use super::{CastHit, ColliderId, Filter, Flags, Journey, Meeting, Role, Scope, World};
use crate::character::{
    self, ClipPlanes, Collision, MoveOptions, Plan, Push, Pusher, Pushes, Trajectory, Wish,
};
use crate::convex::Part;
use crate::error::{Error, Result, check};
use crate::math::{Motion, Vec2};
use crate::range::check_arrival;
use crate::solids::Solids;

/// What a collider's last move was told to leave out, for [`World::explain`]. It is no part of the world's state.
pub(crate) struct LastFilter {
    pub serial: u64,
    /// A bit for each that blocked it.
    pub layers: u64,
    pub exclude: SmallVec<[ColliderId; 2]>,
}

/// By slot.
pub(crate) type LastFilters = FxHashMap<u32, LastFilter>;

/// What blocked a move, in order. It reads as a slice.
#[derive(Clone, PartialEq)]
pub struct Hits(SmallVec<[CastHit; 4]>);

impl Deref for Hits {
    type Target = [CastHit];

    fn deref(&self) -> &[CastHit] {
        &self.0
    }
}

impl<'h> IntoIterator for &'h Hits {
    type Item = &'h CastHit;
    type IntoIter = std::slice::Iter<'h, CastHit>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Debug for Hits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a move went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Where it ended; for a child, relative to its parent.
    pub position: Vec2,
    /// Its angle then; for a child, relative to its parent.
    pub angle: f64,
    /// What blocked it, in order.
    pub hits: Hits,
    /// Whether it ended on a floor, and was not leaving it. A bouncing move need only have hit one.
    pub on_floor: bool,
    /// Whether it hit something too steep for a floor or a ceiling.
    pub on_wall: bool,
    /// Whether it hit a ceiling.
    pub on_ceiling: bool,
    /// What it stands on.
    pub floor: Option<ColliderId>,
    /// The normal of that floor.
    pub floor_normal: Option<Vec2>,
    /// The tile or member of that floor that is most nearly under its middle.
    pub floor_part: Option<Part>,
    /// The normal of the last wall that it hit.
    pub wall_normal: Option<Vec2>,
    /// Whether it overlapped a solid before it moved, and was pushed toward the way out.
    pub started_inside: bool,
    /// The bodies that a [`push`](MoveOptions::push) moved, and what stood on them, in order.
    pub pushed: Vec<ColliderId>,
    /// These two are those of its [`ClipPlanes`].
    normals: SmallVec<[Vec2; 4]>,
    up: Option<Vec2>,
}

impl Move {
    /// The game's velocity less what was blocked.
    ///
    /// By platformer rules a floor takes only the fall, so that speed along a slope is kept, and a steep slope
    /// never turns a run into a climb.
    pub fn slide(&self, velocity: impl Into<Vec2>) -> Vec2 {
        self.clip_planes().clip(velocity)
    }

    /// The surfaces that [`slide`](Self::slide) goes by.
    pub fn clip_planes(&self) -> ClipPlanes<'_> {
        ClipPlanes::new(&self.normals, self.up, self.on_floor)
    }
}

/// Whom a moving solid moved. Each list is in order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SolidMove {
    /// Those that stood on it, or on one of those.
    pub carried: Vec<ColliderId>,
    /// Those that were in its way, or in the way of one that it moved.
    pub pushed: Vec<ColliderId>,
    /// Those that had no room to give way. They are left touching the wall, and overlap what pushed them.
    pub crushed: Vec<ColliderId>,
}

impl World {
    /// Moves a collider by `motion`, sliding along the solids that it meets. It pushes nobody.
    ///
    /// Nothing is passed through, at any speed. The triggers and damage on the path really travelled are reported
    /// by the next [`step`](Self::step).
    ///
    /// If the [`Motion`] has a turn, the collider first turns as far as it can. It is eased off a wall where there
    /// is room, and never ends inside a solid.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add(&Shape::rect(400.0, 16.0)?, (0.0, 100.0), ColliderDef::solid().is_static(true))?;
    /// let hero = world.add(&Shape::rect(8.0, 8.0)?, (0.0, 0.0), ColliderDef::solid())?;
    ///
    /// let moved = world.move_by(hero, (30.0, 500.0))?;
    /// assert_eq!((moved.position, moved.on_floor), (Vec2::new(30.0, 92.0), true));
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the motion or its end is not finite or is past the
    /// [limits](crate::limits). Also if there would be more events than [`max_results`](Self::max_results).
    pub fn move_by(&mut self, collider: ColliderId, motion: impl Into<Motion>) -> Result<Move> {
        self.move_with(collider, motion, MoveOptions::new())
    }

    /// [`move_by`](Self::move_by) with a [`Response`](crate::Response), [`Platformer`](crate::Platformer) rules or
    /// other [`MoveOptions`].
    ///
    /// ```
    /// use hitkit::{ColliderDef, Platformer, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add(&Shape::rect(400.0, 16.0)?, (0.0, 100.0), ColliderDef::solid().is_static(true))?;
    /// let hero = world.add(&Shape::rect(8.0, 8.0)?, (0.0, 90.0), ColliderDef::solid())?;
    ///
    /// let velocity = Vec2::new(90.0, 300.0);
    /// let moved = world.move_with(hero, velocity / 60.0, Platformer::new().snap(4.0))?;
    /// assert!(moved.on_floor);
    /// assert_eq!(moved.slide(velocity), Vec2::new(90.0, 0.0));
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`move_by`](Self::move_by), or if an option is out of its range, or a top-down world is given
    /// platformer rules.
    #[inline]
    pub fn move_with(
        &mut self,
        collider: ColliderId,
        motion: impl Into<Motion>,
        options: impl Into<MoveOptions>,
    ) -> Result<Move> {
        self.move_filtered(collider, motion, options, Filter::new())
    }

    /// [`move_with`](Self::move_with), blocked only by those of its usual solids that pass a filter. Triggers and damage
    /// are met as ever.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Filter, MoveOptions, Shape, World};
    ///
    /// let (mut world, block) = (World::new(), Shape::rect(16.0, 16.0)?);
    /// let door = world.add(&block, (20.0, 0.0), ColliderDef::solid().is_static(true))?;
    /// let ghost = world.add(&block, (0.0, 0.0), ColliderDef::solid())?;
    ///
    /// let moved = world.move_filtered(ghost, (50.0, 0.0), MoveOptions::new(), Filter::new().exclude(&[door]))?;
    /// assert_eq!(moved.position.x, 50.0);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`move_with`](Self::move_with), or if the filter names an unknown layer or a collider that is not in
    /// the world.
    #[inline]
    pub fn move_filtered(
        &mut self,
        collider: ColliderId,
        motion: impl Into<Motion>,
        options: impl Into<MoveOptions>,
        filter: Filter<'_>,
    ) -> Result<Move> {
        let slot = self.slot("collider", collider)?;
        let (motion, options) = (check::turning_motion(motion)?, options.into().checked()?);
        self.move_checked(
            &Wish { slot, motion, options, unspent: self.state.store.rare(slot).remainder },
            filter,
        )
    }

    fn move_checked(
        &mut self,
        wish @ &Wish { slot, options, .. }: &Wish,
        filter: Filter<'_>,
    ) -> Result<Move> {
        if self.state.top_down && options.platformer.is_some() {
            return Err(Error::invalid("platformer", "rules need floors, and a top-down world has none"));
        }
        let choice = self.choice(filter, &[Role::Solid])?;
        if options.push {
            return self.move_pushing(wish, choice);
        }
        let mut trajectory = Trajectory::default();
        let plan = character::plan_move(self, wish, &|other| choice.admits(self, other), &mut trajectory);
        let position = self.state.store.arrival(slot, plan.position)?;
        let moved = self.report_move(slot, position, &plan, &trajectory);
        if !options.dry_run {
            self.follow_path(wish, &plan, &mut trajectory, position)?;
            self.remember_move(wish, &plan, choice);
        }
        Ok(moved)
    }

    #[inline(never)]
    fn move_pushing(&mut self, wish: &Wish, choice: Choice<'_>) -> Result<Move> {
        let go = |world: &mut Self, journey: &mut Journey| world.push_along(journey, wish, choice);
        if wish.options.dry_run {
            return Ok(self.rehearse(go)?.1);
        }
        let (plan, moved) = self.make_journey(false, go)?;
        self.remember_move(wish, &plan, choice);
        Ok(moved)
    }

    fn push_along(&mut self, journey: &mut Journey, wish: &Wish, choice: Choice<'_>) -> Result<(Plan, Move)> {
        let mut pushes = Pushes::default();
        let (plan, mut trajectory) = character::plan_push(
            &mut Transaction { world: self, journey },
            &mut pushes,
            wish,
            &|world, other| choice.admits(world, other),
        );
        let pushed = self.sorted_handles(pushes.list.iter().map(|push| push.slot).collect());
        let position = self.state.store.arrival(wish.slot, plan.position)?;
        let moved = Move { pushed, ..self.report_move(wish.slot, position, &plan, &trajectory) };
        if !wish.options.dry_run {
            self.travel(journey, wish, &plan, &mut trajectory, position)?;
        }
        Ok((plan, moved))
    }

    #[inline(always)]
    fn report_move(&self, slot: u32, position: Vec2, plan: &Plan, trajectory: &Trajectory) -> Move {
        let ground = plan.ground;
        let wall_normal = trajectory.walls().rfind(|&normal| !ground.is_ceiling(normal));
        let mut moved = Move {
            position,
            angle: self.state.store.own_pose(slot).angle() + plan.turn,
            hits: Hits(SmallVec::new()),
            on_floor: plan.floor.is_some(),
            on_wall: wall_normal.is_some(),
            on_ceiling: trajectory.walls().any(|normal| ground.is_ceiling(normal)),
            floor: plan.floor.map(|floor| self.handle(floor.slot)),
            floor_normal: plan.floor.map(|floor| floor.normal),
            floor_part: plan.floor.and_then(|floor| floor.part),
            wall_normal,
            started_inside: plan.started_inside,
            pushed: Vec::new(),
            normals: SmallVec::new(),
            up: ground.has_rules().then_some(ground.up),
        };
        for &Collision { slot, hit, is_floor, .. } in &trajectory.hits {
            moved.hits.0.push(self.cast_hit(slot, hit));
            if !(is_floor && ground.has_rules()) {
                moved.normals.push(hit.normal);
            }
        }
        moved
    }

    /// Takes a collider to the end of its plan, which is `position` in its own terms.
    #[inline]
    fn follow_path(
        &mut self,
        wish: &Wish,
        plan: &Plan,
        trajectory: &mut Trajectory,
        position: Vec2,
    ) -> Result<()> {
        let reports = self.groups_met_by(wish.slot).any(|(_, meeting)| meeting != Meeting::Block);
        if reports
            || plan.turn != 0.0
            || self.state.store.hot(wish.slot).is(Flags::ATTACHED)
            || self.is_watched()
        {
            return self.make_journey(false, |world, journey| {
                world.travel(journey, wish, plan, trajectory, position)
            });
        }
        self.begin_call();
        self.place_own(wish.slot, position);
        Ok(())
    }

    /// The same by the corners of its path, for what it meets there. It has made its turn by the first.
    fn travel(
        &mut self,
        journey: &mut Journey,
        &Wish { slot, motion, .. }: &Wish,
        plan: &Plan,
        Trajectory { path, .. }: &mut Trajectory,
        position: Vec2,
    ) -> Result<()> {
        if motion.turn == 0.0 {
            path.pop();
        } else {
            path.insert(0, plan.start);
        }
        path.push(plan.position);
        let (start, count) = (self.state.store.hot(slot).position, path.len() as f64);
        journey.enlist(self, slot);
        // Only their order matters: a move's events all have the time 0.
        for (index, &corner) in (1..).zip(&*path) {
            journey.pass(slot, f64::from(index) / count, corner - start);
        }
        self.place_own(slot, position);
        if plan.turn != 0.0 {
            journey.turn(self, slot, plan.turn);
            journey.turns_end = Some(1.0 / count);
        }
        self.find_meetings(journey, Scope::Travellers)
    }

    /// Keeps what later moves, steps and `explain` go by.
    #[inline(always)]
    fn remember_move(&mut self, &Wish { slot, options, .. }: &Wish, plan: &Plan, choice: Choice<'_>) {
        self.set_footholds(slot, &plan.footholds);
        if options.whole_pixels {
            self.state.store.rare_mut(slot).remainder = plan.remainder;
        }
        if self.state.store.rare(slot).footing != options.footing() {
            self.state.store.rare_mut(slot).footing = options.footing();
        }
        if choice.names_any() {
            let (Choice { layers, exclude, .. }, serial) = (choice, self.state.store.serial(slot));
            self.last_filters.insert(slot, LastFilter { serial, layers, exclude: exclude.into() });
        } else if !self.last_filters.is_empty() {
            self.last_filters.remove(&slot);
        }
    }

    /// Moves a platform, a lift or a door. Nothing blocks it: it carries the solids that stand on it and pushes
    /// those in its way, unless they are static, and they do the same to others.
    ///
    /// If the [`Motion`] has a turn, riders are carried round, and keep their own angle.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Shape, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.add(&Shape::rect(40.0, 4.0)?, (0.0, 100.0), ColliderDef::solid().is_static(true))?;
    /// let hero = world.add(&Shape::rect(8.0, 8.0)?, (10.0, 92.0), ColliderDef::solid())?;
    /// assert_eq!(world.move_solid(lift, (5.0, -3.0))?.carried, [hero]);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the collider has been removed or is of another world, or the motion or its end is not finite or is past the
    /// [limits](crate::limits). Also if there would be more events than [`max_results`](Self::max_results).
    pub fn move_solid(&mut self, collider: ColliderId, motion: impl Into<Motion>) -> Result<SolidMove> {
        let (slot, motion) = (self.slot("collider", collider)?, check::turning_motion(motion)?);
        let to = check_arrival(self.state.store.hot(slot).position + motion.shift)?;
        self.state.store.arrival(slot, to)?;
        self.make_journey(false, |world, journey| {
            let mut pushes = Pushes::default();
            if motion.turn == 0.0 {
                Pusher::carry(&mut Transaction { world, journey }, &mut pushes, &[(slot, to)], None);
            } else {
                Pusher::swing(&mut Transaction { world, journey }, &mut pushes, slot, motion, None);
            }
            world.find_meetings(journey, Scope::Travellers)?;
            let those = |which: fn(&Push) -> bool| {
                world.sorted_handles(
                    pushes.list.iter().filter(|push| which(push)).map(|push| push.slot).collect(),
                )
            };
            let (carried, mut pushed) = (those(|push| push.is_rider), those(|push| !push.is_rider));
            pushed.retain(|collider| carried.binary_search(collider).is_err());
            Ok(SolidMove { carried, pushed, crushed: those(|push| push.is_crushed) })
        })
    }

    /// Pushes apart those of these solids that overlap each other, the lighter the farther, and gives how many
    /// pairs did. Steps do this for bodies; this is for crowds that the game moves itself.
    ///
    /// All other solids are walls, which nobody is pushed into or through. A tight crowd takes a few calls to
    /// spread. Colliders that are static, children or not solid are left alone.
    ///
    /// # Errors
    ///
    /// If a collider has been removed or is of another world, or there are more pairs or events than
    /// [`max_results`](Self::max_results).
    pub fn separate(&mut self, colliders: &[ColliderId]) -> Result<usize> {
        let slots = colliders
            .iter()
            .enumerate()
            .map(|(index, &id)| self.slot("colliders", id).map_err(|error| error.at(index)));
        let mut slots = slots.collect::<Result<Vec<u32>>>()?;
        slots.retain(|&slot| self.is_movable(slot));
        slots.sort_unstable();
        slots.dedup();
        self.make_journey(false, |world, journey| {
            let is_member = |_: &dyn Solids, slot: u32| slots.binary_search(&slot).is_ok();
            let mut pairs = Vec::new();
            character::overlapping_members(world, &slots, &is_member, &mut pairs)?;
            let count = pairs.len();
            character::spread(&mut Transaction { world, journey }, &slots, &is_member, &mut pairs)?;
            world.find_meetings(journey, Scope::Travellers).map(|()| count)
        })
    }
}
