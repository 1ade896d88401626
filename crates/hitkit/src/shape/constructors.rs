//! Making shapes, and checking what they are made from.

use std::f64::consts::TAU;

use super::concave::Polygon;
use super::tree::Tree;
use super::{Form, Grid, Nesting, Pixels, Rings, Shape, TileKind, Tiles};
use crate::convex::{Convex, sides_of_circle};
use crate::error::{Error, Result, check};
use crate::limits::{MAX_COORDINATE, MAX_PARTS, MAX_VERTICES, TOLERANCE};
use crate::mask::Mask;
use crate::math::{Aabb, Vec2, min};

impl Shape {
    /// A disc around the origin.
    ///
    /// # Errors
    ///
    /// If the radius is not above zero, is not finite or is past the [limits](crate::limits).
    pub fn circle(radius: f64) -> Result<Self> {
        Ok(Self::from_convex(Convex::new(&[Vec2::ZERO], check::size("radius", radius)?)))
    }

    /// A box with its top-left corner at the origin.
    ///
    /// # Errors
    ///
    /// If a side is not above zero, is not finite or is past the [limits](crate::limits).
    pub fn rect(width: f64, height: f64) -> Result<Self> {
        Self::rounded_rect(width, height, 0.0)
    }

    /// A box with round corners. The radius is cut down to half the shorter side, and may be zero.
    ///
    /// # Errors
    ///
    /// As for [`rect`](Self::rect), or if the radius is negative or not finite.
    pub fn rounded_rect(width: f64, height: f64, radius: f64) -> Result<Self> {
        let size = Vec2::new(check::size("width", width)?, check::size("height", height)?);
        let radius = min(check::up_to("radius", radius, MAX_COORDINATE)?, min(width, height) * 0.5);
        Ok(Self::from_convex(Convex::from_box(Aabb { min: Vec2::ZERO, max: size }.grown(-radius), radius)))
    }

    /// An ellipse around the origin, as a polygon at most [`CURVE_TOLERANCE`](crate::limits::CURVE_TOLERANCE)
    /// inside the true curve. With equal radii it is an exact circle.
    ///
    /// # Errors
    ///
    /// If a radius is not above zero, is not finite or is past the [limits](crate::limits).
    pub fn ellipse(radius_x: f64, radius_y: f64) -> Result<Self> {
        let radii = Vec2::new(check::size("radius_x", radius_x)?, check::size("radius_y", radius_y)?);
        if radius_x == radius_y {
            Self::circle(radius_x)
        } else {
            Ok(Self::from_convex(Convex::ellipse(radii)))
        }
    }

    /// A slice of a disc around the origin, from the angle `start` to the angle `end`, either way round: a cone of
    /// sight, or the reach of a swing. Its arc is at most [`CURVE_TOLERANCE`](crate::limits::CURVE_TOLERANCE) inside
    /// the true one. A full circle or more is an exact circle.
    ///
    /// # Errors
    ///
    /// As for [`circle`](Self::circle), or if the angles are equal or not finite.
    pub fn sector(radius: f64, start: f64, end: f64) -> Result<Self> {
        let (radius, start) = (check::size("radius", radius)?, check::finite("start", start)?);
        let span = check::finite("end", end)? - start;
        if span.abs() * radius <= TOLERANCE {
            return Err(Error::invalid(
                "end",
                format_args!("must differ from start, got {end:?} and {start:?}"),
            ));
        } else if (TAU - span.abs()) * radius <= TOLERANCE {
            return Self::circle(radius);
        }
        let sides = (sides_of_circle(radius) as f64 * span.abs() / TAU).ceil().min(MAX_VERTICES as f64 - 2.0);
        let arc = (0..=sides as u32)
            .map(|side| Vec2::from_angle(start + span * (f64::from(side) / sides)) * radius);
        Self::from_rings(&[arc.chain([Vec2::ZERO]).collect()])
    }

    /// Everything within `radius` of the segment from `p` to `q`.
    ///
    /// # Errors
    ///
    /// As for [`circle`](Self::circle), or if an end is not finite or is past the [limits](crate::limits).
    pub fn capsule(p: impl Into<Vec2>, q: impl Into<Vec2>, radius: f64) -> Result<Self> {
        let ends = [check::point("p", p)?, check::point("q", q)?];
        Ok(Self::from_convex(Convex::new(&ends, check::size("radius", radius)?)))
    }

    /// A line of no width. It holds no points, but stops what crosses it.
    ///
    /// # Errors
    ///
    /// If the ends are one point, or one is not finite or is past the [limits](crate::limits).
    pub fn segment(p: impl Into<Vec2>, q: impl Into<Vec2>) -> Result<Self> {
        let (p, q) = (check::point("p", p)?, check::point("q", q)?);
        if p == q {
            return Err(Error::invalid("q", format_args!("must differ from p, got {q} for both")));
        }
        Ok(Self::from_convex(Convex::new(&[p, q], 0.0)))
    }

