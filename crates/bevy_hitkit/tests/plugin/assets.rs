//! Levels and pixel colliders, as their assets come, fail, change and go.

use bevy_asset::RenderAssetUsages;
use bevy_image::Image;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

use crate::game::*;

const TILESET: &str = r#"<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>"#;

/// Two tiles by two, with a plank, a spawn point, and its tileset in another folder.
fn map(cells: &str) -> String {
    format!(
        r#"<map width="2" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../sets/a#1.tsx"/>
        <layer name="Walls" width="2" height="2"><data encoding="csv">{cells}</data></layer>
        <objectgroup name="One way"><object name="plank" x="100" y="10" width="20" height="2"/></objectgroup>
        <objectgroup name="Things"><object name="start" x="8" y="4"><point/></object></objectgroup></map>"#
    )
}

fn with_files() -> Game {
    let mut game = Game::new();
    game.listen::<LevelReady>();
    game.listen::<LevelReloaded>();
    game.write("maps/a.tmx", &map("0,0,1,0"));
    game.write("sets/a#1.tsx", TILESET);
    game
}

fn spawn_level(game: &mut Game) -> Entity {
    let root = game.spawn(LevelRoot(game.server().load("maps/a.tmx")));
    game.wait(|game| !game.heard::<LevelReady>().is_empty());
    root
}

#[test]
fn a_level_hangs_below_its_root_with_its_planks_facing_up() {
    let mut game = with_files();
    let root = spawn_level(&mut game);
    game.entity(root).insert(at(1000.0, 0.0).with_scale(Vec3::splat(2.0)));
    let heroes = [1016.0, 1220.0].map(|x| game.spawn((block(), Character::default(), at(x, 50.0))));
    game.steps(40);
    assert_eq!(heroes.map(|hero| game.position(hero).y), [-27.0, -15.0]);
    let floors = heroes.map(|hero| game.get::<CharacterState>(hero).floor.unwrap());
    assert_eq!(floors.map(|it| game.get::<Name>(it).as_str()), ["Walls", "plank"]);
    assert_eq!(*game.get::<OneWay>(floors[1]), OneWay(Vec2::Y));
}

#[test]
fn an_observer_of_a_ready_level_finds_its_objects_and_its_ground() {
    let mut game = with_files();
    game.app.add_observer(
        |ready: On<LevelReady>,
         levels: Res<Assets<LevelAsset>>,
         query: SpatialQuery,
         mut commands: Commands| {
            let start = levels.get(&ready.level).unwrap().position_of("start").unwrap();
            let ground = query.raycast(start, start - Vec2::Y * 99.0, &SpatialFilter::default()).unwrap();
            commands.entity(ready.entity).insert(Name::new(format!("{start} {}", ground.point)));
        },
    );
    let root = spawn_level(&mut game);
    assert_eq!(game.get::<Name>(root).as_str(), "[8, -4] [8, -16]");
}

#[test]
fn a_hero_waits_for_the_first_level_but_not_for_a_second() {
    let mut game = with_files();
    let level = game.server().add_async::<LevelAsset, std::io::Error>(std::future::pending());
    game.spawn(LevelRoot(level));
    let hero = game.spawn((block(), Character::default(), at(8.0, 0.0)));
    game.steps(40);
    assert_eq!(game.position(hero).y, 0.0);
    spawn_level(&mut game);
    game.steps(40);
    assert_eq!(game.position(hero).y, -11.0);
}

#[test]
fn a_hero_waits_for_ground_of_pixels_but_not_for_a_bullet() {
    for (role, waits) in [(ColliderRole::Solid, true), (ColliderRole::Damage, false)] {
        let mut game = Game::new();
        let image = game.server().add_async::<Image, std::io::Error>(std::future::pending());
        game.spawn((PixelCollider::new(image), role));
        let hero = game.spawn((block(), Character::default(), at(8.0, 0.0)));
        game.steps(40);
        assert_eq!(game.position(hero).y == 0.0, waits);
    }
}

#[test]
fn a_reload_replaces_the_pieces_and_keeps_the_options_and_other_children() {
    let mut game = with_files();
    let root = game.spawn(LevelRoot(game.server().load_level("maps/a.tmx", LevelOptions::new().scale(2.0))));
    let lamp = game.spawn(ChildOf(root));
    game.wait(|game| !game.heard::<LevelReady>().is_empty());
    let solid_cells = |game: &mut Game| [16.0, 48.0].map(|x| game.at_point(x, -48.0).len());
    assert_eq!(solid_cells(&mut game), [1, 0]);

    game.write("maps/a.tmx", "<map width=");
    game.server().reload("maps/a.tmx");
    game.wait(|game| game.server().load_state(&game.get::<LevelRoot>(root).0).is_failed());
    assert_eq!(solid_cells(&mut game), [1, 0]);

    game.write("maps/a.tmx", &map("0,0,0,1"));
    game.server().reload("maps/a.tmx");
    game.wait(|game| !game.heard::<LevelReloaded>().is_empty());
    assert_eq!((solid_cells(&mut game), game.core().len()), ([0, 1], 2));
    assert!(game.exists(lamp) && game.heard::<LevelReady>().is_empty());
}

#[test]
fn a_level_goes_with_its_root_or_its_component_or_for_another() {
    let mut game = with_files();
    let [first, second, third] = [(); 3].map(|()| spawn_level(&mut game));
    assert_eq!(game.core().len(), 6);
    game.entity(first).despawn();
    game.entity(second).remove::<LevelRoot>();
    game.write("maps/b.tmx", &map("1,0,0,0"));
    let next = LevelRoot(game.server().load("maps/b.tmx"));
    game.entity(third).insert(next);
    game.wait(|game| !game.heard::<LevelReady>().is_empty());
    assert_eq!(
        (game.core().len(), game.at_point(8.0, -8.0).len(), game.at_point(8.0, -24.0).len()),
        (2, 1, 0)
    );
}

