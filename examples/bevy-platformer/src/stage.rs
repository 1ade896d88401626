//! The level: its pictures, and the coins, enemies and platforms that its objects stand for.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_hitkit::hitkit;
use bevy_hitkit::hitkit_levels::{Geometry, Info, LevelObject, Picture};
use bevy_hitkit::prelude::*;

const WOOD: Color = Color::srgb_u8(200, 150, 90);
const PATROL_SPEED: f32 = 40.0;

#[derive(Component)]
pub enum Pickup {
    Coin,
    Checkpoint,
    Goal,
}

#[derive(Component)]
pub struct Enemy;

/// Goes to and fro between two values of x.
#[derive(Component)]
#[require(LinearVelocity)]
struct Patrol(f64, f64);

/// The parent of all that the game adds to the level, which a reload replaces.
#[derive(Component)]
struct Scenery;

/// What the camera stays within.
#[derive(Resource, Default)]
pub struct Bounds(pub Rect);

pub fn plugin(app: &mut App) {
    app.init_resource::<Bounds>().add_systems(Startup, load).add_systems(FixedUpdate, patrol);
}

fn load(assets: Res<AssetServer>, mut commands: Commands) {
    commands
        .spawn(LevelRoot(assets.load_level("level.tmx", LevelOptions::new().pictures(true))))
        .observe(|_: On<LevelReady>, mut commands: Commands| commands.run_system_cached(furnish))
        .observe(|_: On<LevelReloaded>, mut commands: Commands| commands.run_system_cached(furnish));
}

fn furnish(
    root: Single<&LevelRoot>,
    pieces: Query<(Entity, &LevelPiece)>,
    old: Query<Entity, With<Scenery>>,
    levels: Res<Assets<LevelAsset>>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) {
    let Some(level) = levels.get(&root.0) else { return };
    let bounds = level.areas[0].bounds;
    commands.insert_resource(Bounds(to_rect(bounds)));
    old.iter().for_each(|scenery| commands.entity(scenery).despawn());
    commands.spawn((Scenery, Transform::default(), Visibility::default())).with_children(|scenery| {
        for picture in &level.pictures {
            scenery.spawn(tile(picture, &assets));
        }
        for object in &level.objects {
            spawn_object(object, &assets, scenery);
        }
    });
    // The plugin has made the planks' colliders, which need only be drawn.
    for (entity, piece) in &pieces {
        let source = &level.colliders[piece.0];
        if let Geometry::Rect { position, size } = source.geometry {
            let center = Transform::from_translation(to_vec2(position + size * 0.5).extend(1.0));
            commands.entity(entity).with_child((Sprite::from_color(WOOD, to_vec2(size)), center));
        }
        if let Some(patrol) = patrol_of(&source.info, source.pose) {
            commands.entity(entity).insert(patrol);
        }
    }
}

fn tile(picture: &Picture, assets: &AssetServer) -> impl Bundle {
    let image = assets.load(picture.image.to_string());
    // An image's rows go down, and a sprite's y goes up.
    let (across, up) = (to_vec2(picture.x_axis), -to_vec2(picture.y_axis));
    let transform = Transform::from_translation(to_vec2(picture.origin).extend(0.0))
        .with_rotation(Quat::from_rotation_z(across.to_angle()))
        .with_scale(Vec3::new(across.length(), across.normalize().perp_dot(up), 1.0));
    (Sprite { image, rect: picture.part.map(to_rect), ..default() }, Anchor::TOP_LEFT, transform)
}

fn spawn_object(object: &LevelObject, assets: &AssetServer, scenery: &mut ChildSpawnerCommands) {
    let at = Transform::from_translation(to_vec2(object.pose.position()).extend(2.0));
    let block = |color: Color, width, height| {
        (Collider::rectangle(width, height), Sprite::from_color(color, Vec2::new(width, height)), at)
    };
    let gold = Color::srgb_u8(250, 210, 60);
    let mut entity = match &*object.info.class_name {
        "coin" => {
            scenery.spawn((block(gold, 5.0, 5.0), Pickup::Coin, ColliderRole::Trigger, AngularVelocity(2.0)))
        }
        "checkpoint" => {
            scenery.spawn((block(Color::WHITE, 3.0, 32.0), Pickup::Checkpoint, ColliderRole::Trigger))
        }
        "goal" => scenery.spawn((block(gold, 6.0, 32.0), Pickup::Goal, ColliderRole::Trigger)),
        "crate" => scenery.spawn((block(WOOD, 20.0, 20.0), Body::default(), Friction(0.6))),
        "enemy" => scenery.spawn((
            block(Color::srgb_u8(220, 70, 80), 14.0, 14.0),
            Enemy,
            Character::default(),
            // Shots hit the solid, and this hurts whoever touches it.
            children![(Collider::rectangle(16.0, 16.0), ColliderRole::Damage)],
        )),
        "rock" => {
            let (image, anchor) = (assets.load("rock.png"), Anchor::BOTTOM_CENTER);
            let collider = PixelCollider { anchor: anchor.0, ..PixelCollider::new(image.clone()) };
            scenery.spawn((collider, Sprite::from_image(image), anchor, at))
        }
        _ => return,
    };
    if let Some(patrol) = patrol_of(&object.info, object.pose) {
        entity.insert(patrol);
    }
}

fn patrol_of(info: &Info, start: hitkit::Pose) -> Option<Patrol> {
    let travel = info.properties.get("travel")?.as_f64()?;
    Some(Patrol(start.position().x, start.position().x + travel))
}

fn patrol(mut patrols: Query<(&Patrol, &Position, &mut LinearVelocity)>) {
    for (&Patrol(left, right), position, mut velocity) in &mut patrols {
        let goes_left = position.x >= right || (position.x > left && velocity.x < 0.0);
        velocity.x = if goes_left { -PATROL_SPEED } else { PATROL_SPEED };
    }
}

fn to_vec2(vector: hitkit::Vec2) -> Vec2 {
    Vec2::new(vector.x as f32, vector.y as f32)
}

fn to_rect(rect: hitkit::Rect) -> Rect {
    Rect::from_center_size(to_vec2(rect.center()), to_vec2(rect.size()))
}
