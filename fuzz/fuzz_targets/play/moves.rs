//! Moving characters, platforms, swords, batches and bound sprites.

use hitkit::{Arrival, ColliderId, EventKind, Filter, Lead, Reason, Result, Role, SpriteChange};
use hitkit_fuzz::{IS_TRACED, call};

use crate::game::{Game, LAYERS, MARGIN, pose_at};

impl Game<'_> {
    /// A dry run tells what the move will do, and a mover that began free ends free.
    pub fn walk(&mut self, id: ColliderId) -> Result<()> {
        let (motion, push, corner) =
            (self.motion(), self.input.one_in(2), self.input.pick(&[0.0, 0.0, 2.0, 8.0]));
        let options = self.input.move_options().push(push).corner(corner);
        let (exclude, layers) = (Vec::from_iter(self.any().filter(|_| self.input.one_in(6))), &LAYERS[..2]);
        let (filter, has_layers) = (Filter::new().exclude(&exclude), self.input.one_in(6));
        let filter = if has_layers { filter.layers(layers) } else { filter };
        let foreseen = call!(self.move_filtered(id, motion, options.dry_run(true), filter));
        self.check_unchanged("it was a dry run");

        let blockers = |game: &Self| -> Result<Vec<ColliderId>> {
            let world = &game.world;
            let lineage = |id| std::iter::successors(Some(id), |&id| world.parent(id).unwrap());
            let mut others = world.overlapping(id)?;
            others.retain(|&other| {
                world.role(other).unwrap() == Role::Solid
                    && (!has_layers || layers.contains(&world.layer(other).unwrap()))
                    && lineage(other).all(|member| !exclude.contains(&member))
            });
            Ok(others)
        };
        let began_free = self.world.role(id)? == Role::Solid && blockers(self)?.is_empty();
        let moved = match exclude.is_empty() && !has_layers {
            true => call!(self.move_with(id, motion, options)),
            false => call!(self.move_filtered(id, motion, options, filter)),
        };
        self.note(&moved);
        self.keep_changes();
        assert_eq!(moved, foreseen);
        assert!(!(self.world.top_down() && (moved.on_floor || moved.on_ceiling)), "{moved:?} from above");
        if began_free {
            let (shape, pose, size) =
                (self.world.shape(id)?, self.world.world_pose(id)?, self.world.bounds(id)?.size());
            // The manual takes a sinking of this much for rounding.
            let rounding = MARGIN.max(size.x.max(size.y) / 2000.0);
            for other in blockers(self)?.into_iter().filter(|&other| self.has_two_sides(other)) {
                let depth = self.depth_in(other, shape, pose);
                assert!(depth <= rounding, "{id:?} ended {depth} inside {other:?}");
            }
        }
        Ok(())
    }

    /// Nothing stops it, and it moves no static solid.
    pub fn move_solid(&mut self, id: ColliderId) -> Result<()> {
        let (motion, start) = (self.motion(), self.world.world_pose(id)?);
        let moved = call!(self.move_solid(id, motion));
        self.note(&moved);
        for &other in moved.carried.iter().chain(&moved.pushed) {
            assert!(!self.world.is_static(other).unwrap(), "{other:?} is static");
        }
        // A child goes with its parent, which those that it pushes may push in turn.
        let mut lineage = std::iter::successors(Some(id), |&id| self.world.parent(id).ok().flatten()).skip(1);
        if lineage.any(|parent| moved.pushed.contains(&parent) || moved.carried.contains(&parent)) {
            return Ok(());
        }
        // A bullet may be spent on the way.
        let Ok(end) = self.world.world_pose(id) else { return Ok(()) };
        let wanted = pose_at(start, motion, 1.0);
        assert!(end.position().distance(wanted.position()) < MARGIN, "{end:?} is not {wanted:?}");
        assert!((end.angle() - wanted.angle()).abs() < 1e-6, "{end:?} is not {wanted:?}");
        Ok(())
    }

    /// A turn enters every trigger in its arc, and a trigger that turns is entered by all that is there.
    pub fn swing(&mut self, id: ColliderId) -> Result<()> {
        self.step(0.0)?;
        let (motion, start, shape) = (self.motion(), self.world.pose(id)?, self.world.shape(id)?.clone());
        let mut in_arc = Vec::new();
        if self.world.parent(id)?.is_none() && self.world.hits_left(id)?.is_none() {
            for other in self.world.colliders().take(12) {
                let is_noticed =
                    [id, other].iter().any(|&one| self.world.role(one).unwrap() == Role::Trigger);
                let is_deep = |step| {
                    self.depth_in(other, &shape, pose_at(start, motion, f64::from(step) / 8.0)) > MARGIN
                };
                if is_noticed
                    && self.world.hits_left(other)?.is_none()
                    && self.has_two_sides(id)
                    && self.has_two_sides(other)
                    && self.world.parent(other)?.is_none()
                    && self.world.explain(id, other).is_ok_and(|why| {
                        why.distance > MARGIN
                            && matches!(why.reason, Reason::Apart | Reason::Swept | Reason::NoPixels)
                    })
                    && (1..=8).any(is_deep)
                {
                    in_arc.push(other);
                }
            }
        }
        call!(self.move_and_turn_to(id, start.position() + motion.shift, motion.turn));
        self.keep_changes();
        let events = self.step(0.0)?;
        for other in in_arc {
            let mut enters = events.iter().filter(|event| event.kind == EventKind::Enter);
            assert!(
                enters.any(|it| [(id, other), (other, id)].contains(&(it.a, it.b))),
                "{id:?} missed {other:?}"
            );
        }
        Ok(())
    }

    pub fn move_many(&mut self, id: ColliderId) -> Result<()> {
        let (choice, motion) = (self.input.below(4), self.motion());
        let Some(batch) = self.batches.get(self.input.below(2)).filter(|_| choice > 0) else {
            let moves = [(id, motion.shift), (self.any().unwrap_or(id), self.input.vector())];
            call!(self.move_each_to(&moves));
            return Ok(());
        };
        let found = call!(self.find_batch(&Vec::from_iter(batch.iter().map(|member| member.id()))));
        assert_eq!(found[..], batch[..]);
        let turns = Vec::from_iter([motion.turn, 0.0, -motion.turn].into_iter().cycle().take(found.len()));
        if choice == 1 {
            call!(self.set_angular_velocities(&found, &turns));
        } else {
            let shifts = [motion.shift.x, motion.shift.y, 0.0].into_iter().cycle();
            let xy = Vec::from_iter(self.world.positions(&found)?.iter().zip(shifts).map(|(at, by)| at + by));
            call!(self.move_and_turn_many_to(&found, &xy, &turns));
        }
        Ok(())
    }

    /// Binds a sprite, and then unbinds it, resizes it or moves every sprite.
    pub fn follow_sprites(&mut self, id: ColliderId) -> Result<()> {
        let (shown, lead) =
            (self.world.world_pose(id)?, self.input.pick(&[Lead::Latest, Lead::Sprite, Lead::World]));
        self.pull();
        let at = self.sprites.iter().position(|sprite| sprite.0 == id).unwrap_or_else(|| {
            self.sprites.push((id, self.bindings.bind(id, lead, shown)));
            self.sprites.len() - 1
        });
        match self.input.below(8) {
            6 => self.bindings.unbind(self.sprites.remove(at).1),
            7 => self.bindings.resize(&mut self.world, self.sprites[at].1, self.input.vector() / 4.0)?,
            _ => self.push()?,
        }
        self.pull();
        assert!(self.bindings.pull(&self.world).is_empty(), "a sprite is still behind");
        Ok(())
    }

    fn push(&mut self) -> Result<()> {
        let mut changes = Vec::new();
        for (id, key) in self.sprites.clone() {
            let (to, written) = (pose_at(self.world.world_pose(id)?, self.motion(), 0.5), self.input.byte());
            changes.push(SpriteChange {
                key,
                x: (written & 1 == 0).then_some(to.position().x),
                y: (written & 2 == 0).then_some(to.position().y),
                angle: (written & 4 == 0).then_some(to.angle()),
                rounding: f64::from(written >> 3 & 1),
                arrival: self.input.pick(&[
                    Arrival::Unknown,
                    Arrival::Unknown,
                    Arrival::Jump,
                    Arrival::Teleport,
                ]),
            });
        }
        if *IS_TRACED {
            eprintln!("push{:?}", (&self.sprites, &changes));
        }
        let outcome = self.bindings.push(&mut self.world, &changes);
        // A push is several moves, and promises to change nothing only for a bad pose.
        if outcome.as_ref().is_err_and(|error| error.argument() != "sprite") {
            self.keep_changes();
        }
        outcome
    }

    fn pull(&mut self) {
        let changes = self.bindings.pull(&self.world);
        for change in &changes {
            let at = self.sprites.iter().position(|sprite| sprite.1 == change.key).unwrap();
            match self.world.alive(self.sprites[at].0) {
                true => assert_eq!(
                    (change.pose, change.is_gone),
                    (self.world.world_pose(self.sprites[at].0).ok(), false)
                ),
                false => assert!(change.is_gone, "{change:?}"),
            }
        }
        self.sprites.retain(|sprite| self.world.alive(sprite.0));
        self.note(changes);
    }
}
