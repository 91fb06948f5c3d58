"""Running ticks and frames, with a window or without."""

import gc
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

import pygame

from tickwork import kernels
from tickwork.clock.pacer import Pacer
from tickwork.clock.time import Time, advance, report_fps
from tickwork.display.renderer import Renderer
from tickwork.display.window import Window
from tickwork.ecs.errors import Refused
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Entry, Schedule
from tickwork.input.controls import Controls
from tickwork.input.devices import Devices
from tickwork.room import Room
from tickwork.systems import Update

_CROWD = 20_000
"""Entities at which the compiled loops repay their loading even when nothing is drawn."""


class Loop:
    """Drives the schedule."""

    def __init__(self, resources: Resources, room: Room) -> None:
        self.room = room
        self.quitting = False
        self.blitter: str | None = None
        """ "sdl" or "compiled", or None for the fastest there is."""
        self._schedule: Schedule = resources[Schedule]
        self._time: Time = resources[Time]
        self._pool: Pool = resources[Pool]
        self._controls: Controls = resources[Controls]
        self._renderer: Renderer = resources[Renderer]
        self._kernels: kernels.Kernels = resources[kernels.Kernels]
        self._busy = False

    def step(self, ticks: int, draw: bool) -> None:
        """Run ticks without a window."""
        with self._running("step"):
            if draw or self._pool.top >= _CROWD:
                self.warm_up()
            for _ in range(ticks):
                self._tick(draw)
                if self.quitting:
                    break

    def picture(self) -> pygame.Surface:
        """Draw the present state, and copy the page."""
        if not self._pool.drawing:
            self.warm_up()
            between = self._renderer.between
            blend, between.blend = between.blend, 1.0
            try:
                self._draw([e for e in self._schedule.picture if type(e.system) is not Update])
            finally:
                between.blend = blend
        return self._renderer.page.copy()

    def play(self, open_window: Callable[[], Window], ticks: int | None) -> None:
        """Run in a window until the game quits, the window closes or `ticks` have run."""
        with self._running("run"), ExitStack() as stack:
            self.warm_up()
            window = stack.enter_context(closing(open_window()))
            devices = stack.enter_context(closing(Devices(self._controls, window.to_page)))
            self._renderer.attach(window)
            stack.callback(self._renderer.attach, None)
            stack.callback(setattr, self._renderer.between, "blend", 1.0)
            # What exists by now is long-lived, and a collection that walked it would drop frames.
            gc.freeze()
            stack.callback(gc.unfreeze)
            self._frames(window, devices, ticks)

    def warm_up(self) -> None:
        """Load the compiled loops if they are wanted. Never in play, where it would stall."""
        if self.blitter == "sdl":
            self._kernels.compiled = None
        elif self._kernels.compiled is None and (self.blitter or kernels.available()):
            try:
                self._kernels.load()
            except Refused as error:
                if self.blitter:
                    raise
                warnings.warn(f"{error}; drawing with SDL", stacklevel=2)
                self.blitter = "sdl"
        elif self._kernels.compiled is None:
            self.blitter = "sdl"

    def _frames(self, window: Window, devices: Devices, ticks: int | None) -> None:
        tick_rate = 1 / self._time.real_dt
        pacer, between = Pacer(tick_rate, window.refresh_rate), self._renderer.between
        in_step = abs(tick_rate - window.refresh_rate) < 1e-6
        while not self.quitting and ticks != 0:
            for event in pygame.event.get():
                self.quitting |= event.type == pygame.QUIT
                window.handle(event)
                devices.handle(event)
            due, between.blend = pacer.due()
            report_fps(self._time, pacer.fps)
            if ticks is not None:
                due = min(due, ticks)
                ticks -= due
            if not due:
                self._draw(self._schedule.picture)
            for left in reversed(range(due)):
                if self.quitting:
                    return
                if not left and not in_step:
                    between.note(self.room.camera)
                self._tick(not left)
            pacer.wait()

    def _tick(self, draw: bool) -> None:
        room, schedule = self.room, self._schedule
        self._controls.advance()
        room.events.begin_tick()
        try:
            self._run(schedule.simulation)
            if draw:
                self._draw(schedule.picture)
            self._run(schedule.ending)
        finally:
            room.events.end_tick()
        advance(self._time)

    def _draw(self, entries: Sequence[Entry]) -> None:
        self._pool.drawing = True
        try:
            self._run(entries)
        finally:
            self._pool.drawing = False

    def _run(self, entries: Sequence[Entry]) -> None:
        self._schedule.run(entries, self._time.tick, self.room.name, False)

    @contextmanager
    def _running(self, call: str) -> Iterator[None]:
        if self._busy or self._pool.drawing or self.room.table.blocks:
            raise Refused(f"cannot {call} the game from inside a system or a columns block")
        self._busy, self.quitting = True, False
        try:
            yield
        finally:
            self._busy = False
