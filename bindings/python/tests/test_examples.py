"""The example games can be played, and the examples in the manual run."""

import random
import re
import runpy
from collections import defaultdict
from pathlib import Path
from typing import Any

import pygame
import pytest

import hitkit.pygame as hkp

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "bindings/python/examples"


def start(name: str) -> Any:
    random.seed(1)
    pygame.init()
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))["Game"]()


def hold(game: Any, seconds: float, *keys: int) -> None:
    for _ in range(round(60 * seconds)):
        game.update(1 / 60, defaultdict(bool, dict.fromkeys(keys, True)))


def test_the_shooter_scores_and_keeps_no_spent_shots() -> None:
    game = start("shooter")
    hold(game, 6, pygame.K_SPACE)
    assert game.score > 0
    assert len(game.world) == len(game.everything) < 60


def test_the_hero_crosses_the_hill_takes_a_coin_and_dies_on_the_spikes() -> None:
    game = start("platformer")
    hold(game, 2.2, pygame.K_RIGHT)
    assert (game.hero.position[0] > 600, game.hero.position[1], game.coins[0].alive) == (True, 416, False)
    hold(game, 0.6, pygame.K_RIGHT)
    assert game.hero.position[0] < 200


def test_craters_are_the_same_in_the_picture_and_the_collider() -> None:
    game = start("terrain")
    before = game.ground.shape.mask().count()
    hold(game, 6, pygame.K_SPACE, pygame.K_RIGHT)
    assert hkp.mask_from_surface(game.picture) == game.ground.shape.mask()
    assert (game.ground.shape.mask().count() < before - 5000, game.tank.position[0] > 300) == (True, True)


@pytest.mark.parametrize("name", ["shooter", "platformer", "terrain"])
def test_a_game_starts_shows_its_overlay_and_quits(name: str, monkeypatch: pytest.MonkeyPatch) -> None:
    presses = [[pygame.event.Event(pygame.KEYDOWN, key=key)] for key in (pygame.K_F3, pygame.K_ESCAPE)]
    frames = [[], presses[0], [], [], presses[1]]
    monkeypatch.setattr(pygame.event, "get", lambda: frames.pop(0))
    monkeypatch.syspath_prepend(EXAMPLES)
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    assert frames == []


def test_a_step_runs_in_the_background(capsys: pytest.CaptureFixture[str]) -> None:
    runpy.run_path(str(EXAMPLES / "background_step.py"), run_name="__main__")
    assert re.match(r"100,000 bullets made [1-9]", capsys.readouterr().out)


PAGES = [
    page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if "```python\n" in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order(page: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    text, names = page.read_text("utf-8"), {"__name__": "__main__"}
    if "import numpy" in text:
        pytest.importorskip("numpy")
    # A main loop is told to quit after a few frames.
    frames = iter([[]] * 5)
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames, [pygame.event.Event(pygame.QUIT)]))
    monkeypatch.chdir(EXAMPLES)
    for block in re.finditer(r"^```python\n(.*?)^```", text, re.M | re.S):
        # One that is folded beside its twins in other languages is a program by itself.
        is_whole = text.endswith("</summary>\n\n", 0, block.start())
        code = compile("\n" * text.count("\n", 0, block.start(1)) + block[1], page, "exec")
        exec(code, {} if is_whole else names)
