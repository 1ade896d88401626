//! One shape moving past another: where it is first stopped, and every stretch in which they overlap.

use std::ops::ControlFlow;

use super::corner::Corner;
use super::lattice::Lattice;
use super::shape_pair::Query;
use super::{Hit, OneWays, Placed, ShapePair, seam};
use crate::convex::{Block, Entry, Pair, Passage, Quick, STILL, Span, Strike, polygon_strike};
use crate::limits::TOLERANCE;
use crate::math::{Aabb, Vec2, min};

/// A hit, with what the world still needs to know about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub hit: Hit,
    /// The second face, if the hit is on a corner. A neighbouring collider may bury the first.
    pub other_normal: Option<Vec2>,
    /// When they begin to overlap by more than the tolerance.
    pub overlap_time: f64,
}

impl Cast {
    /// For a start inside, puts the way out in place of the rough normal and point.
    pub fn with_way_out(mut self, a: Placed<'_>, b: Placed<'_>) -> Self {
        if let Some(contact) = self.hit.started_inside.then(|| a.contact(b)).flatten() {
            self.hit = Hit { normal: contact.normal, point: contact.point, part: contact.part, ..self.hit };
        }
        self
    }
}

/// The pairs that are together at some time between `from` and `until`, which `visit` may lower.
struct Along<F> {
    motion: Vec2,
    from: f64,
    until: f64,
    visit: F,
}

impl<'a, F: FnMut(&Pair<'a>, &mut f64) -> ControlFlow<()>> Query<'a> for Along<F> {
    #[inline]
    fn clip(&self, a: Block, b: Aabb) -> Option<Aabb> {
        let a = a.bounds().grown(4.0 * TOLERANCE);
        let (enter, exit) = b.minus(a).clip(self.motion, self.from, self.until)?;
        b.intersection(a.plus(Aabb::between(self.motion * enter, self.motion * exit)))
    }

    #[inline]
    fn reach(&self, b: Aabb) -> Aabb {
        b.swept(-self.motion * self.until).grown(4.0 * TOLERANCE)
    }

    #[inline]
    fn visit(&mut self, pair: &Pair<'a>) -> ControlFlow<()> {
        (self.visit)(pair, &mut self.until)
    }
}

/// Takes a pair, its passage, and its face if that is known already. Gives the time after which no more is wanted.
type Visit<'v, 'a> = &'v mut dyn FnMut(&Pair<'a>, Passage, Option<Entry>) -> ControlFlow<(), f64>;

