# The types of the native module. `tools/document_stubs.py` copies in its docstrings, from Rust.

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from os import PathLike
from typing import (
    Any,
    ClassVar,
    Literal,
    Protocol,
    Self,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    Unpack,
    final,
    overload,
)

from typing_extensions import Buffer, disjoint_base

from ._table import _ColliderProperties, _More
from ._values import _Floats, _Role, _Xy, _XyAngle, _Xywh

__version__: str
"""The version of hitkit."""
EVENT_KINDS: tuple[_EventKind, ...]
"""The kinds of event, by their number in `EventArrays.kind`."""
_MAX_DECODED_BYTES: int
_T = TypeVar("_T")
_Some: TypeAlias = _T | Iterable[_T]
_Vectors: TypeAlias = Buffer | Iterable[float] | Iterable[_Floats]
_Bytes: TypeAlias = Buffer | Iterable[int]
_Pixel: TypeAlias = tuple[int, int]
_Rgba: TypeAlias = tuple[int, int, int, int]
_Part: TypeAlias = int | tuple[int, int]
_Anchor: TypeAlias = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]
_EventKind: TypeAlias = Literal["hit", "enter", "exit", "contact", "crushed", "lost"]

def overlaps(a: Shape, pose_a: _Floats, b: Shape, pose_b: _Floats) -> bool:
    """Whether it takes more than 1e-6 px to part two shapes. Touching is not overlapping."""

def contact(a: Shape, pose_a: _Floats, b: Shape, pose_b: _Floats) -> Contact | None:
    """How to move `a` out of `b`, or `None` if they do not overlap."""

def distance(a: Shape, pose_a: _Floats, b: Shape, pose_b: _Floats) -> float:
    """The gap between two shapes: 0 when they touch or overlap."""

def sweep(
    a: Shape, pose_a: _Floats, motion: _Floats, b: Shape, pose_b: _Floats, *, turn: float = 0.0
) -> Hit | None:
    """Where `a`, moving by `motion`, is stopped by `b`, or `None`. A surface that it slides along does not stop it.

    `turn` also turns it about its origin, in radians. The hit is then never late, and at most 0.01 px early."""

def raycast(start: _Floats, end: _Floats, shape: Shape, pose: _Floats) -> Hit | None:
    """Where the ray from `start` to `end` first meets a shape, or `None`."""

def contains(shape: Shape, pose: _Floats, point: _Floats) -> bool:
    """Whether a point is inside a shape. Left and top edges are in, right and bottom edges out."""

def nearest_free(a: Shape, pose_a: _Floats, b: Shape, pose_b: _Floats, max_distance: float) -> _Xy | None:
    """The position nearest to `pose_a` at which `a` does not overlap `b`, if there is one within `max_distance`."""

def surface_normal(shape: Shape, pose: _Floats, point: _Floats, radius: float) -> _Xy | None:
    """The normal of a pixel shape's surface near `point`, smoothed over `radius` pixels; `None` if none is that near."""

def rect_pairs(a: Iterable[_Floats], b: Iterable[_Floats]) -> list[tuple[int, int]]:
    """Every `(i, j)` for which the rectangle `a[i]` overlaps `b[j]`, in order."""

def reflect(velocity: _Floats, normal: _Floats, restitution: float = 1.0) -> _Xy:
    """The velocity after a bounce off a surface. `restitution` is the share of the approach that is given back."""

def slide(velocity: _Floats, normal: _Floats) -> _Xy:
    """The velocity less the part that goes into a surface."""

def separate(normal: _Floats, depth: float, mass_a: float = 1.0, mass_b: float = 1.0) -> tuple[_Xy, _Xy]:
    """How far to move each of two things to undo a contact. The lighter goes farther, and a mass may be infinite."""

def exchange_impulses(
    velocity_a: _Floats,
    mass_a: float,
    velocity_b: _Floats,
    mass_b: float,
    normal: _Floats,
    restitution: float = 1.0,
) -> tuple[_Xy, _Xy]:
    """The velocities of two things after they strike. `normal` points from the second toward the first."""

def strength_from_speed(speed: float) -> float:
    """From 0 toward 1 for a speed in pixels a second, and a half at 300. The sign does not matter."""

def strength_from_depth(depth: float) -> float:
    """From 0 toward 1 for the depth of a contact in pixels, and a half at 4."""

class _PytmxMap(Protocol):
    filename: Any
    tilesets: Any

def load_hitboxes(path: str | PathLike[str] | Buffer | Mapping[str, Any]) -> Hitboxes:
    """Reads the slices of an `.aseprite` file or of its JSON export. `path` may also be the file's bytes, its text or its
    parsed JSON."""

def load_level(
    path: str | PathLike[str] | Buffer | Mapping[str, Any] | _PytmxMap,
    solid: _Some[str] | None = None,
    *,
    one_way: _Some[str] | None = None,
    damage: _Some[str] | None = None,
    trigger: _Some[str] | None = None,
    ignore: _Some[str] | None = None,
    layers: Mapping[str, str] | None = None,
    scale: float | None = None,
    flip_y: bool | None = None,
    level: str | None = None,
    world: str | None = None,
    depth: int | None = None,
    values: Mapping[Any, _Role | Literal["one_way", "nothing"]] | None = None,
    project: str | PathLike[str] | None = None,
    folder: str | PathLike[str] | None = None,
    read: Callable[[str], str | Buffer] | None = None,
) -> Level:
    """Reads a Tiled map or world, or an LDtk project, with the files that it refers to.

    `path` may also be the file's text or bytes, or its parsed JSON, whose references lead from `folder`; or a pytmx map,
    whose file is read again. With `read`, every file comes from that function of a path, and not from disk.

    `solid`, `one_way`, `damage`, `trigger` and `ignore` take selectors: a layer's name or path, `"class:Platform"`,
    `"name:wall"`, `"property:ice"` or `"shapes:Ground"`. With `solid`, only what is selected collides. `layers` maps
    selectors to collision layers. `scale` multiplies every length, and `flip_y` negates every y.

    `level` chooses one level or map of a world, and `project` is a Tiled project's path. For LDtk, `world` and `depth`
    choose levels, and `values` maps IntGrid values to `"solid"`, `"one_way"`, `"damage"`, `"trigger"` or `"nothing"`.

    Each of the level's `warnings` is also issued as a `LevelWarning`."""

def _collide_groups(
    a: list[Any],
    b: list[Any],
    kills: tuple[bool, bool],
    collided: object,
    known: tuple[object, str, object],
    rect_types: tuple[type, ...],
    plain_kill: object,
) -> tuple[dict[Any, list[Any]], list[Any], int]: ...
def _read_pygame_mask(source: object, w: int, h: int) -> Mask: ...
def _read_surface(view: object, threshold: int, /) -> Mask | None: ...
def _write_pygame_mask(mask: Mask, target: object) -> None: ...

