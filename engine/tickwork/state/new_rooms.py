"""Fitting the rooms that a patch adds into an older save, which may use their ids."""

import dataclasses
from collections.abc import Iterable, Mapping
from itertools import compress
from typing import Any

import numpy as np

from tickwork.components import Attached, Fade, Global, Selected, Step
from tickwork.components.joints.joint import Joint
from tickwork.ecs.naming import is_built_in
from tickwork.ecs.packed import Packed
from tickwork.state.entities import DecodedEntities
from tickwork.state.sharing import within

_ID_FIELDS = "entity", "a", "b", "joint", "fade", "to", "follow", "reached"
"""In the engine's dataclasses and a `Step`'s values, an int under one of these names is an id."""


def new_ids(wanted: list[int], taken: set[int], next_id: int) -> dict[int, int]:
    """Other ids for the rising `wanted`, from the first that is taken, so that their order holds.

    The rest keep the ids that `build` gave them, which the game's own data and systems may hold.
    """
    first = next((at for at, entity in enumerate(wanted) if entity in taken), len(wanted))
    return {entity: next_id + at for at, entity in enumerate(wanted[first:])}


def renumber(population: DecodedEntities, ids: Mapping[int, int]) -> None:
    """Change the ids of some entities, and those in their packed components."""
    population.ids = _mapped(population.ids, ids)
    for cls, records in population.packed.items():
        for name in _packed_ids(cls):
            records[name] = _mapped(records[name], ids)


def renumber_values(values: Iterable[Any], ids: Mapping[int, int]) -> None:
    """Change the ids that the engine's types hold, however deep in some plain data they are."""
    for value in list(within(values)):
        if isinstance(value, Packed):
            for name in _packed_ids(type(value)):
                if (entity := getattr(value, name)) in ids:
                    setattr(value, name, ids[entity])
        elif isinstance(value, Step):
            value.values.update(_changed(value.values, ids))
            if value.kind == "enter":
                value.values["bring"] = {
                    ids.get(e, e): at for e, at in value.values["bring"].items()
                }
        elif is_built_in(type(value)) and hasattr(value, "renumber"):
            value.renumber(ids)
        elif dataclasses.is_dataclass(value):
            bases = filter(is_built_in, type(value).__mro__)
            names = {name for base in bases for name in getattr(base, "__dataclass_fields__", ())}
            for name, entity in _changed({n: getattr(value, n) for n in names}, ids).items():
                object.__setattr__(value, name, entity)


def deselect(population: DecodedEntities) -> None:
    """Leave the selection with the actor that has it in the save."""
    population.members.pop(Selected, None)
    population.packed.pop(Selected, None)


def drop_global(room: DecodedEntities) -> None:
    """Leave out the `Global` entities, with what goes where they go: the save has its own.

    They are here only because the game now starts in this room.
    """
    if Global not in room.members:
        return
    gone, count = np.zeros(len(room.ids), np.bool_), 0
    gone[room.members[Global]] = True
    if Attached in room.members:  # a child stays with its parent
        gone[room.members[Attached]] = False
    links: list[tuple[Any, Any]] = [
        (room.members[cls], room.packed[cls][name])
        for cls, name in ((Attached, "parent"), (Fade, "subject"))
        if cls in room.packed
    ]
    for cls in (cls for cls in room.plain if issubclass(cls, Joint)):
        for end in "a", "b":
            ends = [getattr(joint, end) for joint in room.plain[cls]]
            links.append((room.members[cls], [e if isinstance(e, int) else 0 for e in ends]))
    while count < (count := int(gone.sum())):
        for places, others in links:
            gone[places] |= np.isin(others, room.ids[gone])
    place = (~gone).cumsum() - 1
    room.ids = room.ids[~gone]
    for cls, places in list(room.members.items()):
        kept = ~gone[places]
        room.members[cls] = place[places[kept]]
        if cls in room.packed:
            room.packed[cls] = room.packed[cls][kept]
        if cls in room.plain:
            room.plain[cls] = list(compress(room.plain[cls], kept))
        if not kept.any():
            for held in room.members, room.packed, room.plain:
                held.pop(cls, None)


def _changed(fields: Mapping[str, Any], ids: Mapping[int, int]) -> dict[str, int]:
    held = ((name, fields.get(name)) for name in _ID_FIELDS)
    return {name: ids[entity] for name, entity in held if type(entity) is int and entity in ids}


def _packed_ids(cls: Any) -> list[str]:
    return [m.name for m in cls._members if m.field and m.field.holds_ids]


def _mapped(column: Any, ids: Mapping[int, int]) -> Any:
    return np.array([ids.get(entity, entity) for entity in column.tolist()], np.int64)
