"""A project's worlds and their levels."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from tickwork.content.formats.ldtk.fields import colour, fields
from tickwork.content.formats.ldtk.layers import layers
from tickwork.content.formats.ldtk.project import Json, Project, point, whole
from tickwork.content.formats.model import ImageLayer, Layer, Level, Picture, TileKind
from tickwork.content.source import MOST_LAYERS, MOST_LEVELS, Source
from tickwork.core import checks
from tickwork.core.checks import Point

_LARGEST_PART = 2048
"""Pixels along a side of one sprite of a repeated background."""


def read(path: Path, source: Source) -> list[Level]:
    """Every level of every world."""
    with source.reading(path) as content:
        data = source.json(content)
        if not isinstance(data, dict) or "defs" not in data:
            raise source.error("it is not an LDtk project")
        project = Project(path, data, source)
        worlds = data.get("worlds") or [data]
        if sum(len(world["levels"]) for world in worlds) > MOST_LEVELS:
            raise source.error(f"it has over the limit of {MOST_LEVELS:,} levels")
        return [level for world in worlds for level in _world(project, world)]


def _world(project: Project, world: Json) -> Iterator[Level]:
    name = checks.text("a world's name", world.get("identifier", "World"))
    along, names = 0.0, set()
    for data in world["levels"]:
        with project.source.at(f"level {data['identifier']!r}"):
            level = replace(_stored(project, data), world=name)
            if level.name in names:
                raise project.source.error("another level of its world has that name")
        names.add(level.name)
        # A linear layout stores no places, so its levels are laid edge to edge.
        if world.get("worldLayout") == "LinearHorizontal":
            level, along = replace(level, place=(along, 0)), along + level.area[2]
        elif world.get("worldLayout") == "LinearVertical":
            level, along = replace(level, place=(0, along)), along + level.area[3]
        yield level


def _stored(project: Project, data: Json) -> Level:
    if data.get("layerInstances") is not None:
        return _level(project, data)
    if not data.get("externalRelPath"):
        raise project.source.error("it has neither layers nor a file of its own")
    with project.source.reading(project.file(data["externalRelPath"])) as content:
        project.source.claim(size=len(content))
        return _level(project, data | project.source.json(content))


def _level(project: Project, data: Json) -> Level:
    width, height = (whole(key, data[key], low=1) for key in ("pxWid", "pxHei"))
    if len(data["layerInstances"]) > MOST_LAYERS:
        raise project.source.error(f"it has over the limit of {MOST_LAYERS:,} layers")
    with project.source.at("its background"):
        found: list[Layer] = list(_background(project, data, (width, height)))
    for layer in data["layerInstances"][::-1]:
        with project.source.at(f"layer {layer['__identifier']!r}"):
            found += layers(project, layer)
    background = data.get("__bgColor") or data.get("bgColor")
    return Level(
        name=checks.text("identifier", data["identifier"]),
        area=(0, 0, width, height),
        place=point("its place", (data.get("worldX", 0), data.get("worldY", 0))),
        depth=whole("worldDepth", data.get("worldDepth") or 0),
        background=colour(background) if background else None,
        parallax_origin=(width / 2, height / 2),
        layers=tuple(found),
        properties=fields(project, data, project.grid),
    )


def _background(project: Project, data: Json, extent: tuple[int, int]) -> Iterator[ImageLayer]:
    if not data.get("bgRelPath"):
        return
    file, where = project.file(data["bgRelPath"]), data.get("__bgPos")
    picture, size, offset = Picture(file), None, (0.0, 0.0)
    if where:
        left, top, width, height = checks.area("cropRect", where["cropRect"])
        scale, offset = point("scale", where["scale"]), point("topLeftPx", where["topLeftPx"])
        left, top = point("cropRect", (left, top))
        area = round(left), round(top), max(1, round(width)), max(1, round(height))
        picture, size = Picture(file, area), (width * scale[0], height * scale[1])
    parts: Iterable[tuple[Point, Picture, Point | None]] = [(offset, picture, size)]
    if where and data.get("bgPos") == "Repeat":
        parts = _repeated(picture, offset, extent, project.source)
    owner = f"background {data.get('uid', data['identifier'])}"
    for offset, picture, size in parts:
        art = TileKind(tileset=owner, id=0, picture=picture, size=size)
        yield ImageLayer(name="(background)", offset=offset, art=art, backdrop=True)


def _repeated(
    picture: Picture, start: Point, extent: tuple[int, int], source: Source
) -> Iterator[tuple[Point, Picture, Point]]:
    """The place, picture and size of each part of a pattern that has one copy at `start`."""
    assert picture.area is not None
    own, (width, height) = picture.area[2:], extent
    # Each part is a whole number of copies, so that parts of one size share an image.
    across, down = (max(_LARGEST_PART // side, 1) * side for side in own)
    lefts, tops = range(0, width, across), range(0, height, down)
    if len(lefts) * len(tops) > MOST_LAYERS:
        raise source.error(f"it repeats over {width:,}x{height:,} pixels, which is too large")
    shift = round(start[0]) - picture.area[0], round(start[1]) - picture.area[1]
    picture = Picture(picture.file, borders=(0, 0, 0, 0), shift=shift)
    for y, x in product(tops, lefts):
        yield (x, y), picture, (min(across, width - x), min(down, height - y))
