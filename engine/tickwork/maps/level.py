"""`Level` and `Neighbour`: what a game is told of a level."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tickwork.core import checks
from tickwork.core.checks import Area, Point

Makers = Mapping[str, Callable[..., object]]
"""A bundle function for each class of object."""


@dataclass(frozen=True)
class Neighbour:
    """A level that touches another in the editor's world."""

    name: str
    side: str
    """Where it lies: "left", "right", "top" or "bottom"; a corner such as "top_left"; "overlap";
    or, on the next of LDtk's world layers, "above" or "below"."""
    area: Area
    """Its left, top, width and height, measured as the other's `area` is."""


@dataclass(frozen=True)
class Level:
    """A Tiled map, or a level of an LDtk project or a Tiled world."""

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
    neighbours: tuple[Neighbour, ...] = ()
    """The levels that touch it, in the editor's order."""
    map: str = ""
    """The name of its map, project or world, as `Maps.spawn` takes it."""
    room: str | None = None
    """The room that it was spawned in; None if it was only read."""

    def neighbour_at(self, point: Iterable[float]) -> Neighbour | None:
        """The neighbour that a world point is in, once it has left this level's own `area`."""
        at = checks.point("the point", point)
        if _holds(self.area, at):
            return None
        beside = (each for each in self.neighbours if each.side not in ("above", "below"))
        return next((each for each in beside if _holds(each.area, at)), None)


def _holds(area: Area, point: Point) -> bool:
    return all(area[i] <= point[i] < area[i] + area[i + 2] for i in (0, 1))
