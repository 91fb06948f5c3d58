"""From the bytes of an Aseprite file to a `Document`."""

import math
from collections import Counter

import numpy as np

from tickwork.content.formats.aseprite.blend import MODES
from tickwork.content.formats.aseprite.cursor import Cursor
from tickwork.content.formats.aseprite.document import (
    Cel,
    Document,
    Frame,
    Grid,
    Layer,
    Stored,
    Tileset,
)
from tickwork.content.formats.sheet_file import USUAL_SECONDS
from tickwork.content.formats.tags import DIRECTIONS, Tag
from tickwork.content.slices import KEY_BYTES, slice_key
from tickwork.content.source import DEEPEST, Source

MOST_CHUNKS = 1 << 20
"""Cels, layers and other records in one file."""

_FILE_MARK, _FRAME_MARK = b"\xe0\xa5", 0xF1FA
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_IMAGE, _GROUP, _TILEMAP = range(3)
_RAW, _LINKED, _COMPRESSED, _TILES = range(4)
_EXTERNAL, _EMBEDDED, _ZERO_IS_EMPTY = 1, 2, 4
_ICC = 2
_HAS_TEXT, _HAS_CENTRE, _HAS_PIVOT = 1, 1, 2


def parse(data: bytes, source: Source) -> Document:
    """The pictures, their timing, the slices and the cels' user data."""
    if data[4:6] != _FILE_MARK:
        raise source.error("it does not start as an Aseprite file does")
    file = Cursor(data, source)
    with source.at("header"):
        count, width, height, bits, flags, speed, transparent, across, down = file.numbers(
            "6x 4H I H 8x B 5x 2B 92x"
        )
        if bits not in (8, 16, 32):
            raise source.error(f"it has {bits} bits in a pixel, not 8, 16 or 32")
        if not count:
            raise source.error("it has no frames")
    document = Document(width, height, bits // 8, transparent, bool(flags & 1), bool(flags & 2))
    if across and down:
        document.pixel = across // math.gcd(across, down), down // math.gcd(across, down)
    parser = _Parser(document, source)
    for number in range(count):
        with source.at(f"frame {number}"):
            parser.frame(file.block(), speed)
    return document


class _Parser:
    def __init__(self, document: Document, source: Source) -> None:
        self.document, self.source = document, source
        self.palette = np.zeros((256, 4), np.uint8)
        self.new_palette = False
        self.groups: list[Layer] = []
        self.children: Counter[tuple[int, ...]] = Counter()
        self.chunks = 0

    def frame(self, data: Cursor, speed: int) -> None:
        mark, old_count, milliseconds, count = data.numbers("3H 2x I")
        if mark != _FRAME_MARK:
            raise self.source.error("it does not start as a frame does")
        self.chunks += count or old_count
        if self.chunks > MOST_CHUNKS:
            raise self.source.error(f"it has over the limit of {MOST_CHUNKS:,} chunks")
        frame = Frame((milliseconds or speed) / 1000 or USUAL_SECONDS, self.palette)
        self.document.frames.append(frame)
        cel = None  # its layer, while the last chunk is a cel's: user data belongs to that
        for _ in range(count or old_count):
            chunk = data.block()
            (kind,) = chunk.numbers("H")
            if kind not in (0x2006, 0x2020):
                cel = None
            match kind:
                case 0x0004 | 0x0011 if not self.new_palette:
                    self._old_palette(chunk, six_bits=kind == 0x0011)
                case 0x2004:
                    self._layer(chunk)
                case 0x2005:
                    cel = self._cel(chunk, frame)
                case 0x2007 if chunk.numbers("H 14x")[0] == _ICC:
                    self.document.profile = chunk.take(*chunk.numbers("I"))
                case 0x2018:
                    self._tags(chunk)
                case 0x2019:
                    self._palette(chunk)
                case 0x2020 if cel is not None and chunk.numbers("I")[0] & _HAS_TEXT:
                    frame.texts[cel] = chunk.text()
                case 0x2022:
                    self._slice(chunk)
                case 0x2023:
                    self._tileset(chunk)
        frame.palette = self.palette

    def _old_palette(self, data: Cursor, *, six_bits: bool) -> None:
        self.palette = self.palette.copy()
        start = 0
        for _ in range(*data.numbers("H")):
            skip, count = data.numbers("2B")
            start, count = start + skip, count or 256
            if start + count > 256:
                raise self.source.error("its old-style palette has over 256 colours")
            colours = np.frombuffer(data.take(3 * count), np.uint8).reshape(count, 3)
            entries = self.palette[start : start + count]
            entries[:, :3] = colours << 2 | colours >> 4 if six_bits else colours
            entries[:, 3] = 255
            start += count

    def _palette(self, data: Cursor) -> None:
        self.palette, self.new_palette = self.palette.copy(), True
        first, last = data.numbers("4x 2I 8x")
        for index in range(first, min(last + 1, 256)):  # a pixel can name no more
            flags, *colour = data.numbers("H 4B")
            self.palette[index] = colour
            if flags & 1:
                data.text()

    def _layer(self, data: Cursor) -> None:
        document, source = self.document, self.source
        flags, kind, level, mode, opacity = data.numbers("3H 4x H B 3x")
        name = data.text()
        with source.at(f"layer {name!r}"):
            if level > len(self.groups):
                raise source.error("it is inside a group that is not there")
            if level > DEEPEST:
                raise source.error(f"it nests more than {DEEPEST} deep")
            del self.groups[level:]
            shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE
            shown = shown and all(group.shown for group in self.groups[-1:])
            background = bool(flags & _BACKGROUND)
            if background or (kind == _GROUP and not document.separate_groups):
                mode, opacity = 0, 255
            if shown and kind not in (_IMAGE, _GROUP, _TILEMAP):
                source.warn(f"a layer of type {kind}")
                shown = False
            if shown and mode >= len(MODES):
                source.warn(f"blend mode {mode}")
                mode = 0
            around = self.groups[-1].path if level else ()
            layer = Layer(
                name=name,
                path=(*around, len(document.layers)),
                place=self.children[around],
                group=kind == _GROUP,
                shown=shown,
                background=background,
                mode=mode,
                opacity=opacity if document.layer_opacity else 255,
                tileset=data.numbers("I")[0] if kind == _TILEMAP else None,
            )
        document.layers.append(layer)
        self.children[around] += 1
        if layer.group:
            self.groups.append(layer)

    def _cel(self, data: Cursor, frame: Frame) -> int:
        """Returns its layer's number."""
        number, x, y, opacity, kind, z = data.numbers("H 2h B H h 5x")
        if number >= len(self.document.layers) or self.document.layers[number].group:
            raise self.source.error(f"a cel is on layer {number}, which is a group or not there")
        layer = self.document.layers[number]
        content = None
        with self.source.at(f"layer {layer.name!r}"):
            if kind == _LINKED:
                content = self._link(data, frame, number)
            elif layer.shown:
                content = self._content(data, kind, layer)
        if content is not None:
            frame.cels[number] = Cel(layer, x, y, opacity, z, content)
        return number

    def _link(self, data: Cursor, frame: Frame, layer: int) -> Stored | Grid | None:
        """A linked cel has another's user data, as well as its pixels."""
        (number,) = data.numbers("H")
        if number >= len(self.document.frames) - 1:
            if not self.document.layers[layer].shown:
                return None
            raise self.source.error(f"its cel links to frame {number}, not to an earlier one")
        other = self.document.frames[number]
        if layer in other.texts:
            frame.texts[layer] = other.texts[layer]
        return other.cels[layer].content if layer in other.cels else None

    def _content(self, data: Cursor, kind: int, layer: Layer) -> Stored | Grid | None:
        if kind in (_RAW, _COMPRESSED):
            width, height = data.numbers("2H")
            size = width * height * self.document.depth
            if not size:
                return None
            pixels = data.take(size) if kind == _RAW else self.source.inflate(data.rest(), size)
            return np.frombuffer(pixels, np.uint8).reshape(height, width, -1)
        if kind == _TILES:
            return self._grid(data, layer)
        self.source.warn(f"a cel of type {kind}")
        return None

    def _grid(self, data: Cursor, layer: Layer) -> Grid | None:
        columns, rows, bits, *masks = data.numbers("3H 4I 10x")
        if layer.tileset is None or layer.tileset not in self.document.tilesets:
            raise self.source.error("it has tiles, but its tileset is not there")
        if bits not in (8, 16, 32):
            raise self.source.error(f"it has {bits} bits in a tile, not 8, 16 or 32")
        tileset = self.document.tilesets[layer.tileset]
        if tileset is None:
            self.source.warn("a tileset that is kept in another file")
        if tileset is None or not columns * rows:
            return None
        self.source.claim(cells=columns * rows)
        packed = self.source.inflate(data.rest(), columns * rows * bits // 8)
        cells = np.frombuffer(packed, f"<u{bits // 8}").astype(np.uint32, copy=False)
        return Grid(cells.reshape(rows, columns), tileset, *masks)

    def _tileset(self, data: Cursor) -> None:
        number, flags, count, width, height = data.numbers("3I 2H 16x")
        with self.source.at(f"tileset {data.text()!r}"):
            if not width * height:
                raise self.source.error(f"its tiles are {width}x{height}")
            if flags & _EXTERNAL:
                data.take(8)
            self.document.tilesets[number] = None
            if flags & _EMBEDDED:
                depth = self.document.depth
                packed = data.take(*data.numbers("I"))
                pixels = self.source.inflate(packed, count * height * width * depth)
                tiles = np.frombuffer(pixels, np.uint8).reshape(count, height, width, depth)
                self.document.tilesets[number] = Tileset(tiles, int(bool(flags & _ZERO_IS_EMPTY)))

    def _slice(self, data: Cursor) -> None:
        count, flags = data.numbers("2I 4x")
        name, keys = data.text(), []
        with self.source.at(f"slice {name!r}"):
            for _ in range(count):
                self.source.claim(size=KEY_BYTES)
                frame, x, y, w, h = data.numbers("I 4i")
                centre = data.numbers("4i") if flags & _HAS_CENTRE else None
                pivot = data.numbers("2i") if flags & _HAS_PIVOT else None
                keys.append(slice_key(frame, (x, y, w, h), centre, pivot))
        self.document.slices.append((name, keys))

    def _tags(self, data: Cursor) -> None:
        for _ in range(*data.numbers("H 8x")):
            first, last, way, repeats = data.numbers("2H B H 10x")
            direction = DIRECTIONS[way] if way < len(DIRECTIONS) else str(way)
            self.document.tags.append(Tag(data.text(), first, last, direction, repeats))
