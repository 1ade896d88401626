"""Draw lists and the debug overlay, on a surface."""

from array import array
from collections.abc import Iterator, Sequence
from math import hypot
from time import perf_counter

import pygame
from pygame import gfxdraw  # `pygame.draw` does not blend.

from .._errors import ArgumentTypeError, Error
from .._native import Camera, DrawList, Overlay, World
from ._checks import check_type, refusal

View = Camera | Sequence[float] | pygame.Vector2 | pygame.Rect | None
Rgba = tuple[int, int, int, int]


def camera_for(surface: pygame.Surface, view: View) -> Camera:
    """Most games keep just the point at the screen's top-left corner, or a rect that starts there."""
    check_type("surface", surface, pygame.Surface)
    if isinstance(view, Camera):
        return view
    try:
        return Camera(*surface.get_size(), top_left=getattr(view, "topleft", view))
    except Error as error:
        if error.argument != "top_left":
            raise
        raise refusal(type(error), "camera", "a Camera, a Rect or a point in the world", view) from None


def render(surface: pygame.Surface, draw_list: DrawList) -> None:
    """Blends a draw list over a surface."""
    check_type("surface", surface, pygame.Surface)
    check_type("draw_list", draw_list, DrawList)
    numbers, end = draw_list.numbers(), 0
    commands = iter(draw_list.commands())
    for kind, packed, count in zip(commands, commands, commands, strict=True):
        run, end = numbers[end : end + count], end + count
        color = (packed >> 24, packed >> 16 & 255, packed >> 8 & 255, packed & 255)
        if kind == DrawList.RECTS:
            for rect in _each(4, run):
                gfxdraw.box(surface, rect, color)
        elif kind == DrawList.POLYGON:
            gfxdraw.filled_polygon(surface, list(_each(2, run)), color)
        elif kind == DrawList.DISCS:
            for x, y, radius in _each(3, run):
                gfxdraw.filled_circle(surface, int(x), int(y), int(radius), color)
        elif kind == DrawList.RINGS:
            for x, y, radius, width in _each(4, run):
                _ring(surface, color, x, y, radius + width / 2, max(1, round(width)))
        elif kind == DrawList.LINES:
            for x0, y0, x1, y1, width in _each(5, run):
                _line(surface, color, x0, y0, x1, y1, width)


def _each(size: int, run: "array[float]") -> Iterator[tuple[float, ...]]:
    return zip(*[iter(run)] * size, strict=True)


def _ring(surface: pygame.Surface, color: Rgba, x: float, y: float, outer: float, width: int) -> None:
    if color[3] == 255:
        pygame.draw.circle(surface, color, (x, y), outer, width)
    else:
        for radius in range(max(0, int(outer) - width), int(outer)):
            gfxdraw.circle(surface, int(x), int(y), radius, color)


def _line(
    surface: pygame.Surface, color: Rgba, x0: float, y0: float, x1: float, y1: float, width: float
) -> None:
    length = hypot(x1 - x0, y1 - y0)
    if width <= 1 or length == 0:
        gfxdraw.line(surface, int(x0), int(y0), int(x1), int(y1), color)
    else:
        # A filled polygon takes in its edges, which adds a pixel.
        dx, dy = (y0 - y1) * (width - 1) / 2 / length, (x1 - x0) * (width - 1) / 2 / length
        corners = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
        gfxdraw.filled_polygon(surface, corners, color)


class DebugOverlay:
    """Draws a world as it collides, with a HUD. `key` toggles it; `settings` has its parts and colours."""

    def __init__(self, world: World, key: int = pygame.K_F3) -> None:
        check_type("world", world, World)
        check_type("key", key, int)
        self.world: World = world
        """The world that it draws."""
        self.key: int = key
        """The key that toggles it, such as `pygame.K_F3`."""
        self.settings: Overlay = Overlay()
        """Whether it is on, and its parts and colours."""
        self._list = DrawList()
        self._drawn_at: float | None = None

    def handle(self, event: pygame.event.Event) -> bool:
        """Give it every event. True if this one was its key."""
        if not isinstance(event, pygame.event.EventType):
            raise refusal(ArgumentTypeError, "event", "a pygame.event.Event", event)
        is_ours = event.type == pygame.KEYDOWN and getattr(event, "key", None) == self.key
        if is_ours:
            self.settings.toggle()
        return is_ours

    def draw(self, surface: pygame.Surface, camera: View = None, *, paused: bool = False) -> None:
        """Call it last in a frame. `camera` is a `Camera`, or the world's point at the top-left corner."""
        view = camera_for(surface, camera)
        now, before = perf_counter(), self._drawn_at
        self._drawn_at = now
        if not self.settings.enabled:
            return
        # A frame that sat in a debugger is no measure of anything.
        seconds = 0.0 if before is None else min(now - before, 1.0)
        self._list.clear()
        self.settings.draw(self.world, view, 0.0 if paused else seconds, self._list)
        render(surface, self._list)
        self._write(surface, self.settings.hud(self.world, seconds))

    def _write(self, surface: pygame.Surface, lines: list[str]) -> None:
        if not lines:
            return
        # A font that is kept would not survive `pygame.quit()`.
        pygame.font.init()
        font = pygame.font.Font(None, 20)
        texts = [font.render(line, True, self.settings.color("hud")) for line in lines]
        spacing = font.get_linesize()
        panel = (4, 4, max(text.get_width() for text in texts) + 12, spacing * len(texts) + 10)
        gfxdraw.box(surface, panel, (0, 0, 0, 170))
        for row, text in enumerate(texts):
            surface.blit(text, (10, 10 + row * spacing))
