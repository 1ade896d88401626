"""Masks from surfaces, and to and from pygame's."""

import sys
from numbers import Integral
from typing import Any

import pygame

from .._errors import InvalidError
from .._native import Mask, _read_pygame_mask, _read_surface, _write_pygame_mask
from ._checks import check_type, refusal

# The shift of an alpha in the last byte of four. On a big-endian machine that is 0, as it is for no alpha.
ALPHA_LAST = 24 if sys.byteorder == "little" else None


def mask_from_surface(surface: pygame.Surface, threshold: int = 127) -> Mask:
    """The pixels that `pygame.mask.from_surface` sets.

    Those are the ones whose alpha is above `threshold`; or, with a colour key, all of other colours.
    """
    # For a small sprite these questions cost more than the pixels do, so there are as few as can be.
    if (
        isinstance(surface, pygame.Surface)
        and surface.get_shifts()[3] == ALPHA_LAST
        and surface.get_colorkey() is None
    ):
        mask = _read_surface(surface.get_view(), threshold)
        if mask is not None:
            return mask
    check_type("surface", surface, pygame.Surface)
    if not isinstance(threshold, Integral) or not 0 <= int(threshold) <= 255:
        raise refusal(InvalidError, "threshold", "a whole number from 0 to 255", threshold)
    return mask_from_pygame(pygame.mask.from_surface(surface, threshold))


def mask_from_color(surface: pygame.Surface, color: Any, tolerance: int = 0) -> Mask:
    """The visible pixels whose red, green and blue are each within `tolerance` of `color`."""
    check_type("surface", surface, pygame.Surface)
    if isinstance(color, str):
        try:
            color = pygame.Color(color)
        except ValueError:
            raise refusal(InvalidError, "color", "a colour that pygame knows", color) from None
    if surface.get_bytesize() != 4 or not surface.get_masks()[3]:
        # `tobytes` reads 16-bit white as 248, and in pygame takes a pixel's padding for its alpha.
        wide = pygame.Surface(surface.get_size(), pygame.SRCALPHA, 32)
        if surface.get_alpha() not in (None, 255):
            surface = surface.copy()
            surface.set_alpha(None)
        wide.blit(surface, (0, 0))
        surface = wide
    return Mask.from_color(pygame.image.tobytes(surface, "RGBA"), *surface.get_size(), color, tolerance)


def mask_from_pygame(mask: pygame.mask.Mask) -> Mask:
    """A copy of a `pygame.mask.Mask`."""
    check_type("mask", mask, pygame.mask.Mask)
    width, height = mask.get_size()
    # An empty mask's buffer has a false shape.
    return _read_pygame_mask(mask, width, height) if width and height else Mask(width, height)


def mask_to_pygame(mask: Mask) -> pygame.mask.Mask:
    """A copy as a `pygame.mask.Mask`, whose `to_surface` draws it."""
    check_type("mask", mask, Mask)
    copy = pygame.mask.Mask((mask.width, mask.height))
    if mask.count():
        _write_pygame_mask(mask, copy)
    return copy
