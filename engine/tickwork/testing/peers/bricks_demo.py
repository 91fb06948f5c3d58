"""The bricks demo itself, played by a bot with the mouse.

The two sides have been seen to play alike for 13,000 ticks, and to drift apart after that.
"""

from dataclasses import replace
from importlib import import_module

import numpy as np

from tickwork import Game, Input, Position, Text
from tickwork.testing.peers import stage
from tickwork.testing.peers.bricks_loop import BricksLoop
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.workload import Renderer, Target


def _aim(ball_x: float) -> int:
    """Where the bot points: off centre by a changing amount, so that the ball wanders."""
    x = int(ball_x + 0.1)  # the ball starts on a whole pixel, where the sides might round apart
    return min(max(x + 7 * x % 71 - 35, 74), 726)


def _ours(count: int, renderer: Renderer) -> Side:
    demo = import_module("tickwork.demos.bricks")
    game: Game = demo.build(seed=0, rewind=0, title=False)
    game.renderer, keys = renderer, game.resource(Input)

    def ball() -> tuple[float, float]:
        found = game.world.first(demo.Ball, Position)
        return (found[2].x, found[2].y) if found else (0, 0)

    def play() -> None:
        keys.point(_aim(ball()[0]), 300)
        keys.press("space")
        keys.release("space")

    def state() -> State:
        for _, text in game.world.query(Text):  # each side has its own font
            text.visible = False
        score, picture = game.resource(demo.Match).score, stage.pixels(game.screenshot())
        return {"ball": np.array(ball()), "score": np.array([score]), "picture": picture}

    return Side(lambda: game.step(draw=True), state, prepare=play)


def _theirs(count: int) -> Side:
    demo = import_module("tickwork.demos.bricks")
    loop = BricksLoop(demo.WALLS, demo.COLOURS, demo.CONTROLS)

    def play() -> None:
        loop.pointer = _aim(loop.ball.position.x)

    def state() -> State:
        loop.draw(words=False)
        ball, picture = np.array(loop.ball.position), stage.pixels(loop.screen)
        return {"ball": ball, "score": np.array([loop.score]), "picture": picture}

    return Side(loop.tick, state, prepare=play)


_DEMO = Race(
    name="bricks-demo",
    scene="the bricks demo with a bot and rewind=0, as the peer keeps no history; both use pymunk",
    peer="pygame",
    count=1,
    renderer="compiled",
    target=Target(2, "cost"),
    ours=_ours,
    theirs=_theirs,
    ticks=1000,
    tolerances={"ball": 0.01, "picture": 2},
)
WORKLOADS = _DEMO, replace(_DEMO, name="bricks-demo-sdl", renderer="sdl")
