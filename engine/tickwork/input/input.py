"""The `Input` resource: what a system asks about keys, mouse, pads and actions."""

import math
from collections.abc import Callable, Iterable

from tickwork.components.values.vector import Vector2
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue, NotFound, Refused, suggest
from tickwork.ecs.resources import provided
from tickwork.input.controls import Controls
from tickwork.input.names import KEYS, NAMES, STICKS, TRIGGERS, controls_named


@provided()
class Input:
    """The controls as this tick sees them.

    A name is a key ("space"), a mouse or pad control ("mouse_left", "pad_a") or an action made
    by `bind`. Each press reaches exactly one tick, however frames and ticks fall.
    """

    __slots__ = ("_controls", "_dead_zone", "_known", "_tick_rate", "_to_world")

    def __init__(
        self,
        controls: Controls,
        to_world: Callable[[float, float], tuple[float, float]],
        tick_rate: float = 60,
    ) -> None:
        self._controls = controls
        self._to_world = to_world
        self._tick_rate = tick_rate
        self._dead_zone = 0.2
        self._known = dict(NAMES)

    def held(self, *names: str) -> bool:
        """Whether any of these is down. A stick or trigger is down from half way."""
        held, found = self._controls.held, False
        for name in names or _no_names("held"):
            if not held.isdisjoint(self._find(name)):
                found = True  # no early return: a mistyped name must fail whatever is down
        return found

    def pressed(self, *names: str) -> bool:
        """Whether any of these went down in this tick."""
        pressed, found = self._controls.pressed, False
        for name in names or _no_names("pressed"):
            controls = self._find(name)
            if pressed and not pressed.isdisjoint(controls) and self._changed_state(controls, True):
                found = True
        return found

    def released(self, *names: str) -> bool:
        """Whether any of these came up in this tick."""
        released, found = self._controls.released, False
        for name in names or _no_names("released"):
            controls = self._find(name)
            if (
                released
                and not released.isdisjoint(controls)
                and self._changed_state(controls, False)
            ):
                found = True
        return found

    def repeated(self, *names: str, delay: float = 0.3, every: float = 0.1) -> bool:
        """Whether any of these was pressed, or is held and due to repeat, as a typed letter is.

        The first repeat is `delay` seconds after the press, and the rest are `every` seconds
        apart, at most one a tick. The seconds are real ones, whatever `time.scale` is.
        """
        first = checks.number("the delay", delay, low=0, high=1e9) * self._tick_rate
        gap = max(checks.number("every", every, low=0, high=1e9) * self._tick_rate, 1)
        found, controls = self.pressed(*names or _no_names("repeated")), self._controls
        for name in names if controls.held else ():
            held = controls.held.intersection(self._find(name))
            if ticks := max(map(controls.held_for, held), default=0):
                late = ticks - first + 1e-6  # or rounding could put a repeat off by a tick
                found |= late >= 0 and late % gap < 1
        return found

    def axis(self, minus: str, plus: str) -> float:
        """From -1 to 1: whole for keys and buttons, anywhere between for sticks and triggers."""
        return self._strength(plus) - self._strength(minus)

    def vector(
        self, left: str = "left", right: str = "right", up: str = "up", down: str = "down"
    ) -> Vector2:
        """A direction, y down, of length at most 1, so that diagonals are no faster."""
        x, y = self.axis(left, right), self.axis(up, down)
        length = max(1.0, math.hypot(x, y))
        return Vector2(x / length, y / length)

    @property
    def pointer(self) -> tuple[float, float]:
        """Where the mouse points, in world pixels, through the view that it is over."""
        return self._to_world(*self.screen_pointer)

    @property
    def screen_pointer(self) -> tuple[float, float]:
        """Where the mouse points, in the game's screen pixels, whatever the window's size."""
        values = self._controls.values
        return values.get("pointer_x", 0.0), values.get("pointer_y", 0.0)

    @property
    def dead_zone(self) -> float:
        """The fraction of a stick's or trigger's travel that reads as 0, from 0 to 0.9."""
        return self._dead_zone

    @dead_zone.setter
    def dead_zone(self, value: float) -> None:
        self._dead_zone = checks.number("Input.dead_zone", value, low=0, high=0.9)

    def bind(self, action: str, *controls: str) -> None:
        """Make `action` a name for these controls, in place of those it had.

        It is pressed when the first of them goes down and released when the last comes up. It
        may take a key's name: `bind("left", "left", "a")`.
        """
        if not checks.text("an action's name", action):
            raise BadValue("an action's name cannot be empty")
        bound: list[str] = []
        for name in controls:
            bound += _controls_for(name, "key, mouse or pad control", NAMES)
        self._known[action] = tuple(dict.fromkeys(bound))

    def press(self, *names: str) -> None:
        """Hold these down from the next tick, as a player would. An action's first is used."""
        found = [self._find(name) for name in names or _no_names("press")]
        if () in found:
            raise Refused(f"the action {names[found.index(())]!r} has no control to press")
        for controls in found:
            self._controls.feed(controls[0], 1.0)

    def release(self, *names: str) -> None:
        """Let go of these at the next tick."""
        for controls in [self._find(name) for name in names or _no_names("release")]:
            for control in controls:
                self._controls.feed(control, 0.0)

    def point(self, x: float, y: float) -> None:
        """Move the pointer to this screen pixel at the next tick."""
        x, y = checks.point("the pointer", (x, y))
        self._controls.feed("pointer_x", x)
        self._controls.feed("pointer_y", y)

    def _find(self, name: str) -> tuple[str, ...]:
        try:
            return self._known[name]
        except (KeyError, TypeError):
            pass
        self._known[name] = found = _controls_for(name, "control or action", self._known)
        return found

    def _changed_state(self, controls: tuple[str, ...], down: bool) -> bool:
        """Whether a press in this tick found none of them held, or a release left none."""
        held = self._controls.held.intersection(controls)
        for control, went_down in reversed(self._controls.edges):
            if control in controls:
                held.discard(control)
                if went_down == down and not held:
                    return True
                if not went_down:
                    held.add(control)
        return False

    def _strength(self, name: str) -> float:
        values, most = self._controls.values, 0.0
        for control in self._find(name):
            if control in values:
                value = travel = values[control]
                if control in STICKS:
                    left, right, up, down = (values.get(way, 0.0) for way in STICKS[control])
                    travel = math.hypot(right - left, down - up)
                elif control not in TRIGGERS:
                    most = value if value > most else most
                    continue
                if travel > self._dead_zone:
                    live = (min(travel, 1.0) - self._dead_zone) / (1 - self._dead_zone)
                    most = max(most, min(1.0, value / travel * live))
        return most


def _controls_for(name: object, kind: str, known: Iterable[str]) -> tuple[str, ...]:
    if not isinstance(name, str):
        hint = f"; did you mean {KEYS[name]!r}?" if type(name) is int and name in KEYS else ""
        raise BadType(f"the name of a {kind} must be a string, not {name!r}{hint}")
    if found := controls_named(name):
        return found
    first, *others = (part.strip() for part in name.split("+"))
    if others and controls_named(first) and all(map(controls_named, others)):
        hint = f"; there are no chords, so write held({first!r}) and pressed({others[-1]!r})"
    elif "click" in name.lower() and not name.lower().startswith("pad"):
        side = next((side for side in ("right", "middle") if side in name.lower()), "left")
        hint = f"; did you mean 'mouse_{side}'?"
    else:
        hint = suggest(name, known)
    raise NotFound(f"there is no {kind} called {name!r}{hint}")


def _no_names(method: str) -> tuple[str, ...]:
    raise BadValue(f"Input.{method} needs at least one name, such as 'space'")
