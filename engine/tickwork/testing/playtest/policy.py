"""What a player might do next, with the controls that the game reads and the things on screen."""

import random
import string
from collections.abc import Iterator
from types import CodeType

import numpy as np

from tickwork.app.game import Game
from tickwork.components import Actor, Draggable, DropTarget, Position
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import in_overlay
from tickwork.components.ui import Widget
from tickwork.content.frame_table import FrameTable
from tickwork.core.checks import Point
from tickwork.ecs.table import Table
from tickwork.input.bindings import Bindings
from tickwork.input.controls import Controls
from tickwork.input.input import Input
from tickwork.input.names import KEYS, MOUSE, POINTER, STICKS, TRIGGERS, controls_named
from tickwork.render.camera import Camera
from tickwork.systems.actors.targets import Targets
from tickwork.systems.ui.screen import screen_of
from tickwork.testing.playtest.messages import Move, Moves

_ANY_KEY, _POINTER, _TEXT = "<any key>", "<pointer>", "<text>"
"""What a game can read besides names."""
_USUAL = *string.ascii_lowercase, *string.digits, "left", "right", "up", "down", "space", "enter"
_EDITING = *["enter"] * 5, "backspace", "delete", "left", "home", "end"
_SELECT_ALL = Move((("left_ctrl", 1.0), ("a", 1.0)), 1), Move((), 1)
_AWKWARD = " ", "0", "-1", "1.5", "1e999", "a/b", "[b]", "{0}", "%s", "Zoë", "שלום", "😀", "W" * 300


class _Listener(Input):
    """Notes the questions that name no control, beside the names that `Bindings` notes."""

    __slots__ = ()

    @property
    def presses(self) -> tuple[str, ...]:
        self._known[_ANY_KEY] = ()
        return super().presses

    @property
    def screen_pointer(self) -> tuple[float, float]:
        self._known[_POINTER] = ()
        return super().screen_pointer


_Listener.__name__ = _Listener.__qualname__ = Input.__name__  # as the game's errors should call it


