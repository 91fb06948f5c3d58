"""The parts and fields that a recording knows, so that one added since is no difference.

A word is a part's name, `Type.field`, or the path to a field within a part.
"""

from collections.abc import Callable
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from tickwork.state.schema import Group, State, encode
from tickwork.state.writing import Mark

Keep = Callable[[str], bool]

_MAPS = frozenset({"Input.values"})
"""Their keys are data, not fields."""


def words(state: State) -> set[str]:
    """Every part and field in a state."""
    found: set[str] = set()

    def note(word: str) -> bool:
        found.add(word)
        return True

    narrowed(state, note)
    return found


def narrowed(state: State, keep: Keep) -> State:
    """The state as it would have been taken with only some of its parts and fields."""
    rooms = {
        name: replace(
            room,
            components={cls: _group(cls, group, keep) for cls, group in room.components.items()},
            events=_things(room.events, keep),
            parts=_parts(room.parts, keep),
        )
        for name, room in state.rooms.items()
    }
    resources, parts = _things(state.resources, keep), _parts(state.parts, keep)
    return replace(state, rooms=rooms, resources=resources, parts=parts)


def _group(cls: str, group: Group, keep: Keep) -> Group:
    arrays = {name: array for name, array in group.arrays.items() if keep(f"{cls}.{name}")}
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


def _things(things: dict[str, bytes], keep: Keep) -> dict[str, bytes]:
    return {cls: encode(_values(msgpack.decode(data), keep)) for cls, data in things.items()}


def _values(values: list[Any], keep: Keep) -> list[Any]:
    return [_marked(each, keep) if type(each) is list else each for each in values]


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
