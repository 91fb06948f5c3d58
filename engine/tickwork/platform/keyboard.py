"""The keyboard: its layout, typed text, the input method and the clipboard."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from string import ascii_lowercase

import pygame

from tickwork.input.controls import Controls
from tickwork.input.keystrokes import Keystroke
from tickwork.input.layout import PHYSICAL, PLACES, Key, Layout
from tickwork.input.names import KEYS
from tickwork.platform import sdl

_LONGEST_PASTE = 1 << 16
"""In characters. A recording holds all that is pasted."""
_MENU = 0x40000065  # SDL's "Application", which is what X11 and Windows call the Menu key
_SDL_NAMES = {"quote": "apostrophe", "backquote": "grave", "less": "nonusbackslash"}
_PLACE_OF: dict[int, str] = {
    getattr(pygame, "KSCAN_" + _SDL_NAMES.get(place, place).replace("_", "").upper()): place
    for place in PLACES
}


def layout_of(codes: Mapping[str, int]) -> Layout:
    """From the key code that the system has for each place.

    A letter is the key that types it. Where there are no Latin letters, every key goes by its
    place, as the second set of letters on such a keyboard does.
    """
    names = {place: KEYS.get(code) for place, code in codes.items()}
    if len(set(ascii_lowercase).intersection(names.values())) < len(ascii_lowercase) / 2:
        return {}
    layout, taken = {}, set[str]()
    for place, name in names.items():
        if name is None or name in taken:
            letter = chr(codes[place]) if 0 < codes[place] < 0x10000 else ""
            printed = letter.upper() if len(letter.upper()) == 1 else letter
            control = PHYSICAL + place if place in names.values() else place
            key = Key(control, printed if printed.isprintable() else "")
        else:
            key = Key(name)
        taken.add(key.control)
        if key != Key(place):
            layout[place] = key
    return layout


class Keyboard:
    """Reports keys through `change(control, value)`, and text straight to the controls."""

    def __init__(self, controls: Controls, change: Callable[[str, float], None]) -> None:
        self._controls, self._change = controls, change
        self._down: dict[int, str] = {}
        """What each held key was called as it went down, since the layout may change meanwhile."""
        self._typing, self._typing_at = False, pygame.Rect()
        self._layout: Layout = {}
        if pygame.display.get_init():
            pygame.key.stop_text_input()  # or an input method would swallow keys
            self._read_layout()
        self.serve(controls)

    def serve(self, controls: Controls) -> None:
        """Feed these controls from now on."""
        self.close()
        self._controls = controls
        controls.feedback.system_clipboard = self._clipboard

    def close(self) -> None:
        """Leave the controls with a clipboard of their own."""
        self._controls.feedback.system_clipboard = None

    def control(self, event: pygame.event.Event) -> str | None:
        """The name of the key in a key's event, if it has one."""
        name, place = KEYS.get(event.key), _PLACE_OF.get(getattr(event, "scancode", 0))
        if place is None or (name and name in ascii_lowercase):
            return "menu" if event.key == _MENU else name
        return self._layout.get(place, Key(place)).control

    def handle(self, event: pygame.event.Event) -> None:
        """Act on an event of the keyboard's."""
        if event.type == pygame.TEXTINPUT:
            self._controls.strike(Keystroke("text", event.text))
        elif event.type == pygame.TEXTEDITING:
            self._controls.strike(Keystroke("compose", event.text))
        elif event.type == pygame.KEYMAPCHANGED:
            self._read_layout()
        elif control := self.control(event):
            place = getattr(event, "scancode", 0) or -event.key
            if event.type == pygame.KEYUP:
                self._change(self._down.pop(place, control), 0.0)
            elif control != "enter" or not getattr(event, "mod", 0) & pygame.KMOD_ALT:
                self._down[place] = control  # Alt+Enter is the window's
                self._change(control, 1.0)

    def prepare(self) -> None:
        """A tick is about to take the player's input."""
        feedback = self._controls.feedback
        feedback.typing, feedback.typing_at = False, None
        self._controls.layout = self._layout

    def respond(self, typing_at: pygame.Rect | None) -> None:
        """Do what the tick has asked for. The rectangle is in the window's points."""
        feedback = self._controls.feedback
        if feedback.copied is not None:
            with suppress(pygame.error):
                pygame.scrap.put_text(feedback.copied)
            feedback.copied = None
        if typing_at and typing_at != self._typing_at:
            self._typing_at = typing_at
            pygame.key.set_text_input_rect(typing_at)
        if feedback.typing != self._typing:
            self._typing = feedback.typing
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()

    def _read_layout(self) -> None:
        self._layout = layout_of({place: sdl.key_at(code) for code, place in _PLACE_OF.items()})

    def _clipboard(self) -> str:
        """Only while the game takes text, or Ctrl and V in play would put it in a recording."""
        with suppress(pygame.error, UnicodeError):
            return pygame.scrap.get_text()[:_LONGEST_PASTE] if self._typing else ""
        return ""
