"""Seeing quickly that some objects have not been changed in place."""

from collections import deque
from collections.abc import Iterable
from itertools import chain
from operator import is_
from typing import Any

import numpy as np

from tickwork.ecs.packed import Packed
from tickwork.state.classes import field_names


class Contents:
    """What some objects held at one moment. It looks one level deep, so give it every level."""

    def __init__(self, objects: Iterable[Any]) -> None:
        self._views: list[Any] = []
        """Live views of what they hold, which C code can run through."""
        self._others: list[Any] = []
        for each in objects:
            if isinstance(each, list | deque | set):
                self._views.append(each)
            elif isinstance(each, dict):
                self._views += each, each.values()
            elif hasattr(each, "__dict__") and not _has_slotted_fields(type(each)):
                self._views.append(vars(each).values())
            elif not isinstance(each, tuple | frozenset):
                self._others.append(each)
        self._lengths, self._held = list(map(len, self._views)), list(chain(*self._views))
        self._values = list(map(_value, self._others))

    def hold(self) -> bool:
        """Whether each still holds the very same objects."""
        return (
            list(map(len, self._views)) == self._lengths
            and all(map(is_, chain.from_iterable(self._views), self._held))
            and list(map(_value, self._others)) == self._values
        )


class _Same:
    """Equal only for one object, since 1 == 1.0 == True."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


def _has_slotted_fields(cls: type) -> bool:
    slots = {name for base in cls.__mro__ for name in vars(base).get("__slots__", ())}
    return not slots.isdisjoint(field_names(cls) or ())


def _value(thing: Any) -> object:
    if isinstance(thing, np.ndarray):
        return thing.shape, thing.tobytes()
    if isinstance(thing, Packed):
        return repr(thing), bytes(thing)  # type: ignore[call-overload]
    cls: Any = type(thing)
    if (names := field_names(cls)) is not None:
        return [_Same(getattr(thing, name, None)) for name in names]
    return repr(tuple(thing))  # one of pygame's vectors, rectangles and colours
