"""Sending the events of the places that animations have reached."""

from collections.abc import Iterator

from tickwork.components import AnimationEvent
from tickwork.content.animation_table import AnimationTable
from tickwork.content.sheet import Frames, names_at
from tickwork.core.arrays import Floats, Ints
from tickwork.ecs.events import Events
from tickwork.ecs.pool import Ids, Records

MOST_LAPS = 2000
"""Of one loop in one tick, which is above the shortest loop's at the highest time scale."""


def send_events(
    events: Events,
    runs: AnimationTable,
    animations: Records,
    ids: Ids,
    numbers: Ints,
    ways: Floats,
    now: Records,
) -> None:
    """Emit what some animations have passed, from their runs' numbers and their present steps.

    `ways` has a row of the moments that they set out from, and one of the laps that they made.
    """
    if not len(some := runs.runs["has_events"].take(numbers).nonzero()[0]):
        return
    (since, laps), numbers, last = ways[:, some], numbers[some], now[some]
    run = runs.runs.take(numbers)
    first = runs.at(run, since.clip(0, run["total"]))
    new = ~animations["entered"][some] | (first["place"] != animations["index"][some])
    due = new | (laps != 0) | (first["marks"] != last["marks"]) | (last["place"] < first["place"])
    columns = ids[some], numbers, first["place"], last["place"], laps, new
    for entity, number, start, end, turns, is_new in sorted(
        zip(*(each[due].tolist() for each in columns), strict=True)
    ):
        for event in _passed(entity, runs.with_events[number], start, end, int(turns), is_new):
            events.emit(event)


def _passed(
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
