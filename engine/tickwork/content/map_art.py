"""A map's tilesets and images as surfaces, with their asset names."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pygame

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.formats.model import (
    FLIP_X,
    FLIP_Y,
    TRANSPOSE,
    ImageLayer,
    Layer,
    Level,
    MapFile,
    ObjectLayer,
    Picture,
    TileKind,
    TileLayer,
    leaves,
)
from tickwork.content.sheet import Frames, Sheet, blank
from tickwork.content.source import LARGEST_UNPACKED
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue, NotFound, suggest
from tickwork.core.lattice import Lattice

ANIMATION = "tile"
"""The name of an animated tile's animation, in the sheet that a tile object's sprite has."""
_SCALED = " (scaled)"


class MapArt:
    """A loaded map. Its parts are named "MAP#PART", by what does not change as it is edited."""

    def __init__(self, name: str, file: MapFile, load: Callable[[Picture], pygame.Surface]) -> None:
        self.name, self.file = name, file
        self.layers: dict[str, Layer] = {}
        self._names: dict[int, str] = {}
        self._twins = Counter(level.name for level in file.levels)
        self.levels = {self.path(level): level for level in file.levels}
        self.homes: dict[int | str, str] = {}
        """The name of each object's level, by the object's id."""
        self._scaled: dict[int, TileLayer] = {}
        self._sheets: dict[str, Sheet] = {}
        self._repeats = Counter[str]()
        for path, level in self.levels.items():
            for layer in level.layers:
                # Even a project's only level is named, so that saves outlive a second one.
                self._enter(f"{path}/{layer.name}" if level.world else layer.name, layer)
                if isinstance(layer, ObjectLayer):
                    self.homes.update((thing.id, path) for thing in layer.objects)
        self._kinds = {f"{kind.tileset}/{kind.id}": kind for kind in _kinds(file)}
        pictures = (
            p for k in self._kinds.values() for p in (k.picture, *(p for p, _ in k.frames)) if p
        )
        distinct = {(picture.file, picture.key): picture for picture in pictures}
        self._images = {
            which: file.images.get(which) or load(picture) for which, picture in distinct.items()
        }

    def _enter(self, stem: str, layer: Layer) -> None:
        key = stem
        while key in self.layers:
            self._repeats[stem] += 1
            key = f"{stem} ({self._repeats[stem] + 1})"
        self.layers[key], self._names[id(layer)] = layer, f"{self.name}#{key}"

    def path(self, level: Level) -> str:
        """A level's name, after its world's where another world has one of that name."""
        return f"{level.world}/{level.name}" if self._twins[level.name] > 1 else level.name

    def level(self, name: str | None) -> Level:
        """A level by name; None is the first."""
        levels = self.levels
        if not levels:
            raise BadValue(f"{self.file.files[0]} has no levels")
        if name is not None and name not in levels:
            raise NotFound(f"the map {self.name!r} has no level {name!r}{suggest(name, levels)}")
        return self.file.levels[0] if name is None else levels[name]

    def layer_name(self, layer: Layer, *, scaled: bool) -> str:
        """What `Tilemap.source` calls a layer, at its own size or as its parallax scales it."""
        return self._names[id(layer)] + _SCALED * scaled

    def tile_layer(self, part: str) -> TileLayer:
        """The layer that `layer_name` named."""
        layer = self.layers.get(part) or self.layers.get(part.removesuffix(_SCALED))
        if not isinstance(layer, TileLayer):
            raise NotFound(
                f"the map {self.name!r} has no tile layer {part!r}{suggest(part, self.layers)}"
            )
        if part in self.layers or layer.scale is None:
            return layer
        if id(layer) not in self._scaled:
            self._scaled[id(layer)] = self._scale(layer, layer.scale)
        return self._scaled[id(layer)]

    def _scale(self, layer: TileLayer, scale: float) -> TileLayer:
        def sized(kind: TileKind) -> TileKind:
            width, height = self.size(kind.picture) if kind.picture else (1, 1)
            # Rounded up, since tiles that overlap a little look better than gaps.
            return replace(kind, size=(math.ceil(width * scale), math.ceil(height * scale)))

        strokes = None if layer.strokes is None else layer.strokes.copy()
        if strokes is not None:
            strokes["x"] *= scale
            strokes["y"] *= scale
        return replace(
            layer,
            lattice=Lattice.orthogonal(*(side * scale for side in layer.lattice.cell)),
            tiles={number: sized(kind) for number, kind in layer.tiles.items()},
            strokes=strokes,
        )

    def image_name(self, kind: TileKind, size: Point, *, transposed: bool = False) -> str:
        """What `Sprite.image` calls a piece of art at a size."""
        width, height = _whole(size)
        return f"{self.name}#{kind.tileset}/{kind.id} {width}x{height}" + "T" * transposed

    def sheet(self, part: str) -> Sheet:
        """The sheet that `image_name` named."""
        if part not in self._sheets:
            self._sheets[part] = self._cut(part)
        return self._sheets[part]

    def _cut(self, part: str) -> Sheet:
        match = re.fullmatch(r"(.*) ([1-9]\d{0,4})x([1-9]\d{0,4})(T?)", part, re.DOTALL)
        kind = self._kinds.get(match[1]) or self._cutting(match[1]) if match else None
        if not (match and kind and kind.picture):
            raise NotFound(f"the map {self.name!r} has no tile {part!r}")
        size, flips = (int(match[2]), int(match[3])), TRANSPOSE * bool(match[4])
        pictures = [picture for picture, _ in kind.frames] or [kind.picture]
        run = animation(kind)
        return Sheet(
            [self.surface(each, size, flips) for each in pictures], {ANIMATION: run} if run else {}
        )

    def _cutting(self, name: str) -> TileKind | None:
        """Art that `TileKind.of` named, and that a save still has though the map no longer does."""
        if match := re.fullmatch(r"(.*)@((?:\d{1,5},){3}(?:(?:\d{1,5},){4})?\d{1,5})/0", name):
            left, top, width, height, *borders = map(int, match[2].split(","))
            area = left, top, width, height
            for kind in self._kinds.values():
                if kind.picture and match[1] in (kind.tileset, kind.picture.tileset):
                    return TileKind.of(replace(kind.picture, area=area, borders=tuple(borders)))
        return None

    def size(self, picture: Picture) -> tuple[int, int]:
        """A picture's own width and height."""
        return picture.area[2:] if picture.area else self._images[picture.file, picture.key].size

    def surface(
        self, picture: Picture, size: Point | None = None, flips: int = 0
    ) -> pygame.Surface:
        """A picture, stretched and flipped. What lies outside its file is transparent."""
        image = blank(_whole(self.size(picture)))
        corner = (-picture.area[0], -picture.area[1]) if picture.area else (0, 0)
        whole = self._images[picture.file, picture.key]
        image.blit(whole, corner, special_flags=pygame.BLEND_RGBA_MAX)
        if size and (_whole(size) != image.get_size() or any(picture.shift)):
            image = _stretched(image, _whole(size), picture)
        if flips & TRANSPOSE:
            image = pygame.transform.flip(pygame.transform.rotate(image, -90), True, False)
        return pygame.transform.flip(image, bool(flips & FLIP_X), bool(flips & FLIP_Y))


