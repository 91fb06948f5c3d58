"""The controls that work widgets and boxes."""

from tickwork.input.bindings import as_built
from tickwork.input.input import Input

UP = as_built("up", "w", "pad_up", "pad_stick_up")
DOWN = as_built("down", "s", "pad_down", "pad_stick_down")
LEFT = as_built("left", "a", "pad_left", "pad_stick_left")
RIGHT = as_built("right", "d", "pad_right", "pad_stick_right")
ACCEPT = as_built("enter", "space", "pad_a")
BACK = as_built("escape", "pad_b", "mouse_right")
PREVIOUS, NEXT = ("pad_left_shoulder", "page_up"), ("pad_right_shoulder", "page_down")

Names = tuple[str, ...]


def step(keys: Input, minus: Names, plus: Names, *, steered: bool) -> tuple[int, bool]:
    """-1, 0 or 1 along an axis, and whether by a new press rather than by a held key's repeat.

    Only a key that was pressed in a menu, which is then `steered`, repeats there.
    """
    if keys.pressed(*minus, *plus):
        return keys.pressed(*plus) - keys.pressed(*minus), True
    if not steered or (raw := keys.raw).pressed(*minus, *plus):
        return 0, False
    return raw.repeated(*plus) - raw.repeated(*minus), False
