//! Adding and changing colliders, and changing the world's rules.

use hitkit::{ColliderDef, ColliderId, Rect, Result, Role};
use hitkit_fuzz::call;

use crate::game::{Game, LAYERS};

impl Game<'_> {
    pub fn add(&mut self) -> Result<()> {
        let role = self.input.pick(&[Role::Solid, Role::Solid, Role::Solid, Role::Damage, Role::Trigger]);
        let is_static = self.input.one_in(3);
        let mut def = ColliderDef::new(role).is_static(is_static);
        for _ in 0..self.input.below(4) {
            def = match (self.input.below(12), self.any()) {
                (0, Some(parent)) => def.parent(parent),
                (1, Some(owner)) => def.owner(owner),
                (2, _) => def.layer(self.input.pick(&["shot", "loot", "misspelt"])),
                (3, _) => def.angular_velocity(self.turn()),
                (4, _) => def.surface_velocity(self.input.vector()),
                (5, _) if role == Role::Damage => def.max_hits(self.input.pick(&[1, 2])),
                (5, _) => def.one_way((0.0, -1.0)),
                (6, _) => def.restitution(self.input.pick(&[0.5, 1.0])),
                (7, _) => def.friction(0.5).mass(self.input.pick(&[1.0, 100.0, 0.01])),
                (8, _) => def.velocity((0.0, 0.0)),
                _ => def.velocity(self.input.vector() * 4.0),
            };
        }
        let (shape, pose) = (self.shape()?, self.input.pose());
        if self.input.one_in(6) && self.handles.len() < 12 {
            // More than 32 have an index. So many bodies would be slow.
            let most = if is_static { 34 } else { 4 };
            let (count, pitch) =
                (self.input.pick(&[3, 2, 3, 5, 6, most]), self.input.pick(&[8.0, 16.0, 48.0]));
            let xy: Vec<f64> = (0..count)
                .flat_map(|at| {
                    [
                        pose.position().x + f64::from(at % 6) * pitch,
                        pose.position().y + f64::from(at / 6) * 48.0,
                    ]
                })
                .collect();
            let batch = call!(self.add_many(std::slice::from_ref(&shape), &xy, def));
            self.handles.extend(batch.iter());
            self.batches.push(batch);
        } else {
            let id = call!(self.add(&shape, pose, def));
            self.handles.push(id);
        }
        Ok(())
    }

    pub fn set_rules(&mut self) -> Result<()> {
        let (vector, byte) = (self.input.vector(), self.input.byte());
        match self.input.below(6) {
            0 => call!(self.set_gravity(vector * 10.0)),
            1 => call!(self.set_up(vector)),
            2 => call!(self.set_substeps([2, 1, 3, 8, 0, 257][usize::from(byte) % 6])),
            3 => self.world.set_top_down(byte % 2 == 1),
            4 => self.world.set_max_results([1000, 2][usize::from(byte) % 2]),
            _ => {
                let (layer, others) =
                    (self.input.pick(&LAYERS), &["misspelt", "default", "shot"][usize::from(byte) % 4..]);
                call!(self.set_meets(layer, others));
            }
        }
        Ok(())
    }

    pub fn edit(&mut self, id: ColliderId) -> Result<()> {
        let (choice, is_on) = (self.input.below(14), !self.input.one_in(3));
        let (vector, other, turn) = (self.input.vector(), self.any().unwrap_or(id), self.turn());
        match choice {
            0 => _ = call!(self.remove(id)),
            1 => call!(self.set_enabled(id, is_on)),
            2 => call!(self.set_parent(id, is_on.then_some(other))),
            3 => call!(self.set_ignores(id, other, is_on)),
            4 => call!(self.set_one_way(id, is_on.then_some(vector))),
            5 => call!(self.set_surface_velocity(id, vector)),
            6 => call!(self.set_angular_velocity(id, turn)),
            7 => call!(self.set_velocity(id, is_on.then_some(vector * 4.0))),
            8 => call!(self.apply_force(id, vector * 100.0)),
            9 => call!(self.apply_impulse(id, vector * 4.0)),
            10 => call!(self.set_pose(id, (vector.x, vector.y, turn))),
            11 => {
                let shape = self.shape()?;
                call!(self.set_shape(id, &shape));
            }
            12 => {
                let (shape, pose) = (self.shape()?, self.world.world_pose(id)?.then(vector / 8.0));
                call!(self.carve(id, &shape, pose));
            }
            _ => {
                let count = |game: &Self| {
                    game.world.shape(id).map(|shape| shape.mask().map_or(0, |mask| mask.count()))
                };
                let region = Rect::from_corners(vector, self.input.vector());
                let (before, most) = (count(self)?, u64::from(self.input.byte()));
                let islands = call!(self.cut_loose(id, region, most));
                let cut = Vec::from_iter(islands.iter().map(|island| island.mask.count()));
                assert!(cut.iter().all(|&pixels| pixels <= most), "{cut:?} has more than {most}");
                assert_eq!(count(self)? + cut.iter().sum::<u64>(), before);
                self.note(cut);
            }
        }
        Ok(())
    }
}
