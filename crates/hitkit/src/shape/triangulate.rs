//! Cutting rings into triangles with one sweep from left to right, which also finds where they cross.
//!
//! Rings may touch, and run along each other. The sweep keeps the *sides* that its line crosses, in order. Between
//! two neighbours, what is not yet cut up ends in two hollow chains of edges, one from the start of each side, which
//! meet at the last point seen there. A new point joins that one, and cuts off all the triangles that it can.

use super::mesh::{Mesh, turn};
use crate::convex::sort_distinct;
use crate::math::{Vec2, sort_slots};

/// Nearer to zero than this, a coordinate could underflow in [`turn`].
const TINY: f64 = 1e-40;

/// Why rings enclose no polygon.
pub(super) enum Fault {
    /// Two edges cross, and this is the later of their rings.
    Crossing { ring: usize, place: Vec2 },
    /// Something is wound round twice or backwards: a ring crosses at a vertex, or a hole is out of place.
    Tangle { place: Vec2 },
}

/// An edge of a ring, or what the sweep has not passed of it. Points are known by their rank from the left.
#[derive(Clone, Copy, Default)]
struct Side {
    from: usize,
    to: usize,
    ring: usize,
    /// How many more rings run along it to the right than to the left.
    weight: i32,
    /// Another that leaves the same point.
    sibling: Option<usize>,
    /// How often the rings wind round the gap on its positive side, and the last point seen in that gap.
    winding: i32,
    last: usize,
    /// The newest edge of the chain on its positive side, and of that on its negative side.
    chains: [Option<usize>; 2],
}

#[derive(Default)]
struct Sweep {
    points: Vec<Vec2>,
    sides: Vec<Side>,
    /// For each point, one of the sides that leave it.
    leaving: Vec<Option<usize>>,
    /// The sides that the line crosses, from the negative to the positive.
    active: Vec<u32>,
    mesh: Mesh,
    /// For an edge in a chain, the one before it.
    behind: Vec<Option<usize>>,
    /// The points where more than two edges meet, and the first point beside a wrong winding.
    busy: Vec<Vec2>,
    tangled: Option<Vec2>,
}

/// What the rings wind round once, in triangles between their own vertices.
pub(super) fn triangulate(rings: &[Vec<Vec2>]) -> Result<Mesh, Fault> {
    let mut sweep = Sweep::new(rings);
    let mut fan = Vec::new();
    for point in 0..sweep.points.len() {
        sweep.pass(point, &mut fan)?;
    }
    let Some(near) = sweep.tangled else { return Ok(sweep.mesh) };
    let nearer =
        |best: Vec2, point: Vec2| if point.distance(near) < best.distance(near) { point } else { best };
    Err(Fault::Tangle { place: sweep.busy.iter().copied().reduce(nearer).unwrap_or(near) })
}

impl Sweep {
    fn new(rings: &[Vec<Vec2>]) -> Self {
        let flushed = |value: f64| if value.abs() < TINY { 0.0 } else { value };
        let tidied = |point: &Vec2| Vec2::new(flushed(point.x), flushed(point.y));
        let mut sweep = Self::default();
        for ring in rings {
            ring.iter().for_each(|point| sweep.points.push(tidied(point)));
        }
        sort_distinct(&mut sweep.points);
        sweep.leaving.resize(sweep.points.len(), None);
        for (ring, vertices) in rings.iter().enumerate() {
            let mut before = None;
            for index in 0..=vertices.len() {
                let vertex = tidied(&vertices[index % vertices.len()]);
                let rank = sweep.points.partition_point(|point| point.precedes(vertex));
                if let Some(before) = before.replace(rank) {
                    sweep.add(before.min(rank), before.max(rank), ring, if before < rank { 1 } else { -1 });
                }
            }
        }
        sweep
    }

    fn add(&mut self, from: usize, to: usize, ring: usize, weight: i32) {
        if from != to {
            let sibling = self.leaving[from].replace(self.sides.len());
            self.sides.push(Side { from, to, ring, weight, sibling, last: from, ..Side::default() });
        }
    }

