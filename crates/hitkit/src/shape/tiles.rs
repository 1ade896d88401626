//! A grid of tiles as one shape.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::search::Scope;
use super::{Grid, MaskPiece, Nesting, Pixels, Search, Shape};
use crate::convex::{Part, Piece};
use crate::error::{Error, Result, check};
use crate::limits::{MAX_SPEED, MAX_TILES, MAX_TILES_SIDE, TOLERANCE};
use crate::mask::{Cells, Mask};
use crate::math::{Aabb, Vec2, sort_by_numbers};

/// Cells to a shared chunk of numbers.
const CHUNK: usize = 4096;

/// What a number in a tile grid stands for, when it is not a plain full tile.
#[derive(Clone, Debug, Default)]
pub struct TileKind {
    pub(crate) shape: Option<Shape>,
    pub(crate) one_way: Option<Vec2>,
    pub(crate) friction: Option<f64>,
    pub(crate) restitution: Option<f64>,
    pub(crate) surface_velocity: Option<Vec2>,
}

impl TileKind {
    /// A tile that fills its cell.
    pub fn full() -> Self {
        Self::default()
    }

    /// A slope, a half tile or any other shape, in pixels from the cell's top-left corner. It may stick out of
    /// the cell.
    pub fn shaped(shape: &Shape) -> Self {
        Self { shape: Some(shape.clone()), ..Self::default() }
    }

    /// Blocks only from the side with this normal: `(0, -1)` is a platform to jump up through.
    #[must_use]
    pub fn one_way(self, normal: impl Into<Vec2>) -> Self {
        Self { one_way: Some(normal.into()), ..self }
    }

    /// In place of the collider's [`friction`](crate::ColliderDef::friction), as for ice or mud.
    #[must_use]
    pub fn friction(self, friction: f64) -> Self {
        Self { friction: Some(friction), ..self }
    }

    /// In place of the collider's [`restitution`](crate::ColliderDef::restitution), as for a spring.
    #[must_use]
    pub fn restitution(self, restitution: f64) -> Self {
        Self { restitution: Some(restitution), ..self }
    }

    /// In place of the collider's [`surface_velocity`](crate::ColliderDef::surface_velocity), as for a belt.
    #[must_use]
    pub fn surface_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { surface_velocity: Some(velocity.into()), ..self }
    }
}

#[derive(Clone)]
pub(crate) struct Tiles {
    pub grid: Grid,
    /// The plain full tiles, which merge into large boxes just as pixels do.
    pub full: Mask,
    /// The tiles that have a kind.
    pub special: Mask,
    /// Row by row.
    pub numbers: Vec<Arc<[u32]>>,
    /// Sorted by number.
    pub kinds: Arc<[(u32, TileKind)]>,
    /// How far any kind sticks out of its cell on each side.
    pub overhang: Aabb,
    pub nesting: Nesting,
    /// A full tile in the pixels of the first kind that is a mask, if they fit a cell.
    full_pixels: Option<Pixels>,
}

impl Tiles {
    pub fn new(rows: &[&[u32]], size: Vec2, kinds: &[(u32, TileKind)]) -> Result<Self> {
        let size = Vec2::new(check::size("size", size.x)?, check::size("size", size.y)?);
        if size.x < TOLERANCE || size.y < TOLERANCE {
            return Err(Error::invalid("size", format_args!("must be at least {TOLERANCE:e}, got {size}")));
        }
        let mut kinds = kinds.to_vec();
        for (_, kind) in &mut kinds {
            kind.one_way = kind.one_way.map(|normal| check::direction("one_way", normal)).transpose()?;
        }
        Self::on_grid(Grid::new(Vec2::ZERO, size), rows, kinds)
    }

