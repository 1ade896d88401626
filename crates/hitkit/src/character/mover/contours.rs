//! Searching a solid that holds masks, with their [contours](crate::contour) in place of their pixels.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::search::{Blocker, GIRTH, ShapeQuery};
use crate::contour::{CONTEXT, Neighbour, OVERHANG, Segment};
use crate::convex::{Pair, Piece};
use crate::limits::NOISE;
use crate::mask::{BLOCK, Cells};
use crate::math::{Aabb, Transform, Vec2, max};
use crate::narrow::{OneWays, Placed};
use crate::shape::{MaskPiece, Search};
use crate::solids::{Among, Solids};

/// To a mover that is smaller than this many pixels of a mask, they are blocks and draw no slope.
const MIN_PIXELS: f64 = 2.0;
/// Masks are on one lattice if they are off it by less than this share of a pixel.
const MISALIGNMENT: f64 = 1.0 / 64.0;

/// Takes a pair, the size of a pixel if its second piece is of a contour, and the fraction of the motion that is
/// still of interest, which it may lower.
pub(super) type Visit<'v, 'w> = &'v mut dyn FnMut(&Pair<'w>, f64, &mut f64) -> ControlFlow<()>;

/// The pairs that may touch when the mover is moved by any of `shifts` and then along `motion`. All is in the
/// solid's coordinates.
pub(super) struct ContourSearch<'s, 'w> {
    query: &'s ShapeQuery<'w>,
    blocker: &'s Blocker<'w>,
    shifts: Aabb,
    motion: Vec2,
    until: f64,
    margin: f64,
    /// All that the mover covers before the motion.
    covered: Aabb,
    overhang: f64,
    visit: Visit<'s, 'w>,
}

impl<'s, 'w> ContourSearch<'s, 'w> {
    pub fn run(
        query: &'s ShapeQuery<'w>,
        blocker: &'s Blocker<'w>,
        (shifts, motion): (Aabb, Vec2),
        margin: f64,
        visit: Visit<'s, 'w>,
    ) -> ControlFlow<()> {
        let (shapes, shifts) = (&blocker.shapes, shifts.grown(2.0 * GIRTH));
        let covered = Placed { shape: shapes.a, at: shapes.at }.bounds().plus(shifts);
        let overhang = OVERHANG * shapes.b.pixel_size();
        shapes.b.search(&mut Self {
            query,
            blocker,
            shifts,
            motion,
            until: 1.0,
            margin,
            covered,
            overhang,
            visit,
        })
    }

    /// All that the mover covers while it is within `bounds`.
    #[inline]
    fn meets(&self, bounds: Aabb) -> Option<Aabb> {
        if self.motion == Vec2::ZERO {
            return bounds.intersection(self.covered).map(|_| self.covered);
        }
        let (enter, exit) = bounds.minus(self.covered).clip(self.motion, 0.0, self.until)?;
        Some(self.covered.plus(Aabb::between(self.motion * enter, self.motion * exit)))
    }

    /// Pairs a piece of the solid with those of the mover.
    #[inline]
    fn offer(&mut self, b: Piece<'w>, pixel: f64) -> ControlFlow<()> {
        let (shape, at) = (self.blocker.shapes.a, self.blocker.shapes.at);
        if let Some(convex) = shape.as_convex() {
            return (self.visit)(&Pair { a: convex.piece(), at, b }, pixel, &mut self.until);
        }
        let reach = at.inverse().apply_box(b.bounds().minus(self.shifts).swept(-self.motion * self.until));
        // The margin is to make the pieces larger, and not to find more.
        shape.pieces_in(reach.grown(self.margin), |a| match a.bounds().intersection(reach) {
            Some(_) => (self.visit)(&Pair { a, at, b }, pixel, &mut self.until),
            None => ControlFlow::Continue(()),
        })
    }

