//! A slow and obvious world: a list of colliders, and the world-free functions on every two of them.

use std::collections::{BTreeMap, BTreeSet};

use hitkit::{ColliderId, EventKind, Pose, Rect, Role, Shape, Vec2, overlaps, sweep};

/// A shape, and convex shapes whose union it is.
#[derive(Clone, Debug)]
pub struct Form {
    pub shape: Shape,
    pub pieces: Vec<Shape>,
}

#[derive(Clone, Debug)]
pub struct Collider {
    pub form: Form,
    pub pose: Pose,
    pub role: Role,
    pub layer: &'static str,
    pub is_static: bool,
    pub enabled: bool,
    pub parent: Option<ColliderId>,
    /// The root of the family that it spares.
    pub owner: Option<ColliderId>,
    pub velocity: Option<Vec2>,
    pub hits_left: Option<u32>,
    pub changed_at: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub kind: EventKind,
    pub pair: (ColliderId, ColliderId),
    /// The call that caused it, and the fraction of that call.
    pub when: (u64, f64),
}

/// The call that a step's own events are put down to.
pub const STEP: u64 = u64::MAX;

#[derive(Clone, Default)]
pub struct Model {
    pub colliders: BTreeMap<ColliderId, Collider>,
    /// Whether two layers collide, and the call that last changed that.
    table: BTreeMap<[&'static str; 2], (bool, u64)>,
    /// Each with the call that brought them together. They cannot part before it.
    together: BTreeMap<(ColliderId, ColliderId), u64>,
    pub events: Vec<Expected>,
    pub call: u64,
}

/// A collider that is in play, where it is in the world.
pub struct Placed<'m> {
    pub id: ColliderId,
    pub collider: &'m Collider,
    pub pose: Pose,
    pub bounds: Rect,
}

impl Model {
    pub fn get(&mut self, id: ColliderId) -> &mut Collider {
        self.colliders.get_mut(&id).unwrap()
    }

    pub fn lineage(&self, id: ColliderId) -> impl Iterator<Item = ColliderId> {
        std::iter::successors(Some(id), |id| self.colliders[id].parent)
    }

    pub fn root(&self, id: ColliderId) -> ColliderId {
        self.lineage(id).last().unwrap()
    }

    fn with_descendants(&self, mut ids: BTreeSet<ColliderId>) -> BTreeSet<ColliderId> {
        for (&child, _) in self.colliders.iter().filter(|(_, collider)| collider.parent.is_some()) {
            if self.lineage(child).any(|id| ids.contains(&id)) {
                ids.insert(child);
            }
        }
        ids
    }

    fn plays(&self, id: ColliderId) -> bool {
        self.colliders.contains_key(&id) && self.lineage(id).all(|id| self.colliders[&id].enabled)
    }

    fn world_pose(&self, id: ColliderId) -> Pose {
        let Collider { pose, parent, .. } = self.colliders[&id];
        parent.map_or(pose, |parent| self.world_pose(parent).then(pose))
    }

