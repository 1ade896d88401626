//! Random edits, with every answer held against the model, and every broad phase against brute force to the bit.

use std::collections::BTreeSet;
use std::fmt::Debug;

use fastrand::Rng;
use hitkit::{
    Batch, BroadPhase, CastHit, ColliderDef, ColliderId, Event, EventKind, Filter, Hit, Mask, Pose, Result,
    Role, Shape, Snapshot, Vec2, World, contains, distance, overlaps, raycast, sweep,
};

use crate::model::{Collider, Form, Model, STEP};

const LAYERS: [&str; 3] = ["default", "shot", "loot"];

type Pairs = BTreeSet<(ColliderId, ColliderId)>;

#[derive(Clone, Copy, Debug)]
struct Setting {
    /// Each of the first batches has up to this many members.
    batch: usize,
    edits: usize,
    /// Colliders lie around this many places, far apart if there are several, within `spread` of each.
    towns: u64,
    spread: f64,
    /// Sizes run from 1 to 2 to this power.
    octaves: f64,
    /// Upright boxes on whole pixels, so that they often touch, and hits tie.
    is_whole: bool,
}

struct Run {
    setting: Setting,
    rng: Rng,
    world: World,
    model: Model,
    /// Whether to work out what the model expects. Its colliders are kept up either way.
    checks: bool,
    triggers: BTreeSet<ColliderId>,
    inside: Pairs,
    batches: Vec<Batch>,
    saved: Option<(Snapshot, Model, Pairs)>,
    /// Every answer, with all its digits.
    log: Vec<String>,
}

