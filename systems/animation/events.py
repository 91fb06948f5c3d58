"""Sending the events of the places that animations have reached."""

from collections.abc import Iterator

from tickwork.components import AnimationEvent
from tickwork.content.sheet import Frames, names_at

MOST_LAPS = 2000
"""Of one loop in one tick, which is above the shortest loop's at the highest time scale."""


def passed(
    entity: int, run: Frames, first: int, last: int, laps: int, new: bool
) -> Iterator[AnimationEvent]:
    """The events on the way from one place to another, with laps below 0 if that is backwards.

    Those of `first` are among them only if it is `new` there.
    """
    count = len(run.frames)
    last += max(-MOST_LAPS, min(laps, MOST_LAPS)) * count
    way = 1 if last >= first else -1
    marked = sorted(run.events)[::way]
    for lap in range(0, last // count + way, way):
        for place in marked:
            along = (lap * count + place - first) * way
            if (not new) <= along <= (last - first) * way:
                yield from (AnimationEvent(entity, name) for name in names_at(run, place))
