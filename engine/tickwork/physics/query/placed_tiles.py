"""`PlacedTile`, and finding the tiles at a point."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tickwork.components import Overlay, Parallax, Position, Tilemap
from tickwork.core.checks import Point
from tickwork.ecs.table import Table


@dataclass(frozen=True, slots=True)
class PlacedTile:
    """One cell of a `Tilemap`, and what the editor says of its tile."""

    entity: int
    """The one that has the `Tilemap`."""
    column: int
    row: int
    number: int
    """As `Tilemap.get` gives it."""
    name: str
    """Its class in Tiled, or its IntGrid value's name in LDtk; otherwise ""."""
    properties: Mapping[str, Any]
    """Its own over its layer's. In LDtk, they are its enum tags and its custom data."""


def placed(entity: int, tilemap: Tilemap, column: int, row: int) -> PlacedTile:
    """The tile in a cell."""
    number = tilemap.get(column, row)
    name, properties = tilemap._origin.describe(number) if tilemap._origin else ("", {})
    return PlacedTile(entity, column, row, number, name, properties)


def tiles_at(table: Table, point: Point) -> list[PlacedTile]:
    """Topmost first. A map that is drawn somewhere else than it lies is passed over."""
    found = []
    for entity in table.select(Tilemap, Position, without=(Overlay, Parallax)).ids.tolist():
        tilemap, at = table.fetch(entity, Tilemap), table.fetch(entity, Position)
        if tilemap.get(*(cell := tilemap.cell(point[0] - at.x, point[1] - at.y))):
            found.append((at.z, placed(entity, tilemap, *cell)))
    return [tile for _, tile in sorted(found, key=lambda each: each[0])][::-1]
