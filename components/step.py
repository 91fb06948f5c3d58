"""One step of a cutscene, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tickwork.components.fade import Fade
from tickwork.components.text_box import TextBox
from tickwork.components.walk import Walk
from tickwork.ecs import checks
from tickwork.ecs.errors import BadType

_KINDS = ("walk", "say", "wait", "fade", "give", "enter", "emit")


@dataclass(frozen=True)
class Step:
    """Something that a `Cutscene` does. Make one with `Step.walk`, `Step.say` and so on."""

    kind: str
    """The name of the method that made it."""
    values: tuple[Any, ...]
    """That method's arguments, checked."""

    def __post_init__(self) -> None:
        checks.choice("a step's kind", self.kind, _KINDS)

    @staticmethod
    def walk(entity: int, x: float, y: float, *, wait: bool = True, **options: Any) -> "Step":
        """Give an entity a `Walk`, with its options. Without `wait`, the scene goes straight on."""
        return Step("walk", (_entity(entity), Walk(x, y, **options), checks.flag("wait", wait)))

    @staticmethod
    def say(text: str = "", **options: Any) -> "Step":
        """Show a `TextBox`, with its options, until it is dismissed."""
        return Step("say", (TextBox(text, **options),))

    @staticmethod
    def wait(seconds: float, *, real_time: bool = False) -> "Step":
        """Let game time, or real time, pass."""
        seconds = checks.number("the seconds to wait", seconds, low=0)
        return Step("wait", (seconds, checks.flag("real_time", real_time)))

    @staticmethod
    def fade(kind: type, field: str, to: Any, *, wait: bool = True, **options: Any) -> "Step":
        """Spawn a `Fade`, with its options. Without `wait`, the scene goes straight on."""
        return Step("fade", (Fade(kind, field, to, **options), checks.flag("wait", wait)))

    @staticmethod
    def give(item: str, quantity: int = 1, *, to: int | None = None) -> "Step":
        """Add to an entity's `Inventory`, or else the game's. A quantity below 0 takes."""
        item, quantity = checks.text("an item", item), checks.whole("the quantity", quantity)
        return Step("give", (item, quantity, None if to is None else _entity(to)))

    @staticmethod
    def enter(room: str, *, bring: Mapping[int, tuple[float, float]] | None = None) -> "Step":
        """Change room, and go on there. `bring` says who comes too, and where each stands."""
        if not isinstance(bring, Mapping | None):
            raise BadType(f"bring= takes places by entity, as {{hero: (20, 90)}}, not {bring!r}")
        party = {_entity(who): checks.point("a place", at) for who, at in (bring or {}).items()}
        return Step("enter", (checks.text("a room's name", room), party))

    @staticmethod
    def emit(event: object) -> "Step":
        """Send an event, for whatever the other steps cannot do. Register its type."""
        if isinstance(event, type):
            name = event.__name__
            raise BadType(f"{name} is a class, where an instance belongs: write {name}(...)")
        if callable(event):
            raise BadType("a step cannot hold a function, which no save can; emit an event")
        return Step("emit", (event,))


def _entity(value: Any) -> int:
    return checks.whole("a step's entity", value, low=1)