    pub fn in_play(&self) -> Vec<Placed<'_>> {
        let place = |(&id, collider): (_, _)| {
            let (collider, pose): (&Collider, _) = (collider, self.world_pose(id));
            Placed { id, collider, pose, bounds: collider.form.shape.bounds(pose).unwrap() }
        };
        self.colliders.iter().filter(|(id, _)| self.plays(**id)).map(place).collect()
    }

    fn rule(&self, a: ColliderId, b: ColliderId) -> (bool, u64) {
        *self.table.get(&[a, b].map(|id| self.colliders[&id].layer)).unwrap_or(&(true, 0))
    }

    fn meet(&self, a: ColliderId, b: ColliderId) -> bool {
        if !(self.plays(a) && self.plays(b)) {
            return false;
        }
        let (first, second) = (&self.colliders[&a], &self.colliders[&b]);
        let spares = |a, b| self.lineage(a).any(|id| self.colliders[&id].owner == Some(self.root(b)));
        let are_kin = self.root(a) == self.root(b) || spares(a, b) || spares(b, a);
        let are_alike =
            (first.is_static && second.is_static) || [first.role, second.role] == [Role::Damage; 2];
        self.rule(a, b).0 && !are_kin && !are_alike
    }

    pub fn pairs(&self) -> Vec<(ColliderId, ColliderId)> {
        let all = self.in_play();
        let overlap = |a: &Placed<'_>, b: &Placed<'_>| {
            self.meet(a.id, b.id)
                && overlaps(&a.collider.form.shape, a.pose, &b.collider.form.shape, b.pose).unwrap()
        };
        let near = near_pairs(all.iter().map(|one| one.bounds)).into_iter();
        near.filter(|&(a, b)| overlap(&all[a], &all[b])).map(|(a, b)| (all[a].id, all[b].id)).collect()
    }

    pub fn teleport(&mut self, moves: &[(ColliderId, Pose)]) {
        moves.iter().for_each(|&(id, pose)| self.get(id).pose = pose);
        for id in self.with_descendants(moves.iter().map(|one| one.0).collect()) {
            self.get(id).changed_at = self.call;
        }
    }

    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) {
        let before: Vec<_> = self
            .with_descendants([id].into())
            .into_iter()
            .map(|member| (member, self.plays(member)))
            .collect();
        self.get(id).enabled = enabled;
        for (member, played) in before {
            if played != self.plays(member) {
                self.get(member).changed_at = self.call;
            }
        }
    }

    pub fn set_collides(&mut self, a: &'static str, b: &'static str, collides: bool) {
        if self.table.get(&[a, b]).is_none_or(|rule| rule.0) != collides {
            self.table.extend([[a, b], [b, a]].map(|layers| (layers, (collides, self.call))));
        }
    }

    pub fn remove(&mut self, id: ColliderId) {
        for member in self.with_descendants([id].into()) {
            self.colliders.remove(&member);
        }
    }

    /// Parts the pairs that no longer meet. `triggers` says which of those that have been removed were.
    pub fn part_strangers(&mut self, when: (u64, f64), triggers: &BTreeSet<ColliderId>) {
        let parted: Vec<_> = self.together.keys().copied().filter(|&(a, b)| !self.meet(a, b)).collect();
        parted.into_iter().for_each(|pair| self.part(pair, when, triggers));
    }

    fn part(&mut self, pair: (ColliderId, ColliderId), when: (u64, f64), triggers: &BTreeSet<ColliderId>) {
        let since = self.together.remove(&pair).unwrap();
        let when = if when.0 < since { (since, 1.0) } else { when };
        self.events.extend(triggers.contains(&pair.0).then_some(Expected {
            kind: EventKind::Exit,
            pair,
            when,
        }));
    }

    /// Sweeps colliders to new positions of their own, all at once. A step also judges those that stand still.
    pub fn sweep_to(&mut self, moves: &[(ColliderId, Vec2)], is_step: bool, triggers: &BTreeSet<ColliderId>) {
        let mut after = self.clone();
        moves.iter().for_each(|&(id, to)| after.get(id).pose = self.colliders[&id].pose.with_position(to));
        let moved = self.with_descendants(moves.iter().map(|one| one.0).collect());
        let is_moved = |id| moved.contains(&id);
        let (starts, ends) = (self.in_play(), after.in_play());
        let place = |id| starts.binary_search_by_key(&id, |one| one.id).unwrap();
        let mut pairs =
            near_pairs(starts.iter().zip(&ends).map(|(start, end)| start.bounds.union(end.bounds)));
        pairs.extend(self.together.keys().map(|&(a, b)| (place(a.min(b)), place(a.max(b)))));
        let mut changes = Vec::new();
        for (a, b) in pairs {
            let rank = |index: usize| Role::ALL.iter().position(|&role| role == starts[index].collider.role);
            let (a, b) = if rank(a) >= rank(b) { (a, b) } else { (b, a) };
            let (first, second) = (&starts[a], &starts[b]);
            let (pair, role) = ((first.id, second.id), first.collider.role);
            if role == Role::Solid
                || !(is_step || is_moved(pair.0) || is_moved(pair.1))
                || !self.meet(pair.0, pair.1)
            {
                continue;
            }
            let motion = |index: usize| ends[index].pose.position() - starts[index].pose.position();
            let changed_at =
                first.collider.changed_at.max(second.collider.changed_at).max(self.rule(pair.0, pair.1).1);
            let (before, during) = if is_step { (changed_at, STEP) } else { (self.call, self.call) };
            let begin = if role == Role::Trigger { EventKind::Enter } else { EventKind::Hit };
            let mut stretches = stretches(first, motion(a) - motion(b), second);
            // A pair that was teleported to touching, and moves straight back in, is never seen apart.
            if let Some((enter @ 0.0, _)) =
                stretches.first_mut().filter(|_| self.together.contains_key(&pair))
            {
                *enter = -1.0;
            }
            let starts_inside = stretches.first().is_some_and(|stretch| stretch.0 < 0.0);
            if starts_inside != self.together.contains_key(&pair) {
                changes.push(Expected {
                    kind: if starts_inside { begin } else { EventKind::Exit },
                    pair,
                    when: (before, 0.0),
                });
            }
            let ends = stretches.iter().flat_map(|&(enter, exit)| [(begin, enter), (EventKind::Exit, exit)]);
            let within = ends.filter(|(_, time)| (0.0..=1.0).contains(time));
            changes.extend(within.map(|(kind, time)| Expected { kind, pair, when: (during, time) }));
        }
        *self = after;
        moved.into_iter().for_each(|id| self.get(id).changed_at = self.call);
        changes.sort_by(|a, b| (a.when, a.pair).partial_cmp(&(b.when, b.pair)).unwrap());
        changes.into_iter().for_each(|change| self.apply(change, triggers));
    }

    fn apply(&mut self, change: Expected, triggers: &BTreeSet<ColliderId>) {
        let Expected { kind, pair: pair @ (a, b), when } = change;
        if !(self.plays(a) && self.plays(b)) {
            return;
        }
        if kind == EventKind::Exit {
            return self.part(pair, when, triggers);
        }
        self.events.push(change);
        assert_eq!(self.together.insert(pair, when.0.min(self.call)), None);
        if let (EventKind::Hit, Some(left)) = (kind, self.colliders[&a].hits_left) {
            self.get(a).hits_left = Some(left - 1);
            if left == 1 || self.colliders[&b].is_static {
                self.remove(a);
                let is_gone =
                    |pair: &(_, _)| [pair.0, pair.1].iter().any(|id| !self.colliders.contains_key(id));
                let parted: Vec<_> = self.together.keys().copied().filter(is_gone).collect();
                parted.into_iter().for_each(|pair| self.part(pair, when, triggers));
            }
        }
    }
}

