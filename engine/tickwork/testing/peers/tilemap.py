"""A scrolling tilemap, against pygame blitting only the tiles in view."""

import itertools
from dataclasses import replace

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork import Camera, Tilemap
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side
from tickwork.testing.peers.sprites import sprite_game
from tickwork.testing.peers.stage import BACKGROUND, HEIGHT, WIDTH
from tickwork.testing.peers.workload import Renderer, Target

_TILE = 16


def _grid(count: int) -> NDArray[np.int32]:
    return np.random.default_rng(0).integers(0, 5, (count, count), np.int32)


def _corner(tick: int) -> tuple[int, int]:
    return 3 * tick, 2 * tick


def _ours(count: int, renderer: Renderer) -> Side:
    game, ticks = sprite_game(16, renderer), itertools.count()
    game.world.spawn(Tilemap(_grid(count), tile_size=_TILE, sheet="jelly"))
    camera = game.resource(Camera)

    def tick() -> None:
        left, top = _corner(next(ticks))
        camera.x, camera.y = left + WIDTH / 2, top + HEIGHT / 2
        game.step(draw=True)

    return Side(tick, lambda: {"picture": stage.pixels(game.screenshot())})


def _theirs(count: int) -> Side:
    screen, frames, ticks = stage.screen(), stage.frames(), itertools.count()
    grid = _grid(count).tolist()

    def tick() -> None:
        left, top = _corner(next(ticks))
        (column, dx), (row, dy) = divmod(left, _TILE), divmod(top, _TILE)
        xs, ys = range(-dx, WIDTH, _TILE), range(-dy, HEIGHT, _TILE)
        blits = [
            (frames[number - 1], (x, y))
            for y, cells in zip(ys, grid[row : row + len(ys)], strict=False)
            for x, number in zip(xs, cells[column : column + len(xs)], strict=False)
            if number
        ]
        screen.fill(BACKGROUND)
        screen.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    return Side(tick, lambda: {"picture": stage.pixels(screen)})


_TILEMAP = Race(
    name="tilemap",
    scene="A camera that scrolls over a map {count} tiles square; the peer blits those in view",
    peer="pygame",
    count=1000,
    renderer="compiled",
    target=Target(1, "faster"),
    ours=_ours,
    theirs=_theirs,
)
WORKLOADS = _TILEMAP, replace(_TILEMAP, name="tilemap-sdl", renderer="sdl")
