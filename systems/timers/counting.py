"""The rules for Timer, Lifetime and KillAtRest."""

import numpy as np

from tickwork.clock.time import Step, Time, part_dt
from tickwork.components import Body, Expired, Hitbox, KillAtRest, Lifetime, Timer, Velocity
from tickwork.components.gameplay.timing import SLACK
from tickwork.core.arrays import Floats, any_of
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.table import Table
from tickwork.systems.timers.expiry import expire


def count_timers(table: Table, time: Time) -> None:
    """Make each running timer ready on the tick that its time is up."""
    for cls in table.pool.columns.families.get(Timer, ()):
        if (selection := table.select(cls)).count:
            timers, at = table.data(cls), selection.index
            _count(timers, at, _paced(timers, at, time.dt, time.real_dt))


def _paced(records: Records, at: Rows | slice, dt: float, real_dt: float) -> Floats | float:
    """The seconds that pass for each, by its `real_time`."""
    return dt if dt == real_dt else np.where(records["real_time"][at], real_dt, dt)


def _count(timers: Records, at: Rows | slice, dt: Floats | float) -> None:
    running, seconds = timers["running"][at], timers["seconds"][at]
    before = timers["elapsed"][at]
    elapsed = before + dt * running
    timers["ready"][at] = ready = running & (elapsed >= seconds - SLACK)
    if any_of(ready):
        repeats, period = timers["repeat"][at], np.maximum(seconds, SLACK)
        # One that was overdue, because its period was cut short, owes only one firing for that.
        firings = np.clip((np.minimum(before, seconds) + dt + SLACK) // period, 1, 2**31 - 1)
        timers["ready"][at] = np.where(ready & repeats & (seconds > SLACK), firings, ready)
        # What is left over counts towards the next time, so a period between ticks is kept too.
        over = np.fmod(np.maximum(elapsed - seconds, 0), period)
        over[(over <= SLACK) | (over >= period - SLACK) | ~repeats] = 0
        elapsed = np.where(ready, over, elapsed)
        timers["running"][at] = running & (repeats | ~ready)
    timers["elapsed"][at] = elapsed


def count_lifetimes(table: Table, step: Step, time: Time) -> None:
    """Kill whatever has run out of time. In fast time, it runs before each part of the tick."""
    selection = table.select(Lifetime, without=(Expired,))
    if selection.count:
        seconds = table.data(Lifetime)["seconds"]
        real_dt = time.real_dt if step.parts == 1 else 0
        dt = _paced(table.data(Lifetime), selection.index, part_dt(time), real_dt)
        seconds[selection.index] = left = np.maximum(seconds[selection.index] - dt, 0)
        if any_of(over := left <= SLACK):
            rows = selection.rows[over]
            table.kill_rows(expire(table, rows, Body, Hitbox) if step.parts > 1 else rows)


def expire_after_parts(table: Table, step: Step, time: Time) -> None:
    """After a tick of fast time, spare what the next would kill before its hits were seen."""
    if step.part + 1 == step.parts > 1:
        selection = table.select(Lifetime, without=(Expired,))
        dt = _paced(table.data(Lifetime), selection.index, step.dt, time.real_dt)
        if any_of(over := table.data(Lifetime)["seconds"][selection.index] <= dt + SLACK):
            expire(table, selection.rows[over], Body, Hitbox)


def kill_resting(table: Table, step: Step) -> None:
    """Kill whatever has been slow for long enough."""
    selection = table.select(KillAtRest, Velocity)
    if selection.count:
        rules, v, at = table.data(KillAtRest), table.data(Velocity), selection.index
        slow = v["x"][at] ** 2 + v["y"][at] ** 2 <= rules["speed"][at] ** 2
        rules["rested"][at] = rested = (rules["rested"][at] + step.dt) * slow
        if any_of(over := slow & (rested >= rules["seconds"][at] - SLACK)):
            rows = selection.rows[over]
            table.kill_rows(expire(table, rows, Body) if step.parts > 1 else rows)
