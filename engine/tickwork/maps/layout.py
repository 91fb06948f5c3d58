"""Finding a level by name, and the levels that touch it."""

from collections.abc import Mapping
from typing import NamedTuple

from tickwork.content.asset_store import AssetStore
from tickwork.content.formats import model
from tickwork.content.map_art import MapArt
from tickwork.core.checks import Area, Point
from tickwork.core.errors import NotFound, suggest
from tickwork.maps.level import Neighbour

Sited = model.Level | model.WorldMap


class Found(NamedTuple):
    """A level, whichever kind of file it is from."""

    map: str
    name: str
    art: MapArt
    level: model.Level
    sites: Mapping[str, Sited]
    """Where it and the rest of its file lie, by name."""

    @property
    def place(self) -> Point:
        """Where its origin is in the editor's world."""
        return self.sites[self.name].place

    def area(self, at: Point) -> Area:
        """Its rectangle, with its origin at a point."""
        left, top, width, height = self.level.area
        return at[0] + left, at[1] + top, width, height

    def neighbours(self, at: Point) -> tuple[Neighbour, ...]:
        """The levels that touch it, with its origin at a point."""
        own, found = self.sites[self.name], []
        for name, other in self.sites.items():
            if other is not own and other.world == own.world and (side := _side(own, other)):
                x, y = (at[i] + other.place[i] - own.place[i] + other.area[i] for i in (0, 1))
                found.append(Neighbour(name, side, (x, y, *other.area[2:])))
        return tuple(found)


def find(store: AssetStore, name: str, level: str | None) -> Found:
    """A level by name; None is the first."""
    if (world := store.world(name)) is None:
        chosen = (art := store.map(name)).level(level)
        return Found(name, art.path(chosen), art, chosen, art.levels)
    level = next(iter(world.levels)) if level is None else level
    if level not in world.levels:
        raise NotFound(f"the map {name!r} has no level {level!r}{suggest(level, world.levels)}")
    art = store.map(f"{name}:{world.levels[level].key}")
    return Found(name, level, art, art.level(None), world.levels)


def _side(own: Sited, other: Sited) -> str | None:
    sides = []
    for axis, (before, after) in (1, ("top", "bottom")), (0, ("left", "right")):
        start, other_start = (each.place[axis] + each.area[axis] for each in (own, other))
        gaps = {
            before: start - other_start - other.area[axis + 2],
            after: other_start - start - own.area[axis + 2],
        }
        if max(gaps.values()) > 0:
            return None
        sides += [side for side, gap in gaps.items() if gap == 0][:1]
    if other.depth == own.depth:
        return "_".join(sides) or "overlap"
    return None if sides else {1: "above", -1: "below"}.get(other.depth - own.depth)