    /// Which way a side has to turn to reach a point.
    fn toward(&self, side: u32, point: usize) -> f64 {
        let Side { from, to, .. } = self.sides[side as usize];
        turn(&self.points[from], &self.points[to], &self.points[point])
    }

    /// Moves the line over a point. `fan` is working memory.
    fn pass(&mut self, point: usize, fan: &mut Vec<u32>) -> Result<(), Fault> {
        let first = self.active.partition_point(|&side| self.toward(side, point) > 0.0);
        let mut end = first;
        while let Some(&side) = self.active.get(end).filter(|&&side| self.toward(side, point) == 0.0) {
            // One that goes on starts afresh here, so that the triangles meet edge to edge.
            let Side { to, ring, weight, .. } = self.sides[side as usize];
            self.add(point, to, ring, weight);
            end += 1;
        }
        for gap in first.saturating_sub(1)..end {
            self.fill(gap, point);
        }
        if end - first + self.fan_out(point, fan) > 2 {
            self.busy.push(self.points[point]);
        }
        let mut winding = first.checked_sub(1).map_or(0, |gap| self.sides[self.active[gap] as usize].winding);
        for &side in fan.iter() {
            winding += self.sides[side as usize].weight;
            self.sides[side as usize].winding = winding;
            if !(0..=1).contains(&winding) {
                self.tangled.get_or_insert(self.points[point]);
            }
        }
        let count = self.active.len();
        self.active.resize(count + fan.len(), 0);
        self.active.copy_within(end..count, first + fan.len());
        self.active.truncate(count + fan.len() - (end - first));
        self.active[first..][..fan.len()].copy_from_slice(fan);
        // The leftmost crossing is between two sides that have been neighbours.
        self.check_neighbours(first)?;
        self.check_neighbours(first + fan.len())
    }

    /// Lists the sides that leave a point, in order and one for each direction. Gives how many there were.
    fn fan_out(&mut self, point: usize, fan: &mut Vec<u32>) -> usize {
        fan.clear();
        let mut next = self.leaving[point];
        while let Some(side) = next {
            fan.push(side as u32);
            next = self.sides[side].sibling;
        }
        let between = |sweep: &Self, a: u32, b: u32| sweep.toward(a, sweep.sides[b as usize].to);
        sort_slots(fan, &|a, b| 0f64.total_cmp(&(between(self, a, b) + 0.0)).then(b.cmp(&a)));
        let count = fan.len();
        fan.dedup_by(|&mut other, &mut kept| {
            let is_along = between(self, kept, other) == 0.0;
            if is_along {
                // Together they reach as far as the longer, and shed the weight of the shorter where that ends.
                let (a, b) = (self.sides[kept as usize], self.sides[other as usize]);
                let (short, long) = if a.to < b.to { (a, b) } else { (b, a) };
                self.sides[kept as usize] = Side { weight: a.weight + b.weight, ..long };
                self.add(short.to, long.to, long.ring, -short.weight);
            }
            is_along
        });
        count
    }

    /// Joins a point to both chains of the gap after an active side, if that is inside.
    fn fill(&mut self, gap: usize, point: usize) {
        let Side { winding: 1, last, .. } = self.sides[self.active[gap] as usize] else { return };
        self.sides[self.active[gap] as usize].last = point;
        let joining = self.mesh.join(self.points[point], self.points[last]);
        for hand in 0..2 {
            let (chain, mut edge) =
                (&mut self.sides[self.active[gap + hand] as usize].chains[hand], joining ^ hand);
            while let Some(newest) = *chain {
                let (first, second) = if hand == 0 { (edge, newest) } else { (newest, edge) };
                let Some(across) = self.mesh.close(first, second) else { break };
                (edge, *chain) = (across, self.behind[newest]);
            }
            self.behind.resize(self.behind.len().max(edge + 1), None);
            self.behind[edge] = chain.replace(edge);
        }
    }

