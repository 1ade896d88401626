//! Checking a polygon with holes, and splitting it into convex pieces.

use spade::handles::FixedDirectedEdgeHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

use crate::convex::{Convex, clean_ring, hull};
use crate::error::{Error, Result};
use crate::math::Vec2;
use crate::order::Order;

/// Each directed edge counts the rings that run along it.
type Triangulation = ConstrainedDelaunayTriangulation<Point2<f64>, i32>;

/// An outline that turns the positive way, then holes that turn the other.
#[derive(Clone)]
pub(crate) struct Rings(pub Vec<Vec<Vec2>>);

impl Rings {
    pub fn new(rings: &[Vec<Vec2>]) -> Result<Self> {
        let clean = |(index, points): (usize, &Vec<Vec2>)| {
            let mut ring = clean_ring(points);
            if ring.len() < 3 {
                let problem = format_args!("must enclose an area, got {} points that do not", points.len());
                return Err(match index {
                    0 => Error::invalid("points", problem),
                    _ => Error::invalid("holes", problem).at(index - 1),
                });
            }
            if index > 0 {
                ring.reverse();
            }
            Ok(ring)
        };
        rings.iter().enumerate().map(clean).collect::<Result<_>>().map(Self)
    }

    pub fn transformed(&self, scale: Vec2, shift: Vec2) -> Self {
        Self(
            self.0.iter().map(|ring| ring.iter().map(|point| point.scale(scale) + shift).collect()).collect(),
        )
    }

    pub fn as_convex(&self) -> Option<Convex> {
        if let [outline] = &self.0[..] { Convex::from_ring(outline) } else { None }
    }

    /// Convex pieces that tile the polygon and meet edge to edge.
    pub fn split(&self) -> Result<Vec<Convex>> {
        let mesh = self.triangulate()?;
        let pieces = merge(&mesh, &self.inside_faces(&mesh)?);
        if pieces.is_empty() {
            return Err(Error::invalid("holes", "must leave some of the polygon, but they cover all of it"));
        }
        Ok(pieces)
    }

    fn triangulate(&self) -> Result<Triangulation> {
        let mut mesh = Triangulation::new();
        let points: Vec<Vec2> = self.0.concat();
        // In any regular order, some comb, gear or spiral takes quadratic time; shuffled, none does.
        let mut order: Vec<u32> = (0..points.len() as u32).collect();
        order.order_by_key(|&index| scrambled(index));
        let mut vertices = vec![None; points.len()];
        for index in order {
            let Vec2 { x, y } = points[index as usize];
            let point = spade::mitigate_underflow(Point2::new(x, y));
            // The search for its place starts from the last point before it along the rings that is in already.
            vertices[index as usize] =
                match vertices[..index as usize].iter().rev().find_map(|&vertex| vertex) {
                    Some(hint) => mesh.insert_with_hint(point, hint).ok(),
                    None => mesh.insert(point).ok(),
                };
        }
        let mut vertices = vertices.into_iter().flatten();
        for (index, ring) in self.0.iter().enumerate() {
            let ring: Vec<_> = vertices.by_ref().take(ring.len()).collect();
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(from, to)| from != to) {
                let edges = mesh.try_add_constraint(from, to);
                if edges.is_empty() {
                    let (p, q) = (mesh.vertex(from).position(), mesh.vertex(to).position());
                    let other = mesh.get_conflicting_edges_between_vertices(from, to).next();
                    let place = other.map_or(vec2(p), |other| crossing([p, q], other.positions()));
                    return Err(match index {
                        0 => Error::invalid(
                            "points",
                            format_args!("must not cross themselves, but do at {place}"),
                        ),
                        _ => {
                            Error::invalid("holes", format_args!("crosses an edge at {place}")).at(index - 1)
                        }
                    });
                }
                edges.into_iter().for_each(|edge| *mesh.directed_edge_data_mut(edge) += 1);
            }
        }
        Ok(mesh)
    }

    /// Counts how often the rings wind round each face, from the outside in. Anything but never or once is a
    /// ring that crosses at a vertex, or a hole out of place.
    fn inside_faces(&self, mesh: &Triangulation) -> Result<Vec<bool>> {
        let mut inside = vec![None; mesh.num_all_faces()];
        let mut queue: Vec<_> = mesh.convex_hull().map(|edge| (edge.rev(), 0)).collect();
        while let Some((edge, beyond)) = queue.pop() {
            if edge.face().is_outer() || inside[edge.face().fix().index()].is_some() {
                continue;
            }
            let winding = beyond + edge.data() - edge.rev().data();
            if !(0..=1).contains(&winding) {
                return Err(self.tangle(mesh, edge.fix()));
            }
            inside[edge.face().fix().index()] = Some(winding == 1);
            queue.extend([(edge.next().rev(), winding), (edge.prev().rev(), winding)]);
        }
        Ok(inside.into_iter().map(|inside| inside == Some(true)).collect())
    }

    /// Names the busiest vertex near `edge`, which is where the rings cross if they do.
    fn tangle(&self, mesh: &Triangulation, edge: FixedDirectedEdgeHandle) -> Error {
        let near = mesh.directed_edge(edge).from();
        let far = |point: Point2<f64>| vec2(point).distance(vec2(near.position()));
        let busy =
            mesh.vertices().filter(|vertex| vertex.out_edges().map(|edge| edge.data()).sum::<i32>() > 1);
        let place = vec2(
            busy.min_by(|a, b| far(a.position()).total_cmp(&far(b.position()))).unwrap_or(near).position(),
        );
        if self.0.len() == 1 {
            Error::invalid("points", format_args!("must not cross themselves, but do at {place}"))
        } else {
            Error::invalid(
                "holes",
                format_args!("must lie inside the outline and apart, but do not at {place}"),
            )
        }
    }
}

