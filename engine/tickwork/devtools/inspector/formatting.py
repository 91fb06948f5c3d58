"""Formatting a component as a few short lines, in bounded time.

Objects are read by their stored fields. A property or a `__repr__` is the game's code, which may be
slow, may fail or may change something, so only an object with no fields to show is asked.
"""

import dataclasses
from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import chain, filterfalse, islice
from types import MemberDescriptorType
from typing import Any

import numpy as np

from tickwork.ecs.naming import is_built_in
from tickwork.ecs.packed import Packed

_MOST_FIELDS = 60
_ROOM = 120
"""About how many characters a value may have."""
_BRACKETS: dict[type[Any], str] = {
    tuple: "()",
    **dict.fromkeys((list, deque, array), "[]"),
    **dict.fromkeys((set, frozenset, dict), "{}"),
}


def describe(component: object) -> list[tuple[str, str]]:
    """Each field's name and value. A tag has none, and what has no fields has one with no name."""
    try:
        fields = _fields(component)
        if fields is None:
            return [("", _brief(component, _ROOM))]
        lines = [(name, _brief(value, _ROOM)) for name, value in islice(fields, _MOST_FIELDS + 1)]
    except Exception as error:
        return [("", _unreadable(error))]
    return lines if len(lines) <= _MOST_FIELDS else [*lines[:-1], ("", "…")]


def _fields(thing: Any) -> Iterator[tuple[str, Any]] | None:
    cls = type(thing)
    if isinstance(thing, Packed):
        return iter(thing._values().items())
    if isinstance(thing, tuple) and hasattr(cls, "_fields"):
        return zip(cls._fields, thing, strict=False)
    if isinstance(thing, (*_BRACKETS, Enum, str, bytes, int, float, np.ndarray)) or callable(thing):
        return None
    slots = [
        slot
        for base in reversed(cls.__mro__)
        if "__slots__" in vars(base)
        for slot in vars(base).values()
        if isinstance(slot, MemberDescriptorType)
    ]
    if not (slots or hasattr(thing, "__dict__") or dataclasses.is_dataclass(thing)):
        return None
    return _stored(thing, slots)


def _stored(thing: Any, slots: list[MemberDescriptorType]) -> Iterator[tuple[str, Any]]:
    private = not is_built_in(type(thing))  # the engine's own workings are no help to a game
    for slot in slots:
        if private or slot.__name__[0] != "_":
            try:
                yield slot.__name__, slot.__get__(thing)
            except AttributeError:  # it has not been set
                continue
    own = getattr(thing, "__dict__", {})
    declared = getattr(type(thing), "__dataclass_fields__", {})
    for name in chain(filter(own.__contains__, declared), filterfalse(declared.__contains__, own)):
        if private or name[0] != "_":
            yield str(name), own[name]


def _brief(value: Any, room: int) -> str:
    if room <= 0:
        return "…"
    try:
        text = _format_value(value, room)
    except Exception as error:
        return _unreadable(error)
    return text if len(text) <= 2 * _ROOM else f"{text[: 2 * _ROOM]}…"


def _format_value(value: Any, room: int) -> str:
    name = type(value).__name__
    if isinstance(value, Enum):
        return f"{name}.{value.name}"
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        if value and not 0.001 <= abs(value) < 1e9:
            return f"{value:.3g}"
        return f"{value:.3f}".rstrip("0").rstrip(".")
    if isinstance(value, str | bytes | bytearray):
        return repr(value[:room]) + "…" * (len(value) > room)
    if isinstance(value, np.ndarray):
        return f"{' by '.join(map(str, value.shape))} array of {value.dtype}".lstrip()
    if (fields := _fields(value)) is not None:
        return f"{name}({_joined(((f'{k}=', v) for k, v in fields), room - len(name))})"
    for cls, ends in _BRACKETS.items():
        if isinstance(value, cls):
            if isinstance(value, dict):
                text = _joined(((f"{_brief(k, room // 2)}: ", v) for k, v in value.items()), room)
            else:
                text = _joined((("", each) for each in value), room)
            size = f"{len(value):,} items: " if text.endswith("…") and room == _ROOM else ""
            return f"{size}{ends[0]}{text}{ends[1]}"
    if callable(value):
        return str(getattr(value, "__qualname__", name))
    return repr(value)


def _joined(parts: Iterable[tuple[str, Any]], room: int) -> str:
    texts, room = [], room - 20  # less at each depth, which ends a value that contains itself
    for label, value in parts:
        if room <= 0:
            texts.append("…")
            break
        texts.append(label + _brief(value, room))
        room -= len(texts[-1]) + 2
    return ", ".join(texts)


def _unreadable(error: Exception) -> str:
    return f"<unreadable: {type(error).__name__}>"
