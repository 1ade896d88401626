"""Masks from every sort of surface agree with pygame's, pixel for pixel."""

import random
from pathlib import Path

import pygame
import pytest

import hitkit as hk
import hitkit.pygame as hkp


def pixels(mask: pygame.mask.Mask) -> list[tuple[int, int]]:
    width, height = mask.get_size()
    return [(x, y) for y in range(height) for x in range(width) if mask.get_at((x, y))]


def noise(flags: int, depth: int, masks: tuple[int, ...] = ()) -> pygame.Surface:
    surface, generator = (
        pygame.Surface((131, 7), flags, depth, *([masks] if masks else [])),
        random.Random(depth),
    )
    if depth == 8:
        surface.set_palette([(r, g, 0) for r in (0, 255) for g in (0, 255)])
    for x in range(131):
        for y in range(7):
            surface.set_at((x, y), [*generator.choices((0, 255), k=2), 0, generator.randrange(256)])
    return surface


FORMATS = [
    (pygame.SRCALPHA, 32),
    (pygame.SRCALPHA, 32, (0xFF, 0xFF00, 0xFF0000, 0xFF000000)),
    (pygame.SRCALPHA, 32, (0xFF000000, 0xFF0000, 0xFF00, 0xFF)),
    (pygame.SRCALPHA, 16),
    *((0, depth) for depth in (32, 24, 16, 8)),
]


@pytest.mark.parametrize("key", [None, (255, 0, 0)])
@pytest.mark.parametrize("form", FORMATS)
def test_any_surface_gives_pygames_pixels(form: tuple[int, ...], key: tuple[int, ...] | None) -> None:
    whole = noise(*form)
    whole.set_colorkey(key)
    parts = [whole.subsurface(rect) for rect in [(3, 1, 70, 5), (0, 2, 131, 4), (5, 6, 9, 1), (0, 0, 0, 3)]]
    for surface in [whole, *parts]:
        for threshold in (0, 127, 255):
            expected = pygame.mask.from_surface(surface, threshold)
            assert hkp.mask_from_surface(surface, threshold).pixels() == pixels(expected)
    assert not whole.get_locked()


@pytest.mark.parametrize("form", FORMATS)
def test_a_colour_is_picked_within_its_tolerance(form: tuple[int, ...]) -> None:
    surface = noise(*form)
    colors = {(x, y): surface.get_at((x, y)) for y in range(7) for x in range(131)}
    red = [place for place, color in colors.items() if color[:3] == (255, 0, 0) and color.a]
    assert hkp.mask_from_color(surface, "red").pixels() == red != []
    assert hkp.mask_from_color(surface, (250, 5, 0), 5).pixels() == red
    assert hkp.mask_from_color(surface, (250, 5, 0), 4).count() == 0


@pytest.mark.parametrize("size", [(0, 0), (0, 4), (4, 0), (1, 1), (64, 3), (65, 1), (200, 300)])
def test_masks_go_to_pygame_and_back(size: tuple[int, int]) -> None:
    mask = hk.Mask.from_alpha(random.Random(1).randbytes(size[0] * size[1]), *size)
    theirs = hkp.mask_to_pygame(mask)
    assert (theirs.get_size(), pixels(theirs), theirs.count()) == (size, mask.pixels(), mask.count())
    assert hkp.mask_from_pygame(theirs) == mask


def test_the_words_of_windows_are_read_and_written() -> None:
    mask, words = hk.Mask(70, 2), memoryview(bytearray(24)).cast("I")
    for pixel in [(1, 0), (34, 1), (69, 0)]:
        mask.set(*pixel)
    hk._native._write_pygame_mask(mask, words)
    assert (list(words), hk._native._read_pygame_mask(words, 70, 2)) == ([2, 0, 0, 4, 32, 0], mask)


def test_real_sprites_agree_with_pygame(corpus: Path) -> None:
    paths = sorted((corpus / "sprites").rglob("*.png"))
    assert paths
    pygame.display.set_mode((1, 1))
    for path in paths:
        loaded = pygame.image.load(path)
        for surface in (loaded, loaded.convert_alpha()):
            ours, theirs = hkp.mask_from_surface(surface), pygame.mask.from_surface(surface)
            assert ours.count() == theirs.count() == theirs.overlap_area(hkp.mask_to_pygame(ours), (0, 0)), (
                path
            )


def test_a_wrong_argument_is_named() -> None:
    with pytest.raises(hk.ArgumentTypeError, match=r"^surface must be"):
        hkp.mask_from_surface("ship.png")
    for depth in (8, 32):
        with pytest.raises(hk.InvalidError, match=r"^threshold must be"):
            hkp.mask_from_surface(noise(pygame.SRCALPHA * (depth == 32), depth), 256)


def test_a_faded_surface_keeps_its_colours() -> None:
    surface = pygame.Surface((4, 4))
    surface.fill("red")
    surface.set_alpha(100)
    assert (hkp.mask_from_color(surface, "red").count(), surface.get_alpha()) == (16, 100)
