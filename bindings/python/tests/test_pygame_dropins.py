"""The drop-ins against the installed pygame."""

import random
import unittest
from typing import Any

import pygame
import pytest
from pygame.sprite import Group, LayeredUpdates, Sprite

import hitkit as hk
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


class Logging(Group):
    def remove_internal(self, sprite: Numbered) -> None:
        sprite.log.append(sprite.name)
        super().remove_internal(sprite)

    # It passes for one of pygame's, or the kills that it is here to watch would be left to pygame's loop.
    remove_internal.__module__ = "pygame.sprite"


def play(module: Any, seed: int, collided: Any, count: int = 30, spread: int = 60) -> tuple[Any, ...]:
    """All that a game can see of one call of each function on a seeded scene."""
    generator, log = random.Random(seed), []
    rect_types = generator.choice(
        [[pygame.Rect], [pygame.Rect], _dropins.RECT_TYPES, _dropins.RECT_TYPES[-1:]]
    )
    kinds = [Splitting] if seed % 7 == 0 else [Numbered] * 9 + [Splitting] * (seed % 7 == 3)
    sprites = [generator.choice(kinds)(name, log, generator, rect_types) for name in range(2 * count)]
    for sprite in sprites:
        sprite.rect.topleft = [place * spread / 60 for place in sprite.rect.topleft]
    Logging(sprites)
    group = generator.choice([Group, LayeredUpdates])
    a = group(*generator.sample(sprites, count))
    b = a if seed % 5 == 0 else group(*generator.sample(sprites, count))
    if seed % 11 == 0:
        a = [*a, *a]
    dokilla, dokillb = seed & 1 and seed % 11 != 0, seed & 2
    hits = module.groupcollide(a, b, dokilla, dokillb, collided)
    hits = [(sprite.name, [other.name for other in others]) for sprite, others in hits.items()]
    single = [other.name for other in module.spritecollide(sprites[0], b, dokillb, collided)]
    return hits, single, log, [(s.name, tuple(s.rect), getattr(s, "radius", None)) for s in b]


def search_always(monkeypatch: pytest.MonkeyPatch) -> None:
    for threshold in ("FEW_SPRITES", "FEW_PAIRS", "FEW_IN_A_ROW", "MANY_PAIRS", "MANY_PAIRS_TO_KILL"):
        monkeypatch.setattr(_dropins, threshold, 0)


@pytest.mark.parametrize("collided", CALLBACKS)
def test_random_scenes_agree_in_results_order_and_kills(
    monkeypatch: pytest.MonkeyPatch, collided: Any
) -> None:
    search_always(monkeypatch)
    with_hits = 0
    for seed in range(60):
        expected = play(pygame.sprite, seed, collided)
        assert play(hkp, seed, collided) == expected, seed
        with_hits += bool(expected[0])
    assert with_hits > 40


@pytest.mark.parametrize("collided", CALLBACKS[:4])
def test_large_scenes_and_heaps_agree_in_results_order_and_kills(collided: Any) -> None:
    for seed in range(12):
        scene = {"count": 140, "spread": (400, 60, 2)[seed % 3]}
        assert play(hkp, seed, collided, **scene) == play(pygame.sprite, seed, collided, **scene), seed


@pytest.mark.parametrize("is_forced", [False, True])
def test_pygames_own_tests_pass(monkeypatch: pytest.MonkeyPatch, is_forced: bool) -> None:
    from pygame.tests.sprite_test import SpriteCollideTest

    for name in set(hkp.__all__) & set(dir(pygame.sprite)):
        monkeypatch.setattr(pygame.sprite, name, getattr(hkp, name))
    if is_forced:
        search_always(monkeypatch)
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromTestCase(SpriteCollideTest).run(result)
    assert (result.errors, result.failures, result.testsRun >= 20) == ([], [], True)


def crowd(count: int = 20) -> Group:
    return Group(Numbered(name, [], random.Random(name), [pygame.Rect]) for name in range(count))


