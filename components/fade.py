"""Moving a field to a value, over time."""

import dataclasses
from dataclasses import KW_ONLY, dataclass
from typing import Any

from tickwork.components.fadeable import Numbers, fitted
from tickwork.ecs import checks
from tickwork.ecs.errors import BadType, BadValue
from tickwork.ecs.fields import Entity, Name, Number
from tickwork.ecs.naming import name_of
from tickwork.ecs.packed import Checked, Packed
from tickwork.ecs.table import check_type

EASES = ("linear", "smooth", "in", "out")


class Fade(Checked):
    """Moves a number, point or colour to a value: `Fade(Sprite, "alpha", 0, entity=e, seconds=1)`.

    Spawn it as an entity of its own, which goes on arrival. Without `entity`, `kind` is a
    resource. Give `seconds` or `rate`. A new fade of a field replaces the old one.
    """

    kind: Name = Name()
    """The name of the component's or resource's type."""
    field: Name = Name()
    """The name of the field that moves."""
    to: Numbers = Numbers()
    """Where it ends, exactly."""
    _: KW_ONLY
    subject: Entity = Entity(0)
    """The `entity` that was given, or 0 for a resource."""
    start: Numbers = Numbers(None)
    """Where it starts. None is wherever the field is on the fade's first tick."""
    seconds: Number = Number(0, low=0)
    """How long it takes. With a `rate`, it is worked out on the first tick."""
    rate: Number = Number(0, low=0)
    """The field's units a second, for whichever of its numbers has furthest to go; or 0."""
    ease: Name = Name("linear", options=EASES)
    """"linear", "smooth" (slow at both ends), "in" (slow to start) or "out" (slow to end)."""
    real_time: bool = False
    """Whether it ignores `time.scale`. By default only a fade of `Time` does."""
    elapsed: Number = Number(0, low=0)
    """Seconds that it has run."""
    whole: bool = False
    """Whether the field holds whole numbers, so that the values on the way are rounded."""
    started: bool = False
    """Whether it has had its first tick."""

    def __init__(
        self,
        kind: type,
        field: str,
        to: Any,
        *,
        entity: int | None = None,
        seconds: float | None = None,
        rate: float | None = None,
        ease: str = "linear",
        real_time: bool | None = None,
        start: Any = None,
    ) -> None:
        check_type(kind)
        what = f"{kind.__name__}.{checks.text('the field to fade', field)}"
        target, self.whole = fitted(kind, field, to)
        self.kind, self.field, self.to, self.ease = name_of(kind), field, target, ease
        if start is not None:
            self.start = first = fitted(kind, field, start)[0]
            if len(first) != len(target):
                raise BadValue(f"{what} cannot fade from {start!r} to {to!r}, which is not alike")
        if entity is not None:
            self.subject = checks.whole("the entity to fade", entity, low=1)
        elif issubclass(kind, Packed):
            raise BadType(f"{kind.__name__} is a component: say whose to fade, with entity=")
        if (seconds is None) == (rate is None):
            raise BadType(f"a fade of {what} needs either seconds= or rate=")
        self.seconds = 0 if seconds is None else seconds
        self.rate = 0 if rate is None else checks.positive("Fade.rate", rate)
        # On game time, a fade of the scale would never reach 0, nor leave it.
        usual = self.kind == "tickwork.Time"
        self.real_time = usual if real_time is None else checks.flag("Fade.real_time", real_time)


@dataclass(frozen=True)
class FadeEnded:
    """The event for a fade's arrival. One that is killed, replaced or loses its entity has none."""

    fade: int
    """The fade's own entity, which is gone."""
    entity: int | None
    """Whose component it moved, or None for a resource."""
    field: str
    """The field's name."""
    is_global: bool = dataclasses.field(default=False, compare=False, repr=False)
    """Whether the fade was `Global`, so that this follows the game to another room."""