/// A fixed shuffle: no two numbers give the same.
fn scrambled(index: u32) -> u32 {
    (0..3).fold(index, |bits, _| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1))
}

fn vec2(point: Point2<f64>) -> Vec2 {
    Vec2::new(point.x, point.y)
}

fn crossing(a: [Point2<f64>; 2], b: [Point2<f64>; 2]) -> Vec2 {
    let ([p, q], [r, s]) = (a.map(vec2), b.map(vec2));
    let t = (r - p).cross(s - r) / (q - p).cross(s - r);
    if t.is_finite() { p.lerp(q, t) } else { p }
}

/// Hertel and Mehlhorn's method: drop each diagonal whose two ends stay convex without it.
fn merge(mesh: &Triangulation, inside: &[bool]) -> Vec<Convex> {
    let count = mesh.num_directed_edges();
    let (mut next, mut previous) = (vec![0; count], vec![0; count]);
    let (mut start, mut kept) = (vec![Vec2::ZERO; count], vec![false; count]);
    for edge in mesh.directed_edges() {
        let index = edge.fix().index();
        (next[index], previous[index]) = (edge.next().fix().index(), edge.prev().fix().index());
        (start[index], kept[index]) = (vec2(edge.from().position()), inside[edge.face().fix().index()]);
    }
    for edge in mesh.undirected_edges().map(|edge| edge.as_directed()) {
        let (one, other) = (edge.fix().index(), edge.rev().fix().index());
        let joints = [(previous[one], next[other]), (previous[other], next[one])];
        let convex = |(into, out): (usize, usize)| {
            (start[out] - start[into]).cross(start[next[out]] - start[out]) > 0.0
        };
        if kept[one] && kept[other] && joints.into_iter().all(convex) {
            (kept[one], kept[other]) = (false, false);
            joints.into_iter().for_each(|(into, out)| (next[into], previous[out]) = (out, into));
        }
    }
    let mut pieces = Vec::new();
    for mut edge in 0..count {
        let mut ring = Vec::new();
        while std::mem::take(&mut kept[edge]) {
            ring.push(start[edge]);
            edge = next[edge];
        }
        let ring = hull(ring);
        if ring.len() >= 3 {
            pieces.push(Convex::new(&ring, 0.0));
        }
    }
    pieces
}
