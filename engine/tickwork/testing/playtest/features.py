"""What makes a state new: its variables, alone and together, with the noise turned down."""

import dataclasses
import math
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from enum import Enum
from itertools import islice
from typing import Any

import numpy as np
import pygame

from tickwork import components as c
from tickwork.app.game import Game
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.clock.time import Time
from tickwork.components.ui import Control
from tickwork.components.values.vector import Vector2
from tickwork.ecs.naming import display_name, is_built_in
from tickwork.ecs.table import Table
from tickwork.state.classes import field_names
from tickwork.state.entities import types_in
from tickwork.testing.playtest.messages import Key, Task

Variables = dict[str, Hashable]
"""A name is its group's, then `#` and a number if there are several. A place's begins with `@`."""

PROGRESS = "the progress"
"""The group for all the milestones together. A group of noise begins with `~`."""

_FEW, _FEW_PLACES, _LONG = 32, 8, 400
"""The most that are read of a type's components and of their places, and of a container."""
_GRID, _COARSE = 8, 4
"""The pixels in a place, and the places in a coarse one."""
_STORY: dict[type, tuple[str, ...]] = {
    c.Inventory: ("items",),
    c.Topics: ("visible", "performed"),
    c.TextBox: ("entry", "line", "page"),
    c.Choices: ("options",),
    c.Cutscene: ("name", "index"),
}
"""What counts as progress in the engine's components."""
_PLAYERS = c.Selected, c.Platformer, c.Draggable, c.Position


def read(game: Game) -> Variables:
    """The game's own resources and, in the current room, its own components and their places."""
    rooms = game.resource(Rooms)
    table, found = rooms.current.table, Variables(rooms=repr(rooms.stack))
    snapshots = game.resource(SaveLoad).snapshots
    own = *snapshots.game_wide().values(), *rooms.per_room.of(rooms.current.resources).values()
    for resource in own:
        if not is_built_in(type(resource)):
            _flatten(found, display_name(type(resource)), resource)
    types = sorted(types_in(table), key=display_name)
    for cls in types:
        if cls in _STORY or issubclass(cls, Control) or not is_built_in(cls):
            name, selection = display_name(cls), table.select(cls)
            found[f"{name} count"] = selection.count
            fields = _STORY.get(cls, ("value",)) if is_built_in(cls) else field_names(cls) or ()
            for index, entity in enumerate(selection.ids[:_FEW].tolist() if fields else ()):
                for field in fields:
                    value = getattr(table.fetch(entity, cls), field, None)
                    _flatten(found, f"{name}.{field}", value, f"#{index}")
    kinds = [cls for cls in types if not is_built_in(cls)] + [k for k in _PLAYERS if k in types]
    return found | dict(_places(table, rooms.current.name, kinds))


