"""Typed text and editing keys, in the order in which the player made them."""

from collections.abc import Callable, Container
from dataclasses import dataclass

_EDITING = {
    key: key for key in ("backspace", "delete", "left", "right", "up", "down", "home", "end", "tab")
} | {"enter": "enter", "keypad_enter": "enter", "escape": "escape"}
_MODIFIERS = [(f"left_{name}", f"right_{name}") for name in ("shift", "ctrl", "alt", "meta")]
_SHORTCUTS = {"a": "select_all", "c": "copy", "x": "cut", "v": "paste"}

STROKE_KEYS = frozenset(_EDITING.keys() | _SHORTCUTS.keys())
"""The controls whose press may be a keystroke."""
REPEATING = frozenset(("backspace", "delete", "left", "right", "up", "down"))
"""Those that repeat while they are held. The system repeats text by itself."""
REPEAT_DELAY, REPEAT_EVERY = 0.45, 1 / 30


@dataclass(frozen=True)
class Keystroke:
    """One step of editing text, from `Input.keystrokes`."""

    key: str
    """With `text`: "text", "paste", or "compose" for what an input method has not yet finished.

    Without: "backspace", "delete", "left", "right", "up", "down", "home", "end", "enter", "escape",
    "tab", "copy", "cut" or "select_all".
    """
    text: str = ""
    """What was typed or pasted. For "compose", the whole of the unfinished text."""
    shift: bool = False
    """Whether Shift was down, which extends a selection."""
    word: bool = False
    """Whether Ctrl or Alt was down, which moves or deletes by words."""


def keystroke(control: str, down: Container[str], clipboard: Callable[[], str]) -> Keystroke | None:
    """What the press of a key means to a text field, given which other controls are `down`."""
    shift, ctrl, alt, meta = [left in down or right in down for left, right in _MODIFIERS]
    if control in _EDITING:
        key = _EDITING[control]
        if meta and key in ("left", "right"):  # as on a Mac, which has no Home or End
            key = "home" if key == "left" else "end"
        return Keystroke(key, shift=shift, word=ctrl or alt)
    if alt or not (ctrl or meta):  # Windows reports AltGr, which types, as Ctrl and Alt
        return None
    return Keystroke(_SHORTCUTS[control], clipboard() if control == "v" else "")
