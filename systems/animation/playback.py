"""The rule for Animation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.clock.time import Step
from tickwork.components import Actor, Animation, AnimationEnded, Sprite
from tickwork.components.animation import AS_RUN, LOOPS
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.animation_table import AnimationTable
from tickwork.core.arrays import all_of, any_of
from tickwork.core.errors import BadValue
from tickwork.ecs.events import Events
from tickwork.ecs.interning import text_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.systems.actors.costumes import costumed
from tickwork.systems.animation.events import send_events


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
    elif not all_of(playing := animations["playing"][at]):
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
    finished, ended = np.zeros(len(ids), np.bool_), None
    # For events: the moment within its run that each set out from, and the laps that it has made.
    ways = np.stack([before, np.zeros(len(ids))]) if runs.with_events else None
    if len(out := (~((elapsed > SLACK) & (elapsed < run["total"] - SLACK))).nonzero()[0]):
        time, was, total = elapsed[out], before[out], run["total"][out]
        if not all_of(finite := np.isfinite(time)):
            raise BadValue(
                f"entity {ids[out[~finite][0]]}: Animation's speed or time is not finite"
            )
        rows = out + at.start if isinstance(at, slice) else at[out]
        own = animations.take(rows)
        once = np.where(own["loop"] == AS_RUN, run["loop"][out] == 0, own["loop"] != LOOPS)
        speed, stays = own["speed"], own["rewound"]
        begins = once & (speed < 0) & (was <= SLACK) & ~stays  # so from its end
        time, was = np.where(begins, total + speed * dt, time), np.where(begins, total, was)
        wrapped = time % total
        wrapped[(wrapped <= SLACK) | (wrapped >= total - SLACK)] = 0
        rewound = time <= SLACK
        held = np.where(rewound, 0, np.where(time >= total - SLACK, total, time))
        elapsed[out] = np.where(once, held, wrapped)
        if any_of(once):
            animations["rewound"][rows] = stays = stays | once & rewound & (was > SLACK)
            ended = out[once & np.where(rewound, was > SLACK, was < total - SLACK)]
            finished[out] = once & np.where(rewound, stays & (speed <= 0), speed >= 0)
        if ways is not None:
            old = (was + SLACK) // total * ~once  # laps in an `elapsed` that the game has set
            ways[:, out] = was - old * total, np.rint((time - wrapped) / total) * ~once - old
    now = runs.at(run, elapsed)
    if ways is not None:
        send_events(events, runs, animations[at], ids, numbers, ways, now)
    if ended is not None:
        for entity, name in sorted(zip(ids[ended].tolist(), names[ended].tolist(), strict=True)):
            events.emit(AnimationEnded(entity, text_of(name)))
    animations["elapsed"][at], animations["finished"][at] = elapsed, finished
    animations["index"][at], animations["entered"][at] = now["place"], True
    sprites["frame"][at] = now["frame"]
