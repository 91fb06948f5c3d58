"""The rule for Animation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.clock.time import Step
from tickwork.components import Actor, Animation, AnimationEnded, Sprite
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.animation_table import AnimationTable
from tickwork.core.errors import BadValue
from tickwork.ecs.events import Events
from tickwork.ecs.interning import text_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.systems.actors.costumes import costumed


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
        tables = runs.image_slot, runs.name_slot, runs.table, runs.runs, runs.frames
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
    if len(out := (~((elapsed > SLACK) & (elapsed < run["total"] - SLACK))).nonzero()[0]):
        time, was, total, loops = elapsed[out], before[out], run["total"][out], run["loop"][out]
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
        for entity, name in sorted(zip(ids[ended].tolist(), names[ended].tolist(), strict=True)):
            events.emit(AnimationEnded(entity, text_of(name)))
    animations["elapsed"][at] = elapsed
    step = np.minimum(((elapsed + SLACK) * run["rate"]).astype(np.int32), run["last"])
    sprites["frame"][at] = runs.frames.take(run["start"] + step)
