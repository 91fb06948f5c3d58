"""Named layers as pymunk's filter bits."""

from collections.abc import Iterable

import pymunk

from tickwork.ecs.errors import BadValue

_ALL = 0xFFFFFFFF
_WALLS = 1


class Layers:
    """Gives each name a bit when it is first seen. Bit 0 is for walls, which stop everything."""

    walls = pymunk.ShapeFilter(categories=_WALLS, mask=_ALL)

    def __init__(self) -> None:
        self._bits: dict[str, int] = {}

    def filter(self, layer: str, hits: Iterable[str] | None) -> pymunk.ShapeFilter:
        """The filter for a body on `layer` that meets `hits`."""
        return pymunk.ShapeFilter(categories=self._bit(layer), mask=self.mask(hits))

    def mask(self, hits: Iterable[str] | None) -> int:
        """The bits of some layers and the walls; of everything for None."""
        return _ALL if hits is None else _WALLS | sum(map(self._bit, hits))

    def seeking(self, layers: Iterable[str] | None) -> pymunk.ShapeFilter:
        """The filter for a query. A layer that no body has used is given no bit."""
        known = None if layers is None else [name for name in layers if name in self._bits]
        return pymunk.ShapeFilter(mask=self.mask(known))

    def _bit(self, name: str) -> int:
        if name not in self._bits:
            if len(self._bits) == 31:
                raise BadValue(f"a room can have 31 layers, and {name!r} would be one more")
            self._bits[name] = 2 << len(self._bits)
        return self._bits[name]
