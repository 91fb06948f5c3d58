"""One picture from any file that has one."""

from pathlib import Path

import pygame

from tickwork.components.values.colour import RGB
from tickwork.content.file_kinds import by_suffix
from tickwork.content.images import read_image
from tickwork.content.source import Source


def read_picture(
    path: Path, source: Source, embedded: bytes | None = None, key: RGB | None = None
) -> pygame.Surface:
    """An image, or the first frame of an Aseprite file. `key` is a colour to make transparent."""
    profiles = source.profiles
    stored = picture = _read(path, source, embedded)
    if key:
        if source.profiles > profiles:  # the key names a value in the file, which may have changed
            stored = _read(path, Source(raw_colours=True), embedded)
        keyed = (pygame.surfarray.pixels3d(stored) == key).all(axis=2)
        pygame.surfarray.pixels_alpha(picture)[keyed] = 0
    return picture


def _read(path: Path, source: Source, embedded: bytes | None) -> pygame.Surface:
    if by_suffix(path) != "aseprite":
        return read_image(path, source, embedded)
    from tickwork.content.formats import aseprite, sheets  # most games need neither

    return sheets.to_surface(aseprite.read(path, source).frames[0])