def _places(table: Table, room: str, kinds: Iterable[type]) -> Iterator[tuple[str, Hashable]]:
    done, at = set[int](), table.data(c.Position)
    for cls in kinds:
        selection, name = table.select(c.Position, cls), f"@{room}/{display_name(cls)}"
        if selection.count <= _FEW_PLACES:
            for index, row in enumerate(selection.ordered.tolist()):
                if row not in done:
                    done.add(row)
                    yield (
                        f"{name}#{index}",
                        (_square(at["x"].item(row)), _square(at["y"].item(row))),
                    )
        elif cls is c.Position and selection.count <= 10 * _LONG:  # the player may have no tag
            crowd = at.take(selection.ordered)
            with np.errstate(invalid="ignore"):
                yield name[1:], hash(b"".join((crowd[axis] // _GRID).tobytes() for axis in "xy"))


def _square(pixels: float) -> int:
    """Kept above -1, which Python hashes as it does -2."""
    return int(pixels // _GRID) + (1 << 40) if math.isfinite(pixels) else 0


def _flatten(found: Variables, name: str, value: Any, index: str = "") -> None:
    """A record's fields are variables of their own, so that a timer in one hides no other."""
    if type(value) in (int, float, str, bool) or name.count(".") > 3:
        found[name + index] = _plain(value)
    elif fields := field_names(type(value)):  # type: ignore[arg-type]
        for field in fields:
            _flatten(found, f"{name}.{field}", getattr(value, field, None), index)
    elif isinstance(value, dict) and len(value) <= _FEW and all(type(k) is str for k in value):
        for key, each in value.items():
            _flatten(found, f"{name}.{key}", each, index)
    else:
        found[name + index] = _plain(value)
        if isinstance(value, list | set | dict | deque):
            found[f"{name} length{index}"] = len(value)


def _plain(value: Any, depth: int = 0) -> Hashable:
    """A value whose hash is the same in every process. A fraction is rounded."""
    if isinstance(value, float | np.floating):
        if not math.isfinite(value):
            return repr(value)
        value = round(value * 8) / 8 if -1 < value < 1 else round(value)
    if isinstance(value, int | float | np.integer | np.bool_):
        return -0.99 if value == -1 else value  # Python hashes -1 as it does -2
    if isinstance(value, str | Enum | None):
        return str(value)
    if isinstance(value, np.ndarray) and value.dtype.kind in "biu":
        return hash(value.tobytes())
    if isinstance(value, Vector2 | pygame.Vector2 | pygame.Rect | pygame.FRect):
        value = tuple(value)
    elif dataclasses.is_dataclass(value):
        value = [getattr(value, field.name, None) for field in dataclasses.fields(value)]
    if depth < 3 and isinstance(value, list | tuple | set | frozenset | deque | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        parts = (_plain(each, depth + 1) for each in islice(items, _LONG))
        return str(hash(frozenset(parts) if isinstance(value, set | frozenset) else tuple(parts)))
    return type(value).__name__


class Novelty:
    """Follows one run of play, giving the keys of each state and noting how variables change."""

    def __init__(self, game: Game, task: Task, changes: Counter[tuple[str, str]]) -> None:
        self._game, self._noisy, self._busy, self._changes = game, task.noisy, task.busy, changes
        self._last = read(game)
        self._values: dict[str, list[Hashable]] = {}

    def keys(self, events: Iterable[object], *, idle: bool) -> Iterator[Key]:
        """What has changed since the last call, in which these events were sent."""
        now, last = read(self._game), self._last
        changed = sorted(name for name, _ in now.items() - last.items())
        self._last = now
        self._changes.update([("", "gestures"), *((name, "changed") for name in changed)])
        for name in changed:
            if name in last:
                self._values.setdefault(name, [last[name]]).append(now[name])
                self._changes[name, "drifted"] += idle
        self._changes.update([(name, "waited") for name in last] if idle else ())
        for event in events:
            fields = (getattr(event, f, None) for f in field_names(type(event)) or ())  # type: ignore[arg-type]
            words = tuple(str(each) for each in fields if isinstance(each, str | bool | Enum))
            yield Key(f"event {display_name(type(event))}", hash(words))
        yield Key("~@time", self._game.resource(Time).tick // 120)
        calm = {name: value for name, value in now.items() if name not in self._noisy}
        situation = frozenset(each for each in calm.items() if each[0][0] != "@")
        progress = hash(frozenset(each for each in calm.items() if each[0] not in self._busy))
        if changed:
            yield Key(PROGRESS, progress)
            yield Key("the situation", hash(situation))
            yield Key("the whole", hash(frozenset(calm.items())))
        for name in changed:
            group, value = name.partition("#")[0], now[name]
            if name in calm:
                yield Key(group, hash((name, value)))
            else:
                yield Key(f"~{group}", hash((name, _coarse(value))))
            if name[0] == "@":
                label = f"{PROGRESS} and {group}"
                yield Key(
                    label if name in calm else f"~{label}", hash((name, progress, _coarse(value)))
                )
        for record in dict.fromkeys(n.partition(".")[0] for n in changed if "." in n and n in calm):
            fields = (each for each in calm.items() if each[0].startswith(f"{record}."))
            yield Key(f"{record}.*", hash(frozenset(fields)))

    def close(self) -> None:
        """The run is over. Note which of the busy variables never had a value twice."""
        for name, values in self._values.items():
            if len(values) > 5 and name[0] != "@":
                self._changes[name, "repeated" if len({*values}) < len(values) else "counted"] += 1


def noisy(name: str, changes: Counter[tuple[str, str]]) -> bool:
    """Whether a variable is a timer, which changes with no input, or a counter."""
    timer = changes[name, "drifted"] > 2 + changes[name, "waited"] / 4
    return timer or changes[name, "counted"] > 2 + 4 * changes[name, "repeated"]


def busy(name: str, changes: Counter[tuple[str, str]]) -> bool:
    """Whether a variable changes too often to be a milestone, as a door or a key is."""
    return changes[name, "changed"] > 8 + changes["", "gestures"] / 30


def depends(group: str, name: str) -> bool:
    """Whether a group's keys are made from a variable, for as long as that is not noise."""
    own = name.partition("#")[0]
    if name[0] == "@" and group == "the situation":
        return False
    return group in (own, f"{own.partition('.')[0]}.*") or group.lstrip("~").startswith("the ")


def single(group: str) -> bool:
    """Whether a group is of events or of one variable, which is neither noise nor a place."""
    return not (group.startswith(("~", "@", "the ")) or group.endswith((".*", "/Position")))


def share(group: str) -> float:
    """How much a group counts."""
    if group[0] == "~":
        return 0.3 if "@" in group else 0.03
    return 4 if group.startswith("the ") else 1


def _coarse(value: Any) -> Hashable:
    if isinstance(value, tuple):
        return tuple(each // _COARSE for each in value)
    if isinstance(value, str):
        return hash(value) % 16
    spare = max(abs(whole := int(value)).bit_length() - 3, 0)
    return whole >> spare << spare
