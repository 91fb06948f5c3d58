"""One step of a cutscene, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NoReturn, Unpack

from tickwork.components.actors.walk import Walk, WalkOptions
from tickwork.components.fades.fade import Fade, FadeOptions
from tickwork.components.story.text_box import TextBox, TextBoxOptions
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.arguments import check_instance
from tickwork.ecs.keywords import check_keywords, suggesting

_KINDS: dict[str, dict[str, Any]] = {
    "walk": {"entity": int, "walk": Walk, "wait": bool},
    "say": {"box": TextBox},
    "wait": {"seconds": float | int, "real_time": bool},
    "fade": {"fade": Fade, "wait": bool},
    "give": {"item": str, "quantity": int, "to": int | None},
    "enter": {"room": str, "bring": dict},
    "emit": {"event": object},
    "together": {"tracks": tuple},
}
"""The values of each kind of step, under the names that saves know them by."""
_DEFAULTS = {"wait": True, "real_time": False, "quantity": 1, "to": None}
"""For a value that a save lacks, so every new one needs an entry."""


@dataclass(frozen=True, init=False, repr=False)
class Step:
    """Something that a `Cutscene` does. Make one with `Step.walk`, `Step.say` and so on."""

    kind: str
    values: dict[str, Any]

    _internal: ClassVar[tuple[str, ...]] = ("kind", "values")
    _provided: ClassVar[bool] = True

    def __init__(self, *_: NoReturn, **__: NoReturn) -> None:
        raise BadType(f"make a step with one of {', '.join(f'Step.{kind}' for kind in _KINDS)}")

    def __post_init__(self) -> None:
        wanted = _KINDS[checks.choice("a step's kind", self.kind, _KINDS)]
        given = _DEFAULTS | self.values
        for name, cls in wanted.items():
            if name not in given or not isinstance(given[name], cls):
                raise BadValue(f"the {name} of a Step.{self.kind} is missing or malformed")
        if self.kind == "together":
            _check_tracks(self.values["tracks"])
        object.__setattr__(self, "values", {name: given[name] for name in sorted(wanted)})

    def __repr__(self) -> str:
        values = (f"{name}={self.values[name]!r}" for name in _KINDS[self.kind])
        return f"<Step.{self.kind} {', '.join(values)}>"

    @staticmethod
    def walk(
        entity: int, x: float, y: float, *, wait: bool = True, **options: Unpack[WalkOptions]
    ) -> "Step":
        """Give an entity a `Walk`, with its options. Without `wait`, the scene goes straight on."""
        check_keywords("Step.walk", options, [*WalkOptions.__annotations__, "wait"])
        walk, wait = Walk(x, y, **options), checks.flag("wait", wait)
        return _step("walk", entity=_entity(entity), walk=walk, wait=wait)

    @staticmethod
    def say(text: str = "", **options: Unpack[TextBoxOptions]) -> "Step":
        """Show a `TextBox`, with its options, until it is dismissed."""
        return _step("say", box=TextBox(text, **options))

    @staticmethod
    @suggesting
    def wait(seconds: float, *, real_time: bool = False) -> "Step":
        """Let game time, or real time, pass."""
        seconds = checks.number("the seconds to wait", seconds, low=0)
        return _step("wait", seconds=seconds, real_time=checks.flag("real_time", real_time))

    @staticmethod
    def fade(
        kind: type, field: str, to: Any, *, wait: bool = True, **options: Unpack[FadeOptions]
    ) -> "Step":
        """Spawn a `Fade`, with its options. Without `wait`, the scene goes straight on."""
        check_keywords("Step.fade", options, [*FadeOptions.__annotations__, "wait"])
        fade, wait = Fade(kind, field, to, **options), checks.flag("wait", wait)
        if fade.loop and wait:
            raise BadValue("a cutscene would wait for ever on a fade that loops: give wait=False")
        return _step("fade", fade=fade, wait=wait)

    @staticmethod
    @suggesting
    def give(item: str, quantity: int = 1, *, to: int | None = None) -> "Step":
        """Add to an entity's `Inventory`, or else the game's. A quantity below 0 takes."""
        item, quantity = checks.text("an item", item), checks.whole("the quantity", quantity)
        return _step("give", item=item, quantity=quantity, to=None if to is None else _entity(to))

    @staticmethod
    @suggesting
    def enter(room: str, *, bring: Mapping[int, tuple[float, float]] | None = None) -> "Step":
        """Change room, and go on there. `bring` says who comes too, and where each stands."""
        if not isinstance(bring, Mapping | None):
            raise BadType(f"bring= takes places by entity, as {{hero: (20, 90)}}, not {bring!r}")
        party = {_entity(who): checks.point("a place", at) for who, at in (bring or {}).items()}
        return _step("enter", room=checks.text("a room's name", room), bring=party)

    @staticmethod
    def emit(event: object) -> "Step":
        """Send an event, for whatever the other steps cannot do."""
        check_instance(event)
        if callable(event):
            raise BadType("a step cannot hold a function, which no save can; emit an event")
        return _step("emit", event=event)

    @staticmethod
    def together(*tracks: "Step | Sequence[Step]") -> "Step":
        """Run steps at the same time, until all have ended. A list of steps runs in order."""
        listed = (tuple(each) if isinstance(each, list | tuple) else (each,) for each in tracks)
        return _step("together", tracks=tuple(listed))


def _check_tracks(tracks: tuple[Any, ...]) -> None:
    for track in tracks:
        for step in track if isinstance(track, tuple) else (None,):
            if not isinstance(step, Step):
                raise BadType(f"Step.together takes steps and lists of steps, not {step!r}")
            if step.kind == "enter":
                raise BadValue("Step.enter cannot be inside Step.together: put it before or after")


def _step(kind: str, /, **values: Any) -> Step:
    step = object.__new__(Step)
    vars(step).update(kind=kind, values=values)
    step.__post_init__()
    return step


def _entity(value: Any) -> int:
    return checks.whole("a step's entity", value, low=1)
