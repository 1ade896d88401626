//! Baked outlines stay near the true ones, and keep their islands and holes.

use fastrand::Rng;
use hitkit::{BakeAs, Baked, BakedPolygon, ErrorKind, Mask, Shape, Vec2, contains};

use crate::corpus::sprites;
use crate::oracle::*;

type Edge = (Vec2, Vec2);

fn edges(ring: &[Vec2]) -> impl Iterator<Item = Edge> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn baked_edges(baked: &Baked) -> Vec<Edge> {
    baked.polygons().iter().flat_map(BakedPolygon::rings).flat_map(edges).collect()
}

fn area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|(p, q)| p.cross(q)).sum::<f64>() / 2.0
}

fn total_area(baked: &Baked) -> f64 {
    baked.polygons().iter().flat_map(BakedPolygon::rings).map(area).sum()
}

fn is_convex(ring: &[Vec2]) -> bool {
    edges(ring).all(|(p, q)| ring.iter().all(|&r| (q - p).cross(r - p) >= 0.0))
}

/// Each side of a set pixel that faces a clear one.
fn pixel_edges(mask: &Mask) -> Vec<Edge> {
    let sides = |(x, y): (i32, i32)| {
        let open =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter(move |(dx, dy)| !mask.get(x + dx, y + dy));
        let halves = open.map(|(dx, dy)| Vec2::new(dx.into(), dy.into()) * 0.5);
        halves.map(move |out| (center((x, y)) + out - out.perp(), center((x, y)) + out + out.perp()))
    };
    mask.pixels().flat_map(sides).collect()
}

fn is_near(point: Vec2, to: &[Edge], tolerance: f64) -> bool {
    let foot =
        |&(p, q): &Edge| p.lerp(q, ((point - p).dot(q - p) / (q - p).length_squared()).clamp(0.0, 1.0));
    to.iter().any(|edge| foot(edge).distance(point) <= tolerance + 1e-9)
}

fn stay_within(a: &[Edge], b: &[Edge], tolerance: f64) -> bool {
    let points = |&(p, q): &Edge| {
        let steps = (p.distance(q) * 3.0).ceil();
        (0..steps as u32).map(move |step| p.lerp(q, f64::from(step) / steps))
    };
    [(a, b), (b, a)]
        .iter()
        .all(|(from, to)| from.iter().flat_map(points).all(|at| is_near(at, to, tolerance)))
}

/// Whether two edges cross, or run along each other for a stretch.
fn clash((p, q): Edge, (r, s): Edge) -> bool {
    let sides = [(q - p).cross(r - p), (q - p).cross(s - p), (s - r).cross(p - r), (s - r).cross(q - r)];
    let [a, b] = [r, s].map(|end| (end - p).dot(q - p));
    let shared = a.max(b).min((q - p).length_squared()) - a.min(b).max(0.0);
    (sides[0] * sides[1] < 0.0 && sides[2] * sides[3] < 0.0) || (sides == [0.0; 4] && shared > 0.0)
}

fn assert_bakes_well(name: &str, mask: &Mask, tolerance: f64) {
    let context = format!("{name}, {mask:?}, tolerance {tolerance}");
    let bake = |kind| mask.bake(kind, tolerance).expect(&context);
    let (baked, pieces) = (bake(BakeAs::Polygon), bake(BakeAs::Convex));
    let (exact, found) = (pixel_edges(mask), baked_edges(&baked));
    assert!(found.iter().all(|(p, q)| p != q), "{context}");
    assert!(stay_within(&exact, &found, tolerance), "{context}");
    assert!((0..found.len()).all(|i| found[..i].iter().all(|&other| !clash(found[i], other))), "{context}");

    let islands = mask.components().unwrap();
    assert_eq!(baked.polygons().len(), islands.len(), "{context}");
    for (polygon, island) in baked.polygons().iter().zip(islands) {
        assert_eq!(polygon.rings().count(), island.mask().outlines().unwrap().len(), "{context}");
        assert!(
            area(&polygon.outline) > 0.0 && polygon.holes.iter().all(|hole| area(hole) < 0.0),
            "{context}"
        );
    }

    assert!(pieces.polygons().iter().all(|piece| piece.holes.is_empty() && is_convex(&piece.outline)));
    assert_eq!(total_area(&pieces), total_area(&baked), "{context}");
    for at in every_pixel(mask) {
        let inside = contains(baked.shape(), Vec2::ZERO, center(at)).unwrap();
        assert_eq!(contains(pieces.shape(), Vec2::ZERO, center(at)).unwrap(), inside, "{context}");
        assert!(inside == mask.get(at.0, at.1) || is_near(center(at), &exact, tolerance), "{context}");
    }
}

