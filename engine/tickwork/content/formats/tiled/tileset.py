"""A tileset's tiles: cut from one image, or a collection of images."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tickwork.content.formats.model import MapObject, Picture, TileKind
from tickwork.content.formats.tiled.images import Images
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.properties import PropertyReader, class_of
from tickwork.content.formats.tiled.values import choice, number, whole
from tickwork.content.sheet import LONGEST
from tickwork.content.source import TILE_BYTES, Source
from tickwork.core.checks import Point

_ANCHORS = {
    f"{row}{column}" or "center": (x, y)
    for row, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for column, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}


@dataclass(frozen=True)
class Tileset:
    """Tiles by their own ids, at their own sizes."""

    tiles: dict[int, TileKind]
    anchor: Point | None
    """Of its tile objects; None leaves it to the map's orientation."""
    fills_cell: bool

    def in_cells(self, cell: Point) -> Iterator[TileKind]:
        """The tiles as a tile layer draws them."""
        for kind in self.tiles.values():
            if self.fills_cell and kind.picture and kind.picture.area:
                w, h = kind.picture.area[2:]
                x, y = cell[0] / w, cell[1] / h
                if kind.keeps_aspect:
                    x = y = min(x, y)
                offset = (
                    kind.offset[0] * x + (cell[0] - w * x) / 2,
                    kind.offset[1] * y - (cell[1] - h * y) / 2,
                )
                kind = replace(kind, size=(w * x, h * y), offset=offset)
            yield kind


def tileset(
    node: Node,
    name: str,
    file: Path,
    source: Source,
    images: Images,
    properties: PropertyReader,
    shapes: Callable[[list[Node]], tuple[MapObject, ...]],
) -> Tileset:
    """The tileset that a node in `file` describes. `shapes` reads collision shapes."""
    sheet, described = images.picture(node, file), _described(node)
    source.claim(size=len(described) * TILE_BYTES)
    pictures = dict(enumerate(_cut(node, sheet, source))) if sheet else {}
    for index, tile in described.items():
        with source.at(f"tile {index}"):
            if picture := images.picture(tile, file):
                pictures[index] = _part(tile, picture)
    shift = node.get("tileoffset") or {}
    offset = number(shift, "x", 0), number(shift, "y", 0)
    fit = choice(node, "fillmode", "stretch", "preserve-aspect-fit") != "stretch"
    tiles = {
        index: TileKind(tileset=name, id=index, picture=picture, offset=offset, keeps_aspect=fit)
        for index, picture in pictures.items()
    }
    for index, tile in described.items():
        with source.at(f"tile {index}"):
            frames = [
                (pictures.get(whole(frame, "tileid")), number(frame, "duration") / 1000)
                for frame in tile.get("animation") or ()
            ]
            if sum(min(max(seconds, 0), 600) for _, seconds in frames) > LONGEST:
                raise source.error(f"its animation lasts over the limit of {LONGEST:,} s")
            if not all(picture for picture, _ in frames):
                source.warn(f"an animation frame that the tileset {name!r} lacks")
            if index in tiles:  # a tileset keeps the notes on tiles that its image has lost
                tiles[index] = replace(
                    tiles[index],
                    frames=tuple((picture, seconds) for picture, seconds in frames if picture),
                    shapes=shapes((tile.get("objectgroup") or {}).get("objects", [])),
                    kind=(kind := class_of(tile)),
                    properties=properties.read(tile, file.parent, properties.defaults(kind)),
                )
    anchor = _ANCHORS.get(choice(node, "objectalignment", "unspecified", *_ANCHORS))
    return Tileset(tiles, anchor, choice(node, "tilerendersize", "tile", "grid") == "grid")


def _described(node: Node) -> dict[int, Node]:
    tiles = node.get("tiles") or {}
    if isinstance(tiles, list):
        return {whole(tile, "id", low=0): tile for tile in tiles}
    found = {int(index): tile for index, tile in tiles.items()}  # JSON before 1.2
    for key in ("properties", "propertytypes"):
        for index, value in (node.get(f"tile{key}") or {}).items():
            found.setdefault(int(index), {})[key] = value
    return found


def _cut(node: Node, sheet: Picture, source: Source) -> Iterator[Picture]:
    assert sheet.area is not None
    w, h = whole(node, "tilewidth", low=1), whole(node, "tileheight", low=1)
    margin, gap = whole(node, "margin", 0, low=0), whole(node, "spacing", 0, low=0)
    xs = range(margin, sheet.area[2] - w + 1, w + gap)
    ys = range(margin, sheet.area[3] - h + 1, h + gap)
    source.claim(size=len(xs) * len(ys) * TILE_BYTES)
    return (Picture(sheet.file, (x, y, w, h), sheet.key) for y in ys for x in xs)


def _part(tile: Node, picture: Picture) -> Picture:
    assert picture.area is not None
    w = whole(tile, "width", 0, low=0) or picture.area[2]
    h = whole(tile, "height", 0, low=0) or picture.area[3]
    return replace(picture, area=(whole(tile, "x", 0), whole(tile, "y", 0), w, h))
