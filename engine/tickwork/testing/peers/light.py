"""A hundred moving lights over a crowd, against the same crowd unlit."""

from functools import partial

import numpy as np

from tickwork import Animation, Light, Lighting, Offscreen, Position, Sprite, Velocity
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.sprites import sprite_game
from tickwork.testing.peers.workload import Renderer, Target

_SIZE = 640, 360
_LIGHTS = 100
_RADII = 32, 64
"""Together the lights cover the screen three times over."""


def _side(count: int, renderer: Renderer, *, lit: bool) -> Side:
    game = sprite_game(count, renderer, size=_SIZE)
    world, lighting = game.world, game.resource(Lighting)
    jelly = Position(), Velocity(), Offscreen("bounce"), Sprite("jelly"), Animation("swim")
    carriers = world.spawn_many(count, *jelly)[:_LIGHTS]  # so both sides move the same entities
    if lit:
        lighting.ambient = 0.2
        for entity in carriers:
            world.add(entity, Light())
        with world.columns(Light) as (light,):
            radius, *colour = stage.scatter(len(carriers), _RADII, *[(64, 255)] * 3)
            light.radius, light.colour = radius, np.transpose(colour).astype(np.uint8)
    with world.columns(Position, Velocity) as (p, v):
        places, speed = ((8, side - 8) for side in _SIZE), (-100, 100)
        p.x, p.y, v.x, v.y = stage.scatter(count, *places, speed, speed)

    def state() -> State:
        shown = stage.pixels(game.screenshot())
        ambient, lighting.ambient = lighting.ambient, 1
        plain = stage.pixels(game.screenshot())
        lighting.ambient = ambient
        # Darker than the plain picture, and brighter than the ambient light alone would leave it.
        shone = plain.sum() * 0.3 < shown.sum() < plain.sum()
        return {
            "positions": stage.positions(game),
            "unlit picture": plain,
            "lit as asked": np.array([shone == lit]),
        }

    return Side(lambda: game.step(draw=True), state)


def _race(name: str, renderer: Renderer) -> Race:
    return Race(
        name=name,
        scene=f"{_LIGHTS} lights carried by a swarm of {{count}} sprites at 640x360",
        peer="unlit",
        count=2000,
        renderer=renderer,
        target=Target(3, "cost"),
        ours=partial(_side, lit=True),
        theirs=partial(_side, renderer=renderer, lit=False),
    )


WORKLOADS = _race("light", "compiled"), _race("light-sdl", "sdl")
