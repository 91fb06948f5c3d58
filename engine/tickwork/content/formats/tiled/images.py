"""The images that tilesets and image layers name or hold."""

import base64
from pathlib import Path

from tickwork.content.formats.model import Picture
from tickwork.content.formats.pictures import read_picture
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.values import colour, words
from tickwork.content.source import Source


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
        else:
            data, file = None, self._source.refer(name)
        if file not in self._sizes:
            self._sizes[file] = read_picture(file, self._source, data).get_size()
        return Picture(file, (0, 0, *self._sizes[file]), key[:3] if key else None, data=data)
