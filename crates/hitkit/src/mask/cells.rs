//! A rectangle of whole pixels or tiles.

use std::ops::Range;

use crate::math::{Rect, Vec2};

/// The side of a block, the square by which a mask keeps count of its pixels.
pub(crate) const BLOCK: u32 = 64;

/// The right and bottom edges are not included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Cells {
    pub fn one(x: u32, y: u32) -> Self {
        Self { left: x, top: y, right: x + 1, bottom: y + 1 }
    }

    #[inline]
    pub fn width(self) -> u32 {
        self.right - self.left
    }

    #[inline]
    pub fn height(self) -> u32 {
        self.bottom - self.top
    }

    pub fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.left.into(), self.top.into(), self.width().into(), self.height().into())
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The same cells, counted from the top-left corner of a `frame` that holds them.
    #[inline]
    pub fn relative_to(self, frame: Self) -> Self {
        Self {
            left: self.left - frame.left,
            top: self.top - frame.top,
            right: self.right - frame.left,
            bottom: self.bottom - frame.top,
        }
    }

    pub fn rows(self) -> impl Iterator<Item = Self> {
        (self.top..self.bottom).map(move |top| Self { top, bottom: top + 1, ..self })
    }

    /// The part within the given edges, if there is any.
    #[inline]
    pub fn within(self, left: i64, top: i64, right: i64, bottom: i64) -> Option<Self> {
        let (left, right) = (left.max(self.left.into()), right.min(self.right.into()));
        let (top, bottom) = (top.max(self.top.into()), bottom.min(self.bottom.into()));
        (left < right && top < bottom).then_some(Self {
            left: left as u32,
            top: top as u32,
            right: right as u32,
            bottom: bottom as u32,
        })
    }

    /// The blocks that it reaches into.
    #[inline]
    pub fn blocks(self) -> Self {
        let (right, bottom) = (self.right.div_ceil(BLOCK), self.bottom.div_ceil(BLOCK));
        Self { left: self.left / BLOCK, top: self.top / BLOCK, right, bottom }
    }

    /// What it is cut by, and itself in those: blocks while there is more than one, and then cells.
    #[inline]
    fn in_units(self) -> (u32, Self) {
        if self.blocks().area() > 1 { (BLOCK, self.blocks()) } else { (1, self) }
    }

    #[inline]
    pub fn is_wide(self) -> bool {
        let (_, grid) = self.in_units();
        grid.width() > grid.height()
    }

    /// [Cuts](Self::cut) across the longer side.
    #[inline]
    pub fn halves(self, low_first: impl FnOnce(bool, u32) -> bool) -> [Self; 2] {
        self.cut(self.is_wide(), low_first)
    }

    /// Halves it between two `columns`, or else rows. `low_first` says whether the half before that comes first.
    #[inline]
    pub fn cut(self, columns: bool, low_first: impl FnOnce(bool, u32) -> bool) -> [Self; 2] {
        let (unit, grid) = self.in_units();
        let at = unit * if columns { grid.left.midpoint(grid.right) } else { grid.top.midpoint(grid.bottom) };
        let (low, high) = if columns {
            (Self { right: at, ..self }, Self { left: at, ..self })
        } else {
            (Self { bottom: at, ..self }, Self { top: at, ..self })
        };
        if low_first(columns, at) { [low, high] } else { [high, low] }
    }

    /// The 64-pixel columns that it reaches into.
    #[inline]
    pub fn strips(self) -> Range<u32> {
        self.left >> 6..self.right.div_ceil(64)
    }

    /// Its columns as bits of one of its [`strips`](Self::strips).
    #[inline]
    pub fn columns_in(self, strip: u32) -> u64 {
        let (skip_low, skip_high) =
            (self.left.saturating_sub(strip * 64), (strip * 64 + 64).saturating_sub(self.right));
        (!0 << skip_low) & (!0 >> skip_high)
    }

    /// The centre of mass of rectangles that do not overlap. The sums are whole numbers, so it is exact.
    pub fn centroid(all: impl Iterator<Item = Self>) -> Option<Vec2> {
        let (area, x, y) = all.fold((0, 0, 0), |(area, x, y), cells| {
            let weigh = |low: u32, high: u32| cells.area() * u64::from(low + high);
            (area + cells.area(), x + weigh(cells.left, cells.right), y + weigh(cells.top, cells.bottom))
        });
        (area > 0).then(|| Vec2::new(x as f64, y as f64) / (2 * area) as f64)
    }
}