class Policy:
    """Chooses moves in one game."""

    def __init__(self, game: Game) -> None:
        self._game, self._bindings = game, game.resource(Bindings)
        self._feedback = game.resource(Controls).feedback
        self._targets = Targets(game.resource(FrameTable))
        game.resource(Input).__class__ = _Listener
        codes = filter(None, (getattr(system, "__code__", None) for system in game.systems))
        self._words = sorted({word for code in codes for word in _words(code)}) or ["a"]

    def heard(self) -> frozenset[str]:
        """What the game has read since the last call."""
        names = frozenset([*self._bindings.known, *[_TEXT] * self._feedback.typing])
        self._bindings.known.clear()
        self._feedback.typing = False
        return names

    def act(self, chance: random.Random, names: frozenset[str], pace: int, last: Moves) -> Moves:
        """One gesture. At a `pace` of 1 a control is tapped, and otherwise held about that long."""
        bindings = self._bindings
        bindings.follow(self._game.resource(Controls).layout)  # a load may have rebound them
        known = (n for n in names if n in bindings.actions or controls_named(n.lstrip("\0")))
        choices = set(map(bindings.resolve, known))
        keys = sorted(each for each in choices if each)
        clicks = [each[0] for each in keys if each[0] in MOUSE]
        ticks = 1 if pace == 1 else chance.randint(1, 2 * pace)
        aimed = bool(self._things().size or self._game.resource(Table).present([Widget]))
        weights = {
            "press": 10 * bool(keys),
            "wait": 1.5,
            "any key": 3 if _ANY_KEY in names else 0.05,
            "click": 8 if aimed else 3 * bool(clicks),
            "drag": 6 if self._game.world.count(Draggable) else 1.5 * bool(aimed or clicks),
            "point": 2 if _POINTER in names else 0.05,
            "type": 8 * (_TEXT in names),
        }
        rest = Move((), chance.choice((1, 2, 2, 3)))
        button = chance.choice(clicks) if clicks and chance.random() < 0.3 else "mouse_left"
        match chance.choices([*weights], [*weights.values()])[0]:
            case "press":
                held = dict(last[-1].held if last and chance.random() < 0.5 else ())
                for _ in range(1 + (chance.random() < 0.15)):
                    controls = chance.choice(keys)
                    control = controls[0] if chance.random() < 0.8 else chance.choice(controls)
                    analogue = (control in STICKS or control in TRIGGERS) and chance.random() < 0.5
                    if held.pop(control, None) is None:
                        held[control] = chance.random() if analogue else 1.0
                move = Move(tuple(held.items()), ticks)
                return (move,) if pace > 1 and chance.random() < 0.6 else (move, rest)
            case "any key":
                key = chance.choice(_USUAL if chance.random() < 0.85 else [*KEYS.values()])
                return Move(((key, 1.0),), 1), rest
            case "click":
                at = _pointer(self._aim(chance))
                return Move(at, 1), Move((*at, (button, 1.0)), 1), Move((), ticks + 1)
            case "drag":
                ends = self._aim(chance), self._aim(chance)
                way = np.linspace(*ends, chance.randint(2, 6)).tolist()
                steps = (Move((*_pointer(at), (button, 1.0)), 1 + ticks // 6) for at in way)
                return Move(_pointer(ends[0]), 1), *steps, Move((), 2)
            case "point":
                return (Move(_pointer(self._aim(chance)), ticks),)
            case "type":
                text = chance.choice(chance.choice((self._words, _AWKWARD, _USUAL[:36])))
                before = _SELECT_ALL * (chance.random() < 0.4)
                after = [Move(((chance.choice(_EDITING), 1.0),), 1)] * (chance.random() < 0.6)
                return *before, Move((), 1, text), *after, rest
        return (Move((), chance.randint(5, 30 + pace)),)

    def _things(self) -> np.ndarray[tuple[int, ...], np.dtype[np.intp]]:
        table = self._game.resource(Table)
        kinds = Actor, Draggable, DropTarget
        return np.concatenate([table.select(Position, kind).ordered for kind in kinds])

    def _aim(self, chance: random.Random) -> Point:
        """A pixel of a widget, of something that takes clicks or of any sprite; or anywhere."""
        table, (width, height) = self._game.resource(Table), self._game.size
        u, v = chance.uniform(0.15, 0.85), chance.uniform(0.15, 0.85)
        x, y = chance.uniform(0, width), chance.uniform(0, height)
        widgets, rows = [], self._things()
        if table.present([Widget]):
            screen = screen_of(table)
            shown = (each.node for tree in screen.reachable() for each in tree.shown)
            widgets = [screen.rect(node.entity) for node in shown if node.control or node.scroll]
        if not len(rows) and not (widgets and chance.random() < 0.8):
            rows = table.select(Position).ordered
        for _ in range(3 * (chance.random() < 0.85 and len(widgets) + len(rows) > 0)):
            if (pick := chance.randrange(len(widgets) + len(rows))) >= len(rows):
                left, top, across, down = widgets[pick - len(rows)]
                place = left + across * u, top + down * v
            else:
                row = rows[pick : pick + 1]
                if not (box := next(self._targets.of(table, row, row), None)):
                    continue
                at, offset = hierarchy(table).positions(row)[0], ((u, v) - box.anchor) * box.size
                place = at["x"] + offset[0, 0], at["y"] + offset[0, 1]
                if not in_overlay(table, int(table.pool.entity[row[0]])):
                    place = self._game.resource(Camera).to_screen(*place)
            if 0 <= place[0] < width and 0 <= place[1] < height:
                return place
        return x, y


def _pointer(at: Point) -> tuple[tuple[str, float], ...]:
    return tuple((axis, float(int(value))) for axis, value in zip(POINTER, at, strict=True))


def _words(code: CodeType) -> Iterator[str]:
    """The short texts in a function, which may be what it waits for the player to type."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _words(constant)
        for each in constant if isinstance(constant, tuple | frozenset) else [constant]:
            if isinstance(each, str) and 0 < len(each) < 30 and each.isprintable():
                yield each
