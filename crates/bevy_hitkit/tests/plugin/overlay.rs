//! The overlay's gizmos.

use bevy_camera::{Camera, Camera2d, OrthographicProjection, Projection, RenderTargetInfo};
use bevy_gizmos::GizmoAsset;
use bevy_hitkit::hitkit::OverlayPart;

use crate::game::*;

/// The box around all the lines that the last frame drew.
fn drawn(game: &mut Game) -> Rect {
    game.frame(0.0);
    let assets = game.world().resource::<Assets<GizmoAsset>>();
    let points = assets.iter().flat_map(|(_, it)| it.list_positions.iter().chain(&it.strip_positions));
    points.filter(|it| it.is_finite()).fold(Rect::EMPTY, |rect, point| rect.union_point(point.truncate()))
}

#[test]
fn the_overlay_lies_on_the_colliders_through_a_moved_zoomed_and_turned_camera() {
    for angle in [0.0, 0.5] {
        let mut game = Game::new();
        game.app.init_asset::<GizmoAsset>().add_plugins(HitkitOverlayPlugin);
        let mut camera = Camera::default();
        camera.computed.target_info =
            Some(RenderTargetInfo { physical_size: uvec2(800, 600), scale_factor: 2.0 });
        let area = Rect::new(-100.0, -75.0, 100.0, 75.0);
        let projection =
            Projection::from(OrthographicProjection { area, ..OrthographicProjection::default_2d() });
        game.spawn((
            Camera2d,
            camera,
            projection,
            at(1000.0, 500.0).with_rotation(Quat::from_rotation_z(angle)),
        ));
        game.spawn((block(), at(1030.0, 520.0)));
        game.spawn((Collider::circle(10.0), at(980.0, 470.0)));
        game.spawn((block(), at(0.0, 0.0)));
        assert!(drawn(&mut game).is_empty());

        let mut overlay = CollisionOverlay::on();
        overlay.set_shows(OverlayPart::Hud, false);
        overlay.set_shows(OverlayPart::Cells, false);
        game.app.insert_resource(overlay);
        let Rect { min, max } = drawn(&mut game);
        assert!(
            min.abs_diff_eq(vec2(970.0, 460.0), 0.5) && max.abs_diff_eq(vec2(1035.0, 525.0), 0.5),
            "{min} {max}"
        );
    }
}
