//! The clock, and the helpers that need no world.

use hitkit::{Clock, World, exchange_impulses, reflect, separate, slide};

use crate::scene::*;

#[test]
fn reflecting_and_sliding_leave_alone_what_is_leaving() {
    assert_eq!(reflect((10.0, 5.0), UP, 0.8).unwrap(), v(10.0, -4.0));
    assert_eq!(reflect((0.0, -5.0), UP, 0.8).unwrap(), v(0.0, -5.0));
    assert_eq!(slide((10.0, 5.0), (0.0, -7.0)).unwrap(), v(10.0, 0.0));
    assert_eq!(reflect((1.0, 1.0), (0.0, 0.0), 1.0).unwrap_err().argument(), "normal");
}

#[test]
fn pushes_and_blows_are_shared_by_mass() {
    assert_eq!(separate(UP, 4.0, 1.0, 1.0).unwrap(), (v(0.0, -2.0), v(0.0, 2.0)));
    assert_eq!(separate(UP, 4.0, 1.0, f64::INFINITY).unwrap(), (v(0.0, -4.0), v(0.0, 0.0)));
    let exchange =
        |mass_b, restitution| exchange_impulses((0.0, 8.0), 1.0, (1.0, 0.0), mass_b, UP, restitution);
    assert_eq!(exchange(1.0, 1.0).unwrap(), (v(0.0, 0.0), v(1.0, 8.0)));
    assert_eq!(exchange(3.0, 0.0).unwrap(), (v(0.0, 2.0), v(1.0, 2.0)));
    assert_eq!(exchange(f64::NAN, 0.0).unwrap_err().argument(), "mass_b");
}

#[test]
fn the_clock_gives_the_same_steps_at_any_frame_rate() {
    for (rate, frames) in [(60.0, 60), (60.0, 144), (60.0, 7), (10.0, 60)] {
        let mut clock = Clock::new(rate).unwrap();
        let steps: Vec<u32> =
            (0..10 * frames).map(|_| clock.advance(1.0 / f64::from(frames)).unwrap()).collect();
        assert_eq!(f64::from(steps.iter().sum::<u32>()), 10.0 * rate);
        assert!(f64::from(frames) != rate || steps.iter().all(|&due| due == 1));
        assert!((0.0..1e-6).contains(&clock.alpha()));
    }
}

#[test]
fn the_clock_caps_its_catching_up() {
    let mut clock = Clock::new(64.0).unwrap().with_max_steps(5).unwrap();
    assert_eq!((clock.advance(100.0 + 1.0 / 256.0).unwrap(), clock.alpha()), (5, 0.25));
    assert_eq!(clock.advance(0.0).unwrap(), 0);
    assert_eq!(clock.advance(-1.0).unwrap_err().argument(), "elapsed");
    assert_eq!(Clock::new(0.0).unwrap_err().argument(), "rate");
}

#[test]
fn a_world_can_be_queried_from_many_threads() {
    let mut world = World::new();
    let batch = world
        .add_many(&[circle(3.0)], &(0..2000).map(f64::from).collect::<Vec<_>>(), Default::default())
        .unwrap();
    let counts = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| world.pairs().unwrap().len())).map(|thread| thread.join().unwrap())
    });
    assert_eq!(counts, [2 * batch.len() - 3; 4]);
}