    /// For kinds whose one-way sides are unit vectors.
    pub fn on_grid(grid: Grid, rows: &[&[u32]], kinds: Vec<(u32, TileKind)>) -> Result<Self> {
        let (width, height) = check_rows(rows)?;
        let nesting = Nesting::around("kinds", kinds.iter().filter_map(|(_, kind)| kind.shape.as_ref()))?;
        let kinds = check_kinds(kinds)?;
        let mask = |special: bool| {
            Mask::from_fn_words(width, height, |x, y| {
                let numbers = rows[y as usize][x as usize..].iter().take(64).rev();
                numbers
                    .fold(0, |word, &n| word << 1 | u64::from(n != 0 && find(&kinds, n).is_some() == special))
            })
        };
        let (full, special) = (mask(false), mask(true));
        Ok(Self {
            grid,
            full,
            special,
            numbers: chunked(rows),
            overhang: overhang(grid, &kinds),
            full_pixels: full_pixels(grid, &kinds),
            kinds,
            nesting,
        })
    }

    pub fn transformed(&self, scale: Vec2, shift: Vec2) -> Self {
        let scaled = |kind: &TileKind| TileKind {
            shape: kind.shape.as_ref().map(|shape| shape.transformed(scale, Vec2::ZERO)),
            one_way: kind
                .one_way
                .map(|n| Vec2::new(n.x / scale.x, n.y / scale.y).try_normalize().unwrap_or(n)),
            surface_velocity: kind
                .surface_velocity
                .map(|it| it.scale(Vec2::new(scale.x.signum(), scale.y.signum()))),
            ..*kind
        };
        let kinds: Arc<[_]> = self.kinds.iter().map(|(number, kind)| (*number, scaled(kind))).collect();
        let grid = self.grid.transformed(scale, shift);
        Self {
            grid,
            overhang: overhang(grid, &kinds),
            full_pixels: full_pixels(grid, &kinds),
            kinds,
            ..self.clone()
        }
    }

    pub fn cells(&self) -> Cells {
        self.full.cells()
    }

    pub fn frame(&self) -> Aabb {
        self.grid.bounds(self.cells())
    }

    pub fn bounds(&self) -> Aabb {
        self.frame().plus(self.overhang)
    }

    fn index(&self, column: u32, row: u32) -> Option<usize> {
        let width = self.full.width();
        (column < width && row < self.full.height()).then(|| (row * width + column) as usize)
    }

    pub fn get(&self, column: u32, row: u32) -> Option<u32> {
        self.index(column, row).map(|index| self.numbers[index / CHUNK][index % CHUNK])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, column: u32, row: u32, number: u32) {
        let Some(index) = self.index(column, row) else { return };
        Arc::make_mut(&mut self.numbers[index / CHUNK])[index % CHUNK] = number;
        let special = find(&self.kinds, number).is_some();
        self.full.fill_cells(Cells::one(column, row), number != 0 && !special);
        self.special.fill_cells(Cells::one(column, row), special);
    }

    /// The kind in a cell, and the corner that its shape hangs from.
    pub fn kind_at(&self, column: u32, row: u32) -> Option<(&TileKind, Vec2)> {
        Some((
            find(&self.kinds, self.get(column, row)?)?,
            self.grid.point(Vec2::new(column.into(), row.into())),
        ))
    }

    /// The tile nearest to `point` among those that make up the box `merged`.
    pub fn tile_at(&self, merged: Aabb, point: Vec2) -> Part {
        let cells = Aabb::between(self.grid.in_cells(merged.min), self.grid.in_cells(merged.max));
        let cell = cells.grown(-0.25).nearest(self.grid.in_cells(point));
        // Rounding can carry a tiny cell that is far from the origin past the last.
        let Cells { right, bottom, .. } = self.full.cells();
        Part::Tile { column: (cell.x as u32).min(right - 1), row: (cell.y as u32).min(bottom - 1) }
    }

