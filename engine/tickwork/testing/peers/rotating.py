"""Spinning sprites, against pygame with every rotation made beforehand."""

from dataclasses import replace

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork import Position, Sprite, Velocity
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.sprites import sprite_game
from tickwork.testing.peers.stage import BACKGROUND, DT, HEIGHT, WIDTH
from tickwork.testing.peers.workload import Renderer, Target


def _layout(count: int) -> NDArray[np.float64]:
    return stage.scatter(count, (16, WIDTH - 16), (16, HEIGHT - 16), (0, 360), (-180, 180))


def _ours(count: int, renderer: Renderer) -> Side:
    game = sprite_game(count, renderer, pixel_art=True)  # turned as transform.rotate does it
    game.world.spawn_many(count, Position(), Velocity(), Sprite("jelly"))
    with game.world.columns(Position, Velocity) as (p, v):
        p.x, p.y, p.angle, v.spin = _layout(count)

    def state() -> State:
        with game.world.columns(Position) as (p,):
            angles = p.angle % 360
        return {"angles": angles, "picture": stage.pixels(game.screenshot())}

    return Side(lambda: game.step(draw=True), state)


class _Spinner:
    __slots__ = "angle", "spin", "x", "y"

    def __init__(self, x: float, y: float, angle: float, spin: float) -> None:
        self.x, self.y, self.angle, self.spin = x + 0.5, y + 0.5, angle, spin  # blits truncate


def _theirs(count: int) -> Side:
    screen, image = stage.screen(), stage.sheet().subsurface(0, 0, 16, 16).copy()
    turned = [pygame.transform.rotate(image, -angle).premul_alpha() for angle in range(360)]
    looks = [(each, each.width / 2, each.height / 2) for each in turned]
    spinners = [_Spinner(*values) for values in _layout(count).T.tolist()]
    in_depth = sorted(spinners, key=lambda spinner: int(spinner.y))  # once, since none moves

    def tick() -> None:
        blits = []
        for spinner in in_depth:
            spinner.angle = angle = (spinner.angle + spinner.spin * DT) % 360
            look, dx, dy = looks[int(angle + 0.5) % 360]
            blits.append((look, (spinner.x - dx, spinner.y - dy)))
        screen.fill(BACKGROUND)
        screen.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def state() -> State:
        angles = np.array([spinner.angle for spinner in spinners])
        return {"angles": angles, "picture": stage.pixels(screen)}

    return Side(tick, state)


_ROTATING = Race(
    name="rotating",
    scene="{count} spinning sprites; the peer has all 360 rotations ready",
    peer="pygame",
    count=10_000,
    renderer="compiled",
    target=Target(1, "faster"),
    ours=_ours,
    theirs=_theirs,
    tolerances={"angles": 1e-6},
)
WORKLOADS = _ROTATING, replace(_ROTATING, name="rotating-sdl", renderer="sdl")
