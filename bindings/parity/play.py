"""Plays scenes.txt in Python."""

import sys
from pathlib import Path

from hitkit import Collider, Mask, Platformer, Shape, Snapshot, TileKind, World

FIXTURE = Path(__file__).resolve().parents[2] / "crates/hitkit/tests/saving/world-v1.hitkit"


def make_shape(verb: str, sources: list[Shape], n: list[float]) -> Shape | None:
    points = list(zip(n[::2], n[1::2], strict=False))
    match verb:
        case "circle" | "rect" | "rounded_rect" | "ellipse" | "sector":
            return getattr(Shape, verb)(*n)
        case "capsule":
            return Shape.capsule(points[0], points[1], n[4])
        case "segment":
            return Shape.segment(points[0], points[1])
        case "polyline" | "polygon":
            return getattr(Shape, verb)(points)
        case "holed":
            return Shape.polygon(points[:4], [points[4:]])
        case "compound":
            return Shape.compound(sources)
        case "tiles":
            columns, cells = int(n[1]), [int(cell) for cell in n[2:]]
            rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
            return Shape.tiles(rows, n[0], {2: sources[0], 3: TileKind(one_way=(0, -1))})
        case "pixels":
            return Shape.pixels(Mask.from_shape(sources[0], (0, 0), int(n[0]), int(n[1])))
        case "baked":
            return sources[0].mask().bake(tolerance=n[0]).shape
        case "translated" | "scaled" | "centered":
            return getattr(sources[0], verb)(*n)
    return None


class Player:
    def __init__(self, sent: str, received: str | None = None) -> None:
        """Takes the start of the paths to save to, and of those to go on from."""
        self.sent, self.received, self.sends = sent, received, 0
        self.shapes: dict[str, Shape] = {}
        self.colliders: dict[str, Collider] = {}
        self.world = World()
        self.saved: Snapshot = self.world.snapshot()
        self.frame: list[str] = []
        self.events = 0

    def play(self, line: str) -> None:
        if line.startswith("each "):
            self.frame.append(line.removeprefix("each "))
            return
        words, _, numbers = line.partition(":")
        verb, *names = words.split()
        n = [float(number) for number in numbers.split()]
        sources = [self.shapes[name] for name in names[1:]]
        if (shape := make_shape(verb, sources, n)) is not None:
            self.shapes[names[0]] = shape
        else:
            self.act(verb, names[0] if names else "", sources, n)

    def act(self, verb: str, name: str, sources: list[Shape], n: list[float]) -> None:
        world, colliders = self.world, self.colliders
        match verb:
            case "scene":
                self.world, self.frame, self.events = World(), [], 0
                print(name)
            case "static" | "solid":
                colliders[name] = world.add(sources[0], n, static=verb == "static")
            case "trigger":
                colliders[name] = world.add(sources[0], n, role="trigger")
            case "body":
                colliders[name] = world.add(
                    sources[0], n[:3], velocity=n[3:5], restitution=n[5], friction=0.2
                )
            case "shells":
                xy = [value for i in range(int(n[0])) for value in (n[1] + n[3] * i, n[2])]
                world.add_many(sources[0], xy, role="damage", layer=name, velocity=n[4:], max_hits=2)
            case "gravity":
                world.gravity = n
            case "turn":
                colliders[name].angle += n[0]
            case "blade":
                world.add(sources[0], n, role="damage", parent=colliders[name], angular_velocity=9)
            case "spin":
                colliders[name].angular_velocity = n[0]
            case "move" | "move_solid" | "move_to":
                getattr(world, verb)(colliders[name], n[:2], turn=sum(n[2:]))
            case "walk":
                world.move(colliders[name], n, Platformer(snap=4, step=3))
            case "push":
                world.move(colliders[name], n, Platformer(snap=4), push=True, corner=2)
            case "convey":
                colliders[name].surface_velocity = n
            case "ignore":
                world.set_ignores(colliders[name], world.collider(int(n[0])), True)
            case "carve" | "paint":
                getattr(world, verb)(colliders[name], sources[0], n)
            case "set_tile":
                world.set_tile(colliders[name], *map(int, n))
            case "save":
                self.saved = world.snapshot()
            case "send":
                self.sends += 1
                Path(f"{self.sent}{self.sends}").write_bytes(world.to_bytes())
                if self.received:
                    self.world = World.from_bytes(Path(f"{self.received}{self.sends}").read_bytes())
                    found = {name: self.world.find(collider.id) for name, collider in colliders.items()}
                    self.colliders = {name: collider for name, collider in found.items() if collider}
            case "open":
                self.world = World.from_bytes(FIXTURE.read_bytes())
            case "restore":
                world.restore(self.saved)
            case "step":
                self.events += len(world.step(n[0]))
            case "run":
                for line in self.frame * int(n[0]):
                    self.play(line)
                print(f"{self.events} events, {world.state_hash()}")
            case _:
                raise ValueError(f"there is no verb {verb!r}")


if __name__ == "__main__":
    player = Player(*sys.argv[1:])
    for line in Path(__file__).with_name("scenes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            player.play(line)
