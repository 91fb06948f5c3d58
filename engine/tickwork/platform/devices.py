"""Turns pygame's events into changes to the controls."""

from collections.abc import Callable
from string import ascii_lowercase

import pygame

from tickwork.input.controls import HELD, QUIET, Controls
from tickwork.input.names import KEYS, MOUSE_BUTTONS, POINTER
from tickwork.platform.pads import Pads

_SLACK = 0.05  # how far below HELD a stick must fall to be released, so a tremor presses once
_BY_POSITION = ascii_lowercase + "1234567890"  # in the order of SDL's scan codes


class Devices:
    """The keyboard, mouse and pads. Make it once the window is open.

    `to_screen` turns a position in the window into screen pixels, or None on the border.
    """

    def __init__(
        self, controls: Controls, to_screen: Callable[[tuple[int, int]], tuple[float, float] | None]
    ) -> None:
        self._controls = controls
        self._to_screen = to_screen
        self._values: dict[str, float] = {}
        self._pointer: tuple[float, float] | None = None
        self._position: tuple[int, int] | None = None
        """Where the mouse last was in the window."""
        self._pads = Pads(self._change, self._release)
        if pygame.display.get_init():
            pygame.key.stop_text_input()  # or an input method would swallow keys

    def handle(self, event: pygame.event.Event) -> None:
        """Feed whatever this event changes. Events of other kinds are ignored."""
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self._key(event)
            case pygame.MOUSEMOTION:
                self._point(event.pos)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                if event.button in MOUSE_BUTTONS:
                    down = self._point(event.pos) and event.type == pygame.MOUSEBUTTONDOWN
                    self._change(MOUSE_BUTTONS[event.button], float(down))
            case pygame.MOUSEWHEEL:
                control = "wheel_up" if event.y > 0 else "wheel_down"
                for _ in range(abs(event.y)):
                    self._change(control, 1.0)
                    self._change(control, 0.0)
            case pygame.WINDOWFOCUSLOST:
                self._release("")
            case _:
                self._pads.handle(event)

    def serve(self, controls: Controls) -> None:
        """Feed another game's controls from now on, with whatever is down still down."""
        controls.requeue(self._controls.queued)
        self._controls = controls
        self.resync()

    def resync(self) -> None:
        """Make the controls match the devices from the next tick, after they were restored.

        What is down becomes held without a press, or the key that loads a save would load it
        again on every tick until it was let go.
        """
        self._feed_pointer()
        for control in self._controls.values:
            if control not in self._values and control not in POINTER:
                self._controls.feed(control, 0.0)
        for control, value in self._values.items():
            self._controls.feed(QUIET + control if value >= HELD else control, value)

    def point_again(self) -> None:
        """The game may have changed size under a mouse that has not moved."""
        if self._position and self._to_screen(self._position) != self._pointer:
            self._point(self._position)

    def close(self) -> None:
        """Let go of everything and close the pads. Closing twice does nothing."""
        self._release("")
        self._pads.close()

    def _key(self, event: pygame.event.Event) -> None:
        control = KEYS.get(event.key)
        if control is None:
            # On a Cyrillic or Greek layout, "w" is the key in W's place.
            place = getattr(event, "scancode", 0) - pygame.KSCAN_A
            if not 0 <= place < len(_BY_POSITION):
                return
            control = _BY_POSITION[place]
        down = event.type == pygame.KEYDOWN
        if down and control == "enter" and getattr(event, "mod", 0) & pygame.KMOD_ALT:
            return  # Alt+Enter is the window's
        self._change(control, float(down))

    def _point(self, position: tuple[int, int]) -> bool:
        self._position, pointer = position, self._to_screen(position)
        if pointer is not None:
            self._pointer = pointer
            self._feed_pointer()
        return pointer is not None

    def _feed_pointer(self) -> None:
        if self._pointer is not None:
            for axis, value in zip(POINTER, self._pointer, strict=True):
                self._controls.feed(axis, value)

    def _change(self, control: str, value: float) -> None:
        before = self._values.get(control, 0.0)
        if before >= HELD > value > HELD - _SLACK:
            value = HELD
        if value == before:
            return
        if value:
            self._values[control] = value
        else:
            del self._values[control]
        self._controls.feed(control, value)

    def _release(self, prefix: str) -> None:
        for control in [control for control in self._values if control.startswith(prefix)]:
            self._change(control, 0.0)
