"""`Maps`: spawning what was made in Tiled or LDtk."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tickwork.components import Tile
from tickwork.content.asset_store import AssetStore
from tickwork.content.names import composed
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadType
from tickwork.ecs.resources import provided
from tickwork.maps.level import Level, Makers
from tickwork.maps.rooms import Rooms

if TYPE_CHECKING:
    from tickwork.maps.spawned import SpawnedLevels


@provided()
class Maps:
    """Spawns maps from the assets folder, or from `assets.add_map`."""

    def __init__(self, asset_store: AssetStore, page: Point, rooms: Rooms) -> None:
        self._asset_store, self._page, self._rooms = asset_store, page, rooms

    @cached_property
    def _spawned(self) -> "SpawnedLevels":
        from tickwork.maps.spawned import SpawnedLevels  # a game without maps starts sooner

        return SpawnedLevels(self._asset_store, self._page, self._rooms)

    def levels(self, name: str) -> list[str]:
        """The names of the levels in a project or a world. A Tiled map has one, its file's."""
        name, store = checks.text("a map's name", name), self._asset_store
        return list((store.world(name) or store.map(name)).levels)

    def level(self, name: str, level: str | None = None) -> Level:
        """A level at its place in the editor's world, without spawning it: it has no entities."""
        return self._spawned.read(*_names(name, level))

    def spawn(
        self,
        name: str,
        classes: Makers | None = None,
        *,
        level: str | None = None,
        room: str | None = None,
        at: Point | None = (0, 0),
        solid: str | None = "solid",
        values: Iterable[int | str] | Mapping[Any, Tile] = (),
        parallax: bool = True,
    ) -> Level:
        """Spawn a map's layers and objects, or if anything is wrong, nothing.

        - `classes`: a bundle function for each class of object.
        - `level`: which level of an LDtk project or a Tiled world; by default the first.
        - `room`: the room to fill, which is made if it is new; by default the current one.
        - `at`: where its origin goes; None is its place in the editor's world.
        - `solid`: the property that makes a tile, a layer or an object solid. A tile with
          collision shapes is solid without it. None makes nothing solid.
        - `values`: the IntGrid values that are solid, by number or name; or a `Tile` for each.
        - `parallax`: False leaves out parallax, repeats and an LDtk level's background image.
        """
        return self._spawned.spawn(
            *_names(name, level),
            _makers(classes),
            room=room,
            at=None if at is None else checks.point("at", at),
            solid=None if solid is None else checks.text("solid", solid),
            values=_values(values),
            parallax=checks.flag("parallax", parallax),
        )

    def spawned(self, room: str | None = None) -> list[Level]:
        """The levels that are in a room, by default the current one, oldest first.

        They are saved with it. A level is there until `despawn`, or all its layers are killed.
        """
        return self._spawned.levels(None if room is None else checks.text("a room's name", room))

    def respawn(self, level: Level, classes: Makers) -> Level:
        """Make a spawned level's objects of these classes afresh, and leave all else as it is.

        One that is still alive keeps its entity, and one that has gone to another room is left.
        """
        return self._spawned.respawn(level, _makers(classes))

    def despawn(self, level: Level) -> None:
        """Kill a spawned level's layers, and those of its objects that are still in its room."""
        self._spawned.despawn(level)


def _names(name: str, level: str | None) -> tuple[str, str | None]:
    return checks.text("a map's name", name), None if level is None else checks.text("level", level)


def _makers(classes: Makers | None) -> Makers:
    if classes is None:
        return {}
    if not isinstance(classes, Mapping) or not all(map(callable, classes.values())):
        raise BadType(
            f"classes must be a dict from class names to bundle functions, not {classes!r}"
        )
    return {composed(k) if isinstance(k, str) else k: make for k, make in classes.items()}


def _values(values: Iterable[int | str] | Mapping[Any, Tile]) -> dict[int | str, Tile]:
    if isinstance(values, Mapping):
        return dict(values)
    keys: list[Any] = (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )
    if not all(isinstance(key, int | str) for key in keys):
        raise BadType(f"values must be IntGrid values' numbers or names, not {values!r}")
    return dict.fromkeys(keys, Tile())
