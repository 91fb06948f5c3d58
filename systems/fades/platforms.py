"""Immovable bodies that a Fade moves, which must have a speed to carry their riders.

Fades run after the physics, so the bodies are sent ahead along their fades' paths and then put
back. It is still the fade that writes their `Position`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.clock.time import Step, Time
from tickwork.components import Attached, Body, Fade, Position, Velocity
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.gameplay.timing import SLACK
from tickwork.core.arrays import Floats
from tickwork.ecs.interning import code_of, text_of
from tickwork.ecs.naming import name_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.physics.solve.solver import STILL, Solver
from tickwork.plugin.rules import Run
from tickwork.systems.fades.curves import Timing

_AXES = {"x": (0,), "y": (1,), "xy": (0, 1), "angle": (2,)}
"""The columns of Velocity for each field of Position."""
_SLOWEST = 0.01
"""The time scale below which a real-time fade is a jump, as far as the bodies can tell."""


class Platforms:
    """The two rules, and the paths that they share for the length of a tick."""

    def __init__(self) -> None:
        self._paths: _Paths | None = None
        self._done = 0.0
        """The seconds of this tick that have been stepped."""
        self._whole = 0.0

    def guide_platforms(
        self, run_steps: Run, table: Table, solver: Solver, step: Step, time: Time
    ) -> None:
        """Work out the paths before a tick's steps, and put the platforms back afterwards."""
        fades = None
        if time.dt > STILL:
            fades = _of_platforms(table, time) if table.select(Fade).count else None
            solver.guide(Fade, set() if fades is None else set(fades["subject"].tolist()))
            solver.slides = _slides(table, step, time)
        try:
            if fades is None:
                run_steps()
            else:
                self._follow(_Paths(table, Position, fades, step, time), run_steps, table, step)
        finally:
            solver.slides = None

    def _follow(self, paths: "_Paths", run_steps: Run, table: Table, step: Step) -> None:
        self._paths = paths
        self._done, self._whole = 0.0, step.dt
        places, speeds = (table.pool.column(each).floats for each in (Position, Velocity))
        # One without a Velocity has a row of that column all the same.
        speeds[paths.platforms[~table.within(table.select(Velocity), paths.platforms)]] = 0
        kept = places[paths.place], speeds[paths.speed]
        try:
            run_steps()
        finally:
            places[paths.place], speeds[paths.speed] = kept
            self._paths = None

    def send_platforms_ahead(self, table: Table, step: Step) -> None:
        """Put them at the start of this step, with the speed that takes them to its end."""
        if paths := self._paths:
            since, self._done = self._done, self._done + step.dt
            here, there = paths.between(since / self._whole, self._done / self._whole)
            table.pool.column(Position).floats[paths.place] = here
            table.pool.column(Velocity).floats[paths.speed] = (there - here) / step.dt


def _of_platforms(table: Table, time: Time) -> NDArray[Any] | None:
    """The fades that move solid immovable bodies, or the parents of attached ones.

    Of two for one field, the later takes over.
    """
    bodies = table.select(Body, Position, without=(Attached,))
    carried = table.select(Attached, Body, Position)
    if not (bodies.count or carried.count):
        return None
    rows, fades = _running(table, Position, time), table.data(Fade)
    if not len(rows):
        return None
    moved = table.rows_of(fades["subject"][rows].tolist())
    wanted = table.within(bodies, moved)
    if carried.count:
        wanted |= np.isin(moved, np.setdiff1d(hierarchy(table).roots(carried.rows), carried.rows))
    rows = rows[wanted]
    subjects = fades["subject"][rows].tolist()
    rows = rows.compress([_is_platform(table.find(each, Body)) for each in subjects])
    return fades[rows] if len(rows) else None


def _running(table: Table, cls: type, time: Time) -> Rows:
    """The fades of a component that move it smoothly in this tick, the new ones last."""
    rows, fades = table.select(Fade).ordered, table.data(Fade)
    rows = rows.compress(fades["kind"][rows] == code_of(name_of(cls)))
    if len(rows):
        rows = rows.compress(fades["delay"][rows] == 0)
        if time.scale < _SLOWEST:
            rows = rows.compress(~fades["real_time"][rows])
        rows = rows.take(np.argsort(~fades["started"][rows], kind="stable"))
    return rows


