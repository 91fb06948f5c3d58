"""The parts, types and fields that a recording knows, so that one added since is no difference.

A word is the name of a part or a type, `Type.field`, or the path to a field within a part.
"""

from collections.abc import Callable, Container, Mapping
from typing import Any

import numpy as np
from msgspec import msgpack
from msgspec.structs import replace

from tickwork.ecs.naming import PREFIX, is_built_in
from tickwork.ecs.packed import Packed
from tickwork.ecs.watched import Validated
from tickwork.state.digest import digests
from tickwork.state.schema import Array, Group, State, encode, is_snapshot
from tickwork.state.writing import Mark

Keep = Callable[[str], bool]

_MAPS = frozenset({"Input.values", "Input.held_for"})
"""Their keys are data, not fields."""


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

    return _narrowed(state, note, note), found - internal


def replayed(state: State, words: Container[str], *, older: bool) -> State:
    """What a recording with these words would have checked of a state.

    A type of the engine's that it never saw is a difference, unless an `older` revision made it:
    the engine may have begun to add that type since.
    """

    def keep_type(name: str) -> bool:
        return name in words or not (older and name.startswith(PREFIX))

    return _narrowed(state, words.__contains__, keep_type)


def same(state: State, saved: State, types: Mapping[str, type]) -> bool:
    """Whether a state is one that was saved, in all that the saved one's revision knew."""
    if saved.revision == state.revision:
        return replace(state, types={}) == replace(saved, types={})
    checked, words = recorded(saved, types)
    return digests(replayed(state, words, older=True)) == digests(checked)


def _narrowed(state: State, keep: Keep, keep_type: Keep) -> State:
    rooms = {
        name: replace(
            room,
            components={c: _group(c, g, keep) for c, g in room.components.items() if keep_type(c)},
            events=_things({c: data for c, data in room.events.items() if keep_type(c)}, keep),
            parts=_parts(room.parts, keep),
        )
        for name, room in state.rooms.items()
    }
    resources = _things({c: data for c, data in state.resources.items() if keep(c)}, keep)
    parts = _parts(state.parts, keep)
    return replace(state, rooms=rooms, resources=resources, parts=parts)


def _group(cls: str, group: Group, keep: Keep) -> Group:
    arrays = {name: _wide(array) for name, array in group.arrays.items() if keep(f"{cls}.{name}")}
    if not group.values:
        return Group(group.entities, arrays)
    rows = msgpack.decode(group.values)
    if group.fields is None:
        return Group(group.entities, values=encode(_values(rows, keep)))
    kept = {at: name for at, name in enumerate(group.fields) if keep(f"{cls}.{name}")}
    if not kept:  # it was a tag
        return Group(group.entities)
    if len(kept) < len(group.fields):
        rows = [[row[at] for at in kept] for row in rows]
    rows = [_values(row, keep) for row in rows]
    return Group(group.entities, fields=list(kept.values()), values=encode(rows))


def _wide(array: Array) -> Array:
    """The same numbers in 64 bits, so that a field which is widened later is no difference."""
    if array.texts is not None or array.dtype in ("|b1", "<i8", "<f8"):
        return array
    dtype = "<f8" if "f" in array.dtype else "<i8"
    return Array(dtype, array.width, np.frombuffer(array.data, array.dtype).astype(dtype).tobytes())


def _things(things: dict[str, bytes], keep: Keep) -> dict[str, bytes]:
    return {cls: encode(_values(msgpack.decode(data), keep)) for cls, data in things.items()}


def _values(values: list[Any], keep: Keep) -> list[Any]:
    return [
        _marked(each, keep) if type(each) is list else _bytes(each) if type(each) is bytes else each
        for each in values
    ]


def _bytes(data: bytes) -> bytes:
    """Nothing of a `world.snapshot`, which changes with each version. It shows once restored."""
    return b"" if is_snapshot(data) else data


def _marked(flat: list[Any], keep: Keep) -> list[Any]:
    if flat[0] != Mark.OBJECT:
        return flat if flat[0] == Mark.ARRAY else _values(flat, keep)
    mark, cls, fields = flat
    names = [name for name in fields if keep(f"{cls}.{name}")]
    return [mark, cls, dict(zip(names, _values([fields[n] for n in names], keep), strict=True))]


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
