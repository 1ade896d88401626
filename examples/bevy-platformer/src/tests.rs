//! Plays the game by its keys, with no window.

use std::time::Duration;

use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hitkit::prelude::*;

use crate::hero::Hero;
use crate::stage::Enemy;
use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, KeyX, Space};

struct Player(App);

impl Player {
    fn new() -> Self {
        let mut app = App::new();
        let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../bevy-platformer/assets").into();
        app.add_plugins((MinimalPlugins, AssetPlugin { file_path, ..default() }, TransformPlugin))
            .add_plugins((
                ImagePlugin::default(),
                bevy::mesh::MeshPlugin,
                GizmoPlugin,
                HitkitPlugins,
                crate::game,
            ))
            .register_asset_loader(bevy::image::ImageLoader::new(default()))
            .init_resource::<ButtonInput<KeyCode>>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let mut rock = app.world_mut().query_filtered::<(), (With<PixelCollider>, With<Collider>)>();
        // The files are read by other threads, and the game's clock stands still until they have been.
        let has_loaded = (0..60_000).any(|_| {
            app.update();
            std::thread::sleep(Duration::from_millis(1));
            rock.single(app.world()).is_ok()
        });
        assert!(has_loaded);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        Self(app)
    }

    fn hero<C: Component>(&mut self) -> &C {
        let world = self.0.world_mut();
        world.query_filtered::<&C, With<Hero>>().single(world).unwrap()
    }

    fn at(&mut self) -> Vec2 {
        self.hero::<Position>().as_vec2()
    }

    #[track_caller]
    fn hold(&mut self, keys: &[KeyCode], mut is_done: impl FnMut(&mut Self) -> bool) {
        keys.iter().for_each(|&key| self.0.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(key));
        let is_done = (0..900).any(|_| {
            self.0.update();
            self.0.world_mut().resource_mut::<ButtonInput<KeyCode>>().clear();
            is_done(self)
        });
        assert!(is_done, "holding {keys:?}, the hero is at {}", self.at());
        self.0.world_mut().resource_mut::<ButtonInput<KeyCode>>().reset_all();
    }

    #[track_caller]
    fn run_to(&mut self, x: f32) {
        self.hold(&[ArrowRight], |it| it.at().x >= x);
    }

    #[track_caller]
    fn land_on(&mut self, keys: &[KeyCode], floor: f32) {
        self.hold(keys, |it| it.hero::<CharacterState>().on_floor && it.at().y == floor + 7.0);
    }

    fn ferry_x(&mut self) -> f64 {
        let world = self.0.world_mut();
        world.query::<(&Name, &Position)>().iter(world).find(|it| it.0.as_str() == "ferry").unwrap().1.x
    }
}

#[test]
fn the_game_can_be_won_with_every_coin() {
    let mut player = Player::new();
    player.run_to(300.0);
    player.land_on(&[Space], -168.0);
    player.run_to(325.0);
    player.land_on(&[ArrowRight, Space], -128.0);
    player.run_to(385.0);
    player.land_on(&[ArrowDown], -208.0);

    player.run_to(440.0);
    player.hold(&[], |it| it.ferry_x() < 450.0);
    player.run_to(480.0);
    player.hold(&[], |it| it.ferry_x() > 558.0);
    player.run_to(775.0);

    let mut enemies = player.0.world_mut().query::<&Enemy>();
    player.land_on(&[], -208.0);
    player.hold(&[KeyX], |it| enemies.single(it.0.world()).is_err());

    // The cliff is too high without the crate.
    player.run_to(967.0);
    player.hold(&[Space], |it| it.at().y > -175.0);
    player.land_on(&[ArrowRight], -188.0);
    player.land_on(&[ArrowRight, Space], -144.0);
    player.hold(&[ArrowRight], |it| it.hero::<Hero>().has_won);
    assert_eq!(player.hero::<Hero>().coins, 10);
}

#[test]
fn spikes_send_the_hero_back_to_the_start() {
    let mut player = Player::new();
    player.run_to(440.0);
    player.hold(&[], |it| it.ferry_x() > 540.0);
    player.hold(&[ArrowRight], |it| it.at().x < 60.0);
    player.hold(&[ArrowLeft], |it| it.at() == Vec2::new(21.0, -201.0));
}
