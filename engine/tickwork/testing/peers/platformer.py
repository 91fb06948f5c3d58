"""The platformer demo's tick, played by a bot, as a share of its tick and frame."""

from functools import partial
from importlib import import_module

from tickwork import Game, Input, Time
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side
from tickwork.testing.peers.workload import Renderer, Target


def _side(count: int, renderer: Renderer, *, draw: bool) -> Side:
    game: Game = import_module("tickwork.demos.platformer").build()
    game.renderer, keys, time = renderer, game.resource(Input), game.resource(Time)
    game.step(draw=True)  # as a game in a window has

    def play() -> None:
        """Run to the right, and jump once a second."""
        keys.press("right")
        (keys.press if time.tick % 60 < 25 else keys.release)("space")

    return Side(
        lambda: game.step(draw=draw), lambda: {"positions": stage.positions(game)}, prepare=play
    )


_RENDERERS: dict[str, Renderer] = {"platformer": "compiled", "platformer-numpy": "sdl"}
WORKLOADS = tuple(
    Race(
        name=name,
        scene="The platformer demo with a bot, undrawn",
        peer="drawn",
        count=1,
        renderer=renderer,
        target=Target(None, "cost"),
        ours=partial(_side, draw=False),
        theirs=partial(_side, renderer=renderer, draw=True),
        ticks=600,
    )
    for name, renderer in _RENDERERS.items()
)
