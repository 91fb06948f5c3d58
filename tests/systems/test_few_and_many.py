"""A rule that takes a few entities one by one gives the bits that its arrays give."""

import importlib

import numpy as np
import pytest

import tickwork as tw
from tickwork.demos import platformer

LIMITS = (
    "ecs.selection._FEW",
    "physics.query.contacts._FEW",
    "physics.solve.batch._FEW",
    "physics.solve.bodies.FEW",
    "physics.solve.forces.FEW",
    "physics.solve.pairing._FEW",
    "physics.solve.plan.FEW",
    "systems.audio.sounds._FEW",
    "systems.edges.offscreen.FEW",
    "systems.fields.water._FEW",
    "systems.motion.velocity._FEW",
    "systems.motion.velocity._ONE_BY_ONE",
    "systems.platformer.walkers._FEW",
)


def fox():
    game = platformer.build()
    keys, (_, _, at) = game.resource(tw.Input), game.world.single(platformer.Hero, tw.Position)
    for tick in range(240):
        keys.press("right")
        (keys.press if tick % 50 < 20 else keys.release)("space")
        (keys.press if tick % 80 > 70 else keys.release)("down")
        if tick in (80, 160):  # to the cliff, and into the pool
            at.teleport(16 * (48 if tick == 80 else 74), 200)
        game.step()
        yield game.checksum() if tick % 8 == 7 else None


def edges():
    game, random = tw.Game(size=(120, 90)), np.random.default_rng(2)
    for number, (x, y, vx, vy) in enumerate(random.uniform(-90, 200, (11, 4)).tolist()):
        rule = ("bounce", "stop", "wrap", "kill")[number % 4]
        look = tw.Sprite.box(20, 8, anchor=(number % 3 / 2, 0.5), flip_x=number > 5, scale=1.5)
        edge = tw.Offscreen(rule, area=(10, 10, 70, 60) if number % 5 == 0 else None)
        moving = tw.Position(x / 3, y / 3), tw.Velocity(vx, vy, spin=40 * (number > 6))
        game.world.spawn(moving, look, edge)
    for _ in range(40):
        game.step(4)
        yield game.checksum()


@pytest.mark.parametrize("play", [fox, edges])
def test_one_by_one_and_as_arrays_agree(play, monkeypatch):
    few = list(play())
    for limit in LIMITS:
        module, _, name = f"tickwork.{limit}".rpartition(".")
        monkeypatch.setattr(importlib.import_module(module), name, -1)
    assert list(play()) == few
