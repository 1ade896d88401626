//! A world with no model, and what must hold after every call.

use std::collections::BTreeSet;
use std::fmt::Debug;

use hitkit::limits::MAX_COORDINATE;
use hitkit::{
    Anchor, Batch, Bindings, ColliderDef, ColliderId, Event, Mask, Pose, Result, Shape, TileKind, Vec2,
    World, contact,
};
use hitkit_fuzz::input::Input;
use hitkit_fuzz::{IS_TRACED, call};

pub const LAYERS: [&str; 3] = ["default", "shot", "loot"];

/// In pixels. Shapes that overlap by less may be taken to touch.
pub const MARGIN: f64 = 1e-3;

/// A [`hitkit::Motion`] whose parts can be read.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub shift: Vec2,
    pub turn: f64,
}

impl From<Motion> for hitkit::Motion {
    fn from(motion: Motion) -> Self {
        Self::new(motion.shift).turn(motion.turn)
    }
}

pub struct Game<'a> {
    pub input: Input<'a>,
    pub world: World,
    /// Every handle that was given out, the stale ones too.
    pub handles: Vec<ColliderId>,
    pub batches: Vec<Batch>,
    pub bindings: Bindings,
    /// The colliders that are bound, with their keys.
    pub sprites: Vec<(ColliderId, usize)>,
    /// The world as it was before the last part of this call that could be refused, if the game is interrupted.
    before: Option<World>,
    hash_before: u64,
    /// The enters that have had no exit yet.
    inside: BTreeSet<(ColliderId, ColliderId)>,
    log: Vec<String>,
}

impl<'a> Game<'a> {
    pub fn new(mut input: Input<'a>, is_interrupted: bool) -> Self {
        let [has_layers, has_room] =
            input.pick(&[[false, false], [true, false], [false, true], [true, true]]);
        let mut world = if has_layers { World::with_layers(&LAYERS[1..]).unwrap() } else { World::new() };
        world.set_gravity((0.0, input.pick(&[0.0, 100.0, 900.0]))).unwrap();
        world.set_top_down(input.one_in(5));
        if has_room {
            furnish(&mut world).unwrap();
        }
        let handles = world.colliders().collect();
        let (batches, bindings, sprites, inside, log) = Default::default();
        let before = is_interrupted.then(World::new);
        Self { input, world, handles, batches, bindings, sprites, before, hash_before: 0, inside, log }
    }

    pub fn call(&mut self) {
        self.keep_changes();
        let (choice, id) = (self.input.below(32), self.any());
        let outcome = match (choice, id) {
            (0..5, _) | (_, None) => self.add(),
            (5..10, _) => {
                let dt = self.input.pick(&[1.0 / 60.0, 0.25, 0.0, 1.0]);
                (0..self.input.pick(&[1, 1, 1, 4])).try_for_each(|_| self.step(dt).map(drop))
            }
            (10, _) => self.set_rules(),
            (11..16, Some(id)) => self.edit(id),
            (16 | 17, Some(id)) => self.move_many(id),
            (18 | 19, Some(id)) => self.follow_sprites(id),
            (20..24, Some(id)) => self.walk(id),
            (24 | 25, Some(id)) => self.move_solid(id),
            (26, Some(id)) => self.swing(id),
            (_, Some(id)) => self.ask(id).map(|()| self.check_unchanged("it was only asked")),
        };
        if let Err(error) = outcome {
            self.check_unchanged(&error.to_string());
            self.record(error.to_string());
        }
        for id in self.world.colliders() {
            let (pose, velocity) = (self.world.world_pose(id).unwrap(), self.world.velocity(id).unwrap());
            assert!(pose.position().is_finite() && pose.angle().is_finite(), "{id:?} is at {pose:?}");
            assert!(is_in_range(self.world.position(id).unwrap()), "{id:?} is out of range");
            assert!(velocity.is_none_or(|velocity| velocity.is_finite()), "{id:?} goes at {velocity:?}");
        }
        self.interrupt();
        self.record(self.world.state_hash().to_string());
    }

    /// What has been done so far stays, even if the rest of the call is refused.
    pub fn keep_changes(&mut self) {
        self.hash_before = self.world.state_hash().into();
        self.before.iter_mut().for_each(|before| *before = self.world.clone());
    }

    /// An interrupted game goes on from its copy, so a change that the hash leaves out shows later.
    pub fn check_unchanged(&mut self, why: &str) {
        assert_eq!(u64::from(self.world.state_hash()), self.hash_before, "the world changed, though {why}");
        self.before.iter().for_each(|before| self.world = before.clone());
    }

    fn interrupt(&mut self) {
        let choice = self.input.below(8);
        // A saved world does not hold how sprites last moved, so a game that loads one binds them anew.
        if choice == 1 {
            (self.bindings, self.sprites) = Default::default();
        }
        match (choice, self.before.is_some()) {
            (1 | 2, true) if self.sprites.is_empty() => {
                let bytes = self.world.to_bytes();
                self.show("save and load");
                self.world = World::from_bytes(&bytes).unwrap();
            }
            (3, true) => {
                self.show("step and roll back");
                let snapshot = self.world.snapshot();
                _ = self.world.step(0.1);
                self.world.restore(&snapshot).unwrap();
            }
            _ => {}
        }
    }

