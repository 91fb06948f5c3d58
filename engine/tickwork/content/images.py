"""Image loading, with size limits and checks for truncated files."""

import io
import re
import struct
from pathlib import Path

import pygame

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.sheet import adopt
from tickwork.content.source import Source

_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def read_image(path: Path, source: Source, embedded: bytes | None = None) -> pygame.Surface:
    """The picture in a file. One that claims a huge size is refused before it is unpacked."""
    with source.reading(path, embedded) as data:
        return _decode(data, path.suffix.lower(), source)


def _decode(data: bytes, suffix: str, source: Source) -> pygame.Surface:
    try:
        stated = _stated_size(data, suffix)
    except (struct.error, EOFError):
        raise source.error("it cannot be read as an image: it is cut short") from None
    if stated:
        _claim(stated, source)
    stream = _Strict(data) if suffix == ".tga" else io.BytesIO(data)
    try:
        surface = pygame.image.load(stream, suffix)
    except (pygame.error, OSError) as error:
        raise source.error(f"it cannot be read as an image: {error}") from None
    if isinstance(stream, _Strict) and stream.ran_out:
        raise source.error("it cannot be read as an image: it is cut short")
    if not stated:
        _claim(surface.get_size(), source)
    return adopt("the image", surface)


class _Strict(io.BytesIO):
    """Notes a read past the end, which the TGA decoder takes for more pixels."""

    ran_out = False

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.ran_out |= len(data) < (size or 0)
        return data


def _claim(size: tuple[int, ...], source: Source) -> None:
    width, height = map(abs, size)  # a bitmap that runs downwards has a negative height
    if max(width, height) > LARGEST_IMAGE:
        raise source.error(
            f"it is {width}x{height}, over the limit of {LARGEST_IMAGE:,} pixels a side"
        )
    source.claim(size=4 * width * height)


def _stated_size(data: bytes, suffix: str) -> tuple[int, ...] | None:
    if data.startswith(b"\x89PNG"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"\xff\xd8"):
        return _jpeg_size(data)
    if data.startswith(b"GIF8"):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"qoif"):
        if not data.endswith(b"\0\1"):  # its decoder would make up the rest
            raise EOFError
        return struct.unpack_from(">II", data, 4)
    if data.startswith(b"BM"):
        return struct.unpack_from("<HH" if data[14:15] == b"\x0c" else "<ii", data, 18)
    if data[8:16] == b"WEBPVP8X":
        return tuple(int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    if suffix == ".svg" and (tag := re.search(rb"<svg\s[^>]*", data)):
        sides = [
            re.search(rb"\s%b\s*=\s*[\"'](\d+)" % side, tag[0]) for side in (b"width", b"height")
        ]
        return (int(sides[0][1]), int(sides[1][1])) if sides[0] and sides[1] else None
    return struct.unpack_from("<HH", data, 12) if suffix == ".tga" else None


def _jpeg_size(data: bytes) -> tuple[int, ...] | None:
    at = 2
    while data[at : at + 1] == b"\xff":
        marker, length = struct.unpack_from(">BH", data, at + 1)
        if marker in _JPEG_FRAMES:
            if data.find(b"\xff\xd9", at) < 0:  # its decoder would paint the rest grey
                raise EOFError
            return struct.unpack_from(">HH", data, at + 5)[::-1]
        at += 1 if marker == 0xFF else 2 + length
    return None
