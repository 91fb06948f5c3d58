"""Choosing the reader for a map file."""

from contextlib import suppress
from pathlib import Path

from tickwork.content.file_kinds import kind_of
from tickwork.content.formats import ldtk, tiled
from tickwork.content.formats.model import MapFile
from tickwork.content.source import BadFile, Source


def read_map(path: Path) -> MapFile:
    """A Tiled map or an LDtk project, with all that it refers to."""
    source, reader = Source(), tiled.read
    with suppress(BadFile):  # Tiled's reader goes by the content, and says what is wrong with it
        if path.suffix.lower() == ".ldtkl" or kind_of(path) == "ldtk":
            reader = ldtk.read
    return MapFile(tuple(reader(path, source)), source.files, source.images)
