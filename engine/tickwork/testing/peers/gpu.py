"""Crowds on the GPU back end: all that the processor does for a frame, but for the draw calls."""

from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import numpy as np

from tickwork import Game, Position, Sprite, Time, Velocity, World
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.sprites import SWARM, drawn, swarm_game
from tickwork.testing.peers.workload import Renderer, Target

_PERIOD = 120
"""Ticks before a sprite's scales and tints come round again."""


def _without_draw_calls(game: Game) -> Side:
    """Ticks that pack, sort and upload. The picture that is compared is drawn in full."""
    from tickwork.render.gpu.device import headless

    side, device = drawn(game), headless()

    def tick() -> None:
        vars(device)["draw_call"] = lambda *_: None
        try:
            side.tick()
        finally:
            del vars(device)["draw_call"]

    def state() -> State:
        positions = stage.positions(game)
        with game.world.columns(Position) as (p,):
            p.x, p.y = np.floor(positions.T + 0.5)  # the peer draws on whole pixels
        return {**side.state(), "positions": positions}

    stack = ExitStack()
    stack.enter_context(device)  # its context stays current, as a window's does
    return Side(tick, state, close=stack.close)


def _swarm(count: int, renderer: Renderer) -> Side:
    return _without_draw_calls(swarm_game(count, renderer))


def _restyled(count: int, renderer: Renderer, *, changing: bool) -> Side:
    game = swarm_game(count, renderer)
    spins, scales, *channels = stage.scatter(
        count + _PERIOD, (30, 180), (0.5, 1.5), *[(0, 256)] * 3
    )
    scales, tints = scales.copy(), np.stack(channels, 1).astype(np.uint8)

    def restyle(world: World, time: Time) -> None:
        now = slice(start := time.tick % _PERIOD, start + count)
        with world.columns(Sprite) as (look,):
            look.scale, look.tint = scales[now], tints[now]

    if changing:
        game.add_system(restyle)
        with game.world.columns(Velocity) as (v,):
            v.spin = spins[:count]

    def looks() -> list[Any]:
        with game.world.columns(Position, Sprite) as (p, look):
            return [np.array(each) for each in (p.angle, look.scale, look.tint @ (1, 256, 65536))]

    def state() -> State:
        before = looks()
        side.tick()
        changed = [np.mean(a != b) for a, b in zip(before, looks(), strict=True)]
        with game.world.columns(Sprite) as (look,):
            return {"frames": np.array(look.frame), "as asked": np.round(changed, 2) == changing}

    side = _without_draw_calls(game)
    return replace(side, state=state)


_SWARM = replace(
    SWARM,
    name="gpu",
    scene="{count} sprites as in swarm, on the GPU, less only the draw calls",
    renderer="gpu",
    target=Target(25, "faster"),
    ours=_swarm,
    tolerances={**SWARM.tolerances, "picture": 8},  # each layer of a deep crowd rounds its own way
)
_CHANGING = Race(
    name="gpu-changing",
    scene="{count} sprites as in gpu, with every angle, scale and tint changed in each tick",
    peer="plain",
    count=20_000,
    renderer="gpu",
    target=Target(2, "cost"),
    ours=lambda count, renderer: _restyled(count, renderer, changing=True),
    theirs=lambda count: _restyled(count, "gpu", changing=False),
)
WORKLOADS = (
    _SWARM,
    replace(_SWARM, name="gpu-200k", count=200_000, target=Target(50, "faster"), ticks=20),
    replace(_SWARM, name="gpu-1m", count=1_000_000, target=Target(None, "faster"), ticks=5),
    _CHANGING,
    replace(_CHANGING, name="gpu-changing-200k", count=200_000),
)
