"""Wrong arguments get a typed error that names them, and never a panic."""

import inspect
import itertools
import random
from collections.abc import Callable, Iterator
from math import inf, nan
from typing import Any

import pytest

import hitkit as hk
from hitkit import Mask, Shape, World

BOX = Shape.rect(10, 10)
MAP = """<map tilewidth="8" tileheight="8" width="1" height="1"><tileset firstgid="1" tilecount="1"/>
<layer name="Walls" width="1" height="1"><data encoding="csv">1</data></layer></map>"""


def removed(world: World) -> hk.Collider:
    collider = world.add(BOX, (0, 0))
    world.remove(collider)
    return collider


@pytest.mark.parametrize(
    ("call", "built_in", "message"),
    [
        (lambda w: Shape.circle(-1), ValueError, "r must be finite and above zero, got -1.0"),
        (lambda w: Shape.circle("3"), TypeError, "r must be a number, got '3'"),
        (lambda w: Mask.filled(-1, 4), ValueError, "w must be a whole number from 0 to 2**32 - 1, got -1"),
        (lambda w: Shape.polygon([(0, 0), (1,)]), TypeError, "points[1] must be two numbers, got (1,)"),
        (
            lambda w: Shape.tiles([[1], [1.5]], 8),
            ValueError,
            "rows[1][0] is not a value that a cell can have",
        ),
        (lambda w: Mask.from_rgba(b"", 1, 1), ValueError, "data must hold 4 bytes"),
        (lambda w: w.add(BOX, (0, nan)), ValueError, "pose must be finite"),
        (lambda w: w.add(BOX, (0, 0), role="wall"), ValueError, "role must be"),
        (lambda w: w.add(BOX, (0, 0), static="no"), TypeError, "static must be True or False, got 'no'"),
        (lambda w: w.query_point((0, 0), layers="nope"), KeyError, "layers"),
        (lambda w: w.move(World().add(BOX, (0, 0)), (1, 0)), ValueError, "collider belongs to another world"),
        (lambda w: removed(w).position, KeyError, "collider is Collider(0), which has been removed"),
        (lambda w: hk.Camera(9, 9).to_world((nan, 0)), ValueError, "point must be finite"),
        (lambda w: w.collider(7), KeyError, "index is no collider's, got 7"),
    ],
)
def test_an_error_names_the_argument(call: Callable[[World], object], built_in: type, message: str) -> None:
    world = World()
    with pytest.raises(built_in) as raised:
        call(world)
    assert isinstance(raised.value, hk.Error)
    assert str(raised.value).startswith(message)
    assert message.startswith(raised.value.argument)
    assert len(world) == 0


def test_a_misspelt_option_is_refused() -> None:
    with pytest.raises(TypeError, match="no option 'masss'"):
        World().add(BOX, (0, 0), masss=2)


def test_an_endless_sequence_is_refused() -> None:
    with pytest.raises(hk.LimitError, match="xy may hold at most"):
        World().add_many(BOX, itertools.repeat(0.0))


def test_an_interrupt_is_not_taken_for_a_bad_argument() -> None:
    class Interrupted:
        def __float__(self) -> float:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Shape.circle(Interrupted())


def scene() -> tuple[list[Any], dict[str, Any]]:
    """One object of each class, and a sound value for each name that a required parameter has."""
    world, mask = World(), Mask.filled(9, 9)
    ground = world.add(Shape.pixels(mask), (0, 0), velocity=(0, 0))
    batch, level = world.add_many(BOX, [5, 5]), hk.load_level("a.tmx", read=lambda _: MAP)
    camera, draw_list, overlay = hk.Camera(9, 9), hk.DrawList(), hk.Overlay()
    overlay.toggle()
    objects = [world, ground, batch, mask, BOX, level, level.colliders[0], camera, draw_list, overlay]
    objects += [
        world.move(batch[0], (1, 1)),
        hk.Clock(9),
        hk.Particles(),
        hk.Shake(),
        mask.bake(),
        hk.HitSound(0),
    ]
    by_value = [
        (BOX, "shape shape_or_shapes a b"),
        (ground, "collider"),
        (mask, "mask other"),
        (world, "world"),
        (camera, "camera"),
        (draw_list, "list"),
        (world.snapshot(), "snapshot"),
        (
            (1, 2),
            "pose pose_a pose_b motion point start end position offset xy velocity normal force impulse p",
        ),
        ((3, 4), "q velocity_a velocity_b"),
        ([(0, 0), (4, 0), (0, 4)], "points rows"),
        ((1, 2, 3), "color key"),
        ((0, 0, 4, 4), "region data"),
        ("hud", "part name path"),
    ]
    return objects, {name: value for value, names in by_value for name in names.split()}


def calls(objects: list[Any]) -> Iterator[tuple[Callable[..., Any], dict[str, bool]]]:
    """Every function, constructor, method and setter, with its parameters and whether each is required."""
    for owner in [hk, *objects]:
        for name in dir(owner):
            if name[0] == "_" or name.endswith("Error"):
                continue
            if inspect.isgetsetdescriptor(getattr(type(owner), name, None)):
                yield (lambda value, owner=owner, name=name: setattr(owner, name, value)), {"value": True}
            elif callable(call := getattr(owner, name)) and call.__text_signature__:
                named = [p for p in inspect.signature(call).parameters.values() if p.kind != p.VAR_KEYWORD]
                yield call, {p.name: p.default is p.empty for p in named}


def test_no_argument_gives_a_panic_and_an_error_names_its_keyword() -> None:
    nested: list[Any] = []
    nested.append(nested)
    numbers = [0, 1, -1, 0.5, nan, inf, -inf, 1e8, 1e300, 5e-324, 2**31 - 1, -(2**31), 2**32, 2**64, 10**400]
    junk = [
        *numbers,
        *((n, n) for n in numbers),
        *((n, 1, n, 1) for n in numbers),
        *([(n, n)] for n in numbers),
    ]
    junk += [
        None,
        "",
        "x",
        "\ud800",
        b"",
        b"abcd",
        (),
        [[]],
        {},
        {1: 1},
        nested,
        object(),
        1j,
        removed(World()),
    ]
    generator, refused, misnamed = random.Random(1), 0, set()
    for number in range(len(list(calls(scene()[0])))):
        objects, sound = scene()
        call, parameters = next(itertools.islice(calls(objects), number, None))
        trials = [{name: value} for name in parameters for value in [*junk, *objects]]
        trials += [
            {name: generator.choice(junk) for name in parameters if generator.random() < 0.5} for _ in junk
        ]
        for trial in trials:
            arguments = {name: sound.get(name, 1) for name, required in parameters.items() if required}
            try:
                repr(call(**arguments | trial))
            except hk.Error as error:
                refused += 1
                # A camera is checked as a whole, as are pairs such as "dx, dy".
                names = set((error.argument or "camera").split(", ")) - {"camera"}
                if not names <= set(parameters) and hasattr(call, "__text_signature__"):
                    misnamed.add(f"{call.__qualname__}: {error.argument}")
            except AttributeError as error:
                assert "not writable" in str(error)
    assert refused > 10_000
    assert sorted(misnamed) == []
