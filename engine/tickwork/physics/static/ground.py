"""Large static things, such as tilemaps, built a chunk at a time where something comes near."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import pymunk

from tickwork.components import Position
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue, TickworkError, blame
from tickwork.ecs.table import Table
from tickwork.physics.layers import Layers
from tickwork.physics.static import seams

Chunk = tuple[int, int]
"""A column and a row."""


class Plot(Protocol):
    """One entity's ground, as it was when it was last looked at."""

    layer: str
    corner: Point
    """Pixels from `Position` to its top left."""
    chunk_size: Point
    """Pixels."""
    chunks: tuple[int, int]
    """How many across and down."""
    polled: bool
    """Whether it can change with no write to the component, as when an image is replaced."""

    def update(self, component: Any) -> Iterable[Chunk] | None:
        """Catch up with the component. Returns the chunks that changed; None to start again."""

    def shapes(self, chunk: Chunk, body: pymunk.Body, origin: Point) -> Sequence[pymunk.Shape]:
        """A chunk's shapes in world pixels, with their surfaces and collision types."""


class Notice(Protocol):
    """What is told of shapes that have come or are about to go."""

    def __call__(self, shapes: Sequence[pymunk.Shape], *, present: bool) -> None: ...


@dataclass
class _Site:
    plot: Plot
    origin: Point
    body: pymunk.Body
    built: dict[Chunk, Sequence[pymunk.Shape]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.corner = self.origin[0] + self.plot.corner[0], self.origin[1] + self.plot.corner[1]
        self.ready = np.zeros(self.plot.chunks, np.bool_)


class Ground:
    """Every such entity of a room."""

    def __init__(
        self,
        table: Table,
        space: pymunk.Space,
        layers: Layers,
        kinds: dict[type, Callable[[Any], Plot]],
        notice: Notice,
    ) -> None:
        self.sites: dict[tuple[int, int], _Site] = {}
        """By entity, and the kind's place in `kinds`."""
        self._table, self._space, self._layers, self._notice = table, space, layers, notice
        self._kinds = list(kinds.items())
        seams.watch(space)

    @property
    def owners(self) -> dict[int, int]:
        """The entity of each pymunk body, by handle."""
        return {site.body.id: entity for (entity, _), site in self.sites.items()}

    def sync(self) -> bool:
        """Follow the components and their positions. True if `owners` has changed."""
        table, changed = self._table, False
        for kind, (cls, make) in enumerate(self._kinds):
            selection, marks = table.select(cls, Position), table.changed[cls]
            if not (selection.count or marks):
                continue
            present = selection.ids.tolist()
            for key in sorted(
                key for key in self.sites if key[1] == kind and key[0] not in present
            ):
                self._close(key)
                changed = True
            for entity in present:
                try:
                    changed |= self._follow((entity, kind), cls, make, marked=entity in marks)
                except TickworkError as error:
                    raise blame(error, entity) from None
            marks.clear()
        return changed

    def cover(self, boxes: Floats) -> None:
        """Build whatever is under some (left, top, right, bottom) boxes."""
        for key in sorted(self.sites):
            site = self.sites[key]
            if len(site.built) == site.ready.size:
                continue
            spans = (boxes - site.corner * 2) // (site.plot.chunk_size * 2) + (0, 0, 1, 1)
            spans = spans.clip(0, site.plot.chunks * 2).astype(np.intp)
            wanted = np.zeros_like(site.ready)
            for left, top, right, bottom in set(map(tuple, spans.tolist())):
                wanted[left:right, top:bottom] = True
            for column, row in np.argwhere(wanted & ~site.ready).tolist():
                self._build(site, (column, row))

    def _follow(
        self, key: tuple[int, int], cls: type, make: Callable[[Any], Plot], *, marked: bool
    ) -> bool:
        component, position = (self._table.fetch(key[0], each) for each in (cls, Position))
        site, origin = self.sites.get(key), (position.x, position.y)
        if site and site.origin == origin:
            stale = site.plot.update(component) if marked or site.plot.polled else ()
            if stale is not None:
                for chunk in sorted(site.built.keys() & set(stale)):
                    self._demolish(site, chunk)
                    self._build(site, chunk)
                return False
        if not max(map(abs, origin)) < 1e9:
            raise BadValue(f"a {cls.__name__} cannot be at {origin}")
        plot = make(component)
        self._layers.filter(plot.layer, None)  # it may be one layer too many
        if site:
            self._close(key)
        site = self.sites[key] = _Site(plot, origin, pymunk.Body(body_type=pymunk.Body.STATIC))
        self._space.add(site.body)
        return True

    def _build(self, site: _Site, chunk: Chunk) -> None:
        shapes = site.built[chunk] = site.plot.shapes(chunk, site.body, site.corner)
        site.ready[chunk] = True
        for shape in shapes:
            shape.filter = self._layers.filter(site.plot.layer, None)
        self._space.add(*shapes)
        self._notice(shapes, present=True)

    def _demolish(self, site: _Site, chunk: Chunk) -> None:
        self._notice(shapes := site.built.pop(chunk), present=False)
        site.ready[chunk] = False
        self._space.remove(*shapes)

    def _close(self, key: tuple[int, int]) -> None:
        site = self.sites.pop(key)
        for chunk in sorted(site.built):
            self._demolish(site, chunk)
        self._space.remove(site.body)
