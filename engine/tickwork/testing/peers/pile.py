"""Rigid bodies, against bare pymunk."""

import math

import numpy as np
import pymunk

from tickwork import Body, Circle, Game, Physics, Position
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side
from tickwork.testing.peers.stage import DT, positions, scatter
from tickwork.testing.peers.workload import Renderer, Target

_RADIUS, _GRAVITY, _SUBSTEPS, _ITERATIONS = 6, (0, 600), 2, 10
_PITCH = 2 * _RADIUS + 1


def _layout(count: int) -> tuple[int, list[tuple[float, float]]]:
    """The side of a square box, and the centres of a loose stack on its floor."""
    columns = math.ceil(math.sqrt(3 * count))
    side = _PITCH * columns
    jitter = scatter(count, (-0.4, 0.4))[0].tolist()
    return side, [
        (_PITCH * (i % columns + 0.5) + jitter[i], side - _PITCH * (i // columns + 0.5))
        for i in range(count)
    ]


def _ours(count: int, renderer: Renderer) -> Side:
    game, (side, centres) = Game(renderer=renderer), _layout(count)
    physics = game.resource(Physics)
    physics.gravity, physics.substeps, physics.iterations = _GRAVITY, _SUBSTEPS, _ITERATIONS
    physics.sleep = False  # or a pile that had settled would measure nothing
    physics.enclose((0, 0, side, side))
    for x, y in centres:
        game.world.spawn(Position(x, y), Body(Circle(_RADIUS), friction=0.5))
    return Side(game.step, lambda: {"positions": positions(game)})


def _theirs(count: int) -> Side:
    side, centres = _layout(count)
    space = stage.space((0, 0, side, side), floor=True)
    space.gravity, space.iterations = _GRAVITY, _ITERATIONS
    bodies = []
    for centre in centres:
        body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, _RADIUS))
        body.position = centre
        circle = pymunk.Circle(body, _RADIUS)
        circle.friction = 0.5
        space.add(body, circle)
        bodies.append(body)

    def tick() -> None:
        for _ in range(_SUBSTEPS):
            space.step(DT / _SUBSTEPS)

    return Side(tick, lambda: {"positions": np.array([body.position for body in bodies])})


WORKLOADS = (
    Race(
        name="pile",
        scene="{count} circles in a heap, undrawn; each ends within 0.01 px of the peer's",
        peer="pymunk",
        count=2_000,
        renderer="sdl",
        target=Target(1.4, "cost"),
        ours=_ours,
        theirs=_theirs,
        warm_up=60,
        tolerances={"positions": 0.01},
    ),
)
