"""A level's layers."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.content.formats.ldtk.entities import entity
from tickwork.content.formats.ldtk.project import (
    FARTHEST,
    Json,
    Project,
    layout,
    length,
    point,
    share,
    whole,
)
from tickwork.content.formats.model import (
    FLIP_X,
    FLIP_Y,
    STROKE,
    Layer,
    ObjectLayer,
    TileKind,
    TileLayer,
)
from tickwork.content.source import OBJECT_BYTES
from tickwork.core import checks
from tickwork.core.lattice import Lattice


def layers(project: Project, data: Json) -> Iterator[Layer]:
    """One of LDtk's layers. An IntGrid with rules is two: its values, and then its tiles."""
    definition = project.definition("layers", data["layerDefUid"])
    kind = checks.choice("__type", data["__type"], ("IntGrid", "Entities", "Tiles", "AutoLayer"))
    grid = length("__gridSize", data["__gridSize"])
    offset = [data.get(f"__pxTotalOffset{axis}", data.get(f"pxOffset{axis}", 0)) for axis in "XY"]
    lag = point("its parallax", [definition.get(f"parallaxFactor{axis}", 0) for axis in "XY"])
    scaled = any(lag) and definition.get("parallaxScaling", True)
    common: Json = {
        "name": checks.text("__identifier", data["__identifier"]),
        "visible": checks.flag("visible", data.get("visible", True)),
        "offset": point("its offset", offset),
        "alpha": share("__opacity", data.get("__opacity", 1)),
        "parallax": (1 - lag[0], 1 - lag[1]),
        "scale": min(max(0.01, 1 - lag[0]), 2) if scaled else None,
    }
    if kind == "Entities":
        project.source.claim(size=len(data["entityInstances"]) * OBJECT_BYTES)
        objects = []
        for index, each in enumerate(data["entityInstances"]):
            with project.source.at(f"entity {index + 1}"):
                spare_id = f"{data.get('levelId')}/{data['layerDefUid']}/{index}"
                objects.append(entity(project, each, spare_id, grid, common["offset"]))
        yield ObjectLayer(**common, objects=tuple(objects), by_y=False, markers=True)
        return
    shape = whole("__cHei", data["__cHei"], low=1), whole("__cWid", data["__cWid"], low=1)
    common["lattice"] = Lattice.orthogonal(grid, grid)
    if kind == "IntGrid":
        project.source.claim(cells=shape[0] * shape[1])
        names = _value_names(definition)
        yield TileLayer(**common, grid=_values(data, shape), tiles=names, values=True)
    uid = _tileset(data, definition)
    placed = data.get("gridTiles" if kind == "Tiles" else "autoLayerTiles") or ()
    if data.get("autoTiles"):
        project.source.warn("an auto-layer from before LDtk 0.5 (save the project again)")
    if uid is not None:
        project.source.claim(cells=shape[0] * shape[1])
        tileset, tiles = project.definition("tilesets", uid), project.tiles(uid)
        if placed and not tileset.get("relPath"):
            project.source.warn(f"the tileset {tileset['identifier']!r}, which has no image file,")
        strokes = _strokes(placed, tileset, definition, grid, shape)
        numbers = np.zeros(shape, np.int32)
        cells, lowest = np.unique(
            strokes["row"].astype(np.int64) * shape[1] + strokes["column"], return_index=True
        )
        numbers.flat[cells] = strokes["number"][lowest]
        yield TileLayer(**common, grid=numbers, tiles=tiles, strokes=strokes)
    elif placed:
        project.source.warn("a layer that has tiles but no tileset")


def _tileset(data: Json, definition: Json) -> Any:
    if "__tilesetDefUid" in data:
        return data["__tilesetDefUid"]
    uids = (
        data.get("overrideTilesetUid"),
        *map(definition.get, ("autoTilesetDefUid", "tilesetDefUid")),
    )
    return next((uid for uid in uids if uid is not None), None)


def _value_names(definition: Json) -> dict[int, TileKind]:
    kinds = {}
    for place, value in enumerate(definition.get("intGridValues") or (), 1):
        number = whole("an IntGrid value", value.get("value", place), low=0)
        name = checks.text("an IntGrid value's name", value.get("identifier") or "")
        owner = f"{definition['identifier']} values"
        kinds[number] = TileKind(tileset=owner, id=number, picture=None, kind=name)
    return kinds


def _values(data: Json, shape: tuple[int, int]) -> NDArray[np.int32]:
    count = shape[0] * shape[1]
    if data.get("intGridCsv") is None:  # before 0.8: only the filled cells, counting from 0
        values = np.zeros(count, np.int32)
        for cell in data["intGrid"]:
            index = checks.whole("coordId", cell["coordId"], low=0, high=count - 1)
            values[index] = whole("v", cell["v"], low=-1) + 1
        return values.reshape(shape)
    given = np.array(data["intGridCsv"])
    if given.shape != (count,):
        raise ValueError(f"intGridCsv should have {count:,} values, not {given.size:,}")
    if given.dtype.kind != "i" or given.min() < 0 or given.max() > FARTHEST:
        raise ValueError(f"intGridCsv must hold whole numbers from 0 to {FARTHEST:,}")
    return given.astype(np.int32).reshape(shape)


def _strokes(
    placed: Any, tileset: Json, definition: Json, grid: int, shape: tuple[int, int]
) -> NDArray[np.void]:
    size, step, padding, columns, rows = layout(tileset)
    table = np.array(
        [(*tile["px"], *tile["src"], tile.get("f", 0), tile.get("a", 1)) for tile in placed], float
    ).reshape(len(placed), 6)
    if not (np.abs(table) <= FARTHEST).all():
        raise ValueError("a tile's place is not a number, or is too far away")
    x, y, left, top, flips, alpha = table.T
    across, down = (left - padding) // step, (top - padding) // step
    outside = (across < 0) | (across >= columns) | (down < 0) | (down >= rows)
    pivot = point("the tile pivot", [definition.get(f"tilePivot{axis}", 0) for axis in "XY"])
    strokes = np.zeros(len(table), STROKE)
    strokes["column"] = np.clip((x + grid / 2) // grid, 0, shape[1] - 1)
    strokes["row"] = np.clip((y + grid / 2) // grid, 0, shape[0] - 1)
    strokes["number"] = np.where(outside, 0, down * columns + across + 1)
    strokes["flips"] = flips.astype(int) & (FLIP_X | FLIP_Y)
    strokes["x"] = x - strokes["column"] * float(grid) + pivot[0] * (grid - size)
    strokes["y"] = y - strokes["row"] * float(grid) + (1 - pivot[1]) * (size - grid)
    strokes["alpha"] = alpha.clip(0, 1)
    return strokes.compress(~outside)  # a tileset that shrinks leaves them behind
