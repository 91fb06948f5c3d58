"""Collision layers: from names to pymunk's filter bits."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Protocol

import pymunk

from tickwork.components import Body, Position, Terrain, Tilemap
from tickwork.core.errors import BadValue
from tickwork.core.slips import is_misspelt
from tickwork.ecs.table import Table

_ALL = 0xFFFFFFFF
_WALLS = 1
_MOST = 31


class Filtered(Protocol):
    """Shapes that share a collision filter, and the layers that they meet."""

    @property
    def hits(self) -> tuple[str, ...] | None: ...

    @property
    def shapes(self) -> Sequence[pymunk.Shape]: ...


class Layers:
    """Gives each name a bit, and when they run out, takes back those of layers that are empty.

    Bit 0 is for walls, which stop everything.
    """

    walls = pymunk.ShapeFilter(categories=_WALLS, mask=_ALL)

    def __init__(self, table: Table, warned: set[str]) -> None:
        self._table, self._warned = table, warned
        self._bits: dict[str, int] = {}
        self._used: set[str] = set()
        """The names that something has been on, and not only had in its `hits`."""
        self._hits: set[tuple[str, ...]] = set()
        self.unsettled = False

    def filter(
        self, layer: str, hits: tuple[str, ...] | None, group: int = 0
    ) -> pymunk.ShapeFilter:
        """The filter for a body on `layer` that meets `hits`. Call `settle` before a step."""
        if layer not in self._used:
            if not self._reserve(layer):
                self._reclaim(layer)
            self._used.add(layer)
            self.unsettled = True
        if hits and hits not in self._hits:
            # While there are bits to spare, a layer's first body then disturbs no other.
            for name in hits:
                self._reserve(name)
            self._hits.add(hits)
            self.unsettled = True
        return pymunk.ShapeFilter(group, self._bits[layer], self._mask(hits))

    def seeking(self, layers: tuple[str, ...] | None) -> pymunk.ShapeFilter:
        """The filter for a query."""
        self._check_spelling(layers or ())
        return pymunk.ShapeFilter(mask=self._mask(layers))

    def settle(self, bodies: Iterable[Filtered]) -> None:
        """Correct the `hits` of bodies that were built before a layer gained or lost its bit."""
        if not self.unsettled:
            return
        self.unsettled, self._hits = False, set()
        for body in bodies:
            if hits := body.hits:
                self._hits.add(hits)
                if (old := body.shapes[0].filter).mask != (mask := self._mask(hits)):
                    for shape in body.shapes:
                        shape.filter = old._replace(mask=mask)
        for hits in sorted(self._hits):
            self._check_spelling(hits)

    def _mask(self, hits: Iterable[str] | None) -> int:
        return _ALL if hits is None else _WALLS | sum(self._bits.get(name, 0) for name in hits)

    def _reserve(self, name: str) -> bool:
        """Give a name a bit if it has none. False if there is none to give."""
        if name not in self._bits and len(self._bits) < _MOST:
            self._bits[name] = min({2 << place for place in range(_MOST)} - {*self._bits.values()})
        return name in self._bits

    def _reclaim(self, layer: str) -> None:
        # By the components, since a body that is about to go must not keep out one that comes.
        table, used = self._table, {layer}
        for cls in (Body, Tilemap, Terrain):
            entities = table.select(cls, Position).ids.tolist()
            used.update(table.fetch(entity, cls).layer for entity in entities)
        if len(used) > _MOST:
            raise BadValue(
                f"a room can have {_MOST} layers in use at once, and with {layer!r} it has "
                f"{len(used)}"
            )
        self._bits = {name: bit for name, bit in self._bits.items() if name in used}
        self._used &= used
        self._reserve(layer)

    def _check_spelling(self, hits: tuple[str, ...]) -> None:
        """An empty layer may only be waiting for its first body, so warn of a near miss alone."""
        for name in hits:
            if name in self._used or name in self._warned:
                continue
            if alike := [
                other for other in self._used.difference(hits) if is_misspelt(name, other)
            ]:
                self._warned.add(name)
                warnings.warn(
                    f"hits names the layer {name!r}, which nothing is on; did you mean "
                    f"{min(alike)!r}?",
                    stacklevel=2,
                )
