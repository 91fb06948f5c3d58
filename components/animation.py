"""`Animation`: playing a sprite sheet's frames."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from tickwork.ecs.fields import Name, Number
from tickwork.ecs.packed import Checked


class _AnimationName(Name):
    def __set__(self, instance: Any, value: str) -> None:
        before = self.slot.__get__(instance)
        super().__set__(instance, value)
        if self.slot.__get__(instance) != before:
            instance.elapsed, instance.rewound = 0, False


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

    rewound: bool = False  # has played backwards to its start, which `elapsed` cannot tell
    _internal: ClassVar[tuple[str, ...]] = ("rewound",)
    _assets: ClassVar = ("name",)

    def restart(self) -> None:
        """Play from the first frame, or backwards from the last."""
        self.elapsed, self.rewound = 0, False
        self.playing = True


@dataclass(frozen=True)
class AnimationEnded:
    """The event for an animation that does not loop having shown its last frame in full."""

    entity: int
    """Whose animation it was."""
    name: str
    """The animation's name."""
