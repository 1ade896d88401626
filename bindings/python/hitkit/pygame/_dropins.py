"""`groupcollide` and `spritecollide` through the broad phase.

The native module only says which sprites are near each other. Unless they are plain rects, pygame's own test
then decides each pair, so every rounding and tie is the installed pygame's. Anything unusual goes to pygame.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

import pygame

# Bound now, since a game may put the drop-ins in their place.
from pygame.sprite import (
    AbstractGroup,
    Sprite,
    collide_circle,
    collide_circle_ratio,
    collide_mask,
    collide_rect,
    collide_rect_ratio,
)
from pygame.sprite import groupcollide as pygame_groupcollide
from pygame.sprite import spritecollide as pygame_spritecollide

from .._native import _near_sprites

Collided = Callable[[Any, Any], Any] | None

RECT_TYPES = tuple(getattr(pygame, name) for name in ("Rect", "FRect") if hasattr(pygame, name))

# pygame kills a sprite of the first group as soon as it hits, and pygame-ce after the last.
KILLS_AT_ONCE = not getattr(pygame, "IS_CE", False)

# Reading a sprite costs as much as pygame's test of a few pairs, and a search has a fixed cost besides.
FEW_SPRITES = 4
FEW_PAIRS = 48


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
    if (count_a - FEW_SPRITES) * count_b > FEW_PAIRS:
        hits = _hits(a, b, collided)
        if hits is not None and _kill(hits, a, b, dokilla, dokillb):
            return hits
    return pygame_groupcollide(a, b, dokilla, dokillb, collided)


def spritecollide(sprite: Any, group: Iterable[Any], dokill: bool, collided: Collided = None) -> list[Any]:
    """`pygame.sprite.spritecollide`, with the same results, order and kills."""
    b: Any = group
    # With no callback pygame does no more than read each rect, as a search would have to.
    if collided is not None and len(getattr(b, "spritedict", ())) > 2 * FEW_SPRITES:
        hits = _hits((sprite,), b, collided)
        if hits is not None and _kill(hits, (), b, False, dokill):
            return hits.popitem()[1] if hits else []
    return pygame_spritecollide(sprite, b, dokill, collided)


def _count(group: Any) -> int:
    """Zero for an iterator, which can be read only once."""
    return len(group) if isinstance(group, AbstractGroup | list | tuple) else 0


def _hits(a: Any, b: Any, collided: Any) -> dict[Any, list[Any]] | None:
    """Every hit, with nobody killed; or None if pygame has to see every pair."""
    if collided is None or collided is collide_rect:
        test, ratio = "rect", 1
    elif collided is collide_circle:
        test, ratio = "circle", 1
    elif collided is collide_mask:
        test, ratio = "mask", 1
    elif type(collided) is collide_rect_ratio:
        test, ratio = "rect", vars(collided)["ratio"]
    elif type(collided) is collide_circle_ratio:
        test, ratio = "circle", vars(collided)["ratio"]
    else:
        return None
    try:
        near, is_exact = _near_sprites(tuple(a), tuple(b), test, ratio, collided, RECT_TYPES)
    except Exception:
        # A sprite with no rect, say, or one at infinity. pygame will answer, or raise its own error.
        return None
    if is_exact:
        return near
    decide = collided or collide_rect
    return {s: hit for s, others in near.items() if (hit := [other for other in others if decide(s, other)])}


def _kill(hits: dict[Any, list[Any]], a: Any, b: Any, dokilla: bool, dokillb: bool) -> bool:
    """Kills as pygame would, and drops the hits that it would then not see. False if only pygame can tell."""
    if not (dokilla or dokillb):
        return True
    if not isinstance(b, AbstractGroup) or (dokilla and not isinstance(a, AbstractGroup)):
        return False
    # A `kill` of the game's own may move or add sprites, which pygame would see at its next pair.
    early = chain(
        chain.from_iterable(hits.values()) if dokillb else (), hits if dokilla and KILLS_AT_ONCE else ()
    )
    if any(getattr(sprite.kill, "__func__", None) is not Sprite.kill for sprite in early):
        return False
    if isinstance(a, list | tuple) and len(set(a)) < len(a):
        return False

    gone: set[Any] = set()
    for sprite, others in list(hits.items()):
        others[:] = [other for other in others if other not in gone]
        if not others:
            del hits[sprite]
            continue
        for victim in (others if dokillb else []) + ([sprite] if dokilla and KILLS_AT_ONCE else []):
            victim.kill()
            gone.add(victim)
    if dokilla and not KILLS_AT_ONCE:
        for sprite in hits:
            sprite.kill()
    return True
