"""Running ticks, and drawing them. `runner.py` does so in a window."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import pygame

from tickwork import kernels
from tickwork.app.debugger import DebuggerHook
from tickwork.app.rooms.rooms import Rooms
from tickwork.clock.time import Time, advance
from tickwork.core.errors import Refused
from tickwork.core.rng import Random, seeded_by_tick
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Entry, Schedule
from tickwork.input.bindings import Bindings
from tickwork.input.controls import Change, Controls
from tickwork.plugin.hooks import Hooks
from tickwork.render.density import covering, resampled
from tickwork.render.renderer import Renderer
from tickwork.systems import Erase, Update

if TYPE_CHECKING:
    from tickwork.platform.devices import Devices

_CROWD = 20_000
"""Entities at which the compiled loops repay their loading even when nothing is drawn."""


class Observer:
    """Something that is told of each tick: saving, a recorder or a replay."""

    def before_tick(self) -> None:
        """The tick is about to take its input."""

    def took(self, changes: list[Change]) -> None:
        """The tick has taken these changes of input, and its systems are about to run."""

    def before_draw(self) -> None:
        """Systems of the picture are about to run, and some of them are the game's own."""

    def after_draw(self) -> None:
        """They have run, or one has raised."""

    def after_tick(self) -> None:
        """The tick is over, with all that it asked for."""

    def restored(self) -> None:
        """A load, a restart or a rewind has replaced the state."""

    def opened(self) -> None:
        """The game is about to play in a window."""

    def quitting(self) -> None:
        """Its last tick there is over, and its `on_quit` systems are about to run."""

    def closed(self) -> None:
        """It has left the window, for whatever reason."""


