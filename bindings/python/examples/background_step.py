"""Steps 100,000 bullets in a background thread while the main thread goes on drawing."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import hitkit as hk

BULLETS = 100_000


def main() -> None:
    world = hk.World()
    world.add_many(hk.Shape.rect(48, 48), [random.uniform(0, 8000) for _ in range(2 * 500)])
    xy = [random.uniform(0, 8000) for _ in range(2 * BULLETS)]
    bullets = world.add_many(hk.Shape.circle(2), xy, role="damage", velocity=(480, 0))

    hits = 0
    with ThreadPoolExecutor(max_workers=1) as worker:
        for _ in range(60):
            # Copy out what drawing needs first: a call on the world would wait for the step to end.
            positions = bullets.positions()
            step = worker.submit(world.step_arrays, 1 / 60)
            time.sleep(0.002)  # Here the game would draw `positions`.
            hits += len(step.result())
    print(f"{len(positions) // 2:,} bullets made {hits:,} hits in a second of play.")


if __name__ == "__main__":
    main()