    /// Removes everything, which must end every overlap.
    pub fn finish(mut self) -> Vec<String> {
        self.world.set_max_results(usize::MAX);
        self.handles.iter().for_each(|&id| _ = self.world.remove(id).unwrap());
        self.step(0.0).unwrap();
        assert!(self.inside.is_empty(), "no exit for {:?}", self.inside);
        self.log
    }

    pub fn step(&mut self, dt: f64) -> Result<Vec<Event>> {
        let events = call!(self.step(dt));
        self.note(&events);
        hitkit_fuzz::events::check(&events, &mut self.inside);
        self.keep_changes();
        Ok(events)
    }

    /// Records an answer, whose every number must be finite.
    pub fn note(&mut self, answer: impl Debug) {
        let answer = format!("{answer:?}");
        assert!(!answer.contains("NaN") && !answer.contains("inf"), "{answer}");
        self.record(answer);
    }

    fn record(&mut self, answer: String) {
        self.show(&answer);
        self.log.push(answer);
    }

    fn show(&self, text: &str) {
        if *IS_TRACED {
            eprintln!("    {text}");
        }
    }

    /// A child may hang over the edge of the coordinates, where the world-free functions refuse it.
    pub fn is_in_range(&self) -> bool {
        self.world.colliders().all(|id| is_in_range(self.world.world_pose(id).unwrap().position()))
    }

    pub fn any(&mut self) -> Option<ColliderId> {
        self.handles.get(self.input.below(self.handles.len().max(1))).copied()
    }

    pub fn turn(&mut self) -> f64 {
        match self.input.byte() {
            255 => self.input.pick(&[1e-9, 40.0, 1001.0, f64::NAN]),
            128.. => f64::from(self.input.byte() as i8) / 16.0,
            _ => self.input.pick(&[0.0, 0.0, 0.1, -0.5, std::f64::consts::FRAC_PI_2, -std::f64::consts::PI]),
        }
    }

    pub fn motion(&mut self) -> Motion {
        Motion { shift: self.input.vector(), turn: self.turn() }
    }

    pub fn shape(&mut self) -> Result<Shape> {
        let input = &mut self.input;
        let shape = match input.below(8) {
            5 => Shape::sector(input.pick(&[8.0, 30.0, 0.3]), input.number() / 8.0, input.number() / 8.0)?,
            6 => input.shape()?.anchored(input.pick(&[Anchor::Center, Anchor::MidBottom, Anchor::TopRight])),
            7 => {
                let belt = TileKind::full().surface_velocity(input.vector());
                let kinds = [(2, belt), (3, TileKind::full().one_way((0.0, -1.0)))];
                Shape::tiles(&[[0; 5]; 2].map(|row| row.map(|_| input.below(4) as u32)), (8.0, 8.0), &kinds)?
            }
            _ => input.shape()?,
        };
        if *IS_TRACED {
            eprintln!("{:?}", shape.outlines());
        }
        Ok(shape)
    }

    /// Whether it blocks from every side. Only the grids that are five tiles wide have one-way tiles.
    pub fn has_two_sides(&self, id: ColliderId) -> bool {
        let shape = self.world.shape(id).unwrap();
        self.world.one_way(id).unwrap().is_none() && shape.tile(4, 0).is_some() == shape.tile(5, 0).is_some()
    }

    /// How far a shape is inside a collider. Zero if it is not, or is out of range.
    pub fn depth_in(&self, id: ColliderId, shape: &Shape, pose: Pose) -> f64 {
        let found = contact(shape, pose, self.world.shape(id).unwrap(), self.world.world_pose(id).unwrap());
        found.ok().flatten().map_or(0.0, |found| found.depth)
    }
}

/// A hero, three crates and a plank, in a room with a pixel slope. Colliders that are placed by chance seldom rest on each other.
fn furnish(world: &mut World) -> Result<()> {
    let (wall, block) = (ColliderDef::solid().is_static(true), Shape::rect(8.0, 8.0)?);
    world.add(&block.centered(), (-20.0, 20.0), ColliderDef::solid())?;
    let crates = [-8.0, 16.0, 0.0, 16.0, -4.0, 8.0];
    world.add_many(&[block], &crates, ColliderDef::solid().velocity((0.0, 0.0)))?;
    world.add(&Shape::rect(24.0, 2.0)?.centered(), (-4.0, 25.0), wall)?;
    world.add(&Shape::pixels(&Mask::from_fn(24, 12, |x, y| x / 2 + y >= 12)?), (16.0, 12.0), wall)?;
    let rows = [[1, 0, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0, 1], [1, 1, 0, 0, 0, 1, 1], [1; 7]];
    world.add(&Shape::tiles(&rows, (16.0, 16.0), &[])?, (-48.0, -8.0), wall).map(drop)
}

fn is_in_range(position: Vec2) -> bool {
    position.x.abs().max(position.y.abs()) <= MAX_COORDINATE
}

/// Where a motion has taken a pose by a time.
pub fn pose_at(start: Pose, motion: Motion, time: f64) -> Pose {
    Pose::new(start.position() + motion.shift * time, start.angle() + motion.turn * time)
}
