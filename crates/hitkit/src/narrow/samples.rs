//! A quick proof that two masks overlap, at any angle and scale.
//!
//! Take the points inside the first mask that are spaced as the pixels of the second. They make a mask too, which can be
//! compared with the second a word at a time. A point that lies in a pixel stays in it while it moves over that pixel, so
//! one comparison shows that the masks overlap at a whole square of shifts. Only the last pixel or two of a way out are then
//! left to the exact search.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;

use super::{Framed, ShapePair};
use crate::convex::{Block, Pair};
use crate::limits::{EXACT_PUSH_DEPTH, TOLERANCE};
use crate::mask::{Cells, Mask};
use crate::math::{Aabb, Rotation, Transform, Vec2, max, min};
use crate::shape::{Grid, Pixels};

/// A point is at least this share of a pixel from that pixel's edges, so that it proves more than a touch.
const INSET: f64 = 1.0 / 256.0;
/// With the inset, that proves an overlap of many times the tolerance.
const SMALLEST_CELL: f64 = 0.01;
/// The most points along a side.
const MAX_SIDE: f64 = 8192.0;
/// So many points take as long to sample as one pair of pieces takes to look at.
const POINTS_PER_PAIR: u64 = 1024;
/// The mean of this many is near enough to the middle of the overlap.
const ENOUGH_POINTS: u64 = 64;

pub(super) struct Samples<'a> {
    a: &'a Pixels,
    at: Transform,
    b: &'a Pixels,
    /// Where the first point lies, in pixels of the second mask.
    origin: Vec2,
    cells: Cells,
    /// The points are sampled once the exact search has cost as much, so a light touch of large masks stays cheap.
    pairs_seen: Cell<u64>,
    points: OnceCell<Mask>,
}

impl<'a> Samples<'a> {
    pub fn of(shapes: &ShapePair<'a>) -> Option<Self> {
        let (a, at, b) = (shapes.a.as_pixels()?, shapes.at, shapes.b.as_pixels()?);
        let bounds = at.apply_box(shapes.a.local_bounds());
        let bounds = Aabb::between(b.grid.in_cells(bounds.min), b.grid.in_cells(bounds.max));
        // One point is the centre of a pixel. So all are, if the masks line up.
        let anchor = b.grid.in_cells(at.apply(a.grid.point(Vec2::splat(0.5))));
        let (before, size) = (anchor - bounds.min, bounds.size());
        let origin = anchor - Vec2::new(before.x.floor(), before.y.floor());
        let cells = Cells { left: 0, top: 0, right: size.x.ceil() as u32, bottom: size.y.ceil() as u32 };
        let shorter_side = |grid: Grid| min(grid.cell.x.abs(), grid.cell.y.abs());
        let fits = min(shorter_side(a.grid), shorter_side(b.grid)) >= SMALLEST_CELL
            && b.grid.longer_side() <= MAX_SIDE * shorter_side(a.grid)
            && max(size.x, size.y) <= MAX_SIDE;
        fits.then(|| Self { a, at, b, origin, cells, pairs_seen: Cell::new(0), points: OnceCell::new() })
    }

    /// Counts a pair of pieces that the exact search has looked at.
    pub fn count_pair(&self) {
        self.pairs_seen.set(self.pairs_seen.get() + 1);
    }

    fn have_paid(&self) -> bool {
        self.pairs_seen.get() * POINTS_PER_PAIR >= self.cells.area()
    }

    /// Once there are points, the exact search is left only overlaps of about this depth, and needs no larger pieces.
    pub fn fringe(&self) -> Option<f64> {
        self.points.get().map(|_| 2.0 * max(self.a.grid.longer_side(), self.b.grid.longer_side()))
    }

    fn points(&self) -> Option<&Mask> {
        self.have_paid().then(|| self.points.get_or_init(|| self.sample()))
    }

