"""Past each limit the refusal is quick and takes little memory; at the limit the call works."""

import pytest
from capped import run

import hitkit as hk

RING = "ring = lambda n, r=1e6: [(r * cos(tau * i / n), r * sin(tau * i / n)) for i in range(n)]"
LAYERS = "[world.add(dot, (0, 0), layer=str(n)) for n in range(63)]"
TILED = """
import base64, zlib
def tiled(side, layers, data):
    layer = f'<layer name="Walls" width="{side}" height="{side}">{data}</layer>'
    text = f'<map tilewidth="1" tileheight="1" width="{side}" height="{side}">{layer * layers}</map>'
    return lambda path: text
def zeros(megabytes):
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(bytes(1 << 20)) for _ in range(megabytes)) + packer.flush()
    return f'<data encoding="base64" compression="zlib">{base64.b64encode(packed).decode()}</data>'
"""

# What sets the scene, the call, and the argument that it must name.
PAST = {
    "position": ("", "world.add(dot, (1e8 + 1, 0))", "pose"),
    "size": ("", "Shape.rect(1e9, 1)", "w"),
    "vertex": ("", "Shape.polygon([(0, 0), (0, 1), (-2e8, 0)])", "points"),
    "bulk position": ("", "world.add_many(dot, [0, 0, 0, -1e9])", "xy"),
    "ray": ("", "world.raycast((0, 0), (1e9, 0))", "end"),
    "motion": ("c = world.add(dot, (1e8 - 9, 0))", "world.move(c, (99, 0))", "motion"),
    "colliders in a buffer": ("xy = bytes(2 * 2**24 + 2)", "world.add_many(dot, xy)", "xy"),
    "colliders in a range": ("", "world.add_many(dot, range(2**40))", "xy"),
    "layers": (LAYERS, "world.add(dot, (0, 0), layer='one more')", "layer"),
    "layers in the table": (LAYERS, "world.set_collides('0', 'one more', False)", "b"),
    "vertices": (RING + "; points = ring(65537)", "Shape.polygon(points)", "points"),
    "endless vertices": ("", "Shape.polygon((n, n * n % 7) for n in count())", "points"),
    "endless polyline": ("", "Shape.polyline((n, 0) for n in count())", "points"),
    "endless holes": (RING, "Shape.polygon(ring(4), repeat(ring(999, 1)))", "holes"),
    "endless compound": ("", "Shape.compound(repeat(dot))", "shapes"),
    "mask side": ("", "Mask(32769, 1)", "w"),
    "mask pixels": ("", "Mask.filled(32768, 8193)", "w"),
    "mask from bytes": ("", "Mask.from_rgba(repeat(0), 1, 32769)", "h"),
    "mask from words": ("", "Mask.from_words(repeat(0), 32768, 32768)", "w"),
    "mask from a shape": ("", "Mask.from_shape(dot, (0, 0), 32768, 32768)", "w"),
    "mask from rows": ("", "Mask.from_rows([[1] * 32768] * 8193)", "rows"),
    "mask from endless rows": ("", "Mask.from_rows(repeat([1]))", "rows"),
    "mask from an endless row": ("", "Mask.from_rows([repeat(1)])", "rows"),
    "mask from a surface": (
        "import pygame, hitkit.pygame as hkp; image = pygame.Surface((32769, 1), pygame.SRCALPHA)",
        "hkp.mask_from_surface(image)",
        "width",
    ),
    "tiles": ("", "Shape.tiles([[1] * 8192] * 8193, 1)", "rows"),
    "tiles from an endless row": ("", "Shape.tiles([repeat(1)], 1)", "rows"),
    "pairs, adjusted": (
        "world.add_many(dot, [0, 0] * 99); world.max_results = 4850",
        "world.pairs()",
        "max_results",
    ),
    "events, adjusted": (
        "world.add_many(dot, [0, 0] * 20_000, role='trigger'); world.max_results = 1000",
        "world.step(0)",
        "max_results",
    ),
    "cells in a level's layer": (
        TILED + "read = tiled(8193, 1, zeros(1))",
        "hk.load_level('a.tmx', read=read)",
        "a.tmx",
    ),
}

# The same, for limits that cannot be seen to be passed before that much has been made; and megabytes for it.
PAST_AT_LENGTH = {
    "pairs": ("world.add_many(dot, [0, 0] * 50_000)", "world.pairs()", "max_results", 800),
    "endless colliders": ("", "world.add_many(dot, repeat(0.0))", "xy", 800),
    "decoded data of a level": (
        TILED + "read = tiled(4096, 5, zeros(64))",
        "hk.load_level('a.tmx', read=read)",
        "a.tmx",
        800,
    ),
}


