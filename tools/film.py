"""Film the dungeon demo for the README: docs/pictures/dungeon.gif.

`--gif` keeps every change, and would be several times the size. Here the camera stands still, and a
pixel is repainted only once it has strayed visibly.
"""

from pathlib import Path
from typing import Any

import numpy as np
import pygame
from PIL import Image

from tickwork import Camera, Position
from tickwork.demos import dungeon
from tickwork.demos.dungeon.heroes import Hero
from tickwork.demos.dungeon.quest import Beacon
from tickwork.demos.dungeon.run import Run, Settings

LEAD_IN, FRAMES, TICKS_A_FRAME = 190, 62, 3
TOLERANCE = 28  # levels of a channel
CLEAR = 255  # the index of a pixel that stays as it was


def frames() -> list[Image.Image]:
    game = dungeon.autoplay(seed=1)
    game.resource(Settings).shake = False
    game.resource(Run).level = 30  # so that no cards come
    _, beacon, at = next(game.world.query(Beacon, Position))
    camera = game.resource(Camera)
    camera.follow(None)
    camera.x, camera.y = at.x, at.y - 20
    game.step(LEAD_IN)
    beacon.charge = 0.89  # it takes light near the end
    game.world.single(Hero)[1].energy = 1
    game.step(12)
    shots = []
    for _ in range(FRAMES):
        game.step(TICKS_A_FRAME)
        pixels = pygame.image.tobytes(game.screenshot(), "RGB")
        shots.append(Image.frombytes("RGB", game.size, pixels))
    return shots


def write(shots: list[Image.Image], path: Path) -> None:
    palette = Image.fromarray(np.vstack([np.asarray(shot) for shot in shots[::6]])).quantize(
        96, Image.Quantize.MAXCOVERAGE, 2
    )
    shown, pages = np.full_like(shots[0], -999, np.int16), []
    for shot in shots:
        page, pixels = shot.quantize(palette=palette, dither=Image.Dither.NONE), np.array(shot)
        stays = np.abs(pixels - shown).max(axis=2) < TOLERANCE
        shown[~stays] = pixels[~stays]
        page.paste(CLEAR, mask=Image.fromarray(stays))
        pages.append(page)
    duration = 1000 * TICKS_A_FRAME // 60
    options: dict[str, Any] = {
        "duration": duration,
        "loop": 0,
        "transparency": CLEAR,
        "optimize": False,
    }
    pages[0].save(path, save_all=True, append_images=pages[1:], disposal=1, **options)


if __name__ == "__main__":
    write(frames(), Path(__file__).parents[1] / "docs/pictures/dungeon.gif")
