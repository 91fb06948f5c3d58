"""Scripted input, and playing it or a recording."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Self

from tickwork.content.folder import PathLike, locate
from tickwork.ecs import checks
from tickwork.game import Game
from tickwork.input.controls import QUIET, Change, Controls
from tickwork.input.input import Input
from tickwork.input.names import POINTER
from tickwork.loop import Loop, Observer
from tickwork.replay import Player

Action = Callable[[Input], None]


class Script:
    """What a player does, in order: `Script().hold("right", ticks=30).tap("space").wait(60)`."""

    def __init__(self) -> None:
        self._steps: list[Action | int] = []

    def press(self, *names: str) -> Self:
        """Put controls or actions down from the next tick on. This takes no time."""
        self._steps.append(lambda keys: keys.press(*names))
        return self

    def release(self, *names: str) -> Self:
        """Let them go. This takes no time."""
        self._steps.append(lambda keys: keys.release(*names))
        return self

    def point(self, x: float, y: float) -> Self:
        """Move the pointer, in screen pixels. This takes no time."""
        self._steps.append(lambda keys: keys.point(x, y))
        return self

    def wait(self, ticks: int) -> Self:
        """Let ticks pass."""
        self._steps.append(checks.whole("the ticks to wait", ticks, low=0))
        return self

    def hold(self, *names: str, ticks: int) -> Self:
        """Press, wait and release."""
        return self.press(*names).wait(ticks).release(*names)

    def tap(self, *names: str) -> Self:
        """Hold for one tick."""
        return self.hold(*names, ticks=1)

    def click(self, x: float, y: float) -> Self:
        """Tap the left mouse button at a screen pixel."""
        return self.point(x, y).tap("mouse_left")


def ticks_of(script: Script) -> Iterator[tuple[list[Action], bool]]:
    """The actions before each tick (with True), then those left at the end (with False)."""
    actions: list[Action] = []
    for step in script._steps:
        if not isinstance(step, int):
            actions.append(step)
            continue
        for _ in range(step):
            yield actions, True
            actions = []
    yield actions, False


class _Hands(Observer):
    """A script goes on holding its controls across a load or a rewind, as a player does."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._held: list[Change] = []

    def took(self, changes: list[Change]) -> None:
        self._held = list(self._controls.values.items())

    def restored(self) -> None:
        wanted = dict.fromkeys(self._controls.values, 0.0) | dict(self._held)
        quietly = [(name if name in POINTER else QUIET + name, v) for name, v in wanted.items()]
        self._controls.requeue(quietly)


def play(game: Game, script: Script | PathLike, *, draw: bool = False, check: bool = True) -> Game:
    """Run a script or a recording, and return the game.

    A recording that differs fails the test, unless `check` is False.
    """
    __tracebackhide__ = True
    if isinstance(script, Script):
        loop, hands = game.resource(Loop), _Hands(game.resource(Controls))
        loop.observers.append(hands)
        try:
            for actions, ticks in ticks_of(script):
                for action in actions:
                    action(game.resource(Input))
                game.step(int(ticks), draw=draw)
                if loop.quitting:
                    break
        finally:
            loop.observers.remove(hands)
        return game
    with closing(Player(game, locate(script), verify=check)) as player:
        game.step(player.left, draw=draw)
    if player.difference:
        raise AssertionError(f"{script}: {player.difference}")
    return game
