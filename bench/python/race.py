"""Times hitkit beside its peers: in turns, in CPU time, and only once their answers agree."""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median
from time import process_time
from typing import Any


@dataclass
class Side:
    # One frame, which is timed.
    run: Callable[[], Any]
    # Turns what it gave into something that can be compared with the other sides'.
    answer: Callable[[Any], Any] = lambda result: result


@dataclass
class Race:
    ours: Side
    peers: dict[str, Side]
    goal: dict[str, float] = field(default_factory=dict)
    # Moves the scene on, between frames.
    advance: Callable[[], None] = lambda: None
    # Undoes what a run did to the scene.
    restore: Callable[[], None] = lambda: None
    rounds: int = 15
    frames: int = 5
    # How many calls a frame makes, where one is too quick to time.
    calls: int = 1
    note: str = ""

    def measure(self) -> dict[str, Any]:
        """A record, as `bench/src/guest.rs` reads it."""
        sides = {"hitkit": self.ours, **self.peers}
        times: dict[str, list[float]] = {name: [] for name in sides}
        for _ in range(self.rounds):
            for name, side in sides.items():
                for _ in range(self.frames):
                    self.advance()
                    start = process_time()
                    result = side.run()
                    times[name].append((process_time() - start) / self.calls)
                    self.restore()
                expected = self.ours.answer(self.ours.run())
                self.restore()
                if side.answer(result) != expected:
                    raise SystemExit(f"{name} and hitkit disagree")
        return {
            "hitkit": median(times.pop("hitkit")),
            "peers": {name: median(seconds) for name, seconds in times.items()},
            "goal": self.goal or None,
            "hits": len(expected) if isinstance(expected, list) else None,
            "note": self.note,
        }
