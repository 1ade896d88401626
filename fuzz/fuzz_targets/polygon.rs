//! Any rings are refused or make the polygon that they enclose, and simple ones are never refused.
//!
//! Points lie on a small lattice, so that they often repeat, line up and touch. It is then scaled and moved, so
//! that they only nearly do.

#![no_main]

use arbitrary::{Result, Unstructured};
use hitkit::{BakeAs, Mask, Shape, Vec2, distance};
use hitkit_fuzz::rings::{area, assert_is_union, clearance, edges, encloses, probes};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|data: &[u8]| {
    _ = run(&mut Unstructured::new(data));
});

fn run(input: &mut Unstructured) -> Result<()> {
    match input.int_in_range(0..=7)? {
        0 => any_numbers(input),
        1 => traced(input),
        2 => toothed(input),
        _ => on_a_lattice(input),
    }
}

fn build(rings: &[Vec<Vec2>]) -> hitkit::Result<Shape> {
    let shape = Shape::polygon_with_holes(rings[0].clone(), rings[1..].to_vec())?;
    assert_is_union(&shape, &[rings.iter().map(Vec::as_slice).collect()]);
    Ok(shape)
}

fn any_numbers(input: &mut Unstructured) -> Result<()> {
    let points: Vec<[f64; 2]> = input.arbitrary()?;
    _ = build(&[points.into_iter().map(Vec2::from).collect()]);
    Ok(())
}

/// The outlines of a mask touch themselves and each other everywhere. Their convex pieces must add up to it.
fn traced(input: &mut Unstructured) -> Result<()> {
    let (tolerance, rows): (_, [u16; 12]) = (*input.choose(&[0.0, 0.0, 0.6, 1.0, 3.0])?, input.arbitrary()?);
    let mask = Mask::from_fn(12, 12, |x, y| rows[y as usize] >> x & 1 == 1).unwrap();
    if mask.count() == 0 {
        return Ok(());
    }
    let [whole, pieces] = [BakeAs::Polygon, BakeAs::Convex].map(|kind| {
        let baked = mask.bake(kind, tolerance).unwrap();
        let polygons: Vec<Vec<_>> =
            baked.polygons().iter().map(|polygon| polygon.rings().collect()).collect();
        assert_is_union(baked.shape(), &polygons);
        polygons.iter().map(|rings| enclosed(rings)).sum::<f64>()
    });
    assert_eq!(whole, pieces, "{rows:?} at {tolerance}");
    assert!(tolerance > 0.0 || whole == mask.count() as f64, "{whole} for {rows:?}");
    Ok(())
}

/// A comb, a saw or a fan: many corners face one long edge, of the outline or of a hole, which is then halved.
fn toothed(input: &mut Unstructured) -> Result<()> {
    let (place, count) = (placing(input)?, input.int_in_range(20..=120_i32)?);
    let (is_comb, has_hole, bow): (bool, bool, _) =
        (input.arbitrary()?, input.arbitrary()?, *input.choose(&[0, 0, 1, -1_i32])?);
    let heights: Vec<u8> =
        (0..input.int_in_range(1..=8)?).map(|_| input.arbitrary()).collect::<Result<_>>()?;
    let (mut outline, width) = (Vec::new(), f64::from(2 * count));
    for (at, &height) in (0..count).zip(heights.iter().cycle()) {
        let y = f64::from(4 + i32::from(height) + (bow * at * (count - at)).rem_euclid(4000) / 8);
        let x = f64::from(2 * at);
        outline.extend([Vec2::new(x, y)].into_iter().chain(is_comb.then_some(Vec2::new(x + 1.0, y))));
    }
    outline
        .extend([(width, 4.0), (width, 0.0), (0.0, -f64::from(input.int_in_range(0..=3)?))].map(Vec2::from));
    let hole = [(1.0, 1.0), (width - 1.0, 2.0), (1.0, 3.0)].map(Vec2::from).to_vec();
    check(&Vec::from_iter([outline].into_iter().chain(has_hole.then_some(hole))), place);
    Ok(())
}

