"""Choosing the reader for a sprite sheet, and making an asset of what it read."""

from pathlib import Path

import numpy as np
import pygame

from tickwork.content.formats import aseprite, atlas
from tickwork.content.formats.sheet_file import Pixels, SheetFile
from tickwork.content.formats.source import Source
from tickwork.content.sheet import Frames, Sheet, adopt

__all__ = ["SheetFile", "read_sheet", "to_sheet"]


def read_sheet(path: Path) -> SheetFile:
    """An Aseprite file, or a JSON sheet with its images."""
    path = Path(path)
    reader = aseprite.read if path.suffix.lower() in (".aseprite", ".ase") else atlas.read
    return reader(path, Source())


def to_sheet(file: SheetFile) -> Sheet:
    """The asset. A named frame is also a still animation, with and without its ".png".

    A file with no animations of its own gets one called "all".
    """
    animations = dict(file.animations) or {
        "all": Frames(range(len(file.frames)), seconds=file.seconds)
    }
    named = [(name, number) for number, name in enumerate(file.names)]
    short = [
        (name.rpartition(".")[0], n) for name, n in named if name.lower().endswith(atlas.SUFFIXES)
    ]
    for name, number in named + short:
        if name and name not in animations:
            animations[name] = Frames([number], seconds=file.seconds[number])
    return Sheet([_surface(frame) for frame in file.frames], animations)


def _surface(frame: Pixels) -> pygame.Surface:
    height, width, _ = frame.shape
    pixels = np.ascontiguousarray(frame).data
    return adopt("a frame", pygame.image.frombuffer(pixels, (width, height), "RGBA"))
