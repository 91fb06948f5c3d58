"""Playing in a window, a frame at a time. Nothing here is imported until a window opens."""

import gc
from collections.abc import Callable
from contextlib import ExitStack, closing

import pygame

from tickwork.audio.speakers import Speakers
from tickwork.clock.pacer import Pacer
from tickwork.clock.time import Time, report_fps
from tickwork.display.renderer import Renderer
from tickwork.display.window import Window
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Schedule
from tickwork.input.controls import Controls
from tickwork.input.devices import Devices
from tickwork.listening import Listener
from tickwork.loop import Loop


def play(resources: Resources, open_window: Callable[[], Window], ticks: int | None) -> None:
    """Run in a window until the game quits, the window closes or `ticks` have run."""
    loop, renderer = resources[Loop], resources[Renderer]
    with loop._running("run"), ExitStack() as stack:
        loop.warm_up()
        window = stack.enter_context(closing(open_window()))
        devices = stack.enter_context(closing(Devices(resources[Controls], window.to_page)))
        loop.devices = devices
        stack.callback(setattr, loop, "devices", None)
        renderer.attach(window)
        stack.callback(renderer.attach, None)
        stack.callback(setattr, renderer.between, "blend", 1.0)
        # What exists by now is long-lived, and a collection that walked it would drop frames.
        gc.freeze()
        stack.callback(gc.unfreeze)
        _frames(resources, window, devices, stack.enter_context(closing(Speakers())), ticks)


def _frames(
    resources: Resources, window: Window, devices: Devices, speakers: Speakers, ticks: int | None
) -> None:
    loop, time, listener = resources[Loop], resources[Time], Listener(resources)
    tick_rate = 1 / time.real_dt
    pacer, between = Pacer(tick_rate, window.refresh_rate), resources[Renderer].between
    in_step = abs(tick_rate - window.refresh_rate) < 1e-6
    while not loop.quitting and ticks != 0:
        for event in pygame.event.get():
            loop.quitting |= event.type == pygame.QUIT
            window.handle(event)
            if event.type == pygame.KEYDOWN and event.key == pygame.K_F2:
                _toggle_debug_view(loop, resources[Renderer])
            if loop.listening:
                devices.handle(event)
        due, between.blend = pacer.due()
        report_fps(time, pacer.fps)
        if ticks is not None:
            due = min(due, ticks)
            ticks -= due
        if not due:
            loop._draw(resources[Schedule].picture)
        for left in reversed(range(due)):
            if loop.quitting:
                return
            if not left and not in_step:
                between.note(loop.rooms.current.camera)
            loop._tick(not left)
            speakers.start(listener.follow())
        speakers.feed()
        pacer.wait()


def _toggle_debug_view(loop: Loop, renderer: Renderer) -> None:
    from tickwork.physics.debug_view import DebugView

    view = DebugView(renderer.whole.size)

    def overlay(page: pygame.Surface) -> pygame.Surface:
        room = loop.rooms.current
        return view.over(page, room.solver, room.camera.view)

    renderer.overlay = None if renderer.overlay else overlay
