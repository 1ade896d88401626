// A small platformer to copy. Arrows run, Space jumps, Down drops through a plank, F3 shows the colliders.

use hitkit::{Camera, Clock, ColliderDef, ColliderId, DrawList, EventKind, MoveOptions, Overlay, Platformer};
use hitkit::{Primitive, Result, Shape, TileKind, World};
use macroquad::prelude::*;

/// `#` is rock, `/` a ramp, `=` a plank, `o` a coin, `x` a crate, `L` the lift and `@` the hero.
const LEVEL: [&str; 12] = [
    "####################",
    "#                  #",
    "#                  #",
    "#   o    o    o    #",
    "#  ===  ===  ###   #",
    "#                  #",
    "#      o           #",
    "#     ===          #",
    "#            o     #",
    "#          /###    #",
    "# @ x     /####  L #",
    "####################",
];
const TILE: f32 = 40.0;
const GRAVITY: f32 = 1800.0;
const RUN: f32 = 240.0;
const JUMP: f32 = 740.0;

#[derive(Clone, Copy, Default)]
struct Input {
    run: f32,
    jump: bool,
    drop: bool,
}

struct Game {
    world: World,
    hero: ColliderId,
    lift: ColliderId,
    /// All that is drawn, with its colour.
    things: Vec<(ColliderId, Color)>,
    velocity: Vec2,
    on_floor: bool,
    time: f32,
    coins: usize,
}

/// The top-left corner of each cell that has this letter.
fn cells(letter: char) -> impl Iterator<Item = Vec2> {
    LEVEL.iter().enumerate().flat_map(move |(y, row)| {
        row.match_indices(letter).map(move |(x, _)| vec2(x as f32, y as f32) * TILE)
    })
}

impl Game {
    fn new() -> Result<Self> {
        let (mut world, wall) = (World::new(), ColliderDef::solid().is_static(true));
        world.set_gravity((0.0, GRAVITY))?;

        let ramp = TileKind::shaped(&Shape::polygon([(0.0, TILE), (TILE, 0.0), (TILE, TILE)])?);
        let plank = TileKind::shaped(&Shape::rect(TILE.into(), 8.0)?).one_way((0.0, -1.0));
        let number = |letter| "#/=".find(letter).map_or(0, |index| index as u32 + 1);
        let rows = LEVEL.map(|row| row.chars().map(number).collect::<Vec<_>>());
        world.add(&Shape::tiles(&rows, (TILE, TILE), &[(2, ramp), (3, plank)])?, Vec2::ZERO, wall)?;

        let mut things = Vec::new();
        let mut spawn = |letter, shape: Shape, def, color| -> Result<Vec<ColliderId>> {
            let (shape, middle) = (shape.centered(), Vec2::splat(TILE / 2.0));
            let added = cells(letter).map(|at| world.add(&shape, at + middle, def));
            let added = added.collect::<Result<Vec<_>>>()?;
            things.extend(added.iter().map(|&collider| (collider, color)));
            Ok(added)
        };
        // A solid with a velocity is a body: it falls, and can be pushed.
        spawn('x', Shape::rect(36.0, 36.0)?, ColliderDef::solid().velocity(Vec2::ZERO).friction(0.8), BROWN)?;
        let coins = spawn('o', Shape::circle(9.0)?, ColliderDef::trigger(), GOLD)?.len();
        let lift = spawn('L', Shape::rect(100.0, 10.0)?, wall.one_way((0.0, -1.0)), SKYBLUE)?[0];
        let hero = spawn('@', Shape::rect(22.0, 34.0)?, ColliderDef::solid(), PINK)?[0];
        Ok(Self { world, hero, lift, things, velocity: Vec2::ZERO, on_floor: false, time: 0.0, coins })
    }