    /// Fails if the active side at this place crosses the one before it.
    fn check_neighbours(&self, place: usize) -> Result<(), Fault> {
        let Some(&[one, other]) = self.active.get(place.wrapping_sub(1)..=place) else { return Ok(()) };
        let (a, b) = (&self.sides[one as usize], &self.sides[other as usize]);
        let (before, after) = (self.toward(other, a.from), self.toward(other, a.to));
        if before * after >= 0.0 || self.toward(one, b.from) * self.toward(one, b.to) >= 0.0 {
            return Ok(());
        }
        let place = self.points[a.from].lerp(self.points[a.to], before / (before - after));
        Err(Fault::Crossing { ring: a.ring.max(b.ring), place })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convex::signed_area;

    fn edges(rings: &[Vec<Vec2>]) -> Vec<(Vec2, Vec2)> {
        rings.iter().flat_map(|ring| (0..ring.len()).map(|i| (ring[i], ring[(i + 1) % ring.len()]))).collect()
    }

    fn winding(edges: &[(Vec2, Vec2)], point: Vec2) -> i32 {
        let passes = |(p, q): &&(Vec2, Vec2)| {
            (p.y < point.y) != (q.y < point.y) && (*p - point).cross(*q - point) * (q.y - p.y) > 0.0
        };
        edges.iter().filter(passes).map(|(p, q)| if q.y > p.y { 1 } else { -1 }).sum()
    }

    /// On so small a lattice, edges that do not cross leave no face without one of these beside it.
    fn probes(edges: &[(Vec2, Vec2)]) -> Vec<Vec2> {
        let beside = |&(p, q): &(Vec2, Vec2), step: i32| {
            p.lerp(q, f64::from(step / 2) / 4.0 + 0.11) + (q - p).perp() * f64::from(step % 2 * 2 - 1) * 1e-4
        };
        edges
            .iter()
            .filter(|(p, q)| p != q)
            .flat_map(|edge| (0..8).map(move |step| beside(edge, step)))
            .collect()
    }

    #[test]
    fn rings_are_filled_exactly_unless_they_cross_or_wind_wrongly() {
        let (mut random, mut filled) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..40_000 {
            let side = random.u8(2..=4);
            let mut ring = |len: usize| {
                let len = random.usize(3..=len);
                (0..len).map(|_| Vec2::new(random.u8(..=side).into(), random.u8(..=side).into())).collect()
            };
            let all: [Vec<Vec2>; 3] = [ring(7), ring(4), ring(3)];
            let rings = &all[..random.usize(1..=3)];
            let edges = edges(rings);
            let straddles = |(p, q): (Vec2, Vec2), (r, s): (Vec2, Vec2)| {
                (q - p).cross(r - p) * (q - p).cross(s - p) < 0.0
            };
            let all_pairs = edges.iter().flat_map(|&a| edges.iter().map(move |&b| [a, b]));
            let crossings: Vec<_> = all_pairs.filter(|&[a, b]| straddles(a, b) && straddles(b, a)).collect();
            // Edges that cross just at a third vertex may be cut there, and then only the winding counts.
            let is_at_a_vertex = |both: &[(Vec2, Vec2); 2]| {
                edges.iter().any(|&(vertex, _)| both.iter().all(|&(p, q)| (q - p).cross(vertex - p) == 0.0))
            };
            let is_tangled = probes(&edges).iter().any(|&point| !(0..=1).contains(&winding(&edges, point)));
            let mut mesh = match triangulate(rings) {
                Ok(mesh) => mesh,
                Err(fault) => {
                    let is_right = match fault {
                        Fault::Crossing { .. } => !crossings.is_empty(),
                        Fault::Tangle { .. } => is_tangled && crossings.iter().all(is_at_a_vertex),
                    };
                    assert!(is_right, "{rings:?} is refused");
                    continue;
                }
            };
            assert!(!is_tangled && crossings.iter().all(is_at_a_vertex), "{rings:?} is taken");
            mesh.relax();
            let pieces: Vec<Vec<Vec2>> = mesh.into_pieces().iter().map(|it| it.points().collect()).collect();
            let area = |rings: &[Vec<Vec2>]| rings.iter().map(|ring| signed_area(ring)).sum::<f64>();
            assert_eq!(area(&pieces), area(rings), "{rings:?}");
            let sides = self::edges(&pieces);
            for point in probes(&sides) {
                assert_eq!(winding(&sides, point), winding(&edges, point), "{point} in {rings:?}");
            }
            filled += 1;
        }
        assert!(filled > 4000, "only {filled} were polygons");
    }
}
