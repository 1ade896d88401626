"""One bound sprite, and the shapes of its hitboxes."""

from dataclasses import dataclass
from math import degrees, radians
from numbers import Real
from typing import Any
from weakref import WeakKeyDictionary

import pygame

from .._errors import ArgumentTypeError, Error
from .._native import Collider, Mask, Shape, _BaseTie, _Bindings
from ._checks import check_type, refusal
from ._dropins import RECT_TYPES
from ._masks import mask_from_pygame, mask_from_surface
from ._recipe import ANCHORS, KINDS, Hitbox, Recipe, read
from ._slices import Slice

# As in pygame, a sprite of no size collides with nothing.
NOTHING = Shape.pixels(Mask(1, 1))

# The attributes, beside the rect, that each kind of hitbox is made from.
WATCHED = {"circle": ["radius"], "pixels": ["mask", "image"]}

Pictures = WeakKeyDictionary[pygame.Surface, Shape]


@dataclass(frozen=True, slots=True)
class Radius:
    value: Any


@dataclass(slots=True)
class Fitting:
    """One hitbox of a sprite."""

    hitbox: Hitbox
    collider: Collider
    # What its shape was made from, and the x and y that it was moved by.
    look: tuple[Any, float, float] | None
    # How many snapshots the world had taken by then. Those hold another shape.
    snapshots: int


