"""`Group`: an entity and its children, drawn as one thing."""

from dataclasses import KW_ONLY

from tickwork.components.position import Position
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.fields import Number
from tickwork.ecs.packed import Checked


class Group(Checked):
    """Scales, fades, hides and sorts an entity and everything attached below it, as one thing.

    It acts on top of their own values, and overwrites none. They also share the entity's
    `Overlay`, `ClipRect` and `Parallax`.
    """

    _: KW_ONLY
    scale: Number = Number(1, low=0)
    """A factor on their sizes and on the children's offsets, about the entity's `Position`."""
    alpha: Number = Number(1, low=0, high=1)
    """A factor on each one's alpha, from 0, unseen, to 1."""
    visible: bool = True
    """While False, none of them is drawn or pointed at."""

    def _companions(self) -> Bundle:
        return (Position(),)
