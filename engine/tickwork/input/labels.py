"""What to call a control in a prompt: "Space", "Left click", "A button"."""

from tickwork.input.layout import PHYSICAL, Layout
from tickwork.input.names import PUNCTUATION

_KEYS = PUNCTUATION | {
    "escape": "Esc",
    "mouse_left": "Left click",
    "mouse_right": "Right click",
    "mouse_middle": "Middle click",
    "mouse_back": "Mouse 4",
    "mouse_forward": "Mouse 5",
    "wheel_up": "Wheel up",
    "wheel_down": "Wheel down",
    "keypad_plus": "Keypad +",
    "keypad_minus": "Keypad -",
    "keypad_multiply": "Keypad *",
    "keypad_divide": "Keypad /",
    "keypad_period": "Keypad .",
}
_WAYS = ("left", "right", "up", "down")
_XBOX = (
    {letter: f"{letter.upper()} button" for letter in "abxy"}
    | {way: f"D-pad {way}" for way in _WAYS}
    | {f"stick_{way}": f"Left stick {way}" for way in (*_WAYS, "click")}
)
_SHOULDERS = ("left_shoulder", "right_shoulder", "left_trigger", "right_trigger")

PAD_LABELS = {
    "xbox": _XBOX,
    "playstation": _XBOX
    | {"a": "Cross", "b": "Circle", "x": "Square", "y": "Triangle", "guide": "PS button"}
    | {"back": "Share", "start": "Options", "stick_click": "L3", "right_stick_click": "R3"}
    | dict(zip(_SHOULDERS, ("L1", "R1", "L2", "R2"), strict=True)),
    # SDL names Nintendo's face buttons by their letters already.
    "nintendo": _XBOX
    | {"back": "Minus", "start": "Plus", "guide": "Home"}
    | dict(zip(_SHOULDERS, ("L", "R", "ZL", "ZR"), strict=True)),
}
"""For each family of pads, the labels that are not just their controls' names."""


def label(name: str, layout: Layout, family: str) -> str:
    """The label for a control's name as `canonical` gives it, on this keyboard and kind of pad."""
    if name.startswith("pad"):
        part = name.partition("_")[2]
        return PAD_LABELS[family].get(part) or part.replace("_", " ").capitalize()
    place = name.removeprefix(PHYSICAL)
    if place != name and place in layout:
        name = layout[place].control
    if printed := next((key.label for key in layout.values() if key.control == name), ""):
        return printed
    name = name.removeprefix(PHYSICAL)
    return _KEYS.get(name) or name.replace("_", " ").title()