impl<'a> ShapePair<'a> {
    /// Visits the pairs of pieces that may meet during `motion`. `visit` may lower the fraction still of interest.
    #[inline]
    pub fn along(&self, motion: Vec2, visit: &mut dyn FnMut(&Pair<'a>, &mut f64) -> ControlFlow<()>) {
        self.during(motion, Span { enter: 0.0, exit: 1.0 }, visit);
    }

    #[inline]
    fn during(
        &self,
        motion: Vec2,
        times: Span,
        visit: &mut dyn FnMut(&Pair<'a>, &mut f64) -> ControlFlow<()>,
    ) {
        let _ = self.search(&mut Along { motion, from: times.enter, until: times.exit, visit });
    }

    fn lattice_along(&self, motion: Vec2) -> Option<Lattice<'a>> {
        Lattice::of(self).filter(|it| motion.length_squared() >= STILL && it.is_quick_along(motion))
    }

    /// A stretch of `motion` before which the shapes do not overlap, and in which they likely begin to. None if they never do.
    fn first_overlap(&self, motion: Vec2, lattice: Option<Lattice<'a>>) -> Option<Span> {
        let Some(lattice) = lattice else { return Some(Span { enter: 0.0, exit: 1.0 }) };
        let shifts = self.b.local_bounds().minus(self.a.local_bounds().shifted(self.at.position));
        // To end touching is a hit too.
        let (enter, exit) = shifts.clip(motion, 0.0, 1.0 + 4.0 * TOLERANCE / motion.length())?;
        let found = lattice.first_stretch(motion, Span { enter, exit }, true)?;
        Some(Span { enter: min(found.enter, 1.0), exit: min(found.exit, 1.0) })
    }

    /// Visits every passage that is under way in these `times` of `motion`.
    fn passages(&self, motion: Vec2, times: Span, one_ways: OneWays, visit: Visit<'_, 'a>) {
        let has_seams = self.convex().is_none();
        self.during(motion, times, &mut |pair, until| {
            let mut offer = |passage: Passage, mut entry: Option<Entry>| {
                let Some(time) = passage.time().filter(|time| time <= until) else {
                    return ControlFlow::Continue(());
                };
                if let Some(side) = one_ways.side(&pair.b) {
                    if passage.starts_inside() {
                        return ControlFlow::Continue(());
                    }
                    let face = entry.unwrap_or_else(|| pair.entry(motion, time));
                    entry = self.one_way_entry(pair, side, motion, time, face);
                    if entry.is_none() {
                        return ControlFlow::Continue(());
                    }
                }
                *until = visit(pair, passage, entry)?;
                ControlFlow::Continue(())
            };
            match pair.passage(motion) {
                Some(passage) => offer(passage, None),
                None if has_seams => self.seams(pair, motion, &mut |passage, normal| {
                    offer(passage, Some(Entry { normal, other: None }))
                }),
                None => ControlFlow::Continue(()),
            }
        });
    }

    /// For shapes that have come to touch by `motion`, the face of `entry` or a neighbour that is not buried.
    #[cold]
    fn surface(&self, motion: Vec2, entry: Entry, one_ways: OneWays) -> Entry {
        let mut corner = Corner::new(motion);
        let _ = self.near(Corner::REACH, 0.0, &mut |pair| {
            if pair.radius() <= TOLERANCE && one_ways.side(&pair.b).is_none() {
                corner.add(pair.edges());
            }
            ControlFlow::Continue(())
        });
        corner.surface(entry, |beside| !self.shifted(beside).overlaps_solid(one_ways))
    }
}

impl Placed<'_> {
    /// For a start inside, the normal and point are only those of some pair of pieces, since the way out of the
    /// whole is dear: see [`Cast::with_way_out`].
    #[inline]
    pub fn sweep(self, motion: Vec2, other: Self, one_ways: OneWays) -> Option<Cast> {
        match (self.blocks(other), one_ways) {
            (Some((a, b)), OneWays::Solid | OneWays::Obey(None)) => {
                let passage =
                    Passage::through(Block::difference(a, self.at.position, b, other.at.position), motion)?;
                Cast::of_blocks(a, self.at.position, motion, b, other.at.position, passage)
            }
            (None, OneWays::Solid | OneWays::Obey(None)) => match self.polygon_sweep(motion, &other) {
                Quick::Apart => None,
                Quick::Found(cast) => Some(cast),
                Quick::Unsure => self.general_sweep(motion, other, one_ways),
            },
            _ => self.general_sweep(motion, other, one_ways),
        }
    }

    fn polygon_sweep(&self, motion: Vec2, other: &Self) -> Quick<Cast> {
        let polygon = |placed: &Self| placed.shape.as_convex().filter(|convex| convex.class.is_polygon());
        let Some((a, b)) = polygon(self).zip(polygon(other)).filter(|_| motion.length_squared() >= STILL)
        else {
            return Quick::Unsure;
        };
        let (aside, reach) = (motion.cross(self.at.position - other.at.position), a.reach + b.reach);
        if aside * aside > reach * reach * motion.length_squared() {
            return Quick::Apart;
        }
        match polygon_strike(a, &self.at.relative_to(other.at), b, other.at.rotation.undo(motion)) {
            Quick::Found(Strike { time, overlap_time, normal, point }) => {
                let (point, normal) = (other.at.apply(point), other.at.rotation.apply(normal).tidy());
                let hit = Hit { time, point, normal, started_inside: false, part: None };
                Quick::Found(Cast { hit, other_normal: None, overlap_time })
            }
            Quick::Apart => Quick::Apart,
            Quick::Unsure => Quick::Unsure,
        }
    }

