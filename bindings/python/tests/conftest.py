"""What every test needs: no window, no sound card, and the real files if they are there."""

import os
from pathlib import Path

import pytest

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")


@pytest.fixture
def corpus() -> Path:
    if "HITKIT_CORPUS" not in os.environ:
        pytest.skip("HITKIT_CORPUS is not set")
    return Path(os.environ["HITKIT_CORPUS"])
