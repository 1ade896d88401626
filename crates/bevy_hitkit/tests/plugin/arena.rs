//! A small game seen from above, written from the manual alone.

use std::f32::consts::FRAC_PI_2;

use bevy_asset::RenderAssetUsages;
use bevy_image::Image;
use bevy_time::Time;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

use crate::game::*;

const ROOM: &str = r#"<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">
 <objectgroup name="collision">
  <object id="1" x="0" y="0" width="320" height="16"/><object id="2" x="0" y="304" width="320" height="16"/>
  <object id="3" x="0" y="0" width="16" height="320"/><object id="4" x="304" y="0" width="16" height="320"/>
 </objectgroup>
 <objectgroup name="things"><object id="5" name="start" x="160" y="160"><point/></object></objectgroup>
</map>"#;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Wrist;

#[derive(Component)]
struct Slime;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Weapon {
    Sword,
    Shot,
}

#[derive(Resource, Default)]
struct Kills(Vec<Weapon>);

fn furnish(
    ready: On<LevelReady>,
    levels: Res<Assets<LevelAsset>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let start = levels.get(&ready.level).unwrap().position_of("start").unwrap();
    let near = |offset: Vec2| (at(start.x + offset.x, start.y + offset.y), ChildOf(ready.entity));
    let sword = (Weapon::Sword, Collider::rectangle(24.0, 1.0), ColliderRole::Damage, at(18.0, 0.0));
    let wrist = (Wrist, Transform::default(), children![sword]);
    commands.spawn((Hero, Collider::circle(6.0), Character::default(), near(Vec2::ZERO), children![wrist]));
    for index in 0..12 {
        let place = near(Vec2::from_angle(0.25 + index as f32 * 0.5) * 25.0);
        commands.spawn((Slime, Collider::circle(2.0), Body::default(), place));
    }
    // A rock shields the second of these from shots.
    for side in [1.0, -1.0] {
        commands.spawn((Slime, Collider::circle(4.0), Body::default(), near(Vec2::Y * side * 100.0)));
    }
    let size = Extent3d { width: 16, height: 2, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all());
    let rock = Image::new_fill(size, TextureDimension::D2, &[255; 4], format, usage);
    commands.spawn((PixelCollider::new(images.add(rock)), near(Vec2::Y * -60.0)));
}

fn swing(mut wrist: Single<&mut Transform, With<Wrist>>, time: Res<Time>) {
    wrist.rotate_z(12.0 * time.delta_secs());
}

fn slay(
    mut hits: MessageReader<Hit>,
    (weapons, slimes): (Query<&Weapon>, Query<(), With<Slime>>),
    mut kills: ResMut<Kills>,
    mut commands: Commands,
) {
    for hit in hits.read().filter(|hit| slimes.contains(hit.other)) {
        kills.0.push(*weapons.get(hit.entity).unwrap());
        commands.entity(hit.other).despawn();
    }
}

#[test]
fn a_hero_clears_a_room_by_sword_and_shot_at_any_frame_rate() {
    for steps in [0.3, 1.0, 3.5] {
        let mut game = Game::with(HitkitPlugin::top_down());
        let play = |game: &mut Game| (0..(128.0 / steps) as u32).for_each(|_| game.frame(steps));
        game.write("room.tmx", ROOM);
        game.app.init_resource::<Kills>().add_observer(furnish).add_systems(Update, (swing, slay));
        let room = game.spawn(LevelRoot(game.server().load("room.tmx")));
        game.wait(|game| !game.core().is_empty());
        let hero = game.world().query_filtered::<Entity, With<Hero>>().single(game.world()).unwrap();
        play(&mut game);
        assert_eq!(game.world().resource::<Kills>().0, [Weapon::Sword; 12]);

        for quarter in 0..4 {
            let velocity = LinearVelocity(Vec2::from_angle(quarter as f32 * FRAC_PI_2) * 3000.0);
            let muzzle = *game.get::<Transform>(hero);
            game.spawn((
                Weapon::Shot,
                Collider::circle(1.0),
                MaxHits(1),
                ColliderOwner(hero),
                velocity,
                muzzle,
            ));
        }
        game.edit::<LinearVelocity>(hero).x = 200.0;
        play(&mut game);
        assert_eq!(game.world().resource::<Kills>().0[12..], [Weapon::Shot]);
        assert_eq!(game.position(hero), dvec2(298.0, -160.0));

        game.entity(room).despawn();
        game.frame(steps);
        assert!(game.core().is_empty());
    }
}
