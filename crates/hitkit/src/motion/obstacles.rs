//! Searching the world for the pieces of solids that can block one collider.

use std::ops::ControlFlow;

use crate::convex::Pair;
use crate::lean::Few;
use crate::limits::{NOISE, TOLERANCE};
use crate::math::{Aabb, Rotation, Vec2, max, min};
use crate::narrow::{Duo, Framed, Placed};
use crate::order::Order;
use crate::world::{Group, Meeting, World};

/// The radius lent to a piece of no width, which would otherwise slip down a seam.
pub(super) const GIRTH: f64 = 2.0 * TOLERANCE;

/// A piece of a solid, paired with a piece of the mover.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<'w> {
    pub framed: Framed<'w>,
    pub slot: u32,
    /// The normal of the only side that blocks, in the solid's own coordinates.
    pub side: Option<Vec2>,
    /// Whether the solid is a mask, and so has stairs to smooth.
    pub is_pixels: bool,
}

impl Obstacle<'_> {
    /// Whether a face with this normal, in the world's axes, can block.
    #[inline]
    pub fn faces_out(&self, normal: Vec2) -> bool {
        self.side.is_none_or(|side| self.framed.rotation.apply(side).dot(normal) > NOISE)
    }
}

impl World {
    /// The groups of solids that block a collider.
    #[inline]
    fn blocking_groups(&self, slot: u32) -> impl Iterator<Item = Group> {
        self.groups_met_by(slot).filter(|(_, meeting)| *meeting == Meeting::Block).map(|(group, _)| group)
    }

    /// Those of them that are not static.
    pub(super) fn movable_groups(&self, slot: u32) -> impl Iterator<Item = u8> {
        self.blocking_groups(slot).filter(|group| !group.is_static()).map(|group| group.0)
    }
}

/// A collider at some position, and what blocks it.
#[derive(Clone, Copy)]
pub(super) struct Seeker<'w> {
    pub world: &'w World,
    pub slot: u32,
    pub position: Vec2,
    /// Narrows the solids that the rules let block it.
    pub heeds: &'w dyn Fn(u32) -> bool,
    /// Whether it passes through one-way sides.
    pub drops: bool,
}

impl<'w> Seeker<'w> {
    #[inline]
    pub fn placed(&self) -> Placed<'w> {
        self.world.state.store.placed_at(self.slot, self.position)
    }

    #[inline]
    pub fn solid(&self, slot: u32) -> Placed<'w> {
        self.world.state.store.placed(slot)
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.world.state.store.hot(self.slot).block.bounds().shifted(self.position)
    }

    #[inline]
    pub fn heeds(&self, slot: u32) -> bool {
        !self.world.state.store.are_kin(self.slot, slot) && (self.heeds)(slot)
    }

    /// The solids whose boxes are near the collider when it is moved by any of `shifts`, in order.
    #[inline]
    pub fn solids_at(&self, shifts: Aabb) -> Few<u32, 16> {
        let (region, mut slots) = (self.bounds().plus(shifts).grown(4.0 * GIRTH), Few::<u32, 16>::new());
        for group in self.world.blocking_groups(self.slot) {
            self.world.broad.query(group.0, region, &mut |slot| {
                if self.world.state.store.hot(slot).bounds().intersection(region).is_some()
                    && self.heeds(slot)
                {
                    slots.push(slot);
                }
            });
        }
        slots.order();
        slots
    }

    #[inline(always)]
    fn obstacle(&self, slot: u32, duo: &Duo<'w>, pair: &Pair<'w>) -> Option<Obstacle<'w>> {
        let store = &self.world.state.store;
        let side = store.one_ways(slot).side(&pair.b);
        if self.drops && side.is_some() {
            return None;
        }
        let has_seams = duo.a.as_convex().is_none();
        let is_thin = pair.a.thin_axis(Rotation::IDENTITY).is_some()
            || (has_seams && pair.b.thin_axis(Rotation::IDENTITY).is_some());
        let a = pair.a.with_radius(max(pair.a.radius, if is_thin { GIRTH } else { 0.0 }));
        let framed = Framed { pair: Pair { a, ..*pair }, rotation: store.cold(slot).rotation };
        Some(Obstacle { framed, slot, side, is_pixels: duo.b.as_pixels().is_some() })
    }

    /// Visits the pieces that would touch or overlap the collider if it were moved by any of `shifts`, and maybe a
    /// few more, in order of their colliders. They are given unmoved.
    pub fn obstacles_at(
        &self,
        shifts: Aabb,
        margin: f64,
        visit: &mut dyn FnMut(&Obstacle<'w>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.solids_at(shifts).iter().try_for_each(|&slot| {
            let solid = self.solid(slot);
            let duo = Duo::new(self.placed(), solid);
            duo.near_any(solid.at.rotation.inverse().apply_box(shifts), 2.0 * GIRTH, margin, &mut |pair| {
                self.obstacle(slot, &duo, pair).as_ref().map_or(ControlFlow::Continue(()), &mut *visit)
            })
        })
    }

    /// The least `time` of the pieces along `motion`, if any is within it.
    pub fn first_along(&self, motion: Vec2, time: &dyn Fn(&Obstacle<'w>, f64) -> Option<f64>) -> Option<f64> {
        let (mut until, mut first) = (1.0, None);
        let mut try_solid = |slot: u32, until: &mut f64| {
            if !self.heeds(slot) {
                return;
            }
            // Each solid is searched from the start, so that the order in which they come changes no bit.
            let solid = self.solid(slot);
            let duo = Duo::new(self.placed(), solid);
            duo.along(solid.at.rotation.undo(motion), &mut |pair, own_until| {
                if let Some(time) = self.obstacle(slot, &duo, pair).and_then(|it| time(&it, *own_until)) {
                    (*own_until, *until) = (time, min(*until, time));
                    first = Some(*until);
                }
                ControlFlow::Continue(())
            });
        };
        for group in self.world.blocking_groups(self.slot) {
            self.world.broad.cast(group.0, self.bounds().grown(GIRTH), motion, &mut until, &mut try_solid);
        }
        first
    }
}
