//! Collision on its own thread. Commands go in and events come out through bounded queues, so neither side can
//! run away from the other, and dropping the sender stops the thread.
//!
//! Run it with `cargo run --example background`.

use std::error::Error;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use hitkit::{ColliderDef, Event, EventKind, Shape, Vec2, World};

enum Command {
    Fire { from: Vec2, velocity: Vec2 },
    Step { dt: f64 },
}

/// Owns the world until the game hangs up, and then gives it back.
fn serve(
    mut world: World,
    commands: &Receiver<Command>,
    frames: &SyncSender<Vec<Event>>,
) -> hitkit::Result<World> {
    let bullet = Shape::circle(2.0)?;
    for command in commands {
        match command {
            Command::Fire { from, velocity } => {
                world.add(&bullet, from, ColliderDef::damage().velocity(velocity).max_hits(1))?;
            }
            Command::Step { dt } => {
                if frames.send(world.step(dt)?).is_err() {
                    break;
                }
            }
        }
    }
    Ok(world)
}

/// Fires a shot a frame at a wall. Gives the hits, and the bullets still in the air at the end.
fn play(frame_count: u32) -> Result<(usize, usize), Box<dyn Error>> {
    let mut world = World::new();
    world.add(&Shape::rect(1.0, 400.0)?, (500.0, -200.0), ColliderDef::solid().is_static(true))?;
    let ((commands, inbox), (outbox, frames)) = (sync_channel(256), sync_channel(2));
    let worker = thread::spawn(move || serve(world, &inbox, &outbox));

    let count_hits = |events: Vec<Event>| events.iter().filter(|event| event.kind == EventKind::Hit).count();
    let mut hits = 0;
    for frame in 0..frame_count {
        commands.send(Command::Fire { from: Vec2::ZERO, velocity: Vec2::new(6000.0, f64::from(frame)) })?;
        commands.send(Command::Step { dt: 1.0 / 60.0 })?;
        // The game draws here, while that step runs, and then reads the events of the step before.
        if frame > 0 {
            hits += count_hits(frames.recv()?);
        }
    }

    drop(commands);
    hits += frames.iter().map(count_hits).sum::<usize>();
    let world = worker.join().map_err(|_| "the collision thread panicked")??;
    Ok((hits, world.len() - 1))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (hits, in_flight) = play(600)?;
    println!("600 shots: {hits} hits, {in_flight} still in the air");
    Ok(())
}

#[test]
fn every_shot_is_accounted_for_after_a_clean_stop() {
    assert_eq!(play(600).unwrap(), (596, 4));
}
