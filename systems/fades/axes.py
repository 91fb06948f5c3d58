"""Fades of `xy` beside fades of `x` or `y`: each axis goes to the newest fade that wants it."""

import numpy as np

from tickwork.components import Fade, Viewport
from tickwork.components.fades.fadeable import WITH_XY
from tickwork.core.arrays import all_of, any_of
from tickwork.ecs.interning import code_of, text_of
from tickwork.ecs.naming import name_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.render.camera import Camera
from tickwork.systems.fades.steps import end


def share_axes(table: Table, rows: Rows) -> None:
    """End the fades that have lost every axis, and narrow an `xy` that has lost one."""
    fades = table.data(Fade)
    if all_of(fades["started"][rows]):  # only a new fade can clash
        return
    if not any_of(fades["field"][rows] == code_of("xy")):
        return
    for cls in *WITH_XY, Camera, Viewport:
        own = rows[fades["kind"][rows] == code_of(name_of(cls))]
        if not len(own):
            continue
        fields, subjects = fades["field"][own], fades["subject"][own]
        both = fields == code_of("xy")
        if not any_of(both):
            continue
        single = (fields == code_of("x")) | (fields == code_of("y"))
        clash = (both | single) & np.isin(
            subjects, np.intersect1d(subjects[both], subjects[single])
        )
        _settle(table, own[clash])


def _settle(table: Table, rows: Rows) -> None:
    fades, taken, lost = table.data(Fade), set[tuple[int, str]](), []
    for row in rows[np.argsort(~fades["started"][rows], kind="stable")][::-1].tolist():
        subject, wanted = int(fades["subject"][row]), text_of(fades["field"][row])
        left = "".join(axis for axis in wanted if (subject, axis) not in taken)
        taken.update((subject, axis) for axis in left)
        if not left:
            lost.append(row)
        elif left != wanted:
            fades["field"][row] = code_of(left)
            for numbers in fades["to"][row], fades["start"][row]:  # a count, then x and y
                numbers[:3] = min(numbers[0], 1), numbers[1 + wanted.index(left)], 0
    end(table, np.array(lost, np.intp))
