"""The yardstick of `js/move`: prints the seconds of one platformer move, and where the hero ends."""

import json
from statistics import median
from time import perf_counter

import hitkit as hk

ROUNDS, MOVES = 15, 4000

world = hk.World()
world.add(hk.Shape.tiles([[0] * 64] * 8 + [[1] * 64] * 2, (16, 16)), (0, 0), static=True)
hero, rules = world.add(hk.Shape.rect(12, 24), (40, 104)), hk.Platformer(snap=4)
times = []
for _ in range(ROUNDS):
    start = perf_counter()
    for i in range(MOVES):
        moved = world.move(hero, (1.5 if i % 1000 < 501 else -1.5, 0.4), rules)
    times.append((perf_counter() - start) / MOVES)
print(json.dumps({"seconds": median(times), "position": moved.position}))
