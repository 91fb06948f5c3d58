"""`Field`: a line of text that the player edits."""

import dataclasses
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar

from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style, faded
from tickwork.components.ui.widget import Control, Pointer
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.ecs.watched import Rule, optional

_index = partial(checks.whole, low=0)


def internal_field(default: Any) -> Any:
    """A field of a widget's that is saved, but is no part of its constructor."""
    return dataclasses.field(default=default, init=False, repr=False)


def _spans(what: str, value: Any) -> tuple[Point, ...]:
    return tuple(checks.point(what, each) for each in value)


@dataclass
class Field(Control):
    """A line of text to edit, in any script. It is never translated or read as markup."""

    _: KW_ONLY
    value: str = ""
    """The text."""
    limit: int = 256
    """How many characters, as a reader counts them, the player can give it. At most 4,096."""
    placeholder: str = ""
    """Shown faintly while it is empty."""
    editing: bool = False
    """Whether it has a caret, and takes every key. Setting this also gives it the focus."""

    caret: int = internal_field(0)
    mark: int = internal_field(0)  # the other end of the selection
    composing: str = internal_field("")
    begun: bool = internal_field(False)  # whether the rules have seen that it is being edited
    idle: float = internal_field(0.0)  # real seconds since the caret last moved
    clicked: bool = internal_field(False)  # whether a click did that
    touch: float | None = internal_field(None)  # the x of the mouse, while it is down here
    passing: bool = internal_field(False)  # whether WASD brought the focus, and so must not type
    # What is drawn, in pixels along the text, which the rules work out from the font.
    scroll: float = internal_field(0.0)
    caret_x: float | None = internal_field(None)
    spans: tuple[Point, ...] = internal_field(())

    _holds_focus: ClassVar[bool] = True
    _internal: ClassVar = (
        "caret", "mark", "composing", "begun", "idle", "clicked", "touch", "passing",
        "scroll", "caret_x", "spans",
    )  # fmt: skip
    _rules: ClassVar[dict[str, Rule]] = {
        **dict.fromkeys(("value", "placeholder", "composing"), checks.text),
        **dict.fromkeys(("editing", "begun", "clicked", "passing"), checks.flag),
        **dict.fromkeys(("idle", "scroll"), checks.number),
        "limit": partial(checks.whole, low=1, high=4096),
        "caret": _index,
        "mark": _index,
        **dict.fromkeys(("caret_x", "touch"), optional(checks.number)),
        "spans": _spans,
    }

    @property
    def _busy(self) -> bool:
        return self.editing

    def measure(self, style: Style, width: float | None) -> Point:
        return style.row_size(self.text, 10 * style.em)

    def draw(self, painter: Painter) -> None:
        style, (left, top, width, height) = painter.style, painter.row(self.text)
        rim, edge = round(0.15 * style.em), style.accent if self.editing else None
        box = left, top + rim, width, height - 2 * rim
        painter.rect(box, style.sunken, radius=0.75 * style.radius, edge=edge)
        left, top, width, height = clip = text_area(self, style, painter.width, painter.height)
        words = shown_text(self)
        origin = left - (self.scroll if self.begun else at_rest(words, style, width))
        middle, tall = top + height / 2, round(1.15 * style.em)
        upper = round(middle - tall / 2)
        for start, end in self.spans:
            start, end = max(origin + start, left), min(origin + end, left + width)
            if self.composing:
                painter.rect((start, upper + tall, end - start, style.line), style.accent)
            else:
                painter.rect((start, upper, end - start, tall), faded(style.accent, 0.4))
        if words:
            painter.text(words, (origin, middle), anchor=(0, 0.5), clip=clip)
        else:
            hint = style.translate(self.placeholder)
            at = left - at_rest(hint, style, width), middle
            painter.text(hint, at, style.faint, anchor=(0, 0.5), clip=clip)
        if self.caret_x is not None:
            painter.rect((round(origin + self.caret_x), upper, style.line, tall), style.accent)

    def drag(self, at: Pointer) -> None:
        self.touch = at.x

    def activate(self, at: Pointer | None) -> None:
        if at is None:  # a click began it as the button went down
            self.editing = True


def text_area(field: Field, style: Style, width: float, height: float) -> Area:
    """The part of a field of some size that shows its text."""
    left, top, width, height = style.control_area(field.text, width, height)
    inset = round(0.4 * style.em)
    return left + inset, top, max(width - 2 * inset, 0), height


def at_rest(text: str, style: Style, room: float) -> float:
    """The scroll that shows the start of a text, which for Arabic or Hebrew is at the right."""
    if not style._right_to_left(text):
        return 0
    return style.measure(text)[0] - room


def shown_text(field: Field) -> str:
    """Its value, with what an input method is composing at the caret."""
    return field.value[: field.caret] + field.composing + field.value[field.caret :]


@dataclass(frozen=True)
class Submitted:
    """The player finished a `Field` with Enter, or with A on a pad."""

    entity: int
    """The field's entity."""
    name: str
    """The field's name."""
    value: str
    """Its text."""