impl Run {
    fn note(&mut self, answer: impl Debug) {
        self.log.push(format!("{answer:?}"));
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn vector(&mut self, reach: f64) -> Vec2 {
        let both = [0; 2].map(|_| (2.0 * self.rng.f64() - 1.0) * reach);
        both.map(|value| if self.setting.is_whole { 2.0 * (value / 2.0).round() } else { value }).into()
    }

    fn place(&mut self) -> Vec2 {
        let mut town = Rng::with_seed(self.rng.u64(..self.setting.towns));
        let far = if self.setting.towns > 1 { 1.9e8 } else { 0.0 };
        Vec2::new(town.f64() - 0.5, town.f64() - 0.5) * far + self.vector(self.setting.spread)
    }

    fn motion(&mut self) -> Vec2 {
        let reach = [0.5, 8.0, 8.0, 60.0][self.rng.usize(..4)];
        let motion = self.vector(reach);
        if self.one_in(4) { Vec2::new(motion.x, 0.0) } else { motion }
    }

    fn angle(&mut self) -> f64 {
        if self.setting.is_whole || !self.one_in(4) { 0.0 } else { 7.0 * self.rng.f64() }
    }

    fn form(&mut self) -> Result<Form> {
        // Large ones are rare.
        let octave = self.setting.octaves * if self.one_in(40) { self.rng.f64() } else { 0.0 };
        let [width, height] = [0; 2].map(|_| f64::from(self.rng.u32(1..5) << (1 + octave as u32)));
        let block = Shape::rect(width, height)?;
        let shape = match if self.setting.is_whole { 0 } else { self.rng.u8(..12) } {
            0..4 => block,
            4..7 => Shape::circle(width * 0.6)?,
            7 => Shape::capsule((0.0, 0.0), (width, height), 1.3)?,
            8 => Shape::polygon([(0.0, 0.0), (width, 1.0), (1.0, height + 1.0)])?,
            9 => Shape::segment((0.0, 0.0), (width, if self.rng.bool() { height } else { 0.0 }))?,
            10 => {
                let pieces = vec![block, Shape::circle(2.0)?.translated(2.5 * width, 0.0)?];
                return Ok(Form { shape: Shape::compound(pieces.clone())?, pieces });
            }
            _ => {
                let mask = Mask::from_rows(&[[1, 0, 1], [1, 1, 0]])?;
                let cell = |(x, y): (i32, i32)| block.translated(f64::from(x) * width, f64::from(y) * height);
                let pieces = mask.pixels().map(cell).collect::<Result<_>>()?;
                return Ok(Form { shape: Shape::pixels(&mask).scaled(width, height)?, pieces });
            }
        };
        Ok(Form { pieces: vec![shape.clone()], shape })
    }

    fn any(&mut self) -> Option<ColliderId> {
        self.world.colliders().nth(self.rng.usize(..self.world.len().max(1)))
    }

    /// A definition, and the same for the model. Bodies have tests of their own, so solids get no velocity.
    fn kind(&mut self, may_attach: bool) -> Result<(ColliderDef<'static>, Collider)> {
        let (role, layer) = (Role::ALL[self.rng.usize(..3)], LAYERS[self.rng.usize(..3)]);
        let (is_static, enabled) = (self.one_in(5), !self.one_in(12));
        let parent = self.any().filter(|&id| may_attach && self.model.lineage(id).count() < 4);
        let (parent, owner) = (parent.filter(|_| self.one_in(4)), self.any().filter(|_| self.one_in(6)));
        let flies = role != Role::Solid && parent.is_none() && self.rng.bool();
        let velocity = flies.then(|| self.motion() * 4.0);
        let hits_left = (role == Role::Damage && self.rng.bool()).then(|| self.rng.u32(1..4));
        let mut def = ColliderDef::new(role).layer(layer).is_static(is_static).enabled(enabled);
        def = parent.map_or(def, |parent| def.parent(parent));
        def = owner.map_or(def, |owner| def.owner(owner));
        def = velocity.map_or(def, |velocity| def.velocity(velocity));
        def = hits_left.map_or(def, |hits| def.max_hits(hits));
        let (form, pose, changed_at) = (self.form()?, Pose::IDENTITY, self.model.call);
        let owner = owner.map(|owner| self.model.root(owner));
        Ok((
            def,
            Collider {
                form,
                pose,
                role,
                layer,
                is_static,
                enabled,
                parent,
                owner,
                velocity,
                hits_left,
                changed_at,
            },
        ))
    }

    fn register(&mut self, id: ColliderId, collider: Collider) {
        self.triggers.extend((collider.role == Role::Trigger).then_some(id));
        self.model.colliders.insert(id, collider);
    }

    fn add(&mut self) -> Result<()> {
        let (def, kind) = self.kind(true)?;
        let pose =
            Pose::new(if kind.parent.is_some() { self.vector(10.0) } else { self.place() }, self.angle());
        let id = self.world.add(&kind.form.shape, pose, def)?;
        self.register(id, Collider { pose, ..kind });
        Ok(())
    }

    fn add_many(&mut self, count: usize) -> Result<()> {
        self.model.call += 1;
        let (def, kind) = self.kind(false)?;
        let members = (0..count).map(|_| Ok((self.form()?, self.place()))).collect::<Result<Vec<_>>>()?;
        let shapes: Vec<_> = members.iter().map(|(form, _)| form.shape.clone()).collect();
        let batch = self.world.add_many(&shapes, &flat(members.iter().map(|member| member.1)), def)?;
        for (&id, (form, position)) in batch.iter().zip(members) {
            self.register(id, Collider { form, pose: position.into(), ..kind.clone() });
        }
        self.batches.push(batch);
        Ok(())
    }

    fn sweep_to(&mut self, moves: &[(ColliderId, Vec2)], is_step: bool) {
        if self.checks {
            self.model.sweep_to(moves, is_step, &self.triggers);
        } else {
            self.model.colliders.retain(|&id, _| self.world.alive(id));
        }
    }

    fn edit_one(&mut self, id: ColliderId) -> Result<()> {
        let (pose, is_child) = (self.world.pose(id)?, self.world.parent(id)?.is_some());
        let near = pose.position() + self.motion();
        match self.rng.u8(..14) {
            0 => {
                self.world.remove(id)?;
                self.model.remove(id);
            }
            1 | 2 => {
                let enabled = !self.one_in(3);
                self.world.set_enabled(id, enabled)?;
                self.model.set_enabled(id, enabled);
            }
            3 => {
                let layer = LAYERS[self.rng.usize(..3)];
                self.world.set_layer(id, layer)?;
                if std::mem::replace(&mut self.model.get(id).layer, layer) != layer {
                    self.model.get(id).changed_at = self.model.call;
                }
            }
            4 => {
                let form = self.form()?;
                self.world.set_shape(id, &form.shape)?;
                (self.model.get(id).form, self.model.get(id).changed_at) = (form, self.model.call);
            }
            5 if !is_child && self.world.role(id)? != Role::Solid => {
                let velocity = self.rng.bool().then(|| self.motion() * 4.0);
                self.world.set_velocity(id, velocity)?;
                self.model.get(id).velocity = velocity;
            }
            6 | 7 => {
                let pose = Pose::new(if is_child { near } else { self.place() }, self.angle());
                self.world.set_pose(id, pose)?;
                self.model.teleport(&[(id, pose)]);
            }
            8..11 => {
                self.world.set_position(id, near)?;
                self.model.teleport(&[(id, pose.with_position(near))]);
            }
            _ => {
                self.world.move_to(id, near)?;
                self.sweep_to(&[(id, near)], false);
            }
        }
        Ok(())
    }

    fn edit_batch(&mut self) -> Result<()> {
        let batch = self.batches[self.rng.usize(..self.batches.len())].clone();
        let from = self.world.positions(&batch)?;
        let to: Vec<_> =
            from.as_chunks::<2>().0.iter().map(|&from| Vec2::from(from) + self.motion()).collect();
        let moves: Vec<_> =
            batch.iter().copied().zip(to.clone()).filter(|(id, _)| self.world.alive(*id)).collect();
        if self.rng.bool() {
            self.world.set_positions(&batch, &flat(to))?;
            let poses = moves.iter().map(|&(id, to)| (id, self.model.colliders[&id].pose.with_position(to)));
            self.model.teleport(&Vec::from_iter(poses));
        } else {
            self.world.move_many_to(&batch, &flat(to))?;
            self.sweep_to(&moves, false);
        }
        Ok(())
    }

    fn edit(&mut self) -> Result<()> {
        self.model.call += 1;
        match (self.rng.u8(..100), self.any()) {
            (0..12, _) | (_, None) => self.add()?,
            (12, _) => self.add_many(self.setting.batch / 4)?,
            (13..17, _) => self.edit_batch()?,
            (17..19, _) => {
                let ([a, b], collides) = ([0; 2].map(|_| LAYERS[self.rng.usize(..3)]), !self.one_in(3));
                self.world.set_collides(a, b, collides)?;
                self.model.set_collides(a, b, collides);
            }
            (19, _) => self.saved = Some((self.world.snapshot(), self.model.clone(), self.inside.clone())),
            (20, _) => {
                if let Some((snapshot, model, inside)) = self.saved.clone() {
                    self.world.restore(&snapshot)?;
                    (self.model, self.inside) = (model, inside);
                }
            }
            (21..27, _) => {
                let dt = [0.0, 0.25, 0.5][self.rng.usize(..3)];
                self.step(dt)?;
            }
            (27..30, _) => self.pairs()?,
            (_, Some(id)) => self.edit_one(id)?,
        }
        self.model.part_strangers((self.model.call, 0.0), &self.triggers);
        Ok(())
    }

    fn step(&mut self, dt: f64) -> Result<()> {
        let flight = |id, one: &Collider| Some((id, one.pose.position() + one.velocity? * dt));
        let moves: Vec<_> =
            self.model.in_play().iter().filter_map(|one| flight(one.id, one.collider)).collect();
        let events = self.world.step(dt)?;
        self.sweep_to(if dt > 0.0 { &moves } else { &[] }, true);
        for event in &events {
            match event.kind {
                EventKind::Enter => assert!(self.inside.insert((event.a, event.b)), "a second {event:?}"),
                EventKind::Exit => assert!(self.inside.remove(&(event.a, event.b)), "no enter for {event:?}"),
                _ => {}
            }
            assert!((event.normal.length() - 1.0).abs() < 1e-9, "{event:?}");
            assert!(event.point.is_finite() && event.velocity.is_finite(), "{event:?}");
        }
        if self.checks {
            self.check_events(&events);
            assert!(self.world.colliders().eq(self.model.colliders.keys().copied()));
            for one in self.model.in_play() {
                assert_eq!(self.world.world_pose(one.id)?, one.pose);
            }
        }
        self.note((events, self.world.state_hash()));
        Ok(())
    }

    /// Each pair's events must be the model's, and all of them in the order of the model's calls and times.
    fn check_events(&mut self, events: &[Event]) {
        const SLACK: f64 = 1e-5;
        let (mut expected, mut found) =
            (std::mem::take(&mut self.model.events), Vec::from_iter(events.iter().enumerate()));
        expected.sort_by_key(|event| event.pair);
        found.sort_by_key(|(_, event)| (event.a, event.b));
        let mut whens = vec![(0, 0.0); events.len()];
        for (&(index, event), wanted) in found.iter().zip(&expected) {
            let time = if wanted.when.0 == STEP { wanted.when.1 } else { 0.0 };
            let is_same = (event.kind, (event.a, event.b)) == (wanted.kind, wanted.pair);
            assert!(is_same && (event.time - time).abs() < SLACK, "{event:?}, not {wanted:?}");
            whens[index] = wanted.when;
        }
        assert_eq!(found.len(), expected.len(), "{:?}, not {:?}", found.last(), expected.last());
        for (whens, events) in whens.windows(2).zip(events.windows(2)) {
            let is_ordered = whens[0] <= (whens[1].0, whens[1].1 + SLACK) && events[0].time <= events[1].time;
            assert!(is_ordered, "{whens:?} for {events:?}");
        }
    }

    fn pairs(&mut self) -> Result<()> {
        let (pairs, one) = (self.world.pairs()?, self.any());
        if self.checks {
            assert_eq!(pairs, self.model.pairs());
        }
        if let Some(one) = one {
            let others =
                pairs.iter().filter_map(|&(a, b)| [(a, b), (b, a)].into_iter().find(|pair| pair.0 == one));
            assert_eq!(self.world.overlapping(one)?, others.map(|pair| pair.1).collect::<Vec<_>>());
        }
        self.note(pairs);
        Ok(())
    }

    fn query(&mut self) -> Result<()> {
        let layers = &LAYERS[..self.rng.usize(1..=3)];
        let (roles, exclude) = (&Role::ALL[self.rng.usize(..2)..], Vec::from_iter(self.any()));
        let filter = Filter::new().layers(layers).roles(roles).exclude(&exclude);
        let (start, shape, k) = (self.place(), self.form()?.shape, self.rng.usize(..6));
        let (pose, end) = (
            Pose::new(start, self.angle()),
            if self.one_in(4) { self.place() } else { start + self.motion() * 3.0 },
        );
        let (world, motion) = (&self.world, end - start);
        let (at_point, in_shape) =
            (world.query_point(start, filter)?, world.query_shape(&shape, pose, filter)?);
        let (rays, casts) =
            (world.raycast_all(start, end, filter)?, world.shapecast_all(&shape, pose, motion, filter)?);
        let nearest = world.nearest(start, k, filter)?;
        assert_eq!(world.raycast(start, end, filter)?.as_ref(), rays.first());
        assert_eq!(world.shapecast(&shape, pose, motion, filter)?.as_ref(), casts.first());
        if self.checks {
            let mut seen = self.model.in_play();
            seen.retain(|one| layers.contains(&one.collider.layer) && roles.contains(&one.collider.role));
            seen.retain(|one| self.model.lineage(one.id).all(|id| !exclude.contains(&id)));
            let all = || seen.iter().map(|one| (one.id, &one.collider.form.shape, one.pose));
            let those = |test: &dyn Fn(&Shape, Pose) -> Result<bool>| -> Vec<_> {
                all().filter(|&(_, other, at)| test(other, at).unwrap()).map(|one| one.0).collect()
            };
            assert_eq!(at_point, those(&|other, at| contains(other, at, start)));
            assert_eq!(in_shape, those(&|other, at| overlaps(&shape, pose, other, at)));
            check_hits(&rays, all().map(|(id, other, at)| (id, raycast(start, end, other, at).unwrap())));
            check_hits(
                &casts,
                all().map(|(id, other, at)| (id, sweep(&shape, pose, motion, other, at).unwrap())),
            );
            let dot = Shape::circle(1e-9)?;
            let mut gaps: Vec<_> =
                all().map(|(id, other, at)| (distance(&dot, start, other, at).unwrap(), id)).collect();
            gaps.sort_by(|a, b| a.partial_cmp(b).unwrap());
            assert_eq!(nearest, gaps.iter().take(k).map(|gap| gap.1).collect::<Vec<_>>());
        }
        self.note((at_point, in_shape, rays, casts, nearest));
        Ok(())
    }
}

fn flat(vectors: impl IntoIterator<Item = Vec2>) -> Vec<f64> {
    vectors.into_iter().flat_map(|v| [v.x, v.y]).collect()
}

fn check_hits(found: &[CastHit], all: impl Iterator<Item = (ColliderId, Option<Hit>)>) {
    let mut wanted: Vec<_> =
        all.filter_map(|(id, hit)| hit.map(|hit| (hit.time, id, hit.point, hit.started_inside))).collect();
    wanted.sort_by(|a, b| (a.0, a.1).partial_cmp(&(b.0, b.1)).unwrap());
    assert_eq!(
        Vec::from_iter(found.iter().map(|hit| (hit.time, hit.collider, hit.point, hit.started_inside))),
        wanted
    );
}

fn play(setting: Setting, seed: u64, broad_phase: BroadPhase, checks: bool) -> Result<Vec<String>> {
    println!("seed {seed}, {broad_phase}");
    let (triggers, inside, batches, log) = Default::default();
    let (rng, world, model) = (Rng::with_seed(seed), World::with_broad_phase(broad_phase)?, Model::default());
    let mut run = Run { setting, rng, world, model, checks, triggers, inside, batches, saved: None, log };
    LAYERS.iter().try_for_each(|layer| run.world.set_collides(layer, layer, true))?;
    (0..5).try_for_each(|_| run.add_many(setting.batch))?;
    for index in 0..setting.edits {
        run.edit()?;
        // Queries build indexes and single moves patch them. Without queries, pairs are found another way.
        if index % 40 >= 20 {
            run.query()?;
        }
    }
    for id in Vec::from_iter(run.world.colliders()) {
        run.world.remove(id)?;
    }
    (run.model, run.checks) = (Model::default(), false);
    run.step(0.0)?;
    assert!(run.inside.is_empty(), "no exit for {:?}", run.inside);
    Ok(run.log)
}

/// `HITKIT_SEEDS=20` runs twenty times as many seeds.
fn hold(setting: Setting, seeds: u64) {
    use BroadPhase::*;
    for seed in 0..seeds * std::env::var("HITKIT_SEEDS").map_or(1, |times| times.parse().unwrap()) {
        let truth = play(setting, seed, BruteForce, true).unwrap();
        for broad_phase in [Auto, Grid([3.0, 24.0, 500.0][seed as usize % 3]), SortAndSweep, Quadtree] {
            for (found, wanted) in play(setting, seed, broad_phase, false).unwrap().iter().zip(&truth) {
                assert!(found == wanted, "{broad_phase} gave\n{found:.2000}\nnot\n{wanted:.2000}");
            }
        }
    }
}

const CROWD: Setting =
    Setting { batch: 5, edits: 250, towns: 1, spread: 25.0, octaves: 3.0, is_whole: false };
const THOUSANDS: Setting = Setting { batch: 450, edits: 100, spread: 350.0, octaves: 0.0, ..CROWD };

#[test]
fn a_small_crowd() {
    hold(CROWD, 12);
}

#[test]
fn boxes_that_touch_and_tie() {
    hold(Setting { is_whole: true, spread: 16.0, ..CROWD }, 12);
}

#[test]
fn thousands_of_like_size() {
    hold(THOUSANDS, 2);
}

#[test]
fn thousands_of_mixed_sizes() {
    hold(Setting { octaves: 9.0, spread: 1500.0, ..THOUSANDS }, 2);
}

#[test]
fn towns_far_apart_in_a_huge_world() {
    hold(Setting { towns: 12, spread: 80.0, octaves: 4.0, batch: 300, ..THOUSANDS }, 3);
}
