"""The size limit and the error that every image decoder shares."""

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.source import BadFile, Source


def claim(size: tuple[int, int], source: Source) -> None:
    """Count an image against the limits, before it is decoded."""
    width, height = size
    if max(size) > LARGEST_IMAGE:
        raise source.error(
            f"it is {width}x{height}, over the limit of {LARGEST_IMAGE:,} pixels a side"
        )
    source.claim(size=4 * width * height)


def unreadable(source: Source, cause: object) -> BadFile:
    """The error for an image that cannot be decoded."""
    return source.error(f"it cannot be read as an image: {cause}")
