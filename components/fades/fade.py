"""`Fade`: a tween of one field."""

import dataclasses
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal, TypedDict, cast, get_args

from tickwork.components.fades.fadeable import Numbers, fitted, is_preference
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.arguments import check_type
from tickwork.ecs.fields import Entity, Index, Name, Number
from tickwork.ecs.keywords import suggesting
from tickwork.ecs.naming import display_name, reference_to
from tickwork.ecs.packed import Checked, Packed

Ease = Literal["linear", "smooth", "in", "out", "back", "bounce", "elastic"]
_ONE_WAY = "linear", "smooth", "in", "out"


class Fade(Checked):
    """Moves a number, point or colour to a value: `Fade(Sprite, "alpha", 0, entity=e, seconds=1)`.

    Spawn it as an entity of its own, which goes on arrival. Without `entity`, `kind` is a
    resource. Give `seconds` or `rate`. A fade that starts replaces any other of its field.
    """

    kind: Name = Name()
    """The name of the component's or resource's type."""
    field: Name = Name()
    """The name of the field that moves."""
    to: Numbers = Numbers()
    """Where it ends, exactly."""
    _: KW_ONLY
    start: Numbers = Numbers(None)
    """Where it starts. None is wherever the field is on the fade's first tick."""
    seconds: Number = Number(0, low=0)
    """How long one run takes. With a `rate`, it is worked out on the first tick."""
    rate: Number = Number(0, low=0)
    """The field's units a second, for whichever of its numbers has furthest to go; or 0."""
    ease: Ease = cast(Any, Name("linear", options=get_args(Ease)))
    """"linear", "smooth" (slow at both ends), "in" (slow to start), "out" (slow to end), "back"
    (overshoots once), "bounce" (as a dropped ball) or "elastic" (as a spring)."""
    delay: Number = Number(0, low=0)
    """Seconds still to wait. Until then it leaves the field, and other fades of it, alone."""
    times: Index = Index(1)
    """How many runs it makes: by default 1, or with `yoyo` 2, which is there and back."""
    loop: bool = False
    """Whether it runs again for ever."""
    yoyo: bool = False
    """Whether every second run goes backwards, where it would jump to the start."""
    real_time: bool = False
    """Whether it ignores `time.scale`. By default only a fade of `Time` does."""
    elapsed: Number = Number(0, low=0)
    """Seconds that it has run, in all its runs."""

    subject: Entity = Entity(0)  # 0 for a resource; no packed field can be called entity
    whole: bool = False  # whether the values on the way are rounded
    started: bool = False
    waited: bool = False  # whether it found what it moves while it was delayed
    depth: Index = Index(0)  # if it is Global, how many rooms were open when it last ran
    outdated: bool = False  # whether its persistent field had a newer value when it was loaded
    _internal: ClassVar = ("subject", "whole", "started", "waited", "depth", "outdated")
    _if_twice: ClassVar[str] = 'spawn each as an entity of its own; for x and y, fade "xy"'

    @suggesting
    def __init__(
        self,
        kind: type,
        field: str,
        to: Any,
        *,
        entity: int | None = None,
        seconds: float | None = None,
        rate: float | None = None,
        ease: Ease = "linear",
        delay: float = 0,
        times: int | None = None,
        loop: bool = False,
        yoyo: bool = False,
        real_time: bool | None = None,
        start: Any = None,
    ) -> None:
        check_type(kind)
        what = f"{display_name(kind)}.{checks.text('the field to fade', field)}"
        target, self.whole = fitted(kind, field, to)
        self.kind, self.field, self.to, self.ease = reference_to(kind), field, target, ease
        if start is not None:
            self.start = first = fitted(kind, field, start)[0]
            if self.whole and {len(first), len(target)} == {3, 4}:  # one colour has no alpha
                self.start, self.to = (*first, 255)[:4], (*target, 255)[:4]
            elif len(first) != len(target):
                raise BadValue(f"{what} cannot fade from {start!r} to {to!r}, which is not alike")
        if entity is not None:
            self.subject = checks.whole("the entity to fade", entity, low=1)
        elif issubclass(kind, Packed):
            raise BadType(f"{kind.__name__} is a component: say whose to fade, with entity=")
        if (seconds is None) == (rate is None):
            raise BadType(f"a fade of {what} needs either seconds= or rate=")
        if rate is not None and start is None and is_preference(kind, field):
            raise BadType(f"{what} is the player's, so play cannot wait on it: give seconds=")
        if seconds is not None:  # a field that is not written is 0
            self.seconds = seconds
        else:
            self.rate = checks.positive("Fade.rate", rate)
        if type(delay) is not int or delay:
            self.delay = delay
        if loop is not False or yoyo is not False:
            self.loop, self.yoyo = checks.flag("Fade.loop", loop), checks.flag("Fade.yoyo", yoyo)
        self.times = 1 + self.yoyo if times is None else checks.whole("Fade.times", times, low=1)
        if loop and times is not None:
            raise BadType(f"a fade of {what} takes either times= or loop=True, which has no end")
        if loop and seconds == 0:
            raise BadValue(f"a fade of {what} that loops needs seconds above 0")
        turns = loop or self.times > 1 or ease not in _ONE_WAY
        if turns and start is None and is_preference(kind, field):
            raise BadType(f"{what} is the player's, so a fade that turns back needs start=")
        # On game time, a fade of the scale would never reach 0, nor leave it.
        usual = self.kind == "tickwork.Time"
        self.real_time = usual if real_time is None else checks.flag("Fade.real_time", real_time)

    @property
    def entity(self) -> int | None:
        """Whose component it moves, or None for a resource."""
        return self.subject or None

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, entity={self.entity})"


class FadeOptions(TypedDict, total=False):
    """The keywords of `Fade`."""

    entity: int | None
    seconds: float | None
    rate: float | None
    ease: Ease
    delay: float
    times: int | None
    loop: bool
    yoyo: bool
    real_time: bool | None
    start: Any


@dataclass(frozen=True)
class FadeEnded:
    """The end of a fade's last run. One that is killed, replaced or loses its entity sends none."""

    fade: int
    """The fade's own entity, which is gone."""
    entity: int | None
    """Whose component it moved, or None for a resource."""
    field: str
    """The field's name."""

    # Whether the fade was Global, so that this follows the game to another room.
    is_global: bool = dataclasses.field(default=False, init=False, compare=False, repr=False)
    _internal: ClassVar[tuple[str, ...]] = ("is_global",)
