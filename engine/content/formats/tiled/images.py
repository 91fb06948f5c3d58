"""The images that tilesets and image layers name or hold."""

import base64
import io
import struct
from dataclasses import replace
from pathlib import Path

import pygame

from tickwork.content.formats.model import Picture
from tickwork.content.formats.source import Source
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.values import colour, words


class Images:
    """Finds images and measures each once. Tiled goes by their true size, not the declared one."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._sizes: dict[Path, tuple[int, int]] = {}

    def picture(self, node: Node, owner: Path) -> Picture | None:
        """All of the image of a node in the file `owner`, if it has one."""
        if not (name := words(node, "image")):
            return None
        key = colour(node, "transparentcolor")
        if name.startswith("data:"):
            data = base64.b64decode(name.partition(",")[2])
            file = owner.with_name(f"{owner.name}#{len(self._sizes)}")
            picture = Picture(file, data=data)
            self._sizes[file] = self._measured(data, file)
        else:
            picture = Picture(file := self._source.refer(name))
            if file not in self._sizes:
                with self._source.reading(file) as data:
                    self._sizes[file] = self._measured(data, file)
        return replace(picture, area=(0, 0, *self._sizes[file]), key=key[:3] if key else None)

    def _measured(self, data: bytes, file: Path) -> tuple[int, int]:
        if data.startswith(b"\x89PNG") and data[12:16] == b"IHDR" and len(data) >= 24:
            width, height = struct.unpack_from(">II", data, 16)
            self._source.claim(size=4 * width * height)
            if width and height and b"IEND" in data[-16:]:  # whole, so it need not be decoded twice
                return width, height
        try:
            return pygame.image.load(io.BytesIO(data), file.name).get_size()
        except pygame.error as error:
            raise self._source.error(f"it cannot be read as an image: {error}") from None
