"""Constant adding and removing leaves memory flat, and never revives a handle.

`HITKIT_SOAK=1000000` runs it at full length.
"""

import os

from capped import run

STEPS = int(os.environ.get("HITKIT_SOAK", 50_000))

CHURN = """
import gc, random, sys
from collections import deque

generator, box = random.Random(1), Shape.rect(12, 12)
world.add(Shape.rect(60, 4), (0, 60), static=True)
living, batches, dead = deque(), deque(), []
kinds, reused = set(), 0

def somewhere():
    return generator.uniform(0, 60), generator.uniform(0, 50)

def bury(collider):
    "Some of the dead are kept from the very start, and the rest for a while."
    if len(dead) < 256:
        dead.append(collider)
    else:
        dead[generator.randrange(128, 256)] = collider

def frame(step):
    global reused
    role = ("solid", "damage", "trigger")[step % 3]
    options = {"max_hits": 1} if role == "damage" else {}
    made = world.add(box, somewhere(), role, velocity=(0, 300), data=[step], **options)
    if step % 5 == 0:
        world.add(dot, (0, 0), "trigger", parent=made, data=[made])
    if step % 16 == 0:
        batches.append(world.add_many(dot, [somewhere(), somewhere()], "trigger", data=[step]))
    living.append(made)
    if len(living) > 8:
        world.remove(living[0])
        bury(living.popleft())
    if len(batches) > 2:
        batches[0].remove()
        bury(batches.popleft()[0])
    if step % 2:
        kinds.update(event.kind for event in world.step(1 / 60))
    else:
        world.step_arrays(1 / 60)
    for old in generator.sample(dead, min(2, len(dead))):
        assert not old.alive and old not in world and old != made and not world.remove(old)
        reused += old.index == made.index
        try:
            old.position = (0, 0)
        except hk.StaleError:
            continue
        raise AssertionError("a removed collider was moved")

def used():
    gc.collect()
    return memory("VmRSS"), sys.getallocatedblocks()

cap(256, 3600)
for step in range(STEPS):
    if step == 10_000:
        early = used()
    frame(step)
print(*(late - soon for late, soon in zip(used(), early)), reused, *sorted(kinds))
"""


def test_memory_stays_flat_and_the_removed_stay_removed() -> None:
    grown_bytes, grown_objects, reused, *kinds = run(f"STEPS = {STEPS}\n{CHURN}").split()
    print(
        f"{STEPS} steps: {grown_bytes} more bytes, {grown_objects} more objects, {reused} slots seen reused"
    )
    # A leak of eight bytes a step would be past this even in the short run.
    assert int(grown_bytes) < 256 << 10
    assert int(grown_objects) < 500
    assert (int(reused) > STEPS // 100, kinds) == (True, ["contact", "enter", "exit", "hit"])
