"""Serialising a game's objects to MessagePack values.

None, booleans, numbers, text and bytes stand as they are. Anything else is a list that starts with
a `Mark`, so that it comes back with its own type.
"""

import ctypes
import re
from collections import deque
from collections.abc import Mapping
from enum import Enum, Flag, IntEnum
from typing import Any

import numpy as np
import pygame
from msgspec.msgpack import Ext

from tickwork.components.values.vector import Vector2
from tickwork.core.ids import BuiltId
from tickwork.ecs.bundles import Nested
from tickwork.ecs.naming import is_built_in
from tickwork.ecs.packed import Packed
from tickwork.ecs.pool import Pool
from tickwork.ecs.watched import Validated
from tickwork.state.annotations import describe
from tickwork.state.classes import field_names
from tickwork.state.registry import Registry
from tickwork.state.schema import DEEPEST, Descriptions, SaveError, Shared, encode
from tickwork.state.sharing import lists_in
from tickwork.state.stale import Stale


class Mark(IntEnum):
    """What a list stands for. The numbers are part of the save format."""

    LIST = 0
    TUPLE = 1
    SET = 2
    FROZENSET = 3
    DICT = 4
    OBJECT = 5
    MEMBER = 6
    BIG_INT = 7
    ARRAY = 8
    DEQUE = 9
    VECTOR2 = 10
    RECT = 11
    FRECT = 12
    COLOR = 13


SEQUENCES: dict[Any, Mark] = {list: Mark.LIST, tuple: Mark.TUPLE}
SETS: dict[Any, Mark] = {set: Mark.SET, frozenset: Mark.FROZENSET}
GEOMETRY: dict[Any, Mark] = {
    pygame.Vector2: Mark.VECTOR2,
    pygame.Rect: Mark.RECT,
    pygame.FRect: Mark.FRECT,
    pygame.Color: Mark.COLOR,
}
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NUMPY_SCALARS = np.bool_, np.integer, np.float16, np.float32, np.float64, np.str_
_AS_THEY_ARE = frozenset({type(None), bool, float, bytes})


class Unsavable(Exception):
    """A value that is not plain data. `path` grows on the way out, innermost first."""

    def __init__(self, reason: str, *path: str) -> None:
        self.reason, self.path = reason, list(path)

    def explained(self, owner: str) -> SaveError:
        """The error for the user."""
        path = "".join(reversed(self.path[-12:]))
        return SaveError(f"{owner}{path} cannot be saved: {self.reason}")


