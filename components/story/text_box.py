"""`TextBox`: dialogue text that waits to be dismissed."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar, TypedDict

from tickwork.components.graphics.text import Marked
from tickwork.core import checks
from tickwork.core.errors import BadValue
from tickwork.ecs.watched import Rule, optional


@dataclass
class TextBox(Marked):
    """A box along the foot of the screen, typed out on real time. The oldest shows first."""

    text: str = ""
    """The words, which wrap. What does not fit is shown a page at a time."""
    _: KW_ONLY
    speaker: str = ""
    """A name above the box."""
    entry: str | None = None
    """In place of `text`, a dialogue entry of the `Story`, shown a line at a time."""
    speed: float = 50
    """Letters a second; 0 shows them all at once."""
    seconds: float | None = None
    """How long a finished page stays before it moves on by itself; None waits for the player."""
    top: bool = False
    """Whether it lies along the top of the screen instead."""
    line: int = 0
    """Which line of the entry is showing."""
    elapsed: float = 0
    """Real seconds into this page of it."""
    page: int = 0
    """Which page of that line is showing."""
    rows: int | None = None
    """The most rows of text on a page; None is as many as the screen holds."""
    markup: bool = False
    """Whether tags style the words, as for `Text`."""

    _rules: ClassVar[dict[str, Rule]] = {
        "text": checks.text,
        "speaker": checks.text,
        "entry": optional(checks.text),
        "speed": partial(checks.number, low=0),
        "seconds": optional(partial(checks.number, low=0)),
        "top": checks.flag,
        "line": partial(checks.whole, low=0),
        "elapsed": partial(checks.number, low=0),
        "page": partial(checks.whole, low=0),
        "rows": optional(partial(checks.whole, low=1)),
        "markup": checks.flag,
    }

    def __post_init__(self) -> None:
        if self.text and self.entry is not None:
            raise BadValue("a TextBox takes its words from text or from entry=, not both")


class TextBoxOptions(TypedDict, total=False):
    """The keywords of `TextBox`."""

    speaker: str
    entry: str | None
    speed: float
    seconds: float | None
    top: bool
    line: int
    elapsed: float
    page: int
    rows: int | None
    markup: bool


@dataclass(frozen=True)
class Dismissed:
    """A `TextBox` was read to its end, or the player backed out of `Choices`."""

    entity: int
    """The entity that had it."""
