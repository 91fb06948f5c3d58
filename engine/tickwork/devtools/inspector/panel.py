"""The panel beside the game: its buttons, the graph, and three tabs that scroll."""

from functools import partial

import pygame

from tickwork.app.rooms.rooms import Rooms
from tickwork.clock.time import Time
from tickwork.devtools.inspector import entity_counts, graphs
from tickwork.devtools.inspector.painter import (
    ACCENT,
    BACK,
    FAINT,
    INK,
    LINE,
    RULE,
    WARNING,
    Painter,
    TextCache,
)
from tickwork.devtools.inspector.selection import EntitySelection
from tickwork.devtools.inspector.timeline import Timeline
from tickwork.devtools.inspector.toggles import Toggles
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Schedule

WIDTH, HEIGHT = 344, 640
"""In points. It makes do with less height."""
_EDGE = 12
_INNER = WIDTH - 2 * _EDGE
_TABS = "Systems", "Entities", "Selected"
_CRAMPED = 360
"""The height below which the graph scrolls with the systems."""


class Panel:
    """Draws itself on a surface of its own, and answers clicks by what it last drew."""

    def __init__(self, resources: Resources, toggles: Toggles, type_: TextCache) -> None:
        self.subject = EntitySelection()
        self._toggles, self._type = toggles, type_
        self._painter = Painter(pygame.Surface((0, 0)), type_)
        self._tab = _TABS[0]
        self._scrolled = dict.fromkeys(_TABS, 0.0)
        self.enter(resources)

    @property
    def surface(self) -> pygame.Surface:
        """The panel as it was last drawn."""
        return self._painter.surface

    def enter(self, resources: Resources) -> None:
        """Show this game from now on."""
        self._rooms: Rooms = resources[Rooms]
        self._time: Time = resources[Time]
        self.timeline = Timeline(resources[Schedule])

    def choose(self, entities: list[int]) -> None:
        """Show the first of some entities."""
        self.subject.choose(entities)
        if entities:
            self._open("Selected")

    def click(self, at: tuple[int, int]) -> None:
        """Press whatever is at a pixel of the panel."""
        self._painter.click(at)

    def scroll(self, notches: float) -> None:
        """Move the open tab by turns of the wheel."""
        self._scrolled[self._tab] = max(0, self._scrolled[self._tab] - 3 * LINE * notches)

    def draw(self, size: tuple[int, int]) -> None:
        """Bring `surface` up to date."""
        surface = self.surface if self.surface.size == size else pygame.Surface(size, 0, 32)
        self._painter = painter = Painter(surface, self._type)
        surface.fill(BACK)
        painter.fill((0, 0, 1, painter.height), RULE)
        y = self._buttons(self._heading(8) + 6) + 8
        if painter.height >= _CRAMPED:
            y = self._graph(y) + 6
        top, scrolled = self._tabs(y), self._scrolled[self._tab]
        room = max(painter.height - top, 1)
        surface.set_clip(painter.pixels((0, top, WIDTH, room)))
        length = self._body(top + 6 - scrolled) + 8 + scrolled - top
        surface.set_clip(None)
        if length > room:
            painter.fill(
                (WIDTH - 5, top + room * scrolled / length, 3, room * room / length), FAINT
            )
        if scrolled > (most := max(0, length - room)) + 1:
            self._scrolled[self._tab] = most
            self.draw(size)

    def _heading(self, y: float) -> float:
        painter, time = self._painter, self._time
        end = painter.text(
            f"Tick {time.tick:,}", _EDGE, y, WARNING if self._toggles.paused else INK
        )
        painter.text("paused" if self._toggles.paused else f"{time.fps:.0f} fps", end + 8, y, FAINT)
        count = sum(len(room.table.rows) for room in self._rooms.all.values())
        painter.text(
            f"{count:,} {'entity' if count == 1 else 'entities'}", WIDTH - _EDGE, y, align=1
        )
        return y + LINE

    def _buttons(self, y: float) -> float:
        toggles, width = self._toggles, (_INNER - 8) / 3
        for index, (key, label, lit) in enumerate(
            (
                (pygame.K_F6, "Resume" if toggles.paused else "Pause", toggles.paused),
                (pygame.K_F7, "Step", False),
                (pygame.K_F3, "Close", False),
                (pygame.K_F2, "Shapes", toggles.shapes),
                (pygame.K_F4, "Dirty rects", toggles.dirty),
                (pygame.K_F8, "Click picks", toggles.picks),
            )
        ):
            box = _EDGE + index % 3 * (width + 4), y + index // 3 * 26, width, 22
            name = pygame.key.name(key).upper()
            self._painter.button(box, name, label, partial(toggles.press, key), lit=lit)
        return y + 48

    def _graph(self, y: float) -> float:
        return graphs.stack(
            self._painter, self.timeline, 1000 * self._time.real_dt, _EDGE, y, _INNER
        )

    def _tabs(self, y: float) -> float:
        painter, width = self._painter, _INNER / len(_TABS)
        painter.fill((0, y + 25, WIDTH, 1), RULE)
        for index, tab in enumerate(_TABS):
            x = _EDGE + index * width
            painter.text(tab, x + width / 2, y + 3, INK if tab == self._tab else FAINT, align=0.5)
            if tab == self._tab:
                painter.fill((x, y + 24, width, 2), ACCENT)
            painter.target((x, y, width, 26), partial(self._open, tab))
        return y + 26

    def _body(self, y: float) -> float:
        if self._tab == "Entities":
            return entity_counts.rows(self._painter, self._rooms, self._browse, _EDGE, y, _INNER)
        if self._tab == "Selected":
            return self.subject.rows(self._painter, self._rooms, _EDGE, y, _INNER)
        if self._painter.height < _CRAMPED:
            y = self._graph(y) + 6
        return graphs.rows(self._painter, self.timeline, _EDGE, y, _INNER)

    def _open(self, tab: str) -> None:
        self._tab = tab

    def _browse(self, cls: type) -> None:
        rooms = sorted(self._rooms.all.values(), key=lambda room: room is not self._rooms.current)
        self.choose([entity for room in rooms for entity in room.table.select(cls).ids.tolist()])