@pytest.mark.parametrize("collided", CALLBACKS[:-1])
def test_large_groups_never_reach_pygames_loop(monkeypatch: pytest.MonkeyPatch, collided: Any) -> None:
    monkeypatch.delattr(_dropins, "pygame_groupcollide")
    monkeypatch.delattr(_dropins, "pygame_spritecollide")
    assert hkp.groupcollide(crowd(60), crowd(40), True, True, collided)


@pytest.mark.parametrize("collided", [pygame.sprite.collide_circle, pygame.sprite.collide_circle_ratio(1)])
def test_circles_that_barely_touch_agree_at_fractional_places(collided: Any) -> None:
    row = [Sprite() for _ in range(100)]
    for i, sprite in enumerate(row):
        sprite.rect, sprite.radius = _dropins.RECT_TYPES[-1](10.3 * i, 0, 10.3, 10.3), 5.15
    group = Group(row)
    expected = pygame.sprite.groupcollide(group, group, False, False, collided)
    assert hkp.groupcollide(group, group, False, False, collided) == expected
    assert {sprite: hkp.spritecollide(sprite, group, False, collided) for sprite in row} == expected


def test_a_group_whose_sprites_die_in_pairs_agrees() -> None:
    class Twins(Group):
        def remove_internal(self, sprite: Numbered) -> None:
            super().remove_internal(sprite)
            self.remove([other for other in self if other.name == sprite.name ^ 1])

    def names(module: Any) -> dict[int, list[int]]:
        hits = module.groupcollide(crowd(80), Twins(crowd(40)), False, True)
        return {sprite.name: [other.name for other in others] for sprite, others in hits.items()}

    assert names(hkp) == names(pygame.sprite)


def test_a_third_group_whose_sprites_die_together_agrees() -> None:
    class Squad(Group):
        def remove_internal(self, sprite: Sprite) -> None:
            super().remove_internal(sprite)
            for other in self.sprites():
                other.kill()

    def places(module: Any) -> list[int]:
        shots, enemies = ([Watched(50 * i) for i in range(100)] for _ in range(2))
        Squad(enemies[:5])
        return [shots.index(shot) for shot in module.groupcollide(Group(shots), Group(enemies), False, True)]

    assert places(hkp) == places(pygame.sprite) == [0, *range(5, 100)]


def test_bound_sprites_are_still_killed_by_the_search(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_dropins, "pygame_groupcollide", None)
    shots, enemies, sprites = Group(crowd(200)), Group(crowd(100)), hkp.Sprites(hk.World())
    sprites.bind_group(enemies)
    assert hkp.groupcollide(shots, enemies, False, True) and len(sprites) == len(enemies) < 100


class Watched(Sprite):
    """Counts the readings of its rect."""

    def __init__(self, x: int) -> None:
        super().__init__()
        self.x, self.readings = x, 0

    @property
    def rect(self) -> pygame.Rect:
        self.readings += 1
        return pygame.Rect(self.x, 0, 9, 9)


@pytest.mark.parametrize("misses", [0, 1, 100])
def test_the_search_ends_soon_after_a_heap_is_killed(misses: int) -> None:
    a, b = [Watched(100 if i < misses else 0) for i in range(1000)], [Watched(0) for _ in range(500)]
    assert hkp.groupcollide(Group(a), Group(b), False, True) == {a[misses]: b}
    assert sum(sprite.readings for sprite in a) <= 2 * misses + 1
    assert {(sprite.readings, sprite.alive()) for sprite in b} == {(1, False)}


def test_an_interrupt_in_the_search_is_not_swallowed() -> None:
    class Interrupted(Watched):
        @property
        def rect(self) -> pygame.Rect:
            self.readings += 1
            raise KeyboardInterrupt

    sprite = Interrupted(0)
    with pytest.raises(KeyboardInterrupt):
        hkp.groupcollide(crowd(), Group(crowd(), sprite), False, False)
    assert sprite.readings == 1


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
