"""Bulk calls, with every sort of array."""

from array import array
from typing import Any

import pytest

import hitkit as hk
from hitkit import Mask, Shape, World

np = pytest.importorskip("numpy")

DOT = Shape.circle(1)
XY = np.array([[1, 2], [3, 4], [5, 6]])


@pytest.mark.parametrize(
    "xy",
    [
        *(XY.astype(kind) for kind in ("f8", "f4", "f2", "i8", "i4", "u1", ">f8", ">i4", "O")),
        np.asfortranarray(XY, "f8"),
        np.repeat(XY.ravel(), 2)[::2],
        XY[::-1].copy()[::-1],
        np.frombuffer(b"\0" + XY.astype("f8").tobytes(), offset=1),
        array("f", XY.ravel()),
        XY.tolist(),
        range(1, 7),
    ],
)
def test_any_buffer_or_sequence_gives_the_same_positions(xy: Any) -> None:
    assert World().add_many(DOT, xy).positions() == array("d", range(1, 7))


@pytest.mark.parametrize("xy", [XY.T, XY[:2], XY[None], [1, 2, 3, 4, 5, float("nan")], [1, 2, 3, 4, 5, "6"]])
def test_a_bad_array_changes_nothing(xy: Any) -> None:
    batch = World().add_many(DOT, [0] * 6)
    with pytest.raises(hk.Error, match=r"^xy"):
        batch.set_positions(xy)
    assert not any(batch.positions())


def test_grids_and_images_may_be_arrays() -> None:
    grid = np.array([[0, 3, 0], [1, 0, 0]])
    assert Mask.from_rows(grid > 0).pixels() == Mask.from_rows(grid).pixels() == [(1, 0), (0, 1)]
    assert Mask.from_alpha(grid.astype("u1").T, 2, 3, threshold=2).pixels() == [(0, 1)]
    assert Shape.tiles(grid, np.float32(4)).tile(np.int64(1), 0) == 3


def test_a_batch_is_a_sequence_that_outlives_its_members() -> None:
    world = World()
    batch = world.add_many([DOT, DOT, Shape.circle(9)], XY, data="swarm")
    assert (len(batch), batch[-1], batch[1:]) == (3, batch[2], list(batch)[1:])
    assert (batch[0].data, batch.index_of(batch[2]), batch[1] in batch) == ("swarm", 2, True)
    world.query_point((3, 4))[0].data = "own"
    world.remove(batch[1])
    world.step(0)
    batch.set_velocities(XY)
    assert (batch[1].data, list(batch.velocities())) == ("own", [1, 2, 0, 0, 5, 6])
    batch.set_enabled(np.array([False, True, True]))
    batch.set_angles([1, 2, 3])
    assert (batch[0].enabled, batch[2].enabled, batch[2].angle) == (False, True, 3)
    batch.set_enabled(False)
    assert (batch[2].enabled, batch.remove(), len(world)) == (False, 2, 0)
    with pytest.raises(IndexError):
        batch[3]


def test_pairs_come_as_indices() -> None:
    world = World()
    single = world.add(DOT, (50, 0))
    first, second = world.add_many(DOT, [0, 0, 9, 0, 10, 0]), world.add_many(DOT, [50, 1, 0, 1])
    assert (list(first.pairs()), list(first.pairs(second)), list(second.pairs(first))) == (
        [1, 2],
        [0, 1],
        [1, 0],
    )
    flat = world.pair_arrays()
    assert [
        (world.collider(a), world.collider(b)) for a, b in zip(flat.a, flat.b, strict=True)
    ] == world.pairs()
    assert (list(flat.a_member), list(flat.b_member), world.collider(0)) == ([-1, 0, 1], [0, 1, 2], single)


def test_an_index_names_the_collider_of_its_event_whatever_is_added() -> None:
    world = World()
    world.add(Shape.rect(9, 9), (0, 0), role="trigger")
    hero = world.add(DOT, (4, 4), data="hero")
    world.step(0)
    world.remove(hero)
    world.add(DOT, (99, 0))
    flat = world.step_arrays(0)
    world.add(DOT, (99, 99))
    assert [world.collider(index).data for index in flat.b] == ["hero"]


def test_event_arrays_say_what_events_say() -> None:
    world = World()
    world.add(Shape.rect(4, 99), (50, 0), data="wall")
    world.add(Shape.rect(4, 9), (20, 0), role="trigger")
    shots = world.add_many(DOT, [0, 5, 5, 50], role="damage", max_hits=1, velocity=(100, 0))
    saved = world.snapshot()
    events = world.step(1)
    world.restore(saved)
    flat = world.step_arrays(1)
    assert (
        [hk.EVENT_KINDS[kind] for kind in flat.kind]
        == [e.kind for e in events]
        == ["enter", "exit", "hit", "hit"]
    )
    assert list(flat.time) == [e.time for e in events]
    for name in ("point", "normal", "velocity"):
        assert list(getattr(flat, name)) == [number for e in events for number in getattr(e, name)]
    assert (len(flat), list(flat.a_member), list(flat.b_member)) == (4, [-1, -1, 1, 0], [0, 0, -1, -1])
    world.remove(world.collider(flat.b[2]))
    assert (world.collider(flat.b[3]).data, world.collider(flat.a[3])) == ("wall", shots[0])
