"""Large static things, such as tilemaps, built a chunk at a time where something comes near."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.components import Position
from tickwork.core.arrays import Floats, all_of
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue, TickworkError, blame
from tickwork.ecs.table import Table
from tickwork.physics.layers import Layers

Chunk = tuple[int, int]
"""A column and a row."""
_FEW = 4
_OUTWARDS = np.array([-1.0, -1.0, 1.0, 1.0])
_PAST = np.array([0.0, 0.0, 1.0, 1.0])


class ChunkSource(Protocol):
    """One entity's ground, as it was when it was last looked at."""

    layer: str
    corner: Point
    """Pixels from `Position` to its top left."""
    chunk_size: Point
    """Pixels."""
    chunks: tuple[int, int]
    """How many across and down."""
    overhang: float
    """Pixels by which a chunk's shapes may reach beyond it."""
    polled: bool
    """Whether it can change with no write to the component, as when an image is replaced."""
    senses: bool
    """Whether any of its shapes may be a sensor."""

    def update(self, component: Any) -> Iterable[Chunk] | None:
        """Catch up with the component. Returns the chunks that changed; None to start again."""

    def shapes(self, chunk: Chunk, body: pymunk.Body, origin: Point) -> Sequence[pymunk.Shape]:
        """A chunk's shapes in world pixels, with their surfaces and collision types."""


class Notice(Protocol):
    """What is told of shapes that have come or are about to go."""

    def __call__(self, shapes: Sequence[pymunk.Shape], *, present: bool) -> None: ...


