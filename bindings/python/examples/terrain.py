"""Destructible terrain. Left and Right drive, Up and Down aim, Space fires, F3 shows the colliders."""

from collections.abc import Sequence
from math import sin

import pygame

import hitkit as hk
import hitkit.pygame as hkp

SCREEN = pygame.Rect(0, 0, 800, 600)
DRIVE, MUZZLE_SPEED, GRAVITY, RELOAD = 90, 480, 500, 0.35
RULES = hk.Platformer(max_slope=1.0, snap=6, step=3)
SHELL, CRATER = hk.Shape.circle(3), hk.Shape.circle(30)
DIRT = [(150, 104, 64), (110, 76, 48), (96, 160, 72)]


def paint_hills() -> pygame.Surface:
    picture = pygame.Surface(SCREEN.size, pygame.SRCALPHA)
    skyline = [(x, 400 + 45 * sin(x / 90) + 12 * sin(x / 37)) for x in range(0, SCREEN.width + 1, 4)]
    pygame.draw.polygon(picture, DIRT[0], [*skyline, SCREEN.bottomright, SCREEN.bottomleft])
    pygame.draw.lines(picture, DIRT[2], False, skyline, 5)
    pygame.draw.rect(picture, DIRT[1], (520, 250, 24, 200))
    pygame.draw.ellipse(picture, DIRT[2], (482, 205, 100, 60))
    return picture


class Game:
    def __init__(self) -> None:
        self.world = hk.World()
        self.effects = hkp.Effects()
        self.picture = paint_hills()
        self.ground = self.world.add(
            hk.Shape.pixels(hkp.mask_from_surface(self.picture)), (0, 0), static=True
        )
        self.world.add(hk.Shape.polyline([(0, -900), (0, 600), (800, 600), (800, -900)]), (0, 0), static=True)
        self.tank = self.world.add(hk.Shape.circle(10), (150, 300))
        self.shells: list[hk.Collider] = []
        self.aim, self.fall, self.reload = -45.0, 0.0, 0.0

    def barrel(self, length: float) -> pygame.Vector2:
        return pygame.Vector2(length, 0).rotate(self.aim)

    def erase(self, pixels: hk.Mask, offset: tuple[int, int]) -> None:
        """Clears in the picture just what was cleared in the collider."""
        hkp.mask_to_pygame(pixels).to_surface(
            self.picture, setcolor=(0, 0, 0, 0), unsetcolor=None, dest=offset
        )

    def explode(self, event: hk.Event) -> None:
        crater = self.world.carve(self.ground, CRATER, event.point)
        self.erase(crater.stamp, crater.offset)
        self.effects.hit(event, count=30, gravity=(0, GRAVITY))
        for island in self.world.cut_loose(self.ground, crater.dirty, max_pixels=9000):
            self.erase(island.mask, island.offset)
            for x, y in island.mask.pixels()[::40]:
                place = (x + island.offset[0], y + island.offset[1])
                self.effects.particles.burst(place, count=1, palette=DIRT, lifetime=1.2, gravity=(0, 900))

    def update(self, dt: float, keys: Sequence[bool]) -> None:
        self.aim += 90 * dt * (keys[pygame.K_DOWN] - keys[pygame.K_UP])
        drive = DRIVE * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        self.fall += GRAVITY * dt
        self.fall = self.world.move(self.tank, (drive * dt, self.fall * dt), RULES).slide((drive, self.fall))[
            1
        ]

        self.reload -= dt
        if keys[pygame.K_SPACE] and self.reload <= 0:
            self.reload, velocity = RELOAD, self.barrel(MUZZLE_SPEED)
            self.shells.append(
                self.world.add(
                    SHELL, self.tank.position, "damage", velocity=velocity, max_hits=1, owner=self.tank
                )
            )
        # The world's gravity is for bodies. A damage collider flies straight unless the game bends its path.
        for shell in self.shells:
            shell.velocity = pygame.Vector2(0, GRAVITY * dt) + shell.velocity

        for event in self.world.step(dt):
            if event.kind == "hit":
                self.explode(event)
        self.shells = [shell for shell in self.shells if shell.alive]
        self.effects.update(dt)

    def draw(self, screen: pygame.Surface) -> pygame.Vector2:
        """Gives the point of the world at the screen's top-left corner."""
        camera = pygame.Vector2(self.effects.shake.offset)
        screen.fill((44, 62, 104))
        screen.blit(self.picture, -camera)
        tank = self.tank.position - camera
        pygame.draw.line(screen, "white", tank, tank + self.barrel(22), 4)
        pygame.draw.circle(screen, "lightgray", tank, 10)
        for shell in self.shells:
            pygame.draw.circle(screen, "gold", shell.position - camera, 3)
        self.effects.draw(screen, camera)
        return camera


if __name__ == "__main__":
    from window import play

    play(Game, SCREEN.size, __doc__)
