"""The inspector's overlay on the game's picture, at the window's resolution."""

import math
from collections.abc import Iterator
from contextlib import suppress

import pygame

from tickwork.app.rooms.room import Room
from tickwork.app.rooms.rooms import Rooms
from tickwork.components import Position
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import in_overlay
from tickwork.components.graphics.viewpoint import covers, overlap, pose
from tickwork.components.graphics.viewport import view_at, viewports
from tickwork.core.checks import Point
from tickwork.core.errors import TickworkError
from tickwork.devtools.inspector.painter import ACCENT, BACK, LINE, Painter
from tickwork.physics.debug_view import KEY, DebugView
from tickwork.physics.query.overlap_queries import OverlapQueries
from tickwork.physics.solve.solver import Solver
from tickwork.render.camera import Camera
from tickwork.render.renderer import Renderer

DIRTY = "#ff4fa3"


def shapes(painter: Painter, rooms: Rooms) -> None:
    """The shapes and hitboxes, over a dimmed picture."""
    dimmer = pygame.Surface(painter.surface.get_size(), 0, painter.surface)
    dimmer.set_alpha(145)
    painter.surface.blit(dimmer, (0, 0))
    for room in rooms.shown:
        for view in _debug_views(painter.surface, room):
            view.everything(room.resources[Solver])
            with suppress(TickworkError):  # a bad Hitbox is for the game's own queries to report
                view.hitboxes(room.resources[OverlapQueries].all_hitboxes())


def _debug_views(surface: pygame.Surface, room: Room) -> Iterator[DebugView]:
    """One for each of a room's views. A viewport's wipes out what those behind drew there."""
    camera: Camera = room.resources[Camera]
    views, scale = [camera, *viewports(room.table).values()], surface.width / camera._size[0]
    clean = surface.copy() if len(views) > 1 else None
    for at in map(pose, views):
        at = at.centred_on(overlap(at.rect, camera._size))
        if box := surface.get_rect().clip([round(side * scale) for side in at.rect]):
            if clean:
                surface.blit(clean, box, box)
            width, height = at.rect[2] / at.zoom, at.rect[3] / at.zoom
            area = at.x - width / 2, at.y - height / 2, width, height
            yield DebugView(surface.subsurface(box), area, at.angle)


def legend(painter: Painter) -> None:
    """The shapes' colours, on as many lines as they need. At the top, since bodies fall."""
    lines: list[list[tuple[str, str, float]]] = [[]]
    x = 10.0
    for name, colour in KEY:
        width = painter.type.width(name) + 30
        if lines[-1] and x + width - 10 > painter.width:
            lines.append([])
            x = 10
        lines[-1].append((name, colour, x))
        x += width
    strip = pygame.Surface(painter.pixels((0, 0, painter.width, len(lines) * LINE + 8)).size)
    strip.set_alpha(210)
    painter.surface.blit(strip, (0, 0))
    y = 4
    for line in lines:
        for name, colour, x in line:
            painter.fill((x, y + 4, 9, 9), colour, radius=2)
            painter.text(name, x + 14, y, colour)
        y += LINE


def dirty(painter: Painter, renderer: Renderer) -> None:
    """The places that the last frame painted again, and how much of the screen they are."""
    boxes, whole = renderer.backend.repainted(), pygame.Rect((0, 0), renderer.density.pixels)
    for box in boxes:
        pygame.draw.rect(
            painter.surface, DIRTY, _scaled(painter, renderer, box), 1 + (box == whole)
        )
    if whole in boxes:
        words = "The whole screen is dirty"
    else:
        share = min(sum(box.w * box.h for box in boxes) / (whole.w * whole.h), 1)
        words = f"{len(boxes)} dirty, {share:.1%} of the screen"
    _label(painter, words, 6, painter.height - LINE - 6, DIRTY)


def subject(painter: Painter, renderer: Renderer, room: Room, entity: int) -> None:
    """A frame round what an entity shows, its body's outline and a cross at its Position."""
    for each in _debug_views(painter.surface, room):
        each.body(room.resources[Solver], entity, ACCENT)
    table, corner = room.table, None
    if shown := renderer.backend.box_of(entity):
        box = _scaled(painter, renderer, shown).inflate(6, 6)
        box = box.clip(painter.surface.get_rect())
        pygame.draw.rect(painter.surface, BACK, box.inflate(2, 2), 4)
        pygame.draw.rect(painter.surface, ACCENT, box, 2)
        corner = box.left / painter.type.scale, box.top / painter.type.scale
    if Position in table.archetype_of(entity).types:
        place = hierarchy(table).positions(table.rows_of([entity]))[0]
        x, y = float(place["x"]), float(place["y"])
        x, y = (x, y) if in_overlay(table, entity) else _on_screen(room, x, y)
        x, y = x * painter.width / renderer.size[0], y * painter.height / renderer.size[1]
        if math.isfinite(x + y) and 0 <= x <= painter.width and 0 <= y <= painter.height:
            painter.fill((x - 4, y, 9, 1), ACCENT)
            painter.fill((x, y - 4, 1, 9), ACCENT)
            corner = corner or (x + 6, y - 4)
    if corner:
        _label(painter, str(entity), corner[0], max(0, corner[1] - LINE - 2), ACCENT)


def _on_screen(room: Room, x: float, y: float) -> Point:
    """Where the hindmost view that shows a point has it, or else where the camera would."""
    camera: Camera = room.resources[Camera]
    for view in camera, *viewports(room.table).values():
        at = view.to_screen(x, y)
        shown = math.isfinite(sum(at)) and covers(pose(view).rect, *at)
        if shown and view_at(room.table, camera, *at) is view:
            return at
    return camera.to_screen(x, y)


def notice(painter: Painter, words: str, colour: str) -> None:
    """A message across the top."""
    room = painter.width - 20
    lines = [line for part in words.splitlines() for line in painter.type.wrap(part, room, 5)]
    painter.fill((0, 0, painter.width, len(lines) * LINE + 12), BACK)
    painter.fill((0, len(lines) * LINE + 12, painter.width, 2), colour)
    for index, line in enumerate(lines):
        painter.text(line, 10, 6 + index * LINE, colour, room=room)


def _label(painter: Painter, words: str, x: float, y: float, colour: str) -> None:
    width = painter.type.width(words) + 10
    x = max(0, min(x, painter.width - width))
    painter.fill((x, y, width, LINE), colour, radius=3)
    painter.text(words, x + 5, y, BACK)


def _scaled(painter: Painter, renderer: Renderer, box: pygame.Rect) -> pygame.Rect:
    scale = painter.surface.width / renderer.density.pixels[0]
    return pygame.Rect([round(side * scale) for side in box])