#[test]
fn a_level_that_cannot_be_loaded_says_why_and_holds_nothing_up() {
    for (path, cause) in
        [("none.tmx", "none.tmx"), ("deep/maps/a.tmx", "deep/sets/a#1.tsx"), ("a.tmx", "outside")]
    {
        let (mut game, name) = (Game::new(), format!("level at {path}"));
        game.write("deep/maps/a.tmx", &map("0,0,1,0"));
        game.write("a.tmx", &map("0,0,1,0"));
        game.spawn((LevelRoot(game.server().load(path)), Name::new(name.clone())));
        let probe = game.spawn(flying(64.0, 0.0));
        game.wait(|_| !errors(&name).is_empty());
        game.steps(3);
        assert!(matches!(&errors(&name)[..], [error] if error.contains(cause)), "{:?}", errors(&name));
        assert_eq!(game.position(probe).x, 3.0);
    }
}

/// Four pixels by two, of which one in the top row is opaque.
fn image(column: usize, format: TextureFormat) -> Image {
    let depth = format.block_copy_size(None).unwrap() as usize;
    let mut data = vec![0; 8 * depth];
    data[column * depth..][..depth].fill(255);
    let size = Extent3d { width: 4, height: 2, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, data, format, RenderAssetUsages::default())
}

fn opaque_pixels(game: &mut Game) -> Vec<Vec2> {
    game.frame(0.0);
    game.frame(0.0);
    let middles = (-4..4).flat_map(|x| (-4..4).map(move |y| ivec2(x, y).as_vec2() + 0.5));
    middles.filter(|point| !game.at_point(point.x, point.y).is_empty()).collect()
}

#[test]
fn a_pixel_collider_comes_changes_and_goes_with_its_image() {
    let mut game = Game::new();
    let handle = game.world().resource::<Assets<Image>>().reserve_handle();
    let rock = game.spawn(PixelCollider::new(handle.clone()));
    assert!(opaque_pixels(&mut game).is_empty());
    for (column, format, x) in
        [(0, TextureFormat::Rgba8UnormSrgb, -1.5), (3, TextureFormat::Rgba16Unorm, 1.5)]
    {
        game.world().resource_mut::<Assets<Image>>().insert(&handle, image(column, format)).unwrap();
        assert_eq!(opaque_pixels(&mut game), [vec2(x, 0.5)]);
    }
    game.edit::<Transform>(rock).scale.x = -1.0;
    assert_eq!(opaque_pixels(&mut game), [vec2(-1.5, 0.5)]);
    game.entity(rock).remove::<PixelCollider>();
    assert!(opaque_pixels(&mut game).is_empty());
}

#[test]
fn a_pixel_collider_takes_a_frame_and_an_anchor_and_gives_way_to_a_plain_one() {
    let mut game = Game::new();
    let image = game.world().add_asset(image(3, TextureFormat::Rgba8Unorm));
    let rock = game.spawn(PixelCollider { rect: Some(URect::new(2, 0, 4, 2)), ..PixelCollider::new(image) });
    assert_eq!(opaque_pixels(&mut game), [vec2(0.5, 0.5)]);
    game.edit::<PixelCollider>(rock).anchor = vec2(-0.5, -0.5);
    assert_eq!(opaque_pixels(&mut game), [vec2(1.5, 1.5)]);
    game.entity(rock).remove::<PixelCollider>().insert(block());
    assert_eq!(opaque_pixels(&mut game).len(), 64);
}

#[test]
fn an_image_that_cannot_be_used_is_logged_with_its_entity() {
    let mut game = Game::new();
    let whole = image(0, TextureFormat::Rgba8Unorm);
    let on_gpu = game.world().add_asset(Image { data: None, ..whole.clone() });
    let too_far = PixelCollider {
        rect: Some(URect::new(0, 0, 5, 2)),
        ..PixelCollider::new(game.world().add_asset(whole))
    };
    for (collider, cause) in [
        (PixelCollider::new(game.server().load("absent.png")), "absent.png"),
        (PixelCollider::new(on_gpu), "main world"),
        (too_far, "no part of an image"),
    ] {
        let name = format!("bad image {}", &cause[..1]);
        game.spawn((collider, Name::new(name.clone())));
        game.wait(|_| !errors(&name).is_empty());
        game.steps(2);
        assert!(matches!(&errors(&name)[..], [error] if error.contains(cause)), "{:?}", errors(&name));
    }
}

#[test]
fn the_map_that_the_manual_says_to_copy_needs_no_other_file() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bevy-platformer/assets/level.tmx");
    let mut game = Game::new();
    game.write("level.tmx", &std::fs::read_to_string(path).unwrap());
    let level: Handle<LevelAsset> = game.server().load("level.tmx");
    game.spawn(LevelRoot(level.clone()));
    game.wait(|game| !game.core().is_empty() || game.server().load_state(&level).is_failed());
    let start =
        game.world().resource::<Assets<LevelAsset>>().get(&level).unwrap().position_of("start").unwrap();
    let hero = game.spawn((Collider::rectangle(10.0, 14.0), Character::default(), at(start.x, start.y)));
    game.steps(64);
    assert_eq!(game.edges(hero)[1], -208.0);
}
