"""The steps of a fade's life, each taken by many fades at once."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Fade, FadeEnded, Global
from tickwork.components.fades.fadeable import is_preference
from tickwork.components.gameplay.timing import SLACK
from tickwork.core.arrays import all_of, any_of
from tickwork.core.errors import TickworkError
from tickwork.ecs.events import Events
from tickwork.ecs.interning import text_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.systems.fades.curves import Timing
from tickwork.systems.fades.fields import PackedField, PlainField


@dataclass
class Batch:
    """The fades that move one field of one type."""

    rows: Rows
    cls: type
    field: PackedField | PlainField


def _keeps_no_start(fades: Any, batch: Batch) -> bool:
    """Whether it is a fade of a preference, whose value must not find its way into the state."""
    fade = fades[batch.rows[0]]  # a resource's field has only one fade
    return not fade["start"][0] and is_preference(batch.cls, text_of(fade["field"]))


def by_field(table: Table, rows: Rows) -> list[Rows]:
    """Fades in id order, split by what they move, once those that are replaced have ended."""
    if not len(rows):
        return []
    fades = table.data(Fade)
    subjects = fades["subject"][rows]
    keys = fades["kind"][rows].astype(np.int64) << 32 | fades["field"][rows] << 1 | (subjects == 0)
    groups = []
    for part in split(keys):
        group, whose = rows[part], subjects[part]
        if any_of(whose[1:] <= whose[:-1]):
            # The last of each subject stays: a new fade before a running one, then the higher id.
            order = np.lexsort((~fades["started"][group], whose))
            replaced = order[:-1][whose[order[1:]] == whose[order[:-1]]]
            end(table, group[replaced])
            group = np.delete(group, replaced)
        shapes = fades["to"][group, 0] * 2 + fades["whole"][group]
        groups += [group[alike] for alike in split(shapes)]
    return groups


def split(keys: NDArray[Any]) -> list[Rows | slice]:
    """The places of each distinct key, in the order that they first appear."""
    if all_of(keys == keys[0]):
        return [slice(None)]
    ordered = keys.take(order := keys.argsort(kind="stable"))
    ends = [0, *((ordered[1:] != ordered[:-1]).nonzero()[0] + 1).tolist(), len(keys)]
    parts = [order[start:stop] for start, stop in pairwise(ends)]
    return [*sorted(parts, key=lambda part: part[0])]


def begin(table: Table, batch: Batch) -> None:
    """Note where new fades start from, and how long those with a rate will take."""
    fades = table.data(Fade)
    count = int(fades["to"][batch.rows[0], 0])
    values = slice(1, 1 + count)
    if not len(new := (~fades["started"][batch.rows]).nonzero()[0]):
        return
    rows, start = batch.rows[new], fades["start"]
    if _keeps_no_start(fades, batch):
        fades["started"][rows] = True
        return
    for_reading = new[start[rows, 0] == 0]
    try:
        if len(for_reading):
            start[batch.rows[for_reading], values] = batch.field.read(for_reading, count)
    except TickworkError:
        _drop_faulty(table, batch, for_reading, count)
        raise
    start[rows, 0], fades["started"][rows] = count, True
    paced = rows[fades["rate"][rows] > 0]
    furthest = np.abs(fades["to"][paced, values] - start[paced, values]).max(axis=1)
    fades["seconds"][paced] = furthest / fades["rate"][paced]


def _drop_faulty(table: Table, batch: Batch, places: Rows, count: int) -> None:
    """End the fades that cannot start, so that a mistake is raised once."""
    for one in places[:, None]:
        try:
            batch.field.read(one, count)
        except TickworkError:
            end(table, batch.rows[one])


def count_down(fades: Any, rows: Rows, dt: float, real_dt: float) -> None:
    """Let delayed fades wait. What is left of their last tick counts towards their first run."""
    left = fades["delay"][rows] - np.where(fades["real_time"][rows], real_dt, dt)
    fades["delay"][rows], fades["waited"][rows] = np.where(left > SLACK, left, 0), True
    fades["elapsed"][rows] -= np.where(left < -SLACK, left, 0)


def advance(fades: Any, batch: Batch, dt: float, real_dt: float) -> Rows:
    """Write this tick's values, each worked out from its start. Returns the fades that arrived."""
    rows, values = batch.rows, slice(1, 1 + int(fades["to"][batch.rows[0], 0]))
    before, timing = fades["elapsed"][rows], Timing(fades, rows)
    fades["elapsed"][rows] = elapsed = before + np.where(fades["real_time"][rows], real_dt, dt)
    done, share = timing.over(elapsed), timing.share(elapsed)
    if fades["outdated"][rows[0]]:  # a resource's field has only one fade
        return rows.compress(done)
    start, to = fades["start"][rows, values], fades["to"][rows, values]
    if _keeps_no_start(fades, batch):  # so cover this tick's share of the way that is left
        start, covered = batch.field.read(np.arange(len(rows)), to.shape[1]), timing.share(before)
        share = (share - covered) / np.maximum(1 - covered, 1e-12)
    wanted = start + (to - start) * share[:, None]
    # Rounding may pass a limit.
    now = np.minimum(np.maximum(wanted, np.minimum(start, to)), np.maximum(start, to))
    if any_of(done):
        now[done] = to[done]
    if timing.repeats:
        back = done & timing.ends_at_start()
        now[back] = start[back]
        batch.field.jumped(~timing.yoyo & (timing.run(before) != timing.run(elapsed)))
    if whole := fades["whole"][rows[0]]:
        now = np.rint(now)
    if any_of(beyond := (share > 1) & ~done):
        wanted = np.where(beyond[:, None], np.rint(wanted) if whole else wanted, now)
        batch.field.overshoot(now, wanted)
    else:
        batch.field.write(now)
    return rows.compress(done)


def announce(table: Table, events: Events, rows: Rows) -> None:
    """Emit the events of fades that have arrived."""
    fades = table.data(Fade)
    ids, own = table.pool.entity[rows], table.within(table.select(Global), rows)
    columns = ids, fades["subject"][rows], fades["field"][rows], own
    for fade, subject, field, is_global in zip(*(each.tolist() for each in columns), strict=True):
        event = FadeEnded(fade, subject or None, text_of(field))
        object.__setattr__(event, "is_global", is_global)
        events.emit(event)


def end(table: Table, rows: Rows) -> None:
    """Kill fades. One that was added to the very entity that it moves is only taken off it."""
    if len(rows):
        ids = table.pool.entity[rows]
        own = table.data(Fade)["subject"][rows] == ids
        for entity in np.sort(ids[own]).tolist():
            table.remove(entity, (Fade,))
        table.kill_rows(rows[~own], immortals=True)
