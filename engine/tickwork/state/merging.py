"""A three-way merge of plain data, for two copies of a game that have changed one resource."""

import copy
from collections import Counter, deque
from collections.abc import Iterable
from enum import Flag
from typing import Any

import numpy as np

from tickwork.components import Inventory, Preferences, Topics
from tickwork.core import checks
from tickwork.ecs.naming import display_name
from tickwork.ecs.packed import Packed
from tickwork.ecs.watched import Validated
from tickwork.state.classes import field_names
from tickwork.state.registry import Registry
from tickwork.state.schema import encode
from tickwork.state.sharing import within
from tickwork.state.writing import Writer

_ABSENT: Any = object()
"""Stands for a key that a dict lacks."""

_RULES = "sum", "max", "min", "latest"
"""What a field's `metadata={"merge": ...}` may say of the numbers in it."""
_BUILT_IN = (Inventory, "sum"), (Preferences, "latest"), (Topics, "members")


def check_rules(resources: Iterable[object]) -> None:
    """Raise for a misspelt rule, which would otherwise show only when two copies run."""
    for cls in {type(each) for each in within(resources)}:
        for name in getattr(cls, "__dataclass_fields__", ()):
            _rule(cls, name)


def _rule(cls: type, name: str) -> str | None:
    field = getattr(cls, "__dataclass_fields__", {}).get(name)
    if field and "merge" in field.metadata:
        what = f'the "merge" of {display_name(cls)}.{name}'
        return checks.choice(what, field.metadata["merge"], _RULES)
    bases = ((base, rule) for base, rule in _BUILT_IN if issubclass(cls, base))
    return next((rule for base, rule in bases if name in base.__dataclass_fields__), None)


class Merger:
    """Merges by field, key, member and place. No argument is changed."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.clashed = False
        """Whether a value of theirs had to give way."""

    def merge(self, base: Any, ours: Any, theirs: Any, rule: str | None = None) -> Any:
        """`base` with the changes of both sides. Where they cannot both stand, ours does."""
        if self._same(base, ours):
            return theirs
        if self._same(base, theirs):
            return ours
        if rule == "sum" and all(each is _ABSENT or _is_number(each) for each in (ours, theirs)):
            total = _sum(base, ours, theirs)
            return total if total or (ours is not _ABSENT and theirs is not _ABSENT) else _ABSENT
        if _is_number(ours) and _is_number(theirs):
            return self._number(base, ours, theirs, rule)
        if type(ours) is type(theirs):
            start = base if type(base) is type(ours) else None
            if (merged := self._by_parts(start, ours, theirs, rule)) is not None:
                return merged
        self.clashed |= not self._same(ours, theirs)
        return theirs if ours is _ABSENT else ours

    def _by_parts(self, base: Any, ours: Any, theirs: Any, rule: str | None) -> Any:
        """Two values of one type, merged; or None if they can only be taken whole."""
        cls: Any = type(ours)
        if cls is dict:
            return self._dict(base or {}, ours, theirs, rule)
        if cls is list:
            return self._list(base or [], ours, theirs, rule)
        if cls is deque:
            return deque(self._members([*(base or ())], [*ours], [*theirs]), ours.maxlen)
        if cls in (set, frozenset):
            return (ours & theirs) | ((ours | theirs) - (base or cls()))
        if issubclass(cls, Flag):
            return (ours & theirs) | ((ours | theirs) & ~(base or cls(0)))
        if cls is tuple and base is not None and rule != "latest":
            grown = all(self._same(base, each[: len(base)]) for each in (ours, theirs))
            if grown or rule == "members":  # any other may be a point or a colour
                return tuple(self._members([*base], [*ours], [*theirs]))
            if rule and len(base) == len(ours) == len(theirs):
                return tuple(self._list([*base], [*ours], [*theirs], rule))
        if cls is np.ndarray and base is not None and base.shape == ours.shape == theirs.shape:
            merged = np.where(ours == base, theirs, ours)
            for at in map(tuple, np.argwhere((ours != base) & (theirs != base))):
                value = self.merge(base[at].item(), ours[at].item(), theirs[at].item(), rule)
                if merged.dtype.kind in "iu":  # a sum may not fit
                    limits = np.iinfo(merged.dtype)
                    value = min(max(value, limits.min), limits.max)
                merged[at] = value
            return merged
        names = field_names(cls)
        return self._fields(names, base, ours, theirs, rule) if names else None

    def _same(self, one: Any, other: Any) -> bool:
        if one is _ABSENT or other is _ABSENT:
            return one is other
        return self._key(one) == self._key(other)

    def _key(self, value: Any) -> bytes:
        """A value as it is saved, since == is no help with arrays, NaN or eq=False."""
        return encode(Writer(self._registry).value(value))

    def _number(self, base: Any, ours: float, theirs: float, rule: str | None) -> float:
        """With no rule it may be a record, so of two moves in one direction the longer stands."""
        if rule in ("max", "min"):
            return max(ours, theirs) if rule == "max" else min(ours, theirs)
        if not rule and _is_number(base) and (base < ours < theirs or theirs < ours < base):
            return theirs
        self.clashed |= bool(ours != theirs)
        return theirs if not (rule or _is_number(base)) and 0 < ours < theirs else ours

    def _dict(
        self, base: dict[Any, Any], ours: dict[Any, Any], theirs: dict[Any, Any], rule: str | None
    ) -> dict[Any, Any]:
        merged = {}
        for key in theirs | ours:
            before, one, other = (side.get(key, _ABSENT) for side in (base, ours, theirs))
            if (value := self.merge(before, one, other, rule)) is not _ABSENT:
                merged[key] = value
        return merged

    def _list(
        self, base: list[Any], ours: list[Any], theirs: list[Any], rule: str | None
    ) -> list[Any]:
        if len(base) == len(ours) == len(theirs):
            places = list(zip(base, ours, theirs, strict=True))
            # Two rows that took one place in a table are not two edits of one row.
            rows = (place for place in places if _is_row(place[1]))
            if all(self._same(b, o) or self._same(b, t) for b, o, t in rows):
                return [self.merge(*place, rule) for place in places]
        return self._members(base, ours, theirs)

    def _members(self, base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
        """What either added, without what either removed."""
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

    def _fields(
        self, names: tuple[str, ...], base: Any, ours: Any, theirs: Any, rule: str | None
    ) -> Any:
        values = []
        for name in names:
            before, one, other = (_field(side, name) for side in (base, ours, theirs))
            values.append(self.merge(before, one, other, _rule(type(ours), name) or rule))
        if isinstance(ours, tuple):
            return tuple.__new__(type(ours), values)
        merged = copy.copy(ours)
        checked = isinstance(ours, Packed | Validated)
        write = setattr if checked else object.__setattr__  # it may be frozen
        for name, value in zip(names, values, strict=True):
            write(merged, name, value)
        return merged


def _field(owner: Any, name: str) -> Any:
    """A field as it is saved."""
    instead = owner._unsaved() if isinstance(owner, Validated) else {}
    return instead[name] if name in instead else getattr(owner, name, _ABSENT)


def _sum(base: Any, ours: Any, theirs: Any) -> float:
    """Both changes. Where both have spent the same coins, the player is not left in debt."""
    start, one, other = (each if _is_number(each) else 0 for each in (base, ours, theirs))
    total: float = one + other - start
    return total if min(one, other) < 0 else max(total, type(total)(0))


def _is_row(value: Any) -> bool:
    return isinstance(value, tuple) or bool(field_names(value.__class__))


def _is_number(value: object) -> bool:
    return type(value) in (int, float) or isinstance(value, np.number)
