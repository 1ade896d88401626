//! Pixel masks: reading and editing them.

mod bits;
mod border;
mod cells;
mod components;
mod marks;
mod overlap;
mod pack;
mod revisions;
mod saved;
mod trace;
mod walk;

use std::fmt;
use std::sync::Arc;

use bits::Bits;
pub(crate) use border::Border;
pub(crate) use cells::{BLOCK, Cells};
pub use components::Component;
pub(crate) use walk::Walk;

use crate::error::{Error, Result};
use crate::limits::{MAX_MASK_PIXELS, MAX_MASK_SIDE};
use crate::math::{Rect, Vec2};

/// A grid of pixels, each set or clear, packed 64 to a word.
///
/// A clone shares its pixels with the original until either is edited, and then copies only the part that
/// changes. [`Shape::pixels`](crate::Shape::pixels) makes a shape of one.
///
/// Where a call takes another mask and an `offset`, that is the other's top-left corner in this mask's pixels.
///
/// ```
/// use hitkit::Mask;
///
/// let plus = Mask::from_rows(&[[0, 1, 0], [1, 1, 1], [0, 1, 0]])?;
/// assert_eq!(plus.count(), 5);
/// assert_eq!(plus.overlap_area(&plus, (1, 1)), 2);
/// assert!(!plus.overlaps(&plus, (2, 2)));
/// # Ok::<(), hitkit::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Mask(Arc<Bits>);

