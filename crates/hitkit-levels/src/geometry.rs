//! Shapes as plain data.

use std::f64::consts::PI;

use hitkit::limits::CURVE_TOLERANCE;
use hitkit::{Rect, Shape, TileKind, Vec2};

use crate::info::Info;

/// A shape as plain numbers, in the coordinates of whatever holds it. [`shape`](Self::shape) makes it real.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Geometry {
    /// An upright box.
    Rect {
        /// Its top-left corner.
        position: Vec2,
        /// Its width and height.
        size: Vec2,
    },
    /// An upright ellipse, or a circle.
    Ellipse {
        /// Its centre.
        center: Vec2,
        /// Half its width and height.
        radii: Vec2,
    },
    /// Everything within `radius` of a segment.
    Capsule {
        /// One end of the segment.
        p: Vec2,
        /// The other end.
        q: Vec2,
        /// Half the capsule's thickness.
        radius: f64,
    },
    /// A polygon, convex or concave.
    Polygon {
        /// Its outline.
        points: Vec<Vec2>,
        /// Only a repaired polygon has any.
        holes: Vec<Vec<Vec2>>,
    },
    /// Segments joined end to end.
    Polyline {
        /// Their ends.
        points: Vec<Vec2>,
    },
    /// The union of several.
    Compound(Vec<Geometry>),
    /// A tile layer.
    Tiles(TileGrid),
}

impl Geometry {
    /// Builds the shape. That succeeds for every collider of a level as it was loaded.
    ///
    /// # Errors
    ///
    /// If its numbers make no shape, as with a size of zero or a polygon that crosses itself.
    pub fn shape(&self) -> hitkit::Result<Shape> {
        match self {
            Self::Rect { position, size } => Shape::rect(size.x, size.y)?.translated(position.x, position.y),
            Self::Ellipse { center, radii } => {
                Shape::ellipse(radii.x, radii.y)?.translated(center.x, center.y)
            }
            Self::Capsule { p, q, radius } => Shape::capsule(*p, *q, *radius),
            Self::Polygon { points, holes } => {
                Shape::polygon_with_holes(points.iter().copied(), holes.iter().map(|h| h.iter().copied()))
            }
            Self::Polyline { points } => Shape::polyline(points.iter().copied()),
            Self::Compound(members) => {
                Shape::compound(members.iter().map(Self::shape).collect::<hitkit::Result<Vec<_>>>()?)
            }
            Self::Tiles(grid) => grid.shape(),
        }
    }

    /// The grid, if this is one.
    pub fn as_tiles(&self) -> Option<&TileGrid> {
        if let Self::Tiles(grid) = self { Some(grid) } else { None }
    }

    /// Fails if [`shape`](Self::shape) would. An ellipse is sound if its box is, which is far quicker to build.
    pub(crate) fn check(&self) -> hitkit::Result<()> {
        match *self {
            Self::Ellipse { center, radii }
                if (Self::Rect { position: center - radii, size: radii * 2.0 }).shape().is_ok() =>
            {
                Ok(())
            }
            Self::Tiles(ref grid) => grid.check(),
            _ => self.shape().map(drop),
        }
    }

    pub(crate) fn polygon(points: Vec<Vec2>) -> Self {
        Self::Polygon { points, holes: Vec::new() }
    }

    /// The ellipse that fills a box.
    pub(crate) fn ellipse_in(position: Vec2, size: Vec2) -> Self {
        Self::Ellipse { center: position + size * 0.5, radii: size * 0.5 }
    }

    /// No compound is made of a single member.
    pub(crate) fn union(mut members: Vec<Self>) -> Option<Self> {
        if members.len() > 1 { Some(Self::Compound(members)) } else { members.pop() }
    }

    /// Roughly the memory that a copy takes. Cells have a limit of their own.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Polygon { points, holes } => {
                    holes.iter().chain([points]).map(|ring| size_of_val(&ring[..])).sum()
                }
                Self::Polyline { points } => size_of_val(&points[..]),
                Self::Compound(members) => members.iter().map(Self::bytes).sum(),
                Self::Tiles(grid) => grid.tiles.iter().map(Tile::bytes).sum(),
                Self::Rect { .. } | Self::Ellipse { .. } | Self::Capsule { .. } => 0,
            }
    }

    /// Roughly the memory that its vertices take once it is a [`Shape`]. A vast ellipse has tens of thousands.
    pub(crate) fn shape_bytes(&self) -> usize {
        const VERTEX_BYTES: usize = 128;
        match self {
            Self::Ellipse { radii, .. } if radii.x != radii.y => {
                VERTEX_BYTES * 2 * half_turn_steps(radii.x.max(radii.y)) as usize
            }
            Self::Polygon { points, holes } => {
                VERTEX_BYTES * holes.iter().chain([points]).map(Vec::len).sum::<usize>()
            }
            Self::Polyline { points } => VERTEX_BYTES * points.len(),
            Self::Compound(members) => members.iter().map(Self::shape_bytes).sum(),
            _ => 0,
        }
    }
}

/// A chord over the angle `a` lies at most `radius * a² / 8` inside its arc. An even count keeps the extremes.
pub(crate) fn half_turn_steps(radius: f64) -> u32 {
    let steps = PI * (radius / (8.0 * CURVE_TOLERANCE)).sqrt();
    (steps.ceil() as u32).clamp(4, 1 << 14).next_multiple_of(2)
}

