"""The drop-ins against the installed pygame."""

import random
import unittest
from typing import Any

import pygame
import pytest
from pygame.sprite import Group, LayeredUpdates, Sprite

import hitkit.pygame as hkp
from hitkit.pygame import _dropins

CALLBACKS = [
    None,
    pygame.sprite.collide_rect,
    pygame.sprite.collide_circle,
    pygame.sprite.collide_mask,
    *(pygame.sprite.collide_rect_ratio(ratio) for ratio in (0.55, 1, 2.3, -1)),
    *(pygame.sprite.collide_circle_ratio(ratio) for ratio in (0.5, 1.7)),
    lambda a, b: (a.name + b.name) % 17 == 0,
]


class Numbered(Sprite):
    """Logs when it leaves a group."""

    name: int
    log: list[int]

    def __init__(self, name: int, log: list[int], random: random.Random, rect_types: list[type]) -> None:
        super().__init__()
        self.name, self.log = name, log
        numbers = [
            random.uniform(-60, 60),
            random.uniform(-60, 60),
            random.uniform(-4, 25),
            random.uniform(-4, 25),
        ]
        self.rect = random.choice(rect_types)(numbers)
        self.image = pygame.Surface((random.randint(1, 30), random.randint(1, 30)), pygame.SRCALPHA)
        pygame.draw.ellipse(self.image, "white", self.image.get_rect())
        if random.random() < 0.5:
            self.mask = pygame.mask.from_surface(self.image).scale((20, 9))
        if random.random() < 0.5:
            self.radius = random.choice([0, 3, 5, 12.5, -4])


class Splitting(Numbered):
    """Its `kill` moves the others and adds a new sprite."""

    def kill(self) -> None:
        for group in self.groups():
            for other in group:
                other.rect.x += 3
            group.add(Numbered(self.name + 1000, self.log, random.Random(self.name), [pygame.Rect]))
        super().kill()


class Logging:
    def remove_internal(self, sprite: Numbered) -> None:
        sprite.log.append(sprite.name)
        super().remove_internal(sprite)


def play(module: Any, seed: int, collided: Any) -> tuple[Any, ...]:
    """All that a game can see of one call of each function on a seeded scene."""
    generator, log = random.Random(seed), []
    rect_types = generator.choice(
        [[pygame.Rect], [pygame.Rect], _dropins.RECT_TYPES, _dropins.RECT_TYPES[-1:]]
    )
    kind = Splitting if seed % 7 == 0 else Numbered
    sprites = [kind(name, log, generator, rect_types) for name in range(60)]
    group = type("Logged", (Logging, generator.choice([Group, LayeredUpdates])), {})
    a = group(*generator.sample(sprites, 30))
    b = a if seed % 5 == 0 else group(*generator.sample(sprites, 30))
    if seed % 11 == 0:
        a = [*a, *a]
    dokilla, dokillb = seed & 1 and seed % 11 != 0, seed & 2
    hits = module.groupcollide(a, b, dokilla, dokillb, collided)
    hits = [(sprite.name, [other.name for other in others]) for sprite, others in hits.items()]
    single = [other.name for other in module.spritecollide(sprites[0], b, dokillb, collided)]
    return hits, single, log, [(s.name, tuple(s.rect), getattr(s, "radius", None)) for s in b]


@pytest.mark.parametrize("collided", CALLBACKS)
def test_random_scenes_agree_in_results_order_and_kills(
    monkeypatch: pytest.MonkeyPatch, collided: Any
) -> None:
    monkeypatch.setattr(_dropins, "FEW_PAIRS_TO_KILL", 0)
    monkeypatch.setattr(_dropins, "SAMPLES", 0)
    with_hits = 0
    for seed in range(60):
        expected = play(pygame.sprite, seed, collided)
        assert play(hkp, seed, collided) == expected, seed
        with_hits += bool(expected[0])
    assert with_hits > 40


@pytest.mark.parametrize("search_always", [False, True])
def test_pygames_own_tests_pass(monkeypatch: pytest.MonkeyPatch, search_always: bool) -> None:
    from pygame.tests.sprite_test import SpriteCollideTest

    for name in set(hkp.__all__) & set(dir(pygame.sprite)):
        monkeypatch.setattr(pygame.sprite, name, getattr(hkp, name))
    if search_always:
        monkeypatch.setattr(_dropins, "FEW_SPRITES", 0)
        monkeypatch.setattr(_dropins, "FEW_PAIRS", 0)
        monkeypatch.setattr(_dropins, "FEW_IN_A_ROW", 0)
        monkeypatch.setattr(_dropins, "SAMPLES", 0)
        monkeypatch.setattr(_dropins, "FEW_PAIRS_TO_KILL", 0)
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromTestCase(SpriteCollideTest).run(result)
    assert (result.errors, result.failures, result.testsRun >= 20) == ([], [], True)


def crowd(count: int = 20) -> Group:
    return Group(Numbered(name, [], random.Random(name), [pygame.Rect]) for name in range(count))


@pytest.mark.parametrize("collided", CALLBACKS[:-1])
def test_large_groups_never_reach_pygames_loop(monkeypatch: pytest.MonkeyPatch, collided: Any) -> None:
    monkeypatch.delattr(_dropins, "pygame_groupcollide")
    assert hkp.groupcollide(crowd(40), crowd(40), True, True, collided)


def test_a_heap_that_is_killed_is_not_searched(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delattr(_dropins, "_search")
    a, b = crowd(40), crowd(40)
    for sprite in (*a, *b):
        sprite.rect = pygame.Rect(0, 0, 9, 9)
    assert [len(hit) for hit in hkp.groupcollide(a, b, False, True).values()] == [40]


def test_an_unknown_callback_gets_every_pair() -> None:
    a, b, seen = crowd(), crowd(), []
    assert hkp.groupcollide(a, b, False, False, lambda *pair: seen.append(pair)) == {}
    assert seen == [(left, right) for left in a for right in b]


def test_unusual_input_gets_pygames_answer_or_error() -> None:
    a, b = crowd(), crowd()
    expected = pygame.sprite.groupcollide(a, b, False, False)
    assert hkp.groupcollide(iter(a), list(b), False, False) == expected
    for rect in (pygame.Rect(2**30, 0, 5, 5), (0, 0, 50, 50)):
        b.sprites()[3].rect = rect
        assert hkp.groupcollide(a, b, False, False) == pygame.sprite.groupcollide(a, b, False, False)
    b.sprites()[3].rect = None
    with pytest.raises(TypeError):
        hkp.groupcollide(a, b, False, False)
