//! Plays the game with no window.

include!("../src/main.rs");

/// Holds an input until something is so, for at most twenty seconds.
fn play_until(game: &mut Game, input: Input, is_done: impl Fn(&Game, Vec2) -> bool) {
    let is_reached = (0..2400).any(|_| {
        game.step(input, 1.0 / 120.0).unwrap();
        is_done(game, game.world.position(game.hero).unwrap().into())
    });
    assert!(is_reached, "the hero is at {}", game.world.position(game.hero).unwrap());
}

fn run_to(game: &mut Game, x: f32) {
    let run = (x - game.world.position(game.hero).unwrap().x as f32).signum();
    play_until(game, Input { run, ..Input::default() }, |_, at| (at.x - x) * run >= 0.0);
}

fn land(game: &mut Game) {
    play_until(game, Input::default(), |game, _| game.on_floor);
}

fn jump_to(game: &mut Game, x: f32) {
    land(game);
    play_until(game, Input { jump: true, ..Input::default() }, |_, _| true);
    run_to(game, x);
    land(game);
}

#[test]
fn every_coin_can_be_reached() {
    let game = &mut Game::new().unwrap();
    jump_to(game, 260.0);
    run_to(game, 540.0);
    run_to(game, 470.0);
    jump_to(game, 350.0);
    run_to(game, 300.0);
    assert_eq!(game.coins, 3);

    run_to(game, 560.0);
    run_to(game, 700.0);
    play_until(game, Input::default(), |game, _| game.world.position(game.lift).unwrap().y > 415.0);
    jump_to(game, 701.0);
    play_until(game, Input::default(), |_, at| at.y < 150.0);
    jump_to(game, 560.0);
    run_to(game, 520.0);
    jump_to(game, 430.0);
    run_to(game, 320.0);
    jump_to(game, 230.0);
    run_to(game, 170.0);
    assert_eq!(game.coins, 0);

    play_until(game, Input { drop: true, ..Input::default() }, |_, at| at.y > 380.0);
}

#[test]
fn the_hero_pushes_the_crate() {
    let game = &mut Game::new().unwrap();
    run_to(game, 300.0);
    assert!(game.world.position(game.things[0].0).unwrap().x >= 329.0);
}
