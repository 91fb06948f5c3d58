"""Time the `gpu` row's scene on Arcade, less only the draw calls.

Arcade pins another pymunk, so it needs an environment of its own:

    python -m venv arcade-env && arcade-env/bin/pip install arcade
    arcade-env/bin/python tools/arcade_swarm.py 20000

On Linux it needs no display. It prints the median processor time of a frame.
"""

import argparse
import importlib
import os
import random
import statistics
import sys
import time
from operator import attrgetter
from pathlib import Path
from typing import Any

WIDTH, HEIGHT, DT = 1280, 720, 1 / 60
SECONDS = 0.125
"""How long each of the four frames shows."""
SHEET = Path(__file__).parent.parent / "assets" / "swarm" / "jelly.png"


def frame_times(count: int, ticks: int) -> list[float]:
    """Milliseconds to move, bounce, animate, sort and upload the sprites, for each tick."""
    if sys.platform.startswith("linux"):
        os.environ["ARCADE_HEADLESS"] = "1"
    arcade: Any = importlib.import_module("arcade")
    window = arcade.Window(WIDTH, HEIGHT, visible=False)
    frames = arcade.load_spritesheet(SHEET).get_texture_grid((16, 16), columns=4, count=4)
    sprites, uniform = arcade.SpriteList(capacity=count), random.Random(0).uniform
    # On the lightest of its sprites, which has no angle.
    kind = type("Jelly", (arcade.BasicSprite,), {"__slots__": ("elapsed", "shown", "vx", "vy")})
    for _ in range(count):
        sprites.append(jelly := kind(frames[0]))
        jelly.position = uniform(8, WIDTH - 8), uniform(8, HEIGHT - 8)
        jelly.vx, jelly.vy = uniform(-100, 100), uniform(-100, 100)
        jelly.elapsed, jelly.shown = uniform(0, 4 * SECONDS), 0
    geometry = importlib.import_module("arcade.gl").Geometry
    geometry.render = lambda *_, **__: None
    right, top, depth, times = WIDTH - 8.0, HEIGHT - 8.0, attrgetter("center_y"), []
    for _ in range(3 + ticks):
        start = time.thread_time()
        for jelly in sprites:
            x, y = jelly.position
            x, y = x + jelly.vx * DT, y + jelly.vy * DT
            if not 8.0 < x < right:
                x, jelly.vx = min(max(x, 8.0), right), -jelly.vx
            if not 8.0 < y < top:
                y, jelly.vy = min(max(y, 8.0), top), -jelly.vy
            jelly.position = x, y
            jelly.elapsed = elapsed = jelly.elapsed + DT
            if (shown := int(elapsed / SECONDS) % 4) != jelly.shown:
                jelly.shown, jelly.texture = shown, frames[shown]
        sprites.sort(key=depth, reverse=True)
        window.clear()
        sprites.draw()
        times.append((time.thread_time() - start) * 1000)
    return times[3:]


def main() -> None:
    """Print the time for the count on the command line."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int, help="how many sprites")
    parser.add_argument("--ticks", type=int, default=30)
    options = parser.parse_args()
    median = statistics.median(frame_times(options.count, options.ticks))
    print(f"{options.count:,} sprites on Arcade: {median:.1f} ms a frame")


if __name__ == "__main__":
    main()
