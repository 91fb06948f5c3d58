"""The images that tilesets and image layers name or hold."""

import base64
from pathlib import Path

from tickwork.content.formats.model import Picture
from tickwork.content.formats.pictures import read_picture
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.values import colour, words
from tickwork.content.source import Source


class Images:
    """Finds images and decodes each once. Tiled goes by their true size, not the declared one."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._files: set[Path] = set()

    def picture(self, node: Node, owner: Path) -> Picture | None:
        """All of the image of a node in the file `owner`, if it has one."""
        if not (name := words(node, "image")):
            return None
        key = given[:3] if (given := colour(node, "transparentcolor")) else None
        if name.startswith("data:"):
            data = base64.b64decode(name.partition(",")[2])
            file = owner.with_name(f"{owner.name}#{len(self._files)}")
        else:
            data, file = None, self._source.refer(name)
        self._files.add(file)
        if (file, key) not in (images := self._source.images):
            images[file, key] = read_picture(file, self._source, data, key)
        return Picture(file, (0, 0, *images[file, key].size), key)