@final
class Shape:
    """A set of points, in its own coordinates. Immutable, and cheap to share.

    Rects, masks and tile grids have their top-left corner at the origin, circles and ellipses their centre. Every
    shape answers every query against every other. Shapes that were made apart are not equal, however alike."""

    @staticmethod
    def circle(r: float) -> Shape:
        """A disc around the origin."""

    @staticmethod
    def rect(w: float, h: float) -> Shape:
        """A box with its top-left corner at the origin."""

    @staticmethod
    def rounded_rect(w: float, h: float, r: float) -> Shape:
        """A box with round corners. The radius is cut down to half the shorter side, and may be zero."""

    @staticmethod
    def ellipse(rx: float, ry: float) -> Shape:
        """An ellipse around the origin, as a polygon within 1/8 px of the true curve."""

    @staticmethod
    def sector(radius: float, start: float, end: float) -> Shape:
        """A slice of a disc around the origin, from the angle `start` to the angle `end`, within 1/8 px of the true arc."""

    @staticmethod
    def capsule(p: _Floats, q: _Floats, r: float) -> Shape:
        """Everything within `r` of the segment from `p` to `q`."""

    @staticmethod
    def segment(p: _Floats, q: _Floats) -> Shape:
        """A line of no width. It holds no points, but stops what crosses it."""

    @staticmethod
    def polyline(points: Iterable[_Floats]) -> Shape:
        """Segments joined end to end. A hit's `part` is the number of the segment."""

    @staticmethod
    def polygon(points: Iterable[_Floats], holes: Iterable[Iterable[_Floats]] = ()) -> Shape:
        """A polygon, convex or concave, in either winding. Repeated, closing and collinear points are fine."""

    @staticmethod
    def compound(shapes: Iterable[Shape]) -> Shape:
        """The union of other shapes, which may overlap. A hit's `part` is the number of the member."""

    @staticmethod
    def tiles(
        rows: Iterable[Iterable[int]],
        size: float | _Floats,
        kinds: Mapping[int, Shape | TileKind | _Floats] | None = None,
    ) -> Shape:
        """A grid of tiles with no seams between them. `size` is a number or `(w, h)`.

        Zero is empty and other numbers are full tiles, unless the dict `kinds` gives them a `Shape`, the normal of
        a one-way side, or a `TileKind` with those and more. A hit's `part` is `(column, row)`."""

    @staticmethod
    def pixels(mask: Mask) -> Shape:
        """The union of a mask's set pixels, each a unit square. Later edits to the mask do not change the shape."""

    def translated(self, dx: float, dy: float) -> Shape:
        """The same shape, moved in its own coordinates."""

    def scaled(self, sx: float, sy: float | None = None) -> Shape:
        """The same shape, scaled about its origin; evenly if `sy` is left out. A negative factor mirrors it."""

    def centered(self) -> Shape:
        """The same shape with the centre of its bounds at the origin, so that it turns about it."""

    def anchored(self, anchor: _Anchor) -> Shape:
        """The same shape with a point of its bounds at the origin, by pygame's name for it, such as `"midbottom"`."""

    def bounds(self, pose: _Floats | None = None) -> _Xywh:
        """The upright box around the shape at `pose`, as `(x, y, width, height)`."""

    def mask(self) -> Mask | None:
        """A copy of the mask of a shape made by `pixels`, before any scaling; `None` for other shapes."""

    def tile(self, column: int, row: int) -> int | None:
        """The number in a cell of a shape made by `tiles`; `None` outside it, and for other shapes."""

    def outlines(self) -> list[list[_Xy]]:
        """The outline as line strips in the shape's own coordinates. A closed strip repeats its first point."""

    def to_bytes(self) -> bytes:
        """The shape as bytes, which `from_bytes` reads in any language and in every later release."""

    @staticmethod
    def from_bytes(data: Buffer) -> Shape:
        """Reads what `to_bytes` wrote, and is safe for a stranger's bytes."""

    def __copy__(self) -> Shape: ...
    def __deepcopy__(self, memo: object) -> Shape: ...

@final
class TileKind:
    """What a number in a tile grid stands for: a shape from the cell's top-left corner (by default the whole cell),
    and the normal of the only side that blocks. Its `friction`, `restitution` and `surface_velocity` take the place
    of the collider's."""

    def __new__(
        cls,
        shape: Shape | None = None,
        one_way: _Floats | None = None,
        *,
        friction: float | None = None,
        restitution: float | None = None,
        surface_velocity: _Floats | None = None,
    ) -> Self: ...

@final
class Mask:
    """A grid of pixels, each set or clear. `Mask(w, h)` has none set, and `Shape.pixels` makes a shape of one.

    Where a call takes another mask and an `offset`, that is the other's top-left corner in this mask's pixels."""

    def __new__(cls, w: int, h: int) -> Self: ...
    @staticmethod
    def filled(w: int, h: int) -> Mask:
        """A mask with every pixel set."""

    @staticmethod
    def from_rgba(data: _Bytes, w: int, h: int, threshold: int = 127) -> Mask:
        """Sets the pixels whose alpha is above `threshold`. `data` is four bytes a pixel, row by row."""

    @staticmethod
    def from_alpha(data: _Bytes, w: int, h: int, threshold: int = 127) -> Mask:
        """Sets the pixels whose value is above `threshold`. `data` is one byte a pixel, row by row."""

    @staticmethod
    def from_color_key(data: _Bytes, w: int, h: int, key: _Floats) -> Mask:
        """Sets the pixels of an RGBA image whose colour is not `key`, whatever their alpha."""

    @staticmethod
    def from_color(data: _Bytes, w: int, h: int, color: _Floats, tolerance: int = 0) -> Mask:
        """Sets the pixels of an RGBA image whose red, green and blue are each within `tolerance` of `color`.
        Wholly transparent pixels have no colour."""

    @staticmethod
    def from_rows(rows: Iterable[Iterable[float]]) -> Mask:
        """Sets the pixels that are not zero. `rows` is a list of lists, or a two-dimensional array."""

    @staticmethod
    def from_shape(shape: Shape, pose: _Floats, w: int, h: int) -> Mask:
        """Sets the pixels whose centre is inside `shape` at `pose`."""

    @staticmethod
    def from_words(words: Iterable[int], w: int, h: int) -> Mask:
        """From bits laid out as by `words`."""

    @property
    def width(self) -> int:
        """The number of columns."""

    @property
    def height(self) -> int:
        """The number of rows."""

    def count(self) -> int:
        """The number of pixels set."""

    def get(self, x: int, y: int) -> bool:
        """Whether a pixel is set. Those outside the mask are not."""

    def set(self, x: int, y: int, value: bool = True) -> None:
        """Sets or clears a pixel."""

    def fill(self, value: bool = True) -> None:
        """Sets or clears every pixel."""

    def invert(self) -> None:
        """Flips every pixel."""

    def draw(self, other: Mask, offset: _Floats) -> int:
        """Sets the pixels that are set in `other`, and returns how many changed."""

    def erase(self, other: Mask, offset: _Floats) -> int:
        """Clears the pixels that are set in `other`, and returns how many changed."""

    def carve(self, shape: Shape, pose: _Floats) -> Edit:
        """Clears the pixels whose centre is inside `shape` at `pose`."""

    def paint(self, shape: Shape, pose: _Floats) -> Edit:
        """Sets the pixels whose centre is inside `shape` at `pose`. The mask does not grow."""

    def cut_loose(self, region: _Floats, max_pixels: int) -> list[Island]:
        """Takes out and returns each component of at most `max_pixels` that is in `region` or touches it. Pass an
        edit's `dirty` rectangle, and these are what it cut loose."""

    def overlaps(self, other: Mask, offset: _Floats) -> bool:
        """Whether any pixel is set in both."""

    def overlap_area(self, other: Mask, offset: _Floats) -> int:
        """How many pixels are set in both."""

    def overlap_mask(self, other: Mask, offset: _Floats) -> Mask:
        """The pixels set in both, as a mask the size of this one."""

    def overlap_pixels(self, other: Mask, offset: _Floats) -> list[_Pixel]:
        """The pixels set in both, row by row, in this mask's coordinates."""

    def overlap_centroid(self, other: Mask, offset: _Floats) -> _Xy | None:
        """The mean of the centres of the pixels set in both, if there are any."""

    def tight_bounds(self) -> _Xywh | None:
        """The smallest rectangle around the set pixels, if there are any."""

    def centroid(self) -> _Xy | None:
        """The mean of the set pixels' centres, if there are any."""

    def pixels(self) -> list[_Pixel]:
        """The set pixels, row by row."""

    def boundary(self) -> Mask:
        """The set pixels that have a clear one, or the mask's edge, directly above, below or beside them."""

    def words(self) -> array[int]:
        """The bits, row by row, in whole 64-bit words. Pixel `x` is bit `x % 64` of its row's word `x // 64`."""

    def components(self) -> list[Component]:
        """The groups of set pixels that are joined by their sides or corners, in order of their first pixel."""

    def outlines(self) -> list[list[_Xy]]:
        """The exact boundary, as rings of pixel corners: clockwise round each component, anticlockwise round each hole."""

    def bake(self, kind: Literal["polygon", "convex", "hull"] = "polygon", tolerance: float = 1.0) -> Baked:
        """Traces the set pixels as `"polygon"`s, `"convex"` pieces or one `"hull"`, within `tolerance` pixels."""

    def copy(self) -> Mask:
        """A copy, which shares the pixels until either is edited."""

