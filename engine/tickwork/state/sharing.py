"""Keeping the identity of shared objects across a save and a load.

Each place has the whole value, so that no checksum depends on sharing and no migration can drop
the only copy. A table beside the values says which places hold one object.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tickwork.ecs.packed import Packed
from tickwork.state.classes import field_names
from tickwork.state.stale import Stale

_ATOMS = frozenset({type(None), bool, int, float, str, bytes})


def lists_in(flat: list[Any]) -> Iterator[list[Any]]:
    """The lists within a flattened list, in the order of their encoding. A place counts these."""
    waiting = [iter(flat)]
    while waiting:
        for each in waiting[-1]:
            if type(each) is list:
                yield each
                waiting.append(iter(each))
                break
            if type(each) is dict:
                waiting.append(iter(each.values()))
                break
        else:
            waiting.pop()


def within(values: Iterable[Any]) -> Iterator[Any]:
    """Some plain data and everything inside it, each object once."""
    waiting, seen = list(values), set()
    while waiting:
        cls: Any = type(value := waiting.pop())
        if cls in _ATOMS:
            yield value
        elif id(value) not in seen:
            seen.add(id(value))
            yield value
            if cls is dict:
                waiting += [*value, *value.values()]
            elif issubclass(cls, list | tuple | set | frozenset | deque):
                waiting += value
            elif hasattr(cls, "__dataclass_fields__"):
                waiting += [getattr(value, name, None) for name in _fields(cls)]


def relink(value: Any, swaps: Mapping[int, Any]) -> Any:
    """A decoded value, with each object in it whose `id` is in `swaps` replaced."""
    cls: Any = type(value)
    if id(value) in swaps:
        return swaps[id(value)]
    if cls in _ATOMS or issubclass(cls, Packed):
        return value
    if cls in (list, deque, dict):
        for key, each in list(value.items() if cls is dict else enumerate(value)):
            value[key] = relink(each, swaps)
    elif issubclass(cls, tuple):
        return tuple.__new__(cls, [relink(each, swaps) for each in value])
    elif hasattr(cls, "__dataclass_fields__"):
        for name in _fields(cls):
            object.__setattr__(value, name, relink(getattr(value, name), swaps))
    return value


def _fields(cls: Any) -> tuple[str, ...]:
    return () if issubclass(cls, Stale) else field_names(cls) or ()
