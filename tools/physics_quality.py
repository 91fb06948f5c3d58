"""Print the table of `physics.quality` in docs/physics.md: `python tools/physics_quality.py`."""

import math
import time
from typing import Literal, get_args

from tickwork import Body, Box, Circle, Game, Physics, Position, World

Quality = Literal["fast", "balanced", "accurate"]
QUALITIES: tuple[Quality, ...] = get_args(Quality)


def room(quality: Quality) -> tuple[Game, World]:
    """A walled room with gravity, whose floor is at y = 0, and where nothing sleeps."""
    game = Game(size=(64, 64), max_entities=2000)
    physics = game.resource(Physics)
    physics.gravity, physics.quality, physics.sleep = (0, 900), quality, False
    physics.enclose((-250, -1000, 500, 1000), top=False)
    return game, game.world


def cost(quality: Quality) -> str:
    """The least of ten runs, since other programs can only add to it."""
    game, world = room(quality)
    for i in range(1000):
        row, column = divmod(i, 40)
        world.spawn(Position(12 * column - 240 + 5 * (row % 2), -6 - 11 * row), Body(Circle(5)))
    game.step(180)
    runs = []
    for _ in range(10):
        start = time.process_time()
        game.step(10)
        runs.append((time.process_time() - start) / 10)
    return f"{min(runs) * 1000:.1f} ms"


def fall(quality: Quality) -> str:
    """Against half g t squared."""
    game, world = room(quality)
    ball = world.spawn(Position(0, -900), Body(Circle(5)))
    game.step(60)
    return f"{abs(world.get(ball, Position).y + 450):.1f} px"


def tower(quality: Quality) -> str:
    """The most boxes, each a pixel out of line with the last, that stand for ten seconds."""
    for count in range(2, 31):
        game, world = room(quality)
        boxes = [
            world.spawn(Position(i % 2, -10 - 20 * i), Body(Box(20, 20))) for i in range(count)
        ]
        game.step(600)
        top = world.get(boxes[-1], Position)
        if math.hypot(top.x, top.y - 10 + 20 * count) > 10:
            return str(count - 1)
    return "30 or more"


def crush(quality: Quality) -> str:
    """How far a box sinks that rests on one a twentieth of its mass."""
    game, world = room(quality)
    world.spawn(Position(0, -10), Body(Box(40, 20)))
    heavy = world.spawn(Position(0, -30), Body(Box(20, 20), mass=20))
    deepest = 0.0
    for _ in range(180):
        game.step()
        deepest = max(deepest, world.get(heavy, Position).y + 30)
    return f"{deepest:.2f} px"


ROWS = {
    "A tick of 1,000 piled discs, all awake": cost,
    "Error after a second's fall of 450 px": fall,
    "Tallest tower of 20 px boxes that stands for 10 s": tower,
    "Deepest sag of a box on one a twentieth of its mass": crush,
}

if __name__ == "__main__":
    print("| |", " | ".join(f'`"{quality}"`' for quality in QUALITIES), "|\n|---|---|---|---|")
    settings = [room(quality)[0].resource(Physics) for quality in QUALITIES]
    efforts = (f"{each.substeps}, {each.iterations}, {each.slop}" for each in settings)
    print("| `substeps`, `iterations`, `slop` |", " | ".join(efforts), "|")
    for name, measure in ROWS.items():
        print(f"| {name} |", " | ".join(map(measure, QUALITIES)), "|")
