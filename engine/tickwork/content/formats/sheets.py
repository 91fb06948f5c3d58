"""Choosing the reader for a sprite sheet, and making an asset of what it read."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame

from tickwork.content.file_kinds import by_suffix
from tickwork.content.formats import aseprite, atlas
from tickwork.content.formats.sheet_file import Pixels, SheetFile
from tickwork.content.sheet import LONGEST, Frames, Sheet, adopt
from tickwork.content.slices import pivots_of
from tickwork.content.source import BadFile, Source

MOST_TEXTS = 64


def read_sheet(path: Path) -> SheetFile:
    """An Aseprite file, or a JSON sheet with its images."""
    reader = aseprite.read if by_suffix(path) == "aseprite" else atlas.read
    file = reader(path, Source())
    if max(map(len, file.texts.values()), default=0) > MOST_TEXTS:
        raise BadFile(f"{path}: a frame has over the limit of {MOST_TEXTS} cels with user data")
    for name, run in _animations(file).items():
        seconds = [file.seconds[frame] for frame in run.frames]
        if sum(seconds) > LONGEST and len(set(seconds)) > 1:
            raise BadFile(f"{path}, animation {name!r}: it lasts over the limit of {LONGEST:,} s")
    return file


def to_sheet(file: SheetFile) -> Sheet:
    """The asset. A named frame is also a still animation, with and without its ".png".

    A file with no animations of its own gets one called "all".
    """
    animations = _animations(file)
    named = [(name, number) for number, name in enumerate(file.names)]
    short = [
        (name.rpartition(".")[0], n) for name, n in named if name.lower().endswith(atlas.SUFFIXES)
    ]
    for name, number in named + short:
        if name and name not in animations:
            animations[name] = Frames([number], seconds=file.seconds[number])
    frames = [to_surface(frame) for frame in file.frames]
    pivots = {**pivots_of(file.slices, [frame.size for frame in frames]), **file.pivots}
    return Sheet(frames, animations, slices=file.slices, pivots=pivots)


def _animations(file: SheetFile) -> dict[str, Frames]:
    runs = dict(file.animations) or {"all": Frames(range(len(file.frames)), seconds=file.seconds)}
    events = {
        frame: names
        for frame, texts in file.texts.items()
        if (names := tuple(dict.fromkeys(filter(None, map(str.strip, texts)))))
    }
    for name, run in runs.items() if events else ():
        places = {at: events[frame] for at, frame in enumerate(run.frames) if frame in events}
        runs[name] = replace(run, events=places)
    return runs


def to_surface(frame: Pixels) -> pygame.Surface:
    """A frame as an image."""
    height, width, _ = frame.shape
    pixels = np.ascontiguousarray(frame).data
    return adopt("a frame", pygame.image.frombuffer(pixels, (width, height), "RGBA"))
