"""The window and the main loop that the example games share."""

from collections.abc import Callable
from typing import Any

import pygame

import hitkit as hk
import hitkit.pygame as hkp


def play(make_game: Callable[[], Any], size: tuple[int, int], title: str) -> None:
    pygame.init()
    pygame.display.set_caption(title)
    screen = pygame.display.set_mode(size)
    game = make_game()
    overlay = hkp.DebugOverlay(game.world)
    frames, steps = pygame.time.Clock(), hk.Clock(60)
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                return
            overlay.handle(event)
        for _ in range(steps.advance(frames.tick(120) / 1000)):
            game.update(steps.dt, pygame.key.get_pressed())
        camera = game.draw(screen)
        overlay.draw(screen, camera)
        pygame.display.flip()