@dataclass
class _Site:
    key: tuple[int, int]
    source: ChunkSource
    origin: Point
    body: pymunk.Body
    built: dict[Chunk, Sequence[pymunk.Shape]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.corner = self.origin[0] + self.source.corner[0], self.origin[1] + self.source.corner[1]
        self.ready = np.zeros(self.source.chunks, np.bool_)
        self.totals: NDArray[np.intp] | None = None
        self.bodies = [self.body]
        """Any sensors are on a second, since pymunk's touches name only bodies."""
        if self.source.senses:
            self.bodies.append(pymunk.Body(body_type=pymunk.Body.STATIC))

    def unbuilt_in(self, spans: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Which (left, top, right, bottom) spans of chunks hold one that is not built."""
        if self.totals is None:  # a summed-area table
            self.totals = np.zeros(np.add(self.ready.shape, 1), np.intp)
            self.totals[1:, 1:] = (~self.ready).cumsum(0).cumsum(1)
        totals, (left, top, right, bottom) = self.totals, spans.T
        inside = totals[right, bottom] + totals[left, top]
        found: NDArray[np.bool_] = inside != totals[left, bottom] + totals[right, top]
        return found


class Ground:
    """Every such entity of a room."""

    def __init__(
        self,
        table: Table,
        space: pymunk.Space,
        layers: Layers,
        kinds: dict[type, Callable[[Any], ChunkSource]],
        notice: Notice,
    ) -> None:
        self.sites: dict[tuple[int, int], _Site] = {}
        """By entity, and the kind's place in `kinds`."""
        self._table, self._space, self._layers, self._notice = table, space, layers, notice
        self._kinds = list(kinds.items())
        self.version = 0
        """Rises when there is new ground to build."""
        self.unfinished: dict[tuple[int, int], _Site] = {}
        """The sites that have chunks still to build."""
        self._index: tuple[list[_Site], Floats] | None = None
        """Those in order, and the box round each."""
        self._followed: list[tuple[int, bytes]] = [(-1, b"")] * len(kinds)
        """For each kind, its selection's version and its positions, as of the last `sync`."""
        self._polled: set[tuple[int, int]] = set()

    @property
    def owners(self) -> dict[int, int]:
        """The entity of each pymunk body, by handle."""
        return {b.id: entity for (entity, _), site in self.sites.items() for b in site.bodies}

    @property
    def sensors(self) -> list[int]:
        """The handles of the bodies that hold sensors."""
        return [body.id for site in self.sites.values() for body in site.bodies[1:]]

    def sync(self) -> bool:
        """Follow the components and their positions. True if `owners` has changed."""
        table, changed = self._table, False
        for kind, (cls, make) in enumerate(self._kinds):
            if cls not in table.classes_seen:
                continue
            selection, marks = table.select(cls, Position), table.changed[cls]
            if not (selection.count or marks):
                continue
            now = selection.version, selection.bytes_of(Position)
            if now == self._followed[kind]:
                if not (marks or self._polled):
                    continue
                polled = [entity for entity, each in self._polled if each == kind]
                present = sorted({*polled, *(e for e in marks if (e, kind) in self.sites)})
            else:
                present = selection.ids.tolist()
                for key in sorted(self.sites.keys() - {(entity, kind) for entity in present}):
                    if key[1] == kind:
                        self._close(key)
                        changed = True
            for entity in present:
                try:
                    changed |= self._follow((entity, kind), cls, make, marked=entity in marks)
                except TickworkError as error:
                    raise blame(error, entity) from None
            marks.clear()
            self._followed[kind] = now
        return changed

    def cover(self, boxes: Floats) -> None:
        """Build whatever is under some (left, top, right, bottom) boxes."""
        for site, spans in list(self._spans(boxes)):
            if np.count_nonzero(unbuilt := site.unbuilt_in(spans)):
                wanted = np.zeros_like(site.ready)
                for left, top, right, bottom in set(map(tuple, spans[unbuilt].tolist())):
                    wanted[left:right, top:bottom] = True
                for column, row in np.argwhere(wanted & ~site.ready).tolist():
                    self._build(site, (column, row))
                if len(site.built) == site.ready.size:
                    del self.unfinished[site.key]
                    self._index = None

    def may_lack(self, a: Point, b: Point, margin: float) -> bool:
        """False if it is quick to see that all is built in and round the box between two points."""
        if len(self.unfinished) > _FEW:
            return True
        for site in self.unfinished.values():
            spans, reach = [], margin + site.source.overhang
            for one, other, start, size in zip(
                a, b, site.corner, site.source.chunk_size, strict=True
            ):
                low, high = min(one, other) - reach - start, max(one, other) + reach - start
                spans.append(slice(max(int(low // size), 0), max(int(high // size) + 1, 0)))
            if not all_of(site.ready[spans[0], spans[1]]):
                return True
        return False

    def unbuilt_under(self, boxes: Floats) -> NDArray[np.bool_]:
        """For each box, whether `cover` would build anything."""
        found = np.zeros(len(boxes), np.bool_)
        for site, spans in self._spans(boxes):
            found |= site.unbuilt_in(spans)
        return found

    def _spans(self, boxes: Floats) -> Iterator[tuple[_Site, NDArray[np.intp]]]:
        """The unfinished sites that the boxes may lie on, with the chunks under each box."""
        if self._index is None:
            sites = [self.unfinished[key] for key in sorted(self.unfinished)]
            corners = np.array([site.corner for site in sites]).reshape(-1, 2)
            sizes = np.array([np.multiply(s.source.chunks, s.source.chunk_size) for s in sites])
            self._index = sites, np.hstack([corners - 1, corners + sizes.reshape(-1, 2) + 1])
        sites, bounds = self._index
        if len(sites) > 1:
            near = _overlapping(bounds, boxes) if len(boxes) else []
            sites = [sites[at] for at in near]
        for site in sites:
            wider = boxes + site.source.overhang * _OUTWARDS if site.source.overhang else boxes
            spans = (wider - site.corner * 2) // (site.source.chunk_size * 2) + _PAST
            yield site, np.minimum(np.maximum(spans, 0), site.source.chunks * 2).astype(np.intp)

    def _follow(
        self, key: tuple[int, int], cls: type, make: Callable[[Any], ChunkSource], *, marked: bool
    ) -> bool:
        component, position = (self._table.fetch(key[0], each) for each in (cls, Position))
        site, origin = self.sites.get(key), (position.x, position.y)
        if site and site.origin == origin:
            stale = site.source.update(component) if marked or site.source.polled else ()
            if stale is not None:
                for chunk in sorted(site.built.keys() & set(stale)):
                    self._demolish(site, chunk)
                    self._build(site, chunk)
                return False
        if not max(map(abs, origin)) < 1e9:
            raise BadValue(f"a {cls.__name__} cannot be at {origin}")
        source = make(component)
        self._layers.filter(source.layer, None)  # it may be one layer too many
        if site:
            self._close(key)
        site = self.sites[key] = _Site(
            key, source, origin, pymunk.Body(body_type=pymunk.Body.STATIC)
        )
        self._space.add(*site.bodies)
        if source.polled:
            self._polled.add(key)
        if site.ready.size:
            self.unfinished[key], self._index = site, None
            self.version += 1
        return True

    def _build(self, site: _Site, chunk: Chunk) -> None:
        shapes = site.built[chunk] = site.source.shapes(chunk, site.body, site.corner)
        site.ready[chunk], site.totals = True, None
        for shape in shapes:
            shape.filter = self._layers.filter(site.source.layer, None)
            if shape.sensor:
                shape.body = site.bodies[1]
        self._space.add(*shapes)
        self._notice(shapes, present=True)

    def _demolish(self, site: _Site, chunk: Chunk) -> None:
        self._notice(shapes := site.built.pop(chunk), present=False)
        site.ready[chunk] = False
        self._space.remove(*shapes)

    def _close(self, key: tuple[int, int]) -> None:
        site = self.sites.pop(key)
        self._polled.discard(key)
        if self.unfinished.pop(key, None):
            self._index = None
        for chunk in sorted(site.built):
            self._demolish(site, chunk)
        self._space.remove(*site.bodies)


def _overlapping(bounds: Floats, boxes: Floats) -> list[int]:
    """The places of the bounds that any box meets."""
    low, high = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    near = ((bounds[:, :2] <= high) & (bounds[:, 2:] >= low)).all(axis=1).nonzero()[0]
    if len(near) > 1 and len(boxes) > 1:
        left, top, right, bottom = bounds[near].T[:, :, None]
        meet = (left <= boxes[:, 2]) & (right >= boxes[:, 0])
        near = near[(meet & (top <= boxes[:, 3]) & (bottom >= boxes[:, 1])).any(axis=1)]
    places: list[int] = near.tolist()
    return places
