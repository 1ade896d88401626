//! A world that lives long, with colliders coming and going all the time.

use std::collections::VecDeque;

use allocation_counter::measure;
use hitkit::{ColliderDef, ColliderId, ErrorKind, Filter, Shape, World};

struct Game {
    world: World,
    living: VecDeque<ColliderId>,
    /// The first to be removed, whose slots have been reused ever since.
    ancient: Vec<ColliderId>,
    steps: u32,
}

impl Game {
    /// Gives the number of events.
    fn play(&mut self, steps: u32) -> usize {
        let (mut events, mut count) = (Vec::new(), 0);
        for step in self.steps..self.steps + steps {
            let (world, newest) = (&mut self.world, self.living.back().copied());
            let def = match (step % 5, newest.filter(|&id| world.alive(id))) {
                (0, _) => ColliderDef::damage().velocity((9.0, 0.0)).max_hits(1),
                (1, _) => ColliderDef::solid().velocity((6.0, 1.0)),
                (2, Some(body)) => ColliderDef::trigger().parent(body),
                (3, Some(owner)) => ColliderDef::damage().owner(owner),
                _ => ColliderDef::trigger().is_static(true),
            };
            // The scene wanders, so that nothing can be kept for each place that it has been.
            let at = (f64::from(step % 7), f64::from(step / 64 * 100));
            let added = world.add(&Shape::circle(2.0).unwrap(), at, def).unwrap();
            assert!(!self.living.contains(&added) && !self.ancient.contains(&added));
            self.living.push_back(added);
            if self.living.len() > 4 {
                let oldest = self.living.pop_front().unwrap();
                world.remove(oldest).unwrap();
                self.ancient.extend((step < 20).then_some(oldest));
            }
            if step % 16 == 0 {
                world.query_point(at, Filter::new()).unwrap();
                assert!(self.ancient.iter().all(|&id| !world.alive(id) && !world.remove(id).unwrap()));
            }
            world.step_into(1.0, &mut events).unwrap();
            count += events.len();
        }
        self.steps += steps;
        count
    }
}

#[test]
fn a_million_steps_of_adding_and_removing_keep_memory_flat_and_old_handles_dead() {
    let mut game = Game { world: World::new(), living: VecDeque::new(), ancient: Vec::new(), steps: 0 };
    let wall = Shape::rect(9.0, 1e7).unwrap();
    game.world.add(&wall, (14.0, -50.0), ColliderDef::solid().is_static(true)).unwrap();
    game.play(20_000);
    let mut events = 0;
    let counted = measure(|| events = game.play(1_000_000));
    assert!(events > 500_000, "only {events} events");
    assert!(counted.bytes_current < 4096 && counted.bytes_max < 1 << 16, "{counted:?}");

    assert!(game.living.iter().all(|id| id.index() < 16), "slots were not reused");
    for &id in &game.ancient {
        assert_eq!(game.world.position(id).unwrap_err().kind(), ErrorKind::Stale);
    }
}
