"""Particles, shake and a sound for each hit."""

from io import BytesIO
from typing import Any

import pygame

from .._native import DrawList, Event, HitSound, Particles, Shake, strength_from_speed
from ._checks import check_type, fraction
from ._draw import View, camera_for, render

SOUNDS = 8


class Effects:
    """Makes hits felt. Each effect can be tuned or used alone: `particles`, `shake`, `play` and `volume`."""

    def __init__(self, seed: int = 0, volume: float = 1.0) -> None:
        self.particles: Particles = Particles(seed)
        """The pool of sparks."""
        self.shake: Shake = Shake(seed)
        """The screen shake. Add its `offset` to the camera."""
        self.volume = volume
        self._seed = seed
        self._list = DrawList()
        self._sounds: dict[int, pygame.mixer.Sound] = {}

    @property
    def volume(self) -> float:
        """How loud the sounds are, from 0 to 1."""
        return self._volume

    @volume.setter
    def volume(self, value: float) -> None:
        self._volume = fraction("volume", value)

    def hit(self, event: Event, strength: float | None = None, **burst: Any) -> None:
        """Sparks, a jolt and a sound, by default as strong as the event's speed. `burst` tunes the sparks."""
        check_type("event", event, Event)
        (vx, vy), (nx, ny) = event.velocity, event.normal
        if strength is None:
            strength = strength_from_speed(vx * nx + vy * ny)
        self.particles.burst(event.point, **{"normal": event.normal, "strength": strength, **burst})
        self.shake.kick(strength)
        self.play(strength)

    def play(self, strength: float) -> None:
        """Plays a hit sound of a strength from 0 to 1. With no mixer it is silent."""
        strength = fraction("strength", strength)
        if not (self.volume and pygame.mixer and pygame.mixer.get_init()):
            self._sounds.clear()
            return
        grade = round(strength * (SOUNDS - 1))
        if grade not in self._sounds:
            wav = HitSound(grade / (SOUNDS - 1), self._seed).to_wav()
            self._sounds[grade] = pygame.mixer.Sound(BytesIO(wav))
        self._sounds[grade].set_volume(self.volume)
        self._sounds[grade].play()

    def update(self, dt: float) -> None:
        """Lets `dt` seconds pass."""
        self.particles.update(dt)
        self.shake.update(dt)

    def draw(self, surface: pygame.Surface, camera: View = None) -> None:
        """Draws the particles. `camera` is a `Camera`, or the point of the world at the top-left corner."""
        self._list.clear()
        self.particles.draw(camera_for(surface, camera), self._list)
        render(surface, self._list)
