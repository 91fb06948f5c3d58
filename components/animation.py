"""`Animation`: playing a sprite sheet's frames."""

import ctypes
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from tickwork.core import checks
from tickwork.ecs.fields import Field, Index, Name, Number
from tickwork.ecs.packed import Checked

AS_RUN, ONCE, LOOPS = range(3)
"""How `Animation.loop` is stored."""


class _Loop(Field[bool | None, bool | None]):
    ctype = ctypes.c_uint8
    in_columns = False

    def encode(self, value: Any) -> int:
        return AS_RUN if value is None else ONCE + checks.flag(self.label, value)

    def decode(self, stored: int) -> bool | None:
        return None if stored == AS_RUN else stored == LOOPS


class _AnimationName(Name):
    def __set__(self, instance: Any, value: str) -> None:
        before = self.slot.__get__(instance)
        super().__set__(instance, value)
        if self.slot.__get__(instance) != before:
            instance._rewind()
            instance.loop = None


class Animation(Checked):
    """Sets `Sprite.frame` from a named run of frames in the sprite's sheet."""

    name: _AnimationName = _AnimationName()
    """The run to play. Assigning another name restarts it; assigning the same one does not."""
    _: KW_ONLY
    playing: bool = True
    """While False, time stands still and the game sets the frame."""
    speed: Number = Number(1)
    """A factor on time; below 0 it plays backwards."""
    elapsed: Number = Number(0)
    """Seconds into the run. A loop goes back to 0 each time round."""
    loop: _Loop = _Loop(None)
    """True or False overrules the run's own looping, until another `name` is assigned."""
    finished: bool = False
    """Whether it has ended, and is holding its last frame."""

    rewound: bool = False  # has played backwards to its start, which `elapsed` cannot tell
    entered: bool = False  # whether it has sent the events of the place at `index`
    index: Index = Index(0)
    """The place in the run that is showing, from 0. `Sprite.frame` is the place in the sheet."""

    _outputs: ClassVar[tuple[str, ...]] = ("finished", "index")
    _internal: ClassVar[tuple[str, ...]] = ("rewound", "entered")
    _assets: ClassVar = {"name": "animation"}

    def restart(self) -> None:
        """Play from the first frame, or backwards from the last."""
        self._rewind()
        self.playing = True

    def _rewind(self) -> None:
        self.elapsed = self.index = 0
        self.rewound = self.finished = self.entered = False


@dataclass(frozen=True)
class AnimationEvent:
    """An animation has reached a place that has an event, even if no tick showed that frame."""

    entity: int
    """Whose animation it is."""
    name: str
    """The event's name, from `Frames.events`, `assets.add_events` or a cel's text in Aseprite."""


@dataclass(frozen=True)
class AnimationEnded:
    """The event for an animation that does not loop having shown its last frame in full."""

    entity: int
    """Whose animation it was."""
    name: str
    """The animation's name."""
