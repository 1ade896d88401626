"""Sprites and groups tied to the colliders of a world."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import floor
from numbers import Real
from typing import Any, Literal
from weakref import WeakKeyDictionary

import pygame
from pygame.sprite import AbstractGroup, Sprite

from .._errors import ArgumentTypeError, Error, InvalidError, UnknownNameError
from .._native import Collider, Event, Mask, Shape, World
from ._checks import check_choice, check_type, refusal
from ._dropins import RECT_TYPES
from ._masks import mask_from_pygame, mask_from_surface

Hitbox = Literal["box", "circle", "pixels"] | Shape
Lead = Literal["world", "sprite"]

# Where each of pygame's named points lies, as fractions of a rect.
ANCHORS = {
    "topleft": (0.0, 0.0),
    "midtop": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "midleft": (0.0, 0.5),
    "center": (0.5, 0.5),
    "midright": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "midbottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}

# As in pygame, a sprite of no size collides with nothing.
NOTHING = Shape.pixels(Mask(1, 1))


@dataclass(frozen=True, slots=True)
class Recipe:
    """The arguments of one `bind`."""

    hitbox: Hitbox
    leads: bool
    anchor: tuple[float, float]
    options: dict[str, Any]

    def look(self, sprite: Any) -> tuple[Any, ...]:
        """All that the shape depends on."""
        if isinstance(self.hitbox, Shape):
            return None, None
        if self.hitbox == "pixels":
            return _rect(sprite).size, _picture(sprite)
        return _rect(sprite).size, getattr(sprite, "radius", None) if self.hitbox == "circle" else None

    def position(self, sprite: Any) -> tuple[float, float]:
        x, y, width, height = _rect(sprite)
        return x + self.anchor[0] * width, y + self.anchor[1] * height


@dataclass(slots=True)
class Tie:
    collider: Collider
    recipe: Recipe
    look: tuple[Any, ...] | None
    # The group that it leaves the world with, if it came in one.
    group: Any


class Watcher(AbstractGroup):  # type: ignore[type-arg]
    """A group of every bound sprite, which is how `kill` gets heard."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        self.ties: dict[Any, Tie] = {}

    def remove_internal(self, sprite: Any) -> None:
        super().remove_internal(sprite)
        # A sprite made with another's `groups()` is in here too, and not bound.
        if tie := self.ties.pop(sprite, None):
            self.world.remove(tie.collider)


