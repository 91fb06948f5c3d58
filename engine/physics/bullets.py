"""Keeping fast bodies from passing through thin ones between two substeps."""

from collections.abc import Sequence

import numpy as np
import pymunk

from tickwork.physics.one_way import OneWay
from tickwork.physics.rig import Rig
from tickwork.physics.seams import faces_out
from tickwork.physics.sweeps import Meeting, along, sweep_disc
from tickwork.physics.touches import Arbiters

_BITE = 0.5
"""Pixels that a bullet is let into what it hits, so that pymunk finds the contact."""


def restrain(
    space: pymunk.Space, bullets: Sequence[Rig], one_way: OneWay, dt: float, fastest: float
) -> Arbiters:
    """Before a substep, set each bullet back so that the substep ends at the first thing it hits.

    `fastest` is the greatest speed of any body that is not a bullet.
    Returns the touches that push nothing, which pymunk would miss: those of and with sensors.
    """
    paths = [(rig, rig.core(), rig.body.velocity * dt) for rig in bullets]
    longest = max(path.length for _, _, path in paths)
    grazes: list[tuple[Rig, Meeting]] = []
    setbacks = []
    for rig, (start, core), path in paths:
        radius, meetings = max(core - _BITE, core / 2), []
        # Something may be coming the other way, from as far off as anything can fly.
        reach = radius + max(fastest * dt, longest if len(paths) > 1 else 0)
        for shape in along(space, start, start + path, reach, rig.shapes[0].filter):
            assert shape.body is not None
            relative = path - shape.body.velocity * dt
            if shape.body is rig.body or relative.length <= radius / 2:
                continue
            meeting = sweep_disc(shape, start, start + relative, radius)
            if (
                meeting
                and meeting.normal.dot(relative) < 0
                and one_way.blocks(shape, rig.body, meeting.normal.y)
                and faces_out(space, shape, meeting.point, meeting.normal, rig.shapes[0].filter)
            ):
                meetings.append((meeting, relative))
        for meeting, relative in sorted(meetings, key=lambda each: each[0][:3]):
            if rig.spec.sensor or meeting.shape.sensor or not rig.spec.dynamic:
                grazes.append((rig, meeting))
                continue
            # Only the way into the surface is held back, so that sliding along it costs nothing.
            inward = meeting.normal * relative.dot(meeting.normal)
            back = inward if meeting.fraction == 0 else relative * (1 - meeting.fraction)
            shared = any(other.body is meeting.shape.body for other in bullets)
            setbacks.append((rig.body, path * (1 - meeting.fraction) if shared else back))
            break
    for body, back in setbacks:
        body.position -= back
    if not grazes:
        return None
    pairs = [
        (rig.body.id, meeting.shape.body.id, 1) for rig, meeting in grazes if meeting.shape.body
    ]
    facts = [(0, 0, *-meeting.normal, *meeting.point, 0, 0) for _, meeting in grazes]
    return np.array(pairs, np.int64), np.array(facts, np.float64)
