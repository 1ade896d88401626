"""The tolerance, and the limits past which a call raises `LimitError`."""

from typing import Final

from ._native import _LIMITS

__all__ = [
    "DEFAULT_MAX_RESULTS",
    "MAX_COLLIDERS",
    "MAX_COMPONENT_RUNS",
    "MAX_COORDINATE",
    "MAX_DECODED_BYTES",
    "MAX_LAYERS",
    "MAX_LISTED_POINTS",
    "MAX_MASK_PIXELS",
    "MAX_MASK_SIDE",
    "MAX_PARTS",
    "MAX_SPEED",
    "MAX_TILES",
    "MAX_TILES_SIDE",
    "MAX_VERTICES",
    "TOLERANCE",
]

TOLERANCE: Final[float] = _LIMITS["TOLERANCE"]
"""Shapes overlap when it takes more than this many pixels to part them; anything less is touching."""

MAX_COORDINATE: Final[float] = _LIMITS["MAX_COORDINATE"]
"""The largest coordinate or size, in pixels, of either sign."""

MAX_SPEED: Final[float] = _LIMITS["MAX_SPEED"]
"""The largest component of a velocity, acceleration, force or impulse."""

MAX_COLLIDERS: Final[int] = _LIMITS["MAX_COLLIDERS"]
"""The most colliders in a world."""

MAX_LAYERS: Final[int] = _LIMITS["MAX_LAYERS"]
"""The most layers in a world, `"default"` included."""

MAX_VERTICES: Final[int] = _LIMITS["MAX_VERTICES"]
"""The most vertices in a polygon with its holes, or in a polyline."""

MAX_PARTS: Final[int] = _LIMITS["MAX_PARTS"]
"""The most convex pieces, masks and tile grids in one compound."""

MAX_MASK_SIDE: Final[int] = _LIMITS["MAX_MASK_SIDE"]
"""The longest side of a mask, in pixels."""

MAX_MASK_PIXELS: Final[int] = _LIMITS["MAX_MASK_PIXELS"]
"""The most pixels in a mask."""

MAX_LISTED_POINTS: Final[int] = _LIMITS["MAX_LISTED_POINTS"]
"""The most pixels in a list of a mask's, and the most corners in the outlines of a mask or a shape."""

MAX_COMPONENT_RUNS: Final[int] = _LIMITS["MAX_COMPONENT_RUNS"]
"""The most runs, or unbroken stretches of set pixels in a row, that one call sorts into components."""

MAX_TILES_SIDE: Final[int] = _LIMITS["MAX_TILES_SIDE"]
"""The longest side of a tile grid, in cells."""

MAX_TILES: Final[int] = _LIMITS["MAX_TILES"]
"""The most cells in a tile grid."""

DEFAULT_MAX_RESULTS: Final[int] = _LIMITS["DEFAULT_MAX_RESULTS"]
"""The most pairs or events from one call, until `World.max_results` is set."""

MAX_DECODED_BYTES: Final[int] = _LIMITS["MAX_DECODED_BYTES"]
"""The most bytes of decoded tile data in a level, at four to a cell."""
