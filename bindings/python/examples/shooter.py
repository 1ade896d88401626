"""A shooter with pixel-exact rocks. Arrows move, Space fires, F3 shows the colliders."""

import random
from collections.abc import Sequence

import pygame

import hitkit as hk
import hitkit.pygame as hkp

SCREEN = pygame.Rect(0, 0, 800, 600)
SPEED = 320
RELOAD = 0.12


def polygon_image(size: tuple[int, int], points: Sequence[Sequence[float]], color: str) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.polygon(image, color, points)
    return image


class Thing(pygame.sprite.Sprite):
    def __init__(self, image: pygame.Surface, center: Sequence[float], *groups: pygame.sprite.Group) -> None:
        super().__init__(*groups)
        self.image = image
        self.rect = image.get_rect(center=center)

    def update(self, dt: float) -> None:
        if not SCREEN.inflate(300, 300).colliderect(self.rect):
            self.kill()


class Rock(Thing):
    def __init__(self, radius: int, center: Sequence[float], group: pygame.sprite.Group) -> None:
        spokes = [pygame.Vector2(radius * random.uniform(0.55, 1), 0).rotate(30 * i) for i in range(12)]
        corners = [(radius + x, radius + y) for x, y in spokes]
        self.upright = polygon_image((2 * radius, 2 * radius), corners, "rosybrown")
        self.radius, self.angle, self.spin = radius, 0.0, random.uniform(-90, 90)
        super().__init__(self.upright, center, group)

    def update(self, dt: float) -> None:
        # The game turns the picture as it always would, and the collider follows.
        self.angle += self.spin * dt
        self.image = pygame.transform.rotate(self.upright, self.angle)
        self.rect = self.image.get_rect(center=self.rect.center)
        super().update(dt)


class Game:
    def __init__(self) -> None:
        self.world = hk.World()
        self.sprites = hkp.Sprites(self.world)
        self.effects = hkp.Effects()
        self.everything = pygame.sprite.Group()
        self.font = pygame.font.Font(None, 28)
        self.score, self.reload, self.next_rock = 0, 0.0, 0.0

        hull = polygon_image((40, 44), [(20, 0), (39, 43), (20, 32), (0, 43)], "lightskyblue")
        self.ship = Thing(hull, (SCREEN.centerx, SCREEN.bottom - 60), self.everything)
        self.sprites.bind(self.ship, "pixels", role="trigger", layer="ship")
        self.bolt = polygon_image((3, 14), [(0, 0), (3, 0), (3, 14), (0, 14)], "gold")
        self.world.set_collides("ship", "shot", False)
        self.world.set_collides("rock", "rock", False)

    def add_rock(self, radius: int, center: Sequence[float]) -> None:
        velocity = (random.uniform(-60, 60), random.uniform(70, 150))
        self.sprites.bind(Rock(radius, center, self.everything), "pixels", layer="rock", velocity=velocity)

    def update(self, dt: float, keys: Sequence[bool]) -> None:
        step = round(SPEED * dt)
        self.ship.rect.x += step * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        self.ship.rect.y += step * (keys[pygame.K_DOWN] - keys[pygame.K_UP])
        self.ship.rect.clamp_ip(SCREEN)

        self.reload -= dt
        if keys[pygame.K_SPACE] and self.reload <= 0:
            self.reload = RELOAD
            shot = Thing(self.bolt, self.ship.rect.midtop, self.everything)
            self.sprites.bind(shot, role="damage", layer="shot", velocity=(0, -1400), max_hits=1)
        self.next_rock -= dt
        if self.next_rock <= 0:
            self.next_rock = 0.4
            self.add_rock(random.randint(30, 60), (random.uniform(0, SCREEN.width), -60))

        self.everything.update(dt)
        for event in self.sprites.step(dt):
            rock = event.b.data
            # Two shots may reach one rock in a step.
            if event.kind == "hit" and rock.alive():
                self.score += 1
                self.effects.hit(event, strength=rock.radius / 120)
                rock.kill()
                for _ in range(2 if rock.radius >= 30 else 0):
                    self.add_rock(rock.radius // 2, rock.rect.center)
            elif event.kind == "enter" and rock.alive():
                self.score = 0
                self.effects.hit(event, strength=1, count=60, normal=None)
                rock.kill()
        self.effects.update(dt)

    def draw(self, screen: pygame.Surface) -> pygame.Vector2:
        """Gives the point of the world at the screen's top-left corner."""
        camera = pygame.Vector2(self.effects.shake.offset)
        screen.fill((12, 14, 32))
        screen.blits([(thing.image, thing.rect.topleft - camera) for thing in self.everything])
        self.effects.draw(screen, camera)
        screen.blit(self.font.render(f"Score {self.score}", True, "white"), (SCREEN.right - 120, 12))
        return camera


if __name__ == "__main__":
    from window import play

    play(Game, SCREEN.size, __doc__)
