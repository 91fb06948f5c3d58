"""Tiled's objects, with their templates and tilesets."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tickwork.content.formats.model import MapObject
from tickwork.content.formats.tiled import values
from tickwork.content.formats.tiled.cells import DIAGONAL, GID, HEXAGONAL, MIRRORED_X, MIRRORED_Y
from tickwork.content.formats.tiled.images import Images
from tickwork.content.formats.tiled.markup import Node, document
from tickwork.content.formats.tiled.tileset import Tileset, tileset
from tickwork.content.formats.tiled.values import flag, number, whole, words
from tickwork.content.source import Source

Numbering = Sequence[tuple[int, Tileset]]
"""The tilesets of one file, each with its first gid, in rising order."""

_SHAPES = ("polygon", "polyline", "text", "ellipse", "capsule", "point")
_TEXT_STYLES = ("bold", "italic", "underline", "strikeout")


class Objects:
    """Reads one map's objects and tilesets. Each file that they refer to is read once."""

    def __init__(self, source: Source, images: Images, orientation: str) -> None:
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

    def read(self, node: Node, file: Path, numbering: Numbering = ()) -> MapObject:
        """An object: its template, if it has one, under whatever it sets itself."""
        with self._source.at(f"object {node.get('id', '')}".strip()):
            name = words(node, "template")
            base = self._template(name) if name else MapObject(id=0)
            own = values.properties(node, file.parent, self._source)
            thing = replace(
                base,
                id=whole(node, "id", 0),
                name=words(node, "name", base.name),
                kind=words(node, "type") or words(node, "class", base.kind),
                x=number(node, "x", 0),
                y=number(node, "y", 0),
                width=number(node, "width", base.width),
                height=number(node, "height", base.height),
                angle=number(node, "rotation", base.angle),
                alpha=values.opacity(node) if "opacity" in node else base.alpha,
                visible=flag(node, "visible", base.visible),
                properties={**base.properties, **own},
                **self._form(node, numbering),
            )
        if thing.tile and thing.tile.picture and thing.tile.picture.area:
            w, h = thing.tile.picture.area[2:]
            if not (thing.width and thing.height):
                return replace(thing, width=thing.width or w, height=thing.height or h)
        return thing

    def _form(self, node: Node, numbering: Numbering) -> dict[str, Any]:
        if gid := whole(node, "gid", 0):
            first, tiles = owner(gid & GID, numbering)
            if (kind := tiles.tiles.get((gid & GID) - first)) is None:
                self._source.warn("a tile that its tileset lacks")
            hexagonal = self._orientation == "hexagonal"
            if hexagonal and gid & (DIAGONAL | HEXAGONAL):
                self._source.warn("a hexagonal turn of a tile object")
            return {
                "shape": "tile",
                "transposed": bool(gid & DIAGONAL) and not hexagonal,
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
        lost = [f"{style} text" for style in _TEXT_STYLES if flag(node, style)]
        lost += ["justified text"] * (align == "justify")
        lost += ["text's vertical alignment"] * (words(node, "valign", "top") != "top")
        family = words(node, "fontfamily", "sans-serif")
        if family.lower() not in ("sans-serif", "sans serif"):
            lost.append(f"the font {family!r}")
        for feature in lost:
            self._source.warn(feature)
        return {
            "text": words(node, "text"),
            "size": whole(node, "pixelsize", 16, low=1),
            "colour": values.colour(node, "color") or (0, 0, 0, 255),
            "align": {"center": "centre", "justify": "left"}.get(align, align),
            "wrap": flag(node, "wrap"),
        }

    def _template(self, name: str) -> MapObject:
        if (file := self._source.refer(name)) not in self._templates:
            with self._source.reading(file) as data:
                node = document(data, "template", self._source)
                numbering = self.numbering([node["tileset"]] if "tileset" in node else [], file)
                self._templates[file] = self.read(node["object"], file, numbering)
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
        return tileset(
            node, name, file, self._source, self._images, lambda shape: self.read(shape, file)
        )


def owner(gid: int, numbering: Numbering) -> tuple[int, Tileset]:
    """The tileset that a gid without flags belongs to, with its first gid."""
    for first, tiles in reversed(numbering):
        if first <= gid:
            return first, tiles
    raise ValueError(f"no tileset has tile {gid}")
