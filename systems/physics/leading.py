"""Immovable bodies that a Walk, a Chase or the keys move, which need a speed to carry riders.

Those rules run after the physics, so for these bodies they run before it instead. The step then
takes each from where it was to where they put it.
"""

from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from tickwork.clock.time import Step
from tickwork.components import Attached, Body, Chase, Expired, Position, Selected, Velocity, Walk
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.ecs.pool import Rows
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table
from tickwork.navigation.filters import bodies_of
from tickwork.physics.solve.solver import STILL, Solver
from tickwork.plugin.rules import Run

_HELD = Attached, Expired


def lead_platforms(run_movers: Run, table: Table, solver: Solver, step: Step) -> None:
    """Find where they are going, and leave them where they are."""
    led = solver.led
    led.rows = rows = _platforms(table) if step.dt > STILL else led.rows[:0]
    if not len(rows):
        return
    places = table.pool.column(Position).floats
    here, led.early = places[rows, :2], True
    try:
        run_movers()
    finally:
        led.early, led.goals = False, places[rows, :2]
        places[rows, :2] = here


def carry_on_platforms(run_steps: Run, table: Table, solver: Solver, step: Step) -> None:
    """Give them the speed that takes them there, on top of any of their own."""
    rows = solver.led.rows
    if step.dt > STILL:
        solver.guide(Walk, set(table.pool.entity[rows].tolist()))
    if not len(rows):
        run_steps()
        return
    places, speeds = (table.pool.column(each).floats for each in (Position, Velocity))
    # One without a Velocity has a row of that column all the same.
    speeds[rows[~table.within(table.select(Velocity), rows)]] = 0
    going = (solver.led.goals != places[rows, :2]).any(axis=1)
    rows, goals = rows[going], solver.led.goals[going]
    own = speeds[rows, :2]
    speeds[rows, :2] += (goals - places[rows, :2]) / step.dt
    try:
        run_steps()
    finally:
        places[rows, :2], speeds[rows, :2] = np.where(own, places[rows, :2], goals), own


def _platforms(table: Table) -> Rows:
    """Those that are solid and immovable, or that nothing can push and have a solid child."""
    bodies, children, leaders = table.derived(_candidates)
    found = [each.ordered[~_any_of(table, each.ordered, "mass", "sensor")] for each in bodies]
    if children:
        roots = hierarchy(table).roots(children.ordered)
        led = np.any([table.within(each, roots) for each in leaders], axis=0)
        roots = roots[led][~_any_of(table, children.ordered[led], "sensor")]
        embodied = table.within(table.select(Body), roots)
        found += roots[~embodied], roots[embodied][~_any_of(table, roots[embodied], "mass")]
    return np.unique(np.concatenate(found)) if found else np.zeros(0, np.intp)


def _candidates(table: Table) -> tuple[list[Selection], Selection | None, list[Selection]]:
    """The bodies that are led, the attached bodies, and all that is led."""
    bodies = [table.select(each, Body, Position, without=_HELD) for each in (Walk, Selected)]
    # A Chase steers a body's Velocity if there is one, and that carries already.
    bodies.append(table.select(Chase, Body, Position, without=(Velocity, *_HELD)))
    leaders = [table.select(each, Position, without=_HELD) for each in (Walk, Chase, Selected)]
    children = table.select(Attached, Body, Position)
    wanted = children.count and any(each.count for each in leaders)
    return [each for each in bodies if each.count], children if wanted else None, leaders


def _any_of(table: Table, rows: Rows, *fields: str) -> NDArray[np.bool_]:
    """Whether each row's `Body` has any of some fields set."""
    bodies, found = bodies_of(table, rows), np.zeros(len(rows), np.bool_)
    for field in fields:
        found |= np.fromiter(map(attrgetter(field), bodies), np.bool_, len(rows))
    return found