@final
class World:
    """Colliders, and everything that can be asked about them. It has no size, and nothing to tune.

    `gravity` accelerates bodies. `up` tells floors from ceilings, and is `(0, -1)` unless given. A `top_down` world
    has no floors. One that is given its `layers` has those and `"default"`, and any other name is an error.

    Any thread may use a world: calls take turns, and the long ones let other threads run."""

    def __new__(
        cls,
        gravity: _Floats | None = None,
        up: _Floats | None = None,
        broad_phase: str | None = None,
        *,
        top_down: bool = False,
        layers: _Some[str] | None = None,
    ) -> Self: ...
    @property
    def gravity(self) -> _Xy:
        """The acceleration of bodies, in pixels a second squared."""

    @gravity.setter
    def gravity(self, value: _Floats) -> None: ...
    @property
    def up(self) -> _Xy:
        """The unit vector that tells floors from walls and ceilings."""

    @up.setter
    def up(self, value: _Floats) -> None: ...
    top_down: bool
    """Whether the game is seen from above. There are then no floors or ceilings, only walls, and nothing rides."""
    broad_phase: str
    """`"auto"`, `"brute_force"`, `"grid:64"`, `"sort_and_sweep"` or `"quadtree"`. It never changes a result."""
    substeps: int
    """How many straight pieces a body's curved flight is cut into in each step."""
    max_results: int
    """The most pairs or events that one call may find before it is refused."""

    def add(
        self,
        shape: Shape,
        pose: _Floats,
        role: _Role = "solid",
        layer: str = "default",
        static: bool = False,
        one_way: _Floats | None = None,
        velocity: _Floats | None = None,
        max_hits: int | None = None,
        parent: Collider | None = None,
        owner: Collider | None = None,
        data: Any = None,
        **more: Unpack[_More],
    ) -> Collider:
        """Adds a collider. The pose is relative to its `parent`, if it has one.

        `role` is `"solid"`, `"damage"` or `"trigger"`. `static` marks level geometry. `one_way` is the normal of the
        only side that blocks. Steps advance what has a `velocity`. A damage collider is removed at its `max_hits`-th
        hit, and spares the family of its `owner`. `data` is any object. `more` takes `enabled`, and the numbers that
        a `Collider` has as properties, such as `mass`, `friction` and `surface_velocity`."""

    def add_many(
        self,
        shape_or_shapes: _Some[Shape],
        xy: _Vectors,
        role: _Role = "solid",
        layer: str = "default",
        static: bool = False,
        one_way: _Floats | None = None,
        velocity: _Floats | None = None,
        max_hits: int | None = None,
        parent: Collider | None = None,
        owner: Collider | None = None,
        data: Any = None,
        **more: Unpack[_More],
    ) -> Batch:
        """Adds a collider at each position of `xy`, with one shape for all or one for each, and the options of `add`."""

    def remove(self, collider: Collider) -> bool:
        """Removes a collider and its children. Gives `False` if it had gone already."""

    def collider(self, index: int) -> Collider:
        """The collider with this `index`. One that `step_arrays` has just named is found even if it was removed."""

    def colliders(self) -> list[Collider]:
        """Every collider, enabled or not, in order."""

    def set_collides(self, a: str, b: str, collides: bool) -> None:
        """Says whether two layers collide, making them if they are new. All do until this says otherwise."""

    def set_meets(self, layer: str, others: _Some[str]) -> None:
        """Has a layer collide with these and no others: not with those made later, nor with itself unless it is listed."""

    def set_ignores(self, a: Collider, b: Collider, ignores: bool) -> None:
        """Says whether two colliders ignore each other, whatever their layers."""

    def ignores(self, a: Collider, b: Collider) -> bool:
        """Whether two colliders have been set to ignore each other."""

    def collides(self, a: str, b: str) -> bool:
        """Whether two layers collide."""

    def layers(self) -> list[str]:
        """The names of the layers, oldest first."""

    def query_point(
        self,
        point: _Floats,
        *,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> list[Collider]:
        """The colliders that hold a point, in order.

        Every query takes `layers`, `roles` and `exclude`, each as one or several. It skips disabled colliders, and
        ignores which layers collide."""

    def query_shape(
        self,
        shape: Shape,
        pose: _Floats,
        *,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> list[Collider]:
        """The colliders that a shape would overlap, in order."""

    def query_tiles(
        self,
        shape: Shape,
        pose: _Floats,
        *,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> list[tuple[Collider, tuple[int, int]]]:
        """Every tile that a shape would overlap, as `(collider, (column, row))`: by collider, and then row by row."""

    def nearest(
        self,
        point: _Floats,
        k: int = 1,
        *,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> list[Collider]:
        """The `k` colliders whose surfaces are nearest to a point, nearest first."""

    def raycast(
        self,
        start: _Floats,
        end: _Floats,
        *,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> CastHit | None:
        """The first hit on the ray from `start` to `end`, or `None`. Casts see solids, unless `roles` says more."""

    def raycast_all(
        self,
        start: _Floats,
        end: _Floats,
        *,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> list[CastHit]:
        """The first hit on each collider along a ray, by time."""

    def shapecast(
        self,
        shape: Shape,
        pose: _Floats,
        motion: _Floats,
        *,
        turn: float = 0.0,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> CastHit | None:
        """The first hit that would stop a moving shape, or `None`. `turn` also turns it about its origin."""

    def shapecast_all(
        self,
        shape: Shape,
        pose: _Floats,
        motion: _Floats,
        *,
        turn: float = 0.0,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> list[CastHit]:
        """The first hit on each collider in a moving shape's way, by time."""

    def trace(
        self,
        shape: Shape,
        pose: _Floats,
        motion: _Floats,
        bounces: int = 1024,
        *,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> Trace:
        """Sends a shape along `motion` as a mirror sends light, for an aiming line or a laser.

        It ends when the motion is spent, or at the first hit after so many `bounces`."""

    def nearest_free(
        self,
        shape: Shape,
        pose: _Floats,
        max_distance: float,
        *,
        layers: _Some[str] | None = None,
        roles: _Some[_Role] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> _Xy | None:
        """The position nearest to `pose` at which a shape overlaps no solid, if there is one within `max_distance`."""

    def pairs(self) -> Pairs:
        """Every two colliders that meet and overlap now, the lower index first, in order."""

    def pair_arrays(self) -> PairArrays:
        """`pairs` as flat arrays of indices."""

    def overlapping(self, collider: Collider) -> list[Collider]:
        """The colliders that meet and overlap this one now, in order. It serves for lasting damage."""

    def touching(self, collider: Collider) -> list[Touch]:
        """The solids that a collider rests against now, whether or not it presses on them, once for each face."""

    def fits(self, collider: Collider, pose: _Floats, shape: Shape | None = None) -> bool:
        """Whether a collider would overlap no solid at another pose, and with another `shape` if one is given."""

    def move(
        self,
        collider: Collider,
        motion: _Floats,
        platformer: Platformer | None = None,
        *,
        turn: float = 0.0,
        response: Literal["slide", "stop", "bounce"] = "slide",
        dry_run: bool = False,
        drop: bool = False,
        whole_pixels: bool = False,
        push: bool = False,
        corner: float = 0.0,
        layers: _Some[str] | None = None,
        exclude: _Some[Collider] | None = None,
    ) -> Move:
        """Moves a collider by `motion`, sliding along the solids that it meets.

        `platformer` gives the rules of a side-on game. `response` may be `"stop"` or `"bounce"`. `dry_run` changes
        nothing, `drop` ignores one-way sides, and `whole_pixels` ends on whole numbers and keeps the remainder.

        `push` shoves the bodies in its way, as far as they have room. `corner` is how far it is nudged to slip past
        one. Of the solids that would block it, only those on `layers` do, and none in `exclude`.

        With a `turn`, it first turns as far as it can, and is eased off a wall where there is room."""

    def move_solid(self, collider: Collider, motion: _Floats, *, turn: float = 0.0) -> SolidMove:
        """Moves a platform, a lift or a door. Nothing blocks it: it carries its riders and pushes those in its way.

        With a `turn`, riders are carried round, and keep their own angle."""

    def move_to(self, collider: Collider, position: _Floats, *, turn: float = 0.0) -> None:
        """Moves a collider straight to a position, through anything. The next step reports what it met on the way.

        `turn` also turns it about its origin, in radians, and its children swing with it."""

    def move_each_to(self, moves: Iterable[tuple[Collider, _Floats]]) -> None:
        """`move_to` for each `(collider, position)` at once, so that they meet by their relative motion."""

    def separate(self, colliders: Iterable[Collider]) -> int:
        """Pushes apart those of these solids that overlap each other, and gives how many pairs did."""

    def step(self, dt: float) -> list[Event]:
        """Advances what moves or spins by `dt` seconds, and gives the events since the last step, in order."""

    def step_arrays(self, dt: float) -> EventArrays:
        """`step`, with the events as flat arrays."""

    def carve(self, collider: Collider, shape: Shape, pose: _Floats) -> Edit:
        """Clears those pixels of a pixel collider whose centre is inside `shape` at `pose`, a pose in the world."""

    def paint(self, collider: Collider, shape: Shape, pose: _Floats) -> Edit:
        """Sets the pixels that `carve` would clear. The mask does not grow."""

    def cut_loose(self, collider: Collider, region: _Floats, max_pixels: int) -> list[Island]:
        """`Mask.cut_loose` for a pixel collider. `region` is in its mask's pixels, as an edit's `dirty` is."""

    def surface_normal(self, collider: Collider, point: _Floats, radius: float) -> _Xy | None:
        """The normal of a pixel collider's surface near `point`, smoothed over `radius`; `None` if none is that near."""

    def set_tile(self, collider: Collider, column: int, row: int, kind: int) -> None:
        """Puts the number `kind` in a cell of a tile collider; 0 empties it."""

    def explain(self, a: Collider, b: Collider) -> Explanation:
        """Says why two colliders do or do not collide now."""

    def stats(self) -> Stats:
        """What the last `step` or `pairs` cost."""

    def snapshot(self) -> Snapshot:
        """Saves the world's state, for rollback or undo."""

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot of this world. Colliders that were alive then are again, and later ones are stale."""

    def state_hash(self) -> str:
        """A hash of the state, alike on every platform and in every language. Compare just after a step."""

    def to_bytes(self) -> bytes:
        """The whole world as bytes, which `from_bytes` reads in any language and in every later release. They leave
        out `data`, which `pickle` keeps."""

    @staticmethod
    def from_bytes(data: Buffer) -> World:
        """Reads what `to_bytes` wrote, and is safe for a stranger's bytes. The world has the same hash, and plays on to
        the same events and bits. Its colliders are new objects, which `find` and `collider` give."""

    def find(self, id: int) -> Collider | None:
        """The living collider that has this `id`, here or in the world that this one was saved or copied from, or `None`."""

    def find_batch(self, ids: Iterable[int]) -> Batch:
        """The batch whose members have these ids, as `[member.id for member in batch]` gave them before a save."""

    def __copy__(self) -> World: ...
    def __deepcopy__(self, memo: dict[int, Any]) -> World: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Collider]: ...
    def __contains__(self, collider: object, /) -> bool: ...

@final
class Collider(_ColliderProperties):
    """A shape in a world, made by `World.add`. Every result that names it gives this same object.

    Once it has been removed, `alive`, `data`, `id` and `index` can still be read. While an event names it, so can its
    `layer`, `role`, `static`, `parent`, `owner` and last `pose`. Other use raises `StaleError`."""

    data: Any
    """Any object of the game's."""
    shape: Shape
    """The shape, with any edits made to it through the world. Setting it is a teleport."""
    layer: str
    """The name of its layer. A new name makes a new layer."""

    @property
    def world(self) -> World:
        """The world that made it."""

    @property
    def alive(self) -> bool:
        """Whether it is in its world now."""

    @property
    def index(self) -> int:
        """A small number that no other living collider of the world has. Lists and ties are in this order."""

    @property
    def id(self) -> int:
        """A number to store beside a saved world, for `World.find`. Unlike `index`, it goes to no other collider."""

    @property
    def static(self) -> bool:
        """Whether it is level geometry."""

    @property
    def parent(self) -> Collider | None:
        """The collider that it is attached to, or `None`. When this is set, it stays where it is in the world."""

    @parent.setter
    def parent(self, value: Collider | None) -> None: ...
    @property
    def owner(self) -> Collider | None:
        """The owner that it was given, or `None` once that has been removed."""

    @property
    def children(self) -> list[Collider]:
        """The colliders attached directly to it, in order."""

    def apply_force(self, force: _Floats) -> None:
        """Pushes on a body throughout the next step. Forces add up, and that step clears them."""

    def apply_impulse(self, impulse: _Floats) -> None:
        """Changes a body's velocity at once, by the impulse over its mass."""

    def __lt__(self, other: Collider, /) -> bool: ...
    def __le__(self, other: Collider, /) -> bool: ...
    def __gt__(self, other: Collider, /) -> bool: ...
    def __ge__(self, other: Collider, /) -> bool: ...

@final
class Batch:
    """The colliders made by one `World.add_many`, as a sequence of fixed length and order.

    Bulk calls take any buffer or sequence of flat `x, y` numbers, or of pairs, and give an `array.array`. Setters
    skip members that have been removed, and getters give zeros for them."""

    def positions(self) -> array[float]:
        """Every member's position."""

    def set_positions(self, xy: _Vectors) -> None:
        """Teleports every member."""

    def move_to(self, xy: _Vectors, *, turn: float | Buffer | Iterable[float] = 0.0) -> None:
        """Moves every member straight to a position, through anything. The next step reports what they met on the way.

        `turn` also turns them, by one angle for all or one for each."""

    def angles(self) -> array[float]:
        """Every member's angle."""

    def set_angular_velocities(self, rates: float | Buffer | Iterable[float]) -> None:
        """Gives the members an angular velocity, one for all or one for each."""

    def velocities(self) -> array[float]:
        """Every member's velocity; zero for one that has none."""

    def set_velocities(self, xy: _Vectors) -> None:
        """Gives every member a velocity."""

    def set_angles(self, angles: Buffer | Iterable[float]) -> None:
        """Turns every member, as a teleport."""

    def set_enabled(self, enabled: bool | Buffer | Iterable[bool]) -> None:
        """Enables or disables the members, by one flag for all or one for each."""

    def remove(self) -> int:
        """Removes every member, and gives how many were still there."""

    def index_of(self, collider: Collider) -> int | None:
        """Where a collider is in the batch, or `None` if it is no member."""

    def pairs(self, other: Batch | None = None) -> array[int]:
        """The members that meet and overlap now, as flat indices `i0, j0, i1, j1, ...`. With `other`, each `i` is in
        this batch and each `j` in that one."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Collider: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[Collider]: ...
    def __iter__(self) -> Iterator[Collider]: ...
    def __contains__(self, collider: object, /) -> bool: ...

@final
class Pairs:
    """The colliders that overlapped when `World.pairs` was called, as a sequence of `(a, b)` that equals such a list.

    Its length costs nothing: the tuples are made when one is first read."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> tuple[Collider, Collider]: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[tuple[Collider, Collider]]: ...
    def __iter__(self) -> Iterator[tuple[Collider, Collider]]: ...

@final
class Snapshot:
    """Everything in a world at one moment, waiting events and `data` (by reference) included."""

@final
class Platformer:
    """The rules of a side-on game, for `World.move`: stand still on slopes, and do not walk up what is too steep.

    `max_slope` is the steepest floor, in radians. `snap` is how far a walker is pulled down to stay on a floor,
    `step` the highest ledge that it walks up, and `corner` how far a jump is nudged to miss a ceiling's corner."""

    def __new__(cls, max_slope: float = ..., snap: float = 0, step: float = 0, corner: float = 0) -> Self: ...
    def __getnewargs__(self) -> tuple[float, float, float, float]: ...

@final
class Clock:
    """Turns the time that frames take into equal steps, `rate` a second, so that a game plays the same at any frame rate.

    A frame gets at most `max_steps`; by default, a quarter of a second's worth."""

    def __new__(cls, rate: float, max_steps: int | None = None) -> Self: ...
    def advance(self, elapsed: float) -> int:
        """Adds the seconds that a frame took, and gives the number of steps now due."""

    @property
    def rate(self) -> float:
        """Steps a second."""

    @property
    def dt(self) -> float:
        """The length of a step, in seconds."""

    @property
    def alpha(self) -> float:
        """How far the frame is from the last step to the next, from 0 up to 1."""

@final
class Camera:
    """Which part of the world a screen of this size shows: a point at its `top_left`, or one that it is `centered_on`."""

    def __new__(
        cls,
        width: float,
        height: float,
        *,
        top_left: _Floats | None = None,
        centered_on: _Floats | None = None,
        zoom: float | None = None,
        angle: float | None = None,
        y_up: bool | None = None,
    ) -> Self: ...
    def to_screen(self, point: _Floats) -> _Xy:
        """Where a point of the world is shown."""

    def to_world(self, point: _Floats) -> _Xy:
        """The point of the world under a point of the screen, such as the mouse."""

@final
class DrawList:
    """What the overlay and the particles draw into, in screen pixels. Keep one, and `clear` it each frame."""

    RECTS: ClassVar[int]
    """A command whose numbers are `x, y, width, height` for each box."""
    POLYGON: ClassVar[int]
    """A command whose numbers are `x, y` for each corner of one convex polygon."""
    DISCS: ClassVar[int]
    """A command whose numbers are `x, y, radius` for each disc."""
    RINGS: ClassVar[int]
    """A command whose numbers are `x, y, radius, width` for each ring."""
    LINES: ClassVar[int]
    """A command whose numbers are `x0, y0, x1, y1, width` for each line."""

    def __new__(cls) -> Self: ...
    def clear(self) -> None:
        """Empties it, and keeps its memory."""

    def commands(self) -> array[int]:
        """Three numbers for each run of like primitives: its kind, its colour as `0xRRGGBBAA`, and how many of the
        `numbers` it takes."""

    def numbers(self) -> array[float]:
        """The coordinates of every command, one command after another."""

    def __bool__(self) -> bool: ...

@final
class Overlay:
    """Draws a world as it collides, into a `DrawList`. It is off until `toggle`, and while it is off it costs nothing."""

    enabled: bool
    """Whether it is on."""
    line_width: float
    """The width of outlines, in screen pixels. Zero switches them off."""
    fill_opacity: float
    """How opaque fills are, from 0 to 1."""
    near: tuple[Collider, float] | None
    """`(collider, distance)` to show only what is that near to it, or `None` to show all."""

    def __new__(cls) -> Self: ...
    def toggle(self) -> None:
        """Turns it on if it was off, and off if it was on."""

    def shows(self, part: str) -> bool:
        """Whether a part, such as `"cells"` or `"contacts"`, is switched on."""

    def set_shows(self, part: str, shows: bool) -> None:
        """Switches a part on or off."""

    def color(self, part: str) -> _Rgba:
        """The colour of a part."""

    def set_color(self, part: str, color: _Floats) -> None:
        """Changes the colour of a part."""

    def draw(self, world: World, camera: Camera, dt: float, list: DrawList) -> None:
        """Adds to `list` what the camera sees of a world. `dt` is the seconds since the last call, which fade the hits."""

    def hud(self, world: World, frame_seconds: float, step_seconds: float | None = None) -> list[str]:
        """The HUD's lines of text; none while it is off. Call it once a frame, after `draw`. Without `step_seconds`,
        it shows how long the world's last step took."""

@final
class Particles:
    """Sparks, dust and debris, which collide with nothing. A full pool gives up its oldest."""

    def __new__(cls, seed: int = 0, capacity: int | None = None) -> Self: ...
    def burst(
        self,
        point: _Floats,
        *,
        normal: _Floats | None = None,
        strength: float | None = None,
        velocity: _Floats | None = None,
        count: int | tuple[int, int] | None = None,
        palette: Iterable[_Floats] | None = None,
        spread: float | None = None,
        inherit: float | None = None,
        speed: float | _Xy | None = None,
        radius: float | _Xy | None = None,
        lifetime: float | _Xy | None = None,
        gravity: _Floats | None = None,
        damping: float | None = None,
    ) -> int:
        """Starts particles at a point, and gives how many.

        They fly all around, or within `spread` radians of `normal`, and `inherit` a share of `velocity`. `count`,
        `speed`, `radius` and `lifetime` are each a number or `(least, most)`. `strength` is from 0 to 1."""

    def update(self, dt: float) -> None:
        """Lets `dt` seconds pass."""

    def draw(self, camera: Camera, list: DrawList) -> None:
        """Adds a disc to `list` for each particle that the camera sees."""

    def clear(self) -> None:
        """Ends them all."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Particle]: ...

@final
class Shake:
    """An offset for the camera that jolts at a hit and eases back to exactly zero."""

    max_offset: float
    """The amplitude at full strength, in pixels. Zero switches shake off, for players whom it makes ill."""
    duration: float
    """The seconds from a kick to rest."""

    def __new__(cls, seed: int = 0) -> Self: ...
    def kick(self, strength: float) -> None:
        """Jolts it with a strength from 0 to 1."""

    def update(self, dt: float) -> None:
        """Lets `dt` seconds pass."""

    @property
    def amplitude(self) -> float:
        """The most that the offset can be now, in pixels."""

    @property
    def offset(self) -> _Xy:
        """What to add to the camera's position."""

@final
class HitSound:
    """A thump with a crack of noise: a short tick at strength 0, a long, low blow at 1. The seed varies it."""

    SAMPLE_RATE: ClassVar[int]
    """Samples a second."""

    def __new__(cls, strength: float, seed: int = 0) -> Self: ...
    def samples(self) -> array[int]:
        """Signed 16-bit samples, in one channel."""

    def to_wav(self) -> bytes:
        """The bytes of a WAV file."""

@final
class Contact:
    """How to part two shapes that overlap."""

    @property
    def normal(self) -> _Xy:
        """A unit vector from the second shape toward the first."""

    @property
    def depth(self) -> float:
        """Moving the first shape by `normal * depth` frees it from the whole of the second."""

    @property
    def point(self) -> _Xy:
        """A point in the overlap, near its middle."""

    @property
    def part(self) -> _Part | None:
        """The member, or the `(column, row)` of the tile, of the second shape at `point`."""

@final
class Hit:
    """Where a sweep or a ray is stopped."""

    @property
    def time(self) -> float:
        """The fraction of the motion that is free, from 0 to 1."""

    @property
    def point(self) -> _Xy:
        """Where they touch; the middle, if they meet face to face."""

    @property
    def normal(self) -> _Xy:
        """A unit vector out of the surface that was hit."""

    @property
    def started_inside(self) -> bool:
        """Whether it overlapped before it moved. `time` is then 0."""

    @property
    def part(self) -> _Part | None:
        """The member, or the `(column, row)` of the tile, that was hit."""

@final
class CastHit:
    """Where a ray, a cast shape or a mover is stopped, and by what."""

    @property
    def collider(self) -> Collider:
        """What was hit."""

    @property
    def time(self) -> float:
        """The fraction of the motion that is free, from 0 to 1."""

    @property
    def point(self) -> _Xy:
        """Where they touch; the middle, if they meet face to face."""

    @property
    def normal(self) -> _Xy:
        """A unit vector out of the surface that was hit."""

    @property
    def started_inside(self) -> bool:
        """Whether it overlapped before it moved. `time` is then 0."""

    @property
    def part(self) -> _Part | None:
        """The member, or the `(column, row)` of the tile, that was hit."""

@final
class Event:
    """Something that happened between two colliders. Either may have been removed by the time it is read."""

    @property
    def kind(self) -> _EventKind:
        """`"hit"`, `"enter"`, `"exit"`, `"contact"`, `"crushed"` or `"lost"`."""

    @property
    def a(self) -> Collider:
        """The trigger, the damage collider or the body."""

    @property
    def b(self) -> Collider:
        """The other."""

    @property
    def time(self) -> float:
        """The fraction of the step, from 0 to 1; 0 for what happened before it."""

    @property
    def point(self) -> _Xy:
        """Where they met or parted."""

    @property
    def normal(self) -> _Xy:
        """A unit vector from `b` toward `a`."""

    @property
    def velocity(self) -> _Xy:
        """The velocity of `a` less that of `b`, just before."""

    @property
    def part(self) -> _Part | None:
        """The member, or the `(column, row)` of the tile, of `b` that was met."""

@final
class EventArrays:
    """A step's events as flat arrays, with an item for each event, or two for a vector."""

    @property
    def kind(self) -> array[int]:
        """An index into `EVENT_KINDS`."""

    @property
    def a(self) -> array[int]:
        """The `index` of each `a`."""

    @property
    def b(self) -> array[int]:
        """The `index` of each `b`."""

    @property
    def a_member(self) -> array[int]:
        """The index of each `a` within its batch, or -1."""

    @property
    def b_member(self) -> array[int]:
        """The index of each `b` within its batch, or -1."""

    @property
    def time(self) -> array[float]:
        """The fraction of the step."""

    @property
    def point(self) -> array[float]:
        """Where they met or parted."""

    @property
    def normal(self) -> array[float]:
        """A unit vector from `b` toward `a`."""

    @property
    def velocity(self) -> array[float]:
        """The velocity of `a` less that of `b`."""

    def __len__(self) -> int: ...

@final
class PairArrays:
    """The pairs of a world as flat arrays, with an item for each pair."""

    @property
    def a(self) -> array[int]:
        """The lower `index` of each pair."""

    @property
    def b(self) -> array[int]:
        """The higher."""

    @property
    def a_member(self) -> array[int]:
        """The index of each `a` within its batch, or -1."""

    @property
    def b_member(self) -> array[int]:
        """The index of each `b` within its batch, or -1."""

    def __len__(self) -> int: ...

@final
class Touch:
    """A solid that a collider rests against."""

    @property
    def collider(self) -> Collider:
        """The solid."""

    @property
    def normal(self) -> _Xy:
        """A unit vector out of its surface."""

    @property
    def point(self) -> _Xy:
        """Where they touch; the middle, if they lie face to face."""

    @property
    def part(self) -> _Part | None:
        """Its member, or the `(column, row)` of its tile, there."""

@final
class Trace:
    """The way of a bouncing shape."""

    @property
    def points(self) -> list[_Xy]:
        """Where its origin starts, turns and ends."""

    @property
    def hits(self) -> list[CastHit]:
        """What it hit, in order. Each `time` is a fraction of the whole motion."""

@final
class Move:
    """How a move went."""

    @property
    def position(self) -> _Xy:
        """Where it ended; for a child, relative to its parent."""

    @property
    def angle(self) -> float:
        """Its angle then; for a child, relative to its parent."""

    @property
    def hits(self) -> list[CastHit]:
        """What blocked it, in order."""

    @property
    def on_floor(self) -> bool:
        """Whether it ended on a floor, and was not leaving it."""

    @property
    def on_wall(self) -> bool:
        """Whether it hit something too steep for a floor or a ceiling."""

    @property
    def on_ceiling(self) -> bool:
        """Whether it hit a ceiling."""

    @property
    def floor(self) -> Collider | None:
        """What it stands on."""

    @property
    def floor_part(self) -> _Part | None:
        """The member, or the `(column, row)` of the tile, of that floor that is most nearly under its middle."""

    @property
    def wall_normal(self) -> _Xy | None:
        """The normal of the last wall that it hit."""

    @property
    def pushed(self) -> list[Collider]:
        """The bodies that a `push` moved, and what stood on them, in order."""

    @property
    def floor_normal(self) -> _Xy | None:
        """The normal of that floor."""

    @property
    def started_inside(self) -> bool:
        """Whether it overlapped a solid before it moved, and was pushed toward the way out."""

    def slide(self, velocity: _Floats) -> _Xy:
        """The game's velocity less what was blocked."""

@final
class SolidMove:
    """Whom a moving solid moved. Each list is in order."""

    @property
    def carried(self) -> list[Collider]:
        """Those that stood on it, or on one of those."""

    @property
    def pushed(self) -> list[Collider]:
        """Those that were in its way, or in the way of one that it moved."""

    @property
    def crushed(self) -> list[Collider]:
        """Those that had no room to give way. They are left touching the wall."""

@final
class Stats:
    """What the last `step` or `pairs` cost."""

    @property
    def colliders(self) -> int:
        """The colliders in the world now."""

    @property
    def candidate_pairs(self) -> int:
        """The pairs of boxes that the broad phase compared."""

    @property
    def exact_tests(self) -> int:
        """The pairs of shapes that were tested exactly."""

    @property
    def hits(self) -> int:
        """The pairs or events found."""

@final
class Explanation:
    """Why two colliders do or do not collide. `str()` gives a sentence with the numbers."""

    @property
    def reason(self) -> str:
        """The answer in a word, such as `"layers"`, `"apart"` or `"overlap"`."""

    @property
    def distance(self) -> float:
        """The gap between their shapes, whatever the reason."""

    @property
    def contact(self) -> Contact | None:
        """How their shapes overlap, whatever the reason."""

@final
class Edit:
    """What carving or painting did. Everything is counted in the mask's own pixels."""

    @property
    def changed(self) -> int:
        """How many pixels changed."""

    @property
    def dirty(self) -> _Xywh:
        """The smallest rectangle around the pixels that changed. It is empty if none did."""

    @property
    def stamp(self) -> Mask:
        """Every pixel that the brush covered. Erase or paint the same in the game's picture, and the two stay alike."""

    @property
    def offset(self) -> _Pixel:
        """Where the top-left corner of `stamp` lies."""

@final
class Island:
    """A group of pixels that was taken out of a mask because nothing joined it to the rest."""

    @property
    def mask(self) -> Mask:
        """Its pixels, cropped to their bounds."""

    @property
    def offset(self) -> _Pixel:
        """Where the top-left corner of `mask` lay in the mask that it came from."""

    @property
    def shape(self) -> Shape:
        """The same pixels as a shape. At the pose of the terrain, it lies exactly where they were."""

@final
class Component:
    """Set pixels that are joined by their sides or corners."""

    @property
    def bounds(self) -> _Xywh:
        """Its tight bounds in the mask that it came from."""

    @property
    def count(self) -> int:
        """The number of its pixels."""

    @property
    def centroid(self) -> _Xy:
        """The mean of its pixels' centres, in the mask that it came from."""

    def mask(self) -> Mask:
        """Its pixels alone, cropped to its bounds."""

@final
class BakedPolygon:
    """One polygon of a baked mask, in pixels from the mask's top-left corner. No ring repeats its first point."""

    @property
    def outline(self) -> list[_Xy]:
        """Clockwise on screen."""

    @property
    def holes(self) -> list[list[_Xy]]:
        """Anticlockwise on screen."""

@final
class Baked:
    """A mask's outline as polygons, and the shape that they make."""

    @property
    def width(self) -> int:
        """The width of the mask, clear pixels included."""

    @property
    def height(self) -> int:
        """The height of the mask, clear pixels included."""

    @property
    def polygons(self) -> list[BakedPolygon]:
        """At least one. Islands come in order of their first pixel."""

    @property
    def shape(self) -> Shape:
        """The polygons as one shape, which lies where `Shape.pixels` of the mask would."""

    @staticmethod
    def from_json(json: str | bytes) -> Baked:
        """Reads the text or bytes that `to_json` or `hitkit bake` wrote."""

    def to_json(self) -> str:
        """The polygons as JSON. The same mask gives the same text everywhere."""

@final
class Particle:
    """A particle as it is now."""

    @property
    def position(self) -> _Xy:
        """In the world."""

    @property
    def radius(self) -> float:
        """It shrinks to nothing."""

    @property
    def color(self) -> _Rgba:
        """It fades to nothing."""

@final
class Info:
    """What the author said about a layer, tile or object. Text that was not given is empty."""

    @property
    def name(self) -> str:
        """Its name. For an LDtk entity, its identifier; for an IntGrid value, the value's."""

    @property
    def class_name(self) -> str:
        """Its class in Tiled. For an LDtk entity, its identifier; for an IntGrid value, its group's."""

    @property
    def tags(self) -> list[str]:
        """The tags of an LDtk entity or tile."""

    @property
    def properties(self) -> dict[str, Any]:
        """Its custom properties or fields. Colours and points are tuples, and a reference is an object's `id`."""

@final
class Tile:
    """What a number in a tile grid stands for."""

    @property
    def number(self) -> int:
        """The editor's own: a Tiled global ID with its flip bits, an IntGrid value, or one more than an LDtk tile ID."""

    @property
    def shape(self) -> Shape | None:
        """Already flipped, from the cell's top-left corner. Without one it fills the cell."""

    @property
    def one_way(self) -> _Xy | None:
        """The normal of the only side that blocks."""

    @property
    def info(self) -> Info:
        """Its name, class and properties."""

@final
class TileGrid:
    """Those cells of a tile layer that share a role and a collision layer."""

    @property
    def width(self) -> int:
        """The number of columns."""

    @property
    def height(self) -> int:
        """The number of rows."""

    @property
    def cell_size(self) -> _Xy:
        """The width and height of a cell. The height is negative after `flip_y`."""

    @property
    def first_cell(self) -> _Pixel:
        """The editor's column and row for the first cell. In other projections the grid is finer than the editor's."""

    @property
    def cells(self) -> array[int]:
        """Row by row: zero, or the `number` of a tile."""

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """What each number stands for, in order of number."""

@final
class LevelCollider:
    """A tile grid or an object that collides. It is the `data` of the collider that `Level.add_to` makes of it."""

    @property
    def pose(self) -> _XyAngle:
        """Where it is in the world."""

    @property
    def role(self) -> _Role:
        """`"solid"`, `"damage"` or `"trigger"`."""

    @property
    def layer(self) -> str:
        """Its collision layer."""

    @property
    def one_way(self) -> _Xy | None:
        """The normal of the only side that blocks. In a grid each tile has its own."""

    @property
    def info(self) -> Info:
        """The name, class and properties of its object, or of its tile layer."""

    @property
    def source_layer(self) -> int:
        """The layer that it was drawn on, as an index into `Level.layers`."""

    @property
    def object(self) -> int | None:
        """The object that it was made from, as an index into `Level.objects`."""

    @property
    def shape(self) -> Shape:
        """Its shape, relative to `pose`. It is built when it is first read."""

    def grid(self) -> TileGrid | None:
        """Copies out its cells, if it is a tile grid."""

    def tile(self, part: _Part | None) -> Tile | None:
        """The tile that the `part` of a hit on this collider names, or `None`."""

    def cell(self, part: _Part | None) -> _Pixel | None:
        """The editor's column and row for the tile that the `part` of a hit names, in any projection, or `None`."""

    def tile_under(self, point: _Floats) -> Tile | None:
        """The tile in the cell under a point of the world, or `None`."""

    def __deepcopy__(self, memo: Any) -> LevelCollider: ...

@final
class LevelObject:
    """A Tiled object or an LDtk entity."""

    @property
    def id(self) -> str:
        """Tiled's ID as text, or LDtk's IID."""

    @property
    def info(self) -> Info:
        """Its name, class and properties, with what it inherits from its template and its tile."""

    @property
    def pose(self) -> _XyAngle:
        """The position that the editor shows, in the world's pixels, and the angle about it."""

    @property
    def shape(self) -> Shape | None:
        """Its outline as drawn, relative to `pose`. A point has none."""

    @property
    def source_layer(self) -> int:
        """The layer that it was drawn on, as an index into `Level.layers`."""

@final
class LevelLayer:
    """A layer of the editor, and what became of it."""

    @property
    def path(self) -> str:
        """Its name, after those of its groups or its LDtk level: `"Caves/Walls"`."""

    @property
    def kind(self) -> str:
        """`"tiles"`, `"int_grid"`, `"objects"`, `"image"` or `"group"`."""

    @property
    def info(self) -> Info:
        """Its own name, class and properties."""

    @property
    def area(self) -> int:
        """The map or level that it is part of, as an index into `Level.areas`."""

    @property
    def cells(self) -> int:
        """How many of its cells are filled."""

    @property
    def flipped_cells(self) -> int:
        """How many of those are flipped or turned."""

    @property
    def colliding_cells(self) -> int:
        """How many of those collide."""

    @property
    def objects(self) -> int:
        """How many objects it has."""

    @property
    def colliders(self) -> int:
        """How many colliders it gave."""

    @property
    def reason(self) -> str:
        """Why it collides or does not, for people."""

@final
class Area:
    """A Tiled map or an LDtk level."""

    @property
    def info(self) -> Info:
        """Its name, class and properties. A Tiled map has a name only in a world: that of its file."""

    @property
    def bounds(self) -> _Xywh:
        """Where it lies in the world."""

@final
class Level:
    """A Tiled map or world, or some levels of an LDtk project."""

    @property
    def warnings(self) -> list[str]:
        """What was skipped, repaired or guessed, each as a sentence for the level's author."""

    @property
    def colliders(self) -> tuple[LevelCollider, ...]:
        """What collides, layer by layer."""

    @property
    def objects(self) -> tuple[LevelObject, ...]:
        """Every Tiled object or LDtk entity, whether it collides or not."""

    @property
    def layers(self) -> tuple[LevelLayer, ...]:
        """Every layer, in the order of the file."""

    @property
    def areas(self) -> tuple[Area, ...]:
        """Each Tiled map or LDtk level that was loaded."""

    def add_to(self, world: World) -> list[Collider]:
        """Adds every collider to `world` as a static one, and gives them in the order of `colliders`."""

    def object(self, name: str) -> LevelObject | None:
        """The first object with this name, such as a spawn point, or `None`."""

@disjoint_base
class _BaseTie:
    is_dirty: bool

    def __new__(cls, sprite: Any, *_more: Any) -> Self: ...
    def watch(self, rect_name: str | None, others: list[str], is_plain: bool) -> None: ...

@final
class _Bindings:
    def __new__(cls, world: World) -> Self: ...
    def bind(self, tie: _BaseTie, collider: Collider, lead: str, anchor: _Xy | None) -> None: ...
    def unbind(self, tie: _BaseTie) -> None: ...
    def push(self) -> None: ...
    def push_one(self, tie: _BaseTie, teleports: bool) -> None: ...
    def pull(self, ties: list[Any] | None = None) -> list[Any]: ...
    def snapshots(self) -> int: ...
    def restores(self) -> tuple[int, int]: ...
    @staticmethod
    def tie_of(collider: Collider) -> Any: ...
    def note_step(self, seconds: float) -> None: ...

@final
class UserData:
    """What the artist attached to a slice or a tag."""

    @property
    def text(self) -> str:
        """Empty if there is none."""

    @property
    def color(self) -> tuple[int, int, int, int] | None:
        """Red, green, blue and alpha."""

    @property
    def properties(self) -> dict[str, Any]:
        """Those that a script has set."""

@final
class Tag:
    """A named run of a sprite's frames."""

    @property
    def name(self) -> str:
        """Its name."""

    @property
    def frames(self) -> range:
        """Its frames, as a `range`."""

    @property
    def direction(self) -> str:
        """`"forward"`, `"reverse"`, `"pingpong"` or `"pingpong_reverse"`."""

    @property
    def repeat(self) -> int:
        """How often it plays, or 0 for no end."""

    @property
    def data(self) -> UserData:
        """What the artist attached to it."""

@final
class Hitboxes:
    """The slices of a sprite, by name and frame, in the pixels of its canvas. Frames count from 0."""

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the slices, each once."""

    @property
    def size(self) -> _Xy:
        """The width and height of the canvas."""

    @property
    def frames(self) -> int:
        """How many frames the sprite has."""

    @property
    def durations(self) -> tuple[float, ...]:
        """How long each frame lasts, in seconds."""

    @property
    def tags(self) -> tuple[Tag, ...]:
        """The sprite's animations."""

    def shape(self, name: str, frame: int) -> Shape | None:
        """A slice's shape in a frame, or `None` where it is hidden. Slices that share a name are one shape."""

    def pivot(self, name: str, frame: int) -> _Xy | None:
        """A slice's pivot in a frame, in the canvas's pixels, or `None`."""

    def data(self, name: str) -> UserData:
        """What the artist attached to a slice."""

    def tag(self, name: str) -> Tag:
        """The tag of this name."""
