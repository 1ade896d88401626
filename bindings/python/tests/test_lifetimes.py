"""`data` lives as long as it is needed and no longer, under any thread or finaliser."""

import gc
import sys
import threading
import weakref
from collections.abc import Callable
from typing import Any

import pytest

import hitkit as hk
from hitkit import Shape, World

DOT = Shape.circle(1)


class Thing:
    holds: Any


def overlay_near(world: World) -> hk.Overlay:
    overlay = hk.Overlay()
    overlay.near = (world.collider(0), 5)
    return overlay


@pytest.mark.parametrize("in_batch", [False, True])
@pytest.mark.parametrize(
    "link",
    [
        lambda world: world,
        World.colliders,
        World.pairs,
        World.snapshot,
        overlay_near,
        lambda world: world.step(0),
        lambda world: world.raycast((-9, 0), (9, 0)),
        lambda world: world.move(world.add(DOT, (9, 0)), (-9, 0)),
        lambda world: world.add_many(DOT, [5, 5]),
    ],
)
def test_a_cycle_through_data_is_collected(link: Callable[[World], object], in_batch: bool) -> None:
    world, thing = World(), Thing()
    (world.add_many if in_batch else world.add)(DOT, (0, 0), data=thing)
    world.add(DOT, (0, 0), role="trigger")
    thing.holds = link(world)
    assert thing.holds
    del world, thing
    gc.collect()
    assert not any(isinstance(survivor, Thing) for survivor in gc.get_objects())


def test_data_outlasts_its_collider_until_the_exit_is_read() -> None:
    world = World()
    world.add(DOT, (0, 0), role="trigger")
    watch = weakref.ref(world.add(DOT, (0, 0), data=Thing()).data)
    world.step(0)
    pairs = world.pairs()
    world.remove(world.collider(1))
    world.add(DOT, (50, 0), data="newcomer in the same slot")
    [event] = world.step(0)
    assert (event.kind, event.b.alive, event.b.data) == ("exit", False, watch())
    world.step(0)
    assert pairs[0][1].data is watch() is not None
    del event, pairs
    assert watch() is None


@pytest.mark.parametrize("steps", [False, True])
def test_the_data_of_the_removed_does_not_pile_up(steps: bool) -> None:
    world, living = World(), weakref.WeakSet()
    world.add_many(DOT, [0, 0], static=True)
    for _ in range(500):
        shot = world.add(DOT, (0, 0), role="damage", max_hits=1, data=Thing())
        living.add(shot.data)
        living.add(world.add(DOT, (9, 9), parent=shot, data=Thing()).data)
        if steps:
            world.step_arrays(0)
        else:
            world.remove(shot)
    assert (len(world), len(living) < 10) == (1, True)


def test_a_snapshot_brings_back_colliders_and_their_data() -> None:
    world = World()
    kept, batch = world.add(DOT, (0, 0), data="before"), world.add_many(DOT, [9, 9], data="shared")
    saved, digest = world.snapshot(), world.state_hash()
    for _ in range(2):
        kept.data = batch[0].data = "after"
        world.remove(kept)
        later = world.add(DOT, (0, 0), data="later")
        world.step(0)
        world.restore(saved)
        assert (kept.data, batch[0].data, later.data, later.alive) == ("before", "shared", "later", False)
        assert (world.query_point((0, 0)), world.state_hash()) == ([kept], digest)


def test_a_finaliser_may_use_the_world() -> None:
    world, sizes = World(), []

    class Nosy:
        def __init__(self, in_cycle: bool) -> None:
            self.me = self if in_cycle else None

        def __del__(self) -> None:
            sizes.append(len(world))

    batch, thresholds = world.add_many(DOT, [0, 0] * 4, role="trigger"), gc.get_threshold()
    saved = world.snapshot()
    gc.set_threshold(1)
    try:
        for turn in range(50):
            world.remove(world.add(DOT, (0, 0), data=Nosy(turn % 2)))
            batch[0].data = Nosy(turn % 2)
            assert len(world.step(0)) == len(list(world.pairs())) == 6
            world.restore(saved)
    finally:
        gc.set_threshold(*thresholds)
    gc.collect()
    assert len(sizes) == 100


def test_other_threads_run_during_a_step_and_wait_their_turn() -> None:
    world = World()
    batch = world.add_many(DOT, range(0, 400_000, 10), role="damage", velocity=(1, 0))
    worker = threading.Thread(target=lambda: [world.step(1) for _ in range(50)])
    interval, seen = sys.getswitchinterval(), []
    # Now only a call that lets go of the GIL can bring this thread back before the worker is done.
    sys.setswitchinterval(100)
    try:
        worker.start()
        while worker.is_alive():
            seen.append(batch.positions()[0])
            gc.collect(0)
    finally:
        sys.setswitchinterval(interval)
    assert (bool(seen), seen, batch[0].position) == (True, sorted(seen), (50, 10))
