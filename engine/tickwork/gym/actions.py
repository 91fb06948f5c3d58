"""An environment's action space, and the controls that an action holds."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from gymnasium import spaces

from tickwork.app.game import Game
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.input.bindings import Bindings
from tickwork.input.names import POINTER

Held = dict[str, float]
"""How far each control or action is down, from 0 to 1. The pointer's axes cross the screen."""

Axis = str | tuple[str, str]


class Actions(Protocol):
    """One kind of action."""

    @property
    def space(self) -> spaces.Space[Any]:
        """Its Gymnasium space."""

    @property
    def names(self) -> Iterable[str]:
        """Every control that it may hold."""

    def held(self, action: Any) -> Held:
        """What a member of the space holds. Anything else raises."""


class _Choice:
    def __init__(self, actions: Sequence[Sequence[str]]) -> None:
        self._held = [
            dict.fromkeys(_names("an action", (each,) if isinstance(each, str) else each), 1.0)
            for each in actions
        ]
        self.space: spaces.Space[Any] = spaces.Discrete(len(self._held))
        self.names = [name for each in self._held for name in each]

    def held(self, action: Any) -> Held:
        number = action.item() if isinstance(action, np.ndarray) and action.size == 1 else action
        return self._held[checks.whole("the action", number, low=0, high=len(self._held) - 1)]


class _Buttons:
    def __init__(self, buttons: Sequence[str]) -> None:
        self.names = _names("buttons", buttons)
        self.space = spaces.MultiBinary(len(self.names))

    def held(self, action: Any) -> Held:
        values = _numbers(action, len(self.names))
        if not {*values} <= {0, 1}:
            raise BadValue(f"each button of an action is 0 or 1, unlike in {values}")
        return {name: 1.0 for name, down in zip(self.names, values, strict=True) if down}


class _Axes:
    def __init__(self, axes: Sequence[Axis]) -> None:
        self._axes = [_names("an axis", (a,) if isinstance(a, str) else a) for a in axes]
        if wrong := [axis for axis in self._axes if len(axis) not in (1, 2)]:
            raise BadValue(f"an axis is a name or a (minus, plus) pair, not {wrong[0]}")
        self.space = spaces.Box(-1, 1, (len(self._axes),), np.float32)
        self.names = [name for axis in self._axes for name in axis]

    def held(self, action: Any) -> Held:
        held = {}
        for axis, value in zip(self._axes, _numbers(action, len(self._axes)), strict=True):
            value = min(max(value, -1.0), 1.0)  # a Gaussian policy strays outside the box
            if len(axis) == 1:
                held[axis[0]] = (value + 1) / 2
            else:
                held[axis[value > 0]] = abs(value)
        return held


class _Several:
    def __init__(self, kinds: dict[str, Actions]) -> None:
        self._kinds = kinds
        self.space = spaces.Dict({key: kind.space for key, kind in kinds.items()})
        self.names = [name for kind in kinds.values() for name in kind.names]

    def held(self, action: Any) -> Held:
        if not isinstance(action, dict) or action.keys() != self._kinds.keys():
            raise BadType(f"an action is a dict with the keys {[*self._kinds]}, not {action!r}")
        return {
            n: v for key, kind in self._kinds.items() for n, v in kind.held(action[key]).items()
        }


def actions_of(
    actions: Sequence[Sequence[str]], buttons: Sequence[str], axes: Sequence[Axis]
) -> Actions:
    """The one kind that is given, or a dict of several."""
    given = ("actions", actions, _Choice), ("buttons", buttons, _Buttons), ("axes", axes, _Axes)
    kinds: dict[str, Actions] = {}
    for key, listed, kind in given:
        if isinstance(listed, str) or not isinstance(listed, Sequence):
            raise BadType(f"{key} must be a list, not {listed!r}")
        if listed:
            kinds[key] = kind(listed)  # type: ignore[arg-type]
    if not kinds:
        raise BadValue("give GameEnv some actions, buttons or axes")
    return _Several(kinds) if len(kinds) > 1 else kinds.popitem()[1]


def controls_of(held: Held, game: Game) -> Held:
    """The same by control, with the pointer in pixels. As in a script, an action is its first."""
    bindings, found = game.resource(Bindings), Held()
    for name, value in held.items():
        if name in POINTER:
            found[name] = value * (game.size[POINTER.index(name)] - 1)
        else:
            for control in (bindings.known.get(name) or bindings.find(name))[:1]:
                found[control] = max(value, found.get(control, 0.0))
    return found


def _names(what: str, names: Iterable[str]) -> list[str]:
    if not isinstance(names, Iterable):
        raise BadType(f"{what} holds names, such as ('left', 'space'), not {names!r}")
    return [checks.text(f"each name in {what}", name) for name in names]


def _numbers(action: Any, count: int) -> list[float]:
    values = np.asarray(action)
    if values.dtype.kind not in "biuf" or values.shape != (count,) or np.isnan(values).any():
        raise BadValue(f"an action is {count} numbers, not {action!r}")
    numbers: list[float] = values.astype(float).tolist()
    return numbers