fn assert_hull_fits(name: &str, mask: &Mask, tolerance: f64) {
    let [exact, simple] = [0.0, tolerance].map(|tolerance| mask.bake(BakeAs::Hull, tolerance).unwrap());
    let corners: Vec<Vec2> = pixel_edges(mask).iter().map(|edge| edge.0).collect();
    for (p, q) in baked_edges(&exact) {
        assert!(corners.contains(&p) && corners.iter().all(|&r| (q - p).cross(r - p) >= 0.0), "{name}");
    }
    assert!(matches!(simple.polygons(), [hull] if is_convex(&hull.outline)), "{name}");
    assert!(stay_within(&baked_edges(&exact), &baked_edges(&simple), tolerance), "{name}");
}

#[test]
fn corpus_sprites_stay_within_the_tolerance_both_ways() {
    for sprite in sprites() {
        for tolerance in [0.0, 0.5, 1.0, 2.5] {
            assert_bakes_well(&sprite.name, &sprite.mask, tolerance);
            assert_hull_fits(&sprite.name, &sprite.mask, tolerance);
        }
    }
}

#[test]
fn noise_and_blobs_bake_without_crossing_or_losing_a_ring() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (width, height, density) = (rng.u32(1..20), rng.u32(1..20), between(rng, 0.2, 0.95));
        let mask =
            if seed % 5 == 0 { blobs(rng, 62 + width / 5, 40) } else { noise(rng, width, height, density) };
        if mask.count() > 0 {
            let (name, tolerance) =
                (format!("seed {seed}"), [0.0, 0.75, 1.0, 2.0, 5.0, 1000.0][rng.usize(..6)]);
            assert_bakes_well(&name, &mask, tolerance);
            assert_hull_fits(&name, &mask, tolerance);
        }
    }
}

#[test]
fn a_hair_line_keeps_its_width_and_costs_no_vertices_elsewhere() {
    let mut mask = Mask::from_shape(&Shape::circle(50.0).unwrap(), (50.0, 50.0), 140, 100).unwrap();
    let count = |mask: &Mask| baked_edges(&mask.bake(BakeAs::Polygon, 1.5).unwrap()).len();
    let plain = count(&mask);
    mask.draw(&Mask::filled(40, 1).unwrap(), (100, 50));
    assert_bakes_well("hair", &mask, 1.5);
    assert!(plain <= 20 && count(&mask) <= plain + 8, "{plain}, then {}", count(&mask));
}

#[test]
fn what_cannot_be_baked_is_refused_with_the_cause() {
    let bake = |mask: hitkit::Result<Mask>, tolerance| mask.unwrap().bake(BakeAs::Polygon, tolerance);
    assert_refused(bake(Mask::new(8, 8), 1.0), ErrorKind::Invalid, "mask must have a pixel set");
    for tolerance in [-1.0, f64::NAN, f64::INFINITY] {
        assert_refused(bake(Mask::filled(8, 8), tolerance), ErrorKind::Invalid, "tolerance");
    }
    let checkers = |side| Mask::from_fn(side, side, |x, y| (x + y) % 2 == 0);
    assert_refused(bake(checkers(1024), 1.0), ErrorKind::Limit, "in all its outlines, got 2097152");
    assert_refused(bake(checkers(200), 1.0), ErrorKind::Limit, "vertices in an island");
    assert_refused("round".parse::<BakeAs>(), ErrorKind::UnknownName, "\"round\"");
}
