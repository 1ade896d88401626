"""`groupcollide` through the broad phase, and `spritecollide`.

The native module only says which sprites are near each other. Unless they are plain rects, `_rows` then
decides each pair, so every rounding and tie is the installed pygame's. Anything unusual goes to pygame.
"""

from collections.abc import Callable, Iterable
from itertools import chain, filterfalse, islice
from typing import Any

import pygame

# Bound now, since a game may put the drop-ins in their place.
from pygame.sprite import AbstractGroup, Sprite
from pygame.sprite import groupcollide as pygame_groupcollide
from pygame.sprite import spritecollide as pygame_spritecollide

from .._native import _near_sprites
from ._rows import recognise

Collided = Callable[[Any, Any], Any] | None

RECT_TYPES = tuple(getattr(pygame, name) for name in ("Rect", "FRect") if hasattr(pygame, name))

# pygame kills a sprite as soon as it hits, and pygame-ce at the end of each loop.
KILLS_AT_ONCE = not getattr(pygame, "IS_CE", False)

# Reading a sprite costs as much as pygame's test of a few pairs, and a search has a fixed cost besides.
FEW_SPRITES = 6
FEW_PAIRS = 36
# In a heap, pygame's first sprite kills all the others and leaves it no more pairs to test.
FEW_PAIRS_TO_KILL = 1000
FEW_IN_A_ROW = 4
MANY_PAIRS = 20_000
SAMPLES = 16


def groupcollide(
    groupa: Iterable[Any], groupb: Iterable[Any], dokilla: bool, dokillb: bool, collided: Collided = None
) -> dict[Any, list[Any]]:
    """`pygame.sprite.groupcollide`, with the same results, order and kills."""
    a: Any = groupa
    b: Any = groupb
    try:
        count_a, count_b = len(a.spritedict), len(b.spritedict)
    except AttributeError:
        count_a, count_b = _count(a), _count(b)
    if (count_a - FEW_SPRITES) * count_b > (FEW_PAIRS_TO_KILL if dokillb else FEW_PAIRS) and not (
        dokillb and _is_heap(a, b, count_a * count_b)
    ):
        hits = _search(a, b, dokilla, dokillb, collided)
        if hits is not None:
            return hits
    return pygame_groupcollide(a, b, dokilla, dokillb, collided)


def spritecollide(sprite: Any, group: Iterable[Any], dokill: bool, collided: Collided = None) -> list[Any]:
    """`pygame.sprite.spritecollide`, with the same results, order and kills."""
    b: Any = group
    # With no callback pygame does no more than read each rect. A kill in mid-loop might move the sprite.
    if (
        collided is not None
        and len(getattr(b, "spritedict", ())) > FEW_IN_A_ROW
        and not (dokill and KILLS_AT_ONCE)
        and (known := recognise(collided))
    ):
        hits = known[0](sprite, b, collided)
        if dokill:
            for hit in hits:
                hit.kill()
        return hits
    return pygame_spritecollide(sprite, b, dokill, collided)


def _count(group: Any) -> int:
    """Zero for an iterator, which can be read only once."""
    return len(group) if isinstance(group, AbstractGroup | list | tuple) else 0


def _is_heap(a: Any, b: Any, pairs: int) -> bool:
    """Guesses from a few pairs whether many overlap. Large groups need more proof, having more to lose."""
    wanted = 2 if pairs <= MANY_PAIRS else SAMPLES // 2
    try:
        for one, other in islice(zip(a.spritedict, reversed(b.spritedict), strict=False), SAMPLES):
            if one.rect.colliderect(other.rect) and not (wanted := wanted - 1):
                return True
    except Exception:
        # Lists, or sprites with no rect: the search knows what to do with those.
        return False
    return False


def _search(a: Any, b: Any, dokilla: bool, dokillb: bool, collided: Any) -> dict[Any, list[Any]] | None:
    """`groupcollide`; or None, with nobody killed, if pygame has to see every pair."""
    if not (known := recognise(collided)):
        return None
    row, test, ratio = known
    try:
        near, is_exact = _near_sprites(tuple(a), tuple(b), test, ratio, collided, RECT_TYPES)
    except Exception:
        # A sprite with no rect, say, or one at infinity. pygame will answer, or raise its own error.
        return None
    if not (dokilla or dokillb):
        if is_exact:
            return near
        return {sprite: hit for sprite, others in near.items() if (hit := row(sprite, others, collided))}
    if not _can_kill(near, a, b, dokilla, dokillb):
        return None

    hits: dict[Any, list[Any]] = {}
    gone: set[Any] = set()
    for sprite, others in near.items():
        if gone:
            others = [*filterfalse(gone.__contains__, others)]
        if others and (hit := others if is_exact else row(sprite, others, collided)):
            hits[sprite] = hit
            for victim in (hit if dokillb else []) + ([sprite] if dokilla and KILLS_AT_ONCE else []):
                victim.kill()
                gone.add(victim)
    if dokilla and not KILLS_AT_ONCE:
        for sprite in hits:
            sprite.kill()
    return hits


def _can_kill(near: dict[Any, list[Any]], a: Any, b: Any, dokilla: bool, dokillb: bool) -> bool:
    """Whether a kill does no more to the rest of the loop than take that sprite out of it."""
    if not isinstance(b, AbstractGroup) or (dokilla and not isinstance(a, AbstractGroup)):
        return False
    if isinstance(a, list | tuple) and len(set(a)) < len(a):
        return False
    # A `kill` of the game's own may move or add sprites, which pygame would see at its next pair.
    early = set(chain(*near.values())) if dokillb else set()
    if dokilla and KILLS_AT_ONCE:
        early.update(near)
    return all(getattr(sprite.kill, "__func__", None) is Sprite.kill for sprite in early)
