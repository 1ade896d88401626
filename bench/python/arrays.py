"""`swarm` and `bullets` from NumPy arrays: new positions in, the indices of all overlapping pairs out."""

from typing import Any

import numpy as np
import pymunk
import pymunk.batch
from race import Race, Side
from scipy.spatial import cKDTree

import hitkit as hk


class Crowd:
    """Points that fly straight, and turn back at the edges of a field."""

    def __init__(self, seed: int, count: int, size: tuple[float, float], speeds: tuple[float, float]) -> None:
        random = np.random.default_rng(seed)
        angles = random.uniform(0, 2 * np.pi, count)
        self.size, self.xy = np.array(size), random.uniform(0, size, (count, 2))
        self.velocity = np.column_stack([np.cos(angles), np.sin(angles)]) * random.uniform(
            *speeds, (count, 1)
        )

    def advance(self) -> None:
        self.xy += self.velocity
        self.velocity[(self.xy < 0) | (self.xy > self.size)] *= -1


def ordered(pairs: Any) -> list[list[int]]:
    return sorted(np.asarray(pairs).reshape(-1, 2).tolist())


def swarm(count: int) -> Race:
    crowd = Crowd(1, count, (24 * count**0.5,) * 2, (0, 2))
    radii = np.random.default_rng(2).uniform(2, 6, count)
    batch = hk.World().add_many([hk.Shape.circle(radius) for radius in radii], crowd.xy)

    def ours() -> Any:
        batch.set_positions(crowd.xy)
        return batch.pairs()

    def scipy() -> Any:
        tree = cKDTree(crowd.xy, balanced_tree=False, compact_nodes=False)
        near = tree.query_pairs(2 * radii.max(), output_type="ndarray")
        a, b = near.T
        gap = crowd.xy.take(a, 0) - crowd.xy.take(b, 0)
        return near[np.einsum("ij,ij->i", gap, gap) < (radii[a] + radii[b]) ** 2]

    peers = {"scipy": Side(scipy, ordered), "pymunk": pymunk_swarm(crowd, radii)}
    return Race(Side(ours, ordered), peers, {"faster": 10}, crowd.advance)


def pymunk_swarm(crowd: Crowd, radii: Any) -> Side:
    space, positions, found = pymunk.Space(), pymunk.batch.Buffer(), pymunk.batch.Buffer()
    space.iterations = 1
    space.use_spatial_hash(24, 10 * len(radii))
    index = {}
    for number, radius in enumerate(radii):
        body = pymunk.Body(1, float("inf"))
        body.position = tuple(crowd.xy[number])
        space.add(body, pymunk.Circle(body, radius))
        index[body.id] = number
    ids = pymunk.batch.ArbiterFields.BODY_A_ID | pymunk.batch.ArbiterFields.BODY_B_ID
    # It keeps the arbiters of pairs that have parted, unless told not to.
    space.collision_persistence, space.collision_bias = 1, 1

    def run() -> Any:
        positions.set_float_buf(crowd.xy.ravel())
        pymunk.batch.set_space_bodies(space, pymunk.batch.BodyFields.POSITION, positions)
        space.step(1e-9)
        found.clear()
        pymunk.batch.get_space_arbiters(space, ids, found)
        return np.frombuffer(found.int_buf(), np.uintp)

    return Side(run, lambda ids: ordered([sorted((index[a], index[b])) for a, b in ids.reshape(-1, 2)]))


def bullets() -> Race:
    shots, enemies = Crowd(3, 20_000, (4000, 3000), (8, 8)), Crowd(4, 500, (4000, 3000), (0, 2))
    radius, half = 2, 24
    world = hk.World()
    shot_batch = world.add_many(hk.Shape.circle(radius), shots.xy, role="damage", layer="bullet")
    enemy_batch = world.add_many(hk.Shape.rect(2 * half, 2 * half).centered(), enemies.xy, layer="enemy")
    world.set_collides("enemy", "enemy", False)

    def ours() -> Any:
        shot_batch.set_positions(shots.xy)
        enemy_batch.set_positions(enemies.xy)
        return shot_batch.pairs(enemy_batch)

    def scipy() -> Any:
        a, b = (cKDTree(crowd.xy, balanced_tree=False, compact_nodes=False) for crowd in (shots, enemies))
        near = a.sparse_distance_matrix(b, half + radius, p=np.inf, output_type="ndarray")
        gap = np.maximum(abs(shots.xy[near["i"]] - enemies.xy[near["j"]]) - half, 0)
        return np.column_stack([near["i"], near["j"]])[np.einsum("ij,ij->i", gap, gap) < radius**2]

    def advance() -> None:
        shots.advance()
        enemies.advance()

    return Race(Side(ours, ordered), {"scipy": Side(scipy, ordered)}, {"faster": 15}, advance)