    /// A contour is hollow. So that a mover which is wholly inside can tell, this offers the pixel under it.
    fn offer_pixel_under(&mut self, piece: &MaskPiece<'w>) -> ControlFlow<()> {
        let (shape, at) = (self.blocker.shapes.a, self.blocker.shapes.at);
        shape.pieces_in(shape.local_bounds(), |a| {
            let middle = a.points().fold(Vec2::ZERO, |sum, point| sum + point) / a.len() as f64;
            let Vec2 { x, y } = piece.grid.in_cells(at.apply(middle));
            if x < 0.0 || y < 0.0 || !piece.mask.get(x as i32, y as i32) {
                return ControlFlow::Continue(());
            }
            let b = Piece::from_box(piece.grid.bounds(Cells::one(x as u32, y as u32))).tagged(piece.tag);
            (self.visit)(&Pair { a, at, b }, piece.pixel_size(), &mut self.until)
        })
    }

    /// Halves the part of a mask that matters, the nearer half first, until it is a few blocks.
    fn search_cells(&mut self, piece: &MaskPiece<'w>, cells: Cells) -> ControlFlow<()> {
        let overhang = OVERHANG * piece.pixel_size();
        let near = self.meets(piece.grid.bounds(cells).grown(overhang));
        let Some(cells) = near.and_then(|region| piece.grid.within(cells, region.grown(overhang))) else {
            return ControlFlow::Continue(());
        };
        let blocks = cells.blocks();
        if blocks.width().max(blocks.height()) <= 3 {
            return self.search_blocks(piece, blocks);
        }
        let origin = piece.grid.in_cells(self.origin());
        let halves = cells.halves(|columns, at| (if columns { origin.x } else { origin.y }) < f64::from(at));
        halves.into_iter().try_for_each(|half| self.search_cells(piece, half))
    }