impl Mask {
    /// A mask with no pixel set.
    ///
    /// # Errors
    ///
    /// If the size is past the [limits](crate::limits).
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width, height)?;
        Ok(Self::blank(width, height))
    }

    /// A mask with every pixel set.
    ///
    /// # Errors
    ///
    /// If the size is past the [limits](crate::limits).
    pub fn filled(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width, height)?;
        Ok(Self::from_fn_words(width, height, |_, _| !0))
    }

    /// Says whether a mask of this size is within the limits, so that a loader can ask before it decodes.
    ///
    /// # Errors
    ///
    /// If the size is past the [limits](crate::limits).
    pub fn check_size(width: u32, height: u32) -> Result<()> {
        for (argument, side) in [("width", width), ("height", height)] {
            if side > MAX_MASK_SIDE {
                return Err(Error::limit(
                    argument,
                    format_args!("must be at most {MAX_MASK_SIDE}, got {side}"),
                ));
            }
        }
        if u64::from(width) * u64::from(height) > MAX_MASK_PIXELS {
            let problem =
                format_args!("must leave the mask at most {MAX_MASK_PIXELS} pixels, got {width} × {height}");
            return Err(Error::limit("width", problem));
        }
        Ok(())
    }

    pub(crate) fn blank(width: u32, height: u32) -> Self {
        Self::from_fn_words(width, height, |_, _| 0)
    }

    /// `word(x, y)` gives the 64 pixels from `x`, which is a multiple of 64.
    pub(crate) fn from_fn_words(width: u32, height: u32, mut word: impl FnMut(u32, u32) -> u64) -> Self {
        Self(Arc::new(Bits::build(width, height, &mut |x, top, rows| {
            rows.iter_mut().zip(top..).for_each(|(row, y)| *row = word(x, y));
        })))
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// The number of pixels set.
    pub fn count(&self) -> u64 {
        self.0.count
    }

    /// Whether a pixel is set. Those outside the mask are not.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.0.word(i64::from(x) >> 6, y.into()) >> (x & 63) & 1 == 1
    }

    /// Sets or clears a pixel.
    ///
    /// # Errors
    ///
    /// If the pixel is outside the mask.
    pub fn set(&mut self, x: i32, y: i32, value: bool) -> Result<()> {
        for (argument, at, side) in [("x", x, self.width()), ("y", y, self.height())] {
            if !(0..i64::from(side)).contains(&at.into()) {
                return Err(Error::invalid(argument, format_args!("must be in 0..{side}, got {at}")));
            }
        }
        self.fill_cells(Cells::one(x as u32, y as u32), value);
        Ok(())
    }

    /// Sets or clears every pixel.
    pub fn fill(&mut self, value: bool) {
        *self = Self::from_fn_words(self.width(), self.height(), |_, _| if value { !0 } else { 0 });
    }

    /// Flips every pixel.
    pub fn invert(&mut self) {
        *self = Self::from_fn_words(self.width(), self.height(), |x, y| !self.window(x.into(), y.into()));
    }

    /// Sets the pixels that are set in `other`, and returns how many changed.
    pub fn draw(&mut self, other: &Self, offset: (i32, i32)) -> u64 {
        self.stamp(other, offset, true).0
    }

    /// Clears the pixels that are set in `other`, and returns how many changed.
    pub fn erase(&mut self, other: &Self, offset: (i32, i32)) -> u64 {
        self.stamp(other, offset, false).0
    }

    /// Gives `value` to the pixels that are set in `other`. Returns how many changed, and their bounds.
    pub(crate) fn stamp(&mut self, other: &Self, (dx, dy): (i32, i32), value: bool) -> (u64, Option<Cells>) {
        let Some(common) = self.common_cells(other, (dx, dy)) else { return (0, None) };
        let before = self.count();
        let changed = self.write(common, value, &|x, y| other.window(x - i64::from(dx), y - i64::from(dy)));
        (self.count().abs_diff(before), changed)
    }

    pub(crate) fn fill_cells(&mut self, cells: Cells, value: bool) {
        self.write(cells, value, &|_, _| !0);
    }

    /// Gives `value` to those of `cells` that are set in `chosen(x, y)`, the word of the 64 pixels from `x`.
    /// Returns the bounds of what changed.
    fn write(&mut self, cells: Cells, value: bool, chosen: &dyn Fn(i64, i64) -> u64) -> Option<Cells> {
        let mut changed: Option<Cells> = None;
        for strip in cells.strips() {
            for y in cells.top..cells.bottom {
                let old = self.0.word(strip.into(), y.into());
                let chosen = chosen(i64::from(strip) * 64, y.into()) & cells.columns_in(strip);
                let new = if value { old | chosen } else { old & !chosen };
                if new != old {
                    Arc::make_mut(&mut self.0).set_word(strip, y, new);
                    let (low, high) = ((new ^ old).trailing_zeros(), 64 - (new ^ old).leading_zeros());
                    let here =
                        Cells { left: strip * 64 + low, top: y, right: strip * 64 + high, bottom: y + 1 };
                    changed = Some(changed.map_or(here, |changed| changed.union(here)));
                }
            }
        }
        if let Some(edited) = changed {
            let whole = self.cells();
            Arc::make_mut(&mut self.0).revisions.renew(whole, edited);
        }
        changed
    }

    /// The smallest rectangle around the set pixels, if there are any.
    pub fn tight_bounds(&self) -> Option<Rect> {
        self.tight_cells().map(Cells::rect)
    }

    pub(crate) fn tight_cells(&self) -> Option<Cells> {
        self.runs(self.cells()).reduce(Cells::union)
    }

    /// The mean of the set pixels' centres, if there are any.
    pub fn centroid(&self) -> Option<Vec2> {
        Cells::centroid(self.runs(self.cells()))
    }

    /// The set pixels, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32)> {
        self.runs(self.cells()).flat_map(|run| (run.left..run.right).map(move |x| (x as i32, run.top as i32)))
    }

    /// The set pixels that have a clear one, or the mask's edge, directly above, below or beside them.
    #[must_use]
    pub fn boundary(&self) -> Self {
        Self::from_fn_words(self.width(), self.height(), |x, y| {
            let near = |dx: i64, dy: i64| self.window(i64::from(x) + dx, i64::from(y) + dy);
            near(0, 0) & !(near(-1, 0) & near(1, 0) & near(0, -1) & near(0, 1))
        })
    }

    /// The bits, row by row, in `width.div_ceil(64)` words a row. Pixel `x` is bit `x % 64` of word `x / 64`,
    /// and bits past the width are zero.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let strips = i64::from(self.width().div_ceil(64));
        (0..self.height()).flat_map(move |y| (0..strips).map(move |strip| self.0.word(strip, y.into())))
    }

    #[inline]
    pub(crate) fn cells(&self) -> Cells {
        Cells { left: 0, top: 0, right: self.width(), bottom: self.height() }
    }

    /// The cells of a block, unless none of them can be on the edge of the set pixels.
    #[inline]
    pub(crate) fn block_with_edge(&self, column: u32, row: u32) -> Option<Cells> {
        let is_solid = |(x, y): (u32, u32)| u32::from(self.0.block_count(x, y)) == BLOCK * BLOCK;
        let around = [
            (column.wrapping_sub(1), row),
            (column + 1, row),
            (column, row.wrapping_sub(1)),
            (column, row + 1),
        ];
        if self.0.block_count(column, row) == 0
            || (is_solid((column, row)) && around.into_iter().all(is_solid))
        {
            return None;
        }
        let edge = |block: u32| i64::from(block * BLOCK);
        self.cells().within(edge(column), edge(row), edge(column + 1), edge(row + 1))
    }

    /// The 64 pixels from any `x`.
    #[inline]
    pub(crate) fn window(&self, x: i64, y: i64) -> u64 {
        self.0.word(x >> 6, y) >> (x & 63) | self.0.word((x >> 6) + 1, y) << 1 << (63 - (x & 63))
    }

    pub(crate) fn cropped(&self, cells: Cells) -> Self {
        Self::from_fn_words(cells.width(), cells.height(), |x, y| {
            self.window((cells.left + x).into(), (cells.top + y).into())
        })
    }

    /// The first `x` in `from..to` whose pixel is `value`, or else `to`.
    fn next(&self, from: u32, to: u32, y: u32, value: bool) -> u32 {
        let mut x = from;
        while x < to {
            let word = self.0.word((x >> 6).into(), y.into());
            let wanted = (if value { word } else { !word }) >> (x & 63);
            if wanted != 0 {
                return to.min(x + wanted.trailing_zeros());
            }
            x = (x | 63) + 1;
        }
        to
    }

    /// The unbroken stretches of set pixels within `cells`, row by row.
    pub(crate) fn runs(&self, cells: Cells) -> impl Iterator<Item = Cells> {
        let (mut right, mut y) = (cells.left, cells.top);
        std::iter::from_fn(move || {
            while y < cells.bottom {
                let left = self.next(right, cells.right, y, true);
                right = self.next(left, cells.right, y, false);
                if left < right {
                    return Some(Cells { left, top: y, right, bottom: y + 1 });
                }
                (right, y) = (cells.left, y + 1);
            }
            None
        })
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}×{}, {} set)", self.width(), self.height(), self.count())
    }
}
