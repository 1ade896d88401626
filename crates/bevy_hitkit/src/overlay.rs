//! hitkit's overlay, drawn with gizmos.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_camera::{Camera, Camera2d, CameraUpdateSystems, Projection};
use bevy_color::Color;
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::{EulerRot, Isometry2d, Rot2, Vec2};
use bevy_reflect::prelude::*;
use bevy_time::{Real, Time};
use bevy_transform::prelude::*;
use hitkit::{DrawList, Overlay, Primitive};

use crate::convert::{to_core, to_f32};
use crate::events::StepSeconds;
use crate::world::CollisionWorld;

/// Draws the [`CollisionOverlay`]. It needs Bevy's `GizmoPlugin`.
#[derive(Default)]
pub struct HitkitOverlayPlugin;

impl Plugin for HitkitOverlayPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CollisionOverlay>().init_gizmo_group::<CollisionGizmos>();
        let draw = draw.run_if(|overlay: Res<CollisionOverlay>| overlay.enabled());
        app.add_systems(PostUpdate, draw.after(TransformSystems::Propagate).after(CameraUpdateSystems));
    }
}

/// Shows the colliders, contacts and hits that the first active `Camera2d` sees. It is off until
/// [`toggle`](Overlay::toggle).
///
/// It shows the last fixed step, so it runs a little ahead of interpolated sprites.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct CollisionOverlay(pub Overlay);

impl CollisionOverlay {
    /// An overlay that is on from the start.
    pub fn on() -> Self {
        let mut overlay = Overlay::new();
        overlay.set_enabled(true);
        Self(overlay)
    }
}

/// The overlay's group in the `GizmoConfigStore`, by which to set its render layers.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(Default)]
pub struct CollisionGizmos;

/// In pixels of the screen, as is the margin around it.
const TEXT_SIZE: f64 = 12.0;

fn draw(
    cameras: Query<(&Camera, &Projection, &GlobalTransform), With<Camera2d>>,
    (world, step): (Res<CollisionWorld>, Res<StepSeconds>),
    (time, real_time): (Res<Time>, Res<Time<Real>>),
    mut overlay: ResMut<CollisionOverlay>,
    mut list: Local<DrawList>,
    mut gizmos: Gizmos<CollisionGizmos>,
) {
    let first = cameras.iter().filter(|it| it.0.is_active).min_by_key(|it| it.0.order);
    let Some(mut screen) = first.and_then(Screen::of) else { return };
    screen.stripe = f64::from(gizmos.config.line.width).max(1.0);
    list.clear();
    let drawn = overlay.draw(&world, &screen.camera, time.delta_secs_f64(), &mut list);
    match drawn.and_then(|()| overlay.hud(&world, real_time.delta_secs_f64(), step.0)) {
        Ok(hud) => {
            list.iter().for_each(|primitive| screen.paint(&mut gizmos, primitive));
            let corner =
                Isometry2d::new(screen.to_world((TEXT_SIZE, TEXT_SIZE)), Rot2::radians(screen.angle));
            let size = TEXT_SIZE as f32 / screen.zoom;
            gizmos.text_2d(corner, &hud.join("\n"), size, Vec2::new(-0.5, 0.5), Color::WHITE);
        }
        Err(error) => log::error!("the overlay cannot be drawn: {error}"),
    }
}

/// The overlay draws in pixels of the screen, and gizmos in the world.
struct Screen {
    camera: hitkit::Camera,
    zoom: f32,
    angle: f32,
    /// The width of a gizmo's line. Gizmos have no fills, so those are made of stripes side by side.
    stripe: f64,
}

impl Screen {
    fn of((camera, projection, transform): (&Camera, &Projection, &GlobalTransform)) -> Option<Self> {
        let Projection::Orthographic(projection) = projection else { return None };
        let (scale, rotation, _) = transform.to_scale_rotation_translation();
        let seen = projection.area.size() * scale.truncate().abs();
        let zoom = camera.physical_viewport_size()?.y as f32 / seen.y;
        let (size, angle) = ((seen * zoom).round().as_dvec2(), rotation.to_euler(EulerRot::ZYX).0);
        let center = transform.transform_point(projection.area.center().extend(0.0)).truncate();
        let camera = hitkit::Camera::new(size.x, size.y).y_up(true).centered_on(to_core(center));
        // A window that has been minimised has no zoom.
        let camera = camera.zoom(zoom.into()).angle(angle.into()).checked().ok()?;
        Some(Self { camera, zoom, angle, stripe: 1.0 })
    }

    fn to_world(&self, point: impl Into<hitkit::Vec2>) -> Vec2 {
        to_f32(self.camera.to_world(point))
    }

    /// The middles of the stripes that cover from `start` to `end`.
    fn stripes(&self, start: f64, end: f64) -> impl Iterator<Item = f64> {
        let count = ((end - start) / self.stripe).round().max(1.0);
        let first = (start + end - (count - 1.0) * self.stripe) / 2.0;
        (0..count as u32).map(move |index| first + f64::from(index) * self.stripe)
    }

    fn paint(&self, gizmos: &mut Gizmos<CollisionGizmos>, primitive: Primitive) {
        let mut line = |from: (f64, f64), to: (f64, f64), color| {
            gizmos.line_2d(self.to_world(from), self.to_world(to), to_bevy(color));
        };
        match primitive {
            Primitive::Rect { rect, color } if rect.width() < rect.height() => {
                let stripes = self.stripes(rect.left(), rect.right());
                stripes.for_each(|x| line((x, rect.top()), (x, rect.bottom()), color));
            }
            Primitive::Rect { rect, color } => {
                let stripes = self.stripes(rect.top(), rect.bottom());
                stripes.for_each(|y| line((rect.left(), y), (rect.right(), y), color));
            }
            Primitive::Polygon { points, color } => {
                let (top, bottom) = range(points.iter().map(|point| point[1]));
                for y in self.stripes(top, bottom) {
                    let edges = points.iter().zip(points.iter().cycle().skip(1));
                    let crossing = edges.filter(|(p, q)| (p[1] <= y) != (q[1] <= y));
                    let (left, right) =
                        range(crossing.map(|(p, q)| p[0] + (q[0] - p[0]) * (y - p[1]) / (q[1] - p[1])));
                    if left < right {
                        line((left, y), (right, y), color);
                    }
                }
            }
            Primitive::Disc { center, radius, color } => {
                for y in self.stripes(-radius, radius) {
                    let half = (radius * radius - y * y).sqrt();
                    line((center.x - half, center.y + y), (center.x + half, center.y + y), color);
                }
            }
            Primitive::Line { from, to, width, color } => {
                let across = (to - from).perp().try_normalize().unwrap_or_default();
                for offset in self.stripes(-width / 2.0, width / 2.0).map(|it| across * it) {
                    line((from.x + offset.x, from.y + offset.y), (to.x + offset.x, to.y + offset.y), color);
                }
            }
            Primitive::Ring { center, radius, width, color } => {
                for radius in self.stripes(radius - width / 2.0, radius + width / 2.0) {
                    // So many sides are within a fifth of a pixel of the circle.
                    let sides = (5.0 * radius.sqrt()).max(12.0) as u32;
                    gizmos
                        .circle_2d(self.to_world(center), radius as f32 / self.zoom, to_bevy(color))
                        .resolution(sides);
                }
            }
            _ => {}
        }
    }
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), value| (least.min(value), most.max(value)))
}

fn to_bevy(color: hitkit::Color) -> Color {
    let [red, green, blue, alpha] = color.into();
    Color::srgba_u8(red, green, blue, alpha)
}
