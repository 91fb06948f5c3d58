import numpy as np
import pygame
import pytest

from tickwork import Animation, AxisLock, Frames, Game, Offscreen, Position, Sprite, Velocity
from tickwork.kernels import Kernels

pytest.importorskip("numba")


def crowd(renderer):
    """Enough for every loop to be split, with holes in its rows and most of it off screen."""
    game, count, random = (
        Game(size=(200, 120), renderer=renderer),
        160_000,
        np.random.default_rng(3),
    )
    game.resource(Kernels).workers.size = 3
    sheet = pygame.Surface((8, 4))
    sheet.fill("red", (0, 0, 4, 4))
    game.assets.add_sheet("dot", sheet, cell=(4, 4), animations={"blink": Frames([0, 1])})
    rule = Offscreen("bounce", area=(-900, -600, 2000, 1320))
    ids = game.world.spawn_many(
        count, Position(), Velocity(), Sprite("dot"), Animation("blink"), rule
    )
    with game.world.columns(Position, Velocity, Animation) as (p, v, a):
        p.x, p.y = random.uniform(-900, 1100, count), random.uniform(-600, 720, count)
        v.x, v.y, a.elapsed = *random.uniform(-300, 300, (2, count)), random.uniform(0, 0.2, count)
    game.world.kill(ids[5::997])
    game.world.add(ids[count // 2], AxisLock(x=True))
    game.step(4, draw=True)
    with game.world.columns(Position, Velocity, Sprite) as (p, v, s):
        state = [np.array(column) for column in (p.x, p.y, v.x, v.y, s.frame)]
    return [*state, pygame.surfarray.array3d(game.screenshot())]


def test_loops_shared_between_threads_give_what_numpy_does():
    for shared, plain in zip(crowd("compiled"), crowd("sdl"), strict=True):
        assert shared.any()
        assert np.array_equal(shared, plain)
