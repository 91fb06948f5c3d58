"""The `Input` resource: what a system asks about keys, mouse, pads and actions."""

import copy
import math
from collections.abc import Callable, Mapping
from collections.abc import Set as AbstractSet
from types import MappingProxyType

from tickwork.components.gameplay.preferences import Preferences
from tickwork.components.values.vector import Vector2
from tickwork.core import checks
from tickwork.core.checks import Area
from tickwork.core.errors import BadValue, Refused
from tickwork.ecs.resources import provided
from tickwork.input import labels
from tickwork.input.bindings import Bindings, on_pad
from tickwork.input.controls import Controls
from tickwork.input.keystrokes import REPEAT_DELAY, REPEAT_EVERY, REPEATING, Keystroke, keystroke
from tickwork.input.names import MOUSE, PADS, STICKS, TRIGGERS, device_of

_MODIFIERS = ("_shift", "_ctrl", "_alt", "_meta")


@provided()
class Input:
    """The controls as this tick sees them.

    A name is a key ("space"), a mouse or pad control ("mouse_left", "pad_a") or an action made
    by `bind`. Each press reaches exactly one tick, however frames and ticks fall.
    """

    __slots__ = (
        "_bindings", "_controls", "_hidden", "_known", "_sees_all", "_tick_rate", "_to_world",
    )  # fmt: skip

    def __init__(
        self,
        controls: Controls,
        to_world: Callable[[float, float], tuple[float, float]],
        tick_rate: float = 60,
        bindings: Bindings | None = None,
    ) -> None:
        self._controls = controls
        self._to_world = to_world
        self._tick_rate = tick_rate
        self._bindings = bindings or Bindings(Preferences)
        self._known = self._bindings.known
        self._hidden: AbstractSet[str] = controls.consumed
        self._sees_all = False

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
            if self._controls.spent and not self._sees_all:
                controls = tuple(each for each in controls if each not in self._controls.spent)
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
        delay = checks.number("the delay", delay, low=0, high=1e9)
        every = checks.number("every", every, low=0, high=1e9)
        found, controls = self.pressed(*names or _no_names("repeated")), self._controls
        for name in names if controls.held else ():
            held = controls.held.intersection(self._find(name))
            found |= self._repeats(max(map(controls.held_for, held), default=0), delay, every)
        return found

    @property
    def presses(self) -> tuple[str, ...]:
        """The controls that went down in this tick, in order: `("left_shift", "a", "pad1_x")`."""
        return tuple(c for c, down in self._controls.edges if down and c not in self._hidden)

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
    def pointing(self) -> bool:
        """Whether the pointer is on the game: it has moved, and nothing has consumed it."""
        return self._controls.pointed and (self._sees_all or not self._controls.pointer_consumed)

    @property
    def dead_zone(self) -> float:
        """The fraction of a stick's or trigger's travel that reads as 0, from 0 to 0.9."""
        return self._bindings.dead_zone

    @dead_zone.setter
    def dead_zone(self, value: float) -> None:
        self._bindings.dead_zone = checks.number("Input.dead_zone", value, low=0, high=0.9)

    # Actions.

    def bind(self, action: str, *controls: str) -> None:
        """Make `action` a name for these controls, in place of those it had.

        It is pressed when the first of them goes down and released when the last comes up. It
        may take a key's name: `bind("left", "left", "a")`. The player's own choice beats it.
        """
        self._bindings.bind(action, controls)

    @property
    def bindings(self) -> Mapping[str, tuple[str, ...]]:
        """Each action's controls, with the player's changes. It is read only."""
        return MappingProxyType(dict(self._current().actions))

    def rebind(self, action: str, control: str) -> list[str]:
        """Make the player's choice: a key replaces the action's keys, a pad control its pad's.

        Another action that had the control gets this one's old control instead, and those that
        did are returned. The choice is kept in `Preferences.bindings`.
        """
        return self._current().rebind(action, control)

    @property
    def device(self) -> str:
        """What the player last pressed something on: "keyboard", "mouse" or "pad"."""
        return self._controls.device

    def label(self, name: str, *, device: str | None = None) -> str:
        """What a prompt should call a control or an action: "Space", "Left click", "A button".

        Of an action's controls it takes the first for the `device`, by default the one last used.
        An action with no control gives "".
        """
        controls = self._controls
        device = controls.device if device is None else device
        pad = checks.choice("the device", device, ("keyboard", "mouse", "pad")) == "pad"
        names = sorted(self._current().names(name), key=lambda each: on_pad(each) != pad)
        return labels.label(names[0], controls.layout, controls.pad_family) if names else ""

    def rumble(self, strength: float = 1, seconds: float = 0.2, *, pad: int | None = None) -> None:
        """Shake one pad, from 1 to 4, or every pad if the player is using one. 0 stops it.

        `strength` is from 0 to 1, and the seconds are real ones, up to 60.
        """
        strength = checks.number("the strength", strength, low=0, high=1)
        seconds = checks.number("the seconds", seconds, low=0, high=60)
        if pad is not None:
            pads: tuple[str, ...] = (PADS[checks.whole("the pad", pad, low=1, high=len(PADS)) - 1],)
        else:
            pads = PADS if self.device == "pad" or not strength else ()
        self._controls.feedback.rumbles |= dict.fromkeys(pads, (strength, seconds))

    # Text. Asking for any of it keeps the system's text input on until the next tick.

    @property
    def typed(self) -> str:
        """The text typed in this tick, in order, with capitals and accents as the player meant."""
        return "".join(stroke.text for stroke in self.keystrokes if stroke.key == "text")

    @property
    def keystrokes(self) -> tuple[Keystroke, ...]:
        """This tick's text, pastes and editing keys, in order. A held key repeats."""
        controls = self._controls
        controls.feedback.typing = True
        if controls.text_consumed and not self._sees_all:
            return ()
        return tuple(controls.keystrokes) or self._repeated_keystroke()

    def typing_at(self, rect: Area) -> None:
        """Say where text is being typed, in screen pixels, for an input method's candidate list."""
        feedback = self._controls.feedback
        feedback.typing, feedback.typing_at = True, checks.area("where the typing is", rect)

    def set_clipboard(self, text: str) -> None:
        """Put text on the clipboard."""
        self._controls.feedback.copied = checks.text("the text to copy", text)

    # Consuming.

    def consume(self, *names: str) -> None:
        """Hide these from every later system, from now until they have been let go."""
        for controls in [self._find(name) for name in names or _no_names("consume")]:
            self._controls.consume(controls)

    def consume_pointer(self) -> None:
        """For this tick, make `pointing` false, and consume any new press on the mouse."""
        self._controls.pointer_consumed = True
        self._controls.consume(MOUSE & self._controls.pressed)

    def consume_keyboard(self) -> None:
        """Consume every key that is down, and this tick's text."""
        controls = self._controls
        controls.text_consumed = True
        controls.consume(c for c in controls.held | controls.released if device_of(c) == "keyboard")

    @property
    def raw(self) -> "Input":
        """The same input, with nothing consumed."""
        raw = copy.copy(self)
        raw._hidden, raw._sees_all = frozenset(), True
        return raw

    # Standing in for the player.

    def type(self, text: str) -> None:
        """Give the next tick this text, as if it were typed. No key is pressed."""
        self._controls.strike(Keystroke("text", checks.text("the text to type", text)))

    def press(self, *names: str) -> None:
        """Hold these down from the next tick, as a player would. An action's first is used."""
        found = [self._current().find(name) for name in names or _no_names("press")]
        if () in found:
            raise Refused(f"the action {names[found.index(())]!r} has no control to press")
        for controls in found:
            self._controls.feed(controls[0], 1.0)

    def release(self, *names: str) -> None:
        """Let go of these at the next tick."""
        for controls in [self._current().find(name) for name in names or _no_names("release")]:
            for control in controls:
                self._controls.feed(control, 0.0)

    def point(self, x: float, y: float) -> None:
        """Move the pointer to this screen pixel at the next tick."""
        x, y = checks.point("the pointer", (x, y))
        self._controls.feed("pointer_x", x)
        self._controls.feed("pointer_y", y)

    def _current(self) -> Bindings:
        self._bindings.follow(self._controls.layout)
        return self._bindings

    def _find(self, name: str) -> tuple[str, ...]:
        """The controls behind a name, less those that are consumed."""
        try:
            found = self._known[name]
        except (KeyError, TypeError):
            found = None
        if found is None:
            found = self._bindings.find(name)
        return tuple(c for c in found if c not in self._hidden) if self._hidden else found

    def _repeats(self, ticks: int, delay: float, every: float) -> bool:
        late = ticks - delay * self._tick_rate + 1e-6  # or rounding could put it off by a tick
        return ticks > 0 and late >= 0 and late % max(every * self._tick_rate, 1) < 1

    def _repeated_keystroke(self) -> tuple[Keystroke, ...]:
        """As on any keyboard, only the key that went down last repeats."""
        controls = self._controls
        if controls.held.isdisjoint(REPEATING):
            return ()
        keys = [c for c in controls.held if device_of(c) == "keyboard"]
        ticks, key = min((controls.held_for(c), c) for c in keys if not c.endswith(_MODIFIERS))
        due = key in REPEATING and self._repeats(ticks, REPEAT_DELAY, REPEAT_EVERY)
        stroke = keystroke(key, controls.held, str) if due else None
        return (stroke,) if stroke and key not in self._hidden else ()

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
        values, most, dead_zone = self._controls.values, 0.0, self._bindings.dead_zone
        for control in self._find(name):
            if control in values:
                value = travel = values[control]
                if control in STICKS:
                    left, right, up, down = (values.get(way, 0.0) for way in STICKS[control])
                    travel = math.hypot(right - left, down - up)
                elif control not in TRIGGERS:
                    most = value if value > most else most
                    continue
                if travel > dead_zone:
                    live = (min(travel, 1.0) - dead_zone) / (1 - dead_zone)
                    most = max(most, min(1.0, value / travel * live))
        return most


def _no_names(method: str) -> tuple[str, ...]:
    raise BadValue(f"Input.{method} needs at least one name, such as 'space'")
