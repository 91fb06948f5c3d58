"""A game that needs each library that the engine has: a map, physics, text, sound and saves."""

import importlib.util
import json
import os
import pkgutil
import sys
from dataclasses import dataclass

import pymunk  # noqa: F401  # which has a Transform too
import treasure

import tickwork.systems
from tickwork import (
    Audio,
    Body,
    Circle,
    Game,
    Light,
    Lighting,
    Maps,
    Physics,
    Position,
    Saves,
    Sprite,
    Text,
)
from tickwork.testing import listen

TOOLS = "rich", "matplotlib", "line_profiler", "psutil", "dask", "setuptools", "pytest", "tkinter"


@dataclass
class Best:
    points: int = 0


@dataclass
class Transform:
    steps: int


def exchange(path):
    """The first run saves types that nothing declares, and a later one must find them."""
    game = Game()
    if not os.path.exists(path):
        game.world.spawn(treasure.Gem("shiny"), Transform(3))
        game.save(path)
    game.load(path)
    _, gem, transform = game.world.single(treasure.Gem, Transform)
    return gem.kind, transform.steps


def build():
    game = Game("Frozen Cave", size=(160, 120), assets="../art")
    game.resource(Maps).spawn("cave", at=(56, 64))
    game.resource(Physics).gravity = (0, 900)
    game.resource(Lighting).ambient = 0.5
    game.world.spawn(Position(80, 10), Sprite.disc(4, "gold"), Body(Circle(4)), Light(radius=40))
    game.world.spawn(Position(4, 4), Text("[i]Frozen[/] \u200fgame", markup=True, width=200))
    hill = [(1000 + 4 * i, i % 2) for i in range(40)] + [(1156, 9), (1000, 9)]
    game.world.spawn(Position(), Body(tickwork.Polygon(hill), mass=0))
    game.resource(Audio).play("chime")
    game.assets.add_effect("haze")  # which raises without its file
    game.add_resource(best := Best(), persist=True)
    game.add_system(lambda: setattr(best, "points", best.points + 1))
    return game


def on_the_gpu():
    """A pixel that takes the shaders of sprites and of a built-in effect."""
    game = Game(size=(16, 16), renderer="gpu")
    game.world.spawn(Position(8, 8), Sprite.box(16, 16, "red"), tickwork.ScreenEffect("pixelate"))
    return [*game.screenshot().get_at((1, 1))]


def compiled_here():
    """The loops that did not come ready made."""
    names = "tickwork.kernels.compiled", "tickwork.kernels.pack"
    loops = [each for name in names for each in vars(sys.modules[name]).values()]
    return [each.__name__ for each in loops if hasattr(each, "stats") and each.stats.cache_misses]


if __name__ == "__main__":
    game = build()
    loudest = float(listen(game, 5).max())
    game.run(ticks=45)
    game.resource(Saves).save("slot")
    game.step(5)
    game.resource(Saves).load("slot")
    report = {
        "ball": round(game.world.single(Light, Position)[2].y),
        "text": game.screenshot().subsurface(4, 4, 50, 16).get_at((2, 6)).r > 0,
        "sound": loudest > 0.1,
        "data": game.assets.data("record", Best).points,
        "images": [game.assets.size(name) for name in ("logo", "photo")],
        "renderer": game.renderer,
        "gpu": on_the_gpu(),
        "others": [name for name in TOOLS if importlib.util.find_spec(name)],
        "compiled here": compiled_here(),
        "inspector": bool(importlib.util.find_spec("tickwork.devtools.inspector.panel")),
        "loaded": exchange(sys.argv[1]),
        "systems": [
            importlib.import_module(each.name).__name__
            for each in pkgutil.walk_packages(tickwork.systems.__path__, "tickwork.systems.")
        ],
        "saves": str(game.resource(Saves).folder),
    }
    json.dump(report, sys.stdout)
