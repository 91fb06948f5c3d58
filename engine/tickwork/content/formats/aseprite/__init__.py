"""Aseprite's own files, `.aseprite` and `.ase`."""

from pathlib import Path

import numpy as np

from tickwork.content.formats.aseprite.chunks import parse
from tickwork.content.formats.aseprite.flatten import flatten
from tickwork.content.formats.sheet_file import Pixels, SheetFile, new_frame
from tickwork.content.formats.tags import animate
from tickwork.content.slices import Rect, SliceKey, by_name
from tickwork.content.source import Source


def read(path: Path, source: Source) -> SheetFile:
    """Each frame with its visible layers flattened, and an animation for each tag."""
    with source.reading(path) as data:
        document = parse(data, source)
        seconds = tuple(frame.seconds for frame in document.frames)
        animations = animate(document.tags, seconds, source)
        frames, slices = flatten(document, source), by_name(document.slices)
        if document.profile and not source.raw_colours:
            source.profiles += 1
            frames = tuple(_in_srgb(frame, document.profile) for frame in frames)
        if (pixel := document.pixel) != (1, 1):
            frames = tuple(_stretched(frame, pixel, source) for frame in frames)
            slices = {name: [_scaled(key, pixel) for key in keys] for name, keys in slices.items()}
    texts = {
        number: [text for _, text in sorted(frame.texts.items())]
        for number, frame in enumerate(document.frames)
        if frame.texts
    }
    names = ("",) * len(frames)
    return SheetFile(frames, names, seconds, animations, source.files, slices, texts)


def _in_srgb(frame: Pixels, profile: bytes) -> Pixels:
    from PIL import Image  # few files need it

    from tickwork.content.images.profiles import in_srgb

    return np.asarray(in_srgb(Image.fromarray(frame), profile))


def _stretched(frame: Pixels, pixel: tuple[int, int], source: Source) -> Pixels:
    (height, width, _), (across, down) = frame.shape, pixel
    result = new_frame(width * across, height * down, source)
    result.reshape(height, down, width, across, 4)[...] = frame[:, None, :, None]
    return result


def _scaled(key: SliceKey, pixel: tuple[int, int]) -> SliceKey:
    def scaled(rect: Rect) -> Rect:
        return rect[0] * pixel[0], rect[1] * pixel[1], rect[2] * pixel[0], rect[3] * pixel[1]

    pivot = key.pivot and (key.pivot[0] * pixel[0], key.pivot[1] * pixel[1])
    return SliceKey(key.frame, scaled(key.bounds), key.centre and scaled(key.centre), pivot)
