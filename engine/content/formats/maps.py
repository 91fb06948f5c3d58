"""Choosing the reader for a map file."""

from pathlib import Path

from tickwork.content.formats import ldtk, tiled
from tickwork.content.formats.model import MapFile
from tickwork.content.formats.source import Source


def read_map(path: Path) -> MapFile:
    """A Tiled map or an LDtk project, with all that it refers to."""
    source = Source()
    reader = ldtk.read if _is_ldtk(path) else tiled.read
    return MapFile(tuple(reader(path, source)), tuple(source.files))


def _is_ldtk(path: Path) -> bool:
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in (".ldtk", ".ldtkl")
    source = Source()
    with source.reading(path) as content:  # LDtk can save its projects as .json too
        text = source.text(content)
    return '"jsonVersion"' in text and '"defs"' in text
