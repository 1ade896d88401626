//! Making one call on the world, and the same change to the model.

use std::collections::BTreeSet;
use std::fmt::Debug;

use hitkit::{
    Batch, BroadPhase, ColliderDef, ColliderId, EventKind, Pose, Result, Role, Snapshot, Vec2, World,
};
use hitkit_fuzz::input::Input;
use hitkit_fuzz::{IS_TRACED, call};

use crate::model::{Collider, Form, Model};

pub const LAYERS: [&str; 3] = ["default", "shot", "loot"];

pub type Pairs = BTreeSet<(ColliderId, ColliderId)>;

pub struct Run<'a> {
    pub input: Input<'a>,
    pub world: World,
    pub model: Model,
    /// The enters that have had no exit yet.
    pub inside: Pairs,
    /// Every handle that was given out, the stale ones too.
    pub handles: Vec<ColliderId>,
    pub calls: usize,
    batches: Vec<Batch>,
    saved: Option<(Snapshot, String, Model, Pairs)>,
    log: Vec<String>,
}

impl<'a> Run<'a> {
    pub fn new(broad_phase: BroadPhase, input: Input<'a>) -> Self {
        let mut world = World::with_broad_phase(broad_phase).unwrap();
        LAYERS.iter().for_each(|layer| world.set_collides(layer, layer, true).unwrap());
        let (model, inside, handles, batches, log) = Default::default();
        Self { input, world, model, inside, handles, calls: 0, batches, saved: None, log }
    }

    pub fn note(&mut self, answer: impl Debug) {
        self.log.push(format!("{answer:?}"));
        if *IS_TRACED {
            eprintln!("    {answer:?}");
        }
    }

    pub fn call(&mut self) {
        self.calls += 1;
        let before = self.world.state_hash();
        if let Err(error) = self.try_call() {
            assert_eq!(self.world.state_hash(), before, "the world changed, though {error}");
            self.note(error);
        }
        self.check_colliders();
        if self.input.one_in(8) {
            let loaded = World::from_bytes(&self.world.to_bytes()).unwrap();
            assert_eq!(loaded.state_hash(), self.world.state_hash());
            self.world = loaded;
        }
    }

    /// Removes everything, which must end every overlap.
    pub fn finish(mut self) -> Vec<String> {
        self.note(self.world.state_hash());
        self.world.set_max_results(usize::MAX);
        self.handles.iter().for_each(|&id| _ = self.world.remove(id).unwrap());
        self.model = Model::default();
        self.step(0.0).unwrap();
        self.log
    }

    pub fn any(&mut self) -> Option<ColliderId> {
        self.handles.get(self.input.below(self.handles.len().max(1))).copied()
    }

    fn try_call(&mut self) -> Result<()> {
        match (self.input.below(32), self.any()) {
            (0..5, _) | (_, None) => self.add(None)?,
            (5, _) => {
                // A group of more than 32 has an index. The model is slow, so there is only one such crowd.
                let counts = if self.handles.len() < 20 { [3, 32, 40, 70] } else { [3, 1, 9, 2] };
                let count = self.input.pick(&counts);
                self.add(Some(count))?;
            }
            (6..10, _) => {
                let dt = self.input.pick(&[0.25, 0.0, 1.0 / 60.0, 1.0, 1e6]);
                self.step(dt)?;
            }
            (10 | 11, _) => self.check_queries()?,
            (12, _) => self.check_pairs()?,
            (13, _) => self.set_rules()?,
            (14, _) => self.roll_back()?,
            (15 | 16, _) => self.edit_batch()?,
            (17..24, Some(id)) => self.edit(id)?,
            (_, Some(id)) => self.travel(id)?,
        }
        Ok(())
    }