    pub(super) fn search<'a, S: Search<'a>>(&'a self, scope: Scope, search: &mut S) -> ControlFlow<()> {
        let grid = self.grid.shifted(scope.offset);
        match self.full_pixels.as_ref().filter(|_| S::JOINS_MASKS) {
            Some(pixels) => grid.walk(&self.full, Aabb::default(), search, |search, cells| {
                self.search_full(cells, pixels, scope, search)
            })?,
            None => grid.search(&self.full, scope.tag, search)?,
        }
        if self.special.count() == 0 {
            return ControlFlow::Continue(());
        }
        grid.walk(&self.special, self.overhang, search, |search, cells| {
            self.search_special(cells, scope, search)
        })
    }

    /// Gives those of a rectangle of full tiles that are beside a tile of pixels as masks, and the rest as boxes.
    fn search_full<'a>(
        &'a self,
        cells: Cells,
        pixels: &'a Pixels,
        scope: Scope,
        search: &mut impl Search<'a>,
    ) -> ControlFlow<()> {
        let (grid, [left, top, right, bottom]) = (
            self.grid.shifted(scope.offset),
            [cells.left, cells.top, cells.right, cells.bottom].map(i64::from),
        );
        let around = self.cells().within(left - 1, top - 1, right + 1, bottom + 1).unwrap_or(cells);
        let has_pixels = |x: u32, y: u32| {
            self.kind_at(x, y).and_then(|it| it.0.shape.as_ref()).is_some_and(|it| it.pixel_size() > 0.0)
        };
        if !self.special.runs(around).any(|run| (run.left..run.right).any(|x| has_pixels(x, run.top))) {
            search.visit(Piece::from_box(grid.bounds(cells)).tagged(scope.tag))
        } else if cells.area() > 1 {
            cells.halves(|_, _| true).into_iter().try_for_each(|half| match search.clip(grid.bounds(half)) {
                Some(_) => self.search_full(half, pixels, scope, search),
                None => ControlFlow::Continue(()),
            })
        } else {
            let corner = grid.point(Vec2::new(cells.left.into(), cells.top.into()));
            let tag = scope.naming(Part::Tile { column: cells.left, row: cells.top }).tag;
            search.visit_mask(MaskPiece { mask: &pixels.mask, grid: pixels.grid.shifted(corner), tag })
        }
    }

    /// Halves a rectangle of special tiles down to single ones, so that a ray pays only for those it passes.
    fn search_special<'a, S: Search<'a>>(
        &'a self,
        cells: Cells,
        scope: Scope,
        search: &mut S,
    ) -> ControlFlow<()> {
        let grid = self.grid.shifted(scope.offset);
        if search.clip(grid.bounds(cells).plus(self.overhang)).is_none() {
            return ControlFlow::Continue(());
        }
        if cells.area() > 1 {
            let (x, y) = (cells.left.midpoint(cells.right), cells.top.midpoint(cells.bottom));
            let origin = grid.in_cells(search.origin());
            let (low, high, low_first) = if cells.width() > cells.height() {
                (Cells { right: x, ..cells }, Cells { left: x, ..cells }, origin.x < f64::from(x))
            } else {
                (Cells { bottom: y, ..cells }, Cells { top: y, ..cells }, origin.y < f64::from(y))
            };
            let mut halves = if low_first { [low, high] } else { [high, low] }.into_iter();
            return halves.try_for_each(|half| self.search_special(half, scope, search));
        }
        let Some((kind, corner)) = self.kind_at(cells.left, cells.top) else {
            return ControlFlow::Continue(());
        };
        let mut scope = scope.naming(Part::Tile { column: cells.left, row: cells.top });
        scope.tag.one_way = kind.one_way.or(scope.tag.one_way);
        match &kind.shape {
            Some(shape) => shape.search_in(Scope { offset: scope.offset + corner, ..scope }, search),
            None => search.visit(Piece::from_box(grid.bounds(cells)).tagged(scope.tag)),
        }
    }
}

fn find(kinds: &[(u32, TileKind)], number: u32) -> Option<&TileKind> {
    kinds.binary_search_by_key(&number, |kind| kind.0).ok().map(|index| &kinds[index].1)
}

