"""pygame's callbacks, for one sprite against a row of others.

A callback reads both sprites for every pair. These read the first one once, so they are the quicker even when
everything overlaps. The sums are pygame's to the bit, and its rects and masks still have the last word.
"""

from collections.abc import Callable, Iterable
from typing import Any

from pygame.mask import from_surface
from pygame.sprite import (
    collide_circle,
    collide_circle_ratio,
    collide_mask,
    collide_rect,
    collide_rect_ratio,
)

# Takes a sprite, the others and the callback, and gives the others that it hits.
Row = Callable[[Any, Iterable[Any], Any], list[Any]]


def by_rects(sprite: Any, others: Iterable[Any], _: Any) -> list[Any]:
    touches = sprite.rect.colliderect
    return [other for other in others if touches(other.rect)]


def by_scaled_rects(sprite: Any, others: Iterable[Any], collided: Any) -> list[Any]:
    ratio, rect, hits = collided.ratio, sprite.rect, []
    w, h = rect.size
    touches = rect.inflate(w * ratio - w, h * ratio - h).colliderect
    for other in others:
        rect = other.rect
        w, h = rect.size
        if touches(rect.inflate(w * ratio - w, h * ratio - h)):
            hits.append(other)
    return hits


def by_circles(sprite: Any, others: Iterable[Any], collided: Any) -> list[Any]:
    if not hasattr(sprite, "radius"):
        # The callback works out a radius, and keeps it on the sprite.
        collided(sprite, sprite)
    ratio = 1 if collided is collide_circle else collided.ratio
    rect, radius, hits = sprite.rect, sprite.radius * ratio, []
    # An FRect's `center` is rounded to single precision, and these are not.
    x, y = rect.centerx, rect.centery
    for other in others:
        try:
            reach = radius + other.radius * ratio
        except AttributeError:
            collided(other, other)
            reach = radius + other.radius * ratio
        rect = other.rect
        dx, dy = x - rect.centerx, y - rect.centery
        if dx * dx + dy * dy <= reach**2:
            hits.append(other)
    return hits


def by_masks(sprite: Any, others: Iterable[Any], _: Any) -> list[Any]:
    mask = sprite.mask if hasattr(sprite, "mask") else from_surface(sprite.image)
    rect, (width, height), hits = sprite.rect, mask.get_size(), []
    x, y = rect[0], rect[1]
    for other in others:
        rect = other.rect
        offset = rect[0] - x, rect[1] - y
        try:
            pixels = other.mask
        except AttributeError:
            # Making a mask costs far more than seeing that it would be out of reach.
            w, h = other.image.get_size()
            if not (-w <= offset[0] <= width and -h <= offset[1] <= height):
                continue
            pixels = from_surface(other.image)
        if mask.overlap(pixels, offset):
            hits.append(other)
    return hits


def recognise(collided: Any) -> tuple[Row, str, Any] | None:
    """A callback's row, with its test and ratio for the native search; or None for one of the game's own."""
    if collided is collide_mask:
        return by_masks, "mask", 1
    if collided is collide_circle:
        return by_circles, "circle", 1
    if collided is None or collided is collide_rect:
        return by_rects, "rect", 1
    if type(collided) is collide_rect_ratio:
        return by_scaled_rects, "rect", vars(collided)["ratio"]
    if type(collided) is collide_circle_ratio:
        return by_circles, "circle", vars(collided)["ratio"]
    return None
