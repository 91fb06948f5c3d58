"""One picture from any file that has one."""

from pathlib import Path

import pygame

from tickwork.content.file_kinds import by_suffix
from tickwork.content.images import read_image
from tickwork.content.source import Source


def read_picture(path: Path, source: Source, embedded: bytes | None = None) -> pygame.Surface:
    """An image, or the first frame of an Aseprite file."""
    if by_suffix(path) != "aseprite":
        return read_image(path, source, embedded)
    from tickwork.content.formats import aseprite, sheets  # most games need neither

    return sheets.to_surface(aseprite.read(path, source).frames[0])
