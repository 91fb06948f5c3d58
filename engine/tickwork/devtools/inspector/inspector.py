"""`Inspector`: handles its own window events, and draws after each frame."""

import math
import time

import pygame

from tickwork.app.rooms.rooms import Rooms
from tickwork.devtools.inspector import overlay
from tickwork.devtools.inspector.painter import ACCENT, WARNING, Painter, TextCache
from tickwork.devtools.inspector.panel import HEIGHT, WIDTH, Panel
from tickwork.devtools.inspector.picking import pick
from tickwork.devtools.inspector.toggles import Toggles
from tickwork.ecs.resources import Resources
from tickwork.platform.window import Window
from tickwork.render.renderer import Renderer

_REFRESH = 4
"""Frames or ticks between the panel's updates, unless it is used. No eye reads faster."""
_REACH = 3
"""Points by which a click may miss."""
_REPEAT = 20
"""Frames for which the step key is held before it repeats, at every `_REFRESH`."""


class Inspector:
    """The panel, the marks over the picture, and notices. With none in use it does nothing."""

    def __init__(self, resources: Resources, window: Window) -> None:
        self._window, self._toggles = window, Toggles()
        self._type = TextCache(
            max(1, round(window.desktop[1] / 270) / 4)
        )  # a point is 1/1080 of it
        self._panel = Panel(resources, self._toggles, self._type)
        self._open = self._shared = False
        self._age = _REFRESH
        self._pointer = pygame.mouse.get_pos()
        self._stepping: int | None = None
        """For how many frames the step key has been down."""
        self._notice: tuple[str, str, float] | None = None
        self.enter(resources)

    @property
    def paused(self) -> bool:
        """Whether the game should stand still."""
        return self._toggles.paused

    def enter(self, resources: Resources) -> None:
        """Inspect this game from now on."""
        self._rooms: Rooms = resources[Rooms]
        self._renderer: Renderer = resources[Renderer]
        self._panel.enter(resources)
        if self._open:
            self._panel.timeline.start()

    def leave(self) -> None:
        """Stop timing the game."""
        if self._open:
            self._panel.timeline.stop()

    def announce(self, words: str, *, fault: bool) -> None:
        """Show a message over the game: briefly, or if it is of a fault until the next."""
        until = math.inf if fault else time.monotonic() + 1.5
        self._notice = words, WARNING if fault else ACCENT, until
        self._arrange()

    def take_step(self) -> bool:
        """Whether a paused game should run one tick now."""
        if self._stepping is not None:
            self._stepping += 1
            if self._stepping >= _REPEAT and self._stepping % _REFRESH == 0:
                self._toggles.steps += 1
        due = self._toggles.steps > 0
        self._toggles.steps -= due
        return due

    def handle(self, event: pygame.event.Event) -> bool:
        """Act on an event, and say whether to keep it from the game.

        A release is never kept, so nothing that the game saw go down can stay down.
        """
        used = False
        if event.type == pygame.KEYDOWN:
            closing = event.key == pygame.K_F4 and getattr(event, "mod", 0) & pygame.KMOD_ALT
            used = not closing and self._toggles.press(event.key)
            if used and event.key == pygame.K_F7:
                self._stepping = 0
        elif event.type == pygame.WINDOWFOCUSLOST or (
            event.type == pygame.KEYUP and event.key == pygame.K_F7
        ):
            self._stepping = None
        elif event.type == pygame.MOUSEMOTION:
            self._pointer = event.pos
        elif event.type == pygame.MOUSEBUTTONDOWN and self._open:
            used = event.button == pygame.BUTTON_LEFT and self._click(event.pos)
        elif event.type == pygame.MOUSEWHEEL and (used := self._over_panel(self._pointer)):
            self._panel.scroll(event.y)
        if used:
            self._age = _REFRESH
            self._arrange()
        return used

    def show(self, ticks: int) -> None:
        """Finish a frame that ran this many ticks."""
        if self._notice and time.monotonic() > self._notice[2]:
            self._notice = None
            self._arrange()
        if not self._shared:
            return
        self._renderer.update()  # in case no Update has run since the window changed
        with self._window.drawn_over() as screen:
            self._mark(Painter(screen.subsurface(self._window.box), self._type))
            area = self._area()
            if self._open:
                self._panel.timeline.note(ticks)
                self._age += _REFRESH if ticks and self.paused else max(1, ticks)
                if self._age >= _REFRESH or self._panel.surface.size != area.size:
                    self._panel.draw(area.size)
                    self._age = 0
                screen.blit(self._panel.surface, area)
            if self._notice:
                above = screen.subsurface(0, 0, max(area.left, 1), screen.height)
                overlay.notice(Painter(above, self._type), *self._notice[:2])

    def _mark(self, painter: Painter) -> None:
        subject = self._panel.subject
        if self._toggles.shapes:
            overlay.shapes(painter, self._rooms)
            overlay.legend(painter)
        if self._open and self._toggles.dirty:
            overlay.dirty(painter, self._renderer)
        room = subject.home(self._rooms)
        if self._open and subject.entity and room and room in self._rooms.shown:
            overlay.subject(painter, self._renderer, room, subject.entity)

    def _area(self) -> pygame.Rect:
        """Where the panel is in the window. Closed, it has no width."""
        width, height = self._window.pixels
        margin = round(WIDTH * self._type.scale) * self._open
        return pygame.Rect(width - margin, 0, margin, height)

    def _over_panel(self, at: tuple[int, int]) -> bool:
        return self._area().collidepoint(self._window.to_pixels(at))

    def _click(self, at: tuple[int, int]) -> bool:
        if self._over_panel(at):
            x, y = self._window.to_pixels(at)
            self._panel.click((int(x) - self._area().x, int(y)))
        elif self._toggles.picks and (point := self._window.to_screen(at)):
            reach = _REACH * self._type.scale * self._renderer.size[0] / self._window.box.w
            self._panel.choose(pick(self._rooms, self._renderer, point, reach))
        else:
            return False
        return True

    def _arrange(self) -> None:
        """Bring the window and the timing into line with the toggles."""
        opened = self._toggles.open
        shared = opened or self._toggles.shapes or self._notice is not None
        if (opened, shared) == (self._open, self._shared):
            return
        if opened != self._open:
            (self._panel.timeline.start if opened else self._panel.timeline.stop)()
        self._open, self._shared = opened, shared
        margin = self._area().w, round(HEIGHT * self._type.scale) * opened
        self._window.share(margin if shared else None)
