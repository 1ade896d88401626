//! Baking: a mask's outline as polygons with few vertices.

mod corners;
#[cfg(feature = "json")]
mod json;
mod simplify;
mod stored;

use std::str::FromStr;

use corners::Corners;

use crate::convex::hull;
use crate::error::{Error, ErrorKind, Result, check};
use crate::limits::{MAX_BAKED_VERTICES, MAX_COORDINATE, MAX_VERTICES};
use crate::mask::{Cells, Mask};
use crate::math::Vec2;
use crate::shape::{Rings, Shape};

/// What to [bake](Mask::bake) a mask into. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BakeAs {
    /// A polygon for each island, with its holes.
    #[default]
    Polygon,
    /// The same polygons cut into convex pieces, for an engine that takes nothing else.
    Convex,
    /// One convex polygon round all the set pixels.
    Hull,
}

impl FromStr for BakeAs {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "polygon" => Ok(Self::Polygon),
            "convex" => Ok(Self::Convex),
            "hull" => Ok(Self::Hull),
            _ => Err(Error::new(
                ErrorKind::UnknownName,
                "kind",
                format_args!("must be \"polygon\", \"convex\" or \"hull\", got {name:?}"),
            )),
        }
    }
}

/// One polygon of a [`Baked`] mask, in pixels from the mask's top-left corner. No ring repeats its first point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakedPolygon {
    /// Clockwise on screen, as baked.
    pub outline: Vec<Vec2>,
    /// Anticlockwise on screen, as baked.
    pub holes: Vec<Vec<Vec2>>,
}

impl BakedPolygon {
    /// For [`Baked::from_polygons`], which checks it.
    pub fn new(outline: Vec<Vec2>, holes: Vec<Vec<Vec2>>) -> Self {
        Self { outline, holes }
    }

    /// The outline, then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &[Vec2]> {
        std::iter::once(&self.outline).chain(&self.holes).map(Vec::as_slice)
    }

    fn solid(outline: Vec<Vec2>) -> Self {
        Self { outline, holes: Vec::new() }
    }

    fn vertex_count(&self) -> usize {
        self.rings().map(<[Vec2]>::len).sum()
    }
}

/// A mask's outline as polygons, and the shape that they make.
#[derive(Clone, Debug)]
pub struct Baked {
    width: u32,
    height: u32,
    polygons: Vec<BakedPolygon>,
    shape: Shape,
}

impl Baked {
    fn new(argument: &'static str, width: u32, height: u32, polygons: Vec<BakedPolygon>) -> Result<Self> {
        check_total(argument, polygons.iter().map(BakedPolygon::vertex_count).sum())?;
        let member = |(index, polygon): (usize, &BakedPolygon)| {
            Shape::polygon_with_holes(
                polygon.outline.iter().copied(),
                polygon.holes.iter().map(|hole| hole.iter().copied()),
            )
            .map_err(|error| {
                Error::new(error.kind(), argument, format_args!("has a bad polygons[{index}]: {error}"))
            })
        };
        let mut members = polygons.iter().enumerate().map(member).collect::<Result<Vec<_>>>()?;
        let shape = match members.len() {
            0 => return Err(Error::invalid(argument, "must hold at least one polygon, got none")),
            1 => members.remove(0),
            _ => Shape::compound(members)?,
        };
        Ok(Self { width, height, polygons, shape })
    }

    /// The width of the mask, clear pixels included.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height of the mask, clear pixels included.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// At least one. Islands come in order of their first pixel.
    pub fn polygons(&self) -> &[BakedPolygon] {
        &self.polygons
    }

    /// The polygons as one shape, which lies where [`Shape::pixels`] of the mask would. If there are several, a
    /// hit names one as a [`Part::Index`](crate::Part::Index).
    pub fn shape(&self) -> &Shape {
        &self.shape
    }
}

impl Mask {
    /// Traces the set pixels and simplifies their outline, staying within `tolerance` pixels.
    ///
    /// No point of a baked ring is farther than that from the true [outline](Self::outlines), nor the other way
    /// round; for a hull, from the true hull. Every island and hole is kept, and no rings cross. A tolerance of 1
    /// smooths stairs away, and 0 is exact.
    ///
    /// ```
    /// use hitkit::{BakeAs, Mask, contains};
    ///
    /// let ramp = Mask::from_fn(64, 64, |x, y| y >= x)?;
    /// let baked = ramp.bake(BakeAs::Polygon, 1.0)?;
    /// assert_eq!((ramp.outlines()?[0].len(), baked.polygons()[0].outline.len()), (130, 4));
    /// assert!(contains(baked.shape(), (0.0, 0.0), (10.0, 50.0))?);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no pixel is set, the tolerance is negative or not finite, or the outline is past the
    /// [limits](crate::limits).
    pub fn bake(&self, kind: BakeAs, tolerance: f64) -> Result<Baked> {
        let tolerance = check::up_to("tolerance", tolerance, MAX_COORDINATE)?;
        if self.count() == 0 {
            return Err(Error::invalid("mask", format_args!("must have a pixel set, got {self:?}")));
        }
        let polygons = match kind {
            BakeAs::Polygon => islands(self, tolerance)?,
            BakeAs::Convex => convex_pieces(&islands(self, tolerance)?)?,
            BakeAs::Hull => {
                vec![BakedPolygon::solid(Corners::new(&[exact_hull(self)]).simplified(0, tolerance))]
            }
        };
        Baked::new("mask", self.width(), self.height(), polygons)
    }
}

fn check_total(argument: &'static str, vertices: usize) -> Result<()> {
    check::count(argument, vertices as u64, MAX_BAKED_VERTICES, "vertices in all its outlines")
}

fn islands(mask: &Mask, tolerance: f64) -> Result<Vec<BakedPolygon>> {
    check_total("mask", mask.corner_count())?;
    let rings = mask.rings();
    let corners = Corners::new(&rings);
    let island = |rings: Vec<usize>| {
        let holes = rings[1..].iter().map(|&ring| corners.simplified(ring, tolerance)).collect();
        let polygon = BakedPolygon { outline: corners.simplified(rings[0], tolerance), holes };
        match polygon.vertex_count() {
            0..=MAX_VERTICES => Ok(polygon),
            count => Err(Error::limit(
                "mask",
                format_args!(
                    "must have at most {MAX_VERTICES} vertices in an island, got {count} at tolerance {tolerance}"
                ),
            )),
        }
    };
    corners.islands(mask).into_iter().map(island).collect()
}

fn convex_pieces(islands: &[BakedPolygon]) -> Result<Vec<BakedPolygon>> {
    let mut pieces = Vec::new();
    for island in islands {
        let rings = Rings::new(&island.rings().map(<[Vec2]>::to_vec).collect::<Vec<_>>())?;
        pieces.extend(rings.split()?.iter().map(|piece| BakedPolygon::solid(piece.points().collect())));
    }
    Ok(pieces)
}

fn exact_hull(mask: &Mask) -> Vec<Vec2> {
    let extents = mask.cells().rows().filter_map(|row| mask.runs(row).reduce(Cells::union));
    let corners =
        |Cells { left, top, right, bottom }| [(left, top), (right, top), (right, bottom), (left, bottom)];
    hull(extents.flat_map(corners).map(|(x, y)| Vec2::new(x.into(), y.into())).collect())
}
