"""Sprites and groups tied to the colliders of a world."""

from collections.abc import Iterable
from time import perf_counter
from typing import Any
from weakref import ref

import pygame
from pygame.sprite import AbstractGroup, Sprite

from .._errors import ArgumentTypeError, InvalidError, UnknownNameError
from .._native import Collider, Event, Move, Platformer, Shape, World, _Bindings
from ._checks import check_type, refusal
from ._dropins import RECT_TYPES
from ._recipe import Hitbox, Lead, Recipe, Source, check_hitbox, check_options
from ._tie import NOTHING, Fitting, Pictures, Tie


class Watcher(AbstractGroup):  # type: ignore[type-arg]
    """A group of every bound sprite, which is how `kill` gets heard."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world, self.bindings = world, _Bindings(world)
        self.ties: dict[Any, Tie] = {}
        # Sprites that were unbound, or bound by a group, since the groups were last looked at. A group may
        # have lost one and got it back, or the reverse, and look the same.
        self.dropped: list[ref[Any]] = []

    def remove_internal(self, sprite: Any) -> None:
        super().remove_internal(sprite)
        # A sprite made with another's `groups()` is in here too, and not bound.
        if tie := self.ties.pop(sprite, None):
            self.bindings.unbind(tie)
            self.world.remove(tie.collider)
            self.dropped.append(ref(sprite))


class Sprites:
    """Keeps sprites and their colliders together. Whichever of the two was moved last takes the other along.

    A collider's `data` is its sprite, and `sprites[sprite]` is a sprite's collider. A sprite that is killed
    leaves the world at once. One whose collider is removed, as by `max_hits`, is killed.
    """

    def __init__(self, world: World) -> None:
        check_type("world", world, World)
        self.world: World = world
        """The world that holds the colliders."""
        self._watcher = Watcher(world)
        self._ties, self._bindings = self._watcher.ties, self._watcher.bindings
        self._recipes: dict[Any, Recipe] = {}
        # What each bound group held when it was last looked at.
        self._members: dict[Any, list[Any]] = {}
        self._pictures = Pictures()
        # Those that `move` has moved since every sprite was last read.
        self._moved: set[Any] = set()
        self._restores = self._bindings.restores()
        # The ties of colliders that a restore has brought back, and whose sprites have not been bound again.
        self._revived: dict[Any, Tie] = {}

    def bind(
        self,
        sprite: Sprite,
        hitbox: Hitbox | None = None,
        *,
        lead: Lead | None = None,
        anchor: str | None = None,
        flip: Source | None = None,
        angle: str | None = None,
        **options: Any,
    ) -> Collider:
        """Gives a sprite a collider, with the `options` of `World.add`.

        `hitbox` is the `"box"` of its rect, by default; a `"circle"` of its `radius`; the `"pixels"`
        of its `mask` or else of its image; any `Shape`; a `Slice`; or an attribute's name or a function that
        gives a rect, a `Shape` or `None`. The collider's position is the `anchor` point of the rect.

        `flip` names an attribute, or is a function, that says when a `Shape` is mirrored. `angle` names an
        attribute that holds its turn in degrees, as for `transform.rotate`. `lead` has the `"sprite"` or the
        `"world"` always say where the two are.
        """
        check_type("sprite", sprite, Sprite)
        if sprite in self._ties:
            wanted = "one that is not bound yet (`attach` gives it another hitbox)"
            raise refusal(InvalidError, "sprite", wanted, sprite)
        return self._tie(sprite, Recipe(hitbox, lead, anchor, flip, angle, options), ()).collider

    def bind_group(
        self,
        group: Iterable[Any],
        hitbox: Hitbox | None = None,
        *,
        lead: Lead | None = None,
        anchor: str | None = None,
        flip: Source | None = None,
        angle: str | None = None,
        **options: Any,
    ) -> None:
        """`bind` for each sprite of a group, now and as they join. Those that leave it leave the world.

        A sprite in two bound groups gets the options of both, and it is an error if they disagree.
        """
        check_type("group", group, AbstractGroup)
        if group in self._recipes:
            raise refusal(InvalidError, "group", "one that is not bound yet", group)
        recipe = Recipe(hitbox, lead, anchor, flip, angle, options)
        # A batch of nothing checks the options, and makes the layer, even if the group is empty.
        self.world.add_many(NOTHING, (), **options)
        newcomers = [sprite for sprite in group if sprite not in self._ties]
        self._recipes[group] = recipe
        try:
            self._regroup(group)
        except BaseException:
            del self._recipes[group]
            self._watcher.remove(newcomers)
            self._regroup([sprite for sprite in group if sprite in self._ties])
            raise
        self._members[group] = list(group)

    def attach(self, sprite: Sprite, hitbox: Hitbox, **options: Any) -> Collider:
        """Gives a bound sprite another hitbox, such as a sword, with the `options` of `World.add`.

        It is a child of the sprite's collider, so the two never meet. A `Shape` is about the same anchor, and
        mirrors by the sprite's `flip`.
        """
        check_hitbox(hitbox)
        check_options(options)
        tie = self._find(sprite)
        look = tie.first_look(hitbox)
        collider = self.world.add(tie.shape(look), (0, 0), parent=tie.collider, data=sprite, **options)
        tie.fittings[1:] = [fitting for fitting in tie.fittings[1:] if fitting.collider.alive]
        tie.fit(Fitting(hitbox, collider, look, self._bindings.snapshots()))
        return collider

    def unbind(self, sprite_or_group: Any) -> None:
        """Takes a sprite or a group out of the world, and kills nobody."""
        if isinstance(sprite_or_group, AbstractGroup):
            self._recipes.pop(sprite_or_group, None)
            self._members.pop(sprite_or_group, None)
            self._regroup([sprite for sprite, tie in self._ties.items() if sprite_or_group in tie.groups])
        else:
            check_type("sprite_or_group", sprite_or_group, Sprite)
            self._watcher.remove(sprite_or_group)

    def step(self, dt: float) -> list[Event]:
        """Syncs, steps the world, moves the rects whose colliders have moved, and gives the events."""
        start = perf_counter()
        self._push()
        events = self.world.step(dt)
        self._pull()
        self._bindings.note_step(perf_counter() - start)
        return events

    def sync(self) -> None:
        """Brings sprites and colliders together with no step, as before one of the world's own queries."""
        self._push()
        self._pull()

    def move(self, sprite: Sprite, motion: Any, platformer: Platformer | None = None, **options: Any) -> Move:
        """`World.move` for a sprite, whose rect follows at once. So do those of the bodies that it pushes."""
        tie = self._find(sprite)
        # The first move of a frame reads every sprite, and the others only their own, unless some are new.
        has_newcomers = any(len(group.spritedict) != len(before) for group, before in self._members.items())
        if not self._moved or sprite in self._moved or has_newcomers:
            self._push()
            tie = self._find(sprite)
        self._moved.add(sprite)
        moved = self.world.move(tie.collider, motion, platformer, **options)
        pushed = (self._ties.get(body.data) for body in moved.pushed if isinstance(body.data, Sprite))
        self._pull([tie, *filter(None, pushed)])
        return moved

    def query(self, rect: Any, **filters: Any) -> list[Any]:
        """The sprites that have a hitbox in a rect, as they are now. It takes a query's filters."""
        try:
            x, y, width, height = RECT_TYPES[-1](rect) if len(rect) == 2 else rect
            pose = min(x, x + width), min(y, y + height)
        except (TypeError, ValueError):
            raise refusal(ArgumentTypeError, "rect", "a Rect", rect) from None
        self.sync()
        shape = Shape.rect(abs(width), abs(height)) if width and height else NOTHING
        found = (collider.data for collider in self.world.query_shape(shape, pose, **filters))
        return list(dict.fromkeys(sprite for sprite in found if sprite in self))

    def teleport(self, sprite: Sprite) -> None:
        """Puts a sprite's collider where its rect is now, with no sweep, whichever leads."""
        self._bindings.push_one(self._find(sprite), True)

    def refresh(self, image: pygame.Surface | pygame.mask.Mask | None = None) -> None:
        """Forgets the shape of an image or mask that has been drawn on. The next sync reads it again.

        With none it forgets every shape that was read from a sprite. What was carved from a forgotten shape
        comes back.
        """
        if image is None:
            self._pictures.clear()
        elif isinstance(image, pygame.Surface):
            self._pictures.pop(image, None)
        elif not isinstance(image, pygame.mask.Mask):
            raise refusal(ArgumentTypeError, "image", "a pygame.Surface or a pygame.mask.Mask", image)
        for tie in self._ties.values():
            tie.forget(image)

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
            self._regroup([sprite])
            if sprite not in self._ties:
                raise refusal(UnknownNameError, "sprite", "one that is bound", sprite)
            self._watcher.dropped.append(ref(sprite))
        return self._ties[sprite]

    def _tie(self, sprite: Any, recipe: Recipe, groups: tuple[Any, ...]) -> Tie:
        """It takes the place of any that the sprite has."""
        check_type("sprite", sprite, Sprite)
        self._notice_restore()
        tie, options = Tie(sprite, recipe, groups, self._pictures, self._bindings), recipe.options
        if groups and isinstance(owner := options.get("owner"), Collider) and not owner.alive:
            # A group outlives the owner that it was bound with.
            options = options | {"owner": None}
        look = tie.first_look(tie.hitbox)
        collider = self.world.add(tie.shape(look), tie.pose(), data=sprite, **options)
        tie.fit(Fitting(tie.hitbox, collider, look, self._bindings.snapshots()))
        if (former := self._revived.pop(sprite, self._ties.get(sprite))) and former.collider.alive:
            if former.recipe.options.get("velocity") is options.get("velocity") and recipe.lead != "sprite":
                collider.velocity = former.collider.velocity
            for fitting in former.fittings[1:]:
                if fitting.collider.alive:
                    fitting.collider.parent = collider
                    fitting.collider.pose = (0, 0, 0)
                    tie.fit(fitting)
            self.world.remove(former.collider)
        self._watcher.remove(sprite)
        self._ties[sprite] = tie
        self._moved.clear()
        self._watcher.add(sprite)
        self._bindings.bind(tie, collider, recipe.lead or "latest", tie.anchor if recipe.anchor else None)
        return tie

    def _regroup(self, sprites: Iterable[Any]) -> None:
        """Binds, rebinds or unbinds each, by the bound groups that it is in now."""
        plans = []
        for sprite in sprites:
            tie, groups = self._ties.get(sprite), tuple(it for it in self._recipes if it.has_internal(sprite))
            # A sprite's own `bind` outranks its groups.
            if (tie.groups and tie.groups != groups) if tie else groups:
                recipe = None
                for group in groups:
                    recipe = recipe.plus(self._recipes[group], sprite) if recipe else self._recipes[group]
                plans.append((sprite, tie, groups, recipe))
        for sprite, tie, groups, recipe in plans:
            if recipe is None:
                self._watcher.remove(sprite)
            elif tie and (names := recipe.changes_from(tie.recipe)) is not None:
                # It keeps its collider, so what it overlaps is not hit again. Another has the defaults.
                given = {name: recipe.options[name] for name in names if name in recipe.options}
                model = World().add(NOTHING, (0, 0), **given) if names else None
                for name in names if tie.collider.alive else ():
                    setattr(tie.collider, name, getattr(model, name))
                tie.recipe, tie.groups = recipe, groups
            else:
                self._tie(sprite, recipe, groups)

    def _notice_restore(self) -> None:
        if (restores := self._bindings.restores()) == self._restores:
            return
        self._restores, self._revived = restores, {}
        for collider in self.world:
            if (tie := self._bindings.tie_of(collider)) and tie.bindings is self._bindings:
                tie.forget_since(restores[1])
                if self._ties.get(tie.sprite) is not tie:
                    self._revived[tie.sprite] = tie

    def _push(self) -> None:
        self._notice_restore()
        changed, members = {sprite: None for it in self._watcher.dropped if (sprite := it()) is not None}, {}
        for group, before in self._members.items():
            members[group] = now = group.sprites()
            if now != before:
                differing = set(now).symmetric_difference(before)
                changed |= {sprite: None for sprite in (*before, *now) if sprite in differing}
        self._regroup(changed)
        self._members = members
        self._watcher.dropped.clear()
        self._bindings.push()
        self._moved.clear()

    def _pull(self, ties: list[Tie] | None = None) -> None:
        gone = [tie.sprite for tie in self._bindings.pull(ties)]
        self._watcher.remove(gone)
        for sprite in gone:
            sprite.kill()
