"""What happens to an entity at the edge of the view."""

import ctypes
from collections.abc import Iterable
from dataclasses import KW_ONLY
from typing import Any, Literal, cast, get_args

from tickwork.core import checks
from tickwork.ecs.fields import Field, Name
from tickwork.ecs.packed import Checked

EdgeRule = Literal["kill", "wrap", "bounce", "stop"]


class _OptionalArea(Field[checks.Area | None, Iterable[float] | None]):
    """A rectangle, or None, which is stored with a negative width."""

    ctype = ctypes.c_double * 4
    in_columns = False

    def encode(self, value: Any) -> checks.Area:
        return (0, 0, -1, -1) if value is None else checks.area(self.label, value)

    def decode(self, stored: Any) -> checks.Area | None:
        return None if stored[2] < 0 else (stored[0], stored[1], stored[2], stored[3])


class Offscreen(Checked):
    """A rule for the edges, judged by the sprite's box (or by `Position`, without a sprite).

    "stop" and "bounce" act when the box reaches an edge, "kill" and "wrap" once it is wholly
    outside. Something that is outside and heading in is left alone.
    """

    rule: EdgeRule = cast(Any, Name(options=get_args(EdgeRule)))
    """"kill", "wrap", "bounce" or "stop"."""
    _: KW_ONLY
    area: _OptionalArea = _OptionalArea(None)
    """(left, top, width, height) in world pixels, or None for the camera's view."""
