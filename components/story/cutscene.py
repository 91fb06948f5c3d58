"""A scripted scene that can be saved half way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, ClassVar

from tickwork.components.story.step import Step
from tickwork.components.story.text_box import TextBox
from tickwork.core import checks
from tickwork.core.errors import BadType
from tickwork.ecs.table import Table
from tickwork.ecs.watched import Rule, Watched


def _steps(what: str, value: Any) -> tuple[Step, ...]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise BadType(f"{what} must be a list of steps, not {value!r}")
    for step in (steps := tuple(value)):
        if not isinstance(step, Step):
            raise BadType(f"{what} holds {step!r}; make each with Step.say, Step.walk and so on")
    return steps


def _tracks(what: str, value: Any) -> tuple["Cutscene", ...]:
    if not isinstance(value, tuple) or not all(isinstance(each, Cutscene) for each in value):
        raise BadType(f"{what} must be a tuple of cutscenes, not {value!r}")
    return value


@dataclass
class Cutscene(Watched):
    """Steps that run one after another. Spawn it as an entity of its own, which goes at the end."""

    steps: Sequence[Step]
    """Those that take no time run in the same tick as the next."""
    _: KW_ONLY
    name: str = ""
    """For `CutsceneEnded` and for errors."""
    modal: bool = True
    """Whether actors get no clicks and no steering while it runs."""
    index: int = 0
    """The step that it has reached."""

    begun: bool = field(default=False, init=False, repr=False)  # whether that step has started
    elapsed: float = field(default=0.0, init=False, repr=False)  # seconds into a wait
    fade: int = field(default=0, init=False, repr=False)  # the fade that it is waiting for
    # How far each track of a Step.together has come.
    tracks: tuple["Cutscene", ...] = field(default=(), init=False, repr=False)

    _internal: ClassVar[tuple[str, ...]] = ("begun", "elapsed", "fade", "tracks")
    _rules: ClassVar[dict[str, Rule]] = {
        "steps": _steps,
        "name": checks.text,
        "modal": checks.flag,
        "tracks": _tracks,
        "index": partial(checks.whole, low=0),
        "begun": checks.flag,
        "elapsed": partial(checks.number, low=0),
        "fade": partial(checks.whole, low=0),
    }


def steps_ahead(scene: Cutscene) -> Iterator[Step]:
    """The steps that a scene has still to finish, with those inside each `Step.together`."""
    for track in scene.tracks:
        yield from steps_ahead(track)
    for step in scene.steps[scene.index + bool(scene.tracks) :]:
        yield step
        for steps in step.values.get("tracks", ()):
            yield from steps_ahead(Cutscene(steps))


def is_aside(table: Table, entity: int) -> bool:
    """Whether an entity's text box takes no input, as a timed one of a scene that is not modal."""
    scene = table.find(entity, Cutscene)
    return bool(scene and not scene.modal and table.fetch(entity, TextBox).seconds is not None)


@dataclass(frozen=True)
class CutsceneEnded:
    """A cutscene has finished its last step. One that is killed sends none."""

    entity: int
    """The entity that had it."""
    name: str
    """Its `name`."""
