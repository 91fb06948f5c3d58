"""Aseprite's own files, `.aseprite` and `.ase`."""

from pathlib import Path

from tickwork.content.formats.aseprite.chunks import parse
from tickwork.content.formats.aseprite.flatten import flatten
from tickwork.content.formats.sheet_file import SheetFile
from tickwork.content.formats.tags import animate
from tickwork.content.slices import by_name
from tickwork.content.source import Source


def read(path: Path, source: Source) -> SheetFile:
    """Each frame with its visible layers flattened, and an animation for each tag."""
    with source.reading(path) as data:
        document = parse(data, source)
        seconds = tuple(frame.seconds for frame in document.frames)
        animations = animate(document.tags, seconds, source)
        frames = flatten(document, source)
    texts = {
        number: [text for _, text in sorted(frame.texts.items())]
        for number, frame in enumerate(document.frames)
        if frame.texts
    }
    names, slices = ("",) * len(frames), by_name(document.slices)
    return SheetFile(frames, names, seconds, animations, tuple(source.files), slices, texts)
