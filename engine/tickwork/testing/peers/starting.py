"""Importing Tickwork and building a game, against importing what it is built on."""

import subprocess
import sys

from tickwork.testing.peers.race import Race, Side
from tickwork.testing.peers.workload import Target

_GAME = """\
from tickwork import Body, Game, Position, Sprite
game = Game()
for x in range({count}):
    game.world.spawn(Position(40 * x, 60), Sprite.box(36, 14, "tomato"), Body(mass=0))
"""


def _process(source: str) -> Side:
    command = [sys.executable, "-P", "-c", source]
    # No state to compare: the peer builds nothing.
    return Side(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), dict)


WORKLOADS = (
    Race(
        name="start",
        scene="a new process imports and builds; the peer imports esper, NumPy, pygame and pymunk",
        peer="imports",
        count=15,
        renderer="sdl",
        target=Target(1.5, "cost"),
        ours=lambda count, _: _process(_GAME.format(count=count)),
        theirs=lambda _: _process("import esper, numpy, pygame, pymunk"),
        ticks=7,
        turn=1,
        warm_up=0,
    ),
)