class Tie(_BaseTie):
    """The collider is at the anchor of the sprite's *frame*: its rect, or the rect that is its hitbox."""

    def __init__(
        self, sprite: Any, recipe: Recipe, groups: tuple[Any, ...], pictures: Pictures, bindings: _Bindings
    ) -> None:
        self.sprite, self.recipe, self.pictures, self.bindings = sprite, recipe, pictures, bindings
        # The bound groups that it came in. It has none if it was bound by itself.
        self.groups = groups
        self.hitbox = "box" if recipe.hitbox is None else recipe.hitbox
        self.anchor = ANCHORS[recipe.anchor or "center"]
        # The sprite's own first, and then those that are attached.
        self.fittings: list[Fitting] = []
        # From the frame to the rect, and where `place` left the two.
        self.offset = (0.0, 0.0)
        self.placed: tuple[float, ...] = ()
        # The last rect that the hitbox gave, if it has ever given one, and where the sprite's own was then.
        self.own_rect: Any = None
        self.rect_then: Any = None
        self.was_flipped: bool | None = None
        # Whether its image and its rect are all that its shapes depend on.
        self.is_picture = False

    @property
    def collider(self) -> Collider:
        return self.fittings[0].collider

    def pose(self) -> tuple[float, float, float]:
        x, y, width, height = self._frame(self._value(self.hitbox))
        return x + self.anchor[0] * width, y + self.anchor[1] * height, self._angle() or 0.0

    def first_look(self, hitbox: Hitbox) -> tuple[Any, float, float]:
        return self._look(hitbox, self._value(hitbox), self._frame(self._value(self.hitbox)))

    def fit(self, fitting: Fitting) -> None:
        self.fittings.append(fitting)
        hitboxes = [fitting.hitbox for fitting in self.fittings]
        names = [hitbox for hitbox in hitboxes if isinstance(hitbox, str)]
        own = [hitbox for hitbox in hitboxes if _is_own(hitbox)]
        is_turned = self.recipe.angle is not None
        if is_turned or self.recipe.flip is not None or own not in ([], [self.hitbox]):
            rect_name = None
        elif own:
            rect_name = (
                self.hitbox if isinstance(self.hitbox, str) and len(hitboxes) == 1 and self.own_rect else None
            )
        else:
            rect_name = _rect_name(self.sprite)
        self.is_picture = hitboxes == ["pixels"] and rect_name is not None
        watched = [attribute for name in names for attribute in WATCHED.get(name, [])]
        self.watch(rect_name, watched, not is_turned and not own)

    def reread(self) -> tuple[Any, float | None, bool]:
        """Brings its shapes up to date. Gives its frame, its angle, and whether it has flipped."""
        if self.is_picture and (rect := self._show_new_picture()) is not None:
            return rect, None, False
        was_flipped, self.was_flipped = self.was_flipped, self._is_flipped()
        value = self._value(self.hitbox)
        frame = self._frame(value)
        for fitting in self.fittings:
            hitbox, collider, old = fitting.hitbox, fitting.collider, fitting.look
            look = self._look(hitbox, value if hitbox is self.hitbox else self._value(hitbox), frame)
            if look == old or not collider.alive:
                continue
            if old is not None and old[0] == look[0] and (shape := collider.shape).mask() is not None:
                # The pixels stay, with whatever has been carved from them.
                collider.shape = shape.translated(look[1] - old[1], look[2] - old[2])
            else:
                collider.shape = self.shape(look)
            fitting.look, fitting.snapshots = look, self.bindings.snapshots()
        return frame, self._angle(), was_flipped not in (None, self.was_flipped)

    def place(self, left: float, top: float, angle: float) -> tuple[Any, float | None]:
        """Puts its frame's corner there, and takes its rect along."""
        frame, rect = self._frame(self._value(self.hitbox)), _rect(self.sprite)
        # Adding up the frame's moves would add up the rounding of a `Rect` too.
        if (*frame, *rect) != self.placed:
            self.offset = rect.x - frame.x, rect.y - frame.y
        x, y = left + self.offset[0], top + self.offset[1]
        attached = {id(it): it for it in (self._value(it.hitbox) for it in self.fittings[1:])}
        (old_x, old_y), frame.topleft = rect.topleft, (left, top)
        rect.topleft = (_whole(x), _whole(y)) if isinstance(rect, pygame.Rect) else (x, y)
        for other in attached.values():
            if isinstance(other, RECT_TYPES) and other is not rect and other is not frame:
                snap = _whole if isinstance(other, pygame.Rect) else float
                other.move_ip(snap(rect.x) - snap(old_x), snap(rect.y) - snap(old_y))
        if self.recipe.angle is not None and angle != self._angle():
            setattr(self.sprite, self.recipe.angle, -degrees(angle))
        frame = self._frame(self._value(self.hitbox))
        self.placed = (*frame, *rect)
        return frame, self._angle()

    def forget(self, picture: Any) -> None:
        """Has the shapes that were made from a picture, or with `None` from the sprite, made again."""
        for fitting in self.fittings:
            if not isinstance(fitting.hitbox, Shape) and fitting.look and picture in (None, fitting.look[0]):
                fitting.look, self.is_dirty = None, True

    def forget_since(self, snapshot: int) -> None:
        """Has the shapes that a restore has undone made again. The rest keep what was carved from them."""
        for fitting in self.fittings:
            if fitting.snapshots >= snapshot:
                fitting.look, self.is_dirty = None, True

    def shape(self, look: tuple[Any, float, float]) -> Shape:
        source, x, y = look
        if isinstance(source, pygame.Surface):
            if (shape := self.pictures.get(source)) is None:
                shape = self.pictures[source] = Shape.pixels(mask_from_surface(source))
        elif isinstance(source, pygame.mask.Mask):
            # A mask takes no weak reference, and is quick to copy.
            shape = Shape.pixels(mask_from_pygame(source))
        elif isinstance(source, Radius):
            shape = _circle(source.value)
        elif source is None:
            return NOTHING
        elif isinstance(source[0], Shape):
            shape = source[0] if source[1:] == (1, 1) else source[0].scaled(*source[1:])
        else:
            shape = Shape.rect(*source) if all(source) else NOTHING
        return shape.translated(x, y) if x or y else shape

    def _show_new_picture(self) -> Any:
        """The short way for an animation's next frame. Gives the sprite's rect, if it has a new picture."""
        fitting, picture, rect = self.fittings[0], _picture(self.sprite), _rect(self.sprite)
        if (fitting.look and fitting.look[0] is picture) or not fitting.collider.alive:
            return None
        look = picture, -self.anchor[0] * rect.w, -self.anchor[1] * rect.h
        fitting.collider.shape, fitting.look = self.shape(look), look
        fitting.snapshots = self.bindings.snapshots()
        return rect

    def _value(self, hitbox: Hitbox) -> Any:
        """A hitbox of the game's own as it is now: a rect, a shape or `None`."""
        if not _is_own(hitbox):
            return hitbox
        assert not isinstance(hitbox, Shape)
        value = read(self.sprite, "hitbox", hitbox)
        if isinstance(value, tuple | list) and len(value) == 4:
            return RECT_TYPES[-1](value)
        if not (value is None or isinstance(value, (Shape, *RECT_TYPES))):
            raise refusal(ArgumentTypeError, "hitbox", "one that gives a Rect, a Shape or None", value)
        return value

    def _frame(self, value: Any) -> Any:
        rect = _rect(self.sprite)
        if isinstance(value, RECT_TYPES):
            self.own_rect, self.rect_then = value, rect.topleft
            return value
        if self.own_rect is None or isinstance(value, Shape):
            return rect
        # While a rect is switched off, its place goes along with the sprite.
        return self.own_rect.move(rect.x - self.rect_then[0], rect.y - self.rect_then[1])

    def _look(self, hitbox: Hitbox, value: Any, frame: Any) -> tuple[Any, float, float]:
        """All that a hitbox's shape depends on."""
        sprite, (across, down) = self.sprite, self.anchor
        if value is None:
            return None, 0, 0
        if isinstance(value, Shape):
            is_flipped = self._is_flipped()
            if isinstance(hitbox, Slice):
                return self._slice_look(hitbox, value, is_flipped, frame)
            return (value, -1 if is_flipped else 1, 1), (1 - 2 * across) * frame.w if is_flipped else 0, 0
        rect = _rect(sprite) if isinstance(value, str) else value
        x, y = rect.x - frame.x - across * frame.w, rect.y - frame.y - down * frame.h
        if hitbox == "pixels":
            return _picture(sprite), x, y
        width, height = rect.size
        if hitbox == "circle":
            radius = getattr(sprite, "radius", min(abs(width), abs(height)) / 2)
            return Radius(radius), x + width / 2, y + height / 2
        return (abs(width), abs(height)), x + min(width, 0), y + min(height, 0)

    def _slice_look(
        self, hitbox: Slice, shape: Shape, is_flipped: bool, frame: Any
    ) -> tuple[Any, float, float]:
        """The canvas has its anchor on the rect's."""
        rect, (across, down) = _rect(self.sprite), self.anchor
        width, height = hitbox.size_in(rect, self.recipe.angle is not None)
        if not (width and height):
            return None, 0, 0
        x = rect.x - frame.x + across * (rect.w - frame.w - width)
        y = rect.y - frame.y + down * (rect.h - frame.h - height)
        scale_x, scale_y = width / hitbox.boxes.size[0], height / hitbox.boxes.size[1]
        return (shape, -scale_x if is_flipped else scale_x, scale_y), x + width if is_flipped else x, y

    def _is_flipped(self) -> bool:
        return self.recipe.flip is not None and bool(read(self.sprite, "flip", self.recipe.flip))

    def _angle(self) -> float | None:
        if self.recipe.angle is None:
            return None
        angle = read(self.sprite, "angle", self.recipe.angle)
        if not isinstance(angle, Real):
            raise refusal(ArgumentTypeError, "angle", "the name of an attribute that holds degrees", angle)
        return 0.0 - radians(angle)