    /// Segments joined end to end. A hit names the segment as a [`Part::Index`](crate::Part::Index).
    ///
    /// # Errors
    ///
    /// If no two points differ, one is not finite, or they are past the [limits](crate::limits).
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let points = collect_points("points", points, MAX_VERTICES)?;
        if points.iter().all(|point| *point == points[0]) {
            let problem =
                format_args!("must hold two different points, got {} with no two different", points.len());
            return Err(Error::invalid("points", problem));
        }
        let segments = points.windows(2).map(|ends| Convex::new(ends, 0.0)).collect();
        Ok(Self::new(Form::Polyline(Box::new(Tree::new(segments, Convex::bounds)))))
    }

    /// A polygon, convex or concave, in either winding. Repeated, closing and collinear points are fine; an
    /// outline that crosses itself is refused, with the place.
    ///
    /// # Errors
    ///
    /// If the outline has no area, crosses itself, is not finite or is past the [limits](crate::limits). The message
    /// says where.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        Self::polygon_with_holes(points, [[Vec2::ZERO; 0]; 0])
    }

    /// A [`polygon`](Self::polygon) with holes. They may touch the outline and each other, but not cross.
    ///
    /// # Errors
    ///
    /// As for [`polygon`](Self::polygon), or if holes cross, lie outside it or leave nothing of it.
    pub fn polygon_with_holes(
        points: impl IntoIterator<Item = impl Into<Vec2>>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Vec2>>>,
    ) -> Result<Self> {
        let mut rings = vec![collect_points("points", points, MAX_VERTICES)?];
        let mut room = MAX_VERTICES - rings[0].len();
        for hole in holes {
            let hole = collect_points("holes", hole, room).map_err(|error| error.at(rings.len() - 1))?;
            room = room.saturating_sub(hole.len().max(1));
            rings.push(hole);
            if rings.len() > MAX_VERTICES {
                return Err(too_many_points("holes"));
            }
        }
        Self::from_rings(&rings)
    }

    pub(crate) fn from_rings(rings: &[Vec<Vec2>]) -> Result<Self> {
        let rings = Rings::new(rings)?;
        Ok(match rings.as_convex() {
            Some(convex) => Self::from_convex(convex),
            None => {
                let pieces = rings.split()?;
                Self::new(Form::Polygon(Polygon::new(rings, pieces)))
            }
        })
    }

    /// The union of other shapes, which may overlap. A hit names the member as a
    /// [`Part::Index`](crate::Part::Index).
    ///
    /// # Errors
    ///
    /// If there are no shapes, or their number or nesting is past the [limits](crate::limits).
    pub fn compound(shapes: impl IntoIterator<Item = Self>) -> Result<Self> {
        let shapes: Vec<Self> = shapes.into_iter().take(MAX_PARTS + 1).collect();
        if shapes.is_empty() {
            return Err(Error::invalid("shapes", "must hold at least one shape, got none"));
        }
        let nesting = Nesting::around("shapes", shapes.iter())?;
        Ok(Self::new(Form::Compound(Box::new((nesting, Tree::new(shapes, Self::local_bounds))))))
    }

    /// A grid of tiles, each `size` wide and high, with no seams between them.
    ///
    /// Zero is empty and other numbers are full tiles, unless `kinds` gives them a shape or a one-way side. A
    /// hit names the cell as a [`Part::Tile`](crate::Part::Tile).
    ///
    /// ```
    /// use hitkit::{Shape, TileKind};
    ///
    /// let slope = Shape::polygon([(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)])?;
    /// let kinds = [(2, TileKind::shaped(&slope)), (3, TileKind::full().one_way((0.0, -1.0)))];
    /// let level = Shape::tiles(&[[3, 0, 0], [0, 2, 1], [1, 1, 1]], (16.0, 16.0), &kinds)?;
    /// assert_eq!(level.tile(1, 1), Some(2));
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows differ in length, the size is not above zero, `kinds` describes 0 or one number twice, or the grid
    /// is past the [limits](crate::limits).
    pub fn tiles(
        rows: &[impl AsRef<[u32]>],
        size: impl Into<Vec2>,
        kinds: &[(u32, TileKind)],
    ) -> Result<Self> {
        let rows: Vec<&[u32]> = rows.iter().map(AsRef::as_ref).collect();
        Self::new(Form::Tiles(Box::new(Tiles::new(&rows, size.into(), kinds)?))).within_limits("size")
    }

    /// The union of a mask's set pixels, each a unit square. Later edits to the mask do not change the shape.
    pub fn pixels(mask: &Mask) -> Self {
        Self::new(Form::Pixels(Pixels { mask: mask.clone(), grid: Grid::UNIT }))
    }
}

fn too_many_points(argument: &'static str) -> Error {
    Error::limit(argument, format_args!("must come to at most {MAX_VERTICES} vertices in all, got more"))
}

fn collect_points(
    argument: &'static str,
    points: impl IntoIterator<Item = impl Into<Vec2>>,
    room: usize,
) -> Result<Vec<Vec2>> {
    let checked = points.into_iter().enumerate().map(|(index, point)| {
        if index == room {
            return Err(too_many_points(argument));
        }
        check::point(argument, point).map_err(|error| error.at(index))
    });
    checked.collect()
}