class Sprites:
    """Keeps sprites and their colliders together.

    A collider's `data` is its sprite, and `sprites[sprite]` is a sprite's collider. A sprite that is killed
    leaves the world at once. One whose collider is removed, as by `max_hits`, is killed.
    """

    def __init__(self, world: World) -> None:
        check_type("world", world, World)
        self.world: World = world
        """The world that holds the colliders."""
        self._watcher = Watcher(world)
        self._ties = self._watcher.ties
        self._groups: dict[Any, Recipe] = {}
        self._pixels: WeakKeyDictionary[pygame.Surface, Shape] = WeakKeyDictionary()

    def bind(
        self,
        sprite: Sprite,
        hitbox: Hitbox = "box",
        *,
        lead: Lead | None = None,
        anchor: str = "center",
        **options: Any,
    ) -> Collider:
        """Gives a sprite a collider, with the `options` of `World.add`.

        `hitbox` is the `"box"` of its rect, a `"circle"` of its `radius` (by default, half its shorter side),
        the `"pixels"` of its `mask` or else of its image, or any `Shape`. The collider's position is the
        `anchor` point of the rect, which stays put when the rect changes size.

        With `lead="world"` the collider holds the true position, and `rect` follows it to the nearest pixel.
        With `lead="sprite"` the game goes on moving `rect`, and each sync sweeps the collider there;
        a static solid goes as by `World.move_solid`. By default the world leads if there is a `velocity`.
        """
        return self._tie(sprite, _recipe(hitbox, lead, anchor, options), None)

    def bind_group(
        self,
        group: Iterable[Any],
        hitbox: Hitbox = "box",
        *,
        lead: Lead | None = None,
        anchor: str = "center",
        **options: Any,
    ) -> None:
        """`bind` for each sprite of a group, now and as they join. Those that leave it leave the world."""
        check_type("group", group, AbstractGroup)
        if group in self._groups:
            raise refusal(InvalidError, "group", "one that is not bound yet", group)
        recipe = _recipe(hitbox, lead, anchor, options)
        # A batch of nothing checks the options, and makes the layer, even if the group is empty.
        self.world.add_many(NOTHING, (), **options)
        newcomers = [sprite for sprite in group if sprite not in self._ties]
        try:
            for sprite in newcomers:
                self._tie(sprite, recipe, group)
        except BaseException:
            self._watcher.remove(newcomers)
            raise
        self._groups[group] = recipe

    def unbind(self, sprite_or_group: Any) -> None:
        """Takes a sprite or a group out of the world, and kills nobody."""
        if isinstance(sprite_or_group, AbstractGroup):
            self._groups.pop(sprite_or_group, None)
            self._watcher.remove(
                [sprite for sprite, tie in self._ties.items() if tie.group is sprite_or_group]
            )
        else:
            check_type("sprite_or_group", sprite_or_group, Sprite)
            self._watcher.remove(sprite_or_group)

    def step(self, dt: float) -> list[Event]:
        """Syncs, steps the world, moves the rects that follow it, and gives the events."""
        self._read_sprites()
        events = self.world.step(dt)
        self._write_sprites()
        return events

    def sync(self) -> None:
        """Brings sprites and colliders together with no step: before a query, say, or after `World.move`."""
        self._read_sprites()
        self._write_sprites()

    def teleport(self, sprite: Sprite) -> None:
        """Puts a sprite's collider where its rect is now, with no sweep: for a respawn or a screen wrap."""
        tie = self._find(sprite)
        tie.collider.position = tie.recipe.position(sprite)

    def refresh(self, image: pygame.Surface | pygame.mask.Mask | None = None) -> None:
        """Forgets the shape of an image or mask that has been drawn on. The next sync reads it again.

        With none it forgets every shape that was read from a sprite, as is needed after `World.restore`.
        What was carved from a forgotten shape comes back.
        """
        if image is None:
            self._pixels.clear()
        elif isinstance(image, pygame.Surface):
            self._pixels.pop(image, None)
        elif not isinstance(image, pygame.mask.Mask):
            raise refusal(ArgumentTypeError, "image", "a pygame.Surface or a pygame.mask.Mask", image)
        for tie in self._ties.values():
            if isinstance(tie.recipe.hitbox, Shape):
                continue
            if image is None or (tie.look is not None and tie.look[1] is image):
                tie.look = None

    def __getitem__(self, sprite: Sprite) -> Collider:
        return self._find(sprite).collider

    def __contains__(self, sprite: object) -> bool:
        return isinstance(sprite, Sprite) and sprite in self._ties

    def __len__(self) -> int:
        return len(self._ties)

    def __repr__(self) -> str:
        return f"<Sprites, {len(self)} bound>"

    def _find(self, sprite: Sprite) -> Tie:
        check_type("sprite", sprite, Sprite)
        if sprite not in self._ties:
            # It may have joined a bound group since the last sync.
            group = next((group for group in self._groups if sprite in group), None)
            if group is None:
                raise refusal(UnknownNameError, "sprite", "one that is bound", sprite)
            self._tie(sprite, self._groups[group], group)
        return self._ties[sprite]

    def _tie(self, sprite: Any, recipe: Recipe, group: Any) -> Collider:
        check_type("sprite", sprite, Sprite)
        if sprite in self._ties:
            raise refusal(InvalidError, "sprite", "one that is not bound yet", sprite)
        shape, position = self._shape(sprite, recipe), recipe.position(sprite)
        options = recipe.options
        if group is not None and isinstance(owner := options.get("owner"), Collider) and not owner.alive:
            # A group outlives the owner that it was bound with.
            options = options | {"owner": None}
        collider = self.world.add(shape, position, data=sprite, **options)
        self._ties[sprite] = Tie(collider, recipe, recipe.look(sprite), group)
        self._watcher.add(sprite)
        return collider

    def _shape(self, sprite: Any, recipe: Recipe) -> Shape:
        if isinstance(recipe.hitbox, Shape):
            return recipe.hitbox
        width, height = _rect(sprite).size
        left, top = -recipe.anchor[0] * width, -recipe.anchor[1] * height
        if recipe.hitbox == "pixels":
            image = _picture(sprite)
            if isinstance(image, pygame.mask.Mask):
                # A mask takes no weak reference, and is quick to copy.
                return Shape.pixels(mask_from_pygame(image)).translated(left, top)
            if image not in self._pixels:
                self._pixels[image] = Shape.pixels(mask_from_surface(image))
            return self._pixels[image].translated(left, top)
        if recipe.hitbox == "circle":
            radius = getattr(sprite, "radius", min(abs(width), abs(height)) / 2)
            if isinstance(radius, Real) and radius == 0:
                return NOTHING
            try:
                return Shape.circle(radius).translated(left + width / 2, top + height / 2)
            except Error as error:
                raise refusal(type(error), "sprite.radius", "a size in pixels", radius) from None
        if not (width and height):
            return NOTHING
        return Shape.rect(abs(width), abs(height)).translated(left + min(width, 0), top + min(height, 0))

    def _reshaped(self, sprite: Any, tie: Tie, look: tuple[Any, ...]) -> Shape:
        if tie.recipe.hitbox != "pixels" or tie.look is None or tie.look[1] is not look[1]:
            return self._shape(sprite, tie.recipe)
        # Only the rect's size has changed, so the pixels stay, with whatever has been carved from them.
        (across, down), old, new = tie.recipe.anchor, tie.look[0], look[0]
        return tie.collider.shape.translated(across * (old[0] - new[0]), down * (old[1] - new[1]))

    def _read_sprites(self) -> None:
        ties = self._ties
        left = [
            sprite
            for sprite, tie in ties.items()
            if tie.group is not None and not tie.group.has_internal(sprite)
        ]
        self._watcher.remove(left)
        for group, recipe in self._groups.items():
            for sprite in group:
                if sprite not in ties:
                    self._tie(sprite, recipe, group)
        led = []
        for sprite, tie in ties.items():
            collider, recipe = tie.collider, tie.recipe
            if not collider.alive:
                continue
            if (look := recipe.look(sprite)) != tie.look:
                collider.shape, tie.look = self._reshaped(sprite, tie, look), look
            if recipe.leads:
                led.append((collider, recipe.position(sprite)))
        # Lifts go first, so that a sprite which leads ends at its own rect even if one has carried it.
        others = []
        for collider, (x, y) in led:
            if not collider.alive:
                continue
            if not (collider.static and collider.role == "solid"):
                others.append((collider, (x, y)))
            elif (x, y) != (start := collider.position):
                self.world.move_solid(collider, (x - start[0], y - start[1]))
        self.world.move_each_to(
            [(collider, end) for collider, end in others if collider.alive and end != collider.position]
        )

    def _write_sprites(self) -> None:
        removed = []
        for sprite, tie in self._ties.items():
            if not tie.collider.alive:
                removed.append(sprite)
            elif not tie.recipe.leads:
                rect, (across, down), (x, y, _) = sprite.rect, tie.recipe.anchor, tie.collider.world_pose
                x, y = x - across * rect.width, y - down * rect.height
                # A Rect would truncate toward zero, and so stall for a pixel there.
                rect.topleft = (floor(x + 0.5), floor(y + 0.5)) if isinstance(rect, pygame.Rect) else (x, y)
        self._watcher.remove(removed)
        for sprite in removed:
            sprite.kill()