    fn search_blocks(&mut self, piece: &MaskPiece<'w>, blocks: Cells) -> ControlFlow<()> {
        let mut neighbours = None;
        for (column, row) in
            (blocks.top..blocks.bottom).flat_map(|y| (blocks.left..blocks.right).map(move |x| (x, y)))
        {
            let Some(block) = piece.mask.block_with_edge(column, row) else { continue };
            let neighbours = neighbours.get_or_insert_with(|| self.neighbours(piece, blocks));
            for segment in self.query.world.contours().patch(piece.mask, block, neighbours).iter() {
                self.offer_segment(piece, segment)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn offer_segment(&mut self, piece: &MaskPiece<'w>, segment: &Segment) -> ControlFlow<()> {
        let (grid, along) = (piece.grid, segment.to - segment.from);
        let (from, to) = (grid.point(segment.from), grid.point(segment.to));
        if self.meets(Aabb::between(from, to)).is_none() || from == to {
            return ControlFlow::Continue(());
        }
        // A face is given the depth of a pixel, since boxes are the quickest to meet.
        let b = if along.x == 0.0 || along.y == 0.0 {
            Piece::from_box(Aabb::between(from, grid.point(segment.to + along.perp() / along.length())))
        } else {
            Piece::from_segment(from, to)
        };
        let (b, outward) = (b.tagged(piece.tag), Vec2::new(along.y / grid.cell.x, -along.x / grid.cell.y));
        let can_block =
            self.blocker.one_ways.side(&b).is_none_or(|side| side.dot(outward) > NOISE * outward.length());
        if can_block
            && segment
                .support
                .is_none_or(|points| points.iter().any(|&point| self.is_solid_at(grid.point(point))))
        {
            self.offer(b, piece.pixel_size())?;
        }
        ControlFlow::Continue(())
    }

    /// Whether the solid, or another that is as static as it, holds a point.
    #[cold]
    fn is_solid_at(&self, point: Vec2) -> bool {
        let (world, mut found) = (self.query.world, false);
        let point = world.placed(self.blocker.slot).at.apply(point);
        world.blockers_in(self.query.slot, Among::All, Aabb::at(point), &mut |slot| {
            found = found || (self.is_same_ground(slot) && world.placed(slot).contains(point));
        });
        found
    }

    fn is_same_ground(&self, other: u32) -> bool {
        let (world, slot) = (self.query.world, self.blocker.slot);
        other == slot || (world.is_static(slot) && world.is_static(other))
    }

    /// The masks that abut one near some of its blocks, and make one picture with it.
    fn neighbours(&self, own: &MaskPiece<'w>, blocks: Cells) -> SmallVec<[Neighbour<'w>; 8]> {
        let (world, mut found) = (self.query.world, SmallVec::new());
        let corner = |x: u32, y: u32| Vec2::new(x.into(), y.into()) * f64::from(BLOCK);
        let whole = Aabb::between(Vec2::ZERO, Vec2::new(own.mask.width().into(), own.mask.height().into()));
        let context = Aabb::between(
            corner(blocks.left, blocks.top),
            whole.nearest(corner(blocks.right, blocks.bottom)),
        );
        let context = context.grown(CONTEXT.into());
        if whole.union(context) == whole {
            return found;
        }
        let at = world.placed(self.blocker.slot).at;
        let region = Aabb::between(own.grid.point(context.min), own.grid.point(context.max));
        let side = own.tag.one_way.or(world.one_way(self.blocker.slot));
        let among = if world.is_static(self.blocker.slot) { Among::Static } else { Among::NotStatic };
        world.blockers_in(self.query.slot, among, at.apply_box(region), &mut |slot| {
            let other = world.placed(slot);
            if other.shape.pixel_size() == 0.0
                || other.at.rotation != at.rotation
                || !self.is_same_ground(slot)
            {
                return;
            }
            let Transform { position: shift, .. } = other.at.relative_to(at);
            other.shape.masks_in(region.shifted(-shift), &mut |piece| {
                let exact = own.grid.in_cells(piece.grid.origin + shift);
                let offset = Vec2::new((exact.x + 0.5).floor(), (exact.y + 0.5).floor());
                let size = Vec2::new(piece.mask.width().into(), piece.mask.height().into());
                let gaps = whole.minus(Aabb::between(offset, offset + size)).gaps();
                let joins = piece.grid.cell == own.grid.cell
                    && exact.distance(offset) < MISALIGNMENT
                    && max(gaps.x, gaps.y) >= 0.0
                    && piece.tag.one_way.or_else(|| world.one_way(slot)) == side;
                found.extend(
                    joins.then_some(Neighbour {
                        mask: piece.mask,
                        offset: (offset.x as i32, offset.y as i32),
                    }),
                );
            });
        });
        found
    }
}

impl<'w> Search<'w> for ContourSearch<'_, 'w> {
    #[inline]
    fn clip(&mut self, bounds: Aabb) -> Option<Aabb> {
        self.meets(bounds.grown(self.overhang))?.grown(max(self.overhang, self.margin)).intersection(bounds)
    }

    const JOINS_MASKS: bool = true;

    fn origin(&self) -> Vec2 {
        self.covered.center()
    }

    fn visit(&mut self, piece: Piece<'w>) -> ControlFlow<()> {
        if self.meets(piece.bounds()).is_some() { self.offer(piece, 0.0) } else { ControlFlow::Continue(()) }
    }

    fn visit_mask(&mut self, piece: MaskPiece<'w>) -> ControlFlow<()> {
        if self.query.size() < MIN_PIXELS * piece.pixel_size() {
            let overhang = std::mem::take(&mut self.overhang);
            let flow = piece.search_boxes(self);
            self.overhang = overhang;
            return flow;
        }
        if self.motion == Vec2::ZERO
            && piece.tag.one_way.is_none()
            && self.blocker.one_ways == OneWays::Obey(None)
        {
            self.offer_pixel_under(&piece)?;
        }
        self.search_cells(&piece, piece.mask.cells())
    }
}

/// The ends of the slopes of contours that are within half a collider's size of it, in the world.
pub(crate) fn slopes_near(world: &dyn Solids, slot: u32) -> Vec<[Vec2; 2]> {
    let has_masks = |other: u32| world.placed(other).shape.pixel_size() > 0.0;
    let (query, mut slopes) =
        (ShapeQuery::new(world, slot, world.position(slot), &has_masks, false), Vec::new());
    let _ = query.obstacles_at(Aabb::default().grown(query.size() / 2.0), 0.0, &mut |obstacle| {
        let (piece, at) = (&obstacle.framed.pair.b, world.placed(obstacle.slot).at);
        let ends = [0, 1].map(|end| at.apply(piece.corner(end).point));
        slopes.extend(
            (obstacle.pixel > 0.0 && piece.len() == 2 && slopes.last() != Some(&ends)).then_some(ends),
        );
        ControlFlow::Continue(())
    });
    slopes
}
