"""`Widget` and `Control`, which every widget derives from, and their events."""

import inspect
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, ClassVar, NamedTuple

from tickwork.components.element import Element
from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style
from tickwork.components.ui.theme import length
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadField, BadType
from tickwork.ecs.naming import reference_to
from tickwork.ecs.watched import Rule, optional

ANCHORS: dict[str, Point] = {
    "top_left": (0, 0),
    "top": (0.5, 0),
    "top_right": (1, 0),
    "left": (0, 0.5),
    "centre": (0.5, 0.5),
    "right": (1, 0.5),
    "bottom_left": (0, 1),
    "bottom": (0.5, 1),
    "bottom_right": (1, 1),
}


def anything(what: str, value: Any) -> Any:
    """The rule for a field that takes any plain data."""
    return value


def quantity(what: str, value: Any) -> float:
    """A finite number. A whole one stays an int, so that it prints and binds as one."""
    number = checks.number(what, value)
    return int(value) if hasattr(value, "__index__") else number


def one_of(*options: str) -> Rule:
    """The rule for a field that is one of a few words, with "centre" in either spelling."""

    def rule(what: str, value: Any) -> str:
        return checks.choice(what, checks.text(what, value).replace("center", "centre"), options)

    return rule


def _anchor(what: str, value: Any) -> str | Point:
    named = isinstance(value, str)
    return one_of(*ANCHORS, "fill")(what, value) if named else checks.point(what, value)


def _binding(what: str, value: Any) -> tuple[str, str]:
    kind, name = checks.items(what, value, 2, '(Resource, "field")')
    checks.text(f"the field of {what}", name)
    if isinstance(kind, str):  # as a save has it
        return kind, name
    if not isinstance(kind, type):
        raise BadType(f"{what} takes a resource's class, as in ({type(kind).__name__}, {name!r})")
    return reference_to(kind), name


class Pointer(NamedTuple):
    """Where the mouse is, in pixels from a widget's top left."""

    x: float
    """Pixels to the right. In a drag it may be outside the widget."""
    y: float
    """Pixels down."""
    start: Point
    """Where the button went down."""
    width: float
    """The widget's width."""
    height: float
    """The widget's height."""
    style: Style
    """The widget's style."""


@dataclass(kw_only=True)
class Widget(Element):
    """The fields that every widget has. Derive from it for one that only shows something."""

    name: str | None = None
    """What events, `ui.rect` and tests call it. By default it is its text, untranslated."""
    hidden: bool = False
    """Whether it, and all that it holds, is left out of the layout."""
    disabled: bool = False
    """Whether it, and all that it holds, is dimmed and takes no input."""
    width: float | None = None
    """Pixels, or None for what it needs."""
    height: float | None = None
    """Pixels, or None for what it needs."""
    grow: float = 0
    """Its share of the space that is left over in a row or a column."""
    anchor: str | tuple[float, float] | None = None
    """Where it lies on the screen or in its parent: "top_left", "top", "centre" and so on,
    "fill", or fractions from (0, 0) to (1, 1). It then takes no space in a row or column."""
    offset: tuple[float, float] = (0, 0)
    """Pixels right and down from where the layout puts it."""
    bind: tuple[type | str, str] | None = None
    """`(Resource, "field")`: its `value` shows that field, and the player's changes write it."""

    # The newest of its children that are no widgets, how many, and the size that they took then.
    content: tuple[float, ...] = field(default=(), init=False, repr=False)
    # Whether its Group's alpha has been lowered, so that the sprites in it look disabled too.
    dimmed: bool = field(default=False, init=False, repr=False)

    _internal: ClassVar[tuple[str, ...]] = ("content", "dimmed")
    _rules: ClassVar[dict[str, Rule]] = {
        "content": lambda what, value: tuple(checks.number(what, each) for each in value),
        "name": optional(checks.text),
        "dimmed": checks.flag,
        "hidden": checks.flag,
        "disabled": checks.flag,
        "width": optional(length),
        "height": optional(length),
        "grow": partial(checks.number, low=0, high=1e6),
        "anchor": optional(_anchor),
        "offset": checks.point,
        "bind": optional(_binding),
    }

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        rules: dict[str, Rule] = {}
        for base in reversed(cls.__mro__):
            rules |= vars(base).get("_rules", {})
        own = [
            name
            for name, hint in inspect.get_annotations(cls).items()
            if name[0] != "_" and "ClassVar" not in str(hint)
        ]
        cls._rules = dict.fromkeys(own, anything) | rules

    def __post_init__(self) -> None:
        if self.name is None:
            self.name = str(getattr(self, "text", ""))
        if self.bind and "value" not in self._rules:
            raise BadField(f"{type(self).__name__} has no field 'value', so it cannot be bound")

    def measure(self, style: Style, width: float | None) -> Point:
        """The width and height that it needs. `width` is what it is given, once that is known."""
        return 0, 0

    def draw(self, painter: Painter) -> None:
        """Draw it. This is called again only when a field, its size, theme or focus changes."""


@dataclass
class Control(Widget):
    """A widget that takes the focus and the mouse. Derive from it for one that the player works.

    When one of its methods changes a field called `value`, the bound field is written and
    `Changed` is sent.
    """

    text: str = ""
    """Its label."""
    _: KW_ONLY

    _holds_focus: ClassVar[bool] = False
    """Whether a click gives it the focus even on a HUD, for as long as it is `_busy`."""
    _rules: ClassVar[dict[str, Rule]] = {"text": checks.text}

    @property
    def _busy(self) -> bool:
        """Whether it is in the middle of something, so that hovering must not take the focus."""
        return False

    def activate(self, at: Pointer | None) -> None:
        """It was clicked, or with None accepted by key or pad. `Pressed` is sent afterwards."""

    def drag(self, at: Pointer) -> None:
        """Called in each tick from the mouse going down on it until it comes up."""

    def adjust(self, step: int) -> bool:
        """Left (-1) or right (1) was pressed. Return False to let the focus move instead."""
        return False


@dataclass(frozen=True)
class Pressed:
    """The player clicked a button or any other control, or accepted it by key or pad."""

    entity: int
    """The widget's entity."""
    name: str
    """The widget's name."""


@dataclass(frozen=True)
class Changed:
    """The player changed a widget's value."""

    entity: int
    """The widget's entity."""
    name: str
    """The widget's name."""
    value: Any
    """What it is now."""
