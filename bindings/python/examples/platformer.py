"""A platformer from a Tiled map. Arrows run, Space jumps, Down drops, F3 shows the colliders."""

from collections.abc import Sequence
from math import cos
from pathlib import Path

import pygame

import hitkit as hk
import hitkit.pygame as hkp

SCREEN = pygame.Rect(0, 0, 800, 480)
RUN, JUMP, GRAVITY = 240, 640, 1800
RULES = hk.Platformer(snap=8, step=4, corner=6)
COLORS = {"ground": "seagreen", "plank": "peru", "spikes": "crimson"}


def paint_level(level: hk.Level) -> pygame.Surface:
    """The map has no images, so each tile is drawn as its shape."""
    picture = pygame.Surface(level.areas[0].bounds[2:])
    picture.fill((28, 36, 64))
    for collider in level.colliders:
        if grid := collider.grid():
            tiles = {tile.number: tile for tile in grid.tiles}
            for cell, number in enumerate(grid.cells):
                if tile := tiles.get(number):
                    row, column = divmod(cell, grid.width)
                    x, y = (
                        collider.pose[0] + column * grid.cell_size[0],
                        collider.pose[1] + row * grid.cell_size[1],
                    )
                    for outline in (tile.shape or hk.Shape.rect(*grid.cell_size)).translated(x, y).outlines():
                        pygame.draw.polygon(picture, COLORS[tile.info.class_name], outline)
    return picture


class Game:
    def __init__(self) -> None:
        level = hk.load_level(Path(__file__).with_name("hills.tmx"), solid=["Ground", "Coins"])
        self.world = hk.World()
        self.coins = [collider for collider in level.add_to(self.world) if collider.data.info.name == "coin"]
        self.picture = paint_level(level)
        self.effects = hkp.Effects()
        self.font = pygame.font.Font(None, 28)

        lift = level.object("lift")
        self.lift = self.world.add(lift.shape, lift.pose, static=True)
        self.lift_start, self.time = lift.pose[0], 0.0
        self.start = level.object("start").pose[:2]
        # Its origin is between its feet.
        self.hero = self.world.add(hk.Shape.rect(20, 30).translated(-10, -30), self.start)
        self.fall, self.on_floor = 0.0, False

    def update(self, dt: float, keys: Sequence[bool]) -> None:
        self.time += dt
        lift_x = self.lift_start + 112 * (1 - cos(self.time))
        self.world.move_solid(self.lift, (lift_x - self.lift.position[0], 0))

        run = RUN * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        self.fall = -JUMP if keys[pygame.K_SPACE] and self.on_floor else self.fall + GRAVITY * dt
        moved = self.world.move(self.hero, (run * dt, self.fall * dt), RULES, drop=keys[pygame.K_DOWN])
        self.fall, self.on_floor = moved.slide((run, self.fall))[1], moved.on_floor

        for event in self.world.step(dt):
            if event.kind == "enter":
                self.world.remove(event.a)
                self.effects.particles.burst(event.point, palette=[pygame.Color("gold")])
                self.effects.play(0)
            elif event.kind == "hit":
                self.effects.hit(event, strength=0.9)
                self.hero.position, self.fall = self.start, 0.0
        self.effects.update(dt)

    def draw(self, screen: pygame.Surface) -> pygame.Rect:
        """Gives the part of the world that it drew."""
        view = screen.get_rect(centerx=round(self.hero.position[0])).clamp(self.picture.get_rect())
        view.move_ip(self.effects.shake.offset)

        def on_screen(collider: hk.Collider) -> pygame.Rect:
            return pygame.Rect([round(number) for number in collider.bounds]).move(-view.x, -view.y)

        screen.blit(self.picture, (-view.x, -view.y))
        left = [coin for coin in self.coins if coin.alive]
        for coin in left:
            pygame.draw.ellipse(screen, "gold", on_screen(coin))
        pygame.draw.rect(screen, "lightsteelblue", on_screen(self.lift))
        pygame.draw.rect(screen, "white", on_screen(self.hero), border_radius=4)
        self.effects.draw(screen, view)
        text = f"Coins left: {len(left)}" if left else "You got them all!"
        screen.blit(self.font.render(text, True, "white"), (SCREEN.right - 210, 12))
        return view


if __name__ == "__main__":
    from window import play

    play(Game, SCREEN.size, __doc__)
