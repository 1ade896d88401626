//! A whole platformer, on Bevy and hitkit. `stage` fills the level from its Tiled map, and `hero` plays it.
//!
//! Save `assets/level.tmx` in Tiled while it runs, and the level is replaced.

mod hero;
mod stage;
#[cfg(test)]
mod tests;

use bevy::camera::ScalingMode;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_hitkit::prelude::*;

use crate::hero::Hero;

/// The height of the view, in the level's pixels.
const VIEW_HEIGHT: f32 = 240.0;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), HitkitPlugins, game)).run()
}

fn game(app: &mut App) {
    app.add_plugins((stage::plugin, hero::plugin))
        .insert_resource(ClearColor(Color::srgb_u8(44, 56, 88)))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, toggle_overlay.run_if(input_just_pressed(KeyCode::F3)))
        .add_systems(PostUpdate, follow_hero.after(HitkitSystems::Sync).before(TransformSystems::Propagate));
}

fn spawn_camera(mut commands: Commands) {
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: VIEW_HEIGHT };
    let projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(projection)));
}

fn toggle_overlay(mut overlay: ResMut<CollisionOverlay>) {
    overlay.toggle();
}

fn follow_hero(
    hero: Single<(&Hero, &Transform)>,
    camera: Single<(&mut Transform, &Projection), Without<Hero>>,
    bounds: Res<stage::Bounds>,
    mut gizmos: Gizmos,
) {
    let ((hero, at), (mut camera, projection)) = (hero.into_inner(), camera.into_inner());
    let Projection::Orthographic(projection) = projection else { return };
    let half = projection.area.half_size();
    let center = at.translation.truncate().min(bounds.0.max - half).max(bounds.0.min + half);
    camera.translation = center.extend(camera.translation.z);

    let help = "Arrows run, Space jumps, Down drops, X shoots, F3 shows the colliders";
    let text = format!("{}\nCoins: {}", if hero.has_won { "You made it!" } else { help }, hero.coins);
    gizmos.text_2d(center + Vec2::Y * (half.y - 8.0), &text, 5.0, Vec2::Y / 2.0, Color::WHITE);
}
