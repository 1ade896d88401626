//! Shapes: what they hold, and transforming them. [`search`] is the one question that queries ask of them.

mod anchor;
mod concave;
mod constructors;
mod grid;
mod mesh;
mod outlines;
mod saved;
mod search;
mod surface;
mod tiles;
mod tree;
mod triangulate;

use std::fmt;
use std::sync::Arc;

use concave::Polygon;
pub(crate) use concave::Rings;
pub(crate) use grid::{Grid, Pixels};
pub(crate) use saved::{ShapeTable, load_shapes};
pub(crate) use search::{MaskPiece, Search};
pub use tiles::TileKind;
pub(crate) use tiles::Tiles;
use tree::Tree;

use crate::convex::{Block, Convex};
use crate::error::{Error, Result, check};
use crate::limits::{MAX_COORDINATE, MAX_NESTING, MAX_PARTS};
use crate::mask::Mask;
use crate::math::{Aabb, Pose, Rect, Rotation, Vec2, max};

/// Past this, a convex polygon also keeps itself in pieces.
const MANY_SIDES: usize = 128;

/// A set of points, in its own coordinates. Immutable, and cheap to clone and share.
///
/// Rects, masks and tile grids have their top-left corner at the origin, circles and ellipses their centre.
/// Every shape answers every query against every other, at any position and angle.
#[derive(Clone)]
pub struct Shape(Arc<Inner>);

#[derive(Clone)]
struct Inner {
    bounds: Aabb,
    form: Form,
    /// A convex polygon with very many sides, again as small pieces.
    divided: Option<Shape>,
    pixel_size: f64,
    /// Whether any kind of tile in it has a surface of its own.
    has_surfaces: bool,
    /// Whether any of those is a conveyor.
    has_belts: bool,
}

#[derive(Clone)]
pub(crate) enum Form {
    Convex(Convex),
    Polygon(Arc<Polygon>),
    Polyline(Box<Tree<Convex>>),
    Compound(Box<(Nesting, Tree<Shape>)>),
    Pixels(Pixels),
    Tiles(Box<Tiles>),
}

/// How much a shape holds, counted through every level. Shapes are shared, so this can double at each.
#[derive(Clone, Copy)]
pub(crate) struct Nesting {
    depth: usize,
    parts: usize,
}

impl Nesting {
    fn around<'a>(argument: &'static str, shapes: impl Iterator<Item = &'a Shape>) -> Result<Self> {
        let Self { depth, parts } =
            shapes.map(Shape::nesting).fold(Self { depth: 1, parts: 0 }, |all, one| Self {
                depth: all.depth.max(one.depth + 1),
                parts: all.parts.saturating_add(one.parts),
            });
        if depth > MAX_NESTING {
            return Err(Error::limit(
                argument,
                format_args!("must nest at most {MAX_NESTING} deep, got {depth}"),
            ));
        }
        check::count(argument, parts as u64, MAX_PARTS, "parts in all")?;
        Ok(Self { depth, parts: parts.max(1) })
    }
}

impl Shape {
    /// The same shape, moved in its own coordinates.
    ///
    /// # Errors
    ///
    /// If the shift is not finite, or takes the shape past the [limits](crate::limits).
    pub fn translated(&self, dx: f64, dy: f64) -> Result<Self> {
        self.transformed(Vec2::splat(1.0), check::motion("dx, dy", (dx, dy))?).within_limits("dx, dy")
    }

