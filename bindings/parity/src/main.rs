//! Plays `scenes.txt` in Rust.

use std::collections::HashMap;
use std::error::Error;
use std::{env, fs};

use hitkit::{
    BakeAs, ColliderDef, ColliderId, Mask, MoveOptions, Platformer, Shape, Snapshot, TileKind, Vec2, World,
};

const FIXTURE: &[u8] = include_bytes!("../../../crates/hitkit/tests/saving/world-v1.hitkit");

#[derive(Default)]
struct Player<'a> {
    shapes: HashMap<&'a str, Shape>,
    colliders: HashMap<&'a str, ColliderId>,
    world: World,
    saved: Option<Snapshot>,
    frame: Vec<&'a str>,
    events: usize,
    /// The start of the paths to save to, and perhaps of those to go on from.
    paths: Vec<String>,
    sends: usize,
}

fn points(numbers: &[f64]) -> Vec<Vec2> {
    numbers.as_chunks().0.iter().map(|&[x, y]| Vec2::new(x, y)).collect()
}

impl<'a> Player<'a> {
    fn make_shape(&self, verb: &str, names: &[&str], n: &[f64]) -> hitkit::Result<Option<Shape>> {
        let (p, from) = (points(n), |index: usize| &self.shapes[names[index]]);
        Ok(Some(match verb {
            "circle" => Shape::circle(n[0])?,
            "rect" => Shape::rect(n[0], n[1])?,
            "rounded_rect" => Shape::rounded_rect(n[0], n[1], n[2])?,
            "ellipse" => Shape::ellipse(n[0], n[1])?,
            "sector" => Shape::sector(n[0], n[1], n[2])?,
            "capsule" => Shape::capsule(p[0], p[1], n[4])?,
            "segment" => Shape::segment(p[0], p[1])?,
            "polyline" => Shape::polyline(p)?,
            "polygon" => Shape::polygon(p)?,
            "holed" => Shape::polygon_with_holes(p[..4].to_vec(), [p[4..].to_vec()])?,
            "compound" => Shape::compound([from(1).clone(), from(2).clone()])?,
            "tiles" => {
                let cells: Vec<u32> = n[2..].iter().map(|&cell| cell as u32).collect();
                let kinds = [(2, TileKind::shaped(from(1))), (3, TileKind::full().one_way((0.0, -1.0)))];
                Shape::tiles(&cells.chunks(n[1] as usize).collect::<Vec<_>>(), (n[0], n[0]), &kinds)?
            }
            "pixels" => Shape::pixels(&Mask::from_shape(from(1), (0.0, 0.0), n[0] as u32, n[1] as u32)?),
            "baked" => from(1).mask().expect("pixels").bake(BakeAs::Polygon, n[0])?.shape().clone(),
            "translated" => from(1).translated(n[0], n[1])?,
            "scaled" => from(1).scaled(n[0], n[1])?,
            "centered" => from(1).centered(),
            _ => return Ok(None),
        }))
    }

    fn play(&mut self, line: &'a str) -> Result<(), Box<dyn Error>> {
        if let Some(rest) = line.strip_prefix("each ") {
            self.frame.push(rest);
            return Ok(());
        }
        let (words, numbers) = line.split_once(':').unwrap_or((line, ""));
        let words: Vec<&str> = words.split_whitespace().collect();
        let (verb, names) = (words[0], &words[1..]);
        let n = numbers.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        if let Some(shape) = self.make_shape(verb, names, &n)? {
            self.shapes.insert(names[0], shape);
            return Ok(());
        }
        let (world, it, shape) = (&mut self.world, || self.colliders[names[0]], || &self.shapes[names[1]]);
        let turn = n.get(2).copied().unwrap_or(0.0);
        match verb {
            "scene" => {
                (self.world, self.frame, self.events) = Default::default();
                println!("{}", names[0]);
            }
            "static" | "solid" | "trigger" | "body" => {
                let def = match verb {
                    "trigger" => ColliderDef::trigger(),
                    "body" => ColliderDef::solid().velocity((n[3], n[4])).restitution(n[5]).friction(0.2),
                    _ => ColliderDef::solid().is_static(verb == "static"),
                };
                let collider = world.add(shape(), (n[0], n[1], n[2]), def)?;
                self.colliders.insert(names[0], collider);
            }
            "shells" => {
                let xy: Vec<f64> =
                    (0..n[0] as u32).flat_map(|i| [n[1] + n[3] * f64::from(i), n[2]]).collect();
                let def = ColliderDef::damage().layer(names[0]).velocity((n[4], n[5])).max_hits(2);
                world.add_many(&[shape().clone()], &xy, def)?;
            }
            "blade" => {
                world.add(
                    shape(),
                    (n[0], n[1], n[2]),
                    ColliderDef::damage().parent(it()).angular_velocity(9.0),
                )?;
            }
            "spin" => world.set_angular_velocity(it(), n[0])?,
            "move_to" => world.move_and_turn_to(it(), (n[0], n[1]), turn)?,
            "gravity" => world.set_gravity((n[0], n[1]))?,
            "turn" => world.set_angle(it(), world.angle(it())? + n[0])?,
            "move" => drop(world.move_by(it(), (n[0], n[1], turn))?),
            "walk" => drop(world.move_with(it(), (n[0], n[1]), Platformer::new().snap(4.0).step(3.0))?),
            "push" => {
                let options = MoveOptions::from(Platformer::new().snap(4.0)).push(true).corner(2.0);
                world.move_with(it(), (n[0], n[1]), options)?;
            }
            "convey" => world.set_surface_velocity(it(), (n[0], n[1]))?,
            "ignore" => {
                world.set_ignores(it(), world.collider(n[0] as usize).ok_or("no such collider")?, true)?
            }
            "move_solid" => drop(world.move_solid(it(), (n[0], n[1], turn))?),
            "carve" => drop(world.carve(it(), shape(), (n[0], n[1], n[2]))?),
            "paint" => drop(world.paint(it(), shape(), (n[0], n[1], n[2]))?),
            "set_tile" => world.set_tile(it(), n[0] as u32, n[1] as u32, n[2] as u32)?,
            "save" => self.saved = Some(world.snapshot()),
            "send" => {
                self.sends += 1;
                fs::write(format!("{}{}", self.paths[0], self.sends), world.to_anonymous_bytes())?;
                if let Some(received) = self.paths.get(1) {
                    *world = World::from_bytes(&fs::read(format!("{received}{}", self.sends))?)?;
                    self.colliders.values_mut().for_each(|collider| *collider = world.find(collider.id()));
                }
            }
            "open" => {
                *world = World::from_bytes(FIXTURE)?;
                assert!(world.to_bytes() == FIXTURE, "the fixture is not saved as it was read");
            }
            "restore" => world.restore(self.saved.as_ref().ok_or("nothing is saved")?)?,
            "step" => self.events += world.step(n[0])?.len(),
            "run" => {
                for line in self.frame.repeat(n[0] as usize) {
                    self.play(line)?;
                }
                println!("{} events, {}", self.events, self.world.state_hash());
            }
            _ => return Err(format!("there is no verb {verb:?}").into()),
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut player = Player { paths: env::args().skip(1).collect(), ..Player::default() };
    let mut lines =
        include_str!("../scenes.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.try_for_each(|line| player.play(line))
}
