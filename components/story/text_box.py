"""`TextBox`: dialogue text that waits to be dismissed."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar, TypedDict

from tickwork.core import checks
from tickwork.core.errors import BadValue
from tickwork.ecs.watched import Rule, Watched, optional


@dataclass
class TextBox(Watched):
    """A box along the foot of the screen, typed out on real time. The oldest shows first."""

    text: str = ""
    """The words, which wrap."""
    _: KW_ONLY
    speaker: str = ""
    """A name above the box."""
    entry: str | None = None
    """In place of `text`, a dialogue entry of the `Story`, shown a line at a time."""
    speed: float = 50
    """Letters a second; 0 shows them all at once."""
    seconds: float | None = None
    """How long a finished line stays before it moves on by itself; None waits for the player."""
    top: bool = False
    """Whether it lies along the top of the screen instead."""
    line: int = 0
    """Which line of the entry is showing."""
    elapsed: float = 0
    """Real seconds into that line."""

    _rules: ClassVar[dict[str, Rule]] = {
        "text": checks.text,
        "speaker": checks.text,
        "entry": optional(checks.text),
        "speed": partial(checks.number, low=0),
        "seconds": optional(partial(checks.number, low=0)),
        "top": checks.flag,
        "line": partial(checks.whole, low=0),
        "elapsed": partial(checks.number, low=0),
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


@dataclass(frozen=True)
class Dismissed:
    """A `TextBox` was read to its end, or the player backed out of `Choices`."""

    entity: int
    """The entity that had it."""
