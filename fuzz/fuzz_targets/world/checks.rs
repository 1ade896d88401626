//! What must hold between the world and the model.

use hitkit::limits::MAX_COORDINATE;
use hitkit::{
    CastHit, ColliderId, ErrorKind, Event, Filter, Hit, Result, Role, contact, contains, distance, overlaps,
    raycast, sweep,
};

use crate::calls::{LAYERS, Pairs, Run};
use crate::model::{Model, Placed};

/// Nearer to touching than this, in pixels, a sweep and a test at its end may differ.
const MARGIN: f64 = 1e-3;

impl Run<'_> {
    /// A child may hang over the edge of the coordinates, where the model's world-free functions refuse it.
    pub fn is_in_range(&self) -> bool {
        let mut positions = self.world.colliders().map(|id| self.world.world_pose(id).unwrap().position());
        positions.all(|position| position.x.abs().max(position.y.abs()) <= MAX_COORDINATE)
    }

    pub fn check_colliders(&self) {
        assert!(self.world.colliders().eq(self.model.colliders.keys().copied()));
        for &id in &self.handles {
            let wanted = self.model.colliders.get(&id).map(|one| one.enabled).ok_or(ErrorKind::Stale);
            assert_eq!(self.world.enabled(id).map_err(|error| error.kind()), wanted, "{id:?}");
        }
        if !self.is_in_range() {
            return;
        }
        for one in self.model.in_play() {
            assert_eq!(self.world.world_pose(one.id).unwrap(), one.pose, "{:?}", one.id);
            assert!(self.world.velocity(one.id).unwrap().is_none_or(|velocity| velocity.is_finite()));
        }
    }

    pub fn check_pairs(&mut self) -> Result<()> {
        let (pairs, Some(id)) = (self.world.pairs()?, self.any()) else { return Ok(()) };
        assert_eq!(pairs, self.model.pairs());
        let others = pairs.iter().filter_map(|&(a, b)| (a == id).then_some(b).or((b == id).then_some(a)));
        assert_eq!(self.world.overlapping(id)?, Vec::from_iter(others));
        self.note(pairs);
        Ok(())
    }

    pub fn check_queries(&mut self) -> Result<()> {
        let (layers, roles) = (&LAYERS[self.input.below(3)..], &Role::ALL[self.input.below(3)..]);
        let exclude = Vec::from_iter(self.any().filter(|_| self.input.one_in(3)));
        let (shape, pose, motion) = (self.input.shape()?, self.input.pose(), self.input.vector() * 3.0);
        self.note((pose, motion));
        let (filter, world) = (Filter::new().layers(layers).roles(roles).exclude(&exclude), &self.world);
        let (start, end) = (pose.position(), pose.position() + motion);
        let (at_point, in_shape) =
            (world.query_point(start, filter)?, world.query_shape(&shape, pose, filter)?);
        let (rays, casts) =
            (world.raycast_all(start, end, filter)?, world.shapecast_all(&shape, pose, motion, filter)?);
        let nearest = world.nearest(start, 3, filter)?;
        assert_eq!(world.raycast(start, end, filter)?.as_ref(), rays.first());
        assert_eq!(world.shapecast(&shape, pose, motion, filter)?.as_ref(), casts.first());

        let mut seen = self.model.in_play();
        seen.retain(|one| layers.contains(&one.collider.layer) && roles.contains(&one.collider.role));
        seen.retain(|one| self.model.lineage(one.id).all(|id| !exclude.contains(&id)));
        let those = |test: &dyn Fn(&Placed) -> Result<bool>| -> Result<Vec<_>> {
            seen.iter().filter_map(|one| test(one).map(|is| is.then_some(one.id)).transpose()).collect()
        };
        assert_eq!(at_point, those(&|one| contains(&one.collider.form.shape, one.pose, start))?);
        assert_eq!(in_shape, those(&|one| overlaps(&shape, pose, &one.collider.form.shape, one.pose))?);
        self.check_hits(&rays, &seen, |one| raycast(start, end, &one.collider.form.shape, one.pose))?;
        self.check_hits(&casts, &seen, |one| {
            sweep(&shape, pose, motion, &one.collider.form.shape, one.pose)
        })?;
        self.note((at_point, in_shape, rays, casts, nearest));
        Ok(())
    }

    fn check_hits(
        &self,
        found: &[CastHit],
        seen: &[Placed],
        cast: impl Fn(&Placed) -> Result<Option<Hit>>,
    ) -> Result<()> {
        let mut wanted = Vec::new();
        for one in seen.iter().filter(|one| self.has_two_sides(one.id)) {
            wanted.extend(cast(one)?.map(|hit| (hit.time, one.id, hit.started_inside)));
        }
        wanted.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let found = found.iter().filter(|hit| self.has_two_sides(hit.collider));
        assert_eq!(Vec::from_iter(found.map(|hit| (hit.time, hit.collider, hit.started_inside))), wanted);
        Ok(())
    }

    fn has_two_sides(&self, id: ColliderId) -> bool {
        self.world.one_way(id).is_ok_and(|side| side.is_none())
    }

    /// Enters and exits take turns, and those left open are the triggers that overlap something.
    pub fn check_events(&mut self, events: &[Event]) {
        hitkit_fuzz::events::check(events, &mut self.inside);
        for id in events.iter().flat_map(|event| [event.a, event.b]) {
            assert_eq!(self.world.collider(id.index()), Some(id), "its index was given out again");
        }
        if !self.is_in_range() {
            return;
        }
        let pairs = Pairs::from_iter(self.model.pairs());
        for &(a, b) in self.inside.iter().filter(|&&(a, b)| !pairs.contains(&(a.min(b), a.max(b)))) {
            assert!(self.gap(a, b).is_some_and(|gap| gap < MARGIN), "no exit for {a:?} and {b:?}");
        }
        for (a, b) in pairs {
            let has_trigger = [a, b].iter().any(|id| self.model.colliders[id].role == Role::Trigger);
            let has_entered = self.inside.contains(&(a, b)) || self.inside.contains(&(b, a));
            assert!(
                !has_trigger || has_entered || self.gap(a, b) > Some(-MARGIN),
                "no enter for {a:?} and {b:?}"
            );
        }
    }

    /// What is not solid flies straight.
    pub fn check_flights(&self, before: &Model, dt: f64) {
        for one in before.in_play().iter().filter(|one| one.collider.role != Role::Solid) {
            let now = self.model.colliders.get(&one.id).filter(|now| now.enabled);
            if let (Some(velocity), Some(now)) = (one.collider.velocity, now) {
                assert_eq!(now.pose.position(), one.pose.position() + velocity * dt, "{:?}", one.id);
            }
        }
    }

    /// The solids that overlap, both ways round. One-way solids may.
    pub fn buried(&self) -> Pairs {
        let blocks = |id| self.model.colliders[&id].role == Role::Solid && self.has_two_sides(id);
        let pairs = self.model.pairs().into_iter().filter(|&(a, b)| blocks(a) && blocks(b));
        pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect()
    }

    /// A solid that was clear of all others has not gone into one that `must_stop` it.
    pub fn check_none_sank(&self, before: &Pairs, must_stop: impl Fn(ColliderId, ColliderId) -> bool) {
        if !self.is_in_range() {
            return;
        }
        for (a, b) in self.buried().into_iter().filter(|&(a, b)| must_stop(a, b)) {
            assert!(
                before.iter().any(|pair| pair.0 == a) || self.gap(a, b) > Some(-MARGIN),
                "{a:?} is {:?} from {b:?}",
                self.gap(a, b)
            );
        }
    }

    /// Below zero for an overlap, and none unless both are in play.
    fn gap(&self, a: ColliderId, b: ColliderId) -> Option<f64> {
        let all = self.model.in_play();
        let [a, b] = [a, b]
            .map(|id| all.iter().find(|one| one.id == id).map(|one| (&one.collider.form.shape, one.pose)));
        let ((a, at_a), (b, at_b)) = (a?, b?);
        let depth = contact(a, at_a, b, at_b).unwrap().map(|found| -found.depth);
        Some(depth.unwrap_or_else(|| distance(a, at_a, b, at_b).unwrap()))
    }
}
