"""Choosing the reader for a map file."""

from pathlib import Path

from tickwork.content.formats import ldtk, tiled
from tickwork.content.formats.model import MapFile
from tickwork.content.formats.source import Source


def read_map(path: Path) -> MapFile:
    """A Tiled map or an LDtk project, with all that it refers to."""
    source = Source()
    reader = ldtk.read if path.suffix.lower() == ".ldtk" else tiled.read
    return MapFile(tuple(reader(path, source)), tuple(source.files))
