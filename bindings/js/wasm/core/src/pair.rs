//! Questions about two shapes, and about two things that have met, with no world.

#![expect(clippy::too_many_arguments, reason = "a pose crosses as three numbers")]

use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::reply::{Address, reply};
use crate::shape::RawShape;

#[wasm_bindgen]
pub fn overlaps(
    a: &RawShape,
    ax: f64,
    ay: f64,
    aa: f64,
    b: &RawShape,
    bx: f64,
    by: f64,
    ba: f64,
) -> Result<bool> {
    Ok(hitkit::overlaps(&a.0, (ax, ay, aa), &b.0, (bx, by, ba))?)
}

#[wasm_bindgen]
pub fn contact(
    a: &RawShape,
    ax: f64,
    ay: f64,
    aa: f64,
    b: &RawShape,
    bx: f64,
    by: f64,
    ba: f64,
) -> Result<Address> {
    Ok(reply(hitkit::contact(&a.0, (ax, ay, aa), &b.0, (bx, by, ba))?))
}

#[wasm_bindgen]
pub fn distance(
    a: &RawShape,
    ax: f64,
    ay: f64,
    aa: f64,
    b: &RawShape,
    bx: f64,
    by: f64,
    ba: f64,
) -> Result<f64> {
    Ok(hitkit::distance(&a.0, (ax, ay, aa), &b.0, (bx, by, ba))?)
}

#[wasm_bindgen]
pub fn sweep(
    a: &RawShape,
    ax: f64,
    ay: f64,
    aa: f64,
    dx: f64,
    dy: f64,
    b: &RawShape,
    bx: f64,
    by: f64,
    ba: f64,
) -> Result<Address> {
    Ok(reply(hitkit::sweep(&a.0, (ax, ay, aa), (dx, dy), &b.0, (bx, by, ba))?))
}

#[wasm_bindgen]
pub fn nearest_free(
    a: &RawShape,
    ax: f64,
    ay: f64,
    aa: f64,
    b: &RawShape,
    bx: f64,
    by: f64,
    ba: f64,
    max_distance: f64,
) -> Result<Address> {
    Ok(reply(hitkit::nearest_free(&a.0, (ax, ay, aa), &b.0, (bx, by, ba), max_distance)?))
}

#[wasm_bindgen]
pub fn raycast(
    x0: f64,
    y0: f64,
    x1: f64,
    y1: f64,
    shape: &RawShape,
    x: f64,
    y: f64,
    angle: f64,
) -> Result<Address> {
    Ok(reply(hitkit::raycast((x0, y0), (x1, y1), &shape.0, (x, y, angle))?))
}

#[wasm_bindgen]
pub fn contains(shape: &RawShape, x: f64, y: f64, angle: f64, px: f64, py: f64) -> Result<bool> {
    Ok(hitkit::contains(&shape.0, (x, y, angle), (px, py))?)
}

#[wasm_bindgen]
pub fn surface_normal(
    shape: &RawShape,
    x: f64,
    y: f64,
    angle: f64,
    px: f64,
    py: f64,
    radius: f64,
) -> Result<Address> {
    Ok(reply(hitkit::surface_normal(&shape.0, (x, y, angle), (px, py), radius)?))
}

#[wasm_bindgen]
pub fn reflect(vx: f64, vy: f64, nx: f64, ny: f64, restitution: f64) -> Result<Address> {
    Ok(reply(hitkit::reflect((vx, vy), (nx, ny), restitution)?))
}

#[wasm_bindgen]
pub fn slide(vx: f64, vy: f64, nx: f64, ny: f64) -> Result<Address> {
    Ok(reply(hitkit::slide((vx, vy), (nx, ny))?))
}

#[wasm_bindgen]
pub fn separate(nx: f64, ny: f64, depth: f64, mass_a: f64, mass_b: f64) -> Result<Address> {
    Ok(reply(hitkit::separate((nx, ny), depth, mass_a, mass_b)?))
}

#[wasm_bindgen]
pub fn exchange_impulses(
    ax: f64,
    ay: f64,
    mass_a: f64,
    bx: f64,
    by: f64,
    mass_b: f64,
    nx: f64,
    ny: f64,
    restitution: f64,
) -> Result<Address> {
    Ok(reply(hitkit::exchange_impulses((ax, ay), mass_a, (bx, by), mass_b, (nx, ny), restitution)?))
}
