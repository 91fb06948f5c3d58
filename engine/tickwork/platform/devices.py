"""Turns pygame's events into changes to the controls."""

import pygame

from tickwork.input.controls import HELD, QUIET, Controls
from tickwork.input.names import MOUSE_BUTTONS, POINTER
from tickwork.platform.keyboard import Keyboard
from tickwork.platform.pads import Pads
from tickwork.platform.window import Window

_SLACK = 0.05  # how far below HELD a stick must fall to be released, so a tremor presses once


class Devices:
    """The keyboard, mouse and pads of an open window."""

    def __init__(self, controls: Controls, window: Window) -> None:
        self._controls, self._window = controls, window
        self._values: dict[str, float] = {}
        self._pointer: tuple[float, float] | None = None
        self._position: tuple[int, int] | None = None
        """Where the mouse last was in the window."""
        self._pad_values: dict[str, float] = {}
        """Where the pads' controls are, even while the window has no focus."""
        self._focused = True
        self._pads = Pads(self._pad_change, self._unplugged)
        self.keyboard = Keyboard(controls, self._change)

    def handle(self, event: pygame.event.Event) -> None:
        """Feed whatever this event changes. Events of other kinds are ignored."""
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self.keyboard.handle(event)
            case pygame.TEXTINPUT | pygame.TEXTEDITING | pygame.KEYMAPCHANGED:
                self.keyboard.handle(event)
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
                self._focused = False
                self._release("")
            case pygame.WINDOWFOCUSGAINED:
                self._regain_focus()
            case _:
                self._pads.handle(event)

    def serve(self, controls: Controls) -> None:
        """Feed another game's controls from now on, with whatever is down still down."""
        controls.take_over(self._controls)
        self._controls = controls
        self.keyboard.serve(controls)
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

    def respond(self) -> None:
        """Do what the tick just past has asked of the devices."""
        feedback = self._controls.feedback
        self.keyboard.respond(feedback.typing_at and self._window.to_points(feedback.typing_at))
        while feedback.rumbles:
            pad, (strength, seconds) = feedback.rumbles.popitem()
            self._pads.rumble(pad, strength, seconds)

    def point_again(self) -> None:
        """The game may have changed size under a mouse that has not moved."""
        if self._position and self._window.nearest_on_screen(self._position) != self._pointer:
            self._point(self._position)

    def close(self) -> None:
        """Let go of everything and close the pads. Closing twice does nothing."""
        self._release("")
        self._pads.close()
        self.keyboard.close()

    def _point(self, position: tuple[int, int]) -> bool:
        """Move the pointer, and say whether the mouse is on the picture."""
        self._position, self._pointer = position, self._window.nearest_on_screen(position)
        self._feed_pointer()
        return self._window.to_screen(position) is not None

    def _pad_change(self, control: str, value: float) -> None:
        self._pad_values[control] = value
        if self._focused:
            if value >= HELD:
                self._controls.pad_family = self._pads.family(control)
            self._change(control, value)

    def _unplugged(self, pad: str) -> None:
        self._pad_values = {c: v for c, v in self._pad_values.items() if not c.startswith(pad)}
        self._release(pad)

    def _regain_focus(self) -> None:
        """A pad sends nothing until it moves, so take up what it is holding, with no press."""
        self._focused = True
        for control, value in self._pad_values.items():
            if value and control not in self._values:
                self._values[control] = value
                self._controls.feed(QUIET + control, value)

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