fn full_pixels(grid: Grid, kinds: &[(u32, TileKind)]) -> Option<Pixels> {
    /// The longest side of such a tile, in pixels.
    const MAX_SIDE: f64 = 1024.0;
    let pixel = kinds.iter().find_map(|(_, kind)| kind.shape.as_ref()?.as_pixels())?.grid.cell;
    let count = |cell: f64, pixel: f64| {
        let (exact, whole) = ((cell / pixel).abs(), libm::round((cell / pixel).abs()));
        ((exact - whole).abs() < 1e-9 && (1.0..=MAX_SIDE).contains(&whole)).then_some(whole as u32)
    };
    let mask = Mask::from_fn_words(count(grid.cell.x, pixel.x)?, count(grid.cell.y, pixel.y)?, |_, _| !0);
    // A kind that is mirrored counts its pixels from the far side of the cell.
    let start = |cell: f64, pixel: f64| if cell * pixel < 0.0 { cell } else { 0.0 };
    let origin = Vec2::new(start(grid.cell.x, pixel.x), start(grid.cell.y, pixel.y));
    Some(Pixels { mask, grid: Grid::UNIT.transformed(pixel, origin) })
}

fn overhang(grid: Grid, kinds: &[(u32, TileKind)]) -> Aabb {
    let cell = Aabb::between(Vec2::ZERO, grid.cell);
    let all = kinds
        .iter()
        .filter_map(|(_, kind)| kind.shape.as_ref())
        .map(Shape::local_bounds)
        .fold(cell, Aabb::union);
    Aabb { min: all.min - cell.min, max: all.max - cell.max }
}

/// One empty chunk serves for all that are of full length.
fn chunked(rows: &[&[u32]]) -> Vec<Arc<[u32]>> {
    let (mut numbers, mut empty) = (rows.iter().copied().flatten().copied().peekable(), None);
    let mut chunks = Vec::new();
    while numbers.peek().is_some() {
        let chunk: Arc<[u32]> = numbers.by_ref().take(CHUNK).collect();
        let is_empty = chunk.len() == CHUNK && chunk.iter().all(|&number| number == 0);
        chunks.push(if is_empty { empty.get_or_insert(chunk).clone() } else { chunk });
    }
    chunks
}

fn check_rows(rows: &[&[u32]]) -> Result<(u32, u32)> {
    let (width, height) = (rows.first().map_or(0, |row| row.len()) as u64, rows.len() as u64);
    if width == 0 {
        return Err(Error::invalid(
            "rows",
            format_args!("must hold at least one cell, got {width} × {height}"),
        ));
    }
    if width.max(height) > MAX_TILES_SIDE.into() || width * height > MAX_TILES {
        let problem = format_args!(
            "must hold at most {MAX_TILES} cells, and {MAX_TILES_SIDE} a side, got {width} × {height}"
        );
        return Err(Error::limit("rows", problem));
    }
    check::room("rows", (width * height) as usize, 5, "cells")?;
    for (index, row) in rows.iter().enumerate() {
        check::length("rows", row.len(), width, "cells, like the first").map_err(|error| error.at(index))?;
    }
    Ok((width as u32, height as u32))
}

fn check_kinds(mut kinds: Vec<(u32, TileKind)>) -> Result<Arc<[(u32, TileKind)]>> {
    for (number, kind) in &kinds {
        if *number == 0 {
            return Err(Error::invalid("kinds", "must not describe 0, which is always empty"));
        }
        kind.friction.map(|friction| check::up_to("friction", friction, MAX_SPEED)).transpose()?;
        kind.restitution.map(|restitution| check::up_to("restitution", restitution, 1.0)).transpose()?;
        kind.surface_velocity.map(|velocity| check::velocity("surface_velocity", velocity)).transpose()?;
    }
    sort_by_numbers(&mut kinds, |kind| [kind.0.into()]);
    match kinds.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(Error::invalid(
            "kinds",
            format_args!("must describe each number once, got {} twice", pair[0].0),
        )),
        None => Ok(kinds.into()),
    }
}
