"""Damage numbers that all change in every tick, against as many sprites."""

from functools import partial

import numpy as np

from tickwork import Animation, Offscreen, Position, Sprite, Text, Velocity
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.sprites import sprite_game
from tickwork.testing.peers.workload import Renderer, Target


def _side(count: int, renderer: Renderer, *, numbers: bool) -> Side:
    game, random = sprite_game(count, renderer), np.random.default_rng(0)
    world = game.world
    looks = (Text(colour="gold"),) if numbers else (Sprite("jelly"), Animation("swim"))
    world.spawn_many(count, Position(), Velocity(), Offscreen("bounce"), *looks)
    with world.columns(Position, Velocity) as (p, v):
        places, speed = ((8, side - 8) for side in game.size), (-100, 100)
        p.x, p.y, v.x, v.y = stage.scatter(count, *places, speed, speed)
    texts = [text for _, text in world.query(Text)]

    def change() -> None:
        """The game's own loop, which is off the clock."""
        for text, value in zip(texts, random.integers(1000, 10_000, count).tolist(), strict=False):
            text.text = str(value)

    def state() -> State:
        drawn = (stage.pixels(game.screenshot()) != stage.BACKGROUND).any(axis=2)
        x, y = stage.positions(game).astype(int).T
        near = [
            drawn[max(a - 8, 0) : a + 40, max(b - 8, 0) : b + 20] for a, b in zip(x, y, strict=True)
        ]
        inside = (x < stage.WIDTH - 10) & (y < stage.HEIGHT - 10)
        shown = all(each.any() for each, wanted in zip(near, inside, strict=True) if wanted)
        return {"all are drawn": np.array([shown and drawn.any()])}

    return Side(lambda: game.step(draw=True), state, prepare=change)


def _race(name: str, renderer: Renderer) -> Race:
    return Race(
        name=name,
        scene="{count} moving four-digit numbers, each new in every tick",
        peer="as many sprites",
        count=500,
        renderer=renderer,
        target=Target(3, "cost"),
        ours=partial(_side, numbers=True),
        theirs=partial(_side, renderer=renderer, numbers=False),
    )


WORKLOADS = _race("numbers", "compiled"), _race("numbers-sdl", "sdl")
