"""`Script` and `play`: running a game from scripted input or a recording."""

import copy
import functools
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple, Self, TypeVar, cast

from tickwork.app.game import Game
from tickwork.app.loop import Loop, Observer
from tickwork.app.resizing import Resizing
from tickwork.content.folder import PathLike, locate
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadType
from tickwork.ecs.arguments import check_types
from tickwork.ecs.naming import display_name
from tickwork.ecs.wiring import name_of
from tickwork.input.controls import QUIET, Change, Controls
from tickwork.input.input import Input
from tickwork.input.keystrokes import Keystroke
from tickwork.input.names import MOUSE_BUTTONS, POINTER
from tickwork.testing.isolation import isolate_player_data
from tickwork.testing.replay import Player

Action = Callable[[Game], None]
Method = TypeVar("Method", bound=Callable[..., Any])
_TYPED_KEYS = {"\n": "enter", "\t": "tab", "\b": "backspace"}


class _Until(NamedTuple):
    predicate: Callable[[Game], object]
    limit: int


def _on_instance(method: Method) -> Method:
    @functools.wraps(method)
    def checked(self: object = None, *arguments: Any, **options: Any) -> Any:
        if not isinstance(self, Script):
            raise BadType(f"Script is a class: write Script().{method.__name__}(...)")
        return method(self, *arguments, **options)

    return cast(Method, checked)


class Script:
    """What a player does, in order: `Script().hold("right", ticks=30).tap("space").wait(60)`.

    A script never changes: each call returns a longer one, and `a + b` is one after the other.
    """

    def __init__(self) -> None:
        # Nested pairs of what came before and what follows, so that no step is ever copied.
        self._steps: tuple[Any, ...] = ()

    @_on_instance
    def press(self, *names: str) -> Self:
        """Put controls or actions down from the next tick on. This takes no time."""
        return self._then(lambda game: game.resource(Input).press(*names))

    @_on_instance
    def release(self, *names: str) -> Self:
        """Let them go. This takes no time."""
        return self._then(lambda game: game.resource(Input).release(*names))

    @_on_instance
    def point(self, x: float, y: float) -> Self:
        """Move the pointer, in screen pixels. This takes no time."""
        return self._then(lambda game: game.resource(Input).point(x, y))

    @_on_instance
    def resize(self, width: int, height: int) -> Self:
        """Give the window a size, which a game with `fit="expand"` follows. This takes no time."""
        size = checks.size("the window's size", (width, height), high=1 << 20)
        return self._then(lambda game: setattr(game.resource(Resizing), "window", size))

    @_on_instance
    def wait(self, ticks: int) -> Self:
        """Let ticks pass."""
        return self._then(checks.whole("the ticks to wait", ticks, low=0))

    @_on_instance
    def hold(self, *names: str, ticks: int) -> Self:
        """Press, wait and release."""
        return self.press(*names).wait(ticks).release(*names)

    @_on_instance
    def tap(self, *names: str) -> Self:
        """Hold for one tick. Several names go down together."""
        return self.hold(*names, ticks=1)

    @_on_instance
    def click(self, x: float, y: float, *, button: str = "left") -> Self:
        """Tap a mouse button at a screen pixel: "left", "middle", "right", "back" or "forward"."""
        return self.point(x, y).tap(_mouse_button(button))

    @_on_instance
    def use(self, name: str) -> Self:
        """Click the middle of the widget with this name, in the current room. This takes two ticks.

        If it has scrolled out of view, the wheel is first turned until it shows.
        """
        from tickwork.systems.ui.queries import aim  # most games have no widgets

        checks.text("a widget's name", name)
        turning = self._then(
            _Until(lambda game: aim(game.world, game.resource(Input), name), 10**5)
        )
        return turning.tap("mouse_left").wait(1)

    @_on_instance
    def drag(self, start: Point, end: Point, *, ticks: int = 10, button: str = "left") -> Self:
        """Press a mouse button at one screen pixel, move to another over `ticks`, and let go.

        The press and the release take a tick each, beside those.
        """
        (x, y), (to_x, to_y) = checks.point("the start", start), checks.point("the end", end)
        ticks, name = checks.whole("the ticks to drag for", ticks, low=1), _mouse_button(button)
        script = self.point(x, y).press(name).wait(1)
        for done in range(1, ticks + 1):
            left = 1 - done / ticks
            script = script.point(to_x + (x - to_x) * left, to_y + (y - to_y) * left).wait(1)
        return script.release(name).wait(1)

    @_on_instance
    def type(self, text: str) -> Self:
        """Type text, in one tick. A newline, a tab or a backspace in it taps that key."""
        script = self
        for run in filter(None, re.split("([\n\t\b])", checks.text("the text to type", text))):
            key = _TYPED_KEYS.get(run)
            script = script.tap(key) if key else script._strike(Keystroke("text", run))
        return script

    @_on_instance
    def paste(self, text: str) -> Self:
        """Paste text, as Ctrl+V would with it on the clipboard. This takes a tick."""
        return self._strike(Keystroke("paste", checks.text("the text to paste", text)))

    @_on_instance
    def until(self, predicate: Callable[[Game], object], *, limit: int = 600) -> Self:
        """Let ticks pass until a function of the game is true, and fail after `limit` of them."""
        if not callable(predicate):
            raise BadType(f"until takes a function, such as lambda game: ..., not {predicate!r}")
        return self._then(_Until(predicate, checks.whole("the limit", limit, low=0)))

    def __add__(self, other: "Script") -> Self:
        return self._then(other._steps) if isinstance(other, Script) else NotImplemented

    def _strike(self, stroke: Keystroke) -> Self:
        return self._then(lambda game: game.resource(Controls).strike(stroke)).wait(1)

    def _then(self, step: Action | int | tuple[Any, ...]) -> Self:
        longer = copy.copy(self)
        longer._steps = self._steps, step
        return longer


