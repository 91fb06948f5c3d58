"""Reading image files. SDL decodes plain PNG, BMP and QOI, resvg SVG, and Pillow the rest.

Pillow alone would be slower, as measured on the demos' art: importing it takes as long as loading
30 images, a PNG takes 1.6 times as long, and a QOI, which it decodes in Python, 50 times.
"""

import io
import struct
from pathlib import Path

import pygame

from tickwork.content.images.limits import claim, unreadable
from tickwork.content.sheet import adopt
from tickwork.content.source import Source, is_xml


def read_image(path: Path, source: Source, embedded: bytes | None = None) -> pygame.Surface:
    """The picture in a file. One that claims a huge size is refused before it is unpacked."""
    with source.reading(path, embedded) as data:
        return adopt("the image", _decode(data, path, source))


def _decode(data: bytes, path: Path, source: Source) -> pygame.Surface:
    if is_xml(data) and path.suffix.lower() != ".tga":
        from tickwork.content.images.svg import draw

        return draw(data, path, source, read_image)
    try:
        size = _size_for_sdl(data)
    except (struct.error, EOFError):
        raise unreadable(source, "it is cut short") from None
    if size is None:
        from tickwork.content.images.pillow import decode

        return decode(data, path, source)
    claim(size, source)
    try:
        return pygame.image.load(io.BytesIO(data))
    except (pygame.error, OSError) as error:
        raise unreadable(source, error) from None


def _size_for_sdl(data: bytes) -> tuple[int, int] | None:
    """None unless SDL is the one to read it. It would ignore an orientation and a profile."""
    if data.startswith(b"\x89PNG"):
        width, height, bits = struct.unpack_from(">IIB", data, 16)
        return None if bits == 16 or b"eXIf" in data or b"iCCP" in data else (width, height)
    if data.startswith(b"qoif"):
        if not data.endswith(b"\0\1"):  # the decoder would make up the rest
            raise EOFError
        return struct.unpack_from(">II", data, 4)
    if data.startswith(b"BM"):
        width, height = struct.unpack_from("<HH" if data[14:15] == b"\x0c" else "<ii", data, 18)
        return abs(width), abs(height)  # one that runs downwards has a negative height
    return None