    fn step(&mut self, input: Input, dt: f32) -> Result<()> {
        self.time += dt;
        self.world.move_solid(self.lift, (0.0, -110.0 * (self.time * 0.75).sin() * dt))?;

        let fall = if input.jump && self.on_floor { -JUMP } else { self.velocity.y + GRAVITY * dt };
        let (velocity, rules) = (vec2(input.run * RUN, fall), Platformer::new().snap(6.0));
        let options = MoveOptions::new().platformer(rules).drop(input.drop).push(true);
        let moved = self.world.move_with(self.hero, velocity * dt, options)?;
        (self.velocity, self.on_floor) = (moved.slide(velocity).into(), moved.on_floor);

        for event in self.world.step(dt.into())? {
            if event.kind == EventKind::Enter && event.b == self.hero {
                self.world.remove(event.a)?;
                self.things.retain(|&(thing, _)| thing != event.a);
                self.coins -= 1;
            }
        }
        Ok(())
    }

    fn draw(&self) -> Result<()> {
        clear_background(Color::from_hex(0x1b2033));
        cells('#').for_each(|at| draw_rectangle(at.x, at.y, TILE, TILE, DARKGRAY));
        cells('=').for_each(|at| draw_rectangle(at.x, at.y, TILE, 8.0, BEIGE));
        for at in cells('/') {
            draw_triangle(at + vec2(0.0, TILE), at + vec2(TILE, 0.0), at + TILE, DARKGRAY);
        }
        for &(thing, color) in &self.things {
            let bounds = self.world.bounds(thing)?;
            let (at, size) = (Vec2::from(bounds.position()), Vec2::from(bounds.size()));
            match self.world.role(thing)? {
                hitkit::Role::Trigger => {
                    draw_circle(at.x + size.x / 2.0, at.y + size.y / 2.0, size.x / 2.0, color)
                }
                _ => draw_rectangle(at.x, at.y, size.x, size.y, color),
            }
        }
        let score = if self.coins == 0 { "You win!".into() } else { format!("Coins left: {}", self.coins) };
        draw_text(&score, 48.0, 28.0, 28.0, WHITE);
        draw_text("Arrows run, Space jumps, Down drops, F3 shows colliders", 48.0, 466.0, 22.0, WHITE);
        Ok(())
    }
}

/// Paints the overlay, which comes as a few kinds of primitive in screen pixels.
fn paint(list: &DrawList) {
    let rgba = |color: hitkit::Color| Color::from(<[u8; 4]>::from(color));
    for primitive in list.iter() {
        match primitive {
            Primitive::Rect { rect, color } => {
                let (at, size) = (Vec2::from(rect.position()), Vec2::from(rect.size()));
                draw_rectangle(at.x, at.y, size.x, size.y, rgba(color));
            }
            Primitive::Polygon { points, color } => {
                let point = |index: usize| DVec2::from(points[index]).as_vec2();
                (2..points.len()).for_each(|i| draw_triangle(point(0), point(i - 1), point(i), rgba(color)));
            }
            Primitive::Disc { center, radius, color } => {
                draw_circle(center.x as f32, center.y as f32, radius as f32, rgba(color));
            }
            Primitive::Ring { center, radius, width, color } => {
                let inner = (radius - width / 2.0) as f32;
                draw_circle_lines(center.x as f32, center.y as f32, inner, width as f32, rgba(color));
            }
            Primitive::Line { from, to, width, color } => {
                draw_line(from.x as f32, from.y as f32, to.x as f32, to.y as f32, width as f32, rgba(color));
            }
            _ => {}
        }
    }
}

fn window() -> Conf {
    Conf { window_title: "hitkit starter".into(), window_width: 800, window_height: 480, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<()> {
    let (mut game, mut clock, mut input) = (Game::new()?, Clock::new(120.0)?, Input::default());
    let (mut overlay, mut list) = (Overlay::new(), DrawList::new());
    while !is_key_pressed(KeyCode::Escape) {
        let elapsed = get_frame_time().into();
        input.run = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        // A frame may have no step, so a press is kept until one has seen it.
        input.jump |= is_key_pressed(KeyCode::Space);
        input.drop |= is_key_pressed(KeyCode::Down);
        for _ in 0..clock.advance(elapsed)? {
            game.step(input, clock.dt() as f32)?;
            (input.jump, input.drop) = (false, false);
        }

        if is_key_pressed(KeyCode::F3) {
            overlay.toggle();
        }
        game.draw()?;
        list.clear();
        let camera = Camera::new(screen_width().into(), screen_height().into());
        overlay.draw(&game.world, &camera, elapsed, &mut list)?;
        paint(&list);
        next_frame().await;
    }
    Ok(())
}