def _mouse_button(button: str) -> str:
    buttons = [name.removeprefix("mouse_") for name in MOUSE_BUTTONS.values()]
    return "mouse_" + checks.choice("the button", button, buttons)


def ticks_of(script: Script, game: Callable[[], Game]) -> Iterator[tuple[list[Action], bool]]:
    """The actions before each tick (with True), then those left at the end (with False).

    Run each tick before asking for the next, since the script may be waiting on the `game`.
    """
    __tracebackhide__ = True
    actions: list[Action] = []
    waiting: list[Any] = [script._steps]
    while waiting:
        step = waiting.pop()
        if isinstance(step, _Until):
            waited = 0
            while not step.predicate(game()):
                if waited == step.limit:
                    raise AssertionError(
                        f"the script waited {waited} ticks for {_described(step.predicate)}"
                    )
                yield actions, True
                actions, waited = [], waited + 1
        elif isinstance(step, tuple):
            waiting += reversed(step)
        elif isinstance(step, int):
            for _ in range(step):
                yield actions, True
                actions = []
        else:
            actions.append(step)
    yield actions, False


def _described(predicate: Callable[..., object]) -> str:
    code = getattr(predicate, "__code__", None)
    place = f" at {code.co_filename}:{code.co_firstlineno}" if code else ""
    return name_of(predicate) + place


class HeldControls(Observer):
    """A script keeps its controls and its window across a load or a rewind, as a player does."""

    def __init__(self, game: Game) -> None:
        self._controls, self._resizing = game.resource(Controls), game.resource(Resizing)
        self._window: tuple[int, int] | None = None
        self._held: dict[str, float] = {}
        self._pointed = False
        self._observers = game.resource(Loop).observers
        self._observers.append(self)

    def close(self) -> None:
        """Stop."""
        self._observers.remove(self)

    def before_tick(self) -> None:
        self._window = self._resizing.window = self._resizing.window or self._window

    def took(self, changes: list[Change]) -> None:
        self._held, self._pointed = self._controls.values.copy(), self._controls.pointed

    def restored(self) -> None:
        pointer = POINTER if self._pointed else ()
        wanted = dict.fromkeys((*self._controls.values, *pointer), 0.0) | self._held
        quietly = [(name if name in POINTER else QUIET + name, v) for name, v in wanted.items()]
        self._controls.requeue(quietly)


def play(
    game: Game,
    script: Script | PathLike,
    *,
    draw: bool = False,
    check: bool = True,
    ignore: Iterable[type] = (),
) -> Game:
    """Run a script or a recording, and return the game.

    A recording that differs fails the test, unless `check` is False or only the types in
    `ignore` differ.
    """
    __tracebackhide__ = True
    if not isinstance(game, Game):
        if callable(game):
            name = getattr(game, "__name__", "").replace("<lambda>", "") or "build"
            raise BadType(f"play takes a game, not the function that makes one: write {name}()")
        raise BadType(f"the order is play(game, script), and {type(game).__name__} is not a Game")
    isolate_player_data(game)
    if isinstance(script, Script):
        game.resource(Controls).drop_unattended()
        loop = game.resource(Loop)
        with closing(HeldControls(game)):
            for actions, ticks in ticks_of(script, lambda: game):
                for action in actions:
                    action(game)
                game.step(int(ticks), draw=draw)
                if loop.quitting:
                    break
        return game
    check_types(types := [*ignore] if isinstance(ignore, Iterable) else [ignore])
    with closing(Player(game, locate(script), verify=check)) as player:
        player.ignored = {display_name(cls) for cls in types}
        game.step(player.left, draw=draw)
    if player.difference:
        raise AssertionError(f"{script}: {player.difference}")
    return game