def _slides(table: Table, step: Step, time: Time) -> Floats | None:
    """By row, the speed that fades of `Attached` give to solid bodies, on top of their parents'."""
    if not (table.select(Fade).count and (carried := table.select(Attached, Body, Position)).count):
        return None
    if not len(rows := _running(table, Attached, time)):
        return None
    solid = carried.ordered.compress(
        [not table.fetch(e, Body).sensor for e in carried.ids.tolist()]
    )
    fades = table.data(Fade)[rows]
    fades = fades[table.within(table.select(Attached), table.rows_of(fades["subject"].tolist()))]
    if not (len(solid) and len(fades)):
        return None
    paths, offsets = _Paths(table, Attached, fades, step, time), _floats(table, Attached)
    kept, poses = offsets[paths.place], []
    try:
        for values in paths.between(0, 1):
            offsets[paths.place] = values
            poses.append(hierarchy(table).positions(solid).view(np.float64).reshape(-1, 4))
    finally:
        offsets[paths.place] = kept
    slides = np.zeros((table.pool.top, 3))
    slides[solid] = (poses[1] - poses[0])[:, _columns(Position)] / step.dt
    return slides


def _floats(table: Table, cls: Any) -> Floats:
    """A type's column as rows of floats, in which `_columns` finds the three that fade."""
    return table.data(cls).view(np.float64).reshape(-1, cls._dtype.itemsize // 8)


def _columns(cls: Any) -> Rows:
    return np.array([cls._dtype.fields[name][1] // 8 for name in ("x", "y", "angle")])


def _is_platform(body: Body | None) -> bool:
    return body is None or not (body.mass or body.sensor)


class _Paths:
    """Each faded axis, in arrays."""

    def __init__(
        self, table: Table, cls: type, fades: NDArray[Any], step: Step, time: Time
    ) -> None:
        self.platforms = rows = table.rows_of(fades["subject"].tolist())
        newest = {
            (row, axis): (at, 1 + number)
            for at, (row, field) in enumerate(
                zip(rows.tolist(), fades["field"].tolist(), strict=True)
            )
            for number, axis in enumerate(_AXES.get(text_of(field), ()))
        }
        found = np.array([(*key, *value) for key, value in newest.items()], np.intp)
        rows, axes, which, number = found.reshape(-1, 4).T
        self.place, self.speed = (rows, _columns(cls)[axes]), (rows, axes)
        """Their cells in the columns of the faded type and of Velocity."""
        here = _floats(table, cls)[self.place]
        self._start = np.where(fades["start"][which, 0], fades["start"][which, number], here)
        self._way = fades["to"][which, number] - self._start
        furthest = np.zeros(len(fades))
        np.maximum.at(furthest, which, np.abs(self._way))
        paced = ~fades["started"] & (fades["rate"] > 0)
        seconds = np.divide(furthest, fades["rate"], out=fades["seconds"].copy(), where=paced)
        self._fades, self._timing = fades[which], Timing(fades, which, seconds[which])
        real = self._fades["real_time"]
        self._tick = np.where(real, time.real_dt / step.parts, step.dt)
        # Between the parts of a fast tick, only those in game time are advanced.
        self._elapsed = self._fades["elapsed"] + real * step.part * self._tick

    def between(self, since: float, until: float) -> tuple[Floats, Floats]:
        """Where they are after two shares of this tick.

        A fade that takes no time is a jump, and so is the way back to the start of the next run.
        """
        first, last = (self._elapsed + share * self._tick for share in (since, until))
        here, there = self._at(first), self._at(last)
        if (timing := self._timing).repeats:
            laps = (timing.run(last) - timing.run(first)) * ~timing.yoyo * (timing.seconds > SLACK)
            here -= laps * self._way
        return here, there

    def _at(self, elapsed: Floats) -> Floats:
        if not len(elapsed):
            return elapsed
        timing = self._timing
        along = np.where(timing.seconds > SLACK, timing.share(elapsed), ~timing.ends_at_start())
        places: Floats = self._start + self._way * along
        return places
