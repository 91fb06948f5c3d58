"""The parts, types and fields that a recording knows, so that one added since is no difference.

A word is the name of a part or a type, `Type.field`, or the path to a field within a part.
"""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from msgspec import msgpack
from msgspec.structs import replace

from tickwork.components import Timer
from tickwork.ecs.naming import PREFIX, is_built_in
from tickwork.ecs.packed import Packed
from tickwork.ecs.watched import Validated
from tickwork.state.digest import digests
from tickwork.state.revisions import RENAMED
from tickwork.state.schema import REVISION, Array, Group, State, encode, is_snapshot
from tickwork.state.writing import Mark

T = TypeVar("T")
Keep = Callable[[str], bool]

_MAPS = frozenset({"Input.values", "Input.held_for"})
"""Their keys are data, not fields."""
_COUNTS = ((Timer, "ready", 2),)
"""The flags that have become counts, each with the revision in which it did."""
_GONE = {"Lighting": {"effect": None, "effect_amount": 1.0}}
"""The fields that parts have lost, as they stood in a game that never set them."""


def recorded(state: State, types: Mapping[str, type]) -> tuple[State, set[str]]:
    """What a recording checks of a state, which is all but working memory, and its words."""
    internal = {
        f"{name}.{field}"
        for name, cls in types.items()
        if is_built_in(cls) or issubclass(cls, Packed | Validated)  # else the name is the game's
        for field in getattr(cls, "_internal", ())
    }
    found: set[str] = set()

    def note(word: str) -> bool:
        found.add(word)
        return word not in internal

    return _Narrowing(note, note).state(state), found - internal


def replayed(
    state: State, words: Container[str], revision: int, types: Mapping[str, type]
) -> State:
    """What a recording with these words, made in some revision, would have checked of a state.

    A type of the engine's that it never saw is a difference, unless an older revision made it:
    the engine may have begun to add that type since.
    """

    def keep_type(name: str) -> bool:
        return name in words or not (revision < REVISION and name.startswith(PREFIX))

    flags = {
        f"{name}.{field}"
        for base, field, since in _COUNTS
        if revision < since
        for name, cls in types.items()
        if issubclass(cls, base)
    }
    rooms = {name: replace(room, parts=_padded(room.parts)) for name, room in state.rooms.items()}
    former = {new: old for old, new in RENAMED.items() if old in words}
    narrowing = _Narrowing(words.__contains__, keep_type, flags, former)
    return narrowing.state(replace(state, rooms=rooms))


def _padded(parts: dict[str, bytes]) -> dict[str, bytes]:
    return parts | {
        name: msgpack.encode(gone | msgpack.decode(parts[name]), order="sorted")
        for name, gone in _GONE.items()
        if name in parts
    }


def same(state: State, saved: State, types: Mapping[str, type]) -> bool:
    """Whether a state is one that was saved, in all that the saved one's revision knew."""
    if saved.revision == state.revision:
        return replace(state, types={}) == replace(saved, types={})
    checked, words = recorded(saved, types)
    return digests(replayed(state, words, saved.revision, types)) == digests(checked)


@dataclass
class _Narrowing:
    """Copies a state with only some of its words."""

    keep: Keep
    keep_type: Keep
    flags: Container[str] = ()
    """The counts that are to be given as true or false."""
    former: Mapping[str, str] = field(default_factory=dict)
    """The types that are to be given the names that they once had."""

    def state(self, state: State) -> State:
        rooms = {
            name: replace(
                room,
                components={
                    c: self._group(c, g)
                    for c, g in self._named(room.components)
                    if self.keep_type(c)
                },
                events=self._things(room.events, self.keep_type),
                parts=_parts(room.parts, self.keep),
                resources=self._things(room.resources, self.keep),
            )
            for name, room in state.rooms.items()
        }
        resources, parts = self._things(state.resources, self.keep), _parts(state.parts, self.keep)
        return replace(state, rooms=rooms, resources=resources, parts=parts)

    def _named(self, things: Mapping[str, T]) -> list[tuple[str, T]]:
        return [(self.former.get(name, name), each) for name, each in things.items()]

    def _group(self, cls: str, group: Group) -> Group:
        arrays = {
            name: _flag(array) if word in self.flags else _wide(array)
            for name, array in group.arrays.items()
            if self.keep(word := f"{cls}.{name}")
        }
        if not group.values:
            return Group(group.entities, arrays)
        rows = msgpack.decode(group.values)
        if group.fields is None:
            return Group(group.entities, values=encode(self._values(rows)))
        kept = {at: name for at, name in enumerate(group.fields) if self.keep(f"{cls}.{name}")}
        if not kept:  # it was a tag
            return Group(group.entities)
        if len(kept) < len(group.fields):
            rows = [[row[at] for at in kept] for row in rows]
        rows = [self._values(row) for row in rows]
        return Group(group.entities, fields=list(kept.values()), values=encode(rows))

    def _things(self, things: dict[str, bytes], keep: Keep) -> dict[str, bytes]:
        return {
            cls: encode(self._values(msgpack.decode(data)))
            for cls, data in self._named(things)
            if keep(cls)
        }

    def _values(self, values: list[Any]) -> list[Any]:
        return [
            self._marked(v) if type(v) is list else _bytes(v) if type(v) is bytes else v
            for v in values
        ]

    def _marked(self, flat: list[Any]) -> list[Any]:
        if flat[0] != Mark.OBJECT:
            return flat if flat[0] == Mark.ARRAY else self._values(flat)
        mark, cls, fields = flat[0], self.former.get(flat[1], flat[1]), flat[2]
        kept = {
            name: bool(value) if word in self.flags else value
            for name, value in fields.items()
            if self.keep(word := f"{cls}.{name}")
        }
        return [mark, cls, dict(zip(kept, self._values(list(kept.values())), strict=True))]


def _flag(array: Array) -> Array:
    return Array("|b1", array.width, (np.frombuffer(array.data, array.dtype) != 0).tobytes())


def _wide(array: Array) -> Array:
    """The same numbers in 64 bits, so that a field which is widened later is no difference."""
    if array.texts is not None or array.dtype in ("|b1", "<i8", "<f8"):
        return array
    dtype = "<f8" if "f" in array.dtype else "<i8"
    return Array(dtype, array.width, np.frombuffer(array.data, array.dtype).astype(dtype).tobytes())


def _bytes(data: bytes) -> bytes:
    """Nothing of a `world.snapshot`, which changes with each version. It shows once restored."""
    return b"" if is_snapshot(data) else data


def _parts(parts: dict[str, bytes], keep: Keep) -> dict[str, bytes]:
    return {
        name: encode(_within(name, msgpack.decode(data), keep))
        for name, data in parts.items()
        if keep(name)
    }


def _within(path: str, value: Any, keep: Keep) -> Any:
    if type(value) is list:
        return [_within(path, each, keep) for each in value]
    if type(value) is dict and path not in _MAPS:
        return {k: _within(at, v, keep) for k, v in value.items() if keep(at := f"{path}.{k}")}
    return value
