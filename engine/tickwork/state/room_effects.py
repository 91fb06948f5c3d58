"""Revision 1 kept a room's one effect in its `Lighting`. A load makes that a `ScreenEffect`."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tickwork.components import Cutscene, Fade, ScreenEffect
from tickwork.ecs.interning import code_of
from tickwork.ecs.naming import PREFIX, name_of
from tickwork.state.entities import DecodedEntities
from tickwork.state.loaded import Loaded
from tickwork.state.schema import SaveError, State, unpack
from tickwork.state.sharing import within

_OLD = f"{PREFIX}Lighting", "effect_amount"
_NEW = name_of(ScreenEffect), "amount"


@dataclass
class _OldLighting:
    effect: str | None = None
    effect_amount: float = 1


def carry_over(loaded: Loaded, state: State, capacity: int) -> None:
    """Give an entity to each room that has an effect or a fade of one, and point fades at it."""
    ids: dict[str, int] = {}

    def entity_in(room: str) -> int:
        if room not in ids:
            ids[room], loaded.next_id = loaded.next_id, loaded.next_id + 1
        return ids[room]

    for name, fade in _held_fades(loaded):
        if (fade.kind, fade.field) == _OLD:
            (fade.kind, fade.field), fade.subject = _NEW, entity_in(name)
    for name, room in loaded.rooms.items():
        if (fades := room.population.packed.get(Fade)) is not None:
            old = (fades["kind"] == code_of(_OLD[0])) & (fades["field"] == code_of(_OLD[1]))
            if old.any():
                fades["kind"][old], fades["field"][old] = map(code_of, _NEW)
                fades["subject"][old] = entity_in(name)
        saved = state.rooms[name].parts.get("Lighting")
        lighting = unpack(saved, _OldLighting) if saved else _OldLighting()
        if lighting.effect is not None or name in ids:
            effect = ScreenEffect(lighting.effect or "", amount=lighting.effect_amount)
            _append(room.population, entity_in(name), effect)
    if ids and sum(len(room.population.ids) for room in loaded.rooms.values()) > capacity:
        raise SaveError(f"with its rooms' effects, it has over {capacity:,} entities")


def _held_fades(loaded: Loaded) -> Iterator[tuple[str, Fade]]:
    """The fades that are still to be spawned, each with the room where that will be."""
    for name, room in loaded.rooms.items():
        for scene in room.population.plain.get(Cutscene, ()):
            here = name
            for number, step in enumerate(scene.steps):
                if step.kind == "enter" and number >= scene.index:
                    here = step.values["room"]
                elif step.kind == "fade":
                    yield here, step.values["fade"]
        yield from ((name, each) for each in within(room.values()) if isinstance(each, Fade))
    current = loaded.stack[-1]
    yield from ((current, each) for each in within(loaded.resources) if isinstance(each, Fade))


def _append(room: DecodedEntities, entity: int, effect: ScreenEffect) -> None:
    room.members[ScreenEffect] = np.array([len(room.ids)])
    room.ids = np.append(room.ids, entity)
    record = np.array([(0, effect.amount)], ScreenEffect._dtype)
    record["name"] = code_of(effect.name)
    room.packed[ScreenEffect] = record