/// The indices of every two rects that are less than a pixel apart.
fn near_pairs(rects: impl Iterator<Item = Rect>) -> BTreeSet<(usize, usize)> {
    let mut all: Vec<_> = rects.enumerate().collect();
    all.sort_by(|a, b| a.1.left().total_cmp(&b.1.left()));
    let mut pairs = BTreeSet::new();
    for (place, &(first, a)) in all.iter().enumerate() {
        for &(second, b) in all[place + 1..].iter().take_while(|(_, b)| b.left() < a.right() + 1.0) {
            if a.top() < b.bottom() + 1.0 && b.top() < a.bottom() + 1.0 {
                pairs.insert((first.min(second), first.max(second)));
            }
        }
    }
    pairs
}

/// When `a` overlaps `b` on its way along `motion`: from -1 if it starts so, and until 2 if it ends so.
fn stretches(a: &Placed<'_>, motion: Vec2, b: &Placed<'_>) -> Vec<(f64, f64)> {
    let end = a.pose.with_position(a.pose.position() + motion);
    let mut found = Vec::new();
    for first in &a.collider.form.pieces {
        for second in &b.collider.form.pieces {
            let there = sweep(first, a.pose, motion, second, b.pose).unwrap();
            let back = sweep(first, end, -motion, second, b.pose).unwrap();
            if let (Some(there), Some(back)) = (there, back) {
                let enter = if there.started_inside { -1.0 } else { there.time };
                found.push((enter, if back.started_inside { 2.0 } else { 1.0 - back.time }));
            }
        }
    }
    found.sort_by(|a, b| a.partial_cmp(b).unwrap());
    found.dedup_by(|next, run| {
        let joins = next.0 <= run.1 + 1e-9;
        run.1 = if joins { run.1.max(next.1) } else { run.1 };
        joins
    });
    found
}
