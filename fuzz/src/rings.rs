//! The slow and obvious answer to what a polygon with holes contains.

use hitkit::{Shape, Vec2, contains, overlaps};

/// Each point of a ring with the next.
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// What a ring encloses, whichever way it turns.
pub fn area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|(p, q)| (p - ring[0]).cross(q - ring[0])).sum::<f64>().abs() / 2.0
}

/// Whether an odd number of edges lie to the right of `point`.
pub fn encloses(ring: &[Vec2], point: Vec2) -> bool {
    let is_right = |&(p, q): &(Vec2, Vec2)| {
        (p.y > point.y) != (q.y > point.y) && ((q - p).cross(point - p) > 0.0) == (q.y > p.y)
    };
    edges(ring).filter(is_right).count() % 2 == 1
}

/// How far `point` is from the nearest edge.
pub fn clearance(rings: &[&[Vec2]], point: Vec2) -> f64 {
    let gap = |(p, q): (Vec2, Vec2)| {
        let along = (point - p).dot(q - p) / (q - p).dot(q - p);
        point.distance(p.lerp(q, if along > 0.0 { along.min(1.0) } else { 0.0 }))
    };
    rings.iter().flat_map(|ring| edges(ring)).map(gap).fold(f64::INFINITY, f64::min)
}

/// Points on both sides of every edge, and between every vertex and the next but one.
pub fn probes(rings: &[&[Vec2]]) -> Vec<Vec2> {
    let mut probes = Vec::new();
    for ring in rings {
        for (index, (p, q)) in edges(ring).enumerate() {
            let (middle, out) = (p.lerp(q, 0.37), (q - p).perp() * 0.01);
            probes.extend([middle + out, middle - out, middle.lerp(ring[(index + 2) % ring.len()], 0.31)]);
        }
    }
    probes.retain(|probe| probe.x.abs() < 1e8 && probe.y.abs() < 1e8);
    probes
}

/// Checks that `shape` is the union of `polygons`, each an outline and then its holes, away from their edges.
pub fn assert_is_union(shape: &Shape, polygons: &[Vec<&[Vec2]>]) {
    let (all, dot) = (polygons.concat(), Shape::circle(1e-5).unwrap());
    for point in probes(&all).into_iter().take(300).filter(|&point| clearance(&all, point) > 1e-4) {
        let holds = |rings: &Vec<&[Vec2]>| rings.iter().filter(|ring| encloses(ring, point)).count() % 2 == 1;
        let wanted = polygons.iter().any(holds);
        assert_eq!(contains(shape, Vec2::ZERO, point).unwrap(), wanted, "{point} in {polygons:?}");
        assert_eq!(
            overlaps(&dot, point, shape, Vec2::ZERO).unwrap(),
            wanted,
            "a dot at {point} on {polygons:?}"
        );
    }
}
