"""`Rebind`: lets the player choose an action's control."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from tickwork.components.ui.field import internal_field
from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style
from tickwork.components.ui.widget import Control, Pointer, one_of
from tickwork.components.values.names import names
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue
from tickwork.ecs.watched import Rule, optional

PATIENCE = 5.0
"""Real seconds that it waits, since a pad has no button to spare for cancelling."""


@dataclass
class Rebind(Control):
    """Shows an action's controls. Once pressed, it gives the action the next that goes down.

    Escape, or five seconds of nothing, cancels. A choice goes to `Input.rebind`, and sends
    `Changed` with the action's controls.
    """

    _: KW_ONLY
    action: str = ""
    """An action that `Input.bind` has made."""
    device: Literal["keyboard", "pad"] | None = None
    """Shows and takes only keys and mouse buttons, or only pad controls. With None it takes either,
    and shows those of the device in use."""

    waiting: float = internal_field(0.0)  # seconds left
    labels: tuple[str, ...] = internal_field(())
    moved: float = internal_field(0.0)  # seconds left of showing that a swap has changed it

    _holds_focus: ClassVar[bool] = True
    _internal: ClassVar = ("waiting", "labels", "moved")
    _rules: ClassVar[dict[str, Rule]] = {
        "action": checks.text,
        "device": optional(one_of("keyboard", "pad")),
        "waiting": checks.number,
        "labels": names,
        "moved": checks.number,
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.action:
            raise BadValue('a Rebind needs an action, as in Rebind("Jump", action="jump")')

    @property
    def _busy(self) -> bool:
        return self.waiting > 0

    def measure(self, style: Style, width: float | None) -> Point:
        return style.row_size(self.text, 10 * style.em)

    def draw(self, painter: Painter) -> None:
        style, (left, top, width, height) = painter.style, painter.row(self.text)
        rim, inset = round(0.15 * style.em), round(0.4 * style.em)
        box = left, top + rim, width, height - 2 * rim
        edge = style.accent if self._busy else None
        painter.rect(box, style.sunken, radius=0.75 * style.radius, edge=edge)
        if self._busy:
            asked = style.translate("Press a button" if self.device == "pad" else "Press a control")
            words = f"{asked} ({math.ceil(self.waiting)})"
        else:
            words = ", ".join(map(style.translate, self.labels))
        ink = style.accent if self._busy or self.moved else style.ink if words else style.faint
        painter.label(words or "None", (left + inset, top, width - 2 * inset, height), ink)

    def activate(self, at: Pointer | None) -> None:
        self.waiting = PATIENCE