/// Those cells of a tile layer that share a role and a collision layer.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TileGrid {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The width and height of a cell. The height is negative after [`flip_y`](crate::Options::flip_y).
    pub cell_size: Vec2,
    /// The editor's column and row for this grid's first cell, unless it has a `projection`.
    pub first_cell: (i32, i32),
    /// Row by row: zero, or the [`number`](Tile::number) of a tile.
    pub cells: Vec<u32>,
    /// What each number in `cells` stands for, in order of number.
    pub tiles: Vec<Tile>,
    /// For a map that is not orthogonal. The grid is then finer than the editor's, and each tile hangs from one of
    /// its cells.
    #[cfg_attr(feature = "serde", serde(default))]
    pub projection: Option<Projection>,
}

/// How the cells of an isometric, staggered, hexagonal or oblique map lie in a [`TileGrid`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Projection {
    /// The outline of one of the editor's cells, from the corner of the grid's cell that it hangs from.
    pub outline: Vec<Vec2>,
    /// A matrix by rows. It takes a cell of the grid, with `first_cell` added, to `divisor` times the editor's.
    pub to_cell: [i64; 4],
    /// Divide by it, and round down.
    pub divisor: i64,
}

impl Projection {
    pub(crate) fn cell(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let row = |a: i64, b: i64| {
            a.checked_mul(x)?.checked_add(b.checked_mul(y)?)?.checked_div_euclid(self.divisor)
        };
        let [a, b, c, d] = self.to_cell;
        row(a, b).zip(row(c, d))
    }

    /// The outline is convex.
    fn covers(&self, point: Vec2) -> bool {
        let edges = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let mut sides = edges.map(|(&from, &to)| (to - from).cross(point - from));
        sides.clone().all(|side| side >= 0.0) || sides.all(|side| side <= 0.0)
    }
}

impl TileGrid {
    /// What a number stands for.
    pub fn tile(&self, number: u32) -> Option<&Tile> {
        self.tiles.binary_search_by_key(&number, |tile| tile.number).ok().map(|index| &self.tiles[index])
    }

    /// The tile in a cell, as the level was drawn.
    pub fn tile_at(&self, column: u32, row: u32) -> Option<&Tile> {
        self.tile(*self.rows().nth(row as usize)?.get(column as usize)?)
    }

    /// The cells, a row at a time.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.cells.chunks(self.width.max(1) as usize)
    }

    pub(crate) fn tile_under(&self, point: Vec2) -> Option<&Tile> {
        let in_cells = |point: Vec2| Vec2::new(point.x / self.cell_size.x, point.y / self.cell_size.y);
        let at = in_cells(point);
        let Some(projection) = &self.projection else {
            return if at.x >= 0.0 && at.y >= 0.0 { self.tile_at(at.x as u32, at.y as u32) } else { None };
        };
        let corners = projection.outline.iter().map(|&corner| at - in_cells(corner));
        let reach = corners.map(|it| Rect::from_corners(it, it)).reduce(Rect::union)?;
        let span = |from: f64, to: f64, count: u32| from as u32..(to as u32).saturating_add(1).min(count);
        let rows = span(reach.top(), reach.bottom(), self.height);
        let mut cells = rows
            .flat_map(|row| span(reach.left(), reach.right(), self.width).map(move |column| (column, row)));
        cells.find_map(|(column, row)| {
            let corner = Vec2::new(f64::from(column) * self.cell_size.x, f64::from(row) * self.cell_size.y);
            self.tile_at(column, row).filter(|_| projection.covers(point - corner))
        })
    }

    fn shape(&self) -> hitkit::Result<Shape> {
        self.shape_of(&self.rows().collect::<Vec<_>>())
    }

    /// A grid whose rows go up is built the usual way, and then mirrored.
    fn shape_of(&self, rows: &[&[u32]]) -> hitkit::Result<Shape> {
        let way = self.cell_size.y.signum();
        let mirrored = |shape: Shape| if way < 0.0 { shape.scaled(1.0, way) } else { Ok(shape) };
        let mut kinds = Vec::new();
        for tile in self.tiles.iter().filter(|tile| tile.geometry.is_some() || tile.one_way.is_some()) {
            let shape = tile.geometry.as_ref().map(|it| it.shape().and_then(mirrored)).transpose()?;
            let kind = shape.as_ref().map_or_else(TileKind::full, TileKind::shaped);
            let side = tile.one_way.map(|normal| Vec2::new(normal.x, normal.y * way));
            kinds.push((tile.number, side.into_iter().fold(kind, TileKind::one_way)));
        }
        mirrored(Shape::tiles(rows, (self.cell_size.x, self.cell_size.y * way), &kinds)?)
    }

    /// Fails if [`shape`](Self::shape) would, but builds only the last cell.
    pub(crate) fn check(&self) -> hitkit::Result<()> {
        let last = Vec2::new(
            f64::from(self.width - 1) * self.cell_size.x,
            f64::from(self.height - 1) * self.cell_size.y,
        );
        self.shape_of(&[&[0]])?.translated(last.x, last.y).map(drop)
    }
}

/// What a number in a [`TileGrid`] stands for.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tile {
    /// The editor's own number: a Tiled global tile ID with its flip bits, an IntGrid value, or one more than
    /// an LDtk tile ID.
    pub number: u32,
    /// Its shape, already flipped, from the cell's top-left corner. Without one it fills the cell.
    pub geometry: Option<Geometry>,
    /// The normal of the only side that blocks.
    pub one_way: Option<Vec2>,
    /// Its name, class and properties, with those of its collision shapes.
    pub info: Info,
}

impl Tile {
    pub(crate) fn bytes(&self) -> usize {
        let geometry = self.geometry.as_ref().map_or(0, |geometry| geometry.bytes() + geometry.shape_bytes());
        size_of::<Self>() + self.info.bytes() + geometry
    }
}
