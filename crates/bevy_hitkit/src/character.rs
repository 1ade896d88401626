//! Characters: move-and-slide by a velocity, in each fixed step.

use std::f32::consts::FRAC_PI_4;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_time::Time;
use hitkit::{Move, MoveOptions, Platformer};

use crate::components::LinearVelocity;
use crate::convert::{to_core, to_f32};
use crate::faults::Faults;
use crate::query::SpatialHit;
use crate::world::CollisionWorld;

/// Makes a solid walk, jump and slide along what it meets.
///
/// Each fixed step adds [`Gravity`](crate::Gravity) to its [`LinearVelocity`], moves it by that, takes away what was
/// blocked, and writes its [`CharacterState`]. The game only sets the velocity. Its shape is the collider on the same
/// entity: a child never blocks it. In a top-down world `max_slope`, `snap` and `step` do nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(LinearVelocity, CharacterState)]
pub struct Character {
    /// The steepest floor, in radians. The default is 45°.
    pub max_slope: f32,
    /// How far it is pulled down to stay on a floor. The default is 4.
    pub snap: f32,
    /// The highest ledge that it walks up. The default is 0.
    pub step: f32,
    /// How far it is nudged sideways to miss the corner of a ceiling, or from above any corner. The default is 0.
    pub corner: f32,
    /// Multiplies gravity. The default is 1.
    pub gravity_scale: f32,
    /// Whether it shoves the bodies in its way, as it does by default.
    pub push: bool,
    /// Set this to drop through a [`OneWay`](crate::OneWay) platform. The next move clears it.
    pub drop: bool,
}

impl Default for Character {
    fn default() -> Self {
        let (snap, step, corner) = (4.0, 0.0, 0.0);
        Self { max_slope: FRAC_PI_4, snap, step, corner, gravity_scale: 1.0, push: true, drop: false }
    }
}

impl Character {
    fn options(&self, top_down: bool) -> MoveOptions {
        let options = MoveOptions::new().push(self.push).drop(self.drop);
        if top_down {
            return options.corner(self.corner.into());
        }
        let rules = Platformer::new().max_slope(self.max_slope.into()).snap(self.snap.into());
        options.platformer(rules.step(self.step.into()).corner(self.corner.into()))
    }
}

/// How a [`Character`]'s last move went.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
#[non_exhaustive]
pub struct CharacterState {
    /// Whether it ended on a floor.
    pub on_floor: bool,
    /// Whether it hit something too steep for a floor or a ceiling.
    pub on_wall: bool,
    /// Whether it hit a ceiling.
    pub on_ceiling: bool,
    /// What it stands on.
    #[entities]
    pub floor: Option<Entity>,
    /// The normal of that floor.
    pub floor_normal: Option<Vec2>,
    /// The tile or member of that floor that is under its middle.
    #[reflect(ignore)]
    pub floor_part: Option<hitkit::Part>,
    /// The normal of the last wall that it hit.
    pub wall_normal: Option<Vec2>,
    /// What blocked it, in order.
    #[reflect(ignore)]
    pub hits: Vec<SpatialHit>,
}

impl CharacterState {
    fn new(world: &CollisionWorld, moved: &Move) -> Self {
        Self {
            on_floor: moved.on_floor,
            on_wall: moved.on_wall,
            on_ceiling: moved.on_ceiling,
            floor: moved.floor.map(|floor| world.entity(floor)),
            floor_normal: moved.floor_normal.map(to_f32),
            floor_part: moved.floor_part,
            wall_normal: moved.wall_normal.map(to_f32),
            hits: moved.hits.iter().map(|hit| SpatialHit::new(world, hit)).collect(),
        }
    }
}

pub fn move_characters(
    mut characters: Query<(Entity, &mut Character, &mut LinearVelocity, &mut CharacterState)>,
    mut world: ResMut<CollisionWorld>,
    mut faults: ResMut<Faults>,
    time: Res<Time>,
) {
    let dt = time.delta_secs_f64();
    for (entity, mut character, mut velocity, mut state) in &mut characters {
        let Some(collider) = world.collider_of(entity).filter(|&it| world.enabled(it) == Ok(true)) else {
            continue;
        };
        let wanted = to_core(velocity.0) + world.gravity() * (f64::from(character.gravity_scale) * dt);
        let options = character.options(world.top_down());
        let moved = world.move_with(collider, wanted * dt, options);
        // A velocity that is refused is not kept, or a NaN would hold the character still for ever.
        let mut left = Vec2::ZERO;
        if let Some(moved) = faults.check(entity, "Character or LinearVelocity", moved) {
            left = to_f32(moved.slide(wanted));
            state.set_if_neq(CharacterState::new(&world, &moved));
        }
        velocity.set_if_neq(LinearVelocity(left));
        if character.drop {
            character.drop = false;
        }
    }
}