class Loop:
    """Drives the schedule."""

    def __init__(self, resources: Resources, rooms: Rooms) -> None:
        self.rooms = rooms
        self.observers: list[Observer] = []
        self.devices: Devices | None = None
        """Set while a window is open."""
        self.listening = True
        """Whether the devices reach the game. A replay has its own input."""
        self.quitting = False
        self.debugger: DebuggerHook | None = None
        self.quit_hooks: list[Callable[[], object]] = []
        """What `Game.on_quit` has added."""
        self.start_hooks: list[Callable[[], object]] = []
        """What `Game.on_start` has added."""
        self._resources = resources
        self._bindings: Bindings = resources[Bindings]
        self._schedule: Schedule = resources[Schedule]
        self._time: Time = resources[Time]
        self._pool: Pool = resources[Pool]
        self._controls: Controls = resources[Controls]
        self._renderer: Renderer = resources[Renderer]
        self._kernels: kernels.Kernels = resources[kernels.Kernels]
        self._busy = False
        self._requests: list[Callable[[], None]] = []
        self._endings = resources[Hooks].this_tick
        self._between = resources[Hooks].between_ticks
        self._restorer: Entry | None = None
        """The system that last asked for a load, a restart or a rewind in this tick."""

    @property
    def ticking(self) -> bool:
        """Whether a tick's systems are running."""
        return self._pool.ticking

    @property
    def superseded(self) -> bool:
        """Whether the running system is acting on a state that another has asked to replace."""
        return self.ticking and self._restorer not in (None, self._schedule.running)

    def allow(self, action: str) -> None:
        """Raise unless the game's state may be changed, or a change asked for, now."""
        if self._pool.drawing or not self.ticking:
            for room in self.rooms.all.values():  # a columns block may be open in any
                room.table.allow(action)

    @property
    def system(self) -> object:
        """Stands for the system that is running."""
        return self._schedule.running

    def later(self, action: str, request: Callable[[], None]) -> None:
        """Do something that must not happen within a tick: after this one, or else now."""
        self.allow(action)
        if self.ticking:
            self._requests.append(request)
        else:
            request()

    def named_rooms(self) -> list[str]:
        """The rooms that `build` made, and those that a system is for."""
        return sorted(self.rooms.built.union(*(entry.rooms for entry in self._schedule.entries)))

    def supersede(self, stack: list[str]) -> None:
        """The running system has asked for another state, in which these rooms are open."""
        self._restorer, self.rooms.planned = self._schedule.running, list(stack)

    def drop(self) -> None:
        """Forget whatever this tick has asked for that is still to be done."""
        self._requests.clear()
        self.rooms.planned = self.rooms.stack

    def restored(self) -> None:
        """The state has been replaced, but the player is still holding what they were."""
        if self.devices and self.listening:
            self.devices.resync()
        for observer in self.observers:
            observer.restored()

    def shut_down(self) -> None:
        """A game in a window has ended in good order."""
        for observer in self.observers:
            observer.quitting()
        for hook in self.quit_hooks if self.listening else ():
            hook()

    def step(self, ticks: int, draw: bool) -> None:
        """Run ticks without a window."""
        self.claim("step")
        try:
            if draw or self._pool.top >= _CROWD:
                self._kernels.warm_up()
            for _ in range(ticks):
                self.tick(draw)
                if self.quitting:
                    break
        finally:
            self.release()

    def picture(self, size: tuple[int, int] | None = None) -> pygame.Surface:
        """Draw the present state, and copy the picture: by default at the game's own size."""
        renderer = self._renderer
        if not self._pool.drawing:
            self._kernels.warm_up()
            interpolation = renderer.interpolation
            blend, interpolation.blend = interpolation.blend, 1.0
            renderer.asked_pixels = covering(renderer.size, size or renderer.size)
            try:
                self.draw([e for e in self._schedule.picture if type(e.system) is not Update])
            finally:
                interpolation.blend, renderer.asked_pixels = blend, None
        else:
            self._check_half_drawn(size)
        picture = renderer.backend.read()
        return resampled(picture, size or renderer.size, pixel_art=renderer.pixel_art)

    def _check_half_drawn(self, size: tuple[int, int] | None) -> None:
        """A frame cannot be drawn again from inside itself, so it must do as it is."""
        renderer, advice = self._renderer, "take it from a system that is not beside Draw"
        if not renderer.erase_due and renderer.cameras not in (None, renderer.camera_poses()):
            raise Refused(f"the camera has moved since this screenshot's frame was drawn: {advice}")
        width, height = renderer.density.pixels
        if size and not renderer.pixel_art and (size[0] > width or size[1] > height):
            raise Refused(f"the frame is drawn at {width}x{height}, so for a larger one {advice}")

    def tick(self, draw: bool) -> None:
        """Run one tick, then whatever it asked for."""
        for observer in self.observers:
            observer.before_tick()
        if self.rooms.names.due:
            self.rooms.names.check(self.rooms.all, self._schedule.entries)
        for hook in self._between:
            hook()
        self.rooms.gather()
        room, schedule = self.rooms.current, self._schedule
        self._bindings.follow(self._controls.layout)
        changes = self._controls.advance()
        for observer in self.observers:
            observer.took(changes)
        room.events.begin_tick()
        self._pool.ticking = True
        try:
            try:
                if self.start_hooks and not self._time.tick:
                    for start in self.start_hooks:
                        start()
                if draw:
                    self._run(schedule.simulation)
                    self.draw(schedule.picture)
                    self._run(schedule.ending)
                else:
                    self._run(schedule.undrawn)
            finally:
                self._pool.ticking = False
                room.events.end_tick()
            advance(self._time)
            for ending in self._endings:
                ending()
            for request in self._requests:
                if self.rooms.planned == self.rooms.stack:
                    for hook in self._between:  # so that a save holds the outcome
                        hook()
                request()
            if self._restorer is None:
                for hook in self._between:
                    hook()
        except BaseException:
            self.drop()
            raise
        finally:
            self._requests.clear()
            self._endings.clear()
            self._restorer = None
        for observer in self.observers:
            observer.after_tick()

    def draw(self, entries: Sequence[Entry]) -> None:
        """Run systems of the picture, during which nothing may change."""
        self._renderer.erase_due = Erase in [type(entry.system) for entry in entries]
        self._pool.drawing = True
        try:
            if self._schedule.paints:
                with self._painting():
                    self._run(entries)
            else:
                self._run(entries)
        finally:
            self._pool.drawing = False

    @contextmanager
    def _painting(self) -> Iterator[None]:
        """Keep a game's own drawing from using up random numbers."""
        for observer in self.observers:
            observer.before_draw()
        self._renderer.cameras = self._renderer.camera_poses()
        try:
            with seeded_by_tick(self._resources[Random], self._time.tick):
                yield
        finally:
            self._renderer.cameras = None
            for observer in self.observers:
                observer.after_draw()

    def _run(self, entries: Sequence[Entry]) -> None:
        self._schedule.run(
            entries, self._time.tick, self.rooms.current.name, len(self.rooms.shown) > 1
        )

    def claim(self, call: str) -> None:
        """Take the game for one `run` or `step`, until `release`."""
        if self._busy or self._pool.drawing or self.rooms.current.table.blocks:
            raise Refused(f"cannot {call} the game from inside a system or a columns block")
        self._busy, self.quitting = True, False

    def release(self) -> None:
        """That is over."""
        self._busy = False
