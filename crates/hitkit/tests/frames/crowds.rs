//! Worlds large enough for every quick path, against sort and sweep with one move at a time.

use hitkit::{BroadPhase, ColliderDef, Shape, World};

use crate::{add, scatter};

/// The pairs of a few frames, by index. There are enough circles to be shared among threads.
fn play(broad_phase: BroadPhase, in_bulk: bool) -> Vec<Vec<(usize, usize)>> {
    const SIDE: f64 = 5000.0;
    let mut world = World::with_broad_phase(broad_phase).unwrap();
    let swarm = add(&mut world, Shape::circle(4.0), &scatter(1, 40_000, SIDE), ColliderDef::solid());
    add(&mut world, Shape::circle(400.0), &scatter(2, 3, SIDE), ColliderDef::solid());
    add(&mut world, Shape::rect(60.0, 9.0), &scatter(3, 700, SIDE), ColliderDef::damage());
    add(&mut world, Shape::rect(7.0, 5.0), &scatter(4, 45_000, SIDE), ColliderDef::solid().is_static(true));
    let frame = |frame: u64| {
        match frame {
            1 => world.set_enabled(swarm[17], false).unwrap(),
            2 => assert!(world.remove(swarm[9000]).unwrap()),
            3 => {
                _ = world
                    .add(&Shape::circle(30.0).unwrap(), (9.0, 0.0), ColliderDef::trigger().parent(swarm[5]))
                    .unwrap()
            }
            _ => {}
        }
        let xy = scatter(10 + frame, swarm.len(), SIDE);
        if in_bulk {
            world.set_positions(&swarm, &xy).unwrap();
        } else {
            for (&member, &at) in swarm.iter().zip(xy.as_chunks::<2>().0) {
                assert_eq!(world.set_position(member, at).is_ok(), world.alive(member));
            }
        }
        assert_eq!(world.position(swarm[17]).unwrap().x, xy[34]);
        world.pairs().unwrap().iter().map(|(a, b)| (a.index(), b.index())).collect()
    };
    (0..4).map(frame).collect()
}

#[test]
fn a_crowd_moved_in_bulk_has_the_same_pairs() {
    let expected = play(BroadPhase::SortAndSweep, false);
    assert!(expected.iter().all(|pairs| pairs.len() > 20_000 && pairs.is_sorted()));
    assert!(play(BroadPhase::Auto, true) == expected);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_finds_the_same_pairs() {
    let on = |threads: usize, broad_phase: BroadPhase| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| play(broad_phase, true))
    };
    let expected = on(1, BroadPhase::Auto);
    for threads in [2, 3, 11] {
        assert!(on(threads, BroadPhase::Auto) == expected, "{threads} threads");
    }
    assert!(on(3, BroadPhase::Grid(16.0)) == expected);
}
