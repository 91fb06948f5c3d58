"""Picking: which entities are under the pointer."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pygame

from tickwork.app.rooms.room import Room
from tickwork.app.rooms.rooms import Rooms
from tickwork.components import Overlay, Parallax, Terrain, Text, Tilemap
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import groups, in_layer
from tickwork.components.graphics.viewport import view_at
from tickwork.core.checks import Point
from tickwork.core.errors import TickworkError
from tickwork.physics.physics import Physics
from tickwork.render.camera import Camera
from tickwork.render.renderer import Renderer

_MOST = 200
"""Of each kind of find. A crowd can be thousands deep."""


def pick(rooms: Rooms, renderer: Renderer, point: Point, reach: float) -> list[int]:
    """What is at a point of the screen, or within `reach` of it, the likeliest first.

    In each room from the top, that is what is painted there, then what has a shape there, then
    what merely stands there, and last the scenery.
    """
    exact, near = (list(_painted(renderer, point, each)) for each in (0, reach))
    found: list[int] = []
    for room in reversed(rooms.shown):
        table = room.table
        here = [*exact, *near, *_shaped(room, point), *_near_position(room, point, 2 * reach)]
        found += sorted(
            filter(table.alive, here),
            key=lambda e: not table.archetype_of(e).types.isdisjoint((Tilemap, Terrain, Parallax)),
        )
    return list(dict.fromkeys(found))


def _painted(renderer: Renderer, point: Point, reach: float) -> Iterator[int]:
    """Those that the last frame showed there, from the front."""
    density = renderer.density
    x, y, grow = int(point[0] * density.x), int(point[1] * density.y), round(reach * density.scale)
    probe = pygame.Rect(x - grow, y - grow, 2 * grow + 1, 2 * grow + 1)
    for entity, solid in renderer.backend.entities_at(probe):
        # Words count with the gaps between their letters.
        if solid or any(Text in room.table.archetype_of(entity).types for room in renderer.rooms):
            yield entity


def _shaped(room: Room, point: Point) -> list[int]:
    physics: Physics = room.resources[Physics]
    with suppress(TickworkError):  # a bad Hitbox is for the game's own queries to report
        view = view_at(room.table, room.resources[Camera], *point)
        return [*physics.at(point, Overlay), *physics.at(view.to_world(*point))][:_MOST]
    return []


def _near_position(room: Room, point: Point, reach: float) -> Iterator[int]:
    """Those whose Position is near, the nearest first: lights, emitters and markers."""
    table, view = room.table, view_at(room.table, room.resources[Camera], *point)
    for selection, (x, y), zoom in (
        (in_layer(table, groups(table), True), point, 1.0),
        (in_layer(table, groups(table), False), view.to_world(*point), view.zoom),
    ):
        places = hierarchy(table).positions(selection.rows)
        with np.errstate(invalid="ignore", over="ignore"):
            gaps = np.hypot(places["x"] - x, places["y"] - y) * zoom
        close = np.flatnonzero(gaps <= reach)
        ids = table.pool.entity[selection.rows[close]]
        yield from ids[np.lexsort((ids, gaps[close]))[:_MOST]].tolist()