def animation(kind: TileKind) -> Frames | None:
    """A tile's animation, over its own frames."""
    seconds = [min(max(seconds, 0.001), 600) for _, seconds in kind.frames]
    stop = next((at for at, (_, seconds) in enumerate(kind.frames) if seconds <= 0), None)
    if stop is not None:
        seconds = [*seconds[:stop], seconds[max(stop - 1, 0)]]
    return Frames(range(len(seconds)), seconds=seconds, loop=stop is None) if seconds else None


def _whole(size: Point) -> tuple[int, int]:
    sides = [max(1, int(checks.number("a tile's size", side) + 0.5)) for side in size]
    width, height = checks.size("a tile's size", sides, high=LARGEST_IMAGE)
    if 4 * width * height > LARGEST_UNPACKED:
        raise BadValue(f"a {width}x{height} tile is over the limit of {LARGEST_UNPACKED >> 20} MiB")
    return width, height


def _stretched(image: pygame.Surface, size: tuple[int, int], picture: Picture) -> pygame.Surface:
    if not (borders := picture.borders):
        return pygame.transform.scale(image, size)  # without smoothing, as the editors show it
    picks = []
    axes = zip(image.size, size, borders[:2], borders[2:], picture.shift, strict=True)
    for own, wanted, near, far, shift in axes:
        at = np.arange(wanted)
        middle = near + (at - near - shift) % max(own - near - far, 1)
        pick = np.select([at < near, at >= wanted - far], [at, at + own - wanted], middle)
        picks.append(pick.clip(0, own - 1))
    grown = blank(size)
    pygame.surfarray.pixels2d(grown)[...] = pygame.surfarray.pixels2d(image)[np.ix_(*picks)]
    return grown


def _kinds(file: MapFile) -> Iterator[TileKind]:
    seen = set()
    owners = [level.properties for level in file.levels]
    for layer in (layer for level in file.levels for layer in level.layers):
        if isinstance(layer, TileLayer) and id(layer.tiles) not in seen:
            seen.add(id(layer.tiles))  # the layers of a map usually share theirs
            yield from layer.tiles.values()
        elif isinstance(layer, ImageLayer) and layer.art:
            yield layer.art
        elif isinstance(layer, ObjectLayer):
            yield from (thing.tile for thing in layer.objects if thing.tile)
            owners += (thing.properties for thing in layer.objects)
    yield from (TileKind.of(value) for value in leaves(owners) if isinstance(value, Picture))
