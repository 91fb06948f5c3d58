"""Tiled's objects, with their templates and tilesets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tickwork.content.formats.model import MapObject, TileKind
from tickwork.content.formats.tiled import values
from tickwork.content.formats.tiled.cells import DIAGONAL, GID, HEXAGONAL, MIRRORED_X, MIRRORED_Y
from tickwork.content.formats.tiled.images import Images
from tickwork.content.formats.tiled.markup import Node, document
from tickwork.content.formats.tiled.properties import PROPERTY_BYTES, PropertyReader, class_of
from tickwork.content.formats.tiled.tileset import Tileset, tileset
from tickwork.content.formats.tiled.values import flag, number, whole, words
from tickwork.content.source import OBJECT_BYTES, Source

Numbering = Sequence[tuple[int, Tileset]]
"""The tilesets of one file, each with its first gid, in rising order."""

_SHAPES = ("polygon", "polyline", "text", "ellipse", "capsule", "point")
_HEIGHTS = {"top": 0.0, "center": 0.5, "bottom": 1.0}


class Objects:
    """Reads one map's objects and tilesets. Each file that they refer to is read once."""

    def __init__(
        self, source: Source, images: Images, properties: PropertyReader, orientation: str
    ) -> None:
        self._properties = properties
        self._source, self._images, self._orientation = source, images, orientation
        self._tilesets: dict[Path, Tileset] = {}
        self._templates: dict[Path, MapObject] = {}
        self._names: dict[str, int] = {}

    def numbering(self, nodes: Sequence[Node], file: Path) -> Numbering:
        """The tilesets that `file` holds or refers to."""
        found = []
        for node in nodes:
            with self._source.at(f"tileset {node.get('source') or node.get('name', '')!r}"):
                found.append((whole(node, "firstgid", 1, low=1), self._tileset(node, file)))
        return sorted(found, key=lambda pair: pair[0])

    def read_all(
        self, nodes: Sequence[Node], file: Path, numbering: Numbering = ()
    ) -> tuple[MapObject, ...]:
        """Some objects of `file`."""
        self._source.claim(size=len(nodes) * OBJECT_BYTES)
        return tuple(self._read(node, file, numbering) for node in nodes)

    def _read(self, node: Node, file: Path, numbering: Numbering) -> MapObject:
        """An object: its template, if it has one, under whatever it sets itself."""
        with self._source.at(f"object {node.get('id', '')}".strip()):
            name = words(node, "template")
            base = self._template(name) if name else MapObject(id=0)
            kind, form = class_of(node) or base.kind, self._form(node, numbering)
            inherited = self._inherited(kind, form.get("tile", base.tile), base)
            thing = replace(
                base,
                id=whole(node, "id", 0),
                name=words(node, "name", base.name),
                kind=kind,
                x=number(node, "x", 0),
                y=number(node, "y", 0),
                width=number(node, "width", base.width),
                height=number(node, "height", base.height),
                angle=number(node, "rotation", base.angle),
                alpha=values.opacity(node) if "opacity" in node else base.alpha,
                visible=flag(node, "visible", base.visible),
                properties=self._properties.read(node, file.parent, inherited),
                **form,
            )
            self._source.claim(size=len(thing.points) * PROPERTY_BYTES)
        if thing.tile and thing.tile.picture and thing.tile.picture.area:
            w, h = thing.tile.picture.area[2:]
            if not (thing.width and thing.height):
                return replace(thing, width=thing.width or w, height=thing.height or h)
        return thing

    def _inherited(self, kind: str, tile: TileKind | None, template: MapObject) -> dict[str, Any]:
        """Its class's defaults, then what its tile sets, and then what its template sets."""
        found = dict(self._properties.defaults(kind))
        holders: list[TileKind | MapObject | None] = [tile, template]
        for holder in filter(None, holders):
            usual = self._properties.defaults(holder.kind)
            for name, value in holder.properties.items():
                if name not in usual or value != usual[name] or name not in found:
                    found[name] = value
        return found

    def _form(self, node: Node, numbering: Numbering) -> dict[str, Any]:
        if gid := whole(node, "gid", 0):
            first, tiles = owner(gid & GID, numbering)
            if (kind := tiles.tiles.get((gid & GID) - first)) is None:
                self._source.warn("a tile that its tileset lacks")
            hexagonal = self._orientation == "hexagonal"
            return {
                "shape": "tile",
                "transposed": bool(gid & DIAGONAL) and not hexagonal,
                "turn": (60 * bool(gid & DIAGONAL) + 120 * bool(gid & HEXAGONAL)) * hexagonal,
                "tile": kind,
                "anchor": tiles.anchor or (0.5 if self._orientation == "isometric" else 0, 1),
                "flip_x": bool(gid & MIRRORED_X),
                "flip_y": bool(gid & MIRRORED_Y),
            }
        match next((shape for shape in _SHAPES if node.get(shape)), None):
            case None:
                return {}
            case "polygon" | "polyline" as shape:
                points = tuple((number(p, "x"), number(p, "y")) for p in node[shape])
                return {"shape": shape, "points": points}
            case "text":
                return {"shape": "text", "text": self._text(node["text"])}
            case shape:
                return {"shape": shape, "points": ()}

    def _text(self, node: Node) -> dict[str, Any]:
        align = values.choice(node, "halign", "left", "center", "right", "justify")
        for style in ("underline", "strikeout"):
            if flag(node, style):
                self._source.warn(f"a text's {style}")
        if align == "justify" and flag(node, "wrap"):
            self._source.warn("a text's justification")
        return {
            "text": words(node, "text"),
            "size": whole(node, "pixelsize", 16, low=1),
            "colour": values.colour(node, "color") or (0, 0, 0, 255),
            "align": {"center": "centre", "justify": "left"}.get(align, align),
            "height": _HEIGHTS[values.choice(node, "valign", *_HEIGHTS)],
            "font": words(node, "fontfamily"),
            **{key: flag(node, key) for key in ("wrap", "bold", "italic")},
        }

    def _template(self, name: str) -> MapObject:
        if (file := self._source.refer(name)) not in self._templates:
            with self._source.reading(file) as data:
                node = document(data, "template", self._source)
                numbering = self.numbering([node["tileset"]] if "tileset" in node else [], file)
                self._templates[file] = self._read(node["object"], file, numbering)
        return self._templates[file]

    def _tileset(self, node: Node, file: Path) -> Tileset:
        if not (name := words(node, "source")):
            return self._made(node, file)
        if (file := self._source.refer(name)) not in self._tilesets:
            with self._source.reading(file) as data:
                self._tilesets[file] = self._made(document(data, "tileset", self._source), file)
        return self._tilesets[file]

    def _made(self, node: Node, file: Path) -> Tileset:
        name = words(node, "name", file.stem)
        self._names[name] = count = self._names.get(name, 0) + 1
        name += f" ({count})" * (count > 1)  # art goes by this name, and Tiled allows twins
        shapes = partial(self.read_all, file=file)
        return tileset(node, name, file, self._source, self._images, self._properties, shapes)


def owner(gid: int, numbering: Numbering) -> tuple[int, Tileset]:
    """The tileset that a gid without flags belongs to, with its first gid."""
    for first, tiles in reversed(numbering):
        if first <= gid:
            return first, tiles
    raise ValueError(f"no tileset has tile {gid}")