def _whole(number: float) -> float:
    return (number + 0.5) // 1


def _is_own(hitbox: Hitbox) -> bool:
    """Whether it is an attribute or a function of the game's."""
    return not isinstance(hitbox, Shape) and hitbox not in KINDS


def _circle(radius: Any) -> Shape:
    if isinstance(radius, Real) and radius == 0:
        return NOTHING
    try:
        return Shape.circle(radius)
    except Error as error:
        raise refusal(type(error), "sprite.radius", "a size in pixels", radius) from None


def _rect(sprite: Any) -> Any:
    if not isinstance(rect := getattr(sprite, "rect", None), RECT_TYPES):
        raise refusal(ArgumentTypeError, "sprite.rect", "a Rect", rect)
    return rect


def _rect_name(sprite: Any) -> str:
    """In pygame-ce `rect` is a property, which costs more to read than all else about a still sprite."""
    is_stock = getattr(type(sprite), "rect", None) is getattr(pygame.sprite.Sprite, "rect", ...)
    return "_Sprite__rect" if is_stock and getattr(sprite, "_Sprite__rect", None) is _rect(sprite) else "rect"


def _picture(sprite: Any) -> Any:
    """What `collide_mask` would go by."""
    if (mask := getattr(sprite, "mask", None)) is not None:
        check_type("sprite.mask", mask, pygame.mask.Mask)
        return mask
    check_type("sprite.image", image := getattr(sprite, "image", None), pygame.Surface)
    return image