    /// The same shape, scaled about its origin. A negative factor mirrors it. Unequal factors turn round shapes
    /// into polygons, within [`CURVE_TOLERANCE`](crate::limits::CURVE_TOLERANCE).
    ///
    /// # Errors
    ///
    /// If a factor is zero or not finite, or it or the result is past the [limits](crate::limits).
    pub fn scaled(&self, sx: f64, sy: f64) -> Result<Self> {
        for (argument, factor) in [("sx", sx), ("sy", sy)] {
            if factor == 0.0 || !factor.is_finite() {
                let problem = format_args!("must be finite and not zero, got {factor:?}");
                return Err(Error::invalid(argument, problem));
            } else if !(1e-16..=1e16).contains(&factor.abs()) {
                let problem = format_args!("must be from 1e-16 to 1e16, of either sign, got {factor:?}");
                return Err(Error::limit(argument, problem));
            }
        }
        let (scale, Aabb { min, max }) = (Vec2::new(sx, sy), self.0.bounds);
        check_bounds("sx, sy", Aabb::between(min.scale(scale), max.scale(scale)))?;
        let size = (max - min).scale(scale);
        if [size.x, size.y].iter().any(|side| *side != 0.0 && side.abs() < 1e-30) {
            return Err(Error::invalid("sx, sy", format_args!("must leave the shape a size, got {scale}")));
        }
        Ok(self.transformed(scale, Vec2::ZERO))
    }

    /// The upright box around the shape at `pose`. A mask or tile grid counts whole, clear cells included.
    ///
    /// # Errors
    ///
    /// If the pose is not finite or is past the [limits](crate::limits).
    pub fn bounds(&self, pose: impl Into<Pose>) -> Result<Rect> {
        let pose = check::pose("pose", pose)?.transform;
        Ok(Rect::from_aabb(self.turned_bounds(pose.rotation).shifted(pose.position)))
    }

    /// Whether one is a clone of the other. Shapes that were made apart never are, however alike.
    pub fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The mask of a shape made by [`pixels`](Self::pixels), as it was before any scaling or mirroring.
    pub fn mask(&self) -> Option<&Mask> {
        self.as_pixels().map(|pixels| &pixels.mask)
    }

    /// The number in a cell of a shape made by [`tiles`](Self::tiles).
    pub fn tile(&self, column: u32, row: u32) -> Option<u32> {
        match self.form() {
            Form::Tiles(tiles) => tiles.get(column, row),
            _ => None,
        }
    }

    fn new(form: Form) -> Self {
        let bounds = match &form {
            Form::Convex(convex) => convex.bounds(),
            Form::Polygon(polygon) => polygon.pieces.bounds(),
            Form::Polyline(segments) => segments.bounds(),
            Form::Compound(compound) => compound.1.bounds(),
            Form::Pixels(pixels) => pixels.grid.bounds(pixels.mask.cells()),
            Form::Tiles(tiles) => tiles.bounds(),
        };
        let divided = match &form {
            Form::Convex(convex) if convex.corners.len() > MANY_SIDES => {
                let (rings, pieces) = (Rings(vec![convex.points().collect()]), convex.divided());
                Some(Self::new(Form::Polygon(Polygon::new(rings, pieces))))
            }
            _ => None,
        };
        let pixel_size = match &form {
            Form::Pixels(pixels) => pixels.grid.longer_side(),
            Form::Compound(compound) => compound.1.items().iter().map(Self::pixel_size).fold(0.0, max),
            Form::Tiles(tiles) => tiles
                .kinds
                .iter()
                .filter_map(|(_, kind)| kind.shape.as_ref())
                .map(Self::pixel_size)
                .fold(0.0, max),
            _ => 0.0,
        };
        let (has_surfaces, has_belts) = (surface::is_in(&form), surface::is_belt_in(&form));
        Self(Arc::new(Inner { bounds, form, divided, pixel_size, has_surfaces, has_belts }))
    }

    pub(crate) fn from_convex(convex: Convex) -> Self {
        Self::new(Form::Convex(convex))
    }

    fn within_limits(self, argument: &'static str) -> Result<Self> {
        check_bounds(argument, self.0.bounds).map(|()| self)
    }

    pub(crate) fn transformed(&self, scale: Vec2, shift: Vec2) -> Self {
        Self::new(match self.form() {
            Form::Convex(convex) => Form::Convex(convex.transformed(scale, shift)),
            Form::Polygon(polygon) => Form::Polygon(polygon.transformed(scale, shift)),
            Form::Polyline(segments) => Form::Polyline(Box::new(
                segments.map(|piece| piece.transformed(scale, shift), Convex::bounds),
            )),
            Form::Compound(compound) => {
                let members = compound.1.map(|member| member.transformed(scale, shift), Self::local_bounds);
                Form::Compound(Box::new((compound.0, members)))
            }
            Form::Pixels(Pixels { mask, grid }) => {
                Form::Pixels(Pixels { mask: mask.clone(), grid: grid.transformed(scale, shift) })
            }
            Form::Tiles(tiles) => Form::Tiles(Box::new(tiles.transformed(scale, shift))),
        })
    }

