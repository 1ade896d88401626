"""The Python rows of the benchmark. `--list` names them, and a name measures one."""

import json
import os
import sys
from functools import partial

# One thread, as for every other row, and nothing on the output but records.
os.environ.update(OPENBLAS_NUM_THREADS="1", PYGAME_HIDE_SUPPORT_PROMPT="1")

import arrays
import bound
import sprites
from pygame.sprite import collide_circle, collide_mask, collide_rect, collide_rect_ratio

CALLBACKS = {
    "rect": collide_rect,
    "ratio": collide_rect_ratio(0.9),
    "circle": collide_circle,
    "mask": collide_mask,
}

ROWS = {
    "python/swarm/10k": partial(arrays.swarm, 10_000),
    "python/bullets": arrays.bullets,
    "python/bound/still": bound.still,
    "python/bound/pixels": bound.pixels,
    "python/groupcollide/rect": partial(sprites.groups, None),
    "python/groupcollide/circle": partial(sprites.groups, collide_circle),
    "python/groupcollide/mask": partial(sprites.groups, collide_mask),
    "python/groupcollide/crowded": partial(sprites.groups, None, (1280, 720)),
    "python/groupcollide/loop": partial(sprites.groups, None, by_hand=True),
    "python/groupcollide/kill/heap": partial(sprites.kills, (40, 30), 40, (8, 8), rounds=60),
    "python/groupcollide/kill/large": partial(sprites.kills, (2000, 500), 8, (4000, 3000), rounds=3),
    "python/groupcollide/2x2": partial(sprites.few, "groupcollide", (2, 2)),
    "python/groupcollide/10x10": partial(sprites.few, "groupcollide", (10, 10)),
    "python/spritecollide/rect/4": partial(sprites.few, "spritecollide", (1, 4)),
    "python/spritecollide/circle/12": partial(sprites.few, "spritecollide", (1, 12), collide_circle),
    "python/spritecollide/mask/100": partial(sprites.few, "spritecollide", (1, 100), collide_mask),
    **{
        f"python/{name}/heap/{test}": partial(sprites.few, name, counts, collided, in_a_heap=True)
        for name, counts in [("spritecollide", (1, 30)), ("groupcollide", (10, 10))]
        for test, collided in CALLBACKS.items()
    },
    **{
        f"python/masks/{job}/{side}": partial(sprites.masks, job, side)
        for job in ("miss", "area", "surface")
        for side in (32, 64, 256)
    },
}

if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--list"]:
            print(*ROWS, sep="\n")
        case [name] if name in ROWS:
            print(json.dumps(ROWS[name]().measure()))
        case _:
            sys.exit("usage: rows.py --list | NAME")
