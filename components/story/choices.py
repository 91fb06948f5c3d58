"""`Choices`: a menu."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial, wraps
from typing import Any, ClassVar, Literal, TypeVar

from tickwork.components.values.names import names
from tickwork.core import checks
from tickwork.core.errors import BadValue
from tickwork.ecs.watched import Rule, Watched, optional

Class = TypeVar("Class", bound=type)


def _options(what: str, value: Any) -> tuple[str, ...]:
    if not (options := names(what, value)):
        raise BadValue(f"{what} cannot be empty")
    return options


def _in_range_when_made(cls: Class) -> Class:
    """Not `__post_init__`, which a load runs too: a list that shrank in play must still load."""
    make = cls.__init__  # type: ignore[misc]

    @wraps(make)
    def checked(self: "Choices", *given: Any, **fields: Any) -> None:
        make(self, *given, **fields)
        checks.whole("Choices.index", self.index, high=len(self.options) - 1)
        for option in () if self.labels else self.dimmed:  # a performed topic may be out of view
            checks.choice("an option in Choices.dimmed", option, self.options)

    cls.__init__ = checked  # type: ignore[misc]
    return cls


@_in_range_when_made
@dataclass
class Choices(Watched):
    """A menu, worked by keyboard, mouse or pad. The newest shows, once no `TextBox` is open."""

    options: Sequence[str]
    """One or more. A list too long for the screen scrolls."""
    _: KW_ONLY
    title: str = ""
    """A heading."""
    note: str = ""
    """A small line below the options."""
    labels: Literal["items", "dialogue"] | None = None
    """"items" or "dialogue": the options are names in the `Story`, which has their wording."""
    dimmed: Sequence[str] = ()
    """Options drawn faintly, such as topics already performed. They can still be chosen."""
    cancel: bool = True
    """Whether the player can back out."""
    keep: bool = False
    """Whether it stays open after `Chosen` or `Dismissed`."""
    anchor: tuple[float, float] = (0.5, 0.5)
    """Where it lies on the screen, from (0, 0), the top left, to (1, 1)."""
    index: int = 0
    """The highlighted option."""

    scroll: int = field(default=0, init=False, repr=False)  # the first option in view
    # Where the mouse last was, since it highlights only when it moves; None until it listens.
    pointer: tuple[float, float] | None = field(default=None, init=False, repr=False)
    # Whether up or down was pressed in it, since a key held from before it opened must not repeat.
    steered: bool = field(default=False, init=False, repr=False)
    # How far down the scroll bar's thumb the mouse is holding it.
    grip: float | None = field(default=None, init=False, repr=False)

    _internal: ClassVar[tuple[str, ...]] = ("scroll", "pointer", "steered", "grip")
    _rules: ClassVar[dict[str, Rule]] = {
        "options": _options,
        "title": checks.text,
        "note": checks.text,
        "labels": optional(partial(checks.choice, options=("items", "dialogue"))),
        "dimmed": names,
        "cancel": checks.flag,
        "keep": checks.flag,
        "anchor": checks.point,
        "index": partial(checks.whole, low=0),
        "scroll": partial(checks.whole, low=0),
        "pointer": optional(checks.point),
        "steered": checks.flag,
        "grip": optional(checks.number),
    }


@dataclass(frozen=True)
class Chosen:
    """The player picked one of some `Choices`."""

    entity: int
    """The entity that had them."""
    index: int
    """The option's place in the list, from 0."""
    option: str
    """The option as it was given."""
