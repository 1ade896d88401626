//! Reading a draw list as a renderer would.

use hitkit::{Camera, Color, DrawList, Overlay, OverlayPart, Primitive, Vec2, World};

pub const SIDE: f64 = 200.0;

pub fn camera() -> Camera {
    Camera::new(SIDE, SIDE)
}

/// An overlay that is on, and shows these parts alone.
pub fn showing(parts: &[OverlayPart]) -> Overlay {
    let mut overlay = Overlay::new();
    overlay.set_enabled(true);
    OverlayPart::ALL.iter().for_each(|&part| overlay.set_shows(part, parts.contains(&part)));
    overlay
}

pub fn draw(overlay: &mut Overlay, world: &World, camera: Camera, dt: f64) -> DrawList {
    let mut list = DrawList::new();
    overlay.draw(world, &camera, dt, &mut list).unwrap();
    list
}

/// The colours that are laid on a point, in order.
pub fn paint_at(list: &DrawList, point: impl Into<Vec2>) -> Vec<Color> {
    let point = point.into();
    let covers = |primitive| match primitive {
        Primitive::Rect { rect, color } => rect.contains(point).then_some(color),
        Primitive::Disc { center, radius, color } => (center.distance(point) < radius).then_some(color),
        Primitive::Ring { center, radius, width, color } => {
            ((center.distance(point) - radius).abs() < width / 2.0).then_some(color)
        }
        Primitive::Line { from, to, width, color } => {
            let (along, length) = ((to - from) / from.distance(to), from.distance(to));
            let is_beside = (0.0..length).contains(&along.dot(point - from));
            (is_beside && along.cross(point - from).abs() < width / 2.0).then_some(color)
        }
        Primitive::Polygon { points, color } => {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let sides = edges.map(|(&from, &to)| (Vec2::from(to) - from.into()).cross(point - from.into()));
            (sides.clone().all(|side| side >= 0.0) || sides.clone().all(|side| side <= 0.0)).then_some(color)
        }
        _ => panic!("{primitive:?} is new to this renderer"),
    };
    list.iter().filter_map(covers).collect()
}

pub fn alpha(color: Color) -> u8 {
    <[u8; 4]>::from(color)[3]
}
