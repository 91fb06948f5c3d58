"""Tiled's .world files, which list maps or find them by a pattern."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tickwork.content.file_kinds import kind_of
from tickwork.content.formats.model import WorldFile, WorldMap
from tickwork.content.formats.tiled.level import area_of
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.values import number, words
from tickwork.content.source import Source
from tickwork.core.checks import Point


def read_world(path: Path) -> WorldFile:
    """Where each map lies. Its size is its own, since the one in a world may be out of date."""
    source, maps = Source(), dict[str, WorldMap]()
    with source.reading(path) as data:
        node = source.json(data)
        if not isinstance(node, dict):
            raise source.error("it is not a Tiled world")
        places: dict[Path, Point] = {}
        for file, place in [*_listed(node, source), *_matched(node, path.parent, source)]:
            places.setdefault(file, place)
        if not places:
            raise source.error("it lists no map, and no map in its folder fits a pattern")
        for file, place in places.items():
            key = Path(os.path.relpath(file, path.parent)).with_suffix("").as_posix()
            key = unicodedata.normalize("NFC", key)
            if key in maps or not {"#", ":"}.isdisjoint(key):
                cause = "two maps of that name" if key in maps else "a # or : in that name"
                raise source.error(f"rename {key!r}: a world cannot have {cause}")
            with source.apart():
                left, top, width, height = area_of(file, source)
            maps[key] = WorldMap(file=file, key=key, area=(left, top, width, height), place=place)
    stems = {key: key.rpartition("/")[2] for key in maps}
    twins = Counter(stems.values())
    levels = {key if twins[stem] > 1 else stem: maps[key] for key, stem in stems.items()}
    folder = [path.parent] * bool(node.get("patterns"))  # so that a new map is noticed
    return WorldFile(levels, (*source.files, *folder))


def _listed(node: Node, source: Source) -> Iterator[tuple[Path, Point]]:
    for count, entry in enumerate(node.get("maps") or (), 1):
        with source.at(f"map {count}"):
            if not (name := words(entry, "fileName")):
                raise source.error("it has no 'fileName'")
            found = source.refer(name), (number(entry, "x", 0), number(entry, "y", 0))
        yield found


def _matched(node: Node, folder: Path, source: Source) -> list[tuple[Path, Point]]:
    found = []
    for count, pattern in enumerate(node.get("patterns") or (), 1):
        with source.at(f"pattern {count}"):
            try:
                regexp = re.compile(pattern["regexp"])
            except re.error as error:
                raise source.error(f"its regexp cannot be read: {error}") from None
            if regexp.groups != 2:
                raise source.error(f"its regexp needs 2 groups, for x and y, not {regexp.groups}")
            (step_x, left), (step_y, top) = (
                (number(pattern, f"multiplier{axis}", 1), number(pattern, f"offset{axis}", 0))
                for axis in "XY"
            )
            for name in sorted(os.listdir(folder)):
                match = regexp.search(unicodedata.normalize("NFC", name))
                # A pattern also fits a backup, such as "a.tmx~", and macOS's "._a.tmx".
                if match and not name.startswith(".") and kind_of(folder / name) == "tiled":
                    column, row = (int(group or 0) for group in match.groups())
                    found.append((source.refer(name), (column * step_x + left, row * step_y + top)))
    return found