    pub(super) fn general_sweep(self, motion: Vec2, other: Self, one_ways: OneWays) -> Option<Cast> {
        let (shapes, motion) = (ShapePair::new(self, other), other.at.rotation.undo(motion));
        let mut first: Option<(Pair<'_>, Passage, Option<Entry>)> = None;
        let likely = shapes.first_overlap(motion, shapes.lattice_along(motion))?;
        for times in [likely, Span { enter: likely.exit, exit: 1.0 }] {
            shapes.passages(motion, times, one_ways, &mut |pair, passage, entry| {
                let order = |passage: &Passage| (passage.time(), passage.overlapping.enter);
                if first.as_ref().is_none_or(|first| order(&passage) < order(&first.1)) {
                    first = Some((*pair, passage, entry));
                }
                if passage.starts_inside() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(passage.time().unwrap_or(1.0))
                }
            });
            if first.is_some() || times.exit >= 1.0 {
                break;
            }
        }
        let (pair, passage, entry) = first?;
        let (time, is_convex) = (passage.time()?, shapes.convex().is_some());
        // A segment that leaves a seam sideways was inside, though it overlapped no piece.
        let from_seam = || {
            let is_thin = pair.a.thin_axis(pair.at.rotation).or(pair.b.thin_axis(pair.at.rotation)).is_some();
            is_thin && !is_convex && shapes.overlaps_solid(one_ways)
        };
        let started_inside = passage.starts_inside() || from_seam();
        let time = if started_inside { 0.0 } else { time };
        let (entry, point) = if started_inside {
            let separation = pair.separation();
            (Entry { normal: separation.normal, other: None }, pair.middle(separation))
        } else {
            let (there, in_seam) =
                (pair.shifted(motion * time), entry.is_some() && pair.passage(motion).is_none());
            let entry = entry.unwrap_or_else(|| pair.entry(motion, time));
            let point = if in_seam { seam::tip(&there, motion) } else { there.touch_point(entry.normal) };
            if !is_convex && (in_seam || entry.other.is_some()) {
                (shapes.shifted(motion * time).surface(motion, entry, one_ways), point)
            } else {
                (entry, point)
            }
        };
        let Entry { normal, other: other_normal } = entry.turned(other.at.rotation);
        let hit = Hit {
            time,
            point: other.at.apply(point),
            normal,
            started_inside,
            part: shapes.b.part(&pair.b, point),
        };
        Some(Cast { hit, other_normal, overlap_time: passage.overlapping.enter })
    }

    /// Every stretch of `motion` in which the shapes overlap, in order. Seams do not break a stretch.
    pub fn crossings(self, motion: Vec2, other: Self, one_ways: OneWays, found: &mut Vec<Passage>) {
        found.clear();
        let (shapes, turned) = (ShapePair::new(self, other), other.at.rotation.undo(motion));
        let lattice = shapes.lattice_along(turned);
        if lattice.as_ref().is_some_and(|lattice| lattice.overlaps_all_along(turned)) {
            return found.push(Passage::ALWAYS);
        }
        let Some(likely) = shapes.first_overlap(turned, lattice) else { return };
        shapes.passages(turned, Span { exit: 1.0, ..likely }, one_ways, &mut |_, passage, _| {
            found.push(passage);
            if passage.overlapping.enter < 0.0 && passage.overlapping.exit > 1.0 {
                found.drain(..found.len() - 1);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(1.0)
        });
        found.sort_unstable_by(|a, b| a.touching.enter.total_cmp(&b.touching.enter));
        let slack = TOLERANCE / motion.length();
        found.dedup_by(|next, run| {
            let joins = next.touching.enter <= run.touching.exit + slack;
            if joins {
                *run = Passage {
                    touching: run.touching.or(next.touching),
                    overlapping: run.overlapping.or(next.overlapping),
                };
            }
            joins
        });
    }
}

impl Cast {
    /// The hit for a passage of block `a` through block `b`, each given about its own position.
    #[inline]
    pub fn of_blocks(
        a: Block,
        at_a: Vec2,
        motion: Vec2,
        b: Block,
        at_b: Vec2,
        passage: Passage,
    ) -> Option<Self> {
        let (time, started_inside) = (passage.time()?, passage.starts_inside());
        let difference = Block::difference(a, at_a, b, at_b);
        let a = a.shifted(at_a - at_b + motion * time);
        let (entry, point) = if started_inside {
            let separation = difference.separation();
            let middle =
                Block::middle(a, b, separation).unwrap_or_else(|| Pair::of_blocks(a, b).middle(separation));
            (Entry { normal: separation.normal, other: None }, middle)
        } else {
            let entry = difference.entry(motion, time);
            (entry, Block::touch_point(a, b, entry.normal))
        };
        let hit = Hit {
            time,
            point: at_b + point,
            normal: entry.normal.without_negative_zero(),
            started_inside,
            part: None,
        };
        Some(Self { hit, other_normal: entry.other, overlap_time: passage.overlapping.enter })
    }
}
