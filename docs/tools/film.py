"""Films the scenes for the README: `python film.py OUTPUT PROGRAM...`, where PROGRAM starts `hitkit`.

A scene's script always plays the same, so each picture is the last frame of a slightly longer run.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

# The arguments of `hitkit play`, and the first and last frame, at 60 a second.
SHOTS = [
    ("platformer", 52, 140),
    ("platformer --overlay", 140, 240),
    ("craters", 384, 496),
    ("shooter", 270, 326),
    ("horde", 130, 190),
]
FRAMES_A_PICTURE = 4
# All but the bars of text at the top and the bottom.
CROP = (0, 36, 1280, 672)


def pictures(program: list[str], png: Path) -> Iterator[Image.Image]:
    for scene, first, last in SHOTS:
        for frame in range(first, last, FRAMES_A_PICTURE):
            command = [*program, "play", *scene.split(), "--frames", str(frame), "--png", str(png)]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            with Image.open(png) as picture:
                yield picture.convert("RGB").reduce(2, CROP)


def main(output: str, *program: str) -> None:
    with TemporaryDirectory() as folder:
        first, *rest = pictures(list(program), Path(folder) / "frame.png")
    duration = round(1000 * FRAMES_A_PICTURE / 60)
    first.save(output, save_all=True, append_images=rest, duration=duration, quality=35, method=6)


if __name__ == "__main__":
    main(*sys.argv[1:])