@pytest.mark.parametrize("name", PAST | PAST_AT_LENGTH)
def test_past_a_limit_the_refusal_is_quick_and_changes_nothing(name: str) -> None:
    before, call, argument, megabytes = PAST_AT_LENGTH.get(name) or (*PAST[name], 64)
    printed = run(f"""
{before}
digest = world.state_hash()
cap({megabytes}, {1 if name in PAST else 30})
try:
    {call}
except hk.LimitError as error:
    print(error.argument or error.path, world.state_hash() == digest)
""")
    assert printed == f"{argument} True"


@pytest.mark.parametrize(
    ("before", "value", "expected"),
    [
        ("", "world.add(Shape.rect(1, 1), (-1e8, 1e8)).position", (-1e8, 1e8)),
        (LAYERS, "len(world.layers())", 64),
        (RING, "hk.contains(Shape.polygon(ring(65536)), (0, 0), (5, 5))", True),
        ("", "Mask.filled(32768, 8192).count()", 2**28),
        ("", "Mask.from_rows([[1] * 32768] * 2).count()", 65536),
        ("", "Shape.tiles([bytes([1]) * 8192] * 8192, 1).tile(8191, 8191)", 1),
        ("world.add_many(dot, [0, 0] * 99); world.max_results = 4851", "len(world.pairs())", 4851),
    ],
    ids=["position", "layers", "vertices", "mask", "mask from rows", "tiles", "pairs"],
)
def test_at_a_limit_the_call_works(before: str, value: str, expected: object) -> None:
    assert run(f"{before}\ncap(800, 30)\nprint({value})") == str(expected)


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        ("dots.pixels()", 2**24),
        ("dots.overlap_pixels(dots, (0, 0))", 2**24),
        ("dots.outlines()", 2**24),
        ("hk.Shape.pixels(dots).outlines()", 2**24),
        ("dots.components()", 2**22),
        ("dots.cut_loose((0, 0, 8192, 4098), 9)", 2**22),
    ],
)
def test_a_list_of_too_much_of_a_mask_is_refused(call: str, limit: int) -> None:
    rows = "bytes([0, 255]) * 4096 + bytes([255, 0]) * 4096"
    before = f"dots = Mask.from_alpha(({rows}) * 2049, 8192, 4098)\ncap(64, 30)"
    refusal = run(f"{before}\ntry:\n    {call}\nexcept hk.LimitError as error:\n    print(error)")
    assert f"at most {limit} " in refusal


def test_what_falls_for_ever_is_lost_once() -> None:
    world = hk.World(gravity=(0, 1e6))
    body = world.add(hk.Shape.circle(1), (0, 0), velocity=(0, 0))
    events = [(event.kind, event.a) for _ in range(100) for event in world.step(1)]
    assert (events, body.enabled) == ([("lost", body)], False)


def test_the_limits_are_those_of_the_manual() -> None:
    limits = hk.limits
    assert (limits.TOLERANCE, limits.MAX_COORDINATE, limits.MAX_LAYERS) == (1e-6, 1e8, 64)
    assert (limits.MAX_COLLIDERS, limits.MAX_VERTICES, limits.MAX_TILES) == (2**24, 2**16, 2**26)
    assert (limits.MAX_MASK_SIDE, limits.MAX_MASK_PIXELS, limits.MAX_DECODED_BYTES) == (2**15, 2**28, 2**28)
    assert (limits.MAX_LISTED_POINTS, limits.MAX_COMPONENT_RUNS) == (2**24, 2**22)
    assert limits.DEFAULT_MAX_RESULTS == hk.World().max_results == 2**24


@pytest.mark.parametrize("excess", ["bytes(65 << 20)", "[0 for _ in count() if False]"])
def test_the_caps_stop_a_call_that_passes_them(excess: str) -> None:
    with pytest.raises(AssertionError):
        run(f"cap(64, 0)\n{excess}")


@pytest.mark.parametrize(
    ("scene", "call"),
    [
        ("xy = array('d', bytes(16 << 20))", "world.add_many(dot, xy, layer='new')"),
        ("world.add_many(dot, [0.0] * 6000, role='trigger')", "world.step(0)"),
        ("world.add_many(dot, [0.0] * 6000)", "world.pairs()"),
        ("xy = array('f', bytes(120 << 20))", "world.add_many(dot, xy)"),
        ("world.add_many(dot, array('d', range(0, 4_800_000, 8)), velocity=(1, 0))", "world.step(1)"),
    ],
)
def test_a_count_that_memory_cannot_hold_is_refused(scene: str, call: str) -> None:
    snippet = f"""
from array import array
{scene}
before = world.state_hash()
cap(200, 60)
try:
    {call}
except hk.LimitError as error:
    print(error)
assert world.state_hash() == before
"""
    assert "has no room in memory" in run(snippet)