    fn nesting(&self) -> Nesting {
        match self.form() {
            Form::Convex(_) | Form::Pixels(_) => Nesting { depth: 0, parts: 1 },
            Form::Polygon(polygon) => Nesting { depth: 0, parts: polygon.pieces.items().len() },
            Form::Polyline(segments) => Nesting { depth: 0, parts: segments.items().len() },
            Form::Compound(compound) => compound.0,
            Form::Tiles(tiles) => tiles.nesting,
        }
    }

    #[inline]
    pub(crate) fn form(&self) -> &Form {
        &self.0.form
    }

    /// The same set, in the form best suited to meet `other`. Each piece of a mask would otherwise pay for every
    /// side of a large convex polygon.
    #[inline]
    pub(crate) fn facing(&self, other: &Self) -> &Self {
        self.0.divided.as_ref().filter(|_| other.as_convex().is_none()).unwrap_or(self)
    }

    /// Whether an edit would have to make a copy.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// For edits that keep the bounds. Other holders of the shape keep what they had.
    pub(crate) fn form_mut(&mut self) -> &mut Form {
        &mut Arc::make_mut(&mut self.0).form
    }

    #[inline]
    pub(crate) fn as_convex(&self) -> Option<&Convex> {
        if let Form::Convex(convex) = self.form() { Some(convex) } else { None }
    }

    #[inline]
    pub(crate) fn as_pixels(&self) -> Option<&Pixels> {
        if let Form::Pixels(pixels) = self.form() { Some(pixels) } else { None }
    }

    /// The longest side of a pixel in any mask that it holds, or 0 if it holds none.
    #[inline]
    pub(crate) fn pixel_size(&self) -> f64 {
        self.0.pixel_size
    }

    /// The same set as an upright block, if it is one once turned.
    #[inline]
    pub(crate) fn block(&self, rotation: Rotation) -> Option<Block> {
        self.as_convex()?.block(rotation)
    }

    #[inline]
    pub(crate) fn local_bounds(&self) -> Aabb {
        self.0.bounds
    }

    #[inline]
    pub(crate) fn turned_bounds(&self, rotation: Rotation) -> Aabb {
        match self.form() {
            Form::Convex(convex) if !rotation.is_quarter_turn() => convex.turned_bounds(rotation),
            _ => rotation.apply_box(self.0.bounds),
        }
    }
}

fn check_bounds(argument: &'static str, bounds: Aabb) -> Result<()> {
    let reach = bounds.max.max(-bounds.min);
    if max(reach.x, reach.y) <= MAX_COORDINATE {
        return Ok(());
    }
    let problem = format_args!("must keep the shape within ±{MAX_COORDINATE:e}, but it would reach {reach}");
    Err(Error::limit(argument, problem))
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form() {
            Form::Convex(convex) if convex.piece().is_point() => {
                write!(f, "Circle({}, radius {})", convex.core.min, convex.radius)
            }
            Form::Convex(convex) if convex.corners.len() <= 8 => {
                for (index, point) in convex.points().enumerate() {
                    write!(f, "{}{point}", if index == 0 { "Convex([" } else { ", " })?;
                }
                write!(f, "], radius {})", convex.radius)
            }
            Form::Convex(convex) => write!(f, "Convex({} vertices)", convex.corners.len()),
            Form::Polygon(polygon) => write!(f, "Polygon({} convex pieces)", polygon.pieces.items().len()),
            Form::Polyline(segments) => write!(f, "Polyline({} segments)", segments.items().len()),
            Form::Compound(compound) => write!(f, "Compound({} members)", compound.1.items().len()),
            Form::Pixels(pixels) => write!(f, "Pixels({:?})", pixels.mask),
            Form::Tiles(tiles) => write!(f, "Tiles({}×{})", tiles.cells().width(), tiles.cells().height()),
        }
    }
}