    fn sample(&self) -> Mask {
        // In pixels of the first mask, with 32 bits of fraction.
        let fixed = |v: Vec2| [v.x, v.y].map(|value| (value * 4_294_967_296.0) as i64);
        let in_first = |x: u32, y: u32| {
            let point = self.b.grid.point(self.origin + Vec2::new(x.into(), y.into()));
            self.a.grid.in_cells(self.at.to_local(point))
        };
        let [dx, dy] = fixed((in_first(64, 0) - in_first(0, 0)) / 64.0);
        let inset = fixed(Vec2::splat(INSET))[0] as u32;
        let is_inset = |at: i64| (at as u32).wrapping_add(inset) >= 2 * inset;
        Mask::from_fn_words(self.cells.right, self.cells.bottom, |left, top| {
            let ([mut x, mut y], mut word) = (fixed(in_first(left, top)), 0);
            for bit in 0..(self.cells.right - left).min(64) {
                let is_set = self.a.mask.get((x >> 32) as i32, (y >> 32) as i32);
                word |= u64::from(is_set & is_inset(x) & is_inset(y)) << bit;
                (x, y) = (x.wrapping_add(dx), y.wrapping_add(dy));
            }
            word
        })
    }

    /// If the masks are proved to overlap at `shift`, visits a box of such shifts, as a pair whose difference it is.
    /// `rotation` turns the second mask's frame to the axes of `shift`.
    pub fn blocked_around(
        &self,
        shift: Vec2,
        rotation: Rotation,
        visit: &mut dyn FnMut(Framed<'a>) -> ControlFlow<()>,
    ) -> Option<ControlFlow<()>> {
        let (points, grid) =
            (self.points()?, Grid::new(-self.origin.scale(self.b.grid.cell), self.b.grid.cell));
        let place = grid.in_cells(rotation.undo(shift));
        let (x, y) = (place.x.floor() as i32, place.y.floor() as i32);
        let is_blocked = |x: i32| self.b.mask.overlaps(points, (x, y));
        if !is_blocked(x) {
            return None;
        }
        // The exact search must cover a disc, which takes fewer boxes if each is a row of squares.
        let depth = shift.length();
        let reach = if depth <= EXACT_PUSH_DEPTH { (1.5 * depth / grid.cell.x.abs()) as i32 + 8 } else { 0 };
        let run = |way: i32| (1..=reach).take_while(|step| is_blocked(x + way * step)).count() as i32;
        let corner = |x: i32, y: i32| grid.point(Vec2::new(x.into(), y.into()));
        // Grown, so that no seam between two boxes seems free.
        let shifts =
            Aabb::between(corner(x - run(-1), y), corner(x + run(1) + 1, y + 1)).grown(2.0 * TOLERANCE);
        Some(visit(Framed {
            pair: Pair::of_blocks(Block::sharp(Aabb::default()), Block::sharp(shifts)),
            rotation,
        }))
    }

    /// In the second mask's frame, the mean of the points that lie in it, and a point about as near to that as any. None if the
    /// overlap has too few pieces to pay for them, or is too thin to hold enough.
    pub fn middle(&self, shapes: &ShapePair<'_>) -> Option<[Vec2; 2]> {
        let _ = shapes.near(0.0, 0.0, &mut |_| {
            self.count_pair();
            if self.have_paid() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let (points, offset) = (self.points()?, [self.origin.x, self.origin.y].map(|at| -at.floor() as i32));
        let common = points.overlap_mask(&self.b.mask, offset.into());
        let mean = common.centroid().filter(|_| common.count() >= ENOUGH_POINTS)? - Vec2::splat(0.5);
        let [x, y] = [mean.x, mean.y].map(|at| at.round() as i64);
        let within = |reach: i64| common.cells().within(x - reach, y - reach, x + reach + 1, y + reach + 1);
        let run =
            (0..MAX_SIDE as i64).find_map(|reach| common.runs(within(reach + reach * reach / 16)?).next())?;
        let nearest = Vec2::new(x.clamp(run.left.into(), i64::from(run.right) - 1) as f64, run.top.into());
        Some([mean, nearest].map(|point| self.b.grid.point(self.origin + point)))
    }
}
