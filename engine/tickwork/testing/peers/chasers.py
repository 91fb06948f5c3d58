"""A crowd that chases a target through a dungeon, against the same sprites moving freely."""

import itertools
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tickwork import Animation, Camera, Chase, Position, Sprite, Tilemap, Velocity
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.sprites import sprite_game
from tickwork.testing.peers.workload import Renderer, Target

_TILE, _SIDE, _ROOM = 16, 200, 20
_AISLE = 110
"""The row of doors along which the target runs."""


def _dungeon() -> NDArray[np.int32]:
    """A hundred rooms with a door in each wall, and rubble. Tile 1 is floor, and 2 is solid."""
    rows, columns = np.indices((_SIDE, _SIDE)) % _ROOM
    aisles = (abs(rows - 10) < 2) | (abs(columns - 10) < 2)
    rubble = np.random.default_rng(0).random(rows.shape) < 0.05
    grid: NDArray[np.int32] = 1 + ((rubble | (rows == 0) | (columns == 0)) & ~aisles)
    return grid


def _side(count: int, renderer: Renderer, *, chasing: bool, pace: float) -> Side:
    game, grid, ticks = sprite_game(count + 2, renderer), _dungeon(), itertools.count()
    world = game.world
    world.spawn(Tilemap(grid, tile_size=_TILE, sheet="jelly", solid_from=2))
    target = world.spawn(Position(0, (_AISLE + 0.5) * _TILE))
    game.resource(Camera).follow(target)
    mover = Chase(target) if chasing else Velocity()
    world.spawn_many(count, Position(), Sprite("jelly"), Animation("swim"), mover)
    cells = np.random.default_rng(0).choice(np.argwhere(grid == 1), count, replace=False)
    with world.columns(Position, Sprite) as (p, _):
        p.y, p.x = start = (cells.T + 0.5) * _TILE
    with world.columns(Velocity) as (v,):
        v.x, v.y = stage.scatter(len(v.x), (-80, 80), (-80, 80))

    def run() -> None:
        """To and fro across the middle of the map, where the screen is full."""
        world.get(target, Position).x = 700 + abs((next(ticks) * pace + 900) % 3600 - 1800)

    def state() -> State:
        x, y = stage.positions(game)[2:].T
        clear = not chasing or (grid[(y // _TILE).astype(int), (x // _TILE).astype(int)] == 1).all()
        moved = np.mean((x != start[1]) | (y != start[0])) > 0.99
        return {"they move, and no chaser is in a wall": np.array([moved and clear])}

    return Side(lambda: game.step(draw=True), state, prepare=run)


def _race(name: str, renderer: Renderer, scene: str, pace: float) -> Race:
    return Race(
        name=name,
        scene=scene,
        peer="moving freely",
        count=5000,
        renderer=renderer,
        target=Target(3, "cost"),
        ours=partial(_side, chasing=True, pace=pace),
        theirs=partial(_side, renderer=renderer, chasing=False, pace=pace),
    )


_USUAL = "{count} chasers on a drawn map 200 tiles square, after a target that the camera follows"
_WORST = "{count} chasers at their worst: the target changes cell, and so is sought, in every tick"
WORKLOADS = (
    _race("chase", "compiled", _USUAL, 2),
    _race("chase-sdl", "sdl", _USUAL, 2),
    _race("chase-worst", "compiled", _WORST, _TILE),
    _race("chase-worst-sdl", "sdl", _WORST, _TILE),
)
