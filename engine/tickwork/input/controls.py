"""The queue of changes from the devices, and the state that one tick sees."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tickwork.core import checks
from tickwork.input.feedback import Feedback
from tickwork.input.keystrokes import STROKE_KEYS, Keystroke, keystroke
from tickwork.input.layout import US
from tickwork.input.names import MOUSE_BUTTONS, POINTER, device_of

Change = tuple[str, float]

HELD = 0.5
"""How far a stick or trigger must go to count as held."""

QUIET = "~"
"""Before a control's name, makes a change that is neither a press nor a release."""

_CLICKS = frozenset(MOUSE_BUTTONS.values())
_MOUSE = _CLICKS.union(POINTER)


class Controls:
    """Changes arrive at any time through `feed`, and take effect between ticks in `advance`."""

    def __init__(self) -> None:
        self.values: dict[str, float] = {}
        """The whole held state, pointer included. A control at zero has no entry."""
        self.held: set[str] = set()
        self.pressed: set[str] = set()
        self.released: set[str] = set()
        self.edges: list[tuple[str, bool]] = []
        """This tick's presses (True) and releases (False), in order."""
        self.pointed = False
        """Whether the pointer has been anywhere yet."""
        self.keystrokes: list[Keystroke] = []
        """This tick's. Unlike presses, none ever waits for a later tick."""
        self.struck: list[Keystroke] = []
        """The next tick's."""

        self.consumed: set[str] = set()
        """The controls that the game does not see, until they have been let go."""
        self.spent: set[str] = set()
        """Those that were let go in this tick, and are down again with a press that it may see."""
        self.pointer_consumed = self.text_consumed = False

        self.layout = US
        self.device = "keyboard"
        """Like the layout, it is a fact about the player that no load changes."""
        self.pad_family = "xbox"
        self.feedback = Feedback()
        self._queue: list[Change] = []
        self._ticks = 0
        self._since: dict[str, int] = {}
        """For each control, `_ticks` when it last went down or up."""
        self._unattended: set[str] = set()
        """The controls that only a restored state holds, with no hand on them."""

    def feed(self, control: str, value: float) -> None:
        """Queue a change: 0 to 1, or screen pixels for "pointer_x" and "pointer_y"."""
        value = _checked(control, value)
        pressing = control in STROKE_KEYS and value >= HELD and control not in (down := self._due())
        if pressing and (stroke := keystroke(control, down, self.feedback.clipboard)):
            self.struck.append(stroke)
        self._queue.append((control, value))

    def strike(self, stroke: Keystroke) -> None:
        """Queue text, in its turn among the editing keys. Unlike a second press, it never waits."""
        self.struck.append(stroke)

    def consume(self, controls: Iterable[str]) -> None:
        """Hide from the game those of these that are down, or were in this tick."""
        self.consumed.update(c for c in controls if c in self.held or c in self.released)

    def advance(self) -> list[Change]:
        """Start a tick. Feeding the returned changes to the same state repeats that tick.

        A change waits for the next tick if it would hide an earlier one: a control's second press
        or release, or a move of the pointer away from a click.
        """
        self._ticks += 1
        if self.edges:
            self._forget_edges()
        if self.consumed:
            self.consumed &= self.held
        self.pointer_consumed = self.text_consumed = False
        if self.struck or self.keystrokes:
            self.keystrokes, self.struck = self.struck, []
        if not self._queue:
            return []
        queue, self._queue = self._queue, []
        values = self.values
        origin, pointed = [values.get(axis, 0.0) for axis in POINTER], self.pointed
        applied: list[Change] = []
        waiting: set[str] = set()
        for change in queue:
            control, value = change[0].removeprefix(QUIET), change[1]
            self._unattended.discard(control)
            if control in waiting:
                self._queue.append(change)
            elif value == values.get(control, 0.0):
                self.pointed |= control in POINTER
            elif self._would_hide(control, value):
                # The mouse waits as a whole, so that each click stays with its position.
                waiting.update(_MOUSE if control in _MOUSE else (control,))
                self._queue.append(change)
            else:
                self._apply(control, value, quiet=control != change[0])
                if control not in POINTER:
                    applied.append(change)
        moves = [
            (axis, values.get(axis, 0.0))
            for axis, before in zip(POINTER, origin, strict=True)
            if values.get(axis, 0.0) != before
        ]
        if self.pointed and not (pointed or moves):  # its first place is the very corner
            moves = [(POINTER[0], 0.0)]
        return moves + applied

    def held_for(self, control: str) -> int:
        """How many ticks ago a held control went down."""
        return self._ticks - self._since[control]

    def drop_unattended(self) -> None:
        """At the next tick, quietly let go of what is held only because a save held it."""
        leaving = {control for control, value in self._queue if not value}
        self._queue[:0] = [(QUIET + each, 0.0) for each in sorted(self._unattended - leaving)]
        self._unattended.clear()

    @property
    def queued(self) -> list[Change]:
        """The changes that are waiting for a tick."""
        return list(self._queue)

    def requeue(self, changes: list[Change]) -> None:
        """Replace the changes that are waiting."""
        self._queue = list(changes)

    def take_over(self, other: "Controls") -> None:
        """Take from another game's controls all that is the player's, and so is in no save."""
        self._queue, self.struck = other.queued, list(other.struck)
        self.layout, self.device, self.pad_family = other.layout, other.device, other.pad_family
        self.feedback.copied = other.feedback.copied

    def condense(self) -> None:
        """Keep only each control's last waiting change, so that a pause stores up no taps."""
        self.struck.clear()
        self._queue = list({each[0].removeprefix(QUIET): each for each in self._queue}.values())

    def restore(
        self, values: Mapping[str, float], held_for: Mapping[str, int] | None = None
    ) -> None:
        """Replace the held state, with no presses or releases, and drop what was queued."""
        checked = {control: _checked(control, value) for control, value in values.items()}
        hands = {each: value for each, value in self.values.items() if each not in self._unattended}
        hands |= {control.removeprefix(QUIET): value for control, value in self._queue}
        self._unattended = {each for each in checked if each not in POINTER and not hands.get(each)}
        self.values.clear()
        self.held.clear()
        self._queue.clear()
        self.consumed.clear()
        self.keystrokes, self.pointed, self.pointer_consumed = [], False, False
        self._forget_edges()
        for control, value in checked.items():
            self._apply(control, value, quiet=True)
        for control, ticks in (held_for or {}).items():
            self._since[control] = self._ticks - ticks

    def _due(self) -> set[str]:
        """The controls that will be down once all that is queued has been taken."""
        down = self.held.copy()
        for control, value in self._queue:
            (down.add if value >= HELD else down.discard)(control.removeprefix(QUIET))
        return down

    def _would_hide(self, control: str, value: float) -> bool:
        if control in POINTER:
            return not (_CLICKS.isdisjoint(self.pressed) and _CLICKS.isdisjoint(self.released))
        if control in self.held:
            return value < HELD and control in self.released
        return value >= HELD and control in self.pressed

    def _apply(self, control: str, value: float, *, quiet: bool) -> None:
        if value:
            self.values[control] = value
        else:
            self.values.pop(control, None)
        down = value >= HELD
        self.pointed |= control in _MOUSE
        if control in POINTER or down == (control in self.held):
            return
        self.held ^= {control}
        self._since[control] = self._ticks
        if down and control in self.consumed:
            self.consumed.remove(control)
            self.spent.add(control)
        if not quiet:
            self.device = device_of(control) if down else self.device
            (self.pressed if down else self.released).add(control)
            self.edges.append((control, down))

    def _forget_edges(self) -> None:
        self.pressed.clear()
        self.released.clear()
        self.edges.clear()
        self.spent.clear()


def _checked(control: str, value: float) -> float:
    if checks.text("a control", control) in POINTER:
        return checks.number(control, value)
    return checks.number(control, value, low=0, high=1)


@dataclass(frozen=True)
class SavedControls:
    """What is held, as plain data."""

    values: dict[str, float]
    held_for: dict[str, int] = field(default_factory=dict)
    """How many ticks ago each held control went down."""
    consumed: list[str] = field(default_factory=list)
    pointed: bool = False

    def __post_init__(self) -> None:
        for control, value in self.values.items():
            _checked(control, value)
        for control, ticks in self.held_for.items():
            checks.whole(f"the ticks that {control} was held for", ticks, low=0, high=2**48)

    @staticmethod
    def of(controls: Controls) -> "SavedControls":
        """The held state, in an order that does not depend on which came first."""
        held_for = {control: controls.held_for(control) for control in sorted(controls.held)}
        values, consumed = sorted(controls.values.items()), controls.consumed & controls.held
        return SavedControls(dict(values), held_for, sorted(consumed), controls.pointed)

    def restore(self, controls: Controls) -> None:
        """Hold exactly these."""
        controls.restore(self.values, self.held_for)
        controls.consume(self.consumed)
        controls.pointed |= self.pointed
