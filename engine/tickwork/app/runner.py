"""Playing in a window, a frame at a time. Nothing here is imported until a window opens."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager

import pygame

from tickwork.app.debugger import Debugger
from tickwork.app.listener import Listener
from tickwork.app.loop import Loop
from tickwork.app.renderers import RendererChoice
from tickwork.app.resizing import Resizing
from tickwork.app.saving.persistence import Persistence
from tickwork.clock.time import Time, report_fps
from tickwork.components import Preferences
from tickwork.content.asset_store import AssetStore
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Schedule
from tickwork.input.bindings import Bindings
from tickwork.input.controls import Controls
from tickwork.input.cursor import Cursor, saved_cursor
from tickwork.input.names import KEYS
from tickwork.kernels import Kernels
from tickwork.platform.devices import Devices
from tickwork.platform.mouse_cursor import MouseCursor
from tickwork.platform.pacer import Pacer
from tickwork.platform.signals import QuitSignals
from tickwork.platform.speakers import Speakers
from tickwork.platform.window import Window
from tickwork.plugin.options import Options
from tickwork.render.camera import Camera
from tickwork.render.renderer import Renderer


def play(resources: Resources, open_window: Callable[[], Window], ticks: int | None) -> None:
    """Run in a window until the game quits, the window closes or `ticks` have run."""
    with opened(resources, open_window, ticks) as runner:
        while runner.running:
            runner.frame(pygame.event.get())


@contextmanager
def opened(
    resources: Resources, open_window: Callable[[], Window], ticks: int | None
) -> Iterator["Runner"]:
    """A game in its window, for a caller that has work of its own between the frames."""
    with ExitStack() as stack:
        last = stack.enter_context(ExitStack())
        hold = stack.enter_context(ExitStack())
        _hold(resources, hold)
        window = stack.enter_context(closing(open_window()))
        devices = stack.enter_context(closing(Devices(resources[Controls], window)))
        speakers = stack.enter_context(closing(Speakers()))
        # Only now, so that a slow start can be cut short; and until everything has been written.
        signals = last.enter_context(QuitSignals())
        runner = Runner(resources, window, devices, speakers, signals, hold, ticks)
        stack.callback(runner.stop_drawing)
        del resources  # or the first game would outlive its replacement
        yield runner
        runner.shut_down()


def _hold(resources: Resources, hold: ExitStack) -> None:
    resources[Loop].claim("run")
    hold.callback(resources[Loop].release)
    resources[Kernels].warm_up()
    for observer in resources[Loop].observers:
        observer.opened()
        hold.callback(observer.closed)


class Runner:
    """Takes the window's events, runs the ticks that are due, and waits for the next frame."""

    def __init__(
        self,
        resources: Resources,
        window: Window,
        devices: Devices,
        speakers: Speakers,
        signals: QuitSignals,
        hold: ExitStack,
        ticks: int | None,
    ) -> None:
        self.window = window
        self.halted = False
        """While true no system runs, but the window still answers."""
        self._devices, self._speakers, self._ticks_left = devices, speakers, ticks
        self._signals = signals
        self._hold = hold
        """Undoes all that ties the present game to the window."""
        self._debugger: Debugger | None = None
        self._cursor = MouseCursor(window)
        self._fullscreen = window.fullscreen
        """As the window and the preferences last agreed on it."""
        self._attach(resources)

    @property
    def running(self) -> bool:
        """Whether there is another frame to play."""
        return not (self._loop.quitting or self._signals.received) and self._ticks_left != 0

    @property
    def paused(self) -> bool:
        """Whether the debugger is holding the game still."""
        return self._debugger is not None and self._debugger.paused

    @property
    def debugger(self) -> Debugger:
        """The debugger, which is made when it is first wanted."""
        if self._debugger is None:
            assert self._loop.debugger
            self._debugger = self._loop.debugger.open(self._resources, self.window)
            self._hold.callback(self._debugger.leave)
        return self._debugger

    def take(self, resources: Resources) -> None:
        """Play another game from the next frame, with the same window, devices and debugger."""
        self._listener.silence()
        self._hold.close()
        _hold(resources, self._hold)
        self._devices.serve(resources[Controls])
        if self._debugger:
            self._debugger.enter(resources)
            self._hold.callback(self._debugger.leave)
        self._attach(resources, collect=True)

    def frame(self, events: Iterable[pygame.event.Event]) -> int:
        """Play one frame, and say how many ticks it ran."""
        for event in events:
            self._handle(event)
        self._agree_on_fullscreen()
        due, blend = self._pacer.due()  # asked even in a pause, which is then not owed afterwards
        report_fps(self._resources[Time], self._pacer.fps)
        if self.halted or self.paused:
            ticks = self._stand_still(step=self.paused and self.debugger.take_step())
        else:
            ticks = self._advance(due, blend)
        self._speakers.feed()
        playing = self._loop.listening and not (self.halted or self.paused)
        cursor = saved_cursor(self._resources[Cursor]) if playing else None
        self._cursor.show(cursor, self._resources[AssetStore])
        if self._debugger:
            self._debugger.show(ticks)
        self.window.finish()
        self._pacer.wait()
        return ticks

    def shut_down(self) -> None:
        """Run the `on_quit` systems, unless the game has failed in mid-tick."""
        if not self.halted:
            self._loop.shut_down()

    def stop_drawing(self) -> None:
        """Free what the game holds in the window, which is about to close."""
        self._resources[RendererChoice].attach(None)

    def redraw(self) -> None:
        """Draw the present state without a tick."""
        self._renderer.interpolation.blend = 1.0
        self._loop.draw(self._resources[Schedule].picture)

    def _attach(self, resources: Resources, *, collect: bool = False) -> None:
        self._resources = resources
        self._loop: Loop = resources[Loop]
        self._renderer: Renderer = resources[Renderer]
        self._listener = Listener(resources)
        self._resizing: Resizing = resources[Resizing]
        if icon := resources[Options].icon:
            self.window.native.set_icon(resources[AssetStore].surface(icon))
        self._pace()
        self._loop.devices = self._devices
        self._hold.callback(setattr, self._loop, "devices", None)
        resources[RendererChoice].attach(self.window)
        self._hold.callback(resources[RendererChoice].attach, None)
        self._hold.callback(setattr, self._renderer.interpolation, "blend", 1.0)
        if collect:
            gc.collect()
        # What exists by now is long-lived, and a collection that walked it would drop frames.
        gc.freeze()
        self._hold.callback(gc.unfreeze)

    def _pace(self) -> None:
        tick_rate, frame_rate = 1 / self._resources[Time].real_dt, float(self.window.refresh_rate)
        if self.window.vsync and abs(tick_rate - frame_rate) < 1.001:
            frame_rate = tick_rate  # a display of 59.94 Hz may say 59
        self._pacer = Pacer(tick_rate, frame_rate)
        self._pacer.vsync = self.window.vsync
        self._in_step = abs(tick_rate - frame_rate) < 1e-6

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.WINDOWDISPLAYCHANGED:
            self._pace()
        self._loop.quitting |= event.type == pygame.QUIT
        if event.type != pygame.KEYDOWN or not self._is_bound(event):
            self.window.handle(event)
            hook = self._loop.debugger
            wanted = hook and event.type == pygame.KEYDOWN and event.key in hook.keys
            if (wanted or self._debugger) and self.debugger.handle(event):
                return
        if self._loop.listening:
            self._devices.handle(event)

    def _is_bound(self, event: pygame.event.Event) -> bool:
        """Whether an action has this function key, which the window and the debugger then leave."""
        if not (self._loop.listening and pygame.K_F1 <= event.key <= pygame.K_F12):
            return False
        return bool(self._resources[Bindings].uses(KEYS[event.key]))

    def _agree_on_fullscreen(self) -> None:
        """Whichever has changed, the other follows. A replay leaves the window to its viewer."""
        if not self._loop.listening:
            return
        preferences = self._resources[Preferences]
        if preferences.fullscreen != self._fullscreen:
            self._fullscreen = self.window.fullscreen = preferences.fullscreen
        elif self.window.fullscreen != self._fullscreen:
            self._fullscreen = preferences.fullscreen = not self._fullscreen
            self._resources[Persistence].reads += 1

    def _advance(self, due: int, blend: float) -> int:
        loop, interpolation = self._loop, self._renderer.interpolation
        interpolation.blend = blend
        if self._ticks_left is not None:
            due = min(due, self._ticks_left)
        if not due:
            loop.draw(self._resources[Schedule].picture)
        for done in range(due):
            if not self.running:
                return done
            last = done == due - 1
            if last and not self._in_step:
                interpolation.note(self._resources[Camera])
            self._tick(draw=last)
            self._speakers.start(self._listener.follow())
        return due

    def _stand_still(self, *, step: bool) -> int:
        self._listener.silence()
        self._resources[Controls].condense()
        interpolation = self._renderer.interpolation
        if step and self.running and not self.halted:
            interpolation.note(self._resources[Camera])
            interpolation.blend = 1.0
            self._tick(draw=True)
            return 1
        between_ticks = interpolation.blend < 1
        if (between_ticks or self._renderer.outdated) and not self.halted:
            self.redraw()
        self._renderer.update()  # the window may have been resized or uncovered
        return 0

    def _tick(self, *, draw: bool) -> None:
        if self._ticks_left is not None:
            self._ticks_left -= 1
        if not self._loop.listening:
            self._loop.tick(draw)
            return
        if self._resizing.expands:
            self._resizing.window = room = self.window.room
            self.window.fit(self._resizing.size_for(room))
            self._devices.point_again()
        self._devices.keyboard.prepare()
        self._loop.tick(draw)
        self._devices.respond()
