"""The tutorial's game, put together as its reader would, is played by the keyboard after each step.

A player is a generator: it looks at the game's names, and yields the keys to hold for a frame.
"""

import re
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from pygame import K_DOWN, K_LEFT, K_RIGHT, K_SPACE

ROOT = Path(__file__).parents[3]
STEPS = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.M | re.S)
FLOOR, TOP_PLANK = 352, 160
PATIENCE = 1500


@pytest.fixture
def play(monkeypatch):
    def play(steps, player):
        start, last_line = STEPS[0].rstrip().rsplit("\n", 1)
        game, held = SimpleNamespace(), defaultdict(bool)
        frames = enumerate(player(game))

        def events():
            frame, keys = next(frames, (0, None))
            assert frame < PATIENCE, f"the player is stuck at {game.hero.rect}"
            held.clear()
            held.update(dict.fromkeys(keys or (), True))
            return [pygame.event.Event(pygame.QUIT)] if keys is None else []

        monkeypatch.setattr(pygame.event, "get", events)
        monkeypatch.setattr(pygame.key, "get_pressed", lambda: held)
        monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 0))
        exec("\n".join([start, *STEPS[1:steps], last_line]), vars(game))
        assert next(frames, None) is None

    return play


def screenshot(game, name):
    folder = ROOT / "target/screenshots"
    folder.mkdir(parents=True, exist_ok=True)
    pygame.image.save(game.screen, folder / f"{name}.png")


def wait(frames, *keys):
    yield from [keys] * frames


def run_to(game, x):
    key, sign = (K_RIGHT, 1) if x > game.hero.rect.centerx else (K_LEFT, -1)
    while sign * (x - game.hero.rect.centerx) > 0:
        yield [key]


def jump(game, *keys):
    yield [K_SPACE, *keys]
    while not game.hero.on_floor:
        yield keys


def find(game, kind):
    return next(sprite for sprite in game.everything if isinstance(sprite, kind))


def pass_the_spike(game):
    yield from run_to(game, 340)
    yield from jump(game, K_RIGHT)


def climb_the_block(game):
    yield from run_to(game, 500)
    yield [K_SPACE]
    yield from run_to(game, 528)
    yield from wait(30)
    assert game.hero.rect.bottom == FLOOR - 32


def climb_the_planks(game):
    yield from run_to(game, 720)
    yield from wait(40)
    while game.hero.rect.bottom > TOP_PLANK:
        yield from jump(game)


def test_step_1_draws_the_level(play):
    def player(game):
        yield from wait(1)
        assert game.screen.get_at((188, 348)) == pygame.Color("seagreen")
        assert game.screen.get_at((164, 324)) == pygame.Color("midnightblue")
        game.overlay.settings.toggle()
        yield from wait(2)
        screenshot(game, "tutorial-level")

    play(1, player)


def test_step_2_keeps_the_hero_on_the_hill_and_lets_it_through_the_planks(play):
    def player(game):
        yield from wait(1)
        heights = set()
        for keys in run_to(game, 500):
            yield keys
            heights.add(game.hero.rect.bottom)
            assert game.hero.on_floor
        assert (min(heights), max(heights)) == (FLOOR - 32, FLOOR)
        yield from wait(20, K_RIGHT)
        assert game.hero.rect.right == 512
        yield from climb_the_block(game)
        yield from climb_the_planks(game)
        yield from wait(1, K_DOWN)
        yield from wait(30)
        assert game.hero.rect.bottom == TOP_PLANK + 64

    play(2, player)


def test_step_3_counts_a_coin_once(play):
    def player(game):
        yield from run_to(game, 240)
        assert game.hero.coins == 0
        for _ in range(2):
            yield from jump(game)
            assert (pygame.display.get_caption()[0], len(game.world)) == ("Coins: 1", 6)

    play(3, player)


def test_step_4_sends_back_a_hero_that_does_not_jump(play):
    def player(game):
        yield from run_to(game, 370)
        yield from wait(3, K_RIGHT)
        yield from wait(1)
        assert game.hero.rect.centerx < 100
        yield from pass_the_spike(game)
        assert game.hero.rect.left > 416

    play(4, player)


def test_step_5_has_a_beetle_that_turns_round_and_hurts_from_the_side(play):
    def player(game):
        beetle = find(game, game.Beetle)
        yield from pass_the_spike(game)
        yield from climb_the_block(game)
        yield from run_to(game, 560)
        while game.hero.rect.centerx > 100:
            yield []
        assert beetle.alive() and beetle.run < 0

    play(5, player)


def test_the_finished_game_is_won_with_every_coin(play):
    def player(game):
        hero, beetle, ferry = game.hero, find(game, game.Beetle), find(game, game.Ferry)
        yield from run_to(game, 176)
        screenshot(game, "tutorial")
        yield from run_to(game, 240)
        yield from jump(game)
        yield from pass_the_spike(game)
        yield from climb_the_block(game)

        while beetle.run > 0 or beetle.rect.centerx > 650:
            yield []
        yield [K_SPACE]
        while beetle.alive():
            yield [K_RIGHT if hero.rect.centerx < beetle.rect.centerx else K_LEFT]
        assert hero.fall < 0 and hero.rect.centerx > 560
        yield from climb_the_planks(game)

        yield from run_to(game, 620)
        while ferry.rect.right < 606:
            yield []
        yield from run_to(game, 560)
        seat = hero.rect.x - ferry.rect.x
        while hero.rect.centerx > 500:
            yield []
        assert (hero.rect.x - ferry.rect.x, hero.rect.bottom) == (seat, TOP_PLANK)
        while ferry.rect.left > 290:
            yield []

        yield from run_to(game, 100)
        assert hero.coins == 5 and not any(isinstance(it, game.Flag) for it in game.everything)
        assert game.hero.rect.bottom == TOP_PLANK
        screenshot(game, "tutorial-won")

    assert len(STEPS) == 6
    play(6, player)
