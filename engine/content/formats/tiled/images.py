"""The images that tilesets and image layers name or hold."""

import base64
from dataclasses import replace
from pathlib import Path

from tickwork.content.formats.model import Picture
from tickwork.content.formats.source import Source
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.values import colour, words
from tickwork.content.images import decode_image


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
            self._sizes[file] = decode_image(data, file.name, self._source).get_size()
        else:
            picture = Picture(file := self._source.refer(name))
            if file not in self._sizes:
                with self._source.reading(file) as data:
                    self._sizes[file] = decode_image(data, file.name, self._source).get_size()
        return replace(picture, area=(0, 0, *self._sizes[file]), key=key[:3] if key else None)