fn placing(input: &mut Unstructured) -> Result<impl Fn(&Vec2) -> Vec2 + use<>> {
    let scale = *input.choose(&[1.0, 1.0, 0.1, 0.003, 1.0 / 3.0, 1e5])?;
    let angle = *input.choose(&[0.0, 0.0, 0.3, 1e-9])?;
    let shift = *input.choose(&[0.0, 0.7, -6e7])?;
    Ok(move |point: &Vec2| point.rotated(angle) * scale + Vec2::new(shift, shift))
}

fn on_a_lattice(input: &mut Unstructured) -> Result<()> {
    let (side, place) = (*input.choose(&[3, 7, 15, 255_u8])?, placing(input)?);
    let mut lattice: Vec<Vec<Vec2>> = Vec::new();
    while lattice.is_empty() || !input.is_empty() {
        let count = input.int_in_range(0..=40)?;
        let mut number = || input.int_in_range(0..=side).map(f64::from);
        lattice.push((0..count).map(|_| Ok(Vec2::new(number()?, number()?))).collect::<Result<_>>()?);
    }
    check(&lattice, place);
    Ok(())
}

fn check(lattice: &[Vec<Vec2>], place: impl Fn(&Vec2) -> Vec2) {
    let rings: Vec<Vec<_>> = lattice.iter().map(|ring| ring.iter().map(&place).collect()).collect();
    let shape = build(&rings);
    if !is_simple(lattice) {
        return;
    }
    let shape = shape.unwrap_or_else(|error| panic!("{error}, for {rings:?}"));
    let (rings, outlines) = (Vec::from_iter(rings.iter().map(Vec::as_slice)), shape.outlines().unwrap());
    let found = enclosed(&Vec::from_iter(outlines.iter().map(Vec::as_slice)));
    let perimeter: f64 = rings.iter().flat_map(|ring| edges(ring)).map(|(p, q)| p.distance(q)).sum();
    assert!((found - enclosed(&rings)).abs() <= 1e-6 * perimeter, "an area of {found} for {rings:?}");
    let dot = Shape::circle(1e-9).unwrap();
    for point in probes(&rings) {
        let is_inside = rings.iter().filter(|ring| encloses(ring, point)).count() % 2 == 1;
        let wanted = if is_inside { 0.0 } else { clearance(&rings, point) };
        let gap = distance(&dot, point, &shape, Vec2::ZERO).unwrap();
        assert!((gap - wanted).abs() < 1e-5, "{point} is {wanted} from {rings:?}, not {gap}");
    }
}

fn enclosed(rings: &[&[Vec2]]) -> f64 {
    area(rings[0]) - rings[1..].iter().map(|hole| area(hole)).sum::<f64>()
}

/// Whether no edges meet but neighbours at their ends, and the holes lie in the outline and not in each other.
/// It is exact for small whole numbers.
fn is_simple(rings: &[Vec<Vec2>]) -> bool {
    let all: Vec<_> = rings.iter().flat_map(|ring| edges(ring)).collect();
    let side = |(p, q): (Vec2, Vec2), point: Vec2| (q - p).cross(point - p);
    let is_on = |(p, q): (Vec2, Vec2), point| side((p, q), point) == 0.0 && (p - point).dot(q - point) <= 0.0;
    let straddles = |a, (p, q)| side(a, p) * side(a, q) < 0.0;
    let is_clear = |&edge: &(Vec2, Vec2)| {
        all.iter().filter(|&&other| is_on(other, edge.0)).count() == 2
            && !all.iter().any(|&other| straddles(edge, other) && straddles(other, edge))
    };
    let is_placed = |hole: usize| {
        (0..rings.len()).all(|other| other == hole || encloses(&rings[other], rings[hole][0]) == (other == 0))
    };
    rings.iter().all(|ring| ring.len() >= 3) && all.iter().all(is_clear) && (1..rings.len()).all(is_placed)
}