def _rect(sprite: Any) -> Any:
    if not isinstance(rect := getattr(sprite, "rect", None), RECT_TYPES):
        raise refusal(ArgumentTypeError, "sprite.rect", "a Rect", rect)
    return rect


def _picture(sprite: Any) -> Any:
    """What `collide_mask` would go by."""
    if (mask := getattr(sprite, "mask", None)) is not None:
        check_type("sprite.mask", mask, pygame.mask.Mask)
        return mask
    check_type("sprite.image", image := getattr(sprite, "image", None), pygame.Surface)
    return image


def _recipe(hitbox: Hitbox, lead: Lead | None, anchor: str, options: dict[str, Any]) -> Recipe:
    if not isinstance(hitbox, Shape):
        check_choice("hitbox", hitbox, ("box", "circle", "pixels"))
    if lead is None:
        lead = "sprite" if options.get("velocity") is None else "world"
    check_choice("lead", lead, ("world", "sprite"))
    check_choice("anchor", anchor, ANCHORS)
    barred = {"data": "since it is the sprite", "parent": "since a rect is not relative to anything"}
    if lead == "sprite":
        barred["velocity"] = "with lead='sprite'"
    for name, reason in barred.items():
        if options.get(name) is not None:
            raise refusal(InvalidError, name, f"left out {reason}", options[name])
    return Recipe(
        hitbox, lead == "sprite", ANCHORS[anchor], {k: v for k, v in options.items() if k != "data"}
    )