    fn add(&mut self, many: Option<usize>) -> Result<()> {
        let [parent, owner] = [0; 2].map(|_| self.any().filter(|_| self.input.one_in(6)));
        let input = &mut self.input;
        let role = input.pick(&[Role::Solid, Role::Solid, Role::Damage, Role::Trigger]);
        let (layer, is_static, enabled) = (input.pick(&LAYERS), input.one_in(3), !input.one_in(12));
        let velocity = input.one_in(2).then(|| input.vector() * 4.0);
        let hits_left = (role == Role::Damage && input.one_in(2)).then(|| input.pick(&[1, 2]));
        let mut def = ColliderDef::new(role).layer(layer).is_static(is_static).enabled(enabled);
        def = parent.map_or(def, |parent| def.parent(parent));
        def = owner.map_or(def, |owner| def.owner(owner));
        def = velocity.map_or(def, |velocity| def.velocity(velocity));
        def = hits_left.map_or(def, |hits| def.max_hits(hits));
        if role == Role::Solid {
            def = def.restitution(input.pick(&[0.0, 0.5, 1.0])).friction(input.pick(&[0.0, 0.5]));
            def = if input.one_in(8) { def.one_way((0.0, -1.0)) } else { def };
        }
        let (shape, pose) = (input.shape()?, input.pose());
        if *IS_TRACED {
            eprintln!("{:?}", shape.outlines());
        }
        let added = if let Some(count) = many {
            let xy = self.rows(count, pose.position());
            let batch = call!(self.add_many(std::slice::from_ref(&shape), &xy, def));
            self.batches.push(batch.clone());
            batch.iter().copied().zip(points(&xy).map(Pose::from)).collect()
        } else {
            vec![(call!(self.add(&shape, pose, def)), pose)]
        };
        let (form, owner) = (Form { shape, pieces: Vec::new() }, owner.map(|owner| self.model.root(owner)));
        for (id, pose) in added {
            assert!(!self.handles.contains(&id), "{id:?} was given out twice");
            self.handles.push(id);
            let (form, changed_at) = (form.clone(), 0);
            let collider = Collider {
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
            };
            self.model.colliders.insert(id, collider);
        }
        Ok(())
    }

    /// Flat positions in rows of eight.
    fn rows(&mut self, count: usize, corner: Vec2) -> Vec<f64> {
        let pitch = self.input.pick(&[48.0, 16.0, 300.0]);
        (0..count)
            .flat_map(|at| [corner.x + (at % 8) as f64 * pitch, corner.y + (at / 8) as f64 * pitch])
            .collect()
    }

    fn set_rules(&mut self) -> Result<()> {
        let (gravity, [a, b]) = (self.input.vector() * 10.0, [0; 2].map(|_| self.input.pick(&LAYERS)));
        match self.input.below(6) {
            0 | 1 => call!(self.set_gravity(gravity)),
            2 => self.world.set_max_results(self.input.pick(&[1000, 2])),
            choice => {
                call!(self.set_collides(a, b, choice == 3));
                self.model.set_collides(a, b, choice == 3);
            }
        }
        Ok(())
    }

    fn roll_back(&mut self) -> Result<()> {
        if let Some((snapshot, hash, model, inside)) = self.saved.clone().filter(|_| self.input.one_in(2)) {
            self.note("restore");
            self.world.restore(&snapshot)?;
            assert_eq!(self.world.state_hash().to_string(), hash);
            (self.model, self.inside) = (model, inside);
        } else {
            self.note("snapshot");
            let hash = self.world.state_hash().to_string();
            self.saved = Some((self.world.snapshot(), hash, self.model.clone(), self.inside.clone()));
        }
        Ok(())
    }

    fn edit_batch(&mut self) -> Result<()> {
        let Some(batch) = self.batches.get(self.input.below(self.batches.len().max(1))).cloned() else {
            return Ok(());
        };
        let corner = self.input.vector();
        let xy = self.rows(batch.len(), corner);
        if self.input.one_in(2) {
            call!(self.set_positions(&batch, &xy));
        } else {
            call!(self.move_many_to(&batch, &xy));
        }
        for (id, position) in batch.iter().zip(points(&xy)) {
            self.model.colliders.entry(*id).and_modify(|one| one.pose = one.pose.with_position(position));
        }
        self.forget_spent();
        Ok(())
    }

