//! What is at a place.

use std::sync::LazyLock;

use super::filter::Sieve;
use super::{ColliderId, Filter, Flags, Role, World};
use crate::convex::Convex;
use crate::error::{Result, check};
use crate::limits::TOLERANCE;
use crate::math::{Aabb, Pose, Transform, Vec2, sort_by_numbers};
use crate::narrow::Placed;
use crate::shape::Shape;

impl World {
    /// The colliders that hold a point, in order. See [`contains`](crate::contains) for points on an edge.
    ///
    /// # Errors
    ///
    /// If the point is not finite or is past the [limits](crate::limits), or the filter names an unknown layer or a
    /// collider that is not in the world.
    pub fn query_point(&self, point: impl Into<Vec2>, filter: Filter<'_>) -> Result<Vec<ColliderId>> {
        let mut found = Vec::new();
        self.query_point_into(point, filter, &mut found).map(|()| found)
    }

    /// The same in place of what `found` held.
    ///
    /// # Errors
    ///
    /// As for [`query_point`](Self::query_point).
    pub fn query_point_into(
        &self,
        point: impl Into<Vec2>,
        filter: Filter<'_>,
        found: &mut Vec<ColliderId>,
    ) -> Result<()> {
        let (point, sieve) = (check::point("point", point)?, self.sieve(filter, Role::ALL)?);
        self.collect(sieve, Aabb::at(point), found, &|slot| self.state.store.placed(slot).contains(point));
        Ok(())
    }

    /// The colliders that a shape would overlap, in order.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.add(&Shape::rect(10.0, 100.0)?, (50.0, 0.0), ColliderDef::solid())?;
    /// let blast = Shape::circle(30.0)?;
    /// assert_eq!(world.query_shape(&blast, (25.0, 20.0), Filter::new())?, [wall]);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pose is not finite or is past the [limits](crate::limits), or the filter names an unknown layer or a
    /// collider that is not in the world.
    pub fn query_shape(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        filter: Filter<'_>,
    ) -> Result<Vec<ColliderId>> {
        let mut found = Vec::new();
        self.query_shape_into(shape, pose, filter, &mut found).map(|()| found)
    }

    /// The same in place of what `found` held.
    ///
    /// # Errors
    ///
    /// As for [`query_shape`](Self::query_shape).
    pub fn query_shape_into(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        filter: Filter<'_>,
        found: &mut Vec<ColliderId>,
    ) -> Result<()> {
        let placed = Placed { shape, at: check::pose("pose", pose)?.transform };
        let sieve = self.sieve(filter, Role::ALL)?;
        self.collect(sieve, placed.bounds(), found, &|slot| placed.overlaps(self.state.store.placed(slot)));
        Ok(())
    }

    /// The `k` colliders whose surfaces are nearest to a point, nearest first. One that holds it is at no
    /// distance.
    ///
    /// # Errors
    ///
    /// If the point is not finite or is past the [limits](crate::limits), or the filter names an unknown layer or a
    /// collider that is not in the world.
    pub fn nearest(&self, point: impl Into<Vec2>, k: usize, filter: Filter<'_>) -> Result<Vec<ColliderId>> {
        let (point, sieve) = (check::point("point", point)?, self.sieve(filter, Role::ALL)?);
        let total: usize = sieve.groups().map(|group| self.broad.len(group.0)).sum();
        let (mut found, mut radius) = (Vec::new(), 1.0);
        // Look in ever larger squares, until the circle in one holds enough or the square holds all.
        loop {
            let mut seen = 0;
            found.clear();
            for group in sieve.groups() {
                self.broad.query(group.0, Aabb::at(point).grown(radius + TOLERANCE), &mut |slot| {
                    seen += 1;
                    found.extend(sieve.passes(slot).then(|| (self.distance_to(slot, point), slot)));
                });
            }
            found.retain(|&(distance, _)| distance <= if seen == total { f64::MAX } else { radius });
            if found.len() >= k || seen == total {
                break;
            }
            radius *= if seen == 0 { 8.0 } else { 2.0 };
        }
        sort_by_numbers(&mut found, |&(distance, slot)| [distance, slot.into()]);
        Ok(found.iter().take(k).map(|&(_, slot)| self.handle(slot)).collect())
    }

    fn distance_to(&self, slot: u32, point: Vec2) -> f64 {
        static POINT: LazyLock<Shape> = LazyLock::new(|| Shape::from_convex(Convex::new(&[Vec2::ZERO], 0.0)));
        let hot = self.state.store.hot(slot);
        if hot.is(Flags::BLOCK) {
            let distance = hot.block.shifted(hot.position - point).signed_distance();
            return if distance <= TOLERANCE { 0.0 } else { distance };
        }
        Placed { shape: &POINT, at: Transform::IDENTITY.shifted(point) }
            .distance(self.state.store.placed(slot))
    }

    /// Visits the colliders that pass a sieve and whose boxes touch `region`, in no order.
    pub(crate) fn each_in(&self, sieve: Sieve<'_>, region: Aabb, visit: &mut dyn FnMut(u32)) {
        for group in sieve.groups() {
            self.broad.query(group.0, region.grown(TOLERANCE), &mut |slot| {
                if sieve.passes(slot) {
                    visit(slot);
                }
            });
        }
    }

    fn collect(
        &self,
        sieve: Sieve<'_>,
        region: Aabb,
        found: &mut Vec<ColliderId>,
        test: &dyn Fn(u32) -> bool,
    ) {
        found.clear();
        self.each_in(sieve, region, &mut |slot| found.extend(test(slot).then(|| self.handle(slot))));
        found.sort_unstable_by_key(|collider| collider.slot);
    }

    pub(crate) fn sorted_handles(&self, mut slots: Vec<u32>) -> Vec<ColliderId> {
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter().map(|slot| self.handle(slot)).collect()
    }
}
