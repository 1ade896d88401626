//! The calls with which another engine's objects are tied to a world.

use hitkit::{Camera, ColliderDef, ErrorKind, EventKind, Rect, Result, Shape, Vec2, World, rect_pairs};

#[test]
fn rect_pairs_agree_with_testing_every_pair() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    for (count_a, count_b) in [(0, 20), (3, 200), (200, 3), (300, 90), (90, 300)] {
        let mut number = |range| f64::from(random.i32(range));
        let mut rect = |_| Rect::new(number(-99..99), number(-99..99), number(-9..40), number(-9..40));
        let rects: Vec<_> = (0..count_a + count_b).map(&mut rect).collect();
        let (a, b) = rects.split_at(count_a);
        let expected: Vec<_> = (0..count_a).flat_map(|i| a[i].all_hits(b).map(move |j| (i, j))).collect();
        assert_eq!(expected.is_empty(), a.is_empty());
        assert_eq!(rect_pairs(a, b)?, expected);
    }
    Ok(())
}

#[test]
fn rect_pairs_name_a_rect_that_is_not_finite() {
    let error = rect_pairs(&[], &[Rect::default(), Rect::new(f64::NAN, 0.0, 1.0, 1.0)]).unwrap_err();
    assert!(error.to_string().starts_with("b[1] must be finite"), "{error}");
}

#[test]
fn colliders_moved_together_meet_by_their_relative_motion() -> Result<()> {
    let (mut world, dot) = (World::new(), Shape::circle(2.0)?);
    let shot = world.add(&dot, (0.0, 0.0), ColliderDef::damage())?;
    let runner = world.add(&dot, (10.0, 0.0), ColliderDef::solid())?;
    let at = |x| Vec2::new(x, 0.0);

    world.move_each_to(&[(shot, at(100.0)), (runner, at(110.0))])?;
    assert_eq!(world.step(0.0)?, []);
    world.move_each_to(&[(runner, at(0.0)), (shot, at(200.0))])?;
    assert_eq!(world.step(0.0)?[0].kind, EventKind::Hit);

    let error = world.move_each_to(&[(shot, at(1.0)), (runner, at(2.0)), (shot, at(3.0))]).unwrap_err();
    assert_eq!((error.kind(), world.position(runner)?), (ErrorKind::Invalid, at(0.0)));
    Ok(())
}

#[test]
fn a_removed_collider_is_found_by_its_index_and_in_waiting_events() -> Result<()> {
    let (mut world, dot) = (World::new(), Shape::circle(2.0)?);
    world.add(&dot, (0.0, 0.0), ColliderDef::trigger())?;
    let guest = world.add(&dot, (0.0, 0.0), ColliderDef::solid())?;
    assert!(world.shape(guest)?.ptr_eq(&dot) && !dot.ptr_eq(&Shape::circle(2.0)?));
    world.step(0.0)?;
    world.remove(guest)?;

    assert_eq!((world.collider(guest.index()), world.collider(2)), (Some(guest), None));
    let waiting: Vec<_> = world.waiting_events().copied().collect();
    assert_eq!((waiting[0].kind, waiting[0].b), (EventKind::Exit, guest));
    assert_eq!((world.step(0.0)?, world.waiting_events().len()), (waiting, 0));
    Ok(())
}

#[test]
fn a_camera_can_be_checked_before_it_draws() {
    let camera = Camera::new(8.0, 6.0);
    assert_eq!(camera.checked(), Ok(camera));
    assert_eq!(camera.zoom(0.0).checked().unwrap_err().argument(), "zoom");
}
