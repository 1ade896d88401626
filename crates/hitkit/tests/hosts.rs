//! The calls with which another engine's objects are tied to a world.

use hitkit::{
    Camera, ColliderDef, ColliderId, ErrorKind, EventKind, Rect, Result, Shape, Vec2, World, rect_pairs,
};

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

/// A parent, its child and that child's own, whose slots are in this order or the opposite.
fn three_generations(world: &mut World, is_reversed: bool) -> Result<[ColliderId; 3]> {
    let dot = Shape::circle(1.0)?;
    if is_reversed {
        let fillers = world.add_many(std::slice::from_ref(&dot), &[0.0; 6], ColliderDef::solid())?;
        world.remove_many(&fillers)?;
    }
    let parent = world.add(&dot, Vec2::ZERO, ColliderDef::solid())?;
    let child = world.add(&dot, Vec2::ZERO, ColliderDef::solid().parent(parent))?;
    let grandchild = world.add(&dot, Vec2::ZERO, ColliderDef::solid().parent(child))?;
    assert_eq!(child < parent, is_reversed);
    Ok([parent, child, grandchild])
}

#[test]
fn a_parent_and_its_child_that_move_at_once_are_swept_by_both_motions() -> Result<()> {
    for is_reversed in [false, true] {
        let mut world = World::new();
        let [parent, child, grandchild] = three_generations(&mut world, is_reversed)?;
        world.add(&Shape::circle(1.0)?, (50.0, 50.0), ColliderDef::trigger())?;
        let moves = [(parent, Vec2::new(100.0, 0.0)), (child, Vec2::new(0.0, 100.0))];

        world.set_max_results(0);
        let before = world.state_hash();
        assert!(world.move_each_to(&moves).is_err());
        assert_eq!(world.state_hash(), before);

        world.set_max_results(100);
        world.move_each_to(&moves)?;
        let events = world.step(0.0)?;
        let mut entered: Vec<_> =
            events.iter().filter(|it| it.kind == EventKind::Enter).map(|it| it.b).collect();
        entered.sort_by_key(|&collider| collider != child);
        assert_eq!((entered, events.len()), (vec![child, grandchild], 4));
    }
    Ok(())
}

#[test]
fn f32_pairs_are_positions_poses_and_motions() -> Result<()> {
    let (mut world, corners) = (World::new(), [(0f32, 0f32), (8.0, 0.0), (0.0, 8.0)]);
    let hero = world.add(&Shape::polygon(corners.iter())?, (1f32, 2f32, 0.5f32), ColliderDef::solid())?;
    world.move_by(hero, [0.5f32, 0.0])?;
    let moved = world.move_by(hero, (0f32, 0.25f32, 0.25f32))?;
    assert_eq!((moved.position, moved.angle), (Vec2::new(1.5, 2.25), 0.75));
    Ok(())
}

#[test]
fn plain_numbers_are_still_f64() {
    assert_eq!((Vec2::from((0.1, 0.7)), Vec2::from([0.1, 0.7])), (Vec2::new(0.1, 0.7), Vec2::new(0.1, 0.7)));
}

#[test]
fn a_velocity_is_a_vector_or_an_option() -> Result<()> {
    let mut world = World::new();
    let ball = world.add(&Shape::circle(2.0)?, (0.0, 0.0), ColliderDef::solid())?;
    world.set_velocity(ball, (1f32, 2f32))?;
    assert_eq!(world.velocity(ball)?, Some(Vec2::new(1.0, 2.0)));
    world.set_velocity(ball, Some((3.0, 4.0).into()))?;
    assert_eq!(world.velocity(ball)?, Some(Vec2::new(3.0, 4.0)));
    world.set_velocity(ball, None)?;
    assert_eq!(world.velocity(ball)?, None);
    Ok(())
}

#[cfg(feature = "glam")]
#[test]
fn glam_vectors_go_in_and_come_out() -> Result<()> {
    macro_rules! check {
        ($($glam:ident)*) => {$({
            let mut world = World::new();
            let ball = world.add(&Shape::circle(2.0)?, $glam::vec2(1.0, 2.0), ColliderDef::solid())?;
            world.set_velocity(ball, $glam::dvec2(0.1, 0.0))?;
            let moved = world.move_by(ball, $glam::Vec2::X)?;
            assert_eq!($glam::Vec2::from(moved.position), $glam::vec2(2.0, 2.0));
            assert_eq!(world.velocity(ball)?.map($glam::DVec2::from), Some($glam::dvec2(0.1, 0.0)));
        })*};
    }
    check!(glam027 glam032 glam034);
    Ok(())
}
