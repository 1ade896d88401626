//! The hero: running, jumping and shooting, and what it does on meeting things.

use bevy::prelude::*;
use bevy_hitkit::prelude::*;

use crate::stage::{Enemy, Pickup};

const SIZE: Vec2 = Vec2::new(10.0, 14.0);
const RUN_SPEED: f32 = 110.0;
const JUMP_SPEED: f32 = 330.0;
/// Seconds for which a jump is still allowed after leaving a ledge, and for which an early press is remembered.
const GRACE: f32 = 0.1;

#[derive(Component, Default)]
pub struct Hero {
    pub coins: u32,
    pub has_won: bool,
    checkpoint: Vec2,
    /// What is left of each [`GRACE`].
    floor_seconds: f32,
    jump_seconds: f32,
}

pub fn plugin(app: &mut App) {
    app.add_observer(spawn).add_systems(FixedUpdate, run_and_jump);
    // A frame may have no fixed step or several, so presses are read once a frame, just before the steps.
    app.add_systems(RunFixedMainLoop, read_presses.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
}

fn spawn(ready: On<LevelReady>, levels: Res<Assets<LevelAsset>>, mut commands: Commands) -> Result {
    let start =
        levels.get(&ready.level).and_then(|it| it.position_of("start")).ok_or("the level has no start")?;
    commands
        .spawn((
            Hero { checkpoint: start, ..default() },
            Character { corner: 3.0, ..default() },
            Collider::rectangle(SIZE.x, SIZE.y),
            Sprite::from_color(Color::srgb_u8(240, 240, 250), SIZE),
            Transform::from_translation(start.extend(3.0)),
            children![(
                Sprite::from_color(Color::BLACK, Vec2::new(2.0, 3.0)),
                Transform::from_xyz(2.5, 3.0, 0.1)
            )],
        ))
        .observe(pick_up)
        .observe(respawn);
    Ok(())
}

fn read_presses(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(Entity, &mut Hero, &mut Character, &Transform)>,
    mut commands: Commands,
) {
    let (entity, mut hero, mut character, at) = hero.into_inner();
    if keys.just_pressed(KeyCode::Space) {
        hero.jump_seconds = GRACE;
    }
    character.drop |= keys.just_pressed(KeyCode::ArrowDown);
    if keys.just_pressed(KeyCode::KeyX) {
        commands
            .spawn((
                Collider::circle(1.5),
                MaxHits(1),
                ColliderOwner(entity),
                LinearVelocity(Vec2::X * 400.0 * at.scale.x),
                Sprite::from_color(Color::srgb_u8(255, 200, 120), Vec2::splat(3.0)),
                *at,
            ))
            .observe(|hit: On<Hit>, enemies: Query<(), With<Enemy>>, mut commands: Commands| {
                if enemies.contains(hit.other) {
                    commands.entity(hit.other).despawn();
                }
            });
    }
}

fn run_and_jump(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(&mut Hero, &CharacterState, &mut LinearVelocity, &mut Transform)>,
    time: Res<Time>,
) {
    let (mut hero, state, mut velocity, mut transform) = hero.into_inner();
    let run = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    velocity.x = run * RUN_SPEED;
    if run != 0.0 {
        transform.scale.x = run;
    }
    hero.floor_seconds = if state.on_floor { GRACE } else { hero.floor_seconds - time.delta_secs() };
    if hero.jump_seconds > 0.0 && hero.floor_seconds > 0.0 {
        (velocity.y, hero.jump_seconds, hero.floor_seconds) = (JUMP_SPEED, 0.0, 0.0);
    }
    hero.jump_seconds -= time.delta_secs();
}

fn pick_up(
    enter: On<TriggerEnter>,
    mut hero: Single<&mut Hero>,
    mut pickups: Query<(&Pickup, &Position, &mut Sprite)>,
    mut commands: Commands,
) {
    let Ok((pickup, position, mut sprite)) = pickups.get_mut(enter.other) else { return };
    sprite.color = Color::srgb_u8(120, 230, 120);
    match pickup {
        Pickup::Coin => {
            hero.coins += 1;
            commands.entity(enter.other).despawn();
        }
        Pickup::Checkpoint => hero.checkpoint = position.as_vec2(),
        Pickup::Goal => hero.has_won = true,
    }
}

fn respawn(_: On<Hit>, hero: Single<(&Hero, &mut Position, &mut LinearVelocity)>) {
    let (hero, mut position, mut velocity) = hero.into_inner();
    (position.0, velocity.0) = (hero.checkpoint.into(), Vec2::ZERO);
}
