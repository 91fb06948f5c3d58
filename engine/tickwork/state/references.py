"""Following renames into the engine's types that hold names of rooms, levels and story entries.

A field that names an asset is listed in its class's `_assets` instead.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from tickwork.ecs.naming import PREFIX, name_of
from tickwork.state.migration import Fields, Route
from tickwork.state.schema import SaveError, State, encode, label

_LABELS = {"items": "item", "dialogue": "dialogue"}


class References:
    """Those of one state."""

    def __init__(self, route: Route) -> None:
        self._route = route
        self.entries: set[tuple[str, str]] = set()
        """The kind and name of all that an `Inventory` or `Topics` has held, in a story or not."""

    def follow(self, cls: type, values: Fields) -> None:
        """Change the names among the saved fields of one of the engine's types, or a subclass."""
        if follower := _follower(cls):
            follower(self, values)

    def _kept(self, kind: str, names: Iterable[str]) -> tuple[str, ...]:
        renamed = (self._route.name(kind, name) for name in names)
        return tuple(name for name in renamed if name is not None)

    def _inventory(self, values: Fields) -> None:
        items: dict[str, int] = {}
        for old, quantity in values["items"].items():
            for name in self._kept("item", [old]):
                items[name] = items.get(name, 0) + quantity
        values["items"] = items
        self.entries.update(("item", name) for name in items)

    def _topics(self, values: Fields) -> None:
        for key in "visible", "performed":
            values[key] = self._kept("dialogue", values[key])
            self.entries.update(("dialogue", name) for name in values[key])

    def _text_box(self, values: Fields) -> None:
        if values["entry"] is not None:
            values["entry"] = self._route.name("dialogue", values["entry"])
            if values["entry"] is None:  # it closes by itself, and whatever waits for it goes on
                values["seconds"] = 0

    def _choices(self, values: Fields) -> None:
        if kind := _LABELS.get(values["labels"]):
            values["index"] = len(self._kept(kind, values["options"][: values["index"]]))
            values["dimmed"] = self._kept(kind, values["dimmed"])
            if options := self._kept(kind, values["options"]):
                values["options"] = options
            else:  # a menu cannot be empty
                values["labels"] = None

    def _chosen(self, values: Fields) -> None:
        for kind in _LABELS.values():
            values["option"] = self._route.name(kind, values["option"]) or values["option"]

    def _step(self, values: Fields) -> None:
        own = values["values"]
        if values["kind"] == "enter":
            own["room"] = self._route.room(own["room"])
        elif values["kind"] == "give":
            if (item := self._route.name("item", own["item"])) is None:
                own["quantity"] = 0
            else:
                own["item"] = item
                self.entries.add(("item", item))

    def _room_event(self, values: Fields) -> None:
        for key in values.keys() & {"name", "previous"}:
            values[key] = self._route.room(values[key])

    def _level(self, values: Fields) -> None:
        saved = values["map"], values["name"]
        values["layers"] = {self._route.layer(*saved, n): e for n, e in values["layers"].items()}
        values["map"], values["name"] = self._route.level(*saved)
        values["room"] = values["room"] and self._route.room(values["room"])


_Follower = Callable[[References, Fields], None]
_FOLLOWERS: Mapping[str, _Follower] = {
    f"{PREFIX}Inventory": References._inventory,
    f"{PREFIX}Topics": References._topics,
    f"{PREFIX}TextBox": References._text_box,
    f"{PREFIX}Choices": References._choices,
    f"{PREFIX}Chosen": References._chosen,
    f"{PREFIX}Step": References._step,
    f"{PREFIX}RoomEntered": References._room_event,
    f"{PREFIX}RoomLeft": References._room_event,
    f"{PREFIX}Level": References._level,
}


@lru_cache(maxsize=1024)
def _follower(cls: Any) -> _Follower | None:
    return next(filter(None, (_FOLLOWERS.get(name_of(base)) for base in cls.__mro__)), None)


def with_rooms_renamed(state: State, route: Route) -> State:
    """A state whose rooms have their present names. A title that was only the name follows."""
    names = {old: route.room(old) for old in state.rooms}
    if all(old == new for old, new in names.items()):
        return state
    rooms = {}
    for old, room in state.rooms.items():
        if (new := names[old]) in rooms:
            raise SaveError(f"a migration gives two of its rooms the name {new!r}")
        untitled = room.parts.get("room title") == encode(old)
        title = {"room title": encode(new)} if untitled else {}
        rooms[new] = replace(room, parts=room.parts | title)
    shared = {}
    for key, places in state.shared.items():
        kind, name, room_name = key.split("/", 2)
        shared[label(kind, name, names.get(room_name, room_name))] = places
    stack = [names.get(name, name) for name in state.stack]
    return replace(state, rooms=dict(sorted(rooms.items())), stack=stack, shared=shared)
