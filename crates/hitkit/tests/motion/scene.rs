//! Short ways to build a scene.

use hitkit::{ColliderDef, ColliderId, EventKind, Mask, Shape, Vec2, World};

pub const UP: Vec2 = Vec2::new(0.0, -1.0);

pub fn v(x: f64, y: f64) -> Vec2 {
    Vec2::new(x, y)
}

pub fn rect(width: f64, height: f64) -> Shape {
    Shape::rect(width, height).unwrap()
}

pub fn circle(radius: f64) -> Shape {
    Shape::circle(radius).unwrap()
}

pub fn level() -> ColliderDef<'static> {
    ColliderDef::solid().is_static(true)
}

pub fn add_box(world: &mut World, (x, y, w, h): (f64, f64, f64, f64), def: ColliderDef<'_>) -> ColliderId {
    world.add(&rect(w, h), (x, y), def).unwrap()
}

pub fn wall(world: &mut World, bounds: (f64, f64, f64, f64)) -> ColliderId {
    add_box(world, bounds, level())
}

pub fn hero(world: &mut World, bounds: (f64, f64, f64, f64)) -> ColliderId {
    add_box(world, bounds, ColliderDef::solid())
}

pub fn polygon(world: &mut World, points: &[(f64, f64)]) -> ColliderId {
    world.add(&Shape::polygon(points.iter().copied()).unwrap(), (0.0, 0.0), level()).unwrap()
}

/// A mask that is solid below `surface(x)`.
pub fn terrain(width: usize, height: usize, surface: impl Fn(f64) -> f64) -> Shape {
    let row = |y: usize| {
        (0..width).map(|x| u8::from(y as f64 + 0.5 >= surface(x as f64 + 0.5))).collect::<Vec<_>>()
    };
    Shape::pixels(&Mask::from_rows(&(0..height).map(row).collect::<Vec<_>>()).unwrap())
}

pub fn kinds(world: &mut World, dt: f64) -> Vec<EventKind> {
    world.step(dt).unwrap().iter().map(|event| event.kind).collect()
}

#[track_caller]
pub fn assert_near(found: Vec2, wanted: Vec2) {
    assert!(found.distance(wanted) < 1e-6, "got {found}, wanted {wanted}");
}
