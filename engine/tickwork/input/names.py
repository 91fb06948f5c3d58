"""The names of keys, mouse buttons and pad controls.

A control is one physical thing, such as "left_shift" or "pad2_a". A name stands for one or more.
"""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase, digits
from types import MappingProxyType

import pygame

from tickwork.input.layout import PHYSICAL, PLACES

POINTER = ("pointer_x", "pointer_y")
PADS = ("pad1_", "pad2_", "pad3_", "pad4_")

PUNCTUATION = {
    "minus": "-", "equals": "=", "plus": "+", "comma": ",", "period": ".", "slash": "/",
    "backslash": "\\", "semicolon": ";", "colon": ":", "quote": "'", "backquote": "`",
    "left_bracket": "[", "right_bracket": "]", "left_paren": "(", "right_paren": ")",
    "less": "<", "greater": ">", "hash": "#", "asterisk": "*", "caret": "^", "dollar": "$",
    "exclaim": "!",
}  # fmt: skip
_KEYPAD = (*digits, "plus", "minus", "multiply", "divide", "period", "enter")
_MODIFIERS = ("shift", "ctrl", "alt", "meta")
_SIDES = ("left", "right")
_PLAIN = (
    *ascii_lowercase, *digits, *(f"f{number}" for number in range(1, 16)),
    "left", "right", "up", "down", "space", "escape", "tab", "backspace", "delete", "insert",
    "home", "end", "page_up", "page_down", "caps_lock", "num_lock", "scroll_lock",
    "print_screen", "pause", "menu",
)  # fmt: skip


def _keys() -> Iterator[tuple[int, str]]:
    # pygame.key.key_code needs a display, so the codes come from the constants.
    for name in _PLAIN:
        yield getattr(pygame, f"K_{name.replace('_', '').upper() if name[1:] else name}"), name
    for name, symbol in PUNCTUATION.items():
        yield ord(symbol), name
    for name in _KEYPAD:
        yield getattr(pygame, f"K_KP_{name.upper()}"), f"keypad_{name}"
    for name in _MODIFIERS:
        for side in _SIDES:
            yield getattr(pygame, f"K_{side[0]}{name}".upper()), f"{side}_{name}"
    yield pygame.K_RETURN, "enter"


KEYS: Mapping[int, str] = MappingProxyType(dict(_keys()))
"""The control for each of pygame's key codes."""

MOUSE_BUTTONS: Mapping[int, str] = MappingProxyType(
    {
        pygame.BUTTON_LEFT: "mouse_left",
        pygame.BUTTON_MIDDLE: "mouse_middle",
        pygame.BUTTON_RIGHT: "mouse_right",
        pygame.BUTTON_X1: "mouse_back",
        pygame.BUTTON_X2: "mouse_forward",
    }
)

PAD_BUTTONS: Mapping[int, str] = MappingProxyType(
    {
        pygame.CONTROLLER_BUTTON_A: "a",
        pygame.CONTROLLER_BUTTON_B: "b",
        pygame.CONTROLLER_BUTTON_X: "x",
        pygame.CONTROLLER_BUTTON_Y: "y",
        pygame.CONTROLLER_BUTTON_BACK: "back",
        pygame.CONTROLLER_BUTTON_GUIDE: "guide",
        pygame.CONTROLLER_BUTTON_START: "start",
        pygame.CONTROLLER_BUTTON_LEFTSTICK: "stick_click",
        pygame.CONTROLLER_BUTTON_RIGHTSTICK: "right_stick_click",
        pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "left_shoulder",
        pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "right_shoulder",
        pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
        pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
        pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
        pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    }
)

PAD_AXES: Mapping[int, tuple[str | None, str]] = MappingProxyType(
    {
        pygame.CONTROLLER_AXIS_LEFTX: ("stick_left", "stick_right"),
        pygame.CONTROLLER_AXIS_LEFTY: ("stick_up", "stick_down"),
        pygame.CONTROLLER_AXIS_RIGHTX: ("right_stick_left", "right_stick_right"),
        pygame.CONTROLLER_AXIS_RIGHTY: ("right_stick_up", "right_stick_down"),
        pygame.CONTROLLER_AXIS_TRIGGERLEFT: (None, "left_trigger"),
        pygame.CONTROLLER_AXIS_TRIGGERRIGHT: (None, "right_trigger"),
    }
)
"""The negative and positive halves of each axis."""

STICKS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        f"{pad}{stick}_{way}": tuple(f"{pad}{stick}_{w}" for w in ("left", "right", "up", "down"))
        for pad in PADS
        for stick in ("stick", "right_stick")
        for way in ("left", "right", "up", "down")
    }
)
"""For each direction of a stick, all four: left, right, up and down."""

TRIGGERS = frozenset(f"{pad}{side}_trigger" for pad in PADS for side in _SIDES)


def _names() -> dict[str, tuple[str, ...]]:
    names: dict[str, tuple[str, ...]] = {
        control: (control,)
        for control in (*KEYS.values(), *MOUSE_BUTTONS.values(), "wheel_up", "wheel_down")
    }
    names |= {symbol: (name,) for name, symbol in PUNCTUATION.items()}
    names |= {PHYSICAL + place: (place,) for place in PLACES}  # unless the layout says otherwise
    for name in _MODIFIERS:
        names[name] = (f"left_{name}", f"right_{name}")
    for part in (*PAD_BUTTONS.values(), *(half for axis in PAD_AXES.values() for half in axis)):
        if part:
            names[f"pad_{part}"] = tuple(pad + part for pad in PADS)
            names |= {pad + part: (pad + part,) for pad in PADS}
    return names | {"return": names["enter"], "esc": names["escape"]}


NAMES: Mapping[str, tuple[str, ...]] = MappingProxyType(_names())
"""The controls that each name stands for."""


MOUSE = frozenset((*MOUSE_BUTTONS.values(), "wheel_up", "wheel_down"))
"""The mouse's controls that can be pressed."""


def device_of(control: str) -> str:
    """Which of "keyboard", "mouse" and "pad" a control is on."""
    return "pad" if control.startswith("pad") else "mouse" if control in MOUSE else "keyboard"


def canonical(name: str) -> str:
    """The usual spelling of a name that `controls_named` knows: "escape" for "Esc"."""
    controls = NAMES[name := name.lower().replace(" ", "_")]
    return controls[0] if len(controls) == 1 and not name.startswith(PHYSICAL) else name


def controls_named(name: str) -> tuple[str, ...] | None:
    """The controls for a name in any case, with spaces or underscores; None if it is unknown."""
    return NAMES.get(name.lower().replace(" ", "_"))
