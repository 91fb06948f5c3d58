"""A three-way merge of plain data, for two copies of a game that have changed one resource."""

import copy
from collections import Counter
from enum import Flag
from typing import Any

from tickwork.ecs.packed import Packed
from tickwork.state.classes import field_names
from tickwork.state.registry import Registry
from tickwork.state.schema import encode
from tickwork.state.writing import Writer

_ABSENT: Any = object()
"""Stands for a key that a dict lacks."""


class Merger:
    """Merges by field, key, member and place. No argument is changed."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.clashed = False
        """Whether a value of theirs had to give way."""

    def merge(self, base: Any, ours: Any, theirs: Any) -> Any:
        """`base` with the changes of both sides. Where they cannot both stand, ours does."""
        if self._same(base, ours):
            return theirs
        if self._same(base, theirs) or self._same(ours, theirs):
            return ours
        if _is_number(ours) and _is_number(theirs):
            return self._number(base, ours, theirs)
        cls: Any = type(ours)
        if cls is type(theirs):
            if cls in (dict, set, frozenset, list):
                base = base if type(base) is cls else cls()
                if cls is dict:
                    return self._dict(base, ours, theirs)
                if cls is list:
                    return self._list(base, ours, theirs)
                return (ours & theirs) | ((ours | theirs) - base)
            if issubclass(cls, Flag):
                return (ours & theirs) | (
                    (ours | theirs) & ~(base if type(base) is cls else cls(0))
                )
            if names := field_names(ours.__class__):
                return self._fields(names, base, ours, theirs)
        self.clashed = True
        return theirs if ours is _ABSENT else ours

    def _same(self, one: Any, other: Any) -> bool:
        if one is _ABSENT or other is _ABSENT:
            return one is other
        return self._key(one) == self._key(other)

    def _key(self, value: Any) -> bytes:
        """A value as it is saved, since == is no help with arrays, NaN or eq=False."""
        return encode(Writer(self._registry).value(value))

    def _number(self, base: Any, ours: float, theirs: float) -> float:
        """A record moves only one way, so of two moves in one direction the longer stands."""
        start = base if _is_number(base) else 0
        if _is_number(base) and (start < ours < theirs or theirs < ours < start):
            return theirs
        self.clashed = True
        return theirs if start < ours < theirs else ours

    def _dict(self, base: dict[Any, Any], ours: dict[Any, Any], theirs: dict[Any, Any]) -> Any:
        pairs = (
            (key, self.merge(*(side.get(key, _ABSENT) for side in (base, ours, theirs))))
            for key in theirs | ours
        )
        return {key: value for key, value in pairs if value is not _ABSENT}

    def _list(self, base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
        if len(base) == len(ours) == len(theirs):
            places = list(zip(base, ours, theirs, strict=True))
            # Two rows that took one place in a table are not two edits of one row.
            rows = (place for place in places if _is_row(place[1]))
            if all(self._same(b, o) or self._same(b, t) for b, o, t in rows):
                return [self.merge(*place) for place in places]
        added, removed = self._without(ours, base), self._without(base, ours)
        removed = self._without(removed, self._without(base, theirs))
        return self._without(theirs, removed) + self._without(added, self._without(theirs, base))

    def _without(self, items: list[Any], others: list[Any]) -> list[Any]:
        """`items`, less one for each of `others`."""
        spare = Counter(map(self._key, others))
        left = []
        for item in items:
            spare[key := self._key(item)] -= 1
            if spare[key] < 0:
                left.append(item)
        return left

    def _fields(self, names: tuple[str, ...], base: Any, ours: Any, theirs: Any) -> Any:
        base = base if type(base) is type(ours) else None
        values = [
            self.merge(getattr(base, name, _ABSENT), getattr(ours, name), getattr(theirs, name))
            for name in names
        ]
        if isinstance(ours, tuple):
            return tuple.__new__(type(ours), values)
        merged = copy.copy(ours)
        write = setattr if isinstance(ours, Packed) else object.__setattr__  # it may be frozen
        for name, value in zip(names, values, strict=True):
            write(merged, name, value)
        return merged


def _is_row(value: Any) -> bool:
    return isinstance(value, tuple) or bool(field_names(value.__class__))


def _is_number(value: object) -> bool:
    return type(value) in (int, float)
