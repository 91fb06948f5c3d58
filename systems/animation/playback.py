"""The rule for Animation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.clock.time import Step
from tickwork.components import Actor, Animation, AnimationEnded, Sprite
from tickwork.components.animation import AS_RUN, LOOPS
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.animation_table import AnimationTable
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.events import Events
from tickwork.ecs.interning import text_of
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.systems.actors.costumes import costumed
from tickwork.systems.animation.events import passed


def animate(
    table: Table, events: Events, step: Step, runs: AnimationTable, kernels: Kernels
) -> None:
    """Advance each playing animation and set its sprite's frame."""
    dt = step.dt
    if (actors := table.select(Animation, Sprite, Actor)).count:
        rows = actors.rows[table.data(Animation)["playing"][actors.rows]]
        if len(rows):
            _advance(table, rows, events, dt, runs, costumed(table, rows, runs.asset_store))
    selection = table.select(Animation, Sprite, without=(Actor,))
    if not selection.count:
        return
    animations, sprites = table.data(Animation), table.data(Sprite)
    at: Rows | slice = selection.index
    if kernels.compiled:
        runs.refresh()
        tables = runs.image_slot, runs.name_slot, runs.table, runs.runs, runs.steps
        at = kernels.filter_rows(
            kernels.compiled.animate, selection.rows, animations, sprites, *tables, dt, SLACK
        )
    elif not (playing := animations["playing"][at]).all():
        at = selection.rows[playing]
    if isinstance(at, slice) or len(at):
        _advance(table, at, events, dt, runs)


def _advance(
    table: Table,
    at: Rows | slice,
    events: Events,
    dt: float,
    runs: AnimationTable,
    played: NDArray[Any] | None = None,
) -> None:
    animations, sprites, ids = table.data(Animation), table.data(Sprite), table.pool.entity[at]
    names, before = animations["name"][at], animations["elapsed"][at]
    played = names if played is None else played
    numbers = runs.numbers(sprites["image"][at], played, ids)  # may replace runs.runs
    run = runs.runs.take(numbers)
    elapsed = before + animations["speed"][at] * dt
    finished, laps, ended = np.zeros(len(ids), np.bool_), np.zeros(len(ids)), np.zeros(0, np.intp)
    since = before.copy() if runs.with_events else before
    if len(out := (~((elapsed > SLACK) & (elapsed < run["total"] - SLACK))).nonzero()[0]):
        time, was, total = elapsed[out], before[out], run["total"][out]
        own = animations["loop"][at][out]
        loops = np.where(own == AS_RUN, run["loop"][out], own == LOOPS)
        if not (finite := np.isfinite(time)).all():
            raise BadValue(
                f"entity {ids[out[~finite][0]]}: Animation's speed or time is not finite"
            )
        speed, stays = animations["speed"][at][out], animations["rewound"][at]
        begins = (loops == 0) & (speed < 0) & (was <= SLACK) & ~stays[out]  # so from its end
        time, was = np.where(begins, total + speed * dt, time), np.where(begins, total, was)
        wrapped = time % total
        wrapped[(wrapped <= SLACK) | (wrapped >= total - SLACK)] = 0
        rewound = time <= SLACK
        held = np.where(rewound, 0, np.where(time >= total - SLACK, total, time))
        elapsed[out] = np.where(loops, wrapped, held)
        stays[out] |= (loops == 0) & rewound & (was > SLACK)
        animations["rewound"][at] = stays
        ended = out[(loops == 0) & np.where(rewound, was > SLACK, was < total - SLACK)]
        finished[out] = (loops == 0) & np.where(rewound, stays[out] & (speed <= 0), speed >= 0)
        if runs.with_events:
            old = (was + SLACK) // total * loops  # laps in an `elapsed` that the game has set
            since[out], laps[out] = (
                was - old * total,
                np.rint((time - wrapped) / total) * loops - old,
            )
    now = _steps(runs, run, elapsed)
    if runs.with_events and len(some := run["has_events"].nonzero()[0]):
        first, last = _steps(runs, run[some], since[some]), now[some]
        shown = animations["index"][at][some]
        new = ~animations["entered"][at][some] | (first["place"] != shown)
        back = last["place"] < first["place"]
        due = new | back | (laps[some] != 0) | (first["marks"] != last["marks"])
        ways = ids[some], numbers[some], first["place"], last["place"], laps[some], new
        for entity, number, a, b, lap, is_new in sorted(
            zip(*(each[due].tolist() for each in ways), strict=True)
        ):
            for event in passed(entity, runs.with_events[number], a, b, int(lap), is_new):
                events.emit(event)
    if len(ended):
        for entity, name in sorted(zip(ids[ended].tolist(), names[ended].tolist(), strict=True)):
            events.emit(AnimationEnded(entity, text_of(name)))
    animations["elapsed"][at], animations["finished"][at] = elapsed, finished
    animations["index"][at], animations["entered"][at] = now["place"], True
    sprites["frame"][at] = now["frame"]


def _steps(runs: AnimationTable, run: Records, elapsed: Floats) -> Records:
    step = ((elapsed + SLACK) * run["rate"]).clip(0, run["last"]).astype(np.int32)
    found: Records = runs.steps.take(run["start"] + step)
    return found
