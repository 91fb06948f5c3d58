"""An LDtk project's folder, definitions and tilesets."""

import json
from pathlib import Path
from typing import Any

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.formats.model import Picture, TileKind
from tickwork.content.source import TILE_BYTES, Source, path_from
from tickwork.core import checks
from tickwork.core.checks import Point

Json = dict[str, Any]
FARTHEST = 2**30
"""Pixels from the origin at which anything may lie."""


class Project:
    """A project that is being read. Only the tilesets that are used need their images."""

    def __init__(self, path: Path, data: Json, source: Source) -> None:
        self.source, self._folder = source, path.parent
        self._definitions = {
            kind: {each["uid"]: each for each in data["defs"].get(kind) or ()}
            for kind in ("layers", "entities", "tilesets")
        }
        self.grid = length("defaultGridSize", data.get("defaultGridSize", 16))
        self._files: dict[str, Path] = {}
        self._tiles: dict[int, dict[int, TileKind]] = {}

    def definition(self, kind: str, uid: Any) -> Json:
        """One of the "layers", "entities" or "tilesets"."""
        if uid not in self._definitions[kind]:
            raise self.source.error(f"none of the project's {kind} has the uid {uid!r}")
        definition: Json = self._definitions[kind][uid]
        return definition

    def path(self, name: str) -> Path:
        """A path from the project, as all are, even in a level's own file."""
        return path_from(self._folder, checks.text("a path", name))

    def file(self, name: str) -> Path:
        """A file that must be there."""
        if name not in self._files:
            self._files[name] = self.source.refer(str(self.path(name)))
        return self._files[name]

    def picture(self, tile: Json) -> Picture | None:
        """A rectangle of a tileset; None if that has no file, as LDtk's own icons have not."""
        tileset = self.definition("tilesets", tile["tilesetUid"])
        name, title = tileset.get("relPath"), checks.text("identifier", tileset["identifier"])
        x, y, w, h = tile.get("srcRect") or (tile[key] for key in "xywh")  # srcRect before 1.0
        area = whole("x", x), whole("y", y), length("w", w), length("h", h)
        return Picture(self.file(name), area, tileset=title) if name else None

    def tiles(self, uid: int) -> dict[int, TileKind]:
        """Every tile of a tileset, by its id plus one."""
        if uid not in self._tiles:
            tileset = self.definition("tilesets", uid)
            with self.source.at(f"tileset {tileset['identifier']!r}"):
                self._tiles[uid] = self._cut(tileset)
        return self._tiles[uid]

    def _cut(self, tileset: Json) -> dict[int, TileKind]:
        size, step, padding, columns, rows = layout(tileset)
        self.source.claim(size=columns * rows * TILE_BYTES)
        file = self.file(tileset["relPath"]) if tileset.get("relPath") else None
        said, tiles = _tile_properties(tileset), {}
        for index in range(columns * rows):
            area = padding + index % columns * step, padding + index // columns * step, size, size
            tiles[index + 1] = TileKind(
                tileset=checks.text("identifier", tileset["identifier"]),
                id=index,
                picture=Picture(file, area) if file else None,
                properties=said.get(index, {}),
            )
        return tiles


def layout(tileset: Json) -> tuple[int, int, int, int, int]:
    """A tileset's tile size, step and padding, and its columns and rows, part tiles included."""
    size = length("tileGridSize", tileset["tileGridSize"])
    spacing, padding = (whole(key, tileset.get(key, 0), low=0) for key in ("spacing", "padding"))
    columns, rows = (
        max(0, -((2 * padding - whole(key, tileset[key], low=0)) // (size + spacing)))
        for key in ("pxWid", "pxHei")
    )
    return size, size + spacing, padding, columns, rows


def _tile_properties(tileset: Json) -> dict[int, Json]:
    said: dict[int, Json] = {}
    for tag in tileset.get("enumTags") or ():
        name = checks.text("enumValueId", tag["enumValueId"])
        for index in tag["tileIds"]:  # LDtk capitalises names, and "solid" should find Solid
            said.setdefault(index, {}).update({name: True, name.lower(): True})
    for entry in tileset.get("customData") or ():
        try:
            parsed = json.loads(entry["data"])
        except ValueError:
            parsed = None
        fields = parsed if isinstance(parsed, dict) else {"data": entry["data"]}
        said.setdefault(entry["tileId"], {}).update(fields)
    return said


def whole(what: str, value: Any, *, low: int = -FARTHEST) -> int:
    """A whole number of pixels or cells."""
    return checks.whole(what, value, low=low, high=FARTHEST)


def length(what: str, value: Any) -> int:
    """The side of a tile."""
    return checks.whole(what, value, low=1, high=LARGEST_IMAGE)


def point(what: str, value: Any) -> Point:
    """Two numbers."""
    x, y = (
        checks.number(what, each, low=-FARTHEST, high=FARTHEST)
        for each in checks.point(what, value)
    )
    return x, y


def share(what: str, value: Any) -> float:
    """An opacity."""
    return min(max(checks.number(what, value), 0), 1)
