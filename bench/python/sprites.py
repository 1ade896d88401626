"""The drop-ins and masks against pygame-ce's own."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame
from race import Race, Side

import hitkit.pygame as hkp


def disc(side: int) -> pygame.Surface:
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.ellipse(image, "white", image.get_rect())
    return image


def group(count: int, side: int, field: tuple[int, int]) -> Any:
    generator, image, made = random.Random(side), disc(side), pygame.sprite.Group()
    for _ in range(count):
        sprite = pygame.sprite.Sprite(made)
        sprite.image, sprite.mask, sprite.radius = image, pygame.mask.from_surface(image), side / 2
        sprite.rect = image.get_rect(topleft=[generator.randrange(length) for length in field])
    return made


def flat(hits: dict[Any, list[Any]]) -> list[tuple[Any, Any]]:
    return [(sprite, other) for sprite, others in hits.items() for other in others]


def repeated(calls: int, call: Callable[..., Any], *arguments: Any) -> Callable[[], Any]:
    def run() -> Any:
        for _ in range(calls):
            result = call(*arguments)
        return result

    return run


def groups(collided: Any, field: tuple[int, int] = (4000, 3000), *, by_hand: bool = False) -> Race:
    """2,000 shots against 500 enemies."""
    a, b = group(2000, 8, field), group(500, 48, field)

    def loop() -> dict[Any, list[Any]]:
        others = b.sprites()
        rects = [other.rect for other in others]
        return {s: [others[i] for i in hit] for s in a if (hit := s.rect.collidelistall(rects))}

    ours = Side(lambda: hkp.groupcollide(a, b, False, False, collided), flat)
    if by_hand:
        return Race(ours, {"collidelistall": Side(loop, flat)}, {"faster": 5})
    theirs = Side(lambda: pygame.sprite.groupcollide(a, b, False, False, collided), flat)
    return Race(ours, {"pygame-ce": theirs}, {"faster": 50}, rounds=3, frames=3)


def kills(counts: tuple[int, int], side: int, field: tuple[int, int], rounds: int) -> Race:
    """With `dokillb`: the first sprite to hit another kills it."""
    a, b = group(counts[0], side, field), group(counts[1], 48, field)
    everyone = b.sprites()

    def restore() -> None:
        b.empty()
        b.add(everyone)

    ours, theirs = (
        Side(partial(module.groupcollide, a, b, False, True), flat) for module in (hkp, pygame.sprite)
    )
    return Race(ours, {"pygame-ce": theirs}, {"faster": 1}, restore=restore, rounds=rounds)


def few(name: str, counts: tuple[int, int], collided: Any = None, *, in_a_heap: bool = False) -> Race:
    """Small groups, where a drop-in must cost no more than pygame's own and one more call.

    In a heap every pair collides, so that a search is of no help.
    """
    side, field = (40, (8, 8)) if in_a_heap else (8, (200, 200))
    a, b = group(counts[0], side, field), group(counts[1], 48, field)
    calls = min(1000, 10_000 // (len(a) * len(b)))
    arguments = (a, b, False, False, collided) if name == "groupcollide" else (*a, b, False, collided)
    ours, theirs = (
        Side(repeated(calls, getattr(module, name), *arguments)) for module in (hkp, pygame.sprite)
    )
    return Race(ours, {"pygame-ce": theirs}, {"faster": 1} if in_a_heap else {}, calls=calls)


def masks(job: str, side: int) -> Race:
    image, calls = disc(side), 2000 if job != "surface" or side < 100 else 200
    ours, theirs = hkp.mask_from_surface(image), pygame.mask.from_surface(image)
    # Discs clear each other on a diagonal from 0.71 of a side.
    offset = (int(side * (0.72 if job == "miss" else 0.25)) + 1,) * 2
    if job == "miss":
        sides = [(ours.overlaps, ours.copy(), offset), (theirs.overlap, theirs.copy(), offset)]
        answer = bool
    elif job == "area":
        sides = [(ours.overlap_area, ours.copy(), offset), (theirs.overlap_area, theirs.copy(), offset)]
        answer = int
    else:
        sides = [(hkp.mask_from_surface, image), (pygame.mask.from_surface, image)]

        def answer(mask: Any) -> int:
            return mask.count()

    hitkit, peer = (Side(repeated(calls, *call), answer) for call in sides)
    return Race(hitkit, {"pygame-ce": peer}, calls=calls)