class Writer:
    """Flattens the values of one state, and notes the types and the shared objects in them."""

    def __init__(self, registry: Registry, pool: Pool | None = None) -> None:
        self.marks_ids = False
        """Whether a `BuiltId` is written so that a `Reader` can tell it. No file holds those."""
        self.met_ids = False
        self.met: dict[type, str] = {}
        """The types that have been named."""
        self.met_sealed = False
        """Whether a value has held a live component of a `_sealed` class."""
        self._registry, self._pool = registry, pool
        self._fields: dict[type, tuple[str, ...] | None] = {}
        self._packed: dict[str, list[Any]] = {}
        self._first: dict[int, list[Any]] = {}
        """By an object's id, its first flat form."""
        self._alive: list[Any] = []
        """Those objects, so that no other takes the id."""
        self._sharers: dict[int, int] = {}
        """By a flat form's id, the id of an object that has several, or else minus an entity."""

    def name(self, cls: type) -> str:
        """A type's name in a save."""
        if cls not in self.met:
            self.met[cls] = self._registry.name(cls)
        return self.met[cls]

    def pack(self, label: str, flat: list[Any]) -> bytes:
        """Encode a list of flattened values."""
        self._packed[label] = flat
        return encode(flat)

    def types(self) -> Descriptions:
        """The game's own types among those that have been named."""
        built_in = self._registry.built_in
        return dict(
            sorted((n, describe(cls)) for cls, n in self.met.items() if cls not in built_in)
        )

    def shared(self) -> Shared:
        """Which places in all that has been packed hold the same object."""
        shared: Shared = {}
        numbers: dict[int, int] = {}
        for label, packed in sorted(self._packed.items()) if self._sharers else ():
            for place, flat in enumerate(lists_in(packed)):
                if owner := self._sharers.get(id(flat)):
                    number = owner if owner < 0 else numbers.setdefault(owner, len(numbers) + 1)
                    shared.setdefault(label, []).append((place, number))
        return shared

    def note(self, thing: Any, flat: list[Any]) -> list[Any]:
        """Remember an object's flat form, in case the state holds it elsewhere too."""
        if (first := self._first.setdefault(key := id(thing), flat)) is flat:
            self._alive.append(thing)
        else:
            self._sharers[id(first)] = self._sharers[id(flat)] = key
        return flat

    def noted(self) -> list[Any]:
        """Every object that it has flattened and that could be changed in place."""
        return self._alive

    def noted_any(self, ids: set[int]) -> bool:
        """Whether an object with one of these ids is among those."""
        return bool(ids) and not ids.isdisjoint(self._first)

    def fields(self, cls: Any) -> tuple[str, ...] | None:
        """`field_names`, sorted so that no checksum depends on the order of their declaration."""
        if cls not in self._fields:
            if issubclass(cls, Stale) or (issubclass(cls, Packed) and cls._ended is cls):
                raise Unsavable("its entity is gone; keep the id, or a copy.copy of it")
            if issubclass(cls, Nested):
                raise Unsavable(f"{cls.__name__} is only for spawning; keep what you make it from")
            if is_built_in(cls) and not self._registry.is_data(cls):
                advice = "dict(...) of it" if issubclass(cls, Mapping) else "the values you need"
                raise Unsavable(f"it is the engine's {cls.__name__}, not plain data; keep {advice}")
            names = field_names(cls)
            self._fields[cls] = names and tuple(sorted(names))
        return self._fields[cls]

    def row(self, thing: Any, names: tuple[str, ...], depth: int = 0) -> list[Any]:
        """An object's fields, flattened."""
        own = getattr(thing, "__dict__", ())
        instead: dict[str, Any] = {}
        if isinstance(thing, Validated):  # the engine's own: it allows no stray fields
            own, instead = (), thing._unsaved()
        # Python leaves `__orig_class__` on what `Stack[int]()` makes.
        if own and (stray := [n for n in own if n not in names and n != "__orig_class__"]):
            advice = "make it a field" if names else f"make {type(thing).__name__} a dataclass"
            raise Unsavable(f"it is not a dataclass field; {advice}", f".{stray[0]}")
        row = []
        for name in names:
            try:
                value = instead[name] if name in instead else getattr(thing, name)
                row.append(value if type(value) in _AS_THEY_ARE else self.value(value, depth + 1))
            except AttributeError:
                raise Unsavable("it has no value", f".{name}") from None
            except Unsavable as error:
                error.path.append(f".{name}")
                raise
        return row

    def value(self, value: Any, depth: int = 0) -> Any:
        """Any plain data, flattened."""
        cls: Any = type(value)
        if cls in _AS_THEY_ARE:
            return value
        if cls is str:
            if not value.isascii() and _SURROGATE.search(value):
                raise Unsavable(f"{value!r} is not valid Unicode")
            return value
        if cls is int:
            if -(2**63) <= value < 2**64:
                return value
            return [Mark.BIG_INT, value.to_bytes(value.bit_length() // 8 + 1, signed=True)]
        if cls is BuiltId:
            self.met_ids = True
            return Ext(0, value.to_bytes(8)) if self.marks_ids else int(value)
        if depth >= DEEPEST:
            raise Unsavable(f"it nests more than {DEEPEST} deep, or contains itself")
        if cls is list:
            return self.note(value, [Mark.LIST, *self._each(value, depth)])
        if cls is dict:
            pairs = (x for pair in value.items() for x in pair)
            return self.note(value, [Mark.DICT, *self._each(pairs, depth)])
        if cls is tuple:
            return [Mark.TUPLE, *self._each(value, depth)]
        if isinstance(value, Enum):
            member = self.value(value.value) if isinstance(value, Flag) else value.name
            return [Mark.MEMBER, self.name(cls), member]
        if isinstance(value, _NUMPY_SCALARS):
            return self.value(value.item())
        flat = self._object(value, cls, depth)
        if vars(cls).get("_immutable"):  # so it does not matter who shares it
            return flat
        if vars(cls).get("_sealed") and getattr(value, "_watcher", None):
            self.met_sealed = True
        if isinstance(value, Packed) and (entity := self._owner(value)):
            self._sharers[id(flat)] = -entity
            return flat
        return self.note(value, flat)

    def _object(self, value: Any, cls: Any, depth: int) -> list[Any]:
        if cls in SETS:  # sorted, since a set's own order changes with the hash seed
            return [SETS[cls], *sorted(self._each(value, depth), key=encode)]
        if cls is deque:
            return [Mark.DEQUE, value.maxlen, *self._each(value, depth)]
        if cls in GEOMETRY:
            return [GEOMETRY[cls], *value]
        if cls is Vector2:
            return [Mark.VECTOR2, *value]
        if cls is np.ndarray and value.dtype.kind in "biuf" and value.itemsize <= 8:
            little = value.astype(value.dtype.newbyteorder("<"), copy=False)
            return [Mark.ARRAY, little.dtype.str, list(value.shape), little.tobytes()]
        if cls is np.ndarray:
            raise Unsavable(
                f"an array of {value.dtype} is not plain data; use real numbers or a list"
            )
        if not callable(value) and (names := self.fields(cls)) is not None:
            fields = dict(zip(names, self.row(value, names, depth), strict=True))
            return [Mark.OBJECT, self.name(cls), fields]
        raise Unsavable(f"a {cls.__name__} is not plain data")

    def _owner(self, component: Any) -> int:
        """The entity whose live component this is, or 0."""
        column = self._pool.columns.get(type(component)) if self._pool else None
        if not self._pool or column is None or component._b_base_ is not column.live:
            return 0
        offset = ctypes.addressof(component) - ctypes.addressof(column.live)
        return int(self._pool.entity[offset // column.size])

    def _each(self, values: Any, depth: int) -> list[Any]:
        return [
            each if type(each) in _AS_THEY_ARE else self.value(each, depth + 1) for each in values
        ]
