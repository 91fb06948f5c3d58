"""`Maps`: spawning what was made in Tiled or LDtk."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tickwork.components import Tile
from tickwork.content.asset_store import AssetStore
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.core.errors import BadType
from tickwork.ecs.resources import provided
from tickwork.ecs.table import Table

Makers = Mapping[str, Callable[..., object]]


@dataclass(frozen=True)
class Level:
    """A map, or a level of an LDtk project, as it was spawned."""

    name: str
    area: Area
    """Its left, top, width and height in the world, as `Camera.bounds` takes them."""
    place: Point
    """Where the editor has it in its own world, in pixels."""
    background: tuple[int, ...] | None
    """The editor's background colour."""
    properties: Mapping[str, Any]
    layers: Mapping[str, int]
    """The entity of each tile and image layer, by name; of several, the lowest."""
    objects: Mapping[int | str, int]
    """The entity of each object that became one, by the editor's id and by its name."""


@provided()
class Maps:
    """Spawns maps from the assets folder, or from `assets.add_map`."""

    def __init__(
        self, asset_store: AssetStore, page: Point, table: Callable[[str | None], Table]
    ) -> None:
        self._asset_store, self._page, self._table = asset_store, page, table

    def levels(self, name: str) -> list[str]:
        """The names of an LDtk project's levels. A Tiled map has one, named after its file."""
        return list(self._asset_store.map(checks.text("a map's name", name)).levels)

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
        - `level`: which of an LDtk project's levels; by default the first.
        - `room`: the room to fill, which is made if it is new; by default the current one.
        - `at`: where its origin goes; None is its place in the editor's world.
        - `solid`: the property that makes a tile, a layer or an object solid. A tile with
          collision shapes is solid without it. None makes nothing solid.
        - `values`: the IntGrid values that are solid, by number or name; or a `Tile` for each.
        - `parallax`: False leaves out parallax, repeats and an LDtk level's background image.
        """
        from tickwork.maps.bundles import Placement
        from tickwork.maps.spawner import LevelSpawner  # a game without maps starts sooner

        art = self._asset_store.map(checks.text("a map's name", name))
        chosen = art.level(None if level is None else checks.text("level", level))
        at = chosen.place if at is None else checks.point("at", at)
        solid = None if solid is None else checks.text("solid", solid)
        page = self._page if checks.flag("parallax", parallax) else None
        self._table(None).allow("spawn")
        placement = Placement(self._asset_store, art, chosen, at, page, solid, _values(values))
        draft = LevelSpawner(placement, _makers(classes), self._table(None).pool.next_id)
        draft.spawn(self._table(None), lambda: self._table(room))
        left, top, width, height = chosen.area
        area = at[0] + left, at[1] + top, width, height
        facts = chosen.place, chosen.background, draft.resolved(chosen.properties)
        return Level(art.path(chosen), area, *facts, draft.layers, draft.objects)


def _makers(classes: Makers | None) -> Makers:
    if classes is None:
        return {}
    if not isinstance(classes, Mapping) or not all(map(callable, classes.values())):
        raise BadType(
            f"classes must be a dict from class names to bundle functions, not {classes!r}"
        )
    return classes


def _values(values: Iterable[int | str] | Mapping[Any, Tile]) -> dict[int | str, Tile]:
    if isinstance(values, Mapping):
        return dict(values)
    keys: list[Any] = (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )
    if not all(isinstance(key, int | str) for key in keys):
        raise BadType(f"values must be IntGrid values' numbers or names, not {values!r}")
    return dict.fromkeys(keys, Tile())
