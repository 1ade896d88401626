"""`groupcollide` through the broad phase, and `spritecollide`.

The native module finds which sprites are near each other. Unless they are plain rects, `_rows` then
decides each pair, so every rounding and tie is the installed pygame's. Anything unusual goes to pygame.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import pygame

# Bound now, since a game may put the drop-ins in their place.
from pygame.sprite import AbstractGroup, Sprite
from pygame.sprite import groupcollide as pygame_groupcollide
from pygame.sprite import spritecollide as pygame_spritecollide

from .._native import _collide_groups
from ._rows import recognise

Collided = Callable[[Any, Any], Any] | None

RECT_TYPES = tuple(getattr(pygame, name) for name in ("Rect", "FRect") if hasattr(pygame, name))

# pygame kills a sprite as soon as it hits. From 2.5.6, pygame-ce kills at the end of each loop.
KILLS_AT_ONCE = not getattr(pygame, "IS_CE", False) or tuple(pygame.version.vernum) < (2, 5, 6)

# When a sprite leaves one of their groups, no other sprite is touched.
HARMLESS_MODULES = ("pygame.sprite", "hitkit.pygame._sprites")

# Reading a sprite costs as much as pygame's test of a few pairs, and a search has a fixed cost besides.
FEW_SPRITES = 6
FEW_PAIRS = 36
# Where everything overlaps, a row of this many is no quicker than the callback.
FEW_IN_A_ROW = 5
# With `dokillb`, pygame's first sprite may kill all the others. A search then saves only the empty turns of
# the rest, which have to pay for reading the others and this many more.
FEW_TO_KILL = 10
# From here on a search can gain far more than it can lose to a heap, and then to a `kill` of the game's own.
MANY_PAIRS = 2500
MANY_PAIRS_TO_KILL = 10_000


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
    pairs = (count_a - FEW_SPRITES) * count_b
    if (
        pairs > FEW_PAIRS
        and (not dokillb or count_a >= count_b + FEW_TO_KILL or pairs > MANY_PAIRS)
        and (collided is None or count_b > FEW_IN_A_ROW or pairs > MANY_PAIRS)
        and (not (dokilla or dokillb) or _can_kill(a, b, dokilla, dokillb, pairs))
        and (known := recognise(collided))
    ):
        return _search(a, b, bool(dokilla), bool(dokillb), collided, known)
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


def install() -> None:
    """Puts the drop-ins in place of pygame's own, for code that says `pygame.sprite.groupcollide`.

    A name that was imported from `pygame.sprite` before this call is still pygame's.
    """
    vars(pygame.sprite).update(groupcollide=groupcollide, spritecollide=spritecollide)


def _count(group: Any) -> int:
    """Zero for an iterator, which can be read only once."""
    return len(group) if isinstance(group, AbstractGroup | list | tuple) else 0


def _can_kill(a: Any, b: Any, dokilla: bool, dokillb: bool, pairs: int) -> bool:
    """False for lists, for groups that hear of a kill in mid-loop, and for small groups that start with
    a sprite whose `kill` would end the search.
    """
    try:
        if (dokillb or KILLS_AT_ONCE) and (_hears_kills(a) or _hears_kills(b)):
            return False
        if pairs <= MANY_PAIRS_TO_KILL:
            if dokillb and next(iter(b.spritedict)).kill.__func__ is not Sprite.kill:
                return False
            if dokilla and KILLS_AT_ONCE and next(iter(a.spritedict)).kill.__func__ is not Sprite.kill:
                return False
    except (AttributeError, StopIteration):
        return False
    return isinstance(b, AbstractGroup) and (not dokilla or isinstance(a, AbstractGroup))


def _hears_kills(group: Any) -> bool:
    """A `remove_internal` of the game's own may kill, move or add sprites, as its own `kill` may."""
    return isinstance(group, AbstractGroup) and group.remove_internal.__module__ not in HARMLESS_MODULES


def _search(a: Any, b: Any, dokilla: bool, dokillb: bool, collided: Any, known: Any) -> dict[Any, list[Any]]:
    # Unpacking a group itself would list it once more, for its length.
    sprites, others = a if type(a) is list else [*iter(a)], [*iter(b)]
    kills = dokilla and KILLS_AT_ONCE, dokillb
    hits, victims, done = _collide_groups(sprites, others, kills, collided, known, RECT_TYPES, Sprite.kill)
    # Nothing has been killed yet. A third group that hears of it might change what the later sprites hit.
    if victims and any(map(_hears_kills, {group for sprite in victims for group in sprite.groups()})):
        return pygame_groupcollide(a, b, dokilla, dokillb, collided)
    for sprite in victims:
        sprite.kill()
    # From a sprite with no rect, say, or with a `kill` of its own, pygame answers or raises its own error.
    for sprite in islice(sprites, done, None):
        if hit := pygame_spritecollide(sprite, b, dokillb, collided):
            hits[sprite] = hit
            if kills[0]:
                sprite.kill()
    if dokilla and not KILLS_AT_ONCE:
        for sprite in hits:
            sprite.kill()
    return hits