    fn edit(&mut self, id: ColliderId) -> Result<()> {
        match self.input.below(8) {
            0 => {
                assert_eq!(call!(self.remove(id)), self.model.colliders.contains_key(&id));
                self.model.remove(id);
            }
            1 => {
                let enabled = self.input.one_in(2);
                call!(self.set_enabled(id, enabled));
                self.model.get(id).enabled = enabled;
            }
            2 => {
                let layer = self.input.pick(&LAYERS);
                call!(self.set_layer(id, layer));
                self.model.get(id).layer = layer;
            }
            3 => {
                let velocity = (!self.input.one_in(4)).then(|| self.input.vector() * 4.0);
                call!(self.set_velocity(id, velocity));
                self.model.get(id).velocity = velocity;
            }
            4 => {
                let pose = self.input.pose();
                call!(self.set_pose(id, pose));
                self.model.get(id).pose = pose;
            }
            choice => {
                let (shape, pose, byte) =
                    (self.input.shape()?, self.input.pose(), u32::from(self.input.byte()));
                match choice {
                    5 => call!(self.set_shape(id, &shape)),
                    6 => call!(self.set_tile(id, byte & 3, byte >> 2 & 3, byte >> 4 & 3)),
                    _ if byte % 2 == 0 => _ = call!(self.carve(id, &shape, pose)),
                    _ => _ = call!(self.paint(id, &shape, pose)),
                }
                self.model.get(id).form.shape = self.world.shape(id)?.clone();
                if *IS_TRACED {
                    eprintln!("{:?}", self.world.shape(id)?.outlines());
                }
            }
        }
        Ok(())
    }

    fn travel(&mut self, id: ColliderId) -> Result<()> {
        let (motion, buried) = (self.input.vector(), self.buried());
        match self.input.below(8) {
            0 => {
                call!(self.move_to(id, motion));
                self.model.get(id).pose = self.model.colliders[&id].pose.with_position(motion);
            }
            1 | 2 => {
                let moved = call!(self.move_solid(id, motion));
                let shoved = [&[id][..], &moved.carried, &moved.pushed, &moved.crushed].concat();
                self.follow(|one, _| shoved.contains(&one));
                self.note(moved);
            }
            3 => {
                let crowd = [id, self.any().unwrap_or(id), self.any().unwrap_or(id)];
                call!(self.separate(&crowd));
                self.follow(|one, _| crowd.contains(&one));
            }
            _ => {
                let options = self.input.move_options();
                let moved = call!(self.move_with(id, motion, options));
                self.follow(|one, _| one == id);
                self.note(&moved);
                if !moved.started_inside {
                    self.check_none_sank(&buried, |a, _| a == id);
                }
            }
        }
        self.forget_spent();
        Ok(())
    }

    fn step(&mut self, dt: f64) -> Result<()> {
        let (buried, before) = (self.buried(), self.model.clone());
        let events = call!(self.step(dt));
        self.note(&events);
        self.forget_spent();
        for lost in events.iter().filter(|event| event.kind == EventKind::Lost) {
            self.model.colliders.entry(lost.a).and_modify(|one| one.enabled = false);
        }
        self.follow(|_, one| one.velocity.is_some() || (one.role == Role::Solid && !one.is_static));
        self.check_events(&events);
        self.check_flights(&before, dt);
        let (now, is_still) =
            (&self.model.colliders, |one: &Collider| one.is_static && one.velocity.is_none());
        let is_free = |id| now[&id].parent.is_none() && !now[&id].is_static;
        self.check_none_sank(&buried, |a, b| is_free(a) && is_still(&now[&b]) && now[&b].parent.is_none());
        Ok(())
    }

    /// The model has no physics: it takes the world's word for where these have gone.
    fn follow(&mut self, may_have_moved: impl Fn(ColliderId, &Collider) -> bool) {
        for (&id, one) in &mut self.model.colliders {
            if self.world.alive(id) && may_have_moved(id, one) {
                one.pose = one.pose.with_position(self.world.position(id).unwrap());
            }
        }
    }

    fn forget_spent(&mut self) {
        for id in self.handles.iter().copied().filter(|&id| !self.world.alive(id)) {
            if self.model.colliders.get(&id).is_some_and(|one| one.hits_left.is_some()) {
                self.model.remove(id);
            }
        }
    }
}

fn points(xy: &[f64]) -> impl Iterator<Item = Vec2> {
    xy.as_chunks::<2>().0.iter().copied().map(Vec2::from)
}
